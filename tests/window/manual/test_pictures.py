"""Sets the sample up for each picture of the manual."""

import pytest

from editor.document.document import Document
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
