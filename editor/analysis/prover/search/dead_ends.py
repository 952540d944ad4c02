"""How far the party gets where no ending can be reached."""

from collections.abc import Callable, Hashable, Iterable
from itertools import islice

from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.obstacles import DeadEnd
from editor.analysis.prover.search.analysis import Steps
from editor.analysis.prover.search.cases import Circumstances
from editor.analysis.prover.search.chapters import Chapter
from editor.analysis.prover.search.explorer import Explorer, Trail
from editor.analysis.prover.search.planner import Leg, planned
from engine.model.frozen import FrozenMap

_MOST_CHAPTERS, _MOST_ATTEMPTS = 2000, 8


def dead_end(chapter: Chapter) -> DeadEnd:
    """With as many of its milestones passed as go together, and each count at its most."""
    milestones, passed = chapter.milestones, 0
    for milestone in milestones.by_bit.values():
        passed |= next((need for need in milestone.needs if milestones.can_join(passed, 0, need)), 0)
    facts: dict[Fact, Hashable] = dict(chapter.start.facts)
    facts |= {fact: milestones.latest(fact, passed).value for fact in milestones.trees}
    facts |= {fact: tally.span(passed, 0).high for fact, tally in chapter.possible.tallies.items()}
    return DeadEnd(
        FrozenMap({fact: value for fact, value in facts.items() if value is not None}), list(chapter.spots)
    )


def trails_from(explorer: Explorer, firsts: Iterable[Trail], most: int = _MOST_CHAPTERS) -> list[Trail]:
    """Those that have come over the most maps first."""
    trails, maps = list(islice(explorer.trails(firsts, is_bold=True), most)), dict[Chapter, set[str]]()
    for trail in trails:
        own = {spot.where.map_id for spot in trail.chapter.spots}
        maps[trail.chapter] = own | maps[trail.before.chapter] if trail.before else own

    def progress(trail: Trail) -> tuple[int, ...]:
        chapter = trail.chapter
        facts = len(chapter.start.facts) + len(chapter.milestones.by_bit)
        return -trail.doubts, len(maps[chapter]), facts, len(chapter.spots)

    return sorted(trails, key=progress, reverse=True)


def furthest_steps(model: Model, trails: list[Trail], spend: Callable[[], None]) -> Steps | None:
    """Through the first of the trails that can be played, doing all that can be done at its end."""
    for trail in trails[:_MOST_ATTEMPTS]:
        chapter = trail.chapter
        maps = {spot.where.map_id: spot for spot in reversed(chapter.spots) if not spot.where.paused}
        firsts = [spot for spot in chapter.spots if maps.get(spot.where.map_id) is spot]
        for spot in (*firsts[:0:-1][:_MOST_ATTEMPTS], None):
            if steps := planned(
                model, trail, Leg(chapter, Circumstances(), spot=spot, does_the_rest=True), spend
            ):
                return steps
    return None
