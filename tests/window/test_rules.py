"""Painting values and editing rules, in the window."""

import pytest
from PyQt6.QtCore import QPoint

from editor.analysis.finding.places import place_in
from editor.document.edits.subjects import InTable
from editor.document.edits.value_edits import value_at, values_of
from editor.session.actions import ACTIONS
from editor.session.holding import show_tileset
from editor.session.modes import Tool
from editor.session.navigation import go_to
from editor.session.state import PalettePage
from editor.ui.project.actions import open_path
from editor.ui.rules.state import listed_rule_set
from editor.ui.rules.tool import RuleTool
from engine.model.fields import Kind
from engine.model.grid import Grid
from engine.model.ground import ground_at
from engine.model.references import retarget
from tests.window.audits import faults_in
from tests.window.designer import RIGHT
from tests.worlds import TILES, place

GRASS, STONE, WATER, SAND = (TILES[symbol][0] for symbol in ".#~*")


def page(designer, which):
    return designer.bench.palettes.content_of(which)


def values(designer):
    game_map = designer.map
    layer = next(layer for layer in game_map.tiles if layer.values)
    rows = (
        [value_at(game_map, layer, (x, y)) for x in range(game_map.width)] for y in range(game_map.height)
    )
    return ["".join(map(str, row)).replace("0", ".") for row in rows]


def rules(designer):
    return listed_rule_set(designer.session).rules


def add_rule(designer, symbol):
    designer.turn_to("Rules")
    designer.click_button(designer.bench.panels["Palette"], "New rule")
    editor = designer.bench.rules.editor
    designer.drag(editor.tiles.sheet, place(symbol))
    return editor


def point_in(rows, number, x=150):
    return QPoint(x, rows.visualItemRect(rows.item(number)).center().y())


@pytest.fixture
def walled(designer):
    """A block of wall at 2, 1 to 4, 3, and one rule that draws it as stone."""
    with designer.answering(lambda dialog: designer.click(dialog.ok)):
        designer.menu("Layer", "New rule layer")
    designer.click_row(page(designer, PalettePage.VALUES), "Wall")
    designer.press("P")
    designer.on_map((2, 1), (4, 3))
    add_rule(designer, "#")
    return designer


@pytest.mark.slow
def test_the_rule_editor_gets_the_minimaps_room_and_its_parts_never_overlap(walled):
    editor, minimap = walled.bench.rules.editor, walled.bench.panels["Minimap"]
    for height in (600, 900):
        walled.window.resize(1600, height)
        walled.settle()
        walled.settle()
        assert editor.size_box.y() > editor.conditions.geometry().bottom()
    assert editor.tiles.sheet.visibleRegion().boundingRect().height() >= 120
    small = minimap.height()
    ACTIONS["map.inspect"].run(walled.session)
    walled.settle()
    assert minimap.height() > small


def test_the_minimap_follows_an_edit_of_a_rule(walled):
    walled.window.resize(1600, 900)
    walled.settle()
    walled.settle()
    before = walled.on_screen(walled.bench.minimap)
    walled.drag(walled.bench.rules.editor.tiles.sheet, place("~"))
    assert before != walled.on_screen(walled.bench.minimap) == walled.bench.minimap.grab().toImage()


def test_a_new_rule_takes_one_of_its_tiles_even_after_a_rule_with_a_stamp(walled):
    tiles = walled.bench.rules.editor.tiles
    walled.choose(tiles.way, "As a stamp")
    add_rule(walled, "~")
    assert tiles.way.currentText() == "One of these"


def test_ready_made_rules_open_on_the_sheet_that_most_groups_draw_from(walled):
    session, rule_set = walled.session, listed_rule_set(walled.session)
    (group,), (own,) = rule_set.groups, rule_set.tilesets
    shore = session.project.tilesets[own].evolve(id="0-shore", name="Shore")
    edge = retarget(group.rules[0], Kind.TILESET, {own: shore.id})
    edges = group.evolve(id="edges", rules=[edge.evolve(id=f"edge-{n}") for n in range(3)])
    session.commit("Add edges", session.project.put(shore, rule_set.evolve(groups=(edges, group))))
    shown = []

    def look(dialog):
        shown.append(dialog.tilesets.currentText())
        dialog.reject()

    with walled.answering(look):
        walled.click_button(walled.bench.panels["Palette"], "Add ready-made rules")
    assert shown == [session.project.tilesets[own].name]


