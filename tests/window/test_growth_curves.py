from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtTest import QTest

from tests.window.test_database import clerk  # noqa: F401


def test_a_curve_is_drawn_in_one_step_or_typed_and_a_mistake_changes_nothing(clerk):  # noqa: F811
    clerk.go("Classes", "Knight")
    growth = clerk.field("growth").form
    clerk.click(growth.rare.button)
    clerk.click(growth.editors["tables"].add)
    curve = growth.editors["tables"].editors[0].form.editors["values"]
    before, plot = clerk.record.growth.tables[0].values, curve.plot
    plot.grab()  # its scale is that of its last painting

    start, end = QPoint(1, plot.height() // 2), QPoint(plot.width() - 1, plot.height() // 2)
    QTest.mousePress(plot, Qt.MouseButton.LeftButton, pos=start)
    clerk.move(plot, end, Qt.MouseButton.LeftButton)
    QTest.mouseRelease(plot, Qt.MouseButton.LeftButton, pos=end)
    (flat,) = set(clerk.record.growth.tables[0].values)
    assert 50 < flat < 120
    clerk.press("Ctrl+Z")
    assert clerk.record.growth.tables[0].values == before

    clerk.replace_text(curve.line, "3, 9 27")
    clerk.type(" x")
    assert clerk.record.growth.tables[0].values == (3, 9, 27)
    assert curve.mistake.isVisible() and "“x” is not a whole number" in curve.mistake.text()
