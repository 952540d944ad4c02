import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given

from engine import FileError, load
from engine.commands.dialogue import Say
from engine.model.cells import pack_tile
from engine.model.project import Switch
from engine.storage.bundle import save_bundle
from engine.storage.folder import save_folder
from engine.storage.schema import project_schema
from tests.links import make_link
from tests.strategies import projects
from tests.worlds import event, place, to_files, world

MAP = "maps/here.json"


def on_disk(folder):
    return {
        f.relative_to(folder).as_posix(): f.read_bytes() for f in sorted(folder.rglob("*")) if f.is_file()
    }


@pytest.fixture
def project():
    return world("@.#", "~~~", events=(event((1, 0), "enter", Say(text="Grüß Gott")),))


@pytest.fixture
def folder(tmp_path, project):
    save_folder(project, tmp_path / "my gäme")
    return tmp_path / "my gäme"


def edited(project):
    game_map = project.maps["here"]
    layer = game_map.tiles[0].evolve(
        cells=game_map.tiles[0].cells.with_cells({(1, 1): pack_tile(1, place("="))})
    )
    return project.put(game_map.evolve(tiles=(layer,)))


def much_edited(project):
    project = edited(project).put(Switch(id="new", name="New")).with_settings(name="Other")
    return project.evolve(switches=project.switches.without("lever"))


@pytest.mark.slow
@given(projects())
def test_save_then_load_is_identity(project):
    with tempfile.TemporaryDirectory() as scratch:
        save_folder(project, Path(scratch) / "folder")
        save_bundle(project, Path(scratch) / "bundle")
        for path in ("folder", "folder/project.json", "bundle"):
            loaded = load(Path(scratch) / path)
            assert loaded == project
            assert to_files(loaded) == on_disk(Path(scratch) / "folder")


def test_a_save_without_a_change_rewrites_nothing(folder):
    stamps = {file: (file.stat().st_mtime_ns, file.stat().st_ino) for file in folder.rglob("*")}
    save_folder(load(folder), folder)
    assert {file: (file.stat().st_mtime_ns, file.stat().st_ino) for file in folder.rglob("*")} == stamps


def test_painting_one_cell_changes_one_line_of_one_file(project):
    before, after = to_files(project), to_files(edited(project))
    assert [path for path in before if before[path] != after[path]] == [MAP]
    lines = zip(before[MAP].splitlines(), after[MAP].splitlines(), strict=True)
    assert [new.strip() for old, new in lines if old != new] == [b'"1ef867/1: 00100002 00100003 00100002"']


def test_a_save_deletes_only_what_the_project_had(folder, project):
    (folder / "notes.txt").write_text("mine")
    (folder / "database/switches/theirs.json").write_text('{"format": 1, "id": "theirs", "name": "Theirs"}')
    save_folder(much_edited(project), folder, project)
    assert sorted(load(folder).switches) == ["new", "theirs"]
    assert (folder / "notes.txt").read_text() == "mine"


