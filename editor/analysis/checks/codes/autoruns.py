"""`endless-autorun`. It is an error, so any chance of an end clears a page."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.analysis.checks.logic import can_be_active
from editor.analysis.checks.problem import Problem, error
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.analysis.finding.hits import Trail
from editor.analysis.scripts import effects_run
from engine.commands import effects
from engine.commands.base import Block
from engine.commands.entities import MoveRoute
from engine.commands.fact_changes import ANY_FACT, FactChange, changes_by, to_make
from engine.commands.graph import Events, nodes_run
from engine.model.actors import Intelligence
from engine.model.fields import Kind
from engine.model.frozen import Record
from engine.model.items import Ability, Item
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.routes import RouteStep
from engine.model.scripts import SpecialEvent, Trigger
from engine.rules.events.addresses import Holder, scripts_of
from engine.rules.events.pages import AnyPage


def check(survey: Survey) -> Iterator[Problem]:
    project = survey.project
    meanwhile: dict[str | None, set[FactChange]] = {None: set()}  # by map; None is everywhere
    scripts = survey.each_with_callees(_automatic)

    def home_of(script: _Script) -> str | None:
        root = script.trail[0]
        return root.id if isinstance(root, Map) and script.holder.id not in survey.spawned else None

    for script in scripts:
        if script.wanted is None:
            shared = (change for change in script.changes if change[0] != "own")
            meanwhile.setdefault(home_of(script), set()).update(shared)
    for use in survey.played(Kind.SWITCH):
        step = use.trail[-1]
        if isinstance(step, RouteStep) and any(map(_goes_on_by_itself, use.trail)):
            meanwhile[None].add(("switch", step.switch, step.on))
    for key in {timer.event for timer in survey.effects(effects.ChangesTimer)}:
        if event := project.events.get(key or ""):  # it runs between two runs of an autorun
            meanwhile[None].update(_changes_of(event.script, project.events, event, is_parallel=True))
    for script in scripts:
        if script.wanted is None or script.wanted & script.changes:
            continue
        if any(script.wanted & _changes_in_battle(project, troop, script.holder) for troop in script.troops):
            continue
        home = home_of(script)
        others = [meanwhile[None], meanwhile.get(home, set())] if home else meanwhile.values()
        if any(script.wanted & changes for changes in others):
            continue
        arrivals = [project.find_marker(marker) for marker in script.markers]
        on_a_map = not isinstance(script.holder, SpecialEvent)
        if not (on_a_map and any(not found or found[0].id != home for found in arrivals)):
            cause = "this autorun would never end; let it turn a switch that changes its page"
            yield error("endless-autorun", script.trail, cause)


class _Script(NamedTuple):
    trail: Trail
    holder: Holder
    changes: set[FactChange]
    markers: list[str]  # that it transfers to
    troops: list[str]  # that it fights
    wanted: set[FactChange] | None  # any of these could end an autorun; None for a parallel script


def _automatic(facts: RecordFacts, events: Events) -> Iterator[_Script]:
    for trail, holder in facts.holders:
        pages: tuple[AnyPage, ...] = holder.pages
        for number, page in enumerate(pages):
            later = pages[number + 1 :]
            if page.trigger not in (Trigger.AUTORUN, Trigger.PARALLEL) or not page.script:
                continue
            wanted = None
            if page.trigger is Trigger.AUTORUN:
                if not can_be_active(page, later, {}):
                    continue
                wanted = to_make(page.condition, False).union(*(to_make(p.condition, True) for p in later))
                if ANY_FACT in wanted:
                    continue
                wanted |= {ANY_FACT, ("removed", holder.id, None)}
            found = effects_run(page.script, events)
            changes = _changes_of(page.script, events, holder, is_parallel=wanted is None)
            markers = [effect.marker for effect in found if isinstance(effect, effects.MovesParty)]
            troops = [effect.troop for effect in found if isinstance(effect, effects.Fights)]
            yield _Script(
                trail if page is holder else (*trail, page), holder, changes, markers, troops, wanted
            )


def _changes_in_battle(project: Project, troop: str, holder: Holder) -> set[FactChange]:
    """By the troop's pages, and by the events that abilities and items call."""
    usable: list[Item | Ability] = [*project.items.values(), *project.abilities.values()]
    sources = (troop, *filter(None, (each.effect.event_in_battle for each in usable)))
    scripts = [script for source in sources for script in scripts_of(project, source)]
    if any(node.ends_the_game for script in scripts for _, node in nodes_run(script, project.events)):
        return {ANY_FACT}
    found = (effect for script in scripts for effect in effects_run(script, project.events))
    return {change for effect in found for change in _changes(effect, holder, True) if change[0] != "own"}


def _goes_on_by_itself(record: Record) -> bool:
    """Whether it has a route that no script waits for."""
    return isinstance(record, Intelligence) or (isinstance(record, MoveRoute) and not record.declared_wait())


def _changes_of(script: Block, events: Events, holder: Holder, is_parallel: bool) -> set[FactChange]:
    changes = {
        change for each in effects_run(script, events) for change in _changes(each, holder, is_parallel)
    }
    ends_the_game = any(node.ends_the_game for _, node in nodes_run(script, events))
    return changes | {ANY_FACT} if ends_the_game else changes


def _changes(effect: effects.CommandEffect, holder: Holder, is_parallel: bool) -> list[FactChange]:
    """With those that end an autorun whatever its condition asks."""
    match effect:
        case effects.AltersMembers(may_kill=True):
            return [ANY_FACT]
        case effects.LeftOut():  # which has a warning of its own
            return [ANY_FACT]
        case effects.MovesParty() if is_parallel:
            return [ANY_FACT]
        case effects.RemovesEntity() | effects.Relocates():
            return [("removed", effect.who or holder.id, None)]
        case effects.Boards(is_own_entity=True):
            return [("removed", holder.id, None), *changes_by(effect)]
    return changes_by(effect)
