"""PageUp and PageDown, which do only what scripts make of them."""

import pytest

from engine.commands.flow import If
from engine.commands.formulas import FormulaHolds
from engine.commands.party import ChangeGold
from engine.rules.entities.population import at_the_title
from engine.session.replay.replayer import replay
from tests.clicker import Clicker
from tests.engine.test_controls import at_the_keys_screen, push, tap
from tests.worlds import Game, Live, event, world


def paying(formula='pressed("pagedown")'):
    script = If(condition=FormulaHolds(formula=formula), then=(ChangeGold(amount=1),))
    return world("@..", events=(event((2, 0), "parallel", script),))


def gold(player):
    return player.wait(3).session.state.party().gold


def test_a_key_a_gamepad_and_a_finger_each_press_one():
    player = Clicker.of(Game(paying())).wait(3)
    assert gold(tap(player, "PageUp")) == 0
    assert gold(tap(player, "PageDown")) == 1
    assert gold(push(player, 5)) == 2
    player.controls.device = "touch"
    assert "<<" not in player.wait(3).texts()
    assert gold(player.click(">>")) == 3


def test_one_counts_as_held_until_it_is_let_go():
    player = Clicker.of(Game(paying('held("pageup")'))).wait(3)
    player.controls.key("PageUp", True)
    player.wait(10).controls.key("PageUp", False)
    assert 5 <= gold(player) == gold(player)


def test_they_are_listed_and_rebound_only_in_a_game_that_asks():
    assert "PageDown" not in at_the_keys_screen().texts()
    game = Game(paying())
    game.state = at_the_title(game.state)
    player = Clicker.of(game).click("Options", "Keys")
    assert "PageUp" not in player.texts()
    tap(player.click("PageDown"), "E", "Esc", "Esc").click("New game").wait(30)
    assert [gold(tap(player, key)) for key in ("PageDown", "E")] == [0, 1]


@pytest.mark.slow
def test_a_replay_presses_them():
    game = Live(paying()).wait(3).wait(taps=("pagedown",)).wait(3)
    recording = game.recording()
    assert [step.keys for step in recording.steps if step.kind == "press"] == [("pagedown",)]
    assert replay(game.project, recording).passed
