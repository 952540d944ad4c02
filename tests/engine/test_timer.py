"""The timer, and scripts and pages that watch the time, the keys or a position."""

import pytest

from engine import Input, OrderedPair, step
from engine.commands.dialogue import Say
from engine.commands.flow import Break, If, Loop, Wait, WaitUntil
from engine.commands.jumps import JumpToLabel, Label
from engine.commands.party import ChangeGold
from engine.commands.scenes import Fight
from engine.commands.switches import SetOwnSwitch
from engine.commands.timers import ChangeTimer, StartTimer
from engine.model.scripts import SpecialEvent
from engine.rules.entities.population import new_game
from engine.scene.compose import Scene
from engine.scene.draw import Text
from engine.session.replay.replayer import replay
from engine.storage.states import dump_state, load_state
from tests.engine.test_logic import COUNT_UP, formula, running, staged
from tests.quests import paged
from tests.worlds import E, Game, Live, N, W, event

BOOM = SpecialEvent(id="boom", name="Boom", trigger="called", script=(ChangeGold(amount=1), SetOwnSwitch()))
ONE_SECOND = StartTimer(time=1, event="boom")


def texts_of(game):
    drawn = Scene().compose(game.project, game.state, OrderedPair(320, 240))
    return sorted({item.text for item in drawn.items if isinstance(item, Text)})


def test_it_is_seen_counts_through_a_save_and_calls_its_event_once():
    game = running(StartTimer(time="1 + 1", event="boom"), records=[BOOM])
    assert (texts_of(game), texts_of(game.wait(60))) == (["0:02"], ["0:01"])
    game.state = load_state(dump_state(game.state))
    assert (game.wait(58).party.gold, game.wait(4).party.gold, game.wait(70).party.gold) == (0, 1, 1)
    assert texts_of(game) == [] and "here/event#A" in game.state.switches


def test_it_stands_still_in_the_menu_and_while_paused():
    game = running(ONE_SECOND, records=[BOOM]).cancel().wait(100).cancel()
    assert (game.party.gold, game.wait(62).party.gold) == (0, 1)
    pause, resume = ChangeTimer(change="pause"), ChangeTimer(change="resume")
    more = ChangeTimer(change="add_time", time=2)
    game = running(ONE_SECOND, pause, more, Wait(seconds=2), resume, Say(text="{= timer}"), records=[BOOM])
    assert game.wait(125).page == "3"


def test_whoever_gets_there_in_time_may_read_on():
    game = running(ONE_SECOND, Say(text="Safe!"), ChangeTimer(), records=[BOOM]).wait(90)
    assert game.state.timer.ran_out and game.read() == ["Safe!"] and game.wait(5).party.gold == 0


@pytest.mark.parametrize(
    ("in_battle", "fights_on"), [("goes_on", 1), ("stands_still", 1), ("ends_the_battle", 0)]
)
def test_it_may_end_a_battle(in_battle, fights_on):
    fight = Fight(troop="slime", fled=(ChangeGold(amount=10),))
    game = running(ONE_SECOND.evolve(in_battle=in_battle), fight, records=[BOOM]).wait(200)
    assert (bool(game.seat.battle), game.party.gold) == (fights_on, 0 if fights_on else 11)
    assert game.state.timer.ran_out == (in_battle != "stands_still")


def test_one_players_menu_does_not_stop_it_for_another():
    project = staged(ONE_SECOND, records=[BOOM])
    state = new_game(project, seats=2)
    for keys in (Input(action=True), Input(1, cancel=True), *[Input()] * 65):
        state = step(project, state, [keys])
    assert state.seats[1].menus and (state.party(0).gold, state.party(1).gold) == (1, 0)


PRESSED = formula('pressed("action")')
WAYS_TO_WAIT = {
    "until": lambda condition: (WaitUntil(condition=condition),),
    "loop": lambda condition: (Loop(body=(If(condition=condition, then=(Break(),)),)),),
    "resting": lambda condition: (Loop(body=(Wait(seconds=0), If(condition=condition, then=(Break(),)))),),
    "jump": lambda condition: (
        Label(name=condition.formula),
        If(condition=condition, otherwise=(JumpToLabel(label=condition.formula),)),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS_TO_WAIT)
def test_a_wait_for_a_key_or_the_timer_is_never_taken_for_a_hang(way):
    wait = WAYS_TO_WAIT[way]
    game = running(*wait(PRESSED), StartTimer(time=13), *wait(formula("timer = 0")), ChangeGold())
    assert game.wait(13 * 60 + 1).seat.threads and game.state.timer is None
    assert game.act().wait(12 * 60).party.gold == 0
    assert (game.wait(65).party.gold, game.faults) == (10, [])


@pytest.mark.slow
def test_a_wait_for_what_can_never_come_is_stopped():
    game = running(WaitUntil(condition=formula("timer_ran_out"))).wait(13 * 60)
    assert "would never end" in game.faults[0] and game.walk(E).at == (1, 0)


@pytest.mark.parametrize("rest", [(), (Wait(seconds=0),)])
@pytest.mark.parametrize("rests_first", [False, True])
def test_each_press_is_counted_once(rest, rests_first):
    count = (If(condition=formula('pressed("up")'), then=(COUNT_UP,)),)
    game = running(
        Loop(body=(*(rest + count if rests_first else count + rest), If(condition=PRESSED, then=(Break(),))))
    )
    for pause in range(1, 6):
        game.wait(pause).wait(pause, direction=N)
    assert game.state.variables == {"count": 5}


def test_one_press_ends_one_wait_and_does_not_start_the_event_again():
    game = running(WaitUntil(), COUNT_UP, WaitUntil(), COUNT_UP)
    assert [game.act().state.variables["count"] for _ in range(2)] == [1, 2] and not game.seat.busy


def test_a_page_turns_with_a_position_and_with_the_time():
    near = paged((2, 0), "npc", {"condition": formula("distance(party, this) < 2 or play_time = 1")})
    game = Game(staged(actors=(near,)))
    assert [game.npc().page, game.walk(E).npc().page, game.walk(W).npc().page] == [None, 0, None]
    assert [game.wait(50).npc().page, game.wait(60).npc().page] == [0, None]


@pytest.mark.slow
def test_an_autorun_may_hold_the_player_until_its_page_turns_by_itself():
    statue = paged(
        (2, 0), "npc", {"condition": formula("play_time < 13"), "trigger": "autorun", "script": (Wait(),)}
    )
    game = Game(staged(actors=(statue,))).wait(14 * 60 + 5)
    assert (game.faults, game.walk(E).at) == ([], (1, 0))


@pytest.mark.slow
def test_a_recording_waits_for_the_timer_and_presses_the_key():
    paid = event((2, 0), "enter", If(condition=formula("gold = 1"), then=(ChangeGold(),)), name="paid")
    project = staged(WaitUntil(), StartTimer(time=3, event="boom"), records=[BOOM], events=[paid])
    game = Live(project).act().wait(9).act().wait(200).walk(E, E).wait(3)
    result = replay(project, game.recording())
    assert (result.report, result.run.state.party().gold) == ((), 11)
