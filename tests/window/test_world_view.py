import random
from itertools import combinations

import pytest
from PyQt6.QtCore import QPoint, Qt

from editor.ui.project.actions import open_path
from editor.ui.world import state, world_picture
from engine.commands.party import Transfer
from engine.model.actors import Marker
from engine.storage.folder import save_folder
from tests.window.test_trackpads import roll
from tests.worlds import drawn_map, event, world


def room(number, *goals):
    doors = tuple(
        event((n, 0), "enter", Transfer(marker=f"in{goal}"), name=f"d{number}-{n}")
        for n, goal in enumerate(goals)
    )
    marker = Marker(id=f"in{number}", name="In", position=(4, 5))
    return drawn_map(*["." * 8] * 6, name=f"room-number-{number}", events=doors, markers=(marker,))


@pytest.fixture
def traveller(launch, tmp_path):
    chance = random.Random(1)
    rooms = [room(0), *(room(n, chance.randrange(n)) for n in range(1, 40))]
    save_folder(world("@").put(*rooms), tmp_path / "game")
    designer = launch()
    open_path(designer.session, tmp_path / "game")
    designer.settle()
    return designer


def test_the_chosen_maps_links_stand_out_and_names_cover_no_names(traveller):
    traveller.press("Ctrl+M")
    view = traveller.bench.world
    picture = view.picture

    def choose(point):
        traveller.click(view, point)
        traveller.move(view, QPoint(1, 1))
        traveller.qtbot.waitUntil(lambda: not picture.waiting)
        shown = view.grab().toImage()
        (link,) = [each for each in picture.links if each.start.map_id == "room-number-7"]
        start = picture.cell_of(link.start).center().toPoint()
        return max(shown.pixelColor(start + QPoint(x, y)).red() for x in (-1, 0, 1) for y in (-1, 0, 1))

    dim = choose(picture.rect_of("here").center().toPoint())
    lit = choose(picture.rect_of("room-number-7").center().toPoint())
    assert picture.names.keys() > {"room-number-7", *picture.linked_to("room-number-7")}
    assert not any(one.intersects(other) for one, other in combinations(picture.names.values(), 2))
    assert dim + 80 < min(lit, choose(QPoint(1, 1)))


def test_the_layout_lasts_until_it_is_tidied(traveller, launch, tmp_path):
    traveller.press("Ctrl+M")
    first = dict(traveller.bench.world.picture.places)
    traveller.session.put("Doors", room(39, 1, 2, 3, 4))
    assert traveller.bench.world.picture.places == first
    traveller.press("Ctrl+S")
    traveller.window.close()
    again = launch()
    open_path(again.session, tmp_path / "game")
    again.press("Ctrl+M")
    assert again.bench.world.picture.places == first
    again.click_button(again.bench.world_options, "Tidy the world")
    assert (again.bench.world.picture.places != first, again.steps) == (True, [])


def test_a_large_world_is_laid_out_meanwhile_and_takes_up_what_was_edited(traveller, monkeypatch):
    monkeypatch.setattr(state, "MOST_PLACED_AT_ONCE", 10)
    traveller.window.menus.trigger("view.world")
    picture = traveller.bench.world.picture
    assert not picture.places
    traveller.session.put("Add", room(40, 3))
    traveller.qtbot.waitUntil(lambda: len(picture.places) == 42)
    assert all(traveller.bench.world.rect().contains(picture.rect_of(key).toRect()) for key in picture.places)


def test_a_crowded_picture_moves_with_the_fingers_and_is_drawn_anew_at_rest(traveller, monkeypatch):
    monkeypatch.setattr(world_picture, "_MOST_DRAWN_MOVING", 10)
    traveller.press("Ctrl+M")
    view = traveller.bench.world
    traveller.qtbot.waitUntil(lambda: not view.picture.waiting)
    spot, names = view.picture.rect_of("room-number-7").center().toPoint(), view.picture.names
    grass = view.grab().toImage().pixel(spot)
    roll(view, 40, pixels=(9, 20), phase=Qt.ScrollPhase.ScrollUpdate, at=QPoint(1, 1))
    assert (view.grab().toImage().pixel(spot + QPoint(9, 20)), view.picture.names) == (grass, names)
    traveller.qtbot.waitUntil(lambda: view.picture.names != names)
