"""The formula editor, and the forms of calls and jumps."""

import pytest

from engine.commands.flow import Argument
from engine.model.project import Variable
from engine.model.scripts import SpecialEvent

PRICE = Variable(id="price-1", name="Toll price")


@pytest.fixture
def scripting(designer):
    designer.give(PRICE, SpecialEvent(id="toll", name="Toll", trigger="called", parameters=(PRICE.id,)))
    designer.press("F7")
    designer.double_click((3, 3))
    return designer


def add(designer, search, text=""):
    designer.type(search)
    designer.press("Return")
    designer.refocus()
    designer.type(text)


def script(designer):
    return designer.map.events[0].pages[0].script


def test_names_are_completed_kept_as_ids_and_follow_a_rename(scripting):
    add(scripting, "change gold", "2 * {tol")
    field = scripting.field("pages", "script", "amount")
    assert field.problem.isVisible()
    scripting.press("Return")
    scripting.type(" + lead")
    scripting.press("Tab")
    scripting.type(".lev")
    scripting.press("Return")
    assert script(scripting)[0].amount == "2 * {variable:price-1} + leader.level"
    assert field.problem.isHidden()
    scripting.press("Tab")
    scripting.session.put("Rename", PRICE.evolve(name="Fee"))
    scripting.settle()
    assert field.line.text() == "2 * {Fee} + leader.level"


def test_a_number_is_stepped_kept_within_bounds_and_replaced_from_the_menu(scripting):
    add(scripting, "chance", "99")
    field = scripting.field("pages", "script", "chance")
    scripting.press("Up", "Up")
    assert script(scripting)[0].chance == 100
    scripting.type("0")
    assert script(scripting)[0].chance == 100 and "Not kept yet" in field.problem.text()
    field.insert.trigger()
    scripting.pick_entry("Variable")
    scripting.pick_entry("Toll price")
    assert script(scripting)[0].chance == "{variable:price-1}"


def test_a_name_typed_in_a_formula_within_dialogue_is_kept_as_an_id(scripting):
    add(scripting, "show text", "Pay {= {toll price} * 2} or {toll price}")
    assert script(scripting)[0].text == "Pay {= {variable:price-1} * 2} or {toll price}"


def test_a_call_gets_a_row_for_what_its_event_takes(scripting):
    add(scripting, "call")
    scripting.choose(scripting.field("pages", "script", "event").box, "Toll")
    assert script(scripting)[0].arguments == (Argument(variable=PRICE.id, value="0"),)


def test_a_jump_offers_the_labels_and_follows_one_that_is_renamed(scripting):
    add(scripting, "label", "Top")
    scripting.press("Esc")
    add(scripting, "jump to")
    scripting.choose(scripting.field("pages", "script", "label").box, "Top")
    scripting.press("Esc", "Up", "Return")
    scripting.replace_text(scripting.field("pages", "script", "name").line, "Again")
    assert (script(scripting)[0].name, script(scripting)[1].label) == ("Again", "Again")
