"""Going back in a playtest, and halting it."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Input, OrderedPair, Transaction
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Choose, Say
from engine.commands.flow import ByChance, If, Loop, Wait
from engine.commands.party import ChangeGold, ChangeItems, Transfer
from engine.commands.scenes import Fight, Save, Shop
from engine.commands.switches import SetSwitch, SetVariable
from engine.commands.world import ChangePassability
from engine.model.actors import Marker
from engine.model.frozen import FrozenMap
from engine.model.geometry import STRAIGHT
from engine.rules.entities.intelligences import Chase, Wander
from engine.scene.compose import Scene
from engine.session.playtesting.debugger import Breakpoints
from engine.session.playtesting.timeline import Moment, Timeline
from engine.state.threads import Address
from tests.kingdom import kingdom, with_party
from tests.worlds import E, Live, drawn_map, event, layer, npc

SCRIPTS = (
    (Say(text="One\n\nTwo"), SetSwitch(switch="lever", to="opposite"), Say(text="Three")),
    (Say(text="Uno"), Choose(), Transfer(marker="in")),
    (ByChance(then=(ChangeItems(item="potion", announce=True),), otherwise=(Fight(troop="slime"),)),),
    (Shop(goods=("potion", "sword")), Save()),
    (),
)


def busy_world():
    cellar = drawn_map("...", "...", name="cellar", markers=(Marker(id="in", name="In", position=(1, 1)),))
    clock = event(
        (3, 0), "parallel", Wait(seconds=0.2), SetVariable(variable="count", operation="add"), name="clock"
    )
    actors = (
        npc((2, 1), Wander(pause=0.1), script=SCRIPTS[0]),
        npc((3, 2), Chase(), "bat", trigger="touch", script=SCRIPTS[2]),
    )
    project = kingdom(
        "@.L.", "....", ".~..", actors=actors, events=(event((0, 0), "action", *SCRIPTS[1]), clock)
    )
    return with_party(project.put(cellar), items=({"item": "potion"},), gold=50)


def edited(project, kind, number):
    here = project.maps.get("here")
    if kind == "drop":
        table, key = [
            ("maps", "here"),
            ("maps", "cellar"),
            ("items", "potion"),
            ("characters", "ada"),
            ("enemies", "slime"),
        ][number]
        return project.evolve(**{table: getattr(project, table).without(key)})
    if here is None:
        return project
    if kind == "paint":
        rows = [
            "".join("#" if (x + y) % 5 == number else "." for x in range(here.width))
            for y in range(here.height)
        ]
        return project.put(here.evolve(tiles=(layer(*rows),)))
    if kind == "shrink":
        return project.put(
            drawn_map(*[".."] * (1 + number % 2), events=here.events, actors=here.actors[number % 3 :])
        )
    actors = tuple(a.evolve(pages=(a.pages[0].evolve(script=SCRIPTS[number]),)) for a in here.actors)
    return project.put(
        here.evolve(actors=actors, events=(event((0, 0), "action", *SCRIPTS[number]), *here.events[1:]))
    )


def indexed(run, entities):
    """The state's own table has the index that was handed on, and a copy gets a fresh one."""
    table = Transaction(run.project, replace(run.state, entities=entities)).population
    places = [
        (each.map_id, cell)
        for each in entities.values()
        for cell in (each.current_location, each.last_location)
    ]
    return [table.at(*place) for place in places], table.automatic(), table.ready(lambda _: False)


KEYS = st.sampled_from(
    [
        Input(),
        Input(action=True),
        Input(action=True),
        Input(cancel=True),
        *(Input(direction=d) for d in STRAIGHT),
    ]
)
MOVES = st.one_of(
    st.tuples(st.just("keys"), KEYS, st.sampled_from([1, 1, 15, 130])),
    st.tuples(st.just("keys"), KEYS, st.integers(1, 30)),
    st.tuples(st.sampled_from(["paint", "script", "script", "shrink", "drop"]), st.integers(0, 4)),
    st.tuples(st.sampled_from(["undo", "step", "adjust", "teleport"])),
    st.tuples(st.just("seek"), st.floats(0, 1)),
)


