from itertools import product
from random import Random

import pytest

from editor.session.modes import Tool
from tests.villages import HOUSE, TREE, count_of, cut_things, village, with_village_art

RED = (255, 0, 0)  # of the houses


@pytest.fixture
def holding(designer):
    """With an example from another map in hand, on a meadow."""
    source = village(Random(1), 20, 16, "source", (HOUSE, TREE))
    session = designer.window.session
    meadow = village(Random(0), 24, 18, "meadow", (), clutter=0)
    session.document.commit("Set up", with_village_art(designer.project).put(source, meadow))
    session.show_map("source")
    designer.press("Ctrl+/", "R")
    designer.on_map((0, 0), (19, 15))
    designer.press("Shift+E")
    session.show_map("meadow")
    designer.press("Ctrl+/")
    return designer


def test_a_stroke_is_previewed_rolled_again_and_undone_in_one_step(holding):
    before, cells = holding.map, list(product(range(4, 20, 2), range(4, 14, 2)))
    assert holding.bench.palettes.example.words.text() == "Example: 20 × 16 from source"
    with holding.holding((4, 4), (19, 4), (19, 12), (4, 12)):
        holding.qtbot.waitUntil(lambda: RED in map(holding.colour_at, cells))
        assert holding.map is before
    first = holding.map
    assert count_of(first, HOUSE[0]) > 0
    holding.press("U")
    assert holding.map not in (before, first)
    assert cut_things(holding.map) == set()
    assert holding.steps == ["Set up", "Paint by example"]
    holding.press("Ctrl+Z", "U")
    assert holding.map is before


def test_the_same_cells_give_the_same_ground_by_any_tool_and_path(holding):
    results = []
    for key, cells in (
        ("B", [(6, 6), (16, 6), (16, 12), (6, 12)]),
        ("B", [(16, 12), (6, 12), (6, 6), (11, 6), (6, 6), (16, 6)]),
        ("P", [(2, 2), (19, 15)]),
    ):
        holding.press(key)
        holding.on_map(*cells)
        results.append(holding.map)
        holding.press("Ctrl+Z")
    holding.press("R")
    holding.on_map((2, 2), (19, 15))
    holding.press("Shift+F")
    assert results == [holding.map] * 3
    assert count_of(holding.map, TREE[0]) > 0


def test_a_refusal_is_told_and_picking_a_tile_puts_the_example_down(holding):
    session, before = holding.window.session, holding.map
    holding.press("F")
    holding.on_map((3, 3))
    filled = holding.map
    holding.press("Ctrl+A", "Shift+F")
    assert filled is not before
    assert holding.map is filled
    assert "Nothing new fits here" in holding.hint
    holding.press("Esc", "I")
    holding.on_map((3, 3))
    assert (session.example, session.tools.width, session.tools.tool) == (None, 1, Tool.BRUSH)
    assert holding.bench.palettes.example.isHidden()
