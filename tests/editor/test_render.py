import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PyQt6.QtGui import QPainter

from editor.render import layers
from editor.render.page_cache import PageCache
from editor.render.picture import render_map
from editor.render.pixels import to_pixels
from editor.render.viewport import Viewport
from engine import OrderedPair, new_game
from engine.model.cells import pack_tile
from engine.model.geometry import Flip
from engine.player.qt.art import blank_image
from engine.player.qt.painting import DrawListPainter
from engine.scene.compose import Scene
from engine.scene.draw import Rect
from tests.strategies import SIDE, projects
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


def test_an_edit_redraws_only_the_pages_of_its_chunk(monkeypatch):
    rendered, render = [], layers._render_page
    monkeypatch.setattr(layers, "_render_page", lambda *given: rendered.append(given[2]) or render(*given))
    project, renderer, image = (
        world("@" + "." * 127, *["." * 128] * 63),
        layers.LayerRenderer(),
        blank_image(2048, 1024),
    )
    counts = []
    for version in (project, project, with_cell(project, (70, 40), 0)):
        rendered.clear()
        with QPainter(image) as painter:
            game_map = version.maps["here"]
            renderer.paint(
                painter, version, game_map, Viewport(0, 0, 1, Rect(0, 0, 2048, 1024)), game_map.tiles
            )
        counts.append(len(rendered))
    assert counts == [32, 0, 4]


def test_the_page_cache_drops_the_least_recently_used():
    cache, made = PageCache(2 * 400), []
    for key in "abacab":
        cache.get(key, None, lambda key=key: made.append(key) or blank_image(10, 10))
    assert made == list("abcb")
