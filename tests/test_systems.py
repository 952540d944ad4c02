"""What differs between Windows and other systems. `python3 dev.py test --windows` runs these under Wine."""

import errno
import stat
import sys
from pathlib import Path

import pytest

from editor.formats.importing.files import locate
from engine import FileError, load
from engine.commands.dialogue import Choose, Say
from engine.commands.flow import If
from engine.storage.folder import save_folder
from engine.storage.states import dump_state, load_state
from tests.worlds import E, Game, event, world

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")
OLD, NEW = world("@."), world("@#")


@on_windows
def test_a_read_only_file_is_named_and_blocks_no_later_save(tmp_path):
    save_folder(OLD, tmp_path)
    (file := tmp_path / "maps/here.json").chmod(stat.S_IREAD)
    with pytest.raises(FileError, match=r"here\.json: it is read-only"):
        save_folder(NEW, tmp_path, OLD)
    save_folder(renamed := OLD.with_settings(name="Other"), tmp_path, OLD)
    assert load(tmp_path) == renamed
    file.chmod(stat.S_IWRITE)
    save_folder(NEW, tmp_path, renamed)
    assert load(tmp_path) == NEW


def test_a_read_only_file_left_in_the_staging_folder_is_cleared(tmp_path):
    save_folder(OLD, tmp_path)
    (left := tmp_path / ".tilewright/save/0.old").parent.mkdir(parents=True)
    left.touch(stat.S_IREAD)
    left.chmod(stat.S_IREAD)
    save_folder(NEW, tmp_path, OLD)
    assert load(tmp_path) == NEW and not left.exists()


@on_windows
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("D:/Art/t.png", r"D:\Art\t.png"),
        (r"D:\Art\..\t.png", r"D:\t.png"),
        ("/Art/t.png", r"C:\Art\t.png"),
        ("../t.png", r"C:\t.png"),
        ("//nas/share/t.png", r"\\nas\share\t.png"),
        ("//files.example/share/t.png", r"C:\maps\t.png"),
        ("//3221225985/share/t.png", r"C:\maps\t.png"),
        ("//nas@ssl/share/t.png", r"C:\maps\t.png"),
        ("//?/UNC/files.example/share/t.png", r"C:\maps\t.png"),
    ],
)
def test_a_maps_paths_keep_their_drive_and_name_no_server_on_the_internet(monkeypatch, written, meant):
    asked = []
    with monkeypatch.context() as patched:
        patched.setattr("os.path.isfile", lambda path: asked.append(str(path)) or str(path) == meant)
        patched.setattr("os.path.exists", lambda path: asked.append(str(path)) or True)
        found = locate(Path(r"C:\maps\town.tmx"), written)
    assert (str(found), asked) == (meant, [meant])


@on_windows
def test_a_path_that_is_too_long_is_called_so():
    error = FileNotFoundError(errno.ENOENT, "No such file or directory")
    assert "Windows takes 259" in FileError.from_os("C:\\" + "deep\\" * 60 + "a.png", error).cause
    assert FileError.from_os("C:\\a.png", error).cause == "no such file or directory"


@pytest.mark.parametrize("wrap", ["if", "choose"])
def test_a_game_is_saved_in_the_middle_of_the_deepest_script(wrap):
    script = (Say(text="\0 deep"),)
    for _ in range(64):
        script = (If(then=script) if wrap == "if" else Choose(options=[{"text": "A", "script": script}]),)
    game = Game(world("@.", events=(event((1, 0), "enter", Say(text="Wait"), *script),))).walk(E).wait(5)
    assert game.page == "Wait" and load_state(dump_state(game.state)) == game.state
