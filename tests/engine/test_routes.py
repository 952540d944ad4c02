"""Routes, placing, followers and looks, as they are played."""

import random

import pytest

from editor.analysis.checks import find_problems
from engine.commands.entities import MoveRoute
from engine.commands.flow import Wait
from engine.commands.party import Transfer
from engine.commands.placing import PlaceEntity, PlaceVehicle, TransferToCell
from engine.commands.switches import SetSwitch
from engine.commands.walkers import ChangeFollowers, ChangeSprite, WaitForMovers
from engine.model.actors import EntityPage, Marker, Placement, Sprite
from engine.model.cells import pack_override, pack_region, unpack_override, unpack_region
from engine.model.characters import Character
from engine.model.entity_options import EntityOptions
from engine.model.fields import THE_PARTY
from engine.model.geometry import Edges, OrderedPair
from engine.model.routes import Gait, RouteStep
from engine.model.scripts import Trigger
from engine.model.tiles import TileChoice
from engine.rules.entities.intelligences import Idle, OwnRoute
from engine.rules.reconcile import reconciled
from engine.scene.compose import Scene
from engine.scene.draw import Art, Image
from engine.scene.figures import drawn_figures
from engine.storage.states import dump_state, load_state
from tests.worlds import E, Game, Live, N, S, W, drawn_map, event, npc, place, world

FIELD = ("@....", ".....", ".....")
DONE = SetSwitch(switch="lever")


def steps(*listed):
    return tuple(RouteStep(go=each) if isinstance(each, str) else RouteStep(**each) for each in listed)


def route(*listed, who="npc", **fields):
    return MoveRoute(who=who, steps=steps(*listed), **fields)


def jump(x, y, **fields):
    return {"go": "jump", "by": (x, y), **fields}


def scene(rows, *script, actors=None, **fields):
    actors = (npc((2, 1), sprite="doll"),) if actors is None else actors
    return world(*rows, actors=actors, events=(event((0, 0), Trigger.MAP_ENTRY, *script, DONE),), **fields)


def played(project):
    game = Game(project)
    return game.until(lambda: "lever" in game.state.switches or game.faults)


def drawn(game):
    return drawn_figures(game.project, game.state, game.project.maps[game.party.map_id])


def frame_and_row(game, key="here/npc"):
    blit = next(parts[0][0] for entity, _, parts in drawn(game) if entity.id == key)
    return blit.source.x // 16, blit.source.y // 16


OFFSETS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
CLOCKWISE = list(OFFSETS)


def on_paper(rows, at, listed):
    """Where a route that skips what is blocked ends, and facing which way, by the manual's words."""
    facing, through, fixed = "south", False, False

    def is_open(x, y, anywhere=False):
        inside = 0 <= y < len(rows) and 0 <= x < len(rows[0])
        return inside and (through or anywhere or rows[y][x] == ".")

    def turned(quarters):
        return CLOCKWISE[(CLOCKWISE.index(facing) + quarters) % 4]

    for step in listed:
        (x, y), go, wanted = at, step.go.value, facing
        if go == "through":
            through = step.on
        elif go == "direction_fix":
            fixed = step.on
        elif go.startswith("face_"):
            wanted = go[5:]
        elif go.startswith("turn_"):
            wanted = turned({"turn_left": 3, "turn_right": 1, "turn_around": 2}[go])
        elif go == "jump":
            dx, dy = step.by
            if step.lands_anywhere:  # at the map's edge at the furthest
                dx, dy = max(-x, min(len(rows[0]) - 1 - x, dx)), max(-y, min(len(rows) - 1 - y, dy))
            if dx or dy:
                wanted = (
                    ("east" if dx > 0 else "west") if abs(dx) > abs(dy) else ("south" if dy > 0 else "north")
                )
            at = (x + dx, y + dy) if is_open(x + dx, y + dy, step.lands_anywhere) else at
        elif "_" in go:
            down, across = go.split("_")
            dx, dy = OFFSETS[across][0], OFFSETS[down][1]
            wanted = turned(2) if turned(2) in (down, across) else facing
            if is_open(x + dx, y + dy) and (is_open(x + dx, y) or is_open(x, y + dy)):
                at = x + dx, y + dy
        else:
            way = {"forward": facing, "backward": turned(2)}.get(go, go)
            wanted = facing if go == "backward" else way
            dx, dy = OFFSETS[way]
            at = (x + dx, y + dy) if is_open(x + dx, y + dy) else at
        facing = facing if fixed else wanted
    return at, facing


