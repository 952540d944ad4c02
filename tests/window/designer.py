"""Works the window as a person does, by mouse and key events alone."""

from contextlib import contextmanager

from PyQt6.QtCore import QEvent, QPoint, QPointF, QRect, Qt, QTimer
from PyQt6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QTreeWidgetItemIterator

from editor.document.document import Document
from editor.ui.forms.sprite_field import SpriteField
from editor.ui.prompts.qt_prompts import ProgressDialog

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
SHIFT = Qt.KeyboardModifier.ShiftModifier
PLAIN, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


class Designer:
    def __init__(self, qtbot, window):
        self.qtbot = qtbot
        self.window = window
        self.bench = window.bench
        self.canvas = window.bench.canvas
        self.session = window.session

    @property
    def project(self):
        return self.session.project

    @property
    def map(self):
        return self.session.map

    @property
    def steps(self):
        return [step.label for step in self.session.document.history.done]

    @property
    def popup(self):
        return QApplication.activePopupWidget()

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()

    def wait_for_checks(self):
        self.qtbot.waitUntil(lambda: self.bench.checker.is_current, timeout=20_000)
        self.settle()

    def press(self, *sequences):
        for sequence in sequences:
            if QApplication.activeWindow() is None:  # as after a progress dialog, on a slow machine
                self.refocus()
            target = self._keyboard()
            QTest.keySequence(target, QKeySequence(sequence))
            self.settle()

    def _keyboard(self):
        popup = QApplication.activePopupWidget()
        focus = (popup or QApplication).focusWidget()
        return (popup or self.window) if focus is None else focus  # an empty list is false too

    def type(self, text):
        for character in text:
            if character.isascii():
                QTest.keyClicks(self._keyboard(), character)
            else:  # QTest knows only ASCII
                QApplication.sendEvent(
                    QApplication.focusWidget(), QKeyEvent(QEvent.Type.KeyPress, 0, PLAIN, character)
                )
        self.settle()

    def replace_text(self, widget, text):
        widget.setFocus()
        self.press("Ctrl+A")
        self.type(text)

    def click(self, widget, point=None, button=LEFT, modifiers=PLAIN):
        assert widget.isVisible()
        QTest.mouseClick(widget, button, modifiers, point or QPoint())
        self.settle()

    def click_button(self, parent, name):
        (button,) = [
            button
            for button in parent.findChildren(QAbstractButton)
            if button.isVisible() and name in (button.text().replace("&", ""), button.accessibleName())
        ]
        self.click(button)

    def click_row(self, rows, text, x=60):
        if hasattr(rows, "topLevelItem"):
            items, walker = [], QTreeWidgetItemIterator(rows)
            while walker.value():
                items.append(walker.value())
                walker += 1
            item = next(item for item in items if item.text(0).startswith(text))
        else:
            (item,) = rows.findItems(text, Qt.MatchFlag.MatchStartsWith)
        rows.scrollToItem(item)
        self.click(rows.viewport(), QPoint(x, rows.visualItemRect(item).center().y()))

    def choose(self, box, text):
        """From a drop-down list, or from the grid of a sprite's field."""
        if isinstance(box.parent(), SpriteField):
            self.click(box)
            self.in_gallery(self.popup.gallery, text)
            self.refocus()
            return
        row = box.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert row >= 0, [box.itemText(n) for n in range(box.count())]
        self.click(box)
        for key in (Qt.Key.Key_Home, *[Qt.Key.Key_Down] * row, Qt.Key.Key_Return):
            QTest.keyClick(box.view(), key)
        self.refocus()

    def pick_entry(self, text):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        (entry,) = [entry for entry in menu.actions() if entry.text() == text]
        submenu = entry.menu()
        self.click(menu, menu.actionGeometry(entry).center())
        if submenu:
            self.qtbot.waitUntil(submenu.isVisible)
        self.refocus()

    def menu(self, title, *entries):
        bar = self.window.menuBar()
        heading = next(entry for entry in bar.actions() if entry.text().replace("&", "") == title)
        self.click(bar, bar.actionGeometry(heading).center())
        for entry in entries:
            self.pick_entry(entry)

    def move(self, widget, point, buttons=Qt.MouseButton.NoButton, modifiers=PLAIN):
        spots = QPointF(point), QPointF(widget.mapToGlobal(point))
        QApplication.sendEvent(
            widget, QMouseEvent(QEvent.Type.MouseMove, *spots, Qt.MouseButton.NoButton, buttons, modifiers)
        )
        self.settle()

    def drag(self, view, *cells, button=LEFT, modifiers=PLAIN):
        """Over the canvas or the palette. One cell makes it a click."""
        points = [view.point_of(cell) for cell in cells]
        assert view.surface.rect().contains(points[0])
        self.move(view.surface, points[0])
        QTest.mousePress(view.surface, button, modifiers, points[0])
        for point in points[1:]:
            self.move(view.surface, point, button, modifiers)
        QTest.mouseRelease(view.surface, button, modifiers, points[-1])
        self.settle()

    def on_map(self, *cells, **how):
        self.drag(self.canvas, *cells, **how)

    def hover(self, cell, modifiers=PLAIN):
        self.move(self.canvas.surface, self.canvas.point_of(cell), modifiers=modifiers)

    @contextmanager
    def holding(self, *cells):
        """With the button down after a drag over these cells."""
        self.hover(cells[0])
        QTest.mousePress(self.canvas.surface, LEFT, PLAIN, self.canvas.point_of(cells[0]))
        for cell in cells[1:]:
            self.move(self.canvas.surface, self.canvas.point_of(cell), LEFT)
        yield
        QTest.mouseRelease(self.canvas.surface, LEFT, PLAIN, self.canvas.point_of(cells[-1]))
        self.settle()

    def in_gallery(self, gallery, text, **how):
        (number, *_) = [n for n, entry in enumerate(gallery.entries) if entry.text.startswith(text)]
        index = gallery.model().index(number)
        gallery.scrollTo(index)
        self.click(gallery.viewport(), gallery.visualRect(index).center(), **how)

    def turn_to(self, page):
        tabs = self.bench.palettes.tabs
        self.click(tabs, tabs.tabRect([tabs.tabText(n) for n in range(tabs.count())].index(page)).center())

    def give(self, *records, **fields):
        """Sets the scene: the project opens anew with these, and with no history."""
        project = self.project.put(*records)
        self.session.open(Document(project.evolve(**fields)))
        self.settle()

    @property
    def hint(self):
        return self.bench.status.hint.text()

    def on_screen(self, widget):
        """What the window really shows of a widget, after whatever partial repaints."""
        area = QRect(widget.mapTo(self.window, QPoint()), widget.size())
        shown = self.window.screen().grabWindow(self.window.winId()).toImage().copy(area)
        return shown.convertToFormat(widget.grab().toImage().format())

    def in_palette(self, *places, **how):
        self.drag(self.bench.palettes.tiles.sheet, *places, **how)

    def double_click(self, cell):
        self.on_map(cell)
        QTest.mouseDClick(self.canvas.surface, LEFT, PLAIN, self.canvas.point_of(cell))
        QTest.mouseRelease(self.canvas.surface, LEFT, PLAIN, self.canvas.point_of(cell))
        self.settle()

    def colour_at(self, cell):
        point = self.canvas.point_of(cell)
        return self.canvas.surface.grab().toImage().pixelColor(point).getRgb()[:3]

    def field(self, *names):
        """An editor in the inspector; further names lead into nested forms."""
        editor = self.bench.inspector
        for name in names:
            editor = editor.editors[name] if isinstance(name, int) else editor.form.editors[name]
        return editor

    def add_command(self, title, script=None):
        self.click_row((script or self.field("pages", "script")).tree, "Add a command")
        self.type(title)
        self.press("Return")
        self.refocus()

    @contextmanager
    def answering(self, *answers, passing=ProgressDialog):
        """Each answer is called with the next modal dialog that opens within the block.

        A progress dialog closes by itself, and opens only on a slow machine, so it is let pass.
        """
        waiting, failures, timer, answered = list(answers), [], QTimer(), [QApplication.activeModalWidget()]

        def look():
            dialog = QApplication.activeModalWidget()
            if dialog is None or isinstance(dialog, passing) or any(dialog is other for other in answered):
                return
            answered.append(dialog)
            try:
                assert waiting, f"an unexpected dialog opened: {dialog}"
                self.activate(dialog)
                waiting.pop(0)(dialog)
            except BaseException as error:
                failures.append(error)
                dialog.reject()

        timer.timeout.connect(look)
        timer.start(5)
        try:
            yield
        finally:
            timer.stop()
        if failures:
            raise failures[0]
        assert not waiting, "an expected dialog never opened"
        self.refocus()

    def refocus(self):
        """What a window manager does when a dialog or menu closes."""
        if not QApplication.activePopupWidget() and not QApplication.activeModalWidget():
            self.activate(self.window)
        self.settle()

    def activate(self, window):
        self.settle()
        if window.isVisible():
            window.windowHandle().requestActivate()
            self.settle()
            assert QApplication.activeWindow() is window

    def clicking(self, name, saying=""):
        def answer(dialog):
            assert saying in (dialog.text() if saying else "")
            self.click_button(dialog, name)

        return answer

    def entering(self, text):
        """Into a dialog's first text field, then Return."""

        def answer(dialog):
            line = dialog.findChild(QLineEdit, "fileNameEdit") or dialog.findChild(QLineEdit)
            line.setCompleter(None)
            self.replace_text(line, str(text))
            QTest.keyClick(line, Qt.Key.Key_Return)

        return answer

    @property
    def game(self):
        return self.bench.playtest.game.session.state

    def play_keys(self, *keys):
        """Tap each key, and wait for its step to end."""
        for key in keys:
            self.press(key)
            tick = self.game.tick
            self.qtbot.waitUntil(lambda tick=tick: self.game.tick > tick + 14)


def title_spot(panel):
    """On the screen."""
    bar = panel.titleBarWidget()
    return bar.mapToGlobal(QPoint(bar.width() - 1, 1))


def at_panel(send, *how):
    """Sends to whichever window the panel is in by then, at a spot on the screen."""

    def deliver(panel, spot):
        top = panel.window()
        if top.isVisible():
            send(top.windowHandle(), *how, top.mapFromGlobal(spot))

    return deliver
