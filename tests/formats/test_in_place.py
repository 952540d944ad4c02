"""A folder of Tiled's maps is edited where it lies."""

import json
import os
import random
import shutil

import pytest

from editor.cli.main import main
from editor.document.document import ChangedMeanwhileError, Document
from editor.document.edits.map_edits import new_layer, new_map, put_part, with_layers
from editor.document.edits.tileset_edits import add_sheet, put_tiles
from editor.formats.exporting import export_folder
from editor.formats.tiled.in_place.document import TiledFolderDocument
from editor.media.assets import read_picture
from editor.merging.reloading import merge_disk_changes
from editor.recovery.backups import Backups
from editor.recovery.journal import JournalWriter, read_journal
from editor.ui.exchange.actions import import_paths, take_dropped
from engine.model.actors import Marker, Start
from engine.model.geometry import OrderedPair
from engine.model.layers import Depth
from engine.model.objects import MapObject
from engine.model.project import Switch
from engine.model.tiles import Sheet
from engine.storage import atomic
from engine.storage.errors import FileError
from tests.formats.test_round_trip import DIALECTS, Editing, changed_lines, files_in, named, painted
from tests.formats.tiled_by_hand import Dialect, read_map, write_map, write_tileset
from tests.links import make_link
from tests.session.scripted import new_session, run

pytestmark = pytest.mark.slow
WELL = Marker(id="well-abc123", name="Well", position=(1, 1))


@pytest.fixture
def maps(tmp_path):
    """Its tilesets lie outside it."""
    for name in ("town", "cave"):
        write_map(tmp_path / f"game/maps/{name}.tmx", tilesets="../art")
    return tmp_path / "game/maps"


def saved(document, *records):
    document.commit("Edit", document.project.put(*records))
    document.save()
    return document


def stroke(project, name="town", cell=(0, 0), number=5):
    game_map = named(project.maps, name)
    return painted(game_map, game_map.tiles[0], cell, named(project.tilesets, "stone").id, number)


def take_in(document):
    return merge_disk_changes(document, document.read_disk_changes())


def test_a_stroke_changes_one_line_and_undoing_it_gives_the_very_files_back(maps):
    before = files_in(maps.parent)
    (maps / "town.tmx").chmod(0o755)
    document = saved(TiledFolderDocument(maps))
    assert sorted(os.listdir(maps)) == ["cave.tmx", "town.tmx"]  # noqa: PTH208
    after = files_in(saved(document, stroke(document.project)).folder.parent)
    assert [path for path in {*before, *after} if before.get(path) != after.get(path)] == ["maps/town.tmx"]
    assert len(changed_lines(before["maps/town.tmx"], after["maps/town.tmx"])) == 1
    assert os.name == "nt" or os.access(maps / "town.tmx", os.X_OK)
    saved(document, named(document.project.maps, "cave").evolve(markers=(WELL,)), Switch(id="s-1", name="S"))
    assert len(files_in(maps / "tilewright")) == 2
    document.go_to(0)
    document.save()
    assert files_in(maps.parent) == before
    assert not (maps / "tilewright").exists()


@pytest.mark.parametrize("seed", range(0, len(DIALECTS), 5))
def test_random_edits_between_saves_are_all_that_changes(tmp_path, seed):
    dialect = DIALECTS[seed]
    file = write_map(tmp_path / f"town.{dialect.syntax}", dialect)
    write_tileset(tmp_path, "lava")
    document = TiledFolderDocument(tmp_path)
    editing = Editing(random.Random(seed), document.project, read_map(file), dialect.infinite)
    for _ in range(3):
        for _ in range(4):
            editing.edit()
        document.commit("Edit", editing.project)
        document.save()
        editing.require_in(file)
    again = named(TiledFolderDocument(tmp_path).project.maps, "town")
    assert again.size == editing.map.size or dialect.infinite
    assert len(again.objects) == len(editing.map.objects)


