"""The cells that matter to the game: doors, markers, entities and the like, which a stroke must respect."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from editor.analysis.walking import standing
from editor.by_example.site import Site
from editor.by_example.stacks import has_tiles
from editor.document.blocks import Mask
from editor.document.edits.map_edits import area_of
from editor.painting.cell_table import CellTable
from engine.commands.party import Transfer
from engine.model.frozen import within
from engine.model.geometry import OrderedPair
from engine.model.ground import tile_in
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.played import played
from engine.model.project import Project
from engine.model.tiles import MapTile
from engine.rules.entities.crossing import walkable_world

_LARGEST_SPOT = 9  # cells. A larger event is a zone, and one cell stands for it, unless it leads away


class Anchors(NamedTuple):
    places: Mask  # where something is, and the cells from which it is reached
    obstacles: Mask  # nobody may count on walking through these
    fixtures: Mask  # the tiles there are part of something, such as a door in a wall


def _leads_away(record: object) -> bool:
    return any(isinstance(each, Transfer) for each in within(record))


def _marked(site: Site, cells: Iterator[OrderedPair]) -> Mask:
    mask = np.zeros_like(site.stroke)
    mask[[number for number in map(site.number_of, cells) if number is not None]] = True
    return mask


def _event_cells(game_map: Map) -> Iterator[OrderedPair]:
    for event in game_map.events:
        if event.size.x * event.size.y <= _LARGEST_SPOT or _leads_away(event):
            yield from filter(event.covers, area_of(event).cells())


def _spots(project: Project, game_map: Map) -> Iterator[OrderedPair]:
    """Places that one can walk through."""
    yield from (marker.position for marker in game_map.markers)
    yield from (event.position for event in game_map.events)
    if (start := project.settings.start) and start.map == game_map.id:
        yield start.position
    for thing in game_map.objects:
        is_small = thing.width * thing.height <= 2 * game_map.cell_size.x * game_map.cell_size.y
        if is_small and (thing.name or thing.properties):
            yield thing.position


def _tiles_that(site: Site, counts: Callable[[MapTile], bool]) -> Mask:
    game_map, found = site.drawn(site.before), np.zeros(site.lattice.shape, bool)
    table = CellTable(lambda cell: cell and counts(tile_in(site.project, game_map, cell)[0]))
    for layer in game_map.layers_underfoot():
        found |= table(site.read(layer.cells)) != 0
    return site.lattice.flat(found)


def map_edge(site: Site) -> Mask:
    """The cells along the map's edge, if the party can walk over it to other maps."""
    edge, (x, y, width, height) = np.zeros(site.lattice.shape, bool), site.area
    if walkable_world(site.project, site.before):
        edge[:, np.isin(np.arange(x, x + width), (0, site.before.width - 1))] = True
        edge[np.isin(np.arange(y, y + height), (0, site.before.height - 1))] = True
    return site.lattice.flat(edge)


def anchors_on(site: Site) -> Anchors:
    """With the doors and markers that the mapping makes."""
    project = site.project
    if project.settings.mapping:
        project = played(
            project if project.maps.get(site.before.id) is site.before else project.put(site.before)
        )
    game_map = project.maps[site.before.id] if project is not site.project else site.before
    # Stairs may be tiles that name a shared event.
    doors = _tiles_that(site, lambda tile: any(_leads_away(project.events.get(key)) for key in tile.specials))
    events = _marked(site, _event_cells(game_map))
    obstacles = doors | events | _marked(site, (entity.position for entity in game_map.actors))
    spots = _marked(site, _spots(project, game_map))
    is_wall = ~standing(site.old_ground, SOLID - 1) & (site.old_ground != 0)
    has_scenery = has_tiles(site.stacks * ~site.joins.ground)[site.old]
    # Scripts are often parked among the trees, where they have nothing to do with the tiles.
    in_things = (obstacles | spots) & (is_wall | site.is_tied) & ~site.interlocks[site.old]
    fixtures = doors | in_things | (obstacles & is_wall) | (events & has_scenery)
    if obstacles.any():
        fixtures |= site.lattice.widened(obstacles) & _tiles_that(site, lambda tile: tile.counter)
    places = site.lattice.widened(obstacles | fixtures) | spots | map_edge(site)
    return Anchors(places, obstacles, fixtures)
