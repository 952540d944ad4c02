"""What a record needs of the rest of its project."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.commands.placing import NamesAnyMap
from engine.commands.skins import DrawsAnyTile
from engine.model.fields import Hint, Kind
from engine.model.frozen import Record, as_tuple
from engine.model.geometry import OrderedPair
from engine.model.ids import Named
from engine.model.languages import SETTINGS_CONTEXT, Language
from engine.model.references import MENTION, uses
from engine.model.shapes import shapes
from engine.model.tagged import StandIn
from engine.model.tiles import TileChoice
from engine.storage.stripping.named_maps import Key, maps_named_by, notes_on_variables

EVERY_TILE_OF = "*"  # before the id of a tileset
_READ_BY_PLAYERS = (Hint.DIALOGUE, Hint.WORDS, Hint.LINES)


@dataclass
class Needs:
    records: set[Key] = field(default_factory=set)  # markers, entities and assets too
    tiles: dict[str, set[OrderedPair]] = field(default_factory=dict)  # by tileset
    texts: set[tuple[str, str]] = field(default_factory=set)  # to translate, each after its context
    names: set[Key] = field(default_factory=set)  # the records whose names those texts insert

    def add(self, other: "Needs") -> None:
        self.records |= other.records
        self.texts |= other.texts
        self.names |= other.names
        for tileset, places in other.tiles.items():
            self.tiles.setdefault(tileset, set()).update(places)

    def covers(self, other: "Needs") -> bool:
        has_tiles = all(places <= self.tiles.get(key, set()) for key, places in other.tiles.items())
        has_texts = other.texts <= self.texts and other.names <= self.names
        return has_tiles and has_texts and other.records <= self.records


def needs_of(record: Record, context: str = SETTINGS_CONTEXT) -> Needs:
    """A map's cells are not looked at. `context` is the id of what holds it, unless it has one itself."""
    found = uses(record)
    needs = Needs({(use.kind, use.target) for use in found} | notes_on_variables(found))
    _gather(record, context, needs)
    needs.names = {key for _, text in needs.texts for key in _mentions_in(text)}
    return needs


def _mentions_in(text: str) -> set[Key]:
    return {(Kind(kind), target) for kind, target in MENTION.findall(text)}


def inserted_by(language: Language) -> list[tuple[str, set[Key]]]:
    """The originals whose translations insert names or values that they do not, with what is inserted."""
    lines = (line for line in language.lines if "{" in line.text and not line.fuzzy)
    inserted = ((line.source, _mentions_in(line.text) - _mentions_in(line.source)) for line in lines)
    return [(source, keys) for source, keys in inserted if keys]


def _gather(record: Record, context: str, needs: Needs) -> None:
    if isinstance(record, Named):
        context = record.id
        if record.name_is_shown:
            needs.texts.add((context, record.name))
    elif isinstance(record, TileChoice):
        needs.tiles.setdefault(record.tileset, set()).add(record.place)
    elif isinstance(record, StandIn):  # only its plug-in could say which of these players read
        needs.texts.update((context, text) for text in _strings_in(json.loads(record.held)))
    for name, shape in shapes(type(record)).items():
        value, inner = getattr(record, name), shape.item or shape
        if not value:
            continue
        if shape.note(NamesAnyMap) and shape.applies_to(record):
            needs.records |= maps_named_by(value)
        if shape.note(DrawsAnyTile):
            needs.records.add((Kind.TILESET, EVERY_TILE_OF + value))
        for part in as_tuple(value):
            if isinstance(part, Record):
                _gather(part, context, needs)
            elif isinstance(part, str) and any(map(inner.hinted, _READ_BY_PLAYERS)):
                needs.texts.add((context, part))


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(each)
