"""Shrinks a map to a small graph. A node is a region in which one traveller can go to and fro.

A large map is cut into blocks, so that an edit costs only the blocks that it touches.
"""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cache, partial
from itertools import permutations

import numpy as np

from editor.analysis.graphs import NO_EDGES, label_regions
from editor.analysis.memo import Memo
from editor.analysis.reach.borders import MapSide, sides_of
from editor.analysis.reach.effects import TravelChange
from editor.analysis.reach.moves import PatchMoves, back, plan_within
from editor.analysis.reach.patches import INNER, RIM, MapPatch, TileFacts, shifted
from editor.analysis.reach.plan import MapPlan, Travellers
from editor.analysis.walking import Indices, has_plain_rules, rule_settings, tile_rules
from editor.document.blocks import whole
from engine.model.geometry import ORIGIN, STRAIGHT, Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.worlds import is_joined
from engine.scene.draw import Rect

BLOCK = 128


@dataclass(frozen=True, eq=False)
class Block:
    """Node 0 stands for the cells that a traveller cannot be on, and has no edges."""

    area: Rect
    labels: Indices  # the node, by traveller, row and column
    owners: Indices  # the traveller, by node
    edges: Indices  # sources, then targets
    twins: Indices  # edges between regions of one vehicle that share a cell; they are no moves
    seams: dict[OrderedPair, Indices]  # by the corner of the block led to: sources, and places in its labels
    exits: list[tuple[int, TravelChange, int]]  # node, effect, and who the party then is
    sides: dict[Compass, MapSide]  # only on a map that is joined to others


def distinct(pairs: list[Indices]) -> Indices:
    """Those edges, each once, and without any at node 0."""
    sources, targets = np.concatenate([NO_EDGES, *pairs], 1)
    keys = np.sort((sources.astype(np.int64) << 32 | targets)[(sources != 0) & (targets != 0)])
    keys = np.concatenate((keys[:1], keys[1:][keys[1:] != keys[:-1]]))
    return np.array((keys >> 32, keys & 0xFFFFFFFF), np.int32)


def _labelled(moves: PatchMoves, travellers: int) -> tuple[Indices, list[int]]:
    """The nodes of a patch, with none on its rim, and how many each traveller has."""
    present = np.repeat(moves.arrivals[None], travellers, 0)
    if moves.entrances is not None:
        for who, enters in enumerate(moves.half_steps()[1]):
            present[who] |= moves.entrances & np.logical_or.reduce(list(enters.values()))
    for move in moves.local:
        present[move.becomes] |= shifted(move.sources, back(move.by))
    steps = {(move.who, move.by): move.sources for move in moves.local if move.who == move.becomes}
    labels, counts = np.zeros(present.shape, np.int32), list[int]()
    for who in range(travellers):
        own = {way: steps[who, way.offset][INNER] for way in STRAIGHT}
        regions, count = label_regions(present[who][INNER], own)
        labels[who][INNER] = (regions + sum(counts)) * present[who][INNER]
        counts.append(count)
    return labels, counts


