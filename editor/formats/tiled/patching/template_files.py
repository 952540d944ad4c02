"""Writes an edited template into the text that it was read from, and a new one into a file of its own."""

import json
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from editor.formats.importing.origins import TemplateOrigin
from editor.formats.tiled import own_data
from editor.formats.tiled.map_elements import ElementNumbers, MapElements
from editor.formats.tiled.patching.linked_files import LinkedFiles, file_text, reference
from editor.formats.tiled.tile_numbers import id_finder
from editor.formats.tiled.to_json import as_json
from editor.formats.tiled.to_xml import element, encode
from engine.model.cells import FLIP_SHIFT
from engine.model.fields import PropertyValue
from engine.model.frozen import same
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.layers import AnyLayer
from engine.model.objects import ImagePart, MapObject
from engine.model.prefabs import Prefab


class _TemplateLinks:
    """A template has one tileset at most, whose ids begin at 1."""

    is_infinite, corner = False, ORIGIN

    def __init__(self, files: LinkedFiles) -> None:
        self._files = files
        self.layer_numbers, self.object_numbers = ElementNumbers(), ElementNumbers()

    def gid_of(self, tileset_id: str, place: OrderedPair, flip: int) -> int:
        number = id_finder(self._files.numbers(tileset_id, self._files.source_of(tileset_id)))(place)
        return 0 if number is None else flip << FLIP_SHIFT | number + 1

    def alignment_of(self, tileset_id: str) -> str:
        return "bottomleft"

    def image_source(self, image: ImagePart) -> str:
        return ""

    def colour_key(self, image: ImagePart) -> str | None:
        return None

    def template_source(self, template_id: str) -> str | None:
        return None

    def own_properties(self, part: AnyLayer | MapObject) -> dict[str, PropertyValue]:
        return own_data.part_properties(part) if self._files.destination.has_own_data else {}


def template_content(files: LinkedFiles, origin: TemplateOrigin) -> bytes:
    """As it was read, unless the template has been edited and its file can say so."""
    now = files.project.prefabs.get(origin.record.id)
    if now is None or same(now.pattern, origin.record.pattern) or files.template_path(now.id) is None:
        return origin.content
    text = file_text(origin.content)
    text.apply(_root(files, origin.path, origin.record), _root(files, origin.path, now), {})
    return text.content()


def templates_made_here(files: LinkedFiles) -> list[Prefab]:
    """Those that have no file yet, and can have one."""
    prefabs = (
        each for key, each in sorted(files.project.prefabs.items()) if key not in files.origins.templates
    )
    return list(filter(files.suits_a_file, prefabs))


def add_template_file(files: LinkedFiles, template: Prefab, path: str) -> bytes:
    """From now on maps link to it, as if it had been read from there. Returns the file's content."""
    root = _root(files, path, template)
    if path.endswith(".tj"):
        content = json.dumps(as_json(root, {}, {}) | {"type": "template"}, indent=1, sort_keys=True).encode()
    else:
        content = encode(root)
    files.origins.templates[template.id] = TemplateOrigin(
        path, template.swap(name=PurePosixPath(path).stem), content
    )
    return content


def _root(files: LinkedFiles, path: str, template: Prefab) -> Element:
    root, pattern = Element("template"), template.pattern
    assert isinstance(pattern, MapObject)
    if pattern.tile and (source := files.tileset_path(pattern.tile.tileset)):
        element(root, "tileset", firstgid=1, source=reference(path, source))
    made = MapElements(files.project, template.content, _TemplateLinks(files), 1).add_object(root, pattern)
    for name in ("id", "x", "y"):
        del made.attrib[name]
    return root
