import json
import random

import numpy as np
import pytest
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainterPath, QPolygonF

from editor.analysis.texts import player_texts
from editor.document.edits import object_edits
from editor.document.edits.layer_moves import grouped, next_place, put_layer, rows_of, ungrouped
from editor.document.edits.map_edits import put_part
from editor.document.edits.reframing import MapFrame, reframe
from editor.formats.shipping.contents import stripped
from editor.merging.values import merged
from editor.painting.object_index import ObjectIndex
from editor.painting.regions import Region
from editor.painting.stamping import put_things
from editor.painting.stamps import as_map, as_stamp
from editor.painting.surfaces import WholeSurface
from editor.render.picture import render_map
from engine.model.cells import FLIP_SHIFT
from engine.model.geometry import ORIGIN, Flip, OrderedPair
from engine.model.layer_tree import layer_fields
from engine.model.layers import ImageLayer, LayerGroup, ObjectLayer, ScrollFactor
from engine.model.maps import Map
from engine.model.objects import ImagePart, MapObject, ObjectText
from engine.scene.compose import Scene
from engine.scene.draw import Art, Rect, Text, Turned
from engine.scene.objects import anchored, outline
from engine.storage.migrations import migrated
from tests.worlds import Game, drawn_map, layer, world

CELL = OrderedPair(16, 16)
THINGS = ObjectLayer(id="things", name="Things", draw_order="as_listed")
IMAGE = ImagePart(art_path="assets/tiles.png", size=(16, 16))


def shape(key, x, y, **fields):
    return MapObject(id=key, name="", **{"layer": "things", **anchored(x, y, CELL), **fields})


def any_shape(dice, key):
    kind = dice.choice(["rectangle", "ellipse", "capsule", "polygon"])
    fields = {"width": dice.uniform(2, 40), "height": dice.uniform(2, 40)}
    if kind == "polygon":
        fields = {"points": [{"x": dice.uniform(-30, 30), "y": dice.uniform(-30, 30)} for _ in range(5)]}
    return shape(
        key, dice.uniform(0, 90), dice.uniform(0, 90), shape=kind, rotation=dice.uniform(-180, 180), **fields
    )


def spots_of(thing):
    return sorted((round(x, 3), round(y, 3)) for x, y in outline(thing, CELL))


@pytest.mark.slow
def test_the_index_finds_what_qt_finds_as_objects_come_go_and_change():
    dice, index, objects = random.Random(1), ObjectIndex(), []
    blank = drawn_map("..").evolve(object_layers=(THINGS.evolve(offset=(5, -3)),))
    for number in range(120):
        at = dice.randint(0, len(objects))
        objects[at : at + dice.choice([0, 0, 1, 2])] = [any_shape(dice, f"o{number}")]
        x, y, side = dice.uniform(0, 90), dice.uniform(0, 90), dice.uniform(1, 20)
        wanted = []
        for thing in objects:
            path = QPainterPath()
            path.addPolygon(QPolygonF([QPointF(x + 5, y - 3) for x, y in outline(thing, CELL)]))
            path.closeSubpath()
            wanted += [thing] * path.intersects(QRectF(x, y, side, side))
        assert index.touching(blank.swap(objects=tuple(objects)), (x, y, x + side, y + side)) == wanted


def test_flipping_and_turning_move_every_corner_as_a_mirror_and_a_wheel_would():
    dice = random.Random(2)
    for thing in (any_shape(dice, "a") for _ in range(20)):
        spots = outline(thing, CELL)
        for changed, wanted in (
            (object_edits.flipped(thing, CELL, (10, 20), True), [(20 - x, y) for x, y in spots]),
            (object_edits.flipped(thing, CELL, (10, 20), False), [(x, 40 - y) for x, y in spots]),
            (object_edits.rotated(thing, CELL, (10, 20), 90), [(30 - y, x + 10) for x, y in spots]),
        ):
            assert sum(spots_of(changed), ()) == pytest.approx(sum(sorted(wanted), ()), abs=0.01)


