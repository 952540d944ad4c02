"""Which page is active, what starts it, and scripts that would never end."""

import pytest

from engine.commands.conditions import OwnSwitchIs, SwitchIs, VariableIs
from engine.commands.dialogue import Say
from engine.commands.entities import MoveRoute, RemoveEntity
from engine.commands.flow import Break, Call, If, Loop, Wait
from engine.commands.party import Board, Transfer
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.model.actors import EntityPage, Marker, Placement
from engine.model.routes import RouteStep
from engine.model.scripts import SpecialEvent
from engine.rules.entities.intelligences import Chase, Idle
from tests.kingdom import kingdom, running
from tests.worlds import E, Game, N, S, W, drawn_map, event, npc, place

ADD = SetVariable(variable="count", operation="add")
LEVER = SwitchIs(switch="lever")


def paged(position, *pages, name="npc"):
    return Placement(
        id=name,
        name=name,
        position=position,
        pages=tuple(EntityPage(control=Idle(), **page) for page in pages),
    )


def count(game):
    return game.state.variables.get("count", 0)


def with_cellar(project):
    up = event((0, 0), "action", Transfer(marker="spot"))
    return project.put(
        drawn_map(
            ".", name="cellar", markers=(Marker(id="down", name="Down", position=(0, 0)),), events=(up,)
        )
    )


def with_tile(project, symbol, **changes):
    tileset = project.tilesets["tiles"]
    tiles = tuple(tile.evolve(**changes) if tile.place == place(symbol) else tile for tile in tileset.tiles)
    return project.put(tileset.evolve(tiles=tiles))


def test_the_last_page_that_holds_is_active_and_own_switches_are_each_entitys():
    pages = (
        {"script": (SetOwnSwitch(), Say(text="gold"))},
        {"condition": OwnSwitchIs(), "script": (Say(text="empty"),), "sprite": "doll"},
    )
    game = Game(kingdom("@.", "..", actors=(paged((0, 1), *pages), paged((1, 0), *pages, name="twin"))))
    assert [game.act().read(), game.act().read(), game.walk(E).act().read()] == [
        ["gold"],
        ["empty"],
        ["gold"],
    ]
    assert game.npc().sprite == "doll"


def test_an_entity_with_no_active_page_is_away():
    guard = paged((1, 0), {"condition": SwitchIs(switch="lever", on=False)})
    assert running(actors=(guard,)).walk(E).at == (0, 0)
    assert running(SetSwitch(switch="lever"), actors=(guard,)).walk(E).at == (1, 0)


@pytest.mark.parametrize(("trigger", "said"), [("touch", "got you"), ("bump", None)])
def test_only_touch_fires_when_the_entity_comes_to_the_party(trigger, said):
    hound = npc((3, 0), Chase(), trigger=trigger, script=(Say(text="got you"),))
    assert Game(kingdom("@...", actors=(hound,))).wait(90).page == said


@pytest.mark.parametrize("counter", [True, False])
def test_action_reaches_across_a_counter(counter):
    project = with_tile(kingdom("@#.", actors=(npc((2, 0), script=(Say(text="hi"),)),)), "#", counter=counter)
    assert bool(Game(project).walk(E).act().page) == counter


def test_map_entry_runs_once_for_each_visit_and_removal_lasts_as_asked():
    script = RemoveEntity(who="a"), RemoveEntity(who="b", for_good=True), Transfer(marker="down")
    events = event((0, 0), "action", *script), event((1, 0), "map_entry", ADD, name="entry")
    game = Game(
        with_cellar(
            kingdom("@..", "...", events=events, actors=(npc((1, 1), name="a"), npc((2, 1), name="b")))
        )
    )
    assert count(game.wait(60)) == 1
    assert count(game.act().wait(5).act().wait(60)) == 2
    assert sorted(game.state.entities) == ["here/a", "party/0"]


def test_an_autorun_holds_the_player_until_it_turns_its_page_off():
    intro = paged(
        (2, 0), {"trigger": "autorun", "script": (Wait(), SetOwnSwitch())}, {"condition": OwnSwitchIs()}
    )
    game = Game(kingdom("@..", actors=(intro,)))
    assert (game.wait(50, direction=E).at, game.wait(20, direction=E).at, game.faults) == ((0, 0), (1, 0), [])


