"""Draws all 47 shapes of a terrain from a picture of its centre and one of an edge.

Each pixel takes the colour that the edge picture has at the same distance from the outside. That distance
runs on smoothly from tile to tile and round corners, so the rim does too.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.model.geometry import STRAIGHT, Compass
from engine.model.tiles import AROUND, BLOB_SHAPES

Pixels = NDArray[np.uint8]
Corners = Literal["round", "cut", "square"]
_Distances = NDArray[np.float64]
_Flags = NDArray[np.bool_]
COLUMNS, ROWS = 8, 6
LARGEST_SIDE = 256
_NORTH, _EAST, _SOUTH, _WEST = STRAIGHT
_DEEPEST_RIM = 3 / 8  # of a tile; with more, nothing is left of a strip that is one cell wide


class EdgeStyle(NamedTuple):
    side: Compass  # of the edge picture, where the terrain ends
    corners: Corners = "round"
    trim: int = 0  # so many pixels of the outside are left off, which moves the rim outwards


def check_sizes(centre: Pixels, edge: Pixels) -> None:
    """Raises ValueError unless the edge is as large as the centre, or a strip along one of its sides."""
    (height, width), (edge_height, edge_width) = centre.shape[:2], edge.shape[:2]
    if not 2 <= min(height, width) <= max(height, width) <= LARGEST_SIDE:
        raise ValueError(f"The centre is {width}×{height} px. A side can be from 2 to {LARGEST_SIDE}.")
    if edge_height > height or edge_width > width or (edge_height < height and edge_width < width):
        sizes = f"The centre is {width}×{height} px and the edge {edge_width}×{edge_height}."
        raise ValueError(f"{sizes} The edge must be as large, or a strip as long as one side.")


def seen_side(centre: Pixels, edge: Pixels) -> Compass:
    """The side at which the edge picture looks least like the centre."""
    if edge.shape != centre.shape:
        return _NORTH if edge.shape[1] == centre.shape[1] else _WEST
    difference = abs(_weighted(_as_whole_tile(centre, edge, _NORTH)) - _weighted(centre)).sum(-1)

    def unlikeness(side: Compass) -> float:
        rows = _facing_north(difference, side).mean(1)
        return float(np.average(rows, weights=np.linspace(1, 0, len(rows)) ** 3))

    return max(STRAIGHT, key=unlikeness)


def suggested_trim(centre: Pixels, edge: Pixels, side: Compass) -> int:
    """What makes room for narrow shapes, where the rim runs through the middle of the edge picture."""
    whole = _as_whole_tile(centre, edge, side)
    depths, rows = _rim_depths(centre, whole, side), _facing_north(whole, side)
    plain = _has_colours_of(rows, rows[: max(1, len(rows) // 8)]).all(1)
    outside = int(np.argmin(plain))
    return max(0, min(outside - 2, int(depths.mean() - _DEEPEST_RIM * len(rows))))


def terrain_sheet(centre: Pixels, edge: Pixels, style: EdgeStyle) -> Pixels:
    """The `BLOB_SHAPES`, in rows of `COLUMNS`. Raises ValueError if the pictures do not go together."""
    check_sizes(centre, edge)
    whole = _as_whole_tile(centre, edge, style.side)
    rim = _facing_north(whole, style.side)
    trim = min(style.trim, len(rim) - 1)
    rim, depths = rim[trim:], _rim_depths(centre, whole, style.side) - trim
    height, width = centre.shape[:2]
    # Distances are in the edge picture's rows, which are stretched on two sides of a tile that is not square.
    length = len(rim) + trim
    down, across = np.meshgrid(_middles(height), _middles(width), indexing="ij")
    to_sides = np.array([down, 1 - across, 1 - down, across]) * length
    alongs = (np.array([across, 1 - down, 1 - across, down]) * rim.shape[1]).astype(int)
    radius = min(length / 2, 2 * float(depths.mean()))
    sheet = np.zeros((ROWS * height, COLUMNS * width, 4), np.uint8)
    for number, shape in enumerate(BLOB_SHAPES):
        distance, nearest = _distance_to_outside(shape, to_sides, radius, style.corners)
        along = np.take_along_axis(alongs, nearest[None], 0)[0]
        depth = np.clip(distance, 0, len(rim) - 1).astype(int)
        tile = np.where((distance < depths[along])[..., None], rim[depth, along], centre)
        top, left = number // COLUMNS * height, number % COLUMNS * width
        sheet[top : top + height, left : left + width] = tile
    return sheet


def _middles(count: int) -> _Distances:
    return (np.arange(count) + 0.5) / count


def _distance_to_outside(
    shape: int, to_sides: _Distances, radius: float, corners: Corners
) -> tuple[_Distances, NDArray[np.intp]]:
    """For each pixel of a tile, with the number of the side whose rim it goes on from."""
    is_open = [not shape >> bit & 1 for bit in range(len(AROUND))]
    found = [(np.full(to_sides[0].shape, np.inf), np.zeros(to_sides[0].shape, np.intp))]
    for side in range(4):
        following = (side + 1) % 4
        one, other = to_sides[side], to_sides[following]
        if is_open[2 * side]:
            found.append((one, np.full(one.shape, side)))
        if is_open[2 * side] and is_open[2 * following]:
            bent = radius - _length(np.maximum(radius - one, 0), np.maximum(radius - other, 0), corners)
            within = (one < radius) & (other < radius)
            found.append((np.where(within, bent, np.inf), np.where(one <= other, side, following)))
        elif is_open[2 * side + 1] and not (is_open[2 * side] or is_open[2 * following]):
            bent = _length(one - 0.5, other - 0.5, corners) + 0.5
            found.append((bent, np.where(one >= other, side, following)))
    distances, sides = np.array([each[0] for each in found]), np.array([each[1] for each in found])
    return distances.min(0), np.take_along_axis(sides, distances.argmin(0)[None], 0)[0]


def _length(one: _Distances, other: _Distances, corners: Corners) -> _Distances:
    if corners == "round":
        return np.asarray(np.hypot(one, other))
    return one + other if corners == "cut" else np.maximum(one, other)


def _facing_north(picture: NDArray[np.generic], side: Compass) -> NDArray[np.uint8]:
    """East and west are mirrored as well as turned, so that a wavy rim meets itself at each corner."""
    if side in (_EAST, _WEST):
        picture = picture.swapaxes(0, 1)
    return np.asarray(picture[::-1, ::-1] if side in (_EAST, _SOUTH) else picture)


def _weighted(picture: Pixels) -> _Distances:
    """Clear pixels are all alike, whatever their colour."""
    weighted = picture.astype(float)
    weighted[..., :3] *= weighted[..., 3:] / 255
    return weighted


def _has_colours_of(picture: Pixels, other: Pixels) -> _Flags:
    def colours(pixels: Pixels) -> NDArray[np.int64]:
        return np.asarray((_weighted(pixels).astype(np.int64) >> 3) @ (1 << 15, 1 << 10, 1 << 5, 1))

    return np.isin(colours(picture), colours(other))


def _as_whole_tile(centre: Pixels, edge: Pixels, side: Compass) -> Pixels:
    """A strip is set against its side. A rim that is drawn alone, on nothing, is laid over the centre."""
    if edge.shape != centre.shape:
        height, width = edge.shape[:2]
        if (side in (_NORTH, _SOUTH)) != (width == centre.shape[1]):
            raise ValueError("The strip does not run along that side.")
        top = centre.shape[0] - height if side is _SOUTH else 0
        left = centre.shape[1] - width if side is _EAST else 0
        whole = centre.copy()
        whole[top : top + height, left : left + width] = edge
        return whole
    is_clear = edge[..., 3] == 0
    is_alone = (
        is_clear.mean() > 0.5 and _has_colours_of(edge, centre)[~is_clear].sum() <= (~is_clear).sum() / 4
    )
    if not is_alone:
        return edge
    from PIL import Image

    return np.array(Image.alpha_composite(Image.fromarray(centre), Image.fromarray(edge)))


def _rim_depths(centre: Pixels, edge: Pixels, side: Compass) -> NDArray[np.intp]:
    """For each place along the edge, how many pixels lie before the centre's own pattern takes over."""
    alike = _facing_north(abs(_weighted(edge) - _weighted(centre)).max(-1) < 4, side).astype(bool)
    if alike[-max(1, len(alike) // 4) :].mean() < 0.95:  # another drawing of the same ground
        alike = _facing_north(_has_colours_of(edge, centre), side).astype(bool)
    rows = np.arange(1, len(alike) + 1)[:, None]
    depths = (rows * ~alike).max(0)
    # A speck deep inside, such as a ripple that the centre lacks, is no part of the rim.
    is_speck = depths > np.median(depths) + len(alike) / 4
    return np.asarray(np.where(is_speck, (rows * ~alike * (rows <= np.median(depths) + 1)).max(0), depths))
