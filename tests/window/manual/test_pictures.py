"""Sets the sample up for each picture of the manual."""

import pytest

from editor.document.document import Document
from editor.session.state import PalettePage
from editor.ui.painting.actions import set_width
from tests.window.designer import LEFT


@pytest.fixture
def at_work(launch, sample):
    def begin(*size):
        designer = launch()
        designer.window.resize(*size)
        designer.session.open(Document(sample))
        designer.menu("View", "Reset the layout")
        designer.wait_for_checks()
        return designer

    return begin


@pytest.fixture
def designer(at_work):
    return at_work(1600, 900)


def standing(designer, name):
    return next(actor.position for actor in designer.map.actors if actor.name == name)


def pointing_at(designer, cell):
    return designer.canvas.surface.mapTo(designer.window, designer.canvas.point_of(cell))


def test_the_editor(at_work, camera):
    designer = at_work(1920, 1080)
    designer.press("Ctrl+R")
    designer.play_keys("Up", "Space")
    designer.qtbot.wait(2500 * camera.writing)
    assert designer.game.seats[0].prompt
    camera.take("editor", designer.window)


def test_live_editing(at_work, camera):
    designer = at_work(1920, 1080)
    window, pane = designer.window, designer.bench.playtest

    def film(frames=1, cell=None, hold=0):
        """The game's clock is stopped, so that it goes on by the film's."""
        for _ in range(frames):
            for _ in range(5):
                pane.game.tick()
            camera.film(window, 80 + hold, cell and pointing_at(designer, cell))

    def walk(*keys):
        designer.click(pane.game)
        for key in keys:
            designer.press(key)
            film(3)

    designer.press("T")
    designer.in_gallery(designer.bench.palettes.terrains.gallery, "Water")
    designer.press("Ctrl+R")
    pane.game.set_speed(0)
    film(hold=700)
    stroke = (
        (11, 14),
        (12, 14),
        (13, 14),
        (14, 14),
        (15, 14),
        (16, 14),
        (16, 15),
        (15, 15),
        (14, 15),
        (13, 15),
    )
    with designer.holding(stroke[0]):
        for cell in stroke:
            designer.move(designer.canvas.surface, designer.canvas.point_of(cell), LEFT)
            film(2, cell)
    film(hold=500)
    walk("Down", "Down")
    assert designer.game.party().current_location == (14, 13)
    film(hold=500)
    walk("Up", "Up", "Space")
    film(14)
    designer.press("Ctrl+Shift+L")
    film(hold=900)
    designer.press("Ctrl+A")
    for letter in (words := "Who put a pond in my square?"):
        designer.type(letter)
        film()
    film(hold=2500)
    assert designer.game.seats[0].prompt.pages == ((words,),)
    camera.cut("live-editing")


def test_painting(designer, camera):
    designer.press("T")
    designer.in_gallery(designer.bench.palettes.terrains.gallery, "Water")
    with designer.holding((25, 6), (24, 7), (24, 8), (27, 8)):
        camera.take("painting", designer.window, pointing_at(designer, (27, 8)))
    assert designer.steps == ["Paint Water"]


def test_a_valley_in_ten_strokes(designer, camera):
    def draw_by_rules(dialog):
        designer.replace_text(dialog.name, "Valley")
        dialog.columns.setValue(60)
        dialog.rows.setValue(40)
        designer.choose(dialog.layers, "Drawn by")
        designer.click(dialog.ok)

    with designer.answering(draw_by_rules):
        designer.press("Ctrl+N")
    for value, width, *cells in (
        ("Cliff", 5, (2, 2), (9, 2), (20, 2), (21, 4), (18, 7), (12, 9), (6, 9), (2, 7), (14, 5)),
        ("Cliff", 3, (46, 30), (51, 28), (55, 30), (52, 32), (47, 32), (51, 30)),
        ("Wood", 5, (27, 1), (39, 2), (48, 3), (57, 2), (58, 13), (53, 7), (45, 7)),
        ("Wood", 5, (1, 24), (4, 31), (12, 35), (20, 38), (2, 38), (1, 33)),
        ("Wood", 3, (59, 24), (58, 36), (52, 38), (43, 38)),
        ("Water", 3, (33, 0), (32, 6), (28, 11), (27, 16), (27, 21), (30, 26), (33, 33), (36, 39)),
        ("Water", 4, (25, 28), (29, 25), (34, 24), (38, 27), (33, 31), (27, 30), (33, 28)),
        ("Path", 2, (0, 17), (7, 16), (15, 19), (24, 18), (34, 18), (42, 16), (50, 19), (59, 19)),
        ("Path", 1, (15, 19), (14, 23), (17, 27), (21, 28)),
        ("Bridge", 2, (27, 18), (28, 18)),
    ):
        designer.click_row(designer.bench.palettes.content_of(PalettePage.VALUES), value)
        set_width(designer.session, width)
        designer.on_map(*cells)
    assert len(designer.steps) == 11
    camera.take("rules", designer.window)


def test_a_script(designer, camera):
    designer.press("F8")
    designer.double_click(standing(designer, "Elder"))
    assert designer.bench.inspector.width() > 560
    camera.take("script", designer.window)


def test_a_dialogue_in_the_playtest(designer, camera):
    designer.press("Ctrl+R")
    designer.play_keys("Up", "Space")
    designer.qtbot.wait(2500 * camera.writing)
    designer.press("Ctrl+Shift+L")
    assert designer.game.seats[0].prompt
    camera.take("playtest", designer.window)


def test_the_world(designer, camera):
    designer.press("Ctrl+M")
    designer.qtbot.wait(2000 * camera.writing)
    assert designer.bench.world.isVisible()
    camera.take("world", designer.window)


def test_the_database(designer, camera):
    designer.press("F9")
    database = designer.window.database
    database.resize(1366, 740)
    designer.settle()
    assert database.isVisible()
    camera.take("database", database)
