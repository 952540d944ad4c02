"""Asks the move pipeline where one can go on each imported map, and compares with RPG Maker's answers."""

import json
from collections.abc import Iterator
from pathlib import Path

from editor.analysis.walking import Traveller, party_as
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.importing import ImportedGame
from editor.formats.rpgmaker.maps.flags import VEHICLE_FIELDS
from engine.model.actors import Start, Vehicle
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.rules.entities.movement import RunningMap
from engine.rules.entities.population import parties_alone
from engine.state.copying import changed
from engine.state.rides import land
from engine.state.transaction import Transaction

_WAYS = (Compass.SOUTH, Compass.WEST, Compass.EAST, Compass.NORTH)  # by the bits of a digit


def passage_of(project: Project, game_map: Map, vehicles: list[Vehicle]) -> Iterator[tuple[int, int]]:
    """Row by row, the digits for walking and for boat, ship and airship. Events are left out."""
    # Vehicles are asked whether they can enter a cell, so each cell needs a neighbour to come from.
    game_map = game_map.swap(actors=(), events=())
    wrapping = game_map.swap(id="wrapping", wraps="both_ways")
    settings = project.settings.swap(start=Start(map=game_map.id, position=ORIGIN))
    project = project.put(game_map, wrapping, *vehicles).swap(settings=settings)
    state = parties_alone(project)
    transaction, walker = Transaction(project, state), changed(state.party(), map_id=game_map.id)
    on_foot, afloat = RunningMap(transaction, game_map.id), RunningMap(transaction, wrapping.id)
    boat, ship, airship = (party_as(walker, Traveller(walker.travel_power, each)) for each in vehicles)
    for y in range(game_map.height):
        for x in range(game_map.width):
            cell = OrderedPair(x, y)
            walk = sum(1 << bit for bit, way in enumerate(_WAYS) if not on_foot.check(walker, way, cell))
            sides = [(way, wrapping.beside(cell, way.opposite)) for way in _WAYS]
            enters = (any(not afloat.check(party, *side) for side in sides) for party in (boat, ship))
            lands = land(transaction, changed(airship, current_location=cell))
            yield walk, sum(allowed << bit for bit, allowed in enumerate((*enters, lands)))


def vehicles_of(game: ImportedGame) -> list[Vehicle]:
    """Boat, ship and airship. One that the game never uses is made as the import would have made it."""
    return [
        game.project.vehicles.get(game.ids.made("vehicle", number)) or Vehicle(id=name, name=name, **fields)
        for number, (name, fields) in enumerate(VEHICLE_FIELDS.items())
    ]


def compare_passage(game: ImportedGame, reference: Path) -> tuple[int, int]:
    """Prints each cell that differs. Returns how many cells are right, and how many there are."""
    right = total = 0
    vehicles = vehicles_of(game)
    for number, wanted in json.loads((reference / "passage.json").read_text("utf-8")).items():
        total += wanted["width"] * wanted["height"]
        game_map = game.project.maps.get(game.ids.of(Table.MAP_INFOS, int(number)))
        if game_map is None or game_map.size != (wanted["width"], wanted["height"]):
            print(f"passage: map {number} is missing, or of another size")
            continue
        digits = zip("".join(wanted["walk"]), "".join(wanted["vehicle"]), strict=True)
        for at, (found, expected) in enumerate(
            zip(passage_of(game.project, game_map, vehicles), digits, strict=True)
        ):
            if found == tuple(int(digit, 16) for digit in expected):
                right += 1
            else:
                y, x = divmod(at, game_map.width)
                said = f"walk {found[0]:x} for {expected[0]}, vehicle {found[1]:x} for {expected[1]}"
                print(f"passage: map {number} at {x}, {y}: {said}")
    return right, total
