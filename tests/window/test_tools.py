import pytest
from PyQt6.QtTest import QTest

from editor.document.blocks import read_block
from editor.document.edits.map_edits import new_map
from editor.document.edits.subjects import Tiles
from editor.session import previews
from editor.session.modes import Tool
from editor.ui.history.actions import go_to_step
from editor.ui.media.art_files import adopt_assets
from editor.ui.project.actions import open_path
from engine.commands.party import Transfer
from engine.model.actors import Marker
from engine.model.cells import unpack_tile
from engine.model.geometry import Flip
from engine.model.ground import ground_at
from engine.model.maps import Depth
from engine.scene.draw import Rect
from tests.window.designer import CTRL, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT
from tests.worlds import TILES, as_text, drawn_map, event, layer, npc, place

GRASS, WATER, WALL = (TILES[symbol][0] for symbol in ".~#")


def marked(designer, mode):
    """Where there is water, or the passability that the designer starts out holding."""
    wanted, game_map = 1 if mode == "F5" else 255, designer.map
    grounds = ([ground_at(designer.project, game_map, (x, y)) for x in range(8)] for y in range(6))
    return [
        "".join("x" if ground and ground.passability == wanted else "." for ground in row) for row in grounds
    ]


def take_water(designer, mode="F5"):
    designer.in_palette(place("~"))
    designer.hover((0, 0))
    designer.canvas.setFocus()
    designer.press(mode)


@pytest.mark.parametrize("mode", ["F5", "F6"])
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["L"], [".x......", "..xx....", "....xx..", "........"]),
        (["P"], [".xxxxx..", ".xxxxx..", ".xxxxx..", "........"]),
        (["P", "Shift+P"], [".xxxxx..", ".x...x..", ".xxxxx..", "........"]),
        (["O"], ["..xxx...", ".xxxxx..", "..xxx...", "........"]),
    ],
)
def test_a_shape_is_previewed_as_it_will_be_and_is_one_step(designer, mode, keys, expected):
    take_water(designer, mode)
    designer.press(*keys)
    with designer.holding((1, 0), (7, 5), (5, 2)):
        previewed = [designer.colour_at((x, y)) for x in range(8) for y in range(4)]
        assert designer.steps == []
    assert previewed == [designer.colour_at((x, y)) for x in range(8) for y in range(4)]
    assert (marked(designer, mode)[:4], len(designer.steps)) == (expected, 1)


def test_escape_drops_a_shape_and_shift_makes_it_even(designer):
    take_water(designer)
    designer.press("P")
    with designer.holding((1, 1), (4, 4)):
        designer.press("Esc")
    designer.on_map((1, 1), (3, 2), modifiers=SHIFT)
    assert (marked(designer, "F5")[:5], designer.steps) == (
        ["........", *[".xxx...."] * 3, "........"],
        ["Draw a rectangle of tiles"],
    )


def test_shift_click_previews_and_draws_a_line_and_the_brush_has_a_size(designer):
    take_water(designer)
    designer.on_map((0, 0))
    designer.hover((5, 0), SHIFT)
    assert designer.colour_at((3, 0)) == WATER
    designer.on_map((5, 0), modifiers=SHIFT)
    designer.press("]", "]")
    designer.on_map((2, 4))
    assert marked(designer, "F5") == ["xxxxxx..", "........", "........", *[".xxx...."] * 3]


def test_a_random_fill_commits_what_it_showed_and_honours_weights(designer):
    designer.in_palette(place("="))
    designer.replace_text(designer.field("weight").box, "0")
    designer.in_palette(place("#"), place("="))
    designer.canvas.setFocus()
    designer.press("D", "F")
    designer.hover((3, 3))
    shown = ["".join("#~"[designer.colour_at((x, y)) == WATER] for x in range(1, 8)) for y in range(6)]
    designer.on_map((3, 3))
    assert [row[1:] for row in as_text(designer.map)] == shown
    assert set("".join(as_text(designer.map))) == {"#", "~"}


