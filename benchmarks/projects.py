"""Opening, saving and undo, inside the editor's process: python -m benchmarks.projects LARGE.tmx HUGE.tmx"""

import argparse
import gc
import os
import random
import shutil
import tempfile
import threading
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from operator import call
from pathlib import Path
from statistics import median, quantiles

import numpy as np
from PyQt6.QtCore import QEvent, qInstallMessageHandler
from PyQt6.QtWidgets import QApplication

from benchmarks.measuring import TILEWRIGHT, Table, process_seconds, side_by_side
from editor.analysis.checks import find_problems
from editor.analysis.reach.reached import reachability
from editor.document.blocks import grid_of
from editor.document.document import Document
from editor.document.edits.map_edits import new_map, with_cells
from editor.painting.stamps import tile_stamp
from editor.session.asserts import not_none
from editor.session.holding import hold_stamp
from editor.session.worker import Worker
from editor.shipped_projects import starter_project
from editor.ui.main_window.preferences import IniPreferences
from editor.ui.main_window.window import MainWindow
from editor.ui.project.actions import open_path, save
from editor.ui.recovery.state import Recovery
from engine.commands.dialogue import Say
from engine.commands.party import Transfer
from engine.model.actors import Marker
from engine.model.cells import pack_tile
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.scripts import CellEvent, Page
from engine.storage.folder import save_folder

_SIDE, _EVENTS, _STROKES, _STROKE_CELLS = 64, 15, 1000, 20
_Move = Callable[[], object]


def many_maps(count: int) -> Project:
    """Three layers that are 100%, 30% and 5% painted. A third of the events are doors, the rest speak."""
    project, chance = starter_project("Many maps"), np.random.default_rng(1)
    maps = []
    for number in range(count):
        game_map = new_map(f"Map {number}", _SIDE, _SIDE)
        for layer, share in zip(game_map.tiles, (1, 0.3, 0.05), strict=True):
            cells = pack_tile(1, OrderedPair(0, 0)) + chance.integers(0, 16, (_SIDE, _SIDE), np.uint32)
            game_map = with_cells(game_map, layer, grid_of(cells * (chance.random(cells.shape) < share)))
        events = tuple(
            CellEvent(
                id=f"event-{number}-{n}",
                name=f"Event {n}",
                position=OrderedPair(n * 4, n * 3),
                pages=(
                    Page(
                        script=(Say(text="It is locked."), Say(text="Somebody is humming inside."))
                        if n % 3
                        else (Transfer(marker=f"marker-{(number + n + 1) % count}"),)
                    ),
                ),
            )
            for n in range(_EVENTS)
        )
        marker = Marker(id=f"marker-{number}", name="Arrival", position=OrderedPair(1, 1))
        maps.append(game_map.evolve(tilesets=tuple(project.tilesets), events=events, markers=(marker,)))
    return project.put(*maps)


def _seconds(work: Callable[[], object]) -> float:
    """CPU time, until the window has drawn the result."""
    before = time.process_time()
    work()
    QApplication.processEvents()
    return time.process_time() - before


def _finish_background_work(window: MainWindow) -> None:
    """What earlier steps left to other threads would be counted in the next one's time."""
    Recovery.of(window.session).finish_backup()
    Recovery.of(window.session).is_journal_written()
    for thread in threading.enumerate():
        if isinstance(thread, Worker):
            thread.join()


def _open(window: MainWindow, folder: Path) -> float:
    window.session.open(None)
    _finish_background_work(window)
    for remembers in (find_problems, reachability):  # so that they know nothing of the last time
        remembers(window.session.project)
    gc.collect()
    return _seconds(lambda: open_path(window.session, folder))


