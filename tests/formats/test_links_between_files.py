"""Templates, references and copies keep their links through Tiled's files."""

import json
from xml.etree.ElementTree import parse

import pytest

from editor.document.edits.copies import add_copies, duplicate_map, shifted
from editor.document.edits.layer_edits import duplicate_layer
from editor.document.edits.map_edits import new_layer, new_map, put_part, with_layers
from editor.document.edits.map_layouts import layered_like
from editor.document.edits.template_edits import make_template
from editor.formats.exporting import export_folder
from editor.formats.importing.again import Updating
from editor.formats.tiled.in_place.document import TiledFolderDocument
from engine.model.actors import Start
from engine.model.custom_properties import referred_to
from engine.model.objects import MapObject, PictureFit
from engine.model.values import ReferenceValue
from tests.customs import guard
from tests.formats.test_in_place import WELL, saved, take_in
from tests.formats.test_in_place_copies import opened, small_map
from tests.formats.test_round_trip import files_in, imported, named
from tests.formats.tiled_by_hand import Dialect, write_map

pytestmark = pytest.mark.slow
SYNTAXES = pytest.mark.parametrize("syntax", ["tmx", "tmj"])


def with_template(project, game_map, name="Rock", **more):
    """Of a tile object, which the map gets twice."""
    tile = {"tileset": named(project.tilesets, "stone").id, "place": (1, 0)}
    rock = MapObject(id="rock", name="rock", position=(1, 1), width=16, height=16, tile=tile, **more)
    game_map = add_copies(game_map, [rock.evolve(properties={"weight": 3})])
    project = make_template(project, game_map, game_map.objects[-1], name)
    game_map = project.maps[game_map.id]
    return project.put(add_copies(game_map, [shifted(game_map.objects[-1], 1, 0)]))


def rocks(project, name):
    """Each with its template's name."""
    things = (each for each in named(project.maps, name).objects if each.name == "rock")
    return [(project.prefabs[t.template].name, t.position, t.tile.place, dict(t.properties)) for t in things]


def two_rocks(name="Rock"):
    return [(name, (x, 1), (1, 0), {"weight": 3}) for x in (1, 2)]


@SYNTAXES
def test_a_template_made_in_place_is_a_file_of_tileds(tmp_path, syntax):
    file, suffix = write_map(tmp_path / f"town.{syntax}", Dialect(syntax)), f".t{syntax[-1]}"
    before, (document, town) = files_in(tmp_path), opened(tmp_path)
    document.commit("Template", with_template(document.project, town))
    document.save()
    assert files_in(tmp_path).keys() - before.keys() == {f"Rock{suffix}"}
    assert "weight" not in file.read_text()
    assert rocks(opened(tmp_path)[0].project, "town") == two_rocks()

    saved(document, named(document.project.prefabs, "Rock").evolve(name="Stone"))
    assert files_in(tmp_path).keys() - before.keys() == {f"Stone{suffix}"}
    assert rocks(opened(tmp_path)[0].project, "town") == two_rocks("Stone")
    document.go_to(0)
    document.save()
    assert files_in(tmp_path) == before


def test_tileds_edit_of_a_template_that_was_just_made_comes_in(tmp_path):
    write_map(tmp_path / "town.tmx")
    document, town = opened(tmp_path)
    document.commit("Template", with_template(document.project, town))
    document.save()
    ids = document.project.prefabs.keys()
    (tmp_path / "Rock.tx").write_text((tmp_path / "Rock.tx").read_text().replace('value="3"', 'value="40"'))
    take_in(document)
    assert [each[3] for each in rocks(document.project, "town")] == [{"weight": 40}] * 2
    assert (document.project.prefabs.keys(), dict(document.project.conflicts)) == (ids, {})


