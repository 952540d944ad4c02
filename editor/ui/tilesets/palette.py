"""Chooses a tileset, and tiles from it to paint with or to edit."""

from functools import partial

from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.search import find_tiles
from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import Tiles
from editor.document.edits.tileset_edits import usual_tile_size
from editor.painting.stamping import is_unpainted
from editor.painting.stamps import row_stamp, tile_stamp
from editor.render.thumbnails import tile_image
from editor.session.asserts import not_none
from editor.session.holding import hold_from_palette, show_tileset
from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.keyboard.local_keys import add_local_key
from editor.ui.viewers.renderer import renderer_of
from editor.ui.viewers.sheet_view import SheetView
from editor.ui.widgets.combo_box import choice_box, fill_box, index_of, options_for
from editor.ui.widgets.controls import label, search_line, show_or_hide
from editor.ui.widgets.gallery import Gallery, GalleryItem
from editor.ui.widgets.layouts import Grow, column, row
from engine.model.geometry import OrderedPair
from engine.model.tiles import Tileset


class TilePalette(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.tilesets = choice_box("Tileset", "The tileset whose tiles are shown.")
        self.sheet = SheetView(renderer_of(session).art)
        self.warning = label(role="error", wrap=True)
        self.search = search_line("Search tiles")
        self.search.setToolTip("By description and tag, in all tilesets (Ctrl+F)")
        self.found = Gallery(
            "Tiles found", "No tile has that in its description or tags.", 32, caption_lines=0
        )
        self.found.setSelectionMode(Gallery.SelectionMode.ExtendedSelection)
        self.setLayout(
            column(row(Grow(self.tilesets), Grow(self.search)), self.sheet, self.found, self.warning)
        )
        self.found.hide()
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._take_first)
        self.found.chosen.connect(self._hold_found)
        leave = QAction(self)
        leave.triggered.connect(self._leave_search)
        add_local_key(self.search, leave, "Esc")
        self.tilesets.activated.connect(lambda index: show_tileset(session, self._listed()[index].id))
        self.tilesets.activated.connect(self.search.clear)
        self.sheet.selected.connect(self._hold)
        session.watch(self._search, Change.ART)
        session.watch(self._refresh, Change.ART, Change.SETTINGS, Change.BRUSH)
        session.watch(
            lambda: show_or_hide(self.warning, self._warning()), Change.ART, Change.BRUSH, Change.CELLS
        )
        session.watch(lambda: self.sheet.mark_all(session.overlays.passability), Change.OVERLAYS)

    def _listed(self) -> list[Tileset]:
        return sorted(self._session.project.tilesets.values(), key=by_name)

    def _warning(self) -> str:
        game_map, tileset = self._session.map, self._session.tileset
        if tileset is None or tileset.sheet is None:
            return ""
        if tileset.sheet.art_path not in self._session.project.assets:
            return f"{tileset.sheet.art_path} is missing. Put it back, or use Tileset › Replace the image."
        size = not_none(usual_tile_size(tileset))
        if not game_map or size == game_map.cell_size:
            return ""
        if tileset.id in game_map.tilesets or is_unpainted(game_map):
            return ""
        return (
            f"These tiles are {size.x}×{size.y} and this map's cells are "
            f"{game_map.cell_size.x}×{game_map.cell_size.y}. "
            "A new map takes the size of the first tiles painted on it."
        )

    def _refresh(self) -> None:
        tileset, stamp = self._session.tileset, self._session.brush.tile_stamp
        options = options_for(self._listed())
        fill_box(self.tilesets, options, index_of(options, self._session.brush.tileset_id))
        chosen = stamp.places_in(tileset.id) if stamp and tileset else ()
        self.sheet.show_tileset(self._session.project, tileset, chosen)

    def _hold(self, places: tuple[OrderedPair, ...]) -> None:
        tileset_id = not_none(self._session.brush.tileset_id)
        hold_from_palette(self._session, tile_stamp(tileset_id, places), subject=Tiles(tileset_id, places))

    def _search(self) -> None:
        query, entries = self.search.text().strip(), []
        self.sheet.setVisible(not query)
        self.found.setVisible(bool(query))
        if query:
            for tileset, tile in find_tiles(self._session.project, query):
                text = " · ".join(filter(None, (tile.description, ", ".join(tile.tags), tileset.label)))
                draw = partial(tile_image, renderer_of(self._session).art, tileset, tile.place)
                entries.append(GalleryItem((tileset.id, tile.place), text, draw))
        self.found.show_entries(entries)

    def _leave_search(self) -> None:
        self._session.requests.focus.emit(WindowArea.MAP)
        self.search.clear()

    def _take_first(self) -> None:
        if self.found.entries:
            self.found.show_current(self.found.entries[0].key)
            self._hold_found([self.found.entries[0].key])
            self.found.setFocus()

    def _hold_found(self, tiles: list[tuple[str, OrderedPair]]) -> None:
        """Several lie in a row, as random painting wants them."""
        hold_from_palette(self._session, row_stamp(tiles))
