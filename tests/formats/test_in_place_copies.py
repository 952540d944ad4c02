"""What is copied, unlinked or renamed in a folder of Tiled's maps keeps all that it had."""

import json
import re
from xml.etree.ElementTree import parse

import pytest
from PIL import Image

from editor.document.edits.copies import add_copies, duplicate_map
from editor.document.edits.layer_edits import duplicate_layer
from editor.document.edits.map_edits import new_layer, new_map, put_part, with_layers
from editor.document.edits.reframing import MapFrame, reframe
from editor.document.edits.template_edits import OfTemplate, detach
from editor.document.edits.tileset_edits import put_tiles
from editor.formats.exporting import export_folder
from editor.formats.tiled.in_place.document import TiledFolderDocument
from engine.model.actors import Start
from engine.model.free_shapes import FreeShape
from engine.model.geometry import OrderedPair
from engine.model.layers import Depth
from engine.model.objects import MapObject
from engine.storage.errors import FileError
from tests.formats.test_in_place import WELL, saved, stroke, take_in
from tests.formats.test_round_trip import files_in, imported, named, painted
from tests.formats.tiled_by_hand import Dialect, write_map, write_tileset

pytestmark = pytest.mark.slow
CHEST = """<template><tileset firstgid="1" source="stone.tsx"/><object gid="3" width="16" height="16">
<properties><property name="gold" type="int" value="5"/></properties></object></template>"""


def small_map(folder, body, name="town"):
    write_tileset(folder, "stone")
    size = 'width="2" height="1" tilewidth="16" tileheight="16"'
    (folder / f"{name}.tmx").write_text(f'<map orientation="orthogonal" {size}>\n{body}\n</map>')
    return folder / f"{name}.tmx"


def tiles(name, more=""):
    return f'<layer name="{name}" width="2" height="1" {more}><data encoding="csv">0,0</data></layer>'


def opened(folder, name="town"):
    document = TiledFolderDocument(folder)
    assert not document.damaged
    return document, named(document.project.maps, name)


def test_an_object_has_just_the_name_that_it_was_given(tmp_path):
    things = '<object id="1" name="spawn" type="spawn"/><object id="2" type="spawn"/><object id="3"/>'
    file = small_map(tmp_path, f"<objectgroup>{things}</objectgroup>")
    document, town = opened(tmp_path)
    saved(document, put_part(add_copies(town, town.objects), town.objects[2].evolve(name="Object")))
    names = [each.get("name") for each in parse(file).iter("object")]
    assert names == ["spawn", None, "Object", "spawn", None, None]


@pytest.mark.parametrize("how", ["detach", "delete"])
def test_an_object_that_loses_its_template_keeps_its_tile(tmp_path, how):
    (tmp_path / "chest.tx").write_text(CHEST)
    small_map(tmp_path, '<objectgroup><object id="1" template="chest.tx" x="0" y="16"/></objectgroup>')
    document, town = opened(tmp_path)
    project, chest = document.project, town.objects[0]
    without = project.swap(prefabs=project.prefabs.without(chest.template))
    document.commit("Edit", detach(project, town, chest) if how == "detach" else without)
    document.save()
    assert opened(tmp_path)[1].objects == (chest.evolve(template=None),)


def test_a_template_of_any_ending_is_saved_and_an_object_may_lack_its_property(tmp_path):
    (tmp_path / "chest.xml").write_text(CHEST)
    small_map(tmp_path, '<objectgroup><object id="1" template="chest.xml" x="0" y="16"/></objectgroup>')
    document, town = opened(tmp_path)
    template = OfTemplate(town.objects[0].template)
    (pattern,) = template.read(document.project)
    document.commit("Name", template.write(document.project, [pattern.evolve(name="box")]))
    town = document.project.maps[town.id]
    saved(document, put_part(town, town.objects[0].evolve(properties={})))
    (chest,) = opened(tmp_path)[1].objects
    assert (chest.name, dict(chest.properties), chest.overridden) == ("box", {}, ("properties.gold",))