@pytest.mark.slow
@settings(max_examples=120)
@given(st.lists(MOVES, min_size=10, max_size=40), st.integers(0, 9))
def test_a_seek_gives_exactly_what_was_first_seen_whatever_was_edited(moves, seed):
    versions, scene = [busy_world()], Scene()
    run = Live(versions[0], seed=seed).run
    seen = [(run.project, run.state)]

    def happen(act, *arguments):
        before = run.frame
        act(*arguments)
        if run.frame != before:
            seen[run.frame :] = [(run.project, run.state)]

    def check(frame):
        run.seek(frame)
        assert run.project is seen[frame][0] and run.state == seen[frame][1]

    for kind, *how in moves:
        if kind == "keys":
            for _ in range(how[1]):
                happen(run.advance, (how[0],))
        elif kind == "seek":
            check(round(how[0] * run.timeline.last))
        elif kind == "step":
            run.debugger.step_command()
        elif kind == "adjust":
            happen(run.adjust, ChangeGold())
        elif kind == "teleport":
            if versions[-1] is run.project:
                happen(run.teleport, run.state.party().map_id, OrderedPair(0, 0))
        else:
            versions[len(versions) - (kind == "undo" and len(versions) > 1) :] = (
                [] if kind == "undo" else [edited(versions[-1], kind, *how)]
            )
            run.edit(versions[-1])
        assert not (run.halted and "Error" in run.halted.reason), run.halted.reason
        scene.compose(run.project, run.state, OrderedPair(320, 240))
        run.recorder.steps(run.frame, run.state)
        assert indexed(run, run.state.entities) == indexed(run, FrozenMap(run.state.entities))
    for frame in range(0, len(seen), 1 + len(seen) // 12):
        check(frame)


def test_playing_on_from_the_past_drops_the_future_and_takes_the_newest_project():
    game = Live(kingdom("@...", events=(event((1, 0), "enter", ChangeGold()),))).walk(E, E)
    game.remap(tiles=(layer(".#.."),)).wait()
    game.run.seek(0)
    assert (game.at, game.project.maps["here"].tiles, len(game.run.log.marks)) == (
        (0, 0),
        (layer("...."),),
        1,
    )
    game.walk(E)
    assert (game.at, game.run.timeline.last, game.run.log.marks) == ((0, 0), 13, [])


def test_a_seek_is_exact_across_a_loaded_game():
    game = Live(kingdom("@..")).cancel().choose("Save", "1. Empty").cancel().cancel().walk(E)
    walked, state = game.run.frame, game.state
    game.cancel().choose("To the title", "Yes", "Continue").act()
    loaded, tick = game.run.frame, game.state.tick
    game.run.seek(walked)
    assert game.state == state and tick < state.tick
    game.run.seek(loaded)
    assert (game.at, game.state.tick) == ((0, 0), tick)


def test_the_timeline_marks_events_transfers_and_battles():
    game = Live(
        kingdom("@..", events=(event((0, 0), "action", Transfer(marker="spot"), Fight(troop="slime")),))
    ).act()
    assert [(mark.kind, mark.text) for mark in game.run.log.marks] == [
        ("event", "event"),
        ("transfer", "Arrived on here"),
        ("battle", "Battle with Slime"),
    ]


def test_an_event_is_replayed_with_its_new_words():
    game = Live(kingdom("@", events=(event((0, 0), "action", ChangeGold(), Say(text="Old")),))).wait(9).act()
    game.read()
    game.remap(events=(event((0, 0), "action", ChangeGold(), Say(text="New")),))
    game.run.seek(game.run.event_to_replay().frame)
    assert (game.wait().page, game.party.gold) == ("New", 10)


@pytest.mark.slow
def test_a_timeline_over_its_budget_keeps_its_end_exact():
    game = Live(busy_world())
    game.run.timeline = Timeline(Moment(game.project, game.state), budget=30_000)
    states = [game.state, *(game.wait().state for _ in range(4000))]
    first = game.run.timeline.first
    assert 0 < first < 3500
    for frame in (0, first + 1, 3999):
        game.run.seek(frame)
        assert game.state == states[max(first, frame)]


def test_an_edit_weighs_as_much_as_it_changed():
    game = Live(kingdom("@" + "." * 127, *["." * 128] * 63)).wait(121)
    weights = []
    for spots in ([(5, 5)], [(x, y) for x in (6, 38, 70, 102) for y in (5, 37)]):
        ground, before = game.project.maps["here"].tiles[0], game.run.timeline.weight
        cells = dict.fromkeys(spots, 0)
        game.remap(tiles=(ground.swap(cells=ground.cells.with_cells(cells)),)).wait()
        weights.append(game.run.timeline.weight - before)
    assert abs(weights[1] - weights[0] - 7 * 4096) < 1000


def test_a_version_that_is_only_kept_holds_no_altered_copies():
    game = Live(kingdom("@..", events=(event((0, 0), "action", ChangePassability()),))).act().walk(E)
    old = game.project
    assert old.altered_versions
    game.remap(tiles=(layer("..#"),)).wait()
    assert not old.altered_versions


@pytest.fixture
def lever():
    script = (
        ChangeGold(amount=1),
        If(
            condition=SwitchIs(switch="lever", on=False),
            then=(SetSwitch(switch="lever"), ChangeGold(amount=10)),
        ),
        ChangeGold(amount=100),
    )
    return Live(kingdom("@", events=(event((0, 0), "action", *script),)))


def test_a_breakpoint_halts_before_its_command_and_stepping_goes_one_at_a_time(lever):
    lever.run.debugger.breakpoints = Breakpoints(frozenset({Address("event", number=1)}))
    seen = [(lever.act().party.gold, lever.run.current_command())]
    for _ in range(3):
        lever.run.debugger.step_command()
        seen.append((lever.wait().party.gold, lever.run.current_command()))
    inner = ((1, "then"),)
    assert seen == [
        (1, Address("event", number=1)),
        (1, Address("event", path=inner)),
        (1, Address("event", path=inner, number=1)),
        (11, Address("event", number=2)),
    ]
    assert (lever.wait(3).party.gold, lever.run.halted) == (111, None)
    assert lever.act().run.halted.reason == "At a breakpoint"


def test_a_breakpoint_in_a_loop_halts_at_every_turn():
    game = Live(kingdom("@", events=(event((0, 0), "parallel", Loop(body=(ChangeGold(amount=1),))),)))
    game.run.debugger.breakpoints = Breakpoints(frozenset({Address("event", path=((0, "body"),))}))
    assert [game.wait(9).party.gold for _ in range(3)] == [0, 1, 2]


def test_a_switch_halts_the_game_at_the_command_that_changed_it(lever):
    lever.run.debugger.breakpoints = Breakpoints(switches=frozenset({"lever"}))
    halted = lever.act().run.halted
    assert (halted.reason, halted.address.path, lever.party.gold) == (
        "Lever was turned on",
        ((1, "then"),),
        1,
    )


def test_a_breakpoint_stays_with_its_command(lever):
    points, before = (
        Breakpoints(frozenset({Address("event", number=0), Address("event", number=2)})),
        lever.project,
    )
    script = before.maps["here"].events[0].pages[0].script
    lever.remap(events=(event((0, 0), "action", Wait(), Wait(), *script[1:]),))
    assert points.followed(before, lever.project).commands == {Address("event", number=3)}
