"""Says why something that can never happen does not, in a designer's words."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from editor.analysis.finding.hits import spots_in
from editor.analysis.finding.map_uses import all_uses
from editor.analysis.finding.places import Place, place_in
from editor.analysis.progression.coverage import Coverage, coverage
from editor.analysis.progression.goals import Goal, brief, line_words, map_goal, place_of, written_at
from editor.analysis.progression.probes import is_automatic
from editor.analysis.prover.proof import Proof
from editor.analysis.scripts import may_set
from editor.generators.treasures import gives
from engine.commands.base import words_for
from engine.commands.conditions import Not
from engine.commands.exits import Flow
from engine.model.actors import PartySetup
from engine.model.characters import Character
from engine.model.fields import Kind
from engine.model.prefabs import Prefab
from engine.model.project import FOR_TESTING, TABLES, Project
from engine.model.references import Use, uses
from engine.model.scripts import Condition, Trigger
from engine.model.troops import Troop
from engine.rules.events.addresses import Holder, find_holder, scripts_of
from engine.state.threads import Address
from engine.storage.progress import Progress

_VERBS = {Kind.SWITCH: "sets", Kind.VARIABLE: "sets", Kind.QUEST: "moves on", Kind.ITEM: "gives"}
_UNPLAYED: tuple[type, ...] = (Prefab, *(TABLES[kind][1] for kind in FOR_TESTING))
_MOST_SOURCES = 4


class Reason(NamedTuple):
    """A sentence, and where a click on it leads."""

    text: str
    place: Place | None = None
    line: Address | None = None


def obstacles_in(proof: Proof) -> list[Reason]:
    """What stops the party, where it gets furthest."""
    return [Reason(text, place) for text, place in (proof.furthest.obstacles if proof.furthest else ())]


def _way_down(line: Address) -> list[Address]:
    """The commands of its page that stand before it and around it, and then itself."""
    steps = (*line.path, (line.number, ""))
    return [
        replace(line, path=line.path[:depth], number=number)
        for depth, (last, _) in enumerate(steps)
        for number in range(last + 1)
    ]


def _lines_of(use: Use) -> list[Address]:
    return [line for _, line in spots_in(use.trail) if line]


class Causes:
    """Of goals that are known never to happen. A second search finds how near to each anyone gets."""

    def __init__(self, project: Project, goals: Iterable[Goal], seconds: float, progress: Progress) -> None:
        self._project = project
        lines, maps = dict[Address, None](), dict[str, None]()
        for goal in goals:
            maps |= dict.fromkeys(filter(None, [goal.place.map_id]))
            lines |= dict.fromkeys(near for line in goal.lines for near in self._around(line))
        nearby = [Goal("", Place(""), (line,)) for line in lines]
        nearby += (map_goal(project, key) for key in maps)
        self._known: Coverage | None = coverage(project, nearby, seconds, progress)
        self._never: Container[object] = self._known.never if self._known else ()

    def of(self, goal: Goal) -> list[Reason]:
        """The nearest cause first. There are none if the second search was left open."""
        if self._known is None:
            return []
        map_id, stops = goal.place.map_id, obstacles_in(self._known.proof)
        if map_id and (map_id, None) in self._never:
            place = map_goal(self._project, map_id).place
            return [Reason(f"The party never gets onto {place.words}.", place), *stops]
        if not goal.lines:
            return [Reason(f"The party can never step onto {goal.words}.", goal.place), *stops]
        return list(dict.fromkeys(reason for line in goal.lines for reason in self._of_line(line, stops)))

    @cached_property
    def _uses(self) -> dict[tuple[Kind, str], list[Use]]:
        found = defaultdict(list)
        for use in all_uses(self._project):
            if not isinstance(use.trail[0], _UNPLAYED):
                found[use.kind, use.target].append(use)
        return found

    def _holder(self, line: Address) -> Holder:
        found = find_holder(self._project, line.source)
        assert found
        return found[1]

    def _sources(self, kind: Kind, key: str) -> list[Use]:
        """Where it may be set, given, called or fought."""
        found = self._uses.get((kind, key), [])
        if kind is Kind.ITEM:
            return [use for use in found if gives(use) or isinstance(use.trail[-1], PartySetup | Character)]
        return list(filter(may_set, found)) if kind in _VERBS else found

    def _around(self, line: Address) -> Iterator[Address]:
        holder, way = self._holder(line), _way_down(line)
        yield from way
        for number, script in enumerate(scripts_of(self._project, line.source)):
            if script or not is_automatic(holder, number):
                yield Address(line.source, number)
        conditions = [holder.pages[line.page].condition]
        for command in filter(None, (written_at(self._project, each) for each in way[:-1])):
            conditions += (each.condition for each in command.control_flow())
        asked = [(use.kind, use.target) for each in filter(None, conditions) for use in uses(each)]
        for kind, key in (*asked, (Kind.EVENT, holder.id), (Kind.TROOP, holder.id)):
            if kind in _VERBS or key == holder.id:
                yield from (each for use in self._sources(kind, key) for each in _lines_of(use))

    def _is_never(self, line: Address) -> bool:
        return (line,) in self._never

    def _of_line(self, line: Address, stops: list[Reason]) -> Iterator[Reason]:
        way = _way_down(line)
        passed = [number for number, each in enumerate(way[:-1]) if not self._is_never(each)]
        if not self._is_never(line):
            yield self._of_the_whole_way(line)
            return
        if not passed:
            yield from self._of_page(line, stops)
            return
        last, following = way[passed[-1]], way[passed[-1] + 1]
        command, place = written_at(self._project, last), place_of(self._project, line.source)
        assert command
        summary = brief(command.summary(self._project))
        if following.path == last.path:
            yield Reason(f"The script never gets past this: {summary}", place, last)
            return
        key = following.path[-1][1]
        ways = (each for each in command.control_flow() if each.flow is Flow.BLOCK and each.target == key)
        if (way_in := next(ways, None)) and way_in.condition:
            how, words = "never" if way_in.holds else "always", words_for(way_in.condition, self._project)
            yield Reason(f"When the script asks, it is {how} so that {words}.", place, last)
            yield from self._of_condition(way_in.condition, last)
        else:
            branch = command.block_title(key, self._project) or key
            yield Reason(f"The branch “{branch}” is never taken, of this: {summary}", place, last)

    def _of_the_whole_way(self, line: Address) -> Reason:
        """For a line whose conditions can each be met, so that no one of them is to blame."""
        project, asked = self._project, [self._holder(line).pages[line.page].condition]
        at = Address(line.source, line.page)
        for depth, (number, key) in enumerate(line.path):
            at = replace(line, path=line.path[:depth], number=number)
            command = written_at(project, at)
            for way in command.control_flow() if command else ():
                if way.target == key and way.condition:
                    asked.append(way.condition if way.holds else Not(condition=way.condition))
        words = " and ".join(f"“{words_for(each, project)}”" for each in asked if each)
        text = f"It needs {words}. No play gets there with all that." if words else "No play gets there."
        return Reason(text, place_of(project, line.source), at)

    def _of_page(self, line: Address, stops: list[Reason]) -> Iterator[Reason]:
        project, holder = self._project, self._holder(line)
        page, place, start = (
            holder.pages[line.page],
            place_of(project, line.source),
            Address(line.source, line.page),
        )
        if isinstance(holder, Troop):
            fights = self._sources(Kind.TROOP, holder.id)
            if not all(map(self._is_out_of_reach, fights)):
                yield Reason(f"Page {line.page + 1} runs in no battle with {place.words}.", place, start)
                yield from self._of_condition(page.condition, start)
            else:
                yield from self._of_sources(f"starts a battle with {place.words}", fights, start)
            return
        if holder.id in project.events and page.trigger is Trigger.CALLED:
            yield from self._of_sources(f"calls {place.words}", self._sources(Kind.EVENT, holder.id), start)
            return
        later = range(line.page + 1, len(holder.pages))
        if hiding := next((n for n in later if not holder.pages[n].condition), None):
            text = f"Page {line.page + 1} is never active, since page {hiding + 1} always is."
            yield Reason(text, place, Address(line.source, hiding))
            return
        others = [n for n in range(len(holder.pages)) if not is_automatic(holder, n)]
        is_met = is_automatic(holder, line.page) or not all(
            self._is_never(Address(holder.id, n)) for n in others
        )
        if page.condition:
            when = "whenever the party is there" if is_met else "or else nobody gets to it"
            hidden = ", or a later page hides it" if later else ""
            words = f"It needs “{words_for(page.condition, project)}”. That is never so {when}{hidden}."
            yield Reason(f"Page {line.page + 1} of {place.words} never runs. {words}", place, start)
            yield from self._of_condition(page.condition, start)
        elif is_met and later:
            text = f"Whenever the party is at {place.words}, a later page hides page {line.page + 1}."
            yield Reason(text, place, Address(line.source, later[-1]))
        else:
            yield Reason(f"The party can never set off {place.words}.", place, start)
        if not is_met:
            yield from stops

    def _is_out_of_reach(self, use: Use) -> bool:
        lines = _lines_of(use)
        return bool(lines) and all(map(self._is_never, lines))

    def _of_condition(self, condition: Condition | None, asked_at: Address) -> Iterator[Reason]:
        named = dict.fromkeys((use.kind, use.target) for use in uses(condition)) if condition else {}
        for kind, key in named:
            if kind in _VERBS:
                deed = f"{_VERBS[kind]} “{self._project.name_of(kind, key)}”"
                yield from self._of_sources(deed, self._sources(kind, key), asked_at)

    def _of_sources(self, deed: str, sources: list[Use], asked_at: Address) -> Iterator[Reason]:
        """`deed` can follow “Nothing”."""
        if not sources:
            yield Reason(f"Nothing {deed}.", place_of(self._project, asked_at.source), asked_at)
        for use in sources[:_MOST_SOURCES]:
            line = next(iter(_lines_of(use)), None)
            place = place_of(self._project, line.source) if line else place_in(use.trail)
            who = line_words(self._project, line) if line and len(sources) > 1 else place.words
            fate = ", but nobody gets there" if self._is_out_of_reach(use) else ""
            yield Reason(f"{who} {deed}{fate}.", place, line)
