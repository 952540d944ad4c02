import pytest

from editor.document.document import Document
from editor.shipped_projects import starter_project
from tests.formats.rpgmaker.games import blank_map, write_game
from tests.window.test_importing import drop, reading


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "Quest", maps={1: blank_map(), 2: blank_map(9)}, system={"startMapId": 2})


def test_a_game_dropped_on_the_welcome_page_opens_at_its_start_as_one_step(launch, game):
    designer = launch()
    with designer.answering(reading(designer, "An RPG Maker MV game of 2 maps.")):
        drop(designer, game)
    assert (designer.map.width, designer.project.settings.name) == (9, "Trial")
    assert (designer.steps, designer.session.document.modified) == (["Import an RPG Maker game"], True)
    designer.press("Ctrl+Z")
    assert not designer.project.maps
    designer.press("Ctrl+Y")
    assert len(designer.project.maps) == 2


def test_one_undo_gives_the_new_project_back_whose_place_a_game_took(launch, game):
    designer, before = launch(), starter_project("Mine")
    designer.session.open(Document(before))
    with designer.answering(designer.entering(game), reading(designer, "Check the terms of the art")):
        designer.menu("File", "Import an RPG Maker game…")
    assert len(designer.project.maps) == 2
    designer.press("Ctrl+Z")
    assert designer.project is before


def test_a_game_is_added_to_a_project_or_opens_as_its_own_once_edits_are_dealt_with(designer, game):
    before = designer.project
    with designer.answering(designer.clicking("Add it to this project"), reading(designer, "keeps its own")):
        drop(designer, game)
    added = designer.project
    assert (len(added.maps), added.settings) == (len(before.maps) + 2, before.settings)
    own = designer.clicking("Make it a project of its own")
    with designer.answering(own, designer.clicking("Cancel", "Save the changes")):
        drop(designer, game)
    assert designer.project is added
    with designer.answering(own, designer.clicking("Don't save"), reading(designer, "2 maps")):
        drop(designer, game)
    assert (len(designer.project.maps), designer.session.document.folder) == (2, None)


def test_a_game_of_vx_ace_is_refused_by_name(designer, tmp_path):
    (file := tmp_path / "Game.rvproj2").touch()
    with designer.answering(designer.clicking("OK", "RPG Maker VX Ace")):
        drop(designer, file)
    assert designer.steps == []
