"""Cuts an action's facts down to those that the branches of its scripts which can be reached go by."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from editor.analysis.prover.bounds import Bounds
from editor.analysis.prover.counters import (
    COUNTED,
    EXACT,
    MONOTONE,
    POINTS,
    CounterUse,
    Scale,
    counter_uses,
    tests_in,
)
from editor.analysis.prover.dependence import Dependence, FactUse, PlacedHolder
from editor.analysis.prover.footprints import GOLD, SELF, Fact, Footprint, effects_in, read_by
from editor.analysis.prover.formula_reads import reads_in
from editor.analysis.prover.relevance import Relevance
from engine.commands import conditions, effects
from engine.commands.flow import If
from engine.commands.graph import Node, graph_of
from engine.model.actors import Placement
from engine.model.frozen import Record
from engine.model.scripts import CellEvent, Condition, Script, SpecialEvent, Trigger
from engine.rules.events.pages import AnyPage
from engine.state.threads import GONE

ValueOf = Callable[[Fact], Hashable]


class Slice(NamedTuple):
    """All that an action goes by or may change, in some cases of the facts."""

    facts: tuple[Fact, ...]
    scales: dict[Fact, Scale]  # for those that are counts


class Slicer:
    def __init__(self, relevance: Relevance, dependence: Dependence, bounds: Bounds) -> None:
        self.relevance, self.dependence, self.bounds = relevance, dependence, bounds
        self.spawned = {each.who for each in effects_in(relevance.every_footprint, effects.Spawns)}
        self._uses: dict[Footprint, dict[Fact, CounterUse]] = {}

    def slice(self, needs: FactUse, value_of: ValueOf | None) -> Slice:
        """Without `value_of`, scripts may go on from anywhere. What they may change decides no branch."""
        sites = sorted(
            needs.sites, key=_in_order
        )  # so that equal needs ask for their facts in the same order
        written = needs.writes - needs.lazy
        written |= {fact for fact, _ in needs.counters}
        while True:
            reach = _Reach(self, needs.facts - written if value_of else frozenset(), value_of)
            for site in sites:
                reach.add_site(site)
            if reach.writes <= written:
                break
            written |= reach.writes
        for fact, use in needs.counters:
            reach.note_use(fact, use)
        for fact in needs.facts - needs.lazy:
            reach.note_use(fact, MONOTONE._replace(falls=fact in written) if fact.about in POINTS else EXACT)
        for fact in needs.exact:
            reach.note_use(fact, EXACT)
        for fact in [fact for fact in reach.uses if self.relevance.party.may_be_worn(fact)]:
            reach.note_use(
                fact, CounterUse(frozenset(n for test in reach.uses[fact].tests for n in range(1, test)))
            )
        facts = tuple(sorted(needs.facts & self.dependence.with_companions(reach.reads | written)))
        counts = (fact for fact in facts if self.bounds.is_a_count(fact))
        uses = {fact: reach.uses.get(fact, MONOTONE if fact.about in POINTS else EXACT) for fact in counts}
        return Slice(facts, {fact: Scale(use, self.bounds.limits(fact)) for fact, use in uses.items()})

    def holds(
        self, site: PlacedHolder, condition: Condition, facts: frozenset[Fact], value_of: ValueOf
    ) -> bool | None:
        """None if it goes by more than the values of these facts."""
        return _Reach(self, facts, value_of).decided(site, condition, is_called=True)

    def uses_of(self, footprint: Footprint) -> dict[Fact, CounterUse]:
        """As `counter_uses`. A count that is copied to a variable is tested as that is."""
        if footprint not in self._uses:
            uses = self._uses[footprint] = counter_uses(footprint)
            for copy in effects_in([footprint], effects.SetsVariable):
                copied = self.bounds.copied_count(footprint.command)
                if copied and (cuts := self.bounds.cuts_of(copy.variable)) is not None:
                    uses[copied] = CounterUse(frozenset(cuts))
            if _counts_points(footprint.command):
                uses |= {fact: EXACT for fact in uses if fact.about in POINTS}
        return self._uses[footprint]


def _in_order(site: PlacedHolder) -> tuple[object, ...]:
    return site.holder.id, site.map_id, site.cell, id(site.holder)


class _UndecidedError(Exception):
    pass


class _Reach:
    """What the scripts can come to while the `steady` facts keep their values."""

    def __init__(self, slicer: Slicer, steady: frozenset[Fact], value_of: ValueOf | None) -> None:
        self._slicer, self._steady, self._value_of = slicer, steady, value_of
        self._project, self._prints = slicer.relevance.project, slicer.relevance.prints
        self.reads: set[Fact] = set()
        self.writes: set[Fact] = set()
        self.uses: dict[Fact, CounterUse] = defaultdict(CounterUse)

    def note_use(self, fact: Fact, use: CounterUse) -> None:
        self.reads.add(fact)
        if fact.about in COUNTED:
            self.uses[fact] = self.uses[fact].plus(use)

    def add_site(self, site: PlacedHolder) -> None:
        holder, thing = site.holder, site.holder.thing
        is_as_written = self._slicer.relevance.every.get(holder.id) is holder and self._value_of is not None
        is_whole = not is_as_written or Trigger.PARALLEL in holder.triggers or holder.moves
        if isinstance(thing, Placement | CellEvent | SpecialEvent) and not is_whole:
            self._add_pages(site, thing.pages)
            return
        self._note_reads(site, holder.asks)
        for page in getattr(thing, "pages", ()):
            if page.condition:
                self._note_condition(site, page.condition)
        repeats = holder.starts_by_itself or any(each.may_repeat for each in holder.prints[is_as_written:])
        for each in holder.prints:
            self._add_command(site, each, repeats)

    def _add_pages(self, site: PlacedHolder, pages: Sequence[AnyPage]) -> None:
        self._note_reads(site, frozenset([Fact("own", f"{SELF}#{GONE}")]))
        for page in reversed(pages):
            is_active = self.decided(site, page.condition, is_called=False) if page.condition else True
            if is_active is not False:
                self._add_script(site, page.script, site.holder.automatic, ())
            if is_active:
                return

    def _add_script(self, site: PlacedHolder, script: Script, repeats: bool, calls: tuple[str, ...]) -> None:
        graph, events = graph_of(script), self._project.events
        waiting = [graph.entry] if isinstance(graph.entry, Node) else []
        seen = set(waiting)
        for node in waiting:
            again, edges = repeats or bool(graph.labels) or node.is_in_a_loop, node.edges
            if isinstance(node.command, If):
                holds = self.decided(site, node.command.condition, bool(calls))
                edges = tuple(edge for edge in edges if holds in (None, edge.by.holds))
            else:
                self._add_node(site, node, again)
            for key in (key for key in node.calls if key in events):
                if len(calls) < 3 and key not in calls:
                    self._add_script(site, events[key].script, again, (*calls, key))
                else:
                    for each in self._prints.of(events[key].script):
                        self._add_command(site, each, repeats=True)
            following = [edge.to for edge in edges if isinstance(edge.to, Node) and edge.to not in seen]
            seen.update(following)
            waiting += dict.fromkeys(following)

    def _add_node(self, site: PlacedHolder, node: Node, repeats: bool) -> None:
        own, *inner = self._prints.under(node.command)
        self._add_command(site, own, repeats)
        if own.has(effects.Fights):  # with the scripts that run in the battle
            later = {each for block in node.command.blocks().values() for each in self._prints.of(block)}
            for each in (each for each in inner if each not in later):
                self._add_command(site, each, repeats=True)

    def _add_command(self, site: PlacedHolder, footprint: Footprint, repeats: bool) -> None:
        if footprint.has(effects.Trades):  # the trial pauses there, and each trade is an action of its own
            prices = read_by(footprint.command, self._project)
            asked = {fact for fact, _ in tests_in(footprint.command)}
            for fact in self._slicer.dependence.in_a_game(site, prices):
                if fact.about != "item" or fact in asked:
                    self.note_use(fact, EXACT)
            return
        self._note_reads(site, footprint.reads)
        self.writes.update(self._slicer.dependence.in_a_game(site, footprint.writes))
        for fact, use in self._slicer.uses_of(footprint).items():
            self.note_use(fact, use.repeated() if repeats else use)

    def _note_reads(self, site: PlacedHolder, facts: Iterable[Fact]) -> None:
        self.reads.update(self._slicer.dependence.in_a_game(site, frozenset(facts)))

    def _note_condition(self, site: PlacedHolder, condition: Condition) -> None:
        reads, tests = read_by(condition, self._project), list(tests_in(condition))
        self._note_reads(site, reads)
        for fact, use in tests:
            self.note_use(fact, use)
        for fact in reads - {fact for fact, _ in tests}:
            self.note_use(fact, MONOTONE if fact.about in POINTS and not _counts_points(condition) else EXACT)

    def decided(self, site: PlacedHolder, condition: Condition, is_called: bool) -> bool | None:
        """None if it may be either way. What it has gone by is noted."""
        try:
            return self._holds(site, condition, is_called)
        except _UndecidedError:
            self._note_condition(site, condition)
            return None

    def _holds(self, site: PlacedHolder, condition: Condition, is_called: bool) -> bool:
        project = self._project
        match condition:
            case conditions.AllOf():
                return all(self._holds(site, each, is_called) for each in condition.conditions)
            case conditions.AnyOf():
                return any(self._holds(site, each, is_called) for each in condition.conditions)
            case conditions.Not():
                return not self._holds(site, condition.condition, is_called)
            case conditions.SwitchIs() if condition.switch in project.switches:
                return bool(self._number(Fact("switch", condition.switch))) == condition.on
            case conditions.OwnSwitchIs() if not is_called and site.holder.id not in self._slicer.spawned:
                return bool(self._number(Fact("switch", f"{site.owner}#{condition.letter}"))) == condition.on
            case conditions.HasMember() if condition.who in project.characters:
                return bool(self._number(Fact("member", condition.who)))
            case conditions.HasItem() if condition.item in project.items:
                return self._count(Fact("item", condition.item), condition) >= condition.at_least
            case conditions.HasGold():
                return self._count(GOLD, condition) >= condition.at_least
            case conditions.VariableIs(other=None):
                count = self._count(Fact("variable", condition.variable), condition)
                return bool(conditions.COMPARE[condition.comparison](count, condition.number))
        raise _UndecidedError

    def _count(self, fact: Fact, condition: Condition) -> int:
        if not self._slicer.bounds.is_a_count(fact) or self._slicer.relevance.party.may_be_worn(fact):
            raise _UndecidedError
        count = self._number(fact)
        for _, use in tests_in(condition):
            self.note_use(fact, use)
        return count

    def _number(self, fact: Fact) -> int:
        if fact not in self._steady or self._value_of is None:
            raise _UndecidedError
        self.reads.add(fact)
        value = self._value_of(fact)
        assert isinstance(value, int)
        return value


def _counts_points(record: Record) -> bool:
    """Whether a formula of it asks how many HP or MP someone has."""
    return any(word in ("hp", "mp") for each in reads_in(record) for word in each.of_members)
