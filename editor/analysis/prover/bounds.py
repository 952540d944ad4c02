"""How far counts and numbers need to be followed."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from editor.analysis.formula_mistakes import text_variables_of
from editor.analysis.prover.battle_footprints import ROUGH_LOWS
from editor.analysis.prover.counters import COUNTED, POINTS, Span, counter_uses, tests_in
from editor.analysis.prover.footprints import ANYTHING, GOLD, Fact, Footprint, effects_in, read_by
from editor.analysis.prover.relevance import Relevance
from editor.analysis.prover.texts import Texts
from engine.commands import effects
from engine.commands.base import EventCommand
from engine.commands.switches import SetVariable
from engine.model.frozen import Record
from engine.model.items import SLOTS
from engine.model.limits import MAX_NUMBER, MAX_OF_AN_ITEM, MAX_POINTS


class Bounds:
    def __init__(self, relevance: Relevance) -> None:
        self._project = project = relevance.project
        self._text_variables = text_variables_of(project)
        self._tests: dict[str, set[int]] = defaultdict(set)  # whether a variable is at least each is asked
        self._exact: set[str] = set(project.variables if ANYTHING in relevance.facts else ()) | set(
            project.quests
        )
        self._set: set[str] = set()
        self._raised: set[str] = set()
        self._lowered: set[str] = set()
        for record in _conditions(relevance):
            self._note_reads(record, read_by(record, project))
        for holder in relevance.holders.values():
            for each in holder.prints:
                self._note_reads(each.command, each.reads)
                self._note_writes(each)
        commands = (each for holder in relevance.holders.values() for each in holder.prints)
        deciding = (each.command for each in commands if any(map(relevance.has, each.reads)))
        self.texts = Texts((*_conditions(relevance), *deciding), self._text_variables)
        self.are_texts_joined = not self._raised.isdisjoint(self._text_variables)
        self._cuts = {key: sorted(tests) for key, tests in self._tests.items()}

    def _note_reads(self, record: Record, reads: frozenset[Fact]) -> None:
        tested = set()
        for fact, use in tests_in(record):
            if fact.about == "variable" and not use.exact:
                self._tests[fact.key] |= use.tests
                tested.add(fact)
            elif fact.about == "variable":
                self._exact.add(fact.key)
        self._exact.update(fact.key for fact in reads - tested if fact.about == "variable")

    def _note_writes(self, footprint: Footprint) -> None:
        for fact, use in counter_uses(footprint).items():
            if fact.about == "variable" and fact in footprint.writes:
                sets = effects_in([footprint], effects.SetsVariable)
                operations = {each.operation for each in sets if each.variable == fact.key} or {"set_to"}
                if not operations <= {"set_to", "add", "subtract"}:
                    self._exact.add(fact.key)
                if not operations <= {"add", "subtract"}:
                    self._set.add(fact.key)
                changes = use.repeated()
                self._raised.update([fact.key] * changes.rises)
                self._lowered.update([fact.key] * changes.falls)

    def is_a_count(self, fact: Fact) -> bool:
        """Whether its values are numbers that have an order."""
        if fact.about == "variable":
            return fact.key in self._project.variables and fact.key not in self._text_variables
        return fact.about in COUNTED

    def is_only_added_to(self, fact: Fact) -> bool:
        """Or taken from. Such a count can be followed by its least and its most."""
        if fact.about == "variable":
            changes = fact.key in self._raised or fact.key in self._lowered
            return changes and fact.key not in self._set and self.is_a_count(fact)
        return fact.about in COUNTED

    def limits(self, fact: Fact) -> Span:
        """A variable that goes only one way is all the same past all that it is held against."""
        if fact.about in POINTS:
            return Span(ROUGH_LOWS.get(fact.about, -MAX_POINTS), 0)
        if fact.about != "variable":
            return Span(0, self._project.settings.most_gold if fact == GOLD else MAX_OF_AN_ITEM)
        cuts = self._cuts.get(fact.key) or [0]
        if fact.key in self._exact:
            return Span(-MAX_NUMBER, MAX_NUMBER)
        low = -MAX_NUMBER if fact.key in self._raised else cuts[0] - 1
        return Span(low, MAX_NUMBER if fact.key in self._lowered else cuts[-1])

    def cuts_of(self, variable: str) -> list[int] | None:
        """All that matters of a variable that is only set, and held against numbers. None for any other."""
        if variable in self._exact or variable in self._raised or variable in self._lowered:
            return None
        return self._cuts.get(variable, [])

    def copied_count(self, command: EventCommand) -> Fact | None:
        """The count to which it sets a variable."""
        if not (isinstance(command, SetVariable) and command.operation == "set_to"):
            return None
        if command.value == "item_count" and (item := self._project.items.get(command.item)):
            return None if item.role in SLOTS else Fact("item", item.id)
        return GOLD if command.value == "gold" else None

    def clamped(self, variable: str, value: int) -> int:
        """The one value that stands for all with which the game goes the same."""
        if (cuts := self.cuts_of(variable)) is not None:
            place = bisect_right(cuts, value)
            return cuts[place - 1] if place else (cuts or [1])[0] - 1
        low, high = self.limits(Fact("variable", variable))
        return max(low, min(high, value))

    def answers_for(self, variable: str, digits: int) -> Sequence[int]:
        """One number of each kind, or all if it is used in sums or held against another variable."""
        if (cuts := self.cuts_of(variable)) is not None:
            return [number for number in sorted({0, *cuts}) if 0 <= number < 10**digits]
        return range(min(10**digits, max(0, self.limits(Fact("variable", variable)).high) + 1))


def _conditions(relevance: Relevance) -> Iterator[Record]:
    for holder in relevance.holders.values():
        yield from (page.condition for page in getattr(holder.thing, "pages", ()) if page.condition)
    for game_map in relevance.project.maps.values():
        yield from (zone.condition for zone in game_map.encounters if zone.condition)
