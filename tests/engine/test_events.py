import pytest

from engine.commands.conditions import HasTravelPower, SwitchIs
from engine.commands.dialogue import Say
from engine.commands.flow import If
from engine.commands.members import ChangeHp
from engine.commands.party import SetTravelPower, Transfer
from engine.commands.switches import SetSwitch
from engine.model.actors import Marker
from engine.rules.entities.intelligences import Wander
from tests.worlds import E, Game, N, S, W, drawn_map, event, npc, world


def test_leave_then_the_tiles_specials_then_the_cells_own_fire_on_arrival():
    events = (
        event((1, 0), "enter", Say(text="in"), name="a"),
        event((0, 0), "leave", Say(text="out"), name="b"),
    )
    game = Game(world("@L", events=events)).wait(direction=E).wait(10)
    assert game.page is None
    assert (game.wait(2).page, game.hp) == ("out", [20, 10])
    assert (game.wait(9).act().page, game.hp) == ("in", [17, 7])


def test_bump_fires_only_when_the_move_is_refused_and_at_a_walking_pace():
    hurt = ChangeHp(amount=-1)
    game = Game(world("@.#", events=(event((1, 0), "bump", hurt, name="a"), event((2, 0), "bump", hurt))))
    assert game.walk(E).hp == [20, 10]
    assert game.wait(36, direction=E).hp == [17, 7]


def test_action_fires_on_the_faced_cell_or_else_underfoot():
    events = event((1, 0), "action", Say(text="sign"), name="a"), event((0, 0), "action", Say(text="floor"))
    game = Game(world("@#", events=events))
    assert game.act().read() == ["floor"]
    assert game.walk(E).act().read() == ["sign"]


def test_only_the_party_sets_off_events():
    game = Game(world("@#LL", actors=(npc((2, 0), Wander(pause=0)),)))
    assert len(game.trail(200)) > 2
    assert game.hp == [20, 10]


def test_dialogue_holds_the_party_and_the_key_first_completes_the_page():
    game = Game(
        world(
            "@.", events=(event((0, 0), "action", Say(text="Hello, {character:ada}, and welcome.\n\nBye")),)
        )
    ).act()
    assert game.wait(direction=E).at == (0, 0)
    assert game.act().page == "Hello, Ada, and welcome."
    assert game.act().page == "Bye"
    assert game.wait(5).act().wait(30).page is None


def test_an_npc_turns_to_the_party_stands_still_and_turns_back():
    talker = npc((1, 0), Wander(pause=0), facing=N, script=(Say(text="hi"),))
    game = Game(world("@.", actors=(talker,))).walk(E).act()
    assert (game.npc().facing, game.wait(60).npc().facing, game.npc().partners) == (W, W, ("party/0",))
    assert game.read() == ["hi"]
    assert game.npc().partners == ()


@pytest.mark.parametrize(("solid", "at"), [(True, (0, 0)), (False, (1, 0))])
def test_walking_into_an_npc_bumps_it(solid, at):
    game = Game(
        world("@.", actors=(npc((1, 0), trigger="bump", solid=solid, script=(Say(text="ow"),)),))
    ).walk(E)
    assert (game.page, game.at) == ("ow", at)


def test_a_transfer_swaps_the_entities_and_the_script_goes_on():
    there = drawn_map(
        "..L",
        name="there",
        markers=(Marker(id="m", name="m", position=(2, 0), facing=W),),
        actors=(npc((0, 0), name="host"),),
    )
    porter = npc((0, 1), script=(Transfer(marker="m"), Say(text="here we are")))
    game = Game(world("@", ".", actors=(porter,)).put(there)).act()
    assert (game.party.map_id, game.at, game.party.facing, game.hp) == ("there", (2, 0), W, [20, 10])
    assert sorted(game.state.entities) == ["party/0", "there/host"]
    assert game.read() == ["here we are"]
    assert game.walk(W).at == (1, 0)
    assert game.state.faults == ()


def test_if_follows_a_switch():
    branch = If(condition=SwitchIs(switch="lever"), then=(Say(text="on"),), otherwise=(Say(text="off"),))
    game = Game(
        world(
            "@",
            events=(
                event((0, 0), "action", branch, SetSwitch(switch="lever", to="opposite"), Say(text="end")),
            ),
        )
    )
    assert [game.act().read() for _ in range(3)] == [["off", "end"], ["on", "end"], ["off", "end"]]


def test_a_boat_opens_the_water():
    boat = If(condition=HasTravelPower(), then=(Say(text="have one"),), otherwise=(SetTravelPower(power=1),))
    game = Game(world("@~", events=(event((0, 0), "action", boat),)))
    assert game.walk(E).at == (0, 0)
    assert game.act().act().read() == ["have one"]
    assert game.walk(E).at == (1, 0)


@pytest.mark.parametrize(
    ("command", "hp"),
    [
        (ChangeHp(amount=-15), [5, 1]),
        (ChangeHp(amount=9), [20, 10]),
        (ChangeHp(amount=-4, who="bo"), [20, 6]),
    ],
)
def test_change_hp(command, hp):
    assert Game(world("@", events=(event((0, 0), "action", command),))).act().hp == hp


def test_a_failing_command_ends_its_script_with_a_located_fault():
    game = Game(
        world(
            "@",
            ".",
            events=(event((0, 0), "action", Transfer(marker="gone"), Say(text="never"), name="door"),),
        )
    ).act()
    assert [str(fault) for fault in game.state.faults] == [
        "here (0, 0), door, Transfer: its marker no longer exists"
    ]
    assert (game.page, game.walk(S).at) == (None, (0, 1))
