"""Nine stamps or terrains on the number keys. They are personal, so they stay out of the project."""

import zlib
from contextlib import suppress

from PyQt6.QtCore import QByteArray, QObject

from editor.painting.stamps import Stamp, as_stamp
from editor.painting.terrain_sets import Terrain
from editor.render.thumbnails import stamp_map
from editor.ui.common.binding import loose
from editor.ui.common.preferences import Preferences, project_key
from editor.ui.state.workspace import Workspace
from engine.model.frozen import Record
from engine.model.maps import Map
from engine.player.qt.signals import Signal
from engine.storage.canonical import dump_document, load_document, stored_fields
from engine.storage.errors import FileError

SLOTS = range(1, 10)
_MOST_CELLS_REMEMBERED = 128 * 128  # a larger stamp lasts until the project is closed


def _is_small(stamp: Stamp) -> bool:
    return stamp.size.x * stamp.size.y <= _MOST_CELLS_REMEMBERED


class _Kept(Record):
    stamp: Map | None = None
    terrain: Terrain | None = None


class Slots(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(loose(workspace))
        self._workspace = workspace
        self._preferences = preferences
        self._held: dict[int, Stamp | Terrain] = {}
        workspace.watch(lambda: workspace.document, self._load)
        workspace.watch(lambda: workspace.document.folder, self._remember)

    def get(self, number: int) -> Stamp | Terrain | None:
        held, project = self._held.get(number), self._workspace.project
        if isinstance(held, Terrain):
            return held if held.find(project) else None
        return held if held and all(key in project.tilesets for key in held.used_tilesets) else None

    def store(self, number: int) -> None:
        held = self._workspace.terrain or self._workspace.stamp
        if held is None:
            self._workspace.notice.emit("There is nothing to keep. Choose tiles, or pick them from the map.")
            return
        self._held[number] = held
        self._remember()
        self.changed.emit()
        notice = f"Kept in slot {number}."
        if isinstance(held, Stamp) and not _is_small(held):
            notice = f"Kept in slot {number} until the project closes. To keep it for good, make it a prefab."
        self._workspace.notice.emit(notice)

    def recall(self, number: int) -> None:
        held = self.get(number)
        if isinstance(held, Terrain):
            self._workspace.hold_terrain(held)
        elif held:
            self._workspace.hold(held)
        else:
            self._workspace.notice.emit(
                f"Slot {number} is empty. Ctrl+{number} keeps the brush's stamp in it."
            )

    def _remember(self) -> None:
        folder = self._workspace.document.folder
        for number, held in self._held.items() if folder else ():
            kept = _Kept(
                stamp=stamp_map(self._workspace.project, held)
                if isinstance(held, Stamp) and _is_small(held)
                else None,
                terrain=held if isinstance(held, Terrain) else None,
            )
            self._preferences.store(
                project_key(folder, f"slot{number}"),
                QByteArray(zlib.compress(dump_document(stored_fields(kept)))),
            )

    def _load(self) -> None:
        self._held, folder = {}, self._workspace.document.folder
        for number in SLOTS if folder else ():
            # A slot that a later version wrote, or that is damaged, is simply empty.
            with suppress(FileError, zlib.error):
                content = zlib.decompress(self._preferences.blob(project_key(folder, f"slot{number}")).data())
                kept = load_document("slot", content, _Kept, _Kept.model_validate)
                if held := as_stamp(kept.stamp) if kept.stamp else kept.terrain:
                    self._held[number] = held
        self.changed.emit()