def _stroke(window: MainWindow, chance: random.Random, send: Callable[[_Move], object] = call) -> None:
    """A wandering drag, with any tile, anywhere on the map."""
    session, canvas, game_map = window.session, window.bench.canvas, not_none(window.session.map)
    hold_stamp(
        session, tile_stamp(game_map.tilesets[0], [OrderedPair(chance.randrange(16), chance.randrange(16))])
    )
    cell = OrderedPair(chance.randrange(game_map.width), chance.randrange(game_map.height))
    canvas.pressed.emit(cell, False)
    for _ in range(_STROKE_CELLS):
        cell = OrderedPair(cell.x + chance.choice((0, 1, 1)), cell.y + chance.choice((-1, 0, 1)))
        send(partial(canvas.pointed.emit, cell))
    canvas.released.emit()


def _undo_mebibytes(window: MainWindow, folder: Path) -> float:
    _open(window, folder)
    chance, history = random.Random(1), window.session.document.history
    tracemalloc.start()
    while len(history.done) < _STROKES:
        _stroke(window, chance)
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as the event loop would
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / 2**20


def _save_an_edit(window: MainWindow, chance: random.Random) -> float:
    while not window.session.document.modified:
        _stroke(window, chance)
    QApplication.processEvents()
    _finish_background_work(window)
    return _seconds(lambda: save(window.session))


def _moves_during_the_first_check(window: MainWindow, folder: Path) -> list[float]:
    """Seconds by the clock that each took to be drawn, with 8 ms between them."""
    _open(window, folder)
    while not (checks := [thread for thread in threading.enumerate() if isinstance(thread, Worker)]):
        time.sleep(0.001)
        QApplication.processEvents()
    chance, moves = random.Random(1), list[float]()

    def timed(move: _Move) -> None:
        time.sleep(0.008)
        QApplication.processEvents()
        began = time.perf_counter()
        move()
        QApplication.processEvents()
        if checks[0].is_alive():
            moves.append(time.perf_counter() - began)

    for _ in range(10):
        _stroke(window, chance, timed)
    return moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("large", type=Path, help="the map to open and save")
    parser.add_argument("huge", type=Path, help="the map to paint on")
    parser.add_argument("--maps", type=int, nargs="+", default=[500, 5000], help="sizes of the projects")
    given, table = parser.parse_args(), Table()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication([])
    qInstallMessageHandler(lambda *_: None)  # the offscreen platform remarks on every dialog
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        window = MainWindow(IniPreferences(scratch / "editor.ini"))
        window.resize(1600, 900)
        window.show()
        for file in (given.large, given.huge):
            process_seconds(*TILEWRIGHT, "import", file, "--into", scratch / file.stem)

        def open_and_save() -> float:
            shutil.rmtree(scratch / "copy", ignore_errors=True)
            return _seconds(lambda: Document.open(scratch / given.large.stem).save(scratch / "copy"))

        tiled = "tiled", "--export-map", "tmx", given.large, scratch / "saved.tmx"
        table.add(
            f"open and save {given.large.name}",
            *side_by_side(open_and_save, lambda: process_seconds(*tiled), 5),
            "s",
        )
        table.add(
            f"{_STROKES} strokes on {given.huge.name}",
            _undo_mebibytes(window, scratch / given.huge.stem),
            None,
            "MiB",
        )
        for count in given.maps:
            save_folder(many_maps(count), scratch / str(count))
        # In turns, so that a busy spell of the machine falls on every size.
        opens = [[_open(window, scratch / str(count)) for count in given.maps] for _ in range(5)]
        for count, seconds in zip(given.maps, zip(*opens, strict=True), strict=True):
            table.add(f"open {count} maps", median(seconds), None, "s")
            moves = _moves_during_the_first_check(window, scratch / str(count))
            for name, share in (("median", 9), ("95th percentile", 18)):
                milliseconds = quantiles(moves, n=20)[share] * 1000
                table.add(f"brush move during their first check, {name}", milliseconds, None, "ms")
            saves = [_save_an_edit(window, random.Random(seed)) for seed in range(5)]
            table.add(f"save one edit among {count} maps", median(saves) * 1000, None, "ms")
        window.session.open(None)
        application.closeAllWindows()


if __name__ == "__main__":
    main()
