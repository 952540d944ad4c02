"""Rule layers in play, in exports and merges, through edits of their map, and when something is missing."""

import pytest

from editor.analysis.checks import find_problems
from editor.analysis.finding.usage import find_uses
from editor.analysis.reach.reached import reachability
from editor.by_example.example import example_of
from editor.document.autotiling.free_tiles import FreeTile, planes_holding, tiles_of_planes
from editor.document.edits.baking import bake_layer
from editor.document.edits.layer_edits import duplicate_layer
from editor.document.edits.layer_moves import grouped
from editor.document.edits.map_edits import new_map, put_part, remove_part
from editor.document.edits.map_layouts import layered_like
from editor.document.edits.reframing import MapFrame, reframe
from editor.document.edits.rule_edits import following_the_rules
from editor.document.edits.subjects import InTable, Tiles
from editor.document.edits.tileset_edits import put_tiles
from editor.document.edits.value_edits import (
    PaintValue,
    put_values,
    unused_number,
    value_at,
    value_cell,
    values_of,
)
from editor.merging.parts import merge_part
from editor.painting.ground import GroundReader
from editor.painting.inks import EraserInk
from editor.painting.regions import Region
from editor.painting.rule_samples import rule_sample
from editor.painting.stamping import with_slots_for
from editor.painting.surfaces import TileSurface
from editor.ui.layers.actions import choose_layer
from engine.model.alterations import Alteration
from engine.model.altering import altered
from engine.model.autotiling import cell_by_cell
from engine.model.cells import pack_tile, unpack_tile
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.ground import ground_at, specials_at, tags_at
from engine.model.layer_tree import with_planes
from engine.model.maps import Map
from engine.model.played import played
from engine.model.rule_sets import PatternCell, RuleSet, value_place
from engine.model.scripts import SpecialEvent
from engine.model.tiles import MapTile, TileChoice
from engine.scene.draw import Rect
from engine.storage.layout import Contested, content_of, from_files, parts_of
from engine.storage.stripping.stripper import Stripper
from tests.rule_maps import GRASS, SIDE, WALL, WATER, painted, random_ruled, rule, ruled, tile, with_layer
from tests.session.scripted import new_session, run

FLOOR, TREE, BRIDGE, SEA = 0, 1, 2, 3


def seen(project, game_map=None):
    """The number of the topmost tile that players see in each cell."""
    game_map = with_drawn_tiles(project, game_map or project.maps["field"])
    layers = with_planes(game_map.layers_in_game())

    def top(x, y):
        cells = [cell for layer in layers if (cell := layer.cells.get(x, y))]
        return str(unpack_tile(cells[-1])[1].x) if cells else " "

    return ["".join(top(x, y) for x in range(game_map.width)) for y in range(game_map.height)]


def countryside():
    """Floor under everything, with a tree on the second grass, and a bridge painted over the second water."""
    rules = [
        rule("tree", GRASS, TREE, every=(2, 1), phase=(1, 0), stops=False),
        rule("sea", WATER, SEA),
        rule("floor", 0, FLOOR),
    ]
    project = ruled(["332210"], *rules)
    project = put_values(project, project.tilesets["meanings"], PaintValue(WATER, "Water", "#2040c0", (), 1))
    tiles = [
        MapTile(place=(FLOOR, 0), passability=0, specials=("rustle",)),
        MapTile(place=(TREE, 0), passability=255),
        MapTile(place=(BRIDGE, 0), passability=0),
        MapTile(place=(SEA, 0), passability=2, tags=("sea",)),
    ]
    game_map = project.maps["field"].evolve(tilesets=("meanings", "art"))
    project = project.put(
        game_map, put_tiles(project.tilesets["art"], tiles), SpecialEvent(id="rustle", name="")
    )
    bridge = game_map.overrides.with_cells({(3, 0): pack_tile(2, OrderedPair(BRIDGE, 0))})
    return with_layer(project, "drawn", cells=bridge)


