"""A seeded monkey at the real window: python -m tests.window.monkey --actions 100000 --seed 1

It works in rounds. After each, undoing everything must give the project that it began with.
"""

import argparse
import faulthandler
import os
import random
import shutil
import sys
import tempfile
import threading
import traceback
from collections import deque
from pathlib import Path
from unittest.mock import patch

from PyQt6 import sip
from PyQt6.QtCore import QEventLoop, QPoint, QPointF, Qt, QThread, QTimer, qInstallMessageHandler
from PyQt6.QtGui import QWheelEvent
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from editor.document.document import Document
from editor.shipped_projects import sample_folders
from editor.ui.keyboard.keymap import Keymap
from editor.ui.main_window.preferences import IniPreferences
from editor.ui.main_window.window import MainWindow
from editor.ui.playtest.state import Playback
from editor.ui.project.folder_dialogs import ProjectFolderDialog
from editor.ui.prompts.qt_prompts import ProgressDialog
from editor.ui.recovery.state import Recovery
from engine import load
from engine.player.qt.application import start_application
from tests.window.designer import CTRL, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, at_panel, title_spot
from tests.window.fence import fenced
from tests.window.leaks import Holdings

_KEYS = (
    "Return Return Escape Tab Tab Backtab Space Delete Backspace Up Down Down Left Right Home End F2 PageDown"
)
_TEXTS = (
    "0",
    "1",
    "7",
    "-1",
    "40",
    "300",
    "2.5",
    "a",
    "Gate",
    " ",
    "<b>&x",
    "{",
    "}",
    "%1",
    "../x",
    "e",
    "s",
)
_CONTROLS = QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar
# Qt's remarks on having no screen, no pointer and no window manager.
_OF_THE_RIG = "This plugin does not", "Mouse event at", "requestActivate"
_MOST_CELLS = 100_000  # beyond which a round ends early, as each action would take too long


