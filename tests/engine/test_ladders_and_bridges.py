"""Ladders turn those who step onto them, and a page or another tileset may decide who can pass."""

import pytest

from editor.analysis.checks import find_problems
from editor.analysis.prover.proof import prove
from engine.commands.conditions import SwitchIs
from engine.commands.endings import Ending, GameOver
from engine.commands.flow import Wait
from engine.commands.party import Transfer
from engine.commands.skins import ChangeTileset
from engine.commands.switches import SetSwitch
from engine.commands.world import ChangePassability
from engine.model.actors import Marker
from engine.rules.reconcile import reconciled
from engine.session.replay.replayer import replay
from engine.storage.states import dump_state, load_state
from engine.storage.stripping.stripper import Stripper
from tests.clicker import Clicker
from tests.worlds import E, Game, Live, N, S, W, drawn_map, event, npc, place, world


def with_ladders(project):
    tiles = project.tilesets["tiles"]
    marked = tuple(tile.evolve(ladder=tile.place == place("=")) for tile in tiles.tiles)
    return project.put(tiles.evolve(tiles=marked))


def note(position, *script):
    """It can be walked over, so the party has to face it without pushing against it."""
    return npc(position, solid=False, script=script)


def test_a_step_onto_a_ladder_turns_north_and_a_bump_still_turns():
    game = Game(with_ladders(world("@=.", ".=#")))
    ways = [game.walk(way).party.facing for way in (E, S, E, W)]
    assert ways == [N, N, E, W]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "cell", "is_finishable"), [(("#.", "@="), (1, 0), True), (("@=.",), (2, 0), False)]
)
def test_the_prover_knows_which_way_a_ladder_leaves_the_party_facing(rows, cell, is_finishable):
    pit = event(cell, "enter", GameOver())  # so the note can be used only from the ladder
    project = with_ladders(world(*rows, actors=(note(cell, SetSwitch(switch="lever")),), events=(pit,)))
    end = npc((0, 0), name="end", solid=False, trigger="autorun", script=(Ending(),))
    end = end.evolve(pages=(end.pages[0].evolve(condition=SwitchIs(switch="lever")),))
    here = project.maps["here"]
    project = project.put(here.evolve(actors=(*here.actors, end)))
    game = Game(project).walk(E).act().wait(5)
    assert bool(game.state.switches.get("lever")) == is_finishable
    assert prove(project).verdict == ("finishable" if is_finishable else "unfinishable")


def test_a_replay_uses_what_is_beside_a_ladder_that_was_painted_later():
    project = world("@=..", actors=(note((2, 0), SetSwitch(switch="lever")),))
    recording = Live(project).walk(E).act().wait(5).recording()
    replayer = replay(with_ladders(project), recording)
    assert replayer.passed


def test_a_click_uses_what_is_beside_a_ladder():
    game = Game(with_ladders(world("@=..", actors=(note((2, 0), SetSwitch(switch="lever")),))))
    clicker = Clicker.of(game)
    clicker.walk_to((2, 0))
    clicker.wait(30)
    assert clicker.session.state.switches.get("lever")


def river(*script):
    bridge = npc((1, 0), solid=False, condition=SwitchIs(switch="lever"), options={"passability": 0})
    events = (
        event((0, 0), "action", *script or [SetSwitch(switch="lever", to="opposite")]),
        event((3, 0), "enter", Ending(), name="end"),
    )
    return world("@~..", actors=(bridge,), events=events)


def test_a_bridge_is_there_while_its_page_is_active_also_in_an_export_and_a_saved_game():
    game = Game(Stripper().game(river()))
    assert game.walk(E).at == (0, 0)
    assert game.act().wait(2).walk(E).at == (1, 0)
    game.state = reconciled(game.project, load_state(dump_state(game.state)))
    assert game.walk(E, W, W).at == (0, 0)
    assert game.act().wait(2).walk(E).at == (0, 0) and not game.state.alterations


def test_a_bridge_follows_live_edits():
    game = Live(river()).act().wait(2)
    (bridge,) = game.project.maps["here"].actors
    assert game.remap(actors=(bridge.evolve(position=(2, 0)),)).walk(E).at == (0, 0)
    assert game.remap(actors=(bridge,)).walk(E, W).party.steps_taken == 2
    assert game.remap(actors=()).walk(E).at == (0, 0)


def test_a_bridge_goes_before_change_passability():
    game = Game(river(SetSwitch(switch="lever"))).act().wait(2)
    page = game.project.maps["here"].actors[0].pages[0]
    closing = page.evolve(trigger="parallel", script=(ChangePassability(passability=255),))
    here = game.project.maps["here"]
    game = Game(game.project.put(here.evolve(actors=(here.actors[0].evolve(pages=(closing,)),))))
    assert game.act().wait(5).walk(E).at == (1, 0)


@pytest.mark.slow
def test_checks_count_a_bridge_as_open_and_the_prover_gives_no_wrong_verdict():
    project = river()
    without = project.put(project.maps["here"].evolve(actors=()))
    codes = [{each.code for each in find_problems(each)} for each in (project, without)]
    assert [any("reach" in code for code in each) for each in codes] == [False, True]
    assert prove(project).verdict == "finishable"


def lake(*script, changes_passability=True):
    freeze = ChangeTileset(tileset="tiles", to="ice", changes_passability=changes_passability)
    events = (event((0, 0), "action", freeze, *script), event((3, 0), "enter", Ending(), name="end"))
    project = world("@~..", events=events, markers=(Marker(id="shore", name="Shore", position=(0, 0)),))
    own = project.tilesets["tiles"]
    ice = own.evolve(id="ice", tiles=tuple(tile.evolve(passability=0) for tile in own.tiles))
    return project.put(
        ice, drawn_map(".", name="away", markers=(Marker(id="far", name="Far", position=(0, 0)),))
    )


@pytest.mark.parametrize(
    ("script", "changes_passability", "passes"),
    [
        ((), True, True),
        ((), False, False),
        ((ChangeTileset(tileset="tiles"),), True, False),
        ((Transfer(marker="shore"),), True, True),
        ((Transfer(marker="far"), Wait(seconds=0.1), Transfer(marker="shore")), True, False),
    ],
)
def test_another_tileset_decides_who_passes_until_the_map_is_left(script, changes_passability, passes):
    project = lake(*script, changes_passability=changes_passability)
    game = Game(Stripper().game(project)).act().wait(60)
    game.state = reconciled(game.project, load_state(dump_state(game.state)))
    assert (game.walk(E).at == (1, 0), game.faults) == (passes, [])


@pytest.mark.slow
@pytest.mark.parametrize("script", [(), (Transfer(marker="shore"),)])
def test_checks_and_the_prover_do_not_claim_to_know_who_passes_another_tileset(script):
    projects = lake(*script), lake(*script, changes_passability=False)
    codes = [
        {each.code for each in find_problems(project) if "away" not in each.message} for project in projects
    ]
    assert [any("reach" in code for code in each) for each in codes] == [False, True], codes
    assert [prove(project).verdict for project in projects] == ["unknown", "unfinishable"]
