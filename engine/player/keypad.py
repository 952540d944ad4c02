"""Turns key presses, which come at any time, into one input a tick."""

from engine.model.geometry import Compass


class Keypad:
    def __init__(self) -> None:
        self._held: list[Compass] = []
        self._tapped: Compass | None = None
        self._action = False

    def press(self, direction: Compass) -> None:
        self.release(direction)
        self._held.append(direction)
        self._tapped = direction

    def release(self, direction: Compass) -> None:
        if direction in self._held:
            self._held.remove(direction)

    def press_action(self) -> None:
        self._action = True

    def release_all(self) -> None:
        self._held.clear()
        self._tapped, self._action = None, False

    def sample(self, listening: bool) -> tuple[Compass | None, bool]:
        """The newest direction and the action key. A tap waits until the game is `listening`."""
        held = self._held[-1] if self._held else None
        if not listening:
            return held, False
        if self._tapped:
            # The step goes first, so that "turn, then talk" works however quickly it is typed.
            tapped, self._tapped = self._tapped, None
            return tapped, False
        action, self._action = self._action, False
        return held, action
