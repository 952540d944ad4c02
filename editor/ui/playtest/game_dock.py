"""Makes room among the panels while the game plays, and gives it back afterwards."""

from collections.abc import Mapping

from PyQt6.QtCore import QByteArray, QSize, Qt
from PyQt6.QtWidgets import QMainWindow, QStyle, QWidget

from editor.session.asserts import not_none
from editor.session.requests import WindowArea
from editor.session.session import FeatureState, Session
from editor.ui.playtest.pane import PlaytestPane
from editor.ui.playtest.state import GameChange, GameLayout, Playback
from editor.ui.widgets.panel import Panel

_LEAST_CANVAS, _LEAST_INSPECTOR = 300, 220
_GOOD_CANVAS, _ROOMY = 440, 1760  # in a window so wide, the canvas gets that much before the game grows
INSPECTOR_WIDTH, PALETTE_WIDTH = 330, 316
_UNDER_THE_GAME = (WindowArea.MINIMAP, WindowArea.HISTORY)
_Across, _Down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class GameDock:
    """The game goes above or beside the inspector, so that a script can be rewritten while it shows."""

    def __init__(
        self,
        session: Session,
        bench: QMainWindow,
        panels: Mapping[WindowArea, Panel],
        pane: PlaytestPane,
        canvas: QWidget,
    ) -> None:
        self._session, self._layout = session, GameLayout.of(session)
        self._bench, self._pane, self._canvas, self._panels = bench, pane, canvas, panels
        self._game, self._inspector = panels[WindowArea.PLAYTEST], panels[WindowArea.INSPECTOR]
        self._under = [panels[title] for title in _UNDER_THE_GAME]
        self._put_away: list[Panel] = []
        self._width = self._left = 0  # of the inspector and of the palette, before the game
        self._heights: list[int] = []
        self._reported_floating = False
        self._before_filling: QByteArray | None = None  # the layout, while the game fills the window
        session.notices.subscribe(self._follow_run, GameChange.RUN)
        session.notices.subscribe(self._follow_layout, GameLayout)
        self._game.topLevelChanged.connect(self._report_floating)
        pane.needs_height.connect(self._grow)

    def stop_filling(self) -> None:
        if self._layout.filling:
            self._layout.filling = False
            self._layout.changed()

    def _follow_run(self) -> None:
        if Playback.of(self._session).run:
            self._make_room()
            self._pane.game.setFocus()
        else:
            self._give_back()

    def _follow_layout(self) -> None:
        layout, debugger = self._layout, self._pane.debugger
        floating = layout.floating
        asked_to_move = floating != self._reported_floating
        if layout.filling != (self._before_filling is not None):
            self._toggle_filling()
        if asked_to_move:
            self._float(floating)
        if layout.debugger_shown == debugger.isHidden():
            debugger.setVisible(layout.debugger_shown)
            self._fit()
        self._report_floating(self._game.isFloating())

    def _report_floating(self, floating: bool) -> None:
        """Only the menus hear of it: Qt crashes if a panel is moved while the designer drags it."""
        self._layout.floating = self._reported_floating = floating
        self._session.notices.announce(FeatureState)

    def _toggle_filling(self) -> None:
        if self._before_filling is None:
            self._before_filling = self._bench.saveState()
            self._game.setFloating(False)
            self._bench.activateWindow()
            self._pane.game.setFocus()
            for other in (*self._panels.values(), not_none(self._bench.centralWidget())):
                other.setVisible(other is self._game)
        else:
            not_none(self._bench.centralWidget()).show()
            self._bench.restoreState(self._before_filling)
            self._before_filling = None
        self._session.requests.focus.emit(WindowArea.GAME)

    def _float(self, floating: bool) -> None:
        self._game.setFloating(floating)
        if floating:
            self._game.resize(self._best_size(self._bench.size() * 0.9))
            self._game.move(self._bench.mapToGlobal(self._bench.rect().center()) - self._game.rect().center())
            self._game.activateWindow()
        else:
            self._bench.activateWindow()
            self._fit()
        self._pane.game.setFocus()

    def _fit(self) -> None:
        if not self._game.isFloating() and self._before_filling is None:
            height = self._bottom() - not_none(self._bench.centralWidget()).y()
            if self._is_beside_the_inspector():
                self._fit_beside(height)
                return
            width = self._canvas.width()
            if self._shares_column(self._inspector):
                width += self._inspector.width()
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
        palette = self._panels[WindowArea.PALETTE]
        if self._bench.dockWidgetArea(palette) is Qt.DockWidgetArea.LeftDockWidgetArea and width:
            self._bench.resizeDocks([palette], [width], _Across)

    def _is_beside_the_inspector(self) -> bool:
        not_none(self._bench.layout()).activate()
        return self._shares_column(self._inspector) and self._game.y() == self._inspector.y()

    def under_the_inspector(self) -> list[Panel]:
        """Those that take height from it, and make way when it needs more."""
        area, tabbed = self._bench.dockWidgetArea, self._bench.tabifiedDockWidgets(self._inspector)
        docked = (panel for panel in self._under if not (panel.isHidden() or panel.isFloating()))
        return [panel for panel in docked if panel not in tabbed and area(panel) is area(self._inspector)]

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

    def _make_room(self) -> None:
        first, heights = self._game.isHidden(), self.column_heights()
        if first:
            self._width, self._heights = self._inspector.width(), heights
            self._left = self._panels[WindowArea.PALETTE].width()
        self._game.bring_up()
        if self._game.isFloating():
            self._game.activateWindow()
        elif first:
            self._inspector.raise_()
            if not self._is_beside_the_inspector():
                self._put_away = list(filter(self._shares_column, self.under_the_inspector()))
            for other in self._put_away:
                other.hide()
            self._fit()

    def column_heights(self) -> list[int]:
        """Of the inspector and of what is under it, with their tabs, which Qt counts in."""
        column, style = not_none(self._bench.centralWidget()).geometry(), not_none(self._bench.style())
        top = max(panel.y() for panel in self._under)  # the one behind is off screen
        gap = style.pixelMetric(QStyle.PixelMetric.PM_DockWidgetSeparatorExtent, None, self._bench)
        return [max(1, top - gap - column.top()), max(1, self._bottom() - top)]

    def _bottom(self) -> int:
        return not_none(self._bench.statusBar()).y()

    def _shares_column(self, other: Panel) -> bool:
        docked = not (other.isHidden() or other.isFloating())
        return docked and self._bench.dockWidgetArea(other) is self._bench.dockWidgetArea(self._game)

    def _give_back(self) -> None:
        self.stop_filling()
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