def test_a_parallel_event_runs_while_the_player_walks_and_stops_with_its_page():
    clock = SpecialEvent(
        id="clock",
        name="Clock",
        trigger="parallel",
        condition=VariableIs(variable="count", comparison="less_than", number=3),
        script=(Wait(seconds=0.2), ADD),
    )
    game = Game(kingdom("@..").put(clock))
    assert (game.walk(E, E).at, count(game), count(game.wait(200))) == ((2, 0), 1, 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ((Loop(body=(ADD,)),), "Loop: it has no Break"),
        ((Loop(body=(ADD, If(condition=LEVER, then=(Break(),)))),), "100,000 commands without a pause"),
        (
            (Loop(body=(Wait(seconds=30), If(condition=LEVER, then=(Break(),)))),),
            "event: it has kept the player",
        ),
        ((Break(),), "Break: it is not inside a loop"),
        ((Call(event="echo"),), "Echo, Call: events have called each other 64 deep"),
        (
            (MoveRoute(who="@party", steps=(RouteStep(go="north"),)),),
            "the party is blocked at (0, 0): the map ends",
        ),
        ((SetVariable(variable="count", operation="divide_by", number=0),), "it would divide by 0"),
    ],
)
def test_what_would_hang_is_reported_with_its_place_and_the_player_walks_on(script, fault):
    echo = SpecialEvent(id="echo", name="Echo", script=(Call(event="echo"),))
    game = Game(kingdom("@..", events=(event((0, 0), "action", *script),)).put(echo)).act()
    (message,) = game.until(lambda: game.faults, ticks=10_000).faults
    assert message.startswith("here (0, 0), event") and fault in message
    assert game.wait(15).walk(E).at == (1, 0)


@pytest.mark.parametrize("script", [(Wait(seconds=0.05),), (ADD,)])
def test_an_endless_autorun_is_stopped(script):
    game = Game(kingdom("@..", events=(event((2, 0), "autorun", *script),)))
    assert "would never end" in game.until(lambda: game.faults).faults[0]
    assert game.walk(E).at == (1, 0)


def test_a_parallel_loop_that_only_watches_costs_one_turn_a_tick():
    watcher = event((2, 0), "parallel", Loop(body=(If(condition=LEVER, then=(ADD, Wait())),)), name="watcher")
    game = running(Wait(), SetSwitch(switch="lever"), events=(watcher,))
    assert (count(game.wait(50)), count(game.wait(20)), game.faults) == (0, 1, [])


def harbour(*rows, **vehicle):
    boat = npc((1, 0), name="boat", trigger="bump", script=(Board(vehicle="boat"),))
    project = with_tile(kingdom(*rows, actors=(boat,)), "~", tags=("Water",))
    return Game(project.put(project.vehicles["boat"].evolve(**vehicle)))


def test_a_boat_is_boarded_sailed_and_left_where_the_party_steps_ashore():
    game = harbour("@~~.").walk(E).wait(15)
    assert (game.at, game.party.travel_power) == ((1, 0), 1)
    assert (game.walk(E, E).at, game.party.travel_power, game.npc("boat").current_location) == (
        (3, 0),
        0,
        (2, 0),
    )
    assert game.walk(W).wait(15).walk(W, W).at == (0, 0)


def test_a_ship_keeps_to_its_tagged_tiles():
    free, kept = (harbour("@~.", leave_by="command_only", tags=tags) for tags in ((), ("water",)))
    assert [game.walk(E).wait(15).walk(E).at for game in (free, kept)] == [(2, 0), (1, 0)]


def test_an_airship_lands_only_on_ground():
    game = harbour("@~~~.", leave_by="action_key").walk(E).wait(15)
    assert game.act().party.ride
    assert (game.walk(E, E).act().wait(15).at, game.party.ride) == ((4, 0), None)


@pytest.mark.parametrize(("wraps", "at"), [("never", (0, 0)), ("across", (2, 0)), ("both_ways", (2, 1))])
def test_a_map_wraps_round(wraps, at):
    game = Game(kingdom("@..", "...", wraps=wraps))
    assert game.walk(W, N).at == at
    assert game.walk(S).at == ((2, 0) if wraps == "both_ways" else (at[0], 1))


def test_running_is_quicker_while_the_key_is_held():
    walked, ran = (Game(kingdom("@" + "." * 20)).wait(60, direction=E, run=run).at.x for run in (False, True))
    assert (walked, ran) == (5, 10)


def test_a_parallel_wait_stands_still_while_a_menu_is_open():
    game = Game(kingdom("@..", events=(event((2, 0), "parallel", Wait(seconds=2), ADD),))).wait(60)
    assert count(game.cancel().wait(600).cancel().wait(50)) == 0
    assert count(game.wait(15)) == 1
