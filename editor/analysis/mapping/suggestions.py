"""Rows for the mapping, made from examples in the game's own maps."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from editor.analysis.mapping.matches import MappingSurvey
from engine.model.mapping import MappingRow, Meaning, RowSubject
from engine.model.maps import Map
from engine.model.meaning.doors import MapNames
from engine.model.meaning.matching import as_text, number_in, sides_in
from engine.model.meaning.things import Description
from engine.model.values import ReferenceValue

_MOST = 25  # of each kind
_LONGEST = 200
_WORD = re.compile(r"""[^\s,;:=()\[\]{}|"'*]+""")
_COLUMN = re.compile(r"(?:^|[^a-zA-Z])c?[xX]$|[a-z]X$|[cC]ol(?:umn)?$")
_ROW = re.compile(r"(?:^|[^a-zA-Z])c?[yY]$|[a-z]Y$|[rR]ow$")
_A_CONDITION = re.compile(r"(?:cond|requir|need|must|only|when|if\b|is\b)", re.IGNORECASE)


class SuggestedRow(NamedTuple):
    words: str
    row: MappingRow


def suggestions(survey: MappingSurvey) -> dict[str, list[SuggestedRow]]:
    """Under their headings, the most common first."""
    classes = Counter(told.category for _, _, told in survey.objects)
    layers = Counter(layer.name for game_map in survey.maps for layer in game_map.tiles)
    found = {
        "Doors like this": _doors(survey),
        "Tiles with the property": _properties([each[2] for each in survey.tiles], RowSubject.TILES),
        "Objects with the property": _properties([each[2] for each in survey.objects], RowSubject.OBJECTS),
        "Objects of the class": [
            SuggestedRow(words, MappingRow(category=name)) for words, name in _common(classes)
        ],
        "Whatever is painted on": [
            SuggestedRow(words, MappingRow(looks_for=RowSubject.TILE_LAYERS, layer=name))
            for words, name in _common(layers)
        ],
    }
    return {heading: own for heading, own in found.items() if own}


def _common(counts: Counter[str]) -> list[tuple[str, str]]:
    """Each name that a row can hold, after the words that offer it."""
    fitting = [(name, count) for name, count in counts.most_common() if 0 < len(name.strip()) < _LONGEST]
    return [(f"{name}  ({count:,})", name) for name, count in fitting[:_MOST]]


def _family(name: str) -> str:
    """“act*” for act10."""
    stem = name.rstrip("0123456789")
    return f"{stem}*" if stem and stem != name else name


def _properties(described: list[Description], subject: RowSubject) -> list[SuggestedRow]:
    counts = Counter(family for told in described for family in set(map(_family, told.properties)))
    values = {
        _family(name): value for told in described for name, value in told.properties.items() if value != ""
    }
    found = []
    for words, name in _common(counts):
        row, value = MappingRow(looks_for=subject, has_property=name), values.get(name, "")
        if isinstance(value, bool):
            row = row.swap(value="true")
        elif len(sides_in(value)) == len(_WORD.findall(as_text(value))) > 0:
            row = row.swap(means=Meaning.ONE_WAY)
        found.append(SuggestedRow(words, row))
    return found


def _doors(survey: MappingSurvey) -> list[SuggestedRow]:
    names, counts, examples = MapNames(survey.project), Counter[MappingRow](), dict[MappingRow, str]()
    patterns: dict[str, str | None] = {}
    directions = defaultdict[MappingRow, Counter[tuple[str, str]]](Counter)
    for home, _, told in survey.objects:
        own = dict(_doors_by_properties(names, home, told))
        for name, value in told.properties.items():
            if isinstance(value, str) and len(value) < _LONGEST and len(name) < _LONGEST:
                if value not in patterns:
                    patterns[value] = pattern_like(names, value)
                if pattern := patterns[value]:
                    row = MappingRow(means=Meaning.DOOR_BY_TEXT, found_in=_family(name), pattern=pattern)
                    own[row] = f"{name}: {value}"
        counts.update(own.keys())
        for row in own:
            directions[row].update(_directions_asked(told))
        examples = own | examples if own.keys() - examples.keys() else examples
    found = []
    for row, count in counts.most_common(_MOST):
        name, pattern = max(directions[row], key=directions[row].__getitem__, default=("", ""))
        directed = row.swap(direction_in=name, direction_pattern=pattern)
        found.append(SuggestedRow(f"{examples[row]}  ({count:,})", directed))
    return found


def _directions_asked(told: Description) -> Iterator[tuple[str, str]]:
    """The family and the pattern of each property that reads as a condition, and ends in a direction."""
    for name, value in told.properties.items():
        if not (isinstance(value, str) and len(name + value) < _LONGEST) or {"{", "}", "*"} & set(value):
            continue
        words = list(_WORD.finditer(value))
        is_a_condition = _A_CONDITION.match(name) or _A_CONDITION.match(value)
        if is_a_condition and words and words[-1][0].isalpha() and sides_in(words[-1][0]):
            lead = value[: words[-1].start()]
            yield _family(name), lead and lead + "{facing}"


def _doors_by_properties(names: MapNames, home: Map, told: Description) -> Iterator[tuple[MappingRow, str]]:
    properties = {name: value for name, value in told.properties.items() if len(name) < _LONGEST}
    numbers = [name for name, value in properties.items() if number_in(value) is not None]
    x, y = (next(filter(axis.search, numbers), "") for axis in (_COLUMN, _ROW))
    for name, value in properties.items():
        if isinstance(value, ReferenceValue) and value.thing:
            row = MappingRow(category=told.category, means=Meaning.DOOR_BY_REFERENCE, found_in=name)
            yield row, f"{told.category or 'An object'}: {name} refers to an object"
        elif isinstance(value, str) and " " not in value[:1] and (target := names.find(value, home)):
            row = MappingRow(category=told.category, means=Meaning.DOOR_BY_PROPERTIES, map_in=name)
            there = {thing.name for thing in target.objects} - {"", value}
            arrival = next((key for key, text in properties.items() if text in there), None)
            if x and y:
                yield row.swap(x_in=x, y_in=y), f"{name}: {value}, with {x} and {y}"
            elif arrival:
                yield row.swap(object_in=arrival), f"{name}: {value}, at the object in {arrival}"


def pattern_like(names: MapNames, example: str) -> str | None:
    """From a text that names a map, and a cell or an object there. What follows these is left out."""
    words = list(_WORD.finditer(example))
    if len(words) < 2 or {"{", "}", "*"} & set(example):
        return None
    numbers = [n for n, word in enumerate(words) if re.fullmatch(r"-?[0-9]+", word[0])]
    for at, word in enumerate(words):
        if not (target := names.find(word[0])):
            continue
        pair = [n for n in numbers if n > at][:2] or [n for n in numbers if n < at][-2:]
        fields = {at: "{map}"}
        there = {thing.name for thing in target.objects}
        if len(pair) == 2:
            fields |= dict(zip(pair, ("{x}", "{y}"), strict=True))
        elif at + 1 < len(words) and words[at + 1][0] in there:
            fields[at + 1] = "{object}"
        else:
            continue
        pattern = example[: words[max(fields)].end()]
        for number in sorted(fields, reverse=True):
            pattern = pattern[: words[number].start()] + fields[number] + pattern[words[number].end() :]
        return pattern[:_LONGEST]
    return None
