"""A recording survives what does not matter to it, and names what does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Input
from engine.commands.conditions import HasItem, IsOnMap, SwitchIs
from engine.commands.dialogue import AskName, AskNumber, Choose, Option, Say
from engine.commands.endings import Ending
from engine.commands.flow import If, Wait
from engine.commands.party import Board, ChangeGold, ChangeItems, Transfer
from engine.commands.scenes import Fight, Shop
from engine.commands.switches import SetSwitch
from engine.model.actors import Marker
from engine.model.geometry import STRAIGHT
from engine.model.recordings import Recording
from engine.rules.entities.intelligences import Patrol, Wander
from engine.session.playtesting.endings import place_of_ending
from engine.session.playtesting.step_words import step_words
from engine.session.replay.replayer import Replayer, replay
from engine.state.policy import PlaytestMarks
from tests.kingdom import kingdom, with_party
from tests.worlds import E, Live, N, S, drawn_map, event, npc

ROWS = ("@....#...", ".........", ".....#...")
GIFT = Choose(text="Key?", options=(Option(text="No"), Option(text="Yes", script=(ChangeItems(item="key"),))))
GREETING = (Say(text="Hello"), GIFT)
DOOR = event((8, 1), "enter", If(condition=HasItem(item="key"), then=(Transfer(marker="in"),)), name="door")


def quest(rows=ROWS, gift=GREETING, at=(3, 0), others=()):
    throne = event((2, 0), "enter", Ending(name="Crowned"), name="throne")
    hall = drawn_map(
        "...", name="hall", markers=(Marker(id="in", name="In", position=(0, 0)),), events=(throne,)
    )
    return kingdom(*rows, actors=(npc(at, name="elder", script=gift), *others), events=(DOOR,)).put(hall)


@pytest.fixture(scope="module")
def recording():
    game = (
        Live(quest())
        .walk(E, E)
        .act()
        .wait(60)
        .act()
        .choose("Yes")
        .walk(S, *[E] * 6)
        .walk(E, E)
        .wait(70)
        .act()
    )
    return game.recording(ending="Crowned", expects=(HasItem(item="key"), IsOnMap(map="hall")))


def test_a_recording_keeps_intent_and_stops_at_the_ending(recording):
    assert [step_words(quest(), step) for step in recording.steps] == [
        "Use “elder” on here",
        "Pick “Yes”",
        "Step on “door” on here",
        "Step on “throne” on hall",
    ]
    assert Recording.model_validate_json(recording.model_dump_json()) == recording


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"gift": (Say(text="Long.\n\n" * 9), Wait(), Say(text="More"), GIFT)},
        {"gift": (GIFT.evolve(options=(GIFT.options[1], Option(text="Maybe"), GIFT.options[0])),)},
        {"gift": (GIFT.evolve(options=(Option(text="Nay"), GIFT.options[1].evolve(text="Aye"))),)},
        {"rows": ("@#...#...", ".#.#...#.", ".....#...")},
        {"at": (0, 2)},
        {"others": (npc((5, 1), Wander(radius=1)),)},
        {"others": (npc((5, 1), Patrol(route=((5, 0),))),)},
        {
            "others": (
                npc((5, 1), solid=False, trigger="bump", script=(Say(text="Boo"), Fight(troop="slime"))),
            )
        },
    ],
    ids=["same", "longer", "reordered", "reworded", "decorated", "moved", "wanderer", "loiterer", "ambush"],
)
def test_it_still_passes(recording, changes):
    assert replay(quest(**changes), recording).report == ()


def test_it_finds_an_entity_that_wanders(recording):
    project = quest()
    elder = npc((3, 1), Wander(pause=0), name="elder", script=(GIFT,))
    assert replay(project.put(project.maps["here"].evolve(actors=(elder,))), recording).passed


def test_a_wall_across_the_only_path_fails_it_at_that_wall(recording):
    result = replay(quest(rows=("@....#...", ".....#...", ".....#...")), recording)
    assert result.report == (
        "Step 3, Step on “door” on here: there is no way there. The party gets to 4, 1; "
        "going east, its passability is Solid (255), above the travel power 0.",
    )
    result.run.seek(result.frame)
    assert result.run.state.party().current_location == (4, 1)


def test_a_failure_begins_with_where_the_run_first_went_another_way(recording):
    result = replay(quest(gift=(GIFT.evolve(options=(Option(text="No"), Option(text="Yes"))),)), recording)
    first, last = result.report
    assert first.startswith("Step 2, Pick “Yes”") and "“the party has Key” (it carries none)" in first
    assert last == "Step 4, Step on “throne” on hall: the party is on here."
    result.run.seek(result.frame)
    assert result.run.state.party().current_location == (2, 0)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"gift": (Choose(options=(Option(text="Who?"),)),)}, "“Yes” is not offered; there is “Who?”"),
        ({"gift": (GIFT, Choose())}, "waits for an answer that the recording lacks: “Yes”, “No”"),
        ({"gift": (SetSwitch(),)}, "there is a fault. here (3, 0), elder, Set switch: no switch is chosen"),
        ({"gift": (GIFT, Fight(troop="ogre"))}, "the game is over"),
        ({"gift": ()}, "has nothing for the party to set off"),
        ({"others": (npc((5, 1), name="guard"),)}, "guard stands there"),
    ],
)
def test_it_fails_with_the_cause(recording, changes, cause):
    assert cause in replay(quest(**changes), recording).report[-1]


def two_endings(good="Crowned", bad="Exiled", needs=DOOR.pages[0].script[0].condition):
    judgement = If(condition=needs, then=(Ending(name=good),) * bool(good), otherwise=(Ending(name=bad),))
    return with_party(kingdom("@.", events=(event((1, 0), "enter", judgement),)), items=({"item": "key"},))


@pytest.mark.parametrize(
    ("changes", "report"),
    [
        ({"good": "Long live the queen"}, ()),
        ({"good": "Long live the queen", "bad": "Banished"}, ()),
        (
            {"good": "Queen", "needs": SwitchIs(switch="lever")},
            ("At the end, the ending is “Exiled”, and not “Queen”.",),
        ),
        (
            {"good": "", "needs": SwitchIs(switch="lever")},
            ("At the end, the ending is “Exiled”, and not “Crowned”.",),
        ),
    ],
)
def test_a_reworded_ending_is_still_the_same_one_and_no_other_is(changes, report):
    game = Live(two_endings()).walk(E).wait(5)
    kept = game.recording(ending="Crowned", ending_place=place_of_ending(game.project, game.state))
    assert replay(two_endings(**changes), kept).report == report


def test_a_recording_that_does_not_say_where_its_ending_is_finds_it_by_its_last_event(recording):
    assert replay(quest(), recording.evolve(ending="As it read before")).report == ()


def test_expectations_are_judged_at_the_end(recording):
    exile = npc((0, 2), script=(Ending(name="Exiled"),))
    assert replay(quest(others=(exile,)), recording.evolve(ending="Exiled")).report == (
        "At the end, the ending is “Crowned”, and not “Exiled”.",
    )
    assert "“Lever is on”" in replay(quest(), recording.evolve(expects=(SwitchIs(switch="lever"),))).report[0]


def test_it_can_be_watched_at_a_players_pace(recording):
    game = Live(quest())
    replayer = Replayer(game.run, recording, leisurely=True)
    game.until(lambda: replayer.done)
    assert not replayer.failures and game.run.frame > 2 * replay(quest(), recording).run.frame


def outcome(state):
    party = state.party()
    return (
        party.current_location,
        party.gold,
        party.items,
        party.members,
        state.switches,
        state.variables,
        state.parked,
    )


def assert_replays_alike(game):
    result = replay(game.project, game.recording())
    assert result.report == ()
    assert outcome(result.run.state) == outcome(game.state)


def test_shops_menus_and_typing_replay():
    script = (Shop(goods=("potion", "sword")), AskNumber(variable="count"), AskName(who="ada"))
    game = Live(with_party(kingdom("@.", events=(event((0, 0), "action", *script),)), gold=99)).act()
    game.choose("Buy").wait(direction=E).act().choose("Sword").cancel().choose("Leave")
    game.wait(text="042").act().wait(text="Zoë").act()
    game.cancel().choose("Equipment", "Zoë", "Weapon", "Sword").cancel().cancel().cancel()
    assert (game.party.items, game.state.variables) == ({"potion": 2}, {"count": 42})
    assert_replays_alike(game)


def test_random_battles_replay_with_their_orders():
    game = Live(kingdom("@" + "." * 30, encounters=({"table": "meadow"},)))
    while game.at.x < 30:
        game.walk(E)
        if game.until(lambda: game.seat.menus or not game.seat.busy).seat.battle:
            game.choose("Defend")
            while game.seat.busy:
                game.wait(action=True)
    assert sum(step.kind == "battle" for step in game.recording().steps) >= 2
    assert_replays_alike(game)


def test_a_boat_is_left_where_it_was_left():
    boat = npc((1, 0), name="boat", trigger="bump", script=(Board(vehicle="boat"),))
    game = Live(kingdom("@~~~.", ".~~~.", actors=(boat,))).walk(E).wait(15).walk(E, E, S, E, N)
    assert game.at == (4, 0)
    assert_replays_alike(game)


def test_what_the_debugger_did_replays_as_marked_steps():
    game = Live(kingdom("@##..."))
    for _ in range(2):
        game.wait(direction=E, marks=PlaytestMarks(through_walls=True)).wait(12)
    game.run.adjust(ChangeGold(amount=7))
    game.walk(E, E)
    assert [step.kind for step in game.recording().steps if step.marked] == ["teleport", "adjust"]
    assert_replays_alike(game)


@pytest.mark.slow
def test_it_waits_for_a_script_in_the_background():
    timer = event((0, 0), "parallel", Wait(seconds=20), SetSwitch(switch="lever"), name="timer")
    prize = event((1, 0), "enter", If(condition=SwitchIs(switch="lever"), then=(ChangeGold(),)))
    game = Live(kingdom("@.", events=(timer, prize))).wait(1300).walk(E)
    assert game.party.gold == 10
    assert_replays_alike(game)


@pytest.mark.slow
@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from(
            [*(Input(direction=way) for way in (*STRAIGHT, E, S)), Input(action=True), Input(cancel=True)]
        ),
        min_size=15,
        max_size=60,
    )
)
def test_any_run_replays_to_the_same_outcome(presses):
    events = (
        event((1, 1), "enter", ChangeGold(amount=1), name="coin"),
        event((2, 0), "bump", SetSwitch(switch="lever", to="opposite"), name="lever"),
        event((0, 2), "leave", ChangeGold(amount=5), name="plate"),
        event((3, 2), "action", GIFT, name="well"),
    )
    actors = (
        npc((3, 1), script=(Shop(goods=("potion",)),)),
        npc((1, 2), name="rat", trigger="bump", script=(Fight(troop="slime"),)),
    )
    game = Live(with_party(kingdom("@.#.", "....", "..L.", events=events, actors=actors), gold=30))
    for keys in presses:
        game.run.advance((keys,))
        game.wait(13)
    while game.seat.busy and not (game.seat.menus and game.seat.menus[0].name in ("game_over", "title")):
        if game.seat.battle and game.seat.menus and game.seat.menus[-1].name == "battle":
            game.choose("Attack")
        else:
            game.wait(**{"cancel" if game.seat.menus else "action": True})
    assert_replays_alike(game.wait(13))
