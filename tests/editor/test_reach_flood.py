"""Reachability, pockets and paths agree with a plain flood in which the move pipeline takes every step."""

from collections import defaultdict
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.analysis.reach import regions
from editor.analysis.reach.grading import POCKET, UNOBTAINABLE, WAY_BITS, Grader
from editor.analysis.reach.paths import find_path
from editor.analysis.reach.reached import ReachabilityCache
from editor.analysis.reach.ways import Way
from editor.analysis.walking import Traveller, party_as
from editor.document.edits.doors import DoorEnd
from engine.commands.party import Board, Transfer, transfer
from engine.model.actors import Marker, Vehicle
from engine.model.cells import pack_override
from engine.model.geometry import STRAIGHT, Edges, OrderedPair
from engine.model.grid import Grid
from engine.model.scripts import Trigger
from engine.rules.entities.movement import MoveRules, RunningMap, nothing
from engine.rules.entities.population import parties_alone
from engine.state.rides import land
from engine.state.transaction import Transaction
from tests.worlds import drawn_map, event, layer, npc, place, world

pytestmark = pytest.mark.slow

WIDTH, HEIGHT = 5, 4
CELLS = [OrderedPair(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
START = DoorEnd("here", OrderedPair(0, 0))
STEPS_ALONE = MoveRules(consequences=nothing, on_target_missing=nothing, on_entry_refused=nothing)


@st.composite
def games(draw):
    """Two maps with a door each, and a boat on the first."""
    chance = draw(st.randoms(use_true_random=True))
    project, maps = world("@"), []
    for name, other in (("here", "there"), ("there", "here")):
        door, arrival, mooring = chance.sample(CELLS[1:], 3)
        marks = [pack_override(2), pack_override(0), pack_override(edges=Edges(chance.randrange(256)))]
        boat = npc(mooring, trigger=Trigger.BUMP, script=(Board(vehicle="boat"),))
        maps.append(
            drawn_map(
                *("".join(chance.choices(".~#v| ", (9, 6, 1, 2, 1, 1), k=WIDTH)) for _ in range(HEIGHT)),
                name=name,
                wraps=chance.choice(["never", "never", "across", "down", "both_ways"]),
                overrides=Grid.empty(WIDTH, HEIGHT).with_cells(
                    dict(zip(chance.sample(CELLS, 3), marks, strict=True))
                ),
                events=(event(door, Trigger.ENTER, Transfer(marker=f"in-{other}"), name=f"door-{name}"),),
                markers=(Marker(id=f"in-{name}", name="In", position=arrival),),
                actors=(boat,) * (name == "here" and chance.random() < 0.75),
            )
        )
    tileset = project.tilesets["tiles"]
    wet = tuple(tile.evolve(tags=("wet",)) if tile.place == place("~") else tile for tile in tileset.tiles)
    vehicle = Vehicle(
        id="boat",
        name="Boat",
        tags=chance.choice([(), ("wet",)]),
        leave_by=chance.choice(["stepping_ashore", "stepping_ashore", "action_key", "command_only"]),
    )
    return project.put(*maps, vehicle, tileset.evolve(tiles=wet))


class State(NamedTuple):
    place: DoorEnd
    aboard: bool
    boat: DoorEnd | None  # where it waits


def next_states(project, state, power):
    game_map, vehicle = project.maps[state.place.map_id], project.vehicles["boat"]
    idle = parties_alone(project)

    def after(act):
        transaction = Transaction(project, idle)
        party = party_as(idle.party(), Traveller(power, vehicle if state.aboard else None))
        party = transaction.change(
            party,
            map_id=game_map.id,
            current_location=state.place.cell,
            travel_power=party.travel_power,
            ride=party.ride,
        )
        act(transaction, party)
        party = transaction.party(0)
        left = state.aboard and not party.ride
        return State(
            DoorEnd(party.map_id, party.current_location),
            bool(party.ride),
            state.place if left else state.boat,
        )

    (door,) = game_map.events
    at_the_door = state.place.cell == door.position
    if at_the_door:
        other, marker = project.find_marker(door.pages[0].script[0].marker)
        yield after(lambda transaction, party: transfer(transaction, party, other, marker.position))
    for way in STRAIGHT:
        if state.boat in (state.place, DoorEnd(game_map.id, game_map.beside(state.place.cell, way))):
            yield State(state.boat, True, None)
        if not at_the_door:
            yield after(lambda t, party, way=way: RunningMap(t, game_map.id, STEPS_ALONE).move(party, way))
        if state.aboard and vehicle.leave_by == "action_key" and not at_the_door:
            yield after(lambda t, party, way=way: land(t, t.change(party, facing=way)))


def flood(project, power=0, by_boat=False):
    """Each state's distance from the start, and the states that lead to it."""
    boats = [DoorEnd("here", boat.position) for boat in project.maps["here"].actors if by_boat]
    waiting = [State(START, False, next(iter(boats), None))]
    distances, led_from = {waiting[0]: 0}, defaultdict(set)
    for state in waiting:
        for other in next_states(project, state, power):
            led_from[other].add(state)
            if other not in distances:
                distances[other] = distances[state] + 1
                waiting.append(other)
    return distances, led_from


def places(states):
    return {state.place for state in states}


def trapped(distances, led_from):
    free = [state for state in distances if state.place == START]
    for state in free:
        free += led_from[state] - set(free)
    return places(distances.keys() - set(free))


def grades_of(grader, project):
    grading = grader.grading(project)
    cells = {key: grader.grades(grading, key).cells for key in project.maps}
    return {DoorEnd(key, cell): int(cells[key][cell.y, cell.x]) for key in cells for cell in CELLS}


@settings(max_examples=60)
@given(games(), st.sampled_from([2, 3, 128]))
def test_every_cell_is_graded_as_a_flood_by_the_pipeline_finds_it(project, block):
    with patch.object(regions, "BLOCK", block):
        grades, reached = grades_of(grader := Grader(), project), ReachabilityCache().explore(project)
    grading, (walked, _), (sailed, led_from) = (
        grader.grading(project),
        flood(project),
        flood(project, by_boat=True),
    )
    expected = {}
    for power in (3, 2, 1):
        expected |= dict.fromkeys(places(flood(project, power)[0]), (Way(power), False))
    expected |= dict.fromkeys(places(sailed), (Way(1, project.vehicles["boat"]), True))
    expected |= dict.fromkeys(places(walked), (Way(0), True))
    found = {
        end: (grading.ways[(grade & WAY_BITS) - 1], not grade & UNOBTAINABLE)
        for end, grade in grades.items()
        if grade
    }
    # More power may go by boat as well, which the floods on foot do not try.
    extra = {end for end, (_, real) in found.items() if not real and project.maps["here"].actors}
    assert {end: found[end] for end in found.keys() - extra} == {
        end: expected[end] for end in expected.keys() - extra
    }
    assert all(
        found[end][0].power <= expected[end][0].power and not expected[end][1] for end in extra & {*expected}
    )
    every = (DoorEnd(m.id, OrderedPair(x, y)) for m in project.maps.values() for x, y in np.ndindex(m.size))
    assert {end for end in every if reached.reaches(end.map_id, end.cell)} == places(sailed)

    pockets, stuck = {end for end, grade in grades.items() if grade & POCKET}, trapped(sailed, led_from)
    assert pockets <= stuck if any(state.aboard for state in sailed) else pockets == stuck

    for goal in (DoorEnd(key, cell) for key in project.maps for cell in CELLS[::7]):
        path = find_path(grading, START, goal, Way(0))
        assert (path and path.steps.total() + path.transfers) == walked.get(State(goal, False, None))


@settings(max_examples=15)
@given(games(), games(), st.lists(st.sampled_from(CELLS), max_size=3))
def test_grades_that_are_kept_up_through_edits_are_those_worked_out_afresh(project, other, cells):
    here, edited = project.maps["here"], other.maps["here"]
    versions = [
        project.put(here.swap(overrides=here.overrides.with_cells(dict.fromkeys(cells, pack_override(255))))),
        *(
            project.put(here.swap(**{name: getattr(edited, name)}))
            for name in ("tiles", "events", "actors", "wraps")
        ),
        project.put(other.vehicles["boat"]),
        project.put(other.maps["there"]),
    ]
    with patch.object(regions, "BLOCK", 3):
        kept = Grader()
        for version in versions:
            grades_of(kept, project)
            assert grades_of(kept, version) == grades_of(Grader(), version)


def _repainted(game_map, number, cell, symbol):
    layers = list(game_map.tiles)
    tile = layer(symbol).cells.get(0, 0)
    layers[number] = layers[number].swap(cells=layers[number].cells.with_cells({cell: tile}))
    return game_map.swap(tiles=tuple(layers))


@settings(max_examples=12)
@given(games(), st.randoms(use_true_random=True))
def test_so_are_those_kept_up_through_dabs_on_two_layers(project, chance):
    here = project.maps["here"]
    here, kept = here.swap(tiles=(*here.tiles, layer(*[" " * WIDTH] * HEIGHT, name="top"))), Grader()
    for cell in chance.choices(CELLS[1:3] + CELLS[5:7], k=20):
        here = _repainted(here, chance.randrange(2), cell, chance.choice("***   .=~v|#"))
        assert grades_of(kept, version := project.put(here)) == grades_of(Grader(), version)


def test_a_dab_that_changes_only_the_looks_has_nothing_worked_out_again():
    project, explorer = world("@.", ". "), ReachabilityCache()
    here = project.maps["here"]
    here = here.swap(tiles=(*here.tiles, layer("  ", "  ", name="top")))

    def block_after(*dab):
        graph = explorer.explore(project.put(_repainted(here, *dab))).network.graphs["here"]
        return graph.blocks[0, 0][0]

    first = block_after(0, (1, 0), ".")
    assert block_after(0, (1, 0), "=") is first and block_after(1, (1, 0), "*") is first
    assert block_after(1, (1, 1), "*") is not first  # where nothing was painted, it makes a cell to walk on
