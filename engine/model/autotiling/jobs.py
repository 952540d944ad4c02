"""Gathers all that decides what a rule layer draws, apart from the painted cells."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from engine.model.autotiling.nearby_values import needed_nearby, reach_of
from engine.model.cells import MAX_SLOTS, pack_tile
from engine.model.custom_properties import effective_properties
from engine.model.geometry import ORIGIN, Flip, OrderedPair
from engine.model.grid import Grid
from engine.model.layers import Depth, Layer, LayerRules
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.rule_sets import MAX_RULE_REACH, MAX_RULES, Rule, RuleGroup, RuleSet, RuleTile, value_number
from engine.model.tiles import Tileset
from engine.model.values import ListValue, PropertyValue

MIRRORS = (Flip.NONE, Flip.HORIZONTAL, Flip.VERTICAL, Flip.HORIZONTAL | Flip.VERTICAL)


class PaintedCells(NamedTuple):
    """What a rule layer reads."""

    values: Grid
    blocking: Grid | None


@dataclass(frozen=True)
class RuleJob:
    """Equal jobs draw the same tiles from the same cells."""

    rules: tuple[Rule, ...]  # those in force, the topmost first
    seed: int
    size: OrderedPair
    cell_size: OrderedPair
    span: int
    wraps: tuple[bool, bool]
    offset: OrderedPair  # the layer's, which may bring a tile from beyond the edge into view
    value_slot: int
    value_groups: dict[int, tuple[str, ...]]  # by a value's number
    slots: dict[str, int]  # of the tilesets that the rules draw from
    overhangs: bool  # some of their tiles reach out of their cells
    by_rows: bool  # lower rows cover higher ones, whichever rule drew them
    margin: OrderedPair = ORIGIN  # how many cells the painted ones reach past the map, right and down

    @cached_property
    def blocks(self) -> OrderedPair:
        """The map's size as the rules see it."""
        width, height = self.size.x + self.margin.x, self.size.y + self.margin.y
        return OrderedPair(-(-width // self.span), -(-height // self.span))

    @cached_property
    def nearby_reaches(self) -> list[int]:
        """Of each rule, or 0 if no value need be painted near it."""
        return [reach_of(rule) if needed_nearby(rule, self.value_groups) else 0 for rule in self.rules]

    @cached_property
    def pattern_reach(self) -> int:
        """In blocks."""
        return max((max(map(abs, cell.at)) for rule in self.rules for cell in rule.pattern), default=0)

    @cached_property
    def tile_reach(self) -> int:
        """How many blocks from its match a tile may land, or be kept."""
        reach = max((rule.reach(self.cell_size) for rule in self.rules), default=0)
        return reach - (-max(self.margin) // self.span)

    @cached_property
    def most_tiles(self) -> int:
        """That the rules could draw from one cell."""
        sizes = [(rule, max(len(output.tiles) for output in rule.outputs)) for rule in self.rules]
        stacked = sum(size * len(mirrors_of(rule)) for rule, size in sizes if not rule.stops)
        return stacked + max((size for rule, size in sizes if rule.stops), default=0)

    @cached_property
    def is_loose(self) -> bool:
        """Whether its planes need to say how each tile lies."""
        if self.overhangs or self.span > 1 or any(self.margin) or (any(self.offset) and self.tile_reach):
            return True
        is_shifted = any(any(tile.shift) for rule in self.rules for tile in tiles_of(rule))
        return is_shifted or any(rule.has_offset or rule.opacity < 1 for rule in self.rules)

    @cached_property
    def visible_places(self) -> tuple[range, range]:
        """Across and down, the pixels at which a tile's cell may begin and some of the tile still be seen."""
        (width, height), (dx, dy), more = self.cell_size, self.offset, self.span - 1
        across = range(1 - self.span * width - max(0, dx), self.size.x * width - min(0, dx))
        return across, range(1 - height - max(0, dy), (self.size.y + more) * height - min(0, dy))

    @cached_property
    def worked_out(self) -> dict[object, Any]:
        """For an evaluator to keep what it has made of the job."""
        return {}

    def cell_of(self, tile: RuleTile, mirror: int) -> int:
        """As the map holds it, or 0 if its tileset is gone."""
        slot = self.slots.get(tile.tile.tileset)
        return pack_tile(slot, tile.tile.place, _mirrored(tile.flip, mirror)) if slot else 0


@cache
def _mirrored(flip: int, mirror: int) -> Flip:
    return Flip(flip).then(MIRRORS[mirror])


def tiles_of(rule: Rule) -> Iterator[RuleTile]:
    """Of all its outputs."""
    return (tile for output in rule.outputs for tile in output.tiles)


def mirrors_of(rule: Rule) -> list[int]:
    """In the order in which they are tried: 0 as it is, 1 mirrored across, 2 down and 3 both ways."""
    allowed = rule.flip_x | rule.flip_y << 1
    return [mirror for mirror in range(4) if mirror & allowed == mirror]


def mirror_luck(rule: Rule, mirror: int) -> int:
    """What is added to its seed when it chooses an output, or a move across."""
    return 0 if rule.mirrors_share_luck else mirror


def groups_in_force(project: Project, game_map: Map, rule_set: RuleSet, use: LayerRules) -> list[RuleGroup]:
    """A group that names biomes goes by the map's alone, if the set says which property has them."""
    biomes = None
    if rule_set.biome_property:
        biomes = _names_in(effective_properties(project, game_map).get(rule_set.biome_property, ""))

    def applies(group: RuleGroup) -> bool:
        if group.active and group.biomes and biomes is not None:
            return (all if group.needs_all_biomes else any)(each in biomes for each in group.biomes)
        return group.active and (not group.optional or group.id in use.groups_on)

    return list(filter(applies, rule_set.groups))


def _names_in(value: PropertyValue) -> set[str]:
    """Of a list, of an enum's choices, or of a text with commas."""
    items = value.items if isinstance(value, ListValue) else (value,)
    return {name.strip() for item in items for name in str(item).split(",")}


def slots_for_rules(project: Project, game_map: Map) -> tuple[str, ...]:
    """The map's tilesets, and after them the others that its rules draw from."""
    wanted = dict.fromkeys(game_map.tilesets)
    for layer in game_map.tiles:
        if layer.rules and (rule_set := project.rule_sets.get(layer.rules.rule_set)):
            wanted.update(dict.fromkeys(key for key in rule_set.tilesets if key in project.tilesets))
    added = [key for key in wanted if key not in game_map.tilesets]
    return (*game_map.tilesets, *added)[:MAX_SLOTS] if added else game_map.tilesets


def job_of(project: Project, game_map: Map, layer: Layer) -> tuple[RuleJob, PaintedCells] | None:
    """None unless the layer has a rule set, and a value layer to read."""
    use = layer.rules
    rule_set = project.rule_sets.get(use.rule_set) if use else None
    source = game_map.layer(use.source) if use else None
    if not (use and rule_set and source and source.values):
        return None
    groups = groups_in_force(project, game_map, rule_set, use)
    rules = [rule for group in groups for rule in group.rules if rule.active and rule.outputs and rule.chance]
    rules = [rule for rule in rules if rule.reach(game_map.cell_size) * use.span <= MAX_RULE_REACH]
    slots = slots_for_rules(project, game_map)
    used = [project.tilesets[key] for key in rule_set.tilesets if key in slots and key in project.tilesets]
    values = project.tilesets.get(source.values)
    blocking = game_map.layer(use.blocked_by or "")
    in_effect = game_map.in_effect[layer.id] if game_map.groups else layer
    job = RuleJob(
        tuple(rules[:MAX_RULES]),
        use.seed,
        game_map.size,
        game_map.cell_size,
        use.span,
        (game_map.wraps_across and use.span == 1, game_map.wraps_down and use.span == 1),
        ORIGIN if in_effect.has_parallax else in_effect.offset,  # a preview of parallax keeps changing it
        slots.index(source.values) + 1 if source.values in slots else 0,
        {value_number(tile.place): tile.tags for tile in (values.tiles if values else ()) if tile.tags},
        {tileset.id: slots.index(tileset.id) + 1 for tileset in used},
        any(_overhangs(tileset, game_map.cell_size) for tileset in used),
        layer.depth is Depth.AMONG_ACTORS,
    )
    painted, margin = PaintedCells(source.cells, blocking.cells if blocking else None), use.margin
    if margin and margin.map_size == job.size and job.value_slot and not any(job.wraps):
        cells = margin.around_values(painted.values, job.value_slot)
        painted = PaintedCells(cells, margin.around_blocking(painted.blocking))
        job = replace(job, margin=OrderedPair(margin.across, margin.down))
    return job, painted


def _overhangs(tileset: Tileset, cell_size: OrderedPair) -> bool:
    if any(tileset.offset) or tileset.fit_to_cell:
        return any(tileset.offset)
    sizes = {tile.art_resolution for tile in tileset.tiles}
    sizes.add(tileset.sheet.art_resolution if tileset.sheet else None)
    return any(size and size != cell_size and max(size) > min(cell_size) for size in sizes)
