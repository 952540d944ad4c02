"""Events that fire only for a party going one way: in play, and to what reasons about a game."""

import random

import pytest

from editor.analysis.prover.proof import prove
from editor.analysis.reach.reached import reachability
from editor.document.edits.copies import relocated
from engine import OrderedPair
from engine.commands.party import Transfer
from engine.commands.switches import SetVariable
from engine.model.actors import Marker
from engine.model.geometry import STRAIGHT, Flip
from engine.session.replay.replayer import replay
from tests.clicker import Clicker
from tests.cut_maps import cut
from tests.quests import goal, quest
from tests.worlds import E, Game, N, S, W, drawn_map, event

COUNT = SetVariable(variable="count", operation="add")
AWAY = Transfer(marker="away")


def going(direction, *arguments, **options):
    return event(*arguments, **options).evolve(direction=direction)


def room(*events, rows=("@..", "...")):
    away = Marker(id="away", name="Away", position=(0, 0))
    return quest(*rows, things=events).put(
        drawn_map("..", name="there", markers=(away,), events=(goal((1, 0)),))
    )


@pytest.mark.parametrize("trigger", ["enter", "leave"])
@pytest.mark.parametrize("seed", range(4))
def test_only_presses_its_way_count(trigger, seed):
    dice, direction = random.Random(seed), STRAIGHT[seed]
    cells = {(1, 0), (1, 1)}
    game = Game(room(going(direction, (1, 0), trigger, COUNT, size=(1, 2))))
    expected = 0
    for way in dice.choices(STRAIGHT, k=30):
        was_on, is_on = game.at in cells, game.walk(way).wait(2).at in cells
        if way is direction:
            expected += was_on or is_on if trigger == "enter" else was_on and not is_on
        assert game.state.variables.get("count", 0) == expected


def test_a_sign_is_read_and_a_door_bumped_only_from_the_front():
    things = going(N, (1, 1), "action", COUNT, name="sign"), going(N, (1, 1), "bump", COUNT, name="door")
    game = Game(room(*things, rows=("...", "@#.", "..."))).walk(E).act()
    assert not game.state.variables
    assert game.walk(S, E, N).act().state.variables == {"count": 2}


def test_of_two_doors_in_a_row_only_the_one_underfoot_fires():
    game = Game(room(going(E, (0, 0), "enter", COUNT), going(E, (1, 0), "enter", COUNT, name="next")))
    assert game.walk(E).wait(5).state.variables == {"count": 1}


def test_a_door_at_a_border_keeps_the_party_from_crossing():
    rows = ["@...", "...."]
    game = Game(cut(quest(*rows, things=(going(E, (1, 1), "enter", COUNT),)), rows, [2])).walk(E, S, E)
    assert (game.party.map_id, game.state.variables) == ("at-0-0", {"count": 1})


@pytest.mark.slow
def test_a_doormat_is_used_by_a_click_the_prover_and_a_replay():
    project = room(going(S, (2, 0), "enter", AWAY), rows=("@...",))
    player = Clicker.of(Game(project)).walk_to((2, 0)).wait(30)
    assert player.party.map_id == "there"
    proof = prove(project)
    assert proof.verdict == "finishable" and replay(project, proof.walkthrough.recording).passed


def test_reachability_walks_over_it_but_not_through_it():
    beyond = OrderedPair(3, 0)
    for direction, passes in ((S, True), (W, True), (E, False)):
        reach = reachability(room(going(direction, (2, 0), "enter", AWAY), rows=("@...",)))
        assert (reach.reaches("here", beyond), "there" in reach.maps) == (passes, True)


def test_its_direction_turns_with_a_flipped_piece():
    assert relocated(going(E, (0, 0), "enter"), lambda cell: cell, Flip.HORIZONTAL).direction is W
