"""Which maps of a world lie against each other, so that the party walks from one onto the next."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.search import reachable

_SQUARE, _KEPT_SQUARES = 32, 256  # what is near is looked up, and kept, by squares of so many cells a side


class MapArea(NamedTuple):
    """The cells that a map takes up. `right` and `bottom` lie past it."""

    left: int
    top: int
    right: int
    bottom: int
    map_id: str = ""

    def meets(self, other: "MapArea") -> bool:
        """Whether they share a cell."""
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def moved(self, dx: int, dy: int) -> "MapArea":
        return MapArea(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy, self.map_id)


class Neighbour(NamedTuple):
    """Another map, as seen from one."""

    map_id: str
    corner: OrderedPair  # its first cell, counted from that of the map it is seen from

    def own_cell(self, cell: OrderedPair) -> OrderedPair:
        """How it counts a cell that is given as the other map counts."""
        return OrderedPair(cell.x - self.corner.x, cell.y - self.corner.y)


class Border(NamedTuple):
    """A stretch of a map's edge, with the map on its other side."""

    way: Compass
    neighbour: Neighbour
    span: range  # of the map's columns or rows

    def cells(self, game_map: Map) -> Iterator[OrderedPair]:
        """Those of its own map from which a step leads across."""
        for along in self.span:
            if self.way.offset.x:
                yield OrderedPair(0 if self.way is Compass.WEST else game_map.width - 1, along)
            else:
                yield OrderedPair(along, 0 if self.way is Compass.NORTH else game_map.height - 1)


class JoinedMaps:
    """Maps that borders lead between. All that it tells of a map is counted in that map's own cells."""

    def __init__(self, areas: dict[str, MapArea], borders: dict[str, list[Border]]) -> None:
        self.areas, self.borders = areas, borders
        self._near = lru_cache(_KEPT_SQUARES)(self._meeting)

    def seen_from(self, map_id: str, other_id: str) -> Neighbour:
        """Both must be among these."""
        own, other = self.areas[map_id], self.areas[other_id]
        return Neighbour(other_id, OrderedPair(other.left - own.left, other.top - own.top))

    def bounds(self, map_id: str) -> MapArea:
        """Around all of them."""
        own = self.areas[map_id]
        return self._bounds.moved(-own.left, -own.top)

    def within(self, map_id: str, cells: MapArea) -> list[Neighbour]:
        """The other maps that have any of these cells, in the order of their ids."""
        own = self.areas[map_id]
        wanted = cells.moved(own.left, own.top)
        left, top = (side - side % _SQUARE for side in (wanted.left, wanted.top))
        right, bottom = (side + -side % _SQUARE for side in (wanted.right, wanted.bottom))
        near = self._near(MapArea(left, top, right, bottom))
        return [
            self.seen_from(map_id, each.map_id) for each in near if each is not own and each.meets(wanted)
        ]

    def across(self, map_id: str, cell: OrderedPair, way: Compass) -> Neighbour | None:
        """The map that a step from the cell leads onto, if it leads across a border."""
        own, along = self.areas[map_id], cell.y if way.offset.x else cell.x
        x, y = cell.towards(way)
        if 0 <= x < own.right - own.left and 0 <= y < own.bottom - own.top:
            return None
        found = (each for each in self.borders[map_id] if each.way is way and along in each.span)
        return next((border.neighbour for border in found), None)

    def _meeting(self, cells: MapArea) -> list[MapArea]:
        return [area for area in self.areas.values() if area.meets(cells)]

    @cached_property
    def _bounds(self) -> MapArea:
        lefts, tops, rights, bottoms, _ = zip(*self.areas.values(), strict=True)
        return MapArea(min(lefts), min(tops), max(rights), max(bottoms))


def is_joined(game_map: Map) -> bool:
    """Whether it may have neighbours. One that wraps has no border."""
    return game_map.world is not None and game_map.world.joined and game_map.wraps == "never"


def joined_to(project: Project, game_map: Map) -> JoinedMaps | None:
    """With the map itself. None unless the party can walk off it onto another."""
    if not is_joined(game_map):
        return None
    kept = vars(project.maps)
    if "joined" not in kept:
        kept["joined"] = _joined(tuple(_place_of(each) for each in project.maps.values() if is_joined(each)))
    found: JoinedMaps | None = kept["joined"].get(game_map.id)
    return found


def borders_of(project: Project, game_map: Map) -> list[Border]:
    """Where two of them cover one cell, the first counts."""
    joined = joined_to(project, game_map)
    return joined.borders[game_map.id] if joined else []


def grid_in_world(game_map: Map) -> tuple[object, ...]:
    """Equal for maps of one world whose cells are of one size, and line up."""
    assert game_map.world
    (x, y), (width, height) = game_map.world.position, game_map.cell_size
    return game_map.world.world, width, height, x % width, y % height


def _place_of(game_map: Map) -> tuple[object, MapArea]:
    assert game_map.world
    (x, y), (width, height) = game_map.world.position, game_map.cell_size
    left, top = x // width, y // height
    return grid_in_world(game_map), MapArea(
        left, top, left + game_map.width, top + game_map.height, game_map.id
    )


def _edge(area: MapArea, way: Compass) -> int:
    return (area.top, area.right, area.bottom, area.left)[STRAIGHT.index(way)]


@lru_cache(4)  # painting makes a new table of maps, and moves none of them
def _joined(places: tuple[tuple[object, MapArea], ...]) -> dict[str, JoinedMaps]:
    in_order = sorted(places, key=lambda place: place[1].map_id)
    areas = {area.map_id: area for _, area in in_order}
    on_a_line = defaultdict(list)
    for grid, area in in_order:
        for way in STRAIGHT:
            on_a_line[grid, way, _edge(area, way)].append(area)
    borders: dict[str, list[Border]] = {key: [] for key in areas}
    for grid, area in in_order:
        for way in STRAIGHT:
            facing = on_a_line.get((grid, way.opposite, _edge(area, way)), ())
            borders[area.map_id] += (each for other in facing if (each := _border(area, way, other)))
    found: dict[str, JoinedMaps] = {}
    for first, own in borders.items():
        if own and first not in found:
            keys = sorted(reachable([first], lambda key: (each.neighbour.map_id for each in borders[key])))
            found |= dict.fromkeys(keys, JoinedMaps({key: areas[key] for key in keys}, borders))
    return found


def _border(area: MapArea, way: Compass, other: MapArea) -> Border | None:
    if way.offset.x:
        span = range(max(area.top, other.top) - area.top, min(area.bottom, other.bottom) - area.top)
    else:
        span = range(max(area.left, other.left) - area.left, min(area.right, other.right) - area.left)
    if not span:
        return None
    return Border(
        way, Neighbour(other.map_id, OrderedPair(other.left - area.left, other.top - area.top)), span
    )
