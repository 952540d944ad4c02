from itertools import product
from random import Random

import pytest

from editor.by_example.example import example_of
from editor.by_example.growing import grow
from editor.document.blocks import whole
from editor.document.edits.map_edits import new_map
from editor.document.edits.value_edits import value_at
from editor.painting import shapes
from editor.painting.regions import Region
from editor.painting.surfaces import RefusedError
from engine import OrderedPair
from engine.model.actors import Marker, Vehicle
from engine.model.cells import pack_override, pack_region, pack_tile
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import STRAIGHT
from engine.model.ground import can_stand, region_at, tiles_at
from engine.model.layers import ObjectLayer
from engine.model.mapping import MappingRow
from engine.model.objects import MapObject
from engine.model.scripts import Trigger
from engine.model.tiles import MapTile
from engine.rules.entities.movement import MOVE_RULES, MoveRules, nothing
from engine.scene.draw import Rect
from tests.rule_maps import GRASS as VALUE_GRASS
from tests.rule_maps import WALL, rule, ruled, with_layer
from tests.villages import (
    BARN,
    FLOWER,
    GRASS,
    HOUSE,
    ROCK,
    SAND,
    TREE,
    WATER,
    count_of,
    cut_things,
    places_on,
    project_of,
    reached_from,
    village,
)
from tests.worlds import event, npc

pytestmark = pytest.mark.slow
SOURCE = village(Random(1), 24, 20, "source", (HOUSE, TREE), clutter=0.2)
EXAMPLE = example_of(SOURCE, Region.of(Rect(0, 0, 24, 20)))


def painted(game_map, area=None, example=EXAMPLE, seed=0, project=None):
    region = area if isinstance(area, Region) else Region.of(area or whole(game_map.overrides))
    return grow((project or project_of(example.source)).put(game_map), game_map, region, example, seed)


def meadow(width, height, **fields):
    return village(Random(0), width, height, "meadow", (), clutter=0, **fields)


def with_tiles(game_map, number, cells, place):
    layers = list(game_map.tiles)
    tiles = dict.fromkeys(cells, pack_tile(1, OrderedPair(*place)))
    layers[number] = layers[number].swap(cells=layers[number].cells.with_cells(tiles))
    return game_map.swap(tiles=tuple(layers))


def changed_cells(before, after):
    old, new = places_on(before), places_on(after)
    return {cell for cell in old if old[cell] != new[cell]}


@pytest.mark.parametrize("seed", range(8))
def test_any_stroke_keeps_things_whole_and_ways_open_and_stays_inside(seed):
    random = Random(seed)
    fields = {"wraps": "both_ways"} if seed % 4 == 3 else {}
    before = village(random, 20, 16, ground=random.choice((GRASS, SAND)), clutter=0.3, **fields)
    project, cells = project_of(SOURCE, before), [OrderedPair(*cell) for cell in places_on(before)]
    spots = random.sample([cell for cell in cells if can_stand(project, before, cell, 0)], 6)
    before = before.evolve(
        markers=tuple(Marker(id=f"m{n}", name="", position=spot) for n, spot in enumerate(spots[:3])),
        actors=(npc(spots[3]), npc(spots[4], name="other")),
        events=(event(spots[5], Trigger.ENTER), event(random.choice(cells), Trigger.BUMP, name="door")),
    )
    box = Rect(random.randint(-3, 6), random.randint(-3, 5), random.randint(9, 24), random.randint(8, 18))
    region = random.choice((shapes.ellipse, shapes.rectangle))(box, whole(before.overrides))
    piece = Rect(random.randrange(10), random.randrange(8), random.randint(3, 14), random.randint(3, 12))
    after = painted(before, region, example_of(SOURCE, Region.of(piece)), seed)

    assert cut_things(after) == set()
    assert {OrderedPair(*cell) in region for cell in changed_cells(before, after)} == {True}
    assert (after.markers, after.actors, after.events) == (before.markers, before.actors, before.events)
    kept = {*spots, *(cell for cell in cells if cell not in region)}
    for power, blocked in product((0, 1), ((), spots[3:])):
        starts = [cell for cell in kept if can_stand(project, before, cell, power)]
        starts = [*spots, *random.sample(starts, min(25, len(starts)))]
        old, new = (reached_from(project, each, starts, power, blocked) for each in (before, after))
        assert {start: lost for start in starts if (lost := old[start] & kept - new[start])} == {}


