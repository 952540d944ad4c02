"""A resize leaves nothing of ours in a folder until something of ours names a cell."""

import pytest

from editor.document.edits.reframing import MapFrame, reframe
from editor.formats.tiled.in_place.document import TiledFolderDocument
from editor.recovery.journal import JournalWriter, read_journal
from engine.model.actors import Start
from engine.model.geometry import OrderedPair
from tests.formats.test_in_place import stroke, take_in
from tests.formats.test_in_place_copies import opened
from tests.formats.test_round_trip import files_in
from tests.formats.tiled_by_hand import write_map, write_tileset

pytestmark = pytest.mark.slow


@pytest.fixture
def resized(tmp_path):
    write_map(tmp_path / "game/town.tmx")
    document, town = opened(tmp_path / "game")
    document.commit("Resize", reframe(document.project, town, MapFrame(OrderedPair(9, 7), OrderedPair(2, 1))))
    document.save()
    return document


def test_a_resize_changes_the_maps_file_alone(resized):
    assert not (resized.folder / "tilewright").exists()
    assert opened(resized.folder)[1].size == (9, 7)


@pytest.mark.parametrize("what", ["the map", "another file"])
def test_unsaved_strokes_and_the_start_stay_put_when_files_change(resized, what):
    resized.commit("Paint", project := resized.project.put(stroke(resized.project)))
    file = resized.folder / "town.tmx"
    if what == "the map":
        file.write_text(file.read_text().replace("lever", "crank"))
    else:
        write_tileset(resized.folder, "lava")
    take_in(resized)
    resized.save()
    assert opened(resized.folder)[1].tiles == next(iter(project.maps.values())).tiles
    assert (resized.project.settings.start.map, dict(resized.project.conflicts)) == (
        project.settings.start.map,
        {},
    )
    assert not (resized.folder / "tilewright").exists()


def test_a_start_that_is_set_later_opens_on_its_cell(resized):
    before, start = files_in(resized.folder), Start(map=next(iter(resized.project.maps)), position=(3, 3))
    resized.commit("Start", resized.project.with_settings(start=start))
    resized.save()
    assert opened(resized.folder)[0].project.settings.start == start
    resized.undo()
    resized.save()
    assert files_in(resized.folder) == before


def test_strokes_after_it_are_recovered_on_their_cells(resized, tmp_path):
    town = stroke(resized.project)
    JournalWriter(tmp_path / "j").write(
        resized.folder, resized.saved, resized.project.put(town), resized.aliases
    )
    unsaved = read_journal(tmp_path / "j")
    recovered = unsaved.applied_to(TiledFolderDocument(resized.folder, aliases=unsaved.aliases).project)
    assert (recovered.maps[town.id], dict(recovered.conflicts)) == (town, {})
