"""Pauses, sizes, icons and the other codes of a text; the box; and text that scrolls."""

import json
import random
import re
from dataclasses import replace

import pytest

from engine import FileError, load
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import AskNumber, Choose, Option, Say
from engine.commands.flow import Break, If, Loop
from engine.commands.party import ChangeItems
from engine.commands.scrolling import ScrollText
from engine.commands.switches import SetSwitch
from engine.model.dialogue_style import BoxStyle, DialogueSettings, QuestionStyle, SpeakerSound
from engine.model.font import text_width
from engine.model.geometry import OrderedPair
from engine.model.items import Item
from engine.model.languages import Language, Translation
from engine.model.markup import TextCode
from engine.model.media import Picture
from engine.model.typesetting import typeset
from engine.scene.compose import Scene
from engine.scene.draw import Box, Image, Text
from engine.scene.hud import SHADOW
from engine.state.options import Options
from engine.state.transaction import Transaction
from engine.state.voice import Voice
from engine.storage.folder import save_folder
from engine.storage.states import dump_state, load_state
from engine.storage.stripping.stripper import Stripper
from tests.kingdom import kingdom
from tests.worlds import Game, Live, event

STAR = Picture(id="star", name="Star", role="icon", art_path="assets/face.png", size=(12, 12))
ICON = "[icon {picture:star}]"


def stage(*script, **settings):
    project = kingdom("@..", events=(event((0, 0), "action", *script),)).put(STAR)
    project = project.put(project.items["potion"].evolve(icon="star"))
    return project.with_settings(dialogue=DialogueSettings(**settings))


def saying(*script, **settings):
    """At the tick in which the first command has opened its box."""
    commands = (Say(text=each) if isinstance(each, str) else each for each in script)
    game = Game(stage(*commands, **settings)).wait(action=True)
    return game.until(lambda: game.seat.occupied)


def drawn(game, kind, scale=1):
    items = Scene().compose(game.project, game.state, OrderedPair(320 * scale, 240 * scale)).items
    return [each for each in items if isinstance(each, kind) and getattr(each, "colour", "") != SHADOW]


def shown(game):
    return "".join(text.text for text in drawn(game, Text))


def ticks_until(game, done):
    began = game.state.tick
    return game.until(done).state.tick - began


@pytest.mark.parametrize(
    ("text", "ticks"),
    [
        ("12345678", 4),
        ("1234[wait 0.5]5678", 2 + 30 + 2),
        ("[speed 25]1234[/speed]5678", 8 + 2),
        ("[speed 200]12345678", 2),
        ("[instant]12345678[/instant]", 1),
        ("[speed 0]1", 50),
    ],
)
def test_how_long_a_page_takes(text, ticks):
    game = saying(text)
    assert ticks_until(game, lambda: game.seat.prompt.page_complete) == ticks


@pytest.mark.parametrize(("speed", "ticks"), [("slow", 16 + 6), ("fast", 2 + 6), ("instant", 2 + 6)])
def test_the_players_speed_changes_the_letters_and_not_the_pauses(speed, ticks):
    game = saying("1234[wait 0.1]5678")
    game.state = replace(game.state, seats=(replace(game.seat, options=Options(text_speed=speed)),))
    assert ticks_until(game, lambda: game.seat.prompt.page_complete) == ticks


def test_the_key_skips_pauses_and_stops_at_a_wait_for_a_key():
    game = saying("One[wait 9] two[wait] three").wait(action=True).wait(60)
    assert shown(game) == "One two"
    assert shown(game.act().wait(30)) == "One two three"
    assert game.act().page is None


def test_a_page_closes_by_itself_and_hurrying_leaves_the_time_to_read_it():
    game = saying("A long way down[wait 1][close]", SetSwitch(switch="lever")).wait(action=True)
    assert shown(game.wait(50)) == "A long way down"
    assert (game.wait(20).page, game.state.switches.get("lever")) == (None, True)


def test_only_the_page_with_the_code_closes_by_itself():
    assert saying("One[close]\n\nTwo").wait(200).page == "Two"


