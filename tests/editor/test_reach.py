"""Where the party can get to, by which way of travel, and how far it is."""

import pytest

from editor.analysis.reach.grading import POCKET, UNOBTAINABLE, WAY_BITS, Grader
from editor.analysis.reach.paths import find_path
from editor.analysis.reach.reached import reachability
from editor.analysis.reach.ways import Way
from editor.document.edits.doors import DoorEnd
from engine.commands.conditions import SwitchIs
from engine.commands.endings import Ending
from engine.commands.entities import Spawn
from engine.commands.flow import Call, If, Stop
from engine.commands.party import Board, Disembark, SetTravelPower, Transfer
from engine.commands.world import ChangePassability, ChangeTile
from engine.model.actors import Marker, Vehicle
from engine.model.cells import pack_override
from engine.model.geometry import OrderedPair
from engine.model.items import Item, Role
from engine.model.scripts import SpecialEvent, Trigger
from engine.model.tiles import TileChoice
from engine.rules.entities.movement import MOVE_RULES, MoveRules, nothing
from tests.worlds import drawn_map, event, npc, place, world

BOAT = Vehicle(id="boat", name="Boat")
TO_THE_ROOM = Transfer(marker="inside")
ROOM = drawn_map("..", name="room", markers=(Marker(id="inside", name="Inside", position=(0, 0)),))
ROOM_CELLS = [OrderedPair(x, y) for x in range(ROOM.width) for y in range(ROOM.height)]


def shown(project, map_id="here"):
    """A way's initial; in lower case if nothing obtainable gets there. "!" is a pocket."""
    grader = Grader()
    grading = grader.grading(project)

    def letter(grade):
        if not grade or grade & POCKET:
            return "!" if grade else "#"
        initial = grading.ways[(grade & WAY_BITS) - 1].title(project.settings)[0]
        return initial.lower() if grade & UNOBTAINABLE else initial

    return ["".join(map(letter, row)) for row in grader.grades(grading, map_id).cells.tolist()]


def moored(x, y=0, vehicle="boat"):
    return npc((x, y), name=vehicle, trigger=Trigger.BUMP, script=(Board(vehicle=vehicle),))


def at(x, y=0, map_id="here"):
    return DoorEnd(map_id, OrderedPair(x, y))


def test_land_beyond_water_needs_the_boat_until_a_gap_lets_the_party_walk_there():
    assert shown(world("@~..", ".#..", actors=(moored(1),)).put(BOAT)) == ["WBBB", "W#BB"]
    assert shown(world("@~..", "....", actors=(moored(1),)).put(BOAT)) == ["WBWW", "WWWW"]


def test_a_boat_does_not_get_to_another_lake_but_the_power_that_it_would_take_is_told():
    assert shown(world("@~.~.#.", actors=(moored(1),)).put(BOAT)) == ["WBBbb##"]
    assert shown(world("@~.")) == ["Wbb"]


def test_a_strong_party_is_shown_the_least_power_that_would_do():
    assert shown(world("@.~.", power=3)) == ["WWBB"]


def test_a_ledge_makes_a_pocket_unless_a_door_or_an_ending_is_below_it():
    rows, top = ("@", "v", ".", "."), (Marker(id="top", name="Top", position=(0, 0)),)
    assert shown(world(*rows)) == ["W", "W", "!", "!"]
    for way_out in (Transfer(marker="top"), Ending()):
        assert shown(world(*rows, markers=top, events=(event((0, 3), Trigger.ACTION, way_out),))) == ["W"] * 4


def test_a_shore_that_is_dropped_to_without_the_boat_is_a_pocket():
    assert shown(world("@~", "v~", "#~", ".~", actors=(moored(1),)).put(BOAT)) == ["WB", "WB", "#B", "BB"]
    assert shown(world("@~", "v~", ".~", actors=(moored(1),)).put(BOAT)) == ["WB", "WB", "!B"]


def test_an_opening_scene_moves_the_start_and_a_one_way_door_does_not():
    scene, door = (event((1, 0), trigger, TO_THE_ROOM) for trigger in (Trigger.AUTORUN, Trigger.ENTER))
    assert shown(world("@.", events=(scene,)).put(ROOM), "room") == ["WW"]
    assert shown(world("@.", events=(door,)).put(ROOM), "room") == ["!!"]


def test_a_power_gained_on_an_island_goes_home_in_the_boat():
    shrine = event((4, 0), Trigger.ACTION, SetTravelPower(power=2))
    project = world(".@~..", actors=(moored(2),), events=(shrine,)).put(BOAT)
    here, tileset = project.maps["here"], project.tilesets["tiles"]
    wet = tuple(tile.evolve(tags=("wet",)) if tile.place == place("~") else tile for tile in tileset.tiles)
    overrides = here.overrides.with_cells({(0, 0): pack_override(2)})
    project = project.put(
        here.swap(overrides=overrides), tileset.evolve(tiles=wet), BOAT.evolve(tags=("wet",))
    )
    assert shown(project) == ["SWBBB"]


CALLED = SpecialEvent(id="called", name="Called", script=(If(then=(Call(event="called"),)), TO_THE_ROOM))
FERRYMAN = npc((1, 0), script=(If(condition=SwitchIs(switch="lever"), then=(TO_THE_ROOM,)),))


