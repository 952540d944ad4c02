"""Makes room among the panels while the game plays, and gives it back afterwards."""

from collections.abc import Mapping

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtWidgets import QMainWindow, QStyle, QWidget

from editor.ui.common.widgets import present
from editor.ui.panels.panel import Panel
from editor.ui.panels.playtest import PlaytestPane

_LEAST_CANVAS = 240
_UNDER_THE_GAME = ("Minimap", "History")


class PlayRoom:
    def __init__(
        self, bench: QMainWindow, panels: Mapping[str, Panel], pane: PlaytestPane, canvas: QWidget
    ) -> None:
        self._bench, self._pane, self._canvas = bench, pane, canvas
        self._game, self._inspector = panels["Playtest"], panels["Inspector"]
        self._under = [panels[title] for title in _UNDER_THE_GAME]
        self._put_away: list[Panel] = []
        self._width = 0
        self._heights: list[int] = []
        pane.started.connect(self._make)
        pane.stopped.connect(self._give_back)

    def _make(self) -> None:
        first, heights = self._game.isHidden(), self._column_heights()
        self._game.bring_up()
        if self._game.isFloating():
            self._game.activateWindow()
        elif first:
            self._width, self._heights = self._inspector.width(), heights
            self._put_away = list(filter(self._shares_column, self._under))
            for other in self._put_away:
                other.hide()
            room = QSize(self._canvas.width() + self._width - _LEAST_CANVAS, self._canvas.height() - 50)
            width = max(self._pane.best_width(room) + 6, self._width)
            self._bench.resizeDocks([self._game], [width], Qt.Orientation.Horizontal)

    def _column_heights(self) -> list[int]:
        """Of the inspector and of what is under it, with their tabs, which Qt counts in."""
        column, style = present(self._bench.centralWidget()).geometry(), present(self._bench.style())
        top = max(panel.y() for panel in self._under)  # the one behind is off screen
        gap = style.pixelMetric(QStyle.PixelMetric.PM_DockWidgetSeparatorExtent, None, self._bench)
        return [max(1, top - gap - column.top()), max(1, column.bottom() + 1 - top)]

    def _shares_column(self, other: Panel) -> bool:
        docked = not (other.isHidden() or other.isFloating())
        return docked and self._bench.dockWidgetArea(other) is self._bench.dockWidgetArea(self._game)

    def _give_back(self) -> None:
        self._game.hide()
        for other in self._put_away:
            other.show()
        for other in self._put_away[:1]:
            other.raise_()
            self._bench.resizeDocks([self._inspector, other], self._heights, Qt.Orientation.Vertical)
        self._put_away = []
        if self._width:
            self._bench.resizeDocks([self._inspector], [self._width], Qt.Orientation.Horizontal)
        self._canvas.setFocus()