@pytest.mark.slow
def test_an_endless_loop_of_closing_pages_is_stopped():
    game = saying(
        Loop(body=(Say(text="Again[close]"), If(condition=SwitchIs(switch="lever"), then=(Break(),))))
    )
    assert not game.until(lambda: game.faults).wait(30).seat.busy


def test_members_are_named_by_place():
    assert saying("[member 2] and [member 1].[member 3][member 0]").page == "Bo and Ada."


def test_the_gold_window_opens_where_its_code_is_and_stays():
    game = saying("Pay[wait] up[show gold]\n\nNow").wait(30)
    assert "0 G" not in shown(game)
    assert "0 G" in shown(game.act().wait(30)) and shown(game.act().wait(30)) == "Now0 G"


def test_an_icon_takes_its_room_and_shows_in_its_turn():
    game = saying(f"A[wait]{ICON}B[icon {{item:potion}}][icon {{item:key}}][icon {{picture:gone}}]").wait(9)
    assert drawn(game, Image) == []
    game.act().wait(9)
    (a, b), (first, second) = drawn(game, Text), drawn(game, Image)
    assert a.x + text_width("A") == first.target.x == b.x - 14 and second.target.x == b.x + text_width("B")


def test_what_is_found_and_what_is_offered_show_their_icons():
    assert len(drawn(saying(ChangeItems(item="potion", announce=True)).wait(30), Image)) == 1
    game = saying(Choose(options=(Option(text=f"{ICON}Yes"), Option(text="No"))))
    assert (game.menu, len(drawn(game, Image))) == (["Yes", "No"], 1)


def test_large_letters_share_a_baseline_and_fill_a_page_sooner():
    game = saying("a[size 200]B[/size]c\nd\ne").wait(30)
    a, b, c, d = drawn(game, Text, scale=2)
    assert (a.scale, b.scale, c.scale) == (2, 4, 2) and a.y + 10 * 2 == b.y + 10 * 4 and d.y == b.y + 56
    assert game.read() == ["aBc d", "e"]


def test_a_size_holds_on_the_next_page():
    game = saying("[size 300]A\nB").wait(9).act().wait(9)
    assert [(text.text, text.scale) for text in drawn(game, Text)] == [("B", 3)]


def test_lines_are_centred_set_at_the_right_and_put_in_columns():
    left, middle, right, column = drawn(
        saying("a\n[centre]bb[/centre]\n[right]c[/right]\n[blank]\n[column 99]d", lines=5).wait(30), Text
    )
    assert abs(middle.x + text_width("bb") / 2 - 160) <= 1 and right.x + text_width("c") == left.x + 288
    assert (column.x, column.y) == (left.x + 99, left.y + 4 * 14)


def random_words(dice, count):
    words = [
        "a",
        "word",
        "W" * 60,
        "長い文です。",
        "é",
        " ",
        "  ",
        "\n",
        "\n\n",
        "\n \n",
        "\t",
        "\r\n",
        "\ufffc",
    ]
    return [dice.choice(words) + " " * dice.randrange(2) for _ in range(dice.randrange(count))]


@pytest.mark.slow
def test_codes_that_take_no_room_change_no_line():
    game, dice = Game(stage()), random.Random(1)
    voice = Voice(Transaction(game.project, game.state), 0)
    for _ in range(300):
        words = random_words(dice, 40)
        pieces = [piece for word in words for piece in (word, TextCode("wait", "1"))]
        pages, marks = typeset(pieces, 120, 3, None)
        assert pages == voice.pages("".join(words), 120)
        assert sum(map(len, marks)) == len(words)


@pytest.mark.slow
def test_any_text_stays_in_its_box_loses_no_letter_and_comes_to_an_end():
    dice = random.Random(2)
    codes = [ICON, "[size 50]", "[size 150]", "[size 9999]", "[/size]", "[wait]", "[wait 0.1]", "[red]"]
    codes += ["[centre]", "[right]", "[/right]", "[column 200]", "[column 9999]", "[blank]", "[speed 3]"]
    for _ in range(40):
        words = random_words(dice, 25)
        game = saying("".join(word + dice.choice(codes) for word in words))
        scale, seen = dice.choice((1, 2, 3)), ""
        while prompt := game.seat.prompt:
            if prompt.page_complete:
                (box,) = [each.rect for each in drawn(game, Box, scale) if each.colour.startswith("#ee")]
                for text in drawn(game, Text, scale):
                    right = text.x + text_width(text.text.rstrip()) * text.scale
                    assert box.x <= text.x and right <= box.right and text.y + 12 * text.scale <= box.bottom
                    seen += text.text
            game.wait(action=True)
        assert "".join(seen.split()) == "".join("".join(words).split())


