"""States as status effects."""

from typing import Any

from editor.formats.rpgmaker.art import Animations, GameArt
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.database.documents import StateData
from editor.formats.rpgmaker.database.rows import RowPlace
from editor.formats.rpgmaker.database.traits import EXTRA_PARAMETER, HP_REGENERATION, parted, traits
from editor.formats.rpgmaker.parameters import DEATH_STATE
from engine.model.items import StatusEffect
from engine.model.traits import Trait

_RESTRICTIONS: dict[int, dict[str, Any]] = {
    1: {"compels": "attack_foes"},
    2: {"compels": "attack_anyone"},
    3: {"compels": "attack_allies"},
    4: {"prevents": "acting"},
}
_POSES: dict[int, Any] = {1: "ill", 2: "asleep", 3: "fallen"}
_AT_ACTION_END, _AT_TURN_END = 1, 2
_STEPS_FOR_A_TURN = 20
_GUARD_FLAG = 62, 1


def status(place: RowPlace, row: StateData) -> StatusEffect:
    """Of a state. The first is death."""
    fields = place.named(row)
    fields |= {
        "icon": place.conversion.shared(GameArt).icon(row.icon_index),
        "when_it_begins": place.message(row.message1 or row.message2),
        "when_it_ends": place.message(row.message4),
    }
    if place.number == DEATH_STATE:
        return StatusEffect(**fields, fells=True)
    regeneration, others = parted(row.traits, EXTRA_PARAMETER, HP_REGENERATION)
    hp_each_turn = within(sum(each.value for each in regeneration) * 100, -100, 100)
    outlasts = not row.remove_at_battle_end
    ending_chance = within(row.chance_by_damage, 0, 100) if row.remove_by_damage else 0
    ends_itself = row.remove_by_restriction and row.restriction > 0
    fleeting = [Trait(sort="immune", status=fields["id"])] if ends_itself else []
    return StatusEffect(
        **fields | _duration(place, row) | _RESTRICTIONS.get(min(4, row.restriction), {}),
        is_quiet=not (fields["when_it_begins"] and fields["when_it_ends"]),
        while_it_lasts=place.message(row.message3),
        hp_each_turn=hp_each_turn,
        ends_when_hit=ending_chance > 0,
        ending_chance=ending_chance or 100,
        ends_when_restricted=row.remove_by_restriction,
        outlasts_battle=outlasts,
        steps=within(row.steps_to_remove, 0, 9999) if outlasts and row.remove_by_walking else 0,
        acts_every=_STEPS_FOR_A_TURN if outlasts and hp_each_turn else 0,
        pose=_POSES.get(row.motion, "unchanged"),
        overlay=place.conversion.shared(Animations).overlay(row.overlay),
        traits=traits(place, others, first=fleeting),
    )


def _duration(place: RowPlace, row: StateData) -> dict[str, Any]:
    """One that ends with an action has run out a round before, and so here it has one more."""
    if row.auto_removal_timing not in (_AT_ACTION_END, _AT_TURN_END):
        return {"turns": 0}
    to_the_end = row.auto_removal_timing == _AT_TURN_END
    more = not to_the_end
    if not place.tables.counts_rounds:  # a guard must outlast the turn in which it is taken up
        more = any((trait.code, trait.data_id) == _GUARD_FLAG for trait in row.traits)
    return {
        "turns": place.held("number of turns", max(1, row.min_turns + more), 1, 99),
        "extra_turns": within(row.max_turns - row.min_turns, 0, 99),
        "lasts_out_the_round": to_the_end,
    }
