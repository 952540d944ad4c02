"""What it costs that the game fills its window: python -m benchmarks.stretching"""

import os
import time
from statistics import median

from benchmarks.measuring import Table
from editor.shipped_projects import sample_folders
from engine import load, new_game
from engine.player.qt.application import start_application
from engine.player.qt.widget import GameWidget
from engine.session.game_session import GameSession
from engine.session.runs import PlainRun
from engine.storage.save_stores import MemorySaveStore

_SIZES = {"×2": (640, 480), "×2.5": (800, 600), "×4": (1280, 960), "×4.5": (1440, 1080), "×5": (1600, 1200)}
_FRAMES = 120


def frame_time(window: GameWidget, width: int, height: int) -> float:
    """Of a tick and its picture, in all threads."""
    window.resize(width, height)
    times = []
    for _ in range(_FRAMES):
        before = time.process_time()
        window.tick()
        window.repaint()
        times.append((time.process_time() - before) * 1000)
    return median(times)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application, table = start_application(), Table()
    project, window = load(sample_folders()[0]), GameWidget()
    window.play(GameSession(PlainRun(project, new_game(project), MemorySaveStore())))
    window.set_speed(0)
    window.show()
    application.processEvents()
    for name, size in _SIZES.items():
        table.add(f"a frame of the sample at {name}", frame_time(window, *size), None, "ms")
    window.stop()


if __name__ == "__main__":
    main()
