"""The editor's window inside the benchmark's own process, which can so tell when the game's pane is drawn."""

import gc
import io
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops
from PyQt6.QtCore import QEvent, QEventLoop, QObject, QPointF, Qt, QTimer
from PyQt6.QtGui import QKeySequence, QMouseEvent
from PyQt6.QtTest import QTest

from editor.painting.stamps import Stamp, tile_stamp
from editor.session.asserts import not_none
from editor.session.holding import hold_stamp
from editor.ui.main_window.preferences import IniPreferences
from editor.ui.main_window.window import MainWindow
from editor.ui.media.art_files import adopt_assets
from editor.ui.playtest.state import Playback
from editor.ui.project.actions import open_path
from editor.ui.widgets.pyqt import untyped
from engine.model.geometry import OrderedPair
from engine.player.qt.application import start_application

_LEFT, _PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
_MOUSE_MS = 8  # a mouse reports 125 times a second


class Took(NamedTuple):
    """In milliseconds."""

    cpu: float
    wall: float


class Studio(QObject):
    def __init__(self, folder: Path) -> None:
        self._application = start_application()
        super().__init__()
        self._window = window = MainWindow(IniPreferences(folder.with_suffix(".ini")))
        gc.freeze()  # as a launch does
        open_path(window.session, folder)
        window.show()
        self.session, self.playback = window.session, Playback.of(window.session)
        self._canvas, self._pane = window.bench.canvas, window.bench.playtest
        self._drawn: Callable[[], object] = lambda: None
        self._painted, self._last_drawn = False, 0.0
        for watched in (window, self._pane.game):
            watched.installEventFilter(untyped(self))
        self.wait(1.5)
        while not window.bench.checker.is_current:
            self.wait(0.1)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        """Qt draws all that is due in a window, and sends it to the screen, within one UpdateRequest."""
        kind = event and event.type()
        if watched is self._pane.game and kind is QEvent.Type.Paint:
            self._painted = True
        elif watched is self._window and kind is QEvent.Type.UpdateRequest:
            self._painted = False
            self._window.event(event)
            if self._painted:
                self._last_drawn = time.perf_counter()
                self._drawn()
            return True
        return False

    def wait(self, seconds: float) -> None:
        loop = QEventLoop()
        QTimer.singleShot(round(seconds * 1000), loop.quit)
        loop.exec()

    def press(self, keys: str) -> None:
        QTest.keySequence(self._window, QKeySequence(keys))  # type: ignore[call-overload]

    def _until_drawn(self, act: Callable[[], object], shows: Callable[[], object]) -> Took:
        """From the act until the whole window has been drawn and sent, with the pane showing its result."""
        times: list[Took] = []

        def note() -> None:
            if shows():
                times.append(Took((time.process_time() - cpu) * 1000, (time.perf_counter() - wall) * 1000))

        self._drawn, cpu, wall = note, time.process_time(), time.perf_counter()
        act()
        while not times:
            self._application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            if time.perf_counter() > wall + 10:
                raise SystemExit("The pane never showed it.")
        return times[0]

    def play(self) -> Took:
        self.wait(0.3)
        live = self.playback
        return self._until_drawn(lambda: self.press("Ctrl+R"), lambda: live.run)

    def longest_gap(self, seconds: float) -> float:
        """In milliseconds by the clock, from the frame that was last drawn on."""
        times = [self._last_drawn]
        self._drawn = lambda: times.append(time.perf_counter())
        self.wait(seconds)
        return max(later - earlier for earlier, later in pairwise(times)) * 1000

    def seek(self, frame: int) -> Took:
        run = not_none(self.playback.run)
        return self._until_drawn(lambda: self._pane.timeline.sought.emit(frame), lambda: run.frame == frame)

    def until_seen(self, edit: Callable[[], object]) -> Took:
        self.wait(0.2)
        run, before = not_none(self.playback.run), self.session.project
        return self._until_drawn(edit, lambda: run.project is self.session.project is not before)

    def _beside_the_party(self, x: int, y: int) -> QPointF:
        here = not_none(self.playback.run).state.party().current_location
        return QPointF(self._canvas.point_of(OrderedPair(here.x + x, here.y + y)))

    def _stamp(self, column: int) -> Stamp:
        return tile_stamp(not_none(self.session.map).tilesets[0], [OrderedPair(column, 0)])

    def take_a_brush(self) -> None:
        """With the party in the middle of the canvas, at 100%."""
        party = not_none(self.playback.run).state.party()
        self.session.show_map(party.map_id)
        hold_stamp(self.session, self._stamp(3))
        self._canvas.setFocus()
        self.press("Ctrl+0")
        self._canvas.centre_on(QPointF(*party.current_location))
        self.wait(0.5)

    def _mouse(self, kind: QEvent.Type, point: QPointF) -> None:
        surface, none = self._canvas.surface, Qt.MouseButton.NoButton
        button = none if kind is QEvent.Type.MouseMove else _LEFT
        held = none if kind is QEvent.Type.MouseButtonRelease else _LEFT
        self._application.sendEvent(
            surface, QMouseEvent(kind, point, surface.mapToGlobal(point), button, held, _PLAIN)
        )

    def click(self) -> None:
        for kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease):
            self._mouse(kind, self._beside_the_party(2, 1))

    def until_charted(self, act: Callable[[], object]) -> Took:
        """From the act until the canvas has been drawn with the reachability overlay up to date."""
        cpu, wall = time.process_time(), time.perf_counter()
        act()
        while self._canvas.reach.busy:
            self._application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self._application.processEvents()
        return Took((time.process_time() - cpu) * 1000, (time.perf_counter() - wall) * 1000)

    def stroke(self, cells: list[OrderedPair]) -> tuple[list[float], Took]:
        """Milliseconds by the clock until each move was drawn, and what the overlay took after the last."""
        self._canvas.centre_on(QPointF(*cells[len(cells) // 2]))
        self.wait(0.2)
        points, moves = [QPointF(self._canvas.point_of(cell)) for cell in cells], []
        self._mouse(QEvent.Type.MouseButtonPress, points[0])
        for point in points[1:]:
            self.wait(_MOUSE_MS / 1000)
            before = time.perf_counter()
            self._mouse(QEvent.Type.MouseMove, point)
            self._application.processEvents()
            moves.append((time.perf_counter() - before) * 1000)
        return moves, self.until_charted(lambda: self._mouse(QEvent.Type.MouseButtonRelease, points[-1]))

    def change_a_tile(self) -> None:
        project = self.session.project
        tileset = project.tilesets[not_none(self.session.map).tilesets[0]]
        *others, tile = tileset.tiles
        edited = tileset.evolve(tiles=(*others, tile.evolve(passability=0 if tile.passability else 1)))
        self.session.document.commit("Change a tile", project.put(edited))

    def new_art(self) -> Callable[[], None]:
        """The edit that follows once the tileset's file has changed, and has been read again."""
        project, content = self.session.project, io.BytesIO()
        path = not_none(project.tilesets[not_none(self.session.map).tilesets[0]].sheet).art_path
        with Image.open(io.BytesIO(project.assets[path])) as sheet:
            ImageChops.offset(sheet, 1).save(content, "PNG")
        return lambda: adopt_assets(self.session, {path: content.getvalue()})

    def paint_for(self, seconds: int) -> tuple[list[float], float]:
        """Strokes across the game's view, a new cell at each move.

        Returns when each new tick was drawn, and the share of a core that it all took.
        """
        run, moves, mouse = not_none(self.playback.run), count(), QTimer()
        frames: dict[int, float] = {}
        steps = len(self.session.document.history.done)

        def move() -> None:
            stroke, n = divmod(next(moves), 60)
            point = self._beside_the_party(min(n % 30, 29 - n % 30) - 7, 1 + n // 15)
            if n == 0:
                self.session.update(
                    brush=replace(self.session.brush, tile_stamp=self._stamp(3 + (stroke + 1) % 2))
                )
            kinds = {0: QEvent.Type.MouseButtonPress, 59: QEvent.Type.MouseButtonRelease}
            self._mouse(kinds.get(n, QEvent.Type.MouseMove), point)

        self._drawn = lambda: frames.setdefault(run.frame, time.perf_counter())
        mouse.setTimerType(Qt.TimerType.PreciseTimer)
        mouse.timeout.connect(move)
        mouse.start(_MOUSE_MS)
        before = time.process_time()
        self.wait(seconds)
        mouse.stop()
        strokes, painted = next(moves) // 60, len(self.session.document.history.done) - steps
        if painted < seconds:
            raise SystemExit(f"In {seconds} s only {strokes} strokes were ended, and {painted} painted.")
        return list(frames.values()), (time.process_time() - before) / seconds
