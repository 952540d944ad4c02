"""The Intelligences that give fighters their orders: a player's, the computer's and the enemies'."""

from abc import abstractmethod
from operator import attrgetter

from engine.model.actors import Intelligence
from engine.rules.battle.amounts import suits
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.draft import BattleDraft, without_planned
from engine.rules.battle.effects import at_random, likely_targets
from engine.rules.battle.judging import best_order, order_of
from engine.rules.battle.moves import BattleMove
from engine.state import random
from engine.state.battle import FOES, Battle, Order
from engine.state.transaction import Transaction

_ATTACK = Order("attack")
_OWN_DICE = 0x5DEECE66D  # keeps a choice apart from the rolls that follow it
_HP = attrgetter("hp")


class Tactics(Intelligence):
    """Decides for a fighter. None is registered, since no entity on a map can be given one."""

    @abstractmethod
    def decide(self, transaction: Transaction, battle: Battle) -> Order | None:
        """The order of whoever's turn it is, the same for the same battle. None leaves it to the player."""

    def choose(self, draft: BattleDraft, actor: Combatant) -> Order | None:
        """`decide` for a draft, which it leaves as it is."""
        return self.decide(draft.transaction, draft.commit())

    def options(self, draft: BattleDraft, actor: Combatant) -> list[Order | None]:
        """All that it may `choose`, however the dice fall."""
        return [self.choose(draft, actor)]


class ByThePlayer(Tactics):
    """Waits for an order from the battle's menus."""

    def decide(self, transaction: Transaction, battle: Battle) -> None:
        return None


class _Automatic(Tactics):
    """Reads the draft itself, which saves making a battle of it at every turn."""

    def decide(self, transaction: Transaction, battle: Battle) -> Order:
        draft = BattleDraft(transaction, 0, battle)
        return self.choose(draft, draft.fighters[draft.queue[0]])

    @abstractmethod
    def choose(self, draft: BattleDraft, actor: Combatant) -> Order: ...


class ByTheComputer(_Automatic):
    """Does the most that it can with all its abilities and, unless it acts alone, the party's items."""

    def choose(self, draft: BattleDraft, actor: Combatant) -> Order:
        profile, items = actor.profile, draft.battle.items
        options = []
        if profile.can_always_attack or actor.can_attack():
            options.append((profile.attack, draft.targets_for(profile.attack, actor)))
        for move in profile.abilities.values():
            if actor.can_pay(move):
                options.append((move, draft.targets_for(move, actor)))
        if items and actor.side != FOES and not profile.acts_alone:
            if draft.choosing:
                items = without_planned(draft.project, items, draft.plans)
            for key in sorted(items):
                if items[key] and (use := profile.item_move(key)):
                    options.append((use, draft.targets_for(use, actor)))
        return best_order(draft, actor, options)


class _Cunning(_Automatic):
    def choose(self, draft: BattleDraft, actor: Combatant) -> Order:
        return best_order(draft, actor, _enemy_moves(draft, actor)[0].items())


class _AtRandom(_Automatic):
    """Picks a move by the weights. What helps goes to whoever has the least HP."""

    def choose(self, draft: BattleDraft, actor: Combatant) -> Order:
        targets, weights = _enemy_moves(draft, actor)
        number, dice = random.draw(draft.dice ^ _OWN_DICE, sum(weights.values()))
        for move in weights:
            number -= weights[move]
            if number < 0:
                break
        if not targets[move]:
            return order_of(move.action, move.what, None)
        able = self.victims(targets[move]) if move.hostile else self.helped(targets[move])
        target = at_random(able, dice)[0] if len(able) > 1 else able[0]
        return order_of(move.action, move.what, target.number)

    def options(self, draft: BattleDraft, actor: Combatant) -> list[Order | None]:
        orders: list[Order | None] = []
        for move, able in _enemy_moves(draft, actor)[0].items():
            aimed = able and likely_targets(self.victims(able) if move.hostile else self.helped(able))
            orders += (order_of(move.action, move.what, each.number) for each in aimed)
            if not able:
                orders.append(order_of(move.action, move.what, None))
        return orders

    def victims(self, able: list[Combatant]) -> list[Combatant]:
        """Those of them between whom chance decides."""
        return able

    def helped(self, able: list[Combatant]) -> list[Combatant]:
        """The same of those allies."""
        return [min(able, key=_HP)]


