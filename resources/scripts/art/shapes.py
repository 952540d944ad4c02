"""The 47 shapes that a terrain's tile can have, and where each is drawn in the terrain's piece."""

from collections.abc import Callable

from resources.scripts.art.pieces import Cell

# The neighbours towards which a tile shows no edge. It has a corner only with both sides next to it.
Shape = frozenset[Cell]

AROUND = N, NE, E, SE, S, SW, W, NW = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
SIDES, CORNERS = AROUND[::2], AROUND[1::2]
_NAMES = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_NAME_OF = dict(zip(AROUND, _NAMES, strict=True))

PATCH_ROWS = 3  # the 3x3 patch, with four inner corners to its right; the further tiles are below
FURTHER_COLUMNS, FURTHER_ROWS = 4, 9
CENTRE = (1, 1)


def shape_of(same: Callable[[int, int], bool]) -> Shape:
    """`same` tells whether the cell at an offset counts as the same terrain."""
    return frozenset(
        (dx, dy) for dx, dy in AROUND if same(dx, dy) and (not dx * dy or (same(dx, 0) and same(0, dy)))
    )


def inner_corners(shape: Shape) -> list[Cell]:
    return [(dx, dy) for dx, dy in CORNERS if {(dx, 0), (0, dy)} <= shape and (dx, dy) not in shape]


def _among(neighbours: set[Cell]) -> Shape:
    return shape_of(lambda dx, dy: (dx, dy) in neighbours)


def _shapes() -> dict[Cell, Shape]:
    steps = ((1,), (-1, 1), (-1,), ())  # where a run goes on from its start, middle and end, and if alone
    found: dict[Cell, Shape] = {}
    for y, downs in enumerate(steps):
        for x, acrosses in enumerate(steps):
            sides = {(dx, 0) for dx in acrosses} | {(0, dy) for dy in downs}
            found[x, PATCH_ROWS + y] = _among(sides)
            if acrosses and downs:
                found[x, y] = _among(sides | set(CORNERS))
    for cell, corner in (((3, 0), SE), ((4, 0), SW), ((3, 1), NE), ((4, 1), NW)):
        found[cell] = _among(set(AROUND) - {corner})
    every = {_among({step for bit, step in enumerate(AROUND) if bits >> bit & 1}) for bits in range(256)}
    rest = sorted(every - set(found.values()), key=lambda shape: (len(shape), sorted(shape)))
    for index, shape in enumerate(rest):
        found[index % FURTHER_COLUMNS, PATCH_ROWS + len(steps) + index // FURTHER_COLUMNS] = shape
    return found


def _listed(steps: list[Cell]) -> str:
    *others, last = (_NAME_OF[step] for step in steps)
    return f"{', '.join(others)} and {last}" if others else last


def _describe(shape: Shape) -> str:
    edges = [side for side in (N, S, W, E) if side not in shape]
    words = []
    if len(edges) == 4:
        words.append("single cell")
    elif len(edges) == 3:
        ((dx, dy),) = shape
        words.append(f"{_NAME_OF[-dx, -dy]} end")
    elif edges in ([N, S], [W, E]):
        words.append("east-west strip" if N in edges else "north-south strip")
    elif edges:
        words.append("-".join(_NAME_OF[side] for side in edges) + (" corner" if edges[1:] else " edge"))
    if corners := inner_corners(shape):
        words.append(f"inner corner{'s' if corners[1:] else ''} to the {_listed(corners)}")
    return " with ".join(words)


SHAPES = _shapes()
PARTS = {cell: _describe(shape) for cell, shape in SHAPES.items()}
PART_OF = {shape: cell for cell, shape in SHAPES.items()}
