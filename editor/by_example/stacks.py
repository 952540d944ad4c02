"""A stack is all that one cell has, on every layer. Some of its tiles are ground, and the others scenery."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from editor.by_example.planes import PlaneRole
from editor.by_example.tile_sides import SIDES, TileSides
from editor.document.blocks import Cells, Indices, Mask


def number_stacks(cells: Cells) -> tuple[Cells, Indices]:
    """From planes of any shape: the distinct stacks as rows, and for each cell the number of its own."""
    rows = np.ascontiguousarray(cells.reshape(len(cells), -1).T, ">u4")
    _, first, numbers = np.unique(rows.view(f"V{4 * len(cells)}").ravel(), True, True)
    return rows[first].astype(np.uint32), numbers.reshape(cells.shape[1:])


def usual_values(count: int, stacks: Indices, values: Cells, weights: Indices) -> Cells:
    """From each cell's stack, value and weight: for each of so many stacks, its weightiest value or 0."""
    keys, numbers = np.unique(stacks.ravel().astype(np.int64) << 32 | values.ravel(), return_inverse=True)
    heaviest = keys[np.argsort(-np.bincount(numbers, weights.ravel()), kind="stable")]
    found, first = np.unique(heaviest >> 32, return_index=True)
    usual = np.zeros(count, np.uint32)
    usual[found] = heaviest[first].astype(np.uint32)
    return usual


def has_tiles(stacks: Cells) -> Mask:
    return np.asarray(stacks.any(1))


def blended(colours: Iterable[NDArray[np.float32]], shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Each over those before it. Their last axis has red, green, blue and alpha."""
    result = np.zeros(shape, np.float32)
    for over in colours:
        result[:] = result * (1 - over[..., 3:] / 255) + over
    return result


class StackParts:
    """Lists go by the numbers of the stacks."""

    def __init__(self, stacks: Cells, roles: Sequence[PlaneRole], sides: dict[int, TileSides]) -> None:
        drawn = stacks[:, [role is PlaneRole.DRAWN for role in roles]].tolist()
        self.sides = sides
        self.values = list(map(tuple, stacks[:, [role is PlaneRole.VALUES for role in roles]].tolist()))
        rows: list[list[int]] = [[tile for tile in row if tile] for row in drawn]
        # A road is ground on whichever layer it lies, and hides the ground under it.
        self.floors = {
            row[0] for row in rows if row and all(sides[row[0]].fills) and not sides[row[0]].is_wall
        }
        self.tiles = [
            row[max((n for n, tile in enumerate(row) if tile in self.floors), default=0) :] for row in rows
        ]
        self.scenery = [
            {tile for n, tile in enumerate(row) if sides[tile].is_wall or (n and not sides[tile].is_terrain)}
            for row in self.tiles
        ]
        # By side first: the scenery that reaches it, and whether there is any.
        self.touching = [
            [{tile for tile in scenery if sides[tile].touches[side]} for scenery in self.scenery]
            for side in range(len(SIDES))
        ]
        self.is_covered: Mask = np.array([list(map(bool, each)) for each in self.touching])
        self.is_hidden: Mask = np.array(  # no ground shows there
            [
                [any(sides[tile].fills[side] for tile in tiles) for tiles in touching]
                for side, touching in enumerate(self.touching)
            ]
        )
        self.holders: dict[int, list[int]] = defaultdict(list)  # by tile
        for number, row in enumerate(self.tiles):
            for tile in row:
                self.holders[tile].append(number)

    def colours(self) -> NDArray[np.float32]:
        """The mean colour of each. A value has that of its swatch."""
        rows = (
            filter(None, (*values, *tiles)) for values, tiles in zip(self.values, self.tiles, strict=True)
        )
        return np.array([blended((self.sides[tile].colour for tile in row), (4,)) for row in rows])
