"""What is said of a battle's ends, held against the game as it is played with keys."""

import os
from itertools import product
from random import Random

import pytest

from editor.analysis.battles.damage_race import cannot_be_won
from editor.analysis.battles.exhaustive import possible_ends
from editor.analysis.battles.free_dice import FreeRun, every_way
from editor.analysis.battles.ingredients import Ingredients
from editor.analysis.battles.outfits import dressed, every_outfit, strongest_outfit
from editor.analysis.battles.plays import PlayFinder, PlayStyle
from editor.analysis.battles.running import opening_of
from engine import Input
from engine.commands.endings import Ending
from engine.commands.scenes import Fight
from engine.model.items import Item
from engine.model.openings import Opening
from engine.model.recordings import Combat, GivenOrder, Luck, Recording
from engine.model.traits import Trait
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.menu_driver import MenuDriver
from engine.session.replay.replayer import replay
from engine.state.battle import PARTY
from tests.kingdom import kingdom, with_party
from tests.small_battles import begun, fought_at_random, replayed, small_battle
from tests.worlds import Game, event, world

pytestmark = pytest.mark.slow
SEEDS = range(int(os.environ.get("SMALL_BATTLES", "8")))


def story(state):
    return state.seats[0].battle.outcome, "lever" in state.switches


def health(state):
    return tuple(each.hp for each in state.seats[0].battle.fighters if each.side == PARTY)


def searched(project, **options):
    state = begun(project).state
    return possible_ends(Ingredients(project).of_game(state), state, 6000, **options)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_complete_search_has_every_end_that_keys_come_to(seed):
    project = small_battle(seed)
    every, best = searched(project, only_the_best=False), searched(project)
    ends = {(story(end.state), health(end.state)) for end in every.ends}
    played = {(story(end), health(end)) for end in (fought_at_random(project, n) for n in range(4))}
    assert played <= ends or not every.is_complete
    for told, hp in (played | ends) if best.is_complete else ():
        alike = [health(end.state) for end in best.ends if story(end.state) == told]
        assert any(all(map(int.__ge__, other, hp)) for other in alike)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_play_goes_in_the_game_as_it_was_found(seed):
    project = small_battle(seed)
    project = project.with_settings(battle_order="gauges") if seed % 4 == 3 else project
    state = begun(project).state
    finder = PlayFinder(Ingredients(project).of_game(state), state)
    ends = [finder.played(PlayStyle(aim), seed) for aim in ("won", "fled", "anyhow")]
    ends += [finder.dragged_out(PlayStyle("lost"), PlayStyle(), seed), *list(finder.searched(2, 200))[-1:]]
    assert any(ends)
    for end in filter(None, ends):
        real = replayed(project, end.play)
        assert (story(real), health(real)) == (story(end.state), health(end.state))
        assert real.seats[0].battle.dice == end.battle.dice


@pytest.mark.parametrize("order", ["at_once", "all_orders_first", "gauges"])
def test_a_battle_that_an_enemy_is_said_to_outlast_is_never_won(order):
    said = 0
    for seed in range(5 * len(SEEDS)):
        project = small_battle(seed).with_settings(battle_order=order)
        project = project.put(project.enemies["foe0"].evolve(maximum_hp=10 + 7 * (seed % 20)))
        state = begun(project).state
        if cannot_be_won(ingredients := Ingredients(project).of_game(state), state):
            said += 1
            assert "won" not in {
                end.outcome for end in PlayFinder(ingredients, state).sampled(PlayStyle(), 100)
            }
            assert "won" not in {end.outcome for end in possible_ends(ingredients, state, 300).ends}
    assert said


def test_free_dice_give_just_the_orders_of_play_that_real_ones_can():
    project, dice = small_battle(0), Random(1)
    position = opening_of(begun(project).state)
    for _ in range(60):
        throws = {n: (dice.randint(0, 5), dice.randint(0, 2), dice.randint(1, 4)) for n in range(3)}
        falls = product(*([least + step * n for n in range(sides)] for least, step, sides in throws.values()))
        real = {tuple(sorted(throws, key=fall.__getitem__, reverse=True)) for fall in falls}

        def ranked(choose, throws=throws):
            return tuple(FreeRun(project, position, choose, (False, False)).draft.ranked(throws))

        assert sorted(every_way(ranked)) == sorted(real)


def test_outfits_share_out_what_is_carried_and_leave_locked_slots_alone():
    cursed = Item(
        id="cursed", name="Cursed", role="helmet", traits=(Trait(sort="locks_equipment", slot="helmet"),)
    )
    sword = Item(id="sword", name="Sword", role="weapon", bonus={"attack": 5}, worn_by=("bo",))
    club = Item(id="club", name="Club", role="weapon", bonus={"attack": 2})
    project = world("@").put(cursed, sword, club)
    project = project.put(project.characters["ada"].evolve(equipment=("cursed",)))
    project = with_party(project, items=[{"item": "sword"}, {"item": "club"}])
    state = Game(project).state

    def worn(outfit):
        return tuple(
            " ".join(sorted(each.equipment)) for each in dressed(project, state, outfit).party().members
        )

    assert worn(strongest_outfit(project, state)) == ("club cursed", "sword")
    assert set(map(worn, every_outfit(project, state, 5))) == {
        ("cursed", ""), ("cursed", "sword"),
        ("cursed", "club"), ("club cursed", ""), ("club cursed", "sword"),
    }  # fmt: skip
    assert every_outfit(project, state, 4) is None


def test_a_recording_has_each_of_two_battles_in_a_row_with_its_dice():
    script = Fight(troop="slime"), Fight(troop="slimes"), Ending()
    project = kingdom("@..", events=(event((0, 0), "action", *script),))
    run = Playtest(project, Opening())
    run.advance([Input(action=True)])
    for troop, order in (("slime", "attack"), ("slimes", "flee")):
        while not run.state.seats[0].battle:
            run.advance([Input()])
        run.grant(Luck(stream=f"battle/{troop}", results=(5,)))
        orders = [GivenOrder(action=order)] * (2 if order == "attack" else 1)
        for keys in MenuDriver(run, leisurely=False).fight(Combat(troop=troop, orders=orders)):
            run.advance([keys])
    steps = run.recorder.steps(run.frame, run.state)
    assert [each.kind for each in steps] == ["use", "luck", "battle", "luck", "battle"]
    assert [(s.troop, s.outcome) for s in steps[2::2]] == [("slime", "won"), ("slimes", "fled")]
    again = replay(project, Recording(id="run", name="Run", steps=steps, ending=""))
    assert again.passed and again.run.state.party().members == run.state.party().members