def test_a_stamp_is_flipped_turned_and_kept_in_a_slot_for_the_next_launch(designer, launch, tmp_path):
    designer.in_palette(place("#"), place("~"))
    designer.canvas.setFocus()
    designer.press("X", "Z", "Ctrl+3", "Shift+Z", "Y")
    designer.on_map((1, 0))
    first = designer.map
    designer.window.session.open(None)  # or else the next launch is told of this one
    again = launch()
    open_path(again.window.session, tmp_path / "game")
    again.press("4")
    assert "Slot 4 is empty" in again.hint
    again.press("3")
    again.on_map((1, 1))
    assert (as_text(first)[0], as_text(again.map)[:2]) == ("~#......", [".~......", ".#......"])
    flips = [unpack_tile(each.tiles[0].cells.get(1, 0))[2] for each in (first, again.map)]
    assert flips == [Flip.HORIZONTAL | Flip.VERTICAL, Flip(7)]


@pytest.mark.parametrize("mode", ["F5", "F6"])
def test_selections_add_subtract_confine_and_clear(designer, mode):
    take_water(designer, mode)
    designer.press("R")
    designer.on_map((1, 0), (3, 1))
    designer.on_map((6, 0), (6, 1), modifiers=SHIFT)
    designer.on_map((2, 1), modifiers=CTRL)
    designer.press("B")
    designer.on_map((0, 4))
    assert "Only the selection" in designer.hint
    designer.press("Shift+F")
    assert marked(designer, mode)[:2] == [".xxx..x.", ".x.x..x."]
    counts = []
    for key in ("W", "S"):
        designer.press("Esc", key)
        designer.on_map((1, 0))
        counts.append(designer.session.selection.region.count)
    designer.press("Ctrl+Shift+I")
    assert (*counts, designer.session.selection.region.count) == (5, 7, 41)


@pytest.mark.parametrize("mode", ["F5", "F6"])
def test_a_selection_is_dragged_turned_and_deleted(designer, mode):
    take_water(designer, mode)
    designer.on_map((1, 1), (3, 1))
    designer.press("W")
    designer.on_map((1, 1))
    designer.on_map((2, 1), (4, 3), (9, 3))
    assert marked(designer, mode)[1:4] == ["........", "........", ".....xxx"]
    designer.press("Z")
    assert [row[6] for row in marked(designer, mode)] == list("..xxx.")
    designer.press("Del")
    assert "x" not in "".join(marked(designer, mode))
    assert designer.steps[1:] == ["Move the selection", "Rotate the selection", "Erase the selection"]


def with_house(designer):
    blank = " " * 8
    designer.give(
        drawn_map(
            "........",
            ".##.....",
            *["." * 8] * 4,
            over=[layer(" ==     ", *[blank] * 5, name="roof", depth=Depth.ABOVE_ACTORS)],
            events=(event((2, 1), "bump", Transfer(marker="step"), name="door"),),
            markers=(Marker(id="step", name="Step", position=(2, 2)),),
            actors=(npc((1, 2), sprite="doll"),),
        ),
        drawn_map(
            *["*" * 6] * 5,
            name="there",
            events=(event((5, 4), "enter", Transfer(marker="step"), name="way"),),
        ),
    )
    designer.press("R")
    designer.on_map((1, 0), (2, 2))


def test_a_house_is_cut_and_pasted_on_another_map_and_doors_still_find_it(designer):
    with_house(designer)
    with designer.answering(designer.clicking("Cut", "once you paste it")):
        designer.press("A", "Ctrl+X")
    designer.click_row(designer.bench.maps, "there")
    designer.press("Ctrl+V")
    designer.hover((1, 1))
    assert (designer.colour_at((0, 1)), designer.steps) == (WALL, ["Cut the selection"])
    designer.on_map((1, 1))
    designer.on_map((4, 1))
    here, there = designer.project.maps["here"], designer.map
    assert (here.markers, as_text(here)[1], as_text(there)[1], as_text(there, 1)[0]) == (
        (),
        ".  .....",
        "##*##*",
        "== == ",
    )
    assert [door.pages[0].script[0].marker for door in there.events] == ["step", "step", there.markers[1].id]
    assert (there.markers[0].position, len(there.actors)) == ((1, 2), 2)


