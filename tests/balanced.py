"""Small games whose battles can be worked out exactly."""

from functools import cache

from engine.commands.conditions import OwnSwitchIs
from engine.commands.scenes import Fight
from engine.commands.switches import SetOwnSwitch
from engine.model.enemies import Enemy, EnemyMove
from engine.model.items import Ability, Effect, Statistics
from engine.model.troops import Squad, Troop
from tests.kingdom import with_party
from tests.quests import goal, paged, quest


def guard(position, troop="rival", **fields):
    """It bars the way until its battle is over."""
    fight = Fight(troop=troop, can_flee=False, **fields)
    first = {"trigger": "bump", "script": (fight, SetOwnSwitch())}
    return paged(position, "guard", first, {"condition": OwnSwitchIs(), "solid": False})


def blow(key, formula, accuracy, spread):
    effect = Effect(aim="one_foe", does="damage", formula=formula, accuracy=accuracy, spread=spread)
    return Ability(id=key, name=key, cost=0, effect=effect)


def duel(*rows, things=None, hp=20, rival_hp=16, rival_attack=6, is_quicker=True, **fields):
    """Ada hits four times in five for 3 to 5. The rival hits seven times in ten for just its attack."""
    things = (guard((1, 0)), goal((2, 0))) if things is None else things
    project = quest(*rows or ("@..",), things=things, **fields)
    ada = project.characters["ada"].evolve(
        maximum_hp=hp, abilities=("jab",), lessons=(), statistics=Statistics(agility=10 if is_quicker else 1)
    )
    rival = Enemy(
        id="rival",
        name="Rival",
        maximum_hp=rival_hp,
        statistics=Statistics(attack=rival_attack, agility=5),
        moves=(EnemyMove(ability="claw"),),
    )
    troop = Troop(id="rival", name="Rival", enemies=(Squad(enemy="rival"),))
    moves = blow("jab", "4", 80, 25), blow("claw", "a.attack", 70, 0)
    return with_party(project.put(ada, rival, troop, *moves), members=("ada",), gold=0)


def exact_defeat(hp=20, rival_hp=16, rival_attack=6, is_quicker=True):
    """Of a `duel`, by sums over every fall of the dice. It knows nothing of the engine."""

    @cache
    def on_her_turn(ours, theirs):
        if theirs <= 0:
            return 0
        if ours <= 0:
            return 1
        hits = sum(on_its_turn(ours, theirs - damage) for damage in (3, 4, 5)) / 3
        # If both miss, all is as it was.
        return (0.8 * hits + 0.2 * 0.7 * on_her_turn(ours - rival_attack, theirs)) / (1 - 0.2 * 0.3)

    def on_its_turn(ours, theirs):
        if theirs <= 0:
            return 0
        return 0.7 * on_her_turn(ours - rival_attack, theirs) + 0.3 * on_her_turn(ours, theirs)

    return (on_her_turn if is_quicker else on_its_turn)(hp, rival_hp)
