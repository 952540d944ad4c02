from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from editor.document.document import Document
from editor.document.edits.art_changes import follow_art
from editor.document.edits.subjects import Tiles, edit
from editor.media.assets import decode_picture, pixels_of, tile_pixels
from editor.media.autotiles import add_autotiles, recognise
from editor.media.sheet_guess import guess_cut
from editor.painting.terrain_sets import shape_of
from engine import OrderedPair, load
from tests.worlds import png, world

ROWS = {"A1": 12, "A2": 12, "A3": 8, "A4": 15}
N, NE, E, SE, S, SW, W, NW = (1 << bit for bit in range(8))


def numbered(layout, side=4, blue=0):
    """Each quarter tile has its column as red and its row as green."""
    pixels = np.full((ROWS[layout] * 2, 32, 4), 255, np.uint8)
    pixels[..., 1], pixels[..., 0], pixels[..., 2] = *np.indices(pixels.shape[:2]), blue
    return Image.fromarray(pixels.repeat(side // 2, 0).repeat(side // 2, 1))


def picture(image, name="sheet"):
    return decode_picture(Path(f"{name}.png"), png(image))


def added(layout):
    return add_autotiles(world("@"), "Sheet", picture(numbered(layout)), layout)


def tile_for(tileset, name, shape):
    (terrain_set,) = tileset.terrains
    kind = [each.name for each in terrain_set.kinds].index(name) + 1
    return next(
        tileset.tile(t.place) for t in terrain_set.tiles if t.centre == kind and shape_of(t, kind) == shape
    )


def quarters(project, tileset, place):
    art = tile_pixels(project, tileset, [place])[place]
    return [tuple(art[y, x, :2].tolist()) for y in (0, -1) for x in (0, -1)]


@pytest.mark.parametrize(
    ("layout", "name", "shape", "expected"),
    [
        ("A2", "Ground 1", 0xFF, [(2, 4), (1, 4), (2, 3), (1, 3)]),
        ("A2", "Ground 1", 0, [(0, 2), (3, 2), (0, 5), (3, 5)]),
        ("A2", "Ground 1", N | E | S | W, [(2, 0), (3, 0), (2, 1), (3, 1)]),
        ("A2", "Ground 1", E | SE | S, [(0, 2), (1, 2), (0, 3), (1, 3)]),
        ("A2", "Ground 10", N | S, [(4, 10), (7, 10), (4, 9), (7, 9)]),
        ("A3", "Roof 1", N | E | S | W, [(2, 2), (1, 2), (2, 1), (1, 1)]),
        ("A3", "Wall 2", W, [(6, 4), (7, 4), (6, 7), (7, 7)]),
        ("A4", "Wall top 9", 0, [(0, 12), (3, 12), (0, 15), (3, 15)]),
        ("A4", "Wall 24", 0, [(28, 26), (31, 26), (28, 29), (31, 29)]),
        ("A1", "Waterfall 1", N | S | E, [(28, 0), (29, 0), (28, 1), (29, 1)]),
        ("A1", "Sea rocks 2", 0, [(12, 8), (15, 8), (12, 11), (15, 11)]),
    ],
)
def test_tiles_are_put_together_from_the_right_quarters(layout, name, shape, expected):
    project, tileset = added(layout)
    assert quarters(project, tileset, tile_for(tileset, name, shape).place) == expected


@pytest.mark.parametrize(
    ("name", "shape", "expected"),
    [
        ("Deep sea", 0, [(0, 8), (4, 8), (8, 8), (4, 8)]),
        ("Water 5", 0, [(16, 14), (20, 14), (24, 14), (20, 14)]),
        ("Waterfall 3", N | S, [(12, 12), (12, 14), (12, 16)]),
        ("Sea rocks 1", 0, []),
    ],
)
def test_water_and_waterfalls_are_animated(name, shape, expected):
    project, tileset = added("A1")
    assert [
        quarters(project, tileset, frame.place)[0] for frame in tile_for(tileset, name, shape).animation
    ] == expected


@pytest.mark.slow
def test_each_layout_has_all_its_blocks_with_a_passability():
    assert [len(added(layout)[1].terrains[0].kinds) for layout in ROWS] == [16, 32, 32, 48]
    stated = [("A1", "Sea"), ("A1", "Deep sea"), ("A2", "Ground 3"), ("A4", "Wall 1")]
    assert [tile_for(added(layout)[1], name, 0).passability for layout, name in stated] == [1, 2, 0, 255]


@pytest.mark.parametrize(
    ("name", "size", "expected"),
    [
        ("World_A1", (768, 576), "A1"),
        ("A1_D-E", (256, 192), "A1"),
        ("TileA2", (512, 384), "A2"),
        ("outside-a3", (768, 384), "A3"),
        ("walls", (768, 720), "A4"),
        ("Inside_A4", (768, 576), None),
        ("area1", (256, 192), None),
        ("Outside_A5", (384, 768), None),
        ("tiles", (256, 240), None),
    ],
)
def test_sheets_are_recognised_by_name_and_proportions(name, size, expected):
    assert recognise(picture(Image.new("RGB", size), name)) == expected


def test_rpg_makers_plain_sheets_get_their_tile_size():
    sheets = [
        picture(Image.new("RGB", size), name) for name, size in (("Town_B", (768, 768)), ("A5", (384, 768)))
    ]
    assert [guess_cut(each, OrderedPair(16, 16)).art_resolution for each in sheets] == [(48, 48)] * 2


def test_a_changed_source_is_put_together_again_and_keeps_places_and_tile_data():
    half = numbered("A2")
    half.paste((0, 0, 0, 0), (0, 0, 8, 12))
    project, tileset = add_autotiles(world("@"), "Sheet", picture(half), "A2")
    place = tile_for(tileset, "Ground 2", 0).place
    project = edit(project, Tiles(tileset.id, (place,)), lambda tile: tile.evolve(passability=7))
    changed = project.evolve(
        assets=project.assets.set(tileset.autotiles.art_path, png(numbered("A2", 8, blue=99)))
    )
    after = follow_art(changed, project.assets)
    new = after.tilesets[tileset.id]
    assert [len(each.terrains[0].kinds) for each in (tileset, new)] == [31, 32]
    assert (tile_for(new, "Ground 2", 0).place, new.tile(place).passability) == (place, 7)
    assert (new.sheet.art_resolution, pixels_of(after.assets[new.sheet.art_path])[0, 0, 2]) == ((8, 8), 99)
    assert follow_art(after, after.assets) is after


def test_a_sheet_of_other_proportions_is_refused_with_the_right_ones():
    with pytest.raises(ValueError, match=r"A3 sheet is 16×8 .* This image is 64×48"):
        add_autotiles(world("@"), "Sheet", picture(numbered("A2")), "A3")


@pytest.mark.slow
def test_a_source_changed_on_disk_is_no_undo_step_and_is_saved_put_together(tmp_path):
    project, tileset = added("A2")
    document = Document(project)
    document.save(tmp_path)
    document.commit("Rename", project.with_settings(name="b"))
    document.undo()
    (tmp_path / tileset.autotiles.art_path).write_bytes(content := png(numbered("A2", blue=99)))
    document.adopt_assets({tileset.autotiles.art_path: content})
    assert (len(document.history.done), len(document.history.undone), document.modified) == (0, 1, True)
    document.save()
    document.redo()
    for each in (load(tmp_path), document.project):
        assert pixels_of(each.assets[tileset.sheet.art_path])[0, 0, 2] == 99
