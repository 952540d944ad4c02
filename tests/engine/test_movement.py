from unittest.mock import patch

import pytest

from engine import Compass, MoveRules, Transaction, move, new_game, register_move_rules
from engine.model.cells import pack_override, pack_tile
from engine.model.geometry import Edges, Flip
from engine.model.grid import Grid
from engine.model.maps import Depth
from engine.rules.entities.movement import MOVE_RULES, MoveStage, RunningMap
from tests.worlds import E, Game, N, S, W, layer, npc, place, world

STAGES = (
    "prerequisites_met",
    "diagonal_allowed",
    "target_exists",
    "pre_move",
    "can_enter",
    "move",
    "consequences",
    "post_move",
)
HANDLERS = ("on_prerequisites_unmet", "on_diagonal_refused", "on_target_missing", "on_entry_refused")


def attempt(project, direction, rules=None):
    state = new_game(project)
    after, refusal = move(project, state, state.party(), direction, rules)
    return after.party(), refusal


def recording_rules(log, refusing=None):
    def stage(name):
        return lambda *_: log.append(name) or ("no" if name == refusing else None)

    return MoveRules(**{name: stage(name) for name in (*STAGES, *HANDLERS)})


def test_the_stages_run_in_order():
    log = []
    assert attempt(world("@.", ".."), Compass.SOUTH_EAST, recording_rules(log))[1] is None
    assert log == list(STAGES)


@pytest.mark.parametrize(
    ("check", "handler", "stage"), list(zip((*STAGES[:3], "can_enter"), HANDLERS, MoveStage, strict=True))
)
def test_each_refusal_ends_the_pipeline_in_its_own_handler(check, handler, stage):
    log = []
    _, refusal = attempt(world("@.", ".."), Compass.SOUTH_EAST, recording_rules(log, check))
    assert refusal == (stage, "no")
    assert log == [*STAGES[: STAGES.index(check) + 1], handler]


@pytest.mark.parametrize(
    ("direction", "stage", "reason"),
    [
        (Compass.NORTH_EAST, MoveStage.DIAGONAL, "this game has no diagonal steps"),
        (S, MoveStage.TARGET_EXISTS, "the map ends there"),
        (W, MoveStage.TARGET_EXISTS, "nothing is painted there"),
        (E, MoveStage.CAN_ENTER, "its passability is Boat (1), above the travel power 0"),
        (N, MoveStage.CAN_ENTER, "npc stands there"),
    ],
)
def test_refusals_give_their_reason(direction, stage, reason):
    party, refusal = attempt(world("...", " @~", actors=(npc((1, 0)),)), direction)
    assert (refusal, party.current_location) == ((stage, reason), (1, 1))


def test_a_mover_finishes_one_step_before_the_next():
    game = Game(world("@..")).wait(direction=E)
    assert (game.at, game.party.last_location) == ((1, 0), (0, 0))
    assert move(game.project, game.state, game.party, E)[1].stage is MoveStage.PREREQUISITES
    assert game.wait(11, direction=E).at == (1, 0)
    assert game.wait(direction=E).at == (2, 0)


@pytest.mark.parametrize(
    ("power", "passability", "enters"),
    [(0, 0, True), (0, 1, False), (7, 7, True), (7, 8, False), (254, 255, False)],
)
def test_travel_power_against_passability(power, passability, enters):
    overrides = Grid.empty(2, 1).with_cells({(1, 0): pack_override(passability)})
    assert (attempt(world("@#", power=power, overrides=overrides), E)[1] is None) == enters


@pytest.mark.parametrize(
    ("ground", "over", "depth", "enters"),
    [
        ("~", "=", Depth.BELOW_ACTORS, True),
        ("~", "*", Depth.BELOW_ACTORS, False),
        ("~", "=", Depth.ABOVE_ACTORS, False),
        (".", "#", Depth.ABOVE_ACTORS, True),
        (".", "#", Depth.AMONG_ACTORS, False),
        (" ", "*", Depth.BELOW_ACTORS, True),
        (" ", "*", Depth.ABOVE_ACTORS, False),
    ],
)
def test_the_topmost_tile_underfoot_that_states_a_passability_decides(ground, over, depth, enters):
    project = world(f"@{ground}", over=[layer(f" {over}", name="over", depth=depth)])
    assert (attempt(project, E)[1] is None) == enters


def test_a_ledge_is_one_way_and_a_fence_blocks_both():
    assert Game(world("@", "v", ".")).walk(S, S, N).at == (0, 2)
    assert Game(world("@|.")).walk(E, E).at == (1, 0)
    assert Game(world(".|@")).walk(W).at == (2, 0)


def test_a_flipped_fence_blocks_its_other_side():
    fence = layer("  ", name="over")
    fence = fence.evolve(cells=fence.cells.with_cells({(1, 0): pack_tile(1, place("|"), Flip.HORIZONTAL)}))
    assert attempt(world("@.", over=[fence]), E)[1].reason == "that cell cannot be entered from the west"


def test_a_cell_overrides_its_tiles_edges():
    gate = Grid.empty(3, 1).with_cells({(1, 0): pack_override(edges=Edges.NONE)})
    assert Game(world("@|.", overrides=gate)).walk(E, E).at == (2, 0)


def test_other_rules_allow_diagonals_and_walls_but_not_the_void():
    ghost = MoveRules(diagonal_allowed=lambda _: None, ignores_boundaries=lambda _: True)
    assert attempt(world("@ ", ".#"), Compass.SOUTH_EAST, ghost)[0].current_location == (1, 1)
    assert attempt(world("@ ", ".#"), E, ghost)[1].stage is MoveStage.TARGET_EXISTS


def test_checking_a_move_changes_nothing():
    project = world("@.#", actors=(npc((1, 0), solid=False),))
    state = new_game(project)
    running = RunningMap(Transaction(project, state), "here")
    assert [
        running.check(state.party(), E, source) is None
        for source in (None, state.entities["here/npc"].current_location)
    ] == [True, False]
    assert running.transaction.commit() == state
    assert [actor.id for actor in running.actors] == ["here/npc", "party/0"]


@patch.dict(MOVE_RULES)  # or else this process could no longer join a game that another hosts
def test_a_project_is_played_by_the_rules_that_it_names():
    register_move_rules("test_ghosts", MoveRules(ignores_boundaries=lambda _: True))
    assert Game(world("@#.").with_settings(move_rules="test_ghosts")).walk(E, E).at == (2, 0)
    with pytest.raises(ValueError, match="“absent”, which are not installed"):
        new_game(world("@").with_settings(move_rules="absent"))
