import pytest
from PyQt6.QtCore import QMimeData, QPointF, Qt, QUrl
from PyQt6.QtGui import QDragEnterEvent, QDropEvent
from PyQt6.QtWidgets import QApplication

from editor.session.modes import Mode
from tests.formats.desk import Desk, layer, objects, tileset
from tests.window.designer import LEFT, PLAIN
from tests.worlds import TILES


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "their files")


def drop(designer, *paths, at=None):
    data, surface = QMimeData(), designer.window
    at = at or surface.rect().center()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    how = Qt.DropAction.CopyAction, data, LEFT, PLAIN
    QApplication.sendEvent(surface, entering := QDragEnterEvent(at, *how))
    assert entering.isAccepted()
    QApplication.sendEvent(surface, QDropEvent(QPointF(at), *how))
    designer.settle()


def reading(designer, words):
    def answer(dialog):
        assert words in dialog.text.toPlainText()
        designer.click(dialog.ok)

    return answer


def test_a_guess_is_changed_the_map_is_walked_and_one_undo_takes_it_all_back(designer, desk):
    start = objects(
        '<object class="start" x="0" y="0"/>', '<object name="Well" x="16" y="16" width="16" height="16"/>'
    )
    file, before = desk.tmx(layer("...", "..."), layer("  #", "   ", name="Walls"), start), designer.project

    def correct(dialog):
        (box,) = [box for question, box in dialog.boxes.items() if question.about == "Walls"]
        assert box.currentText() == "Below the actors"
        designer.choose(box, "Collision, and drawn")
        assert not dialog.start_here.isChecked()
        dialog.start_here.click()
        designer.click(dialog.ok)

    with designer.answering(
        designer.entering(file), correct, reading(designer, "The party starts on town, at 0, 0")
    ):
        designer.menu("File", "Import maps…")
    designer.press("F8")
    designer.on_map((1, 1), (2, 1))
    assert (designer.bench.inspector.heading.text(), designer.map.objects[1].position) == (
        "Object at 2, 1",
        (2, 1),
    )
    designer.press("Ctrl+R")
    designer.play_keys("Right", "Right")
    assert designer.game.party().current_location == (1, 0)
    assert designer.steps == ["Import 1 map and 1 tileset", "Move Well"]
    designer.press("Ctrl+Z", "Ctrl+Z")
    assert designer.project is before


def test_a_folder_dropped_on_the_welcome_page_is_edited_in_place(launch, desk, qtbot):
    file = desk.tmx(layer("...", "..."))
    desk.write("bad.tmx", "<map")
    before, designer = file.read_text(), launch()
    drop(designer, desk.folder)
    assert (designer.map.name, list(designer.session.document.damaged)) == ("town", ["bad.tmx"])
    designer.press("E")
    designer.on_map((0, 0))
    designer.press("Ctrl+S")
    assert sum(old != new for old, new in zip(before, file.read_text(), strict=True)) == 1

    file.write_text(before.replace("<layer ", '<layer opacity="0.5" '))
    qtbot.waitUntil(lambda: designer.map.tiles[0].opacity == 0.5, timeout=20_000)
    assert not designer.session.document.modified


def test_maps_dropped_on_the_welcome_page_make_a_project(launch, desk):
    files = desk.tmx(layer("...", "...")), desk.write("&amp; bad.tmx", "<map")
    designer = launch()
    with designer.answering(designer.clicking("Import"), reading(designer, "&amp; bad.tmx, line 1")):
        drop(designer, *files)
    assert (designer.map.name, designer.session.document.modified, designer.canvas.isVisible()) == (
        "town",
        True,
        True,
    )


def test_cancelling_or_a_refusal_changes_nothing(designer, desk):
    with designer.answering(designer.clicking("Cancel")):
        drop(designer, desk.tmx())
    with designer.answering(reading(designer, "only orthogonal maps")):
        drop(designer, desk.tmx(attributes='orientation="hexagonal"'))
    assert designer.steps == []


def test_missing_art_is_put_right_from_the_window(designer, desk):
    file = desk.tmx(layer("~~~", "..."), tilesets=tileset(image='source="gone.png" width="128" height="16"'))
    with designer.answering(
        designer.clicking("Import"), reading(designer, "gone.png shows as a placeholder")
    ):
        drop(designer, file)
    assert "is missing" in designer.bench.palettes.tiles.warning.text()
    with designer.answering(designer.entering(desk.folder / "sheet.png")):
        designer.menu("Tileset", "Replace the image…")
    assert designer.colour_at((2, 0)) == TILES["~"][0]


@pytest.mark.parametrize(
    ("entry", "written"), [("Export for Tiled…", "here.tmx"), ("Export as CSV…", "here.passability.csv")]
)
def test_exports_from_the_menu(designer, desk, entry, written):
    with designer.answering(designer.entering(desk.folder)):
        designer.menu("File", entry)
    assert (desk.folder / written).is_file()


def test_an_imported_map_leaves_the_mode_as_it_is(designer, desk):
    designer.press("F7")
    with designer.answering(lambda dialog: designer.click(dialog.ok)):
        drop(designer, desk.tmx(layer("...", "...")))
    assert designer.map.width == 3 and designer.session.tools.mode is Mode.EVENTS
