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
_TALL = 1000  # a height of the window
# The height of a window in which the Inspector has room between the layers and the minimap, or the game.
_WITH_THE_MINIMAP, _WITH_THE_GAME, _EACH_LAYER = 720, 940, 20


class Arrangement(NamedTuple):
    """The rows on each side of the map, from the top. A panel that is `closed` still has its place."""

    left: list[Row]
    right: list[Row]
    closed: tuple[WindowArea, ...] = ()


def arrangement_of(layout: WindowLayout, height: int, layers: int, running: bool) -> Arrangement:
    """For a window of this height, and maps of so many layers. The less room, the more panels share it."""
    if layout is WindowLayout.WRITING:
        left: list[Row] = [[(_MAPS, _LAYERS, _GAME)], [(_PALETTE, _DEBUGGER)]]
        return Arrangement(left, [[(_INSPECTOR, _MINIMAP, _HISTORY)]], closed=(_MINIMAP, _HISTORY))
    if layout is WindowLayout.PLAYING:
        right: list[Row] = [[(_PALETTE, _INSPECTOR, _DEBUGGER, _MINIMAP, _HISTORY)]]
        if height >= _TALL:
            right = [[(_PALETTE,)], [(_INSPECTOR, _DEBUGGER, _MINIMAP, _HISTORY)]]
        return Arrangement([[(_GAME,)], [(_MAPS,), (_LAYERS,)]], right, closed=(_MINIMAP, _HISTORY))
    return _painting(height - layers * _EACH_LAYER, running)


def _painting(height: int, running: bool) -> Arrangement:
    """The maps, the palette, the layers and a running game always show. `height` is what the layers leave."""
    left: list[Row] = [[(_MAPS,)], [(_PALETTE,)]]
    right: list[Row] = [[(_LAYERS,)], [(_INSPECTOR, _DEBUGGER)], [(_MINIMAP, _HISTORY, _GAME)]]
    if running and height < _WITH_THE_GAME:
        left = [[(_MAPS,)], [(_PALETTE, _INSPECTOR)]]
        right = [[(_LAYERS, _MINIMAP, _HISTORY, _DEBUGGER)], [(_GAME,)]]
    elif height < _WITH_THE_MINIMAP:
        right = [[(_LAYERS,)], [(_INSPECTOR, _MINIMAP, _HISTORY, _DEBUGGER)], [(_GAME,)]]
    return Arrangement(left, right)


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