@pytest.mark.slow
def test_random_routes_end_where_they_do_on_paper():
    dice = random.Random(20)
    left_out = ("random", "party", "_or_")
    gaits = [
        go for go in list(Gait)[: list(Gait).index(Gait.PAUSE)] if not any(word in go for word in left_out)
    ]
    for _ in range(60):
        cells = [[dice.choice("...#") for _ in range(6)] for _ in range(5)]
        cells[0][0], cells[2][3] = "@", "."
        rows = ["".join(row) for row in cells]
        listed = [
            RouteStep(
                go=dice.choice([*gaits, Gait.JUMP, Gait.THROUGH, Gait.DIRECTION_FIX]),
                on=dice.random() < 0.5,
                by=(dice.randint(-2, 2), dice.randint(-2, 2)),
                lands_anywhere=dice.random() < 0.3,
            )
            for _ in range(10)
        ]
        command = MoveRoute(who="npc", steps=tuple(listed), skip_blocked=True)
        game = played(scene(rows, command, actors=(npc((3, 2), speed=30),)))
        assert (game.npc().current_location, game.npc().facing) == on_paper(rows, (3, 2), listed), (
            rows,
            listed,
        )


@pytest.mark.parametrize(
    ("speed", "ticks"), [(0.46875, 128), (1.875, 32), (3.75, 16), (7.5, 8), (7, 8), (0.1, 600)]
)
def test_a_speed_may_have_a_fraction(speed, ticks):
    game = Game(scene(FIELD, route({"go": "speed", "speed": speed}, "east"))).wait(2)
    assert game.npc().arrives_at - 1 == ticks


def test_a_whole_speed_is_stamped_as_saved_games_have_it():
    assert EntityPage(control=Idle(), speed=5).model_dump_json(exclude_defaults=True).endswith('"speed":5}')


def test_the_partys_speed_lasts_and_running_keeps_its_lead():
    game = played(scene(FIELD, route({"go": "speed", "speed": 2.5}, who=THE_PARTY))).wait()
    assert game.walk(E).party.step_ticks == 24
    assert game.wait(direction=E, run=True).party.step_ticks == 13


def test_a_blocked_route_gives_up_or_keeps_trying():
    actors = npc((2, 1)), npc((3, 1), name="slow")
    aside = route({"go": "pause", "seconds": 3}, "north", who="slow", wait=False)
    assert "is blocked" in played(scene(FIELD, aside, route("east"), actors=actors)).faults[0]
    game = played(scene(FIELD, aside, route("east", keep_trying=True), actors=actors))
    assert (game.npc().current_location, game.faults) == ((3, 1), [])


@pytest.mark.slow
def test_a_script_that_would_wait_for_good_is_stopped_but_a_long_pause_is_not():
    assert "would never end" in played(scene(FIELD, route(*["east"] * 3, keep_trying=True))).faults[0]
    assert (
        "would never end"
        in Game(scene(FIELD, route("turn_left", who=THE_PARTY, repeat=True))).wait(900).faults[0]
    )
    assert (
        played(scene(FIELD, route({"go": "pause", "seconds": 15}, wait=False), WaitForMovers())).faults == []
    )


def test_waiting_for_all_movers_waits_for_the_slowest_but_not_for_one_that_repeats():
    actors = npc((2, 1)), npc((0, 2), name="far"), npc((4, 0), name="spinner")
    far, spin = (
        route({"go": "east", "times": 4}, who="far", wait=False),
        route("turn_left", who="spinner", repeat=True),
    )
    game = played(scene(FIELD, route("east", wait=False), far, spin, WaitForMovers(), actors=actors))
    assert game.npc("far").current_location == (4, 2) and game.npc("far").arrives_at < game.state.tick < 90


@pytest.mark.slow
def test_an_autorun_may_wait_for_the_switch_of_an_own_route():
    listed = steps({"go": "turn_left", "times": 40}, {"go": "switch", "switch": "lever"})
    holding = event((0, 0), Trigger.AUTORUN, Wait(seconds=0.5))
    page = holding.pages[0].evolve(condition={"kind": "switch", "switch": "lever", "on": False})
    walker = npc((2, 1), OwnRoute(steps=listed, repeat=False))
    project = world(*FIELD, actors=(walker,), events=(holding.evolve(pages=(page,)),))
    assert played(project).faults == []
    assert [each.code for each in find_problems(project) if each.severity == "error"] == []


def test_a_route_that_repeats_goes_on_until_the_next():
    game = Game(scene(FIELD, route("east", "west", repeat=True), Wait(seconds=1.5), route()))
    assert game.trail(200) == [(2, 1), (3, 1), (2, 1), (3, 1), (2, 1), (3, 1)]
    assert game.npc().control == Idle()


