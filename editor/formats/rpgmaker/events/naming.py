"""Names for the events that were left with one such as “EV012”."""

import re
from collections import defaultdict
from typing import Any

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.events.documents import AUTORUN, LEVEL, PARALLEL
from editor.formats.rpgmaker.events.drafts import DraftEvent

_UNNAMED = re.compile(r"\s*(EV\d+)?\s*")
_TEXT_CODE = re.compile(r"\\[a-zA-Z]+(\[[^\]]*\]|<[^>]*>)?|\\.|<[^>]*>")
_LONGEST, _LONGEST_QUOTE = 190, 30
_PRIZES = {126: Table.ITEMS, 127: Table.WEAPONS, 128: Table.ARMORS}
_BY_COMMAND = {302: "Shop", 352: "Save point", 314: "Place to rest"}

_Commands = dict[int, list[list[Any]]]  # the parameters of each, by its code


def is_unnamed(event: DraftEvent) -> bool:
    return bool(_UNNAMED.fullmatch(event.data.name))


def event_name(conversion: Conversion, event: DraftEvent) -> str:
    """Its own, or else one that says what it does or looks like."""
    if not is_unnamed(event):
        return event.data.name[:_LONGEST]
    commands: _Commands = defaultdict(list)
    for command in (each for page in event.pages for each in page.data.commands):
        if isinstance(command, dict) and isinstance(command.get("code"), int):
            commands[command["code"]].append(command.get("parameters") or [])
    try:
        name = _by_its_script(conversion, event, commands)
    except (TypeError, ValueError, LookupError, OverflowError):  # a damaged command, which is reported
        name = None
    return (name or _by_its_look(event))[:_LONGEST]


def _sheet_of(event: DraftEvent) -> str:
    sheets = (page.data.image.character_name for page in event.pages)
    return next(filter(None, sheets), "").lstrip("!$")


def _by_its_script(conversion: Conversion, event: DraftEvent, commands: _Commands) -> str | None:
    ids, sheet = conversion.ids, _sheet_of(event).lower()
    triggers = {page.data.trigger for page in event.pages}
    if AUTORUN in triggers:
        return f"Scene: {quote}" if (quote := _quote(commands)) else "Scene"
    if battles := [each for each in commands[301] if each[0] == 0]:
        return f"Battle: {ids.name(Table.TROOPS, int(battles[0][1]))}"
    if known := next((name for code, name in _BY_COMMAND.items() if commands[code]), None):
        return "Inn" if commands[314] and commands[125] and not commands[302] else known
    if transfers := [each for each in commands[201] if each[0] == 0]:
        noun = "Door" if "door" in sheet or "gate" in sheet else "Way"
        is_here = int(transfers[0][1]) == event.map
        return (
            f"{noun} within the map"
            if is_here
            else f"{noun} to {ids.name(Table.MAP_INFOS, int(transfers[0][1]))}"
        )
    if (prize := _prize(conversion, commands)) and ("chest" in sheet or len(commands[101]) < 2):
        return f"{'Chest' if 'chest' in sheet else 'Find'}: {prize}"
    speakers = (str(each[4]) for each in commands[101] if len(each) > 4 and each[4])
    if spoken := _TEXT_CODE.sub("", next(speakers, "")).strip() or _quote(commands):
        return spoken
    if commands[117]:
        return ids.name(Table.COMMON_EVENTS, int(commands[117][0][0]))
    if commands[121]:
        return f"Switch: {ids.name(Table.SWITCHES, int(commands[121][0][0]))}"
    return "In the background" if PARALLEL in triggers else None


def _prize(conversion: Conversion, commands: _Commands) -> str | None:
    for code, table in _PRIZES.items():
        if given := [each for each in commands[code] if each[1] == 0]:
            return conversion.ids.name(table, int(given[0][0]))
    return next((f"{each[2]} gold" for each in commands[125] if each[:2] == [0, 0]), None)


def _quote(commands: _Commands) -> str:
    lines = (" ".join(_TEXT_CODE.sub("", str(each[0])).split()) for each in commands[401])
    line = next(filter(None, lines), "")
    if len(line) > _LONGEST_QUOTE:
        line = f"{line[:_LONGEST_QUOTE].rsplit(' ', 1)[0].rstrip(',.;:')}…"
    return line and f"“{line}”"


def _by_its_look(event: DraftEvent) -> str:
    pages = [page.data for page in event.pages]
    if sheet := _sheet_of(event):
        return sheet
    if any(page.has_a_look for page in pages):
        return "Scenery"
    if any(page.script for page in event.pages):
        return "Trigger"
    return "Invisible wall" if any(page.priority_type == LEVEL for page in pages) else "Spot"


class UniqueNames:
    """Tells like names on one map apart by a number."""

    def __init__(self) -> None:
        self._counts: defaultdict[str, int] = defaultdict(int)

    def of(self, name: str) -> str:
        self._counts[name] += 1
        return name if self._counts[name] == 1 else f"{name} ({self._counts[name]})"
