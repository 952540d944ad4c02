from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.analysis.checks import find_problems
from editor.analysis.transfers import MapLink, links_of, one_for_each_exit
from editor.analysis.world_layout.layout import LayoutMemory, dragged, lay_out
from editor.document.document import Document
from editor.document.edits import folders
from editor.document.edits.cell_replacing import LevelReplacement, TileReplacement, count_in, replace_in
from editor.document.edits.copies import duplicate_map
from editor.document.edits.doors import DoorEnd, add_two_way_door
from editor.document.edits.layer_edits import duplicate_layer, merge_down, merge_losses
from editor.document.edits.map_edits import new_map, things_on
from editor.document.edits.record_edits import delete_record
from editor.document.edits.reframing import MapFrame, cut_off, reframe
from engine import OrderedPair
from engine.commands.dialogue import Say
from engine.commands.party import Transfer
from engine.model.actors import Marker
from engine.model.cells import pack_override, pack_tile
from engine.model.fields import Kind
from engine.model.geometry import Edges, Flip
from engine.model.grid import Grid
from engine.model.ground import ground_at
from engine.model.maps import WorldPlace
from engine.model.prefabs import Prefab
from engine.model.references import uses
from engine.model.tiles import TileChoice
from engine.rules.entities.intelligences import Follow, Patrol
from tests.strategies import SIDE, cells, projects
from tests.worlds import E, Game, N, S, as_text, drawn_map, event, layer, npc, place, png, sheet_image, world


def frame(size, shift, wrap=False):
    return MapFrame(OrderedPair(*size), OrderedPair(*shift), wrap)


@pytest.mark.slow
@given(projects(), st.tuples(st.integers(1, 70), st.integers(1, 70)), cells, st.booleans())
def test_reframing_moves_every_cell_and_thing_alike_and_counts_the_rest(project, size, shift, wrap):
    old = project.maps["here"]
    given = frame((SIDE, SIDE) if wrap else size, (shift.x - 20, shift.y - 20), wrap)
    after = reframe(project, old, given)
    new, lost = after.maps["here"], cut_off(project, old, given)
    every = [OrderedPair(x, y) for x in range(SIDE) for y in range(SIDE)]
    for cell in filter(given.keeps, every[::7]):
        assert ground_at(after, new, given.place(cell)) == ground_at(project, old, cell)
    gone = [cell for cell in every if not given.keeps(cell)]
    assert lost.tiles == sum(bool(each.cells.get(*cell)) for each in old.tiles for cell in gone)
    kept = [(t.id, given.place(t.position)) for t in things_on(old) if t not in lost.things]
    assert [(thing.id, thing.position) for thing in things_on(new)] == kept
    assert all(thing.position in gone for thing in lost.things)


def test_cropping_brings_a_cut_off_start_and_route_to_the_nearest_cell():
    project = world("@.#~", "....", actors=(npc((2, 1), Patrol(route=((0, 1), (3, 0)))),))
    after = reframe(project, project.maps["here"], frame((2, 2), (-2, 0)))
    assert cut_off(project, project.maps["here"], frame((2, 2), (-2, 0))).start
    assert (as_text(after.maps["here"]), after.settings.start.position) == (["#~", ".."], (0, 0))
    assert after.maps["here"].actors[0].pages[0].control.route == ((0, 1), (1, 0))


def test_a_duplicate_refers_to_its_own_things_and_still_to_other_maps():
    project = world(
        "@..",
        actors=(npc((1, 0), name="cat"), npc((2, 0), Follow(leader="cat"), name="dog")),
        markers=(Marker(id="own", name="Own", position=(0, 0)),),
        events=(
            event((1, 0), "enter", Transfer(marker="own"), Transfer(marker="far"), Say(text="{entity:cat}")),
        ),
    ).put(drawn_map(".", name="there", markers=(Marker(id="far", name="Far", position=(0, 0)),)))
    copy = duplicate_map(project, project.maps["here"])
    (cat, _), (own,) = copy.actors, copy.markers
    assert [use.target for use in uses(copy)] == ["tiles", cat.id, own.id, "far", cat.id]
    assert not {thing.id for thing in things_on(copy)} & {
        thing.id for thing in things_on(project.maps["here"])
    }
    assert (copy.name, [p.code for p in find_problems(project.put(copy))]) == ("here 2", ["unreachable-map"])


