"""Each of a game's event rules, turned on and off."""

import pytest

from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.entities import MoveRoute, RemoveEntity, ShowBalloon
from engine.commands.flow import Loop, Wait
from engine.commands.party import Board, ChangeGold, Transfer
from engine.commands.switches import SetSwitch
from engine.model.actors import EntityPage, Marker, Vehicle
from engine.model.entity_options import EntityOptions
from engine.model.event_rules import EventRules
from engine.model.fields import THE_PARTY
from engine.model.routes import RouteStep
from engine.model.scripts import Page, SpecialEvent
from engine.rules.entities.intelligences import Chase, Idle, OwnRoute
from tests.worlds import E, Game, drawn_map, event, npc, world

either_way = pytest.mark.parametrize("on", [False, True])
PAY, PULL = ChangeGold(amount=1), SetSwitch(switch="lever")
PULLED, NOT_PULLED = SwitchIs(switch="lever"), SwitchIs(switch="lever", on=False)
BELOW = {"solid": False, "options": EntityOptions(depth="below_actors")}
THROUGH = {"options": EntityOptions(through=True)}
THERE = drawn_map(".....", name="there", markers=(Marker(id="gate", name="Gate", position=(0, 0)),))


def played(row, rules, *records, **things):
    return Game(world(row, **things).put(THERE, *records).with_settings(event_rules=EventRules(**rules)))


def east(who, times=1, **fields):
    return MoveRoute(who=who, steps=(RouteStep(go="east", times=times),), **fields)


@pytest.mark.parametrize(
    ("row", "thing", "gesture", "usually", "by_depth"),
    [
        ("@..", npc((1, 0), script=(PAY,)), "act", 1, 1),
        ("@..", npc((1, 0), script=(PAY,), **BELOW), "act", 1, 0),
        ("@..", npc((0, 0), script=(PAY,), **BELOW), "act", 1, 1),
        ("@..", npc((0, 0), script=(PAY,), **THROUGH), "act", 1, 0),
        ("@..", npc((1, 0), script=(PAY,), trigger="bump"), "act", 0, 1),
        ("@..", npc((1, 0), script=(PAY,), trigger="bump"), "walk", 1, 1),
        ("@..", npc((1, 0), script=(PAY,), trigger="bump", **THROUGH), "walk", 1, 0),
        ("@..", npc((1, 0), script=(PAY,), trigger="bump", **BELOW), "walk", 1, 1),
        ("@#.", npc((1, 0), script=(PAY,), trigger="bump", **BELOW), "walk", 1, 0),
        ("@..", event((1, 0), "action", PAY), "act", 1, 0),
        ("@..", event((0, 0), "action", PAY), "act", 1, 1),
        ("@#.", event((1, 0), "action", PAY), "act", 1, 1),
        ("@#.", event((1, 0), "bump", PAY), "act", 0, 1),
    ],
)
@either_way
def test_what_fires_from_where(row, thing, gesture, usually, by_depth, on):
    project = world(row, **{"events" if hasattr(thing, "size") else "actors": (thing,)})
    party = project.settings.party.evolve(facing=E)
    game = Game(project.with_settings(party=party, event_rules=EventRules(fire_by_depth=on)))
    game = game.act() if gesture == "act" else game.wait(direction=E).wait(20)
    assert game.party.gold == (by_depth if on else usually)


@either_way
def test_the_party_slides_over_ice(on):
    ice = tuple(event((x, 0), "enter", east(THE_PARTY, wait=False), name=f"ice{x}") for x in (1, 2, 3))
    assert played("@.....", {"routes_fire_events": on}, events=ice).walk(E).wait(80).at == (4 if on else 2, 0)


@either_way
def test_which_autorun_comes_first(on):
    shared = SpecialEvent(id="a", name="A", trigger="autorun", script=(Say(text="Shared"),))
    game = played("@", {"map_events_first": on}, shared, events=(event((0, 0), "autorun", Say(text="Own")),))
    assert game.wait(3).page == ("Own" if on else "Shared")


@pytest.mark.parametrize(
    "script",
    [
        (PULL, PAY, Wait(seconds=0.1), PAY),
        (PULL, PAY, Say(text="Hm"), PAY),
        (PAY, Transfer(marker="gate"), PAY),
    ],
)
@either_way
def test_a_parallel_script_that_ends_its_own_page(script, on):
    pages = (Page(condition=NOT_PULLED, trigger="parallel", script=script),)
    thing = event((0, 0), "parallel").evolve(pages=pages)
    game = played("@", {"parallel_scripts_finish": on}, events=(thing,)).wait(20).act().wait(2)
    assert (game.party.gold, game.seat.parallel) == (2 if on else 1, ())


@pytest.mark.parametrize("script", [(Wait(seconds=0.1),), (Loop(body=(Wait(seconds=0.1),)),)])
@either_way
def test_a_last_screen_holds_the_player(script, on):
    game = played("@.", {"stops_endless_scripts": on}, events=(event((0, 0), "autorun", *script),))
    assert (game.wait(20).walk(E).at, len(game.faults)) == (((1, 0), 1) if on else ((0, 0), 0))


