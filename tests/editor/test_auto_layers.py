"""With the layers left to the editor, what is painted is seen. The pixels that are drawn are the judge."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
from PIL import Image

from editor.document.edits.map_edits import new_layer, new_map
from editor.painting.auto_layers import AutoLayer
from editor.painting.inks import PatternInk, TerrainInk
from editor.painting.layer_stack import without_unseen_erasing
from editor.painting.regions import Region
from editor.painting.stamps import Plane, SourceLayer, Stamp, as_map, as_stamp
from editor.painting.surfaces import RefusedError, TileSurface, WholeSurface
from editor.painting.terrain_sets import Terrain
from editor.render.picture import render_map
from engine import OrderedPair
from engine.model.cells import pack_tile
from engine.model.layers import ImageLayer
from engine.model.maps import Depth
from engine.model.objects import ImagePart
from engine.model.tiles import EDGE_SHAPES, TerrainKind, TerrainSet, TerrainTile, marks_for
from engine.scene.draw import Rect
from tests.worlds import png, world

SIDE = 4
GREY, GREEN, PINK, BLUE = (90, 90, 90), (0, 200, 0), (255, 0, 255), (0, 0, 220)
WHOLE, MIDDLE = (0, 0, 16, 16), (4, 4, 12, 12)
# What maps are made of: two solid tiles, two halves and a speck. Then what is painted: solid and see-through.
ART = [(GREY, WHOLE), (GREEN, WHOLE), (GREY, (0, 0, 8, 16)), (GREY, (8, 0, 16, 16)), (GREY, (0, 0, 4, 4))]
ART += [(PINK, WHOLE), (PINK, (0, 0, 16, 15))]
WALL, GRASS, LEFT, RIGHT, SPECK, SOLID, CLEAR = (pack_tile(1, OrderedPair(x, 0)) for x in range(7))
NAMES = ("Ground", "Ground", "Objects", "objects 2", "Overhead", "Tile Layer 1", "", "Земля", "<b>")
WATER = Terrain("tiles", 0, 1)


@cache
def project():
    sheet = Image.new("RGBA", (16 * 16, 32))
    for number, (colour, (left, top, right, bottom)) in enumerate(ART):
        sheet.paste((*colour, 255), (16 * number + left, top, 16 * number + right, bottom))
    sheet.paste((*BLUE, 255), (0, 16, 16 * 16, 32))
    tiles = [TerrainTile(place=(n, 1), around=marks_for(s, 1), centre=1) for n, s in enumerate(EDGE_SHAPES)]
    water = TerrainSet(name="Water", matches="edge", kinds=[TerrainKind(name="Water")], tiles=tiles)
    plain = world("@").evolve(assets={"assets/tiles.png": png(sheet)})
    return plain.put(plain.tilesets["tiles"].evolve(terrains=(water,), tiles=()))


def layer(name, tiles, **fields):
    made = new_layer(name, SIDE, SIDE).evolve(**fields)
    everywhere = dict.fromkeys(product(range(SIDE), repeat=2), tiles) if isinstance(tiles, int) else tiles
    return made.evolve(cells=made.cells.with_cells(everywhere))


def map_of(*layers):
    return new_map("m", SIDE, SIDE).evolve(tilesets=("tiles",), tiles=layers)


def random_map(chance):
    def random_layer():
        tiles = {
            cell: chance.choice((0, 0, 0, WALL, GRASS, LEFT, RIGHT, SPECK))
            for cell in product(range(SIDE), repeat=2)
        }
        return layer(
            chance.choice(NAMES),
            tiles,
            depth=chance.choices(list(Depth), (5, 1, 1))[0],
            locked=chance.random() < 0.25,
            visible=(visible := chance.random() < 0.8),
            in_game=visible,
        )

    return map_of(layer("Base", {}), *(random_layer() for _ in range(chance.randint(0, 7))))


def pixels(game_map):
    image = render_map(project(), game_map, tiles_only=True)
    rows = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8)
    return rows.reshape(SIDE, 16, SIDE, 16, 4)[..., 2::-1].swapaxes(1, 2)


def stamp_of(*planes):
    blocks = (
        Plane(np.array([[tile]], np.uint32), home and SourceLayer("far", *home)) for tile, home in planes
    )
    return Stamp(OrderedPair(1, 1), tuple(blocks), ("tiles",))


def dab(game_map, ink, x, y, width=1):
    return ink.lay(project(), game_map, Region.of(Rect(x, y, width, 1)), OrderedPair(x, y))


INKS = {
    "solid": (PatternInk(AutoLayer(), stamp_of((SOLID, None))), PINK),
    "fill": (PatternInk(AutoLayer(keeps_details=True), stamp_of((SOLID, None))), PINK),
    "see-through": (PatternInk(AutoLayer(see_through=True), stamp_of((CLEAR, None))), PINK),
    "terrain": (TerrainInk(AutoLayer(), WATER), BLUE),
    "see-through terrain": (TerrainInk(AutoLayer(see_through=True), WATER), BLUE),
    "prefab": (
        PatternInk(
            AutoLayer(),
            stamp_of((GRASS, ("Ground", Depth.BELOW_ACTORS)), (CLEAR, ("Objects", Depth.BELOW_ACTORS))),
        ),
        PINK,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", INKS)
def test_a_dab_is_seen_on_any_map_and_touches_no_closed_layer_or_other_cell(qapp, name):
    (ink, colour), chance = INKS[name], Random(name)
    for _ in range(80):
        before, x, y = random_map(chance), chance.randrange(SIDE), chance.randrange(SIDE)
        after = dab(before, ink, x, y)
        old, new = pixels(before), pixels(after)
        assert (new[y, x] == colour).all(-1).mean() > 0.3
        assert np.argwhere((old != new).any((2, 3, 4))).tolist() == [[y, x]]
        assert all(after.layer(each.id) == each for each in before.tiles if each.locked or not each.visible)
        assert len(dab(after, ink, x, y).tiles) == len(after.tiles)


def test_a_solid_tile_replaces_the_ground_that_is_seen_with_its_details(qapp):
    before = map_of(layer("a", GRASS), layer("b", {(0, 0): WALL}), layer("c", SPECK))
    after = dab(before, INKS["solid"][0], 0, 0, width=2)
    assert [[each.cells.get(x, 0) for x in range(3)] for each in after.tiles] == [
        [GRASS, SOLID, GRASS],
        [SOLID, 0, 0],
        [0, 0, SPECK],
    ]
    assert dab(before, INKS["fill"][0], 0, 0).tiles[2] == before.tiles[2]


def test_a_stroke_that_is_partly_in_the_open_passes_under_a_house():
    before = map_of(layer("a", GRASS), layer("b", {}), layer("Objects", {(1, 0): WALL}))
    after = dab(before, INKS["solid"][0], 0, 0, width=2)
    assert (after.tiles[0].cells.get(1, 0), after.tiles[2]) == (SOLID, before.tiles[2])


def test_a_terrain_joins_its_like_on_another_layer():
    flat = dab(map_of(layer("a", GRASS)), TerrainInk(AutoLayer(), WATER), 1, 1, width=2).tiles[0].cells
    before = map_of(layer("a", GRASS), layer("b", {}))
    before = dab(before, TerrainInk(before.tiles[1].id, WATER), 1, 1)
    lower, upper = dab(before, TerrainInk(AutoLayer(), WATER), 2, 1).tiles
    assert (upper.cells.get(1, 1), lower.cells.get(2, 1)) == (flat.get(1, 1), flat.get(2, 1))


def test_a_dab_on_a_picture_goes_over_it(qapp):
    image = ImagePart(art_path="assets/tiles.png", size=(16, 16))
    backdrop = ImageLayer(id="backdrop", name="Backdrop", image=image, size=(64, 64))
    after = dab(map_of(layer("Ground", {})).evolve(image_layers=(backdrop,)), INKS["solid"][0], 1, 1)
    assert render_map(project(), after).pixelColor(24, 24).getRgb()[:3] == PINK


def test_what_is_not_drawn_in_the_game_takes_no_tile():
    before = map_of(layer("Ground", GRASS), layer("Collision", WALL, in_game=False))
    after = dab(before, INKS["solid"][0], 0, 0)
    assert (after.tiles[0].cells.get(0, 0), after.tiles[1]) == (SOLID, before.tiles[1])


def test_the_eraser_takes_nothing_from_under_a_locked_layer():
    before = map_of(layer("a", GRASS), layer("Lid", {(0, 0): WALL}, locked=True))

    def erased(area):
        after = TileSurface(before.tiles[0].id).erase(before, Region.of(area))
        return without_unseen_erasing(project(), before, after, area)

    assert [erased(Rect(0, 0, 2, 1)).tiles[0].cells.get(x, 0) for x in range(2)] == [GRASS, 0]
    with pytest.raises(RefusedError, match="“Lid” is locked"):
        erased(Rect(0, 0, 1, 1))


def test_objects_that_were_put_among_the_actors_still_get_the_trees():
    before = map_of(layer("Ground", GRASS), layer("Objects", {}, depth=Depth.AMONG_ACTORS))
    for name in ("see-through", "prefab"):
        assert [each.cells.get(0, 0) for each in dab(before, INKS[name][0], 0, 0).tiles] == [GRASS, CLEAR]


@pytest.mark.parametrize("choice", [AutoLayer(), "a chosen layer"])
def test_shadows_and_invisible_walls_stay_what_they_are_on_another_map(choice):
    source = map_of(layer("Shadow", WALL, opacity=0.3), layer("Collision", WALL, in_game=False))
    stamp = as_stamp(as_map(WholeSurface("").lift(project(), source, Region.of(Rect(0, 0, 1, 1))), (16, 16)))
    after = map_of(layer("Ground", GRASS), layer("Objects", {}))
    for x in range(2):
        after = dab(after, PatternInk(choice, stamp), x, 0)
    added = [(e.name, e.opacity, e.in_game) for e in after.tiles if e.cells.get(1, 0) == WALL]
    assert (sorted(added), len(after.tiles)) == ([("Collision", 1, False), ("Shadow", 0.3, True)], 4)