def test_layers_are_duplicated_and_merged():
    game_map = world("@# ", over=[layer(" **", name="over", opacity=0.5)]).maps["here"]
    lower, upper = game_map.tiles
    assert merge_losses(upper, lower) == [
        "A cell holds one tile, so “ground” will lose 1 tile.",
        "The tiles of “over” will take the opacity of “ground”.",
    ]
    merged = merge_down(game_map, upper, lower)
    assert ([each.id for each in merged.tiles], as_text(merged)) == (["ground"], [".**"])
    doubled, copy = duplicate_layer(game_map, lower)
    assert ([each.name for each in doubled.tiles], copy.cells) == (
        ["ground", "ground 2", "over"],
        lower.cells,
    )


def test_a_tile_is_counted_and_replaced_on_all_maps_and_prefabs_with_its_flips():
    project = world("@##", over=[layer("#  ", name="over", locked=True)])
    flipped = drawn_map("..", name="there")
    cells = flipped.tiles[0].cells.with_cells({(0, 0): pack_tile(1, place("#"), Flip.VERTICAL)})
    project = project.put(
        flipped.evolve(tiles=(flipped.tiles[0].evolve(cells=cells),)),
        drawn_map("~", name="untouched"),
        Prefab(id="wall", name="Wall", content=drawn_map("#")),
        project.tilesets["tiles"].evolve(id="other"),
    )
    swap = TileReplacement(
        TileChoice(tileset="tiles", place=place("#")), TileChoice(tileset="other", place=place("="))
    )
    counts = count_in([*project.maps.values(), *project.prefabs.values()], swap)
    assert [(holder.id, count) for holder, count in counts] == [("here", 3), ("there", 1), ("wall", 1)]
    after = replace_in(project, [holder for holder, _ in counts], swap)
    assert after.maps["there"].tiles[0].cells.get(0, 0) == pack_tile(2, place("="), Flip.VERTICAL)
    assert (as_text(after.maps["here"]), as_text(after.prefabs["wall"].content)) == ([".=="], ["="])


def test_a_painted_level_is_replaced_and_its_edges_stay():
    painted = {(0, 0): pack_override(1, Edges.NO_ENTER_EAST), (1, 0): pack_override(2)}
    project = world("@.~", overrides=Grid.empty(3, 1).with_cells(painted))
    after = replace_in(project, [project.maps["here"]], LevelReplacement(1, 3))
    assert [ground_at(after, after.maps["here"], (x, 0)) for x in range(3)] == [
        (3, Edges.NO_ENTER_EAST),
        (2, 0),
        (1, 0),
    ]


def test_a_prefab_may_refer_to_its_own_marker_and_loses_a_deleted_tileset():
    door = event((0, 0), "enter", Transfer(marker="step"), Transfer(marker="gone"), name="door")
    content = drawn_map("#", events=(door,), markers=(Marker(id="step", name="Step", position=(0, 0)),))
    project = world("@").put(Prefab(id="hut", name="Hut", content=content.evolve(name="")))
    assert [p.message for p in find_problems(project)] == [
        "Prefab Hut › door › Transfer: its marker no longer exists"
    ]
    assert as_text(delete_record(project, Kind.TILESET, "tiles").prefabs["hut"].content) == [" "]


def test_a_two_way_door_is_walked_there_and_back():
    project = world("###", ".@.").put(drawn_map("...", "...", "#.#", name="room"))
    project = add_two_way_door(
        project, DoorEnd("here", OrderedPair(1, 0)), DoorEnd("room", OrderedPair(1, 2))
    )
    game = Game(project).walk(N).wait(30)
    assert (game.party.map_id, game.at, game.party.facing) == ("room", (1, 1), N)
    game.walk(S).wait(30)
    assert (game.party.map_id, game.at, game.party.facing) == ("here", (1, 1), S)
    assert (find_problems(project), game.walk(E).at) == ([], (2, 1))


