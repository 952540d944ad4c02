"""What the journal costs the brush, and how much a kill loses: python -m benchmarks.journal"""

import multiprocessing
import os
import random
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

import numpy as np
from PyQt6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PyQt6.QtGui import QMouseEvent
from PyQt6.QtWidgets import QApplication

from editor.document.blocks import grid_of
from editor.document.document import Document
from editor.document.edits.map_edits import new_map, with_cells
from editor.painting.stamps import tile_stamp
from editor.recovery.journal import JournalWriter, read_journal
from editor.session.holding import hold_stamp
from editor.shipped_projects import starter_project
from editor.ui.main_window.preferences import IniPreferences
from editor.ui.main_window.window import MainWindow
from engine.model.cells import pack_tile
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.storage.folder import load_folder, save_folder

_SIDE, _ROW, _MOVES, _KILLS = 1024, 30, 100, 5
_MAP, _PAINT = "large", OrderedPair(0, 5)


def _large() -> Project:
    project, game_map = starter_project("Large"), new_map("Large", _SIDE, _SIDE).evolve(id=_MAP)
    for layer in game_map.tiles:
        noise = np.random.default_rng(1).integers(0, 16, (_SIDE, _SIDE), np.uint32)
        game_map = with_cells(game_map, layer, grid_of(pack_tile(1, OrderedPair(0, 0)) + noise))
    return project.put(game_map.evolve(tilesets=tuple(project.tilesets)))


def _cell(number: int) -> OrderedPair:
    y, x = divmod(number, _ROW)
    return OrderedPair(500 + (_ROW - 1 - x if y % 2 else x), 495 + y)


def _pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def _stroke(store: Path, folder: Path, saved: bool) -> Iterator[float]:
    """One stroke without end, at 60 moves a second. Gives the time by the clock to draw each."""
    application = QApplication([])
    window = MainWindow(IniPreferences(store / "editor.ini"))
    window.resize(1600, 950)
    window.show()
    session, canvas = window.session, window.bench.canvas
    session.open(Document(load_folder(folder), folder if saved else None))
    session.show_map(_MAP)
    hold_stamp(session, tile_stamp(next(iter(session.project.tilesets)), [_PAINT]))
    window.menus.actions["view.actual_size"].trigger()
    session.requests.reveal.emit(_cell(_ROW * 10 + _ROW // 2))
    _pause(3000)
    left, kinds = Qt.MouseButton.LeftButton, QMouseEvent.Type
    for number in range(_ROW * _ROW):
        spot, began = QPointF(canvas.point_of(_cell(number))), time.perf_counter()
        kind, button = (
            (kinds.MouseMove, Qt.MouseButton.NoButton) if number else (kinds.MouseButtonPress, left)
        )
        application.sendEvent(
            canvas.surface, QMouseEvent(kind, spot, spot, button, left, Qt.KeyboardModifier.NoModifier)
        )
        application.processEvents()
        yield time.perf_counter() - began
        _pause(16)


def _time_moves(line: Connection, store: Path, folder: Path) -> None:
    stroke, times = _stroke(store, folder, True), (list[float](), list[float]())
    for _ in range(3):
        with patch.object(JournalWriter, "write"):
            times[0].extend(islice(stroke, _MOVES))
        times[1].extend(islice(stroke, _MOVES))
    line.send(times)
    line.recv()


def _paint(line: Connection, store: Path, folder: Path, saved: bool) -> None:
    for _ in _stroke(store, folder, saved):
        line.send(time.time())


def _seconds_lost(store: Path, folder: Path, saved: bool, moves: int) -> float:
    """The age, at the kill, of the oldest cell that does not come back."""
    ours, theirs = multiprocessing.Pipe()
    victim = multiprocessing.Process(target=_paint, args=(theirs, store, folder, saved))
    victim.start()
    painted_at = [ours.recv() for _ in range(moves)]
    victim.kill()
    killed_at = time.time()
    victim.join()
    project = load_folder(folder)
    for file in store.glob("kept/recovery/*.journal"):
        project = read_journal(file).applied_to(project if saved else None)
    layers, paint = project.maps[_MAP].tiles, pack_tile(1, _PAINT)
    missing = (n for n in range(moves) if all(layer.cells.get(*_cell(n)) != paint for layer in layers))
    return float(killed_at - next((painted_at[n] for n in missing), killed_at))


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as name:
        scratch, chance = Path(name), random.Random(1)
        save_folder(_large(), folder := scratch / "game")
        ours, theirs = multiprocessing.Pipe()
        timing = multiprocessing.Process(target=_time_moves, args=(theirs, scratch / "timing", folder))
        timing.start()
        for words, times in zip(("off", "on"), ours.recv(), strict=True):
            middle, high = median(times) * 1000, quantiles(times, n=20)[-1] * 1000
            print(f"brush move, journal {words}: median {middle:.1f} ms, 95th percentile {high:.1f} ms")
        timing.kill()
        timing.join()
        for saved in (True, False):
            lost = [
                _seconds_lost(scratch / f"{saved}{n}", folder, saved, chance.randrange(60, 150))
                for n in range(_KILLS)
            ]
            print(f"lost, {'saved' if saved else 'never saved'}:", *(f"{each:.2f} s" for each in lost))


if __name__ == "__main__":
    main()
