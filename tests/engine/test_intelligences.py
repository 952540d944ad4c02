import pytest

from engine.commands.entities import MoveRoute
from engine.model.routes import RouteStep
from engine.rules.entities.intelligences import Chase, Flee, Follow, Human, Patrol, Wander
from tests.worlds import E, Game, Live, npc, world


def test_idle_never_moves():
    assert Game(world("@...", actors=(npc((2, 0)),))).trail(200) == [(2, 0)]


def test_wander_keeps_to_its_radius_and_to_its_travel_power():
    project = world(
        "@......", ".......", "....~..", ".......", actors=(npc((3, 2), Wander(radius=1, pause=0), speed=30),)
    )
    assert set(Game(project).trail(600)) == {(3, 2), (2, 2), (3, 1), (3, 3)}
    assert Game(project, seed=1).trail(100) != Game(project, seed=2).trail(100)


def test_a_wanderer_that_is_left_beyond_its_radius_drifts_back():
    game = Live(world("@.........", actors=(npc((9, 0), Wander(radius=1, pause=0), speed=30),))).wait(9)
    game.run.adjust(MoveRoute(who="npc", steps=(RouteStep(go="west", times=6),), wait=False))
    trail = game.trail(400)
    assert min(trail).x <= 3 and set(trail[-9:]) == {(8, 0), (9, 0)}


def test_patrol_finds_its_way_round_a_wall_and_starts_over():
    project = world(".#.@", "...#", actors=(npc((0, 0), Patrol(route=((2, 0),)), speed=30),))
    way = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    assert Game(project).trail(40)[:10] == [*way, *way[-2::-1], (0, 1)]


def test_patrol_gives_up_a_stop_that_it_cannot_reach():
    project = world("...#@", actors=(npc((1, 0), Patrol(route=((3, 0), (0, 0))), speed=30),))
    assert Game(project).trail(60)[:4] == [(1, 0), (2, 0), (1, 0), (0, 0)]


def test_chase_starts_within_sight_and_stops_beside_the_party():
    game = Game(world("@.....", actors=(npc((5, 0), Chase(sight=4)),)))
    assert game.trail(100) == [(5, 0)]
    assert game.walk(E).trail(200)[-1] == (2, 0)


def test_flee_runs_until_the_party_is_out_of_sight():
    assert Game(world("@.......", actors=(npc((1, 0), Flee(sight=3)),))).trail(200)[-1] == (4, 0)


def test_followers_form_a_line():
    actors = npc((1, 0), Follow()), npc((0, 0), Follow(leader="npc", gap=2), name="last")
    game = Game(world("..@.....", actors=actors)).walk(E, E, E, E, E).wait(200)
    assert [game.at, game.npc().current_location, game.npc("last").current_location] == [
        (7, 0),
        (6, 0),
        (4, 0),
    ]


def test_a_human_npc_moves_by_the_keys():
    assert Game(world("@#..", actors=(npc((2, 0), Human()),))).walk(E).npc().current_location == (3, 0)


@pytest.mark.parametrize("mind", [Chase(), Follow()])
def test_who_keeps_close_cannot_shut_the_party_in_a_dead_end(mind):
    game = Game(world("@.....", actors=(npc((3, 0), mind),))).wait(100)
    assert game.npc().current_location == (1, 0)
    assert game.wait(150, direction=E).at == (4, 0)
