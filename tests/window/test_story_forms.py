"""The forms for pictures, texts and quests."""

import pytest
from PyQt6.QtCore import QPoint
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QToolButton

from editor.document.edits.subjects import InTable
from editor.ui.forms.inspector import Inspector
from engine.commands.pictures import ChangePicture, ShowPicture
from engine.commands.quests import SetQuest
from engine.model.fields import Kind
from engine.model.media import Picture
from engine.model.quests import Quest, QuestStage
from engine.model.scripts import SpecialEvent
from tests.window.designer import LEFT, PLAIN


@pytest.fixture
def card(designer):
    designer.press("F7")
    designer.double_click((3, 3))
    return designer.field("pages", "script").card


def script(designer):
    return designer.map.events[0].pages[0].script


def showing(card):
    return [name for name, editor in card.form.editors.items() if editor.isVisible()]


def test_rare_fields_show_when_asked_for_and_then_while_they_are_in_use(designer, card):
    designer.add_command("Show a picture")
    common = ["picture", "anchor", "opacity", "seconds", "size"]
    assert showing(card) == common
    designer.click(card.form.rare.button)
    designer.replace_text(card.form.editors["spin"].box, "90")
    designer.click(card.form.rare.button)
    assert showing(card) == [*common, "spin"] and script(designer)[0].spin == 90


def test_a_drag_on_the_preview_places_a_picture_in_one_undo_step(designer, request):
    face = Picture(id="face", name="Face", art_path="assets/face.png")  # its placeholder will do
    designer.give(face)
    card = request.getfixturevalue("card")
    designer.add_command("Show a picture")
    designer.choose(card.form.editors["picture"].box, face.label)
    designer.add_command("Change a picture")
    preview = card.screen_preview
    designer.settle()
    area, before = preview.screen_area(), preview.image.copy()
    goal = area.topLeft() + QPoint(area.width() // 4, area.height() // 2)
    spots = [preview.mapToGlobal(point) for point in (area.topRight(), goal)]  # the form may move meanwhile
    QTest.mousePress(preview, LEFT, PLAIN, area.center())
    for spot in spots:
        designer.move(preview, preview.mapFromGlobal(spot), LEFT)
    QTest.mouseRelease(preview, LEFT, PLAIN, goal)
    x, y = before.width() // 4, before.height() // 2
    assert script(designer)[1] == ChangePicture(anchor="a_position", x=x, y=y, origin="centre")
    assert preview.image.pixel(x, y) == before.pixel(2 * x, y) != before.pixel(x, y)
    designer.press("Ctrl+Z")
    assert script(designer) == (ShowPicture(picture=face.id), ChangePicture())


@pytest.mark.parametrize(("command", "buttons"), [("Say", 5), ("Scrolling text", 4), ("Ending", 1)])
def test_a_text_offers_only_the_codes_that_work_in_it(designer, card, command, buttons):
    designer.add_command(command)
    assert sum(each.isVisible() for each in card.form.editors["text"].findChildren(QToolButton)) == buttons


def test_deleting_a_stage_asks_only_if_it_is_in_use(designer):
    stages = tuple(QuestStage(id=key, name=key) for key in ("used", "spare"))
    user = SpecialEvent(id="user", name="Healer", script=(SetQuest(quest="herbs", stage="used"),))
    designer.give(Quest(id="herbs", name="Herbs", stages=stages), user)
    inspector = Inspector(designer.session, lambda: InTable(Kind.QUEST, "herbs"))
    inspector.follow()
    inspector.show()
    first, second = (
        each for each in inspector.findChildren(QToolButton) if each.accessibleName() == "Remove"
    )
    designer.click(second)
    for answer, left in (("Cancel", stages[:1]), ("Delete", ())):
        with designer.answering(designer.clicking(answer, saying="Healer")):
            designer.click(first)
        assert designer.project.quests["herbs"].stages == left
    inspector.close()
