"""Gives each panel room by what it holds, and the map the rest."""

from collections.abc import Mapping

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtWidgets import QAbstractItemView, QMainWindow, QStyle

from editor.document.edits.rule_set_edits import InRuleSet
from editor.session.asserts import not_none
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.main_window.arrangements import ACROSS, DOWN, LEFT, RIGHT
from editor.ui.main_window.state import LayoutChoice, WindowLayout
from editor.ui.playtest.pane import PlaytestPane
from editor.ui.widgets.panel import Panel
from engine.model.project import Project

_Row = list[Panel]  # those in front, side by side

# The map's width beside a running game, in a window that is narrower than _ROOMY and in any other.
_ROOMY, _LEAST_MAP, _GOOD_MAP = 1450, 520, 700
_MAP_RIM = 18  # its scroll bar and frame
_VAST = 1720  # from this width on, the palette's sixteen tiles have 24 pixels each, and not 18
_PALETTE, _WIDE_PALETTE, _FORM = 316, 412, 330
_SCRIPT_SHARE, _LEAST_SCRIPT, _WIDEST_SCRIPT = 0.46, 600, 860
_LEAST_ROWS = 4  # of a list
_LEAST_STRETCHED = 325  # the height that a list or the minimap leaves to the palette or the Inspector
_LEFT_BY_THE_MAPS = 440  # the list of maps can be filtered, so it takes only what is spare
_LAYERS_WEIGHT = 1.3  # beside another panel: its rows also hold a tick and a lock
_LEAST_MINIMAP, _TALLEST_MINIMAP = 110, 260
_UNDER_THE_GAME = 170
# These can use any height.
_STRETCHING = {WindowArea.PALETTE, WindowArea.INSPECTOR, WindowArea.DEBUGGER}


