"""The game on screen. The editor's playtest pane and the standalone runtime are both this widget."""

import math
import time
from collections.abc import Callable, Mapping

from PyQt6.QtCore import QElapsedTimer, QEvent, QPoint, QPointF, QSize, Qt, QTimer
from PyQt6.QtGui import (
    QFocusEvent,
    QImage,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PyQt6.QtWidgets import QWidget

from engine.model.geometry import OrderedPair
from engine.player.controls import Controls
from engine.player.fitting import ALL_BUT_WHOLE, best_scale, game_size
from engine.player.keypad import takes_text
from engine.player.qt.composing import ComposedText
from engine.player.qt.devices import Devices
from engine.player.qt.fitting import ScreenFit, filling
from engine.player.qt.painting import DrawListPainter
from engine.player.qt.signals import Signal
from engine.player.qt.speaker import Speaker
from engine.scene import hud
from engine.scene.compose import Scene, cell_at
from engine.scene.draw import DrawList
from engine.scene.sounds import soundtrack
from engine.session.game_session import GameSession
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import Fault

_TICK_NANOSECONDS = 1_000_000_000 // TICKS_PER_SECOND
# After a stall the game slows down rather than jumping ahead.
_MOST_TICKS_AT_ONCE = 4
_HEAD_START_NANOSECONDS = 3_500_000  # longer than a move of a brush takes
_FIRST_FRAME_MS = 100  # a game that is not drawn by then goes on unseen


class GameWidget(QWidget):
    """Only draws and sends input. The clock lives here: the engine knows nothing but ticks."""

    faulted = Signal(str)
    focus_changed = Signal(bool)
    ticked = Signal()
    crashed = Signal(str)  # it could not be drawn
    full_screen_wanted = Signal(bool)  # the player's option has changed

    def __init__(self) -> None:
        super().__init__()
        self.session: GameSession | None = None
        self.speaker = Speaker(self)
        self.nearly_whole = ALL_BUT_WHOLE  # a whole scale is taken if it gives so much of the size that fits
        self.controls = Controls()
        self.takes_mouse: Callable[[], bool] = lambda: True  # an editor may want it for its tools
        # An editor may paint a frame itself, and returns whether it has.
        self.paint_instead: Callable[[QPainter, ScreenFit], bool] | None = None
        self._speed = 1.0
        self.scene = Scene()
        self._painter = DrawListPainter(self.update)
        self._devices = Devices(self.controls, self._pixel_at)
        self._composed = ComposedText(self)
        self._unstretched = QImage()
        self._full_screen = False
        self._last_fault: Fault | None = None
        self._unseen = False  # its first frame is yet to be drawn
        self._clock = QElapsedTimer()
        self._next_tick_at = 0
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._keep_time)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(hud.WIDTH, hud.HEIGHT)
        self.setMouseTracking(True)
        self.setAccessibleName("Game")

    def play(self, session: GameSession) -> None:
        """In place of any other session, and no longer paused."""
        self.session = session
        session.on_tick = self._show_tick
        self.controls.let_go()
        self.controls.follow(session)
        self._follow_full_screen(session)
        self._last_fault, self._unseen = None, True
        self.set_speed(self._speed or 1)
        self.update()

    def set_speed(self, speed: float) -> None:
        """0 pauses."""
        if not (speed and self._speed):  # what is pressed during a pause is only for single ticks
            self.controls.forget_presses()
        self._speed = speed
        self._clock.start()
        self._next_tick_at = 0
        if speed and self.session:
            # The first tick may load the sound system, so the first frame goes ahead of it.
            self._timer.start(_FIRST_FRAME_MS if self._unseen else 0)
        else:
            self._timer.stop()
            self.speaker.hush()

    def tick(self) -> None:
        """One tick with the keys as they are, also while it is paused."""
        if self.session:
            if self.hasFocus():
                self._devices.read_gamepads()
            self.controls.tick(self.session)

    def cell_at(self, point: QPoint) -> OrderedPair | None:
        """None where no cell of the party's map shows."""
        if self.session is None:
            return None
        session, pixel = self.session, self._pixel_at(QPointF(point))
        return cell_at(session.project, session.state, self.fit().window, pixel, session.index)

    def _pixel_at(self, point: QPointF) -> OrderedPair:
        return self.fit().in_window(point * self.devicePixelRatioF())

    def fit(self) -> ScreenFit:
        """How the game lies in the widget, in the screen's own pixels."""
        room = self.size() * self.devicePixelRatioF()
        return filling(self._screen_size(), room, self.nearly_whole)

    def size_within(self, room: QSize) -> QSize:
        """The least size at which the game is as large as it would be in this room."""
        ratio, game = self.devicePixelRatioF(), self._screen_size()
        room = room * ratio
        scale = best_scale(game, OrderedPair(room.width(), room.height()), self.nearly_whole)
        size = QSize(math.ceil(game.x * scale / ratio), math.ceil(game.y * scale / ratio))
        return size.expandedTo(self.minimumSize())

    def _screen_size(self) -> OrderedPair:
        if self.session is None:
            return OrderedPair(hud.WIDTH, hud.HEIGHT)
        return game_size(self.session.project, self.session.state, self.session.index)

    def stop(self) -> None:
        self._timer.stop()
        self.speaker.hush()
        self.session = None
        # Their pictures fill tens of megabytes.
        self.scene, self._painter = Scene(), DrawListPainter(self.update)
        self._unstretched = QImage()
        self.update()

    def _keep_time(self) -> None:
        self._unseen = False
        if 0 < (early := self._next_tick_at - self._clock.nsecsElapsed()) <= self._head_start():
            time.sleep(early / 1e9)
        now, period = self._clock.nsecsElapsed(), round(_TICK_NANOSECONDS / self._speed)
        earliest = now - (_MOST_TICKS_AT_ONCE - 1) * max(period, _TICK_NANOSECONDS)
        self._next_tick_at = max(self._next_tick_at, earliest)
        is_due = self._next_tick_at <= now
        while self.session and self._speed and self._next_tick_at <= now:
            self._next_tick_at += period
            self.tick()
        if is_due:
            self.repaint()  # before any other event, which would make the frames uneven
        if self.session and self._speed:
            # A fast game takes several ticks to a frame.
            due = max(self._next_tick_at, now + _TICK_NANOSECONDS * (self._speed > 1))
            due -= self._head_start()
            self._timer.start(max(0, -((self._clock.nsecsElapsed() - due) // 1_000_000)))

    def _head_start(self) -> int:
        """How long before a frame the event loop is left, so that no edit which begins then can delay it.

        Not while the game has the keys, which would then come later.
        """
        return 0 if self.hasFocus() or self._speed > 1 else _HEAD_START_NANOSECONDS

    def _show_tick(self) -> None:
        if self.session is None:
            return
        project, state = self.session.project, self.session.state
        if self._speed:
            heard = soundtrack(project, state, self.session.index, self.session.options.value)
            self.speaker.follow(project, heard, state.tick)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, takes_text := self._takes_text())
        if not takes_text and self._composed.text():
            self._composed.show_text("")
        self._follow_full_screen(self.session)
        faults = state.faults
        if faults and faults[-1] is not self._last_fault:
            self._last_fault = faults[-1]
            self.faulted.emit(str(faults[-1]))
        self.update()
        self.ticked.emit()

    def _follow_full_screen(self, session: GameSession) -> None:
        if session.options.value.full_screen != self._full_screen:
            self._full_screen = not self._full_screen
            self.full_screen_wanted.emit(self._full_screen)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            if self.session:
                # Work in the screen's own pixels, so that a scale of 2 stays whole at 150% too.
                ratio = self.devicePixelRatioF()
                painter.scale(1 / ratio, 1 / ratio)
                try:
                    self._paint_game(painter, self.session)
                except Exception as error:
                    self.crashed.emit(f"The game cannot be drawn. {type(error).__name__}: {error}")
        if self._unseen:
            self._unseen = False
            self.set_speed(self._speed)

    def _paint_game(self, painter: QPainter, session: GameSession) -> None:
        """In the screen's own pixels."""
        fit = self.fit()
        if self.paint_instead and self.paint_instead(painter, fit):
            return
        hints = self.controls.hints()
        if hints.points and not self.takes_mouse():
            hints = hints._replace(device="keyboard")
        seats = session.index, session.seat
        drawn = self.scene.compose(
            session.project,
            session.state,
            fit.window,
            *seats,
            hints=hints,
            has_autosaved=session.has_autosaved,
        )
        self.controls.pointer.show(fit.window, drawn)
        self.paint_fitted(painter, fit, drawn, session.project.assets)

    def paint_fitted(
        self, painter: QPainter, fit: ScreenFit, drawn: DrawList, assets: Mapping[str, bytes]
    ) -> None:
        """Between two whole scales it is drawn at one of them, and stretched."""
        if not fit.blends:
            painter.save()
            painter.translate(fit.target.topLeft())
            painter.scale(fit.shrink, max(1, fit.target.height()) / max(1, fit.window.y))
            try:
                self._painter.paint(painter, drawn, assets)
            finally:
                painter.restore()
            return
        if self._unstretched.size() != QSize(*fit.window):
            self._unstretched = QImage(*fit.window, QImage.Format.Format_RGB32)
            self._unstretched.fill(Qt.GlobalColor.black)
        with QPainter(self._unstretched) as aside:
            self._painter.paint(aside, drawn, assets)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(fit.target, self._unstretched)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)

    def event(self, event: QEvent | None) -> bool:
        is_an_override = event is not None and event.type() is QEvent.Type.ShortcutOverride
        if is_an_override and isinstance(event, QKeyEvent) and self._devices.claims(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if self.session:
            self.controls.follow(self.session)  # a rewind or a network's tick may have opened a screen
        if event and not self._devices.key_pressed(event):
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent | None) -> None:
        if event:
            self._devices.key_released(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and (event.type() is QEvent.Type.MouseButtonRelease or self.takes_mouse()):
            self._devices.mouse(event)

    mousePressEvent = mouseReleaseEvent = mouseDoubleClickEvent = mouseMoveEvent

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event and self.takes_mouse():
            self._devices.wheel(event)

    def inputMethodEvent(self, event: QInputMethodEvent | None) -> None:
        if event and self._takes_text():
            self._composed.show_text(event.preeditString())
            if event.commitString():
                self.controls.keypad.type(event.commitString())

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> object:
        is_for_its_place = query is Qt.InputMethodQuery.ImCursorRectangle
        return self._composed.geometry() if is_for_its_place else super().inputMethodQuery(query)

    def _takes_text(self) -> bool:
        return self.session is not None and takes_text(self.session.state, self.session.index)

    def focusInEvent(self, event: QFocusEvent | None) -> None:
        self.focus_changed.emit(True)

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        self.controls.let_go()
        self.focus_changed.emit(False)
