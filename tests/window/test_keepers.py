"""Shopkeepers and others in the doorway of a stamped house."""

import pytest

from editor.document.edits.map_edits import put_part
from editor.document.edits.thing_edits import place_start
from engine.commands.dialogue import Say
from engine.model.geometry import Compass
from tests.window.newcomer import add, begin, lay_grass
from tests.worlds import Game, N


@pytest.fixture
def street(launch):
    designer = launch()
    begin(designer)
    lay_grass(designer)
    designer.turn_to("Prefabs")
    designer.in_gallery(designer.bench.palettes.prefabs.gallery, "Shop")
    designer.on_map((5, 4))
    designer.press("F8")
    return designer


def walk_up(designer, door):
    return Game(place_start(designer.project, designer.map, door.position.towards(Compass.SOUTH))).walk(N)


@pytest.mark.parametrize(("across", "down"), [(0, 0), (-1, 0), (1, -2)])
def test_a_shopkeeper_stands_in_the_doorway_in_place_of_the_locked_door(street, across, down):
    before, (door,) = street.project, street.map.events
    assert walk_up(street, door).read() == ["The door is locked."]
    add(street, "Shop", (door.position.x + across, door.position.y + down))
    assert [entity.position for entity in street.map.actors] == [door.position]
    game = walk_up(street, door)
    assert not game.seat.busy
    assert game.act().seat.busy
    street.press("Ctrl+Z")
    assert street.project is before


def test_an_innkeeper_on_the_doorstep_leaves_the_door(street):
    (door,), (step,) = street.map.events, street.map.markers
    add(street, "Inn", step.position)
    assert (street.map.events, street.map.actors[0].position) == ((door,), step.position)


def test_a_new_person_replaces_the_door_too(street):
    (door,) = street.map.events
    street.double_click(door.position.towards(Compass.SOUTH).towards(Compass.SOUTH))
    assert street.map.events == (door,)
    street.click_button(street.bench.toolbar, "NPC")
    street.on_map(door.position)
    assert (street.map.events, len(street.map.actors)) == ((), 2)


def test_a_door_that_was_rewritten_stays_and_the_dialog_says_so(street):
    (door,) = street.map.events
    door = door.evolve(pages=(door.pages[0].evolve(script=(Say(text="Back at noon."),)),))
    street.give(put_part(street.map, door))
    street.press("F8")

    def accept(dialog):
        assert dialog.remark.text().startswith("The event “Door” stays on this cell")
        street.click(dialog.ok)

    street.click_button(street.bench.palettes, "Shop")
    with street.answering(accept):
        street.on_map(door.position)
    assert street.map.events == (door,)
