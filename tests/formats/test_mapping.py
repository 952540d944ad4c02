"""The mapping stays live: in the rules, the analyses, exports and edits."""

import random
from fractions import Fraction

import numpy as np
import pytest

from editor.analysis.checks import find_problems
from editor.analysis.debugging.why import why_not_walk
from editor.analysis.finding.usage import find_uses
from editor.analysis.mapping.matches import MappingSurvey
from editor.analysis.mapping.suggestions import suggestions
from editor.analysis.prover.proof import prove
from editor.analysis.reach.reached import reachability
from editor.analysis.transfers import links_of
from editor.analysis.walking import ground_of
from editor.document.document import Document
from editor.document.edits.doors import DoorEnd
from editor.document.edits.map_edits import put_part, remove_part
from editor.document.edits.reframing import MapFrame, reframe
from editor.document.edits.subjects import InTable, OnMap
from editor.formats.shipping.contents import stripped
from editor.generators.passages import join
from editor.session.modes import Tool
from editor.ui.entities import editing
from engine.commands.endings import Ending
from engine.model.cells import pack_override, pack_tile
from engine.model.custom_types import ClassField, CustomClass
from engine.model.door_patterns import checked_pattern, filled_in, read_by
from engine.model.fields import Kind
from engine.model.free_shapes import FreeShape, Point
from engine.model.geometry import Edges, OrderedPair
from engine.model.ground import ground_at
from engine.model.layers import Depth, ObjectLayer
from engine.model.mapping import MappingRow, Meaning, RowSubject
from engine.model.objects import MapObject
from engine.model.played import played
from engine.model.scripts import Trigger
from engine.model.tiles import MapTile, Sheet, TileChoice, Tileset
from engine.model.values import ReferenceValue
from engine.storage.layout import from_files
from tests.session.scripted import new_session, steps
from tests.worlds import E, Game, Live, N, S, W, drawn_map, event, layer, place, to_files, world

WALLS = MappingRow(looks_for=RowSubject.TILE_LAYERS, layer="collision")
BLOCKS = MappingRow(category="block")
TELEPORT = MappingRow(means=Meaning.DOOR_BY_TEXT, found_in="act*", pattern="teleport {map},{x},{y}")
THINGS = (ObjectLayer(id="things", name="Events"),)


def thing(name, cell, category="", size=(1, 1), **properties):
    return MapObject(
        id=name,
        name=name,
        layer="things",
        category=category,
        position=cell,
        width=size[0] * 16,
        height=size[1] * 16,
        properties=properties,
    )


def mapped(project, *rows):
    return project.with_settings(mapping=rows)


def having(project, *objects, on="here"):
    return project.put(project.maps[on].evolve(objects=objects, object_layers=THINGS))


def painted(project, cells, name="collision"):
    game_map = project.maps["here"]
    old = game_map.layer(name)
    return project.put(put_part(game_map, old.swap(cells=old.cells.with_cells(cells))))


def two_maps(*objects, row=TELEPORT):
    there = drawn_map("...", "...", name="cave", file_stem="cave_1")
    return mapped(having(world("@...", "....").put(there), *objects), row)


def corridor():
    ending = event((3, 0), Trigger.ENTER, Ending())
    walls = layer("    ", name="collision", depth=Depth.ABOVE_ACTORS, in_game=False)
    return mapped(world("@...", over=(walls,), events=(ending,)), WALLS, BLOCKS)


def test_a_game_without_a_mapping_is_played_as_it_is():
    project = world("@.")
    assert played(project) is project


@pytest.mark.slow
@pytest.mark.parametrize("by", ["layer", "object"])
def test_a_wall_counts_everywhere_at_once_and_stores_nothing(by):
    free = corridor()
    walled = painted(free, {(2, 0): pack_tile(1, place("*"))})
    if by == "object":
        walled = having(free, thing("rock", (2, 0), "block"))
    for project, is_free in ((free, True), (walled, False), (free, True)):
        files = to_files(stripped(project))
        for game in (project, from_files(files, files.__getitem__, str)):
            assert Game(game).walk(E, E).at == ((2, 0) if is_free else (1, 0))
        assert reachability(project).sets_off("here", OrderedPair(3, 0), Trigger.ENTER) == is_free
        assert ("unreachable-event" in {each.code for each in find_problems(project)}) != is_free
        assert prove(project).verdict == ("finishable" if is_free else "unfinishable")
        assert project.maps["here"].overrides.is_empty()
    game = Live(free).walk(E)
    game.run.edit(walled)
    assert game.walk(E).at == (1, 0)
    why = why_not_walk(game.project, game.state, "here", OrderedPair(2, 0), walled)
    assert why.culprit == OnMap("here", "rock" if by == "object" else "collision")
    game.run.edit(free)
    assert game.walk(E).at == (2, 0)


