"""The part of a map that a stroke works on, as stacks, and the way back from stacks to a map."""

from itertools import product

import numpy as np

from editor.by_example.confining import with_new_rules_confined
from editor.by_example.example import Example
from editor.by_example.lattice import Lattice
from editor.by_example.planes import (
    PlaneRole,
    ground_layers,
    is_open,
    matched_layers,
    role_of,
    without_idle_layers,
)
from editor.by_example.stacks import number_stacks, usual_values
from editor.by_example.style import MAX_STACKS, Style, joins_on
from editor.by_example.things import interlocking, number_things
from editor.document.blocks import Cells, Indices, Mask, read_block, whole, window, write_block
from editor.document.edits.map_edits import with_cells, with_changes
from editor.painting.ground import GROUND_BITS, GroundReader
from editor.painting.regions import Region
from editor.painting.stamping import is_unpainted, with_slots_for
from editor.painting.stamps import Plane, Stamp
from editor.painting.surfaces import RefusedError, open_layer, with_overrides
from editor.painting.surroundings import Surroundings
from editor.painting.terrain import with_fitted_edges
from engine.model.cells import EDGES_BITS, PASSABILITY_BITS
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect

_MARGIN = 16  # cells around a stroke, in which houses are recognised and other ways round are looked for
_MOST_STACKS = 2 * MAX_STACKS


