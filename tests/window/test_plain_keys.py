"""Keys without Ctrl or Alt are the map's only while it has the focus, and a pick by mouse gives it back."""

import pytest
from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QEnterEvent, QKeySequence
from PyQt6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QToolButton, QWidget

from editor.document.document import Document
from editor.session.modes import Mode, Tool
from editor.shipped_projects import starter_project
from editor.ui.keyboard.keymap import Keymap
from editor.ui.playtest.state import Playback
from tests.worlds import npc


def tab_to(designer, wanted):
    for _ in range(80):
        designer.press("Tab")
        if wanted(QApplication.focusWidget()):
            return QApplication.focusWidget()
    raise AssertionError("Tab never got there")


def chosen(session):
    return session.view, session.selection, session.tools, session.brush, session.overlays


def tab_to_a_button(designer):
    form = designer.bench.inspector
    form.form.setFocus()
    return tab_to(designer, lambda focus: isinstance(focus, QAbstractButton) and form.isAncestorOf(focus))


def enter_map(designer):
    QApplication.sendEvent(designer.canvas, QEnterEvent(QPointF(), QPointF(), QPointF()))


@pytest.mark.parametrize("afloat", [False, True])
def test_what_is_typed_on_a_button_of_a_form_stays_there(designer, afloat):
    designer.give(designer.map.evolve(actors=(npc((2, 2)),)))
    designer.press("F8")
    designer.on_map((2, 2))
    if afloat:
        designer.bench.panels["Inspector"].setFloating(True)
        designer.activate(designer.bench.panels["Inspector"])
    button, before = tab_to_a_button(designer), chosen(designer.session)
    designer.type("The1[")
    designer.press("Del", "Backspace", "Shift+R")
    assert (chosen(designer.session), designer.steps, QApplication.focusWidget()) == (before, [], button)
    assert not Playback.of(designer.session).asking


def test_no_control_that_tab_reaches_lets_a_letter_through(designer):
    stops = []
    while (focus := tab_to(designer, lambda focus: True)) not in stops:
        stops.append(focus)
        if focus is not designer.canvas:
            designer.press("E", "Backspace")
            if designer.popup:
                designer.popup.close()
                designer.refocus()
            assert designer.session.tools.tool is Tool.BRUSH, focus
    assert len(stops) > 10


def test_keys_that_the_designer_chose_keep_to_the_map_too(designer):
    keymap = Keymap.of(designer.window.session)
    keymap.bind("view.grid", [QKeySequence("G")])
    keymap.bind("tool.eraser", [QKeySequence("Del"), QKeySequence("Ctrl+Alt+E")])
    tab_to_a_button(designer)
    designer.press("G", "Del")
    assert (designer.session.overlays.grid, designer.session.tools.tool) == (True, Tool.BRUSH)
    designer.press("Ctrl+Alt+E", "G")
    assert (designer.session.overlays.grid, designer.session.tools.tool) == (False, Tool.ERASER)


def test_the_database_window_keeps_its_letters(designer):
    designer.in_palette((1, 0))
    designer.on_map((3, 3))
    Keymap.of(designer.window.session).bind("edit.undo", [QKeySequence("U")])
    designer.press("F9")
    designer.activate(designer.window.database)
    designer.window.database.tabs.setFocus()
    designer.press("U")
    assert len(designer.steps) == 1


def _tool_button(designer):
    action = designer.window.menus.actions["tool.brush"]
    return next(b for b in designer.bench.toolbar.findChildren(QToolButton) if b.defaultAction() is action)


def _from_page(page, name):
    def pick(designer):
        designer.turn_to(page)
        designer.bench.inspector.findChild(QLineEdit).setFocus()
        designer.in_gallery(designer.bench.palettes.content_of(page), name)

    return pick


PICKS = {
    "tile": lambda designer: designer.in_palette((0, 0)),
    "terrain": _from_page("Terrains", "Water"),
    "prefab": _from_page("Prefabs", "Red house"),
    "layer": lambda designer: designer.click_row(designer.bench.layers, "Objects"),
    "map": lambda designer: designer.click_row(designer.bench.maps, designer.map.name),
    "tool": lambda designer: designer.click(_tool_button(designer)),
    "minimap": lambda designer: designer.click(designer.bench.minimap),
    "mode": lambda designer: designer.press("F5"),
}


@pytest.mark.parametrize("pick", PICKS)
def test_after_a_pick_the_next_letter_is_the_maps(designer, pick):
    designer.session.open(Document(starter_project("Keys")))
    designer.bench.panels["Minimap"].bring_up()
    designer.bench.palettes.tiles.search.setFocus()
    PICKS[pick](designer)
    designer.press("F")
    assert (designer.session.tools.tool, designer.steps) == (Tool.FILL, [])
    assert designer.canvas.hasFocus()


def test_a_list_that_was_clicked_keeps_its_arrows_and_del_does_not_reach_the_map(designer):
    designer.session.open(Document(starter_project("Keys")))
    designer.press("Ctrl+A")
    designer.click_row(designer.bench.layers, "Objects")
    designer.press("Down", "Del")
    assert (designer.session.layer.name, designer.steps) == ("Ground", [])


def test_the_pointer_brings_the_keys_back_after_a_click_but_not_after_tab(designer):
    button = tab_to_a_button(designer)
    enter_map(designer)
    assert button.hasFocus()
    designer.click_row(designer.bench.layers, "ground")
    enter_map(designer)
    assert designer.canvas.hasFocus()


def test_the_pointer_takes_no_keys_from_a_field_while_another_window_is_in_front(designer, qtbot):
    line = designer.bench.inspector.findChild(QLineEdit)
    designer.replace_text(line, "Bay of ")
    qtbot.addWidget(other := QWidget())
    other.show()
    designer.activate(other)
    assert QApplication.focusWidget() is None
    enter_map(designer)
    designer.activate(designer.window)
    designer.type("The")
    assert (designer.map.name, designer.session.tools.tool) == ("Bay of The", Tool.BRUSH)


def test_esc_leaves_a_form_and_only_then_drops_the_selection(designer):
    designer.give(designer.map.evolve(actors=(npc((2, 2)),)))
    designer.press("F8")
    designer.on_map((2, 2))
    tab_to_a_button(designer)
    designer.press("Esc")
    assert designer.canvas.hasFocus() and designer.session.selected_thing
    designer.press("Esc")
    assert (designer.session.selected_thing, designer.session.tools.mode) == (None, Mode.ENTITIES)
