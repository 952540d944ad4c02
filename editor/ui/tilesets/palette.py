"""Chooses a tileset, and tiles from it to paint with or to edit."""

from functools import partial

from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.search import find_tiles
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
from editor.ui.tilesets.state import PaletteMemory
from editor.ui.viewers.renderer import renderer_of
from editor.ui.viewers.sheet_position import LARGEST_TILE, SMALLEST_TILE
from editor.ui.viewers.sheet_view import SheetView
from editor.ui.viewers.tileset_box import TilesetBox
from editor.ui.widgets.controls import icon_button, label, search_line, show_or_hide
from editor.ui.widgets.gallery import Gallery, GalleryItem
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from engine.model.geometry import OrderedPair

_ZOOMS = 0.25, 0.5, 1, 1.5, 2, 3, 4


class TilePalette(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.tilesets = TilesetBox("Tileset", "The tileset whose tiles are shown.")
        memory = PaletteMemory.of(session)
        self.sheet = SheetView(renderer_of(session).art, positions=lambda: memory.value.sheets)
        self.zoom = icon_button("mdi6.magnify-plus-outline", "Zoom the palette", self._offer_zooms)
        self.warning = label(role="error", wrap=True)
        self.search = search_line("Search tiles")
        self.search.setToolTip("By description and tag, in all tilesets (Ctrl+F)")
        self.found = Gallery(
            "Tiles found", "No tile has that in its description or tags.", 32, caption_lines=0
        )
        self.found.setSelectionMode(Gallery.SelectionMode.ExtendedSelection)
        self.setLayout(
            column(
                row(Grow(self.tilesets, 3), Grow(self.search, 2), self.zoom),
                self.sheet,
                self.found,
                self.warning,
            )
        )
        self.found.hide()
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._take_first)
        self.found.chosen.connect(self._hold_found)
        leave = QAction(self)
        leave.triggered.connect(self._leave_search)
        add_local_key(self.search, leave, "Esc")
        self.tilesets.chosen.connect(partial(show_tileset, session))
        self.tilesets.activated.connect(self.search.clear)
        self.sheet.selected.connect(self._hold)
        session.watch(self._search, Change.ART)
        session.watch(self._refresh, Change.ART, Change.SETTINGS, Change.BRUSH)
        session.watch(self._list_tilesets, Change.ART, Change.BRUSH, Change.CELLS)
        session.watch(
            lambda: show_or_hide(self.warning, self._warning()), Change.ART, Change.BRUSH, Change.CELLS
        )
        session.watch(lambda: self.sheet.mark_all(session.overlays.passability), Change.OVERLAYS)

    def _list_tilesets(self) -> None:
        session = self._session
        self.tilesets.show_tilesets(session.project.tilesets.values(), session.map, session.brush.tileset_id)

    def _offer_zooms(self) -> None:
        tileset = self._session.tileset
        size = usual_tile_size(tileset) if tileset else None
        widths: dict[str, float | None] = {"Fit the width": None}
        for zoom in _ZOOMS:
            if size and SMALLEST_TILE <= size.x * zoom <= LARGEST_TILE:
                widths[f"{zoom:.0%}"] = size.x * zoom
        menu = popup_menu(self)
        for title, width in widths.items():
            entry = add_entry(menu, title, partial(self.sheet.set_tile_width, width))
            entry.setCheckable(True)
            entry.setChecked(width == self.sheet.tile_width)
        menu.popup(below(self.zoom))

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
        chosen = stamp.places_in(tileset.id) if stamp and tileset else ()
        self.sheet.show_tileset(self._session.project, tileset, chosen)

    def _hold(self, places: tuple[OrderedPair, ...]) -> None:
        tileset_id = not_none(self._session.brush.tileset_id)
        hold_from_palette(self._session, tile_stamp(tileset_id, places), subject=Tiles(tileset_id, places))

    def _search(self) -> None:
        query, entries = self.search.text().strip(), []
        self.sheet.setVisible(not query)
        self.found.setVisible(bool(query))
        self.zoom.setEnabled(not query)
        if query:
            own = self._session.map.tilesets if self._session.map else ()
            found = find_tiles(self._session.project, query)
            for tileset, tile in sorted(found, key=lambda pair: pair[0].id not in own):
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