def _by_hand(game_map, x, y):
    """A cell's passability in the scenes of the next test."""
    if game_map.overrides.get(x, y):
        return 0
    level = 255 if game_map.layer("collision").cells.get(x - 1, y) else 0
    # A tree is three cells high and two wide, and its shape fills the top right one.
    if game_map.layer("trees").cells.get(x - 1, y + 2):
        level = 255
    for each in game_map.objects:
        left, top = (
            Fraction(16 * cell + int(by))
            for cell, by in zip(each.position, (each.shift.x, each.shift.y), strict=True)
        )
        across, down = (16 * x + 8 - left) / int(each.width), (16 * y + 8 - top) / int(each.height)
        if min(across, down) >= 0 and (across + down if each.points else max(across, down)) <= 1:
            level = 255 if each.category == "block" else 1
    return level


@pytest.mark.slow
def test_any_run_of_edits_gives_the_cells_that_the_last_version_alone_does():
    chance, side = random.Random(23), 36
    blank = [" " * side] * side
    crown = FreeShape(id="crown", name="", position=(16, 0), width=16, height=16)
    sheet = Sheet(art_path="assets/doll.png", art_resolution=(32, 48))
    trees = Tileset(id="trees", name="", sheet=sheet, tiles=(MapTile(place=(0, 0), shapes=(crown,)),))
    over = layer(*blank, name="collision", offset=(15, 2)), layer(*blank, name="trees")
    project = world("@" + "." * (side - 1), *["." * side] * (side - 1), over=over).put(trees)
    project = project.put(project.maps["here"].evolve(tilesets=("tiles", "trees"), object_layers=THINGS))
    shapes, water = MappingRow(looks_for=RowSubject.TILE_SHAPES), MappingRow(category="pond", level=1)
    versions = [mapped(project, WALLS, shapes, BLOCKS, water)]
    for step in range(40):
        project = chance.choice(versions[-3:])
        game_map, cell = project.maps["here"], (chance.randrange(28, side), chance.randrange(28, side))
        match chance.randrange(6):
            case 0:
                project = painted(project, {cell: pack_tile(1, place("*"))})
            case 1:
                project = painted(project, {cell: pack_tile(2, OrderedPair(0, 0))}, "trees")
            case 2:
                grid = game_map.overrides.with_cells({cell: pack_override(0)})
                project = project.put(game_map.swap(overrides=grid))
            case 3 if game_map.objects:
                project = project.put(remove_part(game_map, chance.choice(game_map.objects)))
            case _:
                size = chance.randrange(3, 6), chance.randrange(3, 6)
                new = thing(f"o{step}", (cell[0] - 3, cell[1] - 3), chance.choice(["block", "pond"]), size)
                new = new.evolve(shift=Point(x=chance.randrange(16), y=chance.randrange(16)))
                if chance.random() < 0.5:
                    new = new.evolve(
                        shape="polygon", points=(Point(), Point(x=new.width), Point(y=new.height))
                    )
                project = project.put(put_part(game_map, new))
        versions.append(project)
        game_map, near = project.maps["here"], range(24, side)
        wanted = [[_by_hand(game_map, x, y) for x in near] for y in near]
        assert [[ground_at(project, game_map, (x, y)).passability for x in near] for y in near] == wanted
        assert np.array_equal(ground_of(project, game_map)[24:, 24:] & 0xFF, wanted)


def test_a_stroke_leaves_other_chunks_and_other_maps_as_they_were():
    walls = layer(*["*" * 70] * 2, name="collision")
    project = world("@" + "." * 69, "." * 70, over=(walls,)).put(drawn_map("..", name="cave"))
    before = played(mapped(project, WALLS))
    after = played(painted(mapped(project, WALLS), {(40, 0): 0}))
    old, new = (each.maps["here"].overrides.bands[0] for each in (before, after))
    assert [one is other for one, other in zip(old, new, strict=True)] == [True, False, True]
    assert after.maps["cave"] is before.maps["cave"]


