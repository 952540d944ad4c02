import io
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from PyQt6.QtCore import QRect
from PyQt6.QtGui import QPainter

from editor.document.blocks import grid_of, read_samples
from editor.document.edits.subjects import Tiles, edit
from editor.painting.surfaces import RefusedError
from editor.render import layers
from editor.render.figures import FigureSight, figure_area
from editor.render.image_cache import CachedImage, LayerImageCache
from editor.render.overlays.passability import PassabilityRenderer
from editor.render.picture import render_map
from editor.render.pixels import to_pixels
from editor.render.viewport import Viewport
from engine import OrderedPair, new_game
from engine.model.cells import FLIP_SHIFT, pack_tile
from engine.model.geometry import Flip
from engine.model.tiles import AnimationFrame
from engine.player.qt.art import blank_image
from engine.player.qt.painting import DrawListPainter
from engine.scene.compose import Scene
from engine.scene.draw import Art, Rect
from engine.scene.looks import Look
from tests.strategies import SIDE, edits, field, projects
from tests.worlds import TILES, layer, place, world


def rgb(image, x, y):
    return image.pixelColor(x, y).getRgb()[:3]


def with_cell(project, position, cell):
    game_map = project.maps["here"]
    ground = game_map.tiles[0]
    return project.put(
        game_map.evolve(tiles=(ground.evolve(cells=ground.cells.with_cells({position: cell})),))
    )


@pytest.mark.parametrize(
    ("flip", "white", "black"),
    [
        (Flip.NONE, (0, 0), (1, 0)),
        (Flip.HORIZONTAL, (15, 0), (14, 0)),
        (Flip.VERTICAL, (0, 15), (1, 15)),
        (Flip.DIAGONAL, (0, 0), (0, 1)),
        (Flip.DIAGONAL | Flip.HORIZONTAL, (15, 0), (15, 1)),
        (Flip.DIAGONAL | Flip.VERTICAL, (0, 15), (0, 14)),
    ],
)
def test_flips(flip, white, black):
    project = with_cell(world("@"), (0, 0), pack_tile(1, place("."), flip))
    image = render_map(project, project.maps["here"], tiles_only=True)
    assert (rgb(image, *white), rgb(image, *black)) == ((255, 255, 255), (0, 0, 0))


def test_opacity_tint_and_offset():
    project = world(
        "@ ", over=[layer("* ", name="a", opacity=0.5), layer(" *", name="b", tint="#00ffff", offset=(3, -2))]
    )
    image = render_map(project, project.maps["here"], tiles_only=True)
    assert (image.width(), image.height(), image.pixelColor(0, 0).alpha()) == (35, 18, 0)
    assert np.allclose(rgb(image, 8, 8), (125, 225, 0), atol=2)
    assert rgb(image, 34, 0) == (0, 250, 0)


@pytest.mark.slow
@settings(max_examples=20)
@given(
    projects(),
    st.sampled_from([(16, 16), (8, 8), (12, 6), (20, 20)]),
    st.tuples(st.integers(-20, 20), st.integers(-20, 20)),
)
def test_the_editor_and_the_game_draw_the_same_pixels(project, cell_size, offset):
    game_map = project.maps["here"].evolve(cell_size=cell_size, actors=(), background="#102030")
    project = project.put(game_map, project.tilesets["tiles"].evolve(offset=offset))
    project = project.with_settings(
        screen_cells=(SIDE, SIDE), party={}, start={"map": "here", "position": (0, 0)}
    )
    edited = render_map(project, game_map)
    played = blank_image(edited.width(), edited.height())
    with QPainter(played) as painter:
        scene = Scene().compose(project, new_game(project), OrderedPair(played.width(), played.height()))
        DrawListPainter().paint(painter, scene, project.assets)
    assert np.array_equal(to_pixels(edited), to_pixels(played))


