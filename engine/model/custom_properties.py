"""The class and the properties that a map, a layer, a tile, an object or an entity has in effect."""

from collections.abc import Mapping

from engine.model.actors import Marker, Placement
from engine.model.custom_types import ClassField, CustomClass, CustomEnum, Served
from engine.model.frozen import FrozenMap, Record
from engine.model.layers import BaseLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.scripts import CellEvent
from engine.model.tiles import MapTile
from engine.model.values import (
    ClassValue,
    ColourValue,
    EnumValue,
    FileValue,
    ListValue,
    PointValue,
    PropertyValue,
    ReferenceValue,
)

Values = Mapping[str, PropertyValue]
_SERVED: dict[type, Served] = {Placement: "entities", MapTile: "tiles", Map: "maps"}
_BLANKS: dict[str, PropertyValue] = {
    "text": "",
    "whole_number": 0,
    "decimal_number": 0.0,
    "yes_or_no": False,
    "colour": ColourValue(),
    "file": FileValue(),
    "point": PointValue(),
    "reference": ReferenceValue(),
}


def served_as(holder: type[Record]) -> Served:
    """What a class must be for, to serve such a record."""
    return "layers" if issubclass(holder, BaseLayer) else _SERVED.get(holder, "objects")


def class_named(project: Project, name: str, served: Served) -> CustomClass | None:
    """As in Tiled, two classes may share a name if they are for different things."""
    for each in project.classes_by_name.get(name, ()):
        if served in each.serves:
            return each
    return None


def nested_class(project: Project, name: str) -> CustomClass | None:
    """That of a `ClassValue`. A field may hold one that is meant for other things."""
    return class_named(project, name, "fields") or next(iter(project.classes_by_name.get(name, ())), None)


def enum_named(project: Project, name: str) -> CustomEnum | None:
    return next((each for each in project.custom_enums.values() if each.name == name), None)


def _tile_of(project: Project, holder: Record) -> MapTile | None:
    if isinstance(holder, MapObject) and holder.tile and holder.tile.tileset in project.tilesets:
        return project.tilesets[holder.tile.tileset].stored(holder.tile.place)
    return None


def effective_class(project: Project, holder: Record) -> str:
    """The name of its own class, or else of its tile's. No class need be defined under it."""
    own: str = getattr(holder, "category", "")
    tile = None if own else _tile_of(project, holder)
    return tile.category if tile else own


def class_of(project: Project, holder: Record) -> CustomClass | None:
    """The definition of its `effective_class`."""
    if not project.custom_classes:
        return None
    name = effective_class(project, holder)
    found = class_named(project, name, served_as(type(holder)))
    if found is None and (tile := _tile_of(project, holder)) and tile.category == name:
        return class_named(project, name, "tiles")
    return found


def blank_entry(project: Project, field: ClassField) -> PropertyValue:
    """A value of the field's type that says nothing, or for a list such an entry."""
    if field.holds == "enum":
        enum = project.custom_enums.get(field.enum)
        if enum is None:
            return EnumValue("")
        first = [] if enum.flags else [choice.name for choice in enum.choices[:1]]
        return EnumValue(enum.name, enum.value_of(first))
    if field.holds == "class":
        nested = project.custom_classes.get(field.nested)
        return ClassValue(nested.name if nested else "")
    if field.holds in ("whole_number", "decimal_number"):
        return field.within_limits(0 if field.holds == "whole_number" else 0.0)
    return _BLANKS[field.holds]


def default_of(project: Project, field: ClassField) -> PropertyValue | None:
    """None for a point that has no default, since any cell would mean something."""
    if field.default is not None:
        return field.default
    if field.is_list:
        return ListValue()
    return None if field.holds == "point" else blank_entry(project, field)


def class_defaults(project: Project, defined: CustomClass | None) -> dict[str, PropertyValue]:
    """In the order of its fields."""
    defaults = ((field.name, default_of(project, field)) for field in (defined.fields if defined else ()))
    return {name: value for name, value in defaults if value is not None}


def overlaid(under: Values, over: Values) -> dict[str, PropertyValue]:
    """Where both have a value of the same class, its fields are laid over one another too."""
    result = dict(under)
    for name, value in over.items():
        old = result.get(name)
        if isinstance(value, ClassValue) and isinstance(old, ClassValue) and old.category == value.category:
            value = ClassValue(value.category, FrozenMap(overlaid(old.properties, value.properties)))
        result[name] = value
    return result


def inherited_properties(project: Project, holder: Record) -> dict[str, PropertyValue]:
    """Its class's defaults, and over them its tile's properties."""
    defaults = class_defaults(project, class_of(project, holder))
    tile = _tile_of(project, holder)
    return overlaid(defaults, tile.properties) if tile else defaults


def effective_properties(project: Project, holder: Record) -> Values:
    """Its class's defaults, then its tile's properties, its template's and its own. The last counts.

    A template's are among the thing's `properties` already. It reads the project's `custom_classes`,
    `custom_enums` and `tilesets`.
    """
    own: Values = getattr(holder, "properties", {})
    inherited = inherited_properties(project, holder)
    if not inherited and not project.custom_classes:
        return own
    return {name: _filled(project, value, ()) for name, value in overlaid(inherited, own).items()}


def _filled(project: Project, value: PropertyValue, within: tuple[str, ...]) -> PropertyValue:
    """With the defaults of nested classes. One that holds itself is filled in only once."""
    if isinstance(value, ListValue):
        return ListValue(tuple(_filled(project, item, within) for item in value.items))
    if not isinstance(value, ClassValue) or value.category in within or len(within) > 3:
        return value
    defaults = class_defaults(project, nested_class(project, value.category))
    members = overlaid(defaults, value.properties).items()
    inside = (*within, value.category)
    return ClassValue(value.category, FrozenMap({n: _filled(project, v, inside) for n, v in members}))


def referred_to(
    project: Project, reference: ReferenceValue
) -> tuple[Map, MapObject | Placement | Marker | CellEvent] | None:
    """The thing with its map. None if there is none, or it is gone."""
    home = project.maps.get(reference.map)
    thing = home.things_by_id.get(reference.thing) if home else None
    return (home, thing) if home and thing else None
