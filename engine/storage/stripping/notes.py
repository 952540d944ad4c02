"""Empties the fields of a record that only a designer reads."""

import json
from functools import cache, partial
from typing import Any, TypeVar

from engine.commands.flow import Comment, Unfinished
from engine.commands.placeholders import Placeholder, PlaceholderCondition
from engine.model.actors import Placement
from engine.model.custom_types import CustomClass
from engine.model.fields import Hint, OnlyIf, Ref
from engine.model.frozen import Record, rebuilt
from engine.model.hud import HudElement
from engine.model.items import Effect
from engine.model.json_text import JsonText
from engine.model.layer_tree import LAYER_FIELDS
from engine.model.maps import Layer, Map
from engine.model.objects import MapObject
from engine.model.quests import QuestStage
from engine.model.scripts import Command
from engine.model.shapes import hinted_fields, shapes
from engine.model.tagged import StandIn
from engine.model.tiles import MapTile, Tileset

V = TypeVar("V")

# A comment stays as an empty line. Running scripts count their lines, and saved games hold those counts.
# A route keeps the source of a placeholder, since a running game holds its steps.
_FOR_THE_EDITOR: dict[type[Record], tuple[str, ...]] = {
    Comment: ("note",),
    Unfinished: ("text",),
    Placeholder: ("source",),
    PlaceholderCondition: ("source",),
    Effect: ("formula_to_rewrite",),
    **dict.fromkeys(LAYER_FIELDS, ("visible", "locked", "colour")),
    Layer: ("visible", "locked", "colour", "rules"),
    Map: ("folder", "order", "renumbered", "infinite"),
    QuestStage: ("name",),
    **dict.fromkeys((MapObject, Placement), ("template", "overridden")),
    CustomClass: ("icon",),
    Tileset: ("autotiles", "terrains"),
}
# With the designer's own properties, these are read by no rule, but may be by a plug-in.
_FOR_PLUGINS: dict[type[Record], tuple[str, ...]] = {
    Map: ("world", "category", "file_stem"),
    Placement: ("category",),
    MapObject: ("name", "category"),
    **dict.fromkeys(LAYER_FIELDS, ("category",)),
    MapTile: ("description", "weight", "overhead", "shapes", "category"),
}
_WRITTEN = (Hint.SCRIPT, Hint.DIALOGUE, Hint.WORDS, Hint.FORMULA)


def without_notes(value: V, for_plugins: bool) -> V:
    """Of a record or a tuple, and of all that it holds. What has no notes keeps its identity."""
    return rebuilt(value, partial(without_own_notes, for_plugins=for_plugins))


def without_own_notes(record: Any, for_plugins: bool) -> Any:
    """The records that it holds are left alone."""
    if isinstance(record, StandIn):
        held = json.dumps(json.loads(record.held, object_hook=_without_comment), ensure_ascii=False)
        return record if held == record.held else record.swap(held=JsonText(held))
    kind: type[Record] = type(record)
    unused = (name for name in _optional_fields(kind) if not shapes(kind)[name].applies_to(record))
    blanks = {name: _blank(kind, name) for name in (*_notes_of(kind, for_plugins), *unused)}
    changes = {name: blank for name, blank in blanks.items() if getattr(record, name) != blank}
    return record.swap(**changes) if changes else record


def _without_comment(fields: dict[str, Any]) -> dict[str, Any]:
    return {"kind": Comment.kind} if fields.get("kind") == Comment.kind else fields


@cache
def _notes_of(kind: type[Record], for_plugins: bool) -> tuple[str, ...]:
    names = _FOR_THE_EDITOR.get(kind, ())
    if for_plugins:
        return names
    return (*names, *_FOR_PLUGINS.get(kind, ()), *hinted_fields(kind, Hint.PROPERTIES))


@cache
def _optional_fields(kind: type[Record]) -> tuple[str, ...]:
    """Branches, references and texts that a form can hide, as it does the branch for a lost battle."""
    if not issubclass(kind, Command | HudElement):
        return ()
    return tuple(
        name
        for name, shape in shapes(kind).items()
        if shape.note(OnlyIf) and (any(map(shape.hinted, _WRITTEN)) or shape.note(Ref) or shape.is_a(Record))
    )


@cache
def _blank(kind: type[Record], name: str) -> object:
    field = kind.model_fields[name]
    return "" if field.is_required() else field.default
