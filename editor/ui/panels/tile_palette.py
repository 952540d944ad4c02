"""Chooses a tileset, and tiles from it to paint with or to edit."""

from PyQt6.QtWidgets import QWidget

from editor.document.subjects import Tiles
from editor.document.tileset_edits import usual_tile_size
from editor.painting.stamps import tile_stamp
from editor.painting.surfaces import is_unpainted
from editor.ui.common.widgets import column, label, present
from editor.ui.forms.choice_fields import Option, choice_box, fill_box
from editor.ui.panels.sheet_view import SheetView
from editor.ui.workspace import Workspace, by_name
from engine.model.geometry import OrderedPair
from engine.model.tiles import Tileset


class TilePalette(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.tilesets = choice_box()
        self.tilesets.setAccessibleName("Tileset")
        self.sheet = SheetView(workspace.art)
        self.warning = label(role="error", wrap=True)
        self.setLayout(column(self.tilesets, self.sheet, self.warning))
        self.tilesets.activated.connect(lambda index: workspace.set(tileset_id=self._listed()[index].id))
        self.sheet.selected.connect(self._hold)
        workspace.watch(self._inputs, self._refresh)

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
            return f"The file {tileset.sheet.art_path} is missing. Use Map › Replace the tileset's image."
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
        self._workspace.hold(tile_stamp=tile_stamp(tileset_id, places), subject=Tiles(tileset_id, places))
