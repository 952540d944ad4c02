"""Imported maps go back into their own text, with the edits and nothing else."""

import itertools
import json
import random
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from editor.document.blocks import read_whole, write_block
from editor.document.document import Document
from editor.document.edits.map_edits import new_layer, new_map, put_part, with_cells, with_layers
from editor.document.edits.reframing import MapFrame, reframe
from editor.document.edits.tileset_edits import put_tiles
from editor.formats.exporting import export_folder
from editor.formats.importing.again import Updating
from editor.formats.importing.finishing import finish_import
from editor.formats.importing.guesses import guess
from editor.formats.importing.properties import first_cell
from editor.formats.reading import read_all
from editor.formats.shipping.contents import stripped
from editor.media.assets import KEPT_SOURCES
from engine.model.actors import Marker
from engine.model.cells import pack_tile
from engine.model.geometry import Flip, OrderedPair
from engine.model.maps import WorldPlace
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.settings import Settings
from engine.model.values import ClassValue, ColourValue
from engine.scene.draw import Rect
from tests.formats.test_ldtk import DEFINITIONS, level, tile
from tests.formats.test_ldtk import layer as ldtk_layer
from tests.formats.tiled_by_hand import COLUMNS, Dialect, read_map, write_map, write_tileset

EMPTY = Project.empty(Settings(name="Game"))
CELLS = ("csv", "elements", "", "zlib", "gzip", "zstd")
LOOKS = (("\n", " ", "utf-8"), ("\r\n", "\t", "utf-8-sig"), ("\n", "    ", "utf-16"))
DIALECTS = [
    Dialect(*kind, *LOOKS[number % 3])
    for number, kind in enumerate(itertools.product(("tmx", "tmj"), CELLS, (False, True)))
]


def imported(*paths, into=EMPTY, updating=Updating.NONE):
    staged = read_all(into, paths, updating=updating)
    assert not staged.report.refused
    return finish_import(staged, guess(staged)).project


def named(table, name):
    return next(each for each in table.values() if each.name == name)