class Monkey:
    """An action is a click, a drag, a turn of the wheel, a key, a short text or a pick from a menu."""

    def __init__(self, window, seed, after_each=None):
        """`after_each` is called with the window after every action."""
        self.window, self.chance = window, random.Random(seed)
        self._after_each = after_each
        self.actions = 0
        self.edits = 0
        self.faults = {}  # each traceback, with the actions that led to it
        self.trail = deque(maxlen=12)
        self._busy_at = []  # the depths of the event loops in which an event is being sent

    def note_fault(self, error):
        told = "".join(traceback.format_exception(error))
        self.faults.setdefault(told, f"action {self.actions}, after {list(self.trail)}")

    def act(self, actions):
        """So many, and then it closes whatever dialog or menu is open."""
        self._run(self._round(self.actions + actions))

    def play_round(self, start, folder, actions):
        shutil.copytree(sample_folders()[0], folder, dirs_exist_ok=True)
        self.window.bench.docks.reset()
        session = self.window.session
        session.open(document := Document(start, folder))
        self.act(actions)
        self.edits += len(document.history.done)
        self._run(self._undo_everything())
        if session.document is not document:
            self.note_fault(AssertionError("another project was open at the end of the round"))
        elif document.history.done or session.project != start:
            left = [step.label for step in document.history.done]
            self.note_fault(
                AssertionError(f"undoing everything left {left}; the keys went to {self._keys_go_to()}")
            )
        Recovery.of(self.window.session).finish_backup()
        session.open(Document(start))

    def _keys_go_to(self):
        undo, focus = self.window.menus.actions["edit.undo"], QApplication.focusWidget()
        return {
            "focus": focus and (type(focus).__name__, focus.accessibleName()),
            "active": QApplication.activeWindow(),
            "in front": QApplication.activePopupWidget() or QApplication.activeModalWidget(),
            "undo": undo.isEnabled() and undo.shortcut().toString(),
        }

    def _run(self, events):
        """One event at each turn of the event loop, or of a dialog's own loop that an event has opened."""
        loop = QEventLoop()

        def turn():
            if ended:
                return
            depth = QThread.currentThread().loopLevel()
            QTimer.singleShot(0, turn)
            if depth in self._busy_at:
                return
            self._busy_at.append(depth)
            try:
                if event := next(events, None):
                    send, target, *details = event
                    if not sip.isdeleted(target):
                        send(target, *details)
                else:
                    ended.append(True)
                    loop.quit()
            finally:
                self._busy_at.pop()

        ended = []
        QTimer.singleShot(0, turn)
        loop.exec()

    def _round(self, until):
        session = self.window.session
        while self.actions < until and all(
            m.width * m.height < _MOST_CELLS for m in session.project.maps.values()
        ):
            front = self._front()
            if isinstance(front, ProjectFolderDialog):
                yield QDialog.reject, front
            elif isinstance(front, ProgressDialog):
                yield _wait, front
            else:
                yield from self._act(front)
                self.actions += 1
                if self._after_each:
                    yield self._after_each, self.window
        yield from [(_wait, self.window)] * 2  # a menu's entry opens its dialog a turn later
        for _ in range(1000):
            if not (front := QApplication.activePopupWidget() or QApplication.activeModalWidget()):
                break
            yield (_wait if isinstance(front, ProgressDialog) else QWidget.close), front

    def _undo_everything(self):
        window = self.window
        yield (lambda _: Playback.of(window.session).stop()), window
        for other in _windows():
            if other is not window:
                yield QWidget.close, other
        Keymap.of(window.session).reset_all()  # it may have taken Undo's keys away in the Shortcuts dialog
        yield QWidget.activateWindow, window
        yield _wait, window
        yield QWidget.setFocus, window.bench.in_front
        document = window.session.document
        # A field that loses the focus may add a step, and an unfinished drag takes a press of its own.
        for _ in range(len(document.history.done) + 2):
            yield press_together, window, Qt.Key.Key_Z, CTRL

    def _front(self):
        """Also does what a window manager would."""
        if popup := QApplication.activePopupWidget():
            return popup
        front = QApplication.activeModalWidget() or QApplication.activeWindow()
        if not QApplication.activeModalWidget() and (front not in _windows() or self.chance.random() < 0.03):
            front = self.chance.choice(_windows())
        if front is not QApplication.activeWindow():
            front.activateWindow()
        return front

    def _act(self, front):
        if isinstance(front, QMenu):
            ways = {self._pick: 9, self._key: 1}
        elif front is self.window:
            ways = {self._on_canvas: 5, self._on_control: 6, self._anywhere: 1, self._shortcut: 4}
            ways |= {self._open_menu: 2, self._key: 2, self._type: 1, self._wheel: 1}
            ways |= {self._in_inspector: 6, self._on_thing: 1, self._move_panel: 0.2}
        else:
            ways = {self._on_control: 8, self._anywhere: 2, self._key: 4, self._type: 3, self._wheel: 1}
            ways |= {} if front.isModal() else {self._shortcut: 1}
        return self.chance.choices(list(ways), list(ways.values()))[0](front)

    def _spot(self, widget):
        area = widget.visibleRegion().boundingRect()
        x, y = (self.chance.randrange(max(1, side)) for side in (area.width(), area.height()))
        return widget.mapTo(widget.window(), area.topLeft() + QPoint(x, y))

    def _mouse(self, widget, drags, first=None):
        top, chance = widget.window(), self.chance
        button = chance.choices((LEFT, RIGHT, MIDDLE), (16, 3, 1))[0]
        held = chance.choices((PLAIN, SHIFT, CTRL), (10, 1, 1))[0]
        spots = [self._spot(widget) for _ in range(chance.randint(2, 4) if chance.random() < drags else 1)]
        spots[0] = first or spots[0]
        name = widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")
        self.trail.append(f"{button.name}×{len(spots)} on {type(widget).__name__} {name}")
        yield _through(QTest.mouseMove), top, spots[0]
        if len(spots) == 1 and chance.random() < 0.15:
            yield _through(QTest.mouseDClick), top, button, held, spots[0]
            return
        yield _through(QTest.mousePress), top, button, held, spots[0]
        for spot in spots[1:]:
            yield _through(QTest.mouseMove), top, spot
            if chance.random() < 0.05:
                yield from self._shortcut(self._front())  # with the button still down
        yield _through(QTest.mouseRelease), top, button, held, spots[-1]

    def _on_canvas(self, front):
        surface = self.window.bench.canvas.surface
        return self._mouse(surface, 0.5) if surface.isVisible() else self._anywhere(front)

    def _on_control(self, front):
        controls = [
            each.viewport() if isinstance(each, QAbstractItemView) else each
            for each in front.findChildren((*_CONTROLS, QAbstractItemView))
            if each.isVisible() and each.isEnabled() and each.window() is front.window()
            for _ in range(4 if isinstance(each, QAbstractItemView) else 1)
        ]
        in_sight = [each for each in controls if not each.visibleRegion().isEmpty()]
        return self._mouse(self.chance.choice(in_sight or [front]), 0.1)

    def _in_inspector(self, front):
        inspector = self.window.bench.inspector
        yield from self._on_control(inspector if inspector.isVisible() else front)
        if isinstance(QApplication.focusWidget(), QLineEdit | QAbstractSpinBox | QPlainTextEdit):
            yield from self._type(self._front())
            yield _through(QTest.keyClick), self._front(), Qt.Key.Key_Tab

    def _on_thing(self, front):
        """Chance alone seldom hits an event or an entity."""
        canvas, game_map = self.window.bench.canvas, self.window.session.map
        things = (*game_map.actors, *game_map.events) if game_map and canvas.isVisible() else ()
        points = [canvas.point_of(thing.position) for thing in things]
        if not (points := [point for point in points if canvas.surface.rect().contains(point)]):
            return self._anywhere(front)
        return self._mouse(canvas.surface, 0.2, canvas.surface.mapTo(front, self.chance.choice(points)))

    def _move_panel(self, front):
        panels = [each for each in self.window.bench.panels.values() if not each.visibleRegion().isEmpty()]
        if not panels:
            return
        self.trail.append(f"move {(panel := self.chance.choice(panels)).objectName()}")
        spot = title_spot(panel)
        yield at_panel(QTest.mousePress, LEFT, PLAIN), panel, spot
        for _ in range(self.chance.randint(2, 5)):
            x = self.chance.choice((5, front.width() - 5, self.chance.randrange(front.width())))
            spot = front.mapToGlobal(QPoint(x, self.chance.randrange(front.height())))
            yield at_panel(QTest.mouseMove), panel, spot
            if self.chance.random() < 0.1:
                yield from self._shortcut(self._front())
        yield at_panel(QTest.mouseRelease, LEFT, PLAIN), panel, spot

    def _anywhere(self, front):
        return self._mouse(front.childAt(self._spot(front)) or front, 0.3)

    def _wheel(self, front):
        spot = self._spot(front)
        under = front.childAt(spot) or front
        self.trail.append(f"wheel on {type(under).__name__}")
        places = QPointF(under.mapFrom(front, spot)), QPointF(front.mapToGlobal(spot))
        turn = QPoint(), QPoint(0, self.chance.choice((-360, -120, 120, 360)))
        held = Qt.MouseButton.NoButton, self.chance.choice((PLAIN, PLAIN, CTRL))
        yield QApplication.sendEvent, under, QWheelEvent(*places, *turn, *held, Qt.ScrollPhase(0), False)

    def _key(self, front):
        self.trail.append(key := self.chance.choice(_KEYS.split()))
        yield _through(QTest.keyClick), front, Qt.Key[f"Key_{key}"]

    def _type(self, front):
        self.trail.append(repr(text := self.chance.choice(_TEXTS)))
        for character in text:
            yield _through(QTest.keyClick), front, character

    def _shortcut(self, front):
        actions = self.window.menus.actions
        usable = [key for key, action in actions.items() if action.isEnabled() and action.shortcuts()]
        self.trail.append(key := self.chance.choice(usable))
        keys = actions[key].shortcut()[0]
        yield press_together, front, keys.key(), keys.keyboardModifiers()

    def _open_menu(self, front):
        return self._pick(self.window.menuBar())

    def _pick(self, menu):
        entries = [each for each in menu.actions() if each.isEnabled() and each.isVisible() and each.text()]
        if not entries:
            yield QWidget.close, menu
            return
        self.trail.append((entry := self.chance.choice(entries)).text())
        yield QTest.mouseClick, menu, LEFT, PLAIN, menu.actionGeometry(entry).center()


