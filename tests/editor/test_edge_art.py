import numpy as np
import pytest

from editor.document.edits.drawn_terrains import add_drawn_terrain, picture_of_tile
from editor.media.edge_art import COLUMNS, EdgeStyle, seen_side, suggested_trim, terrain_sheet
from editor.painting.terrain_sets import coverage
from editor.shipped_projects import starter_project
from engine.model.geometry import STRAIGHT
from engine.model.tiles import AROUND, BLOB_SHAPES, TileChoice

NORTH = STRAIGHT[0]
INSIDE = (0, 0, 200, 255)


def banded(width, height, depth):
    """A centre, and a north edge whose red tells how far in each pixel lies."""
    centre = np.full((height, width, 4), INSIDE, np.uint8)
    edge = centre.copy()
    for row in range(depth):
        edge[row] = (20 * row + 20, 90, 0, 255)
    return centre, edge


def tile_of(sheet, shape, centre):
    (height, width), number = centre.shape[:2], BLOB_SHAPES.index(shape)
    return sheet[number // COLUMNS * height :, number % COLUMNS * width :][:height, :width]


@pytest.mark.parametrize(("side", "depth"), [(8, 3), (9, 2), (12, 9)])
def test_each_pixel_shows_the_row_at_its_distance_from_the_outside(side, depth):
    centre, edge = banded(side, side, depth)
    sheet = terrain_sheet(centre, edge, EdgeStyle(NORTH, "square"))
    for shape in BLOB_SHAPES:
        outside = [step for bit, step in enumerate(AROUND) if not shape >> bit & 1]
        for y, x in np.ndindex(side, side):
            gaps = {-1: (x, y), 0: (0, 0), 1: (side - 1 - x, side - 1 - y)}
            far = min((max(gaps[dx][0], gaps[dy][1]) for dx, dy in outside), default=side - 1)
            assert (tile_of(sheet, shape, centre)[y, x] == edge[far, 0]).all(), (shape, x, y)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("size", [(16, 16), (24, 10)])
def test_the_side_is_seen_and_the_given_pictures_come_back_unchanged(turns, size):
    centre, edge = banded(*size, 3)
    noise = np.random.default_rng(turns).integers(0, 40, centre.shape[:2], np.uint8)
    centre[..., 1] += noise
    edge[..., 1] += noise
    centre, edge = np.rot90(centre, -turns), np.rot90(edge, -turns)
    assert seen_side(centre, edge) is STRAIGHT[turns]
    sheet = terrain_sheet(centre, edge, EdgeStyle(STRAIGHT[turns]))
    straight = 255 & ~sum(1 << (2 * turns + step) % 8 for step in (-1, 0, 1))
    assert (tile_of(sheet, straight, centre) == edge).all()
    assert (tile_of(sheet, 255, centre) == centre).all()


def test_a_strip_and_a_rim_on_nothing_give_the_same_as_a_whole_tile():
    centre, edge = banded(16, 16, 3)
    alone = edge.copy()
    alone[3:] = 0
    whole = terrain_sheet(centre, edge, EdgeStyle(NORTH))
    for other in (edge[:3], alone):
        assert (terrain_sheet(centre, other, EdgeStyle(seen_side(centre, other))) == whole).all()
    with pytest.raises(ValueError, match="16×16 px and the edge 8×8"):
        terrain_sheet(centre, edge[:8, :8], EdgeStyle(NORTH))


def test_an_edge_through_the_middle_is_moved_out_so_that_a_single_cell_shows():
    centre, edge = banded(16, 16, 0)
    edge[:9] = 0
    edge[9] = (1, 1, 1, 255)
    style = EdgeStyle(NORTH, trim=suggested_trim(centre, edge, NORTH))
    assert tuple(tile_of(terrain_sheet(centre, edge, style), 0, centre)[8, 8]) == INSIDE


@pytest.mark.slow
def test_water_keeps_its_passability_and_its_animation():
    project = starter_project("")
    source = next(iter(project.tilesets.values()))
    tiles = [
        next(t for t in source.tiles if t.description == name) for name in ("water", "water, north edge")
    ]
    pictures = [picture_of_tile(project, TileChoice(tileset=source.id, place=t.place)) for t in tiles]
    project, made = add_drawn_terrain(project, "Pond", *pictures, EdgeStyle(NORTH))
    assert coverage(made.terrains[0], 1) == (47, 47)
    assert {tile.passability for tile in made.tiles} == {tiles[0].passability}
    again = picture_of_tile(project, TileChoice(tileset=made.id, place=made.tiles[-1].place))
    assert len(again.frames) > 1
    assert np.array_equal(again.frames, pictures[0].frames)
