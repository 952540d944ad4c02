from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from editor.document.blocks import whole, window
from editor.document.edits.map_edits import new_map, put_part
from editor.document.edits.subjects import Tiles, edit
from editor.painting import shapes
from editor.painting.ground import GroundReader
from editor.painting.inks import EraserInk, PatternInk, ScatterInk
from editor.painting.moving import FloatingCells
from editor.painting.regions import Region, connected, turn_array
from editor.painting.stamps import Stamp, as_map, as_stamp, ground_stamp, tile_stamp
from editor.painting.strokes import Stroke, ToolContext, paint
from editor.painting.surfaces import GroundSurface, RefusedError, TileSurface, WholeSurface, pick
from editor.painting.tools import brush, fill, line, rectangle
from editor.render.picture import render_map
from editor.render.pixels import to_pixels
from engine import Map, OrderedPair
from engine.commands.party import Transfer
from engine.model.actors import Marker
from engine.model.cells import pack_override
from engine.model.geometry import Edges, Flip
from engine.model.grid import Grid
from engine.model.ground import ground_at
from engine.model.maps import Depth
from engine.rules.entities.intelligences import Patrol
from engine.scene.draw import Rect
from tests.strategies import SIDE, projects
from tests.worlds import as_text, event, layer, npc, place, world

GROUND = TileSurface("ground")


def stamp(symbols):
    return tile_stamp("tiles", [place(symbol) for symbol in symbols])


def drag(start, end):
    return Stroke.at(OrderedPair(*start)).to(OrderedPair(*end))


def used(tool, project, ink, stroke, surface=GROUND, game_map=None, **context):
    ink = PatternInk(getattr(surface, "layer_id", ""), ink) if isinstance(ink, Stamp) else ink
    return paint(
        tool.TOOL, ToolContext(project, surface, ink, **context), game_map or project.maps["here"], stroke
    )


def drawn(region, width, height):
    return ["".join(".#"[cell] for cell in row) for row in region.over(Rect(0, 0, width, height)).tolist()]


@pytest.mark.parametrize(
    ("tool", "ink", "stroke", "expected"),
    [
        (brush, stamp("#"), drag((0, 0), (5, 2)), ["##....", "..##..", "..#.##"]),
        (brush, stamp("~="), drag((1, 0), (4, 0)), ["~=~=~=", "..#...", "..#..."]),
        (brush, stamp("~="), drag((0, 2), (0, 2)), ["......", "..#...", "=.#..."]),
        (brush, stamp("~"), drag((-9, 0), (-1, 0)), ["......", "..#...", "..#..."]),
        (brush, stamp("~*"), drag((2, 1), (2, 1)), ["......", ".~#*..", "..#..."]),
        (brush, EraserInk(GROUND), drag((2, 2), (2, -5)), [".. ...", ".. ...", ".. ..."]),
        (fill, stamp("~"), drag((0, 2), (0, 2)), ["~~~~~~", "~~#~~~", "~~#~~~"]),
        (fill, stamp("~="), drag((1, 1), (1, 1)), ["~=~=~=", "~=#=~=", "~=#=~="]),
        (line, stamp("~"), drag((0, 0), (1, 2)).to(OrderedPair(5, 0)), ["~~~~~~", "..#...", "..#..."]),
        (line, stamp("~"), drag((0, 0), (5, 1))._replace(even=True), ["~~~~~~", "..#...", "..#..."]),
        (rectangle, stamp("~="), drag((4, 1), (1, 0)), [".~=~=.", ".~=~=.", "..#..."]),
        (rectangle, stamp("~"), drag((3, 0), (4, 9))._replace(even=True), ["...~~~", "..#~~~", "..#~~~"]),
    ],
)
def test_tools_on_tiles(tool, ink, stroke, expected):
    assert as_text(used(tool, world("@.....", "..#...", "..#..."), ink, stroke)) == expected


