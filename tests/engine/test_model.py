import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Compass, OrderedPair, Transaction, new_game
from engine.commands.dialogue import Say
from engine.commands.flow import If
from engine.model.cells import pack_tile, unpack_tile
from engine.model.font import text_width, wrap
from engine.model.geometry import Edges, Flip
from engine.model.grid import Grid
from engine.model.ids import new_id
from engine.model.limits import check_map_size
from engine.model.project import Switch
from engine.state.voice import LINE_WIDTH, Voice
from tests.worlds import event, place, world


def test_nothing_in_a_project_can_be_changed_in_place():
    project = world("@.")
    with pytest.raises(TypeError):
        project.maps["other"] = project.maps["here"]
    with pytest.raises(TypeError):
        project.maps["here"].properties.update(a=1)
    with pytest.raises(ValueError, match="frozen"):
        project.maps["here"].name = "x"
    assert pickle.loads(pickle.dumps(project)) == project


def test_evolve_validates_and_keeps_the_identity_of_the_rest():
    game_map = world("@.").maps["here"]
    assert game_map.evolve(name="There").tiles is game_map.tiles
    with pytest.raises(ValueError, match="layer “ground” is 2×1 cells, but the map is 3×1"):
        game_map.evolve(width=3)


def test_an_edit_replaces_only_its_own_chunk():
    grid = Grid.empty(100, 100).with_cells({(x, x): 7 for x in range(100)})
    edited = grid.with_cells({(40, 70): 9})
    chunks = [[chunk for band in each.bands for chunk in band] for each in (grid, edited)]
    assert [n for n, (a, b) in enumerate(zip(*chunks, strict=True)) if a is not b] == [9]
    assert (edited.get(40, 70), grid.get(40, 70)) == (9, 0)
    assert grid.with_cells({(5, 5): 7, (500, 0): 1}) is grid


@pytest.mark.slow
@given(st.integers(1, 70), st.integers(1, 70), st.data())
def test_rows_hold_a_grid_exactly(width, height, data):
    positions = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    cells = data.draw(
        st.dictionaries(positions, st.integers(0, 2**32 - 1) | st.sampled_from([1, 1 << 28, 1 << 16]))
    )
    grid = Grid.from_rows(width, Grid.empty(width, height).with_cells(cells).to_rows())
    assert all(grid.get(x, y) == cells.get((x, y), 0) for x in range(width) for y in range(height))


def test_a_cell_packs_slot_place_and_flips():
    cell = pack_tile(511, OrderedPair(1023, 2), Flip.HORIZONTAL)
    assert cell == 0x9FF00BFF
    assert unpack_tile(cell) == (511, (1023, 2), Flip.HORIZONTAL)


@pytest.mark.parametrize(
    ("flip", "side"),
    [
        (Flip.HORIZONTAL, Compass.NORTH),
        (Flip.VERTICAL, Compass.SOUTH),
        (Flip.DIAGONAL, Compass.WEST),
        (Flip.DIAGONAL | Flip.HORIZONTAL, Compass.EAST),
    ],
)
def test_edge_marks_turn_with_the_tile(flip, side):
    assert Edges.NO_LEAVE_NORTH.turned(flip) == Edges.no_leave(side)


def test_a_tile_gets_its_art_from_the_sheet():
    tileset = world("@").tilesets["tiles"]
    tile = tileset.evolve(sheet=tileset.sheet.evolve(margin=1, spacing=2)).tile(place("~"))
    assert (tile.art_path, tile.art_resolution, tile.art_origin, tile.passability) == (
        "assets/tiles.png",
        (16, 16),
        (37, 1),
        1,
    )


@pytest.mark.parametrize(
    ("size", "words"), [((4097, 1, 1), "4096"), ((1, 1, 65), "64"), ((4096, 4096, 8), "128,000,000")]
)
def test_limits_are_refused_by_name(size, words):
    with pytest.raises(ValueError, match=words):
        check_map_size(*size)


def test_scripts_nest_64_deep_and_no_deeper():
    command = Say()
    for _ in range(64):
        command = If(then=(command,))
    event((0, 0), "enter", command)
    with pytest.raises(ValueError, match="deeper than the limit of 64"):
        event((0, 0), "enter", If(then=(command,)))


@given(st.text())
def test_any_name_gives_a_valid_and_fresh_id(name):
    assert Switch(id=new_id(name), name="").id != new_id(name)


@given(st.text("ab W.é漢\n", max_size=300))
def test_wrapping_fits_the_box_and_loses_no_letter(text):
    lines = wrap(text, 60)
    assert all(text_width(line) <= 60 for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_pages_break_at_three_lines_and_at_an_empty_line():
    full = "W" * (LINE_WIDTH // text_width("W"))
    voice = Voice(Transaction(project := world("@"), new_game(project)), 0)
    assert voice.pages(f"one\n\n{full} {full} {full} two") == (("one",), (full,) * 3, ("two",))
