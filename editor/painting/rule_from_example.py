"""Makes a rule from two pieces of a map: values as they are before, and tiles as they should be after."""

from editor.document.edits.value_edits import value_at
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
)
from engine.model.tiles import TileChoice

_LARGEST_BEFORE = 2 * MAX_PATTERN_REACH + 1


def check_before(layer: Layer, before: Region) -> None:
    """Raises RefusedError if no pattern on this rule layer is so large."""
    span = _span(layer)
    if max(before.coarse(span).area[2:]) > _LARGEST_BEFORE:
        raise RefusedError(f"The before can be up to {_LARGEST_BEFORE * span} cells a side.")


def _span(layer: Layer) -> int:
    return layer.rules.span if layer.rules else 1


def rule_from_example(
    project: Project, game_map: Map, layer: Layer, values: Layer, before: Region, after: Region
) -> Rule:
    """Wherever the values lie as in `before`, it draws on `layer` what is painted by hand in `after`.

    An after that touches the before stays where it is beside it. Any other is laid on it, middle on middle.
    Raises RefusedError.
    """
    check_before(layer, before)
    if max(after.area.width, after.area.height) > MAX_STAMP_REACH // 2:
        raise RefusedError(f"The after can be up to {MAX_STAMP_REACH // 2} cells a side.")
    span = _span(layer)
    before, around = before.coarse(span), after.coarse(span).area
    middle = before.area.middle_cell
    origin = middle if before.area.clipped(around) else around.middle_cell
    drawn = game_map.layers_as_drawn()
    level = next((number for number, each in enumerate(drawn) if each.id == layer.id), 0)
    tiles = _tiles_in(game_map, drawn[level:], after, origin, span) or _tiles_in(
        game_map, drawn, after, origin, span
    )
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
        read = game_map.nearest_cell(OrderedPair(x * span + span // 2, y * span + span // 2))
        number = value_at(game_map, values, read)
        at = OrderedPair(x - middle.x - dx, y - middle.y - dy)
        pattern.append(PatternCell(at=at, value=number, negated=not number))
    tiles = [tile.swap(at=OrderedPair(tile.at.x - dx, tile.at.y - dy)) for tile in tiles]
    opaque = bool(solid_tiles(project, (tile.tile for tile in tiles if tile.at == ORIGIN)))
    return new_rule("", pattern, [RuleOutput(tiles=tuple(tiles[:4096]), opaque=opaque)])


def _tiles_in(
    game_map: Map, layers: list[Layer], region: Region, origin: OrderedPair, span: int
) -> list[RuleTile]:
    """`origin` is a block. A rule's tile stands in the bottom left cell of its own, unless it is shifted."""
    tiles, (width, height) = [], game_map.cell_size
    for layer in layers:
        if layer.values or not layer.in_game:
            continue
        for cell in region.area.cells():
            slot, place, flip = unpack_tile(layer.cells.get(*cell))
            if cell in region and (tileset := in_slot(game_map.tilesets, slot)):
                at = OrderedPair(cell.x // span - origin.x, cell.y // span - origin.y)
                shift = OrderedPair(cell.x % span * width, (cell.y % span + 1 - span) * height)
                choice = TileChoice(tileset=tileset, place=place)
                tiles.append(RuleTile(tile=choice, at=at, shift=shift, flip=int(flip)))
    return tiles