def test_a_map_of_values_alone_leaves_the_palette_on_its_tileset(walled):
    session, values_layer = walled.session, walled.session.value_layer
    last = session.tileset.evolve(id="zinnias", name="Zinnias")
    bare = walled.map.evolve(
        id="bare",
        tilesets=(values_layer.values,),
        tiles=[values_layer.evolve(cells=Grid.empty(*walled.map.size))],
        layer_order=(),
    )
    session.commit("Add", session.project.put(last, bare))
    show_tileset(session, last.id)
    session.show_map(bare.id)
    assert session.tileset == last


def test_a_first_rule_draws_blocks_the_way_and_is_saved(walled, tmp_path):
    designer = walled
    assert designer.steps == [
        "Add a rule layer",
        "Draw a rectangle of Wall",
        "Add a rule",
        "Choose a rule's tiles",
    ]
    assert [designer.colour_at(cell) for cell in ((1, 1), (2, 1))] == [GRASS, STONE]
    assert ground_at(designer.project, designer.map, (2, 1)).passability == 255
    assert not faults_in(designer.window)
    designer.press("Ctrl+S")
    saved = designer.project
    open_path(designer.session, tmp_path / "game")
    assert designer.project == saved


def test_the_grid_narrows_a_rule_by_mouse_and_by_keys_a_step_at_a_time(walled):
    designer = walled
    grid = add_rule(designer, "~").grid
    designer.click(grid, grid.rect_of((0, -1)).center(), button=RIGHT)
    assert [designer.colour_at((3, y)) for y in (1, 2, 3)] == [WATER, STONE, STONE]
    designer.press("Space", "Down", "Left", "X")
    assert [designer.colour_at((x, 2)) for x in (2, 3, 4)] == [WATER, STONE, STONE]
    designer.click(designer.bench.rules.editor.mirrors["flip_x"])
    assert [designer.colour_at((x, 2)) for x in (2, 3, 4)] == [WATER, STONE, WATER]
    designer.press(*["Ctrl+Z"] * 3)
    assert [designer.colour_at((3, y)) for y in (1, 2)] == [WATER, STONE]


def test_rules_are_ordered_turned_off_and_deleted_in_their_list(walled):
    designer = walled
    add_rule(designer, "~")
    listed = page(designer, PalettePage.RULES)
    listed.drop_at(point_in(listed, 2) + QPoint(0, 5))
    assert designer.colour_at((3, 2)) == STONE
    designer.press("Shift+W", "Alt+Up")
    listed.leaveEvent(None)
    assert designer.colour_at((3, 2)) == WATER
    designer.press("Space")
    assert designer.colour_at((3, 2)) == STONE
    designer.press("Ctrl+D")
    assert len(rules(designer)) == 3
    designer.press("Del", "Return")
    assert len(rules(designer)) == 2 and designer.bench.rules.editor.grid.hasFocus()


def test_a_cell_leads_to_its_rule_and_a_rule_shows_its_cells(walled):
    designer = walled
    grid = add_rule(designer, "~").grid
    designer.click(grid, grid.rect_of((0, -1)).center(), button=RIGHT)
    designer.hover((3, 3))
    assert RuleTool.of(designer.session).caption == "Rules › Rule 2"
    designer.on_map((3, 3))
    assert designer.session.selection.subject.id == rules(designer)[1].id
    listed = page(designer, PalettePage.RULES)
    designer.hover((7, 5))
    designer.move(listed.viewport(), point_in(listed, 1))
    assert designer.colour_at((3, 1)) != WATER and designer.colour_at((3, 3)) == STONE


def test_every_tool_works_on_values_and_tiles_stay_off_their_layer(walled):
    designer = walled
    designer.turn_to("Values")
    designer.press("E")
    designer.on_map((3, 2))
    designer.click_row(page(designer, PalettePage.VALUES), "Floor")
    designer.press("F")
    designer.on_map((3, 2))
    designer.press("R")
    designer.on_map((2, 1), (3, 2))
    designer.on_map((2, 1), (0, 1))
    designer.press("Ctrl+C", "Ctrl+V", "X")
    designer.on_map((7, 5))
    designer.on_map((4, 3), button=RIGHT)
    designer.on_map((7, 0))
    assert values(designer) == [".......2", "22..2...", "21..2...", "..222...", "......22", "......12"]
    before = values(designer)
    designer.turn_to("Tiles")
    designer.in_palette(place("*"))
    designer.on_map((4, 3))
    assert values(designer) == before and designer.colour_at((4, 3)) == SAND
    designer.press("Shift+B")
    designer.on_map((5, 0))
    assert values(designer)[0] == ".....2.2"


