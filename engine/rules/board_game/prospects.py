"""What the computer expects of an event, from reading its script as things stand."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from engine.commands.base import holds
from engine.commands.context import CommandError, ScriptContext
from engine.commands.dialogue import Choose
from engine.commands.endings import Ending, GameOver
from engine.commands.entities import RemoveEntity
from engine.commands.flow import Call, If, Stop
from engine.commands.members import ChangeHp
from engine.commands.party import ChangeItems, Transfer
from engine.commands.switches import SetOwnSwitch, SetSwitch
from engine.commands.turns import ChangeSteps, EndTurn
from engine.commands.world import ChangePassability, ChangeTile
from engine.model.geometry import OrderedPair
from engine.model.scripts import Command, Script
from engine.rules.events.triggers import Ready
from engine.state.threads import own_switch
from engine.state.transaction import Transaction

_DEEPEST_CALL = 3
_A_TURN, _RUIN = 4, 1000  # in steps


class Worth(IntEnum):
    NOTHING = 0
    LEADS_AWAY = 1  # to another map
    OPENS = 2  # it changes itself or the ground, as a door does
    GAINS = 3  # an item that the piece lacks, or a switch
    WINS = 4


class Prospect(NamedTuple):
    worth: Worth = Worth.NOTHING
    toll: int = 0  # the steps that it is worth going to avoid it
    leads_to: OrderedPair | None = None  # on the same map


def prospect_of(transaction: Transaction, piece: int, events: Iterable[Ready]) -> Prospect:
    worth, toll, leads_to = Prospect()
    for event in events:
        context = ScriptContext(transaction, piece, event.origin, event.source)
        try:
            for command in _course(context, event.script):
                worth, toll = max(worth, _worth(context, command)), toll + _toll(command)
                if isinstance(command, Transfer):
                    game_map, marker = context.marker(command.marker)
                    if game_map.id == context.party.map_id:
                        leads_to = marker.position
                    else:
                        worth, toll = max(worth, Worth.LEADS_AWAY), toll + _RUIN
        except CommandError:
            continue  # it will be reported if a piece sets it off
    return Prospect(worth, toll, leads_to)


def _course(context: ScriptContext, script: Script, calls: int = 0) -> Iterator[Command]:
    """The commands that may run. The computer always takes a question's first option."""
    for command in script:
        if isinstance(command, Stop):
            return
        yield command
        if isinstance(command, If):
            blocks = [command.then if holds(command.condition, context) else command.otherwise]
        elif isinstance(command, Call):
            called = context.project.events.get(command.event)
            blocks = [called.script] if called and calls < _DEEPEST_CALL else []
        else:
            blocks = list(command.blocks().values())[: 1 if isinstance(command, Choose) else None]
        for block in blocks:
            yield from _course(context, block, calls + isinstance(command, Call))


def _worth(context: ScriptContext, command: Command) -> Worth:
    transaction = context.transaction
    match command:
        case Ending():
            return Worth.WINS
        case ChangeItems() if command.amount > 0 and command.item not in context.party.items:
            return Worth.GAINS
        case SetSwitch() if command.to != "off" and not transaction.switch(command.switch):
            return Worth.GAINS
        case SetOwnSwitch() if command.to != "off" and not transaction.switch(
            own_switch(context.origin.owner, command.letter)
        ):
            return Worth.OPENS
        case RemoveEntity():
            return Worth.OPENS
        case ChangePassability() | ChangeTile():
            game_map, cell = context.place(command.marker)
            now = transaction.alteration(game_map.id, cell)
            untouched = (
                now.passability is None if isinstance(command, ChangePassability) else now.level is None
            )
            return Worth.OPENS if untouched else Worth.NOTHING
    return Worth.NOTHING


def _toll(command: Command) -> int:
    match command:
        case GameOver():
            return _RUIN
        case EndTurn():
            return _A_TURN // 2 + _A_TURN * command.misses
        case ChangeSteps() | ChangeHp():
            return max(0, -command.amount)
    return 0
