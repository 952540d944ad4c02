"""The sets of gains that a search for softlocks has to try."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.gains import Gain
from editor.analysis.prover.loans import Loan
from engine.model.search import PriorityQueue

GainSet = tuple[Gain | Loan, ...]  # in an order in which they can be taken


class GainSets:
    """Gives them smallest first: for each action, each mix of the gains that it asks about."""

    def __init__(self) -> None:
        self._waiting = PriorityQueue[GainSet]([(0, 0, ())])
        self._queued: set[frozenset[Gain | Loan]] = {frozenset()}
        self._least: dict[Hashable, list[frozenset[Gain | Loan]]] = defaultdict(list)
        self._readers: dict[Fact, list[tuple[tuple[Fact, ...], GainSet]]] = defaultdict(list)
        self._supplies: dict[Fact, list[GainSet]] = defaultdict(list)
        self._known: set[tuple[tuple[Fact, ...], frozenset[Gain | Loan]]] = set()
        self._unmixed: list[tuple[tuple[Fact, ...], GainSet, GainSet]] = []

    def is_least_for(self, thing: Hashable, held: frozenset[Gain | Loan]) -> bool:
        """Whether no subset of `held` is known to give the thing. If none is, this is noted."""
        if any(other <= held for other in self._least[thing]):
            return False
        self._least[thing].append(held)
        return True

    def add_reader(self, asked: tuple[Fact, ...], gains: GainSet) -> None:
        """An action that asks about these facts can be had with these gains."""
        if (key := (asked, frozenset(gains))) not in self._known:
            self._known.add(key)
            for fact in asked:
                self._readers[fact].append((asked, gains))
                self._unmixed += ((asked, gains, supply) for supply in self._supplies[fact])

    def add_supply(self, facts: frozenset[Fact], gains: GainSet) -> None:
        """Its last part changes these."""
        for fact in sorted(facts):
            self._supplies[fact].append(gains)
            self._unmixed += ((asked, own, gains) for asked, own in self._readers[fact])

    def next(self, spend: Callable[[], None]) -> GainSet | None:
        """None when all have been given. `spend` is called now and then, and may raise."""
        while self._unmixed:
            spend()
            asked, own, supply = self._unmixed.pop()
            if supply[-1] not in own:
                self.add_reader(asked, mixed := tuple(dict.fromkeys((*own, *supply))))
                if frozenset(mixed) not in self._queued:
                    self._queued.add(frozenset(mixed))
                    self._waiting.push(len(mixed), mixed)
        return next((gains for _, _, gains in self._waiting), None)
