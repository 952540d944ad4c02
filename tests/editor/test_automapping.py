"""Rule maps are applied as Tiled applies them, on command and while drawing."""

import random
from collections import Counter
from itertools import permutations, product

import pytest

from editor.analysis.checks import find_problems
from editor.document.edits.map_edits import put_part, with_cells, with_layers
from editor.document.edits.record_edits import delete_record
from editor.painting.automapping.applying import automapped
from editor.painting.automapping.drawing import StrokeSoFar, automapped_move
from editor.painting.automapping.lists import RuleListError
from editor.painting.automapping.special_tiles import special_picture, special_tileset
from editor.painting.regions import Region
from engine.model.automapping import RuleListEntry, RuleMapList
from engine.model.cells import pack_tile, unpack_tile
from engine.model.fields import Kind
from engine.model.geometry import Flip, OrderedPair
from engine.model.grid import Grid
from engine.model.layers import Layer, LayerGroup, ObjectLayer
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.values import ReferenceValue
from engine.scene.draw import Rect
from engine.storage.stripping.stripper import Stripper
from tests.editor import automapping_oracle as oracle
from tests.editor.automapping_oracle import SPECIAL, Drawing
from tests.worlds import world

BASE = world("@").put(special_tileset("special", "assets/special.png"))
BASE = BASE.swap(assets=BASE.assets.set("assets/special.png", special_picture().content))
A, B, C = (0, 0), (1, 0), (2, 0)


def packed(tile, tilesets):
    if tile in SPECIAL:
        return pack_tile(tilesets.index("special") + 1, OrderedPair(SPECIAL.index(tile), 0))
    return pack_tile(tilesets.index("tiles") + 1, OrderedPair(tile[0], 0), Flip(tile[1]))


def map_of(key, size, layers, tilesets=("tiles",), **fields):
    blank = Grid.empty(*size)
    tiles = [
        Layer(
            id=f"layer-{number}",
            name=name,
            properties=properties,
            cells=blank.with_cells({at: packed(tile, tilesets) for at, tile in cells.items()}),
        )
        for number, (name, cells, properties) in enumerate(layers)
    ]
    return Map(
        id=key,
        name=key,
        width=size[0],
        height=size[1],
        tilesets=tilesets,
        tiles=tiles,
        overrides=blank,
        **fields,
    )


def project_of(size, layers, *drawings, **fields):
    """Its rule maps number their tilesets in another way than the map does."""
    rule_maps = [
        map_of(f"rules-{number}", (8, 4), each.layers, ("special", "tiles"), properties=each.properties)
        for number, each in enumerate(drawings)
    ]
    listed = RuleMapList(
        id="list", name="rules.txt", entries=[RuleListEntry(map=each.id) for each in rule_maps]
    )
    game_map = map_of("here", size, [(name, cells, {}) for name, cells in layers.items()], **fields)
    return BASE.put(game_map, listed, *rule_maps)


def rule(inputs, outputs, target="b", **properties):
    return Drawing([("input_a", inputs, {}), (f"output_{target}", outputs, {})], properties)


def cells_in(game_map):
    found = {}
    for layer in game_map.tiles:
        cells = ((at, layer.cells.get(*at)) for at in product(*map(range, game_map.size)))
        if tiles := {at: (unpack_tile(cell)[1].x, unpack_tile(cell)[2]) for at, cell in cells if cell}:
            found[layer.name] = tiles
    return found


def applied(project, selection=None):
    return automapped(project, project.maps["here"], selection).maps["here"]


def full(size, tile=A):
    return dict.fromkeys(product(*map(range, size)), tile)


def drawn(project, *strokes):
    """Each stroke is a list of moves, and each of those is cells for the first layer."""
    for stroke in strokes:
        so_far = StrokeSoFar()
        for move in stroke:
            before = project.maps["here"]
            cells = {at: packed(tile, before.tilesets) if tile else 0 for at, tile in move.items()}
            after = with_cells(before, before.tiles[0], before.tiles[0].cells.with_cells(cells))
            result, so_far = automapped_move(project, before, after, so_far)
            project = project.put(result)
    return project.maps["here"]


def check_against_the_oracle(seed):
    chance = random.Random(seed)
    size = chance.randint(2, 7), chance.randint(2, 6)
    layers = {name: oracle.random_layer(chance, size) for name in oracle.TARGETS[: chance.randint(1, 2)]}
    drawings = [oracle.random_drawing(chance) for _ in range(chance.randint(1, 2))]
    project, where, selection = project_of(size, layers, *drawings), None, None
    if chance.random() < 0.4:
        where = chance.sample(sorted(full(size)), 2)
        selection = Region.of(Rect(*where[0], 1, 1)).plus(Region.of(Rect(*where[1], 1, 1)))
    oracle.apply(layers, size, drawings, where)
    result = applied(project, selection)
    assert cells_in(result) == {name: cells for name, cells in layers.items() if cells}, seed
    return result is not project.maps["here"]