class Site:
    """Its stacks are those of the style and those found here. The likeliest have the lowest numbers."""

    def __init__(
        self, project: Project, game_map: Map, region: Region, example: Example, style: Style
    ) -> None:
        self.project, self.before, self.region = project, game_map, region
        self._reader = GroundReader()
        self._around = Surroundings(game_map, region.area, _MARGIN)
        x, y, width, height = self._around.area
        wraps = width > game_map.width, height > game_map.height
        x, width = (0, game_map.width) if wraps[0] else (x, width)
        y, height = (0, game_map.height) if wraps[1] else (y, height)
        self.area, self.lattice = Rect(x, y, width, height), Lattice(height, width, wraps)
        self.stroke = self.lattice.flat(region.over(self.area))
        self._number(self._match(example, style), style)

    def _match(self, example: Example, style: Style) -> Cells:
        """Makes the map ready, and gives the style's stacks as it would hold them."""
        stamp = Stamp(OrderedPair(*style.stacks.shape[::-1]), (Plane(style.stacks),), example.source.tilesets)
        ready = with_slots_for(self.project, self.before, [*example.tilesets, *stamp.used_tilesets])
        if is_unpainted(self.drawn(ready)):
            ready = with_changes(ready, cell_size=example.source.cell_size)
        matched, ids = matched_layers(example.source, style.layers, ready)
        self.ready = with_new_rules_confined(self.project, ready, matched)
        self.layers = [layer for layer in ground_layers(self.ready) if layer.id in ids or is_open(layer)]
        self.roles = [role_of(layer) for layer in self.layers]
        own = stamp.for_slots(ready.tilesets).planes[0].cells
        stacks = np.zeros((len(own), len(self.layers)), np.uint32)
        stacks[:, [[layer.id for layer in self.layers].index(key) for key in ids]] = own
        return stacks

    def _number(self, styled: Cells, style: Style) -> None:
        here = np.array([self.read(layer.cells).ravel() for layer in self.layers])
        stacks, numbers = number_stacks(np.concatenate([styled.T, here], axis=1))
        if len(stacks) > _MOST_STACKS:
            raise RefusedError("The map has too many different cells here. Paint a smaller part at a time.")
        of_style, old = numbers[: len(styled)], numbers[len(styled) :]
        uses = np.bincount(of_style, style.uses, len(stacks))
        seen = np.bincount(of_style[style.sample].ravel(), minlength=len(stacks))
        order = np.lexsort((-np.bincount(old, minlength=len(stacks)), -seen, -uses))
        ranks = np.argsort(order)
        # One more stack stands for what lies past the map's edge.
        self.stacks = np.vstack([stacks[order], np.zeros_like(stacks[0])])
        self.of_style, self.old = ranks[of_style], np.append(ranks[old], len(stacks))
        self.plain = int(self.of_style[style.plain])
        self.in_example = np.append(uses[order] > 0, False)
        self.in_example[self.plain] = True
        old_rows = self.old[:-1].reshape(self.lattice.shape)
        samples = [old_rows, *(self.of_style[sample] for sample in style.samples)]
        self.joins = joins_on(self.project, self.ready, self.stacks, self.roles, samples)
        self.things = number_things(self.lattice, self.joins.tied, self.old)
        self.is_tied = np.asarray(self.joins.tied[:, self.old].any(0))
        self.interlocks = interlocking(self.lattice, self.things, self.old, len(self.stacks))
        self.interlocks[self.of_style] |= style.interlocks
        self.old_ground = self.ground_on(self.before)
        self.ground = usual_values(len(self.stacks), self.old, self.old_ground, np.ones_like(self.old))
        self.ground[self.of_style] = style.ground
        # What rules draw differs from cell to cell, and must stay free to block the way or not.
        self._to_paint = self.ground.copy()
        if PlaneRole.VALUES in style.roles:
            self._to_paint[:] = 0
            self._to_paint[self.of_style] = style.overrides

    def read(self, grid: Grid) -> Cells:
        return self._around.read(grid)[window(self.area, self._around.area)]

    def drawn(self, game_map: Map) -> Map:
        """A version of the map with what its rules draw here. Elsewhere they may not have drawn."""
        parts = [self.area]
        if game_map.wraps != "never":
            across, down = ((-side, 0, side) for side in game_map.size)
            parts = [self.area.moved(dx, dy) for dx, dy in product(across, down)]
        drawn = game_map
        for part in filter(None, (each.clipped(whole(game_map.overrides)) for each in parts)):
            drawn = with_drawn_tiles(self.project, game_map, part)  # it keeps what the calls before drew
        return drawn

    def ground_on(self, game_map: Map) -> Cells:
        """For each cell its passability and edges, on a version of the map."""
        ground = self._reader.sample(
            self.project, self.drawn(game_map), lambda grids: np.array(list(map(self.read, grids)))
        )
        return np.append(ground, np.uint32(0))

    def number_of(self, cell: OrderedPair) -> int | None:
        """None for a cell that lies elsewhere."""
        x, y = (cell.x - self.area.x) % self.before.width, (cell.y - self.area.y) % self.before.height
        is_here = self.before.contains(cell) and x < self.area.width and y < self.area.height
        return y * self.area.width + x if is_here else None

    def cell_of(self, number: int) -> OrderedPair:
        y, x = divmod(number, self.area.width)
        return self.before.wrapped(OrderedPair(self.area.x + x, self.area.y + y))

    def _in_stroke(self, values: Indices) -> Indices:
        return values[:-1].reshape(self.lattice.shape)[window(self.region.area, self.area)]

    def painted(self, stacks: Indices, seams: Mask) -> Map:
        """The map with these stacks. Terrains get fitting edges at the seams. Raises RefusedError."""
        area, new = self.region.area, self._in_stroke(stacks)
        changed = new != self._in_stroke(self.old)
        game_map, planes = self._with_used_tilesets(self.stacks[new] * changed[..., None])
        around = Surroundings(game_map, area, 2)
        at_seams = around.mask(Region(area, self._in_stroke(seams.astype(np.intp)) != 0))
        for layer, role, cells in zip(self.layers, self.roles, planes, strict=True):
            grid = write_block(layer.cells, area, cells, changed)
            if grid is layer.cells:
                continue
            if not is_open(layer):
                open_layer(game_map, layer.id)
            if role is PlaneRole.DRAWN and at_seams.any():
                old, now = around.read(layer.cells), around.read(grid)
                fitted = with_fitted_edges(self.project, game_map, around.area, old, now, at_seams)
                grid = around.write(grid, fitted)
            game_map = with_cells(game_map, layer, grid)
        return self._with_ground(without_idle_layers(self.before, game_map), self._to_paint[new], changed)

    def _with_used_tilesets(self, cells: Cells) -> tuple[Map, list[Cells]]:
        """The map gets no tileset that only the example's surroundings have."""
        planes = tuple(map(Plane, np.moveaxis(cells, 2, 0)))
        stamp, tilesets = (
            Stamp(OrderedPair(*self.region.area[2:]), planes, self.ready.tilesets),
            self.before.tilesets,
        )
        tilesets += tuple(key for key in stamp.used_tilesets if key not in tilesets)
        return self.ready.swap(tilesets=tilesets), stamp.for_slots(tilesets).grids()

    def _with_ground(self, game_map: Map, wanted: Cells, changed: Mask) -> Map:
        """Passability and edges are painted only where the new tiles do not give the example's."""
        area = self.region.area
        cells = read_block(game_map.overrides, area) & ~np.uint32(GROUND_BITS)
        game_map = with_overrides(game_map, write_block(game_map.overrides, area, cells, changed))
        differs = (self._reader.read(self.project, game_map, area) ^ wanted) * (wanted != 0)
        for bits in map(np.uint32, (PASSABILITY_BITS, EDGES_BITS)):
            cells = cells | (wanted & bits) * (differs & bits != 0)
        return with_overrides(game_map, write_block(game_map.overrides, area, cells, changed))
