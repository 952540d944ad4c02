"""The shipped people have whole outlines and real walk cycles."""

from itertools import product

import pytest

from resources.scripts.art.palette import CLEAR, INK, SHADOW
from resources.scripts.art.people import FRAME_HEIGHT, LOOKS
from resources.scripts.art.picture import TILE
from resources.scripts.art.sprites import sprite_sheets


@pytest.mark.slow
def test_a_walker_has_twelve_different_frames_each_within_its_outline() -> None:
    sheets = sprite_sheets()
    for name in LOOKS:
        corners = product(range(0, 3 * TILE, TILE), range(0, 4 * FRAME_HEIGHT, FRAME_HEIGHT))
        frames = [sheets[name].cropped(x, y, TILE, FRAME_HEIGHT).rows for x, y in corners]
        assert len(set(map(str, frames))) == 12, name
        rim = {colour for rows in frames for colour in (*rows[0], *(row[x] for row in rows for x in (0, -1)))}
        assert rim <= {CLEAR, SHADOW, INK}, name
