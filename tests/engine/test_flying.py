"""Vehicles that fly, bridges, walls that hold, and battles that go by the terrain."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.analysis import walking
from editor.analysis.reach.reached import ReachabilityCache
from engine import OrderedPair, Transaction
from engine.commands.party import Board
from engine.model.actors import Vehicle
from engine.model.cells import unpack_override
from engine.model.enemies import Encounter, EncounterTable
from engine.model.ground import ground_at, tiles_allow_landing
from engine.model.maps import EncounterZone, TerrainBackground
from engine.model.scripts import Trigger
from engine.rules.entities.population import parties_alone
from engine.rules.events.encounters import risk_encounter
from engine.scene.compose import Scene
from engine.scene.draw import Art, Box
from engine.state.battle_backgrounds import battle_background_for
from engine.state.entities import Ride
from tests.worlds import TILES, E, Game, drawn_map, event, layer, npc, place, world

pytestmark = pytest.mark.slow

BALLOON = Vehicle(id="balloon", name="Balloon", flies=True, leave_by="action_key")
ROWS = st.lists(st.text([*TILES, " "], min_size=3, max_size=3), min_size=2, max_size=2)


def with_tiles(project, changes):
    tileset, by_place = project.tilesets["tiles"], {place(symbol): each for symbol, each in changes.items()}
    return project.put(tileset.evolve(tiles=[t.evolve(**by_place.get(t.place, {})) for t in tileset.tiles]))


def test_it_flies_over_everything_and_lands_only_where_the_tiles_allow():
    boarding = event((1, 0), Trigger.ENTER, Board(vehicle="balloon"))
    project = world("@.# .=#.#", events=(boarding,), actors=(npc((4, 0)),)).put(BALLOON)
    project = with_tiles(project, {"=": {"no_landing": True}})
    game, aloft = Game(project), []
    game.walk(E)
    for _ in range(6):
        game.walk(E)
        game.act()
        aloft.append(game.party.ride is not None)
    assert (game.at, aloft) == ((7, 0), [True] * 5 + [False])
    assert ReachabilityCache().explore(project).reaches("here", OrderedPair(7, 0))


@settings(max_examples=30)
@given(ROWS, ROWS, ROWS, st.sampled_from(["never", "across"]))
def test_the_analyses_see_bridges_and_flight_as_the_engine_does(rows, middle, top, wraps):
    game_map = drawn_map(*rows, over=(layer(*middle, name="middle"), layer(*top, name="top")), wraps=wraps)
    changes = {"=": {"hides_edges": True}, "|": {"passability": 0}, "*": {"no_landing": True}}
    project, who = with_tiles(world("@").put(game_map, BALLOON), changes), walking.Traveller(0, BALLOON)
    packed = walking.ground_of(project, game_map)
    lands = walking.landing_cells(walking.by_layer(project, game_map, walking.landing_bits))
    for x, y in product(range(3), range(2)):
        where = project, game_map, OrderedPair(x, y)
        assert unpack_override(int(packed[y, x])) == (ground_at(*where) or (None, None))
        assert lands[y, x] == tiles_allow_landing(*where)
    fast, slow = (
        walking.steps_on(project, game_map, who),
        walking.steps_by_the_pipeline(project, game_map, who),
    )
    assert all((fast.onward[way] == cells).all() for way, cells in slow.onward.items())


def test_a_background_goes_by_the_tags_underfoot_and_by_riding():
    rows = (
        TerrainBackground(tags=("Wood",), background="wood"),
        TerrainBackground(aboard=True, background="deck"),
    )
    project = world("@=", battle_background="field", terrain_backgrounds=rows)
    project = with_tiles(project, {"=": {"tags": ("wood",)}})
    game, found = Transaction(project, parties_alone(project)), []
    for x, ride in ((0, None), (1, None), (1, Ride("boat", 0))):
        party = game.change(game.party(0), current_location=OrderedPair(x, 0), ride=ride)
        found.append(battle_background_for(project, game.globals.scenery, project.maps["here"], party))
    assert found == ["field", "wood", "deck"]


@pytest.mark.parametrize(("ground", "rides", "steps"), [(".", False, 20), ("=", False, 10), (".", True, 40)])
def test_bushes_and_vehicles_change_how_often_battles_come(ground, rides, steps):
    table = EncounterTable(id="wild", name="Wild", steps=20, in_bushes=200, troops=(Encounter(troop="bats"),))
    ship = Vehicle(id="ship", name="Ship", encounter_rate=50)
    project = world("@" + ground, encounters=(EncounterZone(table="wild"),)).put(table, ship)
    project = with_tiles(project, {"=": {"bush": True}})
    game, battles = Transaction(project, parties_alone(project)), 0
    game.change(game.party(0), current_location=OrderedPair(1, 0), ride=Ride("ship", 0) if rides else None)
    for _ in range(100 * steps):
        risk_encounter(game, game.party(0))
        battles += game.party(0).calm_steps == 0
    assert 85 < battles < 115


def test_it_is_drawn_over_the_roofs_and_half_a_cell_above_its_shadow():
    def drawn(flies):
        boarding = event((0, 0), Trigger.ACTION, Board(vehicle="balloon"))
        roofs = layer("...", name="roofs", depth="above_actors")
        project = world("@..", events=(boarding,), over=(roofs,)).put(BALLOON.evolve(flies=flies))
        game = Game(project).act().wait(60)
        return Scene().compose(project, game.state, OrderedPair(320, 240)).items

    _, on_foot, _ = (each for each in drawn(flies=False) if isinstance(each, Art))
    *_, shadow, aloft = drawn(flies=True)
    assert (aloft.batch, aloft.x, aloft.y) == (on_foot.batch, on_foot.x, on_foot.y - 8 * on_foot.scale)
    assert isinstance(shadow, Box) and shadow.rect.bottom == on_foot.y + 16 * on_foot.scale
