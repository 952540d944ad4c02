"""The dialogue field's buttons, the box's form, and the grid of icons."""

import pytest
from PyQt6.QtGui import QTextCursor

from editor.document.edits.subjects import InSettings, InTable
from editor.shipped_projects import of_starter
from editor.ui.forms.icon_field import IconField
from editor.ui.forms.plain_fields import NumberField
from engine.model.fields import Kind
from engine.model.items import Item
from engine.scene.draw import Image


@pytest.fixture
def writing(designer):
    designer.press("F7")
    designer.double_click((3, 3))
    designer.type("show text")
    designer.press("Return")
    designer.refocus()
    designer.type("Hello")
    return designer


def said(designer):
    return designer.map.events[0].pages[0].script[0]


def card_of(designer):
    return designer.field("pages", "script").card


def test_the_buttons_put_codes_around_and_after_words(writing):
    field = writing.field("pages", "script", "text")
    field.text.selectAll()
    writing.click_button(field, "Size and layout")
    writing.pick_entry("Twice as large")
    field.text.moveCursor(QTextCursor.MoveOperation.End)
    writing.click_button(field, "Pauses and speed")
    writing.pick_entry("Slowly")
    writing.type("you")
    assert said(writing).text == "[size 200]Hello[/size][speed 25]you[/speed]"


def test_an_icon_is_picked_by_name_and_shows_in_the_preview(writing):
    field = writing.field("pages", "script", "text")
    writing.click_button(field, "Insert an icon")
    writing.click_button(writing.popup, "Add the starter's")
    writing.type("coin")
    writing.press("Return")
    assert said(writing).text == f"Hello[icon {{picture:{of_starter(Kind.PICTURE, 'Coin').id}}}]"
    assert field.text.toPlainText() == "Hello[icon {Coin}]"
    assert any(isinstance(item, Image) for item in card_of(writing).preview.pages[0].items)


def test_the_preview_plays_a_text_to_its_end(writing, qtbot):
    writing.type("[close]")
    preview = card_of(writing).preview
    writing.click(preview.play)
    assert preview.is_playing
    qtbot.waitUntil(lambda: not preview.is_playing)


def test_the_box_unfolds_and_its_change_is_undone(writing):
    box = writing.field("pages", "script", "box")
    writing.click(box.button)
    writing.choose(box.form.editors["place"].box, "Top")
    assert (said(writing).box.place, box.summary.text()) == ("top", "Place: top")
    writing.press("Ctrl+Z")
    assert said(writing).box.place == "automatic"


def test_an_item_gets_its_icon_from_the_grid(designer):
    designer.give(Item(id="pie", name="Pie"))
    designer.session.requests.look_up.emit(InTable(Kind.ITEM, "pie"))
    designer.activate(designer.window.database)
    (field,) = designer.window.database.findChildren(IconField)
    designer.click(field.box)
    designer.click_button(designer.popup, "Add the starter's")
    designer.in_gallery(designer.popup.gallery, "Bread")
    assert designer.project.items["pie"].icon == of_starter(Kind.PICTURE, "Bread").id


def test_the_dialogue_settings_have_a_form(designer):
    designer.session.requests.look_up.emit(InSettings("dialogue"))
    designer.activate(designer.window.database)
    (lines,) = [
        each for each in designer.window.database.findChildren(NumberField) if each.spec.title == "Lines"
    ]
    designer.replace_text(lines.first_control, "4")
    designer.press("Tab")
    assert designer.project.settings.dialogue.lines == 4
