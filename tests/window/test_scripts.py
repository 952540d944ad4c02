"""The script editor and an event's pages."""

import pytest
from PyQt6.QtCore import QPoint
from PyQt6.QtTest import QTest

from editor.ui.forms.inspector import Inspector
from engine.commands.conditions import OwnSwitchIs
from engine.commands.dialogue import Say
from engine.commands.flow import Break, If, Loop, Wait
from engine.commands.switches import SetOwnSwitch
from engine.model.items import Item
from tests.window.designer import CTRL, LEFT, PLAIN


@pytest.fixture
def scripting(designer):
    designer.press("F7")
    designer.double_click((3, 3))
    return designer


def pages(designer):
    return designer.map.events[0].pages


def add(designer, search, text=""):
    designer.type(search)
    designer.press("Return")
    designer.refocus()
    designer.type(text)


def test_a_script_is_written_by_the_keyboard_alone(scripting):
    add(scripting, "show text", "Hello")
    scripting.press("Esc")
    add(scripting, "loop")
    scripting.press("Esc", "Down")
    add(scripting, "break")
    assert pages(scripting)[0].script == (Say(text="Hello"), Loop(body=(Break(),)))


def test_typing_replaces_the_first_value_of_a_new_command(scripting):
    add(scripting, "gold", "250")
    assert pages(scripting)[0].script[0].amount == 250


def test_letters_search_a_list_that_the_keyboard_reached(designer):
    """N, E and T are keys of tools, and the first letter alone would choose “New item…”."""
    designer.give(Item(id="nettle", name="Nettle"), Item(id="nut", name="Nut"))
    designer.press("F7")
    designer.double_click((3, 3))
    tool = designer.session.tools.tool
    add(designer, "change items", "nett")
    designer.press("Return")
    assert (pages(designer)[0].script[0].item, designer.session.tools.tool) == ("nettle", tool)


def test_letters_search_a_list_that_was_clicked_and_choose_nothing_on_the_way(scripting):
    add(scripting, "if")
    scripting.choose(scripting.field("pages", "script", "condition").box, "Item")
    script, tool = pages(scripting)[0].script, scripting.session.tools.tool
    scripting.type("m")
    assert scripting.session.tools.tool is tool and pages(scripting)[0].script == script
    assert scripting.popup
    scripting.press("Esc")


def test_a_troop_made_from_a_picker_is_one_click_from_its_form(scripting):
    add(scripting, "battle")
    picker = scripting.field("pages", "script", "troop")
    with scripting.answering(scripting.entering("Boss")):
        scripting.choose(picker.box, "New troop")
    scripting.click_button(picker, "Go to it")
    database = scripting.window.database
    assert database.isVisible() and database.findChild(Inspector).form.editors["name"].line.text() == "Boss"


def test_esc_closes_a_clicked_command_before_it_clears_the_selection(scripting):
    scripting.add_command("Wait")
    scripting.press("Esc")
    script = scripting.field("pages", "script")
    scripting.click_row(script.tree, "Wait")
    assert script.form.isVisible()
    scripting.press("Esc")
    assert not script.form.isVisible() and script.isVisible()


@pytest.mark.parametrize(
    ("modifiers", "result"), [(PLAIN, (If(then=(Wait(),)),)), (CTRL, (Wait(), If(then=(Wait(),))))]
)
def test_a_command_is_dragged_into_a_branch(scripting, modifiers, result):
    scripting.add_command("Wait")
    scripting.add_command("If")
    scripting.press("Esc")
    tree = scripting.field("pages", "script").tree
    start, goal = (
        QPoint(90, tree.visualItemRect(tree.item_of(tree.rows[number].line)).top() + 4) for number in (0, 2)
    )
    QTest.mousePress(tree.viewport(), LEFT, PLAIN, start)
    scripting.move(tree.viewport(), goal, LEFT)
    QTest.mouseRelease(tree.viewport(), LEFT, modifiers, goal)
    assert pages(scripting)[0].script == result
    scripting.press("Ctrl+Z")
    assert pages(scripting)[0].script == (Wait(), If())


def test_dialogue_is_previewed_as_it_is_typed(scripting):
    scripting.add_command("Say")
    preview = scripting.field("pages", "script").card.preview
    scripting.type("a")
    before = preview.grab().toImage()
    scripting.type("bc")
    assert preview.isVisible() and preview.grab().toImage() != before


def test_a_new_page_waits_for_an_own_switch_and_has_its_own_script(scripting):
    scripting.add_command("Set own switch")
    scripting.click(scripting.field("pages").add)
    scripting.add_command("Say")
    assert [(page.condition, page.script) for page in pages(scripting)] == [
        (None, (SetOwnSwitch(),)),
        (OwnSwitchIs(), (Say(),)),
    ]
    scripting.choose(scripting.field("pages", "condition").box, "Always")
    scripting.click(scripting.field("pages").tabs, QPoint(10, 10))
    assert "never active" in scripting.field("pages").warning.text()


def test_a_double_click_goes_into_the_text_whatever_the_first_click_has_put_under_the_pointer(scripting):
    add(scripting, "show text", "Hello")
    scripting.press("Esc")
    field = scripting.field("pages", "script")
    scripting.click_row(field.tree, "Say")
    QTest.mouseDClick(field.form.editors["portrait"].box, LEFT)
    assert scripting.popup is None
    scripting.type("!")
    assert pages(scripting)[0].script == (Say(text="Hello!"),)