def test_an_own_route_rests_after_each_step_and_waits_or_skips():
    def trail(ticks, *listed, options=None, **fields):
        walker = npc((3, 1), OwnRoute(steps=steps(*listed), **fields), options=options or EntityOptions())
        return Game(world(*FIELD, actors=(walker,))).trail(ticks)

    assert trail(75, {"go": "west", "times": 2}, "north", repeat=False) == [(3, 1), (2, 1), (1, 1), (1, 0)]
    assert trail(75, "west", options=EntityOptions(rest=0.5)) == [(3, 1), (2, 1), (1, 1)]
    assert trail(60, {"go": "east", "times": 2}, "south") == [(3, 1), (4, 1)]
    assert trail(60, {"go": "east", "times": 2}, "south", skip_blocked=True) == [(3, 1), (4, 1), (4, 2)]
    assert trail(3, "through", {"go": "opacity", "opacity": 5}) == [(3, 1)]


def test_a_switch_that_is_gone_is_a_fault_and_the_route_goes_on():
    game = Game(
        scene(
            FIELD,
            route(
                {"go": "switch", "switch": "gone"}, "east", {"go": "switch", "switch": "lever"}, wait=False
            ),
        )
    )
    assert game.wait(30).npc().current_location == (3, 1)
    assert game.faults == ["here (0, 0), event, Move route: a switch in the route of npc no longer exists"]


def test_through_and_direction_fix_on_a_page():
    ghost = npc((1, 0), options=EntityOptions(through=True))
    statue = npc((2, 0), name="statue", options=EntityOptions(direction_fix=True), script=(Wait(seconds=1),))
    game = Game(world(*FIELD, actors=(ghost, statue))).walk(E, E).act()
    assert game.at == (1, 0) and game.seat.threads and game.npc("statue").facing is S


def test_a_faded_entity_stays_faded_on_its_next_page_but_is_no_longer_through():
    first = EntityPage(control=Idle())
    pages = first, first.evolve(condition={"kind": "switch", "switch": "lever"})
    actor = Placement(id="npc", name="npc", position=(2, 1), pages=pages)
    game = played(scene(FIELD, route("through", {"go": "opacity", "opacity": 40}), actors=(actor,))).wait()
    assert (game.npc().page, game.npc().options) == (1, EntityOptions(opacity=40))


def test_placing_and_swapping():
    actors = npc((2, 1)), npc((4, 2), name="other")
    script = (
        PlaceEntity(who="npc", at="cell", x="party.x + 1", y=2, facing=W),
        PlaceEntity(who="npc", at="swap", other="other"),
    )
    game = played(scene(FIELD, *script, actors=actors))
    assert (game.npc().current_location, game.npc().facing, game.npc("other").current_location) == (
        (4, 2),
        W,
        (1, 2),
    )
    assert "(9, 0) lies outside" in played(scene(FIELD, PlaceEntity(who="npc", at="cell", x=9))).faults[0]


def test_a_vehicle_is_put_on_another_map_and_a_formula_leads_there():
    far = drawn_map("...", name="far", markers=(Marker(id="quay", name="Quay", position=(2, 0)),))
    leave = TransferToCell(x="3 - 2", y=0, map_formula="{map:far}.id", facing=N, fade="white")
    game = played(scene(FIELD, PlaceVehicle(who="npc", marker="quay"), leave).put(far)).wait()
    boat = game.state.entities["here/npc"]
    assert (boat.map_id, boat.current_location) == ("far", (2, 0))
    assert (game.party.map_id, game.at, game.party.facing, game.party.arrival_fade) == (
        "far",
        (1, 0),
        N,
        "white",
    )
    assert "no map has the id “x”" in played(scene(FIELD, TransferToCell(map_formula='"x"'))).faults[0]


def test_a_transfer_may_override_its_markers_facing():
    marker = Marker(id="spot", name="Spot", position=(4, 2), facing=N)
    game = played(scene(FIELD, Transfer(marker="spot", facing=W, fade="none"), markers=(marker,)))
    assert (game.at, game.party.facing, game.party.arrival_fade) == ((4, 2), W, "none")


def with_followers(project):
    others = Character(id="bo", name="Bo", sprite="doll"), Character(id="cy", name="Cy", sprite="doll")
    party = project.settings.party.evolve(members=("ada", "bo", "cy"), followers=True)
    return project.put(*others).evolve(settings=project.settings.evolve(party=party))


def seen_at(game):
    return {entity.id.rpartition("/")[2]: (area.x / 16, area.y / 16) for entity, area, _ in drawn(game)}


