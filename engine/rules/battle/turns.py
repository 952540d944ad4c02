"""The battle's state machine. It waits for the order of whoever's turn it is, and gives the next battle."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from engine.model.enemies import Outcome
from engine.model.frozen import FrozenMap
from engine.model.items import Effect
from engine.model.troops import Moment
from engine.rules.battle import order_of_play
from engine.rules.battle.actions import OrderError, act, effect_of
from engine.rules.battle.effects import Combatants, candidates
from engine.rules.battle.figures import compulsion_of, is_kept_from, statuses_of
from engine.rules.battle.surprise import with_opening_decided
from engine.rules.battle.upkeep import end_turn, hand_out_resources
from engine.state.battle import FOES, FULL_GAUGE, PARTY, Battle, Beat, Order
from engine.state.copying import changed
from engine.state.members import stands
from engine.state.transaction import Transaction

_MOST_IDLE_TURNS = 2000  # if nobody can act for so long, the party has lost


def begin(transaction: Transaction, seat: int, battle: Battle) -> Battle:
    """Announces the enemies, and goes on to the first turn."""
    combatants, foes = Combatants(transaction, seat, battle.fighters, battle.dice), battle.standing(FOES)
    hand_out_resources(combatants, range(len(battle.fighters)))
    combatants.tell("appears" if len(foes) == 1 else "appear", name=battle.fighters[foes[0]].name)
    if battle.opening == "by_chance":
        battle = with_opening_decided(combatants, battle)
    if battle.opening != "even":
        combatants.tell(battle.opening)
    return _next_turn(combatants, battle)


def play(transaction: Transaction, seat: int, battle: Battle, order: Order) -> Battle:
    """Raises OrderError. In the transaction it changes only members who grow or learn, and notes faults."""
    combatants = Combatants(transaction, seat, battle.fighters, battle.dice)
    combatants.roll(1)  # the computer's choices follow from the dice, so they must move at every turn
    take = _plan if battle.choosing else _take_turn
    return _next_turn(combatants, take(combatants, battle, order))


def go_on(transaction: Transaction, seat: int, battle: Battle, most_ticks: int = FULL_GAUGE) -> Battle:
    """For a battle that waits for no order: it begins, leaves its moment, or has its gauges fill."""
    if not battle.round:
        return begin(transaction, seat, battle)
    combatants = Combatants(transaction, seat, battle.fighters, battle.dice)
    if battle.called_off:
        return _ended(combatants, battle, battle.called_off)
    if battle.moment:
        return _next_turn(combatants, changed(battle, moment=None), passed=battle.moment)
    battle = order_of_play.with_gauges_filled(combatants, battle, most_ticks)
    return _next_turn(combatants, battle) if battle.queue or order_of_play.is_round_over(battle) else battle


def break_in(transaction: Transaction, seat: int, battle: Battle) -> Battle:
    """On to what running gauges have put before the player's order: another's turn, or the round's end."""
    return _next_turn(Combatants(transaction, seat, battle.fighters, battle.dice), battle)


def awaits_an_order(battle: Battle) -> bool:
    """Otherwise it is over, or is to `go_on`."""
    return bool(battle.queue) and not battle.moment


def items_at_hand(battle: Battle) -> FrozenMap[str, int]:
    """Without those that others have been told to use in this round."""
    if not battle.choosing:
        return battle.items
    planned = Counter(order.what for _, order in battle.plans if order.action == "item")
    return FrozenMap(
        {key: count - planned[key] for key, count in battle.items.items() if count > planned[key]}
    )


def without_last_order(battle: Battle) -> Battle:
    """While orders are given for a round, it is the turn of the one before again."""
    return changed(battle, queue=(battle.plans[-1][0], *battle.queue), plans=battle.plans[:-1])


def _plan(combatants: Combatants, battle: Battle, order: Order) -> Battle:
    """Fleeing is tried at once, and if it fails the round is the enemies' alone."""
    if order.action == "flee":
        foes = tuple(who for who in battle.queue if battle.fighters[who].side == FOES)
        return changed(act(combatants, battle, order), queue=foes, plans=())
    is_free = order.action == "defend" or compulsion_of(combatants.project, battle.actor)
    if not is_free and effect_of(combatants.project, battle, order) is None:
        raise OrderError(f"{battle.actor.name} cannot use that")
    return changed(
        battle, queue=battle.queue[1:], plans=(*battle.plans, (battle.queue[0], order)), idle_turns=0
    )


def _take_turn(combatants: Combatants, battle: Battle, order: Order) -> Battle:
    who, effect, told = battle.queue[0], effect_of(combatants.project, battle, order), len(combatants.beats)
    battle = act(combatants, battle, order)
    if battle.outcome:
        return battle
    if effect:
        battle = after_use(battle, who, effect, combatants.beats[told:], order.target)
    if more := order_of_play.actions_after_this(combatants, battle):
        return changed(battle, actions_left=more, turn=battle.turn + 1, idle_turns=0, calls_this_turn=0)
    end_turn(combatants, who)
    return order_of_play.after_turn(battle)


