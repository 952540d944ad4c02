"""The points of a cycle at which an action has to be tried."""

from collections.abc import Hashable, Iterator

from editor.analysis.prover.timing.influence import Influence
from editor.analysis.prover.timing.schedule import Cycle, Interval

_BRIEF = 30  # ticks; a script runs up to a step's length after its key, and may miss so short a phase
_SAMPLES = 2  # of the intervals at which a second clock is started


def lengths_in(cycle: Cycle) -> dict[Interval, int]:
    """The ticks that are left of each interval when it begins."""
    found = dict.fromkeys(cycle.intervals, 0)
    for interval in cycle.intervals:
        for passage in interval.passages or ():
            found[passage.to] = max(found[passage.to], passage.left)
    return found


def case_in(interval: Interval, influence: Influence) -> Hashable:
    """All that an action with that influence finds different from interval to interval."""
    return interval.where, tuple(map(interval.facts.get, influence.reads))


def phases_of(cycle: Cycle, influence: Influence, is_shared: bool) -> Iterator[tuple[Interval, int]]:
    """As intervals with the ticks left. If it `is_shared`, the action writes what the cycle goes by."""
    lengths, longest = lengths_in(cycle), dict[Hashable, Interval]()
    for interval, length in lengths.items():
        case = case_in(interval, influence)
        if case not in longest or length > lengths[longest[case]]:
            longest[case] = interval
    tried = {(interval, lengths[interval]): None for interval in longest.values()}
    if is_shared or influence.by_the_clock or influence.takes_time:
        others = cycle.intervals
    else:
        by_length = sorted(cycle.intervals, key=lengths.__getitem__, reverse=True)
        others = [each for each in by_length[:_SAMPLES] if influence.stirs and lengths[each] > 1]
    ends = (1, 0) if others is cycle.intervals else (1,)
    for interval in others:
        tried |= {(interval, left): None for left in (lengths[interval], *ends) if left <= lengths[interval]}
    if len(longest) > 1 and any(lengths[interval] < _BRIEF for interval in longest.values()):
        for interval, length in lengths.items():
            tried |= {(interval, left): None for left in range(min(length, _BRIEF) + 1)}
    return iter(tried)