def test_followers_walk_in_the_leaders_steps_and_can_be_gathered_and_hidden():
    game = Live(with_followers(world(*FIELD))).walk(E, E, S)
    assert seen_at(game) == {"0": (2, 1), "bo": (2, 0), "cy": (1, 0)}
    assert seen_at(game.wait(direction=E).wait(5)) == {"0": (2.5, 1), "bo": (2, 0.5), "cy": (1.5, 0)}
    game.wait(10).run.adjust(ChangeFollowers(wait=False))
    assert seen_at(game.wait(12)) == {"0": (3, 1), "bo": (3, 1), "cy": (2, 1)}
    assert set(seen_at(game.wait(12)).values()) == {(3, 1)}
    assert seen_at(game.walk(S)) == {"0": (3, 2), "bo": (3, 1), "cy": (3, 1)}
    game.run.adjust(ChangeFollowers(change="hide"))
    assert list(seen_at(game.wait())) == ["0"]


@pytest.mark.slow
def test_a_game_saved_at_any_tick_of_a_scene_goes_on_alike():
    tile = TileChoice(tileset="tiles", place=place("*"))
    script = (
        route({"go": "look", "tile": tile}, jump(1, 1), "backward", wait=False),
        route("east", "east", jump(0, 2), {"go": "speed", "speed": 7.5}, "west", who=THE_PARTY, wait=False),
        ChangeSprite(character="bo", sprite="doll"),
        WaitForMovers(),
        ChangeFollowers(),
    )
    project = with_followers(scene(FIELD, *script))
    game, copy = Game(project), Game(project)
    for _ in range(90):
        copy.state = reconciled(project, load_state(dump_state(game.state)))
        assert dump_state(copy.wait().state) == dump_state(game.wait().state)
        assert seen_at(copy) == seen_at(game)
    assert game.at == (1, 2) and "lever" in game.state.switches


def test_a_jump_rises_and_lands():
    game = Game(scene(FIELD, route(jump(2, 0)))).wait(2)
    ticks = game.npc().leap.ticks
    x, y = seen_at(game.wait(ticks // 2 - 1))["npc"]
    assert x == 3 and y < 0.5
    assert seen_at(game.wait(ticks))["npc"] == (4, 1)


@pytest.mark.parametrize(
    ("frames", "options", "walks", "shown"),
    [
        (3, {}, True, {0, 1, 2}),
        (6, {}, True, {0, 1, 2, 3, 4, 5}),
        (6, {}, False, {0}),
        (3, {"frame": 3, "walking_animation": False}, True, {2}),
        (4, {"stepping_animation": True}, False, {0, 1, 2, 3}),
        (3, {"frame": 9}, False, {2}),
    ],
)
def test_the_frames_that_show(frames, options, walks, shown):
    walker = npc((2, 1), OwnRoute(steps=steps("east", "west") * walks), sprite="doll", options=options)
    game = Game(
        world(*FIELD, actors=(walker,)).put(Sprite(id="doll", name="Doll", art_path="x", frames=frames))
    )
    assert {frame_and_row(game.wait())[0] for _ in range(60)} == shown


def test_a_ladder_shows_the_back_and_a_bush_hides_the_feet():
    project = world("@=*")
    tiles = project.tilesets["tiles"]
    marked = (
        tile.evolve(ladder=tile.place == place("="), bush=tile.place == place("*")) for tile in tiles.tiles
    )
    game = Game(project.put(tiles.evolve(tiles=tuple(marked))))
    assert frame_and_row(game.walk(E), "party/0")[1] == 3
    ((_, _, parts),) = drawn(game.walk(E))
    assert [(blit.target.y, blit.target.height, opacity) for blit, opacity in parts] == [
        (0, 12, 1),
        (12, 4, 0.5),
    ]


def test_depth_decides_the_order_of_drawing():
    bird = npc((1, 0), name="bird", sprite="doll", options={"depth": "above_actors", "blend": "add"})
    rug = npc((1, 2), name="rug", sprite="doll", options={"depth": "below_actors", "opacity": 50})
    game = Game(world(".....", "@....", ".....", actors=(bird, rug)))
    items = Scene().compose(game.project, game.state, OrderedPair(320, 240)).items
    *_, first, party, last = (each for each in items if isinstance(each, Art | Image))
    assert (first.opacity, party.opacity, last.blend) == (0.5, 1, "add")


def test_regions_leave_the_other_bits_alone_and_old_ones_read_as_they_did():
    rest = pack_override(255, Edges(255))
    for region in range(256):
        assert unpack_region(pack_region(region) | rest) == region
        assert unpack_override(pack_region(region)) == (None, None)
    assert [unpack_region(region << 9) for region in range(64)] == list(range(64))
