import math
import random
from itertools import combinations

import pytest

from editor.analysis.transfers import MapLink, one_for_each_exit
from editor.analysis.world_layout.layout import LayoutMemory, dragged, lay_out
from editor.document.edits.doors import DoorEnd
from editor.document.edits.map_edits import new_map
from engine.model.geometry import OrderedPair
from engine.model.maps import WorldPlace
from engine.model.project import Project


def blank(key, width=20, height=15):
    return new_map(key, width, height).evolve(id=key)


def door(first, cell, second, other_cell):
    ends = DoorEnd(first, OrderedPair(*cell)), DoorEnd(second, OrderedPair(*other_cell))
    return [MapLink("", *ends), MapLink("", *ends[::-1])]


def country(side, houses, chance):
    """Fields in a grid, joined side to side, with houses on them. Their names tell nothing."""
    keys = [f"m{n}" for n in chance.sample(range(1000), side * side + houses)]
    fields = {(x, y): keys.pop() for x in range(side) for y in range(side)}
    links = []
    for (x, y), key in fields.items():
        if x:
            links += door(key, (0, 7), fields[x - 1, y], (19, 7))
        if y:
            links += door(key, (10, 0), fields[x, y - 1], (10, 14))
    for key in keys:
        links += door(
            key, (4, 5), chance.choice([*fields.values()]), (chance.randrange(20), chance.randrange(15))
        )
    project = Project.empty().put(*map(blank, fields.values()), *(blank(key, 8, 6) for key in keys))
    return project, links, fields


def lines(project, links, places):
    def spot(end):
        return tuple(
            places[end.map_id][n] + (end.cell[n] + 0.5) * project.maps[end.map_id].cell_size[n]
            for n in (0, 1)
        )

    return {tuple(sorted((spot(link.start), spot(link.goal)))) for link in links}


def crossings(drawn):
    def side(a, b, point):
        return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])

    return sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(drawn, 2)
    )


def overlapping(places):
    return [(a, b) for a, b in combinations(places, 2) if places[a].clipped(places[b])]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_country_comes_out_with_north_at_the_top_and_its_houses_at_hand(seed):
    project, links, fields = country(5, 30, random.Random(seed))
    places = lay_out(project, links)
    for (x, y), key in fields.items():
        assert not x or places[key].x > places[fields[x - 1, y]].x
        assert not y or places[key].y > places[fields[x, y - 1]].y
    drawn = lines(project, links, places)
    assert crossings(drawn) <= len(drawn) // 10
    assert max(math.dist(*line) for line in drawn) < 3 * places[fields[0, 0]].width
    assert (overlapping(places), lay_out(project, links[::-1])) == ([], places)


def test_a_new_door_moves_nothing_but_gathers_a_lone_map_later():
    project, links, fields = country(3, 6, random.Random(0))
    project, memory = project.put(blank("cave", 8, 6), blank("far", 200, 200)), LayoutMemory()
    before = lay_out(project, links, memory)
    links += door(fields[0, 0], (3, 3), fields[2, 2], (3, 3)) + door("cave", (4, 5), fields[0, 0], (9, 0))
    assert lay_out(project, links, memory) == before
    after = lay_out(project, links, LayoutMemory.model_validate_json(memory.model_dump_json()), gather=True)
    assert [key for key in after if after[key] != before[key]] == ["cave"]
    assert math.dist(after["cave"][:2], after[fields[0, 0]][:2]) < 2 * after[fields[0, 0]].width


def test_a_map_put_beside_a_world_is_beside_it_for_a_teammate_and_after_tidying():
    town = blank("town").evolve(world=WorldPlace(world="w", position=(900, -70)))
    project, memory = Project.empty().put(town, blank("inn", 8, 6), blank("shed", 8, 6)), LayoutMemory()
    places = lay_out(project, [], memory)
    goal = OrderedPair(places["town"].x - 500 - places["inn"].x, places["town"].y - places["inn"].y)
    project = project.put(dragged(project.maps["inn"], places["inn"], goal))
    memory.forget()
    for again in (lay_out(project, [], memory), lay_out(project, [])):
        assert (again["town"], again["inn"]) == (places["town"], places["inn"].moved(*goal))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_through_any_edits_no_map_covers_another_and_placed_ones_stay(seed):
    chance, project, memory, links, places = random.Random(seed), Project.empty(), LayoutMemory(), [], {}
    for step in range(30):
        keys, edit, changed = sorted(project.maps), chance.choice("aaddddmrwx"), None
        size = chance.choice((1, 9, 30, 200)), chance.randint(1, 40)
        if edit in "aw" or not keys:
            place = WorldPlace(world=f"w{step}", position=(step * 99, -step)) if edit == "w" else None
            project = project.put(blank(f"m{step}", *size).evolve(world=place))
        elif edit == "d":
            links += door(chance.choice(keys), (0, 0), chance.choice(keys), (0, 0))[: chance.randint(1, 2)]
        elif edit == "x":
            memory.forget()
        elif not project.maps[changed := chance.choice(keys)].world:
            moved = dragged(
                project.maps[changed], places[changed], OrderedPair(chance.randint(-400, 400), 48)
            )
            project = project.put(moved if edit == "m" else blank(changed, *size))
        before, places = places, lay_out(project, links, memory, gather=edit != "d")
        placed = {key for key, each in project.maps.items() if each.world}
        assert all({a, b} <= placed for a, b in overlapping(places))
        assert all(places[key] == before[key] for key in placed & before.keys() - {changed})
        assert edit != "d" or not keys or places == before


@pytest.mark.slow
def test_a_hub_keeps_its_many_rooms_close():
    rooms = [blank(f"m{n}", 8, 6) for n in range(300)]
    links = [link for room in rooms for link in door(room.id, (4, 5), "hub", (10, 7))]
    places = lay_out(Project.empty().put(blank("hub"), *rooms), links)
    assert max(math.dist(place[:2], places["hub"][:2]) for place in places.values()) < 30 * places["m0"].width


def test_a_road_whose_cells_each_lead_straight_on_is_one_exit():
    road = [door("town", (x, 0), "field", (x + 3, 14))[0] for x in range(3)]
    cave = door("town", (3, 0), "field", (0, 0))[0]
    assert sorted(one_for_each_exit([*road, cave])) == [road[1], cave]