@pytest.mark.parametrize(
    ("meaning", "value", "edges"),
    [
        (Meaning.ONE_WAY, "Down", Edges.no_enter(S) | Edges.no_leave(N)),
        (Meaning.ENTER_FROM, "up,left", Edges.no_enter(S) | Edges.no_enter(E)),
        (Meaning.LEAVE_TO, "north east", Edges.no_leave(S) | Edges.no_leave(W)),
        (Meaning.FENCES, "right", Edges.fence(E)),
    ],
)
def test_sides_make_a_wall_a_ledge_and_join_the_marks_of_its_tiles(meaning, value, edges):
    project = having(world("@v"), thing("ledge", (1, 0), "block", way=value))
    project = mapped(project, BLOCKS, MappingRow(has_property="WAY", means=meaning))
    assert ground_at(project, project.maps["here"], (1, 0)) == (0, edges | Edges.NO_ENTER_SOUTH)


def test_class_defaults_and_a_tiles_properties_count_on_objects():
    project = world("@...")
    tiles = project.tilesets["tiles"]
    wet = tuple(
        tile.evolve(properties={"wet": True}) if tile.place == place("*") else tile for tile in tiles.tiles
    )
    pool = CustomClass(
        id="pool", name="Pool", fields=(ClassField(id="wet", name="wet", holds="yes_or_no", default=True),)
    )
    puddle = thing("c", (3, 0)).evolve(tile=TileChoice(tileset="tiles", place=place("*")))
    project = having(project, thing("a", (1, 0), "Pool"), thing("b", (2, 0), "Pool", wet=False), puddle)
    project = mapped(project, MappingRow(has_property="wet", value="true", level=1))

    def levels(project):
        return [ground_at(project, project.maps["here"], (x, 0)).passability for x in (1, 2, 3)]

    assert levels(project) == [0, 0, 0]
    assert levels(project.put(pool)) == [1, 0, 0]
    assert levels(project.put(pool, tiles.evolve(tiles=wet))) == [1, 0, 1]


def test_on_open_ground_a_wall_can_be_painted_where_there_was_no_tile():
    project = world("@  ", open_ground=True)
    assert Game(project).walk(E, E, E).at == (2, 0)
    assert not reachability(project).admits("here", OrderedPair(3, 0))
    assert Game(painted(project, {(2, 0): pack_tile(1, place("#"))}, "ground")).walk(E, E).at == (1, 0)


@pytest.mark.parametrize(
    ("pattern", "text", "read"),
    [
        ("go {map},{x},{y}", "Go  my town.tmx , 3,-4,0.3", {"map": "my town.tmx", "x": "3", "y": "-4"}),
        ("go {map}, {x}, {y}", "go a,12,34", {"map": "a", "x": "12", "y": "34"}),
        ("go {map},{x},{y}", "go a,3", None),
        ("go {map},{x},{y}", "go a,3,45b", None),
        ("go {map},{x},{y}", "ago a,3,4", None),
        ("*warp({x} {y}) {map}", "if open: warp(1 2) old mine", {"x": "1", "y": "2", "map": "old mine"}),
        ("{map}#{object}", "cave#Way in; fade", {"map": "cave", "object": "Way in"}),
        ("*a*a*a*{map}{object}b", "a" * 5000, None),
    ],
)
def test_a_pattern_reads_a_text(pattern, text, read):
    assert read_by(pattern, text) == read


def test_a_pattern_is_filled_in_as_its_example_is_and_a_bad_one_is_refused():
    values = {"map": "b.tmx", "x": "10", "y": "2"}
    assert filled_in("go {map},{x},{y}", values, "go a.tmx, 3,44,0.3") == "go b.tmx, 10,2,0.3"
    assert filled_in("go {map},{x},{y}*", values) == "go b.tmx,10,2"
    for pattern in ("{z}", "{x}{x}"):
        with pytest.raises(ValueError, match=r"\{[xz]\}"):
            checked_pattern(pattern)