def painted(game_map, layer, cell, tileset_id, number, flip=0):
    if tileset_id not in game_map.tilesets:
        game_map = game_map.swap(tilesets=(*game_map.tilesets, tileset_id))
    place = OrderedPair(number % COLUMNS, number // COLUMNS)
    value = pack_tile(game_map.tilesets.index(tileset_id) + 1, place, Flip(flip))
    return with_cells(
        game_map, layer, write_block(layer.cells, Rect(*cell, 1, 1), np.array([[value]], np.uint32))
    )


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def changed_lines(old, new, encoding="utf-8"):
    pairs = zip(old.decode(encoding).split("\n"), new.decode(encoding).split("\n"), strict=True)
    return [(before.strip(), after.strip()) for before, after in pairs if before != after]


@pytest.mark.parametrize("dialect", DIALECTS, ids=lambda each: "-".join(map(str, each[:3])))
def test_an_unedited_file_is_the_same_and_a_painted_cell_is_one_line(tmp_path, dialect):
    file = write_map(tmp_path / f"game/maps/Old Town.{dialect.syntax}", dialect, "../art")
    project = imported(file.parent)
    export_folder(project, "tiled", tmp_path / "out")
    assert files_in(tmp_path / "out") == files_in(tmp_path / "game")

    town = named(project.maps, "Old Town")
    town = painted(town, town.tiles[0], (1, 1), named(project.tilesets, "stone").id, 5)
    export_folder(project.put(town), "tiled", tmp_path / "out")
    written = tmp_path / "out/maps" / file.name
    assert len(changed_lines(file.read_bytes(), written.read_bytes(), dialect.encoding)) == 1
    assert read_map(written)["layers"][0]["cells"][first_cell(town).x + 1, 1] == ("stone", 5, 0)


def flat(layers):
    return [each for layer in layers for each in (layer, *flat(layer["layers"]))]


class Editing:
    """Makes each edit twice: in the project, and in what the other reader gave."""

    def __init__(self, dice, project, expected, infinite):
        self.dice, self.project, self.expected, self.infinite = dice, project, expected, infinite
        self.key = named(project.maps, "town").id
        self.left, self.top = first_cell(self.map)
        self.twins = dict(
            zip((layer.id for layer in self.map.all_layers), flat(expected["layers"]), strict=True)
        )
        things = (thing for layer in flat(expected["layers"]) for thing in layer["objects"])
        self.twins |= dict(zip((thing.id for thing in self.map.objects), things, strict=True))
        self.count = itertools.count()

    @property
    def map(self):
        return self.project.maps[self.key]

    def put(self, game_map):
        self.project = self.project.put(game_map)

    def paint(self):
        layer, name = self.dice.choice(self.map.tiles), self.dice.choice(("grass", "stone", "lava"))
        x, y, number, flip = map(self.dice.randrange, (*self.map.size, 8, 8))
        self.put(painted(self.map, layer, (x, y), named(self.project.tilesets, name).id, number, flip))
        self.twins[layer.id]["cells"][x + self.left, y + self.top] = name, number, flip

    def change_layer(self):
        layer, name = self.dice.choice(self.map.all_layers), self.dice.choice(('<"&>', "Üben 山", "a/b"))
        changed = layer.evolve(name=name, opacity=self.dice.choice((1, 0.25)))
        self.put(with_layers(self.map, [changed if each is layer else each for each in self.map.all_layers]))
        self.twins[layer.id] |= {"name": name, "opacity": changed.opacity}

    def add_layer(self):
        layer = new_layer("New", *self.map.size)
        self.put(with_layers(self.map, [layer, *self.map.all_layers]))
        self.twins[layer.id] = {
            "id": None,
            "name": "New",
            "secret": None,
            "properties": {},
            "type": "tilelayer",
        }
        self.twins[layer.id] |= {"opacity": 1, "cells": {}, "objects": [], "layers": []}
        self.expected["layers"].insert(0, self.twins[layer.id])

    def _take_out(self, key, name):
        for holder in (self.expected, *flat(self.expected["layers"])):
            holder[name] = [each for each in holder.get(name, ()) if each is not self.twins[key]]
        self.expected.pop("objects", None)

    def move_or_delete_layer(self):
        layer, keeps = self.dice.choice(self.map.tiles), len(self.map.tiles) == 1 or self.dice.random() < 0.7
        others = [each for each in self.map.all_layers if each is not layer]
        self.put(with_layers(self.map, others + [layer.evolve(group=None)] * keeps))
        self._take_out(layer.id, "layers")
        self.expected["layers"] += [self.twins[layer.id]] * keeps

    def add_object(self):
        layer, key = self.dice.choice(self.map.object_layers), f"new-{next(self.count)}"
        self.put(put_part(self.map, MapObject(id=key, name=key, position=(1, 2), layer=layer.id, width=8)))
        place = {"x": 16 * (1 + self.left), "y": 16 * (2 + self.top)}
        self.twins[key] = {"id": None, "name": key, "secret": None, "properties": {}, **place}
        self.twins[layer.id]["objects"].append(self.twins[key])

    def change_object(self):
        thing, layer = self.dice.choice(self.map.objects), self.dice.choice(self.map.object_layers)
        keeps = len(self.map.objects) == 1 or self.dice.random() < 0.8
        changes = {"position": (thing.position.x + 1, thing.position.y), "layer": layer.id}
        moved = thing.evolve(**changes, properties=thing.properties.set("weight", 3))
        self.put(
            self.map.evolve(
                objects=[each for each in self.map.objects if each is not thing] + [moved] * keeps
            )
        )
        self._take_out(thing.id, "objects")
        self.twins[thing.id]["x"] += 16
        self.twins[thing.id]["properties"]["weight"] = "int", "3"
        self.twins[layer.id]["objects"] += [self.twins[thing.id]] * keeps

    def change_property(self):
        name, value = self.dice.choice(
            (("sky", ColourValue("#ff00ff00")), ("tale", "two\n<lines>"), ("added", "x"), ("tale", None))
        )
        own, expected = self.map.properties, self.expected["properties"]
        self.put(self.map.evolve(properties=own.set(name, value) if value else own.without(name)))
        kind, _ = expected.pop(name, ("string", ""))
        expected |= {name: (kind, str(value))} if value else {}

    def grow(self):
        x, y = self.dice.randrange(3), self.dice.randrange(3)
        size = OrderedPair(self.map.width + x + 1, self.map.height + y)
        inside = {thing.id for thing in self.map.objects}
        self.project = reframe(self.project, self.map, MapFrame(size, OrderedPair(x, y)))
        if self.infinite:
            self.left, self.top = self.left - x, self.top - y
            return
        self.expected |= {"width": size.x, "height": size.y}
        for layer in flat(self.expected["layers"]):
            layer["cells"] = {(a + x, b + y): tile for (a, b), tile in layer["cells"].items()}
        for key in inside:
            self.twins[key] |= {"x": self.twins[key]["x"] + 16 * x, "y": self.twins[key]["y"] + 16 * y}

    def edit(self):
        edits = (
            self.change_layer,
            self.add_layer,
            self.move_or_delete_layer,
            self.add_object,
            self.change_object,
        )
        self.dice.choice((self.paint, self.paint, self.change_property, self.grow, *edits))()

    def require_in(self, file):
        """What is new has ids of its own, from the file's next ones."""
        found = read_map(file)
        layers = flat(found["layers"])
        things = [thing for layer in layers for thing in layer["objects"]]
        for parts, first, name in ((layers, 20, "nextlayerid"), (things, 50, "nextobjectid")):
            numbers = [part["id"] for part in parts]
            assert len(set(numbers)) == len(numbers)
            assert found[name] == max(first, max(numbers) + 1)
            found[name] = first
            for part in parts:
                part["id"] = part["id"] if part["id"] < first else None
        assert found == self.expected


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(DIALECTS)))
def test_random_edits_are_all_that_another_reader_finds_changed(tmp_path, seed):
    dialect, dice = DIALECTS[seed], random.Random(seed)
    file = write_map(tmp_path / f"game/town.{dialect.syntax}", dialect)
    write_tileset(file.parent, "lava")
    editing = Editing(dice, imported(file.parent), read_map(file), dialect.infinite)
    for _ in range(3):
        for _ in range(5):
            editing.edit()
        export_folder(editing.project, "tiled", tmp_path / "out")
        editing.require_in(tmp_path / "out" / file.name)
    assert dialect.syntax != "tmx" or "<!-- a <comment> -->" in (tmp_path / "out" / file.name).read_text(
        dialect.encoding
    )


