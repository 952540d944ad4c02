"""What a cell means to a mover, from its tiles, its overrides and the mapping."""

from typing import NamedTuple

from engine.model.cells import REGION_BITS, in_slot, unpack_override, unpack_region, unpack_tile
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import Compass, Edges, Flip, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent, SpecialEvent
from engine.model.tiles import MapTile

_MOST_REMEMBERED = 50_000


class Ground(NamedTuple):
    passability: int
    edges: Edges


def with_mapped_tiles(project: Project) -> Project:
    """With no mapping, and with tiles that state what it made of them. It is not for storing."""
    if not project.settings.mapping:
        return project
    known = project.known_meanings
    if "tiles" not in known:
        from engine.model.meaning.tilesets import mapped_tilesets  # a game with no mapping need not load it

        known["tiles"] = project.swap(
            settings=project.settings.swap(mapping=()), tilesets=mapped_tilesets(project)
        )
    mapped: Project = known["tiles"]
    return mapped


def with_mapped_ground(project: Project, game_map: Map) -> Map:
    """With what rules draw, and overrides that state what the mapping lays on its cells. Not for storing."""
    if project.rule_sets:
        game_map = with_drawn_tiles(project, game_map)
    if not project.settings.mapping:
        return game_map
    known, key = project.known_meanings, ("ground", game_map.id)
    if (last := known.get(key)) is None or last[0] is not game_map:
        from engine.model.meaning.overrides import mapped_overrides

        overrides = mapped_overrides(project, with_mapped_tiles(project).tilesets, game_map)
        is_same = overrides == game_map.overrides
        last = known[key] = game_map, game_map if is_same else game_map.swap(overrides=overrides)
    mapped: Map = last[1]
    return mapped


def tile_in(project: Project, game_map: Map, cell: int) -> tuple[MapTile, Flip]:
    """The definition behind a non-empty cell. A tile whose tileset is gone states nothing."""
    slot, place, flip = unpack_tile(cell)
    if project.settings.mapping:
        project = with_mapped_tiles(project)
    tileset = project.tilesets.get(in_slot(game_map.tilesets, slot) or "")
    return (tileset.tile(place) if tileset else MapTile(place=place)), flip


def tiles_at(project: Project, game_map: Map, position: OrderedPair) -> list[tuple[MapTile, Flip]]:
    """The tiles that count at a cell, bottom first."""
    if project.rule_sets:
        game_map = with_drawn_tiles(project, game_map, (*position, 1, 1))
    cells = (layer.cells.get(*position) for layer in game_map.layers_underfoot())
    return [tile_in(project, game_map, cell) for cell in cells if cell]


def ground_at(project: Project, game_map: Map, position: OrderedPair) -> Ground | None:
    """None where the cell does not exist: it has neither tile nor override, nor is it open ground."""
    if project.maps.get(game_map.id) is not game_map:
        return _read_ground(project, game_map, position)
    known, key = project.known_ground, (game_map.id, position)
    if key not in known:
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        known[key] = _read_ground(project, game_map, position)
    ground: Ground | None = known[key]
    return ground


def _read_ground(project: Project, game_map: Map, position: OrderedPair) -> Ground | None:
    tiles = tiles_at(project, game_map, position)
    mapped = with_mapped_ground(project, game_map) if project.settings.mapping else game_map
    override = mapped.overrides.get(*position)
    if not tiles and not override & ~REGION_BITS:
        is_open = game_map.open_ground and game_map.contains(OrderedPair(*position))
        return Ground(0, Edges.NONE) if is_open else None
    passability, edges = 0, Edges.NONE
    for tile, flip in tiles:
        if tile.passability is not None:
            passability = tile.passability
        if tile.hides_edges:
            edges = Edges.NONE
        if tile.edges:
            edges |= tile.edges.turned(flip)
    painted_passability, painted_edges = unpack_override(override)
    if painted_passability is not None:
        passability = painted_passability
    return Ground(passability, edges if painted_edges is None else painted_edges)


def can_stand(project: Project, game_map: Map, position: OrderedPair, power: int) -> bool:
    """Whether the cell exists and is open to that travel power, however one would get there."""
    ground = ground_at(project, game_map, position)
    return ground is not None and ground.passability <= power


def ground_allows(project: Project, game_map: Map, cell: OrderedPair, way: Compass, power: int) -> str | None:
    """Why the map alone refuses a step, or None. A diagonal step crosses both of its sides."""
    here = ground_at(project, game_map, cell)
    there = ground_at(project, game_map, game_map.beside(cell, way))
    if there is None:
        return "nothing is painted there"
    if there.passability > power:
        needed = project.settings.level_name(there.passability)
        return f"its passability is {needed}, above the travel power {power}"
    for side in way.parts:
        if here and here.edges and here.edges & Edges.no_leave(side):
            return f"this cell cannot be left to the {side}"
        if there.edges and there.edges & Edges.no_enter(side.opposite):
            return f"that cell cannot be entered from the {side.opposite}"
    return None


def region_at(game_map: Map, position: OrderedPair) -> int:
    """0 where none is painted."""
    return unpack_region(game_map.overrides.get(*position))


def tags_at(project: Project, game_map: Map, position: OrderedPair) -> tuple[str, ...]:
    """Of the tile that gives the cell its passability and those on it, so an island hides the sea below."""
    tags: tuple[str, ...] = ()
    for tile, _ in tiles_at(project, game_map, position):
        tags = tile.tags if tile.hides_tags else tags + tile.tags
    return tags


def terrain_tag_at(project: Project, game_map: Map, position: OrderedPair) -> int:
    """Of the topmost tile that has one, or else 0."""
    tags = (tile.terrain_tag for tile, _ in reversed(tiles_at(project, game_map, position)))
    return next(filter(None, tags), 0)


def tiles_allow_landing(project: Project, game_map: Map, position: OrderedPair) -> bool:
    """As the topmost tile that has a passability or forbids it says.

    One with edges, such as a bridge with rails, also needs ground to walk on under it.
    """
    allowed, is_firm = True, False
    for tile, _ in tiles_at(project, game_map, position):
        if tile.passability is not None:
            if not tile.edges:
                is_firm = tile.passability == 0
            allowed = is_firm or not tile.edges
        if tile.no_landing:
            allowed = False
    return allowed


def is_ladder(project: Project, game_map: Map, position: OrderedPair) -> bool:
    """Whether a step onto the cell turns the mover north."""
    for key in with_drawn_tiles(project, game_map).tilesets if project.rule_sets else game_map.tilesets:
        if (tileset := project.tilesets.get(key)) and tileset.has_ladders_or_bushes:
            return any(tile.ladder for tile, _ in tiles_at(project, game_map, position))
    return False


def is_counter(project: Project, game_map: Map, position: OrderedPair) -> bool:
    """Whether the action key reaches across the cell."""
    return any(tile.counter for tile, _ in tiles_at(project, game_map, position))


def specials_at(project: Project, game_map: Map, position: OrderedPair) -> list[SpecialEvent | CellEvent]:
    """The shared events that the cell's tiles name, each once, and then the cell's own."""
    named = dict.fromkeys(name for tile, _ in tiles_at(project, game_map, position) for name in tile.specials)
    shared = [project.events[name] for name in named if name in project.events]
    return [*shared, *game_map.events_at(position)]


def has_events(project: Project, game_map: Map, position: OrderedPair) -> bool:
    """Whether it has specials, or is a counter. `game_map` must be the project's own."""
    known, key = project.known_events, (game_map.id, position)
    if key not in known:
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        known[key] = bool(specials_at(project, game_map, position)) or is_counter(project, game_map, position)
    return known[key]
