"""The menus in which a player gives a fighter its order."""

from functools import partial
from typing import Literal

from engine.model.fields import Kind
from engine.model.items import Role
from engine.model.references import mention
from engine.rules.battle import effects, showing, turns
from engine.rules.battle.actions import effect_of
from engine.rules.battle.combatant import Combatant
from engine.rules.menus.ability_groups import NO_TYPE, ability_groups
from engine.rules.menus.listing import Choose, Entry, Listing, Screen, menu
from engine.rules.menus.members import carried, cost_words, entry_for
from engine.state.battle import Battle, Order

_AIMED: tuple[Literal["attack", "ability", "item"], ...] = ("attack", "ability", "item")


def _battle(screen: Screen) -> Battle:
    battle = screen.transaction.seats[screen.seat].battle
    assert battle
    return battle


def _giving(screen: Screen, order: Order) -> Choose:
    return partial(showing.give_order, screen.transaction, screen.seat, order)


def _aiming(screen: Screen, order: Order) -> Choose | None:
    """Nobody is asked to choose between one."""
    fight = _battle(screen)
    effect = effect_of(screen.project, fight, order)
    able = effects.candidates(fight.fighters, fight.queue[0], effect.aim) if effect else []
    if not (effect and able):
        return None
    if effect.aim.single and len(able) > 1:
        return partial(screen.push, "target", order.what or "", numbers=(_AIMED.index(order.action),))
    return _giving(screen, order)


def _group_entry(screen: Screen, key: str, has_any: bool) -> Entry:
    if key == NO_TYPE:
        return screen.entry("abilities", partial(screen.push, "battle_abilities"), has_any)
    choose = partial(screen.push, "battle_abilities", key) if has_any else None
    name = screen.voice.name(screen.project.ability_types[key])
    return Entry(name, choose, key=mention(Kind.ABILITY_TYPE, key))


@menu
def battle(screen: Screen) -> Listing:
    fight = _battle(screen)
    has_items = any(
        item.role is Role.CONSUMABLE for item in carried(screen, turns.items_at_hand(screen.project, fight))
    )
    groups = ability_groups(screen.project, fight.actor)
    if not (groups or screen.project.ability_types):
        groups = {NO_TYPE: []}
    can_defend = Combatant(screen.project, fight.actor).can_defend()
    entries = [
        screen.entry("fight", _aiming(screen, Order("attack"))),
        *(_group_entry(screen, key, bool(abilities)) for key, abilities in groups.items()),
        screen.entry("items", partial(screen.push, "battle_items"), has_items),
        screen.entry("defend", _giving(screen, Order("defend")), can_defend),
        screen.entry("flee", _giving(screen, Order("flee")), fight.can_flee),
    ]
    back = partial(showing.take_back_order, screen.transaction, screen.seat)
    return Listing("orders", entries, cancel=back if fight.choosing and fight.plans else None)


@menu
def battle_abilities(screen: Screen) -> Listing:
    """Its word, if it has one, is their type."""
    actor, key = _battle(screen).actor, next(iter(screen.menu.words), NO_TYPE)
    entries = [
        entry_for(screen, each, _aiming(screen, Order("ability", each.id)), cost_words(screen, actor, each))
        for each in ability_groups(screen.project, actor).get(key, ())
    ]
    return Listing("battle_list", entries)


@menu
def battle_items(screen: Screen) -> Listing:
    bag = turns.items_at_hand(screen.project, _battle(screen))
    usable = [item for item in carried(screen, bag) if item.role is Role.CONSUMABLE]
    entries = [entry_for(screen, i, _aiming(screen, Order("item", i.id)), f"×{bag[i.id]}") for i in usable]
    return Listing("battle_list", entries)


@menu
def target(screen: Screen) -> Listing:
    """Its number is the action, and its word the ability or item."""
    fight, action, what = _battle(screen), _AIMED[screen.menu.numbers[0]], screen.menu.words[0] or None
    effect, fighters = effect_of(screen.project, fight, Order(action, what)), fight.fighters
    able = effects.candidates(fighters, fight.queue[0], effect.aim) if effect else []
    entries = [Entry(fighters[n].name, _giving(screen, Order(action, what, n)), fighter=n) for n in able]
    return Listing("targets", entries)
