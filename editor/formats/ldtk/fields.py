"""LDtk's enums, entity definitions and level fields as custom classes, and their values as properties."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from editor.document.edits.repointing import IID
from editor.formats.importing.staged import DraftMap, StagedImport
from editor.formats.ldtk import documents
from engine.model.custom_properties import blank_entry, class_named, default_of, enum_named
from engine.model.custom_types import ClassField, CustomClass, CustomEnum, EnumChoice, Served
from engine.model.frozen import FrozenMap, same
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.objects import PictureFit
from engine.model.project import Project
from engine.model.values import (
    ClassValue,
    ColourValue,
    EnumValue,
    FileValue,
    ListValue,
    PointValue,
    PropertyValue,
    ReferenceValue,
    TypedValue,
    changed_properties,
    is_colour,
)

LEVEL, TILE = "Level", "Tile"
CellOf = Callable[[int, int], OrderedPair]  # the map's cell for one of a layer's grid
_TILE_PARTS = ("tilesetUid", "x", "y", "w", "h")
_NO_LIMIT = 10**15
_HOLDS = {
    "Int": "whole_number",
    "Float": "decimal_number",
    "Bool": "yes_or_no",
    "Color": "colour",
    "FilePath": "file",
    "Point": "point",
    "EntityRef": "reference",
    "LocalEnum": "enum",
    "ExternEnum": "enum",
    TILE: "class",
}
_FITS = {
    "FitInside": "fit_inside",
    "Cover": "cover",
    "Repeat": "repeat",
    "FullSizeCropped": "own_size_cropped",
    "FullSizeUncropped": "own_size",
    "NineSlice": "keep_borders",
}


def _entry_type(stated: str) -> tuple[str, str]:
    """Of a field, or of its list's entries, with the name of the enum if it is one."""
    kind, _, enum = stated.removeprefix("Array<").removesuffix(">").partition(".")
    return kind, enum


def _value(stated: str, given: Any, cell_of: CellOf) -> PropertyValue | None:
    """None for null. Until all levels are read, a reference holds the entity's iid, and no map."""
    kind, enum = _entry_type(stated)
    match given:
        case None:
            return None
        case list():
            entries = (_value(stated, each, cell_of) for each in given)
            blank = EnumValue(enum) if enum else ReferenceValue() if kind == "EntityRef" else ""
            return ListValue(tuple(blank if each is None else each for each in entries))
        case {"cx": int(x), "cy": int(y)}:
            return PointValue(*cell_of(x, y))
        case {"entityIid": str(iid)}:
            return ReferenceValue("", iid)
        case dict():
            members = ((name, _value("", each, cell_of)) for name, each in given.items())
            return ClassValue(
                TILE if kind == TILE else "", FrozenMap({n: v for n, v in members if v is not None})
            )
        case str() if enum:
            return EnumValue(enum, given)
        case str() if kind == "Color" and is_colour(given):
            return ColourValue(given.lower())
        case str() if kind == "FilePath":
            return FileValue(given)
        case float() if not math.isfinite(given):
            return str(given)
    plain: PropertyValue = float(given) if kind == "Float" and type(given) is int else given
    return plain


def _default(given: documents.FieldDefinition) -> PropertyValue | None:
    """An enum with none is null, and not its first choice."""
    (kind, enum), value = (
        _entry_type(given.type),
        next(iter(given.default.params), None) if given.default else None,
    )
    if given.type.startswith("Array<") or kind in ("Point", "EntityRef"):
        return None
    if kind == "Color" and isinstance(value, int):
        value = f"#{value & 0xFFFFFF:06x}"
    elif kind == TILE and isinstance(value, str):
        numbers = [int(each) for each in value.split(",") if each.isdecimal()]
        value = dict(zip(_TILE_PARTS, [given.tileset or 0, *numbers], strict=False))
    return _value(given.type, "" if enum and value is None else value, OrderedPair)


def _limit(given: Any) -> float | None:
    return float(given) if type(given) in (int, float) and abs(given) < _NO_LIMIT else None


