"""Darkness, lights, parallaxes, shadows, pictures and animations, as a designer sets them up."""

import numpy as np
import pytest

from editor.document.document import Document
from editor.document.edits.media_edits import wearing
from editor.document.edits.shadows import shadow_place
from editor.painting.stamps import tile_stamp
from editor.render.pixels import to_pixels
from editor.session.holding import hold_stamp
from editor.shipped_projects import starter_project
from editor.ui.database.animation_viewer import animation_scene
from engine import load
from engine.commands.pictures import ChangePicture
from engine.model.animations import Animation
from engine.model.atmosphere import Atmosphere, Parallax, Tone
from engine.model.ground import ground_at
from engine.model.media import Picture
from engine.scene.draw import Image
from tests.engine.test_screen import FIELD, GRASS, RED, on_cell, seen, staged, with_lit_tile
from tests.worlds import Game, place


def left_over(designer):
    """How far what was drawn part by part is from the canvas drawn whole. Smoothing rounds differently."""
    surface = designer.canvas.surface
    shown, whole = (
        to_pixels(each).view(np.uint8) for each in (designer.on_screen(surface), surface.grab().toImage())
    )
    return np.abs(shown.astype(int) - whole).max()


def test_a_lamp_lights_the_canvas_as_it_does_the_game(designer):
    designer.session.open(Document(with_lit_tile(staged())))
    designer.session.show_map("here")
    designer.settle()
    designer.click(designer.field("atmosphere").button)
    designer.replace_text(designer.field("atmosphere", "darkness").box, "80")
    hold_stamp(designer.session, tile_stamp("tiles", [place("=")]))
    designer.on_map((8, 6))
    designer.hover((15, 11))
    designer.hover((0, 14))
    game = seen(Game(designer.project))
    for cell in ((9, 6), (8, 4), (10, 7), (15, 11)):
        assert designer.colour_at(cell) == pytest.approx(on_cell(game, *cell), abs=12)
    assert designer.colour_at((9, 6))[1] > 150 > 60 > designer.colour_at((15, 11))[1]
    assert left_over(designer) <= 4

    designer.press("Shift+L")
    assert designer.colour_at((15, 11)) == GRASS
    designer.press("Shift+L", "Ctrl+Z")
    assert designer.colour_at((9, 6))[1] < 60 and left_over(designer) <= 4
    designer.press("Ctrl+Z")
    assert designer.colour_at((9, 6)) == GRASS


def test_the_canvas_shows_a_parallax_where_no_tile_is(designer):
    sky = Atmosphere(parallaxes=(Parallax(picture="flag"),))
    designer.session.open(Document(staged(rows=[*FIELD[:10], *[" " * 20] * 5], atmosphere=sky)))
    designer.settle()
    assert (designer.colour_at((1, 12)), designer.colour_at((1, 5))) == (RED, GRASS)


def test_the_starters_lamps_shine_by_themselves(qapp):
    project = starter_project("Night")
    (tileset,) = project.tilesets.values()
    shining = {tile.description.split(",")[0] for tile in tileset.tiles if tile.light.radius}
    assert {"street lamp", "torch", "hearth", "lava"} <= shining and "grass" not in shining
    assert len(project.animations) == 21
    for animation in project.animations.values():
        age = 8 + round(60 * min((part.starts for part in animation.frames), default=0))
        shown = [item for item in animation_scene(project, animation, age).items if isinstance(item, Image)]
        assert ("animations/" in shown[-1].art_path) == bool(animation.frames)


@pytest.mark.parametrize(
    ("size", "side"), [((256, 32), 32), ((960, 192), 192), ((960, 960), 192), ((240, 144), 48)]
)
def test_a_sheet_that_is_dropped_on_an_animation_becomes_its_frames(size, side):
    sheet = Picture(id="sheet", name="Sheet", role="animation", art_path="assets/flag.png", size=size)
    (part,) = wearing(staged(), Animation(id="new", name="New"), sheet).frames
    assert (part.picture, part.frame_size) == ("sheet", (side, side))


def test_shadows_darken_quarters_of_a_cell_and_block_nobody(designer, tmp_path):
    designer.session.put("Widen", staged().maps["here"])
    before = ground_at(designer.project, designer.map, (4, 3))
    designer.menu("Layer", "Paint shadows")
    designer.on_map((3, 3))
    designer.in_palette(shadow_place(2 + 4))
    designer.on_map((4, 3))
    designer.menu("Layer", "Paint shadows")
    designer.press("Ctrl+S")
    saved = load(tmp_path / "game")
    quarters = seen(Game(saved))[52:80:8, 52:64:8, 1].T < 150
    assert np.array_equal(quarters, [[1, 0, 0, 1], [1, 0, 1, 0]])
    assert [layer.name for layer in saved.maps["here"].tiles] == ["ground", "Shadows"]
    assert ground_at(saved, saved.maps["here"], (4, 3)).passability == before.passability


def test_a_change_of_a_picture_has_only_what_is_ticked(designer):
    designer.press("F7")
    designer.double_click((3, 3))
    designer.add_command("Change a picture")
    designer.click(designer.field("pages", "script").form.rare.button)
    for name in ("opacity", "tone", "spin", "spin"):
        box = designer.field("pages", "script", name).box
        designer.click(box, box.rect().adjusted(6, box.height() // 2, 0, 0).topLeft())
    designer.replace_text(designer.field("pages", "script", "opacity").inner.box, "40")
    designer.replace_text(designer.field("pages", "script", "tone").inner.form.editors["grey"].box, "100")
    assert designer.map.events[0].pages[0].script == (ChangePicture(opacity=40, tone=Tone(grey=100)),)
