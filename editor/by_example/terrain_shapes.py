"""Shows the shapes of a terrain that an example lacks, so that a road can end or turn wherever it must."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from editor.document.blocks import Cells, Indices
from editor.painting.terrain import as_terrains, with_fitted_edges
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect

# Ends, bends, forks, and all corners of a patch.
_ROWS = (
    ".......................",
    ".###.#.#####....###....",
    ".....#.#.#.#....###....",
    ".##..#.#####..#######..",
    ".##....#.#.#..#######..",
    ".......#####..#######..",
    ".####...........###....",
    ".####...........###....",
    ".......................",
)
_FIGURE = np.array([[mark == "#" for mark in row] for row in _ROWS])
_MOST_TERRAINS = 6


def terrain_figures(
    project: Project, game_map: Map, bare: Cells, sample: Indices, plain: Cells
) -> Iterator[Cells]:
    """Planes with a figure of each terrain that the sample has beside the plain ground on every side.

    `bare` has the ground of each of the sample's stacks.
    """
    kinds = as_terrains(project, game_map, bare)
    is_terrain = kinds != bare
    is_plain = np.asarray((kinds == as_terrains(project, game_map, plain[None])).all(1))[sample]
    rows = list(map(tuple, kinds.tolist()))
    sides = []
    for cells, beside in ((sample, is_plain), (sample.T, is_plain.T)):
        for own, other in ((np.s_[:-1], np.s_[1:]), (np.s_[1:], np.s_[:-1])):
            sides.append(Counter(rows[stack] for stack in cells[own][beside[other] & ~beside[own]].tolist()))
    area = Rect(0, 0, *_FIGURE.shape[::-1])
    for row, _ in (sides[0] & sides[1] & sides[2] & sides[3]).most_common(_MOST_TERRAINS):
        stack = rows.index(row)
        if is_terrain[stack].any():
            planes = np.where(_FIGURE, bare[stack, :, None, None], plain[:, None, None])
            for number in np.flatnonzero(is_terrain[stack] & (bare[stack] != plain)).tolist():
                around = np.full(_FIGURE.shape, plain[number])
                fitted = with_fitted_edges(project, game_map, area, around, planes[number], _FIGURE)
                planes[number][_FIGURE] = fitted[_FIGURE]
            if len(np.unique(planes)) > len(plain) + 2:  # else it is of a corner set, which is not fitted so
                yield planes
