import random

import pytest

from editor.document.row_text import band_as_rows
from engine.model.grid import CHUNK, Grid, rows_of_band


@pytest.mark.parametrize("write", [band_as_rows, rows_of_band])
@pytest.mark.parametrize("share", [0.01, 0.5, 1])
@pytest.mark.parametrize(("width", "height"), [(1, 1), (32, 32), (33, 5), (70, 31)])
def test_rows_are_spelled_cell_by_cell(write, share, width, height):
    chance = random.Random(width)
    values = 1, 0x100, 0x20, 0x2E202E20, 0x01000000, 0xFFFFFFFF
    places = [(x, y) for y in range(height) for x in range(width)]
    cells = {place: chance.choice(values) for place in places if chance.random() < share}
    expected = []
    for y in range(height):
        words = [f"{cells[x, y]:08x}" if (x, y) in cells else "." for x in range(width)]
        expected.append(" ".join(words) if set(words) != {"."} else "")
    assert height <= CHUNK
    assert write(Grid.empty(width, height).with_cells(cells).bands[0], width, height) == expected
