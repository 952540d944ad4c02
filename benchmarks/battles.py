"""Simulate's 1,000 fights of four against four: python -m benchmarks.battles"""

import time
from statistics import fmean

from benchmarks.measuring import Table
from editor.shipped_projects import starter_project
from engine.commands.battle_conditions import FighterIs
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BringIn, Transform
from engine.commands.dialogue import Say
from engine.commands.switches import SetVariable
from engine.model.characters import Character, CharacterClass, Lesson
from engine.model.consequences import Consequence
from engine.model.enemies import Enemy, EnemyMove
from engine.model.items import Ability, Aim, Effect, Statistics, StatusEffect
from engine.model.project import Project, Variable
from engine.model.scripts import SpecialEvent
from engine.model.statistics import ResourceCost, Statistic
from engine.model.traits import Trait
from engine.model.troops import Squad, Troop, TroopPage
from engine.session.battles import simulate

FIGHTS = 1000


def plain_game() -> Project:
    """Each member has an attack spell and a cure, and the enemies sometimes poison."""
    sting = Effect(aim=Aim.ONE_FOE, does="damage", formula="a.attack", inflicts="poison", chance=50)
    heroes = [
        Character(id=f"hero{n}", name=f"Hero {n}", level=5, abilities=("fire", "cure")) for n in range(4)
    ]
    project = starter_project("Battles").put(
        *heroes,
        StatusEffect(id="poison", name="Poison", hp_each_turn=-10),
        Ability(id="fire", name="Fire"),
        Ability(id="cure", name="Cure", effect=Effect(formula="a.magic * 3")),
        Ability(id="sting", name="Sting", cost=0, effect=sting),
        Enemy(
            id="wasp",
            name="Wasp",
            maximum_hp=130,
            statistics=Statistics(attack=8, defence=5, magic=3, agility=9),
            moves=(EnemyMove(weight=3), EnemyMove(ability="sting")),
        ),
        Troop(id="wasps", name="Wasps", enemies=(Squad(enemy="wasp", count=4),)),
    )
    party = project.settings.party.evolve(members=tuple(hero.id for hero in heroes), items=())
    return project.with_settings(party=party)


def deep_game() -> Project:
    """With a class, traits on both sides, luck, TP, a skill of several effects and a move's condition."""
    project = plain_game()
    flurry = Effect(
        aim=Aim.RANDOM_FOE, does="damage", formula="a.attack", repeats=3, also=(Consequence(does="weaken"),)
    )
    traits = (Trait(sort="critical"), Trait(sort="evasion"), Trait(sort="counter"))
    moves = (EnemyMove(weight=3), EnemyMove(ability="sting", when="not b.suffers({status:poison})"))
    return project.put(
        Statistic(id="luck", name="Luck", is_luck=True),
        Statistic(id="tp", name="TP", role="resource", usual=100, gain_when_hurt=50),
        Ability(
            id="flurry", name="Flurry", cost=0, other_costs=(ResourceCost(resource="tp"),), effect=flurry
        ),
        CharacterClass(id="knight", name="Knight", traits=traits, lessons=(Lesson(ability="flurry"),)),
        *(project.characters[f"hero{n}"].evolve(character_class="knight") for n in range(4)),
        project.enemies["wasp"].evolve(traits=traits[:2], moves=moves),
    )


def scripted_game() -> Project:
    """At half HP the first enemy speaks, changes form and calls for help. Another page counts the rounds."""
    project = deep_game()
    rage = Say(text="You will regret that!"), Transform(number=1, into="queen"), BringIn()
    count = SetVariable(variable="rounds", operation="add", number=1)
    pages = (
        TroopPage(condition=FighterIs(fighter=Fighters(number=1)), script=rage),
        TroopPage(moment="end_of_round", runs="whenever", script=(count,)),
    )
    return project.put(
        Variable(id="rounds", name="Rounds"),
        project.enemies["wasp"].evolve(id="queen", name="Queen"),
        project.troops["wasps"].evolve(hidden=(Squad(enemy="wasp"),), pages=pages),
    )


def calling_game() -> Project:
    """Each sting calls an event."""
    project = deep_game()
    count = SetVariable(variable="stings", operation="add", number=1)
    sting = project.abilities["sting"]
    return project.put(
        Variable(id="stings", name="Stings"),
        SpecialEvent(id="stung", name="Stung", script=(count,)),
        sting.evolve(effect=sting.effect.evolve(event="stung")),
    )


def main() -> None:
    table = Table("Target")
    games = {
        "by plain rules": plain_game(),
        "with classes and traits": deep_game(),
        "with those and all orders first": deep_game().with_settings(battle_order="all_orders_first"),
        "with those and gauges": deep_game().with_settings(battle_order="gauges"),
        "with those and an ability that calls an event": calling_game(),
        "with those and a troop's pages": scripted_game(),
    }
    for name, project in games.items():
        began = time.process_time()
        results = list(simulate(project, "wasps", FIGHTS))
        seconds, rounds = time.process_time() - began, fmean(result.rounds for result in results)
        won = sum(result.outcome == "won" for result in results)
        table.add(f"{FIGHTS:,} fights {name}, of {rounds:.1f} rounds, {won} won", seconds, 2, "s")


if __name__ == "__main__":
    main()