@pytest.mark.parametrize(
    ("shape", "rim", "expected"),
    [
        (shapes.ellipse, None, ["..###..", ".#####.", "#######", "#######", "#######", ".#####.", "..###.."]),
        (shapes.ellipse, 1, ["..###..", ".##.##.", "##...##", "#.....#", "##...##", ".##.##.", "..###.."]),
        (shapes.rectangle, 2, ["#######", "#######", "##...##", "##...##", "##...##", "#######", "#######"]),
    ],
)
def test_shapes(shape, rim, expected):
    assert drawn(shape(Rect(0, 0, 7, 7), Rect(0, 0, 9, 9), rim), 7, 7) == expected


@given(st.integers(1, 30), st.integers(1, 30), st.sampled_from([None, 1, 3]))
def test_an_ellipse_is_symmetric_whole_and_touches_its_box(width, height, rim):
    region = shapes.ellipse(box := Rect(2, 3, width, height), Rect(0, 0, 40, 40), rim)
    assert region.area == box
    assert np.array_equal(region.mask, region.mask[::-1, ::-1])
    assert ndimage.label(region.mask)[1] == 1


@given(st.integers(0, 99), st.sampled_from([0.3, 0.62, 0.95]), st.integers(0, 149), st.integers(0, 89))
def test_a_fill_that_looks_nearby_first_finds_the_whole_region(seed, share, x, y):
    cells, bounds = (np.random.default_rng(seed).random((90, 150)) < share).astype("u4"), Rect(0, 0, 150, 90)
    labels = ndimage.label(cells == cells[y, x])[0]
    found = connected(lambda area: cells[window(area, bounds)], bounds, OrderedPair(x, y))
    assert np.array_equal(found.over(bounds), labels == labels[y, x])


def test_painting_what_is_there_changes_nothing():
    project = world("@.")
    assert used(brush, project, stamp("."), drag((0, 0), (1, 0))) is project.maps["here"]


def test_a_selection_confines_every_tool():
    project, selection = world("@...", "...."), Region.of(Rect(1, 0, 2, 1))
    for tool in (brush, fill, rectangle):
        assert as_text(used(tool, project, stamp("~"), drag((0, 0), (3, 0)), selection=selection)) == [
            ".~~.",
            "....",
        ]


def test_random_painting_follows_the_weights_and_repeats_for_a_seed():
    project = world("@" + "." * 99, *["." * 100] * 99)
    for symbol, weight in (("#", 3), ("=", 0)):
        project = edit(project, Tiles("tiles", (place(symbol),)), lambda t, w=weight: t.evolve(weight=w))
    one, again, other = (
        "".join(as_text(used(fill, project, ScatterInk("ground", stamp("#~="), seed), drag((0, 0), (0, 0)))))
        for seed in (1, 1, 2)
    )
    assert (set(one), one == again, one == other) == ({"#", "~"}, True, False)
    assert one.count("#") == pytest.approx(7500, abs=150)


def test_the_same_tools_paint_passability_and_edges():
    project, surface, game_map = world("@~~.~"), GroundSurface(), None
    for tool, ink, stroke in (
        (fill, ground_stamp(7), drag((1, 0), (1, 0))),
        (line, ground_stamp(edges=Edges.NO_LEAVE_WEST), drag((2, 0), (4, 0))),
        (brush, EraserInk(surface), drag((4, 0), (4, 0))),
    ):
        game_map = used(tool, project, ink, stroke, surface, game_map)
    assert [ground_at(project, game_map, (x, 0)) for x in range(5)] == [
        (0, 0),
        (7, 0),
        (7, 128),
        (0, 128),
        (1, 0),
    ]
    picked = pick(project, game_map, surface, Region.of(Rect(1, 0, 2, 1)))
    assert picked.ground.tolist() == [[pack_override(7), pack_override(7, Edges(128))]]


