"""The settings and statistics with which battles go as they do in RPG Maker."""

from typing import Any

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.database.equipment import slots
from editor.formats.rpgmaker.database.rows import Tables
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.parameters import (
    ATTACK_SKILL,
    GUARD_SKILL,
    LUCK,
    MAGIC_DEFENCE,
    OWN_NAMES,
    TP,
    statistic_id,
)
from engine.model.battle_rules import BattleRules, FigureLimits
from engine.model.statistics import Statistic

_ACTIVE_GAUGES = 1
_BARE_HANDS_ELEMENT = 1
_TP_TERM = 7  # among the basic terms


def add_rules(conversion: Conversion) -> None:
    """To the game's settings."""
    tables, ids, is_mz = conversion.shared(Tables), conversion.ids, conversion.game.is_mz
    system = tables.system
    attack, guard = (
        ids.of(Table.SKILLS, n) if n in tables.skills else None for n in (ATTACK_SKILL, GUARD_SKILL)
    )
    conversion.settings["battle_rules"] = BattleRules(
        most_fighters=4,
        waiting_share=100 if system.opt_extra_exp else 0,
        surprise_by_quicker=5,
        surprise_by_slower=3,
        flight_chance="50 * a.agility / max(1, b.agility)",
        flight_gain=10,
        escapes_anywhere=True,
        party_traits_count_once=True,
        poison_can_kill=system.opt_slip_death,
        attack_ability=attack,
        defend_ability=guard,
        bare_hands_element=ids.of(Table.ELEMENTS, _BARE_HANDS_ELEMENT),
        exact_amounts=True,
        chances_by_nature=True,
        counts_rounds=tables.counts_rounds,
        order_luck=5,
        shocks_undo_orders=True,
        compelled_hit_themselves=True,
        helpless_have_fallen=False,
        fallen_gain_experience=True,
        lessons_stay=True,
        statuses_count_everywhere=True,
        falling_ends_statuses=True,
        limits=FigureLimits() if is_mz else FigureLimits(least=1, most=999, member_hp=9999, mp=9999),
    )
    if not tables.counts_rounds:
        conversion.settings |= {
            "battle_order": "gauges",
            "gauges_wait": system.battle_system != _ACTIVE_GAUGES,
        }
    else:
        conversion.settings["battle_order"] = "all_orders_first"
    conversion.settings |= {"slots": slots(conversion), "levels_heal": False}


def add_statistics(conversion: Conversion, with_tp: bool) -> None:
    """Magic defence, luck and TP, by the game's own names for them."""
    terms = conversion.shared(Tables).system.terms

    def add(parameter: int, names: tuple[str | None, ...], **fields: Any) -> None:
        name = (names[0] if names else None) or OWN_NAMES[parameter]
        conversion.add(Statistic(id=statistic_id(conversion, parameter), name=name[:200], **fields))

    add(MAGIC_DEFENCE, terms.params[MAGIC_DEFENCE:])
    add(LUCK, terms.params[LUCK:], is_luck=True)
    if with_tp:
        gains = {"gain_when_acting": 0, "gain_when_hurt": 50}
        add(TP, terms.basic[_TP_TERM:], role="resource", usual=100, starts_with="a_little", **gains)
