"""How the computer tells a good order from a poor one."""

from collections.abc import Iterable
from functools import lru_cache

from engine.model.consequences import Consequence
from engine.model.statistics import figure_key
from engine.rules.battle.amounts import expected
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.moves import BattleMove
from engine.rules.battle.roster import Roster
from engine.state.battle import Order

order_of = lru_cache(1024)(Order)


def best_order(
    roster: Roster, user: Combatant, options: Iterable[tuple[BattleMove, list[Combatant]]]
) -> Order:
    """Each move comes with those whom it could be aimed at. Of equals the first, which is the cheapest."""
    most, best, aimed = 0, None, None
    for move, targets in options:
        if move.single:
            for target in targets:
                worth = _worth(roster, move, user, target)
                if worth > most or best is None:
                    most, best, aimed = worth, move, target.number
            continue
        worth = 0
        for target in targets:
            gain = _worth(roster, move, user, target)
            worth += -gain if move.at_everyone and target.side == user.side else gain
        if move.at_random and targets:
            worth //= len(targets)
        if worth > most or best is None:
            most, best, aimed = worth, move, None
    return order_of(best.action, best.what, aimed) if best else Order("attack")


def _worth(roster: Roster, move: BattleMove, user: Combatant, target: Combatant) -> int:
    """In hundredths of an HP. Finishing a foe counts double, and healing only for those in danger."""
    worth, hp = 0, target.hp
    if move.does == "damage" and move.hostile:
        known = None if target.defending else move.known.get(target.profile)  # it saves a call for each foe
        amount = move.repeats * (known or expected(roster, move, user, target, True))[0]
        worth = move.accuracy * (2 * hp if amount >= hp else amount) - hp * 50 // target.max_hp
    elif move.does == "heal_hp" and hp * 100 < target.max_hp * 40:
        amount = move.repeats * expected(roster, move, user, target, True)[0]
        worth = 250 * min(amount, target.max_hp - hp)
    if move.inflicts:
        worth += _worth_of_status(move.inflicts, move.effect.chance, target)
    if move.cures:
        worth += 25 * target.max_hp * sum(key in move.cures for key in target.ailments)
    for each in move.for_target:
        worth += _worth_of_more(each, target)
    for each in move.for_user:
        worth += _worth_of_more(each, user)
    if move.nature == "magical" and move.hostile and (reflected := target.profile.shares["reflect"]) > 0:
        worth = worth * (100 - 2 * min(100, reflected)) // 100
    return worth


def _worth_of_status(key: str, chance: int, target: Combatant) -> int:
    is_useless = key in target.ailments or key in target.profile.affinities.immune_to
    return 0 if is_useless else chance * target.hp // 4


def _worth_of_more(consequence: Consequence, target: Combatant) -> int:
    match consequence.does:
        case "inflict":
            return _worth_of_status(consequence.status, consequence.chance, target)
        case "cure":
            return 25 * target.max_hp * (consequence.status in target.ailments)
        case "strengthen" | "weaken" as does:
            buff = target.buffs.get(figure_key(consequence))
            has_it = buff and (buff.steps > 0) == (does == "strengthen")
            return 0 if has_it else consequence.chance * target.hp // 5
    return 0
