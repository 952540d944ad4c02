"""Classes, typed values and templates, from Tiled's and LDtk's files and back."""

import json
from xml.etree.ElementTree import fromstring

import pytest

from editor.document.edits import template_edits
from editor.document.edits.copies import add_copies, duplicate_map, shifted
from editor.document.edits.map_edits import put_part
from editor.document.edits.subjects import edit
from editor.document.edits.template_edits import OfTemplate
from editor.formats.importing.finishing import finish_import
from editor.formats.reading import read_all
from editor.formats.report import Report
from editor.formats.tiled.in_place.document import TiledFolderDocument
from editor.formats.tiled.write import tiled_files
from engine.model.custom_properties import default_of, effective_properties, referred_to
from engine.model.custom_types import CustomClass
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap, same
from engine.model.objects import PictureFit
from engine.model.project import Project
from engine.model.values import (
    ClassValue,
    ColourValue,
    EnumValue,
    FileValue,
    ListValue,
    PointValue,
    ReferenceValue,
)
from engine.scene.draw import Blit, Rect
from engine.scene.picture_fit import fitted_blits
from tests.customs import EVERY_VALUE, box, field, project_with

pytestmark = pytest.mark.slow

TYPES = [
    {"id": 1, "name": "Side", "type": "enum", "storageType": "int", "values": ["N", "S"], "valuesAsFlags": True},
    {"id": 2, "name": "Lock", "type": "class", "useAs": ["property"], "members": [
        {"name": "sides", "type": "int", "propertyType": "Side", "value": 1},
        {"name": "key", "type": "object", "value": 0},
        {"name": "weight", "type": "float", "value": 2},
    ]},
    {"id": 3, "name": "Chest", "type": "class", "useAs": ["object"], "color": "#ffff8800", "members": [
        {"name": "gold", "type": "int", "value": 10},
        {"name": "lock", "type": "class", "propertyType": "Lock", "value": {"sides": 2}},
    ]},
]  # fmt: skip
TMX = """<map version="1.10" width="4" height="4" tilewidth="16" tileheight="16" nextobjectid="4">
 <objectgroup id="1" name="Things">
  <object id="1" template="chest.tx" x="16" y="16">
   <properties>
    <property name="lock" type="class" propertytype="Lock">
     <properties>
      <property name="key" type="object" value="3"/>
      <property name="weight" type="float" value="3"/>
     </properties>
    </property>
   </properties>
  </object>
  <object id="2" template="chest.tx" x="32" y="16" width="8" height="8"/>
  <object id="3" name="key" x="0" y="0"/>
 </objectgroup>
</map>
"""
TX = """<template>
 <object name="chest" type="Chest" width="16" height="16">
  <properties>
   <property name="glow" type="color" value="#ff00ff00"/>
  </properties>
 </object>
</template>
"""
TJ = {"type": "template", "object": {"name": "chest", "type": "Chest", "width": 16, "height": 16, "properties": [
    {"name": "glow", "type": "color", "value": "#ff00ff00"}]}}  # fmt: skip
TMJ = {"type": "map", "version": "1.10", "width": 4, "height": 4, "tilewidth": 16, "tileheight": 16, "nextobjectid": 4,
    "layers": [{"id": 1, "name": "Things", "type": "objectgroup", "objects": [
        {"id": 1, "template": "chest.tj", "x": 16, "y": 16, "properties": [
            {"name": "lock", "type": "class", "propertytype": "Lock", "value": {"key": 3, "weight": 3}}]},
        {"id": 2, "template": "chest.tj", "x": 32, "y": 16, "width": 8, "height": 8},
        {"id": 3, "name": "key", "x": 0, "y": 0}]}]}  # fmt: skip


