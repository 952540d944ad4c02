"""Tools on a map with more layers than a new one has, while the editor chooses among them."""

import pytest

from tests.window.designer import RIGHT
from tests.worlds import TILES, as_text, layer, place

WATER, BRIDGE = (TILES[symbol][0] for symbol in "~=")
BLANK = " " * 8


def take(designer, symbol):
    designer.in_palette(place(symbol))


@pytest.fixture
def imported(designer):
    """Grass, under a lake, under a locked wall; and a roof."""
    over = (
        layer(*["~~~~    "] * 6, name="tile-layer-2"),
        layer(*[BLANK] * 5, "##      ", name="walls", locked=True),
        layer(*["========"] * 6, name="notes", visible=False),
        layer("      ##", *[BLANK] * 5, name="roof", depth="above_actors"),
    )
    designer.give(designer.map.evolve(tiles=(designer.map.tiles[0], *over)))
    return designer


@pytest.mark.parametrize("cell", [(1, 2), (5, 2), (1, 5), (7, 0)])
@pytest.mark.parametrize("tool", ["B", "F", "P"])
def test_what_the_preview_showed_is_seen_after_the_click(imported, tool, cell):
    before = imported.map
    assert imported.window.menus.actions["layer.auto"].isChecked()
    take(imported, "=")
    imported.press(tool)
    imported.hover(cell)
    assert imported.colour_at(cell) == BRIDGE
    imported.on_map(cell)
    imported.canvas.surface.left.emit()
    assert imported.colour_at(cell) == BRIDGE
    assert [imported.map.layer(key) for key in ("walls", "notes")] == list(before.tiles[2:4])
    imported.press("Ctrl+Z")
    assert imported.map is before


def test_a_fill_keeps_to_what_looks_alike(imported):
    take(imported, "=")
    imported.press("F")
    imported.on_map((5, 2))
    assert (as_text(imported.map)[2], as_text(imported.map, 1)[2]) == ("....====", "~~~~    ")


def test_a_brush_that_sets_out_in_the_open_passes_under_the_roof(imported):
    roof = imported.map.layer("roof")
    take(imported, "=")
    imported.on_map((5, 0), (6, 0), (7, 0))
    assert (as_text(imported.map)[0], imported.map.layer("roof")) == (".....===", roof)


def test_the_eraser_takes_what_is_on_top_and_the_pick_gives_it(imported):
    imported.on_map((1, 2), button=RIGHT)
    assert imported.session.stamp.places_in("tiles") == (place("~"),)
    imported.press("E")
    imported.on_map((1, 2), (2, 2), (5, 2))
    assert (as_text(imported.map)[2], as_text(imported.map, 1)[2]) == ("........", "~       ")
    imported.on_map((1, 5))
    assert (imported.hint, len(imported.steps)) == ("The layer “walls” is locked. Unlock it to change it.", 1)


def test_a_chosen_layer_is_painted_even_under_others(imported):
    imported.click_row(imported.bench.layers, "ground")
    take(imported, "=")
    imported.on_map((1, 2))
    assert (as_text(imported.map)[2], imported.colour_at((1, 2))) == (".=......", WATER)
