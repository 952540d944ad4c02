"""A script's two views: the list of commands, and the screenplay."""

import random

import pytest
from PyQt6.QtCore import QPoint, QRect
from PyQt6.QtGui import QColor
from PyQt6.QtWidgets import QApplication

from editor.screenplay.cast import Cast
from editor.screenplay.names import RecordNames
from editor.screenplay.reader import read_screenplay
from editor.ui.forms.script_rows import GROUP_TONES
from editor.ui.project.actions import open_path
from editor.ui.widgets.theme import apply_theme, colour
from engine.commands.conditions import HasGold, HasItem, OwnSwitchIs
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.flow import If, Unfinished, Wait
from engine.commands.stage import Fade
from engine.commands.switches import SetSwitch
from engine.model.items import Role
from engine.model.languages import Language, Translation
from engine.model.media import Picture
from engine.model.project import Switch
from engine.model.scripts import CellEvent, Page, every_command

FACES = [
    Picture(id=key, name=f"{key} face", role="portrait", art_path="assets/doll.png") for key in ("ann", "bo")
]
ANN, BO = {"speaker": "Ann", "portrait": "ann"}, {"speaker": "Bo", "portrait": "bo"}
BRANCH = If(condition=HasGold(), then=(Say(text="Rich"), Wait()))


def writing(designer, *commands, as_text=False, records=(), later_pages=()):
    pages = (Page(trigger="action", script=commands), *later_pages)
    event = CellEvent(id="talk", name="Talk", position=(0, 1), pages=pages)
    designer.give(designer.map.evolve(events=(event,)), Switch(id="gate", name="Gate open"), *FACES, *records)
    designer.press("F7")
    designer.double_click((0, 1))
    if as_text:
        designer.press("Ctrl+Shift+T")
    return designer.field("pages", "script")


def script(designer):
    return designer.map.events[0].pages[0].script


def type_lines(designer, *lines):
    for number, line in enumerate(lines):
        if number:
            designer.press("Return")
        designer.type(line)


def paste(designer, text):
    QApplication.clipboard().setText(text)
    designer.press("Ctrl+V")


def shown(field):
    return [row.text for row in field.tree.rows if row.role != "end"]


def test_a_conversation_is_typed_by_the_keyboard_alone(designer):
    field = writing(designer, as_text=True)
    designer.type("Ann (an")
    designer.press("Return")
    type_lines(designer, "Help?", "- Yes", "/set sw")
    designer.press("Tab")
    designer.type("ga")
    designer.press("Return", "Return", "Backspace")
    type_lines(designer, "- No", "ANN: Oh.")
    designer.press("Shift+Return")
    designer.type("Well.")
    yes = Option(text="Yes", script=(SetSwitch(switch="gate"),))
    no = Option(text="No", script=(Say(text="Oh.\nWell.", **ANN),))
    assert script(designer) == (Choose(text="Help?", **ANN, options=(yes, no)),)
    assert field.screenplay.preview.isVisible() and not field.screenplay.problem.isVisible()
    assert field.screenplay.edit.exact_text.split("\n")[1:3] == ["    - Yes", "        /Set switch Gate open"]
    designer.press("Ctrl+Shift+T")
    assert field.tree.hasFocus() and field.tree.current.text == "Ann: “Oh. Well.”"


def test_otherwise_steps_out_of_the_branch_and_enter_ends_a_finished_line(designer):
    writing(designer, as_text=True)
    type_lines(designer, "/If Gold 10", "/Wait", "/Otherwise:", "/Fade ", "A")
    assert script(designer) == (If(condition=HasGold(), then=(Wait(),), otherwise=(Fade(), Say(text="A"))),)


def test_looking_at_the_text_changes_nothing(designer):
    field = writing(designer, Say(text=" a\u00a0b: 😀\n", speaker="HAL"), BRANCH)
    before = designer.project
    designer.click_button(field, "Text")
    designer.press("Ctrl+Home", "Down", "Ctrl+Shift+T")
    assert designer.project is before and field.tree.isVisible()


def test_lines_that_are_left_alone_keep_their_translations(designer):
    kept = Say(text="L\u2019eau\u00a0!", **ANN)
    french = Language(id="fr", name="Fr", lines=[Translation(context="talk", source=kept.text, text="Water")])
    writing(designer, kept, Say(text="Other"), as_text=True, records=[french])
    kept = script(designer)[0]
    designer.press("Ctrl+A", "Ctrl+X", "Ctrl+V")
    designer.type(" words")
    assert script(designer) == (kept, Say(text="Other words"))
    assert designer.project.languages["fr"].translate("talk", script(designer)[0].text) == "Water"


