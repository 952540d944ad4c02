"""Names the key of a Qt event as `engine.state.bindings` does: one that types by its place."""

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QGuiApplication, QKeyEvent

_Key = Qt.Key
_SAME_NAMES = "Up Down Left Right Space Enter Backspace Tab Shift Home End PageUp PageDown Insert Delete"
_NAMED: dict[int, str] = {getattr(_Key, f"Key_{name}"): name for name in _SAME_NAMES.split()}
_NAMED |= {_Key.Key_Return: "Enter", _Key.Key_Escape: "Esc", _Key.Key_Backtab: "Tab"}
_NUMBER_PAD: dict[int, str] = {getattr(_Key, f"Key_{digit}"): f"Num{digit}" for digit in range(10)}
# Without Num Lock. Its four arrows come as the other arrows do.
_NUMBER_PAD |= {
    _Key.Key_Home: "Num7",
    _Key.Key_PageUp: "Num9",
    _Key.Key_End: "Num1",
    _Key.Key_PageDown: "Num3",
}


def _runs(*runs: tuple[int, str]) -> dict[int, str]:
    return {first + offset: name for first, names in runs for offset, name in enumerate(names)}


# A PC keyboard's scan codes, which Windows gives as they are, and X11 and Wayland with 8 added.
_SCAN_CODES = _runs(
    (2, "1234567890-="), (16, "QWERTYUIOP[]"), (30, "ASDFGHJKL;'`"), (43, "\\ZXCVBNM,./"), (86, "<")
)
_X11_OFFSET = 8
# macOS has no scan codes, but its virtual keys go by place.
_MAC_KEYS = _runs((0, "ASDFHGZXCV<BQWERYT123465=97-80]OU[IP"), (37, "LJ'K;\\,/NM."), (50, "`"))


def key_name(event: QKeyEvent, platform: str = "") -> str:
    """Empty for a key that cannot be bound. `platform` is Qt's name for it, and by default this one."""
    key = event.key()
    if event.modifiers() & Qt.KeyboardModifier.KeypadModifier and key in _NUMBER_PAD:
        return _NUMBER_PAD[key]
    if key in _NAMED:
        return _NAMED[key]
    # A modifier and a key such as F1 type nothing. Some versions of Qt give the first macOS's code for A.
    if _Key.Key_Escape <= key <= _Key.Key_F35:
        return ""
    platform = platform or QGuiApplication.platformName()
    if platform == "cocoa":
        return _MAC_KEYS.get(event.nativeVirtualKey(), "")
    if scan_code := event.nativeScanCode():
        return _SCAN_CODES.get(scan_code - _X11_OFFSET * (platform != "windows"), "")
    # A program has made the event, such as a keyboard on the screen.
    return chr(key) if _Key.Key_Space < key <= _Key.Key_AsciiTilde else ""