def baked(project):
    return project.put(bake_layer(project, project.maps["field"], project.maps["field"].layer("drawn")))


@pytest.mark.parametrize(
    "as_it_is", [lambda project: project, played, baked, lambda each: Stripper().game(each)]
)
@pytest.mark.parametrize("values_on_top", [False, True])
def test_a_value_counts_over_the_drawn_tiles_and_a_painted_tile_over_both(as_it_is, values_on_top):
    project = countryside()
    if values_on_top:
        project = project.put(project.maps["field"].evolve(tiles=project.maps["field"].tiles[::-1]))
    project = as_it_is(project)
    game_map = project.maps["field"]
    grounds = [ground_at(project, game_map, OrderedPair(x, 0)) for x in range(6)]
    assert [ground and ground.passability for ground in grounds] == [0, 255, 1, 0, 255, None]
    assert (GroundReader().read(project, game_map, Rect(0, 0, 5, 1)) & 255).tolist() == [[0, 255, 1, 0, 255]]
    assert [event.id for event in specials_at(project, game_map, OrderedPair(0, 0))] == ["rustle"]
    assert tags_at(project, game_map, OrderedPair(2, 0)) == ("sea",)
    assert seen(project) == ["01320 "]


def test_a_script_changes_the_tile_that_players_see():
    bridge = TileChoice(tileset="art", place=(BRIDGE, 0))
    change = Alteration(map="field", cell=OrderedPair(1, 0), level="the_top_tile", tile=bridge)
    project = altered(countryside(), FrozenMap({"cut": change}))
    assert (seen(project), ground_at(project, project.maps["field"], OrderedPair(1, 0)).passability) == (
        ["02320 "],
        0,
    )


@pytest.mark.parametrize("as_it_is", [lambda project: project, baked, lambda each: Stripper().game(each)])
@pytest.mark.parametrize(
    ("x", "number", "passability"),
    [(0, FLOOR, 0), (0, None, 0), (1, FLOOR, 0), (1, 9, 1), (1, None, 1), (2, FLOOR, 0), (2, 9, 0)],
)
def test_a_value_goes_with_the_tile_that_a_script_takes_away(as_it_is, x, number, passability):
    """A wall on a floor, a lily on water that states nothing, and a wall with nothing under it."""
    rules = rule("wall", WALL, 4, stops=False), rule("lily", WATER, 5, stops=False), rule("sea", WATER, 6)
    project = ruled(["121"], *rules, rule("floor", 0, FLOOR, every=(3, 1)))
    project = put_values(project, project.tilesets["meanings"], PaintValue(WATER, "Water", "#2040c0", (), 1))
    stating = [MapTile(place=(FLOOR, 0), passability=0)]
    project = as_it_is(project.put(put_tiles(project.tilesets["art"], stating)))
    put = None if number is None else tile(number).tile
    change = Alteration(map="field", cell=(x, 0), level="the_top_tile", tile=put)
    project = altered(project, FrozenMap({"open": change}))
    expected = [255, 1, 255]
    expected[x] = passability
    grounds = (ground_at(project, project.maps["field"], OrderedPair(each, 0)) for each in range(3))
    assert [each.passability for each in grounds] == expected


