"""Quests and the HUD, made in the window."""

import pytest
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtTest import QTest

from engine.commands.conditions import HasGold
from engine.commands.quests import QuestIs, SetQuest
from engine.model.hud import HudElement
from engine.model.scripts import SpecialEvent
from engine.scene.draw import Rect
from tests.engine.test_quests import HERBS
from tests.window.test_database import Clerk

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def clerk(designer):
    hidden = HudElement(id="purse", name="Purse", text="Rich!", condition=HasGold(at_least=9999))
    script = SpecialEvent(id="tale", name="Tale", condition=QuestIs(quest="herbs"), script=(SetQuest(),))
    designer.give(
        HERBS, hidden, script, HudElement(id="broken", name="Broken", shows="picture", anchor="centre")
    )
    designer.press("F9")
    return Clerk(designer)


def pick_up(clerk, key, dx, dy):
    """Presses on an element, and moves so many pixels of the layout. Returns where the mouse is."""
    view = clerk.window.previews.hud.view
    start, unit = (
        view.shown_at(view.mock.areas[key]).center().toPoint(),
        view.shown_at(Rect(0, 0, 1, 1)).width(),
    )
    QTest.mousePress(view, LEFT, pos=start)
    for share in (0.3, 0.7, 1):
        end = start + QPoint(dx, dy) * unit * share
        clerk.move(view, end, LEFT)
    return end


def test_a_drag_chooses_places_and_anchors_an_element_as_one_undo_step(clerk):
    clerk.go("HUD", "Broken")
    view, before, steps = clerk.window.previews.hud.view, clerk.project, len(clerk.steps)
    QTest.mouseRelease(view, LEFT, pos=pick_up(clerk, "purse", 0, 0))
    assert (clerk.record.id, clerk.project) == ("purse", before)
    area = view.mock.areas["purse"]
    QTest.mouseRelease(view, LEFT, pos=pick_up(clerk, "purse", 314 - area.right, 234 - area.bottom))
    assert (clerk.record.anchor, clerk.record.offset, len(clerk.steps)) == (
        "bottom_right",
        (-4, -4),
        steps + 1,
    )
    clerk.press("Left", "Left", "Shift+Up")
    assert (clerk.record.offset, len(clerk.steps)) == ((-6, -12), steps + 2)
    clerk.press("Ctrl+Z", "Ctrl+Z")
    assert clerk.project is before


def test_escape_gives_up_a_drag(clerk):
    clerk.go("HUD", "Purse")
    before, end = clerk.project, pick_up(clerk, "broken", 60, 60)
    clerk.press("Escape")
    QTest.mouseRelease(clerk.window.previews.hud.view, LEFT, pos=end)
    assert clerk.project is before


def test_ready_made_elements_cover_no_other(clerk):
    clerk.go("HUD")
    for name in ("Gold", "Leader's HP", "Current quest"):
        clerk.push("Add a ready-made one")
        clerk.pick_entry(name)
        assert clerk.record.name == name
    areas = list(clerk.window.previews.hud.view.mock.areas.values())
    assert len(areas) == 5 and not any(a.clipped(b) for n, a in enumerate(areas) for b in areas[:n])


def test_a_condition_keeps_its_stage_when_stages_are_added_and_moved(clerk):
    clerk.go("Shared events", "Tale")
    clerk.choose(clerk.field("condition", "stage").box, "Bring back")
    clerk.go("Quests", "Herbs")
    clerk.click(clerk.field("stages").add)
    clerk.type("Last")
    clerk.click(clerk.field("stages").editors[1].parent().rise)
    assert list(clerk.record.labels.values()) == ["Bring back", "Gather", "Wait", "Last"]
    clerk.go("Shared events", "Tale")
    assert clerk.field("condition", "stage").box.currentText() == "Bring back"
