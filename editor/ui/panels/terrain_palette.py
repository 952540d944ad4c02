"""The project's terrains, to paint with."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.search import folded
from editor.document.edits.record_edits import by_name
from editor.painting.terrain_sets import terrains_of
from editor.render.thumbnails import terrain_thumbnail
from editor.ui.common.binding import present
from editor.ui.common.choices import Option, choice_box, fill_box
from editor.ui.common.layouts import column
from editor.ui.common.widgets import search_line, with_help
from editor.ui.panels.gallery import Exhibit, Gallery, filter_row
from editor.ui.state.workspace import Workspace
from engine.model.tiles import Tileset

_SIDE = 48
_NONE_YET = "No terrains yet. Add an RPG Maker A1 to A4 sheet, or mark up a sheet with the pencil button."


class TerrainPalette(QWidget):
    """One tileset's at a time; a search goes through all."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.tileset_id: str | None = None
        self.tilesets, self.search = choice_box(), search_line("Search terrains")
        with_help(self.tilesets, "The tileset whose terrains are shown.", "Tileset")
        self.gallery = Gallery("Terrains", _NONE_YET, _SIDE)
        self.setLayout(column(filter_row(self.tilesets, self.search), self.gallery))
        self.gallery.chosen.connect(lambda keys: workspace.hold_terrain(keys[0]))
        self.tilesets.activated.connect(
            lambda index: workspace.hold_terrain(terrains_of(self._listed()[index])[0])
        )
        self.tilesets.activated.connect(self.search.clear)
        self.search.textChanged.connect(self._refresh)
        workspace.watch(self._inputs, self._refresh)
        workspace.watch(lambda: workspace.terrain, lambda: self.gallery.show_current(workspace.terrain))

    def _listed(self) -> list[Tileset]:
        return sorted(filter(terrains_of, self._workspace.project.tilesets.values()), key=by_name)

    def _inputs(self) -> object:
        project, view = self._workspace.project, self._workspace.view
        return project.tilesets, project.assets, view.tileset_id, view.terrain and view.terrain.tileset_id

    def _refresh(self) -> None:
        project, view, listed = self._workspace.project, self._workspace.view, self._listed()
        ids, words = [tileset.id for tileset in listed], folded(self.search.text()).split()
        wanted = (view.tileset_id, view.terrain and view.terrain.tileset_id)
        current = next((ids.index(key) for key in wanted if key in ids), 0)
        self.tileset_id = ids[current] if ids else None
        fill_box(self.tilesets, [Option(tileset.label, tileset.id) for tileset in listed], current)
        self.gallery.when_empty = "No terrain has that in its name." if words else _NONE_YET
        self.gallery.show_exhibits(
            [
                Exhibit(
                    terrain,
                    f"{name} ({tileset.label})" if words and len(listed) > 1 else name,
                    partial(terrain_thumbnail, self._workspace.renderer, project, terrain, 2 * _SIDE),
                )
                for tileset in (listed if words else listed[current : current + 1])
                for terrain in terrains_of(tileset)
                for name in [present(terrain.find(project)).name or "(unnamed)"]
                if all(word in folded(name) for word in words)
            ]
        )
        self.gallery.show_current(self._workspace.terrain)
