"""Brings in every row that is filled in or used."""

from collections.abc import Callable, Mapping
from typing import Any

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.database import actors, enemies, equipment, rules, states, troops, usables
from editor.formats.rpgmaker.database.documents import RowData
from editor.formats.rpgmaker.database.rows import RowPlace, Tables
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.parameters import TP, AskedStatistics
from engine.model.ability_types import AbilityType
from engine.model.equipment import EquipmentType
from engine.model.ids import Named
from engine.model.items import Element

_MAKERS: dict[Table, Callable[[RowPlace, Any], Named]] = {
    Table.TROOPS: troops.troop,
    Table.ENEMIES: enemies.enemy,
    Table.ACTORS: actors.character,
    Table.CLASSES: actors.character_class,
    Table.ITEMS: usables.item,
    Table.WEAPONS: equipment.gear,
    Table.ARMORS: equipment.gear,
    Table.SKILLS: usables.ability,
    Table.STATES: states.status,
}


def convert_database(conversion: Conversion) -> None:
    """It must follow the parts that name rows, since a blank row comes in only if something does."""
    tables = conversion.shared(Tables)
    rules.add_rules(conversion)
    waiting: dict[Table, dict[int, RowData]] = {t: dict(getattr(tables, t.name.lower())) for t in _MAKERS}
    done, total = 0, sum(map(len, waiting.values()))
    while due := _due(conversion, waiting):
        for table, number in due:
            conversion.progress("The database", done, total)
            place, done = RowPlace(conversion, table, number), done + 1
            with conversion.attempt(conversion.game.data_file(table.file_name), place.where):
                conversion.add(_MAKERS[table](place, waiting[table].pop(number)))
    _add_types(conversion)
    rules.add_statistics(conversion, tables.has_tp or TP in conversion.shared(AskedStatistics))


def _due(conversion: Conversion, waiting: Mapping[Table, Mapping[int, RowData]]) -> list[tuple[Table, int]]:
    return [
        (table, number)
        for table, rows in waiting.items()
        for number, row in rows.items()
        if not row.is_blank or number in conversion.ids.asked[table]
    ]


def _add_types(conversion: Conversion) -> None:
    """Those that are used, and the elements that have a name."""
    ids, game = conversion.ids, conversion.game

    def named(table: Table, number: int) -> dict[str, Any]:
        return {"id": ids.of(table, number), "name": ids.name(table, number)}

    listed = {n for n in range(len(game.raw_rows(Table.ELEMENTS))) if game.name_of(Table.ELEMENTS, n)}
    conversion.add(*(Element(**named(Table.ELEMENTS, n)) for n in listed | ids.asked[Table.ELEMENTS]))
    for table in (Table.WEAPON_TYPES, Table.ARMOR_TYPES, Table.EQUIP_TYPES):
        conversion.add(*(EquipmentType(**named(table, number)) for number in sorted(ids.asked[table])))
    for number in sorted(ids.asked[Table.SKILL_TYPES]):
        fields = named(Table.SKILL_TYPES, number) | ({} if number else {"name": "Unlisted"})
        conversion.add(AbilityType(**fields, place=max(0, min(9999, number)), needs_granting=True))
