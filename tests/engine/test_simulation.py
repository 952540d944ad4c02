"""Simulate keeps one draft of a battle and skips what nobody sees. A game, tick by tick, is its oracle."""

from dataclasses import replace

import pytest

from engine import Transaction
from engine.commands.battle_conditions import FighterIs, RoundIs
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BringIn, ChangeFighter, ForceAction, Transform
from engine.commands.conditions import AllOf, SwitchIs
from engine.commands.context import ScriptContext
from engine.commands.dialogue import Say
from engine.commands.scenes import Fight
from engine.commands.switches import SetSwitch
from engine.model.enemies import EnemyMove
from engine.model.items import Ability, Aim, Effect
from engine.model.scripts import SpecialEvent
from engine.model.traits import Trait
from engine.rules.entities.population import parties_alone
from engine.session.battles import simulate
from engine.session.simulation import Simulation
from engine.state.threads import NOWHERE
from tests.scripted_battles import BOSS, ORDERS, Fought, arena, page

ALONE = Trait(sort="acts_alone")


def boss_fight(order, formula):
    ada = Fighters(who="member", member="ada")
    rage = Say(text="Enough!"), Transform(into="dragon"), BringIn(), SetSwitch(switch="lever")
    later = AllOf(conditions=(SwitchIs(switch="lever"), RoundIs(round=1, every=2)))
    project = arena(
        page(*rage, condition=FighterIs()),
        page(ForceAction(ability="bite"), condition=later, runs="once_a_round"),
        page(ChangeFighter(fighter=ada, amount=9), condition=FighterIs(fighter=ada)),
        order=order,
    )
    bite = Effect(aim=Aim.ONE_FOE, does="damage", formula=formula, spread=50, event="bitten")
    return project.put(
        SpecialEvent(id="bitten", name="Bitten", script=(ChangeFighter(amount=2),)),
        Ability(id="bite", name="Bite", cost=0, effect=bite),
        BOSS.evolve(moves=(EnemyMove(), EnemyMove(ability="bite"))),
        project.characters["ada"].evolve(traits=(ALONE,)),
    )


def ending_of(battle):
    fighters = [(each.record, each.hp, each.mp, each.ailments) for each in battle.fighters]
    return battle.outcome, battle.round, battle.turn, battle.dice, battle.pages_run, fighters


@pytest.mark.slow
@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("formula", ["3", "{character:ada}.hp / 4"])
def test_a_simulated_battle_ends_as_it_does_in_a_game(order, formula):
    project = boss_fight(order, formula)
    game = Fought(project)
    dice = game.on(lambda: game.battle).battle.dice
    assert game.battle.round == 0
    played = game.on(lambda: game.battle.outcome).battle
    start = parties_alone(project)
    battle = Fight(troop="boss").line_up(ScriptContext(Transaction(project, start), 0, NOWHERE))
    assert ending_of(Simulation(project, start).fight(replace(battle, dice=dice))) == ending_of(played)
    assert played.fighters[1].record == "dragon" and len(played.fighters) == 4


@pytest.mark.slow
@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("traits", [(), (ALONE,)])
def test_a_battle_that_cannot_end_is_undecided_with_pages_too(order, traits):
    harmless = Trait(sort="hit_rate", rate=0)
    project = arena(page(Say(text="Ha"), condition=RoundIs(round=2)), order=order)
    ada = project.characters["ada"].evolve(traits=(harmless, *traits), abilities=(), lessons=())
    project = project.put(ada, BOSS.evolve(traits=(harmless,)))
    assert [each.outcome for each in simulate(project, "boss", 1)] == [None]
