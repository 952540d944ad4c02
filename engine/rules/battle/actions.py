"""What a fighter does with its turn."""

from collections.abc import Mapping

from engine.model.items import Ability, Effect
from engine.model.project import Project
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.cues import cue_first
from engine.rules.battle.draft import BattleDraft
from engine.rules.battle.moves import BattleMove
from engine.rules.battle.surprise import flight_chance
from engine.rules.battle.upkeep import reward_acting
from engine.state.battle import FOES, PARTY, Battle, Order

_MOST_FUTILE_TURNS = 200


class OrderError(ValueError):
    """The fighter cannot do that."""


def move_for(actor: Combatant, order: Order, items: Mapping[str, int]) -> BattleMove | None:
    """None for the usual defending, for fleeing, and for what the fighter lacks or cannot use now."""
    if order.action == "attack":
        return actor.profile.attack if actor.profile.can_always_attack or actor.can_attack() else None
    if order.action == "defend":
        guard = actor.profile.guard
        return guard if guard and actor.can_pay(guard) else None
    if order.action == "ability":
        move = actor.profile.abilities.get(order.what)
        return move if move and actor.can_pay(move) else None
    if order.action == "item" and actor.side == PARTY and order.what and items.get(order.what):
        return actor.profile.item_move(order.what)
    return None


def effect_of(project: Project, battle: Battle, order: Order) -> Effect | None:
    """That of the `move_for` whoever's turn it is."""
    move = move_for(Combatant(project, battle.actor), order, battle.items)
    return move.effect if move else None


def speed_of(project: Project, actor: Combatant, order: Order) -> int:
    """What it adds to agility, where all orders are given first."""
    if order.action == "attack":
        return actor.profile.attack.effect.speed + actor.profile.attack_speed
    if order.action == "defend":
        return actor.profile.guard.effect.speed if actor.profile.guard else 0
    thing = (project.items if order.action == "item" else project.abilities).get(order.what or "")
    return thing.effect.speed if thing else 0


def act(draft: BattleDraft, actor: Combatant, order: Order, move: BattleMove | None) -> None:
    """With the `move_for` the order. Raises OrderError. The draft has an outcome if this has ended it."""
    profile = actor.profile
    if profile.compulsion:
        _lash_out(draft, actor, profile.compulsion)
    elif move:
        told = len(draft.beats)
        _pay(draft, actor, move)
        draft.apply(move, actor, order.target)
        if draft.is_watched:
            cue_first(draft.beats, told, order)
    elif order.action == "defend":
        actor.defending = True
        draft.tell("defends", actor)
        reward_acting(draft, actor)
        for defence in profile.defences:
            draft.apply(defence, actor, actor.number)
    elif order.action == "flee":
        _flee(draft, actor)
        if draft.outcome:
            return
    else:
        raise OrderError(f"{actor.as_fighter().name} cannot use that")
    if actor.side == PARTY and not profile.acts_alone:
        if draft.battle.least_hp:
            draft.change(futile_turns=0, least_hp=())
    elif actor.side == PARTY or _is_helpless(draft):
        end_if_futile(draft)


def announce(draft: BattleDraft, actor: Combatant, move: BattleMove) -> None:
    """Tells that it attacks, or what it uses."""
    if not draft.is_watched:
        draft.mentioned.append(actor)
    elif move.thing:
        words = move.thing.announcement if isinstance(move.thing, Ability) else ""
        term = "defends" if move is actor.profile.guard else "uses"
        draft.tell_own(term, actor, move.thing, words, move.effect.sound)
    elif usual := draft.project.abilities.get(actor.profile.rules.attack_ability or ""):
        draft.tell_own("attacks", actor, usual, usual.announcement)
    else:
        draft.tell("attacks", actor)


def _is_helpless(draft: BattleDraft) -> bool:
    """Whether no member can act, as when all are kept asleep."""
    for member in draft.standing[PARTY]:  # noqa: SIM110, since `any` takes five times as long
        if member.profile.can_act:
            return False
    return True


def _lash_out(draft: BattleDraft, actor: Combatant, compulsion: str) -> None:
    """With no ally left, one who would attack allies attacks themself."""
    if not actor.can_pay(actor.profile.attack):
        draft.tell("cannot_act", actor)
        return
    sides = {"attack_foes": (1 - actor.side,), "attack_allies": (actor.side,)}.get(compulsion, (PARTY, FOES))
    able = [each for side in sides for each in draft.standing[side] if each is not actor]
    if actor.profile.rules.compelled_hit_themselves:
        able = draft.standing[sides[draft.roll(len(sides))]]
    target = draft.someone_of(able or [actor])
    told, attack = len(draft.beats), actor.profile.attack
    _pay(draft, actor, attack)
    draft.apply_to(attack, actor, [target])
    if draft.is_watched:
        cue_first(draft.beats, told, Order("attack"))


def _flee(draft: BattleDraft, actor: Combatant) -> None:
    if not draft.battle.can_flee or actor.side != PARTY:
        raise OrderError("there is no fleeing from this battle")
    if draft.rolls_under(flight_chance(draft)):
        draft.tell("fled")
        draft.outcome = "fled"
    else:
        draft.tell("caught")
        draft.change(failed_flights=draft.battle.failed_flights + 1)


def _pay(draft: BattleDraft, actor: Combatant, move: BattleMove) -> None:
    if move.mp_cost or move.other_costs:
        draft.pay(actor, move)
    announce(draft, actor, move)
    if move.action == "item":
        items, key = draft.battle.items, move.what or ""
        left = items[key] - draft.project.items[key].used_up
        draft.change(items=items.set(key, left) if left else items.without(key))
    elif actor.resources:
        reward_acting(draft, actor, move.other_costs)


def end_if_futile(draft: BattleDraft) -> None:
    """After a turn while the player has no say. One side or the other must keep losing ground."""
    battle = draft.battle
    left = [sum(each.hp for each in side) for side in draft.standing]
    least = tuple(map(min, left, battle.least_hp or left))
    if least != battle.least_hp:
        draft.change(futile_turns=0, least_hp=least)
    elif battle.futile_turns < _MOST_FUTILE_TURNS:
        draft.change(futile_turns=battle.futile_turns + 1)
    else:
        report_as_endless(draft, "the player has no say, and neither side is losing ground")
        draft.tell("fled")
        draft.outcome = "fled"


def report_as_endless(draft: BattleDraft, why: str) -> None:
    """Notes the fault, at its troop."""
    troop = draft.project.troops.get(draft.battle.troop)
    place = f"The troop “{troop.name if troop else draft.battle.troop}”"
    draft.transaction.report(place, f"its battle cannot end: {why}")
    draft.change(is_futile=True)
