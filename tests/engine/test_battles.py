from collections import Counter
from types import SimpleNamespace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Intelligence, OrderedPair, Transaction
from engine.commands.context import ScriptContext
from engine.commands.dialogue import Say
from engine.commands.members import ChangeStatus
from engine.commands.scenes import Fight
from engine.model.cells import REGION_SHIFT
from engine.model.enemies import Enemy, EnemyMove
from engine.model.formulas.evaluation import Figures, work_out
from engine.model.formulas.fields import checked
from engine.model.formulas.vocabulary import FIGURES
from engine.model.grid import Grid
from engine.model.maps import EncounterZone
from engine.rules.battle.actions import OrderError
from engine.rules.battle.tactics import ENEMY_TACTICS, next_order
from engine.rules.battle.turns import begin, play
from engine.rules.entities.population import parties_alone
from engine.scene.compose import Scene
from engine.scene.draw import Text
from engine.session.battles import SharedBattle, simulate
from engine.session.links import MemoryHub
from engine.state.battle import FOES, PARTY, Order
from engine.state.shared import TokenError
from engine.state.threads import NOWHERE
from tests.kingdom import kingdom, running, with_party
from tests.worlds import E, Game, W

BRANCHES = {name: (Say(text=name),) for name in ("won", "fled", "lost")}


def mustered(project, troop, seed=0):
    world = Transaction(project, parties_alone(project, seed=seed))
    return world, Fight(troop=troop).line_up(ScriptContext(world, 0, NOWHERE))


def fight_on(game, *orders):
    """Gives the same order at every turn, until the battle is over. Returns all that was told."""
    told = []
    while battle := game.seat.battle:
        if battle.beats and battle.beats[0].text not in told[-1:]:
            told.append(battle.beats[0].text)
        game.choose(*orders) if game.seat.menus else game.wait(action=True)
    return told


def test_a_victory_brings_rewards_levels_and_the_won_branch():
    game = running(Fight(troop="slime", **BRANCHES))
    told = fight_on(game, "Attack")
    assert (told[0], told[-1]) == ("Slime appears!", "Victory! 12 experience and 5 G.")
    assert [member.level for member in game.party.members] == [2, 2]
    assert (game.wait().page, game.party.gold, game.party.items) == ("won", 5, {"potion": 1})


def test_a_defeat_ends_the_game_unless_it_may_be_lost():
    game = running(Fight(troop="ogre", **BRANCHES))
    fight_on(game, "Defend")
    assert game.wait().listing.heading == "Game over"
    assert game.wait(70).act().seat.menus[0].name == "title"

    game = running(Fight(troop="ogre", can_lose=True, **BRANCHES))
    fight_on(game, "Defend")
    assert (game.wait().page, game.hp) == ("lost", [1, 1])


def test_fleeing_gives_nothing_and_a_boss_allows_none():
    game = running(Fight(troop="slime", **BRANCHES))
    fight_on(game, "Flee")
    assert (game.wait().page, game.party.gold) == ("fled", 0)
    game = running(Fight(troop="slime", can_flee=False))
    assert "(Flee)" in game.until(lambda: game.seat.menus).menu


def test_abilities_cost_mp_find_weak_spots_and_ask_for_a_target():
    game = running(Fight(troop="slimes"), party={"members": ("ada",)})
    assert game.choose("Abilities", "Flame").menu == ["Slime A", "Slime B"]
    battle = game.choose("Slime B").seat.battle
    assert [beat.text for beat in battle.beats][1:] == [
        "A weak spot! Slime B takes 14 damage.",
        "Slime B falls.",
    ]
    assert [(fighter.hp, fighter.mp) for fighter in battle.fighters] == [(20, 5), (14, 0), (0, 0)]


def test_items_used_in_battle_are_gone_afterwards_and_poison_outlasts_it():
    party = {"members": ("ada",), "items": ({"item": "potion"},)}
    game = running(ChangeStatus(status="poison"), Fight(troop="slime"), party=party)
    assert "Ada takes 2 damage." in [beat.text for beat in game.choose("Items", "Potion").seat.battle.beats]
    fight_on(game, "Flee")
    assert (game.party.items, game.party.members[0].ailments[0].status) == ({}, "poison")


def test_the_quick_act_first_sleepers_lose_turns_and_defending_halves():
    project = with_party(kingdom("@"), members=("ada",))
    project = project.put(project.characters["ada"].evolve(level=2))
    world, battle = mustered(project, "slime")
    battle = begin(world, 0, battle)
    assert battle.queue == (0, 1)
    assert "Slime cannot act." in [
        beat.text for beat in play(world, 0, battle, Order("ability", "lull")).beats
    ]
    with pytest.raises(OrderError):
        play(world, 0, battle, Order("item", "potion"))

    world, battle = mustered(project.with_settings(attack_formula="8"), "slime")
    hp = [
        play(world, 0, play(world, 0, begin(world, 0, battle), Order(action)), Order("attack")).fighters[0].hp
        for action in ("attack", "defend")
    ]
    assert hp == [26 - 8, 26 - 4]


@pytest.mark.parametrize(
    ("intelligence", "targets"),
    [("picks_on_the_weak", {1}), ("goes_for_the_strong", {0}), ("random", {0, 1})],
)
def test_an_enemys_intelligence_picks_its_target(intelligence, targets):
    project = kingdom("@")
    project = project.put(project.enemies["ogre"].evolve(intelligence=intelligence))
    starts = (mustered(project, "ogre", seed) for seed in range(20))
    assert {next_order(world, begin(world, 0, battle)).target for world, battle in starts} == targets


