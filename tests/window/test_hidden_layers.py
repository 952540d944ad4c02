"""Hiding a layer is the editor's affair. Whether the game draws it is a setting of the layer."""

from editor.document.document import Document
from editor.shipped_projects import starter_project
from engine import load
from tests.engine.test_player import picture
from tests.worlds import TILES, Game, layer, world

GRASS, WALL = TILES["."][0], TILES["#"][0]


def in_the_game(folder):
    return picture(Game(load(folder))).pixelColor(2 * 16 + 8, 8).getRgb()[:3]


def test_a_hidden_layer_is_still_drawn_in_the_game(designer, tmp_path):
    walls = layer("  #" + " " * 17, *[" " * 20] * 14, name="walls")
    game_map = world("@" + "." * 19, *["." * 20] * 14, over=(walls,)).maps["here"]
    designer.session.put("Add walls", game_map)
    designer.click_row(designer.bench.layers, "walls", x=12)
    designer.press("Ctrl+S")
    assert (designer.colour_at((2, 0)), in_the_game(tmp_path / "game")) == (GRASS, WALL)

    designer.press("Ctrl+Z")
    designer.click_row(designer.bench.layers, "ground")
    designer.click_row(designer.bench.layers, "walls")
    designer.click(
        designer.field("in_game").box, designer.field("in_game").box.rect().adjusted(6, 8, 0, 0).topLeft()
    )
    designer.press("Ctrl+S")
    assert (designer.colour_at((2, 0)), in_the_game(tmp_path / "game")) == (WALL, GRASS)
    assert designer.bench.layers.item(0).text() == "walls  (not in the game)"


def test_a_click_on_the_tick_or_the_lock_chooses_no_layer(designer):
    designer.session.open(Document(starter_project("Ticks")))
    layers = designer.bench.layers
    for name in ("Objects", "Ground", "Ground"):
        designer.click_row(layers, name, x=12)
    designer.click_row(layers, "Ground", x=layers.viewport().width() - 8)
    assert designer.steps == ["Hide Objects", "Hide Ground", "Show Ground", "Lock Ground"]
    assert not designer.session.selection.layer_chosen
    designer.click_row(layers, "Overhead")
    assert (designer.session.layer.name, designer.session.selection.layer_chosen) == ("Overhead", True)
