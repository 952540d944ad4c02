"""Skills as abilities, and items."""

from typing import Any

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.database.documents import ItemData, SkillData, UsableData
from editor.formats.rpgmaker.database.effects import COMMON_EVENT, called_event, effect
from editor.formats.rpgmaker.database.rows import RowPlace
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.parameters import ATTACK_SKILL, TP, statistic_id
from engine.model.equipment import Role
from engine.model.items import Ability, Item
from engine.model.limits import MAX_NUMBER
from engine.model.statistics import ResourceCost

_KEY_ITEM = 2
HIDDEN_CATEGORIES = {3: "Hidden item A", 4: "Hidden item B"}


def _shown(place: RowPlace, row: UsableData) -> dict[str, Any]:
    icon = place.conversion.shared(GameArt).icon(row.icon_index)
    return place.named(row) | {"icon": icon, "description": place.line(row.description)}


def ability(place: RowPlace, row: SkillData) -> Ability:
    """Of a skill."""
    pose = "casting" if row.stype_id in place.tables.system.magic_skills else "using_a_skill"
    tp = place.held("TP cost", row.tp_cost, 0, MAX_NUMBER)
    needs = dict.fromkeys(n for n in (row.required_wtype_id1, row.required_wtype_id2) if n > 0)
    # No menu of RPG Maker's lists a skill without a type, so one that is learnt gets a type that nobody has.
    has_a_type = row.stype_id > 0 or place.number in place.tables.learnable
    return Ability(
        **_shown(place, row),
        cost=place.held("MP cost", row.mp_cost, 0, MAX_NUMBER),
        other_costs=(ResourceCost(resource=statistic_id(place.conversion, TP), amount=tp),) if tp else (),
        ability_type=place.id_of(Table.SKILL_TYPES, row.stype_id) if has_a_type else None,
        needs=tuple(place.id_of(Table.WEAPON_TYPES, number) for number in needs),
        announcement=place.line(f"{place.message(row.message1)} {_second_line(place, row)}"),
        effect=effect(place, row, "attacking" if place.number == ATTACK_SKILL else pose),
    )


def _second_line(place: RowPlace, row: SkillData) -> str:
    """MV writes no name before this one."""
    is_mz = place.conversion.game.is_mz
    return place.message(row.message2) if is_mz else row.message2.replace("%1", "{thing}")


def item(place: RowPlace, row: ItemData) -> Item:
    """A key item that does more than call an event, or is used up by it, becomes a supply in the same tab."""
    fields = _shown(place, row)
    fields |= {"price": place.held("price", row.price, 0, MAX_NUMBER)}
    if row.itype_id in HIDDEN_CATEGORIES:
        return Item(**fields, role=Role.KEY_ITEM, hidden=True, category=HIDDEN_CATEGORIES[row.itype_id])
    if row.itype_id == _KEY_ITEM:
        is_idle = row.occasion not in (0, 1, 2) or not (row.damage.type or row.effects)
        only_calls = not row.damage.type and all(each.code == COMMON_EVENT for each in row.effects)
        if is_idle:
            return Item(**fields, role=Role.KEY_ITEM)
        if only_calls and not row.consumable and row.occasion != 1:
            return Item(**fields, role=Role.KEY_ITEM, event=called_event(place, row))
        fields["category"] = place.line(_key_items_term(place))
    return Item(**fields, used_up=row.consumable, effect=effect(place, row, "using_an_item"))


def _key_items_term(place: RowPlace) -> str:
    terms = place.conversion.settings.get("terms", place.conversion.base.settings.terms)
    return str(terms.key_items)
