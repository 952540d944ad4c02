"""The Intelligences that give fighters their orders: a player's, the computer's and the enemies'."""

from abc import abstractmethod
from collections.abc import Sequence

from engine.model.actors import Intelligence
from engine.model.enemies import EnemyMove
from engine.model.project import Project
from engine.rules.battle.actions import acts_alone, effect_of
from engine.rules.battle.amounts import holds, reader_for
from engine.rules.battle.effects import at_random, attack_of, candidates
from engine.rules.battle.figures import abilities_of, compulsion_of, has_trait
from engine.rules.battle.judging import PossibleOrder, best_order
from engine.state import random
from engine.state.battle import FOES, Battle, Fighter, Order
from engine.state.transaction import Transaction

_ATTACK = Order("attack")
_OWN_DICE = 0x5DEECE66D  # keeps a choice apart from the rolls that follow it


class Tactics(Intelligence):
    """Decides for a fighter. None is registered, since no entity on a map can be given one."""

    @abstractmethod
    def decide(self, transaction: Transaction, battle: Battle) -> Order | None:
        """The order of whoever's turn it is, the same for the same battle. None leaves it to the player."""


class ByThePlayer(Tactics):
    """Waits for an order from the battle's menus."""

    def decide(self, transaction: Transaction, battle: Battle) -> None:
        return None


class ByTheComputer(Tactics):
    """Does the most that it can with all its abilities and, unless it acts alone, the party's items."""

    def decide(self, transaction: Transaction, battle: Battle) -> Order:
        project, options = transaction.project, []
        orders = [_ATTACK, *(Order("ability", key) for key in abilities_of(project, battle.actor))]
        if battle.items and not acts_alone(project, battle.actor):
            orders += [Order("item", key) for key in sorted(battle.items)]
        for order in orders:
            if effect := effect_of(project, battle, order):
                options.append(
                    PossibleOrder(order, effect, candidates(battle.fighters, battle.queue[0], effect.aim))
                )
        return best_order(transaction, battle, options)


class _Cunning(Tactics):
    def decide(self, transaction: Transaction, battle: Battle) -> Order:
        return best_order(transaction, battle, _enemy_moves(transaction, battle))


class _AtRandom(Tactics):
    """Picks a move by the weights. What helps goes to whoever has the least HP."""

    def decide(self, transaction: Transaction, battle: Battle) -> Order:
        moves = _enemy_moves(transaction, battle)
        weights = [move.weight for move in moves]
        number, dice = random.draw(battle.dice ^ _OWN_DICE, sum(weights))
        order, effect, able, _ = moves[random.weighted(weights, number)]
        if effect.aim.hostile:
            return Order(
                order.action, order.what, self.victim(transaction.project, battle.fighters, able, dice)
            )
        return Order(order.action, order.what, min(able, key=lambda n: battle.fighters[n].hp))

    def victim(self, project: Project, fighters: Sequence[Fighter], able: list[int], dice: int) -> int:
        """One of the fighters whose numbers are given."""
        return at_random(project, fighters, able, dice)[0]


class _PicksOnTheWeak(_AtRandom):
    def victim(self, project: Project, fighters: Sequence[Fighter], able: list[int], dice: int) -> int:
        return min(able, key=lambda n: fighters[n].hp)


class _GoesForTheStrong(_AtRandom):
    def victim(self, project: Project, fighters: Sequence[Fighter], able: list[int], dice: int) -> int:
        return max(able, key=lambda n: fighters[n].hp)


PLAYER, COMPUTER = ByThePlayer(), ByTheComputer()
ENEMY_TACTICS: dict[str, Tactics] = {  # by the values of `Enemy.intelligence`
    "random": _AtRandom(),
    "picks_on_the_weak": _PicksOnTheWeak(),
    "goes_for_the_strong": _GoesForTheStrong(),
    "cunning": _Cunning(),
}


def next_order(transaction: Transaction, battle: Battle, party: Tactics = PLAYER) -> Order | None:
    """Asks the Intelligence of whoever's turn it is. An enemy that was deleted is left to the computer."""
    if compulsion_of(transaction.project, battle.actor):
        return _ATTACK
    tactics = COMPUTER if acts_alone(transaction.project, battle.actor) else party
    if battle.actor.side == FOES:
        enemy = transaction.project.enemies.get(battle.actor.record)
        tactics = ENEMY_TACTICS[enemy.intelligence] if enemy else COMPUTER
    order = tactics.decide(transaction, battle)
    if order and order.action == "attack" and has_trait(transaction.project, battle.actor, "seals_attack"):
        return Order("defend")  # there was nothing else
    return order


def _enemy_moves(transaction: Transaction, battle: Battle) -> list[PossibleOrder]:
    """Its possible moves, with the weights and targets of all their listings. With none it attacks."""
    project, actor, options = transaction.project, battle.actor, dict[str | None, PossibleOrder]()
    enemy, possible = project.enemies[actor.record], []
    for move in enemy.moves:
        is_due = move.weight and actor.hp * 100 <= actor.max_hp * move.below_hp
        if is_due and (option := _option_for(transaction, battle, move)):
            possible.append(option)
    if not possible:
        attack = attack_of(project, actor)
        return [PossibleOrder(_ATTACK, attack, candidates(battle.fighters, battle.queue[0], attack.aim))]
    if enemy.weight_gap:
        floor = max(each.weight for each in possible) - enemy.weight_gap
        possible = [each._replace(weight=each.weight - floor) for each in possible if each.weight > floor]
    for option in possible:
        if earlier := options.get(option.order.what):
            able = sorted({*earlier.targets, *option.targets})
            option = option._replace(targets=able, weight=earlier.weight + option.weight)
        options[option.order.what] = option
    return list(options.values())


def _option_for(transaction: Transaction, battle: Battle, move: EnemyMove) -> PossibleOrder | None:
    order = Order("ability", move.ability) if move.ability else _ATTACK
    if (effect := effect_of(transaction.project, battle, order)) is None:
        return None
    able = candidates(battle.fighters, battle.queue[0], effect.aim)
    if move.when != "true":
        able = [
            n for n in able if holds(move.when, reader_for(transaction, battle.actor, battle.fighters[n]))
        ]
    return PossibleOrder(order, effect, able, move.weight) if able else None