@pytest.mark.parametrize(
    "dialect", [Dialect("tmx", "gzip", line_end="\r\n", indent="\t"), Dialect("json", "csv")]
)
def test_a_new_map_is_a_new_file_like_the_others_and_all_about_it_is_there_again(tmp_path, dialect):
    write_map(tmp_path / f"maps/town.{dialect.syntax}", dialect, "../art")
    document, route = TiledFolderDocument(tmp_path), new_map("Map 1", 4, 3)
    route = painted(route, route.tiles[0], (1, 2), named(document.project.tilesets, "stone").id, 3)
    route = with_layers(route, [route.tiles[0], new_layer("Roofs", 4, 3, Depth.ABOVE_ACTORS)])
    saved(document, route)
    document.commit("Start", document.project.with_settings(start=Start(map=route.id, position=(1, 2))))
    saved(document, route.evolve(name="route 9", markers=(WELL,)))

    file = tmp_path / f"maps/route 9.{dialect.syntax}"
    assert {each.name for each in file.parent.iterdir()} == {file.name, f"town.{dialect.syntax}"}
    assert [layer["cells"] for layer in read_map(file)["layers"]] == [{(1, 2): ("stone", 3, 0)}, {}]
    assert (
        dialect.syntax != "tmx"
        or b'\r\n\t\t<data encoding="base64" compression="gzip">\r\n' in file.read_bytes()
    )
    project = TiledFolderDocument(tmp_path).project
    back = project.maps[project.settings.start.map]
    assert (back.name, back.markers, back.tiles[1].depth) == ("route 9", (WELL,), Depth.ABOVE_ACTORS)


def test_a_renamed_map_keeps_its_file_and_a_deleted_one_can_come_back(maps):
    before, document = files_in(maps), TiledFolderDocument(maps)
    town, cave = (named(document.project.maps, name) for name in ("town", "cave"))
    document.commit("Delete", document.project.swap(maps=document.project.maps.without(cave.id)))
    saved(document, town.evolve(name="Oakhaven"))
    assert [each.name for each in TiledFolderDocument(maps).project.maps.values()] == ["Oakhaven"]
    assert [file.name for file in maps.glob("*.tmx")] == ["town.tmx"]
    document.go_to(0)
    document.save()
    assert files_in(maps) == before


def test_an_edit_of_a_tileset_outside_is_kept_apart_and_one_inside_is_written(maps):
    art = files_in(maps.parent / "art")
    for folder, is_outside in ((maps, True), (maps.parent, False)):
        document = TiledFolderDocument(folder)
        grass = named(document.project.tilesets, "grass")
        grass = put_tiles(
            grass, [grass.stored(OrderedPair(2, 1)).evolve(bush=True, properties={"wet": True})]
        )
        assert saved(document, grass).kept_apart == ["grass"] * is_outside
        assert (files_in(maps.parent / "art") == art) == is_outside
        assert TiledFolderDocument(folder).project.tilesets[grass.id] == grass
    assert b'<property name="wet" type="bool" value="true"/>' in (maps.parent / "art/grass.tsx").read_bytes()


def test_a_tileset_that_is_made_here_gets_a_file_in_the_folder(maps, tmp_path):
    write_tileset(tmp_path, "lava")
    document, cut = TiledFolderDocument(maps), Sheet(art_path="", art_resolution=(16, 16))
    project, lava = add_sheet(document.project, "Lava", read_picture(tmp_path / "lava.png"), cut)
    town, lava = (
        named(project.maps, "town"),
        put_tiles(lava, [lava.stored(OrderedPair(0, 0)).evolve(passability=9)]),
    )
    document.commit("Add", project)
    saved(document, lava, painted(town, town.tiles[0], (0, 0), lava.id, 6))
    assert read_map(maps / "town.tmx")["layers"][0]["cells"][0, 0] == ("Lava", 6, 0)
    again = TiledFolderDocument(maps)
    back = named(again.project.tilesets, "Lava")
    assert (back.swap(id=lava.id), again.damaged) == (lava, {})
    assert again.project.assets[back.sheet.art_path] == (tmp_path / "lava.png").read_bytes()


