"""What a session moves on: a plain game, or a playtest."""

import secrets
from collections.abc import Sequence, Set
from typing import Protocol

from engine.model.project import Project
from engine.rules.entities.population import at_the_title, new_game, seated
from engine.rules.loop import step
from engine.session.saving import served, with_slots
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
        self.project, self.state, self._saves = project, with_slots(project, state, saves), saves
        self.stepped_by: tuple[Input, ...] | None = None

    def advance(self, inputs: tuple[Input, ...]) -> Sequence[int]:
        stepped = step(self.project, self.state, inputs)
        self.state, quitting = served(self.project, self.state, stepped, self._saves)
        self.stepped_by = inputs if self.state is stepped else None
        return quitting

    def seat(self, present: Set[int]) -> None:
        self.state = seated(self.project, self.state, present)


def run_from_the_title(project: Project, saves: SaveStore) -> PlainRun:
    """As a player starts it, with luck of its own. Raises CannotStartError."""
    run = PlainRun(project, new_game(project, seed=secrets.randbits(31)), saves)
    run.state = at_the_title(run.state)  # only now, since its cursor goes by the saved games
    return run