@pytest.mark.slow
def test_a_game_saved_at_any_tick_of_a_text_goes_on_alike():
    game = saying(f"[speed 30]One[wait 0.1]{ICON}[size 200]two[close]", ScrollText(text="End", speed=600))
    while game.seat.busy:
        twin = Game(game.project)
        twin.state = load_state(dump_state(game.state))
        assert twin.wait(3).state == game.wait(3).state


def test_a_saved_game_with_an_impossible_size_is_refused():
    saved = dump_state(saying("[size 200]Big").state)
    with pytest.raises(FileError, match="no game could have come to"):
        load_state(re.sub(rb'("size",\s*)200', rb"\g<1>2000000", saved))


def test_a_live_edit_keeps_the_place_in_a_pause_and_in_a_roll():
    game = Live(stage(Say(text="One[wait 2] two"), ScrollText(text="End"))).act().wait(30)
    before = game.seat.prompt
    assert before.paused and game.edit(STAR.evolve(name="Other")).seat.prompt == before
    before = game.act().act().wait(60).seat.prompt.scroll
    game.remap(events=(event((0, 0), "action", Say(text="One[wait 2] two"), ScrollText(text="Fin")),))
    assert (game.page, game.seat.prompt.scroll) == ("Fin", before)


@pytest.mark.parametrize(
    ("speaker", "sound"),
    [("", "ding"), ("Bo", "ding"), ("ADA", "tune"), ("{character:ada}", "tune"), ("Ghost", None)],
)
def test_letters_sound_by_speaker_or_by_game(speaker, sound):
    speakers = SpeakerSound(speaker="Ada", sound="tune"), SpeakerSound(speaker="Ghost")
    game = saying(Say(text="x" * 24, speaker=speaker), letter_sound="ding", speakers=speakers).wait(60)
    assert [cue.sound for cue in game.seat.stage.cues] == ([sound] * 3 if sound else [])


