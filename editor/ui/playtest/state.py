"""Starts and steers the playtest, and hands it every edit. The game gets the project as a value."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

from editor.document.edits.subjects import OnMap
from editor.document.edits.thing_edits import move_to, thing_of
from editor.session.asserts import not_none
from editor.session.callbacks import Callbacks
from editor.session.navigation import go_to_command
from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import FeatureState, Session
from engine.commands.base import EventCommand
from engine.commands.context import CommandError
from engine.model.actors import Start
from engine.model.geometry import OrderedPair
from engine.model.openings import Opening
from engine.model.project import Project
from engine.model.recordings import Recording
from engine.rules.entities.population import CannotStartError
from engine.rules.reconcile import reconciled
from engine.session.playtesting.debugger import Breakpoints, Halted
from engine.session.playtesting.playtest import Playtest
from engine.session.playtesting.timeline import Moment
from engine.session.replay.replayer import Replayer, result_of
from engine.state.game import GameState
from engine.state.threads import Address
from engine.storage.save_stores import MemorySaveStore

_TOOLS_KEY = "playtest/tools"
SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
Variation = Callable[[Project], Project]
CellWanted = Callable[[str, OrderedPair], object]  # is given a map's id and a cell


class GameChange(Enum):
    """Topics for the running game. Its speed, breakpoints and other settings come under `Playback`."""

    RUN = auto()  # another run has begun, or there is none
    MOMENT = auto()  # at every tick, seek and edit; for what is cheap to bring up to date
    READOUT = auto()  # a few times a second, and at once when the game stands still


class Playback(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.run: Playtest | None = None
        self.replayer: Replayer | None = None  # plays a recording
        self.paused = False
        self.held = False  # still, but not paused, while the designer drags someone in it
        self.speed = 1.0
        self.follow = False  # the canvas keeps the party in sight
        self.starting_state: str | None = None
        self.language: str | None = None
        self.breakpoints = Breakpoints()
        self.asking: tuple[str, CellWanted] | None = None  # a prompt, and who gets the next click on a cell
        # For whatever shows the game and keeps its time.
        self.tick_wanted = Callbacks[()]()
        self.player_wanted = Callbacks[()]()
        self.why_asked = Callbacks[str, OrderedPair]()
        self._project = session.project
        self._vary: Variation | None = None
        self._caught_up: tuple[Project, GameState, Moment | None] | None = None  # the last is of the others
        self._saves = MemorySaveStore()
        session.notices.subscribe(self._forget, Change.DOCUMENT)
        session.notices.subscribe(self._follow_edit, Change.PROJECT)
        self._strokes = session.notices.subscribe(self._follow_edit, Change.STROKE)
        self._strokes.active = False

    @property
    def ticks_every_frame(self) -> bool:
        """Then a stroke is handed over at each tick, and not at each of the brush's moves."""
        return self.speed >= 1 and not (self.paused or self.held)

    def changed(self) -> None:
        """Call it after setting any of the attributes."""
        if self.run:
            self.run.debugger.breakpoints = self.breakpoints
        self._strokes.active = self.run is not None and not self.ticks_every_frame
        super().changed()
        self.session.notices.announce(GameChange.MOMENT)

    def play(self, place: Start | None = None, title: bool = False) -> None:
        """With the chosen starting state. Raises CannotStartError."""
        project, state = self.session.project, None if title else self.starting_state
        opening = Opening(state=state, place=place, title=title, seed=secrets.randbits(31))
        self.show(Playtest(project, opening, self._saves))
        if self.language in project.languages:
            self.speak(self.language)

    def play_variation(self, vary: Variation, begin: Callable[[Project], GameState]) -> None:
        """For a game that is not quite the project's, such as a battle test. Raises CannotStartError."""
        project = vary(self.session.project)
        self.show(Playtest(project, begin(project), self._saves), vary=vary)

    def watch(self, recording: Recording) -> None:
        """Plays it at a pace that can be followed. Raises CannotStartError."""
        run = Playtest(self.session.project, recording.opening)
        self.show(run)
        self.replayer = Replayer(run, recording, leisurely=True)
        self.changed()

    def show(self, run: Playtest | None, paused: bool = False, vary: Variation | None = None) -> None:
        self.run, self.paused, self._vary = run, paused, vary
        self.replayer = self.asking = self._caught_up = None
        self.session.notices.announce(GameChange.RUN)
        self.changed()

    def stop(self) -> None:
        if self.run:
            self.show(None)

    def close(self) -> None:
        self.stop()

    def pause(self, paused: bool = True) -> None:
        """A game that goes on gets the keyboard."""
        self.paused = paused
        self.changed()
        if not paused:
            self.session.requests.focus.emit(WindowArea.GAME)

    def hold(self, held: bool) -> None:
        if held != self.held:
            self.held = held
            self.changed()

    def with_latest_edits(self) -> Moment | None:
        """The moment that shows, as the next edit would find it. None if the game could not go on there."""
        if not (run := self.run):
            return None
        if run.project is run.newest:
            return Moment(run.project, run.state)
        known = self._caught_up
        if not (known and known[0] is run.newest and known[1] is run.state):
            moment = None
            with suppress(CannotStartError):
                moment = Moment(run.newest, reconciled(run.newest, run.state, run.project))
            self._caught_up = known = run.newest, run.state, moment
        return known[2]

    def return_to_placement(self, subject: OnMap) -> None:
        """For an entity that has wandered. To the game, its placement has moved away and back."""
        if (run := self.run) and (placement := thing_of(project := run.newest, subject)):
            game_map, (x, y) = project.maps[subject.map_id], placement.position
            aside = OrderedPair((x + 1) % game_map.width, (y + 1) % game_map.height)
            run.edit(move_to(project, game_map, subject, aside))
            run.edit(project)
            self._moved()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.changed()

    def change_speed(self, notches: int) -> None:
        self.set_speed(SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + notches))])

    def seek(self, frame: int) -> None:
        if self.run:
            self.run.seek(frame)
            self.replayer = None
            self.pause()

    def toggle_breakpoint(self, point: Address | str) -> None:
        """At a command, or on a switch by its id."""
        self.breakpoints = self.breakpoints.toggled(point)
        self.changed()

    def ask_for_cell(self, prompt: str, wanted: CellWanted) -> None:
        """The next click on a cell goes to `wanted`. Asking the same again gives that up."""
        self.asking = None if self.is_asking(prompt) else (prompt, wanted)
        self.changed()

    def is_asking(self, prompt: str) -> bool:
        return self.asking is not None and self.asking[0] == prompt

    def take_click(self, map_id: str, cell: OrderedPair | None) -> bool:
        """Returns whether a click was being waited for. With no cell, it is given up."""
        if asking := self.asking:
            self.ask_for_cell(*asking)
            if cell:
                asking[1](map_id, cell)
        return bool(asking)

    def teleport(self, map_id: str, cell: OrderedPair) -> None:
        self._intervene(lambda run: run.teleport(map_id, cell))
        self.session.requests.focus.emit(WindowArea.GAME)

    def adjust(self, command: EventCommand, owner: str = "") -> None:
        self._intervene(lambda run: run.adjust(command, owner=owner))

    def speak(self, language: str | None) -> None:
        """In this run and the next ones. None is the original language."""
        self.language = language
        self._intervene(lambda run: run.speak(language))

    def halt(self, why: Halted) -> None:
        """Pauses the game with a reason, so that the run can still be rewound or kept."""
        not_none(self.run).halted = why
        self._moved()

    def after_tick(self) -> None:
        """Halts at the end of a recording, and shows the command at a breakpoint."""
        self._take_edit()
        run, replayer = self.run, self.replayer
        if run and replayer and (replayer.done or run.driver is None):
            report = " ".join(result_of(replayer).report)
            reason = report or f"“{replayer.recording.label}” has played to its end."
            run.halted = Halted(reason, is_fault=bool(report))
            self.replayer = None
        self._moved()
        if run and run.halted and run.halted.address and not run.halted.is_fault:
            go_to_command(self.session, run.halted.address)

    def _intervene(self, change: Callable[[Playtest], object]) -> None:
        try:
            if self.run:
                change(self.run)
        except CommandError as error:
            self.session.notify(f"The game was not changed: {error}.")
        self._moved()

    def _moved(self) -> None:
        if self.run and self.run.halted and not self.paused:
            self.pause()
        else:
            self.session.notices.announce(GameChange.MOMENT)

    def _forget(self) -> None:
        """Breakpoints, and games saved in a playtest, last for as long as the project is open."""
        self.stop()
        self._saves = MemorySaveStore()
        self._project = self.session.project
        self.breakpoints = Breakpoints()
        self.starting_state = None
        self.changed()

    def _follow_edit(self) -> None:
        if self._take_edit():
            self._moved()

    def _take_edit(self) -> bool:
        """Returns whether a game has got one."""
        before, project = self._project, self.session.project
        if project is before:
            return False
        self._project = project
        followed = self.breakpoints.followed(before, project)
        if followed != self.breakpoints:
            self.breakpoints = followed
            self.changed()
        if self.starting_state and self.starting_state not in project.starting_states:
            self.starting_state = None
            self.changed()
        if self.run:
            self.run.edit(self._vary(project) if self._vary else project)
        return self.run is not None


class GameLayout(FeatureState):
    """Where the game's pane stands. The window follows it, and writes back what the designer drags."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._editing = session.preferences.text(_TOOLS_KEY) != "off"
        self.floating = False
        self.filling = False  # the whole window

    @property
    def editing(self) -> bool:
        """Whether the tools work in the game's picture. It is remembered."""
        return self._editing

    @editing.setter
    def editing(self, editing: bool) -> None:
        self._editing = editing
        self.session.preferences.store(_TOOLS_KEY, None if editing else "off")
