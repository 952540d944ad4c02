"""Weapons and armour, and who can wear them."""

from collections.abc import Iterable
from typing import Any

from editor.formats.rpgmaker.art import Animations, GameArt
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.database.documents import ActorData, GearData, TraitData
from editor.formats.rpgmaker.database.rows import RowPlace, Tables
from editor.formats.rpgmaker.database.traits import ARMOR_TYPE, SEALED_SLOT, SLOT_TYPE, WEAPON_TYPE, traits
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.parameters import TP, figure_fields
from editor.formats.rpgmaker.slots import role_of
from engine.model.equipment import SLOTS, EquipmentSlot, Role
from engine.model.items import Item, Statistics
from engine.model.limits import MAX_NUMBER, MAX_STATISTIC
from engine.model.statistics import STATISTICS
from engine.model.traits import Trait

MOST_SLOTS = 16
_POSES = {1: "swinging", 2: "shooting"}


def slots(conversion: Conversion) -> tuple[EquipmentSlot, ...]:
    """One for each equipment type. Those past the fifth are kept for a type of their own."""
    count = conversion.shared(Tables).slot_count
    if count > MOST_SLOTS:
        text = f"Only the first {MOST_SLOTS} equipment types became slots."
        conversion.report.note(conversion.game.data_file("System.json"), text)
    return tuple(
        EquipmentSlot(
            takes=role_of(number),
            label=(conversion.game.name_of(Table.EQUIP_TYPES, number) or "")[:200],
            only=conversion.ids.of(Table.EQUIP_TYPES, number) if number > len(SLOTS) else None,
        )
        for number in range(1, min(count, MOST_SLOTS) + 1)
    )


def gear(place: RowPlace, row: GearData) -> Item:
    """Of a weapon or a piece of armour."""
    bonus, others = {}, []
    for parameter, value in enumerate(row.params[:TP]):
        fields: dict[str, Any] = figure_fields(place.conversion, parameter)
        plus = place.held("bonus", value, -MAX_STATISTIC, MAX_STATISTIC)
        if fields["figure"] in STATISTICS:
            bonus[fields["figure"]] = plus
        elif plus:
            others.append(Trait(**fields, plus=plus))
    return Item(
        **place.named(row),
        **(_of_a_weapon(place, row) if place.table is Table.WEAPONS else _of_armour(place, row)),
        icon=place.conversion.shared(GameArt).icon(row.icon_index),
        description=place.line(row.description),
        price=place.held("price", row.price, 0, MAX_NUMBER),
        bonus=Statistics(**bonus),
        traits=traits(place, row.traits, first=others),
    )


def _of_a_weapon(place: RowPlace, row: GearData) -> dict[str, Any]:
    art, motions = place.conversion.shared(GameArt), place.tables.system.attack_motions
    fields: dict[str, Any] = {
        "role": Role.WEAPON,
        "equipment_type": place.id_of(Table.WEAPON_TYPES, row.wtype_id),
        "animation": place.conversion.shared(Animations).animation(row.animation_id),
    }
    if art.screen.opt_side_view and 0 <= row.wtype_id < len(motions):
        motion = motions[row.wtype_id]
        fields |= {
            "pose": _POSES.get(motion.type, "thrusting"),
            "in_hand": art.weapon(motion.weapon_image_id),
        }
    return fields


def _of_armour(place: RowPlace, row: GearData) -> dict[str, Any]:
    tables, role = place.tables, role_of(row.etype_id)
    if len(SLOTS) < row.etype_id <= tables.slot_count:
        # Its type is that of its slot, so those who may wear it are named.
        able = [n for n, actor in tables.actors.items() if _allows(_inborn(tables, actor), row, False)]
        if able:
            worn_by = () if len(able) == len(tables.actors) else (place.id_of(Table.ACTORS, n) for n in able)
            its_type = place.id_of(Table.EQUIP_TYPES, row.etype_id)
            return {"role": role, "equipment_type": its_type, "worn_by": tuple(worn_by)}
    return {"role": role, "equipment_type": place.id_of(Table.ARMOR_TYPES, row.atype_id)}


def _inborn(tables: Tables, actor: ActorData) -> tuple[TraitData, ...]:
    own_class = tables.classes.get(actor.class_id)
    return actor.traits + own_class.traits if own_class else actor.traits


def _allows(given: Iterable[TraitData], row: GearData, is_weapon: bool) -> bool:
    held = {(trait.code, trait.data_id) for trait in given}
    needed = (WEAPON_TYPE, row.wtype_id) if is_weapon else (ARMOR_TYPE, row.atype_id)
    return needed in held and (SEALED_SLOT, row.etype_id) not in held


def starting_equipment(place: RowPlace, actor: ActorData) -> dict[str, Any]:
    """A character's fields, without what the original takes off as the game begins."""
    tables = place.tables
    worn: dict[int, tuple[Table, int, GearData]] = {}

    def all_traits() -> list[TraitData]:
        return [*_inborn(tables, actor), *(trait for _, _, row in worn.values() for trait in row.traits)]

    def slot_types() -> list[int]:
        has_two = max((t.data_id for t in all_traits() if t.code == SLOT_TYPE), default=0) == 1
        return [1 if has_two and number == 2 else number for number in range(1, tables.slot_count + 1)]

    for slot, (equip_type, number) in enumerate(zip(slot_types(), actor.equips, strict=False)):
        table, rows = (Table.WEAPONS, tables.weapons) if equip_type == 1 else (Table.ARMORS, tables.armors)
        if number in rows:
            worn[slot] = table, number, rows[number]
    before = None
    while before != len(worn):
        before, types = len(worn), slot_types()
        for slot, (table, _, row) in list(worn.items()):
            if row.etype_id != types[slot] or not _allows(all_traits(), row, table is Table.WEAPONS):
                del worn[slot]
    return {
        "equipment": tuple(place.id_of(table, number) for table, number, _ in worn.values()),
        "starts_off_handed": 0 not in worn and 1 in worn and worn[1][0] is Table.WEAPONS,
    }
