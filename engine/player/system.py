"""Finds out, before Qt aborts the process over it, what the system lacks. Imports no Qt module itself."""

import ctypes
import importlib.util
import os
import sys
from pathlib import Path

# What Qt's wheels expect of a Linux system, with the Debian and Ubuntu package of each.
_FOR_DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libX11.so.6": "libx11-6",
}
_FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb.so.1": "libxcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_FOR_SOUND = {"libpulse.so.0": "libpulse0", "libva.so.2": "libva2", "libva-drm.so.2": "libva-drm2"}
_FROM_A_DESKTOP = "Start Tilewright from a desktop session."


class SystemLacksError(Exception):
    """The message says what is missing and how to get it."""


def missing_libraries(window: bool) -> dict[str, str]:
    """Library names with their packages. With `window`, also those that a window on X11 needs."""
    return _missing(_FOR_DRAWING | _FOR_X11 if window else _FOR_DRAWING)


def missing_for_sound() -> dict[str, str]:
    """A game runs without these, but silent."""
    return _missing(_FOR_SOUND)


def _missing(wanted: dict[str, str]) -> dict[str, str]:
    if not sys.platform.startswith("linux"):
        return {}
    return {library: package for library, package in wanted.items() if load_error(library)}


def how_to_get(missing: dict[str, str]) -> str:
    """Names the libraries, and the command that installs their packages."""
    return f"{', '.join(missing)}. On Debian or Ubuntu: sudo apt install {' '.join(missing.values())}"


def require_drawing(window: bool = False) -> None:
    """For work that draws into images and needs no display, or else into a `window` on X11."""
    if missing := missing_libraries(window):
        raise SystemLacksError(f"This system lacks {how_to_get(missing)}")


def require_display() -> None:
    """Raises SystemLacksError unless a window can be opened."""
    usual = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    platform = os.environ.get("QT_QPA_PLATFORM") or usual
    if not sys.platform.startswith("linux") or platform != "xcb":
        return require_drawing()
    display = os.environ.get("DISPLAY")
    if not display:
        cause = "There is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set."
        raise SystemLacksError(f"{cause} {_FROM_A_DESKTOP}")
    require_drawing(window=True)
    _require_x11_plugin()
    if not _x11_answers():
        raise SystemLacksError(f"The display “{display}” does not answer. {_FROM_A_DESKTOP}")
    return None


def _require_x11_plugin() -> None:
    """Catches a library that a newer Qt needs and the lists above do not have."""
    spec = importlib.util.find_spec("PyQt6")
    plugin = Path(spec.origin).parent / "Qt6/plugins/platforms/libqxcb.so" if spec and spec.origin else None
    if plugin and plugin.exists() and (error := load_error(str(plugin))):
        raise SystemLacksError(f"This system lacks {error.partition(':')[0]}, which Qt needs ({error}).")


def load_error(library: str) -> str | None:
    """Why the library cannot be loaded, or None if it can."""
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return str(error)
    return None


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed
