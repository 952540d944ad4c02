"""The orders that the battle's menus let a player give."""

from collections.abc import Iterator

from engine.rules.battle.combatant import Combatant
from engine.rules.battle.draft import BattleDraft, without_planned
from engine.rules.battle.moves import BattleMove
from engine.state.battle import PARTY, Order

DEFEND, FLEE = Order("defend"), Order("flee")


def is_the_players_turn(draft: BattleDraft) -> bool:
    """For a draft that awaits an order."""
    actor = draft.fighters[draft.queue[0]]
    return actor.side == PARTY and not actor.profile.acts_alone


def usable_moves(draft: BattleDraft, actor: Combatant) -> Iterator[BattleMove]:
    """Their attack, abilities and items, as far as they can pay for them."""
    if actor.can_attack():
        yield actor.profile.attack
    yield from filter(actor.can_pay, actor.profile.abilities.values())
    items = draft.battle.items
    if draft.choosing and items:
        items = without_planned(draft.project, items, draft.plans)
    yield from filter(None, (actor.profile.item_move(key) for key in sorted(items) if items[key]))


def orders_with(draft: BattleDraft, actor: Combatant, move: BattleMove) -> list[Order]:
    """One for each target. As in the menus, none is named where there is no choice."""
    able = draft.targets_for(move, actor)
    if move.single and len(able) > 1:
        return [Order(move.action, move.what, each.number) for each in able]
    return [Order(move.action, move.what)] if able else []


def player_orders(draft: BattleDraft) -> list[Order]:
    """All, for whoever's turn it is. There is always one."""
    actor = draft.fighters[draft.queue[0]]
    orders = [order for move in usable_moves(draft, actor) for order in orders_with(draft, actor, move)]
    if actor.can_defend():
        orders.append(DEFEND)
    if draft.battle.can_flee:
        orders.append(FLEE)
    return orders or [DEFEND]
