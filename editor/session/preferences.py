"""What the editor remembers between runs. None of it belongs in a project."""

import os
import zlib
from pathlib import Path

from platformdirs import user_documents_path

_KEPT_RECENT = 8


def project_key(folder: Path | None, name: str) -> str:
    """For something that is remembered of one project."""
    return f"project-{zlib.crc32(os.fsencode(folder or '')):08x}/{name}"


class Preferences:
    """Texts and bytes by key. This class keeps them in memory, and the window's in a file."""

    def __init__(self, data_folder: Path) -> None:
        self.data_folder = data_folder  # for journals, backups and the log
        self._values: dict[str, str | bytes | None] = {}

    def read(self, key: str) -> str | bytes | None:
        return self._values.get(key)

    def text(self, key: str, default: str = "") -> str:
        """The default also stands in for a value that is no text."""
        value = self.read(key)
        return value if isinstance(value, str) else default

    def blob(self, key: str) -> bytes:
        value = self.read(key)
        return value if isinstance(value, bytes) else b""

    def store(self, key: str, value: str | bytes | None) -> None:
        """None forgets it."""
        self._values[key] = value

    def folder(self, purpose: str, otherwise: str = "") -> Path:
        """Where a file dialog for this purpose should open. Until it has one, that of `otherwise`."""
        known = self.text(f"folders/{purpose}") or self.text(f"folders/{otherwise}")
        for folder in (known, user_documents_path()):
            if os.path.isdir(folder):
                return Path(folder)
        return Path.home()

    def remember_folder(self, purpose: str, folder: Path) -> None:
        self.store(f"folders/{purpose}", str(folder))

    def recent_projects(self) -> list[Path]:
        """Those that still exist, the latest first."""
        return [Path(line) for line in self.text("recent").splitlines() if Path(line).is_dir()]

    def remember_project(self, folder: Path) -> None:
        recent = [folder, *(other for other in self.recent_projects() if other != folder)]
        self.store("recent", "\n".join(map(str, recent[:_KEPT_RECENT])))
        self.remember_folder("projects", folder.parent)