@pytest.mark.slow
@pytest.mark.parametrize("scale", [2, 0.5, 0.3, 1 / 16, 1 / 40])
def test_every_level_of_detail_shows_the_map(scale):
    project = world("@" + "." * 199, *["." * 200] * 99, *["~" * 200] * 100)
    image = render_map(project, project.maps["here"], scale, tiles_only=True)
    side = round(3200 * scale)
    pixels = to_pixels(image)
    assert (pixels.shape, (pixels >> 24).min()) == ((side, side), 255)
    assert np.allclose(
        [np.median(pixels[: side // 2] >> 8 & 255), np.median(pixels[side // 2 :] & 255)], [200, 220], atol=3
    )


def test_missing_art_shows_a_placeholder_until_it_is_back():
    project, renderer = world("@"), layers.LayerRenderer()
    seen = []
    for version in (project, project.evolve(assets={}), project):
        image, game_map = blank_image(16, 16), version.maps["here"]
        with QPainter(image) as painter:
            renderer.paint(painter, version, game_map, Viewport(0, 0, 1, Rect(0, 0, 16, 16)), game_map.tiles)
        seen.append(rgb(image, 4, 4))
    assert seen == [TILES["."][0], (0xE0, 0x40, 0xC8), TILES["."][0]]


def painted(project, viewport, parts=None, renderer=None, milliseconds=0):
    renderer, game_map = renderer or layers.LayerRenderer(), project.maps["here"]
    image = blank_image(viewport.area.width, viewport.area.height)
    with QPainter(image) as painter:
        for part in parts or [viewport.area]:
            part = viewport._replace(area=part)
            renderer.paint(painter, project, game_map, part, game_map.layers_as_drawn(), milliseconds)
            if parts:
                PassabilityRenderer().paint(painter, project, game_map, part)
    return to_pixels(image)


scales = st.sampled_from([3, 1.37, 1, 0.75, 0.4, 0.1, 1 / 16, 0.045, 0.02])


@pytest.mark.slow
@settings(max_examples=25)
@given(projects(), scales, st.integers(1, 99), st.integers(1, 79), st.sampled_from([(0, 0), (9, -12)]))
def test_a_picture_drawn_in_parts_is_the_picture_drawn_whole(qapp, project, scale, x, y, offset):
    project = project.put(project.tilesets["tiles"].evolve(offset=offset))
    viewport = Viewport(7, -3, scale, Rect(0, 0, 100, 80))
    parts = [Rect(0, 0, x, y), Rect(x, 0, 100 - x, y), Rect(0, y, 100, 80 - y)]
    assert np.array_equal(painted(project, viewport, parts), painted(project, viewport, [viewport.area]))


@pytest.mark.slow
@settings(max_examples=25)
@given(st.lists(st.tuples(edits, st.integers(-30, 30)), min_size=2, max_size=6), scales)
def test_a_snapshot_follows_edits_and_scrolls(steps, scale):
    project, snapshot = field(), CachedImage(layers.LayerRenderer())
    for apply, left in steps:
        project, viewport = apply(project), Viewport(left, 2, scale, Rect(0, 0, 90, 70))
        snapshot.refresh(project, here := project.maps["here"], viewport, here.layers_as_drawn())
        assert np.array_equal(to_pixels(snapshot.image), painted(project, viewport))


def test_a_snapshot_draws_little_after_a_small_edit():
    project, snapshot = world("@" + "." * 127, *["." * 128] * 63), CachedImage(layers.LayerRenderer())
    viewport, edited = Viewport(0, 0, 1 / 4, Rect(0, 0, 512, 256)), with_cell(project, (70, 40), 0)
    maps = [(each, each.maps["here"]) for each in (project, project, edited)]
    drawn = [snapshot.refresh(each, here, viewport, here.tiles) for each, here in maps]
    assert [[rect.getRect() for rect in rects] for rects in drawn] == [
        [(0, 0, 512, 256)],
        [],
        [(279, 159, 6, 6)],
    ]


def test_layer_snapshots_stay_within_their_memory():
    three_pictures = 3 * 4 * 32 * 16
    project = world("@.", over=[layer("* " if n < 6 else " ~", name=f"l{n}", opacity=0.5) for n in range(7)])
    kept = LayerImageCache(layers.LayerRenderer(), three_pictures)
    viewport = Viewport(0, 0, 1, Rect(0, 0, 32, 16))
    kept.refresh(project, project.maps["here"], viewport)
    assert kept.bytes_held == three_pictures
    assert np.allclose(
        shown(kept, viewport).view(np.uint8), painted(project, viewport).view(np.uint8), atol=2
    )


def shown(kept, viewport):
    image = blank_image(viewport.area.width, viewport.area.height)
    with QPainter(image) as painter:
        kept.paint(painter)
    return to_pixels(image)


def _toggled(project):
    here = project.maps["here"]
    return project.put(
        here.swap(tiles=(here.tiles[0].swap(visible=not here.tiles[0].visible), *here.tiles[1:]))
    )


def _restacked(project):
    return project.put(project.maps["here"].swap(tiles=project.maps["here"].tiles[::-1]))


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(edits | st.sampled_from([_toggled, _restacked]), st.sampled_from([3, 3, 3, -50, 60])),
        min_size=3,
        max_size=8,
    ),
    scales,
    st.sampled_from([1, 1 << 20]),
)
def test_layer_snapshots_are_as_fresh_ones_and_tell_all_that_changed(qapp, steps, scale, room):
    renderer, project = layers.LayerRenderer(), field()
    here = project.maps["here"]
    project = project.put(here.swap(tiles=(*here.tiles, layer(*["*" * SIDE] * SIDE, name="top"))))
    kept, last = LayerImageCache(renderer, room), None
    for apply, left in steps:
        with suppress(RefusedError):  # on a hidden layer
            project = apply(project)
        viewport = Viewport(left, 2, scale, Rect(0, 0, 90, 70))
        told = kept.refresh(project, project.maps["here"], viewport)
        pixels = shown(kept, viewport)
        assert np.allclose(pixels.view(np.uint8), painted(project, viewport).view(np.uint8), atol=2)
        if last and last[0] == viewport:
            rows, columns = np.nonzero(pixels != last[1])
            assert all(any(rect.contains(x, y) for rect in told) for x, y in zip(columns, rows, strict=True))
        last = viewport, pixels


@pytest.mark.parametrize("slots", [[1], [1, 2, 40]])
def test_cells_of_one_pixel_have_the_colours_of_their_tiles(qapp, slots):
    project, chance = field(), np.random.default_rng(1)
    atlas = layers.LayerRenderer().atlas(project, project.maps["here"])
    plain = np.array([0, *(pack_tile(slot, place(symbol)) for slot in slots for symbol in TILES)], np.uint32)
    for kinds in (3, len(plain)):
        cells = chance.choice(plain[:kinds], (9, 14))
        flips = (chance.integers(0, 8, cells.shape, np.uint32) << FLIP_SHIFT) * (cells != 0)
        expected = to_pixels(atlas.gather(atlas.numbers(cells), OrderedPair(1, 1)))
        assert np.array_equal(to_pixels(atlas.dots(cells | flips)), expected)


@settings(max_examples=30)
@given(st.sets(st.integers(0, 99), min_size=1), st.sets(st.integers(0, 69), min_size=1))
def test_samples_are_the_cells_where_columns_and_rows_cross(columns, rows):
    cells = np.arange(2 * 70 * 100, dtype=np.uint32).reshape(2, 70, 100)
    cells[1, 32:64] = 0
    columns, rows = np.array(sorted(columns)), np.array(sorted(rows))
    assert np.array_equal(
        read_samples(list(map(grid_of, cells)), columns, rows), cells[:, rows][:, :, columns]
    )


@given(st.tuples(*[st.integers(1, 70)] * 3), st.tuples(*[st.integers(4, 40)] * 2), scales, st.randoms())
@settings(max_examples=30)
def test_no_figure_that_reaches_into_a_part_of_the_view_is_left_out(frame, cell_size, scale, chance):
    project = field()
    sprite = project.sprites["doll"].evolve(frame_size=frame[:2], cell_width=frame[2])
    project, here = project.put(sprite), project.maps["here"].swap(cell_size=OrderedPair(*cell_size))
    viewport = Viewport(5, -9, scale, Rect(chance.randrange(60), chance.randrange(60), 7, 7))
    sight = FigureSight(project, here, viewport)
    for dx, dy in np.ndindex(21, 21):
        cell = OrderedPair(sight.cells.x + dx - 10, sight.cells.y + dy - 5)
        reaches = viewport.to_device(figure_area(project, here, Look("doll"), cell)).intersects(
            QRect(*viewport.area)
        )
        assert (sight.near.holds(cell) and sight.shows(Look("doll"), cell)) or not reaches
    assert not sight.shows(Look("doll"), OrderedPair(sight.cells.x, sight.cells.y - 1))


def test_animations_show_the_games_frame_and_tell_where_they_moved():
    frames = [AnimationFrame(place=place(s), milliseconds=ms) for s, ms in (("~", 100), ("#", 0), ("=", 50))]
    project, renderer = world("@.~."), layers.LayerRenderer()
    project = edit(project, Tiles("tiles", (place("~"),)), lambda tile: tile.evolve(animation=frames))
    viewport = Viewport(0, 0, 1, Rect(0, 0, 64, 16))
    seen = [painted(project, viewport, None, renderer, ms)[8, 40] & 0xFFFFFF for ms in (0, 99, 100, 149, 150)]
    assert seen == [0x0000DC, 0x0000DC, 0x965A00, 0x965A00, 0x0000DC]
    moved = [
        list(renderer.moving(project, project.maps["here"], viewport.area, 10, now)) for now in (90, 110)
    ]
    assert moved == [[], [Rect(32, 0, 16, 16)]]


@pytest.mark.parametrize(("side", "kept"), [(32, True), (1024, False)])
def test_the_art_of_an_earlier_cell_size_is_kept_only_if_it_is_small(qapp, side, kept):
    project, renderer = world("@#~"), layers.LayerRenderer()
    resized = project.maps["here"].swap(cell_size=OrderedPair(side, side))
    renderer.picture(project, resized, 1)
    first = renderer.atlas(project, resized)
    renderer.picture(project, project.maps["here"], 1)
    assert (renderer.atlas(project, resized) is first) is kept


def test_a_tile_size_far_beyond_the_art_makes_no_huge_images(qapp, monkeypatch):
    project, renderer, made = world("@#~"), layers.LayerRenderer(), []
    (tileset,) = project.tilesets.values()
    sheet = tileset.sheet.evolve(art_resolution=OrderedPair(1640, 1640))
    project = project.put(tileset.evolve(sheet=sheet, tiles=()))
    flatten = renderer.art.flatten
    monkeypatch.setattr(renderer.art, "flatten", lambda batch: made.append(batch.bounds) or flatten(batch))
    renderer.picture(project, project.maps["here"], 1)
    assert made == [Rect(0, 0, 16, 16)] * 3


def test_the_game_too_draws_small_placeholders_for_mistyped_sizes_until_the_art_fits(qapp):
    project, scene, huge = world("@#~"), Scene(), OrderedPair(600, 600)
    (tileset,) = project.tilesets.values()
    project = project.put(tileset.evolve(sheet=tileset.sheet.evolve(art_resolution=huge), tiles=()))
    project = project.put(*(sprite.evolve(frame_size=huge) for sprite in project.sprites.values()))

    def tallest(project):
        items = scene.compose(project, new_game(project), OrderedPair(320, 240)).items
        return max(item.batch.bounds.height for item in items if isinstance(item, Art))

    assert tallest(project) == 16
    Image.new("RGB", huge).save(sheet := io.BytesIO(), "PNG")
    assert tallest(project.evolve(assets=project.assets.set(tileset.sheet.art_path, sheet.getvalue()))) == 600


def test_an_overlay_on_large_cells_at_a_high_zoom_takes_little_memory_and_lies_on_its_cells(qapp):
    project = world("@#")
    game_map, image = project.maps["here"].evolve(cell_size=(150, 150)), blank_image(100, 80)
    wall_begins_at_50 = Viewport(50 - 150 * 16, -400, 16, Rect(0, 0, 100, 80))
    tracemalloc.start()
    with QPainter(image) as painter:
        PassabilityRenderer().paint(painter, project, game_map, wall_begins_at_50)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < 16 << 20
    assert image.pixel(0, 40) == image.pixel(49, 40) != image.pixel(50, 40)
