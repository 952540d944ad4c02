"""Makes room among the panels while the game plays, and gives it back afterwards."""

from collections.abc import Mapping

from PyQt6.QtCore import QByteArray, QSize, Qt
from PyQt6.QtWidgets import QMainWindow, QStyle, QWidget

from editor.ui.common.binding import present
from editor.ui.panels.panel import Panel
from editor.ui.playtest.pane import PlaytestPane

_LEAST_CANVAS, _LEAST_INSPECTOR = 300, 220
_GOOD_CANVAS, _ROOMY = 440, 1760  # in a window so wide, the canvas gets that much before the game grows
INSPECTOR_WIDTH, PALETTE_WIDTH = 330, 316
_UNDER_THE_GAME = ("Minimap", "History")
_Across, _Down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class PlayRoom:
    """The game goes above or beside the inspector, so that a script can be rewritten while it shows."""

    def __init__(
        self, bench: QMainWindow, panels: Mapping[str, Panel], pane: PlaytestPane, canvas: QWidget
    ) -> None:
        self._bench, self._pane, self._canvas, self._panels = bench, pane, canvas, panels
        self._game, self._inspector = panels["Playtest"], panels["Inspector"]
        self._under = [panels[title] for title in _UNDER_THE_GAME]
        self._put_away: list[Panel] = []
        self._width = self._left = 0  # of the inspector and of the palette, before the game
        self._heights: list[int] = []
        self.before_filling: QByteArray | None = None  # the layout, while the game fills the window
        pane.started.connect(self._make)
        pane.stopped.connect(self._give_back)
        pane.needs_height.connect(self._grow)

    def fill(self, filling: bool) -> None:
        if filling == (self.before_filling is not None):
            return
        if self.before_filling is None:
            self.before_filling = self._bench.saveState()
            self._game.setFloating(False)
            self._bench.activateWindow()
            self._pane.game.setFocus()
            for other in (*self._panels.values(), present(self._bench.centralWidget())):
                other.setVisible(other is self._game)
        else:
            present(self._bench.centralWidget()).show()
            self._bench.restoreState(self.before_filling)
            self.before_filling = None
        self._pane.controls.hand_keys_over()

    def float(self, floating: bool) -> None:
        self.fill(False)
        self._game.setFloating(floating)
        if floating:
            self._game.resize(self._best_size(self._bench.size() * 0.9))
            self._game.move(self._bench.mapToGlobal(self._bench.rect().center()) - self._game.rect().center())
            self._game.activateWindow()
        else:
            self._bench.activateWindow()
            self.fit()
        self._pane.game.setFocus()

    def fit(self) -> None:
        if not self._game.isFloating() and self.before_filling is None:
            height = self._bottom() - present(self._bench.centralWidget()).y()
            if self._is_beside_the_inspector():
                self._fit_beside(height)
                return
            width = self._canvas.width() + (
                self._inspector.width() if self._shares_column(self._inspector) else 0
            )
            best = self._best_size(QSize(width - _LEAST_CANVAS, height - _LEAST_INSPECTOR))
            self._bench.resizeDocks([self._game], [max(best.width(), self._width)], _Across)
            self._bench.resizeDocks(
                [self._game, self._inspector], [best.height(), height - best.height()], _Down
            )

    def _fit_beside(self, height: int) -> None:
        """An inspector that was spread wide makes way until the game stops, and a wide palette if need be."""
        inspector, left = min(self._width, INSPECTOR_WIDTH), min(self._left, PALETTE_WIDTH)
        spare = self._bench.width() - left - inspector
        canvas = _GOOD_CANVAS if self._bench.width() >= _ROOMY else _LEAST_CANVAS
        upright = height - self._game.heading.sizeHint().height()  # any wider, and the pane lies on its side
        width = self._best_size(QSize(min(spare - canvas, upright), height), upright=True).width()
        self._bench.resizeDocks([self._game, self._inspector], [width, inspector], _Across)
        self._set_left(min(self._left, left + max(0, spare - width - _GOOD_CANVAS)))

    def _set_left(self, width: int) -> None:
        """Qt takes from the panels left of the canvas when it is short of room, and never gives back."""
        palette = self._panels["Palette"]
        if self._bench.dockWidgetArea(palette) is Qt.DockWidgetArea.LeftDockWidgetArea and width:
            self._bench.resizeDocks([palette], [width], _Across)

    def _is_beside_the_inspector(self) -> bool:
        present(self._bench.layout()).activate()
        return self._shares_column(self._inspector) and self._game.y() == self._inspector.y()

    def under_the_inspector(self) -> list[Panel]:
        """Those that take height from it, and make way when it needs more."""
        bench = self._bench
        return [
            panel
            for panel in self._under
            if not (
                panel.isHidden() or panel.isFloating() or panel in bench.tabifiedDockWidgets(self._inspector)
            )
            and bench.dockWidgetArea(panel) is bench.dockWidgetArea(self._inspector)
        ]

    def _grow(self, more: int) -> None:
        """Or the game would drop to its next whole scale, at half the size."""
        game, inspector = self._game, self._inspector
        if game.isFloating():
            game.resize(game.width(), game.height() + more)
        elif game.isVisible() and self._shares_column(inspector) and not self._is_beside_the_inspector():
            self._bench.resizeDocks(
                [game, inspector], [game.height() + more, inspector.height() - more], _Down
            )

    def _best_size(self, room: QSize, upright: bool = False) -> QSize:
        frame = QSize(6, self._game.heading.sizeHint().height() + 4)
        return self._pane.best_size(room - frame, upright) + frame

    def _make(self) -> None:
        first, heights = self._game.isHidden(), self.column_heights()
        if first:
            self._width, self._heights = self._inspector.width(), heights
            self._left = self._panels["Palette"].width()
        self._game.bring_up()
        if self._game.isFloating():
            self._game.activateWindow()
        elif first:
            self._inspector.raise_()
            under = [] if self._is_beside_the_inspector() else self.under_the_inspector()
            self._put_away = list(filter(self._shares_column, under))
            for other in self._put_away:
                other.hide()
            self.fit()

    def column_heights(self) -> list[int]:
        """Of the inspector and of what is under it, with their tabs, which Qt counts in."""
        column, style = present(self._bench.centralWidget()).geometry(), present(self._bench.style())
        top = max(panel.y() for panel in self._under)  # the one behind is off screen
        gap = style.pixelMetric(QStyle.PixelMetric.PM_DockWidgetSeparatorExtent, None, self._bench)
        return [max(1, top - gap - column.top()), max(1, self._bottom() - top)]

    def _bottom(self) -> int:
        return present(self._bench.statusBar()).y()

    def _shares_column(self, other: Panel) -> bool:
        docked = not (other.isHidden() or other.isFloating())
        return docked and self._bench.dockWidgetArea(other) is self._bench.dockWidgetArea(self._game)

    def _give_back(self) -> None:
        self.fill(False)
        # Before the game goes, or the next field would get the keys, with its text selected.
        self._canvas.setFocus()
        self._game.hide()
        for other in self._put_away:
            other.show()
        for other in self._put_away[:1]:
            other.raise_()
            self._bench.resizeDocks([self._inspector, other], self._heights, _Down)
        self._put_away = []
        if self._width:
            self._bench.resizeDocks([self._inspector], [self._width], _Across)
        self._set_left(self._left)
