"""Events and doors are dragged out over several cells."""

from editor.document.edits.map_edits import area_of
from engine import load
from engine.commands.party import Transfer
from engine.model.actors import Marker
from engine.model.items import Item
from tests.window.designer import CTRL, SHIFT
from tests.worlds import E, Game, S, event, npc


def areas(designer):
    return [area_of(each) for each in designer.map.events]


def test_an_event_is_dragged_out_moved_resized_and_copied(designer, tmp_path):
    designer.menu("Place", "Event")
    designer.on_map((4, 3), (3, 2), (2, 1))
    assert areas(designer) == [(2, 1, 3, 3)]
    designer.on_map((3, 2), (5, 2), (7, 2))
    assert areas(designer) == [(5, 1, 3, 3)]
    designer.on_map((5, 1), (3, 3), modifiers=SHIFT)
    assert areas(designer) == [(3, 3, 5, 1)]
    designer.on_map((4, 3), (4, 5), modifiers=CTRL)
    assert areas(designer) == [(3, 3, 5, 1), (3, 5, 5, 1)]
    designer.replace_text(designer.field("size").boxes[0], "2\t")
    designer.press("Ctrl+S")
    assert [each.size for each in load(tmp_path / "game").maps["here"].events] == [(5, 1), (2, 1)]
    assert designer.steps[:4] == ["Add Event", "Move Event", "Resize Event", "Copy Event"]


def test_escape_drops_the_area_that_is_being_dragged_out(designer):
    designer.menu("Place", "Event")
    with designer.holding((1, 1), (3, 3)):
        designer.press("Esc")
    assert (areas(designer), designer.steps) == ([], [])


def test_whoever_stands_in_an_area_is_picked_before_it(designer):
    designer.give(designer.map.evolve(events=(event((1, 1), "enter", size=(3, 3)),), actors=(npc((2, 2)),)))
    designer.press("F7")
    picked = []
    for cell in (2, 2), (3, 3):
        designer.on_map(cell)
        picked.append(designer.session.selected_thing.name)
    assert picked == ["npc", "event"]


def test_both_ends_of_a_two_way_door_are_as_wide_as_they_were_dragged(designer):
    designer.menu("Place", "Two-way door")
    designer.on_map((0, 5), (2, 5))
    designer.on_map((7, 1), (7, 4))
    assert (areas(designer), designer.steps) == ([(0, 5, 3, 1), (7, 1, 1, 4)], ["Add a two-way door"])
    assert Game(designer.project).walk(E, E, *[S] * 5).wait(30).at == (6, 2)


def test_a_locked_door_on_a_wide_one_locks_it_in_one_step(designer):
    wide = event((1, 0), "enter", Transfer(marker="far"), size=(1, 3))
    far = Marker(id="far", name="Far", position=(6, 4))
    key = Item(id="brass", name="Brass key", role="key_item")
    designer.give(designer.map.evolve(events=(wide,), markers=(far,)), key)
    designer.menu("Place", "Locked door")
    with designer.answering(designer.clicking("Add")):
        designer.on_map((1, 2))
    assert (designer.session.selected_thing.area, designer.map.actors) == ((1, 0, 1, 3), ())
    assert Game(designer.project).walk(E).read() == ["It is locked."]
    designer.press("Ctrl+Z")
    assert designer.map.events == (wide,)
