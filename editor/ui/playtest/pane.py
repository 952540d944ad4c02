"""Lays out the game, its timeline and the debugger, and says in one line how things stand."""

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.ui.common.binding import present
from editor.ui.common.layouts import STRETCH, column, holding, row
from editor.ui.common.widgets import button_strip, label, push_button, tooltip
from editor.ui.playtest.choosers import language_chooser, speed_chooser, start_chooser
from editor.ui.playtest.controls import Controls
from editor.ui.playtest.debugger import DebuggerPages
from editor.ui.playtest.screen import BORDER, Screen
from editor.ui.playtest.timeline_bar import TimelineBar, clock
from editor.ui.state.workspace import Workspace
from engine.player.qt.signals import Signal
from engine.player.qt.widget import GameWidget
from engine.scene.compose import screen_size
from engine.session.playtesting.step_words import step_words

_DEBUGGER_WIDTH, _LEAST_DEBUGGER, _SPACING = 250, 120, 2


class PlaytestPane(QWidget):
    needs_height = Signal(int)  # more or less of it, as a fault's message comes or goes

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._live = workspace, workspace.live
        self.game = GameWidget()
        self.controls = controls = Controls(workspace, self.game)
        self.started, self.stopped = controls.started, controls.stopped
        self.debugger = DebuggerPages(workspace, controls)
        self.timeline, self.transport = TimelineBar(self._live), button_strip()
        self.speeds, self.starts = speed_chooser(workspace), start_chooser(workspace)
        self.languages = language_chooser(workspace, controls)
        self.time, self.advice = label(role="muted"), label(wrap=True)
        self.time.setFixedWidth(self.time.fontMetrics().horizontalAdvance("00:00.0 "))
        self.fault = label(role="error", wrap=True)
        self.locate = push_button("Show", self._locate, tip="Goes to the command that failed.")
        trouble = row(self.fault, self.locate)
        trouble.setStretch(0, 1)
        self._trouble = holding(trouble)
        self._trouble.setContentsMargins(BORDER, 0, 0, 0)
        self._trouble.hide()
        self._trouble_height = 0
        self.advice.setContentsMargins(BORDER, 0, 0, 0)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.advice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._screen = Screen(workspace, self.game, controls, self.debugger.ask_why)
        self._top, self._upright = row(self._screen), False
        timing = row(self.timeline, self.time, self.speeds, spacing=0)
        timing.setStretch(0, 1)
        self._layout = column(
            self._top,
            timing,
            row(self.transport, STRETCH, self.languages),
            self.advice,
            self._trouble,
            spacing=_SPACING,
        )
        self._layout.setStretch(0, 1000)  # the game is served first
        self._layout.addStretch(0)
        self.debugger.setMinimumHeight(_LEAST_DEBUGGER)
        self.debugger.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setLayout(self._layout)
        self._stand(upright=True)
        # That of an upright pane, or one on its side would squeeze the other panels before it could turn.
        self.setMinimumWidth(self.game.minimumWidth() + 2 * BORDER)

        self.timeline.sought.connect(controls.seek)
        self.game.focus_changed.connect(self._advise)
        self.game.speaker.noticed.connect(workspace.notice)
        self._live.glanced.connect(self._advise)
        self._live.changed.connect(self._advise)

    @property
    def playing(self) -> bool:
        return self._live.run is not None

    def stop(self) -> None:
        self.controls.stop()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._stand(self.width() < max(self.height(), self.minimumWidth() + _DEBUGGER_WIDTH))
        tallest = self.maximumHeight()
        if self._upright and self.playing:  # the debugger gets what the game cannot use
            width, height = self._game_size()
            tallest = int(height * max(1, (self.width() - 2 * BORDER) // width)) + 2 * BORDER + 2
        self._screen.setMaximumHeight(tallest)

    def _game_size(self) -> tuple[float, float]:
        """At a scale of 1."""
        run = present(self._live.run)
        width, height = screen_size(run.project, run.project.maps[run.state.party().map_id])
        return width / self.devicePixelRatioF(), height / self.devicePixelRatioF()

    def _stand(self, upright: bool) -> None:
        """Upright, the debugger is under the game; otherwise beside it."""
        if upright != self._upright:
            self._upright = upright
            (self._top if upright else self._layout).removeWidget(self.debugger)
            if upright:
                self._layout.insertWidget(self._layout.count() - 1, self.debugger, 1)
            else:
                self._top.addWidget(self.debugger)
            self.debugger.setMinimumWidth(_DEBUGGER_WIDTH)
            self.debugger.setMaximumWidth(self.maximumWidth() if upright else _DEBUGGER_WIDTH)
            # Of a fixed height, so that the game does not change its size with the advice.
            self.advice.setFixedHeight(self.advice.fontMetrics().lineSpacing() * (1 + upright))

    def best_size(self, room: QSize, upright: bool = False) -> QSize:
        """That at which the game has the largest whole scale that fits the room."""
        self._stand(upright)
        width, height = self._game_size()
        self._layout.activate()
        around = QSize(
            2 * BORDER + (_DEBUGGER_WIDTH + 4) * (not (upright or self.debugger.isHidden())),
            self.minimumSizeHint().height() - self.game.minimumHeight(),
        )
        room -= around
        scale = max(1, min(room.width() // width, room.height() // height))
        best = QSize(int(width * scale) + 2, int(height * scale) + 2).boundedTo(room) + around
        return best.expandedTo(QSize(self.transport.sizeHint().width() + 4, 0))

    def _locate(self) -> None:
        if (run := self._live.run) and run.halted and run.halted.address:
            self._workspace.go_to_command(run.halted.address)

    def _advise(self) -> None:
        if run := self._live.run:
            fault = run.halted if run.halted and run.halted.is_fault else None
            self.time.setText(clock(run.frame))
            self.advice.setText(standing := self._standing())
            self.advice.setToolTip(tooltip(standing))
            self.fault.setText(fault.reason if fault else "")
            self.locate.setVisible(bool(fault and fault.address))
            before = self.height()  # Qt itself may add some, to keep the pane's least size
            self._trouble.setVisible(bool(fault))
            height = self._trouble.heightForWidth(self.width()) + _SPACING if fault else 0
            if more := height - self._trouble_height:
                self._trouble_height = height
                self.needs_height.emit(before + more - self.height())

    def _standing(self) -> str:
        live, run, pilot = self._live, present(self._live.run), self.controls.pilot
        keys = "Keys go to the game" if self.game.hasFocus() else "Keys go to the editor"
        if live.asking:
            return live.asking[0]
        if live.paused:
            reason = run.halted.reason.rstrip(".") if run.halted and not run.halted.is_fault else "Paused"
            past = " and drop what came after" * (run.frame < run.timeline.last)
            if past and run.project is not self._workspace.project and run.opening:
                reason += ", before the latest edits"
            return f"{reason}. {keys}. Unpause to play on{past}."
        if run.debugger.stepping:
            return f"It will halt before the next command. {keys}."
        if pilot and pilot.step < len(steps := pilot.recording.steps):
            # The prover lists only some of its run's steps, so their numbers would differ.
            kept = pilot.recording.id in run.project.playtests
            heading = f"Step {pilot.step + 1} of {len(steps)}" if kept else pilot.recording.label
            return f"{heading}: {step_words(run.project, steps[pilot.step])}"
        if run.state.ending is not None and run.opening:
            return f"An ending is reached: Game › Keep this run as a test. {keys}."
        if self.game.hasFocus():
            return f"{keys}: arrows walk, Space acts, Esc is the menu, Ctrl+arrows pass walls."
        return f"{keys}, and edits reach the game at once. Click it to play."
