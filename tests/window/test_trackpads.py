import pytest
from PyQt6.QtCore import QPoint, QPointF, Qt
from PyQt6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PyQt6.QtWidgets import QApplication

from tests.window.designer import CTRL, PLAIN, SHIFT
from tests.worlds import drawn_map

_Phase = Qt.ScrollPhase


def roll(widget, angle, modifiers=PLAIN, pixels=(0, 0), phase=_Phase.NoScrollPhase, at=None):
    point = QPointF(at or widget.rect().center())
    turn = QPoint(*pixels), QPoint(0, angle), Qt.MouseButton.NoButton, modifiers, phase, False
    QApplication.sendEvent(widget, QWheelEvent(point, widget.mapToGlobal(point), *turn))


def pinch(widget, amount, at=None):
    """As Qt sends it, with a position in the window."""
    point = QPointF(at or widget.rect().center())
    inside, outside = widget.mapTo(widget.window(), point), widget.mapToGlobal(point)
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        widget, QNativeGestureEvent(kind, device, 2, inside, inside, outside, amount, QPointF())
    )


def zoomable(designer, name):
    """The widget that takes the events, and what gives its zoom."""
    bench = designer.bench
    designer.press("Ctrl+0")
    if name == "world":
        designer.press("Ctrl+M")
        return bench.world, lambda: bench.world.zoom
    if name == "palette":
        sheet = bench.palettes.tiles.sheet
        sheet.set_tile_width(40)
        return sheet.surface, lambda: sheet.tile_width
    return {"canvas": bench.canvas.surface, "minimap": bench.minimap}[name], lambda: bench.canvas.zoom


@pytest.mark.parametrize("name", ["canvas", "minimap", "world", "palette"])
def test_every_view_zooms_by_the_size_of_a_turn_and_of_a_pinch(designer, name):
    widget, zoom = zoomable(designer, name)
    first = zoom()
    roll(widget, -120, CTRL)
    one_notch = zoom()
    roll(widget, 120, CTRL)
    assert 0.7 < one_notch / first < 0.85
    parts = [zoom()]
    for _ in range(4):
        roll(widget, -30, CTRL)
        parts.append(zoom())
    assert parts == pytest.approx([first * (one_notch / first) ** (n / 4) for n in range(5)])
    for _ in range(10):
        pinch(widget, 0.05)
    assert zoom() == pytest.approx(one_notch * 1.05**10)
    roll(widget, 60, CTRL, phase=_Phase.ScrollMomentum)
    assert zoom() == pytest.approx(one_notch * 1.05**10)
    for angle in (2**30, -(2**30)):
        roll(widget, angle, CTRL)
        pinch(widget, -1)
        assert 0 < zoom() < 1000


def test_a_long_pinch_keeps_its_cell_under_the_fingers_and_a_notch_ends_on_a_usual_zoom(designer):
    canvas = designer.canvas
    designer.press("Ctrl+0")
    point = canvas.point_of((6, 1))
    for _ in range(200):
        pinch(canvas.surface, 0.005, point)
    assert (canvas.point_of((6, 1)) - point).manhattanLength() <= 3
    roll(canvas.surface, 120, CTRL)
    assert canvas.zoom == 3


def test_the_smallest_turns_add_up_to_a_notch_of_scrolling(designer):
    canvas = designer.canvas
    before = canvas.point_of((0, 0))
    for modifiers in (PLAIN, SHIFT):
        for _ in range(120):
            roll(canvas.surface, -1, modifiers)
    assert canvas.point_of((0, 0)) == before - QPoint(84, 84)


def test_in_the_world_two_fingers_pan_and_a_wheel_zooms(designer):
    world, zoom = zoomable(designer, "world")
    before, first = world.picture.rect_of("here"), zoom()
    roll(world, 14, pixels=(-3, 7), phase=_Phase.ScrollUpdate)
    assert world.picture.rect_of("here") == before.translated(-3, 7)
    roll(world, 120)
    assert zoom() > first


def test_a_small_turn_does_not_leaf_through_the_open_maps(designer):
    designer.give(*(drawn_map(".", name=name) for name in "abcd"))
    for name in "abcd":
        designer.session.show_map(name)
    for _ in range(4):
        roll(designer.bench.tabs, 30)
    assert designer.map.id in "cd"
