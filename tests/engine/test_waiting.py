"""Scripts that wait for keys, time and places: the watchdog, replays and the board game's computer."""

import pytest

from engine import Transaction
from engine.board_game.evaluation import Worth, evaluate
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending, GameOver
from engine.commands.flow import Argument, Call, If, Wait, WaitUntil
from engine.commands.jumps import JumpToLabel, Label
from engine.commands.members import ChangeHp, ChangeMp
from engine.commands.party import ChangeItems, Transfer
from engine.commands.quests import SetQuest
from engine.commands.switches import SetSwitch
from engine.commands.timers import ChangeTimer, StartTimer
from engine.model.actors import Marker
from engine.model.fields import THE_PARTY
from engine.model.quests import DONE, FAILED
from engine.model.recordings import PressKeys
from engine.rules.events.triggers import page_of
from engine.session.replay.replayer import replay
from tests.engine.test_logic import formula
from tests.engine.test_routes import route
from tests.quests import quest
from tests.random_stories import shared
from tests.worlds import E, Game, Live, S, W, drawn_map, event, npc

pytestmark = pytest.mark.slow
OPEN, BELL, HUSH = SetSwitch(switch="lever"), SetSwitch(switch="bell"), SetSwitch(switch="bell", to="off")
RUNG, ACTION = SwitchIs(switch="bell"), formula('pressed("action")')


def saying(*script, more=()):
    return quest("@...", "####", things=(npc((1, 1), script=script), *more))


def while_it_rings(*script):
    return shared("hold", *script, trigger="autorun", condition=RUNG)


def watcher(*script):
    return shared("watch", *script, trigger="parallel")


def talk(game):
    return game.walk(E, S).act()


HANGS = {
    "for the party to walk": saying(WaitUntil(condition=formula("party.x = 3"))),
    "for someone who stands still": saying(WaitUntil(condition=formula("distance(party, this) > 3"))),
    "for keys, round and round": saying(Label(), WaitUntil(), JumpToLabel()),
    "for a key in an autorun that changes nothing": saying(BELL).put(while_it_rings(WaitUntil())),
    "beside a key that does something else": saying(WaitUntil(condition=RUNG)).put(
        watcher(If(condition=ACTION, then=(OPEN,)))
    ),
}
SLOW_REST = Label(), Wait(seconds=1), ChangeMp(amount=1)
WAITS = {
    "for a key that ends an autorun": saying(BELL).put(
        while_it_rings(Wait()), watcher(If(condition=ACTION, then=(HUSH,)))
    ),
    "for a switch that time turns": saying(WaitUntil(condition=RUNG)).put(
        watcher(WaitUntil(condition=formula("play_time > 40")), BELL)
    ),
    "for the timer's event": saying(BELL, StartTimer(time=40, event="late")).put(
        while_it_rings(Wait()), shared("late", HUSH)
    ),
    "for MP to come back": saying(
        ChangeMp(amount=-99), *SLOW_REST, If(condition=formula("leader.mp < 40"), then=(JumpToLabel(),))
    ).put(saying().characters["ada"].evolve(maximum_mp=99)),
}


@pytest.mark.parametrize("name", HANGS)
def test_a_wait_that_nothing_can_end_is_stopped(name):
    game = talk(Game(HANGS[name])).wait(900)
    assert not game.seat.busy and "would never end" in game.faults[0]


@pytest.mark.parametrize("name", WAITS)
def test_a_wait_that_something_can_end_goes_on(name):
    game = talk(Game(WAITS[name])).wait(900)
    assert game.seat.busy and not game.faults


OUTSIDE = drawn_map(
    ".",
    name="outside",
    markers=(Marker(id="porch", name="Porch", position=(0, 0)),),
    events=(event((0, 0), "map_entry", ChangeTimer()),),
)


@pytest.mark.parametrize(
    ("last", "autorun", "is_late"),
    [
        (Transfer(marker="porch"), (), False),
        (BELL, (ChangeTimer(), HUSH), False),
        (BELL, (Wait(seconds=0.1),), True),
    ],
)
def test_what_a_script_sets_off_may_still_stop_the_timer(last, autorun, is_late):
    project = saying(StartTimer(time=1, event="late"), Say(text="Hm."), last)
    game = talk(Game(project.put(OUTSIDE, while_it_rings(*autorun), shared("late", OPEN, HUSH))))
    game.wait(200).act().wait(30)
    assert ("lever" in game.state.switches, game.seat.busy, game.faults) == (is_late, False, [])


