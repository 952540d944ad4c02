"""What a fighter does with its turn."""

from dataclasses import replace

from engine.model.items import Effect, Role
from engine.model.project import Project
from engine.model.traits import subjects_of
from engine.rules.battle.cues import cue_first
from engine.rules.battle.effects import Combatants, as_given_by, at_random, attack_of
from engine.rules.battle.figures import (
    can_use,
    compulsion_of,
    has_trait,
    is_kept_from,
    other_costs,
    traits_of,
)
from engine.rules.battle.surprise import flight_chance
from engine.rules.battle.upkeep import reward_acting
from engine.state.battle import FOES, PARTY, Battle, Fighter, Order
from engine.state.copying import changed

_MOST_FUTILE_TURNS = 200


class OrderError(ValueError):
    """The fighter cannot do that."""


def effect_of(project: Project, battle: Battle, order: Order) -> Effect | None:
    """None for defending and fleeing, and for what the fighter lacks or cannot use now."""
    actor = battle.actor
    if order.action == "attack":
        return None if has_trait(project, actor, "seals_attack") else attack_of(project, actor)
    effect = None
    if order.action == "ability":
        ability = project.abilities.get(order.what or "")
        effect = ability.effect if ability and can_use(project, actor, ability) else None
    elif order.action == "item" and actor.side == PARTY and battle.items.get(order.what or ""):
        item = project.items.get(order.what or "")
        effect = as_given_by(project, actor, item.effect) if item and item.role is Role.CONSUMABLE else None
    return effect if effect and effect.works(in_battle=True) else None


def speed_of(project: Project, fighter: Fighter, order: Order) -> int:
    """What it adds to agility, where all orders are given first."""
    if order.action == "attack":
        traits = traits_of(project, fighter)
        return attack_of(project, fighter).speed + sum(t.plus for t in traits if t.sort == "attack_speed")
    thing = (project.items if order.action == "item" else project.abilities).get(order.what or "")
    return thing.effect.speed if thing else 0


def acts_alone(project: Project, fighter: Fighter) -> bool:
    """Whether a status effect or a trait leaves the player no say."""
    if not (fighter.ailments or fighter.traits):
        return False
    return bool(compulsion_of(project, fighter) or subjects_of(traits_of(project, fighter), "acts_alone"))


def act(combatants: Combatants, battle: Battle, order: Order) -> Battle:
    """Raises OrderError. The battle has an outcome if this has ended it."""
    project, who, actor = combatants.project, battle.queue[0], battle.actor
    combatants.can_flee = battle.can_flee
    if compulsion := compulsion_of(project, actor):
        _lash_out(combatants, who, compulsion)
    elif order.action == "defend":
        combatants.change(who, defending=True)
        combatants.tell("defends", who)
        reward_acting(combatants, who)
        for key in subjects_of(traits_of(project, actor), "defends_with"):
            if ability := project.abilities.get(key):
                combatants.apply(ability.effect, who, who)
    elif order.action == "flee":
        if not battle.can_flee or actor.side != PARTY:
            raise OrderError("there is no fleeing from this battle")
        if combatants.roll(100) < flight_chance(combatants, battle):
            combatants.tell("fled")
            return replace(battle, outcome="fled")
        combatants.tell("caught")
        battle = replace(battle, failed_flights=battle.failed_flights + 1)
    else:
        if (effect := effect_of(project, battle, order)) is None:
            raise OrderError(f"{actor.name} cannot use that")
        told = len(combatants.beats)
        battle = _pay(combatants, battle, order, effect)
        combatants.apply(effect, who, order.target, order.action == "attack")
        cue_first(combatants.beats, told, order)
    if actor.side == PARTY and not acts_alone(project, actor):
        return changed(battle, futile_turns=0, least_hp=()) if battle.least_hp else battle
    return _ended_if_futile(combatants, battle) if actor.side == PARTY or _is_helpless(combatants) else battle


def _is_helpless(combatants: Combatants) -> bool:
    """Whether no member can act, as when all are kept asleep."""
    members = (each for each in combatants.fighters if each.side == PARTY and each.hp)
    return all(is_kept_from(combatants.project, each, "acting") for each in members)


def _lash_out(combatants: Combatants, who: int, compulsion: str) -> None:
    """With no ally left, one who would attack allies attacks themself."""
    project, fighters = combatants.project, combatants.fighters
    side = fighters[who].side
    sides = {"attack_foes": (1 - side,), "attack_allies": (side,)}.get(compulsion, (PARTY, FOES))
    able = [n for n, each in enumerate(fighters) if each.hp and each.side in sides and n != who]
    target, combatants.dice = at_random(project, fighters, able or [who], combatants.dice)
    told = len(combatants.beats)
    combatants.tell("attacks", who)
    reward_acting(combatants, who)
    combatants.apply_to(attack_of(project, fighters[who]), who, [target], is_attack=True)
    cue_first(combatants.beats, told, Order("attack"))


def _pay(combatants: Combatants, battle: Battle, order: Order, effect: Effect) -> Battle:
    who, key = battle.queue[0], order.what or ""
    if order.action == "attack":
        combatants.tell("attacks", who)
        reward_acting(combatants, who)
    elif order.action == "ability":
        ability = combatants.project.abilities[key]
        combatants.pay(who, ability)
        combatants.tell_own("uses", who, ability, ability.announcement, effect.sound)
        reward_acting(combatants, who, other_costs(combatants.project, ability))
    else:
        item = combatants.project.items[key]
        combatants.tell("uses", who, sound=effect.sound, thing=combatants.voice.name(item))
        left = battle.items[key] - item.used_up
        return replace(battle, items=battle.items.set(key, left) if left else battle.items.without(key))
    return battle


def _ended_if_futile(combatants: Combatants, battle: Battle) -> Battle:
    """After a turn while the player has no say. One side or the other must keep losing ground."""
    project = combatants.project
    left = [sum(each.hp for each in combatants.fighters if each.side == side) for side in (PARTY, FOES)]
    least = tuple(map(min, left, battle.least_hp or left))
    if least != battle.least_hp:
        return changed(battle, futile_turns=0, least_hp=least)
    if battle.futile_turns < _MOST_FUTILE_TURNS:
        return changed(battle, futile_turns=battle.futile_turns + 1)
    troop = project.troops.get(battle.troop)
    cause = "its battle cannot end: the player has no say, and neither side is losing ground"
    combatants.transaction.report(f"The troop “{troop.name if troop else battle.troop}”", cause)
    combatants.tell("fled")
    return changed(battle, outcome="fled", is_futile=True)
