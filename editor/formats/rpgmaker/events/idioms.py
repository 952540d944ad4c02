"""Rewrites the stock door and chest as ours, and gives routes the time that a fading transfer gave them."""

import re

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.markers import Markers
from editor.formats.rpgmaker.scripts.places import MessageOrigins, ScriptPlace
from engine.commands.dialogue import Say
from engine.commands.entities import MoveRoute
from engine.commands.flow import Wait
from engine.commands.party import ChangeGold, ChangeItems, Transfer
from engine.commands.placing import TransferToCell
from engine.commands.sound import PlaySound
from engine.commands.switches import SetOwnSwitch
from engine.model.fields import THE_PARTY
from engine.model.routes import Gait, RouteStep
from engine.model.scripts import Command, Script

_EVENTS = "Events"
_STOCK_FIND = re.compile(r"[^\n.!?]{1,120} (was|were) found!")
_DOOR_SWING = [Gait.FACE_WEST, Gait.FACE_EAST, Gait.FACE_NORTH, Gait.THROUGH]
_STANDS_OPEN, _FADE_OUT, _ONE_FRAME = 0.25, 0.4, 0.02  # seconds


def in_our_idiom(conversion: Conversion, commands: Script, place: ScriptPlace) -> Script:
    """What is left alone keeps its identity."""
    return _Rewriting(conversion, place).block(_as_our_chest(conversion, commands))


def _as_our_chest(conversion: Conversion, commands: Script) -> Script:
    """Its prize announces itself, with its icon."""
    match commands:
        case (
            PlaySound(),
            MoveRoute(who=None),
            SetOwnSwitch(),
            ChangeItems() | ChangeGold() as prize,
            Say() as say,
            *rest,
        ):
            is_fixed = isinstance(prize.amount, int) and prize.amount > 0 and prize.times is None
            if is_fixed and _STOCK_FIND.fullmatch(say.text) and not (say.speaker or say.portrait):
                conversion.report.note(
                    _EVENTS, "A stock chest tells of its prize in the words of the term Found."
                )
                return (*commands[:3], _in_place_of(conversion, say, prize.swap(announce=True)), *rest)
    return commands


def _in_place_of(conversion: Conversion, old: Command, new: Command) -> Command:
    origins = conversion.shared(MessageOrigins)
    if origin := origins.of(old):
        origins.add(new, *origin)
    return new


class _Rewriting:
    def __init__(self, conversion: Conversion, place: ScriptPlace) -> None:
        self._conversion, self._place = conversion, place
        self._party_may_be_walking = False

    def block(self, commands: Script) -> Script:
        done: list[Command] = []
        for command in commands:
            if isinstance(command, Transfer) and self._leads_to_another_map(command) and _shorten_door(done):
                self._conversion.report.note(
                    _EVENTS, "A stock door opens and leads on, with no step into it."
                )
            if isinstance(command, Transfer | TransferToCell) and self._party_may_be_walking:
                done.append(Wait(seconds=_ONE_FRAME if command.fade == "none" else _FADE_OUT))
                self._party_may_be_walking = False
            if isinstance(command, MoveRoute) and command.who == THE_PARTY:
                self._party_may_be_walking = not command.wait
            done.append(self._with_its_blocks(command))
        return commands if tuple(done) == commands else tuple(done)

    def _with_its_blocks(self, command: Command) -> Command:
        for key, old in command.blocks().items():
            if (new := self.block(old)) is not old:
                command = _in_place_of(self._conversion, command, command.with_block(key, new))
        return command

    def _leads_to_another_map(self, transfer: Transfer) -> bool:
        own = self._conversion.shared(Markers).by_map.get(self._place.map, {})
        return bool(self._place.map) and transfer.marker not in own


def _shorten_door(before: list[Command]) -> bool:
    """Whether they end with a stock door. Its step through the doorway is then taken out."""
    end = len(before) - (bool(before) and isinstance(before[-1], PlaySound))
    match before[max(0, end - 2) : end]:
        case [MoveRoute(who=None) as door, MoveRoute(steps=(RouteStep(go=Gait.FORWARD, times=1),)) as step]:
            is_waited_for = door.wait and step.wait and not (door.repeat or step.repeat)
            if step.who == THE_PARTY and is_waited_for and [each.go for each in door.steps] == _DOOR_SWING:
                swing = *door.steps[:2], door.steps[2].swap(seconds=_STANDS_OPEN)
                before[end - 2 : end] = [door.swap(steps=swing)]
                return True
    return False
