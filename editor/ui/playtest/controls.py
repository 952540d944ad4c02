"""Starts and steers the playtest, and hands it every edit. It is given the project as a value, and so cannot
change it.
"""

import secrets
from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import QObject, QTimer
from PyQt6.QtWidgets import QApplication

from editor.ui.playtest.company import Company
from editor.ui.state.workspace import Workspace
from engine.commands.base import EventCommand
from engine.commands.context import CommandError
from engine.model.actors import Start
from engine.model.geometry import OrderedPair
from engine.model.openings import Opening
from engine.model.project import Project
from engine.model.recordings import Recording
from engine.player.qt.signals import Signal
from engine.player.qt.widget import GameWidget
from engine.session.playtesting.debugger import Breakpoints, Halted
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.pilot import Pilot, result_of
from engine.state.game import GameState
from engine.storage.shelves import MemoryShelf

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
Variation = Callable[[Project], Project]


class Controls(QObject):
    started = Signal()
    stopped = Signal()

    def __init__(self, workspace: Workspace, game: GameWidget) -> None:
        super().__init__()
        self._workspace, self._live, self._game = workspace, workspace.live, game
        self._project = workspace.project
        self._vary: Variation | None = None
        self._shelf = MemoryShelf()
        self._speed = 1.0
        self.company = Company(workspace)
        self.pilot: Pilot | None = None
        self.language: str | None = None
        workspace.watch(lambda: workspace.document, self._forget)
        workspace.changed.connect(self._follow_edit)
        workspace.painted.connect(self._follow_edit)
        self._live.changed.connect(self._keep_pace)
        game.ticked.connect(self._after_tick)
        game.crashed.connect(self._crashed)

    def play(self, place: Start | None = None, title: bool = False) -> None:
        """With the chosen starting state. Raises CannotStartError."""
        project, state = self._workspace.project, None if title else self._live.starting_state
        opening = Opening(state=state, place=place, title=title, seed=secrets.randbits(31))
        self.show(Playtest(project, opening, self._shelf))
        if self.language in project.languages:
            self.speak(self.language)

    def play_variation(self, vary: Variation, begin: Callable[[Project], GameState]) -> None:
        """For a game that is not quite the project's, such as a battle test. Raises CannotStartError."""
        project = vary(self._workspace.project)
        self.show(Playtest(project, begin(project), self._shelf), vary=vary)

    def watch(self, recording: Recording) -> None:
        """Raises CannotStartError."""
        self.show(run := Playtest(self._workspace.project, recording.opening))
        self.pilot = Pilot(run, recording, leisurely=True)
        self._live.set()

    def show(self, run: Playtest, paused: bool = False, vary: Variation | None = None) -> None:
        self._vary, self.pilot = vary, None
        self._attach(run)
        self._live.set(run=run, paused=paused, asking=None)
        self.started.emit()
        self._game.setFocus()

    def _attach(self, run: Playtest) -> None:
        session = self.company.session_for(run)
        session.on_quit, self._speed = self._quit, -1
        self._game.play(session)

    def add_player(self) -> None:
        """Raises SystemLacksError."""
        if run := self._live.run:
            self.company.add_player(run, self._game)
            self._attach(run)
            self._live.set()

    def stop(self) -> None:
        if self._live.run:
            self.company.dismiss()
            self._game.stop()
            self.pilot = None
            self._live.set(run=None, paused=False, asking=None)
            self.stopped.emit()

    def pause(self, paused: bool = True) -> None:
        self._live.set(paused=paused)
        if not paused:
            self.hand_keys_over()

    def hand_keys_over(self) -> None:
        if self._game.window() is not QApplication.activeWindow():
            self._game.activateWindow()
        self._game.setFocus()

    def change_speed(self, notches: int) -> None:
        self._live.set(speed=SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self._live.speed) + notches))])

    def seek(self, frame: int) -> None:
        if run := self._live.run:
            run.seek(frame)
            self.pilot = None
            self.pause()
            self._game.update()

    def step_tick(self) -> None:
        """In the past it follows what happened, and cuts nothing off."""
        run = self._live.run
        if run and run.frame < run.timeline.last:
            self.seek(run.frame + 1)
        else:
            self.pause()
            self._game.tick()

    def step_command(self) -> None:
        if self._live.run:
            self._live.run.debugger.step_command()
            self.pause(False)

    def replay_event(self) -> None:
        run = self._live.run
        if run and (began := run.event_to_replay()):
            self.seek(began.frame)
            self._live.set(paused=False)
        else:
            self._workspace.notice.emit("No event has run yet.")

    def edit_command(self) -> None:
        """Opens the one that the game is at, such as the dialogue that shows."""
        if address := self._live.run and self._live.run.current_command():
            self._workspace.go_to_command(address, to_edit=True)
        else:
            self._workspace.notice.emit("No script is running just now.")

    def teleport(self, map_id: str, cell: OrderedPair) -> None:
        self._intervene(lambda run: run.teleport(map_id, cell))
        self.hand_keys_over()

    def adjust(self, command: EventCommand, owner: str = "") -> None:
        self._intervene(lambda run: run.adjust(command, owner=owner))

    def speak(self, language: str | None) -> None:
        self.language = language
        self._intervene(lambda run: run.speak(language))

    def _intervene(self, change: Callable[[Playtest], object]) -> None:
        try:
            if self._live.run:
                change(self._live.run)
        except CommandError as error:
            self._workspace.notice.emit(f"The game was not changed: {error}.")
        self._shown()

    def _shown(self) -> None:
        run = self._live.run
        self._game.update()
        if run and run.halted and not self._live.paused:
            self._live.set(paused=True)
        else:
            self._live.announce()

    def _forget(self) -> None:
        """Breakpoints, and games saved in a playtest, last for as long as the project is open."""
        self.stop()
        self._shelf, self._project = MemoryShelf(), self._workspace.project
        self._live.set(breakpoints=Breakpoints(), starting_state=None)

    def _follow_edit(self) -> None:
        live, before, project = self._live, self._project, self._workspace.project
        if project is before:
            return
        self._project = project
        if (followed := live.breakpoints.followed(before, project)) != live.breakpoints:
            live.set(breakpoints=followed)
        if live.starting_state and live.starting_state not in project.starting_states:
            live.set(starting_state=None)
        if live.run:
            live.run.edit(self._vary(project) if self._vary else project)
            self._shown()

    def _keep_pace(self) -> None:
        if (speed := 0 if self._live.paused else self._live.speed) != self._speed:
            self._speed = speed
            self._game.set_speed(speed)

    def _after_tick(self) -> None:
        run, pilot = self._live.run, self.pilot
        if run and pilot and (pilot.done or run.driver is None):
            report = " ".join(result_of(pilot).report)
            run.halted = Halted(
                report or f"“{pilot.recording.label}” has played to its end.", is_fault=bool(report)
            )
            self.pilot = None
        self._shown()
        if run and run.halted and run.halted.address and not run.halted.is_fault:
            self._workspace.go_to_command(run.halted.address)

    def _quit(self) -> None:
        """The game's own Quit only halts it, so that the run can still be rewound or kept."""
        if run := self._live.run:
            run.halted = Halted("The game was quit")
            self._shown()

    def _crashed(self, message: str) -> None:
        if (run := self._live.run) and not (run.halted and run.halted.reason == message):
            run.halted = Halted(message, is_fault=True)
            QTimer.singleShot(0, partial(self._live.set, paused=True))  # not while painting
