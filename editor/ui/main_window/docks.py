"""Where the panels stand and how much room each has."""

from collections.abc import Mapping

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QMainWindow, QTabWidget, QWidget

from editor.document.edits.subjects import Tiles
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.playtest.game_dock import INSPECTOR_WIDTH, PALETTE_WIDTH, GameDock
from editor.ui.playtest.state import Playback
from editor.ui.widgets.controls import icon_button
from editor.ui.widgets.panel import Panel

_Side, _Across, _Down = Qt.DockWidgetArea, Qt.Orientation.Horizontal, Qt.Orientation.Vertical
# In a wide window the game gets a column of its own. If it is also low, so does the inspector.
_WIDE, _LOW = 1270, 800
_VAST = 1720  # from this width on, the palette is wider
# These stand under the canvas, once they are asked for.
_REPORTS = (
    WindowArea.PROBLEMS,
    WindowArea.PLAYTESTS,
    WindowArea.PROVER,
    WindowArea.USES,
    WindowArea.CONFLICTS,
)
_WIDE_INSPECTOR, _WIDEST_INSPECTOR, _LEAST_CANVAS = 660, 860, 300
_LAYOUT_VERSION = 8  # a layout saved with other panels is not restored


class Docks:
    def __init__(
        self, session: Session, bench: QMainWindow, panels: Mapping[WindowArea, Panel], game: GameDock
    ) -> None:
        self._session, self._bench, self._panels, self._game = session, bench, panels, game
        self._inspector = panels[WindowArea.INSPECTOR]
        self._put_away: list[Panel] = []
        self._heights: list[int] = []  # of the inspector and of those, before it was widened
        self._widened_unasked = False
        self._to_restore: bytes | None = session.preferences.blob("window/layout")
        for area in _REPORTS:
            panels[area].heading.addWidget(icon_button("mdi6.close", "Close", panels[area].hide))
        bench.setAnimated(False)  # Qt loses a panel if the layout changes while that glides into place
        bench.setCorner(Qt.Corner.BottomLeftCorner, _Side.LeftDockWidgetArea)
        bench.setCorner(Qt.Corner.BottomRightCorner, _Side.RightDockWidgetArea)
        bench.setTabPosition(_Side.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self.reset()
        session.requests.show_panel.connect(self._show)
        session.requests.edit_script.connect(self._widen_for_a_script)
        session.requests.reveal.connect(lambda cell: game.stop_filling())
        session.requests.show_command.connect(lambda address, to_edit: game.stop_filling())
        session.notices.subscribe(self._narrow_for_painting, Change.MODE)
        session.notices.subscribe(panels[WindowArea.PROVER].hide, Change.DOCUMENT)
        session.watch(self._show_subject, Change.SUBJECT)

    @property
    def inspector_is_wide(self) -> bool:
        """Other panels may keep it a little short of the width that it asked for."""
        return self._inspector.width() >= _WIDE_INSPECTOR - 80

    def widen_inspector(self, wide: bool) -> None:
        """As wide as leaves some of the canvas. The panels under it make way meanwhile."""
        panel = self._inspector
        self._widened_unasked = False
        panel.bring_up()
        if wide == self.inspector_is_wide or panel.isFloating() or Playback.of(self._session).run:
            return
        if wide:
            room = min(_WIDEST_INSPECTOR, panel.width() + self._canvas_width() - _LEAST_CANVAS)
            self._bench.resizeDocks([panel], [max(_WIDE_INSPECTOR, room)], _Across)
            self._put_away = self._game.under_the_inspector()[::-1]
            self._heights = self._game.column_heights()
        else:
            self._bench.resizeDocks([panel], [INSPECTOR_WIDTH], _Across)
        for other in self._put_away:
            other.setVisible(not wide)
            other.raise_()
        if not wide and self._put_away:
            self._bench.resizeDocks([panel, self._put_away[-1]], self._heights, _Down)

    def spare_the_canvas(self) -> None:
        """After the window has shrunk, since Qt takes all that it loses from the canvas."""
        if self.inspector_is_wide and self._canvas_width() < _LEAST_CANVAS:
            self.widen_inspector(False)

    def reset(self) -> None:
        """To the layout that suits the window's size. It stops the game."""
        Playback.of(self._session).stop()
        bench, panels, window = self._bench, self._panels, not_none(self._bench.window())
        wide = window.width() >= _WIDE
        front, behind = WindowArea.MINIMAP, [WindowArea.HISTORY]
        if wide and window.height() < _LOW:
            front, behind = WindowArea.INSPECTOR, [WindowArea.MINIMAP, WindowArea.HISTORY]
        for panel in panels.values():
            panel.setFloating(False)
            bench.removeDockWidget(panel)
        for area, panel in panels.items():
            if area in _REPORTS:
                bench.addDockWidget(_Side.BottomDockWidgetArea, panel)
            elif area in (WindowArea.PLAYTEST, WindowArea.INSPECTOR, front):
                bench.addDockWidget(_Side.RightDockWidgetArea, panel, _Across if wide else _Down)
            elif area not in behind:
                bench.addDockWidget(_Side.LeftDockWidgetArea, panel)
        if front is not WindowArea.INSPECTOR:
            bench.splitDockWidget(self._inspector, panels[front], _Down)
        for first, *others in (_REPORTS, (front, *behind)):
            for area in others:
                bench.tabifyDockWidget(panels[first], panels[area])
        for area, panel in panels.items():
            panel.setVisible(area not in (WindowArea.PLAYTEST, *_REPORTS))
        panels[front].raise_()
        self._size_panels(window)

    def restore_once(self) -> None:
        """The remembered layout, when the window first shows: Qt drops sizes that are asked for before."""
        if self._to_restore is not None:
            if not self._bench.restoreState(self._to_restore, _LAYOUT_VERSION):
                self.reset()
            for area in (
                WindowArea.PLAYTEST,
                WindowArea.PROVER,
                WindowArea.USES,
            ):  # what they showed has not lasted
                self._panels[area].hide()
            self._to_restore = None

    def remember(self) -> None:
        """For the next launch, unless the panels were never shown."""
        if self._to_restore is None:
            if self._widened_unasked:
                self.widen_inspector(False)
            not_none(self._bench.layout()).activate()
            self._session.preferences.store("window/layout", self._bench.saveState(_LAYOUT_VERSION).data())

    def _canvas_width(self) -> int:
        return not_none(self._bench.centralWidget()).width()

    def _size_panels(self, window: QWidget) -> None:
        bench, panels = self._bench, self._panels
        left = 412 if window.width() >= _VAST else PALETTE_WIDTH  # sixteen tiles of 24 or of 18 pixels
        maps = 132 if window.height() < _LOW else 204
        bench.resizeDocks([panels[WindowArea.MAPS], self._inspector], [left, INSPECTOR_WIDTH], _Across)
        left_column = [panels[area] for area in (WindowArea.MAPS, WindowArea.PALETTE, WindowArea.LAYERS)]
        bench.resizeDocks(left_column, [maps, bench.height() - maps - 248, 138], _Down)
        if panels[WindowArea.MINIMAP] in self._game.under_the_inspector():
            bench.resizeDocks(
                [self._inspector, panels[WindowArea.MINIMAP]], [bench.height() - 300, 200], _Down
            )

    def _show(self, area: WindowArea) -> None:
        first_report = area in _REPORTS and all(self._panels[each].isHidden() for each in _REPORTS)
        if area in _REPORTS:
            self._game.stop_filling()
        self._panels[area].bring_up()
        if first_report:
            self._bench.resizeDocks([self._panels[area]], [self._bench.height() // 3], _Down)

    def _widen_for_a_script(self) -> None:
        if not self.inspector_is_wide:
            self.widen_inspector(True)
            self._widened_unasked = True

    def _narrow_for_painting(self) -> None:
        """What a double-click has widened is narrow again for painting, with which a project also opens."""
        if self._widened_unasked and self._session.tools.mode.paints:
            self.widen_inspector(False)

    def _show_subject(self) -> None:
        """Another panel may be in front of the inspector. Choosing tiles to paint with leaves it there."""
        if not isinstance(self._session.selection.subject, Tiles):
            self._inspector.raise_()