def test_a_prefab_is_saved_without_its_ground_and_stamped_after_reopening(designer, tmp_path):
    with_house(designer)

    def answer(dialog):
        designer.replace_text(dialog.name, "<b>Hut</b>")
        designer.click_row(dialog.parts, "Layer ground", x=12)
        designer.click_button(dialog, "Save")

    with designer.answering(answer):
        designer.press("Ctrl+B")
    designer.session.document.save(tmp_path / "copy")
    open_path(designer.window.session, tmp_path / "copy")
    designer.turn_to("Prefabs")
    designer.in_gallery(designer.bench.palettes.prefabs.gallery, "<b>Hut</b>")
    designer.on_map((6, 3), (4, 3))
    game_map = designer.map
    assert (as_text(game_map)[3], as_text(game_map, 1)[2], designer.steps) == (
        "........",
        "     == ",
        ["Stamp <b>Hut</b>"],
    )
    assert (game_map.events[1].position, game_map.events[1].pages[0].script[0].marker) == (
        (6, 3),
        game_map.markers[1].id,
    )
    assert [actor.position for actor in game_map.actors] == [(1, 2), (5, 4)]


def test_a_right_drag_over_all_layers_picks_a_stamp_of_several(designer):
    with_house(designer)
    designer.press("Esc", "A")
    designer.on_map((1, 0), (1, 1), button=RIGHT)
    designer.on_map((7, 5))
    assert (designer.session.tools.tool, as_text(designer.map)[5][7], as_text(designer.map, 1)[4][7]) == (
        Tool.BRUSH,
        "#",
        "=",
    )


def test_a_tile_is_replaced_everywhere_after_a_count(designer):
    designer.give(drawn_map("#.#", name="there"), drawn_map("@#", "~#"))
    designer.in_palette(place("#"))

    def answer(dialog):
        assert "It is on 4 cells: here (2), there (2)." in dialog.found.text()
        assert not dialog.ok.isEnabled()
        designer.drag(dialog.new.sheet, place("="))
        designer.click_button(dialog, "Replace 4")

    with designer.answering(answer):
        designer.press("Ctrl+Shift+F")
    assert [as_text(designer.project.maps[key]) for key in ("here", "there")] == [[".=", "~="], ["=.="]]
    assert designer.steps == ["Replace a tile"]


def test_tiles_are_searched_by_description_and_tag(designer):
    for symbol, field, text in (("#", "description", "Château wall"), ("=", "tags", "wood, chateau")):
        designer.in_palette(place(symbol))
        designer.replace_text(designer.field(field).line, text)
    designer.press("Ctrl+F")
    designer.type("CHATEAU")
    found = designer.bench.palettes.tiles.found
    assert [entry.key[1] for entry in found.entries] == [place("#"), place("=")]
    designer.in_gallery(found, "wood")
    designer.on_map((1, 0))
    assert (as_text(designer.map)[0], designer.session.selection.subject) == (
        ".=......",
        Tiles("tiles", (place("="),)),
    )


@pytest.fixture
def slow(monkeypatch):
    """Every preview is worked out on another thread, and is not waited for."""
    monkeypatch.setattr(previews, "MOST_CELLS_AT_ONCE", 1)
    monkeypatch.setattr(previews, "GRACE_SECONDS", 0)


def test_slow_previews_come_when_they_are_ready_and_clicks_wait_for_them(designer, slow):
    take_water(designer)
    designer.press("F")
    designer.hover((3, 3))
    designer.qtbot.waitUntil(lambda: designer.colour_at((1, 5)) == WATER)
    designer.press("P")
    designer.on_map((1, 1), (6, 4), (2, 2))
    designer.press("W")
    designer.on_map((1, 1))
    designer.on_map((1, 1), (3, 1), (4, 1))
    assert marked(designer, "F5")[:4] == ["........", "....xx..", "....xx..", "........"]
    designer.press("Ctrl+Z")
    assert designer.session.selection.region.area == (1, 1, 2, 2)