@pytest.mark.parametrize(
    "project",
    [
        world("@#", actors=(FERRYMAN,)),
        world("@L").put(CALLED.evolve(id="lava")),
        world("@#", events=(event((1, 0), Trigger.BUMP, Call(event="called")),)).put(CALLED),
        world("@").put(CALLED.evolve(trigger=Trigger.PARALLEL)),
        world("@").put(CALLED, Item(id="map", name="Map", role=Role.KEY_ITEM, event="called")),
        world("@", events=(event((0, 0), Trigger.ACTION, Spawn(original="npc")),)).put(
            drawn_map("..", name="wings", actors=(FERRYMAN,))
        ),
    ],
    ids=["entity", "tile", "call", "parallel", "item", "spawned"],
)
def test_transfers_are_followed_from(project):
    reached = reachability(project.put(ROOM))
    assert all(reached.reaches("room", cell) for cell in ROOM_CELLS)


def test_a_transfer_that_cannot_run_leads_nowhere():
    far, cut_off = (
        event((2, 0), Trigger.ENTER, TO_THE_ROOM, name="far"),
        event((0, 0), Trigger.ACTION, Stop(), TO_THE_ROOM),
    )
    assert reachability(world("@#.", events=(far, cut_off)).put(ROOM)).maps == {"here"}


def test_a_map_that_a_scene_only_shows_is_reached_but_not_walked():
    scene = event((0, 0), Trigger.ACTION, TO_THE_ROOM, Transfer(marker="top"))
    project = world("@", events=(scene,), markers=(Marker(id="top", name="Top", position=(0, 0)),))
    reached = reachability(project.put(ROOM))
    assert reached.maps == {"here", "room"}
    assert not any(reached.reaches("room", cell) for cell in ROOM_CELLS)


def test_nobody_walks_through_a_door_unless_it_has_a_condition():
    door = event((1, 0), Trigger.ENTER, TO_THE_ROOM)
    maybe = door.evolve(pages=(door.pages[0].evolve(condition=SwitchIs(switch="lever")),))
    assert not reachability(world("@..", events=(door,)).put(ROOM)).reaches(*at(2)[:2])
    assert reachability(world("@..", events=(maybe,)).put(ROOM)).reaches(*at(2)[:2])


@pytest.mark.parametrize(
    ("lever", "opens"),
    [
        (event((1, 0), Trigger.ACTION, ChangePassability()), True),
        (event((0, 0), Trigger.ACTION, ChangePassability(marker="gate")), True),
        (event((1, 0), Trigger.ACTION, ChangeTile(tile=TileChoice(tileset="tiles", place=place("=")))), True),
        (
            event((1, 0), Trigger.ACTION, ChangeTile(tile=TileChoice(tileset="tiles", place=place("~")))),
            False,
        ),
    ],
)
def test_a_cell_that_a_script_can_open_counts_as_open(lever, opens):
    reached = reachability(
        world("@#.", events=(lever,), markers=(Marker(id="gate", name="Gate", position=(1, 0)),))
    )
    assert reached.reaches(*at(2)[:2]) == reached.admits(*at(1)[:2]) == opens


def test_a_vehicle_that_only_a_command_leaves_is_left_only_there():
    project = world("@~.", actors=(moored(1),), events=(event((2, 0), Trigger.ENTER, Disembark()),))
    project = project.put(BOAT.evolve(leave_by="command_only"))
    path = find_path(Grader().grading(project), at(0), at(2))
    assert [stop.way.vehicle is not None for stop in path.stops] == [False, True, True]
    reached = reachability(project)
    assert reached.nodes[reached.network.nodes_at(*at(2)[:2])[0]]


def test_a_game_with_rules_of_its_own_is_judged_by_them(monkeypatch):
    monkeypatch.setitem(MOVE_RULES, "diagonal", MoveRules(diagonal_allowed=nothing))
    assert shown(world("@#", "#.")) == ["W#", "##"]
    assert shown(world("@#", "#.").with_settings(move_rules="diagonal")) == ["W#", "#W"]


def test_with_no_start_nothing_is_reached():
    assert shown(world("@.").with_settings(start=None)) == ["##"]


def test_a_path_is_measured_by_the_chosen_way_and_back_by_the_boat_that_was_left():
    grading = Grader().grading(world("@~~..", ".###.", ".....", actors=(moored(1),)).put(BOAT))
    walk, boat = Way(0), Way(1, BOAT)
    assert find_path(grading, at(0), at(3), walk).steps == {walk: 9}
    assert find_path(grading, at(0), at(3)).steps == {walk: 9}
    assert find_path(grading, at(0), at(2)).steps == {boat: 2}
    assert find_path(grading, at(3), at(0), boat).steps == {boat: 2, walk: 1}
    assert find_path(grading, at(3), at(0)).steps == {walk: 9}
    assert find_path(grading, at(0), at(1), walk) is None
    island = Grader().grading(world("@~~..", actors=(moored(1),)).put(BOAT))
    assert find_path(island, at(4), at(0)).steps == {boat: 2, walk: 2}


@pytest.mark.slow
def test_the_samples_places_open_by_boat_then_ship_then_airship(sample):
    ids = {game_map.name: key for key, game_map in sample.maps.items()}
    stages = {
        "W": ("Wick Harbour", "Greenback Wood"),
        "B": ("Lantern Cave",),
        "S": ("Saffron Quay", "Drowned Ruins"),
        "A": ("Storm Tower",),
    }
    world_map, grades = sample.maps[ids["World"]], shown(sample, ids["World"])
    assert reachability(sample).maps == set(sample.maps)
    for way, places in stages.items():
        for name in places:
            ((x, y),) = (each.position for each in world_map.events if each.name == f"Enter {name}")
            inside = set("".join(shown(sample, ids[name])))
            assert grades[y][x] == min(inside & set(stages), key=list(stages).index) == way, name
    assert not any("!" in row for key in sample.maps for row in shown(sample, key))
