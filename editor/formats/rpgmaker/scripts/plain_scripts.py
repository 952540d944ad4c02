"""Scripts of one statement that do just what a command does."""

import re

from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.scripts.source import ListSource
from engine.commands.party import ChangeGold
from engine.commands.switches import SetSwitch
from engine.model.scripts import Command

_NUMBER = r"\s*([1-9][0-9]{0,7})\s*"
_SWITCH = re.compile(rf"\$gameSwitches\.setValue\({_NUMBER},\s*(true|false)\s*\)")
_GOLD = re.compile(rf"\$gameParty\.(gain|lose)Gold\({_NUMBER}\)")
_SHARE_OF_THE_GOLD = re.compile(rf"\$gameParty\._gold\s*/={_NUMBER}")


def command_for(source: ListSource, script: str) -> Command | None:
    """None for any other script."""
    statement = script.strip().removesuffix(";")
    if (found := _SWITCH.fullmatch(statement)) and source.has(Table.SWITCHES, int(found[1])):
        switch = source.ids.of(Table.SWITCHES, int(found[1]))
        return SetSwitch(switch=switch, to="on" if found[2] == "true" else "off")
    if found := _GOLD.fullmatch(statement):
        return ChangeGold(amount=int(found[2]) * (1 if found[1] == "gain" else -1))
    if found := _SHARE_OF_THE_GOLD.fullmatch(statement):  # no price can be paid with part of a coin
        return ChangeGold(amount=f"floor(gold / {found[1]}) - gold")
    return None
