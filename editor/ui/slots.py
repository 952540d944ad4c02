"""Nine stamps within reach of the number keys. They are personal, so they stay out of the project."""

import zlib
from contextlib import suppress

from PyQt6.QtCore import QByteArray, QObject

from editor.painting.stamps import Stamp, as_stamp
from editor.render.thumbnails import stamp_map
from editor.ui.common.preferences import Preferences, project_key
from editor.ui.common.widgets import loose
from editor.ui.workspace import Workspace
from engine.model.maps import Map
from engine.player.qt.signals import Signal
from engine.storage.canonical import dump_record, load_document
from engine.storage.errors import FileError

SLOTS = range(1, 10)
_MOST_CELLS_REMEMBERED = 128 * 128  # a larger stamp lasts until the project is closed


class Slots(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(loose(workspace))
        self._workspace = workspace
        self._preferences = preferences
        self._stamps: dict[int, Stamp] = {}
        workspace.watch(lambda: workspace.document, self._load)
        workspace.watch(lambda: workspace.document.folder, self._remember)

    def get(self, number: int) -> Stamp | None:
        stamp = self._stamps.get(number)
        return (
            stamp
            if stamp and all(key in self._workspace.project.tilesets for key in stamp.used_tilesets)
            else None
        )

    def store(self, number: int) -> None:
        stamp = self._workspace.stamp
        if stamp is None or self._workspace.terrain:
            self._workspace.notice.emit(
                "A slot keeps a stamp. Choose tiles in the palette, or pick from the map."
            )
            return
        self._stamps[number] = stamp
        self._remember()
        self.changed.emit()
        self._workspace.notice.emit(f"Kept in slot {number}.")

    def recall(self, number: int) -> None:
        if stamp := self.get(number):
            self._workspace.hold(stamp)
        else:
            self._workspace.notice.emit(
                f"Slot {number} is empty. Ctrl+{number} keeps the brush's stamp in it."
            )

    def _remember(self) -> None:
        folder = self._workspace.document.folder
        for number, stamp in self._stamps.items() if folder else ():
            small = stamp.size.x * stamp.size.y <= _MOST_CELLS_REMEMBERED
            content = zlib.compress(dump_record(stamp_map(self._workspace.project, stamp))) if small else b""
            self._preferences.store(project_key(folder, f"slot{number}"), QByteArray(content))

    def _load(self) -> None:
        self._stamps, folder = {}, self._workspace.document.folder
        for number in SLOTS if folder else ():
            # A slot that a later version wrote, or that is damaged, is simply empty.
            with suppress(FileError, zlib.error):
                content = zlib.decompress(self._preferences.blob(project_key(folder, f"slot{number}")).data())
                self._stamps[number] = as_stamp(load_document("slot", content, Map.model_validate))
        self.changed.emit()