@pytest.mark.parametrize("as_it_is", [lambda project: project, baked, lambda each: Stripper().game(each)])
@pytest.mark.parametrize("is_higher", [False, True])
@pytest.mark.parametrize(
    ("x", "level", "number", "passability"),
    [
        (0, "the_top_tile", None, 0),
        (0, "the_top_tile", 9, 0),
        (0, "the_ground_tile", None, 255),
        (1, "the_top_tile", None, 1),
    ],
)
def test_an_erased_wall_opens_though_no_tile_states_a_passability(
    as_it_is, is_higher, x, level, number, passability
):
    """A wall on a floor, a lily on water, and bare floor."""
    things = rule("wall", WALL, 4, stops=False), rule("lily", WATER, 5, stops=False)
    grounds = rule("sea", WATER, 6), rule("floor", 0, FLOOR)
    project = ruled(["123"], *(() if is_higher else things), *grounds)
    project = put_values(project, project.tilesets["meanings"], PaintValue(WATER, "Water", "#2040c0", (), 1))
    if is_higher:
        game_map, upper = project.maps["field"], ruled(["1"], *things).rule_sets["rules"].evolve(id="upper")
        lower = game_map.layer("drawn")
        higher = lower.evolve(id="higher", rules=lower.rules.evolve(rule_set="upper"))
        project = project.put(upper, game_map.evolve(tiles=(*game_map.tiles, higher)))
    put = None if number is None else tile(number).tile
    change = Alteration(map="field", cell=(x, 0), level=level, tile=put)
    project = altered(as_it_is(project), FrozenMap({"open": change}))
    assert ground_at(project, project.maps["field"], OrderedPair(x, 0)).passability == passability


def test_a_tile_that_a_script_puts_is_not_faded_or_moved():
    project = ruled(["3"], rule("mist", GRASS, TREE, opacity=0.5, offset=(2, 1)))
    change = Alteration(map="field", cell=(0, 0), level="the_top_tile", tile=tile(BRIDGE).tile)
    game_map = altered(project, FrozenMap({"lower": change})).maps["field"]
    assert tiles_of_planes(game_map.layer("drawn").drawn, game_map.cell_size) == [
        FreeTile(0, 0, pack_tile(2, OrderedPair(BRIDGE, 0)), 1)
    ]


def test_a_project_stores_no_drawn_tile_and_a_shipped_game_no_rule():
    project = random_ruled(1, 9, 9)
    assert b"shifts" not in content_of(project.maps["field"])
    files = {path: content_of(part) for path, part in parts_of(Stripper().game(project)).items()}
    assert not any(b"pattern" in content or b"rule_set" in content for content in files.values())
    game = from_files(files, files.get, str)
    assert game.maps["field"].layer("drawn").drawn == played(project).maps["field"].layer("drawn").drawn


def test_merges_work_on_the_values():
    edge = rule(
        "edge", GRASS, TREE, pattern=[PatternCell(at=(-1, 0), value=WALL), PatternCell(at=(1, 0), value=WALL)]
    )
    base = ruled(["333"], edge, rule("floor", 0, FLOOR))
    ours, theirs = (painted(base, {(x, 0): WALL}).maps["field"] for x in (0, 2))
    merged = merge_part(base.maps["field"], ours, theirs)
    assert isinstance(merged, Map)
    assert seen(base, merged) == ["010"]


def test_values_that_two_people_add_and_paint_stay_apart():
    base, sides = ruled(["33"]), []
    for x, name in enumerate(("Lava", "Sand")):
        number = unused_number(base.tilesets["meanings"], name)
        project = put_values(base, base.tilesets["meanings"], PaintValue(number, name, "#ff0000"))
        game_map, cell = value_cell(base.maps["field"], "meanings", number)
        sides.append(with_layer(project, "values", cells=game_map.tiles[0].cells.with_cells({(x, 0): cell})))
    value_set = merge_part(*(each.tilesets["meanings"] for each in (base, *sides)))
    game_map = merge_part(*(each.maps["field"] for each in (base, *sides)))
    names = {value.number: value.name for value in values_of(value_set)}
    assert [names[value_at(game_map, game_map.tiles[0], (x, 0))] for x in (0, 1)] == ["Lava", "Sand"]


def test_a_merged_pattern_asks_for_nothing_that_nobody_meant():
    def asking(*cells):
        return ruled(["3"], rule("one", 0, FLOOR, pattern=cells)).rule_sets["rules"]

    water, above, below = (
        PatternCell(value=WATER),
        PatternCell(at=(0, -1), value=WALL),
        PatternCell(at=(0, 1)),
    )
    for ours, theirs in (
        (asking(water.evolve(negated=True)), asking(water.evolve(value=GRASS))),
        (asking(water, above), asking(above.evolve(value=GRASS), water)),
    ):
        assert isinstance(merge_part(asking(water), ours, theirs), Contested)
    assert merge_part(asking(water), asking(water, above), asking(water, below)) == asking(
        water, above, below
    )