@pytest.mark.parametrize("as_text", [True, False])
def test_a_page_from_a_word_processor_is_pasted_in_one_step(designer, as_text):
    writing(designer, Say(text="Hi", **ANN), as_text=as_text)
    before = designer.project
    paste(designer, "ANN:\tIt\u2019s late.\r\n\r\nBO: Go?\r\n•\tYes\r\n•\tNo\r\n")
    assert script(designer)[1:] == (Say(text="It's late.", **ANN), Choose(text="Go?", speaker="Bo"))
    designer.press("Ctrl+Z")
    assert designer.project is before


def test_copied_commands_are_text_to_other_programs(designer):
    writing(designer, Say(text="Hi", **ANN), BRANCH)
    designer.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == "Ann (ann face): Hi\n/If Gold 10\n    Rich\n    /Wait 1"


def test_text_with_a_mistake_outlasts_everything(designer, tmp_path):
    writing(designer, as_text=True)
    designer.session.document.save(tmp_path / "story")
    type_lines(designer, "Ann: Hi.", "/Wiat 2", "Ann: Bye.")
    field, typed = designer.field("pages", "script"), "Ann: Hi.\n/Wiat 2\nAnn: Bye."
    assert field.screenplay.problem.text().startswith("Line 2: “Wiat 2” is no command")
    designer.press("Ctrl+Z")
    assert field.screenplay.edit.exact_text == "Ann: Hi.\n/Wiat 2\n"
    designer.press("Ctrl+Z", "Ctrl+Y", "Ctrl+Y")
    assert field.screenplay.edit.exact_text == typed
    designer.press("Ctrl+S")
    designer.on_map((5, 5))
    open_path(designer.session, tmp_path / "story")
    designer.press("F7")
    designer.double_click((0, 1))
    view = designer.field("pages", "script").screenplay
    assert (view.edit.exact_text, view.edit.textCursor().position()) == (typed, 0)
    designer.click(view.problem)
    assert view.edit.textCursor().selectedText() == "Wiat 2"
    designer.type("Wait 2")
    assert script(designer)[1] == Wait(seconds=2)


def test_a_click_on_unfinished_text_leads_to_its_mistake(designer):
    field = writing(designer, Wait(), Unfinished(text="/Wait x"), Wait())
    designer.click_row(field.tree, "Unfinished")
    designer.press("Backspace")
    designer.type("3")
    assert script(designer) == (Wait(), Wait(seconds=3), Wait())


def test_a_record_that_a_line_names_is_made_on_the_spot(designer):
    view = writing(designer, as_text=True).screenplay
    designer.type("/If Item Royal seal")
    before = designer.project
    designer.click_button(view, "Make this item")
    (seal,) = [item for item in designer.project.items.values() if item.name == "Royal seal"]
    assert (seal.role, script(designer)) == (Role.KEY_ITEM, (If(condition=HasItem(item=seal.id)),))
    designer.press("Ctrl+Z")
    assert designer.project is before


def test_the_text_follows_a_rename_and_the_page(designer):
    second = Page(condition=OwnSwitchIs(), script=(Wait(),))
    view = writing(designer, SetSwitch(switch="gate"), as_text=True, later_pages=[second]).screenplay
    designer.session.put("Rename", Switch(id="gate", name="Door"))
    assert view.edit.exact_text == "/Set switch Door, to: on"
    tabs = designer.field("pages").tabs
    assert [tabs.tabText(0), tabs.tabText(1)] == ["1: always", "2: own switch A is on"]
    designer.click(tabs, tabs.tabRect(1).center())
    assert view.edit.exact_text == "/Wait 1"


def test_typing_goes_on_with_the_same_records_after_they_are_renamed_meanwhile(designer):
    writing(designer, SetSwitch(switch="gate"), Say(text="Hi"), as_text=True)
    designer.press("Ctrl+End")
    renamed = Switch(id="gate", name="Portcullis"), Switch(id="other", name="Gate open")
    designer.session.document.commit("Rename", designer.session.project.put(*renamed))
    designer.type("!")
    assert script(designer) == (SetSwitch(switch="gate"), Say(text="Hi!"))


def test_a_long_line_of_dialogue_shows_whole(designer):
    tree = writing(designer, Say(text="Short"), Say(text="Many words. " * 30)).tree
    short, long = (tree.visualItemRect(tree.item_of(row.line)) for row in tree.rows[:2])
    needed = tree.fontMetrics().horizontalAdvance(tree.rows[1].text) / long.width()
    assert long.height() >= needed * tree.fontMetrics().height() > 2 * short.height()


