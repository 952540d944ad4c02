"""What a list needs to know of the maps: their events and encounters, and where common events run."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import MakerData, Table
from editor.formats.rpgmaker.scripts.lines import lines_of

_CALL, _TRANSFER, _CALLING_EFFECT = 117, 201, 44


class SurveyedMap(MakerData):
    events: list[Any] | None = None
    encounter_list: list[Any] | None = None


def dictionaries_in(rows: object) -> list[dict[str, Any]]:
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


class MapSurvey:
    """Get it from `conversion.shared`. It reads a map only when it is asked about."""

    def __init__(self, conversion: Conversion) -> None:
        self._game = game = conversion.game
        rows = range(len(game.raw_rows(Table.MAP_INFOS)))
        self.numbers = [number for number in rows if game.name_of(Table.MAP_INFOS, number) is not None]
        self._events: dict[int, dict[int, bool]] = {}
        self._encounters: dict[int, list[dict[str, Any]]] = {}
        self._called: dict[int, list[tuple[set[int], set[int]]]] = {}
        self._running: dict[int, set[int]] | None = None

    def events(self, map_number: int) -> dict[int, bool]:
        """By their numbers, whether each looks like an object, which is not lifted off its cell."""
        self._read(map_number)
        return self._events[map_number]

    def encounters(self, map_number: int) -> list[dict[str, Any]]:
        self._read(map_number)
        return self._encounters[map_number]

    def maps_running(self, common_event: int) -> list[int]:
        """Those that the party may be on when it starts."""
        if self._running is None:
            self._running = self._follow_calls()
        return sorted(self._running[common_event].intersection(self.numbers))

    def _read(self, number: int) -> None:
        if number in self._events:
            return
        name = f"Map{number:03}.json"
        document = self._game.document(name, SurveyedMap) if self._game.find("data", name) else None
        document = document or SurveyedMap()
        self._events[number], self._called[number] = {}, []
        self._encounters[number] = dictionaries_in(document.encounter_list)
        for at, event in enumerate(document.events or ()):
            if pages := dictionaries_in(event.get("pages") if isinstance(event, dict) else None):
                images = dictionaries_in([pages[0].get("image")])
                is_object = any(i.get("tileId") or "!" in str(i.get("characterName"))[:2] for i in images)
                self._events[number][at] = is_object
                self._called[number] += [self._calls_in(page.get("list")) for page in pages]

    def _calls_in(self, commands: object) -> tuple[set[int], set[int]]:
        """The common events that it calls, and the maps that it may have transferred to before."""
        called, reached, so_far = set[int](), set[int](), set[int]()
        for line in lines_of(commands):
            with suppress(ValueError):
                if line.code == _CALL:
                    called.add(line.number(0))
                    reached |= so_far
                elif line.code == _TRANSFER:
                    so_far.update(self.numbers if line.number(0) else [line.number(1)])
        return called, reached

    def _follow_calls(self) -> dict[int, set[int]]:
        running: dict[int, set[int]] = defaultdict(set)
        for number in self.numbers:
            self._read(number)
            for called, reached in self._called[number]:
                for each in called:
                    running[each] |= {number, *reached}
        for row in dictionaries_in([*self._game.raw_rows(Table.ITEMS), *self._game.raw_rows(Table.SKILLS)]):
            for effect in dictionaries_in(row.get("effects")):
                if effect.get("code") == _CALLING_EFFECT and isinstance(effect.get("dataId"), int):
                    running[effect["dataId"]].update(self.numbers)
        calls = {}
        for number, row in enumerate(self._game.raw_rows(Table.COMMON_EVENTS)):
            if isinstance(row, dict):
                calls[number] = self._calls_in(row.get("list"))
                running[number].update(self.numbers if row.get("trigger") else ())
        waiting = list(calls)
        while waiting:
            called, reached = calls[caller := waiting.pop()]
            for each in called.intersection(calls):
                if not (running[caller] | reached) <= running[each]:
                    running[each] |= running[caller] | reached
                    waiting.append(each)
        return running
