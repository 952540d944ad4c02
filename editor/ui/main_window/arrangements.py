"""Where each layout puts the panels, until the designer moves them."""

from collections.abc import Mapping
from typing import NamedTuple

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QMainWindow

from editor.session.requests import WindowArea
from editor.ui.main_window.state import WindowLayout
from editor.ui.widgets.panel import Panel

Tabs = tuple[WindowArea, ...]  # the first is in front
Row = list[Tabs]  # side by side

LEFT, RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_MAPS, _PALETTE, _LAYERS = WindowArea.MAPS, WindowArea.PALETTE, WindowArea.LAYERS
_INSPECTOR, _MINIMAP, _HISTORY = WindowArea.INSPECTOR, WindowArea.MINIMAP, WindowArea.HISTORY
_GAME, _DEBUGGER = WindowArea.PLAYTEST, WindowArea.DEBUGGER
WHILE_PLAYING = _GAME, _DEBUGGER
# Every other panel is a report, which stands under the map once it is asked for, in all layouts alike.
BESIDE_THE_MAP = _MAPS, _PALETTE, _LAYERS, _INSPECTOR, _MINIMAP, _HISTORY, *WHILE_PLAYING
_LOW, _TALL = 800, 1000  # heights of the window


class Arrangement(NamedTuple):
    """The rows on each side of the map, from the top. A panel that is `closed` still has its place."""

    left: list[Row]
    right: list[Row]
    closed: tuple[WindowArea, ...] = ()


def arrangement_of(layout: WindowLayout, height: int) -> Arrangement:
    """For a window of this height. In a low one more panels share their place."""
    if layout is WindowLayout.WRITING:
        left: list[Row] = [[(_MAPS, _LAYERS, _GAME)], [(_PALETTE, _DEBUGGER)]]
        return Arrangement(left, [[(_INSPECTOR, _MINIMAP, _HISTORY)]], closed=(_MINIMAP, _HISTORY))
    if layout is WindowLayout.PLAYING:
        right: list[Row] = [[(_PALETTE, _INSPECTOR, _DEBUGGER, _MINIMAP, _HISTORY)]]
        if height >= _TALL:
            right = [[(_PALETTE,)], [(_INSPECTOR, _DEBUGGER, _MINIMAP, _HISTORY)]]
        return Arrangement([[(_GAME,)], [(_MAPS,), (_LAYERS,)]], right, closed=(_MINIMAP, _HISTORY))
    right = [[(_INSPECTOR, _DEBUGGER)], [(_MINIMAP, _HISTORY, _GAME)]]
    if height < _LOW:
        right = [[(_INSPECTOR, _MINIMAP, _HISTORY, _DEBUGGER)], [(_GAME,)]]
    return Arrangement([[(_MAPS,)], [(_PALETTE,)], [(_LAYERS,)]], right)


def arrange(bench: QMainWindow, panels: Mapping[WindowArea, Panel], arrangement: Arrangement) -> None:
    """Docks every panel. The reports and the game's panels are left hidden."""
    for panel in panels.values():
        panel.setFloating(False)
        bench.removeDockWidget(panel)
    reports: Row = [tuple(area for area in panels if area not in BESIDE_THE_MAP)]
    sides = {
        LEFT: arrangement.left,
        RIGHT: arrangement.right,
        Qt.DockWidgetArea.BottomDockWidgetArea: [reports],
    }
    for side, rows in sides.items():
        for row in rows:
            bench.addDockWidget(side, panels[row[0][0]], DOWN)
        for row in rows:
            for tabs in row[1:]:
                bench.splitDockWidget(panels[row[0][0]], panels[tabs[0]], ACROSS)
            for front, *behind in row:
                for area in behind:
                    bench.tabifyDockWidget(panels[front], panels[area])
    for area, panel in panels.items():
        panel.setVisible(area in BESIDE_THE_MAP and area not in (*WHILE_PLAYING, *arrangement.closed))
    for row in (*arrangement.left, *arrangement.right):
        for tabs in row:
            panels[tabs[0]].raise_()