def test_changes_on_disk_join_unsaved_edits_and_are_never_overwritten(maps):
    document, file = TiledFolderDocument(maps), maps / "town.tmx"
    town = named(document.project.maps, "town")
    sign = MapObject(id="sign-abc123", name="sign", position=(0, 0), layer=town.object_layers[0].id)
    saved(document, put_part(town, sign))
    document.commit(
        "Paint", document.project.put(put_part(stroke(document.project), sign.evolve(name="post")))
    )
    file.write_text(
        file.read_text().replace('"gate"', '"portal"').replace('name="sign"', 'name="sign" mood="odd"')
    )
    with pytest.raises(ChangedMeanwhileError):
        document.save()
    assert [document.file_of(path) for path in take_in(document)] == ["town.tmx"]
    document.save()
    assert not document.project.conflicts
    assert '<object id="50" name="post" mood="odd"' in file.read_text()
    assert '"portal"' in file.read_text()
    assert read_map(file)["layers"][0]["cells"][0, 0] == ("stone", 5, 0)

    write_map(maps / "hut.tmx", tilesets="../art")
    (maps / "cave.tmx").unlink()
    take_in(document)
    assert (sorted(each.name for each in document.project.maps.values()), document.modified) == (
        ["hut", "town"],
        False,
    )


def test_a_change_to_another_map_keeps_undo_exact_and_repainted_art_comes_in(maps):
    before, document = files_in(maps), TiledFolderDocument(maps)
    town = named(document.project.maps, "town")
    saved(document, town.evolve(objects=town.objects[1:], markers=(WELL,)))
    (maps / "cave.tmx").write_bytes(before["cave.tmx"].replace(b"lever", b"crank"))
    take_in(document)
    document.undo()
    document.save()
    assert files_in(maps) == before | {"cave.tmx": before["cave.tmx"].replace(b"lever", b"crank")}

    write_tileset(maps.parent / "art", "marble")
    (maps.parent / "art/marble.png").replace(maps.parent / "art/stone.png")
    take_in(document)
    art = document.project.assets[named(document.project.tilesets, "stone").sheet.art_path]
    assert (art, document.modified) == ((maps.parent / "art/stone.png").read_bytes(), False)


def test_a_collision_layer_that_is_named_in_tiled_blocks_at_once(maps):
    document = TiledFolderDocument(maps)
    (maps / "cave.tmx").write_text((maps / "cave.tmx").read_text().replace('"Ground"', '"Collision"', 1))
    take_in(document)
    assert [row.layer for row in document.project.settings.mapping] == ["Collision"]
    assert not document.modified


def test_what_was_added_to_an_infinite_map_stays_on_its_tiles_when_the_map_grows(tmp_path):
    file = write_map(tmp_path / "town.tmx", Dialect(infinite=True))
    document = TiledFolderDocument(tmp_path)
    saved(document, named(document.project.maps, "town").evolve(markers=(WELL,)))
    file.write_text(file.read_text().replace('x="0" y="16" width', 'x="-32" y="-16" width'))
    assert named(TiledFolderDocument(tmp_path).project.maps, "town").markers[0].position == (17, 17)


def test_a_map_that_cannot_be_read_is_named_and_left_untouched(maps, capsys):
    document, whole = TiledFolderDocument(maps), (maps / "cave.tmx").read_bytes()
    (maps / "cave.tmx").write_bytes(whole[:300])
    take_in(document)
    assert (list(document.damaged), len(document.project.maps)) == (["cave.tmx"], 2)
    with pytest.raises(FileError, match=r"cave\.tmx: it is damaged"):
        saved(document, stroke(document.project, "cave"))

    fresh = TiledFolderDocument(maps)
    saved(fresh, stroke(fresh.project), new_map("cave", 2, 2))
    assert (maps / "cave.tmx").read_bytes() == whole[:300]
    assert main(["info", str(maps)]) == 0
    printed = capsys.readouterr()
    assert ("town" in printed.out, "cave.tmx, line" in printed.err) == (True, True)
    assert main(["check", str(maps)]) == 1
    assert main(["render", str(maps), "town", "-o", str(maps.parent / "town.png")]) == 0

    (maps / "cave.tmx").write_bytes(whole)
    take_in(document)
    document.save()
    assert read_map(maps / "cave.tmx")["layers"][0]["cells"][0, 0] == ("stone", 5, 0)


def test_damaged_data_of_our_own_is_not_overwritten(maps):
    document = TiledFolderDocument(maps)
    saved(document, named(document.project.maps, "town").evolve(markers=(WELL,)))
    (file,) = (maps / "tilewright/additions").iterdir()
    file.write_text(file.read_text().replace("position", "posture"))
    before, document = file.read_bytes(), TiledFolderDocument(maps)
    with pytest.raises(FileError, match="it is damaged"):
        saved(document, named(document.project.maps, "town").evolve(wraps="down"))
    assert file.read_bytes() == before