KILLED_SAVE = """
import os, sys
from pathlib import Path
from engine import load
from engine.storage.folder import save_folder

old, new, steps = load(sys.argv[1]), load(sys.argv[2]), iter(range(99))
def die_at_step(name, _):
    if name in ("os.rename", "os.remove") and next(steps) == int(sys.argv[3]):
        os._exit(9)
sys.addaudithook(die_at_step)
save_folder(new, Path(sys.argv[1]), old)
"""


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"width": 3,', '"width": 3', "line 7, column 3: this is not valid JSON"),
        ('  "width"', '<<<<<<< HEAD\n  "width"', "line 6: a git merge conflict"),
        ('"width": 3', '"width": "wide"', "field width: it should be a valid integer"),
        ('"width": 3,', "", "field width: it is required"),
        ('"width": 3', '"widht": 3, "width": 3', "field widht: there is no such field"),
        ('"width": 3', '"width": 5000', "4096"),
        ('"width": 3', '"events": [], "width": 3', "field events: it is given twice"),
        ('"width": 3', '"background": "red", "width": 3', "field background: “red” is not a colour"),
        ('"width": 3', '"properties": {"a": null}, "width": 3', "field properties.a: it should be a text"),
        ('"width": 3', '"properties": {"a": NaN}, "width": 3', "field properties.a: it should be a finite"),
        ("[1, 0]", "[100000000000, 0]", "field events[0].position: both numbers must be"),
        ('"format": 2', '"format": 3', "from a newer Tilewright"),
        ('"id": "here"', '"id": "there"', "must be named there.json"),
        ('"say"', '"shout"', "field events[0].pages[0].script[0]: “shout” is no kind of command"),
        (
            '"text": "Grüß Gott"',
            '"text": 3',
            "field events[0].pages[0].script[0].text: it should be a valid string",
        ),
        ("00100001", "0010000x", "field tiles[0].cells: row 0, column 2: “0010000x”"),
        (" 00100001", "", "field tiles[0].cells: row 0 has 2 cells, but the map is 3 wide"),
        ('"position": [1, 0]', '"position": [1]', "field events[0].position"),
        ('"position": [1, 0]', '"position": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:24],
)
def test_a_broken_file_is_named_with_its_place_and_cause(folder, old, new, message):
    text = (folder / MAP).read_text(encoding="utf-8")
    assert old in text
    (folder / MAP).write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(FileError) as raised:
        load(folder)
    assert str(raised.value).startswith(str(folder / MAP))
    assert message in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_another_editor_saves_it_reads_the_same(folder, project, encoding):
    text = json.dumps(
        json.loads((folder / MAP).read_bytes()), indent="\t", sort_keys=True, ensure_ascii=False
    )
    (folder / MAP).write_bytes(
        text.replace("\n", "\r\n").replace('"width": 3', '"width": 3.0').encode(encoding)
    )
    assert load(folder) == project


def test_a_link_out_of_the_project_is_not_followed(folder, tmp_path):
    (tmp_path / "private.png").write_bytes(b"private")
    make_link(folder / "assets/link.png", tmp_path / "private.png")
    with pytest.raises(FileError, match="leads out of the project"):
        load(folder)


def test_bundles_ignore_paths_that_leave_them_and_name_damage(project, tmp_path):
    bundle = tmp_path / "game.twgame"
    save_bundle(project, bundle)
    with zipfile.ZipFile(bundle, "a") as archive:
        archive.writestr("assets/../../outside.png", b"x")
    assert load(bundle) == project
    bundle.write_bytes(bundle.read_bytes()[:200])
    with pytest.raises(FileError, match=r"game\.twgame: this is not a Tilewright bundle, or it is damaged"):
        load(bundle)


@pytest.mark.slow
def test_the_schema_takes_real_files_and_refuses_wrong_ones(sample):
    validator = jsonschema.Draft202012Validator(project_schema())
    documents = [json.loads(content) for path, content in to_files(sample).items() if path.endswith(".json")]
    for document in documents:
        validator.validate(document)
    shared = {"format": 1, "id": "e", "name": "e"}
    assert validator.is_valid(shared | {"script": [{"kind": "if", "then": [{"kind": "say", "text": "x"}]}]})
    assert not validator.is_valid(shared | {"script": [{"kind": "if", "then": [{"kind": "say", "text": 1}]}]})


@pytest.mark.slow
def test_a_file_changed_after_an_interrupted_save_is_left_alone(folder, project, tmp_path):
    save_bundle(much_edited(project), tmp_path / "new")
    subprocess.run([sys.executable, "-c", KILLED_SAVE, folder, tmp_path / "new", "5"])
    pulled = project.put(project.maps["here"].evolve(name="Pulled"))
    (folder / MAP).unlink()
    (folder / MAP).write_bytes(to_files(pulled)[MAP])
    assert load(folder) == pulled
    save_folder(pulled.with_settings(name="Later"), folder, pulled)
    assert load(folder) == pulled.with_settings(name="Later")


def test_half_an_emoji_survives_a_save(tmp_path):
    project = world("@", events=(event((0, 0), "enter", Say(text="\ud83d")),))
    save_folder(project, tmp_path)
    assert load(tmp_path) == project