def test_a_map_that_rules_draw_keeps_its_cell_size_under_a_first_painted_tile():
    project = ruled(["00"], rule("meadow", 0, FLOOR, pattern=[]))
    art = project.tilesets["art"]
    project = project.put(art.evolve(id="large", sheet=art.sheet.evolve(art_resolution=(16, 16))))
    assert with_slots_for(project, project.maps["field"], ["large"]).cell_size == (SIDE, SIDE)


def with_stored_tiles(project, x):
    planes = planes_holding(
        [FreeTile(x, 1, pack_tile(2, OrderedPair(SEA, 0)), 1)],
        *[OrderedPair(SIDE, SIDE)] * 2,
        OrderedPair(6, 1),
    )
    return with_layer(project, "drawn", drawn=planes)


def test_the_tiles_of_an_import_move_with_a_resize_and_never_conflict():
    base = with_stored_tiles(countryside(), 3)
    wider = reframe(base, base.maps["field"], MapFrame(OrderedPair(8, 1), OrderedPair(2, 0))).maps["field"]
    merged = merge_part(base.maps["field"], wider, base.maps["field"].evolve(name="Meadow"))
    assert [each[:2] for each in tiles_of_planes(merged.layer("drawn").drawn, merged.cell_size)] == [(19, 1)]
    repainted = with_layer(painted(base, {(0, 0): WATER}), "drawn", drawn=())
    merged = merge_part(*(each.maps["field"] for each in (base, repainted, with_stored_tiles(base, 9))))
    assert seen(base, merged) == ["31320 "]


def test_the_tiles_of_an_import_give_way_to_a_biome_or_a_tag_but_not_to_a_new_name():
    base = with_stored_tiles(countryside(), 3)
    (group,) = base.rule_sets["rules"].groups
    rules = base.rule_sets["rules"].evolve(biome_property="biome", groups=[group.evolve(biomes=["Snow"])])
    base = base.put(rules, base.maps["field"].evolve(properties={"biome": "Snow"}))
    edits = (
        base.put(base.maps["field"].evolve(properties={"biome": "Sand"})),
        put_values(base, base.tilesets["meanings"], PaintValue(GRASS, "Grass", "#20a020", ("wet",))),
        base.put(rules.evolve(groups=[rules.groups[0].evolve(name="Winter")])),
    )
    kept = [bool(following_the_rules(base, each).maps["field"].layer("drawn").drawn) for each in edits]
    assert kept == [False, False, True]


def test_small_copies_of_a_map_do_not_carry_all_the_tiles_of_an_import():
    project = with_stored_tiles(countryside(), 2 * SIDE)
    game_map = project.maps["field"]
    sample = rule_sample(project, game_map, game_map.layer("drawn"), PatternCell(value=WATER))
    assert seen(project, sample)[1] == "0333333000"
    assert seen(project, example_of(game_map, Region.of(Rect(1, 0, 3, 1))).as_map()) == [" 32"]


def test_the_eraser_takes_tiles_that_stay_together():
    project = with_layer(with_stored_tiles(countryside(), 3), "drawn", rules=None)
    rubber, game_map = EraserInk(TileSurface("drawn")), project.maps["field"]
    assert rubber.lay(project, game_map, Region.of(Rect(1, 0, 1, 1)), ORIGIN) is game_map
    erased = rubber.lay(project, game_map, Region.of(Rect(0, 0, 1, 1)), ORIGIN)
    assert (seen(project), seen(project, erased)) == (["3  2  "], ["   2  "])