def test_a_fill_has_the_proportions_of_the_example_and_is_no_repeated_pattern():
    after = painted(new_map("New", 48, 40))
    for place in (HOUSE[0], TREE[0], WATER, FLOWER):
        assert 0.5 < count_of(after, place) / 4 / count_of(SOURCE, place) < 1.6
    places = places_on(after)
    assert all(places.values())
    assert cut_things(after) == set()
    busy = [cell for cell in product(range(24), range(20)) if places[cell] != {GRASS}]
    for dx, dy in list(product(range(25), range(21)))[1:]:
        if max(dx, dy) > 2:
            assert sum(places[x, y] == places[x + dx, y + dy] for x, y in busy) < len(busy) / 2


def test_what_grows_depends_on_place_and_seed_and_hardly_on_the_order_of_strokes():
    blank, left, right = meadow(44, 20), Rect(0, 0, 22, 20), Rect(22, 0, 22, 20)
    at_once = painted(blank)
    assert painted(blank, example=example_of(SOURCE, EXAMPLE.region)) == at_once
    assert len(changed_cells(at_once, painted(blank, seed=1))) > 300
    for first, second in ((left, right), (right, left)):
        in_two = painted(painted(blank, first), second)
        assert {x for x, _ in changed_cells(at_once, in_two)} <= set(range(17, 27))


def test_a_small_example_brings_the_rest_of_a_house_that_it_mostly_holds():
    source = meadow(12, 10)
    for dx, dy in product(range(4), range(3)):
        source = with_tiles(source, 1 if dy else 2, [(4 + dx, 3 + dy)], (dx, 2 + dy))
    after = painted(new_map("New", 24, 20), example=example_of(source, Region.of(Rect(2, 2, 5, 5))))
    assert count_of(after, HOUSE[0]) >= 3
    assert cut_things(after) == set()


def test_a_house_with_a_door_stays_and_one_without_goes():
    before = village(Random(3), 20, 16, things=(BARN,), clutter=0)
    barns = [cell for cell, places in places_on(before).items() if BARN[0] in places]
    (x, y), lawn = barns[0], example_of(meadow(4, 4), Region.of(Rect(0, 0, 4, 4)))
    after = painted(before.evolve(events=(event((x + 1, y + 3), Trigger.BUMP),)), example=lawn)
    assert len(barns) > 1
    assert [cell for cell, places in places_on(after).items() if BARN[0] in places] == [(x, y)]
    assert cut_things(after) == set()


def test_a_long_house_of_repeated_pieces_stays_whole_when_a_stroke_touches_it():
    before = meadow(20, 9)
    for (x, column), row in product(enumerate([0, *[1, 2] * 5, 3], 3), range(3)):
        before = with_tiles(before, 1 if row else 2, [(x, 3 + row)], (column, 2 + row))
    after = painted(before, Rect(8, 0, 12, 9))
    assert changed_cells(before, after).isdisjoint(product(range(3, 15), range(3, 6)))


def test_water_keeps_its_beach_where_new_ground_meets_an_old_lake():
    def with_lake(game_map, area):
        return with_tiles(with_tiles(game_map, 0, area.widened(1).cells(), SAND), 0, area.cells(), WATER)

    source = with_lake(meadow(14, 12), Rect(4, 4, 4, 3)).swap(id="source")
    before = with_lake(meadow(30, 16), Rect(3, 3, 12, 9))
    places = places_on(painted(before, Rect(9, 0, 21, 16), example_of(source, Region.of(Rect(0, 0, 14, 12)))))
    wet = [OrderedPair(*cell) for cell in places if places[cell] == {WATER}]
    assert any(cell.x > 16 for cell in wet)
    assert [cell for cell in wet for way in STRAIGHT if places.get(cell.towards(way)) == {GRASS}] == []