def test_pick_falls_back_to_the_topmost_layer_that_has_something():
    project = world("@#", over=[layer("* ", name="over")])
    picks = [
        pick(project, project.maps["here"], TileSurface("over"), Region.of(Rect(x, 0, 1, 1))) for x in (0, 1)
    ]
    assert [each.places_in("tiles") for each in picks] == [(place("*"),), (place("#"),)]


def test_only_an_unpainted_map_adopts_its_first_tilesets_size():
    project = world("@.")
    tileset = project.tilesets["tiles"]
    project = project.put(tileset.evolve(id="big", sheet=tileset.sheet.evolve(art_resolution=(32, 48))))
    big, dab = tile_stamp("big", [OrderedPair(0, 0)]), drag((0, 0), (0, 0))
    painted = [
        used(brush, project, big, dab, TileSurface(m.tiles[0].id), m)
        for m in (new_map("new", 2, 2), project.maps["here"])
    ]
    assert [(m.cell_size, m.tilesets) for m in painted] == [
        ((32, 48), ("big",)),
        ((16, 16), ("tiles", "big")),
    ]


@pytest.mark.parametrize("flip", list(map(Flip, range(8))))
def test_a_turned_stamp_looks_and_blocks_like_its_picture_turned(flip):
    overrides = Grid.empty(3, 2).with_cells({(1, 0): pack_override(9, Edges.NO_LEAVE_NORTH)})
    project = world("@|#", "v~=", overrides=overrides, actors=(npc((2, 0), Patrol(route=((0, 1),))),))
    game_map = project.maps["here"]
    plain = WholeSurface("ground").lift(project, game_map, Region.of(Rect(0, 0, 3, 2))).turned(Flip(5))
    before, after = (as_map(each, game_map.cell_size) for each in (plain, plain.turned(flip)))
    pictures = [to_pixels(render_map(project, each, tiles_only=True)) for each in (before, after)]
    assert np.array_equal(turn_array(pictures[0], flip), pictures[1])
    moved = partial(flip.turn_cell, size=OrderedPair(after.width, after.height))
    for cell in (OrderedPair(x, y) for x in range(2) for y in range(3)):
        passability, edges = ground_at(project, before, cell)
        assert ground_at(project, after, moved(cell)) == (passability, edges.turned(flip))
    (old,), (new,) = before.actors, after.actors
    assert (new.position, new.pages[0].control.route, new.pages[0].facing) == (
        moved(old.position),
        (moved(old.pages[0].control.route[0]),),
        flip.turn(old.pages[0].facing),
    )


def house():
    """Two layers, a wall that is painted solid, and a door that leads to its own marker."""
    return world(
        "@....",
        ".##..",
        ".....",
        over=[layer("     ", " ==  ", "     ", name="roof", depth=Depth.ABOVE_ACTORS)],
        overrides=Grid.empty(5, 3).with_cells({(1, 1): pack_override(9)}),
        events=(event((2, 1), "bump", Transfer(marker="step"), name="door"),),
        markers=(Marker(id="step", name="Step", position=(2, 2)),),
    )


def test_a_stamp_brings_its_layers_passability_and_things_to_another_map():
    project = house()
    lifted = WholeSurface("ground").lift(project, project.maps["here"], Region.of(Rect(1, 1, 2, 2)))
    kept = as_stamp(Map.model_validate_json(as_map(lifted, OrderedPair(16, 16)).model_dump_json()))
    there = new_map("There", 6, 2)
    for x in (1, 4):
        there = used(brush, project, kept, drag((x, 1), (x, 1)), TileSurface(there.tiles[1].id), there)
    assert [(each.name, as_text(there, n)[0]) for n, each in enumerate(there.tiles)] == [
        ("Ground", "## ## "),
        ("Objects", "      "),
        ("Overhead", "      "),
        ("roof", "== == "),
    ]
    assert [ground_at(project, there, (x, 0)).passability for x in (0, 1, 3)] == [9, 255, 9]
    assert [(door.position, door.pages[0].script[0].marker) for door in there.events] == [
        ((1, 0), there.markers[0].id),
        ((4, 0), there.markers[1].id),
    ]
    assert len({"step", *(marker.id for marker in there.markers)}) == 3