def test_copies_of_layers_and_of_a_layout_read_their_own_values():
    project = countryside()
    game_map, group = grouped(project.maps["field"], project.maps["field"].layer("values"))
    game_map = put_part(game_map, game_map.layer("drawn").evolve(group=group.id))
    tiles = duplicate_layer(game_map, group)[0].tiles
    assert [tiles[1].rules.source, tiles[3].rules.source] == [tiles[0].id, tiles[2].id]
    values, drawn = layered_like(new_map("Other", 3, 3), project.maps["field"]).tiles
    assert (values.values, drawn.rules.source) == ("meanings", values.id)


def test_uses_of_values_tiles_and_rule_sets_are_found():
    project = countryside()

    def places(sought):
        return sorted(hit.place.words for hit in find_uses(project, sought))

    assert places(Tiles("meanings", (value_place(WATER),))) == ["Field › Values", "Rules › All › sea"]
    assert places(Tiles("art", (OrderedPair(TREE, 0),))) == ["Rules › All › tree"]
    assert places(InTable(Kind.RULE_SET, "rules")) == ["Field › Drawn"]


def problems(project):
    found = find_problems(project)
    return [str(each) for each in found if each.code in ("broken-rule", "broken-reference", "missing-value")]


@pytest.mark.slow
def test_what_is_missing_is_a_located_problem():
    project = countryside()
    game_map = project.maps["field"]
    assert problems(project) == []
    assert problems(project.put(remove_part(game_map, game_map.layer("values")))) == [
        "error: Field › Drawn: the value layer that its rules read no longer exists [broken-rule]"
    ]
    assert problems(project.swap(rule_sets=FrozenMap())) == [
        "error: Field › Drawn: its rule set no longer exists [broken-reference]"
    ]
    wrong = ruled(
        ["37"],
        rule("far", GRASS, tile(17)),
        rule("gone", 7, FLOOR),
        rule("odd", 0, FLOOR, pattern=[PatternCell(group="dry")]),
    )
    assert sorted(problems(wrong)) == [
        "warning: Field › Values: it holds something that is not, or no longer, a value of “Meanings” "
        "(at 1, 0) [missing-value]",
        "warning: Rules › All › far: it draws the tile 1, 4, which “Art” no longer has [broken-rule]",
        "warning: Rules › All › gone: it asks for the value number 7, which “Meanings” no longer has "
        "[broken-rule]",
        "warning: Rules › All › odd: it asks for the group “dry”, which no value of “Meanings” is in "
        "[broken-rule]",
    ]


@pytest.mark.slow
def test_reachability_follows_strokes_and_edits_of_rules():
    def reaches_the_end(project):
        return reachability(project).reaches("field", OrderedPair(3, 0))

    project = ruled(["3333"], rule("tree", WATER, TREE, stops=False), rule("floor", 0, FLOOR))
    project = project.put(put_tiles(project.tilesets["art"], [MapTile(place=(TREE, 0), passability=255)]))
    blocked, (group,) = painted(project, {(2, 0): WATER}), project.rule_sets["rules"].groups
    felled = blocked.put(project.rule_sets["rules"].evolve(groups=[group.evolve(rules=group.rules[1:])]))
    assert list(map(reaches_the_end, (project, blocked, felled, blocked))) == [True, False, True, False]


def test_the_engine_alone_draws_the_same(monkeypatch):
    project = random_ruled(2, 7, 5)
    quick = played(project).maps["field"].layer("drawn").drawn
    monkeypatch.setattr(RuleSet, "evaluator", cell_by_cell.__name__)
    alone = with_drawn_tiles(project, project.maps["field"].evolve(id="copy")).layer("drawn").drawn
    assert alone == quick != ()


@pytest.mark.slow
def test_a_rule_layer_is_turned_into_plain_tiles_in_one_step():
    session = new_session(countryside())
    choose_layer(session, "drawn")
    run(session, "layer.bake")
    assert (seen(session.project), session.current_map.layer("drawn").rules) == (["01320 "], None)
    session.document.undo()
    assert session.project == countryside()