def test_of_two_properties_with_one_name_the_one_that_counts_is_edited(tmp_path):
    file = write_map(tmp_path / "game/town.tmx")
    twice = '<property name="tale" value="old"/><property name="tale"'
    file.write_text(file.read_text().replace('<property name="tale"', twice))
    project = imported(file)
    town = named(project.maps, "town")
    town = town.evolve(properties=town.properties.set("tale", "new"))
    export_folder(project.put(town), "tiled", tmp_path / "out")
    assert read_map(tmp_path / "out/town.tmx")["properties"]["tale"] == ("string", "new")


def test_a_file_of_classes_goes_back_until_one_is_edited(tmp_path):
    file = write_map(tmp_path / "game/town.tmx")
    (file.parent / "objecttypes.xml").write_text(
        '<objecttypes><objecttype name="Rock" color="#ff0000"/></objecttypes>'
    )
    project = imported(file.parent)
    export_folder(project, "tiled", tmp_path / "out")
    assert files_in(tmp_path / "out") == files_in(file.parent)
    export_folder(
        project.put(named(project.custom_classes, "Rock").evolve(colour="#00ff00")), "tiled", tmp_path / "new"
    )
    assert files_in(tmp_path / "new").keys() ^ files_in(file.parent).keys() == {
        "objecttypes.xml",
        "propertytypes.json",
    }


def test_files_keep_their_paths_from_the_chosen_folder(tmp_path):
    write_map(tmp_path / "game/data/levels/town.tmx")
    export_folder(imported(tmp_path / "game"), "tiled", tmp_path / "out")
    assert files_in(tmp_path / "out") == files_in(tmp_path / "game")


