"""The Intelligences that give fighters their orders: a player's, the computer's and the enemies'."""

from abc import abstractmethod

from engine.model.actors import Intelligence
from engine.model.items import Effect
from engine.model.project import Project
from engine.rules.battle.effects import candidates, expected
from engine.rules.battle.turns import effect_of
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
    """Does the most that it can with all its abilities and the party's items."""

    def decide(self, transaction: Transaction, battle: Battle) -> Order:
        abilities = [Order("ability", key) for key in battle.actor.abilities]
        items = [Order("item", key) for key in sorted(battle.items)]
        return _best(transaction, battle, [_ATTACK, *abilities, *items])


class _Cunning(Tactics):
    def decide(self, transaction: Transaction, battle: Battle) -> Order:
        return _best(transaction, battle, list(_enemy_moves(transaction.project, battle)))


class _AtRandom(Tactics):
    """Picks a move by the weights. What helps goes to whoever has the least HP."""

    def decide(self, transaction: Transaction, battle: Battle) -> Order:
        moves = _enemy_moves(transaction.project, battle)
        number, dice = random.draw(battle.dice ^ _OWN_DICE, sum(moves.values()))
        order = list(moves)[random.weighted(list(moves.values()), number)]
        effect = effect_of(transaction.project, battle, order)
        assert effect
        hp = {n: battle.fighters[n].hp for n in candidates(battle.fighters, battle.queue[0], effect.aim)}
        target = self.victim(hp, dice) if effect.aim.hostile else min(hp, key=hp.__getitem__)
        return Order(order.action, order.what, target)

    def victim(self, hp: dict[int, int], dice: int) -> int:
        """One of the fighters whose HP is given."""
        return list(hp)[random.draw(dice, len(hp))[0]]


class _PicksOnTheWeak(_AtRandom):
    def victim(self, hp: dict[int, int], dice: int) -> int:
        return min(hp, key=hp.__getitem__)


class _GoesForTheStrong(_AtRandom):
    def victim(self, hp: dict[int, int], dice: int) -> int:
        return max(hp, key=hp.__getitem__)


PLAYER, COMPUTER = ByThePlayer(), ByTheComputer()
ENEMY_TACTICS: dict[str, Tactics] = {  # by the values of `Enemy.intelligence`
    "random": _AtRandom(),
    "picks_on_the_weak": _PicksOnTheWeak(),
    "goes_for_the_strong": _GoesForTheStrong(),
    "cunning": _Cunning(),
}


def next_order(transaction: Transaction, battle: Battle, party: Tactics = PLAYER) -> Order | None:
    """Asks the Intelligence of whoever's turn it is. An enemy that was deleted is left to the computer."""
    tactics = party
    if battle.actor.side == FOES:
        enemy = transaction.project.enemies.get(battle.actor.record)
        tactics = ENEMY_TACTICS[enemy.intelligence] if enemy else COMPUTER
    return tactics.decide(transaction, battle)


def _enemy_moves(project: Project, battle: Battle) -> dict[Order, int]:
    """Those that it can make now, each with the weights of all its listings. With none it attacks."""
    actor, weights = battle.actor, dict[Order, int]()
    for move in project.enemies[actor.record].moves:
        order = Order("ability", move.ability) if move.ability else _ATTACK
        effect = effect_of(project, battle, order)
        is_due = move.weight and actor.hp * 100 <= actor.max_hp * move.below_hp
        if is_due and effect and candidates(battle.fighters, battle.queue[0], effect.aim):
            weights[order] = weights.get(order, 0) + move.weight
    return weights or {_ATTACK: 1}


def _best(transaction: Transaction, battle: Battle, orders: list[Order]) -> Order:
    """Of equals the first, which is the cheapest."""
    worths: list[tuple[int, Order]] = []
    for order in orders:
        if effect := effect_of(transaction.project, battle, order):
            able = candidates(battle.fighters, battle.queue[0], effect.aim)
            each = {n: _worth(transaction, effect, battle.actor, battle.fighters[n]) for n in able}
            if effect.aim.single:
                worths += [(worth, Order(order.action, order.what, n)) for n, worth in each.items()]
            else:
                worths.append((sum(each.values()), order))
    return max(worths, key=lambda entry: entry[0], default=(0, _ATTACK))[1]


def _worth(transaction: Transaction, effect: Effect, user: Fighter, target: Fighter) -> int:
    """In hundredths of an HP. Finishing a foe counts double, and healing only for those in danger."""
    worth = 0
    if effect.does == "damage" and effect.aim.hostile:
        amount = expected(transaction, effect, user, target)[0]
        harm = 2 * target.hp if amount >= target.hp else amount
        worth = effect.accuracy * harm - target.hp * 50 // target.max_hp
    elif effect.does == "heal_hp" and target.hp * 100 < target.max_hp * 40:
        worth = 250 * min(expected(transaction, effect, user, target)[0], target.max_hp - target.hp)
    if not (effect.inflicts or effect.cures):
        return worth
    has = {ailment.status for ailment in target.ailments}
    if effect.inflicts and effect.inflicts not in (*has, *target.affinities.immune_to):
        worth += effect.chance * target.hp // 4
    return worth + 25 * target.max_hp * len(has.intersection(effect.cures))
