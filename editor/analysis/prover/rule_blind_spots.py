"""What a proof cannot follow in a game with rules of its own. Each can follow “since”."""

from collections.abc import Iterator

from editor.analysis.prover.footprints import effects_in
from editor.analysis.prover.relevance import Relevance
from engine.commands.dialogue import Choose, Say
from engine.commands.effects import AltersMembers, SetsOwnSwitch, Travels
from engine.commands.endings import Ending, GameOver
from engine.commands.flow import Call, Wait
from engine.commands.graph import graph_of
from engine.commands.party import Transfer
from engine.model.actors import Placement
from engine.model.event_rules import USUAL_EVENT_RULES
from engine.model.scripts import CellEvent, SpecialEvent, Trigger
from engine.state.entities import ticks_in


def rule_blind_spots(relevance: Relevance) -> Iterator[str]:
    """There are few under the usual rules."""
    yield from _of_statuses(relevance)
    yield from _of_chatter(relevance)
    if relevance.project.settings.event_rules != USUAL_EVENT_RULES:
        yield from _of_scripts(relevance)


def _of_chatter(relevance: Relevance) -> Iterator[str]:
    """Between two of its lines the party has a single tick, in which a race does not move it."""
    for holder in relevance.holders.values():
        if Trigger.PARALLEL not in holder.triggers:
            continue
        assert isinstance(holder.thing, Placement | CellEvent | SpecialEvent)
        for page in (each for each in holder.thing.pages if each.trigger is Trigger.PARALLEL):
            prints = relevance.prints.of(page.script)
            waits = (each.command for each in prints if each.command.declared_wait() == "time")
            ticks = sum(ticks_in(each.seconds) if isinstance(each, Wait) else 2 for each in waits)
            speaks = any(isinstance(each, Say | Choose) for each in page.script)
            may_stop = any(not each.writes.isdisjoint(holder.asks) for each in prints)
            is_left = any(isinstance(each, Ending | GameOver | Transfer) for each in page.script)
            if speaks and ticks == 1 and not (may_stop or is_left):
                yield f"“{holder.thing.label}” speaks again and again in the background, a tick apart"


def _of_statuses(relevance: Relevance) -> Iterator[str]:
    project = relevance.project
    if project.statuses_change_members:
        traits = (trait for status in project.statuses.values() for trait in status.traits)
        can_kill = any(each.may_kill for each in effects_in(relevance.every_footprint, AltersMembers))
        if can_kill and any(each.sort == "statistic" and each.figure == "max_hp" for each in traits):
            yield "a script can kill, and a status effect changes the maximum HP"


def _of_scripts(relevance: Relevance) -> Iterator[str]:
    project, rules = relevance.project, relevance.project.settings.event_rules
    for holder in relevance.holders.values():
        commands = [each.command for each in holder.prints]
        if rules.calls_abroad_own_nothing and effects_in(holder.prints, Travels):
            called = (project.events.get(each.event) for each in commands if isinstance(each, Call))
            inside = (node for event in called if event for node in graph_of(event.script).nodes)
            if any(isinstance(effect, SetsOwnSwitch) for node in inside for effect in node.effects):
                yield f"“{holder.thing.label}” may call for an own switch after a transfer"
