"""All that is learnt from an example, whichever map it is painted on."""

import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from editor.by_example.example import Example
from editor.by_example.joins import Fit, Joins, learn_joins
from editor.by_example.lattice import Lattice
from editor.by_example.planes import PlaneRole, ground_layers, role_of
from editor.by_example.stacks import has_tiles, number_stacks, usual_values
from editor.by_example.terrain_shapes import terrain_figures
from editor.by_example.things import interlocking, number_things, spans_of
from editor.by_example.tile_sides import sides_of
from editor.document.blocks import Cells, Indices, read_block, read_blocks, whole
from editor.document.caches import by_equality
from editor.painting.ground import GROUND_BITS, GroundReader
from editor.painting.surfaces import RefusedError
from engine.model.ground import with_mapped_ground
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.placement import tilesets_of

MAX_STACKS = 2000
_MARGINS = (32, 12, 4, 0)  # of the map around the example that is learnt from: the widest with few stacks
_FOR_THE_CHOSEN = 9  # a cell of the example counts for so many around it
_COLOURS_APART = 48
MOST_DISTANCE = 4


def joins_on(
    project: Project, game_map: Map, stacks: Cells, roles: Sequence[PlaneRole], samples: Sequence[Indices]
) -> Joins:
    """For stacks that have this map's tileset slots."""
    tiles = np.unique(stacks[:, [role is not PlaneRole.UNSEEN for role in roles]]).tolist()
    return learn_joins(stacks, roles, sides_of(project, game_map, list(filter(None, tiles))), samples)


class Style:
    """`sample` has the example and the map around it, which shows how cut-off houses and roads go on.

    `chosen` marks the example in it. `plain` is the stack of its commonest ground, with nothing on it.
    """

    layers: list[Layer]
    stacks: Cells
    sample: Indices

    def __init__(self, project: Project, example: Example) -> None:
        source = example.source
        area = self._read(example)
        self.roles = [role_of(layer) for layer in self.layers]
        self.chosen = example.region.over(area)
        self.joins = joins_on(project, source, self.stacks, self.roles, [self.sample])
        bare = self._commonest_ground()
        grounds = self.stacks * self.joins.ground
        figures = [np.tile(bare[:, None, None], (2, 2))]
        figures += terrain_figures(project, source, grounds, self.sample, bare)
        self.samples = [self.sample, *map(self._added, figures)]
        if len(self.stacks) < MAX_STACKS // 2:  # so that a road can go on without the house that stood on it
            self._added(grounds[has_tiles(grounds)].T)
        self.plain = int(self.samples[1][0, 0])
        self.joins = joins_on(project, source, self.stacks, self.roles, self.samples)
        self.uses = np.bincount(self.sample[self.chosen], minlength=len(self.stacks))
        self.ground = self._usual_ground(GroundReader().read(project, source, area))
        overrides = read_block(with_mapped_ground(project, source).overrides, area)
        self.overrides = self._usual_ground(overrides & np.uint32(GROUND_BITS))
        self.distances = self._distances()
        lattice, cells = Lattice(*self.sample.shape), np.append(self.sample, self.plain)
        things = number_things(lattice, self.joins.tied, cells)
        self.interlocks = interlocking(lattice, things, cells, len(self.stacks))
        is_single = lattice.flat(self.chosen) & ~self.interlocks[cells]
        self.largest_thing = int(spans_of(lattice, things)[is_single].max(initial=1))

    def _read(self, example: Example) -> Rect:
        source = example.source
        for margin in _MARGINS:
            area = example.region.area.widened(margin).clipped(whole(source.overrides))
            assert area
            self.layers = [layer for layer in ground_layers(source) if read_block(layer.cells, area).any()]
            if not self.layers:
                raise RefusedError("The example has tiles only on layers that scroll apart from the map.")
            self.stacks, self.sample = number_stacks(read_blocks([each.cells for each in self.layers], area))
            if len(self.stacks) <= MAX_STACKS:
                return area
        raise RefusedError(f"The example has more than {MAX_STACKS:,} different cells. Select less.")

    def _commonest_ground(self) -> Cells:
        """Ground that can lie beside itself comes first, and a hole where a house stood comes last."""
        bare, numbers = number_stacks((self.stacks * self.joins.ground).T)
        fits = self.joins.fits.diagonal(axis1=1, axis2=2).max(0)
        looks = self.joins.looks
        is_even = (fits < Fit.CLASH) | (looks[:2] == looks[2:]).all(0)
        is_hole = ~has_tiles(bare)[numbers] & has_tiles(self.stacks)
        is_bare = (bare[numbers] == self.stacks).all(1)
        weights = np.where(is_hole, 0, np.where(is_even, 40, 1) * np.where(is_bare, 2, 1))
        votes = np.where(self.chosen, self.sample.size, 1) * weights[self.sample]
        commonest: Cells = bare[np.bincount(numbers[self.sample].ravel(), votes.ravel()).argmax()]
        return commonest

    def _added(self, planes: Cells) -> Indices:
        """Their stacks' numbers. Those that are new come after the others."""
        numbers = {row: number for number, row in enumerate(map(tuple, self.stacks.tolist()))}
        rows = map(tuple, planes.reshape(len(planes), -1).T.tolist())
        found = [numbers.setdefault(row, len(numbers)) for row in rows]
        self.stacks = np.array(list(numbers), np.uint32)
        return np.array(found, np.intp).reshape(planes.shape[1:])

    def _usual_ground(self, ground: Cells) -> Cells:
        """For each stack the passability and edges that it mostly has, or 0 for none.

        So a house keeps walls that were drawn as shapes, and grass leaves a stray invisible wall behind.
        """
        return usual_values(len(self.stacks), self.sample, ground, np.where(self.chosen, _FOR_THE_CHOSEN, 1))

    def _distances(self) -> NDArray[np.uint8]:
        """How unlike each two stacks are, from 0 to `MOST_DISTANCE`."""
        apart = np.zeros((len(self.stacks),) * 2, np.int16)
        for channel in self.joins.colours.round().astype(np.int16).T:
            apart += abs(channel[:, None] - channel)
        distances = np.minimum(1 + apart // (_COLOURS_APART // 2), MOST_DISTANCE).astype(np.uint8)
        for values in self.stacks.T[[role is PlaneRole.VALUES for role in self.roles]]:
            distances[values[:, None] != values] = MOST_DISTANCE
        np.fill_diagonal(distances, 0)
        return distances


_place_for = by_equality(lambda _: list[Style]())
_lock = threading.Lock()  # previews ask from other threads


def style_of(project: Project, example: Example) -> Style:
    """Remembered while the example, its art and its meaning stay the same. Raises RefusedError."""
    meaning = tilesets_of(project, example.source), project.settings.mapping, project.rule_sets
    with _lock:
        known = _place_for((example, project.assets, meaning))
        if not known:
            known.append(Style(project, example))
        return known[0]