def test_a_save_that_is_refused_or_cut_short_changes_nothing(maps, monkeypatch):
    before, document = files_in(maps), TiledFolderDocument(maps)
    first = document.project
    (maps / "town.tmx").chmod(0o444)
    with pytest.raises(FileError, match=r"town\.tmx: it is read-only"):
        saved(document, stroke(first), stroke(first, "cave"))
    assert files_in(maps) == before

    (maps / "town.tmx").chmod(0o644)
    replace = atomic.Path.replace

    def killed(source, target):
        if target.name == "town.tmx":
            raise KeyboardInterrupt
        return replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(atomic.Path, "replace", killed)
        document.save()
    assert (maps / "cave.tmx").read_bytes() != before["cave.tmx"]
    again = TiledFolderDocument(maps)
    assert again.project.maps == first.maps
    again.save()
    assert files_in(maps) == before


def test_the_journal_and_the_backups_work(maps, tmp_path):
    before, document = files_in(maps), TiledFolderDocument(maps)
    backups = Backups(tmp_path / "backups", maps)
    backups.make()
    route = new_map("route", 3, 3)
    saved(document, route, stroke(document.project))
    route = painted(route, route.tiles[0], (0, 0), named(document.project.tilesets, "stone").id, 1)
    JournalWriter(tmp_path / "j").write(maps, document.saved, document.project.put(route), document.aliases)

    unsaved = read_journal(tmp_path / "j")
    document = TiledFolderDocument(maps, aliases=unsaved.aliases)
    document.commit("Recover", unsaved.applied_to(document.project))
    document.save()
    assert not document.project.conflicts
    assert read_map(maps / "route.tmx")["layers"][0]["cells"] == {(0, 0): ("stone", 1, 0)}
    (maps / "cave.tmx").unlink()
    document = TiledFolderDocument(maps)
    document.commit("Restore", backups.load(backups.listed()[0], {}, document.project_in))
    document.save()
    assert {path: content for path, content in files_in(maps).items() if path.endswith(".tmx")} == before


def test_a_moved_folder_is_followed_and_save_as_makes_a_project_that_still_has_the_files(maps, tmp_path):
    document = TiledFolderDocument(maps)
    moved = maps.rename(maps.with_name("levels"))
    if not document.follow_folder():
        document.move_to(moved)
    saved(document, stroke(document.project)).save(tmp_path / "project")
    assert not document.is_in_place
    export_folder(Document.open(tmp_path / "project").project, "tiled", tmp_path / "out")
    assert files_in(tmp_path / "out") == files_in(maps.parent)


def test_exporting_a_folder_that_is_open_in_place_gives_its_own_files(maps, tmp_path):
    assert main(["export", str(maps), "--to", "tiled", "-o", str(tmp_path / "out")]) == 0
    assert files_in(tmp_path / "out") == files_in(maps.parent)


def test_dropping_a_folder_opens_it_and_importing_again_asks(maps, tmp_path):
    session = new_session(data_folder=tmp_path / "data")
    take_dropped(session, [maps])
    session.document.commit("Paint", session.project.put(stroke(session.project)))
    run(session, "file.save")
    assert read_map(maps / "town.tmx")["layers"][0]["cells"][0, 0] == ("stone", 5, 0)

    run(session, "file.close")
    for answers, count in (((), 1), (("Update",), 1), (("Add as new",), 2)):
        session.prompts.answers = [*answers, (None, False), None]
        import_paths(session, [maps / "town.tmx"])
        assert len(session.project.maps) == count


def test_a_journal_that_a_stranger_left_reaches_no_other_file(maps):
    (maps / "notes.txt").write_text("mine")
    (work := maps / ".tilewright/save").mkdir(parents=True)
    (work / "journal.json").write_text(json.dumps([["notes.txt", False, atomic._digest(b"mine")]]))
    shutil.copy(maps / "town.tmx", maps.parent / "elsewhere.tmx")
    make_link(maps / "link.tmx", maps.parent / "elsewhere.tmx")
    document = TiledFolderDocument(maps)
    saved(document, stroke(document.project))
    assert ((maps / "notes.txt").read_text(), list(document.damaged)) == ("mine", ["link.tmx"])
