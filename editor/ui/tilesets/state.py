"""Where the palette was left."""

from pydantic import BaseModel

from editor.session.holding import show_tileset
from editor.session.notices import Change
from editor.session.remembered import RememberedState
from editor.session.session import Session
from editor.ui.viewers.sheet_position import SheetPosition


class _PalettePositions(BaseModel):
    sheets: dict[str, SheetPosition] = {}  # by tileset
    tilesets: dict[str, str] = {}  # by map, the one that was last shown with it


class PaletteMemory(RememberedState[_PalettePositions]):
    key, model = "palette", _PalettePositions

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._last: tuple[object, str | None, str | None] = None, None, None  # document, map, tileset
        session.watch(self._follow, Change.MAP, Change.BRUSH)

    def _follow(self) -> None:
        """Back on a map, the palette turns to the tileset that was left there, unless one is in use."""
        session, tilesets = self.session, self.value.tilesets
        game_map, shown = session.map, session.brush.tileset_id
        if game_map is None or shown is None:
            return
        document, map_id, before = self._last
        self._last = session.document, game_map.id, shown
        entered = document is not session.document or map_id != game_map.id
        in_use = shown == before and shown in game_map.tilesets and session.brush.tile_stamp is not None
        left = tilesets.get(game_map.id, "")
        if entered and not in_use and left in session.project.tilesets:
            show_tileset(session, left)
        else:
            tilesets[game_map.id] = shown
