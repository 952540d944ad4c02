"""Which events need no entity, and rows of like exits as one event."""

from collections.abc import Iterable, Set

from editor.formats.rpgmaker.events.documents import (
    ACTION_BUTTON,
    AUTORUN,
    EVENT_TOUCH,
    LEVEL,
    PARALLEL,
    PLAYER_TOUCH,
    PageData,
)
from editor.formats.rpgmaker.events.drafts import DraftEvent
from engine.commands.base import EventCommand
from engine.commands.conditions import OwnSwitchIs
from engine.commands.exits import Flow
from engine.commands.flow import Call
from engine.commands.party import Transfer
from engine.commands.switches import SetOwnSwitch
from engine.model.frozen import within
from engine.model.geometry import OrderedPair
from engine.model.ground import Ground
from engine.model.scripts import CellEvent, Page, Script, Trigger

_SHIP = 2  # the highest travel power that events are in the way of


def cell_pages(event: DraftEvent, ground: Ground | None) -> tuple[Page, ...] | None:
    """None unless it plays the same as a cell event, given that no script names it."""
    pages = []
    for page in event.pages:
        if (trigger := _trigger(page.data, ground)) is None:
            return None
        pages.append(Page(condition=page.condition, trigger=trigger, script=page.script))
    return tuple(pages)


def _trigger(page: PageData, ground: Ground | None) -> Trigger | None:
    """One that is level with the characters bars the way, unless the ground does so anyway."""
    is_level = page.priority_type == LEVEL
    if page.has_a_look or page.through or page.move_type:
        return None
    if is_level and ground and ground.passability <= _SHIP:
        return None
    if page.trigger == ACTION_BUTTON:
        is_open = ground is not None and ground.passability == 0
        return Trigger.ACTION if is_level or is_open or len(page.commands) < 2 else None
    if page.trigger in (PLAYER_TOUCH, EVENT_TOUCH):
        return Trigger.BUMP if is_level else Trigger.ENTER
    return {AUTORUN: Trigger.AUTORUN, PARALLEL: Trigger.PARALLEL}.get(page.trigger)


def with_exits_joined(events: Iterable[CellEvent], arrivals: Set[OrderedPair]) -> list[CellEvent]:
    """Steps within an area fire nothing, so no cell on which the party may arrive is joined to one."""
    events = list(events)
    exits = {each.position: each for each in events if _is_an_exit(each) and each.position not in arrivals}
    joined: dict[str, CellEvent | None] = {}
    for cell in sorted(exits):
        if (first := exits.pop(cell, None)) is None:
            continue
        across, down = (_like_it(first, exits, way) for way in ((1, 0), (0, 1)))
        for other in across or down:
            joined[exits.pop(other).id] = None
        size = OrderedPair(len(across) + 1, 1) if across else OrderedPair(1, len(down) + 1)
        joined[first.id] = first.evolve(size=size)
    return [kept for each in events if (kept := joined.get(each.id, each))]


def _is_an_exit(event: CellEvent) -> bool:
    """Whether a step onto it always takes the party away, and it has no use for own switches."""
    if all(page.condition for page in event.pages):
        return False
    if any(isinstance(part, OwnSwitchIs | SetOwnSwitch | Call) for part in within(event)):
        return False
    return all(page.trigger is Trigger.ENTER and _surely_transfers(page.script) for page in event.pages)


def _surely_transfers(script: Script) -> bool:
    for command in script:
        assert isinstance(command, EventCommand)
        if isinstance(command, Transfer):
            return True
        if any(way.flow is not Flow.ON for way in command.control_flow()):
            return False
    return False


def _like_it(
    first: CellEvent, exits: dict[OrderedPair, CellEvent], way: tuple[int, int]
) -> list[OrderedPair]:
    cells, cell = [], first.position
    while other := exits.get(cell := OrderedPair(cell.x + way[0], cell.y + way[1])):
        if other.swap(id=first.id, position=first.position) != first:
            break
        cells.append(cell)
    return cells
