"""A merge of maps, by our driver or by git's lines, puts all where both sides meant it, or is a conflict."""

import random
from collections import Counter

import pytest

from editor.document.edits.map_edits import place_layer, put_part, remove_part, with_cells
from editor.document.edits.reframing import MapFrame, reframe
from editor.document.edits.tileset_edits import without_tileset
from engine import OrderedPair, load
from engine.model.actors import Marker, Start
from engine.model.cells import pack_tile, unpack_tile
from engine.model.grid import Grid
from engine.model.maps import Layer
from engine.model.openings import StartingState
from tests.merge_oracle import by_lines, by_the_driver
from tests.team import Repository
from tests.worlds import as_text, drawn_map, npc, world

SIDE, SIGN = 9, OrderedPair(4, 4)
CELLS = [OrderedPair(x, y) for x in range(SIDE) for y in range(SIDE)]
PROJECT = world("@")


def reframed(game_map, size, shift, wrap=False):
    frame = MapFrame(OrderedPair(*size), OrderedPair(*shift), wrap)
    return reframe(PROJECT.put(game_map), game_map, frame).maps[game_map.id]


def paint(game_map, layer_id, cell, tileset, tile):
    if tileset not in game_map.tilesets:
        game_map = game_map.evolve(tilesets=(*game_map.tilesets, tileset))
    layer, packed = (
        game_map.layer(layer_id),
        pack_tile(game_map.tilesets.index(tileset) + 1, OrderedPair(tile, 0)),
    )
    return with_cells(game_map, layer, layer.cells.with_cells({cell: packed}))


def sea():
    """Mostly uniform, with two layers that are all but alike."""
    empty = tuple(Layer(id=key, name="Layer", cells=Grid.empty(SIDE, SIDE)) for key in ("a", "b"))
    game_map = drawn_map(
        *["~" * SIDE] * SIDE, over=empty, markers=(Marker(id="sign", name="", position=SIGN),)
    )
    game_map = game_map.evolve(actors=(npc((1, 1), name="fisher"), npc((7, 7), name="sailor")))
    return paint(paint(game_map, "a", (0, 0), "trees", 1), "a", (8, 8), "lava", 2)


def facts(game_map):
    """What a map says, with no slot and no order of lists."""
    said = {("layer", layer.id): True for layer in game_map.tiles}
    said |= {("thing", thing.id): thing.position for thing in (*game_map.actors, *game_map.markers)}
    for layer in game_map.tiles:
        for y in range(game_map.height):
            for x in range(game_map.width):
                if packed := layer.cells.get(x, y):
                    slot, place, _ = unpack_tile(packed)
                    said["tile", layer.id, (x, y)] = game_map.tilesets[slot - 1], place
    return said


def edited(game_map, chance, side):
    layer, cell, actor = chance.choice(game_map.tiles), chance.choice(CELLS), chance.choice(game_map.actors)
    match chance.choice(["paint", "paint", "paint", "add", "move", "drop", "reorder", "layer", "unlayer"]):
        case "paint":
            return paint(
                game_map, layer.id, cell, chance.choice(["trees", "lava", side]), chance.randrange(9)
            )
        case "add":
            return put_part(game_map, npc(cell, name=f"guard-{side}"))
        case "move":
            return put_part(game_map, actor.evolve(position=cell))
        case "drop":
            return without_tileset(game_map, chance.choice(["trees", "lava"]))
        case "reorder":
            return place_layer(game_map, layer, chance.randrange(3))
        case "layer":
            added = put_part(game_map, Layer(id=side, name="Layer", cells=Grid.empty(SIDE, SIDE)))
            return paint(added, side, cell, "lava", 3)
    return remove_part(game_map, layer)


def some_frame(chance):
    west, north, east, south = (chance.choice([0, 0, 0, 1, 3, -1, -2]) for _ in range(4))
    grown = ((SIDE + west + east, SIDE + north + south), (west, north), False)
    shifted = ((SIDE, SIDE), (west, north), chance.random() < 0.5)
    frame = chance.choice([None, None, grown, shifted])
    return None if frame and frame[:2] == ((SIDE, SIDE), (0, 0)) else frame


def carried(said, frame):
    """The facts after a frame, without those that it cuts off."""
    size, shift, wrap = frame or ((SIDE, SIDE), (0, 0), False)

    def moved(cell):
        cell = tuple((n + by) % SIDE if wrap else n + by for n, by in zip(cell, shift, strict=True))
        return cell if all(0 <= n < side for n, side in zip(cell, size, strict=True)) else None

    things = {key: moved(value) for key, value in said.items() if key[0] == "thing"}
    tiles = {(*key[:2], moved(key[2])): value for key, value in said.items() if key[0] == "tile"}
    kept = {key: value for key, value in (things | tiles).items() if value and key[-1]}
    return kept | {key: value for key, value in said.items() if key[0] == "layer"}


