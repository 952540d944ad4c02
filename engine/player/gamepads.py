"""Reads the desktop's gamepads through SDL 2, since Qt has none. The game also runs without it."""

import ctypes
import importlib.util
import sys
from functools import cache
from pathlib import Path

from engine.player.controls import GamepadState

PACKAGE = "sdl2dll"  # of pysdl2-dll, which holds SDL for each system
_FILES = (
    "dll/libSDL2-2.0.so",
    "dll/SDL2.dll",
    "dll/SDL2.framework/Versions/A/SDL2",
    "dll/SDL2.framework/SDL2",
)
_HINTS = {
    b"SDL_NO_SIGNAL_HANDLERS": b"1",
    b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": b"1",  # SDL has no window, so to it all is in the background
    b"SDL_JOYSTICK_THREAD": b"1",  # on Windows, to hear of a gamepad being plugged in
    b"SDL_GAMECONTROLLER_USE_BUTTON_LABELS": b"0",  # buttons go by their place
}
_INIT_GAME_CONTROLLER = 0x2000
# From SDL's numbers to those of the browsers' standard layout.
_BUTTONS = {0: 0, 1: 1, 2: 2, 3: 3, 9: 4, 10: 5, 6: 9, 11: 12, 12: 13, 13: 14, 14: 15}
_TRIGGERS = {4: 6, 5: 7}
_HAT = {1: 12, 4: 13, 8: 14, 2: 15}  # by its bits
_MAKES = {3: "playstation", 4: "playstation", 7: "playstation", 5: "nintendo", 13: "nintendo"}
_FULL_TILT = 32768


def sdl_library() -> tuple[Path, str] | None:
    """The package's folder and SDL's path within it. An exported game has that folder among its own files."""
    if bundled := getattr(sys, "_MEIPASS", None):
        folders = [Path(bundled, PACKAGE)]
    else:
        spec = importlib.util.find_spec(PACKAGE)
        folders = [Path(folder) for folder in (spec and spec.submodule_search_locations) or ()]
    return next(((folder, name) for folder in folders for name in _FILES if (folder / name).is_file()), None)


class Gamepads:
    """All that are plugged in, now or later."""

    def __init__(self, sdl: ctypes.CDLL) -> None:
        self.sdl = sdl
        # By SDL's id for the device: its handle, and whether SDL knows its layout.
        self._open: dict[int, tuple[ctypes.c_void_p, bool]] = {}
        sdl.SDL_GameControllerOpen.restype = sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        sdl.SDL_GameControllerGetAxis.restype = sdl.SDL_JoystickGetAxis.restype = ctypes.c_int16
        for function in (sdl.SDL_GameControllerGetButton, sdl.SDL_JoystickGetButton, sdl.SDL_JoystickGetHat):
            function.restype = ctypes.c_uint8

    def read(self) -> list[GamepadState]:
        """As they are now."""
        self.sdl.SDL_GameControllerUpdate()
        self._follow_plugs()
        return [self._known(pad) if known else self._unknown(pad) for pad, known in self._open.values()]

    def _follow_plugs(self) -> None:
        sdl = self.sdl
        plugged = {
            sdl.SDL_JoystickGetDeviceInstanceID(index): index for index in range(sdl.SDL_NumJoysticks())
        }
        for gone in self._open.keys() - plugged.keys():
            pad, known = self._open.pop(gone)
            (sdl.SDL_GameControllerClose if known else sdl.SDL_JoystickClose)(pad)
        for new in plugged.keys() - self._open.keys():
            known = bool(sdl.SDL_IsGameController(plugged[new]))
            # SDL takes a null handle, of one that cannot be opened, as a gamepad at rest.
            handle = (sdl.SDL_GameControllerOpen if known else sdl.SDL_JoystickOpen)(plugged[new])
            self._open[new] = ctypes.c_void_p(handle), known

    def _known(self, pad: ctypes.c_void_p) -> GamepadState:
        sdl = self.sdl
        down = [number for button, number in _BUTTONS.items() if sdl.SDL_GameControllerGetButton(pad, button)]
        axes = [sdl.SDL_GameControllerGetAxis(pad, axis) / _FULL_TILT for axis in range(6)]
        down += [number for axis, number in _TRIGGERS.items() if axes[axis] > 0.6]
        return GamepadState(down, axes[0], axes[1], _MAKES.get(sdl.SDL_GameControllerGetType(pad), "xbox"))

    def _unknown(self, pad: ctypes.c_void_p) -> GamepadState:
        """Pedals and throttles rest at one end, so an axis counts only if it was in the middle at first."""
        sdl, first, axes = self.sdl, ctypes.c_int16(), []
        down = [number for number in range(10) if sdl.SDL_JoystickGetButton(pad, number)]
        down += [number for bit, number in _HAT.items() if sdl.SDL_JoystickGetHat(pad, 0) & bit]
        for axis in range(2):
            sdl.SDL_JoystickGetAxisInitialState(pad, axis, ctypes.byref(first))
            centred = abs(first.value) < _FULL_TILT // 2
            axes.append(sdl.SDL_JoystickGetAxis(pad, axis) / _FULL_TILT * centred)
        return GamepadState(down, axes[0], axes[1])


@cache
def system_gamepads() -> Gamepads | None:
    """Loads SDL at the first call. None if it is missing or does not start."""
    if (library := sdl_library()) is None:
        return None
    try:
        sdl = ctypes.CDLL(str(library[0] / library[1]))
        for hint, value in _HINTS.items():
            sdl.SDL_SetHint(hint, value)
        if sdl.SDL_Init(_INIT_GAME_CONTROLLER):
            return None
        sdl.SDL_GameControllerEventState(0)  # they are asked, and their events would only pile up
        sdl.SDL_JoystickEventState(0)
        return Gamepads(sdl)
    except (OSError, AttributeError):
        return None
