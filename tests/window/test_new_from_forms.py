"""What a script's forms make, find and show."""

import pytest
from PyQt6.QtWidgets import QLabel

from engine.commands.members import ChangeMembers
from engine.commands.stage import Tint
from engine.model.items import Role
from engine.model.scripts import SpecialEvent, Trigger
from tests.worlds import place


@pytest.fixture
def scripting(designer):
    designer.press("F7")
    designer.double_click((3, 3))
    return designer


def script(designer):
    return designer.map.events[0].pages[0].script


def make(designer, box, name):
    with designer.answering(designer.entering(name)):
        designer.choose(box, "New ")


def test_an_item_made_from_a_condition_is_a_key_item_and_one_made_to_be_given_is_not(scripting):
    scripting.choose(scripting.field("pages", "condition").box, "Item")
    make(scripting, scripting.field("pages", "condition", "item").box, "Seal")
    scripting.add_command("Change items")
    make(scripting, scripting.field("pages", "script", "item").box, "Bun")
    roles = {item.name: item.role for item in scripting.project.items.values()}
    assert (roles["Seal"], roles["Bun"]) == (Role.KEY_ITEM, Role.CONSUMABLE)


def test_a_new_shared_event_runs_only_when_called(scripting):
    scripting.add_command("Call")
    make(scripting, scripting.field("pages", "script", "event").box, "Finale")
    assert scripting.project.events[script(scripting)[0].event].trigger is Trigger.CALLED
    assert SpecialEvent(id="old", name="").trigger is Trigger.ENTER


def test_a_shared_event_that_a_tile_is_given_fires_there(designer):
    designer.give(SpecialEvent(id="sting", name="Sting", trigger=Trigger.CALLED))
    before = designer.project
    designer.in_palette(place("#"))
    designer.click(designer.field("specials").add)
    designer.pick_entry("Sting")
    assert designer.project.events["sting"].trigger is Trigger.ENTER
    assert "sting" in designer.project.events_on_tiles
    designer.press("Ctrl+Z")
    assert designer.project is before


def test_change_party_finds_change_members(scripting):
    scripting.add_command("change party")
    assert script(scripting) == (ChangeMembers(),)


@pytest.mark.parametrize(("command", "advice"), [("Pan", "What to look at."), ("Walk to", "Where it goes.")])
def test_a_place_picker_says_what_it_picks_for(scripting, command, advice):
    def answer(dialog):
        assert dialog.windowTitle() == f"Pick a place for “{command}”"
        assert advice in [each.text() for each in dialog.findChildren(QLabel)]
        scripting.drag(dialog.view, (2, 1))
        scripting.click_button(dialog, "Use this cell")

    scripting.add_command(command)
    with scripting.answering(answer):
        scripting.click_button(scripting.field("pages", "script", "marker"), "Pick on a map")
    assert scripting.project.find_marker(script(scripting)[0].marker)[1].position == (2, 1)


def test_a_tint_is_picked_from_presets_and_shows_on_the_canvas_while_its_form_is_open(scripting):
    plain = scripting.colour_at((5, 4))
    scripting.add_command("Tint")
    scripting.choose(scripting.field("pages", "script", "colour").box, "Dusk")
    assert script(scripting) == (Tint(colour="#e89c78"),)
    multiplied = [own * tint / 255 for own, tint in zip(plain, (0xE8, 0x9C, 0x78), strict=True)]
    assert scripting.colour_at((5, 4)) == pytest.approx(multiplied, abs=1.5)
    scripting.press("Esc")
    assert scripting.colour_at((5, 4)) == plain
    scripting.press("Return")
    assert scripting.colour_at((5, 4)) != plain
    scripting.session.select(None)
    scripting.settle()
    assert scripting.colour_at((5, 4)) == plain
