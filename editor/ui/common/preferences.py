"""What the editor remembers between runs. None of it belongs in a project."""

import os
import zlib
from pathlib import Path

from platformdirs import user_config_path, user_data_path, user_documents_path
from PyQt6.QtCore import QByteArray, QSettings

_KEPT_RECENT = 8


def project_key(folder: Path | None, name: str) -> str:
    """For something that is remembered of one project."""
    return f"project-{zlib.crc32(os.fsencode(folder or '')):08x}/{name}"


class Preferences:
    def __init__(self, file: Path | None = None) -> None:
        # For journals, backups and the log.
        self.store_room = file.parent / "kept" if file else user_data_path("tilewright", appauthor=False)
        file = file or user_config_path("tilewright", appauthor=False) / "editor.ini"
        self._settings = QSettings(str(file), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        value = self._settings.value(key, default)
        return value if isinstance(value, str) else default

    def blob(self, key: str) -> QByteArray:
        value = self._settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def store(self, key: str, value: str | QByteArray) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    def forget(self, key: str) -> None:
        self._settings.remove(key)
        self._settings.sync()

    def folder(self, purpose: str, otherwise: str = "") -> Path:
        """Where a file dialog for this purpose should open. Until it has one, that of `otherwise`."""
        known = self.text(f"folders/{purpose}") or self.text(f"folders/{otherwise}")
        candidates = [*([Path(known)] if known else []), user_documents_path()]
        return next((folder for folder in candidates if folder.is_dir()), Path.home())

    def remember_folder(self, purpose: str, folder: Path) -> None:
        self.store(f"folders/{purpose}", str(folder))

    def recent_projects(self) -> list[Path]:
        self._settings.sync()  # another editor may have added to them
        return [Path(line) for line in self.text("recent").splitlines() if Path(line).is_dir()]

    def remember_project(self, folder: Path) -> None:
        recent = [folder, *(other for other in self.recent_projects() if other != folder)]
        self.store("recent", "\n".join(map(str, recent[:_KEPT_RECENT])))
        self.remember_folder("projects", folder.parent)
