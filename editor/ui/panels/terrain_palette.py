"""All terrains of the project, to paint with."""

from functools import partial

from editor.painting.terrain_sets import terrains_of
from editor.render.thumbnails import terrain_thumbnail
from editor.ui.common.widgets import present
from editor.ui.panels.gallery import Exhibit, Gallery
from editor.ui.view import by_name
from editor.ui.workspace import Workspace

_SIDE = 48


class TerrainPalette(Gallery):
    def __init__(self, workspace: Workspace) -> None:
        advice = (
            "No terrains yet. Add an RPG Maker A1 to A4 sheet, or mark up a sheet with the pencil button."
        )
        super().__init__("Terrains", advice, _SIDE)
        self._workspace = workspace
        self.chosen.connect(lambda keys: workspace.hold_terrain(keys[0]))
        workspace.watch(lambda: (workspace.project.tilesets, workspace.project.assets), self._refresh)
        workspace.watch(lambda: workspace.terrain, lambda: self.show_current(workspace.terrain))

    def _refresh(self) -> None:
        project, renderer = self._workspace.project, self._workspace.renderer
        self.show_exhibits(
            [
                Exhibit(
                    terrain,
                    present(terrain.find(project)).name or "(unnamed)",
                    partial(terrain_thumbnail, renderer, project, terrain, 2 * _SIDE),
                )
                for tileset in sorted(project.tilesets.values(), key=by_name)
                for terrain in terrains_of(tileset)
            ]
        )
        self.show_current(self._workspace.terrain)
