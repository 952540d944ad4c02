"""The battle's state machine. It waits for the order of whoever's turn it is, and gives the next battle."""

from dataclasses import replace
from typing import Any

from engine.model.enemies import Outcome
from engine.model.items import Effect, Role
from engine.model.project import Project
from engine.rules.battle.effects import Combatants, figures_of, is_kept_from, plain_attack, statuses_of
from engine.state.battle import FOES, PARTY, Battle, Order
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


def begin(transaction: Transaction, seat: int, battle: Battle) -> Battle:
    """Announces the enemies, and goes on to the first turn."""
    combatants, foes = Combatants(transaction, seat, battle.fighters, battle.dice), battle.standing(FOES)
    combatants.tell("appears" if len(foes) == 1 else "appear", name=battle.fighters[foes[0]].name)
    return _next_turn(combatants, battle, ())


def play(transaction: Transaction, seat: int, battle: Battle, order: Order) -> Battle:
    """Raises OrderError. Of the transaction it only reads variables and the language."""
    project, who = transaction.project, battle.queue[0]
    combatants = Combatants(transaction, seat, battle.fighters, battle.dice)
    combatants.roll(1)  # the computer's choices follow from the dice, so they must move at every turn
    if order.action == "defend":
        combatants.change(who, defending=True)
        combatants.tell("defends", who)
    elif order.action == "flee":
        if not battle.can_flee or battle.actor.side != PARTY:
            raise OrderError("there is no fleeing from this battle")
        if combatants.roll(100) < _flight_chance(project, battle):
            combatants.tell("fled")
            return _ended(combatants, battle, "fled")
        combatants.tell("caught")
        battle = replace(battle, failed_flights=battle.failed_flights + 1)
    else:
        if (effect := effect_of(project, battle, order)) is None:
            raise OrderError(f"{battle.actor.name} cannot use that")
        battle = _pay(combatants, battle, order, effect)
        combatants.apply(effect, who, order.target)
    _end_turn(combatants, who)
    return _next_turn(combatants, battle, battle.queue[1:])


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


def _can_fight_on(combatants: Combatants, side: int) -> bool:
    own = (each for each in combatants.fighters if each.side == side)
    return any(stands(combatants.project, each.hp, each.ailments) for each in own)


def _next_turn(combatants: Combatants, battle: Battle, queue: tuple[int, ...]) -> Battle:
    """On to someone who can be given an order, or to the end."""
    project, number = combatants.project, battle.round
    for _ in range(_MOST_IDLE_TURNS):
        if not _can_fight_on(combatants, PARTY):
            break
        if not _can_fight_on(combatants, FOES):
            return _ended(combatants, battle, "won")
        if not queue:
            queue, number = _by_agility(combatants), number + 1
        fighter = combatants.fighters[queue[0]]
        if fighter.defending:
            combatants.change(queue[0], defending=False)
        if fighter.hp and not is_kept_from(project, fighter, "acting"):
            return _after(combatants, battle, queue=queue, round=number)
        if fighter.hp:
            combatants.tell("cannot_act", queue[0])
            _end_turn(combatants, queue[0])
        queue = queue[1:]
    combatants.tell("lost")
    return _ended(combatants, battle, "lost")


def _by_agility(combatants: Combatants) -> tuple[int, ...]:
    """With up to a quarter added by chance. On a tie the party goes first."""
    speeds = {
        n: figures_of(combatants.project, fighter)["agility"] * (100 + combatants.roll(26))
        for n, fighter in enumerate(combatants.fighters)
        if fighter.hp
    }
    return tuple(sorted(speeds, key=lambda n: -speeds[n]))


def _ended(combatants: Combatants, battle: Battle, outcome: Outcome) -> Battle:
    return _after(combatants, battle, queue=(), outcome=outcome)


def _after(combatants: Combatants, battle: Battle, **changes: Any) -> Battle:
    fighters, beats = tuple(combatants.fighters), tuple(combatants.beats)
    return changed(battle, fighters=fighters, dice=combatants.dice, beats=beats, **changes)