@pytest.mark.parametrize("first", [RemoveEntity(), Transfer(marker="gate")])
@either_way
def test_a_command_for_someone_who_is_gone(first, on):
    thing = npc((1, 0), script=(first, ShowBalloon(), ShowBalloon(who="npc"), PAY))
    game = played("@.", {"skips_absent_entities": on}, actors=(thing,)).walk(E).act().wait(3)
    assert (game.party.gold, len(game.faults)) == ((1, 0) if on else (0, 1))


@pytest.mark.parametrize(
    ("things", "bars"),
    [
        ({"actors": (npc((3, 0), name="rug", **BELOW),)}, True),
        ({"actors": (npc((3, 0), name="ghost", **THROUGH),)}, False),
        ({"actors": (npc((3, 0), name="away", condition=PULLED),)}, False),
        ({"events": (event((3, 0), "enter"),)}, True),
    ],
)
@either_way
def test_what_bars_an_entity(things, bars, on):
    walker = npc((1, 0), script=(east(None, 3, skip_blocked=True),), speed=30)
    things = things | {"actors": (walker, *things.get("actors", ()))}
    game = played("@....", {"entities_block_each_other": on}, **things).walk(E).act().wait(20)
    assert game.npc().current_location == (2 if on and bars else 4, 0)


@either_way
def test_someone_who_is_away_takes_a_route_through_a_wall_and_then_rests(on):
    away = npc((1, 0), Chase(), condition=PULLED)
    scene = event((0, 0), "map_entry", east("npc", 2), PAY)
    game = played("@.#..", {"away_entities_take_routes": on}, actors=(away,), events=(scene,)).wait(90)
    assert (game.npc().current_location, game.party.gold) == ((3 if on else 1, 0), 1)


@either_way
def test_the_party_takes_its_route_along(on):
    scene = event((0, 0), "map_entry", east(THE_PARTY, 2, wait=False), Transfer(marker="gate"))
    assert played("@..", {"routes_outlast_transfers": on}, events=(scene,)).wait(40).at == (2 if on else 0, 0)


@either_way
def test_a_page_turns_under_a_route(on):
    walker = npc((1, 0)).evolve(
        pages=(EntityPage(control=Idle()), EntityPage(control=Idle(), condition=PULLED))
    )
    scene = event((0, 0), "map_entry", east("npc", 3, wait=False), Wait(seconds=0.1), PULL)
    game = played("@....", {"pages_end_routes": on}, actors=(walker,), events=(scene,)).wait(80)
    assert game.npc().current_location == (2 if on else 4, 0)


def test_a_chaser_that_wavers_strolls_while_it_sees_nobody():
    for wavers, strolls in (0, False), (30, True):
        game = played("@#....", {}, actors=(npc((4, 0), Chase(sight=1, wavers=wavers), speed=30),))
        assert (len(game.trail(40)) > 1) == strolls


def test_nobody_rests_after_a_pause_and_a_placeholder_does_nothing():
    steps = (
        RouteStep(go="pause", seconds=0.1),
        RouteStep(go="placeholder", source="x()"),
        RouteStep(go="east"),
    )
    walker = npc((1, 0), OwnRoute(steps=steps), options=EntityOptions(rest=1), speed=30)
    game = played("@....", {}, actors=(walker,))
    assert (game.trail(60), game.faults) == ([(1, 0), (2, 0)], [])


@pytest.mark.parametrize("flies", [False, True])
def test_nothing_fires_in_flight(flies):
    boarding = event((0, 0), "map_entry", Board(vehicle="kite"))
    things = {"actors": (npc((2, 0), script=(PAY,), trigger="bump", **BELOW),)}
    things["events"] = boarding, event((1, 0), "enter", PAY, name="toll")
    kite = Vehicle(id="kite", name="Kite", leave_by="command_only", flies=flies)
    assert played("@..", {}, kite, **things).wait(3).walk(E).wait(3).walk(E).wait(3).party.gold == (
        0 if flies else 2
    )


@either_way
def test_away_and_straight_back(on):
    reset = npc((1, 0), script=(RemoveEntity(), Transfer(marker="gate"), Transfer(marker="home")))
    things = {"actors": (reset,), "markers": (Marker(id="home", name="Home", position=(0, 0)),)}
    game = played("@.", {"every_visit_counts": on}, **things).walk(E).act().wait(2)
    assert (game.npc().removed, game.faults) == (not on, [])


@pytest.mark.parametrize(("first", "gold"), [((), 2), ((PULL,), 1), ((Transfer(marker="gate"),), 1)])
def test_all_on_a_cell_fire_in_turn_while_their_pages_last(first, gold):
    both = npc((1, 0), script=(PAY, *first)), npc((1, 0), name="second", script=(PAY,), condition=NOT_PULLED)
    game = played("@.", {"fire_by_depth": True}, actors=both).walk(E).act().wait(3)
    assert (game.party.gold, game.seat.threads, game.faults) == (gold, (), [])
