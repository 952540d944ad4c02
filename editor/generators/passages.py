"""Joins two cells by doors that keep the locks which were on them."""

from editor.document.edits.doors import DoorEnd, add_two_way_door, destination_of, plain_door_at
from editor.document.edits.map_edits import remove_part
from editor.generators.ready_made import LockedDoorRecipe
from editor.generators.recipes import BuildContext
from engine.model.geometry import ONE_CELL
from engine.model.project import Project


def without_lock(project: Project, end: DoorEnd) -> tuple[Project, LockedDoorRecipe | None]:
    """Also returns the lock that was there, if any. A wide door has none of its own."""
    site = BuildContext(project, project.maps[end.map_id], end.cell)
    if end.size == ONE_CELL and (found := LockedDoorRecipe.found_at(site)):
        return project.put(remove_part(site.map, found[1])), found[0]
    return project, None


def with_lock(project: Project, end: DoorEnd, lock: LockedDoorRecipe | None) -> Project:
    """On the plain door that is there."""
    site = BuildContext(project, project.maps[end.map_id], end.cell)
    door = plain_door_at(site.map, site.cell)
    return lock.evolve(leads_to=destination_of(door)).make(site).project if lock and door else project


def join(project: Project, one: DoorEnd, other: DoorEnd) -> Project:
    """Adds a two-way door. Raises ValueError if the ends share a cell, or it cannot be written."""
    if project.settings.mapping:
        from editor.document.edits import object_doors  # a game with no mapping need not load it

        if convention := object_doors.convention_for(project, one.map_id, other.map_id):
            return object_doors.add_two_object_doors(project, convention, one, other)
    project, first = without_lock(project, one)
    project, second = without_lock(project, other)
    return with_lock(with_lock(add_two_way_door(project, one, other), one, first), other, second)
