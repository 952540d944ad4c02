"""The timer, notices, banners and lost HP keep clear of the HUD and of each other."""

import itertools
import random

import pytest

from engine.commands.atmosphere import ShowBanner
from engine.commands.dialogue import Say
from engine.commands.members import ChangeHp
from engine.commands.timers import StartTimer
from engine.model.hud import HudElement
from engine.model.media import SystemSounds
from engine.model.quests import DONE, FAILED
from engine.scene.draw import Text
from engine.scene.hud_elements import ANCHORS
from engine.scene.rehearsal import rehearse
from engine.session.game_session import GameSession
from engine.session.runs import run_from_the_title
from engine.state.game import Input
from engine.storage.save_stores import MemorySaveStore
from tests.clicker import MENU_BUTTON, Clicker
from tests.engine.test_quests import path_of, to
from tests.worlds import E, Game


def playing(script, *elements):
    return Clicker.of(Game(path_of(script).put(*elements)).walk(E).wait(25))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_no_text_lies_on_another(seed):
    dice = random.Random(seed)
    anchors = ["top_left", "top_right", *dice.sample([a for a in ANCHORS if a.startswith("bottom")], 1)]
    elements = [
        HudElement(id=a, name=a, anchor=a, text=f"{n}{'w' * dice.randint(1, 12)}", framed=dice.random() < 0.5)
        for n, a in enumerate(anchors)
    ]
    script = [StartTimer(time=90), ChangeHp(amount=-5), ShowBanner(text="Dusk"), to("bring")]
    texts = playing(script, *elements).texts()
    assert {"1:30", "Dusk", "New quest: Herbs"} < set(texts) and any("/" in text for text in texts)
    assert not [(a, b) for a, b in itertools.combinations(texts, 2) if texts[a].clipped(texts[b])]


def test_a_notice_moves_aside_rather_than_onto_the_party():
    tall = HudElement(id="tall", name="Tall", text="A line of some length here\nand\nanother", offset=(4, 4))
    texts = playing([to("bring")], tall).texts()
    assert texts["New quest: Herbs"].y == texts["A line of some length here"].y


def test_the_menu_button_keeps_its_corner():
    corner = HudElement(id="corner", name="Corner", text="Keys", anchor="top_right", offset=(0, 4))
    assert playing([StartTimer(time=90)], corner).click(MENU_BUTTON).seat.top_menu == "party"


def test_the_preview_of_a_line_has_no_hud():
    project = path_of().put(HudElement(id="own", name="Own", text="Keys"))
    (page,) = rehearse(project, Say(text="Well."))
    assert {item.text for item in page.items if isinstance(item, Text)} == {"Well."}


@pytest.mark.parametrize(
    ("command", "heard"),
    [(to("gather"), ["a"]), (to(DONE), ["b"]), (to(FAILED), ["c"]), (to("gather", notice=False), [])],
)
def test_a_notice_has_its_sound(command, heard):
    sounds = SystemSounds(quest="a", quest_done="b", quest_failed="c")
    game = Game(path_of([command]).with_settings(sounds=sounds)).walk(E).wait(5)
    assert [cue.sound for cue in game.seat.stage.cues] == heard


@pytest.mark.parametrize("autosave", [True, False])
def test_an_autosave_shows_for_a_moment(autosave):
    player = Clicker.of(Game(path_of([to("gather")]).with_settings(autosave=autosave)))
    assert "Autosave" not in player.texts()
    x, y = player.party.current_location
    assert ("Autosave" in player.walk_to((x + 1, y)).texts()) == autosave
    assert "Autosave" not in player.wait(90).texts()


def test_the_gold_window_hides_an_element_that_lies_under_it():
    elements = (HudElement(id=side, name=side, text=side, anchor=f"top_{side}") for side in ("left", "right"))
    texts = playing([Say(text="[show gold]Pay.")], *elements).texts()
    assert "left" in texts and "right" not in texts


def test_the_title_does_not_open_on_continue_for_a_damaged_saved_game():
    saves = MemorySaveStore()
    saves.write(0, b"torn")
    player = Clicker(GameSession(run_from_the_title(path_of(), saves)))
    player.session.tick(Input(action=True))
    assert player.state.slots and not player.seat.menus