def test_an_edited_tile_changes_its_own_lines_of_the_tileset(tmp_path):
    project = imported(write_map(tmp_path / "game/town.tmx"))
    grass = named(project.tilesets, "grass")
    rock = grass.stored(OrderedPair(1, 0))
    grass = put_tiles(grass, [rock.evolve(properties={"shine": ColourValue("#ff000000")})])
    export_folder(project.put(grass), "tiled", tmp_path / "out")
    lines = changed_lines(*((tmp_path / top / "grass.tsx").read_bytes() for top in ("game", "out")))
    assert [new for _, new in lines] == ['<property name="shine" type="color" value="#ff000000"/>']


def test_a_tile_past_a_stale_first_id_moves_its_tileset_behind_the_others(tmp_path):
    file = write_map(tmp_path / "game/town.tmx")
    file.write_text(file.read_text().replace("101", "5"))
    project, before = imported(file), read_map(file)["layers"][0]["cells"]
    town = named(project.maps, "town")
    town = painted(town, town.tiles[0], (0, 0), named(project.tilesets, "grass").id, 7)
    export_folder(project.put(town), "tiled", tmp_path / "out")
    assert read_map(tmp_path / "out/town.tmx")["layers"][0]["cells"] == before | {(0, 0): ("grass", 7, 0)}


def test_worlds_follow_moved_new_and_deleted_maps_and_a_renamed_map_keeps_its_file(tmp_path):
    entries = [{"fileName": f"{name}.tmx", "x": 80 * n, "y": 0, "note": name} for n, name in enumerate("ab")]
    for name in "ab":
        write_map(tmp_path / f"game/{name}.tmx")
    (tmp_path / "game/land.world").write_text(json.dumps({"maps": entries, "type": "world"}, indent=4))
    project = imported(tmp_path / "game")
    a, b = named(project.maps, "a"), named(project.maps, "b")
    fresh = new_map("Fresh", 2, 2).evolve(world=WorldPlace(world="land", position=(0, 48), joined=True))
    project = project.put(a.evolve(name="Renamed", world=a.world.evolve(position=(-16, 0))), fresh)
    export_folder(project.swap(maps=project.maps.without(b.id)), "tiled", tmp_path / "out")
    assert json.loads((tmp_path / "out/land.world").read_bytes())["maps"] == [
        entries[0] | {"x": -16},
        {"fileName": f"{fresh.id}.tmx", "x": 0, "y": 48, "width": 32, "height": 32},
    ]
    assert {file.name for file in (tmp_path / "out").glob("*.tmx")} == {"a.tmx", f"{fresh.id}.tmx"}


@pytest.mark.parametrize("syntax", ["tmx", "tmj"])
def test_what_the_designer_added_travels_and_is_not_doubled_the_next_time(tmp_path, syntax):
    project = imported(write_map(tmp_path / f"game/town.{syntax}", Dialect(syntax)))
    well = Marker(id="well-1", name="Well", position=(1, 1))
    for turn in range(2):
        town = named(project.maps, "town").evolve(markers=(well.evolve(position=(turn, 2)),), wraps="across")
        export_folder(project.put(town), "tiled", tmp_path / f"out{turn}")
        project = imported(tmp_path / f"out{turn}")
        back = named(project.maps, "town")
        assert (back.markers, back.wraps, len(back.all_layers)) == (town.markers, "across", 5)


def test_players_get_no_kept_file_and_a_strangers_cannot_lead_out(tmp_path):
    project = imported(write_map(tmp_path / "game/town.tmx"))
    assert not any(path.startswith(KEPT_SOURCES) for path in stripped(project, tmp_path).assets)
    assets = {
        path: content.replace(b'"path": "', b'"path": "../', 1) for path, content in project.assets.items()
    }
    export_folder(project.evolve(assets=assets), "tiled", tmp_path / "deep/out")
    assert [path.name for path in (tmp_path / "deep").iterdir()] == ["out"]
    assert (tmp_path / f"deep/out/{named(project.maps, 'town').id}.tmx").exists()


