"""What a session moves on: a plain game, or a playtest."""

import secrets
from collections.abc import Sequence, Set
from dataclasses import replace
from typing import Protocol

from engine.model.played import played
from engine.model.project import Project
from engine.rules.entities.population import at_the_title, new_game, seated
from engine.rules.loop import step
from engine.session.autosaving import Autosaver
from engine.session.save_exchange import FileChooser, exchanged
from engine.session.saving import served
from engine.session.slot_list import with_slots
from engine.state.game import GameState, Input
from engine.storage.save_stores import SaveStore


class Run(Protocol):
    project: Project
    state: GameState
    stepped_by: tuple[Input, ...] | None  # the inputs, if the last tick was a plain `step` and no more

    def advance(self, inputs: tuple[Input, ...]) -> Sequence[int]:
        """One tick. Returns the seats that have asked to quit."""

    def seat(self, present: Set[int]) -> None:
        """These players are there, and no others."""


class PlainRun:
    def __init__(self, project: Project, state: GameState, saves: SaveStore) -> None:
        self.project, self.state, self._saves = played(project), with_slots(state, saves), saves
        self._autosaver = Autosaver(saves)
        self._chooser: FileChooser | None = None
        self.stepped_by: tuple[Input, ...] | None = None

    def advance(self, inputs: tuple[Input, ...]) -> Sequence[int]:
        stepped = step(self.project, self.state, inputs)
        state = self._autosaver.follow(self.project, self.state, stepped)
        if self._chooser:
            state = exchanged(self.project, state, self._saves, self._chooser)
        self.state, quitting = served(self.project, self.state, state, self._saves)
        self.stepped_by = inputs if self.state is stepped else None
        return quitting

    def seat(self, present: Set[int]) -> None:
        self.state = seated(self.project, self.state, present)

    @property
    def has_autosaved(self) -> bool:
        """A moment ago."""
        return self._autosaver.has_just_saved

    def exchange_by(self, chooser: FileChooser) -> None:
        """From now on the lists of saved games offer Export and Import."""
        self._chooser, self.state = chooser, replace(self.state, exchanges_files=True)

    def leave(self) -> None:
        """Keeps the game as it stands, since its window or page is about to go. Raises FileError."""
        self._autosaver.leave(self.project, self.state)


def run_from_the_title(project: Project, saves: SaveStore) -> PlainRun:
    """As a player starts it, with luck of its own. Raises CannotStartError."""
    run = PlainRun(project, new_game(project, seed=secrets.randbits(31)), saves)
    run.state = at_the_title(run.state)  # only now, since its cursor goes by the saved games
    return run