@pytest.mark.parametrize("is_in_place", [True, False])
def test_colour_keys_and_alignment_go_along_to_copies(tmp_path, is_in_place):
    folder, image = tmp_path / "game", '<image source="key.png" trans="001122" width="16" height="16"/>'
    embedded = '<tileset firstgid="1" name="keyed" tilewidth="16" tileheight="16" objectalignment="center">'
    small_map(folder, f'{embedded}{image}</tileset>{tiles("A")}<imagelayer id="2">{image}</imagelayer>')
    small_map(folder, '<objectgroup id="1"/>', "cave")
    Image.new("RGB", (16, 16), "#001122").save(folder / "key.png")
    document = TiledFolderDocument(folder)
    project = document.project if is_in_place else imported(folder)
    town, cave = named(project.maps, "town"), named(project.maps, "cave")
    tile = {"tileset": named(project.tilesets, "keyed").id, "place": (0, 0)}
    rock = MapObject(id="rock", name="", position=(1, 0), width=16, height=16, tile=tile)
    edited = duplicate_layer(town, town.image_layers[0])[0], add_copies(cave, [rock])
    if is_in_place:
        saved(document, *edited)
    else:
        export_folder(project.put(*edited), "tiled", folder := tmp_path / "out")
    images = [each for name in ("town", "cave") for each in parse(folder / f"{name}.tmx").iter("image")]
    assert [each.get("trans") for each in images] == ["001122"] * 4
    (back,) = opened(folder, "cave")[1].objects
    assert (back.position, back.shift) == (rock.position, rock.shift)


def test_what_a_tilesets_file_can_say_is_kept_there_alone(tmp_path):
    write_map(tmp_path / "town.tmx")
    document, _ = opened(tmp_path)
    grass = named(document.project.tilesets, "grass")
    shape = FreeShape(id="new-abc123", name="", position=(1, 2), width=4, height=5)
    saved(document, put_tiles(grass, [grass.stored(OrderedPair(2, 1)).evolve(shapes=(shape,))]))
    assert '<object id="1" x="1" y="2" width="4" height="5"/>' in (tmp_path / "grass.tsx").read_text()
    assert not (tmp_path / "tilewright").exists()


def test_layers_with_no_numbers_keep_their_settings_when_one_is_put_under_them(tmp_path):
    small_map(tmp_path, tiles("Floor") + tiles("Mist", 'opacity="0.5"'))
    document, town = opened(tmp_path)
    floor, mist = town.tiles
    layers = [new_layer("Deep", 2, 1), floor, mist.evolve(depth=Depth.ABOVE_ACTORS)]
    saved(document, with_layers(town, layers))
    assert [each.swap(id="") for each in opened(tmp_path)[1].tiles] == [each.swap(id="") for each in layers]


@pytest.mark.parametrize("dialect", [Dialect(), Dialect("tmj", "zlib", infinite=True)])
def test_a_duplicate_is_the_same_file_and_each_keeps_its_own_additions(tmp_path, dialect):
    file = write_map(tmp_path / f"maps/town.{dialect.syntax}", dialect, "../art")
    before, (document, town) = files_in(tmp_path), opened(tmp_path)
    town = put_part(town, town.tiles[0].evolve(depth=Depth.AMONG_ACTORS))
    copy = duplicate_map(document.project, town)
    saved(document, town, copy)
    assert file.with_stem("town 2").read_bytes() == file.read_bytes()

    copy = put_part(copy, copy.tiles[1].evolve(depth=Depth.ABOVE_ACTORS)).evolve(name="village")
    saved(document, put_part(copy, copy.objects[0].evolve(name="crank")))
    assert file.with_stem("village").read_bytes() == file.read_bytes().replace(b"lever", b"crank", 1)
    depths = [
        [each.depth.value[:5] for each in opened(tmp_path, name)[1].tiles] for name in ("town", "village")
    ]
    assert depths == [["among", "below"], ["among", "above"]]
    document.go_to(0)
    document.save()
    assert files_in(tmp_path) == before


def test_the_duplicate_of_a_new_map_takes_nothing_from_it(tmp_path):
    write_map(tmp_path / "town.tmx")
    document, route = opened(tmp_path)[0], new_map("route", 2, 2)
    route = with_layers(route, [new_layer("Roofs", 2, 2, Depth.ABOVE_ACTORS)])
    saved(saved(document, route), duplicate_map(document.project, route))
    assert [opened(tmp_path, name)[1].tiles[0].depth for name in ("route", "route 2")] == ["above_actors"] * 2


@pytest.mark.parametrize("is_open", [False, True])
def test_additions_follow_a_file_that_is_renamed_outside(tmp_path, is_open):
    file = write_map(tmp_path / "town.tmx")
    small_map(tmp_path, tiles("Floor"), "cave")
    document, town = opened(tmp_path)
    grass = named(document.project.tilesets, "grass")
    document.commit("Start", document.project.with_settings(start=Start(map=town.id, position=(1, 0))))
    town = put_part(town, town.tiles[1].evolve(depth=Depth.ABOVE_ACTORS)).evolve(markers=(WELL,))
    saved(document, town, put_tiles(grass, [grass.stored(OrderedPair(0, 0)).evolve(bush=True)]))
    own = files_in(tmp_path / "tilewright")
    saved(document, stroke(document.project))
    assert files_in(tmp_path / "tilewright") == own

    (tmp_path / "grass.tsx").rename(tmp_path / "lawn.tsx")
    (tmp_path / "city.tmx").write_text(file.read_text().replace("grass.tsx", "lawn.tsx"))
    file.unlink()
    if is_open:
        take_in(document)
    else:
        document = TiledFolderDocument(tmp_path)
    for _ in ("before a save", "after it"):
        project, city = document.project, named(document.project.maps, "city")
        assert (city.markers, city.tiles[1].depth) == ((WELL,), Depth.ABOVE_ACTORS)
        assert project.settings.start.map == city.id
        assert project.tilesets[city.tilesets[0]].stored(OrderedPair(0, 0)).bush
        document.save()
        document = TiledFolderDocument(tmp_path)
    assert not re.search(rb"town|grass", b"".join(files_in(tmp_path / "tilewright/additions").values()))