class PanelSizes:
    """It goes by where the panels stand, so it also suits a layout in which some are closed or afloat."""

    def __init__(
        self, session: Session, bench: QMainWindow, panels: Mapping[WindowArea, Panel], pane: PlaytestPane
    ) -> None:
        self._session, self._bench, self._panels, self._pane = session, bench, panels, pane
        self._game = panels[WindowArea.PLAYTEST]

    def fit(self) -> None:
        self._settle()
        columns = [rows for rows in map(self._rows_of, (LEFT, RIGHT)) if rows]
        for rows, width in zip(columns, self._widths(columns), strict=True):
            for row in rows:
                weights = [_LAYERS_WEIGHT if each.objectName() == WindowArea.LAYERS else 1 for each in row]
                share = (width - self._gap() * (len(row) - 1)) / sum(weights)
                self._bench.resizeDocks(row, [round(share * weight) for weight in weights], ACROSS)
            self._bench.resizeDocks([rows[0][0]], [width], ACROSS)
        self._settle()
        for rows in columns:
            self._bench.resizeDocks([row[0] for row in rows], self._heights(rows), DOWN)
        self._settle()

    def _settle(self) -> None:
        layout = not_none(self._bench.layout())
        layout.invalidate()
        layout.activate()

    def _gap(self) -> int:
        metric = QStyle.PixelMetric.PM_DockWidgetSeparatorExtent
        return not_none(self._bench.style()).pixelMetric(metric, None, self._bench)

    def _column_height(self) -> int:
        return not_none(self._bench.statusBar()).y() - not_none(self._bench.centralWidget()).y()

    def _rows_of(self, side: Qt.DockWidgetArea) -> list[_Row]:
        rows: dict[int, _Row] = {}
        for panel in self._panels.values():
            if is_in_front(panel) and not panel.isFloating() and self._bench.dockWidgetArea(panel) is side:
                rows.setdefault(panel.y(), []).append(panel)
        return [sorted(rows[top], key=Panel.x) for top in sorted(rows)]

    def _areas_in(self, *rows: _Row) -> set[WindowArea]:
        """With those on the tabs behind."""
        front = [panel for row in rows for panel in row]
        behind = [other for panel in front for other in self._bench.tabifiedDockWidgets(panel)]
        return {WindowArea(panel.objectName()) for panel in (*front, *behind) if not panel.isHidden()}

    def _widths(self, columns: list[list[_Row]]) -> list[int]:
        """Beside a running game the map is served first, then the script in Writing, then the game."""
        layout, width = LayoutChoice.of(self._session).current, self._bench.width()
        held = [self._areas_in(*rows) for rows in columns]
        widths = [self._plain_width(rows) for rows in columns]
        game = next((n for n, areas in enumerate(held) if WindowArea.PLAYTEST in areas), None)
        script = next((n for n, areas in enumerate(held) if WindowArea.INSPECTOR in areas), None)
        room = width - len(columns) * self._gap() - _MAP_RIM
        room -= _GOOD_MAP if width >= _ROOMY else _LEAST_MAP
        if layout is WindowLayout.WRITING and script is not None:
            wanted = min(_WIDEST_SCRIPT, max(_LEAST_SCRIPT, round(width * _SCRIPT_SHARE)))
            if not self._game.isHidden():
                wanted = min(wanted, widths[script] + room - sum(widths))
            widths[script] = max(widths[script], wanted)
        if layout is not WindowLayout.PAINTING and game is not None:
            height = self._column_height() - _UNDER_THE_GAME * (len(columns[game]) - 1)
            spare = QSize(widths[game] + room - sum(widths), height)
            widths[game] = max(widths[game], self._game_size(spare).width())
        return widths

    def _plain_width(self, rows: list[_Row]) -> int:
        areas, width = self._areas_in(*rows), _PALETTE
        if WindowArea.INSPECTOR in areas:
            width = _FORM
        if WindowArea.PALETTE in areas and self._bench.width() >= _VAST:
            width = _WIDE_PALETTE
        if WindowArea.PLAYTEST in areas:
            width = max(width, self._game_size(QSize()).width())
        least = (self._panels[area].minimumSizeHint().width() for area in areas)
        return max(width, *least)

    def _game_size(self, room: QSize) -> QSize:
        margins = not_none(self._game.widget()).contentsMargins()
        frame = QSize(0, self._game.heading.sizeHint().height()).grownBy(margins)
        return self._pane.best_size(room - frame) + frame

    def _heights(self, rows: list[_Row]) -> list[int]:
        """With the tabs under each row, which Qt counts in. The game stretches only if it is alone."""
        total = self._column_height() - self._gap() * (len(rows) - 1)
        bottoms = [*(row[0].y() - self._gap() for row in rows[1:]), not_none(self._bench.statusBar()).y()]
        heights: list[int] = []
        for row, bottom in zip(rows, bottoms, strict=True):
            tabs = bottom - row[0].y() - row[0].height()
            left_over = _LEFT_BY_THE_MAPS if WindowArea.MAPS in self._areas_in(row) else _LEAST_STRETCHED
            most = min(total // 2, total - sum(heights) - left_over) - tabs
            if WindowArea.PLAYTEST in self._areas_in(row):
                most = total - _UNDER_THE_GAME * (len(rows) - 1)
            wanted = self._wanted_height(row, most)
            heights.append(wanted and wanted + tabs)
        if all(heights):
            others = [n for n, row in enumerate(rows) if WindowArea.PLAYTEST not in self._areas_in(row)]
            heights[max(others, default=0)] = 0
        share = max(1, (total - sum(heights)) // heights.count(0))
        return [height or share for height in heights]

    def _wanted_height(self, row: _Row, most: int) -> int:
        """0 if it can use any."""
        areas, project = self._areas_in(row), self._session.project
        if WindowArea.PLAYTEST in areas:
            return self._game_size(QSize(row[0].width(), most)).height()
        if areas & _STRETCHING:
            return 0
        counts = []
        if WindowArea.MAPS in areas:
            folders = {each.folder for each in project.maps.values() if each.folder}
            counts.append(len(project.maps) + len(folders))
        if WindowArea.LAYERS in areas:
            counts.append(most_layers(project))
        if counts:
            return self._list_height(row[0], max(counts), most)
        if WindowArea.MINIMAP in areas and is_editing_rules(self._session):
            return _LEAST_MINIMAP
        if WindowArea.MINIMAP in areas and (game_map := self._session.map):
            picture = row[0].width() * game_map.height // game_map.width
            return max(_LEAST_MINIMAP, min(_TALLEST_MINIMAP, picture, most))
        return 0

    def _list_height(self, panel: Panel, count: int, most: int) -> int:
        """For so many rows and one more, or for as many whole rows as fit in `most`."""
        rows = panel.content
        if not isinstance(rows, QAbstractItemView):
            return 0
        around = panel.height() - not_none(rows.viewport()).height()
        each = max(rows.sizeHintForRow(0), rows.fontMetrics().height())
        return around + each * max(_LEAST_ROWS, min(count + 1, (most - around) // each))


def most_layers(project: Project) -> int:
    """Of any map, so that the panels hold still from map to map."""
    return max((len(each.all_layers) for each in project.maps.values()), default=0)


def is_editing_rules(session: Session) -> bool:
    """The Inspector then needs room for a pattern and a sheet of tiles."""
    return isinstance(session.selection.subject, InRuleSet)


def is_in_front(panel: Panel) -> bool:
    """Whether it shows. Qt does not hide a panel that is behind another's tab, but moves it out of sight."""
    return not panel.isHidden() and (panel.isFloating() or panel.geometry().right() > 0)
