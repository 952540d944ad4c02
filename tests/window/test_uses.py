import pytest
from PyQt6.QtCore import QPoint
from PyQt6.QtGui import QContextMenuEvent
from PyQt6.QtWidgets import QApplication

from editor.document.edits.script_edits import ScriptLine
from editor.document.edits.subjects import InTable, OnMap
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending
from engine.commands.party import Transfer
from engine.commands.switches import SetSwitch
from engine.model.actors import Marker
from engine.model.fields import Kind
from engine.model.project import Switch
from engine.model.recordings import Recording, SetOff
from engine.model.scripts import CellEvent, Page
from tests.window.designer import RIGHT
from tests.window.test_database import Clerk
from tests.worlds import event

GATE = CellEvent(
    id="gate",
    name="Gate",
    position=(3, 3),
    pages=(
        Page(script=(Transfer(marker="dock"), Ending(name="Dawn"))),
        Page(condition=SwitchIs(switch="open"), script=(Say(text="It creaks."), SetSwitch(switch="open"))),
    ),
)


@pytest.fixture
def seeker(designer):
    markers = Marker(id="dock", name="Dock", position=(1, 1)), Marker(id="pier", name="Pier", position=(2, 1))
    switches = Switch(id="open", name="Gate open"), Switch(id="spare", name="Spare")
    designer.give(designer.map.evolve(events=(GATE,), markers=markers), *switches)
    return designer


def expect(designer, *groups):
    tree = designer.bench.uses.tree
    designer.qtbot.waitUntil(
        lambda: tuple(tree.topLevelItem(n).text(0) for n in range(tree.topLevelItemCount())) == groups
    )
    assert tree.isVisible()


def finding(designer, text, key="Return"):
    return lambda dialog: (designer.type(text), designer.press(key))


def test_the_finder_lists_uses_that_jump_to_the_command_and_follow_edits(seeker):
    with seeker.answering(finding(seeker, "gate open", "Shift+Return")):
        seeker.press("Ctrl+P")
    expect(seeker, "Changed by (1)", "Read by (1)")
    seeker.click_row(seeker.bench.uses.tree, "here › Gate › page 2")
    selection, tree = seeker.session.selection, seeker.field("pages", "script").tree
    assert (selection.subject, selection.page, tree.selected_lines()) == (
        OnMap("here", "gate"),
        1,
        [ScriptLine((), 1)],
    )
    tree.setFocus()
    seeker.press("Del")
    expect(seeker, "Read by (1)")
    seeker.press("Ctrl+Z")
    expect(seeker, "Changed by (1)", "Read by (1)")


def test_a_search_leads_to_the_text_and_a_picker_to_the_uses_of_its_value(seeker):
    seeker.press("Ctrl+Alt+F")
    seeker.type("CREAK")
    expect(seeker, "Texts (1)")
    seeker.press("Return", "Return")
    assert seeker.field("pages", "script").tree.selected_lines() == [ScriptLine((), 0)]
    box = seeker.field("pages", "condition", "switch").box
    QApplication.sendEvent(box, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(5, 5), QPoint(5, 5)))
    seeker.pick_entry("Find uses of Gate open")
    expect(seeker, "Changed by (1)", "Read by (1)")


def test_what_is_listed_is_replaced_in_one_step(seeker):
    before = seeker.project
    with seeker.answering(finding(seeker, "gate open")):
        seeker.press("Shift+F12")
    with seeker.answering(finding(seeker, "spare"), seeker.clicking("Replace", "2 references")):
        seeker.menu("Edit", "Replace it with another…")
    expect(seeker)
    assert (seeker.steps, seeker.map.events[0].pages[1].condition.switch) == (["Replace Gate open"], "spare")
    seeker.press("Ctrl+Z")
    assert seeker.project is before


