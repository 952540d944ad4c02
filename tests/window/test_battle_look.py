"""The timeline of an animation, and the places of a troop's enemies."""

from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from editor.ui.database.animation_panel import AnimationPanel
from editor.ui.database.troop_stage import TroopStage
from tests.window.test_database import clerk  # noqa: F401

LEFT = Qt.MouseButton.LeftButton


def shown(kind):
    return next(each for each in QApplication.allWidgets() if isinstance(each, kind) and each.isVisible())


def drag(hand, widget, start, by):
    QTest.mousePress(widget, LEFT, pos=start)
    for point in (start + by / 2, start + by):
        hand.move(widget, point, LEFT)
    QTest.mouseRelease(widget, LEFT, pos=start + by)
    hand.settle()


def test_a_part_is_moved_and_stretched_on_the_timeline(clerk):  # noqa: F811
    clerk.go("Animations", "Spark")
    clerk.click(clerk.field("particles").add)
    panel = shown(AnimationPanel)
    timeline = panel.timeline
    fifth = QPoint(round(timeline.x_of(0.2) - timeline.x_of(0)), 0)
    drag(clerk, timeline, timeline.bar(0).center().toPoint(), fifth)
    end = QPoint(int(timeline.bar(0).right()) - 2, int(timeline.bar(0).center().y()))
    drag(clerk, timeline, end, -fifth)
    assert [(part.starts, part.seconds) for part in clerk.record.particles] == [(0.2, 0.3)]
    clerk.press("Down", "Right", "Left", "Left", "Shift+Right")
    assert [(part.starts, part.seconds) for part in clerk.record.flashes] == [(0, 0.55)]
    clerk.click(timeline, QPoint(int(timeline.x_of(0.4)), 8))
    assert not panel.playing.isChecked() and len(panel.viewer.scene.items) > 24
    clerk.press(*["Ctrl+Z"] * 3)
    assert [(part.starts, part.seconds) for part in clerk.record.particles] == [(0, 0.5)]


def test_an_enemy_is_dragged_into_place_and_lined_up_again(clerk):  # noqa: F811
    clerk.go("Troops", "Slimes")
    stage = shown(TroopStage)
    first, second = stage.view.rects[0], stage.view.rects[1]
    drag(clerk, stage.view, QPoint(*second.middle_cell), QPoint(40, -30))
    clerk.press("Left")
    assert stage.view.rects == {0: first, 1: second.moved(39, -30)}
    drag(clerk, stage.view, QPoint(*first.middle_cell), QPoint(-900, 900))
    assert clerk.record.feet[0] == (8, 153)
    clerk.press("Ctrl+Z")
    assert clerk.record.feet[0] is None
    clerk.click(stage.line_up)
    assert stage.view.rects == {0: first, 1: second}


def test_the_side_view_is_chosen_in_the_settings(clerk):  # noqa: F811
    clerk.go("Game settings", "Look of battles")
    clerk.choose(clerk.field("view").box, "From the side")
    assert clerk.project.settings.battle_look.view == "from_the_side"
