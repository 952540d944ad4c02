"""Every dialog can be worked by keys alone."""

import importlib
import itertools
import pkgutil

import pytest
from PyQt6.QtCore import QPoint, QRect
from PyQt6.QtWidgets import (
    QApplication,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

import editor.ui
from editor.document.document import Document
from editor.shipped_projects import starter_project
from editor.ui.forms.tile_field import TileDialog
from editor.ui.prompts.finder import Finder
from editor.ui.prompts.qt_prompts import ProgressDialog
from editor.ui.terrains.markup_dialog import TerrainMarkupDialog
from editor.ui.tilesets.animation_dialog import AnimationDialog
from editor.ui.viewers.place_picker import PlacePicker
from editor.ui.widgets.dialog import Dialog, Modal
from editor.ui.widgets.theme import apply_theme
from tests.window.audits import describe, is_control
from tests.window.tour import descendants, dialog_makers, forms

_MOST_STOPS = 60


@pytest.fixture
def makers(designer, tmp_path):
    designer.session.open(Document(starter_project("Keys")))
    return dialog_makers(designer, tmp_path, "Name")


def shown(designer, dialog):
    dialog.setModal(True)
    with designer.qtbot.waitActive(dialog):
        dialog.show()
    designer.settle()
    return dialog


def _area(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def tab_faults(designer, dialog):
    first = QApplication.focusWidget()
    stops = []
    while (stop := QApplication.focusWidget()) not in stops and len(stops) < _MOST_STOPS:
        stops.append(stop)
        with_focus = stop.grab().toImage()
        designer.press("Tab")
        if QApplication.focusWidget() is not stop and with_focus == stop.grab().toImage():
            yield f"does not show that {describe(stop)} has the focus"
    if stop is not first:
        yield f"traps Tab at {describe(stop)}"
    for widget in dialog.findChildren(QWidget):
        if is_control(widget) and widget.isVisible() and widget.isEnabled() and widget not in stops:
            by_arrows = isinstance(widget, QRadioButton) and any(isinstance(s, QRadioButton) for s in stops)
            if not by_arrows and not isinstance(dialog, Finder):  # whose line passes the arrows to its list
                yield f"keeps Tab from {describe(widget)}"
    # Down, or on to the right; only the way from the last back to the first is neither.
    areas = [(_area(a), _area(b)) for a, b in itertools.pairwise((*stops, stops[0]))]
    if sum(b.top() < a.bottom() and b.left() < a.right() and not (a.contains(b)) for a, b in areas) > 1:
        yield f"has its stops out of order: {[describe(stop) for stop in stops]}"


def keyboard_faults(designer, dialog):
    first = QApplication.focusWidget()
    if not (first is not None and first.window() is dialog and is_control(first)) or (
        describe(first).endswith("“Cancel”") and not isinstance(dialog, ProgressDialog)
    ):
        yield f"opens with the focus on {first}"
    yield from tab_faults(designer, dialog)
    if isinstance(dialog, Dialog) and dialog.ok.isEnabled():
        designer.press("Return")
        if dialog.result() != QDialog.DialogCode.Accepted:
            yield "is not accepted by Enter"
        shown(designer, dialog)
    designer.press("Esc")
    if dialog.isVisible() and not (isinstance(dialog, ProgressDialog) and not dialog.cancel.isEnabled()):
        yield "is not closed by Esc"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_dialog_works_by_keyboard(designer, makers, theme):
    for module in pkgutil.walk_packages(editor.ui.__path__, "editor.ui."):
        importlib.import_module(module.name)
    missing = descendants(QDialog) - {Modal, Dialog} - {make.func for make in makers}
    assert not missing, "add these to dialog_makers in tests/window/tour.py"
    apply_theme(theme)
    faults = []
    for make in makers:
        dialog = shown(designer, make())
        faults += [f"{dialog.windowTitle()} {fault}" for fault in keyboard_faults(designer, dialog)]
        dialog.hide()
        dialog.deleteLater()
    assert not faults, "\n".join(faults)


def test_a_trap_and_a_control_out_of_reach_are_found(designer):
    dialog = QDialog(designer.window)
    layout = QVBoxLayout(dialog)
    for widget in (QLineEdit(), QPlainTextEdit(), QLineEdit()):
        layout.addWidget(widget)
    faults = " ".join(keyboard_faults(designer, shown(designer, dialog)))
    assert "traps Tab at QPlainTextEdit" in faults
    assert "keeps Tab from QLineEdit" in faults


def test_tab_goes_through_every_form_in_order(designer):
    faults = []
    for title, form in forms(designer):
        with designer.qtbot.waitActive(form):
            form.activateWindow()
        designer.settle()
        form.setFocus()
        if form.editors:
            faults += [f"{title} {fault}" for fault in tab_faults(designer, form)]
    assert not faults, "\n".join(faults)


def test_a_tile_a_place_and_a_terrain_are_chosen_by_keys(designer, makers):
    def opened(kind):
        return shown(designer, next(make for make in makers if make.func is kind)())

    tiles = opened(TileDialog)
    designer.press("Tab", "Left", "Right", "Right", "Down", "Space", "Return")
    assert (tiles.result(), tiles.answer().place) == (QDialog.DialogCode.Accepted, (2, 1))

    places = opened(PlacePicker)
    designer.press("Tab", *["Left"] * designer.map.width, *["Up"] * designer.map.height, "Down", "Return")
    assert (places.result(), places.cell) == (QDialog.DialogCode.Accepted, (0, 1))

    frames = opened(AnimationDialog)
    before = len(frames.frames)
    designer.press("Shift+Right", "Space", "Return")
    assert [frame.place for frame in frames.frames[before:]] == [(0, 0), (1, 0)]

    markup = opened(TerrainMarkupDialog)
    markup.sheet.setFocus()
    marks = []
    for key in ("Del", "8", "8"):
        designer.press(key)
        tiles = markup.tileset.terrains[markup.terrain.set_index].tiles
        marks.append(sum(tile.around[0] for tile in tiles if tile.place == (0, 0)))
    assert marks == [0, markup.terrain.kind, 0]
    designer.press("Esc")
