"""Reads every map's events and converts their scripts. What each becomes is decided once all are in."""

import math
from typing import NamedTuple, get_args

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.events.documents import (
    PARALLEL,
    EventData,
    MapEventsData,
    PageConditions,
    PageData,
)
from editor.formats.rpgmaker.events.idioms import in_our_idiom
from editor.formats.rpgmaker.scripts import ScriptPlace, script
from engine.commands.conditions import (
    AllOf,
    AnyOf,
    HasItem,
    HasMember,
    Letter,
    OwnSwitchIs,
    SwitchIs,
    VariableIs,
)
from engine.model.limits import MAX_NUMBER
from engine.model.scripts import Condition, Script


class DraftPage(NamedTuple):
    data: PageData
    condition: Condition | None
    script: Script


class DraftEvent(NamedTuple):
    map: int
    number: int
    data: EventData
    pages: list[DraftPage]


class DraftEvents:
    """Get it from `conversion.shared`."""

    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        self.by_map: dict[int, list[DraftEvent]] = {}

    def read(self, map_number: int) -> None:
        conversion, name = self._conversion, f"Map{map_number:03}.json"
        drafts = self.by_map[map_number] = []
        if conversion.game.find("data", name) is None:
            return
        document, file = conversion.game.document(name, MapEventsData), conversion.game.data_file(name)
        for number, row in enumerate(document.events if document else ()):
            if row is not None:
                with conversion.attempt(file, f"event {number}"):
                    data = EventData.model_validate(row)
                    where = f"event {number} ({data.name[:40]})" if data.name else f"event {number}"
                    if pages := self._pages(data, ScriptPlace(file, where, map_number, number)):
                        drafts.append(DraftEvent(map_number, number, data, pages))

    def _pages(self, event: EventData, of_event: ScriptPlace) -> list[DraftPage]:
        conversion, pages = self._conversion, []
        for number, row in enumerate(event.pages, 1):
            where = f"{of_event.where}, page {number}"
            with conversion.attempt(of_event.file, where):
                data = PageData.model_validate(row)
                place = of_event._replace(where=where, parallel=data.trigger == PARALLEL)
                commands = in_our_idiom(conversion, script(conversion, data.commands, place), place)
                pages.append(DraftPage(data, _condition(conversion, data.conditions, place), commands))
        return pages


def _condition(conversion: Conversion, given: PageConditions, place: ScriptPlace) -> Condition | None:
    ids, parts = conversion.ids, list[Condition]()
    wanted = (Table.ITEMS, given.item_valid, given.item_id), (Table.ACTORS, given.actor_valid, given.actor_id)
    for table, is_asked, number in wanted:
        if is_asked and conversion.game.name_of(table, number) is None:
            conversion.report.note(
                place.file, f"{place.where}: it waits for {table} {number}, which does not exist."
            )
            return AnyOf()
    for is_asked, number in (given.switch1_valid, given.switch1_id), (given.switch2_valid, given.switch2_id):
        if is_asked:
            parts.append(SwitchIs(switch=ids.of(Table.SWITCHES, number)))
    if given.variable_valid:
        least = max(-MAX_NUMBER, min(MAX_NUMBER, math.ceil(given.variable_value)))
        parts.append(VariableIs(variable=ids.of(Table.VARIABLES, given.variable_id), number=least))
    if given.self_switch_valid:
        letter = next((each for each in get_args(Letter) if each == given.self_switch_ch), None)
        parts.append(OwnSwitchIs(letter=letter) if letter else AnyOf())
    if given.item_valid:
        parts.append(HasItem(item=ids.of(Table.ITEMS, given.item_id)))
    if given.actor_valid:
        parts.append(HasMember(who=ids.of(Table.ACTORS, given.actor_id)))
    if len(parts) > 1:
        return AllOf(conditions=tuple(parts))
    return parts[0] if parts else None
