"""What the HUD's elements say at one moment. Reading them changes nothing in the game."""

from dataclasses import replace
from typing import NamedTuple

from engine.commands.base import holds
from engine.commands.context import ScriptContext, report_failure
from engine.model.fields import Kind
from engine.model.hud import HudElement
from engine.model.project import Project
from engine.state.entities import TICKS_PER_SECOND
from engine.state.formula_scope import FormulaScope
from engine.state.quests import current_quest, present_stage
from engine.state.threads import Origin
from engine.state.transaction import Transaction
from engine.state.voice import Passage, Voice

_WIDEST_TEXT = 300  # wraps, so that it fits the smallest screen


class HudReading(NamedTuple):
    element: HudElement
    text: Passage | None = None
    heading: str = ""  # of a quest
    value: int = 0
    most: int = 0


def back_to_front(project: Project) -> list[HudElement]:
    """Within a layer, pictures lie under the rest."""
    return sorted(project.hud.values(), key=lambda each: (each.layer, each.shows != "picture", each.id))


def read_hud(transaction: Transaction, seat: int) -> list[HudReading]:
    """Those that show, back to front. One that fails is left out, and adds a fault to the transaction."""
    busy = transaction.seats[seat].busy
    elements = (each for each in back_to_front(transaction.project) if each.during_events or not busy)
    readings = (read_element(transaction, seat, element) for element in elements)
    return [reading for reading in readings if reading]


def read_element(transaction: Transaction, seat: int, element: HudElement) -> HudReading | None:
    """None if it is not to be shown, or fails."""
    party = transaction.party(seat)
    origin = Origin(f"HUD › {element.label}", party.map_id, party.current_location, party.id)
    context = ScriptContext(transaction, seat, origin, element.id)
    try:
        return _reading(context, element) if holds(element.condition, context) else None
    except Exception as error:
        report_failure(transaction, origin.name, error)
        return None


def _reading(context: ScriptContext, element: HudElement) -> HudReading | None:
    transaction, scope = context.transaction, FormulaScope(context.transaction, context.seat, context.origin)
    voice = Voice(transaction, context.seat, scope)
    match element.shows:
        case "current_quest":
            quest = current_quest(transaction, context.seat)
            if quest is None:
                return None
            stage = present_stage(transaction, quest)
            to_do = voice.passage(quest.id, stage.text, element.width) if stage else None
            return HudReading(element, to_do, voice.name(quest))
        case "picture":
            context.require(Kind.PICTURE, element.picture)
            return HudReading(element)
    text = None
    if element.text and element.shows != "row_of_icons":
        text = voice.passage(element.id, element.text, _WIDEST_TEXT // element.size)
    if element.shows == "text":
        return HudReading(element, text)
    return HudReading(element, text, "", scope.number(element.value), scope.number(element.most))


def report_hud_faults(transaction: Transaction) -> None:
    """Once a second, since drawing can leave no fault in the game."""
    if transaction.tick % TICKS_PER_SECOND != TICKS_PER_SECOND - 1:
        return
    # On a copy, or what the HUD reads would count as read by the scripts that are running.
    copy = Transaction(transaction.authored, replace(transaction.commit(), faults=()))
    for number, seat in enumerate(copy.seats):
        if not (seat.away or seat.absent):
            read_hud(copy, number)
    known = {(fault.place, fault.message) for fault in transaction.globals.faults}
    for fault in copy.globals.faults:
        if (fault.place, fault.message) not in known:
            transaction.report(fault.place, fault.message)
