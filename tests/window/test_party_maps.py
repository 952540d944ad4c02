"""A command's form offers only the markers and entities of the map that the party is on by then."""

import pytest

from engine.commands.entities import Face
from engine.commands.party import Transfer
from engine.commands.stage import Pan
from engine.model.actors import Marker
from tests.worlds import drawn_map, event, npc


@pytest.fixture
def scripting(designer):
    script = Pan(), Face(), Transfer(marker="well"), Pan(seconds=2, marker="well"), Face(who="rat")
    designer.give(
        drawn_map(
            "...",
            name="cellar",
            markers=(Marker(id="well", name="Well", position=(0, 0)),),
            actors=(npc((2, 0), name="rat"),),
        ),
        designer.map.evolve(
            markers=(Marker(id="yard", name="Yard", position=(1, 1)),),
            actors=(npc((5, 1), name="cat"),),
            events=(event((3, 3), "action", *script),),
        ),
    )
    designer.press("F7")
    designer.double_click((3, 3))
    return designer


def field_of(designer, line, name):
    designer.click_row(designer.field("pages", "script").tree, line)
    return designer.field("pages", "script", name)


@pytest.mark.parametrize(
    ("line", "name", "offered"),
    [
        ("Pan to the party", "marker", ["The party", "Yard", "Pick on a map…"]),
        ("Turn this entity south", "who", ["This entity", "The party", "cat"]),
        ("Transfer to cellar › Well", "marker", ["cellar › Well", "here › Yard", "Pick on a map…"]),
        ("Pan to cellar › Well", "marker", ["The party", "Well", "Pick on a map…"]),
        ("Turn rat south", "who", ["This entity", "The party", "rat"]),
    ],
)
def test_the_list_follows_the_party(scripting, line, name, offered):
    box = field_of(scripting, line, name).box
    assert [box.itemText(number) for number in range(box.count())] == offered


def test_a_place_is_picked_on_that_map_alone_in_one_undo_step(scripting):
    def pick(picker):
        assert [picker.maps.item(number).text() for number in range(picker.maps.count())] == ["cellar"]
        scripting.drag(picker.view, (1, 0))
        scripting.click(picker.ok)

    before = scripting.project
    with scripting.answering(pick):
        scripting.click_button(field_of(scripting, "Pan to cellar › Well", "marker"), "Pick on a map")
    home, marker = scripting.project.find_marker(scripting.map.events[0].pages[0].script[3].marker)
    assert (home.id, marker.position, scripting.project.maps.keys()) == ("cellar", (1, 0), before.maps.keys())
    scripting.press("Ctrl+Z")
    assert scripting.project is before
