"""Cell-to-pixel arithmetic, held against counting pixels one by one."""

import random
from itertools import product

import pytest

from editor.document.edits.map_edits import new_map
from engine.model.geometry import OrderedPair
from engine.scene.draw import Rect
from engine.scene.projection import art_over, cell_holding, cell_rect, cells_touching, cells_under, map_rect


def points(rect: Rect) -> set[tuple[int, int]]:
    return set(product(range(rect.x, rect.right), range(rect.y, rect.bottom)))


@pytest.mark.parametrize("seed", range(30))
def test_cells_and_pixels_agree_both_ways(seed: int) -> None:
    dice = random.Random(seed)
    size = OrderedPair(dice.randint(1, 7), dice.randint(1, 7))
    game_map = new_map("Field", 4, 3).evolve(cell_size=size)
    area = Rect(dice.randint(-9, 9), dice.randint(-9, 9), dice.randint(1, 12), dice.randint(1, 12))

    assert len(points(map_rect(game_map))) == 12 * size.x * size.y
    holding = {pixel: cell_holding(size, *pixel) for pixel in points(area)}
    assert set(holding.values()) == points(cells_under(game_map, area))
    assert all(pixel in points(cell_rect(game_map, Rect(*cell, 1, 1))) for pixel, cell in holding.items())

    reach = Rect(0, 0, *size).widened(dice.randint(0, 3))
    touching = cells_touching(area, reach, game_map, OrderedPair(0, 0))
    cells = points(Rect(0, 0, 4, 3))
    expected = {cell for cell in cells if points(art_over(game_map, Rect(*cell, 1, 1), reach)) & points(area)}
    assert expected == (points(touching) if touching else set())
