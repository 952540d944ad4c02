"""Nothing in a project or bundle reaches outside it, or past a limit. `benchmarks.refusals` times that."""

import json
import os
import shutil
import sys
import zipfile

import pytest

from benchmarks.oversized import CASES
from editor.cli.main import main
from editor.document.document import Document
from engine import FileError, load
from engine.commands.dialogue import Choose
from engine.model.limits import MAX_SCRIPT_DEPTH
from engine.storage import bundle
from engine.storage.folder import save_folder
from tests.frozen import FROZEN
from tests.links import make_link


@pytest.fixture
def root(tmp_path):
    return shutil.copytree(FROZEN / "project", tmp_path / "game")


@pytest.fixture
def outside(tmp_path):
    """It must be as it was when the test ends."""
    folder = tmp_path / "outside"
    (folder / "save").mkdir(parents=True)
    for name in ("mine.png", "save/mine.png"):
        (folder / name).write_bytes(b"mine")
    before = sorted(folder.rglob("*"))
    yield folder
    assert sorted(folder.rglob("*")) == before
    assert {file.read_bytes() for file in folder.rglob("*.png")} == {b"mine"}


@pytest.mark.parametrize(
    "link", ["assets", "assets/more", "maps", "database", ".tilewright", ".tilewright/save"]
)
def test_a_linked_folder_is_neither_read_nor_written(root, outside, link):
    project = load(root)
    shutil.rmtree(root / link, ignore_errors=True)
    (root / link).parent.mkdir(exist_ok=True)
    make_link(root / link, outside)
    with pytest.raises(FileError, match="leads out of the project"):
        load(root)
    with pytest.raises(FileError, match="leads out of the project"):
        save_folder(project.evolve(assets={"assets/more/mine.png": b"new"}), root)


@pytest.mark.parametrize("path", ["assets/more/mine.png", "../outside/mine.png", "{}/mine.png"])
def test_a_planted_save_journal_deletes_nothing_outside(root, outside, path):
    project = load(root)
    make_link(root / "assets/more", outside)
    (root / ".tilewright/save").mkdir(parents=True)
    (root / ".tilewright/save/journal.json").write_text(
        json.dumps([[path.format(outside), False, "4:69a8d393"]])
    )
    try:
        save_folder(project.with_settings(name="New"), root, project)
    except FileError as error:
        assert "leads out of the project" in str(error)
    assert (outside / "mine.png").exists()


@pytest.mark.slow
@pytest.mark.parametrize("path", ["../outside/mine.png", "assets/../../outside/mine.png", "{}/mine.png"])
def test_a_path_that_leads_out_only_dangles(root, outside, path):
    file = root / "database/pictures/face.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"art_path": path.format(outside)}))
    archive_file = bundle.save_bundle(load(root), root.parent / "game.twgame")
    with zipfile.ZipFile(archive_file, "a") as archive:
        archive.writestr(path.format(outside), b"mine")
    for project in (load(root), load(archive_file)):
        assert b"mine" not in project.assets.values()
        with pytest.raises(FileError, match="must lie inside"):
            save_folder(project.evolve(assets={path.format(outside): b"new"}), root)
    main(["export", str(root), "--to", "tiled", "-o", str(root.parent / "export")])


@pytest.mark.skipif(sys.platform == "win32", reason="no pipe lies in a folder there")
def test_a_pipe_is_listed_as_damaged_rather_than_waited_for(root):
    os.mkfifo(root / "maps/pipe.json")
    assert Document.open(root).damaged["maps/pipe.json"].cause == "this is not a file"


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.title)
def test_past_a_limit_the_refusal_names_it(case, tmp_path, capsys):
    assert main(case.arguments(tmp_path)) == case.exit_code
    assert case.words in "".join(capsys.readouterr())


def nested(depth, wrap, value):
    for _ in range(depth):
        value = wrap(value)
    return value


def with_event(root, **fields):
    (root / "events/deep.json").write_text(json.dumps({"format": 1, "id": "deep", "name": "D"} | fields))
    return load(root)


def test_a_script_at_the_limit_of_nesting_opens_and_saves(root):
    script = nested(MAX_SCRIPT_DEPTH, lambda inner: [{"kind": "if", "then": inner}], [])
    condition = nested(
        MAX_SCRIPT_DEPTH - 1, lambda inner: {"kind": "all", "conditions": [inner]}, {"kind": "all"}
    )
    project = with_event(root, script=script, condition=condition)
    assert load(bundle.save_bundle(project, root.parent / "deep.twgame")) == project


@pytest.mark.slow
def test_choices_nest_as_deep_as_other_commands_and_no_deeper(root):
    def choices(depth):
        return nested(
            depth, lambda inner: [{"kind": Choose.kind, "options": [{"text": "A", "script": inner}]}], []
        )

    project = with_event(root, script=choices(MAX_SCRIPT_DEPTH))
    assert load(bundle.save_bundle(project, root.parent / "deep.twgame")) == project
    with pytest.raises(FileError, match="nested deeper than the limit"):
        with_event(root, script=choices(MAX_SCRIPT_DEPTH + 1))


def test_json_that_is_only_carried_is_refused_if_it_could_not_be_saved(root):
    def carrying(depth):
        value = nested(depth, lambda inner: {"a": inner}, 1)
        return with_event(root, script=[{"kind": "x.y", "v": value}], conflicts=[{"other": value}])

    deepest = carrying(82 if sys.platform == "win32" else 238)
    assert load(bundle.save_bundle(deepest, root.parent / "deep.twgame")) == deepest
    with pytest.raises(FileError, match="nested too deeply"):
        carrying(300)


@pytest.mark.slow
def test_our_own_bundle_is_never_taken_for_a_bomb(monkeypatch, root):
    monkeypatch.setattr(bundle, "HARMLESS_BYTES", 0)
    project = load(root).evolve(assets={"assets/flat.bmp": bytes(20 << 20)})
    assert load(bundle.save_bundle(project, root.parent / "flat.twgame")) == project
