"""How the computer tells a good order from a poor one."""

from collections.abc import Callable
from typing import NamedTuple

from engine.model.consequences import Consequence
from engine.model.formulas.evaluation import Figures
from engine.model.items import Aim, Effect
from engine.model.project import Project
from engine.model.statistics import figure_key
from engine.model.traits import share_of
from engine.rules.battle.amounts import expected, readers_for
from engine.rules.battle.figures import traits_of
from engine.state.battle import Battle, Fighter, Order
from engine.state.transaction import Transaction


class PossibleOrder(NamedTuple):
    order: Order
    effect: Effect
    targets: list[int]
    weight: int = 1


def best_order(transaction: Transaction, battle: Battle, options: list[PossibleOrder]) -> Order:
    """Of equals the first, which is the cheapest."""
    best: tuple[int, Order, int | None] | None = None
    project, actor, fighters = transaction.project, battle.actor, battle.fighters
    reader = readers_for(transaction, actor)
    for order, effect, targets, _ in options:
        worths = [_worth(project, effect, actor, fighters[n], reader) for n in targets]
        target = None
        if effect.aim is Aim.EVERYONE:
            worths = [
                -w if fighters[n].side == actor.side else w for n, w in zip(targets, worths, strict=True)
            ]
        if not effect.aim.single:
            worth = sum(worths) // (len(worths) if worths and effect.aim is Aim.RANDOM_FOE else 1)
        elif worths:
            worth = max(worths)
            target = targets[worths.index(worth)]
        else:
            continue
        if best is None or worth > best[0]:
            best = worth, order, target
    return Order(best[1].action, best[1].what, best[2]) if best else Order("attack")


def _worth(
    project: Project, effect: Effect, user: Fighter, target: Fighter, reader: Callable[[Fighter], Figures]
) -> int:
    """In hundredths of an HP. Finishing a foe counts double, and healing only for those in danger."""
    worth = 0
    if effect.does == "damage" and effect.aim.hostile:
        amount = effect.repeats * expected(project, effect, target, reader(target))[0]
        harm = 2 * target.hp if amount >= target.hp else amount
        worth = effect.accuracy * harm - target.hp * 50 // target.max_hp
    elif effect.does == "heal_hp" and target.hp * 100 < target.max_hp * 40:
        amount = effect.repeats * expected(project, effect, target, reader(target))[0]
        worth = 250 * min(amount, target.max_hp - target.hp)
    if effect.inflicts:
        worth += _worth_of_status(effect.inflicts, effect.chance, target)
    if effect.cures:
        worth += 25 * target.max_hp * sum(each.status in effect.cures for each in target.ailments)
    for each in effect.also:
        worth += _worth_of_more(each, user if each.to == "user" else target)
    if effect.nature == "magical" and effect.aim.hostile and (traits := traits_of(project, target)):
        reflected = max(0, min(100, share_of(traits, "reflect")))
        worth = worth * (100 - 2 * reflected) // 100
    return worth


def _worth_of_status(key: str, chance: int, target: Fighter) -> int:
    is_useless = key in target.affinities.immune_to or any(each.status == key for each in target.ailments)
    return 0 if is_useless else chance * target.hp // 4


def _worth_of_more(consequence: Consequence, target: Fighter) -> int:
    match consequence.does:
        case "inflict":
            return _worth_of_status(consequence.status, consequence.chance, target)
        case "cure":
            return 25 * target.max_hp * any(each.status == consequence.status for each in target.ailments)
        case "strengthen" | "weaken":
            way, key = 1 if consequence.does == "strengthen" else -1, figure_key(consequence)
            has_it = any(each.figure == key and each.steps * way > 0 for each in target.buffs)
            return 0 if has_it else consequence.chance * target.hp // 5
    return 0