LATE = If(condition=formula("timer_ran_out"), then=(OPEN,))
FIXED = event((0, 0), "action", route("face_east", "direction_fix", who=THE_PARTY))
PLAYS = {
    "the timer runs out in a dialogue": (
        saying(StartTimer(time=2, event="late"), Say(text="Hm.")).put(shared("late", OPEN)),
        lambda game: talk(game).wait(200).act(),
    ),
    "so does one that calls nothing": (
        saying(StartTimer(time=2), Say(text="Hm."), more=[event((2, 0), "enter", LATE)]),
        lambda game: talk(game).wait(200).act().wait(9).walk(E),
    ),
    "a round of jumps waits for a key": (
        saying(Label(), If(condition=formula('not pressed("cancel")'), then=(JumpToLabel(),)), OPEN),
        lambda game: talk(game).wait(20).cancel(),
    ),
    "an autorun waits for a key": (
        saying(BELL).put(while_it_rings(If(condition=ACTION, then=(OPEN, HUSH)))),
        lambda game: talk(game).wait(20).act(),
    ),
    "it matters which key": (
        saying(
            WaitUntil(condition=formula('pressed("any")')),
            If(condition=formula('pressed("left")'), then=(OPEN,)),
        ),
        lambda game: talk(game).wait(20).wait(direction=W),
    ),
    "a script in the background watches a key": (
        saying().put(watcher(If(condition=formula('pressed("run")'), then=(OPEN,)))),
        lambda game: game.wait(20).wait(held=("run",)),
    ),
    "the party cannot turn": (
        quest("@..", "...", things=(FIXED, npc((2, 1), solid=False, script=(OPEN,)))),
        lambda game: game.wait(2).act().wait(30).walk(E, S).act(),
    ),
}


def recording_of(name):
    project, play = PLAYS[name]
    return play(Live(project)).wait(9).recording(expects=(SwitchIs(switch="lever"),))


@pytest.mark.parametrize("name", PLAYS)
def test_a_recording_replays(name):
    assert replay(PLAYS[name][0], recording_of(name)).report == ()


def test_a_key_that_is_no_longer_asked_for_is_passed_over():
    assert replay(saying(OPEN), recording_of("it matters which key")).passed


def test_a_recording_without_its_keys_presses_the_one_that_is_asked_for():
    name = "a round of jumps waits for a key"
    recording = recording_of(name)
    steps = tuple(step for step in recording.steps if not isinstance(step, PressKeys))
    assert steps != recording.steps and replay(PLAYS[name][0], recording.evolve(steps=steps)).passed


def test_a_key_that_only_changes_the_looks_is_not_recorded():
    game = Live(saying().put(watcher(If(condition=formula('held("run")'), then=(Wait(seconds=0.1),)))))
    assert not any(isinstance(step, PressKeys) for step in game.wait(30, held=("run",)).recording().steps)


def square(kind):
    return Call(event="square", arguments=(Argument(variable="count", value=kind),))


@pytest.mark.parametrize(
    ("command", "worth", "toll"),
    [
        (square("1"), Worth.WINS, 0),
        (square("2"), Worth.NOTHING, 1000),
        (square("3"), Worth.NOTHING, 0),
        (SetQuest(quest="errand", stage=DONE), Worth.GAINS, 0),
        (SetQuest(quest="errand", stage=FAILED), Worth.NOTHING, 0),
        (ChangeItems(item="key", amount="party_size"), Worth.GAINS, 0),
        (ChangeItems(item="key", amount="0 - party_size"), Worth.NOTHING, 0),
        (ChangeHp(amount="0 - leader.max_hp / 2"), Worth.NOTHING, 10),
    ],
)
def test_the_board_games_computer_works_out_arguments_and_amounts(command, worth, toll):
    wins, loses = (formula(f"{{variable:count}} = {number}") for number in (1, 2))
    script = If(condition=wins, then=(Ending(),)), If(condition=loses, then=(GameOver(),))
    game = Game(saying(command).put(shared("square", *script, parameters=("count",)))).wait()
    transaction = Transaction(game.project, game.state)
    assert evaluate(transaction, 0, [page_of(transaction, game.npc())])[:2] == (worth, toll)
