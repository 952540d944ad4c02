"""Which map leads to which, and from where."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from editor.analysis.finding.map_uses import uses_on
from editor.document.edits.cell_replacing import tile_mask
from editor.document.edits.doors import DoorEnd
from editor.document.edits.map_edits import Thing, middle_of
from engine.commands.animations import PlayAnimation
from engine.commands.entities import WalkTo
from engine.commands.placing import PlaceEntity, PlaceVehicle
from engine.commands.stage import Pan
from engine.model.fields import Kind
from engine.model.geometry import ORIGIN, STRAIGHT, OrderedPair
from engine.model.maps import Map
from engine.model.played import played
from engine.model.project import Project
from engine.model.references import Use, uses

_Crossing = tuple[OrderedPair, OrderedPair]  # the cell that is left, and the one that is reached


class MapLink(NamedTuple):
    name: str
    start: DoorEnd
    goal: DoorEnd | None  # None if its marker is gone


def _leads_somewhere(use: Use) -> bool:
    """The markers of a cutscene are no way from one place to another."""
    return use.kind is Kind.MARKER and not isinstance(
        use.trail[-1], Pan | PlayAnimation | PlaceEntity | PlaceVehicle | WalkTo
    )


def links_of(project: Project) -> list[MapLink]:
    """A shared event that tiles name counts once a map, from the first cell that has it."""
    project = played(project)
    shared = {
        key: {use.target for use in uses(event) if _leads_somewhere(use)}
        for key, event in project.events.items()
    }
    shared = {key: markers for key, markers in shared.items() if markers and key in project.events_on_tiles}
    links = []
    for game_map in project.maps.values():
        named = ((use.trail[1], use.target) for use in uses_on(game_map) if _leads_somewhere(use))
        starts = [(thing.label, middle_of(thing), key) for thing, key in named if isinstance(thing, Thing)]
        for key, markers in shared.items():
            for cell in islice(cells_naming(project, game_map, key), 1):
                starts += [(project.events[key].label, cell, marker) for marker in sorted(markers)]
        for name, cell, marker_id in starts:
            found = project.find_marker(marker_id)
            goal = found and DoorEnd(found[0].id, found[1].position)
            links.append(MapLink(name, DoorEnd(game_map.id, cell), goal))
    return list(dict.fromkeys(links))


def cells_naming(project: Project, game_map: Map, event_id: str) -> Iterator[OrderedPair]:
    """Those with a tile that names the shared event, once for each such tile."""
    naming = {}
    for tileset in filter(None, map(project.tilesets.get, game_map.tilesets)):
        if places := [tile.place for tile in tileset.tiles if event_id in tile.specials]:
            naming[tileset.id] = places
    if naming:
        for layer in game_map.layers_underfoot():
            found = np.any([tile_mask(game_map, layer, key, places) for key, places in naming.items()], 0)
            yield from (OrderedPair(int(x), int(y)) for y, x in np.argwhere(found))


def one_for_each_exit(links: Iterable[MapLink]) -> list[MapLink]:
    """Cells side by side that lead to one place, or to places side by side, are one wide exit.

    The middle one stands for it.
    """
    alike: defaultdict[tuple[str, str | None], dict[_Crossing, MapLink]] = defaultdict(dict)
    for link in links:
        goal_map, goal_cell = (link.goal.map_id, link.goal.cell) if link.goal else (None, ORIGIN)
        alike[link.start.map_id, goal_map][link.start.cell, goal_cell] = link
    kept = []
    for by_cells in alike.values():
        while by_cells:
            first, link = by_cells.popitem()
            wide = [(first, link)]
            for cells, _ in wide:
                wide += [(other, by_cells.pop(other)) for other in _beside(cells) if other in by_cells]
            kept.append(sorted(wide)[len(wide) // 2][1])
    return kept


def _beside(cells: _Crossing) -> Iterator[_Crossing]:
    start, goal = cells
    for side in STRAIGHT:
        yield start.towards(side), goal
        yield start.towards(side), goal.towards(side)