def test_a_games_own_move_rules_say_which_ways_there_were(monkeypatch):
    """With diagonal steps, one slips between two rocks that touch at their corners."""
    monkeypatch.setitem(MOVE_RULES, "diagonal", MoveRules(diagonal_allowed=nothing))
    gap = [(6, y) for y in range(3)] + [(7, y) for y in range(3, 6)]
    before = with_tiles(meadow(14, 6), 1, gap, ROCK)
    rocks = with_tiles(meadow(5, 5), 1, list(product(range(5), range(5))), ROCK)
    example, project = example_of(rocks, Region.of(Rect(0, 0, 5, 5))), project_of(SOURCE)
    walled = painted(before, Rect(4, 0, 6, 6), example, project=project)
    assert count_of(walled, ROCK) == 36
    after = painted(before, Rect(4, 0, 6, 6), example, project=project.with_settings(move_rules="diagonal"))
    assert ROCK not in places_on(after)[6, 3] | places_on(after)[7, 2]
    assert count_of(after, ROCK) > 24


def test_a_boat_keeps_its_river():
    before = with_tiles(meadow(24, 9), 0, [(x, 4) for x in range(24)], WATER)
    boat = Vehicle(id="boat", name="Boat", travel_power=1, tags=("water",))
    after = painted(before, Rect(4, 0, 16, 9), project=project_of(SOURCE).put(boat))
    assert all(WATER in places_on(after)[x, 4] for x in range(24))
    assert not all(WATER in places_on(painted(before, Rect(4, 0, 16, 9)))[x, 4] for x in range(24))


def test_if_only_a_wall_could_grow_across_the_one_way_nothing_changes():
    rocks = with_tiles(meadow(5, 5), 1, list(product(range(5), range(5))), ROCK)
    corridor = meadow(9, 1).swap(id="corridor")
    with pytest.raises(RefusedError, match="Nothing new fits here"):
        painted(corridor, Rect(3, 0, 3, 1), example_of(rocks, Region.of(Rect(0, 0, 5, 5))))


def test_walls_that_are_shapes_come_along_and_old_ones_go_but_regions_stay():
    def with_shapes(game_map, cells):
        shapes = (
            MapObject(id=f"{x}-{y}", name="", layer="walls", position=(x, y), width=16, height=16)
            for x, y in cells
        )
        return game_map.evolve(object_layers=(ObjectLayer(id="walls", name="Walls"),), objects=tuple(shapes))

    flowers = [(1, 1), (4, 2), (2, 5), (6, 6)]
    source = with_shapes(with_tiles(meadow(8, 8), 1, flowers, FLOWER), flowers).swap(id="source")
    before = with_shapes(with_tiles(meadow(16, 16), 0, [(8, 8)], SAND), [(8, 8)])
    marks = {(2, 2): pack_region(7), (9, 9): pack_override(255)}
    before = with_tiles(before, 0, marks, SAND).swap(overrides=before.overrides.with_cells(marks))
    project = project_of(source).with_settings(mapping=(MappingRow(layer="Walls"),))
    after = painted(before, example=example_of(source, Region.of(Rect(0, 0, 8, 8))), project=project)
    solid = {cell for cell in places_on(after) if not can_stand(project, after, OrderedPair(*cell), 0)}
    assert solid == {cell for cell, places in places_on(after).items() if FLOWER in places} != set()
    assert region_at(after, OrderedPair(2, 2)) == 7


def test_layers_go_by_name_then_by_kind_and_missing_ones_are_added():
    blank = new_map("New", 20, 16)
    floor, things = blank.tiles[0].evolve(name="Floor"), blank.tiles[1].evolve(name="objects")
    after = painted(blank.evolve(tiles=(floor, things), tilesets=("tiles",)))
    assert [layer.name for layer in after.tiles] == ["Floor", "objects", "Overhead"]
    assert after.tilesets == ("tiles", "village")
    assert [layer.cells.is_empty() for layer in after.tiles] == [False] * 3
    assert after.tiles[0].cells.get(0, 0) >> 20 == 2


def test_a_locked_layer_is_named_or_left_alone():
    blank = meadow(20, 16)
    ground, objects, overhead = blank.tiles
    with pytest.raises(RefusedError, match="“Objects” is locked"):
        painted(blank.evolve(tiles=(ground, objects.evolve(locked=True), overhead)))
    notes = ground.evolve(id="notes", name="Notes", locked=True, in_game=False, underfoot=False)
    assert painted(blank.evolve(tiles=(*blank.tiles, notes))).layer("notes") == notes


