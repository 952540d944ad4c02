"""Where a player can get stuck in a game that has no ending yet, for which its furthest places stand in."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from editor.analysis.prover.actions import Spot
from editor.analysis.prover.model import Model
from editor.analysis.prover.search.analysis import Analysis, Softlock
from editor.analysis.prover.search.cases import Circumstances
from editor.analysis.prover.search.dead_ends import is_a_pit, places_in
from editor.analysis.prover.search.explorer import ChapterTrail
from editor.analysis.prover.search.planner import Leg, planned

_MOST_GOALS, _MOST_EACH = 4, 3


class Trap(NamedTuple):
    softlock: Softlock
    lost: Spot | None  # what can no longer be reached, or None if the party is shut in with nothing to do


def traps(model: Model, trails: list[ChapterTrail], spend: Callable[[], None]) -> Iterator[Trap]:
    """`trails` are the game's, with those that get furthest first."""
    for trail in islice((each for each in trails[1:] if is_a_pit(each)), _MOST_EACH):
        if steps := planned(model, trail, Leg(trail.chapter, Circumstances()), spend):
            yield Trap(Softlock(steps, steps[-1]), None)
    for goal in islice(_goals(model, trails[0]), _MOST_GOALS) if trails else ():
        analysis = Analysis(model.ending_at(partial(_is_at, model, goal)), spend)
        if analysis.walkthrough():
            yield from (Trap(softlock, goal) for softlock in islice(analysis.softlocks(), _MOST_EACH))


def _goals(model: Model, furthest: ChapterTrail) -> Iterator[Spot]:
    """The furthest place, and others that have to be unlocked and do not lie on the way to one of those."""
    trail: ChapterTrail | None = furthest
    while trail:
        unlocked = 0
        for number, spot in enumerate(places_in(model, trail.chapter)):
            needs = trail.chapter.spots[spot][0]
            if needs & ~unlocked or (trail is furthest and not number and (needs or trail.before)):
                unlocked |= needs
                yield spot
        trail = trail.before


def _is_at(model: Model, goal: Spot, spot: Spot) -> bool:
    where = spot.where
    return where.map_id == goal.where.map_id and model.layout(where).landmark(goal.where.cell) == where.cell
