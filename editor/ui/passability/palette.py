"""What Passability mode paints with: a level, or marks on a cell's sides."""

from PyQt6.QtWidgets import QWidget

from editor.painting.stamps import ground_stamp
from editor.session.asserts import not_none
from editor.session.holding import hold_stamp
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.forms.edges_field import EdgePad, with_marks
from editor.ui.widgets.combo_box import level_options
from editor.ui.widgets.controls import label
from editor.ui.widgets.layouts import as_widget, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import watch_while_shown
from engine.model.cells import unpack_override
from engine.model.geometry import Compass, Edges

_EDGES = "edges"


class PassabilityPalette(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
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
        self._sides = as_widget(row(self.pad, self.pad.caption, spacing=8))
        self.setLayout(column(self.levels, self._sides, advice, spacing=6))
        self.levels.chosen.connect(self._choose)
        self.pad.marked.connect(
            lambda side, marks: hold_stamp(
                session, ground_stamp(edges=with_marks(self.pad.edges, side, marks))
            )
        )
        watch_while_shown(self, session, self._refresh, Change.SETTINGS, Change.BRUSH)

    def _choose(self, key: int | str) -> None:
        if isinstance(key, int):
            hold_stamp(self._session, ground_stamp(key))
        else:
            hold_stamp(self._session, ground_stamp(edges=self.pad.edges))

    def _refresh(self) -> None:
        stamp = self._session.brush.ground_stamp
        passability, edges = unpack_override(int(stamp.grids()[0][0, 0]) if stamp.size == (1, 1) else 0)
        levels = level_options(self._session.project.settings, [passability])
        rows = [ListRow(level.value, level.text, not_none(level.icon)) for level in levels]
        rows.append(ListRow(_EDGES, "Fences and ledges", icon("mdi6.fence")))
        self.levels.show_rows(rows, passability if edges is None else _EDGES)
        self._sides.setVisible(edges is not None)
        if edges is not None:
            self.pad.show_edges(edges)
