"""A first guess at how a sheet is cut, for the designer to correct."""

import re

from editor.media.assets import ImageFile
from engine.model.geometry import OrderedPair
from engine.model.tiles import Sheet

_COMMON_SIDES = (16, 32, 48, 24, 64, 8)
_COMMON_GAPS = ((0, 0), (1, 1), (0, 1), (1, 2), (2, 2), (0, 2))  # margin, spacing


def guess_cut(picture: ImageFile, usual_size: OrderedPair) -> Sheet:
    """The first common cut that leaves no pixel over; failing that, plain tiles of the usual size."""
    if plain := re.search(r"(?:^|[_ -])(A5|[B-E])$", picture.name):
        columns = 8 if plain[1] == "A5" else 16  # RPG Maker's plain sheets, which are 16 tiles high
        side = picture.size.x // columns
        if picture.size == (side * columns, side * 16):
            return Sheet(art_path="", art_resolution=OrderedPair(side, side))
    for margin, spacing in _COMMON_GAPS:
        for size in (usual_size, *(OrderedPair(side, side) for side in _COMMON_SIDES)):
            sides = zip(picture.size, size, strict=True)
            if all((pixels - 2 * margin + spacing) % (tile + spacing) == 0 for pixels, tile in sides):
                return Sheet(art_path="", art_resolution=size, margin=margin, spacing=spacing)
    return Sheet(art_path="", art_resolution=OrderedPair(*map(min, usual_size, picture.size)))