@pytest.mark.slow
def test_random_rules_give_what_trying_them_cell_by_cell_gives():
    assert sum(map(check_against_the_oracle, range(150))) > 80


@pytest.mark.parametrize("seed", [1358, 1630, 1902, 2734])
def test_a_rule_that_wraps_onto_itself_writes_in_order(seed):
    assert check_against_the_oracle(seed)


def check_strokes(seed):
    chance, size = random.Random(seed), (40, 9)
    chains = ("MatchInOrder", "NoOverlappingOutput", "regions", "DeleteTiles")
    drawings = [rule({A: "Ignore"}, {A: "Empty"}, target) for target in "bc"]
    drawings += [
        oracle.random_drawing(chance, reads, writes, chains) for reads, writes in (("a", "b"), ("ab", "c"))
    ]
    drawings[2].layers.append(("output1_b", dict.fromkeys(drawings[2].layers[0][1], C), {"Probability": 2}))
    drawings[2].layers.append(("output2_b", dict.fromkeys(drawings[2].layers[0][1], B), {}))
    drawings[3].properties["Probability"] = 0.7
    project = project_of(size, {"a": oracle.random_layer(chance, size)}, *drawings)
    project = project.put(applied(project))
    moves = [{at: chance.choice((A, B, None))} for at in chance.sample(sorted(full(size)), 6)]
    for strokes in ([moves], [[each] for each in moves[::-1]]):
        result = drawn(project, *strokes)
        assert cells_in(result) == cells_in(applied(project.put(result))), seed


@pytest.mark.slow
def test_strokes_in_any_order_give_what_the_command_gives_if_rules_clear_their_layers_first():
    for seed in range(10):
        check_strokes(seed)


def test_a_stroke_leaves_nothing_of_its_earlier_moves_and_is_replaced_only_once():
    lone_wall = rule({A: A, (0, 1): "Empty"}, {(0, 1): B})
    project = project_of((1, 4), {"a": {}}, lone_wall)
    for moves in permutations([{(0, y): A} for y in range(3)]):
        assert cells_in(drawn(project, moves))["b"] == {(0, 3): B}
    step_up = rule({A: A, (2, 0): B}, {A: B, (2, 0): C}, "a")
    project = project_of((3, 1), {"a": {}}, step_up)
    assert cells_in(drawn(project, [{(0, 0): A}, {(1, 0): A}, {(0, 0): A}]))["a"] == {(0, 0): B, (1, 0): B}


def test_drawing_leaves_far_cells_and_strokes_on_an_output_layer_alone():
    project = project_of((30, 1), {"a": {(20, 0): A}}, rule({A: A}, {A: B}))
    assert cells_in(drawn(project, [{(0, 0): A}]))["b"] == {(0, 0): B}
    project = project_of((1, 1), {"b": {}, "a": {A: A}}, rule({A: A}, {A: B}))
    assert cells_in(drawn(project, [{A: C}]))["b"] == {A: C}


def test_chance_keeps_its_proportions_and_goes_by_place_and_seed():
    layers = [("input_a", {A: A}, {}), ("output1_b", {A: B}, {"Probability": 3}), ("output2_b", {A: C}, {})]
    layers += [("output3_b", {}, {"Probability": 50}), ("output_c", {A: A}, {})]
    project = project_of((40, 40), {"a": full((40, 40))}, Drawing(layers, {"Probability": 0.5}))
    cells = cells_in(applied(project))
    counts = Counter(cells["b"].values())
    assert (counts[B], counts[C]) == (pytest.approx(600, abs=60), pytest.approx(200, abs=40))
    assert cells["c"].keys() == cells["b"].keys()
    part = cells_in(applied(project, Region.of(Rect(10, 20, 9, 9))))["b"]
    assert part == {(x, y): tile for (x, y), tile in cells["b"].items() if 10 <= x < 19 and 20 <= y < 29}
    assert cells_in(applied(project.put(project.rule_lists["list"].evolve(seed=1)))) != cells


def with_objects(project, name, *things):
    rule_map = put_part(project.maps["rules-0"], ObjectLayer(id="things", name=name))
    return project.put(rule_map.evolve(objects=[each.evolve(layer="things") for each in things]))


def box(key, x, y, width=16, height=16, **fields):
    return MapObject(id=key, name=key, position=(x, y), width=width, height=height, **fields)


def test_a_rectangle_gives_options_only_to_the_rules_that_lie_wholly_in_it():
    drawing = rule({A: A, (2, 0): B, (3, 0): B}, {A: C, (2, 0): C})
    project = project_of((3, 1), {"a": {(0, 0): A, (1, 0): B, (2, 0): B}}, drawing)
    project = with_objects(project, "rule_options", box("off", 0, 0, 48, properties={"disabled": "yes"}))
    assert cells_in(applied(project))["b"] == {(1, 0): C}


