"""Tapping the map to walk and talk."""

import random
from collections import deque

import pytest

from engine import Input, OrderedPair, step
from engine.commands.dialogue import Say
from engine.commands.switches import SetSwitch
from engine.model.actors import Vehicle
from engine.rules.entities.intelligences import Follow, Patrol
from engine.state.pointer import PointedCell
from engine.storage.states import dump_state, load_state
from tests.worlds import E, Game, event, npc, place, world

HELLO = (Say(text="Hello"),)


def tap(game, x, y, entity=None, **more):
    game.wait(goal=PointedCell(OrderedPair(x, y), entity and f"here/{entity}", **more))
    return game.until(lambda: game.seat.destination is None and game.party.ready_at <= game.state.tick).wait()


def distances(rows, start):
    found, waiting = {start: 0}, deque([start])
    while waiting:
        x, y = cell = waiting.popleft()
        for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= b < len(rows) and 0 <= a < len(rows[0]) and rows[b][a] != "#" and (a, b) not in found:
                found[a, b] = found[cell] + 1
                waiting.append((a, b))
    return found


@pytest.mark.slow
def test_in_random_mazes_it_takes_a_shortest_way_or_gets_as_near_as_it_can():
    dice = random.Random(3)
    for _ in range(30):
        rows = ["".join(dice.choices(".#", (7, 3), k=9)) for _ in range(7)]
        rows[3] = f"{rows[3][:4]}@{rows[3][5:]}"
        goal, steps = OrderedPair(dice.randrange(9), dice.randrange(7)), distances(rows, (4, 3))
        game = tap(Game(world(*rows)), *goal)
        assert game.at.distance(goal) == min(goal.distance(OrderedPair(*cell)) for cell in steps), rows
        assert (game.party.steps_taken, game.faults) == (steps[game.at], [])


def test_it_walks_up_to_somebody_and_talks():
    game = tap(Game(world("@....", "###..", actors=(npc((4, 1), script=HELLO),))), 4, 1, "npc")
    assert (game.page, game.at.distance(OrderedPair(4, 1))) == ("Hello", 1)


def test_it_catches_up_with_somebody_who_walks_on():
    walker = npc((3, 0), Patrol(route=((11, 0),)), script=HELLO)
    assert tap(Game(world("@" + "." * 11, actors=(walker,))), 3, 0, "npc").page == "Hello"


@pytest.mark.parametrize("tapped", [(3, 0, "npc"), (3, 1)])
def test_it_talks_across_a_counter(tapped):
    project = world("###.#", "##**#", "@....", actors=(npc((3, 0), script=HELLO),))
    tiles = project.tilesets["tiles"]
    counter = tiles.stored(place("#")).evolve(place=place("*"), counter=True)
    game = tap(Game(project.put(tiles.evolve(tiles=(tiles.stored(place("#")), counter)))), *tapped)
    assert (game.page, game.at) == ("Hello", (3, 2))


@pytest.mark.parametrize(
    ("ground", "trigger"), [("#", "bump"), ("#", "action"), (".", "enter"), (".", "action")]
)
def test_it_sets_off_the_event_that_was_tapped(ground, trigger):
    assert tap(Game(world(f"@..{ground}", events=(event((3, 0), trigger, *HELLO),))), 3, 0).page == "Hello"


def test_a_tap_on_the_party_is_the_action_key_and_a_held_pointer_only_steers():
    game = Game(world("@..", events=(event((2, 0), "action", *HELLO),)))
    assert tap(game, 2, 0, dragged=True).page is None
    assert tap(game, 2, 0).page == "Hello"


def test_it_goes_round_lava_and_on_through_an_event_that_says_nothing():
    plate = event((4, 0), "enter", SetSwitch(switch="lever"))
    game = tap(Game(world("@L....", "...###", events=(plate,))), 5, 0)
    assert (game.at, game.hp, "lever" in game.state.switches) == ((5, 0), [20, 10], True)


def test_a_dialogue_or_a_key_ends_the_walk():
    game = tap(Game(world("@....", events=(event((2, 0), "enter", *HELLO),))), 4, 0)
    assert game.read() == ["Hello"]
    assert game.wait(60).at == (2, 0)
    assert game.wait(goal=PointedCell(OrderedPair(0, 0))).wait(direction=E).wait(60).at == (1, 0)


def test_a_follower_in_a_dead_end_is_pushed_back():
    game = Game(world("@....", "##.##", actors=(npc((1, 0), Follow()),)))
    assert tap(game, 2, 1).at == (2, 1)


@pytest.mark.parametrize("leave_by", ["action_key", "stepping_ashore"])
def test_it_boards_a_boat_sails_and_lands(leave_by):
    boat = npc((2, 0), script=({"kind": "board_vehicle", "vehicle": "boat"},))
    project = world("@.~~~..", actors=(boat,))
    game = Game(
        project.put(Vehicle(id="boat", name="Boat", travel_power=1, tags=("sea",), leave_by=leave_by))
    )
    tiles = project.tilesets["tiles"]
    sea = tiles.stored(place("~")).evolve(tags=("sea",))
    game.project = game.project.put(tiles.evolve(tiles=(sea,)))
    assert tap(game, 2, 0, "npc").party.ride
    assert (tap(game, 3, 0).at, bool(game.party.ride)) == ((3, 0), True)
    assert (tap(game, 6, 0).at, game.party.ride, game.faults) == ((6, 0), None, [])


def test_a_walk_survives_saving_and_a_goal_off_the_map_is_harmless():
    game = Game(world("@.....")).wait(goal=PointedCell(OrderedPair(10**30, -5), "nobody")).wait(9)
    loaded = load_state(dump_state(game.state))
    for _ in range(60):
        loaded = step(game.project, loaded)
    assert loaded == game.wait(60).state
    assert game.at == (5, 0)


def test_a_guest_sends_only_their_own_party():
    game = Game(world("@....", "....."), seats=2)
    game.state = step(game.project, game.state, [Input(1, goal=PointedCell(OrderedPair(4, 1)))])
    assert (game.wait(90).at, game.state.party(1).current_location) == ((0, 0), (4, 1))
