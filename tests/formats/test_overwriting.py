import random
import shutil

import pytest

from editor.cli.main import main
from editor.formats.catalogue import SHIPPERS
from editor.formats.exporting import ship
from editor.formats.output import CHECKSUMS, WouldOverwriteError, write_output
from engine import FileError
from engine.model.items import Item
from engine.storage.folder import save_folder
from tests.links import make_link
from tests.worlds import world

FIRST, SECOND = world("@.#"), world("@#.").put(Item(id="potion", name="Potion"))


def tree(folder):
    return {path.relative_to(folder): path.is_dir() or path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("export {game} --to tiled -o {out}", "here.tmx"),
        ("export {game} --to csv -o {out}", "here.passability.csv"),
        ("export {game} --to xlsx -o {out}/tables.xlsx", "tables.xlsx"),
        ("export {game} --to bundle -o {out}/game.twgame", "game.twgame"),
        ("render {game} here -o {out}/map.png", "map.png"),
    ],
)
def test_a_command_replaces_its_own_files_and_an_edited_one_only_by_force(tmp_path, capsys, command, file):
    def run(project, *more):
        shutil.rmtree(tmp_path / "game", ignore_errors=True)
        save_folder(project, tmp_path / "game")
        return main([*(word.format(game=tmp_path / "game", out=out) for word in command.split()), *more])

    (out := tmp_path / "out").mkdir()
    assert run(SECOND) == 0
    second = (out / file).read_bytes()
    out = out.rename(tmp_path / "moved")
    assert (run(FIRST), (out / file).read_bytes() != second) == (0, True)
    (out / file).write_bytes((out / file).read_bytes() + b"edited")
    before = tree(out)
    assert (run(SECOND), tree(out)) == (2, before)
    message = capsys.readouterr().err
    assert message.startswith(f"{out / file}: it was changed") and "--force" in message
    assert (run(SECOND, "--force"), (out / file).read_bytes(), run(FIRST)) == (0, second, 0)


def test_force_reaches_the_export_of_a_folder(tmp_path, monkeypatch):
    def build(game, folder, progress):
        (folder / "index.html").write_text(game.settings.name)

    monkeypatch.setitem(SHIPPERS, "web", SHIPPERS["web"]._replace(build=build))
    page = ship(FIRST, "web", tmp_path / "site") / "index.html"
    page.write_text("edited")
    with pytest.raises(WouldOverwriteError):
        ship(FIRST, "web", page.parent)
    ship(FIRST, "web", page.parent, force=True)
    assert page.read_text() == "Test"


def test_a_file_without_a_record_is_taken_over_only_if_it_is_the_same(tmp_path):
    (file := tmp_path / "a.csv").write_bytes(b"old")
    with pytest.raises(WouldOverwriteError):
        write_output({file: b"new"})
    assert not (tmp_path / CHECKSUMS).exists()
    write_output({file: b"old"})
    write_output({file: b"new"})
    assert file.read_bytes() == b"new"


def test_a_clone_with_windows_line_ends_counts_as_unchanged(tmp_path):
    write_output({tmp_path / "a.tmx": b"one\ntwo\n"})
    for file in tmp_path.iterdir():
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    write_output({tmp_path / "a.tmx": b"three\n"})
    assert (tmp_path / "a.tmx").read_bytes() == b"three\n"


@pytest.mark.parametrize("blocked", ["folder", "file/a"])
def test_something_in_the_way_stops_even_a_forced_export_before_it_writes(tmp_path, blocked):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    before = tree(tmp_path)
    with pytest.raises(FileError, match="name"):
        write_output({tmp_path / "new/first": b"1", tmp_path / blocked: b"2"}, force=True, make_folders=True)
    assert tree(tmp_path) == before


@pytest.mark.slow
def test_exactly_the_exports_that_would_lose_something_are_refused(tmp_path):
    dice, paths = random.Random(1), [tmp_path / name for name in ("a", "b é", "in/a")]
    (tmp_path / "in").mkdir()
    holds, exported, refusals = {}, {}, 0
    for _ in range(300):
        files = {path: dice.choice([b"1", b"2", b"3"]) for path in dice.sample(paths, dice.randint(1, 3))}
        lost = {path for path, new in files.items() if holds.get(path, new) not in (new, exported.get(path))}
        action = dice.choice(["edit", "export", "export", "force"])
        if action == "edit":
            for path, content in files.items():
                path.write_bytes(content)
            holds |= files
        elif lost and action == "export":
            with pytest.raises(WouldOverwriteError) as refusal:
                write_output(files)
            assert set(refusal.value.files) == lost
            refusals += 1
        else:
            write_output(files, force=action == "force")
            holds, exported = holds | files, exported | files
        assert {path: path.read_bytes() for path in paths if path.exists()} == holds
    assert refusals > 10


@pytest.mark.parametrize("target", ["tiled", "csv"])
def test_an_export_follows_no_link_out_of_its_folder(tmp_path, capsys, target):
    save_folder(SECOND, tmp_path / "game")
    for name in ("maps", "private"):
        (tmp_path / name).mkdir()
    make_link(tmp_path / "chosen", tmp_path / "maps")
    links = [tmp_path / "maps" / name for name in ("assets", "tables")]
    for link in links:
        make_link(link, tmp_path / "private")
    command = ["export", str(tmp_path / "game"), "--to", target, "-o", str(tmp_path / "chosen")]
    assert (main(command), tree(tmp_path / "private")) == (2, {})
    assert "a link that leads out" in capsys.readouterr().err
    for link in links:
        link.unlink()
    assert main(command) == 0