def test_an_enemy_keeps_a_move_for_when_it_is_hurt_and_can_pay():
    project = kingdom("@")
    for mp, below, action in ((9, 100, "ability"), (0, 100, "attack"), (9, 50, "attack")):
        ogre = project.enemies["ogre"].evolve(
            maximum_mp=mp, moves=(EnemyMove(ability="flame", below_hp=below),)
        )
        world, battle = mustered(project.put(ogre), "ogre")
        assert next_order(world, begin(world, 0, battle)).action == action


def test_a_person_and_a_remote_computer_share_one_battle():
    hub, seats = MemoryHub(2, delayed=True), {PARTY: 0, FOES: 1}
    world, battle = mustered(kingdom("@"), "slimes")
    person = SharedBattle(hub.links[0], world, battle, seats)
    remote = SharedBattle(hub.links[1], world, battle, seats, computer=(FOES,))
    with pytest.raises(TokenError):
        remote.give(Order("defend"))
    while person.battle.outcome is None:
        person.give(Order("attack"))
        hub.deliver()
        assert person.battle == remote.battle
    assert person.battle.outcome == "won" and person.battle.round > 1


def test_a_simulation_is_repeatable_and_tells_easy_from_hopeless():
    project = kingdom("@")
    easy, again, hopeless = (list(simulate(project, troop, 30)) for troop in ("slimes", "slimes", "ogre"))
    assert easy == again
    assert Counter(result.outcome for result in easy) == {"won": 30}
    assert {(result.outcome, result.hp_left) for result in hopeless} == {("lost", 0)}


def steps_between_battles(game, battles):
    gaps, steps = [], 0
    for way in (E, W) * 600:
        steps += 1
        if game.walk(way).seat.battle:
            game.state = _without_battle(game)
            gaps.append(steps)
            steps = 0
        if len(gaps) == battles:
            break
    return gaps


def _without_battle(game):
    transaction = Transaction(game.project, game.state)
    transaction.seats.change(0, battle=None, threads=())
    return transaction.commit()


@pytest.mark.slow
def test_encounters_come_at_the_tables_pace_and_a_painted_region_has_its_own():
    zones = (EncounterZone(table="meadow"),)
    gaps = steps_between_battles(Game(kingdom("@.", encounters=zones)), 60)
    assert min(gaps) > 4 and 7 < sum(gaps) / 60 < 9.5
    road = Grid.empty(2, 1).with_cells({(0, 0): 3 << REGION_SHIFT, (1, 0): 3 << REGION_SHIFT})
    assert steps_between_battles(Game(kingdom("@.", encounters=zones, overrides=road)), 1) == []
    zones = (EncounterZone(table="meadow", region=3),)
    assert steps_between_battles(Game(kingdom("@.", encounters=zones, overrides=road)), 1)


FIGHTER = dict.fromkeys(FIGURES, 7)


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("a.attack * 2 - b.defence", 7),
        ("max(1, 3 - 9) + 7 / 2", 4),
        ("5 / (a.hp - b.hp)", 0),
        ("(a.hp < 10) * {variable:count} × 2", 6),
        ("-4", 0),
    ],
)
def test_formulas_are_worked_out(formula, result):
    assert work_out(formula, Figures(FIGHTER, FIGHTER, SimpleNamespace(read=lambda *_: 3))) == result


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("a.atack", "did you mean a.attack"),
        ("(1 + 2", "brackets"),
        ("9 ** 9 ** 9", "not arithmetic"),
        ("open('x')", "not known"),
        ("a.__class__", "not known"),
        ("'x' * 9", "a text where a number is needed"),
        ("", "empty"),
    ],
)
def test_anything_but_arithmetic_is_refused_with_its_cause(formula, cause):
    with pytest.raises(ValueError, match=cause):
        checked(formula)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"+-*/%()<,. 09e", "a.hp", "max", "sqrt", "99999999", "**"]), max_size=14))
def test_a_formula_that_is_accepted_always_gives_a_number(parts):
    try:
        formula = checked("".join(parts))
    except ValueError as error:
        assert str(error)
    else:
        assert work_out(formula, Figures(FIGHTER, FIGHTER, SimpleNamespace(read=lambda *_: 0))) >= 0


def test_a_heros_damage_shows_beside_their_row_and_not_under_a_foe():
    game = running(Fight(troop="slime"))
    while not (beats := game.seat.battle.beats) or beats[0].change >= 0 or beats[0].about > 1:
        game.choose("Defend") if game.seat.menus else game.wait(action=True)
    drawn = Scene().compose(game.project, game.wait(20).state, OrderedPair(320, 240))
    shown = {item.text: item for item in drawn.items if isinstance(item, Text)}
    number, name = shown[str(beats[0].change)], shown[beats[0].fighters[beats[0].about].name]
    assert number.x < name.x - 20 and abs(number.y - name.y) <= 12


def test_every_intelligence_that_an_enemy_can_be_given_decides_for_it():
    offered = get_args(Enemy.model_fields["intelligence"].annotation)
    assert set(ENEMY_TACTICS) == set(offered)
    assert all(isinstance(each, Intelligence) for each in ENEMY_TACTICS.values())
