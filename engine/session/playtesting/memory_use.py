"""How many bytes it takes to keep one more version of a value, beside the one before it.

The constants are from tracemalloc on CPython 3.11. `benchmarks.playtest` sets their sum against real memory.
"""

from sys import getsizeof

from engine.model.grid import EMPTY_CHUNK, Grid
from engine.model.maps import Map
from engine.model.project import TABLES, Project
from engine.state.game import GameState

_A_STATE, _AN_ENTITY, _A_PROJECT, _A_RECORD = 2500, 700, 4500, 4000


def added_by_state(old: GameState, new: GameState) -> int:
    names = ("entities", "switches", "variables", "random")
    tables = [getattr(new, name) for name in names if getattr(new, name) is not getattr(old, name)]
    changed = 0
    if new.entities is not old.entities:
        changed = sum(old.entities.get(key) is not entity for key, entity in new.entities.items())
    return _A_STATE + changed * _AN_ENTITY + sum(map(getsizeof, tables))


def added_by_edit(old: Project, new: Project) -> int:
    weight = _A_PROJECT
    for name in (*(table for table, _ in TABLES.values()), "assets"):
        before, after = getattr(old, name), getattr(new, name)
        if after is not before:
            changed = ((before.get(key), each) for key, each in after.items() if before.get(key) is not each)
            weight += getsizeof(after) + sum(_added_by_entry(*pair) for pair in changed)
    return weight


def _added_by_entry(old: object, new: object) -> int:
    if isinstance(new, bytes):
        return len(new)
    if not isinstance(new, Map):
        return _A_RECORD
    known = old.grids() if isinstance(old, Map) else {}
    return _A_RECORD + sum(_added_by_grid(known.get(key), grid) for key, grid in new.grids().items())


def _added_by_grid(old: Grid | None, new: Grid) -> int:
    if old is new:
        return 0
    if old is None or (old.width, old.height) != (new.width, new.height):
        old = Grid.empty(new.width, new.height)
    weight = getsizeof(new.bands)
    for was, band in zip(old.bands, new.bands, strict=True):
        if band is not was:
            chunks = sum(a is not b is not EMPTY_CHUNK for a, b in zip(was, band, strict=True))
            weight += getsizeof(band) + chunks * len(EMPTY_CHUNK)
    return weight