def verdict(seed, merge):
    chance, base = random.Random(seed), sea()
    drafts, frames = [], [some_frame(chance), some_frame(chance)]
    for side in ("ours", "theirs"):
        drafts.append(
            edited(edited(base, chance, side), chance, side) if seed % 2 else edited(base, chance, side)
        )
    sides = [reframed(draft, *frame) if frame else draft for draft, frame in zip(drafts, frames, strict=True)]
    if (merged := merge(base, *sides)) is None:
        return "conflict"
    sign = merged.markers[0].position
    frame = frames[0] or frames[1]
    if all(frames) and frames[0] != frames[1]:
        frame = merged.size, (sign.x - SIGN.x, sign.y - SIGN.y), False
    old, said, changes = facts(base), facts(merged), []
    for draft, own_frame in zip(drafts, frames, strict=True):
        new = facts(draft)
        changes.append({key: new.get(key) for key in {*old, *new} if old.get(key) != new.get(key)})
        for key, value in changes[-1].items():  # whatever a side added and kept itself is there
            if value and carried({key: value}, own_frame):
                wanted = carried({key: value}, frame)
                if not wanted or not wanted.items() <= said.items():
                    return "wrong"
    untouched = {key: value for key, value in old.items() if not any(key in each for each in changes)}
    erased = {key: old[key] for each in changes for key, value in each.items() if not value and key in old}
    cut = [key for key, value in untouched.items() if not all(carried({key: value}, each) for each in frames)]
    kept = carried({key: value for key, value in untouched.items() if key not in cut}, frame)
    added = carried({key: value for each in changes for key, value in each.items() if value}, frame)
    gone = carried(erased, frame).keys() - added.keys()
    right = (
        kept.items() <= said.items() and said.keys() <= kept.keys() | added.keys() and not gone & said.keys()
    )
    return "right" if right else "wrong"


@pytest.mark.slow
@pytest.mark.parametrize(("merge", "count", "least"), [(by_the_driver, 500, 250), (by_lines, 300, 15)])
def test_no_random_merge_is_wrong(merge, count, least):
    found = {seed: verdict(seed, merge) for seed in range(count)}
    assert [seed for seed, word in found.items() if word == "wrong"] == []
    assert Counter(found.values())["right"] >= least


def test_a_guard_stays_beside_the_sign_when_the_other_side_shifts_the_map():
    base = sea()
    merged = by_the_driver(
        base, reframed(base, (SIDE, SIDE), (0, -1)), put_part(base, npc((5, 4), name="guard"))
    )
    assert (merged.markers[0].position, merged.placements["guard"].position) == ((4, 3), (5, 3))


def test_a_uniform_map_that_grew_northwards_keeps_a_new_entity_on_its_island():
    base = drawn_map(*["~" * 20] * 10, "~" * 10 + "." + "~" * 9, *["~" * 20] * 9)
    merged = by_the_driver(base, put_part(base, npc((10, 10))), reframed(base, (20, 21), (0, 1)))
    x, y = merged.actors[0].position
    assert (y, as_text(merged)[y][x]) == (11, ".")


@pytest.mark.parametrize("rows", [("....~", "....~"), ("~...", "~...")])
def test_a_resize_or_shift_that_was_not_recorded_is_a_conflict(rows):
    base = drawn_map("...~", "...~", actors=(npc((0, 0)),))
    by_hand = drawn_map(*rows, actors=(npc((1, 0)),))
    assert by_the_driver(base, by_hand, put_part(base, npc((2, 1), name="guard"))) is None


def test_without_the_driver_different_rows_and_different_entities_still_merge():
    base = sea()
    ours = put_part(paint(base, "a", (2, 2), "trees", 4), npc((2, 1), name="fisher"))
    theirs = put_part(paint(base, "a", (2, 5), "lava", 5), npc((6, 7), name="sailor"))
    assert by_lines(base, ours, theirs) == by_the_driver(base, ours, theirs) is not None


@pytest.mark.slow
@pytest.mark.parametrize("driver", [True, False])
def test_a_start_and_a_starting_state_in_other_files_follow_a_shift_on_the_other_branch(tmp_path, driver):
    base = world("@...", "....").put(drawn_map("..~..", name="cave"))

    def grow(project):
        return reframe(project, project.maps["cave"], MapFrame(OrderedPair(8, 1), OrderedPair(3, 0)))

    def begin_there(project):
        there = Start(map="cave", position=(1, 0))
        return project.with_settings(start=there).put(StartingState(id="s", name="S", place=there))

    repository = Repository(tmp_path, base, driver)
    assert repository.merge(grow, begin_there).returncode == 0
    merged = load(repository.root)
    assert merged.settings.start.position == merged.starting_states["s"].place.position == (4, 0)
    repository.commit(grow)
    assert load(repository.root).settings.start.position == (7, 0)
