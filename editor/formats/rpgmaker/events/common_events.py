"""Common events, as shared events."""

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.events.documents import CommonEventData
from editor.formats.rpgmaker.events.idioms import in_our_idiom
from editor.formats.rpgmaker.scripts import ScriptPlace, script
from engine.commands.conditions import SwitchIs
from engine.model.scripts import SpecialEvent, Trigger

_TRIGGERS = {1: Trigger.AUTORUN, 2: Trigger.PARALLEL}


def add_common_events(conversion: Conversion) -> None:
    """All that have a name or a command."""
    ids, table = conversion.ids, Table.COMMON_EVENTS
    file = conversion.game.data_file(table.file_name)
    for number, row in conversion.game.rows(table, CommonEventData).items():
        trigger = _TRIGGERS.get(row.trigger, Trigger.CALLED)
        where = f"{table} {number} ({row.name[:40]})" if row.name else f"{table} {number}"
        place = ScriptPlace(file, where, common_event=number, parallel=trigger is Trigger.PARALLEL)
        with conversion.attempt(file, where):
            commands = in_our_idiom(conversion, script(conversion, row.commands, place), place)
            if commands or row.name.strip():
                condition = None
                if trigger is not Trigger.CALLED:
                    condition = SwitchIs(switch=ids.of(Table.SWITCHES, row.switch_id))
                key, name = ids.of(table, number), ids.name(table, number)
                conversion.add(
                    SpecialEvent(id=key, name=name, condition=condition, trigger=trigger, script=commands)
                )


def add_blank_common_events(conversion: Conversion) -> None:
    """Those that something calls."""
    ids, table = conversion.ids, Table.COMMON_EVENTS
    for number in sorted(ids.asked[table]):
        key = ids.of(table, number)
        if (
            conversion.game.name_of(table, number) is not None
            and (SpecialEvent, key) not in conversion.records
        ):
            conversion.add(SpecialEvent(id=key, name=ids.name(table, number), trigger=Trigger.CALLED))