def test_a_fold_stays_with_its_command_and_opens_for_what_moves_in(designer):
    field = writing(designer, Fade(), BRANCH)
    area = field.tree.visualItemRect(field.tree.item_of(field.tree.rows[1].line))
    designer.click(field.tree.viewport(), QPoint(area.x() - 7, area.center().y()))
    folded = ["Fade out over 0.5 s", "If the party has 10 gold"]
    assert shown(field) == folded and field.tree.rows[1].remark == "2 commands"
    designer.press("Up", "Ctrl+D")
    assert shown(field) == [folded[0], *folded]
    designer.press("Alt+Down")
    assert shown(field)[:3] == [*folded, folded[0]]
    designer.press("Left", "Left")
    assert shown(field) == folded
    designer.press("Right")
    assert len(shown(field)) == 5


def test_an_empty_otherwise_is_hidden_and_one_click_away(designer):
    field = writing(designer, BRANCH)
    assert "Otherwise" not in shown(field)
    (end,) = [row for row in field.tree.rows if row.offers]
    area = field.tree.visualItemRect(field.tree.item_of(end.line))
    designer.click(field.tree.viewport(), QPoint(area.right() - 20, area.center().y()))
    designer.type("wait")
    designer.press("Return")
    assert script(designer) == (BRANCH.evolve(otherwise=(Wait(),)),) and "Otherwise" in shown(field)


def test_a_new_line_takes_up_the_conversations_speakers(designer):
    field = writing(designer, Say(text="a", **BO), Say(text="b", **ANN))
    designer.add_command("Say")
    assert script(designer)[2] == Say(**ANN)
    designer.replace_text(field.form.editors["speaker"].line, "Bo")
    assert script(designer)[2] == Say(**BO)
    designer.type("b")
    assert script(designer)[2] == Say(speaker="Bob")
    designer.click_button(field.card.speakers, "Ann")
    designer.type("c")
    assert script(designer)[2] == Say(text="c", **ANN)


def luminance(shade: QColor):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shade.getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_kind_of_command_has_a_colour_that_can_be_read(qapp, theme):
    apply_theme(theme)
    assert len({colour(tone).name() for tone in GROUP_TONES.values()}) == len(GROUP_TONES)
    for tone in GROUP_TONES.values():
        for ground in ("base", "wash"):
            darker, lighter = sorted(luminance(colour(name)) for name in (tone, ground))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (tone, ground)


def test_the_text_and_the_script_agree_after_any_keys_while_the_game_is_in_the_script(designer):
    question = Choose(text="Go?", **ANN, options=(Option(text="Yes", script=(BRANCH,)), Option(text="No")))
    view = writing(designer, question, Fade(), as_text=True).screenplay
    before, dice = designer.project, random.Random(1)
    designer.press("Ctrl+R")
    designer.play_keys("Down", "Space")
    assert designer.game.seats[0].prompt
    keys = "Return Shift+Return Tab Backspace Del Up Down Home End Shift+Up Ctrl+X Ctrl+V Ctrl+Z Ctrl+Y"
    words = ["/", "- ", "Bo: ", "/If ", "/Otherwise:", "(", "{", '"', "😀", ", ", "a"]
    for _ in range(80):
        view.edit.setFocus()
        if dice.random() < 0.7:
            designer.press(dice.choice(keys.split()))
        else:
            designer.type(dice.choice(words))
        cast = Cast.around(before, "talk", (question,))
        reading = read_screenplay(view.edit.exact_text, RecordNames(designer.project), cast)
        assert list(map(type, every_command(reading.script))) == list(
            map(type, every_command(script(designer)))
        )
    designer.session.document.go_to(0)
    assert designer.project is before and view.edit.exact_text.startswith("Ann (ann face): Go?")


def test_after_a_long_paste_the_cursor_and_the_mistake_are_in_sight(designer):
    view = writing(designer, as_text=True).screenplay
    paste(designer, "Ann: Hello.\n" * 40 + "/Set switch Nothing")
    viewport = view.edit.viewport()
    designer.qtbot.waitUntil(lambda: view.mend.visibleRegion().boundingRect() == view.mend.rect())
    assert viewport.visibleRegion().contains(view.edit.cursorRect().center())


def test_an_empty_screenplay_shows_its_whole_example(designer):
    edit = writing(designer, as_text=True).screenplay.edit

    def is_written_on(line):
        height = edit.fontMetrics().lineSpacing()
        strip = edit.viewport().grab(QRect(0, line * height + 4, 200, height)).toImage()
        return len({strip.pixel(x, height // 2) for x in range(200)}) > 1

    assert is_written_on(4)
    designer.type("a")
    assert not is_written_on(4)
