import pytest
from hypothesis import given

from editor.document.blocks import whole
from editor.document.map_edits import new_map
from editor.painting.ground import GroundReader
from editor.painting.stamps import ground_stamp, tile_stamp
from editor.painting.surfaces import GroundSurface, TileSurface
from editor.painting.tools import Stroke, brush, eraser, fill
from engine import OrderedPair
from engine.model.cells import pack_override, unpack_tile
from engine.model.geometry import Edges
from engine.model.ground import ground_at
from engine.scene.draw import Rect
from tests.strategies import SIDE, projects
from tests.worlds import TILES, layer, place, world

GROUND = TileSurface("ground")


def stamp(symbols):
    return tile_stamp("tiles", [place(symbol) for symbol in symbols])


def drag(start, end):
    return Stroke.at(OrderedPair(*start)).to(OrderedPair(*end))


def as_text(game_map):
    def symbol(cell):
        return list(TILES)[unpack_tile(cell)[1].x] if cell else " "

    cells = game_map.tiles[0].cells
    return ["".join(symbol(cells.get(x, y)) for x in range(cells.width)) for y in range(cells.height)]


@pytest.mark.parametrize(
    ("paint", "symbols", "stroke", "expected"),
    [
        (brush, "#", drag((0, 0), (5, 2)), ["##....", "..##..", "..#.##"]),
        (brush, "~=", drag((1, 0), (4, 0)), ["~=~=~=", "..#...", "..#..."]),
        (brush, "~=", drag((0, 2), (0, 2)), ["......", "..#...", "=.#..."]),
        (brush, "~", drag((-9, 0), (-1, 0)), ["......", "..#...", "..#..."]),
        (brush, "~*", drag((2, 1), (2, 1)), ["......", ".~#*..", "..#..."]),
        (eraser, "#", drag((2, 2), (2, -5)), [".. ...", ".. ...", ".. ..."]),
        (fill, "~", drag((0, 2), (0, 2)), ["~~~~~~", "~~#~~~", "~~#~~~"]),
        (fill, "~=", drag((2, 1), (2, 1)), ["......", "..=...", "..=..."]),
    ],
)
def test_tools_on_tiles(paint, symbols, stroke, expected):
    project = world("@.....", "..#...", "..#...")
    assert as_text(paint(project, project.maps["here"], GROUND, stamp(symbols), stroke)) == expected


def test_fill_does_not_leak_across_corners():
    project = world("@#", "#.")
    assert as_text(fill(project, project.maps["here"], GROUND, stamp("~"), drag((0, 0), (0, 0)))) == [
        "~#",
        "#.",
    ]


def test_painting_what_is_there_changes_nothing():
    project = world("@.")
    assert (
        brush(project, project.maps["here"], GROUND, stamp("."), drag((0, 0), (1, 0))) is project.maps["here"]
    )


def test_the_same_tools_paint_passability_and_edges():
    project, surface = world("@~~.~"), GroundSurface()
    game_map = fill(project, project.maps["here"], surface, ground_stamp(7), drag((1, 0), (1, 0)))
    game_map = brush(
        project, game_map, surface, ground_stamp(edges=Edges.NO_LEAVE_WEST), drag((2, 0), (4, 0))
    )
    game_map = eraser(project, game_map, surface, ground_stamp(0), drag((4, 0), (4, 0)))
    assert [ground_at(project, game_map, (x, 0)) for x in range(5)] == [
        (0, 0),
        (7, 0),
        (7, 128),
        (0, 128),
        (1, 0),
    ]
    assert surface.pick(project, game_map, Rect(1, 0, 2, 1)).cells.tolist() == [
        [pack_override(7), pack_override(7, Edges(128))]
    ]


def test_pick_falls_back_to_the_topmost_layer_that_has_something():
    project = world("@#", over=[layer("* ", name="over")])
    picks = [
        TileSurface("over").pick(project, project.maps["here"], Rect(x, 0, 1, 1)).places_in("tiles")
        for x in (0, 1)
    ]
    assert picks == [(place("*"),), (place("#"),)]


def test_only_an_unpainted_map_adopts_its_first_tilesets_size():
    project = world("@.")
    tileset = project.tilesets["tiles"]
    project = project.put(tileset.evolve(id="big", sheet=tileset.sheet.evolve(art_resolution=(32, 48))))
    big, dab = tile_stamp("big", [OrderedPair(0, 0)]), drag((0, 0), (0, 0))
    painted = [
        brush(project, m, TileSurface(m.tiles[0].id), big, dab)
        for m in (new_map("new", 2, 2), project.maps["here"])
    ]
    assert [(m.cell_size, m.tilesets) for m in painted] == [
        ((32, 48), ("big",)),
        ((16, 16), ("tiles", "big")),
    ]


@given(projects())
def test_the_overlays_ground_is_the_engines(project):
    game_map = project.maps["here"]
    grounds = [[ground_at(project, game_map, (x, y)) for x in range(SIDE)] for y in range(SIDE)]
    expected = [[pack_override(*ground) if ground else 0 for ground in row] for row in grounds]
    assert GroundReader().read(project, game_map, whole(game_map.overrides)).tolist() == expected
