"""`switch-never-set` and `switch-never-read`, also for own switches."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, warning
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.analysis.finding.hits import Trail
from editor.analysis.formula_mistakes import formulas_in, is_in_a_formula
from editor.analysis.scripts import may_set
from engine.commands import conditions as asks
from engine.commands.base import EventCommand
from engine.commands.effects import SetsOwnSwitch, SetsSwitch
from engine.commands.graph import Events, Node, nodes_run
from engine.model.fields import Kind
from engine.model.formulas.parsing import own_switches_of
from engine.model.frozen import Record, within
from engine.model.routes import RouteStep
from engine.model.scripts import Condition, SpecialEvent
from engine.model.tiles import MapTile


def check(survey: Survey) -> Iterator[Problem]:
    switches = survey.project.switches
    known = (use for use in survey.played(Kind.SWITCH) if use.target in switches)
    played = [use for use in known if use.ref or is_in_a_formula(use)]
    turned_on = {use.target for use in played if may_set(use) and _can_turn_on(use.trail[-1])}
    read = {use.target for use in played if not use.writes}
    for use in played:
        name = switches[use.target].label
        if not use.writes and use.target not in turned_on:
            cause = f"it asks about the switch {name}, which nothing in the game turns on"
            yield warning("switch-never-set", use.trail, cause, use.target)
        elif use.writes and use.target not in read:
            cause = f"it sets the switch {name}, which nothing in the game asks about"
            yield warning("switch-never-read", use.trail, cause, use.target)
    called = {use.target for use in survey.played(Kind.EVENT) if not isinstance(use.trail[-1], MapTile)}
    # A shared event that is called works on its caller's own switches, and is judged as part of that.
    yield from (problem for event, problem in survey.each_with_callees(_own_switches) if event not in called)


def _can_turn_on(writer: Record) -> bool:
    if isinstance(writer, RouteStep):
        return writer.on
    effects = writer.declared_effects() if isinstance(writer, EventCommand) else ()
    return not any(isinstance(effect, SetsSwitch) and effect.on is False for effect in effects)


def _letters_asked(condition: Condition | None) -> list[str]:
    if condition is None:
        return []
    plain = [each.letter for each in within(condition) if isinstance(each, asks.OwnSwitchIs)]
    return plain + _letters_in_formulas(condition)


def _letters_in_formulas(record: Record) -> list[str]:
    return [letter for each in formulas_in(record, in_blocks=False) for letter in own_switches_of(each.text)]


def _conditions_of(node: Node) -> list[Condition]:
    """Those that choose its way, and for a command that declares none, those among its fields."""
    found = [edge.by.condition for edge in node.edges if edge.by.condition]
    return found + [value for value in vars(node.command).values() if isinstance(value, Condition)]


def _own_switches(facts: RecordFacts, events: Events) -> Iterator[tuple[str | None, Problem]]:
    """Each problem comes with the shared event that has it, if one does."""
    for trail, holder in facts.holders:
        shared = holder.id if isinstance(holder, SpecialEvent) else None
        asked: dict[str, Trail] = {}
        written: dict[str, Trail] = {}
        turned_on: set[str] = set()
        for page in holder.pages:
            on_page = trail if page is holder else (*trail, page)
            for letter in _letters_asked(page.condition):
                asked.setdefault(letter, on_page)
            for own, node in nodes_run(page.script, events):
                here = (*on_page, *own.trail)  # within a shared event, the Call that leads there
                for effect in node.effects:
                    if isinstance(effect, SetsOwnSwitch):
                        written.setdefault(effect.letter, here)
                        if effect.on is not False:
                            turned_on.add(effect.letter)
                for condition in _conditions_of(node):
                    for letter in _letters_asked(condition):
                        asked.setdefault(letter, here)
        for letter in sorted(asked.keys() - turned_on):
            cause = f"it asks about its own switch {letter}, but never turns that on"
            yield shared, warning("switch-never-set", asked[letter], cause, letter)
        unread = written.keys() - asked.keys()
        for _, node in (pair for page in holder.pages if unread for pair in nodes_run(page.script, events)):
            unread.difference_update(_letters_in_formulas(node.command))
        for letter in sorted(unread):
            cause = f"it sets its own switch {letter}, but never asks about that"
            yield shared, warning("switch-never-read", written[letter], cause, letter)