@pytest.mark.parametrize("lines", [3, 8])
@pytest.mark.parametrize("side", ["left", "middle", "right"])
@pytest.mark.parametrize(("place", "third"), [("top", 0), ("middle", 1), ("bottom", 2)])
def test_the_box_and_its_choices_go_where_they_are_told_and_keep_apart(place, third, side, lines):
    style = QuestionStyle(place=place, choices_side=side)
    ask = Choose(text="Well?", speaker="Someone", options=(Option(text="Yes"),) * 12, box=style)
    game = saying(ask, lines=lines).wait(30)
    box, tab, choices = (each.rect for each in drawn(game, Box) if each.colour.startswith("#ee"))
    assert lines > 3 or (box.y + box.height // 2) // 80 == third
    assert (choices.x + choices.width // 2) * 3 // 320 == ("left", "middle", "right").index(side)
    assert not (choices.clipped(box) or choices.clipped(tab)) and choices.y >= 0 and choices.bottom <= 240


@pytest.mark.parametrize("lines", [3, 8])
@pytest.mark.parametrize("place", ["top", "middle", "bottom"])
def test_a_number_is_entered_clear_of_its_question(place, lines):
    game = saying(AskNumber(text="Code?", variable="count", box=BoxStyle(place=place)), lines=lines).wait(30)
    box, digits = (each.rect for each in drawn(game, Box) if each.colour.startswith("#ee"))
    assert not digits.clipped(box) and digits.y >= 0 and digits.bottom <= 240


@pytest.mark.parametrize("avoids", [True, False])
def test_a_game_says_whether_the_box_avoids_a_party_at_the_foot_of_the_screen(avoids):
    tall = kingdom(*["..."] * 19, "@..", events=(event((0, 19), "action", Say(text="Down here")),))
    game = Game(tall.with_settings(dialogue=DialogueSettings(avoids_the_party=avoids))).act().wait(30)
    (box,) = (each.rect for each in drawn(game, Box) if each.colour.startswith("#ee"))
    assert (box.y < 120) == avoids


def test_a_box_can_be_dim_or_have_no_background_and_a_bust_stands_on_it():
    def boxes(**style):
        return len(drawn(saying(Say(text="Some words", box=BoxStyle(**style))), Box))

    assert boxes(background="none") < boxes(background="dim") < boxes()
    (bust,) = drawn(saying(Say(text="Hi", box=BoxStyle(bust="face", bust_side="right"))), Image)
    assert (bust.target.width, bust.target.right, bust.target.bottom) == (120, 312, 179)


def test_choices_start_on_the_option_that_is_named():
    assert saying(Choose(starts_on=2)).seat.menus[0].cursor == 1
    assert saying(Choose(starts_on=9)).seat.menus[0].cursor == 0


@pytest.mark.slow
@pytest.mark.parametrize(("can_hurry", "ticks"), [(False, 282), (True, 71)])
def test_a_text_rolls_through_the_screen(can_hurry, ticks):
    game, heights = saying(ScrollText(text="One\n\nTwo", speed=60, can_hurry=can_hurry)), []
    began = game.state.tick
    while game.seat.prompt:
        heights += [text.y for text in drawn(game, Text) if text.text == "Two"]
        game.wait(action=True)
    assert game.state.tick - began == ticks
    assert heights == sorted(heights, reverse=True) and heights[0] > 230 and heights[-1] < 0


def test_an_export_keeps_icons_busts_and_letter_sounds_that_only_texts_name():
    project = stage(Say(text=ICON, box=BoxStyle(bust="face")), letter_sound="ding")
    game = Stripper().game(project)
    assert {"star", "face"} <= set(game.pictures) and "ding" in game.sounds


def as_format_1(project, folder):
    save_folder(project, folder)
    for file in folder.rglob("*.json"):
        file.write_text(json.dumps(json.loads(file.read_text("utf-8")) | {"format": 1}), "utf-8")
    return load(folder)


LOOK_ALIKES = [
    "[wait]",
    r"[\wait 2]",
    "[[close]]",
    "[size 200]",
    "[member 1]",
    "{= 1 + 1}",
    r"{\= 2}",
    "[/size]",
]


@pytest.mark.slow
def test_texts_of_format_1_that_look_like_codes_read_as_they_did(tmp_path):
    odd, long = " ".join(LOOK_ALIKES), "[wait]" * 33
    script = (
        *(Say(text=f"[red]{each}[/]", speaker=each) for each in LOOK_ALIKES),
        Say(text="[icon {item:potion}] {item:odd}"),
        Choose(options=(Option(text=long),)),
    )
    lines = (
        Translation(context="event", source="[red][wait][/]", text="[close] ici"),
        Translation(context="odd", source="[wait]", text="[blank]"),
    )
    item = Item(id="odd", name="[wait]", description=odd)
    project = as_format_1(stage(*script).put(item, Language(id="fr", name="Français", lines=lines)), tmp_path)
    game = Game(project).act()
    voice = Voice(Transaction(project, game.state), 0)
    assert (project.items["odd"].name, voice.line("odd", project.items["odd"].description)) == ("[wait]", odd)
    assert game.seat.prompt.speaker == "[wait]"
    assert game.read() == [*LOOK_ALIKES, "[icon Potion] [wait]"] and game.menu == [long]

    game = Game(project)
    game.state = replace(game.state, language="fr")
    pages = game.act().read()
    assert (pages[0], pages[-1]) == ("[close] ici", "[icon Potion] [blank]")


def test_a_script_under_way_in_a_saved_game_of_format_1_reads_as_it_did():
    game = saying("First", "[close]")
    game.state = load_state(json.dumps(json.loads(dump_state(game.state)) | {"format": 1}).encode())
    assert game.wait(9).act().wait(99).page == "[close]"
