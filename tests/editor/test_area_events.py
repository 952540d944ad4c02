"""Events that cover several cells: in play, in edits and merges, and to what reasons about a game."""

import random
from dataclasses import replace

import pytest

from editor.analysis.checks import find_problems
from editor.analysis.prover.proof import prove
from editor.analysis.reach.reached import reachability
from editor.document.edits.doors import DoorEnd, add_two_way_door, put_door
from editor.document.edits.map_edits import area_of, put_part
from editor.document.edits.reframing import MapFrame, reframe
from editor.generators.ready_made import LockedDoorRecipe
from editor.generators.recipes import BuildContext
from editor.merging.values import merged
from editor.painting.regions import Region
from editor.painting.stamping import put_things
from editor.painting.surfaces import WholeSurface
from editor.session.modes import Tool
from editor.session.scenery import with_doorsteps
from engine import OrderedPair
from engine.commands.dialogue import Say
from engine.commands.party import ChangeItems, Transfer
from engine.commands.switches import SetSwitch, SetVariable
from engine.model.actors import Marker
from engine.model.geometry import STRAIGHT, Flip
from engine.scene.draw import Rect
from engine.session.replay.replayer import replay
from tests.fuzz.proofs.brute_force import true_verdict
from tests.merge_oracle import by_the_driver
from tests.quests import goal, quest
from tests.session.scripted import new_session
from tests.worlds import E, Game, Live, N, S, W, drawn_map, event, world

COUNT = SetVariable(variable="count", operation="add")
ROOM = ["@....", *["....."] * 4]
AWAY = Transfer(marker="away")


def cells_of(thing):
    (x, y), (width, height) = thing.position, thing.size
    return {(x + across, y + down) for across in range(width) for down in range(height)}


def room(*events, rows=ROOM, **fields):
    there = drawn_map("..", name="there", markers=(Marker(id="away", name="Away", position=(0, 0)),))
    project = quest(*rows, things=events).put(there)
    return project.put(project.maps["here"].evolve(**fields))


@pytest.mark.parametrize("trigger", ["enter", "leave"])
@pytest.mark.parametrize("seed", range(5))
def test_it_fires_each_time_its_rim_is_crossed(trigger, seed):
    dice = random.Random(seed)
    corner, size = [(dice.randint(least, 3), dice.randint(least, 3)) for least in (0, 1)]
    area = event(corner, trigger, COUNT, size=size)
    game = Game(room(area, wraps=dice.choice(["never", "both_ways"])))
    crossings = 0
    for _ in range(25):
        was_in = game.at in cells_of(area)
        is_in = game.walk(dice.choice(STRAIGHT)).wait(2).at in cells_of(area)
        crossings += (was_in, is_in) == ((False, True) if trigger == "enter" else (True, False))
        assert game.state.variables.get("count", 0) == crossings


def test_a_wide_wall_answers_at_each_of_its_cells():
    project = room(event((0, 0), "action", Say(text="A mural"), size=(3, 1)), rows=["####", "@..."])
    game = Game(project)
    assert [[*game.walk(N).act().read(), game.walk(E).at.x] for _ in range(4)] == [
        ["A mural", 1],
        ["A mural", 2],
        ["A mural", 3],
        [3],
    ]


@pytest.mark.parametrize("trigger", ["bump", "action"])
def test_what_hangs_over_the_edge_does_not_fire(trigger):
    project = room(event((1, 0), trigger, COUNT, size=(1, 3)), rows=["@."])
    assert Game(project).walk(E, S).wait(5).state.variables.get("count", 0) == 0
    assert project.maps["here"].events_at(OrderedPair(1, 1)) == ()


def test_a_replay_stays_within_an_area_that_it_must_not_leave():
    zone = event((0, 0), "leave", AWAY, size=(5, 3))
    project = room(zone, rows=[".....", ".###.", "@###.", "....."])
    recording = Live(project).walk(N, N, E, E, E, E, S, S).wait(5).recording()
    played = replay(project, recording.evolve(steps=recording.steps[-1:]))
    assert played.passed and played.run.state.party().current_location == (4, 2)


def test_an_area_past_the_limit_is_refused_by_name():
    with pytest.raises(ValueError, match="4,096 cells at most, not 65 × 64"):
        event((0, 0), "enter", size=(65, 64))


