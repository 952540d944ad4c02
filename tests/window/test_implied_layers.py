"""Until a layer is clicked, tools take a house or a tree and leave the grass under it."""

import pytest
from PyQt6.QtCore import Qt

from engine.commands.dialogue import Say
from tests.window.newcomer import add, begin, lay_grass

TREE, HOUSE = (15, 10), (5, 4)


@pytest.fixture
def village(launch):
    designer = launch()
    begin(designer)
    lay_grass(designer)
    designer.turn_to("Prefabs")
    for name, cell in (("Red house", HOUSE), ("Cherry tree", TREE)):
        designer.in_gallery(designer.bench.palettes.prefabs.gallery, name)
        designer.on_map(cell)
    return designer


def tiled(game_map, name):
    (cells,) = [layer.cells for layer in game_map.tiles if layer.name == name]
    return {(x, y) for x in range(20) for y in range(15) if cells.get(x, y)}


def raised(game_map):
    return tiled(game_map, "Objects") | tiled(game_map, "Overhead")


def house_of(game_map):
    return {(x, y) for x, y in raised(game_map) if x < 10}


def holes(game_map):
    return 20 * 15 - len(tiled(game_map, "Ground"))


def sweep(left, top, right, bottom):
    return [(x, y) for y in range(top, bottom + 1) for x in (left, right)]


def take_grass(designer):
    designer.turn_to("Tiles")
    designer.in_palette((0, 0))


def test_the_eraser_takes_a_whole_tree_and_no_grass_even_from_beside_it(village):
    house = house_of(village.map)
    assert raised(village.map) > house
    village.press("E")
    village.on_map(*sweep(12, 7, 18, 13))
    assert (raised(village.map), holes(village.map)) == (house, 0)
    village.on_map((12, 7))
    assert (village.hint, holes(village.map)) == (
        "To erase the ground itself, first take up a ground tile.",
        0,
    )
    village.click_row(village.bench.layers, "Ground")
    village.on_map(HOUSE)
    assert (raised(village.map), holes(village.map)) == (house, 1)


def test_with_ground_in_hand_the_first_cell_of_the_stroke_decides(village):
    before = village.map
    assert not before.overrides.is_empty()
    take_grass(village)
    village.press("E")
    village.on_map(HOUSE, *sweep(1, 0, 9, 8))
    assert (house_of(village.map), holes(village.map)) == (set(), 0)
    assert village.map.overrides.is_empty() and (village.map.events, village.map.markers) == ((), ())
    village.on_map((13, 10), TREE)
    assert (raised(village.map), holes(village.map)) == (raised(before) - house_of(before), 3)


def test_a_house_moves_with_its_door_and_leaves_no_hole(village):
    before = village.map
    village.press("R")
    village.on_map(min(house_of(before)), max(house_of(before)))  # which leaves out the doorstep
    village.on_map(HOUSE, (6, 4))
    village.on_map((6, 4), (6, 6))
    assert house_of(village.map) == {(x + 1, y + 2) for x, y in house_of(before)}
    assert village.map.tiles[0] == before.tiles[0]
    for now, then in ((village.map.events, before.events), (village.map.markers, before.markers)):
        assert [t.position for t in now] == [(t.position.x + 1, t.position.y + 2) for t in then] != []
    village.press("Ctrl+Z", "Ctrl+Z")
    assert village.map is before


def test_delete_takes_the_tree_and_only_then_the_grass(village):
    village.press("R")
    village.on_map((13, 8), (17, 12))
    village.press("Del")
    assert (raised(village.map), holes(village.map)) == (house_of(village.map), 0)
    village.press("Del")
    assert holes(village.map) == 25


def test_bare_ground_that_is_moved_under_a_tree_stays_what_is_moved(village):
    before = village.map
    village.press("R")
    village.on_map((11, 10), (12, 11))
    village.on_map((11, 10), TREE)
    village.on_map(TREE, (15, 2))
    assert (raised(village.map), holes(village.map)) == (raised(before), 4)


def test_undo_and_redo_say_what_they_did_and_the_saved_step_keeps_its_mark(village):
    history = village.bench.history.model()

    def mark():
        return history.data(history.index(history.rowCount() - 1), Qt.ItemDataRole.DecorationRole).cacheKey()

    village.press("Ctrl+S")
    saved = mark()
    village.press("Ctrl+Z")
    assert (village.hint, mark()) == ("Undone: Stamp Cherry tree", saved)
    village.press("Ctrl+Z", "Ctrl+Y")
    assert village.hint == "Redone: Stamp Red house"


@pytest.mark.parametrize(("key", "mode"), [(None, "Events mode (F7)"), ("Iron key", "Entities mode (F8)")])
def test_the_eraser_leaves_a_door_that_leads_somewhere_and_says_so(village, key, mode):
    outside = village.map.id
    village.press("F7")
    add(village, "Interior", HOUSE, lambda fields: key and village.choose(fields["key"].box, key))
    village.click_row(village.bench.maps, village.project.maps[outside].name)
    before = village.map
    village.press("F5", "E")
    village.on_map(HOUSE, *sweep(1, 0, 9, 8))
    after = village.map
    assert (house_of(after), after.events, after.actors, after.markers) == (
        set(),
        before.events,
        before.actors,
        before.markers,
    )
    assert village.hint.endswith(f"is still there. Delete it in {mode}.")


def test_the_layers_panel_shows_who_chooses_and_hands_the_choice_back(village):
    before, switch = village.map, village.window.menus.actions["layer.auto"]
    assert switch.isChecked()
    village.click_row(village.bench.layers, "Ground")
    village.press("R")
    village.on_map((2, 1), (8, 7))
    village.on_map(HOUSE, (6, 4))
    assert (switch.isChecked(), raised(village.map), holes(village.map)) == (False, raised(before), 7)
    assert village.hint.startswith("Only Ground has moved.")
    village.press("Ctrl+Z")
    village.click_button(village.bench.panels["Layers"], "Choose layers for me")
    village.on_map(HOUSE, (6, 4))
    assert (house_of(village.map), holes(village.map)) == ({(x + 1, y) for x, y in house_of(before)}, 0)


def test_the_eraser_leaves_a_door_whose_words_the_designer_wrote(village):
    (door,) = village.map.events
    door = door.evolve(pages=(door.pages[0].evolve(script=(Say(text="Gone fishing."),)),))
    village.session.put("Write", village.map.evolve(events=(door,)))
    village.press("E")
    village.on_map(HOUSE, *sweep(1, 0, 9, 8))
    assert (house_of(village.map), village.map.events) == (set(), (door,))
