"""Nothing keeps the player from moving for ever, and scenes that do end are never cut short."""

import random
from dataclasses import replace

import pytest

from engine import Input, step
from engine.board_game.commands import EndTurn
from engine.commands.conditions import OwnSwitchIs, SwitchIs, VariableIs
from engine.commands.dialogue import Say
from engine.commands.entities import MoveRoute
from engine.commands.flow import Break, ByChance, If, Loop, Wait
from engine.commands.party import Transfer
from engine.commands.stage import Fade, Tint
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.model.actors import Marker
from engine.model.board_game import BOARD_GAME
from engine.model.fields import THE_PARTY
from engine.model.scripts import CellEvent, Page
from engine.rules.entities.intelligences import Chase
from engine.storage.states import dump_state, load_state
from tests.quests import choice, quest
from tests.worlds import E, Game, S, drawn_map, event, npc

SECOND, MINUTE = 60, 3600
LEVER, LEVER_ON = SwitchIs(switch="lever"), SetSwitch(switch="lever")
ADD, HELLO = SetVariable(variable="count", operation="add"), Say(text="Hi")
UNTIL_LEVER = If(condition=LEVER, then=(Break(),))
AWAY, HOME = Transfer(marker="away"), Transfer(marker="home")
SPIN = MoveRoute(who=THE_PARTY, steps=({"go": "turn_left"},))
DAYS = event((3, 1), "parallel", Tint(), ByChance(then=(Wait(seconds=5),)), name="days")


def two_maps(*things, there=()):
    home, away = (
        Marker(id="home", name="Home", position=(0, 0)),
        Marker(id="away", name="Away", position=(0, 0)),
    )
    other = drawn_map("....", "....", name="there", markers=(away,), events=tuple(there))
    return quest("@...", "....", things=things, markers=(home,)).put(other)


def runs(trigger, *script, name="event", condition=None):
    page = Page(trigger=trigger, script=script, condition=condition)
    return CellEvent(id=name, name=name, position=(3, 0), pages=(page,))


def scene(*script):
    """An autorun that runs once, and pulls the lever at its end."""
    return runs("autorun", *script, LEVER_ON, SetOwnSwitch(), name="scene", condition=OwnSwitchIs(on=False))


def until(number):
    return If(condition=VariableIs(variable="count", number=number), then=(Break(),))


def watched(game, done, ticks):
    """Plays as someone who reads on, and otherwise waits."""
    for _ in range(ticks):
        if done():
            break
        game.wait(action=bool(game.seat.prompt and not game.seat.menus))
    return game