def test_a_locked_layer_refuses_a_stamp_and_is_left_out_of_all_layers():
    project = house()
    game_map, region = project.maps["here"], Region.of(Rect(1, 1, 2, 1))
    lifted = WholeSurface("ground").lift(project, game_map, region)
    game_map = put_part(game_map, game_map.tiles[1].evolve(locked=True))
    with pytest.raises(RefusedError, match="“roof” is locked"):
        used(brush, project, lifted, drag((1, 0), (1, 0)), game_map=game_map)
    erased = WholeSurface("ground").erase(game_map, region)
    assert (as_text(erased)[1], as_text(erased, 1)[1], erased.events) == (".  ..", " ==  ", ())


def test_moving_everything_keeps_ids_and_takes_the_start_along():
    project, source = house(), Region.of(Rect(0, 0, 3, 3))
    moved = FloatingCells(project, "here", WholeSurface("ground"), "ground", source).put_down(
        source.moved(2, 0)
    )
    game_map = moved.maps["here"]
    assert (as_text(game_map)[1], as_text(game_map, 1)[1]) == ("  .##", "   ==")
    assert [(t.id, t.position) for t in (*game_map.events, *game_map.markers)] == [
        ("door", (4, 1)),
        ("step", (4, 2)),
    ]
    assert (moved.settings.start.position, game_map.overrides.get(3, 1), game_map.overrides.get(1, 1)) == (
        (2, 0),
        pack_override(9),
        0,
    )


@pytest.mark.slow
@given(projects())
def test_the_overlays_ground_is_the_engines(project):
    game_map = project.maps["here"]
    grounds = [[ground_at(project, game_map, (x, y)) for x in range(SIDE)] for y in range(SIDE)]
    expected = [[pack_override(*ground) if ground else 0 for ground in row] for row in grounds]
    assert GroundReader().read(project, game_map, whole(game_map.overrides)).tolist() == expected


def test_a_single_cell_with_a_thing_is_not_widened_and_a_needed_thing_may_not_fall_off():
    project = house()
    lift = partial(WholeSurface("ground").lift, project, project.maps["here"])
    door = used(brush, project, lift(Region.of(Rect(2, 1, 1, 1))), drag((4, 1), (4, 1)), width=3)
    assert (as_text(door), door.events[1].position) == ([".....", ".##.#", "....."], (4, 1))
    with pytest.raises(RefusedError, match="“Step” would fall off"):
        used(brush, project, lift(Region.of(Rect(2, 1, 1, 2))), drag((4, 3), (4, 3)))


def test_moving_all_there_is_keeps_the_cell_size_and_routes_on_the_map():
    project = world("@  ", cell_size=(32, 32), actors=(npc((0, 0), Patrol(route=((2, 0),))),))
    source = Region.of(Rect(0, 0, 1, 1))
    moved = (
        FloatingCells(project, "here", WholeSurface("ground"), "ground", source)
        .put_down(source.moved(1, 0))
        .maps["here"]
    )
    assert (as_text(moved), moved.cell_size, moved.actors[0].pages[0].control.route) == (
        [" . "],
        (32, 32),
        ((2, 0),),
    )


def test_what_a_tool_covers_beyond_the_map_is_left_out():
    project = world("@..", "...")
    careless = rectangle.TOOL._replace(cover=lambda context, game_map, stroke: Region.of(stroke.box))
    context = ToolContext(project, TileSurface("ground"), EraserInk(TileSurface("ground")))
    stroke = Stroke.at(OrderedPair(1, 0)).to(OrderedPair(-2, -2))
    assert as_text(paint(careless, context, project.maps["here"], stroke)) == ["  .", "..."]