def test_importing_again_updates_the_map_and_keeps_what_was_done_here(tmp_path):
    file = write_map(tmp_path / "game/town.tmx")
    project = imported(file)
    town, stone = named(project.maps, "town"), named(project.tilesets, "stone")
    well = Marker(id="well-1", name="Well", position=(1, 1))
    project = project.put(painted(town, town.tiles[0], (4, 2), stone.id, 6).evolve(markers=(well,)))
    project = project.put(put_tiles(stone, [stone.stored(OrderedPair(0, 0)).evolve(bush=True)]))
    file.write_text(file.read_text().replace("1,2,101,0", "4,2,101,0", 1).replace('"gate"', '"door"'))

    updated = imported(file, into=project, updating=Updating.SAME_PLACE)
    assert (updated.maps.keys(), updated.tilesets, updated.conflicts) == ({town.id}, project.tilesets, {})
    assert updated.maps[town.id].markers == (well,)
    assert [thing.name for thing in updated.maps[town.id].objects] == ["lever", "door"]
    export_folder(updated.put(updated.maps[town.id].evolve(markers=())), "tiled", tmp_path / "out")
    expected = read_map(file)
    expected["layers"][0]["cells"][4, 2] = "stone", 6, 0
    assert read_map(tmp_path / "out/town.tmx") == expected


@pytest.mark.parametrize("name", ["", "chest"])
def test_an_object_that_was_added_here_and_moved_in_tiled_is_still_one(tmp_path, name):
    project = imported(write_map(tmp_path / "game/town.tmx"))
    town = named(project.maps, "town")
    box = MapObject(id="box-1", name=name, position=(3, 1), width=7, height=5, layer=town.objects[0].layer)
    project = project.put(put_part(town, box))
    export_folder(project, "tiled", tmp_path / "out")
    file = tmp_path / "out/town.tmx"
    file.write_text(file.read_text().replace('x="48" y="16" width="7"', 'x="16" y="32" width="7"'))
    for _ in range(2):
        updated = imported(file, into=project, updating=Updating.SAME_NAME)
        (moved,) = (each for each in updated.maps[town.id].objects if each.width == 7)
        assert (moved, updated.conflicts) == (box.evolve(id=moved.id, position=(1, 2)), {})
        project, exported = updated, project
    assert exported.maps == project.maps


def test_an_object_that_was_moved_on_both_sides_since_its_export_is_a_conflict(tmp_path):
    project = imported(write_map(tmp_path / "game/town.tmx"))
    town = named(project.maps, "town")
    box = MapObject(id="box-1", name="", position=(3, 1), width=7, height=5, layer=town.objects[0].layer)
    export_folder(project.put(put_part(town, box)), "tiled", tmp_path / "out")
    file = tmp_path / "out/town.tmx"
    file.write_text(file.read_text().replace('x="48" y="16" width="7"', 'x="16" y="32" width="7"'))
    project = project.put(put_part(town, box.evolve(position=(0, 0))))
    updated = imported(file, into=project, updating=Updating.SAME_NAME)
    assert [each.position for each in updated.maps[town.id].objects if each.width == 7] == [(0, 0)]
    assert len(updated.conflicts) == 1


def test_a_namesake_from_elsewhere_is_a_map_of_its_own_unless_asked(tmp_path):
    project = imported(write_map(tmp_path / "one/town.tmx"))
    other = write_map(tmp_path / "two/town.tmx", Dialect(cells="zlib"))
    assert len(imported(other, into=project, updating=Updating.SAME_NAME).maps) == 1
    export_folder(imported(other, into=project, updating=Updating.SAME_PLACE), "tiled", tmp_path / "out")
    written = files_in(tmp_path / "out")
    assert written["import-2/town.tmx"] == other.read_bytes() != written["town.tmx"]
    assert {"grass.tsx", "import-2/grass.tsx", "grass.png", "import-2/grass.png"} <= written.keys()