@pytest.mark.slow
def test_a_door_follows_its_object_and_is_known_to_the_analyses():
    door = thing("gate", (1, 0), act1="say hello", act2="teleport maps/Cave_1.tmx,2,1,0.3")
    project = two_maps(door)
    game = Live(project).walk(E)
    assert (game.party.map_id, game.at) == ("cave", (2, 1))
    assert Game(stripped(project)).walk(E).party.map_id == "cave"
    assert [link[1:] for link in links_of(project)] == [(DoorEnd("here", (1, 0)), DoorEnd("cave", (2, 1)))]
    assert [hit.place.subject for hit in find_uses(project, InTable(Kind.MAP, "cave"))] == [
        OnMap("here", "gate")
    ]
    assert ("cave" in reachability(project).maps, find_problems(project)) == (True, [])
    moved = having(project, door.evolve(position=(0, 1), properties={"act9": "teleport cave,0,1"}))
    assert Game(moved).walk(E).party.map_id == "here"
    assert Game(moved).walk(S).at == (0, 1) and Game(moved).walk(S).party.map_id == "cave"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("teleport mine,1,1", "no map “mine”"),
        ("teleport cave,9,1", "outside"),
        ("teleport cave,1", "not fit"),
    ],
)
@pytest.mark.slow
def test_a_door_to_nowhere_is_a_problem_at_its_object(text, words):
    project = two_maps(thing("gate", (1, 0), act1=text))
    (problem,) = [each for each in find_problems(project) if each.code == "door-to-nowhere"]
    assert (problem.place[1:], words in problem.cause) == (("here", (1, 0), OnMap("here", "gate")), True)
    assert Game(project).walk(E, E).at == (2, 0)


@pytest.mark.parametrize(("cell", "rotation"), [((1, -1), 0), ((1, 0), 180)])
def test_a_door_just_past_the_edge_is_on_the_cell_along_it(cell, rotation):
    door = thing("gate", cell, act1="teleport cave,1,1").evolve(rotation=rotation)
    assert Game(two_maps(door)).walk(E).party.map_id == "cave"


@pytest.mark.slow
def test_a_door_onto_a_wall_is_an_error_only_if_the_party_can_get_to_it():
    door, rock = thing("gate", (3, 0), act1="teleport cave,1,1"), thing("rock", (1, 1), "block")
    for others, codes in (([], {"blocked-arrival"}), ([thing("wall", (1, 0), "block", (1, 2))], set())):
        project = mapped(having(two_maps(door, *others), rock, on="cave"), BLOCKS, TELEPORT)
        assert {each.code for each in find_problems(project) if each.is_error} == codes


def test_a_door_where_no_tile_is_painted_is_walked_into():
    project = painted(two_maps(thing("gate", (1, 0), act1="teleport cave,1,1")), {(1, 0): 0}, "ground")
    assert (Game(project).walk(E).party.map_id, "cave" in reachability(project).maps) == ("cave", True)


def test_a_door_in_a_wall_is_bumped_and_may_name_an_object_or_refer_to_one():
    named = MappingRow(means=Meaning.DOOR_BY_PROPERTIES, map_in="to", object_in="at")
    referring = MappingRow(means=Meaning.DOOR_BY_REFERENCE, found_in="exit")
    for row, stated in (
        (named, {"to": "cave", "at": "Spot"}),
        (referring, {"exit": ReferenceValue("cave", "spot")}),
    ):
        project = having(two_maps(thing("gate", (1, 0), "block", **stated)), thing("spot", (1, 1)), on="cave")
        game = Game(mapped(project, BLOCKS, row)).walk(E).wait(30)
        assert (game.party.map_id, game.at) == ("cave", (1, 1))
        joined = join(
            mapped(project, row), DoorEnd("here", OrderedPair(0, 1)), DoorEnd("cave", OrderedPair(0, 0))
        )
        assert Game(joined).walk(S).party.map_id == "cave"


def test_a_new_door_is_written_as_the_games_own_and_follows_its_map():
    usual = {"cond1": "is at player"}
    doors = [
        thing("a", (3, 0), "event", act1="teleport cave_1.tmx,0,0,0.3", cond2="is facing up", **usual),
        thing("b", (3, 1), "event", act1="teleport cave_1.tmx,1,0,0.3", **usual),
    ]
    document = Document(two_maps(*doors).put(drawn_map("...", "...", name="new").evolve(name="route")))
    document.commit(
        "", join(document.project, DoorEnd("here", OrderedPair(0, 1)), DoorEnd("new", OrderedPair(1, 0)))
    )
    here, route = document.project.maps["here"], document.project.maps["new"]
    assert (here.events, here.markers, route.events, route.markers) == ((),) * 4
    assert [each.name for each in route.object_layers] == ["Events"]
    assert [(each.category, each.properties) for each in (here.objects[-1], *route.objects)] == [
        ("event", {"act1": "teleport route.tmx,1,1,0.3", **usual}),
        ("event", {"act1": "teleport here.tmx,0,0,0.3", **usual}),
    ]
    document.commit("", document.project.put(route.evolve(name="path?")))
    frame = MapFrame(OrderedPair(5, 2), OrderedPair(2, 0))
    document.commit("", reframe(document.project, document.project.maps["new"], frame))
    assert document.project.maps["here"].objects[-1].properties["act1"] == "teleport path.tmx,3,1,0.3"