@pytest.fixture(params=["xml", "json"])
def folder(request, tmp_path):
    files = {"a.tmx": TMX, "chest.tx": TX}
    if request.param == "json":
        files = {"a.tmj": json.dumps(TMJ, indent=1), "chest.tj": json.dumps(TJ, indent=1)}
    files["game.tiled-project"] = json.dumps({"folders": ["."], "propertyTypes": TYPES}, indent=4)
    (root := tmp_path / "game").mkdir()
    for name, text in files.items():
        (root / name).write_text(text)
    return root


def imported(*paths):
    result = finish_import(read_all(Project.empty(), paths), None)
    assert result.report.refused == []
    return result.project


def only(table):
    (record,) = table.values()
    return record


def named(table, name):
    return next(record for record in table.values() if record.name == name)


def contents(root):
    return {path.relative_to(root).as_posix(): path.read_text() for path in root.rglob("*") if path.is_file()}


def saved(root, change):
    """The names of the files that an edit in place changes, and the folder as it then opens."""
    before, document = contents(root), TiledFolderDocument(root)
    document.commit("Edit", change(document.project))
    document.save()
    after = contents(root)
    return {
        name.split(".")[0] for name in before | after if before.get(name) != after.get(name)
    }, TiledFolderDocument(root).project


def test_a_maps_classes_templates_and_references_come_with_it(folder):
    project = imported(next(folder.glob("a.*")))
    home = only(project.maps)
    first, second, key = home.objects
    lock = FrozenMap(sides=EnumValue("Side", 2), key=ReferenceValue(home.id, key.id), weight=3.0)
    wanted = {"gold": 10, "lock": ClassValue("Lock", lock), "glow": ColourValue("#ff00ff00")}
    assert effective_properties(project, first) == wanted
    assert named(project.custom_classes, "Chest").colour == "#ff8800"
    assert {first.template, second.template} == project.prefabs.keys()
    assert (first.overridden, second.overridden, second.width) == (("properties.lock",), ("size",), 8)


def test_an_edited_template_changes_its_own_file_alone(folder):
    def change(project):
        subject = OfTemplate(only(project.prefabs).id)
        return edit(
            project, subject, lambda old: old.evolve(width=24, properties={"glow": ColourValue(), "n": 1})
        )

    changed, again = saved(folder, change)
    assert changed == {"chest"}
    assert [(each.width, each.properties.get("n")) for each in only(again.maps).objects] == [
        (24, 1),
        (8, 1),
        (0, None),
    ]


def test_stamping_resetting_and_detaching_are_written_as_tiled_would(folder):
    def change(project):
        first, second, _ = only(project.maps).objects
        project = template_edits.detach(project, only(project.maps), first)
        project = template_edits.reset(project, only(project.maps), second, ["size"])
        return project.put(add_copies(only(project.maps), [shifted(only(project.prefabs).pattern, 3, 3)]))

    changed, again = saved(folder, change)
    first, second, _, new = only(again.maps).objects
    assert changed == {"a"}
    assert (first.template, first.name, first.width, sorted(first.properties)) == (
        None,
        "chest",
        16,
        ["glow", "lock"],
    )
    assert [(each.template, each.overridden, each.width) for each in (second, new)] == [
        (only(again.prefabs).id, (), 16)
    ] * 2


def test_every_type_of_value_is_written_and_read_again(folder):
    def change(project):
        home = only(project.maps)
        values = EVERY_VALUE | {"reference": ReferenceValue(home.id, home.objects[0].id)}
        values["lock"] = ClassValue("Lock", FrozenMap(sides=EnumValue("Side", 3)))
        written.update(values)
        return project.put(put_part(home, home.objects[2].evolve(properties=values)))

    written = {}
    changed, again = saved(folder, change)
    assert changed == {"a"}
    assert same(only(again.maps).objects[2].properties, FrozenMap(written))


