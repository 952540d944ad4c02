"""How far the party gets where no ending can be reached."""

from collections.abc import Callable, Hashable, Iterable
from itertools import islice

from editor.analysis.prover.actions import Spot
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.obstacles import DeadEnd
from editor.analysis.prover.search.analysis import Steps
from editor.analysis.prover.search.cases import Circumstances
from editor.analysis.prover.search.chapters import Chapter, Departure
from editor.analysis.prover.search.explorer import ChapterTrail, Explorer
from editor.analysis.prover.search.milestones import Milestone
from editor.analysis.prover.search.planner import Leg, planned
from engine.model.frozen import FrozenMap

_MOST_CHAPTERS, _MOST_ATTEMPTS = 2000, 8


def _as_many_as_go_together(chapter: Chapter) -> int:
    milestones, passed = chapter.milestones, 0
    for milestone in milestones.by_bit.values():
        passed |= next((need for need in milestone.needs if milestones.can_join(passed, 0, need)), 0)
    return passed


def dead_end(chapter: Chapter) -> DeadEnd:
    """With as many of its milestones passed as go together, and each count at its most."""
    milestones, passed = chapter.milestones, _as_many_as_go_together(chapter)
    facts: dict[Fact, Hashable] = dict(chapter.start.facts)
    facts |= {fact: milestones.latest(fact, passed).value for fact in milestones.trees}
    facts |= {fact: tally.span(passed, 0).high for fact, tally in chapter.possible.tallies.items()}
    return DeadEnd(
        FrozenMap({fact: value for fact, value in facts.items() if value is not None}), list(chapter.spots)
    )


def trails_from(
    explorer: Explorer, firsts: Iterable[ChapterTrail], most: int = _MOST_CHAPTERS
) -> list[ChapterTrail]:
    """Those that get furthest first: by how much has to be done on the way, and then by their maps."""
    trails = list(islice(explorer.trails(firsts, is_bold=True), most))
    maps, efforts = dict[Chapter, set[str]](), dict[Chapter, int]()
    for chapter, by, before, *_ in trails:
        maps[chapter], efforts[chapter] = {spot.where.map_id for spot in chapter.spots}, 0
        if before and isinstance(by, Departure):
            maps[chapter] |= maps[before.chapter]
            efforts[chapter] = efforts[before.chapter] + by.circumstances.passed.bit_count()

    def progress(trail: ChapterTrail) -> tuple[int, ...]:
        chapter = trail.chapter
        effort = efforts[chapter] + max(needs[0].bit_count() for needs in chapter.spots.values())
        facts = len(chapter.start.facts) + len(chapter.milestones.by_bit)
        return -trail.doubts, effort, not is_a_pit(trail), len(maps[chapter]), facts, len(chapter.spots)

    return sorted(trails, key=progress, reverse=True)


def is_a_pit(trail: ChapterTrail) -> bool:
    """Whether the party has come onto one map, or a part of one, where it can do nothing and cannot leave."""
    chapter, before = trail.chapter, trail.before
    if before is None or chapter.departures or any(isinstance(each, Milestone) for each in chapter.found):
        return False
    has_moved = chapter.start.spot.where.held or chapter.spots.keys().isdisjoint([before.chapter.start.spot])
    return has_moved and len({spot.where.map_id for spot in chapter.spots}) == 1


def places_in(model: Model, chapter: Chapter) -> list[Spot]:
    """Its open ground, the furthest first: by how much has to be done to get there, and then by the way."""
    plain = (spot for spot in reversed(chapter.spots) if not (spot.where.paused or spot.where.racing))
    places = [spot for spot in plain if spot.where.cell not in model.layout(spot.where).sites]
    return sorted(places, key=lambda spot: -min(need.bit_count() for need in chapter.spots[spot]))


def furthest_steps(model: Model, trails: list[ChapterTrail], spend: Callable[[], None]) -> Steps | None:
    """Through the first of the trails that can be played, to the furthest place of its last chapter."""
    for trail in trails[:_MOST_ATTEMPTS]:
        chapter = trail.chapter
        places = [spot for spot in places_in(model, chapter) if spot is not chapter.start.spot]
        legs = [
            Leg(chapter, Circumstances(chapter.spots[spot][0]), spot=spot) for spot in places[:_MOST_ATTEMPTS]
        ]
        for leg in (*legs, Leg(chapter, Circumstances(), does_the_rest=True)):
            if steps := planned(model, trail, leg, spend):
                return steps
    return None
