"""A troop's pages name its enemies by number. This keeps them naming the same ones when the troop changes."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from engine.model.fields import Hint
from engine.model.formulas.fields import FORMULA_IN_TEXT
from engine.model.frozen import R, Record
from engine.model.limits import MAX_FOES
from engine.model.shapes import Shape, shapes
from engine.model.troops import Squad, Troop

_IN_A_FORMULA = re.compile(r'"[^"]*"|(?<![\w.])(enemy\s*\(\s*)([0-9]{1,3})(?=\s*\))', re.IGNORECASE)
_Renumber = Callable[[int], int]


def new_places(old: Troop, new: Troop) -> dict[int, int]:
    """From an index of the old `line_up` to that of the same enemy in the new. The removed have none."""
    before, after = (*old.enemies, *old.hidden), (*new.enemies, *new.hidden)
    old_firsts, new_firsts = ([0, *accumulate(each.count for each in side)] for side in (before, after))
    places = {}
    for was, now in _same_squads(before, after).items():
        for n in range(min(before[was].count, after[now].count)):
            places[old_firsts[was] + n] = new_firsts[now] + n
    return places


def _same_squads(before: tuple[Squad, ...], after: tuple[Squad, ...]) -> dict[int, int]:
    """By their indices. The surest signs go first; the last finds one that was given another enemy."""
    signs: tuple[Callable[[int, int], bool], ...] = (
        lambda was, now: before[was] is after[now],
        lambda was, now: was == now and before[was] == after[now],
        lambda was, now: before[was] == after[now],
        lambda was, now: before[was].enemy == after[now].enemy,
        lambda was, now: was == now,
    )
    pairs: dict[int, int] = {}
    for is_the_same in signs:
        for was in range(len(before)):
            free = (now for now in range(len(after)) if now not in pairs.values() and is_the_same(was, now))
            if was not in pairs and (now := next(free, None)) is not None:
                pairs[was] = now
    return pairs


def with_pages_following(old: Record | None, new: R) -> R:
    """An edited record. If it is a troop whose pages were left alone, they follow its enemies.

    What named an enemy that is gone never comes to name one that has stayed.
    """
    if not (isinstance(old, Troop) and isinstance(new, Troop) and new.pages and new.pages == old.pages):
        return new
    places = new_places(old, new)
    if all(was == now for was, now in places.items()):
        return new

    def renumber(number: int) -> int:
        if number - 1 in places:
            return places[number - 1] + 1
        return MAX_FOES if number - 1 in places.values() else number

    return _in_record(new, renumber)


def _in_record(record: R, renumber: _Renumber) -> R:
    changes = {}
    for name, shape in shapes(type(record)).items():
        old = getattr(record, name)
        if shape.applies_to(record) and (new := _in_value(old, shape, renumber)) != old:
            changes[name] = new
    return record.evolve(**changes) if changes else record


def _in_value(value: Any, shape: Shape, renumber: _Renumber) -> Any:
    if isinstance(value, Record):
        return _in_record(value, renumber)
    if type(value) is tuple and shape.item:
        return tuple(_in_value(each, shape.item, renumber) for each in value)
    if isinstance(value, int) and shape.hinted(Hint.ENEMY_NUMBER):
        return renumber(value)
    if isinstance(value, str) and shape.hinted(Hint.FORMULA):
        return _in_formula(value, renumber)
    if isinstance(value, str) and (shape.hinted(Hint.DIALOGUE) or shape.hinted(Hint.WORDS)):
        return FORMULA_IN_TEXT.sub(lambda found: _in_formula(found[0], renumber), value)
    return value


def _in_formula(formula: str, renumber: _Renumber) -> str:
    def renumbered(found: re.Match[str]) -> str:
        return f"{found[1]}{renumber(int(found[2]))}" if found[1] else found[0]

    return _IN_A_FORMULA.sub(renumbered, formula)


def numbers_in_formula(formula: str) -> set[int]:
    """Those that are written out, as in enemy(2)."""
    return {int(found[2]) for found in _IN_A_FORMULA.finditer(formula) if found[1]}


def numbers_named_by(record: Record) -> set[int]:
    """In its fields and its conditions, but not in its formulas or in the commands of its branches."""
    numbers = set()
    for name, shape in shapes(type(record)).items():
        value = getattr(record, name)
        if not shape.applies_to(record) or shape.hinted(Hint.SCRIPT):
            continue
        if isinstance(value, int) and shape.hinted(Hint.ENEMY_NUMBER):
            numbers.add(value)
        for part in value if type(value) is tuple else (value,):
            if isinstance(part, Record):
                numbers |= numbers_named_by(part)
    return numbers
