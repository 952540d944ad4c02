"""Keeps commands that name a cell by its numbers on that cell, when its map is resized or shifted."""

from functools import partial
from typing import TypeVar

from editor.document.edits.map_edits import things_on
from engine.commands.placing import PlaceEntity, PlaceVehicle, TransferToCell
from engine.model.frozen import Record, rebuilt
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.reframings import Reframings, moved_by

V = TypeVar("V")


def with_fixed_cells_moved(value: V, game_map: Map, steps: Reframings, lies_on_it: bool) -> V:
    """For the commands within `value` that mean a cell of that map. Formulas stay as they are.

    In a script that `lies_on_it`, “the party's map” and “this entity” are taken to mean that map.
    """
    entities = {thing.id for thing in things_on(game_map)}

    def means_the_map(command: TransferToCell | PlaceEntity | PlaceVehicle) -> bool:
        if not isinstance(command, TransferToCell) and command.at != "cell":
            return False
        if isinstance(command, PlaceEntity):
            return lies_on_it if command.who is None else command.who in entities
        if command.on_map is None:
            return lies_on_it and not command.map_formula
        return command.on_map == game_map.id

    def moved(record: Record) -> Record:
        if not (isinstance(record, TransferToCell | PlaceEntity | PlaceVehicle) and means_the_map(record)):
            return record
        numbers = {name: old for name in ("x", "y") if isinstance(old := getattr(record, name), int)}
        cell = moved_by(steps, OrderedPair(numbers.get("x", 0), numbers.get("y", 0)))
        changes = {name: getattr(cell, name) for name in numbers}
        return record if changes == numbers else record.swap(**changes)

    return rebuilt(value, moved)


def with_others_aimed_anew(project: Project, game_map: Map, steps: Reframings) -> Project:
    """The shared events and the other maps follow these steps of one map."""
    follow = partial(with_fixed_cells_moved, game_map=game_map, steps=steps, lies_on_it=False)
    maps = []
    for other in project.maps.values():
        if other.id != game_map.id:
            actors, events = follow(other.actors), follow(other.events)
            if actors is not other.actors or events is not other.events:
                maps.append(other.swap(actors=actors, events=events))
    return project.put(*maps, *map(follow, project.events.values()), *map(follow, project.troops.values()))