def facing_doors():
    out = thing("out", (3, 0), act1="teleport cave_1.tmx,0,0", cond2="is facing player,right")
    back = thing("back", (0, 0), size=(1, 2), act1="teleport here.tmx,3,0", cond2="is facing player,left")
    project = mapped(having(two_maps(out), back, on="cave"))
    (offered,) = suggestions(MappingSurvey(project))["Doors like this"]
    assert offered.row == TELEPORT.evolve(direction_in="cond*", direction_pattern="is facing player,{facing}")
    return mapped(project, offered.row)


def test_a_door_with_a_direction_is_walked_over_sideways_and_left_by_one_key():
    game = Game(facing_doors()).walk(S, E, E, E, N)
    assert (game.party.map_id, game.at) == ("here", (3, 0))
    assert (game.walk(E).wait(30).party.map_id, game.walk(S, N).at) == ("cave", (0, 0))
    assert (game.party.map_id, game.walk(W).wait(30).party.map_id, game.faults) == ("cave", "here", [])


def test_a_new_door_gets_the_way_into_it_unless_it_stands_in_the_open():
    project = join(facing_doors(), DoorEnd("here", OrderedPair(1, 1)), DoorEnd("cave", OrderedPair(1, 0)))
    new = [project.maps[key].objects[-1].properties["cond2"] for key in ("here", "cave")]
    assert new == ["is facing player,down", "is facing player,up"]
    project = facing_doors().put(drawn_map("...", "...", "...", name="field"))
    project = join(project, DoorEnd("here", OrderedPair(1, 1)), DoorEnd("field", OrderedPair(1, 1)))
    assert list(project.maps["field"].objects[-1].properties) == ["act1"]


def test_the_start_goes_along_with_its_object():
    hero, other = thing("hero", (1, 0), "spawn"), thing("other", (3, 0), "spawn")
    document = Document(having(world("@..."), hero, other))
    document.commit("", mapped(document.project, MappingRow(category="spawn", means=Meaning.START)))
    assert document.project.settings.start.position == (1, 0)
    document.commit("", having(document.project, hero, other.evolve(position=(0, 0))))
    assert document.project.settings.start.position == (1, 0)
    document.commit("", having(document.project, hero.evolve(position=(2, 0))))
    assert document.project.settings.start.position == (2, 0)


def test_rows_are_suggested_from_examples_and_their_matches_are_counted():
    doors = (
        thing("a", (1, 0), act10="teleport cave.tmx,1,1,0.3"),
        thing("b", (2, 0), act2="teleport mine,1,1"),
    )
    survey = MappingSurvey(mapped(two_maps(*doors, thing("c", (3, 0), to="cave", to_x=1, to_y=0))))
    offered = [each.row for each in suggestions(survey)["Doors like this"]]
    assert offered == [
        TELEPORT,
        MappingRow(means=Meaning.DOOR_BY_PROPERTIES, map_in="to", x_in="to_x", y_in="to_y"),
    ]
    assert survey.matches(TELEPORT).summary == "2 doors, 1 to nowhere"
    grass = MappingRow(looks_for=RowSubject.TILES, tile=TileChoice(tileset="tiles", place=place(".")))
    assert survey.matches(grass).summary == "1 tile on 14 cells"
    assert survey.matches(WALLS.evolve(layer="gr*")).summary == "14 cells on 2 layers"


def test_the_door_tool_writes_one_object_and_aims_it_anew():
    session = new_session(two_maps())
    for x in (1, 2):
        session.prompts.answers = [DoorEnd("cave", OrderedPair(x, 1))]
        editing.place(session, Tool.DOOR, OrderedPair(1, 0), OrderedPair(1, 2))
        (door,) = session.current_map.objects
        assert (door.properties, door.height) == ({"act1": f"teleport cave_1,{x},1"}, 32)
    assert (steps(session), session.project.maps["cave"].markers) == (["Add a door"] * 2, ())


def test_a_row_about_tiles_tells_how_many_cells_keep_its_passability():
    project = having(world("@~~~"), thing("rock", (2, 0), "block"))
    tile = TileChoice(tileset="tiles", place=place("~"))
    water = MappingRow(looks_for=RowSubject.TILES, tile=tile, level=1)
    survey, name = MappingSurvey(project), project.settings.level_name(1)
    assert survey.summary_among(water, (water,)) == "1 tile on 3 cells"
    assert survey.summary_among(water, (BLOCKS, water)) == f"1 tile on 3 cells, 2 of them {name}"
