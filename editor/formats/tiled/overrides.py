"""An object that follows a template states only what is its own."""

from xml.etree.ElementTree import Element

from editor.document.edits.template_links import PROPERTY, SIZE
from editor.formats.tiled.own_data import FIT
from engine.model.objects import MapObject

# For each attribute, the part that it states, and the value that Tiled leaves out unless it overrides.
_ATTRIBUTES = {
    "name": ("name", ""),
    "type": ("category", ""),
    "width": (SIZE, "0"),
    "height": (SIZE, "0"),
    "rotation": ("rotation", "0"),
    "visible": ("visible", "1"),
    "opacity": ("opacity", "1"),
}


def keep_only_overrides(made: Element, thing: MapObject, template: str) -> None:
    """Changes an element that has all the object's values. `template` is the path of that file."""
    own, stated = set(thing.overridden), {"id": made.get("id", ""), "template": template}
    own |= {PROPERTY + FIT} if "fit" in own else set()
    stated |= {
        name: text for name, text in made.items() if name not in _ATTRIBUTES or _ATTRIBUTES[name][0] in own
    }
    made.attrib = stated | {
        n: usual for n, (part, usual) in _ATTRIBUTES.items() if part in own and n not in stated
    }
    for child in list(made):
        if child.tag == "properties":
            child[:] = [each for each in child if f"{PROPERTY}{each.get('name')}" in own]
            is_own = len(child) > 0
        else:
            is_own = not own.isdisjoint(("shape", "text" if child.tag == "text" else "points"))
        if not is_own:
            made.remove(child)