def test_the_report_opens_with_a_summary_and_puts_losses_first(tmp_path):
    write_map(tmp_path / "game/a.tmx", Dialect(infinite=True))
    (tmp_path / "game/stone.png").unlink()
    staged = read_all(EMPTY, [tmp_path / "game"])
    lines = finish_import(staged, guess(staged)).report.lines()
    assert lines[0] == "1 map and 2 tilesets came in, with 5 layers and 2 objects."
    places = [
        next(n for n, line in enumerate(lines) if word in line)
        for word in ("placeholder", "OTHER", "infinite")
    ]
    assert places == sorted(places)


def test_an_ldtk_level_is_updated_too(desk):
    def file(*tiles):
        content = {"defs": DEFINITIONS, "levels": [level(ldtk_layer(gridTiles=tiles))], "defaultGridSize": 16}
        return desk.write("game.ldtk", json.dumps(content))

    project = imported(file(tile("#", 0, 0)))
    cave, sheet = named(project.maps, "Cave"), named(project.tilesets, "Sheet")
    project = project.put(painted(cave, cave.tiles[0], (2, 1), sheet.id, 0), sheet.evolve(offset=(0, 2)))
    updated = imported(file(tile("#", 16, 0)), into=project, updating=Updating.SAME_PLACE)
    assert (updated.maps.keys(), updated.tilesets) == ({cave.id}, project.tilesets)
    assert np.argwhere(read_whole(updated.maps[cave.id].tiles[0].cells)).tolist() == [[0, 1], [1, 2]]


@pytest.mark.parametrize(
    ("stated", "edit", "expected"),
    [
        (
            {
                "properties": [
                    {
                        "name": "hoard",
                        "type": "class",
                        "propertytype": "Loot",
                        "value": {"gold": 5, "gem": "red"},
                    }
                ]
            },
            {"hoard": ClassValue("Loot", {"gold": 6, "gem": "red"})},
            {
                "properties": [
                    {
                        "name": "hoard",
                        "type": "class",
                        "propertytype": "Loot",
                        "value": {"gold": 6, "gem": "red"},
                    }
                ]
            },
        ),
        (
            {"version": 1, "properties": {"gold": 5}, "propertytypes": {"gold": "int"}},
            {"open": True},
            {"properties": {"gold": 5, "open": True}, "propertytypes": {"gold": "int", "open": "bool"}},
        ),
    ],
)
def test_properties_keep_their_form(tmp_path, stated, edit, expected):
    file = write_map(tmp_path / "game/town.tmj", Dialect("tmj"))
    document = json.loads(file.read_bytes()) | stated
    file.write_text(json.dumps(document))
    project = imported(file)
    town = named(project.maps, "town")
    export_folder(
        project.put(town.evolve(properties=town.properties.merged(edit))), "tiled", tmp_path / "out"
    )
    assert json.loads((tmp_path / "out/town.tmj").read_bytes()) == document | expected


def test_an_instance_of_a_template_gains_only_what_is_changed(tmp_path):
    file = write_map(tmp_path / "game/town.tmx")
    (tmp_path / "game/chest.tx").write_text(
        '<template><tileset firstgid="1" source="stone.tsx"/><object name="chest" gid="3" rotation="90">'
        '<properties><property name="gold" type="int" value="5"/><property name="lid" value="shut"/>'
        "</properties></object></template>"
    )
    instance = '<object id="40" template="chest.tx" x="16" y="32"'
    file.write_text(file.read_text().replace('<object id="31"', f'{instance}/><object id="31"'))
    project = imported(file)
    town = named(project.maps, "town")
    chest = town.objects[1]
    town = put_part(town, chest.evolve(name="box", properties=chest.properties.set("gold", 9)))
    document = Document(project)
    document.commit("Edit", project.put(town))
    export_folder(document.project, "tiled", tmp_path / "out")
    written = fromstring((tmp_path / "out/town.tmx").read_bytes()).find(".//object[@id='40']")
    assert written.attrib == {"id": "40", "template": "chest.tx", "name": "box", "x": "16", "y": "32"}
    assert [each.attrib for each in written.iter("property")] == [
        {"name": "gold", "type": "int", "value": "9"}
    ]
    assert (tmp_path / "out/chest.tx").read_bytes() == (tmp_path / "game/chest.tx").read_bytes()