def test_a_quick_drag_across_a_large_map_paints_all_the_way(designer):
    designer.give(new_map("Vast", 1500, 1500))
    designer.click_row(designer.bench.maps, "Vast")
    take_water(designer)
    designer.press("Ctrl+/")
    designer.on_map((100, 100), (900, 900), (1400, 900))
    rows = read_block(designer.map.tiles[0].cells, Rect(0, 0, 1500, 1500)).any(0)
    assert (rows[110:1390].all(), designer.steps) == (True, ["Paint tiles"])


def test_a_selection_floats_until_something_else_is_done(designer):
    designer.give(drawn_map("#~......", "........", "...==...", *["........"] * 3))
    designer.press("R")
    designer.on_map((0, 0), (1, 0))
    designer.on_map((0, 0), (3, 2))
    designer.press("X")
    adopt_assets(designer.session, {"assets/doll.png": None})
    designer.on_map((3, 2), (5, 4))
    assert as_text(designer.map)[::2] == ["  ......", "...==...", ".....~#."]
    go_to_step(designer.session, 0)
    assert designer.session.selection.region.area == (0, 0, 2, 1)


@pytest.mark.parametrize(("tool", "key"), [("P", "Ctrl+Z"), ("B", "Ctrl+Z"), ("P", "E"), ("R", "Ctrl+Z")])
def test_undo_or_another_tool_during_a_drag_drops_that_drag_alone(designer, tool, key):
    take_water(designer)
    designer.on_map((0, 0))
    designer.press(tool)
    with designer.holding((2, 2), (3, 3)):
        designer.press(key)
        designer.move(designer.canvas.surface, designer.canvas.point_of((5, 5)), LEFT)
    assert ("".join(as_text(designer.map)), designer.session.selection.region) == ("~" + "." * 47, None)


def test_moving_all_layers_says_what_a_lock_kept_back(designer):
    with_house(designer)
    designer.press("Ctrl+PgUp", "Ctrl+L", "A")
    designer.on_map((1, 1), (4, 1))
    assert (designer.hint, as_text(designer.map, 1)[0]) == (
        "Locked or hidden, and so left as they were: roof.",
        " ==     ",
    )


@pytest.mark.parametrize("typed", ["1", "0.25", "12"])
def test_weights_that_differ_show_as_mixed_and_take_one_value(designer, typed):
    designer.in_palette(place("~"))
    designer.replace_text(designer.field("weight").box, "5")
    designer.in_palette(place("#"), place("~"))
    assert (
        designer.field("weight").box.text(),
        designer.field("weight").box.lineEdit().placeholderText(),
    ) == ("", "(mixed)")
    designer.replace_text(designer.field("weight").box, typed)
    designer.press("Ctrl+Z", "Ctrl+Y")
    weights = [designer.project.tilesets["tiles"].stored(place(symbol)).weight for symbol in "#~"]
    assert (*weights, float(designer.field("weight").box.text())) == (float(typed),) * 3


def test_a_drag_outlasts_a_pan_and_undo_drops_even_the_first(designer):
    take_water(designer)
    designer.press("P")
    with designer.holding((0, 0), (1, 1)):
        designer.press("Ctrl+Z")
    with designer.holding((0, 3), (1, 3)):
        QTest.mouseClick(designer.canvas.surface, MIDDLE, PLAIN, designer.canvas.point_of((1, 3)))
        designer.move(designer.canvas.surface, designer.canvas.point_of((4, 3)), LEFT)
    assert as_text(designer.map)[:4] == ["........"] * 3 + ["~~~~~..."]


def test_the_preview_stays_under_the_pointer_through_a_zoom_and_off_the_edge(designer):
    take_water(designer)
    point = designer.canvas.point_of((1, 1))
    designer.hover((1, 1))
    designer.press("Ctrl+=", "Ctrl+=")
    designer.qtbot.waitUntil(lambda: designer.canvas.surface.grab().toImage().pixelColor(point).blue() > 200)
    designer.press("Ctrl+/", "]", "]")
    designer.hover((-1, 2))
    assert designer.colour_at((0, 2)) == WATER
