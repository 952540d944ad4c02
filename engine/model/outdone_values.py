"""Says whether a painted value goes with the drawn tile that a script takes away, as at a secret door."""

from engine.model.cells import FLIP_SHIFT
from engine.model.geometry import OrderedPair
from engine.model.grid import EMPTY_CHUNK
from engine.model.ground import tile_in
from engine.model.maps import Layer, Map
from engine.model.project import Project

_UNFLIPPED = (1 << FLIP_SHIFT) - 1


def outdone_values(project: Project, game_map: Map, changed: Layer, cell: OrderedPair) -> list[Layer]:
    """The value layers without their value in that cell, if the tile that showed it is gone.

    `changed` is one of the map's layers underfoot, as the script leaves it. A value stays while what is left
    still shows it, as water does when a lily is picked.
    """
    outdone = []
    for source in sorted({layer.drawn_from for layer in game_map.tiles if layer.drawn_from}):
        values = game_map.layer(source)
        stated = _stated(project, game_map, values.cells.get(*cell)) if values else None
        if values and stated is not None and _is_gone(project, game_map, changed, cell, source, stated):
            outdone.append(values.swap(cells=values.cells.with_cells({cell: 0})))
    return outdone


def _is_gone(
    project: Project, game_map: Map, changed: Layer, cell: OrderedPair, source: str, stated: int
) -> bool:
    stack = [layer for layer in _showing(game_map, source) if layer.cells.get(*cell)]
    is_by_hand = changed.drawn_from and "~" not in changed.id
    if not stack or stack[-1].id != changed.id or is_by_hand:
        return False
    under, walked = stack[:-1], game_map.layers_underfoot()
    lowest = next(number for number, layer in enumerate(walked) if layer.drawn_from == source)
    if "~" in changed.id and "~" in walked[lowest].id:  # what lies below all drawn tiles shows no value
        below = {layer.id for layer in walked[:lowest]}
        under = [layer for layer in under if layer.id not in below]
    if not under:
        return True
    left = [tile for layer in (changed, under[-1]) if (tile := layer.cells.get(*cell))]
    if any(_stated(project, game_map, tile) is not None for tile in left):
        return True
    return any(_shows_other_ground(project, game_map.id, source, stated, tile) for tile in left)


def _stated(project: Project, game_map: Map, tile: int) -> int | None:
    return tile_in(project, game_map, tile)[0].passability if tile else None


def _showing(game_map: Map, source: str) -> list[Layer]:
    """The layers of tiles underfoot, up to the highest that was drawn from these values."""
    walked = game_map.layers_underfoot()
    last = max((number for number, layer in enumerate(walked) if layer.drawn_from == source), default=0)
    return [layer for layer in walked[:last] if not layer.values]


def _shows_other_ground(project: Project, map_id: str, source: str, stated: int, tile: int) -> bool:
    """Whether the tile lies uncovered on some cell whose value does not state that passability.

    That tells a floor under a wall from water under a lily, also in a shipped game, which has no rules.
    It goes by the map as it was made, so the order of a script's changes does not count.
    """
    key = "uncovered tiles", map_id, source, stated
    if key not in project.known_meanings:
        project.known_meanings[key] = _uncovered_tiles(project, project.maps[map_id], source, stated)
    return tile & _UNFLIPPED in project.known_meanings[key]


def _uncovered_tiles(project: Project, game_map: Map, source: str, stated: int) -> set[int]:
    layers = [game_map.layer(source), *reversed(_showing(game_map, source))]
    bands = zip(*(layer.cells.bands for layer in layers if layer), strict=True)
    stacks: set[tuple[int, ...]] = set()
    for values, *tiles in {chunks for band in bands for chunks in zip(*band, strict=True)}:
        chunks = values, *(chunk for chunk in tiles if chunk != EMPTY_CHUNK)
        stacks.update(zip(*(memoryview(chunk).cast("I") for chunk in chunks), strict=True))
    others = {
        value for value in {stack[0] for stack in stacks} if _stated(project, game_map, value) != stated
    }
    return {next(filter(None, stack[1:]), 0) & _UNFLIPPED for stack in stacks if stack[0] in others}
