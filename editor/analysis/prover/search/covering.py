"""Whether all the situations of a start are among those of a chapter, so that it needs none of its own."""

from editor.analysis.prover.counters import Span
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.search.chapters import Chapter
from editor.analysis.prover.search.milestones import Milestone, each_bit, is_covered
from editor.analysis.prover.search.starts import ChapterStart, TallyStart


def covers(chapter: Chapter, start: ChapterStart) -> bool:
    """False may also mean that it cannot be told."""
    milestones = chapter.milestones
    if chapter.start.choices or (passed := _passed_by(chapter, start)) is None:
        return False
    if not (is_covered(chapter.spots[start.spot], passed) and chapter.holds(start.spot, passed)):
        return False
    if not all(is_covered(each.needs, passed) for each in milestones.within(passed)):
        return False
    if (own := _counterparts(chapter, start, passed)) is None:
        return False
    for each in start.carried:
        needs = (passed | sum(own[bit].bit for bit in each_bit(need)) for need in each.needs)
        if not all(is_covered(own[each.bit].needs, need) for need in needs):
            return False
    counts = {*start.facts, *start.tallies, *chapter.start.facts, *chapter.possible.tallies}
    counts.update(fact for each in start.carried for _, adds in each.ways for fact in adds)
    return all(
        _has_room(chapter, start, fact, passed, own) for fact in counts if chapter.possible.is_pooled(fact)
    )


def _passed_by(chapter: Chapter, start: ChapterStart) -> int | None:
    """The chapter's milestones after which its facts are those of the start."""
    passed, facts = 0, chapter.start.facts
    for fact in {fact for fact, _ in facts.items() ^ start.facts.items()}:
        if not chapter.possible.is_pooled(fact):
            alike = (
                each for each in chapter.milestones.trees.get(fact, ()) if each.value == start.facts.get(fact)
            )
            if (milestone := next(alike, None)) is None:
                return None
            passed |= milestone.path
    return passed


def _counterparts(chapter: Chapter, start: ChapterStart, passed: int) -> dict[int, Milestone] | None:
    """Of the carried milestones, by their bits."""
    own: dict[int, Milestone] = {}
    for each in (waiting := list(start.carried)):
        if each.parent and each.parent not in own:
            waiting.append(each)
            continue
        parent = own[each.parent] if each.parent else chapter.milestones.latest(each.fact, passed)
        if each.value not in parent.children:
            return None
        own[each.bit] = parent.children[each.value]
    return own


def _has_room(
    chapter: Chapter, start: ChapterStart, fact: Fact, passed: int, own: dict[int, Milestone]
) -> bool:
    """Whether the chapter allows for all that the count may be, whichever of the carried ones are passed."""
    tally, count = chapter.possible.tally(fact), chapter.possible.model.count(start.facts, fact)
    offset, floor = start.tallies.get(fact) or TallyStart(Span(count, count), tally.limits.low)
    shares = list(tally.shares(passed, ~passed))
    low = tally.start.offset.low + sum(share.low for share in shares)
    high = tally.start.offset.high + sum(share.high for share in shares)
    floor, gains = max(floor, offset.low), 0
    for each in start.carried:
        amounts = [adds.get(fact, 0) for _, adds in each.ways] or [0]
        allowed = [adds.get(fact, 0) for _, adds in own[each.bit].ways] or [0]
        if min(amounts) < min(allowed):
            low += min(allowed) - min(amounts)
        if max(amounts) > max(allowed):
            high -= max(amounts) - max(allowed)
        floor, gains = floor + min(0, *amounts), gains + max(0, *amounts)
    is_low_enough = tally.is_drained or (
        low <= offset.low and tally.start.floor <= max(floor, tally.limits.low)
    )
    if tally.ceiling is None:
        return is_low_enough and high >= offset.high
    return is_low_enough and tally.ceiling >= min(tally.limits.high, offset.high + gains)
