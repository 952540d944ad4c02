"""Nine stamps or terrains on the number keys. They are personal, so they stay out of the project."""

import zlib
from contextlib import suppress

from editor.painting.stamps import Stamp, as_map, as_stamp
from editor.painting.terrain_sets import Terrain
from editor.session.holding import hold_stamp, hold_terrain
from editor.session.notices import Change
from editor.session.preferences import project_key
from editor.session.session import FeatureState, Session
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.storage.canonical import dump_document, load_document, stored_fields
from engine.storage.errors import FileError

SLOTS = range(1, 10)
_ANY_CELL_SIZE = OrderedPair(16, 16)  # a stamp is kept as a map, which has to have one
_MOST_CELLS_REMEMBERED = 128 * 128  # a larger stamp lasts until the project is closed


def _is_large(held: Stamp | Terrain) -> bool:
    return isinstance(held, Stamp) and held.size.x * held.size.y > _MOST_CELLS_REMEMBERED


class _Kept(Record):
    stamp: Map | None = None
    terrain: Terrain | None = None


class Slots(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._held: dict[int, Stamp | Terrain] = {}
        session.watch(self._load, Change.DOCUMENT)
        session.notices.subscribe(self._remember, Change.FOLDER)

    def get(self, number: int) -> Stamp | Terrain | None:
        """None also if the project no longer has its tiles."""
        held, project = self._held.get(number), self.session.project
        if isinstance(held, Terrain):
            usable = bool(held.find(project))
        else:
            usable = bool(held and all(key in project.tilesets for key in held.used_tilesets))
        return held if usable else None

    def store(self, number: int) -> None:
        if self.session.example:
            self.session.notify("A slot keeps tiles or a terrain, but no example.")
            return
        held = self.session.terrain or self.session.stamp
        if held is None:
            self.session.notify("There is nothing to keep. Choose tiles, or pick them from the map.")
            return
        self._held[number] = held
        self._remember()
        self.changed()
        notice = f"Kept in slot {number}."
        if _is_large(held):
            notice = f"Kept in slot {number} until the project closes. To keep it for good, make it a prefab."
        self.session.notify(notice)

    def recall(self, number: int) -> None:
        held = self.get(number)
        if isinstance(held, Terrain):
            hold_terrain(self.session, held)
        elif held:
            hold_stamp(self.session, held)
        else:
            self.session.notify(f"Slot {number} is empty. Ctrl+{number} keeps the brush's stamp in it.")

    def _key(self, number: int) -> str:
        return project_key(self.session.document.folder, f"slot{number}")

    def _remember(self) -> None:
        if self.session.document.folder is None:
            return
        for number, held in self._held.items():
            kept = _Kept()
            if isinstance(held, Terrain):
                kept = _Kept(terrain=held)
            elif not _is_large(held):
                kept = _Kept(stamp=as_map(held, _ANY_CELL_SIZE))
            self.session.preferences.store(
                self._key(number), zlib.compress(dump_document(stored_fields(kept)))
            )

    def _load(self) -> None:
        self._held = {}
        if self.session.document.folder is None:
            return
        for number in SLOTS:
            # A slot that a later version wrote, or that is damaged, is simply empty.
            with suppress(FileError, zlib.error):
                content = zlib.decompress(self.session.preferences.blob(self._key(number)))
                kept = load_document("slot", content, _Kept, _Kept.model_validate)
                if held := kept.terrain or (kept.stamp and as_stamp(kept.stamp)):
                    self._held[number] = held