class LdtkTypes:
    """Making it adds a project's definitions to the import's records."""

    def __init__(self, staged: StagedImport, file: Path, given: documents.LdtkDefinitions) -> None:
        self._staged, self._file = staged, file
        self.known = Project.empty()  # with the classes and enums that count for the file
        for enum in (*given.enums, *given.external_enums):
            choices = tuple(EnumChoice(id=new_id(each.name), name=each.name) for each in enum.values)
            self._add(CustomEnum(id=new_id(enum.name), name=enum.name, choices=choices))
        fields = [*given.level_fields, *(field for entity in given.entities for field in entity.fields)]
        if any(_entry_type(field.type)[0] == TILE for field in fields):
            parts = tuple(ClassField(id=new_id(n), name=n, holds="whole_number") for n in _TILE_PARTS)
            self._add(CustomClass(id=new_id(TILE), name=TILE, serves=("fields",), fields=parts))
        if given.level_fields:
            self._add_class(LEVEL, ("maps",), None, given.level_fields)
        for entity in given.entities:
            colour = entity.colour if is_colour(entity.colour) else ""
            self._add_class(entity.name, ("objects", "entities"), colour or None, entity.fields)
        self.level_class = LEVEL if given.level_fields else ""

    def _add(self, record: CustomClass | CustomEnum) -> None:
        """If the project or an earlier file has one of that name, that one stays."""
        earlier = (
            each for each in self._staged.records.values() if isinstance(each, CustomClass | CustomEnum)
        )
        project = self._staged.project.put(*earlier)
        if isinstance(record, CustomEnum):
            own: CustomClass | CustomEnum | None = enum_named(project, record.name)
        else:
            own = class_named(project, record.name, record.serves[0])
        if own is None:
            self._staged.records[type(record), record.id] = record
        self.known = self.known.put(own or record)

    def _add_class(
        self,
        name: str,
        serves: tuple[Served, ...],
        colour: str | None,
        fields: Sequence[documents.FieldDefinition],
    ) -> None:
        own = tuple(map(self._field, fields))
        self._add(CustomClass(id=new_id(name), name=name, colour=colour, serves=serves, fields=own))

    def _field(self, given: documents.FieldDefinition) -> ClassField:
        kind, enum_name = _entry_type(given.type)
        enum, tile = enum_named(self.known, enum_name), class_named(self.known, TILE, "fields")
        field = ClassField.model_validate(
            {"id": new_id(given.name), "name": given.name, "holds": _HOLDS.get(kind, "text")}
            | {"enum": enum.id if enum else "", "nested": tile.id if tile and kind == TILE else ""}
            | {"is_list": given.type.startswith("Array<"), "help": given.help or ""}
            | {"minimum": _limit(given.least), "maximum": _limit(given.most)}
        )
        default = _default(given)
        if isinstance(default, int | float):
            default = field.within_limits(default)
        return field if same(default, blank_entry(self.known, field)) else field.evolve(default=default)

    def properties(
        self, category: str, holder: documents.WithFields, cell_of: CellOf = OrderedPair
    ) -> dict[str, PropertyValue]:
        """Those of its fields that the designer has set, or that differ from its class's defaults."""
        served: Served = "maps" if isinstance(holder, documents.LdtkLevel) else "objects"
        defined, found = class_named(self.known, category, served), {}
        for given in holder.field_instances:
            value, field = (
                _value(given.type, given.value, cell_of),
                defined.field(given.name) if defined else None,
            )
            is_default = field is not None and same(value, default_of(self.known, field))
            if value is not None and (any(given.edited) or not is_default):
                found[given.name] = value
        return found


def fit_of(definition: documents.EntityDefinition, pivot: Sequence[float]) -> PictureFit:
    """How the entity's tile fills its box."""
    if definition.tile_mode not in _FITS:
        return PictureFit()
    fields: dict[str, Any] = {"mode": _FITS[definition.tile_mode]}
    if fields["mode"] == "keep_borders":
        fields |= dict(zip(("top", "right", "bottom", "left"), definition.borders, strict=False))
    elif fields["mode"] != "repeat":
        fields |= {"across": min(max(0, pivot[0]), 1), "down": min(max(0, pivot[1]), 1)}
    return PictureFit(**fields)


def link_references(drafts: Sequence[DraftMap]) -> None:
    """Aims each at its entity, in whichever of the levels that is."""
    things = ((draft.map, thing) for draft in drafts for thing in draft.map.objects)
    targets = {thing.properties.get(IID): ReferenceValue(home.id, thing.id) for home, thing in things}

    def aimed(value: TypedValue) -> TypedValue:
        return targets.get(value.thing, value) if isinstance(value, ReferenceValue) else value

    linked = partial(changed_properties, change=aimed)
    for draft in drafts:
        objects = tuple(thing.swap(properties=linked(thing.properties)) for thing in draft.map.objects)
        draft.map = draft.map.swap(objects=objects, properties=linked(draft.map.properties))
