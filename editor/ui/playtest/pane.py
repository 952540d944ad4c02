"""Lays out the game and its timeline, and says in a line or two how things stand."""

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.session.navigation import go_to_command
from editor.session.notices import Change
from editor.ui.playtest.choosers import Choosers
from editor.ui.playtest.clock import GameClock
from editor.ui.playtest.game_frame import BORDER, GameFrame
from editor.ui.playtest.state import GameChange, GameLayout, Playback
from editor.ui.playtest.timeline_bar import TimelineBar, clock
from editor.ui.widgets.controls import button_strip, label, push_button, tooltip
from editor.ui.widgets.layouts import STRETCH, Grow, as_widget, column, row
from editor.ui.widgets.watching import watch_while_shown
from engine.model.played import played
from engine.player.qt.signals import Signal
from engine.player.qt.widget import GameWidget
from engine.session.playtesting.debugger import Halted
from engine.session.playtesting.playtest import Playtest
from engine.session.playtesting.step_words import step_words

_SPACING = 2
_NEARLY_WHOLE = 0.87  # the pane is sized to suit the game, so it can afford a whole scale more often
_ROOMY = 470  # in a narrower pane the language has no room beside the buttons, nor the title beside its list


class PlaytestPane(QWidget):
    needs_room = Signal()  # more or less of it, as a fault's message comes or goes
    crowded = Signal(bool)  # whether its title bar has no room for a title

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._session, self._playback = playback.session, playback
        self.game = GameWidget()
        self.game.nearly_whole = _NEARLY_WHOLE
        self.clock = GameClock(playback, self.game)
        self.timeline, self.transport = TimelineBar(playback), button_strip()
        self.choosers = Choosers(playback)
        self.time, self.advice = label(role="muted"), label(wrap=True)
        self.time.setFixedWidth(self.time.fontMetrics().horizontalAdvance("00:00.0 "))
        self.fault = label(role="error", wrap=True)
        self.locate = push_button("Show", self._locate, tip="Goes to the command that failed.")
        self._trouble = as_widget(row(Grow(self.fault), self.locate))
        self._trouble.setContentsMargins(BORDER, 0, 0, 0)
        self._trouble.hide()
        self.advice.setContentsMargins(BORDER, 0, 0, 0)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.advice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        # Of a fixed height, so that the game does not change its size with the advice.
        self.advice.setFixedHeight(self.advice.fontMetrics().lineSpacing() * 2)
        self._trouble.setMinimumHeight(self.advice.height())
        self._timing = row(
            Grow(self.timeline), self.time, self.choosers.speeds, self.choosers.mouse, spacing=0
        )
        self._buttons = row(self.transport, STRETCH, self.choosers.languages, spacing=0)
        screen = Grow(GameFrame(self.game))
        self.setLayout(
            column(screen, self._timing, self._buttons, self.advice, self._trouble, spacing=_SPACING)
        )
        self.setMinimumWidth(self.game.minimumWidth() + 2 * BORDER)

        self.timeline.sought.connect(playback.seek)
        self.game.focus_changed.connect(self._advise)
        self.game.full_screen_wanted.connect(self._fill_window)
        watch_while_shown(
            self, self._session, self._advise, GameChange.READOUT, Playback, GameLayout, Change.RECORDS
        )

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        home, other = self._buttons, self._timing
        if self.width() < _ROOMY:
            home, other = other, home
        if home.indexOf(self.choosers.languages) < 0:
            other.removeWidget(self.choosers.languages)
            home.addWidget(self.choosers.languages)
        self._advise()

    def best_size(self, room: QSize) -> QSize:
        """The least that shows the game as large as this room allows, and all that is under it."""
        rows = self._timing.sizeHint().height() + self._buttons.sizeHint().height() + self.advice.height()
        around = QSize(2 * BORDER, 2 * BORDER + rows + 3 * _SPACING)
        size = self.game.size_within(room - around) + around
        size = size.expandedTo(QSize(self.transport.sizeHint().width(), 0))
        if not self._trouble.isHidden():  # in place of the advice, and longer if need be
            size += QSize(0, max(0, self._trouble.heightForWidth(size.width()) - self.advice.height()))
        return size

    def _fill_window(self, filling: bool) -> None:
        """That is what the player's option for full screen does here."""
        layout = GameLayout.of(self._session)
        layout.filling = filling
        layout.changed()

    def _locate(self) -> None:
        if (run := self._playback.run) and run.halted and run.halted.address:
            go_to_command(self._session, run.halted.address)

    def _advise(self) -> None:
        self.choosers.refresh()
        self.choosers.mouse.setVisible(self.width() >= _ROOMY)  # the title bar's brush does the same
        self.crowded.emit(self.width() < _ROOMY and not self.choosers.starts.isHidden())
        if run := self._playback.run:
            self.time.setText(clock(run.frame))
            self.advice.setText(self._status(run))
            self.advice.setToolTip(tooltip(self.advice.text()))
            self._show_fault(run.halted if run.halted and run.halted.is_fault else None)

    def _show_fault(self, fault: Halted | None) -> None:
        reason = fault.reason if fault else ""
        if reason != self.fault.text():
            self.fault.setText(reason)
            self.advice.setVisible(not fault)
            self._trouble.setVisible(bool(fault))
            self.needs_room.emit()
        self.locate.setVisible(bool(fault and fault.address))

    def _status(self, run: Playtest) -> str:
        playback, replayer = self._playback, self._playback.replayer
        keys = "Keys go to the game" if self.game.hasFocus() else "Keys go to the editor"
        if playback.asking:
            return playback.asking[0]
        if playback.paused:
            reason = run.halted.reason.rstrip(".") if run.halted and not run.halted.is_fault else "Paused"
            if run.frame >= run.timeline.last:
                return f"{reason}. {keys}. Unpause to play on."
            if run.project is not played(self._session.project) and run.opening:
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
            acts = self.game.controls.hints().ok
            return f"{keys}: arrows walk, {acts} acts, Esc is the menu, Ctrl+arrows pass walls."
        return f"{keys}, and edits reach the game at once. F3 passes them to the game."