def _block_of(patch: MapPatch, cast: Travellers, plan: MapPlan, side: int) -> Block:
    moves, area, game_map = PatchMoves(patch, cast, plan), patch.area, patch.map
    labels, counts = _labelled(moves, len(cast.travellers))
    flat, width = labels.reshape(len(labels), -1), patch.shape[1]
    edges, leaving = [], []
    for move in moves.local:
        here, there = labels[move.who], shifted(labels[move.becomes], move.by)
        cells = np.flatnonzero(move.sources & (here != there) & (here != 0))
        if len(cells):
            edges.append(pairs := np.array((flat[move.who][cells], there.ravel()[cells])))
            if len(out := np.flatnonzero(pairs[1] == 0)):
                beyond = cells[out] + move.by.y * width + move.by.x
                leaving.append(np.array((pairs[0][out], np.full(len(out), move.becomes), beyond)))
    seams = {}
    if leaving:
        sources, who, beyond = np.concatenate(leaving, 1)
        x = (area.x + beyond % width - RIM) % game_map.width
        y = (area.y + beyond // width - RIM) % game_map.height
        seams = dict(_seams(game_map, side, sources, who, x, y))
    exits = {
        (node, way_out.effect, way_out.becomes): None
        for way_out in moves.exits
        for node in sorted(set(labels[way_out.who][way_out.sources].tolist()) - {0})
    }
    twins = [
        flat[[one, other]]
        for (one, first), (other, second) in permutations(enumerate(cast.travellers), 2)
        if first.vehicle and first.vehicle is second.vehicle and first.vehicle.id in cast.moored
    ]
    owners = np.repeat(np.array([0, *range(len(counts))], np.int32), [1, *counts])
    inner = np.ascontiguousarray(labels[:, RIM:-RIM, RIM:-RIM])
    sides = sides_of(moves, inner) if is_joined(game_map) else {}
    return Block(area, inner, owners, distinct(edges), distinct(twins), seams, [*exits], sides)


def _seams(
    game_map: Map, side: int, sources: Indices, who: Indices, x: Indices, y: Indices
) -> Iterator[tuple[OrderedPair, Indices]]:
    corners = (y - y % side) * game_map.width + x - x % side
    for corner in np.unique(corners).tolist():
        (top, left), chosen = divmod(corner, game_map.width), corners == corner
        height, width = min(side, game_map.height - top), min(side, game_map.width - left)
        places = (who[chosen] * height + y[chosen] - top) * width + x[chosen] - left
        yield OrderedPair(left, top), np.array((sources[chosen], places), np.int32)


class MapGraph:
    """The blocks' nodes, numbered on from one block to the next."""

    def __init__(self, game_map: Map, blocks: list[Block], side: int) -> None:
        self.map, self._side = game_map, side
        firsts = np.cumsum([0, *(len(block.owners) for block in blocks)]).tolist()
        self.blocks = {OrderedPair(b.area.x, b.area.y): (b, n) for b, n in zip(blocks, firsts, strict=False)}
        self.owners: Indices = np.concatenate([block.owners for block in blocks])
        self.twins: Indices = np.concatenate([b.twins + first for b, first in self.blocks.values()], 1)
        self.exits = [
            (node + first, effect, who) for b, first in self.blocks.values() for node, effect, who in b.exits
        ]
        edges = [block.edges + first for block, first in self.blocks.values()]
        for block, first in self.blocks.values():
            for corner, (sources, places) in block.seams.items():
                other, others_first = self.blocks[corner]
                targets = other.labels.take(places)
                edges.append(np.array((sources + first, targets + others_first)).compress(targets, 1))
        self.edges: Indices = np.concatenate(edges, 1)
        self.sides = {way: self._side_towards(way) for way in blocks[0].sides}

    def _side_towards(self, way: Compass) -> MapSide:
        def outwards(corner: OrderedPair) -> int:
            return corner.x * way.offset.x + corner.y * way.offset.y

        furthest = max(map(outwards, self.blocks))
        along = (each for corner, each in self.blocks.items() if outwards(corner) == furthest)
        parts = []
        for block, first in along:
            nodes, leaves, enters = block.sides[way]
            parts.append((nodes + first, leaves & (nodes != 0), enters))
        return MapSide(*(np.concatenate(each, 1) for each in zip(*parts, strict=True)))

    def nodes_at(self, cell: OrderedPair) -> list[int]:
        """By traveller."""
        x, y = cell.x % self._side, cell.y % self._side
        block, first = self.blocks[OrderedPair(cell.x - x, cell.y - y)]
        return [first + node for node in block.labels[:, y, x].tolist()]

    def labels(self) -> Indices:
        """The node, by traveller, row and column."""
        travellers = len(self.blocks[ORIGIN][0].labels)
        nodes = np.empty((travellers, self.map.height, self.map.width), np.int32)
        for block, first in self.blocks.values():
            area = block.area
            nodes[:, area.y : area.bottom, area.x : area.right] = block.labels + first
        return nodes


class MapGraphCache:
    """Keeps the graphs of the last project that it was shown."""

    def __init__(self) -> None:
        self._facts, self._graphs = Memo[TileFacts](), Memo[MapGraph]()
        self._by_chunks = Memo[MapGraph]()
        self._blocks: dict[str, tuple[Memo[Block], Memo[Block]]] = defaultdict(lambda: (Memo(), Memo()))

    def patch(self, project: Project, game_map: Map, area: Rect) -> MapPatch:
        facts = self._facts.get(game_map.tilesets, project.tilesets, TileFacts)
        return MapPatch(project, game_map, area, facts)

    def graphs(self, project: Project, cast: Travellers, plans: dict[str, MapPlan]) -> dict[str, MapGraph]:
        self._graphs.keep_only(project.maps)
        self._by_chunks.keep_only(project.maps)
        for key in self._blocks.keys() - project.maps.keys():
            del self._blocks[key]
        rules, rules_of_tiles = (cast, rule_settings(project)), cache(partial(tile_rules, project))

        def graph_of(game_map: Map) -> MapGraph:
            plan, own = plans[game_map.id], (rules, rules_of_tiles(game_map.tilesets))
            work_out = partial(self._graph, project, game_map, cast, plan, own)
            return self._graphs.get(game_map.id, (game_map, plan, own), work_out)

        return {key: graph_of(game_map) for key, game_map in project.maps.items()}

    def _graph(
        self, project: Project, game_map: Map, cast: Travellers, plan: MapPlan, rules: object
    ) -> MapGraph:
        side = BLOCK if has_plain_rules(project) else max(game_map.width, game_map.height)
        frame = game_map.width, game_map.height, game_map.wraps, is_joined(game_map), game_map.tilesets, rules
        by_chunks, by_cells = self._blocks[game_map.id]

        def block_in(area: Rect) -> Block:
            patch = self.patch(project, game_map, area)

            def from_cells() -> Block:
                # A changed chunk that only lends the rim some cells seldom changes those.
                near = plan_within(patch, plan)
                source = hash(patch.cells.tobytes()), near, frame
                return by_cells.get(area, source, lambda: _block_of(patch, cast, near, side))

            return by_chunks.get(area, (frame, plan, patch.chunks()), from_cells)

        def from_blocks() -> MapGraph:
            areas = [
                Rect(x, y, min(side, game_map.width - x), min(side, game_map.height - y))
                for y in range(0, game_map.height, side)
                for x in range(0, game_map.width, side)
            ]
            for memo in (by_chunks, by_cells):
                memo.keep_only(set(areas))
            return MapGraph(game_map, list(map(block_in, areas)), side)

        if max(game_map.width, game_map.height) <= side:
            return from_blocks()
        # Most painting changes only looks, which one comparison of the whole map tells.
        chunks = self.patch(project, game_map, whole(game_map.overrides)).chunks()
        graph = copy(self._by_chunks.get(game_map.id, (frame, plan, chunks), from_blocks))
        graph.map = game_map
        return graph