def test_classes_are_written_into_the_project_file(folder):
    def change(project):
        lock = named(project.custom_classes, "Lock")
        fields = tuple(each.evolve(name=each.name.replace("weight", "mass")) for each in lock.fields)
        door = CustomClass(id="door", name="Door", fields=(field("open", "yes_or_no"),))
        return project.put(lock.evolve(name="Latch", fields=fields), door)

    changed, again = saved(folder, change)
    assert changed == {"a", "game"}
    types = json.loads((folder / "game.tiled-project").read_text())["propertyTypes"]
    assert [(each["id"], each["name"]) for each in types] == [
        (1, "Side"),
        (2, "Latch"),
        (3, "Chest"),
        (4, "Door"),
    ]
    assert types[2]["members"][1]["propertyType"] == "Latch"
    assert effective_properties(again, only(again.maps).objects[0])["lock"].properties["mass"] == 3.0


def test_a_class_with_an_icon_help_and_points_still_follows_tiled(folder):
    def change(project):
        chest = named(project.custom_classes, "Chest")
        more = field("spot", "point", default=PointValue(1, 2)), field("path", "point", is_list=True)
        fields = chest.fields[0].evolve(help="Coins"), *more, field("sums", "whole_number", is_list=True)
        return project.put(chest.evolve(icon=icon, serves=("objects",), fields=fields))

    items = TiledFolderDocument(folder).project.all_of(Kind.ITEM).values()
    icon, file = next(each.icon for each in items if each.icon), folder / "game.tiled-project"
    assert saved(folder, change)[0] == {"game", "tilewright/additions/classes"}
    file.write_text(file.read_text().replace('"value": 10', '"value": 77').replace('"1,2"', '"3,4"'))
    chest = named(TiledFolderDocument(folder).project.custom_classes, "Chest")
    assert (chest.icon, chest.serves) == (icon, ("objects",))
    assert [(each.holds, each.is_list, each.default, each.help) for each in chest.fields] == [
        ("whole_number", False, 77, "Coins"),
        ("point", False, PointValue(3, 4), ""),
        ("point", True, None, ""),
        ("whole_number", True, None, ""),
    ]
    _, again = saved(folder, lambda project: project.put(chest.evolve(name="Box")))
    assert named(again.custom_classes, "Box").icon == icon
    bare = named(again.custom_classes, "Box").evolve(icon=None, serves=("tiles",), fields=())
    saved(folder, lambda project: project.put(bare))
    assert not (folder / "tilewright").exists()


def test_ldtks_fields_keep_their_limits_and_their_defaults_keep_to_them(tmp_path):
    fields = [{"identifier": "life", "__type": "Int", "min": 1, "max": 9}, {"identifier": "age", "min": None}]
    definitions = {"entities": [{"uid": 1, "identifier": "Mob", "fieldDefs": fields}]}
    level = {"identifier": "A", "pxWid": 16, "pxHei": 16, "layerInstances": []}
    (file := tmp_path / "game.ldtk").write_text(json.dumps({"defs": definitions, "levels": [level]}))
    result = finish_import(read_all(Project.empty(), [file]), None)
    life, age = only(result.project.custom_classes).fields
    assert (life.minimum, life.maximum, age.minimum, result.report.notes(lost=True)) == (1, 9, None, {})
    assert same(default_of(result.project, life), 1)


def test_a_classs_additions_follow_renames_made_in_tiled(folder):
    def change(project):
        chest, side = named(project.custom_classes, "Chest"), only(project.custom_enums)
        more = field("sides", "enum", is_list=True, enum=side.id)
        return project.put(chest.evolve(fields=(chest.fields[0].evolve(help="Coins", maximum=99), more)))

    saved(folder, change)
    text = (file := folder / "game.tiled-project").read_text()
    file.write_text(text.replace("Chest", "Box").replace('"gold"', '"coins"').replace('"Side"', '"Way"'))
    project = TiledFolderDocument(folder).project
    crate = named(project.custom_classes, "Box")
    coins, sides = crate.fields
    assert (coins.name, coins.help, coins.maximum, sides.enum) == (
        "coins",
        "Coins",
        99,
        only(project.custom_enums).id,
    )
    saved(folder, lambda project: project.put(crate.evolve(fields=(coins.evolve(help="", maximum=None),))))
    assert not (folder / "tilewright").exists()


