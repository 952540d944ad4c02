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
from engine.commands.entities import WalkTo
from engine.commands.stage import Pan
from engine.model.fields import Kind
from engine.model.geometry import STRAIGHT, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.references import Use, uses


class MapLink(NamedTuple):
    name: str
    start: DoorEnd
    goal: DoorEnd | None  # None if its marker is gone


def _leads_somewhere(use: Use) -> bool:
    """The markers of a cutscene are no way from one place to another."""
    return use.kind is Kind.MARKER and not isinstance(use.trail[-1], Pan | WalkTo)


def links_of(project: Project) -> list[MapLink]:
    """A shared event that tiles name counts once a map, from the first cell that has it."""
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
    """Cells side by side that lead to one place are one wide exit, for which the middle one stands."""
    alike: defaultdict[tuple[str, DoorEnd | None], dict[OrderedPair, MapLink]] = defaultdict(dict)
    for link in links:
        alike[link.start.map_id, link.goal][link.start.cell] = link
    kept = []
    for by_cell in alike.values():
        while by_cell:
            wide = [by_cell.popitem()[1]]
            for link in wide:
                beside = (link.start.cell.towards(side) for side in STRAIGHT)
                wide += [by_cell.pop(cell) for cell in beside if cell in by_cell]
            kept.append(sorted(wide, key=lambda link: link.start.cell)[len(wide) // 2])
    return kept
