"""Which rows of the mapping fit a thing, and what they make of it between them."""

import fnmatch
import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from engine.model.door_patterns import begins_like, read_by
from engine.model.geometry import STRAIGHT, Compass, Edges
from engine.model.limits import SOLID
from engine.model.mapping import BLANK, DOORS, LISTED_SIDES, MappingRow, Meaning, RowSubject
from engine.model.meaning.things import Description
from engine.model.values import ReferenceValue

_WORDS = ("north up top n u", "east right e r", "south down bottom s d", "west left w l")
_SIDES = {word: side for side, words in zip(STRAIGHT, _WORDS, strict=True) for word in words.split()}
_BOTH = (RowSubject.TILES, RowSubject.OBJECTS)
_ON_LAYERS = (RowSubject.OBJECTS, RowSubject.TILE_LAYERS, RowSubject.IMAGE_LAYERS)
_WITH_A_TILE = (RowSubject.TILES, RowSubject.TILE_LAYERS, RowSubject.OBJECTS)


class Verdict(NamedTuple):
    """What the mapping makes of one thing."""

    level: int | None = None
    edges: Edges = Edges.NONE
    is_ground: bool = False
    is_start: bool = False
    door: MappingRow | None = None

    @property
    def bears_on_walking(self) -> bool:
        return self.level is not None or bool(self.edges) or self.is_ground


NO_MEANING = Verdict()


@lru_cache(1 << 14)
def name_fits(wanted: str, name: str) -> bool:
    """An empty `wanted` fits any name."""
    wanted, name = wanted.strip().casefold(), name.strip().casefold()
    if not wanted or wanted == name:
        return True
    choices = filter(None, (choice.strip() for choice in wanted.split(",")))
    plain = (choice.replace("[", "[[]").replace("?", "[?]") for choice in choices)
    return any(fnmatch.fnmatchcase(name, "" if choice == BLANK else choice) for choice in plain)


def as_text(value: object) -> str:
    """A property's value, as a row names it."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def number_in(value: object) -> float | None:
    """Old files have every property as text."""
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            if math.isfinite(number := float(value)):
                return number
    return None


def sides_in(value: object) -> tuple[Compass, ...]:
    """Those that a text such as “up, left” names."""
    return _sides_in(as_text(value))


@lru_cache(1024)
def _sides_in(text: str) -> tuple[Compass, ...]:
    words = re.findall("[a-z]+", text.casefold())
    return tuple(dict.fromkeys(_SIDES[word] for word in words if word in _SIDES))


def in_family(family: str, properties: Mapping[str, object]) -> list[str]:
    """The names that fit, with act2 before act10."""
    return sorted((name for name in properties if name_fits(family, name)), key=lambda n: (len(n), n))


def value_named(name: str, properties: Mapping[str, object]) -> object:
    """None if there is no such property, or no name."""
    names = in_family(name, properties) if name.strip() else []
    return properties[names[0]] if names else None


def door_text_in(row: MappingRow, properties: Mapping[str, object]) -> str | None:
    """The property whose text fits the row's pattern, or else one that only begins like it."""
    texts = {name: as_text(properties[name]) for name in in_family(row.found_in, properties)}
    fitting = (name for name, text in texts.items() if read_by(row.pattern, text) is not None)
    mistyped = (name for name, text in texts.items() if begins_like(row.pattern, text))
    return next(fitting, None) or next(mistyped, None)


def direction_in(row: MappingRow, properties: Mapping[str, object]) -> tuple[str, Compass] | None:
    """The first of the row's properties that names the way into a door, and that way."""
    for name in in_family(row.direction_in, properties) if row.direction_in.strip() else ():
        stated = read_by(row.direction_pattern or "{facing}", as_text(properties[name])) or {}
        if ways := sides_in(stated.get("facing", "")):
            return name, ways[0]
    return None


def reference_in(row: MappingRow, properties: Mapping[str, object]) -> str | None:
    """The first of the row's properties that refers to anything."""
    values = ((name, properties[name]) for name in in_family(row.found_in, properties))
    return next((name for name, value in values if isinstance(value, ReferenceValue) and value.thing), None)


