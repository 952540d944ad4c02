"""Art whose name changes only in case, or in how its accents are encoded, is the same art."""

import io
import os
import unicodedata
from pathlib import Path

import pytest

from editor.ui.project.actions import open_path
from engine import load
from engine.model.fields import Kind
from engine.model.references import retarget
from engine.storage.folder import save_folder
from engine.storage.spelling import folded
from tests.worlds import TILES, place, world

OLD = "assets/forêt/été.png"
NEW = {
    "case": "assets/forêt/Été.PNG",
    "accents": "assets/forêt/" + unicodedata.normalize("NFD", "été.png"),
    "folder": "assets/Forêt/été.png",
}
GRASS, WATER = TILES["."][0], TILES["~"][0]


@pytest.fixture
def painter(launch, tmp_path):
    """With one unsaved dab of water."""
    project = retarget(world("@...", "...."), Kind.ASSET, {"assets/tiles.png": OLD})
    assets = project.assets.set(OLD, project.assets["assets/tiles.png"]).without("assets/tiles.png")
    save_folder(project.evolve(assets=assets), tmp_path / "game")
    designer = launch()
    open_path(designer.window.session, tmp_path / "game")
    designer.in_palette(place("~"))
    designer.on_map((2, 1))
    designer.canvas.surface.left.emit()
    return designer


@pytest.fixture(params=["case matters", "case is ignored"])
def file_system(request, monkeypatch, tmp_path):
    """The second is as on Windows and macOS: any spelling finds a file, and a listing gives the true one."""
    if request.param == "case matters":
        return
    root = str(tmp_path / "game/assets")

    def true_path(path):
        if not isinstance(path, str | os.PathLike) or not os.fspath(path).startswith(root + os.sep):
            return path
        found = root
        for name in Path(path).relative_to(root).parts:
            names = next(os.walk(found), ("", [], []))
            found += os.sep + next((n for n in (*names[1], *names[2]) if folded(n) == folded(name)), name)
        return found

    for module, name in ((os, "stat"), (os, "unlink"), (io, "open")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda path, *a, real=real, **k: real(true_path(path), *a, **k))


def rename(root, old, new):
    folder = (root / old).parent.rename((root / new).parent)
    (folder / Path(old).name).rename(root / new)


def art_files(root):
    return {
        f"{folder}/{name}"[len(str(root)) + 1 :]
        for folder, _, names in os.walk(root / "assets")
        for name in names
    }


def check_all_is_well(designer, root, new):
    designer.qtbot.waitUntil(lambda: new in designer.project.assets and OLD not in designer.project.assets)
    assert (designer.colour_at((2, 1)), designer.steps) == (WATER, ["Paint tiles"])
    designer.press("Ctrl+S")
    assert load(root) == designer.project
    designer.press("Ctrl+Z")
    assert (designer.colour_at((2, 1)), designer.project.tilesets["tiles"].sheet.art_path) == (GRASS, new)
    designer.press("Ctrl+S")
    assert (load(root), art_files(root)) == (designer.project, {new, "assets/doll.png"})


@pytest.mark.parametrize("new", NEW.values(), ids=NEW)
def test_art_is_followed_through_saving_undoing_and_reopening(painter, file_system, tmp_path, new):
    rename(tmp_path / "game", OLD, new)
    check_all_is_well(painter, tmp_path / "game", new)


def test_a_save_straight_after_the_rename_does_not_bring_the_old_name_back(painter, file_system, tmp_path):
    rename(tmp_path / "game", OLD, NEW["case"])
    painter.window.menus.actions["file.save"].trigger()
    assert art_files(tmp_path / "game") == {NEW["case"], "assets/doll.png"}
    assert painter.colour_at((2, 1)) == WATER


def test_a_rename_by_way_of_another_name_is_followed(painter, tmp_path):
    (tmp_path / "game" / OLD).rename(tmp_path / "aside")
    painter.qtbot.waitUntil(lambda: OLD not in painter.project.assets)
    (tmp_path / "aside").rename(tmp_path / "game" / NEW["case"])
    check_all_is_well(painter, tmp_path / "game", NEW["case"])
    assert not painter.window.menus.actions["tileset.restore"].isEnabled()


def test_unsaved_art_stays_unsaved_under_the_new_name(painter, tmp_path):
    project, doll = painter.project, painter.project.assets["assets/doll.png"]
    painter.session.document.commit("Replace", project.evolve(assets=project.assets.set(OLD, doll)))
    rename(tmp_path / "game", OLD, NEW["case"])
    painter.qtbot.waitUntil(lambda: OLD not in painter.project.assets)
    assert painter.project.assets[NEW["case"]] == doll
    painter.press("Ctrl+Z")
    assert painter.colour_at((2, 1)) == WATER
