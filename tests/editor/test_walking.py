"""The vectorised steps are the move pipeline's."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.analysis.walking import Traveller, ground_of, landings, standing, steps_by_the_pipeline, steps_on
from engine import OrderedPair, Transaction
from engine.model.actors import Vehicle
from engine.model.cells import pack_override
from engine.model.geometry import ORIGIN, STRAIGHT, Edges
from engine.model.grid import Grid
from engine.rules.entities.population import parties_alone
from engine.state.entities import Ride
from engine.state.rides import land
from tests.worlds import TILES, drawn_map, layer, place, world

pytestmark = pytest.mark.slow

ROWS = st.lists(st.text([*TILES, " "], min_size=4, max_size=4), min_size=3, max_size=3)
OVERRIDES = st.dictionaries(
    st.tuples(st.integers(0, 3), st.integers(0, 2)),
    st.builds(
        pack_override, st.sampled_from([None, 0, 1, 2, 255]), st.none() | st.integers(0, 255).map(Edges)
    ),
)
VEHICLES = st.none() | st.builds(
    Vehicle,
    id=st.just("ride"),
    name=st.just("Ride"),
    travel_power=st.integers(0, 2),
    tags=st.sampled_from([(), ("WET",)]),
    leave_by=st.sampled_from(["stepping_ashore", "action_key"]),
)


@settings(max_examples=150)
@given(ROWS, ROWS, OVERRIDES, st.sampled_from(["never", "across", "both_ways"]), st.integers(0, 1), VEHICLES)
def test_every_step_is_allowed_just_where_the_pipeline_allows_it(
    rows, above, overrides, wraps, power, vehicle
):
    game_map = drawn_map(
        *rows,
        over=(layer(*above, name="top"),),
        wraps=wraps,
        overrides=Grid.empty(4, 3).with_cells(overrides),
    )
    project = world("@").put(game_map, *filter(None, [vehicle]))
    tileset = project.tilesets["tiles"]
    wet = tuple(t.evolve(tags=("wet",)) if t.place in map(place, "~*=") else t for t in tileset.tiles)
    project, who = project.put(tileset.evolve(tiles=wet)), Traveller(power, vehicle)
    for fast, slow in zip(
        steps_on(project, game_map, who), steps_by_the_pipeline(project, game_map, who), strict=True
    ):
        assert {way: mask.tolist() for way, mask in fast.items()} == {
            way: mask.tolist() for way, mask in slow.items()
        }


@settings(max_examples=40)
@given(ROWS, OVERRIDES, st.sampled_from(["never", "both_ways"]), st.integers(0, 1))
def test_landings_are_those_of_the_engine(rows, overrides, wraps, power):
    game_map = drawn_map(*rows, wraps=wraps, overrides=Grid.empty(4, 3).with_cells(overrides))
    project = world("@").put(game_map)
    ground = standing(ground_of(project, game_map), power)
    possible = landings(ground, steps_on(project, game_map, Traveller(power)))
    for x, y, way in product(range(4), range(3), STRAIGHT):
        game, cell = Transaction(project, parties_alone(project)), OrderedPair(x, y)
        landed = land(
            game, game.change(game.party(0), current_location=cell, facing=way, ride=Ride("", power))
        )
        expected = game_map.beside(cell, way) if possible[way.offset][y, x] else cell
        assert landed == (possible[way.offset][y, x] or possible[ORIGIN][y, x])
        assert game.party(0).current_location == expected
