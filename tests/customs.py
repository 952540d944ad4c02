"""A small project with custom classes, for the tests of properties and templates."""

from editor.document.edits.map_edits import new_map, with_layers
from engine.commands.dialogue import Say
from engine.model.actors import EntityPage, Placement
from engine.model.custom_types import ClassField, CustomClass, CustomEnum, EnumChoice
from engine.model.frozen import FrozenMap
from engine.model.layers import ObjectLayer
from engine.model.objects import MapObject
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
from engine.rules.entities.intelligences import Idle


def field(name, holds="text", **more):
    return ClassField(id=name.lower(), name=name, holds=holds, **more)


METAL = CustomEnum(
    id="metal",
    name="Metal",
    choices=[EnumChoice(id=name.lower(), name=name) for name in ("Tin", "Iron", "Gold")],
)
LOCK = CustomClass(
    id="lock",
    name="Lock",
    fields=(field("pins", "whole_number", default=3), field("metal", "enum", enum="metal")),
)
CHEST = CustomClass(
    id="chest",
    name="Chest",
    colour="#ff8800",
    fields=(
        field("gold", "whole_number", default=10),
        field("lock", "class", nested="lock"),
        field("opens", "reference"),
        field("patrol", "point", is_list=True),
    ),
)
EVERY_VALUE = {
    "text": "3",
    "whole": 3,
    "decimal": 3.0,
    "yes": True,
    "colour": ColourValue("#80ff0000"),
    "file": FileValue("../notes/a b.txt"),
    "point": PointValue(2, 1),
    "reference": ReferenceValue("yard", "b"),
    "enum": EnumValue("Metal", "Iron"),
    "rows": ListValue((1, True, "x", ListValue((PointValue(1, 1),)))),
    "lock": ClassValue("Lock", FrozenMap(metal=EnumValue("Metal", "Gold"), pins=5)),
}


def box(key, x=1, y=1, **fields):
    usual = {"name": key, "category": "Chest", "width": 16, "height": 16}
    return MapObject(id=key, position=(x, y), layer="things", **usual | fields)


def guard(key, x=1, y=1, **fields):
    page = EntityPage(control=Idle(), script=(Say(text="Halt"),))
    return Placement(id=key, name=key, position=(x, y), **{"pages": (page,)} | fields)


def yard(*things):
    blank = new_map("Yard", 12, 10).evolve(id="yard")
    blank = with_layers(blank, [*blank.all_layers, ObjectLayer(id="things", name="Things")])
    objects = tuple(thing for thing in things if isinstance(thing, MapObject))
    return blank.evolve(objects=objects, actors=tuple(thing for thing in things if thing not in objects))


def project_with(*things):
    return Project.empty().put(METAL, LOCK, CHEST, yard(*things))


def thing(project, key):
    return project.maps["yard"].things_by_id[key]
