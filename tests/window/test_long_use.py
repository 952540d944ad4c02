"""What is let go of over a long day's work still works when it is needed again."""

from PyQt6.QtCore import QEvent, Qt, QTimer, QUrl
from PyQt6.QtGui import QImage, QPalette, QTextDocument
from PyQt6.QtWidgets import QApplication, QDockWidget, QLineEdit, QMainWindow, QWidget

from editor.ui.help.page_view import PageView
from editor.ui.widgets.controls import label
from editor.ui.widgets.layouts import discard
from editor.ui.widgets.memory import DISCARDS_BETWEEN_SWEEPS
from editor.ui.widgets.theme import apply_theme, colour, use_fusion_style
from tests.window.designer import CTRL
from tests.window.monkey import press_together


def test_a_new_theme_reaches_a_hidden_label_after_many_forms_have_gone(qtbot):
    use_fusion_style()
    apply_theme("light")
    qtbot.addWidget(muted := label("Hint", "muted"))
    muted.ensurePolished()
    for _ in range(DISCARDS_BETWEEN_SWEEPS):
        discard(QWidget(muted))
    QApplication.processEvents()
    apply_theme("dark")
    assert muted.palette().color(QPalette.ColorRole.WindowText) == colour("muted")


def test_a_picture_of_the_manual_follows_the_width_after_leaving_its_page_and_closing(qtbot, tmp_path):
    picture = QImage(1200, 20, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "wide.png"))
    (tmp_path / "one.md").write_text("# One\n\n![Wide](wide.png)\n")
    (tmp_path / "two.md").write_text("# Two\n")
    qtbot.addWidget(page := PageView())

    def shown_width():
        page.grab()
        return (
            page.document().resource(QTextDocument.ResourceType.ImageResource.value, QUrl("wide.png")).width()
        )

    page.resize(500, 300)
    page.show()
    for name in ("one", "two", "one"):
        page.setSource(QUrl.fromLocalFile(str(tmp_path / f"{name}.md")))
        page.grab()
    narrow = shown_width()
    page.close()
    page.show()
    page.resize(700, 300)
    assert shown_width() == narrow + 200


def test_the_monkey_outlives_a_window_that_is_destroyed_as_it_presses_a_shortcut(qtbot):
    qtbot.addWidget(window := QMainWindow())
    panel, field, gone = QDockWidget(window), QLineEdit("text"), []
    panel.setWidget(field)
    window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, panel)
    window.show()
    panel.setFloating(True)
    field.setFocus()
    panel.windowHandle().destroyed.connect(lambda: gone.append(True))

    def dock():
        panel.setFloating(False)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    QTimer.singleShot(0, dock)
    press_together(panel, Qt.Key.Key_A, CTRL)
    assert gone and field.selectedText() == "text"
