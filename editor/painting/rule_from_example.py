"""Makes a rule from two pieces of a map: values as they are before, and tiles as they should be after."""

from editor.painting.regions import Region
from editor.painting.rule_presets import new_rule, solid_tiles
from editor.painting.surfaces import RefusedError
from engine.model.cells import in_slot, unpack_tile
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.layers import Layer
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.rule_sets import (
    MAX_PATTERN_REACH,
    MAX_STAMP_REACH,
    PatternCell,
    Rule,
    RuleOutput,
    RuleTile,
    value_number,
)
from engine.model.tiles import TileChoice

_LARGEST_BEFORE = 2 * MAX_PATTERN_REACH + 1


def check_before(before: Region) -> None:
    """Raises RefusedError if no pattern is so large."""
    if max(before.area.width, before.area.height) > _LARGEST_BEFORE:
        raise RefusedError(f"The before can be up to {_LARGEST_BEFORE} by {_LARGEST_BEFORE} cells.")


def rule_from_example(
    project: Project, game_map: Map, layer: Layer, values: Layer, before: Region, after: Region
) -> Rule:
    """Wherever the values lie as in `before`, it draws on `layer` what is painted by hand in `after`.

    An after that touches the before stays where it is beside it. Any other is laid on it, middle on middle.
    Raises RefusedError.
    """
    check_before(before)
    if max(after.area.width, after.area.height) > MAX_STAMP_REACH // 2:
        raise RefusedError(f"The after can be up to {MAX_STAMP_REACH // 2} cells a side.")
    middle = before.area.middle_cell
    origin = middle if before.area.clipped(after.area) else after.area.middle_cell
    drawn = game_map.layers_as_drawn()
    level = next((number for number, each in enumerate(drawn) if each.id == layer.id), 0)
    tiles = _tiles_in(game_map, drawn[level:], after, origin) or _tiles_in(game_map, drawn, after, origin)
    if not tiles:
        raise RefusedError("No tile is painted there by hand. Paint how it should look, then drag over that.")
    cells = [cell for cell in before.area.cells() if cell in before]
    # The rule stands on a cell that gets a tile, where there is one, so that it keeps later rules off that.
    reachable = (
        tile.at
        for tile in tiles
        if all(
            max(abs(x - middle.x - tile.at.x), abs(y - middle.y - tile.at.y)) <= MAX_PATTERN_REACH
            for x, y in cells
        )
    )
    dx, dy = min(reachable, key=lambda at: abs(at.x) + abs(at.y), default=ORIGIN)
    pattern = []
    for x, y in cells:
        slot, place, _ = unpack_tile(values.cells.get(x, y))
        number = value_number(place) if slot else 0
        at = OrderedPair(x - middle.x - dx, y - middle.y - dy)
        pattern.append(PatternCell(at=at, value=number, negated=not number))
    tiles = [tile.swap(at=OrderedPair(tile.at.x - dx, tile.at.y - dy)) for tile in tiles]
    opaque = bool(solid_tiles(project, (tile.tile for tile in tiles if tile.at == ORIGIN)))
    return new_rule("", pattern, [RuleOutput(tiles=tuple(tiles[:4096]), opaque=opaque)])


def _tiles_in(game_map: Map, layers: list[Layer], region: Region, origin: OrderedPair) -> list[RuleTile]:
    tiles = []
    for layer in layers:
        if layer.values or not layer.in_game:
            continue
        for cell in region.area.cells():
            slot, place, flip = unpack_tile(layer.cells.get(*cell))
            if cell in region and (tileset := in_slot(game_map.tilesets, slot)):
                at = OrderedPair(cell.x - origin.x, cell.y - origin.y)
                tiles.append(RuleTile(tile=TileChoice(tileset=tileset, place=place), at=at, flip=int(flip)))
    return tiles