def test_objects_are_spaced_evenly_and_restacked_within_their_layer():
    things = [shape(key, x, 0, width=width) for key, x, width in (("a", 0, 10), ("b", 12, 20), ("c", 70, 5))]
    game_map = drawn_map("..").evolve(object_layers=(THINGS,), objects=(*things, shape("d", 0, 0, layer="x")))
    assert [spots_of(each)[0][0] for each in object_edits.distributed(game_map, things, 0)] == [0, 30, 70]
    for ids, upwards, fully, wanted in (
        ("a", True, False, "bacd"),
        ("a", True, True, "bcad"),
        ("bc", False, False, "bcad"),
    ):
        restacked = object_edits.restacked(game_map, set(ids), upwards, fully)
        assert "".join(thing.id for thing in restacked.objects) == wanted


def test_raising_a_layer_walks_through_groups_and_ungrouping_keeps_its_look():
    game_map = put_layer(drawn_map("..", over=[layer("  ", name="over")]), THINGS, None)
    game_map, group = grouped(game_map, THINGS)
    seen = []
    while place := next_place(game_map, game_map.layer("ground"), 1):
        game_map = put_layer(game_map, game_map.layer("ground"), place)
        seen.append(" ".join(f"{'>' * level}{each.name}" for each, level in rows_of(game_map, set())))
    assert seen == [
        "Group >Things ground over",
        "Group >Things >ground over",
        "Group >ground >Things over",
        "ground Group >Things over",
    ]
    assert put_layer(game_map, group, (THINGS, "over")) is game_map
    group = group.evolve(opacity=0.5, offset=(3, 0), parallax=ScrollFactor(x=2))
    (freed,) = ungrouped(put_part(game_map, group), group).object_layers
    assert (freed.group, freed.opacity, freed.offset, freed.parallax.x) == (None, 0.5, (3, 0), 2)


def test_groups_that_hold_each_other_do_no_harm():
    ring = LayerGroup(id="a", name="", group="b"), LayerGroup(id="b", name="", group="a")
    assert len(rows_of(drawn_map(".").evolve(groups=ring), set())) == 3


def test_the_game_scrolls_a_repeated_image_by_its_parallax_and_writes_a_text():
    project = world("." * 30 + "@" + "." * 30)
    sky = ImageLayer(
        id="sky", name="", image=IMAGE, size=(100, 100), repeat_across=True, parallax=ScrollFactor(x=0)
    )
    sign = shape("sign", 480, 0, shape="text", width=60, height=16, text=ObjectText(words="North"))
    here = project.maps["here"]
    project = project.put(here.evolve(objects=(sign,), **layer_fields([sky, *here.tiles, THINGS])))
    items = Scene().compose(project, Game(project).state, OrderedPair(320, 240)).items
    skies = [each.x for each in items if isinstance(each, Art) and each.batch.bounds.width == 100]
    assert skies == [-40, 60, 160, 260]  # one begins in the middle of the screen, wherever the party is
    assert [each.text for each in items if isinstance(each, Text)] == ["North"]


def test_format_1_keeps_its_pictures_among_its_layers_and_its_notes_from_players():
    project = world("@.", over=[layer("  ", name="pictures", offset=(2, 0)), layer(" #", name="top")])
    fields = json.loads(project.maps["here"].model_dump_json(exclude_defaults=True))
    picture = {"id": "p", "name": "", "position": [1, 0], "width": 16, "height": 16, "layer": "pictures"}
    note = {"id": "n", "name": "", "position": [0, 0], "shape": "text", "group": "Notes"}
    fields["objects"] = [
        picture | {"image": IMAGE.model_dump()},
        note | {"properties": {"text.text": "Hi", "a": 1}},
    ]
    game_map = Map.model_validate(migrated(Map, fields, 1))
    picture, note = game_map.objects
    assert [each.id for each in game_map.art_in_game()] == ["ground", "pictures", picture.layer, "top"]
    assert (game_map.any_layer(picture.layer).offset, note.text.words, note.properties) == (
        (2, 0),
        "Hi",
        {"a": 1},
    )


