"""Lays a map against another, and makes the two part of one world."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from editor.analysis.world_layout.layout import ARRANGED
from engine.model.geometry import OrderedPair
from engine.model.maps import Map, WorldPlace
from engine.model.project import Project
from engine.model.worlds import is_joined
from engine.scene.draw import Rect


class Docking(NamedTuple):
    """A place at which a map lies against another, with their cells in line."""

    place: Rect
    other_id: str


def nearest_docking(
    project: Project, places: Mapping[str, Rect], map_id: str, wanted: Rect, within: float
) -> Docking | None:
    """At most so many pixels from where it is `wanted`, and on no other map. `places` has every map's."""
    game_map, around = project.maps[map_id], wanted.widened(int(within) + 1)
    near = {key: place for key, place in places.items() if key != map_id and place.clipped(around)}
    found = []
    for key, other in near.items():
        other_map = project.maps[key]
        if other_map.cell_size != game_map.cell_size or {other_map.wraps, game_map.wraps} != {"never"}:
            continue
        for place in _against(other, wanted, game_map.cell_size):
            distance = max(abs(place.x - wanted.x), abs(place.y - wanted.y))
            if distance <= within and not any(map(place.clipped, near.values())):
                found.append((not is_joined(other_map), distance, Docking(place, key)))
    return min(found)[-1] if found else None


def _against(other: Rect, wanted: Rect, cell_size: OrderedPair) -> Iterator[Rect]:
    x = other.x + round((wanted.x - other.x) / cell_size.x) * cell_size.x
    y = other.y + round((wanted.y - other.y) / cell_size.y) * cell_size.y
    if other.y - wanted.height < y < other.bottom:
        yield from (wanted._replace(x=left, y=y) for left in (other.x - wanted.width, other.right))
    if other.x - wanted.width < x < other.right:
        yield from (wanted._replace(x=x, y=top) for top in (other.y - wanted.height, other.bottom))


def joined_at(project: Project, places: Mapping[str, Rect], map_id: str, docking: Docking) -> tuple[Map, Map]:
    """The map and the other one, both in the other's world."""
    other, there, here = project.maps[docking.other_id], places[docking.other_id], docking.place
    world = other.world or WorldPlace(world=ARRANGED, position=OrderedPair(there.x, there.y))
    world = world.evolve(joined=True)
    position = world.position.x + here.x - there.x, world.position.y + here.y - there.y
    moved = project.maps[map_id].evolve(world=world.evolve(position=position))
    return moved, other if other.world == world else other.evolve(world=world)
