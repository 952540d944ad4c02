import pytest
from PyQt6.QtWidgets import QApplication, QLabel

from editor.ui.forms.form import new_form, shown_fields
from engine import Compass
from engine.commands.base import EventCommand
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.flow import If
from engine.commands.members import ChangeHp
from engine.commands.switches import SetSwitch
from engine.model.actors import Intelligence
from engine.model.geometry import Edges
from engine.model.scripts import Condition
from tests.window.designer import CTRL
from tests.worlds import place

MEMBERS = [member for family in (EventCommand, Condition, Intelligence) for member in family.kinds().values()]


@pytest.fixture
def scripting(designer):
    designer.press("F7")
    designer.double_click((3, 3))
    return designer


def script(designer):
    return designer.map.events[0].pages[0].script


def test_every_declaration_has_help_a_summary_and_a_form(designer):
    form = new_form(designer.session)
    for member in MEMBERS:
        form.show_values([member()])
        assert list(form.editors) == list(shown_fields(member))
        assert all(editor.toolTip() for editor in form.editors.values())
        assert member.__doc__
        assert issubclass(member, Intelligence) or member().summary(designer.project)


def test_many_tiles_are_edited_at_once_and_keep_their_differences(designer):
    def tiles():
        return [designer.project.tilesets["tiles"].tile(place(symbol)) for symbol in "#|L"]

    designer.in_palette(place("|"), place("L"))
    designer.in_palette(place("#"), modifiers=CTRL)
    assert (designer.bench.inspector.heading.text(), designer.field("passability").box.currentIndex()) == (
        "3 tiles",
        -1,
    )
    designer.replace_text(designer.field("description").line, "hot rock")
    designer.choose(designer.field("passability").box, "Ship")
    pad = designer.field("edges").pad
    designer.click(pad, pad.point_of(Compass.WEST))
    designer.click(designer.field("specials").add)
    designer.pick_entry("Lava")
    assert {(tile.description, tile.passability, tile.specials) for tile in tiles()} == {
        ("hot rock", 2, ("lava",))
    }
    west, east = Edges.fence(Compass.WEST), Edges.fence(Compass.EAST)
    assert [tile.edges for tile in tiles()] == [west, west | east, west]
    assert designer.steps == ["Change description", "Change passability", "Change edges", "Change specials"]


def test_undo_while_typing_goes_through_the_one_history(scripting):
    scripting.add_command("Say")
    scripting.type("Be free")
    assert (script(scripting), scripting.session.tools.tool.name) == ((Say(text="Be free"),), "SELECT")
    scripting.press("Ctrl+Z")
    assert (script(scripting), scripting.field("pages", "script", "text").text.toPlainText()) == (
        (Say(),),
        "",
    )


def test_a_branch_is_built_with_a_switch_made_on_the_spot(scripting):
    scripting.add_command("If")
    with scripting.answering(scripting.entering("Gate open")):
        scripting.choose(scripting.field("pages", "script", "condition", "switch").box, "New switch")
    scripting.add_command("Set switch")
    scripting.choose(scripting.field("pages", "script", "switch").box, "Lever")
    (gate,) = scripting.project.switches.keys() - {"lever"}
    assert script(scripting) == (If(condition=SwitchIs(switch=gate), then=(SetSwitch(switch="lever"),)),)
    assert scripting.field("pages", "script").tree.topLevelItem(0).text(0) == "If Gate open is on"
    scripting.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (script(scripting), list(scripting.project.switches)) == ((If(),), ["lever"])


def test_commands_are_moved_duplicated_and_deleted_by_keyboard(scripting):
    scripting.add_command("Say")
    scripting.add_command("Change HP")
    scripting.click_row(scripting.field("pages", "script").tree, "Hurt")
    scripting.press("Alt+Up", "Ctrl+D")
    assert script(scripting) == (ChangeHp(), ChangeHp(), Say())
    scripting.press("Del")
    assert script(scripting) == (ChangeHp(), Say())


def test_a_mention_shows_a_name_and_stores_an_id(scripting):
    scripting.add_command("Say")
    scripting.type("Hi ")
    scripting.click_button(scripting.field("pages", "script", "text"), "Insert a name or a value")
    scripting.pick_entry("Character")
    scripting.pick_entry("Ada")
    scripting.type("!")
    assert (scripting.field("pages", "script", "text").text.toPlainText(), script(scripting)[0].text) == (
        "Hi {Ada}!",
        "Hi {character:ada}!",
    )


def test_the_party_is_edited_from_its_start(designer):
    designer.press("F8")
    designer.on_map((0, 0))
    designer.choose(designer.field("travel_power").box, "Boat")
    designer.click_button(designer.field("members"), "Move up")
    assert (designer.project.settings.party.members, designer.project.settings.party.travel_power) == (
        ("bo", "ada"),
        1,
    )
    designer.click(designer.field("members").add)
    with designer.answering(designer.entering("Cy")):
        designer.pick_entry("New character…")
    designer.choose(designer.window.database.inspector.form.editors["sprite"].box, "Doll")
    last = designer.project.characters[designer.project.settings.party.members[-1]]
    assert (last.name, last.sprite) == ("Cy", "doll")


def test_properties_are_added_and_a_clash_is_refused_in_words(designer):
    for name in ("depth", "depth"):
        designer.click(designer.field("properties").add)
        designer.pick_entry("Text")
        designer.type(name)
        designer.press("Return")
    assert designer.map.properties == {"depth": "", "property 1": ""}
    assert (
        designer.bench.inspector.refusal.text()
        == "Properties was not changed: each property needs a name of its own."
    )


def test_names_show_as_typed(designer):
    name = "<b>x</b> & y"
    designer.replace_text(designer.field("name").line, name)
    assert designer.bench.tabs.tabText(0) == name.replace("&", "&&")
    assert designer.bench.maps.topLevelItem(0).text(0) == name
    labels = [label for label in designer.window.findChildren(QLabel) if label.text()]
    assert {label.textFormat().name for label in labels} == {"PlainText"}


def test_a_line_is_cut_and_pasted_into_a_branch_and_its_event_stays(scripting):
    scripting.add_command("Say")
    scripting.add_command("If")
    tree = scripting.field("pages", "script").tree
    scripting.click_row(tree, "Say")
    scripting.press("Ctrl+X")
    scripting.press("Ctrl+Shift+O")
    scripting.press("Ctrl+V")
    assert script(scripting) == (If(otherwise=(Say(),)),)


def test_a_line_is_pasted_although_an_event_was_copied_too(scripting):
    scripting.bench.canvas.setFocus()
    scripting.press("Ctrl+C")
    assert scripting.window.menus.actions["edit.paste"].isEnabled()
    scripting.add_command("Say")
    scripting.click_row(scripting.field("pages", "script").tree, "Say")
    scripting.press("Ctrl+C", "Ctrl+V")
    assert script(scripting) == (Say(), Say())
    assert len(scripting.map.events) == 1


def test_undo_in_a_search_line_is_the_projects(designer):
    before = designer.project
    designer.replace_text(designer.field("name").line, "Moor")
    designer.press("Ctrl+Alt+F")
    designer.type("moo")
    assert QApplication.focusWidget().text() == "moo"
    designer.press("Ctrl+Z")
    assert designer.project is before


def test_tab_follows_the_layout_of_a_rebuilt_form(scripting):
    scripting.add_command("Say")
    scripting.add_command("Change HP")
    scripting.press("Shift+Tab")
    assert scripting.field("pages", "script").tree.hasFocus()
