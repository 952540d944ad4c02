"""Saved games, starting states and recordings survive any resize or shift of a map."""

import random
from dataclasses import replace

import pytest

from editor.document.edits.reframing import MapFrame, reframe
from engine import Input, OrderedPair, load
from engine.commands.conditions import OwnSwitchIs
from engine.commands.flow import If
from engine.commands.party import ChangeGold
from engine.commands.switches import SetOwnSwitch
from engine.commands.world import ChangePassability
from engine.model.actors import Marker, Start
from engine.model.openings import Opening
from engine.model.recordings import Recording
from engine.model.scripts import SpecialEvent
from engine.rules.entities.intelligences import Patrol, Wander
from engine.rules.reconcile import reconciled
from engine.session.playtesting.openings import captured, opened
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.replayer import replay
from engine.storage.folder import save_folder
from engine.storage.states import dump_state, load_state
from tests.worlds import E, Game, event, npc, world

ONCE = If(condition=OwnSwitchIs(on=False), then=(ChangeGold(amount=5), SetOwnSwitch()))
ROOMS = world(
    "#######",
    "#@L.#.#",
    "#######",
    "#.....#",
    markers=(Marker(id="gate", name="Gate", position=(4, 1)),),
    events=(event((3, 1), "enter", ChangePassability(marker="gate", passability=0)),),
    actors=(npc((3, 3), Wander(radius=1, pause=0)),),
).put(SpecialEvent(id="lava", name="A coin on the floor", script=(ONCE,)))


def reframed(project, map_id, size, shift, wrap=False):
    return reframe(project, project.maps[map_id], MapFrame(OrderedPair(*size), OrderedPair(*shift), wrap))


@pytest.fixture
def with_the_gate_open():
    return Game(ROOMS).walk(E, E).wait(30)


def assert_goes_on(game, east, south):
    """The gate is open, the coin has been taken, and the wanderer keeps to its place."""
    assert game.at == (3 + east, 1 + south)
    assert game.walk(E, E).at == (5 + east, 1 + south)
    assert game.walk(*[E.opposite] * 4).wait(5).party.gold == 5
    for _ in range(20):
        assert game.wait(20).npc("npc").current_location.distance(OrderedPair(3 + east, 3 + south)) <= 1
    assert game.faults == []


@pytest.mark.parametrize("seed", range(8))
def test_a_saved_game_goes_on_after_any_resizes(with_the_gate_open, seed):
    chance, project, east, south = random.Random(seed), ROOMS, 0, 0
    for _ in range(3):
        dx, dy = chance.randint(-east, 3), chance.randint(-south, 3)
        east, south = east + dx, south + dy
        project = reframed(project, "here", (7 + east + chance.randrange(3), 4 + south), (dx, dy))
    game = Game(project)
    game.state = reconciled(project, load_state(dump_state(with_the_gate_open.state)))
    assert_goes_on(game, east, south)


def test_a_running_game_follows_a_shift_that_wraps_and_its_undoing(with_the_gate_open):
    game, wider = with_the_gate_open, reframed(ROOMS, "here", (9, 4), (0, 0))
    rolled = reframed(wider, "here", (9, 4), (7, 3), wrap=True)
    game.state = reconciled(rolled, game.state, ROOMS)
    assert game.at == (1, 0)
    game.state = reconciled(ROOMS, game.state, rolled)
    assert_goes_on(game, 0, 0)


def test_a_starting_state_goes_along_and_one_that_is_captured_later_stays(with_the_gate_open, tmp_path):
    early = captured(ROOMS, with_the_gate_open.state, "Early")
    project = reframed(ROOMS.put(early), "here", (10, 4), (3, 0))
    late = captured(project, opened(project, Opening(state=early.id)), "Late")
    save_folder(project.put(late), tmp_path)
    for state in (early, late):
        game = Game(load(tmp_path))
        game.state = opened(game.project, Opening(state=state.id))
        assert_goes_on(game, 3, 0)


def test_a_starting_state_keeps_what_a_member_has_been_through():
    game = Game(ROOMS)
    ada, bo = game.party.members
    grown = ada.swap(experience=5, given_name="Zed", taught=("fire",), forgotten=("mend",))
    entities = game.state.entities.set("party/0", replace(game.party, members=(grown, bo)))
    kept = captured(ROOMS, replace(game.state, entities=entities), "Kept")
    assert opened(ROOMS.put(kept), Opening(state=kept.id)).party().members == (grown, bo)


@pytest.mark.slow
def test_the_samples_recording_passes_with_every_map_grown_westwards(sample):
    project = sample
    for game_map in sample.maps.values():
        if game_map.wraps == "never":
            project = reframed(project, game_map.id, (game_map.width + 3, game_map.height + 2), (3, 2))
    (recording,) = project.playtests.values()
    assert replay(project, recording).report == ()


def test_a_run_that_is_recorded_across_a_resize_replays():
    run = Playtest(ROOMS, Opening(place=Start(map="here", position=(2, 1))))
    for number in range(60):
        if number == 30:
            run.edit(reframed(ROOMS, "here", (10, 6), (3, 2)))
        run.advance((Input(direction=E if number % 30 == 0 else None),))
    steps = run.recorder.steps(run.frame, run.state)
    assert (run.opening.place.position, [step.cell for step in steps]) == ((5, 3), [(6, 3), (7, 3)])
    assert replay(run.project, Recording(id="r", name="R", opening=run.opening, steps=steps)).passed


def test_a_guard_who_is_saved_on_his_round_keeps_his_post():
    project = world("@......", ".......", actors=(npc((1, 1), Patrol(route=((5, 1),))),))
    saved = Game(project).wait(50).state
    grown = reframed(project, "here", (10, 2), (3, 0))
    game = Game(grown)
    game.state = reconciled(grown, saved)
    assert game.npc("npc").facing is E
    assert {game.wait(10).npc("npc").current_location.x for _ in range(60)} == {4, 5, 6, 7, 8}
