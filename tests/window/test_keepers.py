"""Shopkeepers and others in the doorway of a stamped house."""

import pytest

from editor.document.edits.houses import doorsteps
from editor.document.edits.map_edits import put_part
from editor.document.edits.thing_edits import place_start
from engine.commands.dialogue import Say
from engine.model.geometry import Compass
from tests.window.newcomer import add, begin_with
from tests.worlds import Game, N


@pytest.fixture
def street(launch):
    return begin_with(launch(), "Shop", (5, 4))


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


@pytest.mark.parametrize("order", [("Shop", "Interior"), ("Interior", "Shop"), ("Inn", "Interior", "Shop")])
@pytest.mark.parametrize(("across", "down"), [(0, 0), (1, -2)])
def test_a_shop_is_walked_into_in_whichever_order_it_is_made(street, order, across, down):
    before, outside, (door,) = street.project, street.map, street.map.events
    for title in order:
        street.click_row(street.bench.maps, outside.name)
        add(street, title, (door.position.x + across, door.position.y + down))
    room = street.map
    assert (room.name, len({keeper.position for keeper in room.actors})) == ("House", len(order) - 1)
    street.click_row(street.bench.maps, outside.name)
    assert (street.map.actors, [each.position for each in street.map.events]) == ((), [door.position])
    game = walk_up(street, door).wait(40).walk(N, N, N)
    assert (game.party.map_id, game.seat.busy) == (room.id, False)
    assert game.act().seat.busy
    street.press(*["Ctrl+Z"] * len(order))
    assert street.project is before


def test_a_keeper_goes_in_through_a_locked_door_but_not_out_by_the_mat(street):
    outside, (door,) = street.map, street.map.events
    add(street, "Interior", door.position)
    (mat,) = street.map.events
    add(street, "Inn", mat.position)
    assert (street.map.name, street.map.actors[0].position) == ("House", mat.position)
    street.click_row(street.bench.maps, outside.name)
    add(street, "Locked door", door.position)
    add(street, "Shop", (door.position.x, door.position.y - 2))
    assert (street.hint, street.map.name) == ("Shopkeeper stands inside, on House.", "House")
    assert street.session.selected_thing.name == "Shopkeeper"


def test_a_doorstep_goes_along_with_a_house_whose_door_is_a_keeper(street):
    (door,), (step,) = street.map.events, street.map.markers
    add(street, "Shop", door.position)
    assert doorsteps(street.project, street.map, {door.position}) == [step]


@pytest.mark.parametrize(("down", "warned"), [(0, True), (2, False)])
def test_the_dialog_warns_of_a_wall(street, down, warned):
    (door,) = street.map.events

    def cancel(dialog):
        assert dialog.remark.text().startswith("This cell is solid") is warned
        street.click_button(dialog, "Cancel")

    street.click_button(street.bench.palettes, "Chest")
    with street.answering(cancel):
        street.on_map((door.position.x + 1, door.position.y + down))