ENDLESS = {
    "a parallel event turns the party": two_maps(runs("parallel", SPIN.evolve(wait=False))),
    "it does so in a loop, and waits": two_maps(runs("parallel", Loop(body=(SPIN,)))),
    "it keeps putting the party back": two_maps(runs("parallel", HOME, Wait(seconds=0.1))),
    "it keeps talking": two_maps(runs("parallel", HELLO)),
    "autoruns transfer to each other": two_maps(
        runs("autorun", AWAY), there=[runs("autorun", HOME, name="b")]
    ),
    "they talk and wait as they do": two_maps(
        runs("autorun", HELLO, AWAY, Wait()), there=[runs("autorun", Fade(), HOME, HELLO, name="b")]
    ),
    "entry scripts do": two_maps(runs("map_entry", AWAY), there=[runs("map_entry", HOME, name="b")]),
    "parallel events do": two_maps(runs("parallel", AWAY), there=[runs("parallel", HOME, name="b")]),
    "autoruns turn each other on": two_maps(
        runs("autorun", LEVER_ON, condition=LEVER.evolve(on=False)),
        runs("autorun", LEVER_ON.evolve(to="off"), name="b", condition=LEVER),
    ),
    "an autorun counts what nobody reads": two_maps(runs("autorun", ADD)),
    "a loop talks": two_maps(scene(Loop(body=(HELLO, UNTIL_LEVER)))),
    "a loop offers one choice": two_maps(scene(Loop(body=(choice(Go=()), UNTIL_LEVER)))),
    "a loop waits behind a fade, under changing skies": two_maps(
        scene(Fade(), Loop(body=(Wait(), ADD, UNTIL_LEVER))), DAYS
    ),
    "a loop walks the party to and fro": two_maps(
        scene(Loop(body=(MoveRoute(who=THE_PARTY, steps=({"go": "east"}, {"go": "west"})), UNTIL_LEVER)))
    ),
    "a scene waits for someone whom a parallel event keeps busy": two_maps(
        npc((2, 1)), scene(SPIN.evolve(who="npc")), runs("parallel", SPIN.evolve(who="npc", wait=False))
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("how", ENDLESS)
def test_what_would_hold_the_player_for_ever_is_stopped_with_its_place(how):
    game = Game(ENDLESS[how])
    for _ in range(20 * SECOND):
        game.wait(action=game.seat.occupied)
    (fault,) = game.state.faults
    assert "(3, 0)" in fault.place and "would never end, so it was stopped" in fault.message
    assert fault.address.source in ("event", "b", "scene")
    x, y = game.at
    assert game.walk(S).wait(2 * SECOND).at == (x, y + 1)
    assert (game.seat.stage.fade.at(game.state.tick)[0], game.seat.hold) == (0, None)


def test_those_who_take_turns_at_catching_the_party_are_reported():
    chasers = (
        npc(cell, Chase(), name, trigger="touch", script=(Wait(seconds=3),))
        for name, cell in (("a", (1, 0)), ("b", (0, 1)))
    )
    game = Game(two_maps(*chasers))
    assert "would never end" in game.until(lambda: game.faults, MINUTE).faults[0]


@pytest.mark.slow
def test_a_parallel_event_that_ends_every_turn_is_stopped():
    project = two_maps(runs("parallel", EndTurn()))
    board = project.settings.board.evolve(pieces=({"played_by": "a_person"},) * 2)
    game = Game(project.with_settings(move_rules=BOARD_GAME, board=board))
    assert "would never end" in game.until(lambda: game.faults, MINUTE).faults[0]
    assert game.wait(SECOND).state.turn.phase == "roll"


def test_a_loop_that_keeps_changing_something_is_stopped_after_ten_minutes():
    game = Game(two_maps(scene(Loop(body=(ADD, until(10**6), HELLO)))))
    watched(game, lambda: game.faults, MINUTE)
    assert "for 10 minutes" in game.faults[0]
    assert 200 < game.state.variables["count"] < 300  # a dialogue counts for three seconds


@pytest.mark.slow
def test_parallel_events_that_held_nobody_go_on():
    game = Game(
        two_maps(runs("parallel", SPIN.evolve(wait=False)), runs("parallel", ADD, Wait(), name="clock"))
    )
    counted = game.until(lambda: game.faults).state.variables["count"]
    assert game.wait(2 * SECOND).state.variables["count"] > counted


PACE = MoveRoute(who=THE_PARTY, steps=({"go": "east", "times": 2}, {"go": "west", "times": 2}))
LONG = {
    "long waits": two_maps(scene(Wait(seconds=600), Wait(seconds=20))),
    "many like dialogues": two_maps(scene(*[HELLO] * 300)),
    "a long route": two_maps(scene(MoveRoute(who=THE_PARTY, steps=({"go": "pause", "times": 200},)))),
    "a counted loop of three minutes": two_maps(scene(Loop(body=(ADD, Wait(seconds=20), until(9))))),
    "pacing to and fro": two_maps(scene(Loop(body=(PACE, ADD, until(30))))),
    "a loop that waits for luck": two_maps(
        scene(Loop(body=(Wait(seconds=0.5), ByChance(chance=1, then=(Break(),)))))
    ),
    "an autorun that counts to a thousand": two_maps(
        runs(
            "autorun",
            ADD,
            If(condition=VariableIs(variable="count", number=1000), then=(LEVER_ON,)),
            condition=LEVER.evolve(on=False),
        )
    ),
    "an autorun that waits for a parallel event": two_maps(
        runs("autorun", Wait(seconds=0.1), condition=LEVER.evolve(on=False)),
        runs("parallel", Wait(seconds=30), Wait(seconds=30), LEVER_ON, name="b"),
    ),
    "maps that are toured many times": two_maps(
        runs(
            "autorun",
            ADD,
            Wait(),
            If(condition=VariableIs(variable="count", number=20), then=(LEVER_ON,), otherwise=(AWAY,)),
            condition=LEVER.evolve(on=False),
        ),
        there=[runs("map_entry", Wait(), HOME, name="b")],
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("what", LONG)
def test_a_long_scene_plays_to_its_end(what):
    game = Game(LONG[what])
    watched(game, lambda: game.faults or "lever" in game.state.switches, 15 * MINUTE)
    assert (game.faults, "lever" in game.state.switches) == ([], True)


@pytest.mark.slow
def test_a_player_may_leave_a_dialogue_open_or_set_off_one_event_without_a_pause():
    game = Game(two_maps(scene(Wait(seconds=3), HELLO))).wait(MINUTE)
    assert (game.page, game.faults) == ("Hi", [])
    game = Game(two_maps(npc((1, 0), trigger="bump", script=(Wait(),)))).wait(30 * SECOND, direction=E)
    assert game.faults == []


def test_a_parallel_event_may_move_the_party_if_the_player_gets_steps_in_between():
    assert Game(two_maps(runs("parallel", SPIN, Wait(seconds=0.3)))).wait(30 * SECOND).faults == []


def test_a_player_may_refuse_any_number_of_times_while_there_is_an_answer_left_to_try():
    game = Game(two_maps(scene(Wait(seconds=3), Loop(body=(choice(No=(HELLO,) * 5, Yes=(Break(),)),)))))
    for _ in range(30):
        watched(game.choose("No"), lambda: game.seat.menus, MINUTE)
    assert (game.choose("Yes").faults, "lever" in game.state.switches) == ([], True)


def test_a_question_with_no_way_out_is_reported():
    game = Game(two_maps(scene(Wait(seconds=3), Loop(body=(choice(No=(), Yes=(UNTIL_LEVER,)),)))))
    (fault,) = game.choose(*["No", "Yes"] * 12).faults
    assert "scene, Choices: every answer has led back to it" in fault


@pytest.mark.slow
def test_a_player_may_wait_for_another_one():
    game = Game(
        two_maps(
            runs("autorun", Wait(), condition=LEVER.evolve(on=False)),
            event((0, 0), "action", LEVER_ON, name="b"),
        ),
        seats=2,
    )
    game.wait(MINUTE).wait(seat=1, action=True).wait(2 * SECOND)
    assert (game.faults, game.seat.busy) == ([], False)


@pytest.mark.slow
def test_a_game_that_is_saved_in_the_middle_is_stopped_at_the_same_tick():
    game = Game(ENDLESS["entry scripts do"]).wait(5 * SECOND)
    loaded = load_state(dump_state(game.state))
    for _ in range(game.until(lambda: game.faults).state.tick - loaded.tick):
        loaded = step(game.project, loaded)
    assert loaded == game.state


def test_a_script_that_fails_behind_a_fade_gives_the_view_back():
    game = Game(two_maps(scene(Fade(), Transfer(marker="gone"), Fade(way="in")))).wait(SECOND)
    assert (len(game.faults), game.seat.stage.fade.at(game.state.tick)[0]) == (1, 0)


def random_scripts(dice):
    def block(depth):
        plain = [
            AWAY,
            HOME,
            HELLO,
            SPIN,
            SPIN.evolve(wait=False),
            ADD,
            Wait(seconds=0.2),
            LEVER_ON.evolve(to="opposite"),
        ]
        nested = [If(condition=LEVER, then=block(0)), Loop(body=(*block(0), UNTIL_LEVER))] if depth else []
        return tuple(dice.choices(plain + nested * 2, k=dice.randint(1, 3)))

    def events(name):
        triggers = dice.choices(["autorun", "map_entry", "parallel"], k=dice.randint(1, 2))
        conditions = [None, LEVER, LEVER.evolve(on=False)]
        return [
            runs(each, *block(1), name=f"{name}{n}", condition=dice.choice(conditions))
            for n, each in enumerate(triggers)
        ]

    return two_maps(*events("a"), there=events("b"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(11, 31))
def test_whatever_starts_by_itself_the_player_gets_to_move_or_is_told(seed):
    """The player has moved if a held key makes a difference."""
    game = Game(random_scripts(random.Random(seed)))
    for _ in range(MINUTE):
        pushed = step(game.project, game.state, [Input(direction=S)])
        if (
            game.wait(action=bool(game.seat.prompt)).faults
            or pushed.party().steps_taken > game.party.steps_taken
        ):
            return
    pytest.fail(f"still held: {replace(game.seat, hold=None)}")
