"""What Regions mode paints with, and the random battles of each region on this map."""

from functools import cache
from typing import Annotated

from PyQt6.QtGui import QColor, QIcon, QPainter
from PyQt6.QtWidgets import QWidget

from editor.document.edits.encounter_edits import usual_table, with_usual_table, zones_of
from editor.document.edits.subjects import InTable
from editor.painting.stamps import region_stamp
from editor.render.overlays.encounter_regions import region_image
from editor.session.holding import hold_stamp
from editor.session.modes import Tool
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.forms.field import Edit, FieldSpec
from editor.ui.forms.form import make_editor
from editor.ui.widgets.controls import NO_MAPS, icon_button, label
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon, picture_icon
from editor.ui.widgets.watching import watch_while_shown
from engine.model.cells import unpack_region
from engine.model.fields import Kind, Ref
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_REGION
from engine.model.maps import Map
from engine.model.shapes import shape_of

_NO_BATTLES = "No battles"
_TABLE = shape_of(Annotated[str, Ref(Kind.ENCOUNTERS, none_means=_NO_BATTLES)] | None)


@cache
def _swatch(region: int) -> QIcon:
    image = region_image(region, OrderedPair(11, 11), alpha=255)
    with QPainter(image) as painter:
        painter.setPen(QColor("#808490"))
        painter.drawRect(0, 0, 10, 10)
    return picture_icon(image, side=44)  # there are 255 of them


def _name(region: int) -> str:
    return f"Region {region}" if region else "Unpainted cells"


class RegionPalette(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.regions = RowList("Regions", NO_MAPS)
        self.table = make_editor(FieldSpec(session, "Encounter table", _TABLE, make_editor))
        self.table.setToolTip("The random battles of the chosen region, on this map.")
        self._caption = label()
        self._edit = icon_button("mdi6.pencil-outline", "Edit this table", self._inspect)
        chooser = row(self._caption, Grow(self.table), self._edit, margin=4, spacing=6)
        self.setLayout(column(self.regions, chooser, spacing=2))
        self.regions.chosen.connect(self._take_up)
        self.table.edited.connect(self._set_table)
        topics = Change.CELLS, Change.RECORDS, Change.TOOL, Change.BRUSH
        watch_while_shown(self, session, self._refresh, *topics)

    def _held(self) -> int:
        """The eraser paints region 0. Of a larger stamp, the highest region counts."""
        if self._session.tools.tool is Tool.ERASER:
            return 0
        return unpack_region(int(self._session.brush.region_stamp.grids()[0].max()))

    def _take_up(self, region: int) -> None:
        if region:
            hold_stamp(self._session, region_stamp(region))
        else:
            self._session.set_tool(Tool.ERASER)

    def _battles(self, game_map: Map, region: int) -> str:
        table, project = usual_table(game_map, region), self._session.project
        others = sum(zone.condition is not None for zone in zones_of(game_map, region))
        usual = _NO_BATTLES.lower() if table is None else project.name_of(Kind.ENCOUNTERS, table)
        return f"{usual}, and {others} with a condition" if others else usual

    def _refresh(self) -> None:
        game_map, held = self._session.map, self._held()
        if game_map is None:
            return
        rows = [
            ListRow(n, f"{_name(n)}: {self._battles(game_map, n)}", _swatch(n) if n else icon("mdi6.eraser"))
            for n in range(MAX_REGION + 1)
        ]
        self.regions.show_rows(rows, held)
        self._caption.setText(_name(held))
        table = usual_table(game_map, held)
        self.table.show_values([table])
        self._edit.setEnabled(table in self._session.project.encounters)

    def _set_table(self, change: Edit, gesture: object) -> None:
        game_map, held = self._session.current_map, self._held()
        changed = with_usual_table(game_map, held, change(usual_table(game_map, held)))
        self._session.put(f"Change the battles of {_name(held).lower()}", changed, gesture)

    def _inspect(self) -> None:
        if table := usual_table(self._session.current_map, self._held()):
            self._session.select(InTable(Kind.ENCOUNTERS, table))
