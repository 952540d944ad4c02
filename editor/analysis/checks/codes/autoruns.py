"""`endless-autorun`. It is an error, so any chance of an end clears a page."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.analysis.checks.logic import can_be_active
from editor.analysis.checks.problem import Problem, error
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.analysis.finding.hits import Trail
from editor.analysis.scripts import effects_run
from engine.commands import conditions as asks
from engine.commands import effects
from engine.commands.graph import Events, nodes_run
from engine.model.fields import Kind
from engine.model.maps import Map
from engine.model.references import uses
from engine.model.scripts import Condition, SpecialEvent, Trigger
from engine.rules.events.addresses import Holder
from engine.rules.events.pages import AnyPage

# A fact, and for a switch the value that it is given or that is wanted of it.
_Change = tuple[str, str, bool | None]
_GOLD: _Change = ("gold", "", None)
_WHEREABOUTS: _Change = ("whereabouts", "", None)
_BELONGINGS: _Change = ("belongings", "", None)
_ANYTHING: _Change = ("anything", "", None)


def check(survey: Survey) -> Iterator[Problem]:
    project = survey.project
    meanwhile: dict[str | None, set[_Change]] = {None: set()}  # by map; None is everywhere
    scripts = survey.each_with_callees(_automatic)

    def home_of(script: _Script) -> str | None:
        root = script.trail[0]
        return root.id if isinstance(root, Map) and script.holder.id not in survey.spawned else None

    for script in scripts:
        if script.wanted is None:
            shared = (change for change in script.changes if change[0] != "own")
            meanwhile.setdefault(home_of(script), set()).update(shared)
    for script in scripts:
        if script.wanted is None or script.wanted & script.changes:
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
    changes: set[_Change]
    markers: list[str]  # that it transfers to
    wanted: set[_Change] | None  # any of these could end an autorun; None for a parallel script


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
                wanted = _to_make(page.condition, False).union(*(_to_make(p.condition, True) for p in later))
                if _ANYTHING in wanted:
                    continue
                wanted |= {_ANYTHING, ("removed", holder.id, None)}
            found = effects_run(page.script, events)
            changes = {change for effect in found for change in _changes(effect, holder, wanted is None)}
            if any(node.ends_the_game for _, node in nodes_run(page.script, events)):
                changes.add(_ANYTHING)
            markers = [effect.marker for effect in found if isinstance(effect, effects.MovesParty)]
            yield _Script(trail if page is holder else (*trail, page), holder, changes, markers, wanted)


def _to_make(condition: Condition | None, hold: bool) -> set[_Change]:
    """The changes that could make it hold, or cease to."""
    match condition:
        case None:
            return set()
        case asks.AllOf() | asks.AnyOf():
            return {change for each in condition.conditions for change in _to_make(each, hold)}
        case asks.Not():
            return _to_make(condition.condition, not hold)
        case asks.SwitchIs():
            return {("switch", condition.switch, condition.on == hold)}
        case asks.OwnSwitchIs():
            return {("own", condition.letter, condition.on == hold)}
        case asks.HasGold():
            return {_GOLD}
        case asks.HasTravelPower() | asks.Rides() | asks.IsOnMap():
            return {_WHEREABOUTS}
        case asks.HasItem():
            return {_BELONGINGS, (Kind.ITEM, condition.item, None)}
        case asks.VariableIs() | asks.HasMember():
            return {(use.kind, use.target, None) for use in uses(condition)}
    return {_ANYTHING}


def _changes(effect: effects.CommandEffect, holder: Holder, is_parallel: bool) -> list[_Change]:
    match effect:
        case effects.SetsSwitch():
            return [("switch", effect.switch, on) for on in (True, False) if effect.on in (on, None)]
        case effects.SetsOwnSwitch():
            return [("own", effect.letter, on) for on in (True, False) if effect.on in (on, None)]
        case effects.Anything() | effects.AltersMembers(may_kill=True):
            return [_ANYTHING]
        case effects.MovesParty() if is_parallel:
            return [_ANYTHING]
        case effects.RemovesEntity():
            return [("removed", effect.who or holder.id, None)]
        case effects.Boards(is_own_entity=True):
            return [("removed", holder.id, None), _WHEREABOUTS]
        case effects.Travels():
            return [_WHEREABOUTS]
        case effects.Fights() | effects.Trades():
            return [_GOLD, _BELONGINGS]
        case effects.ChangesLineUp():
            return [_GOLD, _BELONGINGS, (Kind.CHARACTER, effect.who, None)]
        case effects.ChangesGold():
            return [_GOLD]
        case effects.ChangesItem():
            return [(Kind.ITEM, effect.item, None)]
        case effects.SetsVariable():
            return [(Kind.VARIABLE, effect.variable, None)]
    return []
