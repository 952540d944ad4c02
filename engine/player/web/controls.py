"""Works the keypad from a keyboard, fingers, gamepads and a text field."""

from collections.abc import Iterable, Sequence

from engine.model.geometry import Compass, OrderedPair
from engine.player.keypad import KEYS, NUMBER_PAD, Button, Keypad

_BY_OFFSET = {way.offset: way for way in Compass}
_BY_NAME: dict[str, Button] = {str(button): button for button in KEYS.values()}
# By their numbers in the standard layout.
_PAD_BUTTONS: dict[int, Button] = {0: "action", 1: "cancel", 2: "run", 9: "cancel"}
_PAD_BUTTONS |= {12: Compass.NORTH, 13: Compass.SOUTH, 14: Compass.WEST, 15: Compass.EAST}
_DEAD_ZONE = 0.4
Pad = tuple[Sequence[int], float, float]  # the buttons that are down, and the left stick


class Controls:
    """A button is down while any key, finger or gamepad holds it."""

    def __init__(self) -> None:
        self.keypad = Keypad()
        self.typing = self.diagonals = False
        self._held: dict[str, set[Button]] = {}

    def key(self, code: str, key: str, down: bool, repeated: bool = False) -> bool:
        """Returns whether the game has taken it from the browser."""
        if down and self.typing and (len(key) == 1 or key == "Backspace"):
            return False
        # On a keyboard with no Latin letters, a key counts by its place.
        name = key if key.isascii() else code.removeprefix("Key")
        name = name.removeprefix("Arrow").replace(" ", "Space").capitalize()
        button = NUMBER_PAD.get(code.removeprefix("Numpad")) or KEYS.get(name)
        if not repeated:
            self._hold(code, [button] if down else [])
        return button is not None

    def finger(self, number: int, button: str, x: float, y: float) -> None:
        """On the cross, x and y run from -1 to 1. A finger that is lifted has no button."""
        self._hold(f"finger {number}", self._leaning(x, y) if button == "cross" else [_BY_NAME.get(button)])

    def pads(self, pads: Iterable[Pad]) -> None:
        """Call it at each frame with all that are connected."""
        buttons: list[Button | None] = []
        for pressed, x, y in pads:
            buttons += [*map(_PAD_BUTTONS.get, pressed), *self._leaning(x, y)]
        self._hold("pads", buttons)

    def typed(self, before: str, now: str) -> None:
        """From the field's text, since an input method or a phone's keyboard tells of no keys."""
        kept = next(at for at in range(len(now), -1, -1) if before.startswith(now[:at]))
        if self.typing and (text := "\b" * (len(before) - kept) + now[kept:]):
            self.keypad.type(text)

    def let_go(self) -> None:
        self._held.clear()
        self.keypad.release_all()

    def _leaning(self, x: float, y: float) -> list[Compass]:
        most = max(abs(x), abs(y))
        if most < _DEAD_ZONE:
            return []
        if not self.diagonals:
            x, y = (x, 0) if abs(x) > abs(y) else (0, y)
        return [_BY_OFFSET[OrderedPair(round(x / most), round(y / most))]]

    def _hold(self, holder: str, buttons: Iterable[Button | None]) -> None:
        wanted, before = set(filter(None, buttons)), self._held.pop(holder, set())
        if wanted:
            self._held[holder] = wanted
        for button in before.difference(*self._held.values()):
            self.keypad.release(button)
        for button in sorted(wanted - before):
            self.keypad.press(button)