def test_resizing_takes_images_along_and_a_prefab_brings_its_object_layer(qapp):
    project = world("@.")
    sketch, roofs = ImageLayer(id="sketch", name="", image=IMAGE), THINGS.evolve(depth="above_actors")
    here = project.maps["here"].evolve(
        image_layers=(sketch,), object_layers=(roofs,), objects=(shape("a", 20, 4),)
    )
    grown = reframe(project.put(here), here, MapFrame(OrderedPair(4, 1), OrderedPair(2, 0))).maps["here"]
    assert (grown.image_layers[0].offset, spots_of(grown.objects[0])[0]) == ((32, 0), (52, 4))
    region = Region.of(Rect(0, 0, 2, 1))
    stamp = as_stamp(as_map(WholeSurface("").lift(project, here, region), CELL))
    there = put_things(project, drawn_map("..", name="there"), region, stamp, ORIGIN)
    assert there.any_layer(there.objects[0].layer).depth == "above_actors"
    assert render_map(project, there).width() == 32


@pytest.mark.parametrize("flip", list(map(Flip, range(8))))
def test_an_object_turns_with_the_tile_under_it(flip):
    project = world("..#", "@..")
    wall = shape("a", 32, 0, width=16, height=16)
    here = project.maps["here"].evolve(object_layers=(THINGS,), objects=(wall,))
    stamp = WholeSurface("").lift(project, here, Region.of(Rect(0, 0, 3, 2))).turned(flip)
    there = put_things(project, drawn_map(*["..."] * 3), Region.of(Rect(0, 0, *stamp.size)), stamp, ORIGIN)
    tiles = stamp.planes[-1].cells & (1 << FLIP_SHIFT) - 1
    ((row, column),) = np.argwhere(tiles == here.tiles[-1].cells.get(2, 0)).tolist()
    assert spots_of(there.objects[0])[::3] == [(column * 16, row * 16), (column * 16 + 16, row * 16 + 16)]


def test_a_text_is_translated_unless_its_layer_holds_notes():
    project = world("@.")
    notes = THINGS.evolve(id="notes", in_game=False)
    texts = [
        shape(f"on-{key}", 0, 0, shape="text", layer=key, text=ObjectText(words=key))
        for key in ("things", "notes")
    ]
    project = project.put(project.maps["here"].evolve(objects=texts, object_layers=(THINGS, notes)))
    assert {"things", "notes"} & {text.source for text in player_texts(project)} == {"things"}
    assert [thing.id for thing in stripped(project).maps["here"].objects] == ["on-things"]


def test_the_first_object_layers_of_two_designers_merge():
    base = drawn_map("..", over=[layer("  ", name="over")])
    sides = [put_layer(base, THINGS.evolve(id=key), (base.tiles[at], "over")) for at, key in enumerate("ab")]
    outcome = merged(base, *sides)
    assert outcome.is_clean
    assert [each.id for each in outcome.ours.all_layers] == ["ground", "a", "over", "b"]


def test_layers_that_two_designers_add_merge():
    base = put_layer(drawn_map(".."), THINGS, None)
    ours = put_layer(base, THINGS.evolve(id="ours"), (THINGS, "over"))
    theirs = put_layer(base, THINGS.evolve(id="theirs"), (THINGS, "over"))
    outcome = merged(base, ours, theirs)
    assert outcome.is_clean
    assert {each.id for each in outcome.ours.all_layers} == {"ground", "things", "ours", "theirs"}


def test_a_turned_text_is_turned_about_its_corner_in_the_game():
    def drawn(rotation):
        sign = shape("sign", 16, 0, shape="text", width=60, height=16, text=ObjectText(words="North"))
        here = project.maps["here"].evolve(objects=(sign.evolve(rotation=rotation),), object_layers=(THINGS,))
        items = Scene().compose(project.put(here), Game(project).state, OrderedPair(320, 240)).items
        return [each for each in items if isinstance(each, Text | Turned)]

    project = world("@..")
    (upright,) = drawn(0)
    assert drawn(90) == [Turned((upright,), upright.x, upright.y, 90)]