def test_objects_are_placed_once_name_each_other_and_go_with_delete_tiles():
    lever = box("lever", 0, 0, properties={"opens": ReferenceValue("rules-0", "gate")})
    project = project_of((6, 2), {"a": {(1, 0): A, (4, 0): A}}, rule({A: A}, {}, DeleteTiles=True))
    project = with_objects(project, "output_things", lever, box("gate", 0, 1))
    result = applied(project)
    assert [(each.name, *each.position) for each in result.objects] == [
        ("lever", 1, 0), ("gate", 1, 1), ("lever", 4, 0), ("gate", 4, 1),
    ]  # fmt: skip
    assert result.objects[2].properties["opens"] == ReferenceValue("here", result.objects[3].id)
    assert {result.any_layer(each.layer).name for each in result.objects} == {"things"}
    assert applied(project.put(result)) is result
    repainted = drawn(project.put(result), [{(1, 0): B}, {(2, 0): A}, {(2, 0): B}])
    assert [(each.name, *each.position) for each in repainted.objects] == [
        ("gate", 1, 1),
        ("lever", 4, 0),
        ("gate", 4, 1),
    ]


def test_a_lock_holds_unless_it_is_ignored_and_properties_are_copied():
    layers = [("input_a", {A: A}, {}), ("output_b", {A: B}, {"Probability": 2, "wet": True})]
    for ignores, wanted in ((False, ({A: C}, {})), (True, ({A: B}, {"wet": True}))):
        drawing = Drawing(layers, {"IgnoreLock": ignores, "DeleteTiles": True})
        project = project_of((1, 1), {"a": {A: A}, "b": {A: C}}, drawing)
        first, second = project.maps["here"].tiles
        held = [first, LayerGroup(id="group", name="Held", locked=True), second.swap(group="group")]
        result = applied(project.put(with_layers(project.maps["here"], held)))
        assert (cells_in(result)["b"], result.tiles[1].properties) == wanted


def test_an_infinite_map_has_no_edge_and_grows():
    project = project_of(
        (16, 16), {"a": {A: A}}, rule({A: "Empty", (1, 0): A}, {A: B}, WrapBorder=True), infinite=True
    )
    result = applied(project)
    assert (result.size, cells_in(result)) == ((32, 16), {"a": {(16, 0): A}, "b": {(15, 0): B}})


def test_a_map_gets_only_the_tilesets_that_it_needs_and_takes_a_twin_for_its_own():
    project = project_of((1, 1), {"a": {}}, rule({A: "Empty"}, {A: B}), tilesets=())
    assert (applied(project).tilesets, cells_in(applied(project))) == (("tiles",), {"b": {A: B}})
    project = project_of((1, 1), {"a": {A: A}}, rule({A: A}, {A: B}))
    project = project.put(
        BASE.tilesets["tiles"].evolve(id="twin", name="Twin"), project.maps["here"].swap(tilesets=("twin",))
    )
    assert (applied(project).tilesets, cells_in(applied(project))["b"]) == (("twin",), {A: B})


def codes(project):
    return [
        (each.code, each.place.words, each.place.cell)
        for each in find_problems(project)
        if each.code.startswith("rule-")
    ]


def test_what_a_rule_lacks_is_a_located_problem_and_other_rules_still_apply():
    drawing = rule({A: A, (2, 1): A, (5, 0): A}, {A: B, (2, 1): (99, 0)}, Colour="red")
    drawing.layers.append(("input2_rivers", {}, {}))
    project = project_of((1, 1), {"a": {A: A}}, drawing)
    assert cells_in(applied(project))["b"] == {A: B}
    assert codes(project) == [
        ("rule-option", "rules-0", None),
        ("rule-incomplete", "rules-0", (5, 0)),
        ("rule-tile-missing", "rules-0 › output_b", (2, 1)),
        ("rule-layer-missing", "rules-0 › input2_rivers", None),
    ]
    drawing.layers.append(("Notes", {}, {}))
    project = project_of((1, 1), {"a": {A: A}}, drawing)
    assert ("rule-map-layers", "rules-0 › Notes", None) in codes(project)
    assert automapped(project, project.maps["here"]) is project


def test_lists_that_include_each_other_are_refused_by_name():
    project = project_of((1, 1), {"a": {A: A}}, rule({A: A}, {A: B}))
    first = project.rule_lists["list"].evolve(entries=[RuleListEntry(included="more")])
    project = project.put(
        first, RuleMapList(id="more", name="more.txt", runs_on="none", entries=[{"included": "list"}])
    )
    with pytest.raises(RuleListError, match=r"“rules.txt” includes “more.txt”, which includes “rules.txt”"):
        applied(project)
    assert ("rule-list", "rules.txt", None) in codes(project)


def test_a_rule_map_is_no_part_of_the_game():
    project = project_of((1, 1), {"a": {A: A}}, rule({A: A}, {A: B}))
    assert not [each for each in find_problems(project) if each.place.map_id == "rules-0"]
    for version in (project, project.with_settings(start=None)):
        game = Stripper().game(version)
        assert (list(game.maps), game.rule_lists, list(game.tilesets)) == (["here"], {}, ["tiles"])
    assert delete_record(project, Kind.MAP, "rules-0").rule_lists["list"].entries == ()
