"""Lays out the game, its timeline and the debugger, and says in one line how things stand."""

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.session.asserts import not_none
from editor.session.navigation import go_to_command
from editor.session.notices import Change
from editor.ui.playtest.choosers import Choosers
from editor.ui.playtest.clock import GameClock
from editor.ui.playtest.debugger import DebuggerPages
from editor.ui.playtest.game_frame import BORDER, GameFrame
from editor.ui.playtest.state import GameChange, Playback
from editor.ui.playtest.timeline_bar import TimelineBar, clock
from editor.ui.widgets.controls import button_strip, label, push_button, tooltip
from editor.ui.widgets.layouts import STRETCH, Grow, as_widget, column, row
from editor.ui.widgets.watching import watch_while_shown
from engine.player.qt.signals import Signal
from engine.player.qt.widget import GameWidget
from engine.scene.compose import screen_size
from engine.session.playtesting.debugger import Halted
from engine.session.playtesting.playtest import Playtest
from engine.session.playtesting.step_words import step_words

_DEBUGGER_WIDTH, _LEAST_DEBUGGER, _SPACING = 250, 120, 2


class PlaytestPane(QWidget):
    needs_height = Signal(int)  # more or less of it, as a fault's message comes or goes

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._session, self._playback = playback.session, playback
        self.game = GameWidget()
        self.clock = GameClock(playback, self.game)
        self.debugger = DebuggerPages(playback)
        self.timeline, self.transport = TimelineBar(playback), button_strip()
        self.choosers = Choosers(playback)
        self.time, self.advice = label(role="muted"), label(wrap=True)
        self.time.setFixedWidth(self.time.fontMetrics().horizontalAdvance("00:00.0 "))
        self.fault = label(role="error", wrap=True)
        self.locate = push_button("Show", self._locate, tip="Goes to the command that failed.")
        self._trouble = as_widget(row(Grow(self.fault), self.locate))
        self._trouble.setContentsMargins(BORDER, 0, 0, 0)
        self._trouble.hide()
        self._trouble_height = 0
        self.advice.setContentsMargins(BORDER, 0, 0, 0)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.advice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._screen = GameFrame(playback, self.game)
        self._top = row(self._screen)
        self._upright = False
        timing = row(Grow(self.timeline), self.time, self.choosers.speeds, spacing=0)
        buttons = row(self.transport, STRETCH, self.choosers.languages)
        game = Grow(self._top, 1000)  # it is served first
        self._layout = column(game, timing, buttons, self.advice, self._trouble, spacing=_SPACING)
        self._layout.addStretch(0)
        self.debugger.setMinimumHeight(_LEAST_DEBUGGER)
        self.debugger.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setLayout(self._layout)
        self._stand(upright=True)
        # That of an upright pane, or one on its side would squeeze the other panels before it could turn.
        self.setMinimumWidth(self.game.minimumWidth() + 2 * BORDER)

        self.timeline.sought.connect(playback.seek)
        self.game.focus_changed.connect(self._advise)
        watch_while_shown(self, self._session, self._advise, GameChange.READOUT, Playback, Change.RECORDS)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._stand(self.width() < max(self.height(), self.minimumWidth() + _DEBUGGER_WIDTH))
        tallest = self.maximumHeight()
        if self._upright and self._playback.run:  # the debugger gets what the game cannot use
            width, height = self._game_size()
            tallest = int(height * max(1, (self.width() - 2 * BORDER) // width)) + 2 * BORDER + 2
        self._screen.setMaximumHeight(tallest)

    def _game_size(self) -> tuple[float, float]:
        """At a scale of 1."""
        run = not_none(self._playback.run)
        width, height = screen_size(run.project, run.project.maps[run.state.party().map_id])
        return width / self.devicePixelRatioF(), height / self.devicePixelRatioF()

    def _stand(self, upright: bool) -> None:
        """Upright, the debugger is under the game; otherwise beside it."""
        if upright != self._upright:
            self._upright = upright
            self.debugger.setMinimumWidth(_DEBUGGER_WIDTH)
            if upright:
                self._top.removeWidget(self.debugger)
                self._layout.insertWidget(self._layout.count() - 1, self.debugger, 1)
                self.debugger.setMaximumWidth(self.maximumWidth())
            else:
                self._layout.removeWidget(self.debugger)
                self._top.addWidget(self.debugger)
                self.debugger.setMaximumWidth(_DEBUGGER_WIDTH)
            # Of a fixed height, so that the game does not change its size with the advice.
            self.advice.setFixedHeight(self.advice.fontMetrics().lineSpacing() * (1 + upright))

    def best_size(self, room: QSize, upright: bool = False) -> QSize:
        """That at which the game has the largest whole scale that fits the room."""
        self._stand(upright)
        width, height = self._game_size()
        self._layout.activate()
        around = QSize(2 * BORDER, self.minimumSizeHint().height() - self.game.minimumHeight())
        if not (upright or self.debugger.isHidden()):
            around += QSize(_DEBUGGER_WIDTH + 4, 0)
        room -= around
        scale = max(1, min(room.width() // width, room.height() // height))
        best = QSize(int(width * scale) + 2, int(height * scale) + 2).boundedTo(room) + around
        return best.expandedTo(QSize(self.transport.sizeHint().width() + 4, 0))

    def _locate(self) -> None:
        if (run := self._playback.run) and run.halted and run.halted.address:
            go_to_command(self._session, run.halted.address)

    def _advise(self) -> None:
        self.choosers.refresh()
        if run := self._playback.run:
            self.time.setText(clock(run.frame))
            self.advice.setText(self._status(run))
            self.advice.setToolTip(tooltip(self.advice.text()))
            self._show_fault(run.halted if run.halted and run.halted.is_fault else None)

    def _show_fault(self, fault: Halted | None) -> None:
        before, height = self.height(), 0  # Qt itself may add some, to keep the pane's least size
        self.fault.setText(fault and fault.reason)
        self.locate.setVisible(bool(fault and fault.address))
        self._trouble.setVisible(bool(fault))
        if fault:
            height = self._trouble.heightForWidth(self.width()) + _SPACING
        if more := height - self._trouble_height:
            self._trouble_height = height
            self.needs_height.emit(before + more - self.height())

    def _status(self, run: Playtest) -> str:
        playback, replayer = self._playback, self._playback.replayer
        keys = "Keys go to the game" if self.game.hasFocus() else "Keys go to the editor"
        if playback.asking:
            return playback.asking[0]
        if playback.paused:
            reason = run.halted.reason.rstrip(".") if run.halted and not run.halted.is_fault else "Paused"
            if run.frame >= run.timeline.last:
                return f"{reason}. {keys}. Unpause to play on."
            if run.project is not self._session.project and run.opening:
                reason += ", before the latest edits"
            return f"{reason}. {keys}. Unpause to play on and drop what came after."
        if run.debugger.stepping:
            return f"It will halt before the next command. {keys}."
        if replayer and replayer.step < len(steps := replayer.recording.steps):
            # The prover lists only some of its run's steps, so their numbers would differ.
            kept = replayer.recording.id in run.project.playtests
            heading = f"Step {replayer.step + 1} of {len(steps)}" if kept else replayer.recording.label
            return f"{heading}: {step_words(run.project, steps[replayer.step])}"
        if run.state.ending is not None and run.opening:
            return f"An ending is reached: Game › Keep this run as a test. {keys}."
        if self.game.hasFocus():
            return f"{keys}: arrows walk, Space acts, Esc is the menu, Ctrl+arrows pass walls."
        return f"{keys}, and edits reach the game at once. Click it to play."
