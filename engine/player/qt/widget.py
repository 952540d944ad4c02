"""The game on screen. The editor's playtest pane and the standalone runtime are both this widget."""

import math
from collections.abc import Callable, Mapping

from PyQt6.QtCore import QElapsedTimer, QEvent, QPoint, QPointF, QSize, Qt, QTimer
from PyQt6.QtGui import QFocusEvent, QImage, QInputMethodEvent, QKeyEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from engine.model.geometry import OrderedPair
from engine.player.keypad import KEYS, NUMBER_PAD, Button, Keypad, takes_text
from engine.player.qt.fitting import ScreenFit, at_whole_scale, best_scale, filling
from engine.player.qt.painting import DrawListPainter
from engine.player.qt.signals import Signal
from engine.player.qt.speaker import Speaker
from engine.scene import hud
from engine.scene.compose import Scene, cell_at, screen_size
from engine.scene.draw import DrawList
from engine.scene.sounds import soundtrack
from engine.session.game_session import GameSession
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import Fault

Key = Qt.Key
_KEYS: dict[int, Button] = {getattr(Key, f"Key_{name}"): button for name, button in KEYS.items()}
_NUMBER_PAD: dict[int, Button] = {getattr(Key, f"Key_{digit}"): way for digit, way in NUMBER_PAD.items()}
_WITHOUT_NUM_LOCK = {Key.Key_Home: "7", Key.Key_PageUp: "9", Key.Key_End: "1", Key.Key_PageDown: "3"}
_NUMBER_PAD |= {key: NUMBER_PAD[digit] for key, digit in _WITHOUT_NUM_LOCK.items()}
_CONTROL = Qt.KeyboardModifier.ControlModifier
_COMMAND_MODIFIERS = _CONTROL | Qt.KeyboardModifier.AltModifier
_TICK_NANOSECONDS = 1_000_000_000 // TICKS_PER_SECOND
# After a stall the game slows down rather than jumping ahead.
_MOST_TICKS_AT_ONCE = 4
_FIRST_FRAME_MS = 100  # a game that is not drawn by then goes on unseen


def _button_of(event: QKeyEvent) -> Button | None:
    on_the_pad = event.modifiers() & Qt.KeyboardModifier.KeypadModifier
    return _KEYS.get(event.key()) or (_NUMBER_PAD.get(event.key()) if on_the_pad else None)