@pytest.mark.parametrize(("names", "helped"), [(("Box", "Jar"), ["Box"]), (("Jar",), [])])
def test_object_types_additions_follow_a_rename_but_go_to_no_twin(tmp_path, names, helped):
    def write(*names):
        types = (f'<objecttype name="{n}"><property name="gold" type="int"/></objecttype>' for n in names)
        (tmp_path / "objecttypes.xml").write_text(f"<objecttypes>{''.join(types)}</objecttypes>")

    def change(project):
        chest = named(project.custom_classes, "Chest")
        return project.put(chest.evolve(fields=(chest.fields[0].evolve(help="Coins"),)))

    (tmp_path / "a.tmx").write_text(TMX.replace('template="chest.tx"', ""))
    write("Chest", "Jar")
    saved(tmp_path, change)
    write(*names)
    classes = TiledFolderDocument(tmp_path).project.custom_classes.values()
    assert [each.name for each in classes if each.fields[0].help] == helped


def test_object_types_are_read_and_written_back(tmp_path):
    (tmp_path / "a.tmx").write_text(TMX.replace('template="chest.tx"', 'type="Chest"'))
    text = '<objecttypes>\n <objecttype name="Chest" color="#00ff00">\n  {}\n </objecttype>\n</objecttypes>\n'
    member = '<property name="gold" type="int" default="{}"/>'
    (tmp_path / "objecttypes.xml").write_text(text.format(member.format(7)))

    def change(project):
        chest = only(project.custom_classes)
        return project.put(
            chest.evolve(fields=(chest.fields[0].evolve(default=chest.fields[0].default + 1),))
        )

    assert saved(tmp_path, change)[0] == {"objecttypes"}
    assert (tmp_path / "objecttypes.xml").read_text() == text.format(member.format(8))


def test_a_damaged_project_file_is_named_and_the_map_still_comes(folder):
    (folder / "game.tiled-project").write_text('{"propertyTypes": [3]}')
    result = finish_import(read_all(Project.empty(), [next(folder.glob("a.*"))]), None)
    assert len(only(result.project.maps).objects) == 3
    assert "game.tiled-project" in str(result.report.notes(lost=True))


def test_an_export_carries_classes_values_and_edited_templates(folder, tmp_path):
    project = imported(folder)
    project = edit(project, OfTemplate(only(project.prefabs).id), lambda old: old.evolve(width=24))
    own = project_with(box("a", properties=EVERY_VALUE), box("b"))
    for number, each in enumerate((project, own)):
        (out := tmp_path / f"out{number}").mkdir()
        for name, content in tiled_files(each, Report()):
            (out / name).write_bytes(content)
    assert only(imported(tmp_path / "out0").prefabs).pattern.width == 24
    again = imported(tmp_path / "out1")
    a, b = only(again.maps).objects
    assert same(a.properties, FrozenMap(EVERY_VALUE | {"reference": ReferenceValue("yard", b.id)}))
    assert again.custom_classes == own.custom_classes
    stated = fromstring((tmp_path / "out1/yard.tmx").read_text()).find(".//property[@name='reference']")
    assert stated.attrib == {"name": "reference", "type": "object", "value": "2"}


