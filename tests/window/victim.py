"""An editor that paints until it is killed: python -m tests.window.victim PREFERENCES PROJECT

It never lets go of the button. It prints how many cells are painted, and then waits for 20 ms at least.
"""

import sys
from pathlib import Path

from PyQt6.QtTest import QTest

from editor.ui.main_window.preferences import IniPreferences
from editor.ui.main_window.window import MainWindow
from editor.ui.project.actions import open_path
from engine.player.qt.application import start_application
from tests.window.designer import LEFT, Designer
from tests.worlds import place

SIDE, CELLS_IN_A_SECOND = 20, 50
PATH = [(SIDE - 1 - x if y % 2 else x, y) for y in range(SIDE) for x in range(SIDE)]

if __name__ == "__main__":
    application, window = start_application(), MainWindow(IniPreferences(Path(sys.argv[1])))
    window.resize(1366, 740)
    window.show()
    open_path(window.session, Path(sys.argv[2]))
    designer = Designer(None, window)
    designer.settle()
    designer.in_palette(place("~"))
    with designer.holding(PATH[0]):
        for number, cell in enumerate(PATH, 1):
            designer.move(designer.canvas.surface, designer.canvas.point_of(cell), LEFT)
            print(number, flush=True)
            QTest.qWait(1000 // CELLS_IN_A_SECOND)
