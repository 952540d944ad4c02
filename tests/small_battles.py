"""Seeded battles that are small enough to be searched whole, and ways to play them in a real game."""

from random import Random

from engine.commands.battle_conditions import FighterIs, RoundIs
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BringIn, ChangeFighter, EndBattle, ForceAction, Transform
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.flow import ByChance
from engine.commands.scenes import Fight
from engine.commands.switches import SetSwitch
from engine.model.characters import Character
from engine.model.enemies import Enemy
from engine.model.items import Ability, Item, StatusEffect
from engine.model.openings import Opening
from engine.model.traits import Trait
from engine.model.troops import Squad, Troop, TroopPage
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.menu_driver import MenuDriver
from engine.state.game import Input
from engine.state.pointer import PointedEntry
from tests.kingdom import with_party
from tests.worlds import Game, event, world

PULL = SetSwitch(switch="lever")
_SCRIPTS = (
    (PULL,),
    (Say(text="Ha"),),
    (EndBattle(),),
    (Transform(into="foe1", health="full"),),
    (BringIn(),),
    (ByChance(chance=50, then=(PULL,)),),
    (
        Choose(
            text="Yield?",
            options=(Option(text="Yes", script=(EndBattle(outcome="lost"),)), Option(text="No")),
        ),
    ),
    (ChangeFighter(amount=3), PULL),
    (ForceAction(),),
)
_CONDITIONS = (None, RoundIs(round=2), FighterIs(), FighterIs(fighter=Fighters(who="member")))
_TRAITS = ("evasion", "critical", "counter", "hp_regeneration")


def _figures(dice):
    return {
        "attack": dice.randint(2, 6),
        "defence": dice.randint(0, 3),
        "agility": dice.choice((0, 4, 5, 5, 9)),
    }


def _traits(dice):
    return [Trait(sort=dice.choice(_TRAITS), share=30)] if dice.random() < 0.15 else []


def _effect(dice):
    hostile = {
        "aim": dice.choice(("one_foe", "all_foes")),
        "does": "damage",
        "accuracy": dice.choice((100, 60)),
    }
    kinds = (hostile, hostile, hostile | {"inflicts": "daze"}, {"aim": "one_ally"}, {"aim": "fallen_ally"})
    return dice.choice(kinds) | {
        "formula": dice.choice(("3", "7", "b.hp / 2")),
        "spread": dice.choice((0, 30)),
    }


def small_battle(seed):
    """The action key begins it."""
    dice = Random(seed)
    pair = dice.random() < 0.25
    members = [
        Character(
            id=key,
            name=key,
            sprite="doll",
            maximum_hp=dice.randint(3, 7 if pair else 14),
            maximum_mp=dice.choice((0, 3)),
            statistics=_figures(dice),
            abilities=["spell"],
            traits=_traits(dice),
        )
        for key in ("ada", "bo")[: 1 + pair]
    ]
    foes = [
        Enemy(
            id=f"foe{n}",
            name=f"Foe {n}",
            maximum_hp=dice.randint(4, 20),
            maximum_mp=3,
            statistics=_figures(dice),
            intelligence=dice.choice(("random", "random", "picks_on_the_weak", "cunning")),
            moves=dice.choice(((), (), ({}, {"ability": "trick", "below_hp": dice.choice((100, 50))}))),
            traits=_traits(dice),
        )
        for n in range(2)
    ]
    pages = [
        TroopPage(
            script=dice.choice(_SCRIPTS),
            condition=dice.choice(_CONDITIONS),
            moment=dice.choice(("between_turns", "between_turns", "end_of_round", "victory", "defeat")),
        )
        for _ in range(dice.choice((0, 0, 1, 2)))
    ]
    squad = Squad(enemy="foe0", count=1 + (not pair and dice.random() < 0.2))
    fight = Fight(troop="troop", can_flee=dice.random() < 0.4, can_lose=True)
    project = world("@.", events=(event((0, 0), "action", fight),)).put(
        *members,
        *foes,
        Troop(id="troop", name="Troop", enemies=[squad], hidden=[Squad(enemy="foe1")], pages=pages),
        StatusEffect(
            id="daze", name="Daze", turns=2, prevents=dice.choice(("nothing", "acting")), hp_each_turn=-20
        ),
        *(Ability(id=key, name=key, effect=_effect(dice)) for key in ("spell", "trick")),
        Item(id="herb", name="Herb", effect=_effect(dice)),
    )
    items = [{"item": "herb"}] * (dice.random() < 0.3)
    project = with_party(project, members=[each.id for each in members], items=items)
    return project.with_settings(battle_order=dice.choice(("at_once", "at_once", "all_orders_first")))


def begun(project, seed=0):
    """A game whose battle stands before its first round."""
    game = Game(project, seed=seed).wait(action=True)
    return game.until(lambda: game.seat.battle)


def fought_at_random(project, seed):
    """The state in which the battle is decided, after any keys."""
    game, dice = begun(project, seed), Random(seed)
    while not game.seat.battle.outcome:
        if game.seat.menus:
            able = [n for n, entry in enumerate(game.listing.entries) if entry.choose]
            game.wait(entry=PointedEntry(dice.choice(able)), action=True) if able else game.wait(cancel=True)
        else:
            game.wait(action=True)
    return game.state


def replayed(project, play):
    """The same, after that play."""
    run = Playtest(project, Opening())
    run.advance([Input(action=True)])
    while not run.state.seats[0].battle:
        run.advance([Input()])
    *luck, combat = play.steps("troop")
    for each in luck:
        run.grant(each)
    for keys in MenuDriver(run, leisurely=False).fight(combat):
        run.advance([keys])
        if run.state.seats[0].battle.outcome:
            return run.state
    raise AssertionError("it was never decided")
