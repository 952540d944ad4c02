import random

import numpy as np
import pytest
from PyQt6.QtCore import QEvent, QPoint, QPointF, Qt
from PyQt6.QtGui import QWheelEvent
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from editor.render.pixels import to_pixels
from editor.render.viewport import Viewport
from editor.session.modes import Tool
from engine import Compass
from engine.model.geometry import Edges
from engine.model.ground import ground_at
from engine.scene.draw import Rect
from tests.editor.test_render import painted
from tests.window.designer import CTRL, LEFT, MIDDLE, PLAIN, RIGHT
from tests.worlds import SPRITE_COLOUR, TILES, as_text, drawn_map, npc, place

GRASS, WATER = TILES["."][0], TILES["~"][0]


def test_a_stroke_is_one_step_and_undo_and_redo_show_on_the_canvas(designer):
    designer.in_palette(place("~"))
    designer.on_map((1, 1), (4, 1), (4, 2))
    designer.on_map((7, 5))
    assert as_text(designer.map)[1:3] == [".~~~~...", "....~..."]
    designer.press("Ctrl+Z", "Ctrl+Z")
    assert (designer.colour_at((2, 1)), designer.session.document.modified) == (GRASS, False)
    designer.press("Ctrl+Y")
    assert (designer.colour_at((2, 1)), designer.steps) == (WATER, ["Paint tiles"])


def test_each_tool_previews_its_result_and_commits_nothing(designer):
    designer.in_palette(place("~"))
    designer.hover((3, 3))
    assert [designer.colour_at(cell) for cell in ((3, 3), (6, 1))] == [WATER, GRASS]
    designer.press("F")
    assert [designer.colour_at(cell) for cell in ((3, 3), (6, 1))] == [WATER, WATER]
    designer.press("E")
    assert designer.colour_at((3, 3)) not in (WATER, GRASS)
    assert designer.steps == []


def test_a_block_from_the_palette_or_the_map_is_a_stamp(designer):
    designer.in_palette(place("#"), place("="))
    designer.on_map((2, 1))
    designer.press("E")
    designer.on_map((2, 1), (3, 2), button=RIGHT)
    designer.on_map((7, 5))
    assert as_text(designer.map) == ["........", ".#~=....", "........", "........", "......~=", "........"]
    designer.press("I")
    designer.on_map((1, 1))
    assert (designer.session.tools.tool, designer.session.brush.tile_stamp.places_in("tiles")) == (
        Tool.BRUSH,
        (place("#"),),
    )


def test_painting_says_why_when_it_cannot(designer):
    designer.on_map((1, 1))
    assert "Choose a tile" in designer.bench.status.hint.text()
    designer.in_palette(place("~"))
    designer.click_row(designer.bench.layers, "ground", x=12)
    designer.on_map((1, 1))
    assert "“ground” is hidden" in designer.bench.status.hint.text()
    assert designer.steps == ["Hide ground"]


def test_passability_mode_paints_levels_and_ledges_under_a_coloured_overlay(designer):
    designer.press("F6")
    designer.click_row(designer.bench.palettes.ground.levels, "Boat")
    designer.on_map((1, 1), (2, 1))
    designer.click_row(designer.bench.palettes.ground.levels, "Fences")
    pad = designer.bench.palettes.ground.pad
    designer.click(pad, pad.point_of(Compass.NORTH))
    designer.on_map((2, 1))
    assert [ground_at(designer.project, designer.map, (x, 1)) for x in (1, 2)] == [
        (1, 0),
        (1, Edges.NO_ENTER_NORTH),
    ]
    assert designer.bench.status.cell.text() == "2, 1  ·  Boat (1)"
    image = designer.canvas.surface.grab().toImage()
    boat, walk = (image.pixelColor(designer.canvas.point_of((x, 1)) + QPoint(20, 20)) for x in (1, 4))
    assert boat.blue() > walk.blue() + 60


