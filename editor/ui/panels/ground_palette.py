"""What Passability mode paints with: a level, or marks on a cell's sides."""

from PyQt6.QtWidgets import QWidget

from editor.painting.stamps import ground_stamp
from editor.render.overlays.passability import level_colour
from editor.ui.common.layouts import column, row
from editor.ui.common.pictures import swatch
from editor.ui.common.rows import Row, RowList
from editor.ui.common.theme import icon
from editor.ui.common.widgets import label
from editor.ui.forms.edges_field import EdgePad, with_marks
from editor.ui.state.workspace import Workspace
from engine.model.cells import unpack_override
from engine.model.geometry import Compass, Edges

_EDGES = "edges"


class GroundPalette(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.levels = RowList("Passability levels")
        self.pad = EdgePad()
        self.pad.show_edges(Edges.fence(Compass.NORTH))
        advice = label(
            "Painting overrides what the tiles say, and marks the cell with a white corner. "
            "The eraser undoes that. To change a tile everywhere, select it in Tiles mode.",
            "muted",
            wrap=True,
        )
        advice.setContentsMargins(4, 0, 4, 4)
        self._sides = QWidget()
        self._sides.setLayout(row(self.pad, self.pad.caption, spacing=8))
        self.setLayout(column(self.levels, self._sides, advice, spacing=6))
        self.levels.chosen.connect(self._choose)
        self.pad.marked.connect(
            lambda side, marks: workspace.hold(ground_stamp(edges=with_marks(self.pad.edges, side, marks)))
        )
        workspace.watch(
            lambda: (workspace.project.settings.levels, workspace.view.ground_stamp), self._refresh
        )

    def _choose(self, key: int | str) -> None:
        self._workspace.hold(
            ground_stamp(key) if isinstance(key, int) else ground_stamp(edges=self.pad.edges)
        )

    def _refresh(self) -> None:
        settings, stamp = self._workspace.project.settings, self._workspace.view.ground_stamp
        passability, edges = unpack_override(int(stamp.grids()[0][0, 0]) * (stamp.size == (1, 1)))
        numbers = {level.value for level in settings.levels} | (
            {passability} if passability is not None else set()
        )
        rows = [
            Row(n, settings.level_name(n), swatch(level_colour(settings.levels, n))) for n in sorted(numbers)
        ]
        rows.append(Row(_EDGES, "Fences and ledges", icon("mdi6.fence")))
        self.levels.show_rows(rows, passability if edges is None else _EDGES)
        self._sides.setVisible(edges is not None)
        if edges is not None:
            self.pad.show_edges(edges)
