"""A game that takes edits while it runs, can go back to any moment, and can be halted and looked into."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from functools import partial
from typing import Protocol

from engine.commands.base import EventCommand
from engine.model.geometry import OrderedPair
from engine.model.openings import Opening
from engine.model.played import played
from engine.model.project import Project
from engine.model.recordings import Adjust, RecordedStep, Teleport
from engine.model.reframings import steps_by_map, with_cells_moved
from engine.rules.edited_scripts import follow_scripts
from engine.rules.entities.population import CannotStartError, seated, settle
from engine.rules.events.addresses import address_of, follow
from engine.rules.loop import watched_tick
from engine.rules.reconcile import reconciled
from engine.session.playtesting.cheats import grant
from engine.session.playtesting.debugger import Debugger, Halted
from engine.session.playtesting.log import Log, LogLine, lines_of_tick, new_faults
from engine.session.playtesting.openings import opened
from engine.session.playtesting.recorder import Recorder
from engine.session.playtesting.step_words import step_words
from engine.session.playtesting.timeline import Moment, Timeline
from engine.session.saving import served
from engine.session.slot_list import with_slots
from engine.state.game import GameState, Input
from engine.state.notes import Note, Running
from engine.state.policy import Assumptions, Policy
from engine.state.threads import Address
from engine.state.transaction import Transaction
from engine.storage.save_stores import MemorySaveStore, SaveStore


class Driver(Protocol):
    def keys(self) -> Input | None:
        """Asked before each tick, in place of the first seat. None hands the game back."""


class Playtest:
    """`project` and `state` are what the screen shows. In the past they are just as they were then; an edit,
    or playing on, brings the newest project to that moment.
    """

    def __init__(
        self, project: Project, opening: Opening | GameState, saves: SaveStore | None = None
    ) -> None:
        """Only one that begins with an `Opening` can be kept as a recording. Raises CannotStartError."""
        project = played(project)
        self.opening = opening if isinstance(opening, Opening) else None
        state = opened(project, opening) if isinstance(opening, Opening) else opening
        self._saves = saves or MemorySaveStore(dated=False)
        self.project, self.state = project, with_slots(replace(state, playtest=True), self._saves)
        self.frame = 0
        self.timeline = Timeline(Moment(self.project, self.state))
        self.log, self.recorder, self.debugger = Log(), Recorder(project.reframings), Debugger()
        self.driver: Driver | None = None
        self.halted: Halted | None = None
        self.notes: list[Note] = []  # the first seat's, of the last tick
        self.stepped_by: tuple[Input, ...] | None = None
        self._newest = project
        self._stored = self.state  # as the timeline has this frame
        self._known_faults: set[tuple[str, str]] = set()

    @property
    def newest(self) -> Project:
        """The latest that `edit` was given, which is not `project` at a moment that was gone back to."""
        return self._newest

    def edit(self, project: Project) -> None:
        """The game goes on in this version of the project. If it cannot, it is `halted`."""
        project = played(project)
        if project is not self._newest:
            if project.reframings != self._newest.reframings:
                steps = steps_by_map(self._newest.reframings, project.reframings)
                self.opening = self.opening and with_cells_moved(self.opening, steps)
                self.recorder.follow_maps(project.reframings)
            self._newest = project
            self._known_faults.clear()
            self._catch_up()

    def seek(self, frame: int) -> None:
        """What came later stays until the game is played on from here."""
        self.frame = max(self.timeline.first, min(self.timeline.last, frame))
        self.project, self.state = self.timeline.at(self.frame)
        self._stored, self.halted, self.driver = self.state, None, None
        self._known_faults.clear()
        self.debugger.forget()

    def advance(self, inputs: tuple[Input, ...]) -> Sequence[int]:
        """Sets `halted` if the game should now stand still."""
        self.halted, self.stepped_by = None, None
        if not self._catch_up():
            return ()
        if self.driver:
            if (keys := self.driver.keys()) is None:
                self.driver = None
                return ()
            inputs = (keys, *(given for given in inputs if given.seat))
        before, transaction = self.state, Transaction(self.project, self.state, inputs)
        marks = transaction.inputs[0].marks
        try:
            stepped = self._watched_tick(transaction)
            after, quitting = served(self.project, before, stepped, self._saves)
        except Exception as error:
            self.halted = Halted(f"The game cannot go on. {type(error).__name__}: {error}", is_fault=True)
            return ()
        self.halted = self.debugger.halted
        self.stepped_by = inputs if after is stepped and not self.halted else None
        self._add(after, self.stepped_by if before is self._stored else None)
        for line in lines_of_tick(self.frame, self.project, before, after, self.notes):
            self.log.add(line)
        self.recorder.observe(self.frame, self.project, before, after, self.notes, marks)
        for fault in new_faults(before, after):
            # One that repeats halts the game once, until something is edited.
            if (fault.place, fault.message) not in self._known_faults:
                self._known_faults.add((fault.place, fault.message))
                self.halted = Halted(str(fault), fault.address, is_fault=True)
        return quitting

    def _watched_tick(self, transaction: Transaction) -> GameState:
        def watch(seat: int, note: Note) -> bool:
            if seat == 0 and not isinstance(note, Running):
                self.notes.append(note)
            return self.debugger.halts(transaction, note)

        self.notes = []
        self.debugger.begin_tick(self.state)
        return watched_tick(transaction, watch)

    def adjust(self, *commands: EventCommand, owner: str = "") -> None:
        """Runs commands that neither wait nor ask, at once."""
        self.grant(Adjust(script=commands, owner=owner))

    def teleport(self, map_id: str, cell: OrderedPair) -> None:
        self.grant(Teleport(map=map_id, cell=cell))

    def grant(self, step: RecordedStep) -> None:
        """A marked step. Raises CommandError, and then changes nothing."""
        self._intervene(partial(grant, step=step), step_words(self._newest, step), step)

    def seat(self, present: Set[int]) -> None:
        if self._catch_up():
            self._add(seated(self.project, self.state, present))

    def speak(self, language: str | None) -> None:
        """A dialogue that is open changes too."""

        def run(transaction: Transaction) -> None:
            transaction.globals.language = language
            transaction.globals.language_chosen = True
            follow_scripts(transaction, 0)

        self._intervene(run, "Change the language")

    def drop_assumptions(self) -> None:
        """From here on the game goes as any does, whatever a recording has assumed. A halt stays."""

        def run(transaction: Transaction) -> None:
            transaction.globals.policy = Policy()

        if isinstance(self.state.policy, Assumptions):
            self._intervene(run, "Assume nothing any more")

    def _intervene(
        self, change: Callable[[Transaction], object], words: str, step: RecordedStep | None = None
    ) -> None:
        """It is a frame of its own."""
        if self._catch_up():
            change(transaction := Transaction(self.project, self.state))
            settle(transaction)
            self._add(transaction.commit())
            party = self.state.party()
            self.log.add(LogLine(self.frame, "debugger", words, party.map_id, party.current_location))
            self.recorder.add(self.frame, *filter(None, [step]))

    def current_command(self) -> Address | None:
        """The one that the game is halted at, or that keeps the player waiting."""
        if self.halted and self.halted.address:
            return self.halted.address
        thread = next(iter(self.state.seats[0].threads), None)
        if thread is None:
            return None
        return address_of(thread, -1 if thread.frames[-1].index else 0)

    def event_to_replay(self) -> LogLine | None:
        """Where the one that runs began, or else the last one."""
        thread = next(iter(self.state.seats[0].threads), None)
        began = self.log.event_at(self.frame, thread.frames[0].source if thread else "")
        return began if began and began.frame >= self.timeline.first else None

    def _catch_up(self) -> bool:
        """A project that cannot be played halts the game, as it was, until another edit mends it."""
        if self.project is not self._newest:
            try:
                self.state = reconciled(self._newest, self.state, self.project)
            except Exception as error:
                cause = error if isinstance(error, CannotStartError) else f"{type(error).__name__}: {error}"
                self.halted = Halted(f"The game cannot go on. {cause}", is_fault=True)
                return False
            if self.halted and self.halted.address:
                address = follow(self.halted.address, self.project, self._newest)
                self.halted = self.halted._replace(address=address)
            elif self.halted and self.halted.is_fault:
                self.halted = None
            self.project = self._newest
        return True

    def _add(self, state: GameState, inputs: tuple[Input, ...] | None = None) -> None:
        if self.frame < self.timeline.last:
            for history in (self.timeline, self.log, self.recorder):
                history.cut(self.frame)
        self.timeline.add(Moment(self.project, state), inputs)
        self.frame, self.state, self._stored = self.timeline.last, state, state
