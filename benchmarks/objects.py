"""Objects mode with many objects: process CPU time from one mouse event until the window is idle.

python -m benchmarks.objects [COUNT]
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PyQt6.QtCore import QEvent, QPoint, QPointF, Qt
from PyQt6.QtGui import QMouseEvent
from PyQt6.QtWidgets import QApplication

from editor.document.document import Document
from editor.document.edits.map_edits import new_map
from editor.session.actions import ACTIONS
from editor.session.modes import Mode
from editor.shipped_projects import sample_folders
from editor.ui.main_window.preferences import IniPreferences
from editor.ui.main_window.window import MainWindow
from engine import load
from engine.model.geometry import OrderedPair
from engine.model.layers import ObjectLayer
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.tiles import TileChoice
from engine.scene.objects import anchored

_SIDE = 256
_Button, _Type = Qt.MouseButton, QEvent.Type


def _project(count: int) -> Project:
    """A third each of rectangles, ellipses and tiles. The first lies on top, in the middle."""
    project, dice = load(sample_folders()[0]), random.Random(1)
    game_map, tileset = new_map("Crowd", _SIDE, _SIDE), next(iter(project.tilesets))
    tile = TileChoice(tileset=tileset, place=OrderedPair(1, 1))
    kinds: list[dict[str, object]] = [{}, {"shape": "ellipse"}, {"tile": tile}]
    spots = [(_SIDE * 8 - 8.0,) * 2] + [
        (dice.uniform(0, _SIDE * 16), dice.uniform(0, _SIDE * 16)) for _ in range(count - 1)
    ]
    same = {"name": "", "layer": "things", "width": 16, "height": 16}
    objects = [
        MapObject.model_validate(
            {"id": f"o{n}", **same, **kinds[n % 3], **anchored(x, y, game_map.cell_size)}
        )
        for n, (x, y) in enumerate(spots)
    ]
    layer = ObjectLayer(id="things", name="Things", draw_order="as_listed")
    return project.put(game_map.evolve(id="crowd", object_layers=(layer,), objects=objects[::-1]))


def _milliseconds(act: Callable[[], object]) -> float:
    began = time.thread_time()
    act()
    for _ in range(2):
        QApplication.processEvents()
    return (time.thread_time() - began) * 1000


def _measure(window: MainWindow, title: str) -> None:
    canvas = window.bench.canvas
    middle = canvas.surface.rect().center()

    def mouse(kind: QEvent.Type, dx: int, held: Qt.MouseButton = _Button.LeftButton) -> float:
        point = QPointF(middle + QPoint(dx, 0))
        button = _Button.NoButton if kind is _Type.MouseMove else _Button.LeftButton
        event = QMouseEvent(kind, point, point, button, held, Qt.KeyboardModifier.NoModifier)
        return _milliseconds(lambda: QApplication.sendEvent(canvas.surface, event))

    hover = statistics.median(mouse(_Type.MouseMove, dx, _Button.NoButton) for dx in range(40, -1, -8))
    press = mouse(_Type.MouseButtonPress, 0)
    drag = statistics.median(mouse(_Type.MouseMove, dx) for dx in range(8, 48, 8))
    drop = mouse(_Type.MouseButtonRelease, 40, _Button.NoButton)
    step = window.session.document.history.done[-1].label
    undo = _milliseconds(window.session.document.undo)
    print(f"| {title} ({step}) | {hover:.0f} | {press:.0f} | {drag:.0f} | {drop:.0f} | {undo:.0f} |")


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(IniPreferences(Path(folder) / "editor.ini"))
        window.resize(1600, 900)
        window.show()
        session, canvas = window.session, window.bench.canvas
        session.open(Document(_project(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)))
        session.show_map("crowd")
        session.set_mode(Mode.OBJECTS)
        application.processEvents()
        print("| ms | hover | press | drag | drop | undo |\n| --- | --- | --- | --- | --- | --- |")
        _milliseconds(lambda: canvas.set_zoom(2))
        _measure(window, "200%")
        _milliseconds(canvas.fit)
        _measure(window, "all in view")
        print(f"Select all: {_milliseconds(lambda: ACTIONS['edit.select_all'].run(session)):.0f} ms")
        _measure(window, "all selected")
        session.open(None)
        window.close()


if __name__ == "__main__":
    main()