def test_what_a_templates_file_cannot_say_is_kept(tmp_path):
    write_map(tmp_path / "town.tmx")
    document, town = opened(tmp_path)
    document.commit("Template", with_template(document.project, town, "Rock?", fit=PictureFit(mode="cover")))
    document.save()
    (file,) = tmp_path.glob("*.tx")
    file.write_text(file.read_text().replace('value="3"', 'value="40"'))
    take_in(document)
    for project in (document.project, opened(tmp_path)[0].project):
        assert rocks(project, "town") == [(*each[:3], {"weight": 40}) for each in two_rocks("Rock?")]
        assert named(project.prefabs, "Rock?").pattern.properties == {"weight": 40}
        assert [each.pattern.fit.mode for each in project.prefabs.values()] == ["cover"]


@pytest.mark.parametrize("name", ["town", "route"])
def test_an_export_has_the_templates_that_were_made_here(tmp_path, name):
    project = imported(write_map(tmp_path / "game/town.tmx")).put(new_map("route", 4, 4))
    project = with_template(project, named(project.maps, name), fit=PictureFit(mode="cover"))
    home = put_part(named(project.maps, name), entity := guard("guard-1"))
    project = make_template(project, home, entity, "Guard")
    export_folder(project, "tiled", out := tmp_path / "out")
    assert parse(out / "Rock.tx").find("object").get("gid") == "2"
    again = imported(out)
    assert rocks(again, name) == two_rocks()
    assert [each.fit.mode for each in named(again.maps, name).objects[-2:]] == ["cover"] * 2
    assert again.prefabs[named(again.maps, name).actors[0].template].name == "Guard"
    assert imported(out, into=project, updating=Updating.SAME_NAME).prefabs.keys() == project.prefabs.keys()


def pointing(game_map, target, name):
    thing = next(each for each in target.objects if each.name == name)
    return game_map.evolve(properties={"to": ReferenceValue(target.id, thing.id)})


def aims(project):
    found = {
        each.name: referred_to(project, each.properties["to"])
        for each in project.maps.values()
        if "to" in each.properties
    }
    return {name: target and (target[0].name, target[1].name) for name, target in found.items()}


@SYNTAXES
def test_references_to_other_maps_outlast_exports_and_imports(tmp_path, syntax):
    for name in ("town", "cave"):
        write_map(tmp_path / f"game/{name}.{syntax}", Dialect(syntax))
    project = imported(tmp_path / "game")
    town, cave = named(project.maps, "town"), named(project.maps, "cave")
    route = add_copies(new_map("route", 4, 4), [MapObject(id=n, name=n, position=(0, 0)) for n in ("a", "b")])
    project = project.put(pointing(route, cave, "gate"), pointing(town, route, "b"))
    wanted = {"route": ("cave", "gate"), "town": ("route", "b")}
    for round_ in ("first", "second"):
        export_folder(project, "tiled", out := tmp_path / round_)
        assert (out / f"cave.{syntax}").read_bytes() == (tmp_path / f"game/cave.{syntax}").read_bytes()
        assert aims(imported(out / f"{route.id}.tmx", into=project, updating=Updating.SAME_NAME)) == wanted
        assert aims(TiledFolderDocument(out).project) == wanted
        project = imported(out)
        assert aims(project) == wanted
        project = project.put(project.maps[route.id].evolve(objects=project.maps[route.id].objects[-1:]))


def test_a_damaged_list_of_links_is_named(tmp_path):
    small_map(tmp_path, """<properties><property name="tilewright:links" value='{"a": 3}'/></properties>""")
    assert list(TiledFolderDocument(tmp_path).damaged) == ["town.tmx"]


def secrets_in(file):
    if file.suffix == ".tmx":
        return sorted(filter(None, (each.get("secret") for each in parse(file).iter())))
    found = []
    json.loads(file.read_text(), object_hook=lambda fields: found.append(fields.get("secret")))
    return sorted(filter(None, found))


