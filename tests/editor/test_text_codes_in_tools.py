"""Text codes and icons in screenplays, translations, checks and the prover, and sheets of icons."""

from pathlib import Path

import pytest
from PIL import Image

from editor.analysis.prover.proof import prove
from editor.analysis.text_codes import ALL_CODES, meaning_of_code
from editor.analysis.texts import player_texts
from editor.document.edits.media_edits import add_image
from editor.formats.gettext.placeholders import Placeholders
from editor.media.assets import ImageFile
from editor.media.image_uses import ImageUse, likely_uses
from editor.screenplay.cast import Cast
from editor.screenplay.names import RecordNames
from editor.screenplay.reader import read_screenplay
from editor.screenplay.writer import write_screenplay
from engine.commands.dialogue import Choose, Say
from engine.commands.endings import Ending
from engine.commands.flow import If
from engine.commands.formulas import FormulaHolds
from engine.commands.scenes import Inn
from engine.commands.scrolling import ScrollText
from engine.model.dialogue_style import BoxStyle, QuestionStyle
from engine.model.geometry import OrderedPair
from engine.model.markup import codes_in, without_markup
from engine.model.media import Picture
from resources.scripts.art.menu_icons import icon_sheet, menu_icons
from tests.kingdom import kingdom
from tests.worlds import event, png

STAR = Picture(id="star-a1b2c3", name="Star", role="icon", art_path="assets/face.png")
ICON = "[icon {picture:star-a1b2c3}]"


def test_the_game_knows_every_code_that_the_editor_offers():
    for code in ALL_CODES:
        assert without_markup(f"{code.opening}x{code.closing}") == "x"
        assert all(map(meaning_of_code, codes_in(code.opening + code.closing)))


def test_codes_and_boxes_go_through_a_screenplay():
    names = RecordNames(kingdom("@").put(STAR))
    script = (
        Say(
            text=f"{ICON} Look[wait 0.5]: [size 200]this[/size] [\\wait]",
            box=BoxStyle(place="top", bust="face"),
        ),
        Say(text="[wait 1]Well: yes", speaker="[member 2]"),
        Choose(text="So?", starts_on=2, box=QuestionStyle(choices_side="left")),
        ScrollText(text="One\n\n[size 200]Two", speed=45),
    )
    text = write_screenplay(script, names, Cast())
    assert "[icon {picture: Star}]" in text and read_screenplay(text, names, Cast()).script == script


def test_a_translator_is_told_of_codes_and_may_move_pauses_but_not_drop_icons():
    source = f"{ICON}Hello[wait 1]"
    project = kingdom("@", events=(event((0, 0), "action", Say(text=source), Say(text=ICON)),)).put(STAR)
    marks = Placeholders(project)
    assert marks.explained(source) == [
        "Keep [icon {picture:star}]: it shows an icon.",
        "Keep [wait 1]: it makes a pause.",
    ]
    assert marks.mistake(source, marks.stored("[icon {picture:star}]Hola[wait 2]", [source])) is None
    assert marks.mistake(source, "Hola") == "lacks [icon {picture:star}]"
    assert {text.source for text in player_texts(project)} & {source, ICON, "Star"} == {source}


@pytest.mark.slow
def test_the_prover_reads_through_pauses_and_credits_to_the_ending():
    script = (
        Say(text="One[wait] two[wait 99][close]"),
        ScrollText(text="Us", can_hurry=False),
        Inn(),
        Ending(),
    )
    assert prove(kingdom("@.", events=(event((1, 0), "enter", *script),))).verdict == "finishable"


@pytest.mark.slow
def test_a_game_that_needs_another_leader_is_not_called_unfinishable():
    gate = If(condition=FormulaHolds(formula="leader == {character:bo}"), then=(Ending(),))
    project = kingdom("@.", events=(event((1, 0), "enter", gate),))
    assert prove(project.put(project.characters["bo"].evolve(sprite="doll"))).verdict != "unfinishable"


def image_file(name, content, size):
    return ImageFile(file=Path(name), name=Path(name).stem, content=content, size=OrderedPair(*size))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("times", "use"), [(1, ImageUse.ICONS_12), (2, ImageUse.ICONS_24), (4, ImageUse.ICONS_48)]
)
def test_a_sheet_of_icons_is_cut_between_them(times, use):
    sheet = icon_sheet()
    image = image_file("things.png", sheet.png(times), (sheet.width * times, sheet.height * times))
    assert likely_uses(image, ("icon",))[0] is use
    icons = add_image(kingdom("@"), image, use).records
    assert (len(icons), icons[13].name, icons[13].origin) == (
        len(menu_icons()),
        "things 14",
        (12 * times,) * 2,
    )


def test_rpg_makers_icon_set_and_a_lone_icon_are_known():
    def best(name, size):
        return likely_uses(image_file(name, png(Image.new("RGBA", size, "red")), size))[0]

    assert (best("IconSet.png", (512, 64)), best("icon.png", (32, 32))) == (ImageUse.ICONS_32, ImageUse.ICON)
