"""The current map's layers, top one first."""

from editor.document.map_edits import put_part
from editor.document.subjects import OnMap
from editor.ui.common.theme import icon
from editor.ui.common.widgets import present
from editor.ui.panels.rows import Row, RowList
from editor.ui.workspace import Workspace
from engine.model.maps import Depth

_DEPTHS = {
    Depth.BELOW_ACTORS: ("mdi6.layers-outline", ""),
    Depth.AMONG_ACTORS: ("mdi6.pine-tree", "  (among actors)"),
    Depth.ABOVE_ACTORS: ("mdi6.home-roof", "  (above actors)"),
}


class LayerList(RowList):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Layers", "No layers. Add one with the + button.")
        self._workspace = workspace
        self.chosen.connect(
            lambda key: workspace.set(layer_id=key, subject=OnMap(present(workspace.map).id, key))
        )
        self.toggled.connect(self._set_visible)
        workspace.watch(lambda: (self._layers(), workspace.view.layer_id), self._refresh)

    def _layers(self) -> list[Row]:
        layers = self._workspace.map.tiles if self._workspace.map else ()
        return [
            Row(
                layer.id,
                layer.label + (_DEPTHS[layer.depth][1] if layer.visible else "  (hidden, in the game too)"),
                icon(_DEPTHS[layer.depth][0]),
                layer.visible,
            )
            for layer in reversed(layers)
        ]

    def _refresh(self) -> None:
        self.show_rows(self._layers(), self._workspace.view.layer_id)

    def _set_visible(self, layer_id: str, visible: bool) -> None:
        game_map = present(self._workspace.map)
        layer = present(game_map.layer(layer_id)).evolve(visible=visible)
        self._workspace.commit_map(f"{'Show' if visible else 'Hide'} {layer.name}", put_part(game_map, layer))
