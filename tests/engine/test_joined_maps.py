import random

import pytest

from engine import Input, OrderedPair, step
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.switches import SetSwitch, SetVariable
from engine.model.geometry import STRAIGHT
from engine.model.maps import WorldPlace
from engine.rules.entities.intelligences import Wander
from engine.rules.reconcile import reconciled
from engine.scene.compose import Scene
from engine.scene.draw import Art
from engine.storage.states import dump_state, load_state
from engine.storage.stripping.stripper import Stripper
from tests.clicker import Clicker
from tests.cut_maps import cut, in_the_world, placed, random_rows
from tests.quests import boat, paged, quest
from tests.worlds import E, Game, W, drawn_map, event, npc, world

LEVER = SwitchIs(switch="lever")


def halves(*rows, at=2, **fields):
    return cut(world(*rows, **fields), rows, [at])


def where(game):
    return in_the_world(game.project, game.party.map_id, game.at)


def blits(scene, game):
    """All the art on the screen, however it is batched."""
    drawn = scene.compose(game.project, game.state, OrderedPair(320, 240))
    assert len([item for item in drawn.items if not isinstance(item, Art)]) == 1  # so no fade
    arts = (item for item in drawn.items if isinstance(item, Art))
    found = ((blit.target.moved(art.x, art.y), *blit[:2]) for art in arts for blit in art.batch.blits)
    return sorted(each for each in found if each[0].clipped(drawn.screen))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_a_map_that_is_cut_up_is_walked_and_seen_as_the_whole(seed):
    dice = random.Random(seed)
    rows = random_rows(dice, 26, 18, "..........#~v| ")
    people = tuple(
        npc((dice.randrange(26), dice.randrange(18)), name=f"n{n}", sprite="doll") for n in range(25)
    )
    project = world(*rows, actors=people)
    project = project.with_settings(party=project.settings.party.evolve(followers=True))
    project = project.put(project.characters["bo"].evolve(sprite="doll"))
    whole, pieces = Game(project), Game(cut(project, rows, range(3, 26, 3), range(2, 18, 2)))
    scenes, visited = (Scene(), Scene()), set()
    for _ in range(60):
        way, ticks = dice.choice(STRAIGHT), dice.randint(1, 25)
        whole.wait(ticks, direction=way), pieces.wait(ticks, direction=way)
        assert (where(pieces), pieces.party.facing, pieces.faults) == (whole.at, whole.party.facing, [])
        assert blits(scenes[0], whole) == blits(scenes[1], pieces)
        visited.add(pieces.party.map_id)
    assert len(visited) > 1


def test_maps_that_only_lie_side_by_side_or_out_of_line_are_not_walked_between():
    rows = [".@.."]
    assert Game(cut(world(*rows), rows, [2], joined=False)).walk(E).party.map_id == "at-0-0"
    project = halves(*rows)
    for place in ({"world": "land", "position": (32, 5)}, {"world": "sea", "position": (32, 0)}):
        moved = project.maps["at-2-0"].evolve(world=WorldPlace(joined=True, **place))
        assert Game(project.put(moved)).walk(E).party.map_id == "at-0-0"


def test_events_fire_on_both_sides_of_a_border():
    events = (
        event((1, 0), "leave", Say(text="Out"), name="out"),
        event((2, 0), "enter", Say(text="In"), name="in"),
        event((3, 0), "map_entry", SetSwitch(switch="lever"), name="entry"),
    )
    game = Game(halves(".@..", events=events)).walk(E)
    assert (game.read(), "lever" in game.wait(5).state.switches) == (["Out", "In"], True)


def test_whoever_stands_beyond_the_border_blocks_by_their_active_page():
    guard = paged((2, 0), "guard", {}, {"condition": LEVER, "solid": False})
    game = Game(halves(".@..", actors=(guard,), events=(event((1, 0), "action", SetSwitch(switch="lever")),)))
    assert (where(game.walk(E)), where(game.act().wait(3).walk(E))) == ((1, 0), (2, 0))
    assert where(Game(halves(".@..", actors=(npc((2, 0), Wander()),))).walk(E)) == (2, 0)


def test_only_parties_cross_and_two_of_them_meet_at_the_border():
    game = Game(halves(".@..", actors=(npc((0, 0), Wander(pause=0)),)), seats=2).walk(E).wait(300)
    assert game.state.entities["at-0-0/npc"].map_id == "at-0-0"
    game = Game(halves(".@.."), seats=2).walk(E)
    state = step(game.project, game.state, [Input(), Input(direction=E)])
    assert (state.party(0).map_id, state.party(1).map_id) == ("at-2-0", "at-0-0")


def test_a_boat_sails_across_but_is_not_left_beyond_a_border():
    rows = ["@~~~."]
    game = Game(cut(quest(*rows, things=(boat((1, 0)),)), rows, [2, 4])).walk(E).wait(30).walk(E, E, E)
    assert (where(game), bool(game.party.ride)) == ((3, 0), True)


def test_a_click_walks_round_a_wall_over_several_maps_and_talks():
    rows = ["@.#...", "..#...", "......"]
    project = cut(world(*rows, actors=(npc((5, 0), script=(Say(text="Hi"),)),)), rows, [2, 4], [2])
    player = Clicker.of(Game(project)).walk_to((3, 0))
    assert in_the_world(project, player.party.map_id, player.party.current_location) == (3, 0)
    player.click((3, 0)).until(lambda: player.seat.prompt)
    assert player.party.map_id == "at-4-0"


def test_a_game_that_is_saved_in_mid_step_goes_on_alike():
    project = halves("@...")
    game = Game(project.with_settings(party=project.settings.party.evolve(followers=True)))
    game.walk(E).wait(3, direction=E)
    loaded = Game(game.project)
    loaded.state = reconciled(game.project, load_state(dump_state(game.state)))
    assert (loaded.party.trail.cells, loaded.party) == (((0, 0), (-1, 0), (-2, 0)), game.party)
    assert loaded.wait(20).walk(W).party == game.wait(20).walk(W).party


def test_an_edit_in_mid_step_is_followed():
    game = Game(halves(".@..")).wait(3, direction=E)
    edited = game.project.put(placed(game.project.maps["at-0-0"], -9, 0))
    game.project, game.state = edited, reconciled(edited, game.state, game.project)
    assert (where(game.wait(20).walk(W)), game.faults) == ((2, 0), [])


def test_players_get_the_maps_that_are_joined_and_not_the_worlds_name():
    project = halves(".@..").put(placed(drawn_map(".", name="far"), 9, 9))
    stripped = Stripper().game(project)
    assert (sorted(stripped.maps), where(Game(stripped).walk(E))) == (["at-0-0", "at-2-0"], (2, 0))
    assert "land" not in stripped.maps["at-2-0"].model_dump_json()


def test_a_maps_parallel_script_gets_no_tick_once_the_party_is_over_the_border():
    count = event((0, 0), "parallel", SetVariable(variable="count", operation="add"))
    game = Game(cut(quest(".@..", things=(count,)), [".@.."], [2])).wait(3).wait(direction=E)
    counted = game.state.variables["count"]
    assert game.party.map_id == "at-2-0" and game.wait(3).state.variables["count"] == counted
