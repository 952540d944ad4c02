"""Traits, scripts and the orders of play, where they meet."""

import pytest

from engine import Transaction
from engine.commands.battle_fields import Fighters
from engine.commands.battles import ChangeFighter, ForceAction, Transform
from engine.commands.members import ChangeHp
from engine.model.consequences import Consequence
from engine.model.enemies import EnemyMove
from engine.model.items import Ability, Effect, StatusEffect
from engine.model.statistics import Statistic
from engine.model.traits import Trait
from engine.rules.battle.showing import fight_on
from engine.rules.battle.tactics import COMPUTER
from engine.rules.reconcile import reconciled
from engine.state.copying import changed
from tests.scripted_battles import BOSS, ORDERS, Fought, arena, page

ADA, FIRST_FOE = Fighters(who="member", member="ada"), Fighters(number=1)
GIANT = StatusEffect(id="giant", name="Giant", turns=0, traits=(Trait(figure="max_hp", rate=200),))


def inflict(fighter, status):
    return ChangeFighter(fighter=fighter, change="inflict", status=status)


def spell(**effect):
    return Ability(id="spell", name="Spell", cost=0, effect=Effect(**effect))


def left_alone(project):
    """The battle as the computer ends it, and the faults."""
    game = Fought(project)
    transaction = Transaction(project, game.state)
    for _ in range(3000):
        seat = transaction.seats[0]
        if seat.battle.outcome:
            return seat.battle, [str(fault) for fault in transaction.commit().faults]
        fight_on(transaction, 0, changed(seat.battle, beats=()), COMPUTER, ticks=100)
    raise AssertionError("it goes on for ever")


@pytest.mark.slow
@pytest.mark.parametrize("order", ORDERS)
def test_a_party_that_acts_alone_and_gains_no_ground_has_fled(order):
    project, mends = arena(order=order), Trait(sort="hp_regeneration", share=100)
    ada = project.characters["ada"].evolve(traits=(Trait(sort="acts_alone"), mends))
    project = project.put(ada, BOSS.evolve(maximum_hp=500, traits=(mends,)))
    battle, (fault,) = left_alone(project.with_settings(attack_formula="1"))
    assert battle.outcome == "fled" and "cannot end" in fault


@pytest.mark.slow
@pytest.mark.parametrize("order", ORDERS)
def test_a_party_that_is_kept_asleep_and_never_hurt_has_fled(order):
    project = arena(order=order)
    quick = BOSS.statistics.evolve(agility=99)
    project = project.put(
        spell(aim="all_foes", does="nothing", inflicts="sleep"),
        project.statuses["sleep"].evolve(turns=0),
        BOSS.evolve(statistics=quick, moves=(EnemyMove(ability="spell"),)),
    )
    battle, (fault,) = left_alone(project)
    assert battle.outcome == "fled" and "cannot end" in fault


def test_a_substitute_who_falls_is_not_struck_again_by_the_same_blow():
    script = ChangeFighter(fighter=ADA, amount=-19), ForceAction(fighter=FIRST_FOE, ability="spell")
    project = arena(page(*script), members=("ada", "bo"))
    bo = project.characters["bo"].evolve(traits=(Trait(sort="substitute", share=100),))
    quake = spell(aim="all_foes", does="damage", formula="99", nature="physical")
    game = Fought(project.put(bo, quake))
    game.on(lambda: game.battle.beats and game.battle.beats[0].term == "uses")
    assert [beat.term for beat in game.battle.beats] == ["uses", "covers", "hurt", "falls"]
    assert [each.hp for each in game.battle.fighters[:2]] == [1, 0]


def test_further_damage_wakes_a_sleeper():
    prod = spell(aim="one_foe", does="nothing", also=(Consequence(does="damage", formula="3"),))
    project = arena(page(inflict(FIRST_FOE, "sleep"), ForceAction(fighter=ADA, ability="spell")))
    boss = Fought(project.put(prod)).on().battle.fighters[1]
    assert (boss.hp, boss.ailments) == (25, ())


def test_change_hp_counts_from_what_a_fighter_has_above_the_usual_maximum():
    script = inflict(ADA, "giant"), ChangeFighter(fighter=ADA, amount=20), ChangeHp(amount=-10)
    assert Fought(arena(page(*script)).put(GIANT)).on().battle.fighters[0].hp == 2 * 20 - 10


def test_one_whom_change_hp_fells_loses_their_status_effects():
    script = inflict(ADA, "giant"), ChangeHp(who="ada", amount=-99, can_kill=True)
    game = Fought(arena(page(*script), members=("ada", "bo")).put(GIANT)).on()
    ada = game.battle.fighters[0]
    assert (ada.hp, ada.max_hp, ada.ailments) == (0, 20, ())


@pytest.mark.parametrize(("health", "hp"), [("same_share", 112), ("same_points", 56)])
def test_a_transformed_enemy_keeps_its_hp_under_a_status_effect_that_raises_the_maximum(health, hp):
    script = inflict(FIRST_FOE, "giant"), ChangeFighter(amount=28), Transform(into="dragon", health=health)
    dragon = Fought(arena(page(*script)).put(GIANT)).on().battle.fighters[1]
    assert (dragon.hp, dragon.max_hp) == (hp, 112)


@pytest.mark.parametrize(("cures", "held"), [(False, 35), (True, 20)])
def test_a_resource_follows_its_raised_maximum_also_through_an_edit(cures, held):
    rage = Statistic(id="rage", name="Rage", role="resource", usual=20)
    roomy = GIANT.evolve(traits=(Trait(figure="other", statistic="rage", rate=200),))
    gift = Consequence(does="give_resource", resource="rage", formula="35")
    cure = [ChangeFighter(fighter=ADA, change="cure", status="giant")] * cures
    project = arena(page(inflict(ADA, "giant"), ForceAction(fighter=ADA, ability="spell"), *cure))
    game = Fought(project.put(rage, roomy, spell(aim="self", does="nothing", also=(gift,)))).on()
    for state in (game.state, reconciled(game.project, game.state)):
        assert state.seats[0].battle.fighters[0].resources == {"rage": held}