@pytest.fixture
def ldtk(tmp_path):
    types = {
        "patrol": "Array<Point>",
        "goal": "EntityRef",
        "loot": "LocalEnum.Loot",
        "life": "Int",
        "note": "FilePath",
    }
    definitions = [{"identifier": name, "__type": kind} for name, kind in types.items()]
    definitions[3]["defaultOverride"] = {"id": "V_Int", "params": [3]}

    def level(name, **values):
        fields = [
            {"__identifier": key, "__type": types[key], "__value": value} for key, value in values.items()
        ]
        entity = {
            "__identifier": "Mob",
            "defUid": 1,
            "iid": f"mob-{name}",
            "px": [0, 0],
            "fieldInstances": fields,
        }
        layer = {"__identifier": "Mobs", "__type": "Entities", "__cWid": 8, "__cHei": 8, "__gridSize": 16}
        layers = [layer | {"entityInstances": [entity]}]
        return {"identifier": name, "iid": name, "pxWid": 128, "pxHei": 128, "layerInstances": layers}

    patrol = [{"cx": 1, "cy": 2}, {"cx": 3, "cy": 2}]
    first = level("A", patrol=patrol, goal={"entityIid": "mob-B"}, loot="Key", life=3, note="a.txt")
    entities = [{"uid": 1, "identifier": "Mob", "color": "#FF0000", "fieldDefs": definitions}]
    enums = [{"identifier": "Loot", "values": [{"id": "Coin"}, {"id": "Key"}]}]
    document = {"defs": {"entities": entities, "enums": enums}, "levels": [first, level("B", loot=None)]}
    (tmp_path / "game.ldtk").write_text(json.dumps(document))
    return imported(tmp_path / "game.ldtk")


def test_ldtks_fields_keep_their_types_and_reach_across_levels(ldtk):
    (mob,), there = named(ldtk.maps, "A").objects, named(ldtk.maps, "B")
    assert referred_to(ldtk, mob.properties["goal"]) == (there, there.objects[0])
    path = ListValue((PointValue(1, 2), PointValue(3, 2)))
    own = {"iid": "mob-A", "patrol": path, "loot": EnumValue("Loot", "Key"), "note": FileValue("a.txt")}
    assert mob.properties.without("goal") == own
    inherited = effective_properties(ldtk, there.objects[0])
    assert (inherited["life"], inherited["loot"]) == (3, EnumValue("Loot", ""))


def test_a_copy_has_its_own_iid_and_takes_its_points_along(ldtk):
    home = named(ldtk.maps, "A")
    mob, copy = add_copies(home, [shifted(home.objects[0], 1, 1)]).objects
    twin = duplicate_map(ldtk, home)
    assert len({each.properties["iid"] for each in (mob, copy, twin.objects[0], home, twin)}) == 5
    assert copy.properties["patrol"] == ListValue((PointValue(2, 3), PointValue(4, 3)))
    assert copy.properties["goal"] == mob.properties["goal"]


def test_things_that_are_copied_together_refer_to_each_others_copies(ldtk):
    pair = box("a", properties={"to": ReferenceValue("yard", "b")}), box("b")
    home = add_copies(named(ldtk.maps, "A"), pair)
    assert home.objects[1].properties["to"] == ReferenceValue(home.id, home.objects[2].id)


@pytest.mark.parametrize(
    ("fit", "pieces"),
    [
        ({"mode": "fit_inside", "across": 1}, [((0, 0, 8, 8), (14, 0, 6, 6))]),
        ({"mode": "cover", "down": 0}, [((0, 0, 8, 2), (0, 0, 20, 6))]),
        ({"mode": "own_size", "down": 1}, [((0, 0, 8, 8), (6, -2, 8, 8))]),
        ({"mode": "own_size_cropped", "down": 1}, [((0, 2, 8, 6), (6, 0, 8, 6))]),
        ({"mode": "repeat"}, [((0, 0, w, 6), (x, 0, w, 6)) for x, w in ((0, 8), (8, 8), (16, 4))]),
        (
            {"mode": "keep_borders", "left": 1, "right": 1},
            [
                ((s, 0, w, 6), (x, 0, w, 6))
                for s, x, w in ((0, 0, 1), (1, 1, 6), (1, 7, 6), (1, 13, 6), (7, 19, 1))
            ],
        ),
    ],
)
def test_a_picture_fills_its_box_as_its_mode_says(fit, pieces):
    whole = Blit("art", Rect(0, 0, 8, 8), Rect(0, 0, 20, 6))
    assert [(each.source, each.target) for each in fitted_blits(whole, PictureFit(**fit))] == pieces
