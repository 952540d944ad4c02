import json
import subprocess
import sys

from PyQt6.QtCore import QPoint

from editor.shipped_projects import starter_project
from engine import load
from engine.model.ground import ground_at
from tests.worlds import to_files

# Plays a bundle through the real entry point, walks it by key events, and says where the party ends up.
RUNTIME = """
import json, runpy, sys
from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

def walk():
    (window,) = QApplication.topLevelWidgets()
    QTest.keyClick(window, Qt.Key.Key_Return)  # New game
    QTest.keyPress(window, Qt.Key.Key_Up)
    def look():
        party = window.session.state.party()
        if party.transferred_at:
            loaded = sorted({name.split(".")[0] for name in sys.modules} & {"editor", "numpy", "PIL"})
            print(json.dumps([window.session.project.maps[party.map_id].name, loaded]))
            window.close()
        else:
            QTimer.singleShot(10, look)
    look()

run = QApplication.exec
QApplication.exec = lambda *_: QTimer.singleShot(0, walk) or run()
runpy.run_module("engine", run_name="__main__")
"""


def test_from_a_new_project_to_a_bundle_that_plays_alone(launch, tmp_path):
    designer = launch()
    sheet = tmp_path / "sheet.png"
    starter = starter_project("")
    sheet.write_bytes(starter.assets[next(iter(starter.tilesets.values())).sheet.art_path])
    grass, wall = (0, 0), (14, 0)

    def blank_project(dialog):
        designer.click_button(dialog, dialog.blank.text())
        designer.entering("Quest")(dialog)

    with designer.answering(blank_project):
        designer.click(designer.window.welcome.new)
    with designer.answering(designer.entering(sheet), designer.entering("Mine")):
        designer.press("Ctrl+T")

    # Grass, with a wall to the north of the start, which is at 10, 7.
    designer.in_palette(grass)
    designer.press("F")
    designer.on_map((0, 0))
    designer.press("B")
    designer.in_palette(wall)
    designer.on_map((8, 5), (12, 5))
    assert ground_at(designer.project, designer.map, (9, 5)).passability == 0
    designer.choose(designer.field("passability").box, "Solid")

    with designer.answering(designer.entering("Cellar")):
        designer.press("Ctrl+N")
    designer.in_palette(grass)
    designer.press("F")
    designer.on_map((0, 0))
    designer.click_row(designer.bench.maps, "First map")

    def lead_to_the_cellar(picker):
        designer.click_row(picker.maps, "Cellar")
        designer.drag(picker.view, (3, 4))
        designer.click(picker.ok)

    designer.press("F7")
    designer.click_button(designer.bench.toolbar, "Door")
    with designer.answering(lead_to_the_cellar):
        designer.on_map((10, 5))

    # A wanderer, penned in beside the start so that it is there to be talked to.
    designer.press("F6")
    designer.on_map((11, 6), (12, 6), (12, 8), (11, 8))
    designer.press("F8")
    designer.double_click((11, 7))
    designer.choose(designer.field("pages", "control").box, "Wander")
    designer.add_command("Say")
    designer.type("Mind the cellar.")

    edited = designer.project
    designer.press("Ctrl+R")
    designer.play_keys("Right", "Space")
    assert designer.game.seats[0].prompt.pages == (("Mind the cellar.",),)
    designer.play_keys("Space", "Left", "Up", "Up")
    assert designer.game.party().current_location == (9, 6)
    designer.play_keys("Right", "Up")
    party = designer.game.party()
    assert (edited.maps[party.map_id].name, party.current_location) == ("Cellar", (3, 4))
    assert designer.project is edited
    assert len(load(tmp_path / "Quest").maps) == 1

    designer.press("Ctrl+S")
    designer.window.close()
    designer = launch()
    designer.click_row(designer.window.welcome.recent, "Quest")
    assert to_files(designer.project) == to_files(edited)

    def export(dialog):
        designer.click(dialog.targets["bundle"], QPoint(8, 8))
        designer.click_button(dialog, "Export")

    with designer.answering(export, designer.clicking("Close", "The game is exported.")):
        designer.press("Ctrl+E")
    printed = subprocess.check_output([sys.executable, "-c", RUNTIME, tmp_path / "Quest.twgame"], timeout=60)
    assert json.loads(printed) == ["Cellar", []]