def test_zoom_keeps_the_cell_under_the_pointer(designer):
    canvas = designer.canvas
    point, zoom = canvas.point_of((6, 1)), canvas.zoom
    wheel = QWheelEvent(
        QPointF(point),
        QPointF(),
        QPoint(),
        QPoint(0, 120),
        Qt.MouseButton.NoButton,
        CTRL,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(canvas.surface, wheel)
    assert canvas.zoom > zoom
    assert (canvas.point_of((6, 1)) - point).manhattanLength() <= 3
    designer.press("Ctrl+0")
    assert (canvas.zoom, designer.bench.status.zoom.text()) == (1, "100%")


def test_the_middle_button_and_space_pan_without_painting(designer):
    canvas = designer.canvas
    designer.in_palette(place("~"))
    for button in (MIDDLE, LEFT):
        if button is LEFT:
            QTest.keyPress(canvas, Qt.Key.Key_Space)
        before = canvas.point_of((3, 3))
        QTest.mousePress(canvas.surface, button, PLAIN, before)
        designer.move(canvas.surface, before + QPoint(30, -20), button)
        QTest.mouseRelease(canvas.surface, button, PLAIN, before + QPoint(30, -20))
        assert canvas.point_of((3, 3)) == before + QPoint(30, -20)
    assert designer.steps == []


def test_entities_are_placed_dragged_copied_and_deleted(designer):
    def positions():
        return [actor.position for actor in designer.map.actors]

    designer.press("N")
    designer.on_map((2, 2))
    designer.on_map((2, 2), (3, 2), (4, 3))
    designer.on_map((4, 3), (5, 3), (6, 3), modifiers=CTRL)
    designer.press("Ctrl+C")
    designer.hover((1, 5))
    designer.press("Ctrl+V")
    assert positions() == [(4, 3), (6, 3), (1, 5)]
    designer.on_map((6, 3))
    designer.press("Del")
    assert positions() == [(4, 3), (1, 5)]
    assert designer.steps == ["Add NPC", "Move NPC", "Copy NPC", "Paste NPC 2", "Delete NPC 2"]


def test_the_start_and_markers_by_drag_and_by_menu(designer):
    designer.press("F8")
    designer.on_map((0, 0), (2, 1))
    assert designer.project.settings.start.position == (2, 1)
    for cell, entry in (((5, 5), "Start the party here"), ((4, 4), "Add a marker")):
        designer.on_map(cell, button=RIGHT)
        designer.pick_entry(entry)
    assert (designer.project.settings.start.position, designer.map.markers[0].position) == ((5, 5), (4, 4))


def test_a_patrol_route_is_drawn_on_the_map(designer):
    designer.press("N")
    designer.on_map((2, 2))
    designer.choose(designer.field("pages", "control").box, "Patrol")
    designer.click(designer.field("pages", "control", "route").draw)
    for stop in ((5, 2), (5, 4)):
        designer.on_map(stop)
    designer.press("Esc")
    designer.on_map((7, 0))
    assert designer.map.actors[0].pages[0].control.route == ((5, 2), (5, 4))


def test_a_marker_that_is_cut_and_pasted_is_the_same_marker(designer):
    designer.press("M")
    designer.on_map((2, 2))
    marker = designer.map.markers[0]
    designer.press("Ctrl+X")
    designer.hover((4, 4))
    designer.press("Ctrl+V")
    assert designer.map.markers == (marker.evolve(position=(4, 4)),)


@pytest.mark.parametrize("mode", ["F5", "F6"])
@pytest.mark.parametrize("zoom", [1, 3, 1.37, 0.6])
def test_drawing_only_what_changed_leaves_the_same_picture(designer, mode, zoom):
    canvas, tileset = designer.canvas, designer.project.tilesets["tiles"]
    designer.session.document.commit("Overhang", designer.project.put(tileset.evolve(offset=(9, -12))))
    designer.in_palette(place("#"), place("~"))
    designer.press(mode)
    canvas.set_zoom(zoom)
    designer.on_map((1, 1), (2, 2), (5, 3))
    canvas.verticalScrollBar().setValue(canvas.verticalScrollBar().value() + 37)
    designer.press("Ctrl+Z")
    designer.on_map((4, 4), (6, 4))
    designer.hover((2, 4))
    assert designer.on_screen(canvas.surface) == canvas.surface.grab().toImage()


def test_a_fills_preview_follows_the_pointer_into_another_region(designer):
    designer.in_palette(place("#"))
    designer.on_map((3, 0), (3, 5))
    designer.in_palette(place("~"))
    designer.press("F")
    seen = []
    for cell in ((1, 1), (2, 4), (6, 2)):
        designer.hover(cell)
        seen.append([designer.colour_at(other) for other in ((1, 3), (5, 3))])
    assert seen == [[WATER, GRASS], [WATER, GRASS], [GRASS, WATER]]


@pytest.mark.parametrize("zoom", [1, 1.37, 0.1])
def test_scrolling_with_edits_in_between_shows_the_true_picture(designer, zoom):
    canvas, chance = designer.canvas, random.Random(1)
    designer.give(drawn_map(*["".join(chance.choices(".#~=", k=700)) for _ in range(700)], name="vast"))
    designer.click_row(designer.bench.maps, "vast")
    designer.in_palette(place("L"))
    designer.press("P", "Ctrl+G")
    canvas.set_zoom(zoom)
    across, down = canvas.horizontalScrollBar(), canvas.verticalScrollBar()
    for bar in (down, across):
        for step in range(4):
            bar.setValue(bar.value() + 13)
            designer.settle()
            if step == 1:  # reaches into what has been drawn ahead
                middle = canvas.sight().center().toPoint()
                designer.on_map((middle.x(), middle.y()), (middle.x() + 60, middle.y() + 60))
                QApplication.sendEvent(canvas.surface, QEvent(QEvent.Type.Leave))
        viewport = Viewport(
            -across.value(), -down.value(), canvas.zoom, Rect(*canvas.surface.rect().getRect())
        )
        true = painted(designer.project.put(designer.map.evolve(id="here")), viewport)
        assert np.array_equal(to_pixels(designer.on_screen(canvas.surface)), true)
    assert len(designer.steps) == 2


def test_the_minimap_is_whole_after_a_quick_stroke_and_a_hidden_layer(designer):
    minimap = designer.bench.minimap
    designer.bench.panels["Minimap"].bring_up()
    designer.in_palette(place("~"))
    seen = [designer.on_screen(minimap)]
    for act in (lambda: designer.on_map((1, 1), (2, 2), (5, 3), (1, 4)), lambda: designer.press("Ctrl+H")):
        act()
        seen.append(designer.on_screen(minimap))
        assert seen[-2] != seen[-1] == minimap.grab().toImage()


def test_a_rolling_wheel_puts_the_preview_away_until_it_rests(designer):
    canvas = designer.canvas
    designer.in_palette(place("~"))
    point = QPointF(canvas.point_of((3, 2)))
    for _ in range(2):
        roll = QPoint(), QPoint(0, -30), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(canvas.surface, QWheelEvent(point, QPointF(), *roll))
    assert canvas.pointer is None
    designer.qtbot.waitUntil(lambda: canvas.pointer == (3, 3))
    assert designer.colour_at((3, 3)) == WATER


def test_a_large_sprite_is_whole_after_a_repaint_of_its_top(designer):
    giant = designer.project.sprites["doll"].evolve(id="giant", cell_width=3)
    designer.give(giant, drawn_map(*["." * 8] * 8, actors=(npc((4, 7), sprite="giant"),)))
    designer.in_palette(place("~"))
    for cell in ((4, 2), (0, 0)):
        designer.hover(cell)
    assert designer.on_screen(designer.canvas.surface) == designer.canvas.surface.grab().toImage()
    assert designer.colour_at((4, 3)) == SPRITE_COLOUR
