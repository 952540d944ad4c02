"""One seat's game. All seats step the same inputs, which the primary hands out, so all stay alike."""

from collections.abc import Callable

from engine.model.geometry import Compass
from engine.model.project import Project
from engine.rules.loop import step
from engine.rules.population import new_game
from engine.session.links import MemoryHub
from engine.state.game import Input
from engine.state.shared import Link, Shared, Wire


class _Keys(Shared):
    """What one seat presses. That seat keeps the token, so nobody can press for another."""

    def __init__(self, link: Link, seat: int, pressed: Callable[[Input], None]) -> None:
        self.direction: Compass | None = None
        self.action = False
        self._seat = seat
        self._pressed = pressed
        super().__init__(link, f"keys/{seat}", token=seat)

    def exchange(self, wire: Wire) -> None:
        self.direction = wire("direction", self.direction, Compass | None)
        self.action = wire("action", self.action, bool)

    def was_updated(self) -> None:
        if self.primary:
            self._pressed(Input(self._seat, self.direction, self.action))


class GameSession(Shared):
    """With no link, it is shared with itself alone. `on_tick` tells a screen that `state` is new."""

    def __init__(self, project: Project, link: Link | None = None, seed: int = 0) -> None:
        link = link or MemoryHub().links[0]
        self.project = project
        self.state = new_game(project, link.seats, seed)
        self.on_tick: Callable[[], None] = lambda: None
        self._inputs: tuple[Input, ...] = ()
        self._gathered: list[Input] = []
        self._keys = [_Keys(link, seat, self._gathered.append) for seat in range(link.seats)]
        super().__init__(link, "ticks")

    def exchange(self, wire: Wire) -> None:
        self._inputs = wire("inputs", self._inputs, tuple[Input, ...])

    def was_updated(self) -> None:
        self.state = step(self.project, self.state, self._inputs)
        self.on_tick()

    def tick(self, direction: Compass | None = None, action: bool = False) -> None:
        """Call this at every tick with the seat's keys. On the primary it also moves the game on."""
        if direction or action:
            keys = self._keys[self.index]
            keys.direction, keys.action = direction, action
            keys.update()
        if self.primary:
            self._inputs = tuple(self._gathered)
            self._gathered.clear()
            self.update()