def test_links_cover_doors_entities_tiles_and_dead_ends():
    project = world(
        "@.L",
        events=(event((0, 0), "enter", Transfer(marker="gone")),),
        actors=(npc((1, 0), script=(Transfer(marker="far"),)),),
    ).put(drawn_map("..", name="there", markers=(Marker(id="far", name="Far", position=(1, 0)),)))
    project = project.put(project.events["lava"].evolve(script=(Transfer(marker="far"),)))
    assert sorted((link.start.cell.x, link.goal) for link in links_of(project)) == [
        (0, None),
        (1, DoorEnd("there", (1, 0))),
        (2, DoorEnd("there", (1, 0))),
    ]


@pytest.mark.slow
@given(st.lists(st.tuples(st.integers(1, 90), st.integers(1, 90)), max_size=12), st.integers(-900, 900))
def test_no_two_maps_overlap_in_the_world_and_imported_worlds_hold_together(sizes, shift):
    pair = [new_map("w", 4, 4).evolve(world=WorldPlace(world="w", position=(x, -9))) for x in (-64, 0)]
    project = world("@").put(*pair, *(new_map("m", *size) for size in sizes))
    places = lay_out(project, [])
    assert places[pair[1].id] == places[pair[0].id].moved(64, 0)
    project = project.put(dragged(project.maps["here"], places["here"], OrderedPair(shift, 40)))
    after = lay_out(project, [])
    assert after["here"] == places["here"].moved(shift, 40)
    assert not any(one.clipped(other) for one, other in combinations(after.values(), 2))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [("Town", "Old/Town", ["Old/Town", "Old/Town/Inn", "Towns"]), ("Town", "", ["", "Inn", "Towns"])],
)
def test_a_folder_moves_with_what_is_in_it(old, new, expected):
    project = world("@").put(
        *(drawn_map(".", name=n, folder=f) for n, f in zip("abc", ("Town", "Town/Inn", "Towns"), strict=True))
    )
    assert [folders.move_folder(project, old, new).maps[key].folder for key in "abc"] == expected


def test_art_from_disk_reaches_every_version_and_is_no_edit(tmp_path):
    document = Document(world("@"))
    document.commit("First", document.project.with_settings(name="a"))
    document.save(tmp_path)
    document.commit(
        "Own art", document.project.evolve(assets=document.project.assets.set("assets/doll.png", b"mine"))
    )
    document.undo()
    document.adopt_assets({"assets/tiles.png": b"new", "assets/doll.png": None})
    seen = [(dict(document.project.assets), document.modified)]
    for steps in (0, 2):
        document.go_to(steps)
        seen.append((dict(document.project.assets), document.modified))
    new = {"assets/tiles.png": b"new"}
    assert seen == [(new, False), (new, True), (new | {"assets/doll.png": b"mine"}, True)]


def test_tiles_beyond_a_sheet_that_shrank_are_a_problem():
    project = world("@L")
    smaller = project.evolve(
        assets=project.assets.set("assets/tiles.png", png(sheet_image().crop((0, 0, 112, 16))))
    )
    erased = smaller.put(drawn_map(".."))
    codes = [
        [problem.code for problem in find_problems(each)] for each in (project, smaller, erased, smaller)
    ]
    assert codes == [[], ["tile-off-sheet"]] * 2


def test_an_imported_world_holds_still_while_one_of_its_maps_is_dragged():
    left, right = (new_map("w", 4, 4).evolve(world=WorldPlace(world="w", position=(x, 0))) for x in (0, 64))
    project, memory = world("@").put(left, right), LayoutMemory()
    before = lay_out(project, [], memory)
    after = lay_out(project.put(dragged(left, before[left.id], OrderedPair(-48, 0))), [], memory)
    assert after == before | {left.id: before[left.id].moved(-48, 0)}


def test_a_wide_exit_counts_once_and_doors_apart_or_to_other_places_each():
    inn, cellar = DoorEnd("inn", OrderedPair(0, 0)), DoorEnd("cellar", OrderedPair(0, 0))
    doors = [(2, inn), (0, inn), (1, inn), (3, cellar), (5, inn)]
    kept = one_for_each_exit(MapLink("Door", DoorEnd("here", OrderedPair(x, 0)), goal) for x, goal in doors)
    assert sorted((link.start.cell.x, link.goal) for link in kept) == [(1, inn), (3, cellar), (5, inn)]