def test_a_deleted_maps_additions_go_to_no_other_and_an_old_name_may_come_back(tmp_path):
    file, twin = write_map(tmp_path / "town.tmx"), write_map(tmp_path / "twin.tmx")
    document, town = opened(tmp_path)
    saved(document, town.evolve(markers=(WELL,)))
    file.unlink()
    assert opened(tmp_path, "twin")[1].markers == ()

    twin.rename(file)
    document, town = opened(tmp_path)
    saved(document, painted(town, town.tiles[0], (0, 0), town.tilesets[0], 5))
    file.rename(twin)
    take_in(document)
    assert named(document.project.maps, "twin").markers == (WELL,)
    file.write_bytes(twin.read_bytes())
    take_in(document)
    assert {each.name: each.markers for each in document.project.maps.values()} == {
        "town": (WELL,),
        "twin": (),
    }


def test_a_tileset_that_an_unreadable_map_uses_is_not_deleted(tmp_path):
    file = write_map(tmp_path / "town.tmx")
    (tmp_path / "iso.tmx").write_text(file.read_text().replace("orthogonal", "isometric"))
    before, document = files_in(tmp_path), TiledFolderDocument(tmp_path)
    tilesets = document.project.tilesets
    document.commit("Delete", document.project.swap(tilesets=tilesets.without(named(tilesets, "stone").id)))
    with pytest.raises(FileError, match=r"stone\.tsx: iso\.tmx, which could not be opened, uses it"):
        document.save()
    assert files_in(tmp_path) == before


def test_a_renamed_class_and_field_stay_themselves_when_the_folder_is_read_again(tmp_path):
    file, types = write_map(tmp_path / "town.tmx"), tmp_path / "game.tiled-project"
    gold = {"name": "gold", "type": "int", "value": 1}
    chest = {"id": 1, "name": "Chest", "type": "class", "useAs": ["object"], "members": [gold]}
    types.write_text(json.dumps({"propertyTypes": [chest]}))
    document = TiledFolderDocument(tmp_path)
    old = named(document.project.custom_classes, "Chest")
    saved(document, old.evolve(name="Box", fields=(old.fields[0].evolve(name="coins"),)))
    write_tileset(file.parent, "lava")
    take_in(document)
    document.undo()
    document.save()
    assert json.loads(types.read_text())["propertyTypes"] == [chest]


def test_a_start_that_is_guessed_anew_is_no_rival_to_the_designers(tmp_path):
    write_map(tmp_path / "town.tmx")
    document, town = opened(tmp_path)
    start = Start(map=town.id, position=(0, 0))
    assert document.project.settings.start != start
    document.commit("Start", document.project.with_settings(start=start))
    small_map(tmp_path, tiles("Floor"), "cave")
    take_in(document)
    assert (document.project.settings.start, dict(document.project.conflicts)) == (start, {})


def test_a_resized_infinite_map_opens_as_large_as_it_was_made(tmp_path):
    write_map(tmp_path / "town.tmx", Dialect(infinite=True))
    document, town = opened(tmp_path)
    document.commit(
        "Resize", reframe(document.project, town, MapFrame(OrderedPair(27, 21), OrderedPair(-3, -2)))
    )
    document.save()
    made, again = document.project.maps[town.id], opened(tmp_path)[1]
    assert (again.size, again.tiles) == (made.size, made.tiles)


def test_an_exported_duplicate_has_what_is_unknown_here_and_stays_itself(tmp_path):
    project = imported(small_map(tmp_path / "game", tiles("Floor", 'id="1" mood="calm"')).parent)
    copy = duplicate_map(project, named(project.maps, "town")).evolve(markers=(WELL,))
    export_folder(project.put(copy), "tiled", tmp_path / "out")
    assert parse(tmp_path / f"out/{copy.id}.tmx").find("layer").get("mood") == "calm"
    again = imported(tmp_path / "out").maps[copy.id]
    assert (again.name, again.markers) == (copy.name, (WELL,))