def _through(send):
    """As the system delivers it. The native window is looked up late, since Qt may have destroyed it."""

    def deliver(widget, *details):
        if widget.isVisible() and (handle := widget.windowHandle()):
            send(handle, *details)

    return deliver


def press_together(window, key, modifiers):
    """Sent to a widget. To a native window, QTest sends the modifiers first and lets events run in between.

    It then goes on with the same pointer, and crashes if that window has been destroyed meanwhile.
    """
    QApplication.processEvents()  # so that a window which was just activated has the keys
    if sip.isdeleted(window) or not window.isVisible():
        return
    front = QApplication.activePopupWidget() or QApplication.activeModalWidget() or window
    QTest.keyClick(QWidget.keyboardGrabber() or front.focusWidget() or front, key, modifiers)


def _wait(_):
    QThread.msleep(5)


def _windows():
    shown = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    real = [each for each in shown if each.windowType() != Qt.WindowType.ToolTip]
    return sorted(real, key=lambda each: (type(each).__name__, each.windowTitle()))


def let_loose(window, scratch, seed, actions, each_round, told=lambda monkey, holdings: None):
    """Returns the monkey, with its faults. Holding more than after the first round is one of them."""
    monkey, start, first = Monkey(window, seed), load(sample_folders()[0]), None
    latest = deque(maxlen=5)
    with (
        fenced(window, scratch, monkey.chance),
        patch.object(sys, "excepthook", lambda kind, error, trace: monkey.note_fault(error)),
        patch.object(threading, "excepthook", lambda fault: monkey.note_fault(fault.exc_value)),
    ):
        window.session.open(Document(start))
        window.session.requests.look_up.emit(
            None
        )  # the Database window is built on first use, which is no leak
        window.database.close()
        while monkey.actions < actions:
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                monkey.play_round(start, Path(folder), min(each_round, actions - monkey.actions))
            held = Holdings.of(window)
            if first:
                latest.append(held)
                if leaked := Holdings.lasting(latest).beyond(first):
                    monkey.note_fault(AssertionError(f"leaked: {', '.join(leaked)}"))
            first = first or held
            told(monkey, held)
    return monkey


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--round", type=int, default=500, help="actions between undoing everything")
    given, shown = parser.parse_args(), set()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    faulthandler.enable()

    def tell(monkey, holdings):
        for fault in monkey.faults.keys() - shown:
            print(f"FAULT at {monkey.faults[fault]}\n{fault}")
        shown.update(monkey.faults)
        print(f"{monkey.actions} actions, {monkey.edits} edits, {len(shown)} faults; {holdings}", flush=True)

    application = start_application()
    qInstallMessageHandler(lambda kind, where, text: None if text.startswith(_OF_THE_RIG) else print(text))
    with tempfile.TemporaryDirectory() as scratch:
        window = MainWindow(IniPreferences(Path(scratch) / "editor.ini"))
        window.resize(1366, 740)
        window.show()
        monkey = let_loose(window, Path(scratch), given.seed, given.actions, given.round, tell)
        window.close()
    application.quit()
    return bool(monkey.faults)


if __name__ == "__main__":
    sys.exit(main())