def rows_about(rows: Iterable[MappingRow], subject: RowSubject) -> tuple[MappingRow, ...]:
    """`subject` is one kind of thing, and so never TILES_AND_OBJECTS."""
    kinds = (subject, RowSubject.TILES_AND_OBJECTS) if subject in _BOTH else (subject,)
    return tuple(row for row in rows if row.looks_for in kinds)


def _values_asked_for(row: MappingRow, thing: Description) -> list[object] | None:
    """Of the properties that the row asks for. None if the thing does not fit."""
    if row.category and not name_fits(row.category, thing.category):
        return None
    asks_for_a_layer = row.layer and row.looks_for in _ON_LAYERS
    if asks_for_a_layer and not any(name_fits(row.layer, name) for name in thing.layer_names):
        return None
    if row.tile and row.looks_for in _WITH_A_TILE and thing.tile != (row.tile.tileset, row.tile.place):
        return None
    if not (row.has_property or row.value):
        return []
    named = [value for name, value in thing.properties.items() if name_fits(row.has_property, name)]
    return [value for value in named if not row.value or name_fits(row.value, as_text(value))] or None


def _has_a_place(row: MappingRow, thing: Description) -> bool:
    """A door of a class that the row names counts even without one, so that the checks can tell of it."""
    if row.means is Meaning.DOOR_BY_TEXT:
        return door_text_in(row, thing.properties) is not None
    if row.means is Meaning.DOOR_BY_PROPERTIES:
        return bool(row.category) or any(
            value_named(name, thing.properties) not in (None, "")
            for name in (row.map_in or row.x_in, row.object_in)
        )
    return bool(row.category) or reference_in(row, thing.properties) is not None


def _level_of(row: MappingRow, values: list[object]) -> int | None:
    if row.level is not None:
        return row.level
    numbers = (number for number in map(number_in, values) if number is not None and number.is_integer())
    return next((int(number) for number in numbers if 0 <= number <= SOLID), None)


def _edges_of(row: MappingRow, values: list[object]) -> Edges:
    if row.means is Meaning.EDGES:
        return row.edges
    return _edges_for(row.means, frozenset(side for value in values for side in sides_in(value)))


@cache
def _edges_for(meaning: Meaning, listed: frozenset[Compass]) -> Edges:
    others = set(STRAIGHT) - listed
    marks: Iterable[Edges]
    match meaning:
        case Meaning.ENTER_FROM:
            marks = map(Edges.no_enter, others)
        case Meaning.LEAVE_TO:
            marks = map(Edges.no_leave, others)
        case Meaning.FENCES:
            marks = map(Edges.fence, listed)
        case _:
            marks = (Edges.no_enter(way) | Edges.no_leave(way.opposite) for way in listed)
    return Edges(sum(marks))


def _after(verdict: Verdict, row: MappingRow, thing: Description) -> Verdict | None:
    """With the row applied. None if it does not fit the thing."""
    values = _values_asked_for(row, thing)
    if values is None:
        return None
    if row.means is Meaning.PASSABILITY:
        level = _level_of(row, values)
        return None if level is None else verdict._replace(level=level)
    if row.means is Meaning.EDGES or row.means in LISTED_SIDES:
        # An empty list of ways in closes a cell. Any other empty list says nothing.
        is_stated = values if row.means is Meaning.ENTER_FROM else _has_a_way_in(row, values)
        if not is_stated:
            return None
        # A wall that says from where it can be entered is no wall.
        level = None if verdict.level == SOLID and _has_a_way_in(row, values) else verdict.level
        return verdict._replace(level=level, edges=verdict.edges | _edges_of(row, values))
    if row.means in DOORS:
        return verdict._replace(door=row) if _has_a_place(row, thing) else None
    if row.means is Meaning.GROUND:
        return verdict._replace(is_ground=True)
    return verdict._replace(is_start=True) if row.means is Meaning.START else NO_MEANING


def _has_a_way_in(row: MappingRow, values: list[object]) -> bool:
    return row.means is Meaning.EDGES or any(map(sides_in, values))


def row_fits(row: MappingRow, thing: Description) -> bool:
    return _after(NO_MEANING, row, thing) is not None


def verdict_on(rows: Iterable[MappingRow], thing: Description) -> Verdict:
    """Of the rows that fit, the last one gives the passability, and edge marks add up."""
    verdict = NO_MEANING
    for row in rows:
        verdict = _after(verdict, row, thing) or verdict
    return verdict
