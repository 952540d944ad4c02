"""Chooses a tileset, and tiles from it to paint with or to edit."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.search import find_tiles
from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import Tiles
from editor.document.edits.tileset_edits import usual_tile_size
from editor.painting.stamping import is_unpainted
from editor.painting.stamps import row_stamp, tile_stamp
from editor.render.thumbnails import tile_image
from editor.ui.canvas.sheet_view import SheetView
from editor.ui.common.binding import present
from editor.ui.common.choices import Option, choice_box, fill_box
from editor.ui.common.layouts import column
from editor.ui.common.widgets import label, search_line, with_help
from editor.ui.panels.gallery import Exhibit, Gallery, filter_row
from editor.ui.state.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.tiles import Tileset


class TilePalette(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.tilesets = choice_box()
        with_help(self.tilesets, "The tileset whose tiles are shown.", "Tileset")
        self.sheet = SheetView(workspace.art)
        self.warning = label(role="error", wrap=True)
        self.search = search_line("Search tiles")
        self.search.setToolTip("By description and tag, in all tilesets (Ctrl+F)")
        self.found = Gallery(
            "Tiles found", "No tile has that in its description or tags.", 32, caption_lines=0
        )
        self.found.setSelectionMode(Gallery.SelectionMode.ExtendedSelection)
        self.setLayout(column(filter_row(self.tilesets, self.search), self.sheet, self.found, self.warning))
        self.found.hide()
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._take_first)
        self.found.chosen.connect(self._hold_found)
        workspace.watch(lambda: (workspace.project.tilesets, workspace.project.assets), self._search)
        self.tilesets.activated.connect(lambda index: workspace.set(tileset_id=self._listed()[index].id))
        self.tilesets.activated.connect(self.search.clear)
        self.sheet.selected.connect(self._hold)
        workspace.watch(self._inputs, self._refresh)
        workspace.watch(lambda: workspace.view.overlay, lambda: self.sheet.mark_all(workspace.view.overlay))

    def _listed(self) -> list[Tileset]:
        return sorted(self._workspace.project.tilesets.values(), key=by_name)

    def _inputs(self) -> object:
        project, view = self._workspace.project, self._workspace.view
        return (
            project.tilesets,
            project.assets,
            project.settings,
            view.tileset_id,
            view.tile_stamp,
            self._warning(),
        )

    def _warning(self) -> str:
        project, game_map = self._workspace.project, self._workspace.map
        tileset = project.tilesets.get(self._workspace.view.tileset_id or "")
        if tileset is None or tileset.sheet is None:
            return ""
        if tileset.sheet.art_path not in project.assets:
            return f"{tileset.sheet.art_path} is missing. Put it back, or use Tileset › Replace the image."
        size = present(usual_tile_size(tileset))
        if (
            not game_map
            or size == game_map.cell_size
            or tileset.id in game_map.tilesets
            or is_unpainted(game_map)
        ):
            return ""
        return (
            f"These tiles are {size.x}×{size.y} and this map's cells are "
            f"{game_map.cell_size.x}×{game_map.cell_size.y}. "
            "A new map takes the size of the first tiles painted on it."
        )

    def _refresh(self) -> None:
        project, view, listed = self._workspace.project, self._workspace.view, self._listed()
        current = next((n for n, tileset in enumerate(listed) if tileset.id == view.tileset_id), -1)
        fill_box(self.tilesets, [Option(tileset.name, tileset.id) for tileset in listed], current)
        tileset = listed[current] if listed else None
        self.sheet.show_tileset(
            project, tileset, view.tile_stamp.places_in(tileset.id) if view.tile_stamp and tileset else ()
        )
        self.warning.setText(self._warning())
        self.warning.setVisible(bool(self.warning.text()))

    def _hold(self, places: tuple[OrderedPair, ...]) -> None:
        tileset_id = present(self._workspace.view.tileset_id)
        self._workspace.hold_from_palette(tile_stamp(tileset_id, places), subject=Tiles(tileset_id, places))

    def _search(self) -> None:
        project, art, query = self._workspace.project, self._workspace.art, self.search.text().strip()
        self.sheet.setVisible(not query)
        self.found.setVisible(bool(query))
        self.found.show_exhibits(
            [
                Exhibit(
                    (tileset.id, tile.place),
                    " · ".join(filter(None, (tile.description, ", ".join(tile.tags), tileset.label))),
                    partial(tile_image, art, tileset, tile.place),
                )
                for tileset, tile in (find_tiles(project, query) if query else ())
            ]
        )

    def _take_first(self) -> None:
        if self.found.exhibits:
            self.found.show_current(self.found.exhibits[0].key)
            self._hold_found([self.found.exhibits[0].key])
            self.found.setFocus()

    def _hold_found(self, tiles: list[tuple[str, OrderedPair]]) -> None:
        """Several lie in a row, as random painting wants them."""
        self._workspace.hold_from_palette(row_stamp(tiles))
