"""Decides when a playtest halts between two commands."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.rules.events.addresses import address_of, follow
from engine.state.game import GameState
from engine.state.notes import Note, Ran, Running
from engine.state.threads import Address, Origin, Thread
from engine.state.transaction import Transaction


@dataclass(frozen=True)
class Breakpoints:
    commands: frozenset[Address] = frozenset()
    switches: frozenset[str] = frozenset()

    def toggled(self, point: Address | str) -> "Breakpoints":
        """For a command, or a switch by its id."""
        if isinstance(point, Address):
            return replace(self, commands=self.commands ^ {point})
        return replace(self, switches=self.switches ^ {point})

    def followed(self, before: Project, after: Project) -> "Breakpoints":
        """Each stays with its command, wherever an edit has moved that."""
        moved = filter(None, (follow(address, before, after) for address in self.commands))
        return Breakpoints(frozenset(moved), self.switches.intersection(after.switches))


class Halted(NamedTuple):
    """Why a playtest stands still."""

    reason: str
    address: Address | None = None
    origin: Origin | None = None
    is_fault: bool = False


class Debugger:
    def __init__(self) -> None:
        self.breakpoints = Breakpoints()
        self.halted: Halted | None = None
        self._stepping: str | None = None  # the owner of the script; "" for whichever runs next
        self._passed: set[str] = set()  # owners whose next command has had its halt
        self._switches: dict[str, bool] = {}

    @property
    def stepping(self) -> bool:
        return self._stepping is not None

    def step_command(self) -> None:
        """Halt before the next command of the script that was halted, or else of the next one to run."""
        self._stepping = self.halted.origin.owner if self.halted and self.halted.origin else ""

    def forget(self) -> None:
        """For when the game is taken to another moment."""
        self.halted, self._stepping = None, None
        self._passed.clear()

    def begin_tick(self, state: GameState) -> None:
        self.halted = None
        self._switches = {key: key in state.switches for key in self.breakpoints.switches}
        if self._stepping or self._passed:
            alive = {t.origin.owner for seat in state.seats for t in seat.all_threads}
            self._passed &= alive
            if self._stepping and self._stepping not in alive:
                self._stepping = ""

    def halts(self, transaction: Transaction, note: Note) -> bool:
        """Whether the tick is to halt at this note. If so, `halted` says why."""
        if isinstance(note, Running):
            reason = self._before(note.thread)
        elif isinstance(note, Ran):
            self._passed.discard(note.thread.origin.owner)
            reason = self._after(transaction) if note.changed_facts else None
        else:
            return False
        if reason:
            self.halted, self._stepping = Halted(reason, address_of(note.thread), note.thread.origin), None
        return bool(reason)

    def _before(self, thread: Thread) -> str | None:
        owner = thread.origin.owner
        if owner in self._passed:
            return None
        if self.breakpoints.commands and address_of(thread) in self.breakpoints.commands:
            reason = "At a breakpoint"
        elif self._stepping == owner or (self._stepping == "" and thread.trigger is not Trigger.PARALLEL):
            reason = "At the next command"
        else:
            return None
        self._passed.add(owner)
        return reason

    def _after(self, transaction: Transaction) -> str | None:
        for key, was_on in sorted(self._switches.items()):
            if transaction.switch(key) != was_on:
                name = transaction.project.name_of(Kind.SWITCH, key)
                return f"{name} was turned {'off' if was_on else 'on'}"
        return None