def test_a_value_is_added_named_given_passability_and_seen_before_it_has_rules(walled):
    designer = walled
    designer.turn_to("Values")
    with designer.answering(designer.entering("Swamp")):
        designer.click_button(designer.bench.panels["Palette"], "New value")
    palette = page(designer, PalettePage.VALUES).parent()
    designer.choose(palette.passability.first_control, "Solid")
    designer.on_map((6, 4))
    designer.hover((0, 0))
    assert values_of(designer.session.value_set)[-1][1::3] == ("Swamp", 255)
    assert designer.colour_at((6, 4)) != GRASS and designer.colour_at((3, 2)) == STONE
    assert not faults_in(designer.window)
    designer.press("Shift+V")
    assert designer.colour_at((3, 2)) != STONE


def test_a_rule_is_made_from_a_before_and_an_after(walled):
    designer = walled
    designer.turn_to("Tiles")
    designer.in_palette(place("*"))
    designer.on_map((2, 1))
    designer.press("Shift+B")
    designer.on_map((6, 4), (7, 4))
    designer.turn_to("Rules")
    designer.click_button(designer.bench.panels["Palette"], "Rule from before and after")
    assert "before" in designer.hint
    designer.on_map((1, 0), (2, 1))
    designer.on_map((2, 1))
    designer.hover((0, 5))
    assert [designer.colour_at(cell) for cell in ((6, 4), (7, 4))] == [SAND, STONE]
    assert designer.session.tools.tool is Tool.RULE


def test_a_preset_is_previewed_and_a_new_map_starts_from_the_rules(walled):
    designer = walled

    def add_faces(dialog):
        designer.click(dialog.kinds, dialog.kinds.tabRect(3).center())
        assert not dialog.ok.isEnabled()
        designer.drag(dialog.sheet, place("~"))
        assert not dialog.preview.pixmap().isNull() and not faults_in(dialog)
        designer.click(dialog.ok)

    with designer.answering(add_faces):
        designer.click_button(designer.bench.panels["Palette"], "Add ready-made rules")

    def draw_by_rules(dialog):
        dialog.layers.setCurrentIndex(dialog.layers.findText("Drawn by Rules"))
        designer.click(dialog.ok)

    with designer.answering(draw_by_rules):
        designer.press("Ctrl+N")
    designer.on_map((5, 5), (5, 6))
    designer.hover((0, 0))
    assert [designer.colour_at((5, y)) for y in (5, 6)] == [STONE, WATER]


def test_a_rule_set_that_is_looked_up_opens_on_its_map_and_not_in_the_database(walled):
    designer = walled
    rule_set = listed_rule_set(designer.session)
    designer.turn_to("Tiles")
    tabs = designer.bench.palettes.tabs
    assert tabs.rect().contains(tabs.tabRect(list(PalettePage).index(PalettePage.VALUES)).center())
    go_to(designer.session, place_in((rule_set, rule_set.groups[0], rule_set.rules[0])))
    assert designer.bench.rules.editor.isVisible() and page(designer, PalettePage.RULES).currentRow() == 1
    designer.session.requests.look_up.emit(InTable(Kind.RULE_SET, rule_set.id))
    assert designer.window.database is None and designer.bench.inspector.heading.text() == "Rule set"


@pytest.mark.slow
def test_any_project_takes_the_starter_s_cave_in_one_step_and_a_slanting_passage_holds_together(designer):
    before = designer.project

    def take_the_cave(dialog):
        dialog.rows.setCurrentItem(dialog.rows.topLevelItem(2))
        designer.click(dialog.ok)

    with designer.answering(take_the_cave):
        designer.menu("Layer", "New rule layer")
    assert [layer.name for layer in designer.map.tiles if layer.rules] == ["Cave", "Cave spires"]
    designer.click_row(page(designer, PalettePage.VALUES), "Floor")
    designer.on_map((0, 0), (2, 2))
    assert [row[:4] for row in values(designer)[:3]] == ["11..", ".11.", "..1."]
    designer.turn_to("Rules")
    listed = page(designer, PalettePage.RULES)
    designer.replace_text(listed.parent().filter, "lava FLOOR")
    assert [part.name for part in listed.parts] == ["On the floor", "Embers"]
    designer.click_row(listed, "Embers")
    with designer.answering(lambda dialog: designer.click(dialog.ok)):
        ACTIONS["rule.copy_to"].run(designer.session)
    assert designer.steps[-1] == "Copy rules to Cave spires"
    rule_set = listed_rule_set(designer.session)
    go_to(designer.session, place_in((rule_set, rule_set.groups[0], rule_set.rules[0])))
    assert not listed.parent().filter.text() and listed.parts[listed.currentRow()].name == "Torches"
    designer.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert designer.project == before
