"""Where each map lies in the world view, in map pixels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from editor.analysis.transfers import MapLink
from editor.analysis.world_layout.arranging import arrange
from editor.analysis.world_layout.graph import DoorGraph, Floats
from editor.analysis.world_layout.packing import pack
from editor.analysis.world_layout.placing import Placer
from engine.model.geometry import OrderedPair
from engine.model.maps import Map, WorldPlace
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.projection import map_rect
from engine.storage.progress import Progress, no_progress

ARRANGED = ""  # the world of maps that were dragged into place here
_MOST_GATHERED = 8  # maps, such as a house with its floors, that go to a place that a door has joined them to
_BETWEEN_WORLDS = 8  # gaps

_Pixels = Annotated[int, Field(ge=-(2**40), le=2**40)]
_Corner = tuple[_Pixels, _Pixels]


class LayoutMemory(BaseModel):
    """What earlier layouts chose, which later ones keep to. It is no part of the project."""

    corners: dict[str, _Corner] = {}  # of the maps that have no place of their own
    groups: dict[str, str] = {}  # maps with the same value were joined by doors when they were placed
    worlds: dict[str, _Corner] = {}  # the origin of each imported world

    def forget(self) -> None:
        """Imported worlds stay, since maps may have been dragged up to them."""
        self.corners, self.groups = {}, {}

    def adopt(self, other: "LayoutMemory") -> None:
        self.corners, self.groups, self.worlds = other.corners, other.groups, other.worlds

    def count_unplaced(self, project: Project) -> int:
        """The work of the next layout goes by this."""
        return sum(not each.world and each.id not in self.corners for each in project.maps.values())


def lay_out(
    project: Project,
    links: Iterable[MapLink],
    memory: LayoutMemory | None = None,
    gather: bool = False,
    progress: Progress = no_progress,
) -> dict[str, Rect]:
    """Maps lie beside those that they lead to, and on none. `memory` is brought up to date.

    A map that was dragged stays where it was put, and those of an imported world keep their places among
    each other. Any other stays where `memory` has it, while that spot is free. With `gather`, a few maps
    that a door has since joined to a larger group go over to that.
    """
    if not project.maps:
        return {}
    memory = memory or LayoutMemory()
    start = project.settings.start.map if project.settings.start else None
    maps = sorted(project.maps.values(), key=lambda m: (m.id != start, m.folder, m.name.casefold(), m.id))
    graph = DoorGraph(maps, links)
    components = graph.components()
    placer = Placer(graph, progress)
    if not (memory.corners or memory.worlds):
        _first_origins(graph, memory)
    _put_worlds(graph, placer, memory)
    leaving = _strays(graph, components, memory) if gather else set()
    for number, game_map in enumerate(maps):
        if not game_map.world and game_map.id in memory.corners and number not in leaving:
            middle = memory.corners[game_map.id] + graph.halves[number]
            if placer.is_free(number, middle):
                placer.put(number, middle)
    memory.worlds |= _origins(graph, _worlds(graph, placer), _taken(graph, placer))
    _put_worlds(graph, placer, memory)
    apart = []
    for members in components:
        if not placer.placed[members].any():
            apart.append(members)
        elif not placer.placed[members].all():
            arrange(graph, placer, members)
    _put_apart(graph, placer, apart, progress)
    corners = np.rint(placer.middles - graph.halves).astype(int).tolist()
    for members in components:
        for number in members:
            key = maps[number].id
            if gather or key not in memory.groups:
                memory.groups[key] = maps[members[0]].id
            if not maps[number].world:
                memory.corners[key] = corners[number][0], corners[number][1]
    return {each.id: map_rect(each).moved(*corner) for each, corner in zip(maps, corners, strict=True)}


def _worlds(graph: DoorGraph, placer: Placer) -> dict[str, dict[int, Floats]]:
    """Those that are not placed yet, each with the middles of its maps."""
    worlds: dict[str, dict[int, Floats]] = {}
    for number, game_map in enumerate(graph.maps):
        if game_map.world and not placer.placed[number]:
            middle = np.array(game_map.world.position) + graph.halves[number]
            worlds.setdefault(game_map.world.world, {})[number] = middle
    return dict(sorted(worlds.items()))


def _origins(graph: DoorGraph, worlds: dict[str, dict[int, Floats]], taken: Floats) -> dict[str, _Corner]:
    """That put the worlds side by side, with room between them for the maps that hang off them."""
    bounds = [_bounds(graph, list(world), np.array(list(world.values()))) for world in worlds.values()]
    corners = pack([high - low for low, high in bounds], taken, _BETWEEN_WORLDS * graph.gap)
    return {
        name: (round(corner[0] - low[0]), round(corner[1] - low[1]))
        for name, (low, _), corner in zip(worlds, bounds, corners, strict=True)
    }


def _first_origins(graph: DoorGraph, memory: LayoutMemory) -> None:
    """They take no heed of dragged maps, so that one put beside a world is beside it for a teammate too."""
    trial = Placer(graph)
    worlds = _worlds(graph, trial)
    for number, middle in worlds.pop(ARRANGED, {}).items():
        trial.put(number, middle)
    for name, origin in _origins(graph, worlds, np.zeros((0, 4))).items():
        if all(trial.is_free(number, middle + origin) for number, middle in worlds[name].items()):
            memory.worlds[name] = origin


def _put_worlds(graph: DoorGraph, placer: Placer, memory: LayoutMemory) -> None:
    """Those whose origins are known."""
    origins = memory.worlds | {ARRANGED: (0, 0)}
    for name, world in _worlds(graph, placer).items():
        if name in origins:
            for number, middle in world.items():
                placer.put(number, middle + origins[name])


def _strays(graph: DoorGraph, components: Iterable[Sequence[int]], memory: LayoutMemory) -> set[int]:
    """The maps of small groups that have become part of a larger one, or of one with places of its own."""
    strays = set()
    for members in components:
        groups = {number: memory.groups.get(graph.maps[number].id) for number in members}
        sizes = Counter(group for group in groups.values() if group)
        staying = {groups[number] for number in members if graph.maps[number].world}
        staying = staying or {group for group, _ in sizes.most_common(1)}
        strays |= {
            n
            for n, group in groups.items()
            if group and group not in staying and sizes[group] <= _MOST_GATHERED
        }
    return strays


def _put_apart(graph: DoorGraph, placer: Placer, components: list[list[int]], progress: Progress) -> None:
    """Each is arranged on its own. They fill the room beside the rest, the largest first."""
    components.sort(key=len, reverse=True)
    alone = Placer(graph, progress)
    for members in components:
        if len(members) > 1:
            arrange(graph, alone, members)
            alone.clear(members)
    bounds = [_bounds(graph, members, alone.middles[members]) for members in components]
    corners = pack([high - low for low, high in bounds], _taken(graph, placer), 1.5 * graph.gap)
    for members, (low, _), corner in zip(components, bounds, corners, strict=True):
        for number in members:
            placer.put(number, alone.middles[number] + corner - low)


def _bounds(graph: DoorGraph, numbers: Sequence[int], middles: Floats) -> tuple[Floats, Floats]:
    halves = graph.halves[list(numbers)]
    return (middles - halves).min(axis=0), (middles + halves).max(axis=0)


def _taken(graph: DoorGraph, placer: Placer) -> Floats:
    return np.hstack([placer.middles - graph.halves, placer.middles + graph.halves])[placer.placed]


def dragged(game_map: Map, place: Rect, by: OrderedPair) -> Map:
    """`place` is where `lay_out` put it."""
    world = game_map.world or WorldPlace(world=ARRANGED, position=OrderedPair(place.x, place.y))
    return game_map.evolve(world=world.evolve(position=(world.position.x + by.x, world.position.y + by.y)))