def after_use(
    battle: Battle, user: int, effect: Effect, beats: Sequence[Beat], aimed: int | None = None
) -> Battle:
    """Notes who has used it on whom, and the event that it calls. The first beat is the user's."""
    target = next((beat.about for beat in beats[1:] if beat.about is not None), None)
    if target is None and (able := candidates(battle.fighters, user, effect.aim)):  # it only calls its event
        target = aimed if aimed in able else able[0]
    calls = (*battle.calls, effect.event) if effect.event and effect.calls_in_battle else battle.calls
    return changed(battle, last_user=user, last_target=target, calls=calls)


def _can_fight_on(combatants: Combatants, side: int) -> bool:
    own = (each for each in combatants.fighters if each.side == side)
    return any(stands(combatants.project, each.hp, each.ailments) for each in own)


def _moment_of(combatants: Combatants, battle: Battle) -> Moment:
    if not _can_fight_on(combatants, PARTY):
        return "defeat"
    if not _can_fight_on(combatants, FOES):
        return "victory"
    return "end_of_round" if order_of_play.is_round_over(battle) else "between_turns"


def _next_turn(combatants: Combatants, battle: Battle, passed: Moment | None = None) -> Battle:
    """On to someone who can be given an order, a moment for scripts, gauges that must fill, or the end.

    The scripts of the moment that is `passed` have just run.
    """
    if battle.outcome:
        return _ended(combatants, battle, battle.outcome)
    troop = combatants.project.troops.get(battle.troop)
    has_pages = bool(troop and troop.pages)
    last_round = battle.round  # of a battle that ends before anyone gives another order
    while battle.idle_turns < _MOST_IDLE_TURNS:
        moment = _moment_of(combatants, battle)
        if (battle.calls or (has_pages and moment != passed)) and battle.round:
            return _after(combatants, battle, moment=moment)
        if moment == "defeat":
            if any(each.side == PARTY and each.escaped_with for each in combatants.fighters):
                combatants.tell("fled")
                return _ended(combatants, changed(battle, round=last_round), "fled")
            break
        if moment == "victory":
            return _ended(combatants, changed(battle, round=last_round), "won")
        if moment == "end_of_round":
            battle, passed = order_of_play.next_round(combatants, battle), None
            if has_pages:
                continue
        if battle.choosing and not battle.queue:
            battle = order_of_play.with_all_orders_given(combatants, battle)
        if not battle.queue:
            return _after(combatants, battle)
        fighter = combatants.fighters[battle.queue[0]]
        if fighter.defending and not battle.actions_left:
            combatants.change(battle.queue[0], defending=False)
        can_act = fighter.hp > 0 and not is_kept_from(combatants.project, fighter, "acting")
        if can_act and (battle.choosing or battle.order != "all_orders_first"):
            return _after(combatants, battle)
        if battle.choosing:
            battle = changed(battle, queue=battle.queue[1:])
        else:
            battle, passed = _turn_without_asking(combatants, battle, can_act), None
            if battle.outcome:
                return _ended(combatants, battle, battle.outcome)
    combatants.tell("lost")
    return _ended(combatants, changed(battle, round=last_round), "lost")


def _turn_without_asking(combatants: Combatants, battle: Battle, can_act: bool) -> Battle:
    """The order that was given for the round is carried out, if there is one and it is still possible."""
    who, orders = battle.queue[0], order_of_play.planned_orders(battle)
    order = orders[0] if orders else None
    battle = changed(battle, fighters=tuple(combatants.fighters))
    if can_act and order and compulsion_of(combatants.project, battle.actor):
        return _take_turn(combatants, battle, Order("attack"))
    if can_act and order and (order.action == "defend" or effect_of(combatants.project, battle, order)):
        return _take_turn(combatants, battle, order)
    if battle.actor.hp:
        if order or not can_act:
            _tell_why_not(combatants, who)
        if can_act and len(orders) > 1:
            return changed(battle, actions_left=len(orders) - 1)
        end_turn(combatants, who)
    return order_of_play.after_turn(battle, battle.idle_turns + 1)


def _tell_why_not(combatants: Combatants, who: int) -> None:
    for status in statuses_of(combatants.project, combatants.fighters[who]):
        if status.prevents == "acting" and status.while_it_lasts:
            combatants.tell_own("cannot_act", who, status, status.while_it_lasts)
            return
    combatants.tell("cannot_act", who)


def _ended(combatants: Combatants, battle: Battle, outcome: Outcome) -> Battle:
    return _after(combatants, battle, queue=(), outcome=outcome, moment=None, choosing=False)


def _after(combatants: Combatants, battle: Battle, **changes: Any) -> Battle:
    fighters, beats = tuple(combatants.fighters), tuple(combatants.beats)
    return changed(battle, fighters=fighters, dice=combatants.dice, beats=beats, **changes)
