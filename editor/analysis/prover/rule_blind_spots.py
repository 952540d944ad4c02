"""What a proof cannot follow in a game with rules of its own. Each can follow “since”."""

from collections.abc import Iterator

from editor.analysis.prover.footprints import SELF, effects_in
from editor.analysis.prover.relevance import Holder, Relevance
from engine.commands.effects import ActsOnEntity, AltersMembers, SetsOwnSwitch, Travels, Walks
from engine.commands.flow import Call
from engine.commands.graph import graph_of, nodes_run
from engine.model.actors import Placement
from engine.model.event_rules import USUAL_EVENT_RULES
from engine.model.fields import THE_PARTY
from engine.model.project import Project
from engine.model.scripts import CellEvent, SpecialEvent, Trigger


def rule_blind_spots(relevance: Relevance) -> Iterator[str]:
    """There are none under the usual rules."""
    yield from _of_statuses(relevance)
    if relevance.project.settings.event_rules != USUAL_EVENT_RULES:
        yield from _of_routes(relevance)
        yield from _of_scripts(relevance)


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
        may_interrupt = rules.parallel_scripts_interrupt and Trigger.PARALLEL in holder.triggers
        if may_interrupt and _speaks_in_parallel(project, holder):
            yield f"“{holder.thing.label}” may speak in the middle of another script"
        if rules.calls_abroad_own_nothing and effects_in(holder.prints, Travels):
            called = (project.events.get(each.event) for each in commands if isinstance(each, Call))
            inside = (node for event in called if event for node in graph_of(event.script).nodes)
            if any(isinstance(effect, SetsOwnSwitch) for node in inside for effect in node.effects):
                yield f"“{holder.thing.label}” may call for an own switch after a transfer"


def _speaks_in_parallel(project: Project, holder: Holder) -> bool:
    pages = holder.thing.pages if isinstance(holder.thing, Placement | CellEvent | SpecialEvent) else ()
    scripts = (page.script for page in pages if page.trigger is Trigger.PARALLEL)
    nodes = (node for script in scripts for _, node in nodes_run(script, project.events))
    return any(node.command.declared_wait() == "player" for node in nodes)


def _of_routes(relevance: Relevance) -> Iterator[str]:
    """Those that lead somewhere."""
    rules = relevance.project.settings.event_rules
    shifting = _maps_with_unfollowed_obstacles(relevance) if rules.entities_block_each_other else set()
    for holder in relevance.every.values():
        for each in holder.prints:
            for walk in effects_in([each], Walks):
                if walk.steps and not any(step.moves for step in walk.steps):
                    continue
                walker = relevance.every.get(holder.named(walk.who or SELF))
                is_unwatched = not each.command.declared_wait() or Trigger.PARALLEL in holder.triggers
                may_fire = walk.who == THE_PARTY or (walker and Trigger.TOUCH in walker.triggers)
                if rules.routes_fire_events and is_unwatched and may_fire:
                    yield f"a route in “{holder.thing.label}” may fire events on its way"
                if walker and walker.home and walker.home.id in shifting and holder.id in relevance.holders:
                    yield f"the way of “{walker.thing.label}” may be barred by an event that comes and goes"


def _maps_with_unfollowed_obstacles(relevance: Relevance) -> set[str]:
    """Those with something that bars only entities, and is not always in the same place."""
    changed = {
        holder.named(effect.who or SELF)
        for holder in relevance.every.values()
        for effect in effects_in(holder.prints, ActsOnEntity)
    }
    return {
        holder.home.id
        for holder in relevance.every.values()
        if holder.home
        and _may_bar_only_entities(holder)
        and (holder.id in changed or _comes_and_goes(holder))
    }


def _may_bar_only_entities(holder: Holder) -> bool:
    if isinstance(holder.thing, Placement):
        return any(not (page.solid or page.options.through) for page in holder.thing.pages)
    return isinstance(holder.thing, CellEvent)


def _comes_and_goes(holder: Holder) -> bool:
    assert isinstance(holder.thing, Placement | CellEvent)
    if isinstance(holder.thing, Placement) and any(page.options.through for page in holder.thing.pages):
        return True
    return all(page.condition for page in holder.thing.pages)