class GameWidget(QWidget):
    """Only draws and sends input. The clock lives here: the engine knows nothing but ticks."""

    faulted = Signal(str)
    focus_changed = Signal(bool)
    ticked = Signal()
    crashed = Signal(str)  # it could not be drawn

    def __init__(self) -> None:
        super().__init__()
        self.session: GameSession | None = None
        self.speaker = Speaker(self)
        self.fills = False  # it shows all of the game as large as fits, and not only at whole scales
        # An editor may paint a frame itself, and returns whether it has.
        self.paint_instead: Callable[[QPainter, ScreenFit], bool] | None = None
        self._speed = 1.0
        self.scene = Scene()
        self._painter = DrawListPainter()
        self._keypad = Keypad()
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
        self.setAccessibleName("Game")

    def play(self, session: GameSession) -> None:
        """In place of any other session, and no longer paused."""
        self.session = session
        session.on_tick = self._show_tick
        self._keypad.release_all()
        self._last_fault, self._unseen = None, True
        self.set_speed(self._speed or 1)
        self.update()

    def set_speed(self, speed: float) -> None:
        """0 pauses."""
        if not (speed and self._speed):  # what is pressed during a pause is only for single ticks
            self._keypad.forget_presses()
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
            session = self.session
            session.tick(self._keypad.keys_for(session.project, session.state, session.index))

    def cell_at(self, point: QPoint) -> OrderedPair | None:
        """None where no cell of the party's map shows."""
        if self.session is None:
            return None
        session, fit = self.session, self.fit()
        pixel = fit.in_window(QPointF(point) * self.devicePixelRatioF())
        return cell_at(session.project, session.state, fit.window, pixel, session.index)

    def fit(self) -> ScreenFit:
        """How the game lies in the widget, in the screen's own pixels."""
        room = self.size() * self.devicePixelRatioF()
        return filling(self._screen_size(), room) if self.fills else at_whole_scale(room)

    def size_within(self, room: QSize) -> QSize:
        """The least size at which a game that `fills` is as large as it would be in this room."""
        ratio, game = self.devicePixelRatioF(), self._screen_size()
        scale = best_scale(game, room * ratio)
        size = QSize(math.ceil(game.x * scale / ratio), math.ceil(game.y * scale / ratio))
        return size.expandedTo(self.minimumSize())

    def _screen_size(self) -> OrderedPair:
        if self.session is None:
            return OrderedPair(hud.WIDTH, hud.HEIGHT)
        project, party = self.session.project, self.session.state.party(self.session.index)
        return screen_size(project, project.maps[party.map_id])

    def stop(self) -> None:
        self._timer.stop()
        self.speaker.hush()
        self.session = None
        self.scene, self._painter = Scene(), DrawListPainter()  # their pictures fill tens of megabytes
        self.update()

    def _keep_time(self) -> None:
        self._unseen = False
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
            self._timer.start(max(0, -((self._clock.nsecsElapsed() - due) // 1_000_000)))

    def _show_tick(self) -> None:
        if self.session is None:
            return
        project, state = self.session.project, self.session.state
        if self._speed:
            heard = soundtrack(project, state, self.session.index, self.session.options.value)
            self.speaker.follow(project, heard, state.tick)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, self._takes_text())
        faults = state.faults
        if faults and faults[-1] is not self._last_fault:
            self._last_fault = faults[-1]
            self.faulted.emit(str(faults[-1]))
        self.update()
        self.ticked.emit()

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
        drawn = self.scene.compose(session.project, session.state, fit.window, session.index, session.seat)
        self.paint_fitted(painter, fit, drawn, session.project.assets)

    def paint_fitted(
        self, painter: QPainter, fit: ScreenFit, drawn: DrawList, assets: Mapping[str, bytes]
    ) -> None:
        """Between two whole scales it is drawn at the larger and shrunk, which keeps its pixels even."""
        if fit.shrink == 1:
            self._painter.paint(painter, drawn, assets)
            return
        image = QImage(*fit.window, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.black)
        with QPainter(image) as larger:
            self._painter.paint(larger, drawn, assets)
        smoothly = Qt.TransformationMode.SmoothTransformation
        painter.drawImage(fit.target, image.scaled(fit.target.size(), transformMode=smoothly))

    def event(self, event: QEvent | None) -> bool:
        # While the game has the keys, a plain letter must not run one of the editor's shortcuts.
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            plain = not event.modifiers() & _COMMAND_MODIFIERS
            is_a_letter = event.text() and event.text().isprintable()
            if plain and (is_a_letter or _button_of(event) or event.key() == Key.Key_Delete):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event is None:
            return
        key, text = event.key(), event.text()
        self._keypad.through_walls = key == Key.Key_Control or bool(event.modifiers() & _CONTROL)
        self._keypad.running = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if self._takes_text() and (key == Key.Key_Backspace or (text and text.isprintable())):
            self._keypad.type("\b" if key == Key.Key_Backspace else text)
        elif event.isAutoRepeat():
            return
        elif button := _button_of(event):
            self._keypad.press(button)
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() == Key.Key_Control:
            self._keypad.through_walls = False
        elif event and not event.isAutoRepeat() and (button := _button_of(event)):
            self._keypad.release(button)

    def inputMethodEvent(self, event: QInputMethodEvent | None) -> None:
        if event and event.commitString() and self._takes_text():
            self._keypad.type(event.commitString())

    def _takes_text(self) -> bool:
        return self.session is not None and takes_text(self.session.state, self.session.index)

    def focusInEvent(self, event: QFocusEvent | None) -> None:
        self.focus_changed.emit(True)

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        self._keypad.release_all()
        self.focus_changed.emit(False)