@SYNTAXES
@pytest.mark.parametrize("is_in_place", [True, False])
def test_copies_have_what_is_unknown_here(tmp_path, syntax, is_in_place):
    file = write_map(tmp_path / f"game/town.{syntax}", Dialect(syntax))
    before, folder, document = secrets_in(file), file.parent, TiledFolderDocument(file.parent)
    project = document.project if is_in_place else imported(folder)
    town = duplicate_layer(first := named(project.maps, "town"), first.groups[0])[0]
    town = add_copies(town, town.objects[2:3])
    route = add_copies(layered_like(new_map("route", 4, 4), first), first.objects[:1])
    if is_in_place:
        saved(document, town, route)
    else:
        export_folder(project.put(town, route), "tiled", folder := tmp_path / "out")
    assert secrets_in(folder / file.name) == sorted([*before, "group", "lever", "lever"])
    assert secrets_in(next(folder.glob("route*"))) == [each for each in before if each != "map"]


def test_a_copy_has_unknown_elements_and_what_is_unknown_in_known_ones(tmp_path):
    inner = '<text glow="1">Hi</text><sound file="a.ogg"><loop/></sound>'
    file = small_map(tmp_path, f'<objectgroup id="1"><object id="1">{inner}</object></objectgroup>')
    document, town = opened(tmp_path)
    saved(document, add_copies(town, town.objects))
    parts = [[(each.tag, each.attrib) for each in thing.iter()][1:] for thing in parse(file).iter("object")]
    assert parts == [[("text", {"glow": "1"}), ("sound", {"file": "a.ogg"}), ("loop", {})]] * 2


@pytest.mark.parametrize("is_in_place", [True, False])
def test_our_own_export_and_its_duplicate_keep_what_they_gained_elsewhere(tmp_path, is_in_place):
    route = new_map("route", 2, 2).evolve(markers=(WELL,))
    export_folder(imported().put(route), "tiled", folder := tmp_path / "out")
    file = folder / f"{route.id}.tmx"
    file.write_text(file.read_text().replace("<layer ", '<layer secret="layer" ', 1))
    document = TiledFolderDocument(folder)
    project = document.project if is_in_place else imported(folder)
    copy = duplicate_map(project, project.maps[route.id])
    if is_in_place:
        saved(document, copy)
    else:
        export_folder(project.put(copy), "tiled", folder := tmp_path / "again")
    assert [secrets_in(each) for each in folder.glob("*.tmx")] == [["layer"]] * 2
    again = TiledFolderDocument(folder).project if is_in_place else imported(folder)
    assert {each.name: each.markers for each in again.maps.values()} == {
        "route": (WELL,),
        "route 2": copy.markers,
    }


def test_a_start_that_was_moved_in_tiled_comes_in_with_its_map(tmp_path):
    route = new_map("route", 4, 4)
    project = imported().put(route).with_settings(start=Start(map=route.id, position=(1, 0)))
    export_folder(project, "tiled", tmp_path)
    file = tmp_path / f"{route.id}.tmx"
    file.write_text(file.read_text().replace(f'x="{route.cell_size.x}"', f'x="{3 * route.cell_size.x}"'))
    assert imported(file, into=project, updating=Updating.SAME_NAME).settings.start.position == (3, 0)


@pytest.mark.parametrize("is_moved", [False, True])
def test_what_was_added_here_comes_back_from_an_export_once(tmp_path, is_moved):
    project = imported(write_map(tmp_path / "game/town.tmx"))
    town = named(project.maps, "town")
    things = [MapObject(id=f"new-{x}", name=name, position=(x, 2)) for x, name in enumerate(("", "", "bell"))]
    town = add_copies(with_layers(town, [*town.all_layers, new_layer("Roofs", *town.size)]), things)
    project = project.put(town, pointing(new_map("route", 2, 2), town, "bell"))
    export_folder(project, "tiled", tmp_path / "out")
    file = tmp_path / "out/town.tmx"
    file.write_text(
        file.read_text().replace('"bell" x="32"', '"bell" x="64"' if is_moved else '"bell" x="32"')
    )
    again = imported(file, into=project, updating=Updating.SAME_NAME)
    for parts in ("all_layers", "objects"):
        assert [each.name for each in getattr(again.maps[town.id], parts)] == [
            each.name for each in getattr(town, parts)
        ]
    assert (aims(again), again.conflicts) == ({"route": ("town", "bell")}, {})
    assert named(again.maps[town.id].things_by_id, "bell").position == (4 if is_moved else 2, 2)