def test_deleting_a_marker_shows_its_uses_first_and_can_hand_them_on(seeker):
    seeker.menu("Tools", "Entities")
    seeker.on_map((1, 1))
    with seeker.answering(seeker.clicking("Show the uses", "here › Gate › page 1")):
        seeker.press("Del")
    expect(seeker, "Read by (1)")
    assert not seeker.steps
    seeker.canvas.setFocus()
    answers = seeker.clicking("Replace, then delete…"), finding(seeker, "pier"), seeker.clicking("Replace")
    with seeker.answering(*answers):
        seeker.press("Del")
    assert (seeker.steps, len(seeker.map.markers)) == (["Delete Dock"], 1)
    assert seeker.map.events[0].pages[0].script[0].marker == "pier"


def _selected_dock(key):
    def road(designer):
        designer.press("F8")
        designer.on_map((1, 1))
        designer.press(key)

    return road


def _selected_cells(key):
    def road(designer):
        designer.press("A", "R")
        designer.on_map((1, 1), (1, 2))
        designer.press(key)

    return road


def _right_click(designer):
    designer.press("F8")
    designer.on_map((1, 1), button=RIGHT)
    designer.pick_entry("Delete Dock")


def _eraser(designer):
    designer.press("A", "E")
    designer.on_map((0, 1), (1, 1), (1, 2))


@pytest.mark.parametrize(
    ("road", "verb"),
    [
        (_selected_dock("Del"), "Delete"),
        (_selected_dock("Ctrl+X"), "Cut"),
        (_selected_cells("Del"), "Delete"),
        (_selected_cells("Ctrl+X"), "Cut"),
        (_right_click, "Delete"),
        (_eraser, "Delete"),
    ],
)
@pytest.mark.parametrize("agreed", [False, True])
def test_every_way_to_remove_a_marker_in_use_asks_first(seeker, road, verb, agreed):
    before = seeker.map
    with seeker.answering(seeker.clicking(verb if agreed else "Cancel", f"{verb} “Dock”?")):
        road(seeker)
    assert seeker.map.markers == before.markers[agreed:]
    copied = seeker.session.clipboard.cells or seeker.session.clipboard.thing
    assert bool(copied) == (agreed and verb == "Cut")
    assert len(seeker.steps) == agreed
    seeker.press("Ctrl+Z")
    assert seeker.map is before


def test_the_eraser_does_not_ask_when_it_takes_the_user_too(seeker):
    seeker.press("A", "E")
    with seeker.answering():
        seeker.on_map((1, 1), (2, 1), (3, 3))
    assert (seeker.map.markers, seeker.map.events, len(seeker.steps)) == ((), (), 1)


def test_an_eraser_stroke_that_is_broken_off_leaves_what_is_in_use(seeker):
    seeker.press("A", "E")
    with seeker.answering(), seeker.holding((1, 1), (2, 1)):
        seeker.press("Esc")
    assert [marker.id for marker in seeker.map.markers] == ["dock"]


def test_a_new_door_asks_before_it_replaces_one_that_a_playtest_names(seeker):
    door = event((5, 2), "enter", Transfer(marker="dock"), name="hatch")
    run = Recording(id="run", name="Run", steps=(SetOff(map="here", cell=(5, 2), cell_event="hatch"),))
    seeker.give(seeker.map.evolve(events=(door,)), run)
    seeker.menu("Place", "Two-way door")
    seeker.on_map((5, 2))
    with seeker.answering(seeker.clicking("Cancel", "Delete “hatch”?")):
        seeker.on_map((2, 4))
    assert (seeker.map.events, seeker.steps) == ((door,), [])


def test_the_uses_of_a_tile_select_its_cells(seeker):
    seeker.in_palette((0, 0))
    seeker.press("Ctrl+U")
    expect(seeker, "Painted on (1)")
    seeker.click_row(seeker.bench.uses.tree, "here")
    assert seeker.session.selection.region.area == (0, 0, 8, 6)


def test_a_playtest_says_which_ending_it_needs(seeker):
    seeker.give(Recording(id="run", name="Run", ending=""))
    seeker.session.requests.look_up.emit(InTable(Kind.PLAYTEST, "run"))
    clerk = Clerk(seeker)
    assert clerk.field("ending").box.currentText() == "Any ending"
    for text, value in (("“Dawn”", "Dawn"), ("None needed", None)):
        clerk.choose(clerk.field("ending").box, text)
        assert clerk.record.ending == value
