"""Keeps the preferences in an INI file."""

from pathlib import Path

from platformdirs import user_config_path, user_data_path
from PyQt6.QtCore import QByteArray, QSettings

from editor.session.preferences import Preferences


class IniPreferences(Preferences):
    def __init__(self, file: Path | None = None) -> None:
        """By default in the user's own folders. With a `file`, all else is kept beside that."""
        if file:
            super().__init__(file.parent / "kept")
        else:
            super().__init__(user_data_path("tilewright", appauthor=False))
            file = user_config_path("tilewright", appauthor=False) / "editor.ini"
        self._settings = QSettings(str(file), QSettings.Format.IniFormat)

    def read(self, key: str) -> str | bytes | None:
        value = self._settings.value(key)
        if isinstance(value, QByteArray):
            return value.data()
        return value if isinstance(value, str) else None

    def store(self, key: str, value: str | bytes | None) -> None:
        if value is None:
            self._settings.remove(key)
        elif isinstance(value, bytes):
            self._settings.setValue(key, QByteArray(value))
        else:
            self._settings.setValue(key, value)
        self._settings.sync()

    def recent_projects(self) -> list[Path]:
        """Also those that another editor has added meanwhile."""
        self._settings.sync()
        return super().recent_projects()
