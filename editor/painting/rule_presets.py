"""Ready-made rules: ground, edges, wall faces, shadows and scatter. Each function gives one group.

What they are for is given as a `PatternCell`: `PatternCell(value=2)`, or `PatternCell(group="wet")` for
all values with that tag. In a rule set, scatter, shadows and faces go first, then edges, and ground last.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import numpy as np

from editor.document.edits import shadows
from editor.document.edits.rule_set_edits import new_group
from editor.media.assets import art_of_tiles
from editor.painting.terrain_sets import Terrain, fittings_of, shape_of
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.ids import new_id
from engine.model.project import Project
from engine.model.rule_sets import (
    MAX_PATTERN_REACH,
    Noise,
    PatternCell,
    Rule,
    RuleGroup,
    RuleOutput,
    RuleSet,
    RuleTile,
)
from engine.model.tiles import AROUND, BLOB_SHAPES, EDGE_SHAPES, SIDES, TileChoice

Block = Sequence[Sequence[TileChoice]]  # tiles in rows
ShadowSide = Literal["right", "below", "both"]
_SIDE_NAMES = {0: "top", 2: "right", 4: "bottom", 6: "left"}


def choices(project: Project, tiles: Iterable[TileChoice]) -> tuple[RuleOutput, ...]:
    """An output for each tile. They come as often as their weights in the tileset say."""
    tiles = list(tiles)
    solid = solid_tiles(project, tiles)
    weights = [project.tilesets[tile.tileset].stored(tile.place).weight for tile in tiles]
    unit = max(min(filter(None, weights), default=1), max(weights, default=1) / 1000)
    return tuple(
        RuleOutput(tiles=(RuleTile(tile=tile),), weight=max(1, round(weight / unit)), opaque=tile in solid)
        for tile, weight in zip(tiles, weights, strict=True)
    )


def stamp(project: Project, tiles: Sequence[TileChoice], anchor: OrderedPair | None = None) -> RuleOutput:
    """Tiles of one sheet, as they lie there. The place `anchor` goes on the cell that fits.

    By default that is the middle of their lowest row, where a tree has its trunk.
    """
    columns = [tile.place.x for tile in tiles]
    x, y = anchor or ((min(columns) + max(columns)) // 2, max(tile.place.y for tile in tiles))
    laid = tuple(RuleTile(tile=tile, at=OrderedPair(tile.place.x - x, tile.place.y - y)) for tile in tiles)
    return RuleOutput(tiles=laid, opaque=bool(solid_tiles(project, (t.tile for t in laid if t.at == ORIGIN))))


def solid_tiles(project: Project, tiles: Iterable[TileChoice]) -> set[TileChoice]:
    """Those through which nothing shows."""
    known = [tile for tile in tiles if tile.tileset in project.tilesets]
    complete = [project.tilesets[tile.tileset].tile(tile.place) for tile in known]
    solid = {
        id(tile) for tile, art in art_of_tiles(project, complete) if art.size and art[..., 3].min() == 255
    }
    return {tile for tile, whole in zip(known, complete, strict=True) if id(whole) in solid}


def new_rule(
    name: str, pattern: Iterable[PatternCell], outputs: Iterable[RuleOutput] = (), **more: object
) -> Rule:
    """Later rules draw under its see-through tiles, and not under its solid ones."""
    cells = tuple(sorted(pattern, key=lambda cell: (cell.at.y, cell.at.x)))
    rule = Rule(id=new_id("rule"), name=name[:200], pattern=cells, outputs=tuple(outputs), stops=False)
    return rule.evolve(**more)


def _is(what: PatternCell, x: int = 0, y: int = 0) -> PatternCell:
    return what.swap(at=OrderedPair(x, y))


def _is_not(what: PatternCell, x: int = 0, y: int = 0) -> PatternCell:
    return what.swap(at=OrderedPair(x, y), negated=not what.negated)


def ground(name: str, what: PatternCell | None, outputs: Sequence[RuleOutput]) -> RuleGroup:
    """One of the outputs in each such cell. With None, in every cell of the map."""
    return new_group(name, [new_rule(name, [_is(what)] if what else [], outputs)])


def edges(
    name: str,
    what: PatternCell,
    by_shape: Mapping[int, Sequence[RuleOutput]],
    joins: PatternCell | None = None,
) -> RuleGroup:
    """A rule for each shape, which has a bit for each neighbour that is alike, as a terrain's shapes do.

    Corners are looked at only if some shape has one. No edge is drawn towards `joins`, such as a group of
    water and bridges, which should have `what` in it.
    """
    alike, rules = joins or what, []
    has_corners = any(shape & ~SIDES for shape in by_shape)
    for shape, outputs in sorted(by_shape.items(), key=lambda each: -each[0].bit_count()):
        pattern = [_is(what)]
        for bit, (x, y) in enumerate(AROUND):
            between_sides = shape >> (bit - 1) % 8 & shape >> (bit + 1) % 8 & 1
            if bit % 2 == 0 or (has_corners and between_sides):
                pattern.append(_is(alike, x, y) if shape >> bit & 1 else _is_not(alike, x, y))
        rules.append(new_rule(_shape_name(shape, has_corners), pattern, outputs))
    return new_group(name, rules)


def _shape_name(shape: int, has_corners: bool) -> str:
    ends = [name for bit, name in _SIDE_NAMES.items() if not shape >> bit & 1]
    if ends:
        return "Alone" if len(ends) == len(_SIDE_NAMES) else f"Edge: {', '.join(ends)}"
    return "Inner corner" if has_corners and shape != BLOB_SHAPES[-1] else "Middle"


def edges_of_terrain(
    project: Project, name: str, what: PatternCell, terrain: Terrain, joins: PatternCell | None = None
) -> RuleGroup:
    """The tiles that painting the terrain would give. A corner terrain keeps within the painted cells.

    Raises ValueError if the terrain has no tile.
    """
    fitter = fittings_of(project.tilesets[terrain.tileset_id])[terrain.set_index]
    if not fitter.has_tile_for(terrain.kind):
        raise ValueError("No tile is marked as that terrain yet.")
    own = fitter.places_of(terrain.kind) or list(fitter.group_at)

    def weight_of(tile: TileChoice) -> float:
        return project.tilesets[tile.tileset].stored(tile.place).weight

    def group_for(shape: int) -> int:
        if not fitter.by_corners:
            return int(fitter.groups(np.array([shape | terrain.kind << 16], np.uint32))[0])
        corners = shape & ~SIDES or ~SIDES  # a strip has no corner inside it, and must still be seen
        groups = {fitter.group_at[place] for place in own}
        return min(
            groups, key=lambda g: ((shape_of(fitter.marks[g], terrain.kind) ^ corners) & 0xAA).bit_count()
        )

    tiles = {TileChoice(tileset=terrain.tileset_id, place=place): g for place, g in fitter.group_at.items()}
    shapes = {s: group_for(s) for s in (EDGE_SHAPES if fitter.set.matches == "edge" else BLOB_SHAPES)}
    weighted = {g for tile, g in tiles.items() if weight_of(tile)}
    used = [t for t, g in tiles.items() if g in shapes.values() and (weight_of(t) or g not in weighted)]
    outputs = choices(project, used)
    if len(set(shapes.values())) == 1:
        return ground(name, what, outputs)
    by_shape = {s: [each for each in outputs if tiles[each.tiles[0].tile] == g] for s, g in shapes.items()}
    return edges(name, what, by_shape, joins)


def edges_of_patch(project: Project, name: str, what: PatternCell, patch: Block) -> RuleGroup:
    """From a block that shows one patch with its rim. Raises ValueError under 3 by 3 tiles."""
    if len(patch) < 3 or len(patch[0]) < 3:
        raise ValueError("Choose a block of at least 3 by 3 tiles that shows one patch with its rim.")

    def part(goes_before: int, goes_after: int) -> slice:
        if not goes_before:
            return slice(1)
        return slice(1, -1) if goes_after else slice(-1, None)

    by_shape = {}
    for shape in EDGE_SHAPES:
        rows, columns = part(shape & 1, shape & 16), part(shape & 64, shape & 4)
        by_shape[shape] = choices(project, (tile for row in patch[rows] for tile in row[columns]))
    return edges(name, what, by_shape)


def wall_faces(project: Project, name: str, what: PatternCell, face: Block) -> RuleGroup:
    """The lowest rows of a wall show its face, which is as high as the block.

    A block three or more tiles wide has the face's ends at its sides. Raises ValueError past 4 rows.
    """
    if len(face) > MAX_PATTERN_REACH:
        raise ValueError(f"A face can be up to {MAX_PATTERN_REACH} tiles high.")
    rules = []
    for height, row in enumerate(reversed(face)):
        pattern = [*(_is(what, 0, y) for y in range(height + 1)), _is_not(what, 0, height + 1)]
        title = f"Face, row {height + 1}" if face[1:] else "Face"
        if len(row) >= 3:
            for side, x, tile in (("left", -1, row[0]), ("right", 1, row[-1])):
                end = [*pattern, _is_not(what, x, height)]
                rules.append(new_rule(f"{title}, {side} end", end, choices(project, [tile]), stops=True))
            row = row[1:-1]
        rules.append(new_rule(title, pattern, choices(project, row), stops=True))
    return new_group(name, rules)


def cast_shadows(
    project: Project,
    name: str,
    what: PatternCell,
    side: ShadowSide = "right",
    outputs: Sequence[RuleOutput] = (),
) -> tuple[Project, RuleGroup]:
    """On the cells beside such cells. Without `outputs` they are plain, from a tileset that is added."""
    if not outputs:
        project = shadows.with_dark_shadow_tileset(project)

    def rule(title: str, quarters: int, *pattern: PatternCell) -> Rule:
        tile = TileChoice(tileset=shadows.DARK_TILESET_ID, place=shadows.shadow_place(quarters))
        drawn = outputs or [RuleOutput(tiles=(RuleTile(tile=tile),))]
        return new_rule(title, [_is_not(what), *pattern], drawn)

    left, above = _is(what, -1, 0), _is(what, 0, -1)
    if side == "right":
        rules = [rule("Shadow", 1 + 4, left)]
    elif side == "below":
        rules = [rule("Shadow", 1 + 2, above)]
    else:
        open_left, open_above = _is_not(what, -1, 0), _is_not(what, 0, -1)
        rules = [
            rule("In a corner", 1 + 2 + 4, left, above),
            rule("To the right", 1 + 4, left, open_above),
            rule("Below", 1 + 2, above, open_left),
            rule("Round a corner", 1, _is(what, -1, -1), open_left, open_above),
        ]
    return project, new_group(name, rules)


def scatter(
    name: str,
    what: PatternCell,
    outputs: Sequence[RuleOutput],
    chance: float = 15,
    in_patches: bool = False,
    off_edges: bool = False,
) -> RuleGroup:
    """Here and there on such cells. A stamp stands wholly on them, and never on another of its rule."""
    covered = {ORIGIN, *(tile.at for output in outputs for tile in output.tiles)}
    columns, rows = zip(*covered, strict=True)
    size = OrderedPair(max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)
    if off_edges:
        covered |= {OrderedPair(x + dx, y + dy) for x, y in covered for dx, dy in AROUND}
    pattern = [_is(what, *at) for at in covered if max(map(abs, at)) <= MAX_PATTERN_REACH]
    rule = new_rule(name, pattern, outputs, chance=chance, every=size)
    if size.x == 2:  # rows of trees then interlock
        rule = rule.evolve(checker="across")
    if in_patches:
        rule = rule.evolve(noise=Noise(seed=rule.own_seed % 100_000))
    return new_group(name, [rule])


def with_group(rule_set: RuleSet, group: RuleGroup) -> RuleSet:
    """In its natural place: a ground or edges just over the other grounds, and anything else on top."""

    def is_ground(each: RuleGroup) -> bool:
        everywhere = (r.chance == 100 and not r.noise and r.every == (1, 1) for r in each.rules)
        return (
            bool(each.rules)
            and all(everywhere)
            and all(c.at == ORIGIN for r in each.rules for c in r.pattern)
        )

    def is_edges(each: RuleGroup) -> bool:
        return len(each.rules) >= len(EDGE_SHAPES)

    groups, at = rule_set.groups, 0
    if is_ground(group) or is_edges(group):
        at = len(groups)
        while at and is_ground(groups[at - 1]):
            at -= 1
    return rule_set.evolve(groups=(*groups[:at], group, *groups[at:]))