class _WhollyAtRandom(_AtRandom):
    """It may also waste a turn on raising the fallen when none has."""

    def helped(self, able: list[Combatant]) -> list[Combatant]:
        return able


class _PicksOnTheWeak(_AtRandom):
    def victims(self, able: list[Combatant]) -> list[Combatant]:
        return [min(able, key=_HP)]


class _GoesForTheStrong(_AtRandom):
    def victims(self, able: list[Combatant]) -> list[Combatant]:
        return [max(able, key=_HP)]


PLAYER, COMPUTER = ByThePlayer(), ByTheComputer()
ENEMY_TACTICS: dict[str, Tactics] = {  # by the values of `Enemy.intelligence`
    "random": _AtRandom(),
    "picks_on_the_weak": _PicksOnTheWeak(),
    "goes_for_the_strong": _GoesForTheStrong(),
    "cunning": _Cunning(),
    "wholly_random": _WhollyAtRandom(),
}


def next_order(
    transaction: Transaction, battle: Battle, party: Tactics = PLAYER, seat: int = 0
) -> Order | None:
    """The `order_for` a battle. No item is in it that another has already been told to use."""
    return order_for(BattleDraft(transaction, seat, battle), party)


def order_for(draft: BattleDraft, party: Tactics, actor: Combatant | None = None) -> Order | None:
    """Asks that one's Intelligence, or whoever's turn it is. A deleted enemy is left to the computer."""
    actor = actor or draft.fighters[draft.queue[0]]
    profile = actor.profile
    if profile.compulsion:
        return _ATTACK
    tactics = party
    if profile.intelligence:
        tactics = ENEMY_TACTICS[profile.intelligence]
    elif profile.acts_alone or actor.side == FOES:
        tactics = COMPUTER
    order = tactics.choose(draft, actor)
    if not profile.can_always_attack and order and order.action == "attack" and not actor.can_attack():
        return Order("defend")  # there was nothing else
    return order


def possible_orders(draft: BattleDraft, actor: Combatant) -> list[Order]:
    """All that `order_for` may give, however the dice fall. None for one whom the player commands."""
    order = order_for(draft, PLAYER, actor)
    if order is None or actor.profile.compulsion or not actor.profile.intelligence:
        return [order] if order else []
    orders = filter(None, ENEMY_TACTICS[actor.profile.intelligence].options(draft, actor))
    is_unarmed = not actor.can_attack()
    return [Order("defend") if each.action == "attack" and is_unarmed else each for each in orders]


def _enemy_moves(
    draft: BattleDraft, actor: Combatant
) -> tuple[dict[BattleMove, list[Combatant]], dict[BattleMove, int]]:
    """The targets and the weights of its possible moves, from all their listings. With none it attacks."""
    profile, possible = actor.profile, []
    for move, weight, below_hp, condition in profile.listed_moves:
        if actor.hp * 100 <= actor.max_hp * below_hp and actor.can_pay(move):
            able = draft.targets_for(move, actor)
            is_in_vain = not able and profile.intelligence == "wholly_random"
            if condition:
                able = [each for each in able if suits(draft, condition, actor, each)]
                is_in_vain = is_in_vain and suits(draft, condition, actor, actor)
            if able or is_in_vain:
                possible.append((move, able, weight))
    if not possible:
        return {profile.attack: draft.targets_for(profile.attack, actor)}, {profile.attack: 1}
    if profile.weight_gap:
        floor = max(weight for _, _, weight in possible) - profile.weight_gap
        possible = [(move, able, weight - floor) for move, able, weight in possible if weight > floor]
    targets: dict[BattleMove, list[Combatant]] = {}
    weights: dict[BattleMove, int] = {}
    for move, able, weight in possible:
        if move in targets:
            targets[move] = [each for each in draft.fighters if each in able or each in targets[move]]
            weights[move] += weight
        else:
            targets[move], weights[move] = able, weight
    return targets, weights
