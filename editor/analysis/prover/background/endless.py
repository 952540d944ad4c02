"""Which scripts might hold the party for ever, and so matter though they change nothing."""

from editor.analysis.prover.footprints import Footprint
from editor.analysis.prover.relevance import Holder, HolderPage, Relevance, pages_of
from engine.commands.conditions import OwnSwitchIs, SwitchIs
from engine.commands.effects import CommandEffect, RemovesEntity, SetsOwnSwitch, SetsSwitch
from engine.commands.entities import MoveRoute
from engine.commands.exits import Flow
from engine.commands.flow import WaitUntil
from engine.model.scripts import AUTOMATIC, Condition, Trigger

_ONWARD = (Flow.ON, Flow.BLOCK, Flow.CALL, Flow.WIN, Flow.LOSE)


def may_hold_for_ever(relevance: Relevance, holder: Holder) -> bool:
    """The engine stops an endless script, unless the game's rules say no or it keeps asking something."""
    stops = relevance.project.settings.event_rules.stops_endless_scripts
    pages = pages_of(holder)
    for number, page in enumerate(pages):
        prints = relevance.prints.of(page.script)
        is_stopped = stops and not any(each.command.asks for each in prints)
        if is_stopped or not prints or page.trigger is Trigger.PARALLEL:
            continue
        if any(map(_may_repeat, prints)):
            return True
        if page.trigger is Trigger.AUTORUN and not _turns_itself_off(relevance, pages, number):
            return True
    return False


def _may_repeat(footprint: Footprint) -> bool:
    command = footprint.command
    if isinstance(command, MoveRoute):
        return command.keep_trying and command.wait and any(step.moves for step in command.steps)
    return command.kind == "loop" or command.jump_label is not None or isinstance(command, WaitUntil)


def _turns_itself_off(relevance: Relevance, pages: tuple[HolderPage, ...], number: int) -> bool:
    """Whether each run of that page is sure to end it."""
    page, prints = pages[number], relevance.prints
    ways = (way for each in prints.of(page.script) for way in each.command.control_flow())
    if any(way.flow not in _ONWARD for way in ways):
        return False
    later = [each for each in pages[number + 1 :] if each.trigger not in AUTOMATIC or not each.script]
    for effect in (effect for command in page.script for effect in prints.under(command)[0].effects):
        if isinstance(effect, RemovesEntity) and effect.who is None:
            return True
        if any(_makes(effect, each.condition, True) for each in later):
            return True
        if number == 0 and _makes(effect, page.condition, False):
            return True
    return False


def _makes(effect: CommandEffect, condition: Condition | None, holds: bool) -> bool:
    if isinstance(effect, SetsSwitch) and isinstance(condition, SwitchIs):
        return effect.switch == condition.switch and effect.on is (condition.on == holds)
    if isinstance(effect, SetsOwnSwitch) and isinstance(condition, OwnSwitchIs):
        return effect.letter == condition.letter and effect.on is (condition.on == holds)
    return False
