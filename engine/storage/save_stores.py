"""Saved games, in numbered slots."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Protocol

from engine.model.ids import slug
from engine.model.project import Project
from engine.storage.atomic import write_file
from engine.storage.errors import os_errors_about
from engine.storage.folder import read_plain_file
from engine.storage.save_lock import save_lock

SLOTS = 8


class SaveStore(Protocol):
    """All methods raise FileError."""

    def read(self, slot: int) -> bytes | None:
        """None if the slot is empty."""

    def write(self, slot: int, content: bytes) -> None:
        """Whole or not at all."""

    def locked(self) -> AbstractContextManager[None]:
        """Keeps other programs from saving between a look at a slot and a write to it."""


class MemorySaveStore:
    """For playtests, which must not touch a player's saved games."""

    def __init__(self) -> None:
        self._slots: dict[int, bytes] = {}

    def read(self, slot: int) -> bytes | None:
        return self._slots.get(slot)

    def write(self, slot: int, content: bytes) -> None:
        self._slots[slot] = content

    def locked(self) -> AbstractContextManager[None]:
        return nullcontext()


class FolderSaveStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, slot: int) -> bytes | None:
        file = self._file(slot)
        return read_plain_file(file, file) if os.path.exists(file) else None

    def write(self, slot: int, content: bytes) -> None:
        with os_errors_about(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        write_file(self._file(slot), content)

    def locked(self) -> AbstractContextManager[None]:
        return save_lock(self.folder)

    def _file(self, slot: int) -> Path:
        return self.folder / f"slot-{slot + 1}.json"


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
