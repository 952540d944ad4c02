"""Every moment of a playtest, kept as a few states and the inputs between them."""

from bisect import bisect_right
from sys import getsizeof
from typing import NamedTuple

from engine.model.grid import EMPTY_CHUNK, Grid
from engine.model.maps import Map
from engine.model.project import TABLES, Project
from engine.rules.loop import step
from engine.state.entity_table import drop_index
from engine.state.game import GameState, Input
from engine.storage.collector import Freezer

BUDGET = 150 << 20
_SPACING, _WIDEST_SPACING = 120, 480
# Bytes, from tracemalloc on CPython 3.11. `benchmarks.playtest` sets their sum against real memory.
_A_STATE, _AN_ENTITY, _A_PROJECT, _A_RECORD = 2500, 700, 4500, 4000


class Moment(NamedTuple):
    project: Project
    state: GameState


class _Keyframe(NamedTuple):
    frame: int
    moment: Moment
    weight: int
    needed: bool  # stepping cannot give it again


class Timeline:
    """Frames count what has happened: ticks, and what a debugger did between them.

    The game's own tick would not do, since loading a saved game turns it back. Past its budget, a timeline
    first keeps fewer states, and then forgets its beginning.
    """

    def __init__(self, moment: Moment, budget: int = BUDGET) -> None:
        self._inputs: list[tuple[Input, ...]] = []  # the one at n leads from frame n to the next
        self._keyframes = [_Keyframe(0, moment, 0, True)]
        self._budget, self.spacing, self.weight = budget, _SPACING, 0
        self._freezer = Freezer()

    @property
    def first(self) -> int:
        return self._keyframes[0].frame

    @property
    def last(self) -> int:
        return len(self._inputs)

    def add(self, moment: Moment, inputs: tuple[Input, ...] | None = None) -> None:
        """Give `inputs` only if stepping the last frame with them gives just this moment."""
        same = self._inputs and inputs == self._inputs[-1]
        self._inputs.append(self._inputs[-1] if same else inputs or ())
        if inputs is None or self.last % self.spacing == 0:
            self._keep(moment, needed=inputs is None)

    def at(self, frame: int) -> Moment:
        """Steps on from the last state that was kept. The frame must be from `first` to `last`."""
        keyframe = self._keyframes[self._count_up_to(frame) - 1]
        project, state = keyframe.moment
        for inputs in self._inputs[keyframe.frame : frame]:
            state = step(project, state, inputs)
        drop_index(keyframe.moment.state.entities)
        if project is not self._keyframes[-1].moment.project:
            project.drop_caches()
        return Moment(project, state)

    def cut(self, frame: int) -> None:
        """Forget all that came after it."""
        kept = self._count_up_to(frame)
        self.weight -= sum(keyframe.weight for keyframe in self._keyframes[kept:])
        del self._inputs[frame:], self._keyframes[kept:]

    def _count_up_to(self, frame: int) -> int:
        return bisect_right(self._keyframes, frame, key=lambda keyframe: keyframe.frame)

    def _keep(self, moment: Moment, needed: bool) -> None:
        before = self._keyframes[-1].moment
        weight = _added_by_state(before.state, moment.state)
        drop_index(before.state.entities)
        if moment.project is not before.project:
            before.project.drop_caches()
            weight += _added_by_edit(before.project, moment.project)
        self._keyframes.append(_Keyframe(self.last, moment, weight, needed))
        self.weight += weight
        self._freezer.grew(weight)
        while self.weight > self._budget and len(self._keyframes) > 1:
            self._shed()

    def _shed(self) -> None:
        spare = sum(keyframe.weight for keyframe in self._keyframes if not keyframe.needed)
        if self.spacing < _WIDEST_SPACING and spare * 4 > self.weight:
            self.spacing *= 2
            first, *others = self._keyframes
            self._keyframes = [first, *(k for k in others if k.needed or k.frame % self.spacing == 0)]
        else:
            del self._keyframes[: 1 + len(self._keyframes) // 8]
        self.weight = sum(keyframe.weight for keyframe in self._keyframes)


def _added_by_state(old: GameState, new: GameState) -> int:
    """How many bytes it takes to keep one more version, beside the one before it."""
    names = ("entities", "switches", "variables", "random")
    tables = [getattr(new, name) for name in names if getattr(new, name) is not getattr(old, name)]
    changed = 0
    if new.entities is not old.entities:
        changed = sum(old.entities.get(key) is not entity for key, entity in new.entities.items())
    return _A_STATE + changed * _AN_ENTITY + sum(map(getsizeof, tables))


def _added_by_edit(old: Project, new: Project) -> int:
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
    known = _grids_of(old) if isinstance(old, Map) else {}
    return _A_RECORD + sum(_added_by_grid(known.get(key), grid) for key, grid in _grids_of(new).items())


def _grids_of(game_map: Map) -> dict[str, Grid]:
    """With those that rules have drawn."""
    drawn = ((layer.id, [grid for plane in layer.drawn for grid in plane.grids]) for layer in game_map.tiles)
    return game_map.grids() | {f"{key}~{n}": grid for key, grids in drawn for n, grid in enumerate(grids)}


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
