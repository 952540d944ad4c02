"""The battle's state machine. It waits for the order of whoever's turn it is, and gives the next battle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine.model.enemies import Outcome
from engine.model.frozen import FrozenMap
from engine.model.items import Effect, Role
from engine.model.project import Project
from engine.model.troops import Moment
from engine.rules.battle import order_of_play
from engine.rules.battle.effects import Combatants, figures_of, is_kept_from, plain_attack, statuses_of
from engine.state.battle import FOES, FULL_GAUGE, PARTY, Battle, Beat, Order
from engine.state.copying import changed
from engine.state.members import stands
from engine.state.transaction import Transaction

_MOST_IDLE_TURNS = 2000  # if nobody can act for so long, the party has lost


class OrderError(ValueError):
    """The fighter cannot do that."""


def effect_of(project: Project, battle: Battle, order: Order) -> Effect | None:
    """None for defending and fleeing, and for what the fighter lacks or cannot use now."""
    actor = battle.actor
    if order.action == "attack":
        return plain_attack(project.settings.attack_formula, actor.element)
    effect = None
    ability = project.abilities.get(order.what or "")
    if order.action == "ability" and ability and ability.id in actor.abilities:
        if ability.cost <= actor.mp and not is_kept_from(project, actor, "abilities"):
            effect = ability.effect
    elif order.action == "item" and actor.side == PARTY and battle.items.get(order.what or ""):
        item = project.items.get(order.what or "")
        effect = item.effect if item and item.role is Role.CONSUMABLE else None
    return effect if effect and effect.works(in_battle=True) else None


def act(combatants: Combatants, battle: Battle, order: Order) -> Battle:
    """Raises OrderError. The battle has an outcome if this has ended it."""
    project, who = combatants.project, battle.queue[0]
    if order.action == "defend":
        combatants.change(who, defending=True)
        combatants.tell("defends", who)
    elif order.action == "flee":
        if not battle.can_flee or battle.actor.side != PARTY:
            raise OrderError("there is no fleeing from this battle")
        if combatants.roll(100) < _flight_chance(project, battle):
            combatants.tell("fled")
            return replace(battle, outcome="fled")
        combatants.tell("caught")
        battle = replace(battle, failed_flights=battle.failed_flights + 1)
    else:
        if (effect := effect_of(project, battle, order)) is None:
            raise OrderError(f"{battle.actor.name} cannot use that")
        battle = _pay(combatants, battle, order, effect)
        combatants.apply(effect, who, order.target)
    return battle


def _flight_chance(project: Project, battle: Battle) -> int:
    """In percent: 60 between sides that are equally quick, and 20 more for each try that has failed."""
    ours, theirs = (
        1 + max(figures_of(project, battle.fighters[n])["agility"] for n in battle.standing(side))
        for side in (PARTY, FOES)
    )
    return max(10, 120 * ours // (ours + theirs)) + 20 * battle.failed_flights


def _pay(combatants: Combatants, battle: Battle, order: Order, effect: Effect) -> Battle:
    who, key = battle.queue[0], order.what or ""
    if order.action == "attack":
        combatants.tell("attacks", who)
    elif order.action == "ability":
        ability = combatants.project.abilities[key]
        combatants.change(who, mp=battle.actor.mp - ability.cost)
        combatants.tell("uses", who, sound=effect.sound, thing=combatants.voice.name(ability))
    else:
        item = combatants.project.items[key]
        combatants.tell("uses", who, sound=effect.sound, thing=combatants.voice.name(item))
        left = battle.items[key] - 1
        return replace(battle, items=battle.items.set(key, left) if left else battle.items.without(key))
    return battle


def _end_turn(combatants: Combatants, who: int) -> None:
    """Its status effects do their work, and run down."""
    for status in statuses_of(combatants.project, combatants.fighters[who]):
        fighter = combatants.fighters[who]
        if status.hp_each_turn and fighter.hp:
            amount = max(1, fighter.max_hp * abs(status.hp_each_turn) // 100)
            if status.hp_each_turn > 0:
                combatants.heal(who, amount)
            else:
                combatants.hurt(who, amount)
    for ailment in combatants.fighters[who].ailments:
        if ailment.turns == 1 and ailment.status in combatants.project.statuses:
            combatants.cure(who, combatants.project.statuses[ailment.status])
    if ailments := combatants.fighters[who].ailments:
        combatants.change(who, ailments=tuple(each.swap(turns=max(0, each.turns - 1)) for each in ailments))


def begin(transaction: Transaction, seat: int, battle: Battle) -> Battle:
    """Announces the enemies, and goes on to the first turn."""
    combatants, foes = Combatants(transaction, seat, battle.fighters, battle.dice), battle.standing(FOES)
    combatants.tell("appears" if len(foes) == 1 else "appear", name=battle.fighters[foes[0]].name)
    return _next_turn(combatants, battle)


def play(transaction: Transaction, seat: int, battle: Battle, order: Order) -> Battle:
    """Raises OrderError. Of the transaction it only reads variables and the language."""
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
    if order.action != "defend" and effect_of(combatants.project, battle, order) is None:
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
        battle = after_use(battle, who, effect, combatants.beats[told:])
    _end_turn(combatants, who)
    return order_of_play.after_turn(battle)


def after_use(battle: Battle, user: int, effect: Effect, beats: Sequence[Beat]) -> Battle:
    """Notes who has used it on whom, and the event that it calls. The first beat is the user's."""
    target = next((beat.about for beat in beats[1:] if beat.about is not None), None)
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
        if fighter.defending:
            combatants.change(battle.queue[0], defending=False)
        can_act = fighter.hp > 0 and not is_kept_from(combatants.project, fighter, "acting")
        if can_act and (battle.choosing or battle.order != "all_orders_first"):
            return _after(combatants, battle)
        if battle.choosing:
            battle = changed(battle, queue=battle.queue[1:])
        else:
            battle, passed = _turn_without_asking(combatants, battle, can_act), None
    combatants.tell("lost")
    return _ended(combatants, changed(battle, round=last_round), "lost")


def _turn_without_asking(combatants: Combatants, battle: Battle, can_act: bool) -> Battle:
    """The order that was given for the round is carried out, if there is one and it is still possible."""
    who, order = battle.queue[0], dict(battle.plans).get(battle.queue[0])
    battle = changed(battle, fighters=tuple(combatants.fighters))
    if can_act and order and (order.action == "defend" or effect_of(combatants.project, battle, order)):
        return _take_turn(combatants, battle, order)
    if battle.actor.hp:
        if order or not can_act:
            combatants.tell("cannot_act", who)
        _end_turn(combatants, who)
    return order_of_play.after_turn(battle, battle.idle_turns + 1)


def _ended(combatants: Combatants, battle: Battle, outcome: Outcome) -> Battle:
    return _after(combatants, battle, queue=(), outcome=outcome, moment=None, choosing=False)


def _after(combatants: Combatants, battle: Battle, **changes: Any) -> Battle:
    fighters, beats = tuple(combatants.fighters), tuple(combatants.beats)
    return changed(battle, fighters=fighters, dice=combatants.dice, beats=beats, **changes)