def test_a_recording_follows_an_area_that_has_grown_over_its_cell():
    area = event((2, 2), "enter", SetSwitch(switch="lever"))
    recording = Live(room(area)).walk(E, E, S, S).wait(5).recording()
    grown = replay(room(area.evolve(position=(1, 1), size=(3, 3))), recording)
    assert grown.passed and grown.run.state.switches


@pytest.mark.parametrize("seed", range(40))
def test_resizing_keeps_the_cells_that_stay(seed):
    dice = random.Random(seed)
    area = event(
        (dice.randrange(5), dice.randrange(5)), "enter", size=(dice.randint(1, 4), dice.randint(1, 4))
    )
    project, wrap = room(area), dice.random() < 0.3
    size = (5, 5) if wrap else (dice.randint(1, 8), dice.randint(1, 8))
    dx, dy = dice.randint(-3, 3), dice.randint(-3, 3)
    moved = {(x + dx, y + dy) for x, y in cells_of(area) if x < 5 and y < 5}
    wanted = {(x % 5, y % 5) if wrap else (x, y) for x, y in moved}
    wanted = {(x, y) for x, y in wanted if 0 <= x < size[0] and 0 <= y < size[1]}
    try:
        edited = reframe(
            project, project.maps["here"], MapFrame(OrderedPair(*size), OrderedPair(dx, dy), wrap)
        )
    except ValueError as error:
        assert "in two" in str(error) and len({(x // 5, y // 5) for x, y in moved}) > 1
    else:
        assert set().union(*map(cells_of, edited.maps["here"].events)) == wanted


def test_a_selection_takes_it_whole_or_not_at_all_and_turns_it():
    project = room(event((1, 1), "enter", size=(3, 1)))
    game_map, surface = project.maps["here"], WholeSurface("ground")
    assert surface.erase(game_map, Region.of(Rect(0, 0, 3, 3))).events == game_map.events
    stamp = surface.lift(project, game_map, Region.of(Rect(0, 1, 4, 2)))
    assert area_of(stamp.turned(Flip.DIAGONAL).things[0]) == (0, 1, 1, 3)
    assert area_of(stamp.turned(Flip.HORIZONTAL).things[0]) == (0, 0, 3, 1)


def test_a_merge_follows_a_shift_but_never_cuts_an_area_in_two():
    project = room()
    base = project.maps["here"]
    theirs = put_part(base, event((1, 1), "enter", size=(3, 1)))

    def shifted(by):
        frame = MapFrame(base.size, OrderedPair(by, 0), wrap=True)
        return by_the_driver(base, reframe(project, base, frame).maps["here"], theirs)

    assert [area_of(each) for each in shifted(1).events] == [(2, 1, 3, 1)]
    assert shifted(2) is None


@pytest.mark.parametrize("theirs", [(1, 1, 3, 1), (1, 1, 4, 1), (0, 1, 2, 1), (2, 2, 2, 1)])
def test_an_area_that_both_sides_redrew_is_one_sides_or_the_others(theirs):
    base = event((1, 1), "enter", size=(2, 1))
    other = base.evolve(position=theirs[:2], size=theirs[2:])
    outcome = merged(base, base.evolve(position=(0, 1), size=(3, 1)), other.evolve(name="Gate"))
    assert [(area_of(each), each.name) for each in outcome] == [((0, 1, 3, 1), "Gate"), (theirs, "Gate")]


def test_one_side_may_move_an_area_while_the_other_widens_it():
    base = event((1, 1), "enter", size=(2, 1))
    outcome = merged(base, base.evolve(position=(0, 3)), base.evolve(size=(3, 1)))
    assert outcome.is_clean and area_of(outcome.ours) == (0, 3, 3, 1)


@pytest.mark.parametrize("corner", [(-1, -1), (-1, 4), (3, -1), (3, 4)])
def test_an_area_that_is_pasted_over_any_edge_keeps_its_cells_on_the_map(corner):
    project = room(event((1, 1), "enter", size=(3, 2)))
    game_map = project.maps["here"]
    stamp = WholeSurface("ground").lift(project, game_map, Region.of(Rect(1, 1, 3, 2)))
    target = Rect(*corner, 3, 2).clipped(Rect(0, 0, 5, 5))
    pasted = put_things(project, game_map, Region.of(target), stamp, OrderedPair(*corner))
    assert [area_of(each) for each in pasted.events[1:]] == [target]


def test_what_hangs_over_the_edge_does_not_come_along_with_a_selection():
    project = room(event((3, 1), "enter", size=(9, 1)))
    stamp = WholeSurface("ground").lift(project, project.maps["here"], Region.of(Rect(2, 1, 3, 1)))
    assert area_of(stamp.turned(Flip.HORIZONTAL).things[0]) == (0, 0, 2, 1)


def test_a_wide_door_takes_its_doorstep_along():
    step = Marker(id="step", name="Step", position=(2, 2))
    session = new_session(room(event((1, 1), "bump", AWAY, size=(3, 1)), markers=(step,)))
    session.set_tool(Tool.MARQUEE)
    session.update(tools=replace(session.tools, all_layers=True))
    assert step.position in with_doorsteps(session, Region.of(Rect(0, 0, 5, 2)))
    assert step.position not in with_doorsteps(session, Region.of(Rect(0, 0, 3, 2)))


@pytest.mark.parametrize(("top", "trigger"), [("###", "bump"), ("...", "enter")])
@pytest.mark.parametrize("column", range(3))
def test_a_lock_on_a_wide_door_locks_all_of_it(top, trigger, column):
    key = event((0, 2), "enter", ChangeItems(item="key"), name="key")
    project = room(event((0, 0), trigger, AWAY, size=(3, 1)), key, rows=[top, "@..", "..."])
    site = BuildContext(project, project.maps["here"], OrderedPair(1, 0))
    lock = LockedDoorRecipe.suggested(site, ()).evolve(key="key")
    project = lock.make(site).project
    without = Game(project).walk(*[E] * column, N)
    assert (without.read(), without.party.map_id) == (["It is locked."], "here")
    game = Game(project).walk(S, N, *[E] * column, N)
    game.read()
    assert game.wait(30).party.map_id == "there"


def test_a_new_door_takes_its_cells_out_of_a_wide_one():
    game_map = room(event((0, 1), "enter", AWAY, size=(5, 2), name="wide")).maps["here"]
    edited = put_door(game_map, event((2, 1), "enter", Transfer(marker="near"), name="new"))
    *rest, new = edited.events
    assert sorted(cell for each in rest for cell in cells_of(each)) == sorted(
        cells_of(game_map.events[0]) - {(2, 1)}
    )
    assert (rest[0].id, new.id, len({each.id for each in rest})) == ("wide", "new", 3)


@pytest.mark.parametrize("row", range(3))
def test_a_wide_two_way_door_leads_from_each_cell_to_the_middle_of_the_other(row):
    project = world("@..", "...", "...").put(drawn_map("#####", *["....."] * 2, name="hall"))
    ends = (
        DoorEnd("here", OrderedPair(2, 0), OrderedPair(1, 3)),
        DoorEnd("hall", OrderedPair(0, 0), OrderedPair(5, 1)),
    )
    project = add_two_way_door(project, *ends)
    game = Game(project).walk(*[S] * row, E, E).wait(30)
    assert (game.party.map_id, game.at, game.party.facing) == ("hall", (2, 1), S)
    game.walk(*[W] * row, N).wait(30)
    assert (game.party.map_id, game.at, game.party.facing) == ("here", (1, 1), W)
    assert find_problems(project) == []


def test_nobody_walks_through_a_wide_exit_unless_they_arrive_in_it():
    exit_ = event((1, 0), "enter", AWAY, size=(3, 5))
    assert not reachability(room(exit_)).reaches("here", OrderedPair(4, 0))
    inside = Marker(id="inside", name="Inside", position=(2, 2))
    project = room(exit_, event((0, 1), "enter", Transfer(marker="inside"), name="hatch"), markers=(inside,))
    assert Game(project).walk(S).wait(30).walk(E, E).at == (4, 2)
    assert reachability(project).reaches("here", OrderedPair(4, 0))


def test_an_area_is_reachable_if_any_of_its_cells_is():
    def codes(width):
        project = room(event((0, 0), "enter", Say(text="Hi"), size=(width, 1)), rows=["..#.@"])
        return [problem.code for problem in find_problems(project)]

    assert "unreachable-event" in codes(3) and "unreachable-event" not in codes(4)


def test_the_prover_knows_that_steps_within_an_area_fire_nothing():
    inside = Marker(id="inside", name="Inside", position=(2, 0))
    things = (
        event((1, 0), "enter", AWAY, size=(3, 1)),
        goal((5, 0)),
        event((0, 0), "action", Transfer(marker="inside"), name="hatch"),
    )
    project = room(*things, rows=["@....."], markers=(inside,))
    assert prove(project).verdict == true_verdict(project) == "softlock"
