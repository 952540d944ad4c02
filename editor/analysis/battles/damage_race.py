"""Shows without a search that a battle cannot be won, where one enemy outlasts all that the party can do."""

import math
from collections.abc import Iterator

from editor.analysis.battles.ingredients import BattleIngredients
from editor.analysis.battles.orders import usable_moves
from engine.rules.battle.amounts import expected
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.draft import BattleDraft
from engine.rules.battle.moves import BattleMove
from engine.state.battle import FOES, PARTY
from engine.state.game import GameState
from engine.state.transaction import Transaction

_CRITICAL_TIMES = 3
_UPSETTING = frozenset(
    {"counter", "reflect", "hp_regeneration", "mp_regeneration", "cannot_fall", "defends_with", "acts_alone"}
)


def _is_plain(ingredients: BattleIngredients) -> bool:
    """Whether nothing happens in it but damage and healing, by amounts that stay the same."""
    extras = ingredients.has_scripts or ingredients.statuses or ingredients.consequences
    deals_in_hp = all(each.does in ("damage", "heal_hp", "nothing") for each in ingredients.effects)
    is_wild = any(each.drain or each.aim == "everyone" for each in ingredients.effects)
    has_guard = ingredients.project.settings.battle_rules.defend_ability
    return deals_in_hp and not (extras or is_wild or has_guard or _UPSETTING & ingredients.trait_sorts)


def cannot_be_won(ingredients: BattleIngredients, state: GameState) -> bool:
    """For a game whose battle has not yet begun. False says nothing."""
    battle = state.seats[0].battle
    assert battle
    if not _is_plain(ingredients):
        return False
    draft = BattleDraft(Transaction(ingredients.project, state), 0, battle, is_watched=False)
    return any(_most_damage_to(draft, foe) < foe.hp for foe in draft.standing[FOES])


def _at_most(draft: BattleDraft, move: BattleMove, user: Combatant, target: Combatant) -> float:
    if not move.is_steady:
        return math.inf
    amount = expected(draft, move, user, target)[0]
    times = _CRITICAL_TIMES if user.profile.shares["critical"] > 0 else 1
    return math.ceil((amount + move.is_exact) * (1 + move.spread / 100)) * times * move.repeats


def _at_least(draft: BattleDraft, move: BattleMove, foe: Combatant, member: Combatant) -> int:
    """Of one blow, whether they defend or not."""
    evasion = {"physical": "evasion", "magical": "magic_evasion"}.get(move.nature)
    may_miss = move.accuracy < 100 or not foe.profile.sorts.isdisjoint(("hit_rate", "hit_chance"))
    if (
        not (move.is_steady and move.hostile and move.does == "damage")
        or may_miss
        or evasion in member.profile.sorts
    ):
        return 0
    amounts = []
    for member.defending in (True, False):
        amount = expected(draft, move, foe, member)[0] - move.is_exact
        amounts.append(max(0, amount - amount * move.spread // 100 - move.is_exact))
    return min(amounts)


def _all_moves(draft: BattleDraft, member: Combatant) -> Iterator[tuple[BattleMove, float]]:
    """Each with how often it can be used."""
    yield member.profile.attack, math.inf
    for move in member.profile.abilities.values():
        yield move, member.mp // move.mp_cost if move.mp_cost else math.inf
    for move in usable_moves(draft, member):
        if move.action == "item":
            yield (
                move,
                draft.battle.items[move.what or ""]
                if draft.project.items[move.what or ""].used_up
                else math.inf,
            )


def _most_turns_of(draft: BattleDraft, foe: Combatant, members: list[Combatant]) -> float:
    """Until the party has fallen to that foe alone."""
    moves = [foe.profile.attack, *(each.move for each in foe.profile.listed_moves)]
    if not (
        foe.profile.can_always_attack
        and (blow := min(_at_least(draft, m, foe, each) for m in moves for each in members))
    ):
        return math.inf
    turns: float = sum(math.ceil(each.hp / blow) for each in members)
    for healer in members:
        for move, times in _all_moves(draft, healer):
            raises = move.at_the_fallen and move.cures
            if times and (move.does == "heal_hp" or raises):
                gains = [min(each.max_hp, 1 + _at_most(draft, move, healer, each)) for each in members]
                blows = [math.ceil(gain / blow) for gain in gains]
                turns += times * (max(blows) if move.single else sum(blows))
    return turns


def _most_damage_to(draft: BattleDraft, foe: Combatant) -> float:
    members = [each for each in draft.fighters if each.side == PARTY]
    rounds, total = _most_turns_of(draft, foe, members) + 1, 0.0  # a first strike adds one
    for member in members:
        turns = rounds * (1 + len(member.profile.extra_actions))
        if draft.order == "gauges":  # twice over, for how gauges are rounded
            turns *= 2 * math.ceil((1 + member.profile.agility) / (1 + foe.profile.agility))
        strikes = (
            (move, times)
            for move, times in _all_moves(draft, member)
            if move.does == "damage" and move.hostile
        )
        for amount, times in sorted(((_at_most(draft, m, member, foe), t) for m, t in strikes), reverse=True):
            if amount and (used := min(times, turns)):
                total += amount * used
                turns = 0 if used == turns else turns - used
    return total