def caves(**rule_fields):
    """Walls and grass as values. Their rules draw tile 0 and tile 1, and now and then a solid tile 2."""
    rows = ["11111133333311", "11333333113311", "11333333113333", "33331133333333", "33331133331111"] * 2
    boulders = rule("boulders", VALUE_GRASS, 2, **rule_fields)
    project = ruled(rows, boulders, rule("walls", WALL, 0), rule("grass", VALUE_GRASS, 1))
    art = project.tilesets["art"].evolve(tiles=(MapTile(place=(2, 0), passability=255),))
    return project.put(art), example_of(project.maps["field"], Region.of(Rect(0, 0, 14, 10)))


def test_values_grow_and_bring_their_rules_to_a_map_that_has_none():
    project, example = caves(chance=0)
    after = painted(new_map("New", 20, 16), example=example, project=project)
    values, drawn = after.tiles[:2]
    assert (values.values, drawn.rules.source, drawn.cells.is_empty()) == ("meanings", values.id, True)
    assert after.overrides.is_empty()
    cells = [OrderedPair(*cell) for cell in product(range(20), range(16))]
    walls = {cell for cell in cells if value_at(after, values, cell) == WALL}
    assert 50 < len(walls) < 180
    for cell in cells:
        assert (int(cell not in walls), 0) in [tile.place for tile, _ in tiles_at(project, after, cell)]
    again = painted(after, example=example, seed=1, project=project)
    assert [layer.id for layer in again.tiles] == [layer.id for layer in after.tiles]


def test_what_rules_draw_counts_for_the_ways_that_stay_open():
    project, example = caves(chance=15)
    before = project.maps["field"]
    after = painted(before, Rect(3, 0, 8, 10), example, 2, project)
    kept = {OrderedPair(x, y) for x in (0, 1, 2, 11, 12, 13) for y in range(10)}
    starts = [cell for cell in kept if can_stand(project, before, cell, 0)]
    old, new = (reached_from(project, each, starts, 0) for each in (before, after))
    assert any(cell.x > 10 for cell in old[OrderedPair(2, 2)] | old[OrderedPair(0, 3)])
    assert all(old[start] & kept <= new[start] for start in starts)


def test_the_start_on_an_empty_map_gets_ground_to_stand_on():
    blank = new_map("New", 24, 20)
    markers = tuple(Marker(id=f"m{x}", name="", position=(x, x % 7 * 3)) for x in range(24))
    after = painted(blank.evolve(markers=markers))
    assert all(can_stand(project_of(), after, marker.position, 0) for marker in markers)


def test_what_is_too_large_or_empty_is_refused():
    huge = new_map("Huge", 2048, 2048)
    with pytest.raises(RefusedError, match="16,384 cells"):
        painted(huge, Rect(0, 0, 129, 128))
    with pytest.raises(RefusedError, match="96 cells wide"):
        example_of(huge, Region.of(Rect(0, 0, 97, 2)))
    with pytest.raises(RefusedError, match="Nothing is painted"):
        example_of(huge, Region.of(Rect(0, 0, 9, 9)))


def test_rule_layers_come_along_without_the_tiles_that_an_import_left_on_them():
    project = ruled(["3333", "3113", "3113", "3333"], rule("wall", WALL, 1), rule("grass", VALUE_GRASS, 0))
    source, target = project.maps["field"], new_map("Other", 9, 7)
    project = with_layer(project, "drawn", drawn=with_drawn_tiles(project, source).layer("drawn").drawn)
    example = example_of(project.maps["field"], Region.of(Rect(0, 0, 4, 4)))
    result = painted(target, example=example, project=project)
    assert [layer.drawn for layer in result.tiles if layer.rules] == [()]
    assert all(tiles_at(project, result, cell) for cell in whole(result.overrides).cells())


@pytest.mark.slow
def test_rules_that_draw_on_empty_cells_leave_the_rest_of_a_painted_map_alone(sample):
    wood, town = (
        next(m for m in sample.maps.values() if m.id.startswith(key)) for key in ("greenb", "wick-h")
    )
    area = Rect(2, 2, 12, 10)
    after = grow(sample, town, Region.of(area), example_of(wood, Region.of(whole(wood.overrides))), 0)
    cells = [OrderedPair(x, y) for x, y in product(range(town.width), range(town.height))]
    changed = {cell for cell in cells if tiles_at(sample, after, cell) != tiles_at(sample, town, cell)}
    assert changed and changed <= set(area.widened(1).cells())
