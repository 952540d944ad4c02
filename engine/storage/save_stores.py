"""Where saved games are kept. `engine.state.slots` says how their slots are numbered."""

import os
import re
import sys
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Protocol

from engine.model.ids import slug
from engine.model.project import Project
from engine.state.slots import AUTOSAVES, LEFT_OFF
from engine.storage.atomic import write_file
from engine.storage.errors import os_errors_about
from engine.storage.folder import read_plain_file
from engine.storage.save_lock import save_lock

_AUTOMATIC = {
    f"{kind}-{n}": slot
    for kind, slots in (("autosave", AUTOSAVES), ("left-off", LEFT_OFF))
    for n, slot in enumerate(slots, 1)
}
_PLAYERS = re.compile(r"slot-([1-9][0-9]{0,2})")


def slot_name(slot: int) -> str:
    """Of its file or key, such as “slot-1” or “autosave-1”."""
    return next((name for name, number in _AUTOMATIC.items() if number == slot), f"slot-{slot + 1}")


def slots_named(names: Iterable[str]) -> list[int]:
    """The reverse of `slot_name`, in order. Other names are left out."""
    found = []
    for name in names:
        if name in _AUTOMATIC:
            found.append(_AUTOMATIC[name])
        elif numbered := _PLAYERS.fullmatch(name):
            found.append(int(numbered[1]) - 1)
    return sorted(found)


class SaveStore(Protocol):
    """Reading, writing, removing and locking raise FileError."""

    def taken(self) -> list[int]:
        """The slots that are not empty, in order."""

    def read(self, slot: int) -> bytes | None:
        """None if the slot is empty."""

    def write(self, slot: int, content: bytes) -> None:
        """Whole or not at all."""

    def remove(self, slot: int) -> None:
        """It may be empty already."""

    def locked(self) -> AbstractContextManager[None]:
        """Keeps other programs from saving between a look at a slot and a write to it."""
        return nullcontext()

    def now(self) -> int:
        """The date for a game that is saved now, in milliseconds since 1970."""
        return time.time_ns() // 1_000_000

    def written_at(self, slot: int) -> int:
        """The same for a saved game that does not tell its own, or 0 if it is not known."""
        return 0


class MemorySaveStore(SaveStore):
    """For playtests, which must not touch a player's saved games."""

    def __init__(self, dated: bool = True) -> None:
        """Without dates, the same inputs always give the same saved games."""
        self._slots: dict[int, bytes] = {}
        self._dated = dated

    def taken(self) -> list[int]:
        return sorted(self._slots)

    def read(self, slot: int) -> bytes | None:
        return self._slots.get(slot)

    def write(self, slot: int, content: bytes) -> None:
        self._slots[slot] = content

    def remove(self, slot: int) -> None:
        self._slots.pop(slot, None)

    def now(self) -> int:
        return super().now() if self._dated else 0


class FolderSaveStore(SaveStore):
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def taken(self) -> list[int]:
        try:
            names = [file.name for file in self.folder.iterdir()]
        except OSError:
            return []
        return slots_named(name.removesuffix(".json") for name in names if name.endswith(".json"))

    def read(self, slot: int) -> bytes | None:
        file = self._file(slot)
        return read_plain_file(file, file) if os.path.exists(file) else None

    def write(self, slot: int, content: bytes) -> None:
        with os_errors_about(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        write_file(self._file(slot), content)

    def remove(self, slot: int) -> None:
        with os_errors_about(self._file(slot)):
            self._file(slot).unlink(missing_ok=True)

    def locked(self) -> AbstractContextManager[None]:
        return save_lock(self.folder)

    def written_at(self, slot: int) -> int:
        try:
            return self._file(slot).stat().st_mtime_ns // 1_000_000
        except OSError:
            return 0

    def _file(self, slot: int) -> Path:
        return self.folder / f"{slot_name(slot)}.json"


def saves_name(project: Project) -> str:
    """By the game's id, which outlives a change of title."""
    return f"game-{project.settings.id or slug(project.settings.name)}"


def saves_folder(project: Project) -> Path:
    """Among the user's data."""
    if sys.platform == "win32":
        data = Path(os.environ.get("APPDATA") or Path.home())
    elif sys.platform == "darwin":
        data = Path.home() / "Library/Application Support"
    else:
        data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    return data / "Tilewright" / "saves" / saves_name(project)
