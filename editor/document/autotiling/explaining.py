"""Says which rule drew what."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from editor.document.autotiling.evaluator import tiles_kept_in
from editor.document.autotiling.tables import tables_of
from editor.document.blocks import Mask, whole
from engine.model.autotiling.jobs import job_of
from engine.model.geometry import OrderedPair
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.rule_sets import Rule
from engine.scene.draw import Rect


class RuleAtWork(NamedTuple):
    rule: Rule
    match: OrderedPair  # the cell where its pattern fitted; for a stamp or an offset, maybe another
    mirror: int  # 1 if it fitted mirrored across, 2 down and 3 both ways
    cell: int  # the tile, in the slots of the map `with_drawn_tiles`


def rules_at(project: Project, game_map: Map, layer: Layer, cell: OrderedPair) -> list[RuleAtWork]:
    """One for each tile that a rule layer has drawn in that cell, the topmost first."""
    work = job_of(project, game_map, layer)
    if not (work and work[0].rules and game_map.contains(cell)):
        return []
    job, variants = work[0], tables_of(work[0])[1]
    tiles = tiles_kept_in(*work, Rect(*cell, 1, 1))[0]
    found = []
    for variant, column, row, tile, _, _ in reversed(np.array(tiles).T.tolist()):
        match = game_map.wrapped(OrderedPair(column * job.span, row * job.span))
        number = int(variants.rule[variant])
        found.append((number, RuleAtWork(job.rules[number], match, int(variants.mirror[variant]), tile)))
    return [each for _, each in sorted(found, key=lambda entry: entry[0])]


def cells_drawn_by(
    project: Project, game_map: Map, layer: Layer, rule_ids: Collection[str], area: Rect
) -> Mask:
    """Over an area, the cells in which any of these rules has a tile."""
    mask = np.zeros((area.height, area.width), np.bool_)
    work, inside = job_of(project, game_map, layer), area.clipped(whole(layer.cells))
    wanted = np.array([rule.id in rule_ids for rule in work[0].rules] if work else [], np.bool_)
    if not (work and inside and wanted.any()):
        return mask
    rows = max(1, (1 << 14) // inside.width)
    for top in range(inside.y, inside.bottom, rows):
        tiles, x, y = tiles_kept_in(*work, Rect(inside.x, top, inside.width, min(rows, inside.bottom - top)))
        own = wanted.take(tables_of(work[0])[1].rule.take(tiles.variant))
        mask[y[own] - area.y, x[own] - area.x] = True
    return mask
