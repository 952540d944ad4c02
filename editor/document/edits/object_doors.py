"""Writes doors as objects, in the way in which the game's other doors are written."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from editor.document.edits.doors import DoorEnd, is_open_behind, way_out
from editor.document.edits.map_edits import put_part, unused_name, with_layers
from editor.media.assets import KEPT_SOURCES
from engine.model.door_patterns import filled_in, read_by
from engine.model.frozen import FrozenMap
from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.model.ids import new_id
from engine.model.layers import ObjectLayer
from engine.model.mapping import BLANK, DOORS, MappingRow, Meaning
from engine.model.maps import Map
from engine.model.meaning.doors import (
    MAP_ENDINGS,
    DoorGoal,
    MapNames,
    ObjectDoor,
    first_cell,
    object_doors,
    place_properties,
)
from engine.model.meaning.matching import (
    as_text,
    direction_in,
    door_text_in,
    in_family,
    name_fits,
    reference_in,
)
from engine.model.meaning.things import describe_object, layer_names
from engine.model.objects import MapObject
from engine.model.played import played
from engine.model.project import Project
from engine.model.values import FileValue, PropertyValue, ReferenceValue
from engine.scene.objects import anchored
from engine.scene.projection import in_pixels
from engine.storage.spelling import file_name

_ARROWS = dict(zip(STRAIGHT, ("up", "right", "down", "left"), strict=True))


class DoorConvention(NamedTuple):
    row: MappingRow
    example: ObjectDoor | None  # the most ordinary of the row's doors
    shared: Mapping[str, PropertyValue]  # the properties that most of them have alike


def convention_for(project: Project, *map_ids: str) -> DoorConvention | None:
    """For a door between these maps. None unless one of them came from a file, or has such doors."""
    rows = [row for row in project.settings.mapping if row.means in DOORS]
    doors = object_doors(project) if rows else {}
    if not (rows and any(project.maps[key].file_stem or key in doors for key in map_ids)):
        return None
    every = [door for own in doors.values() for door in own if door.goal]
    near = [door for door in every if door.map_id in map_ids] or every
    row = Counter(door.row for door in near).most_common(1)[0][0] if near else rows[-1]
    alike = [door for door in every if door.row == row]
    if not alike:
        return DoorConvention(row, None, {})
    counts = Counter(trait for door in alike for trait in _traits(door))
    usual = {trait for trait, count in counts.items() if count > max(1, len(alike) / 2)}

    def ordinariness(door: ObjectDoor) -> float:
        return sum(counts[trait] - len(alike) / 2 for trait in _traits(door))

    example = max(alike, key=ordinariness)
    shared = {
        name: value
        for name, value in example.thing.properties.items()
        if (_family(name), as_text(value)) in usual
        or (row.has_property and name_fits(row.has_property, name))
    }
    return DoorConvention(row, example, shared)


def _family(name: str) -> str:
    return name.rstrip("0123456789")


def _traits(door: ObjectDoor) -> set[tuple[str, str]]:
    """Its class and properties, without the place in its text and the way into it."""
    blank = dict.fromkeys(door.stated, "")
    texts = ((name, as_text(value)) for name, value in door.thing.properties.items())
    traits = {("", door.thing.category)}
    for name, text in texts:
        if direction_in(door.row, {name: text}):
            traits.add((_family(name), "{facing}"))
            continue
        is_its_text = door.row.means is Meaning.DOOR_BY_TEXT and read_by(door.row.pattern, text)
        traits.add((_family(name), filled_in(door.row.pattern, blank, text) if is_its_text else text))
    return traits


def _literal(wanted: str, for_a_star: str = "") -> str:
    """A name that fits what a row asks for."""
    first = wanted.split(",")[0].strip()
    return "" if first == BLANK else first.replace("*", for_a_star)


def _direction_into(project: Project, convention: DoorConvention, end: DoorEnd) -> dict[str, str]:
    """The property that names the way into the door, if the game's most ordinary door has one.

    A door in the open gets none, since it may be meant from any side.
    """
    row, example, _ = convention
    model = _properties_of(project, example)
    stated, ground = direction_in(row, model), played(project)
    step = stated and way_out(ground, end)
    if not (stated and step) or is_open_behind(ground, end, *step):
        return {}
    name, pattern, way = stated[0], row.direction_pattern or "{facing}", step[1].opposite
    word = (read_by(pattern, as_text(model[name])) or {})["facing"]
    return {name: filled_in(pattern, {"facing": _word_for(way, word)}, as_text(model[name]))}


def _word_for(way: Compass, example: str) -> str:
    return way.value if example.casefold() in STRAIGHT else _ARROWS[way]


def add_object_door(
    project: Project,
    convention: DoorConvention,
    end: DoorEnd,
    far_end: DoorEnd,
    facing: Compass | None = None,
) -> tuple[Project, MapObject]:
    """A door that is on just these cells already leads there instead.

    Raises ValueError if the mapping would not read what was written.
    """
    (row, example, shared), goal = convention, DoorGoal(far_end.map_id, far_end.cell, facing)
    box = (*end.cell, end.area.right, end.area.bottom)
    door = next((each for each in object_doors(project).get(end.map_id, ()) if each.cells == box), None)
    if door is None:
        project, layer = _layer_for(project, convention, end.map_id)
        home = project.maps[end.map_id]
        width, height = in_pixels(home.cell_size, end.size)
        properties = {**shared, **_direction_into(project, convention, end)}
        if row.has_property and not in_family(row.has_property, properties):
            properties[_literal(row.has_property, "1")] = _literal(row.value)
        thing = _object_at(home, layer, end.cell, f"To {project.maps[goal.map_id].label[:180]}").evolve(
            category=example.thing.category if example else _literal(row.category),
            width=width,
            height=height,
            properties=FrozenMap(properties),
        )
        door = ObjectDoor(home.id, thing, row, {})
    project = aimed(project, door, goal, door if door.stated else example)
    made = next((d for d in object_doors(project).get(end.map_id, ()) if d.thing.id == door.thing.id), None)
    if not (made and made.goal and made.goal[:2] == goal[:2]):
        why = made.fault if made and made.fault else "its row would not read it as one that leads there"
        raise ValueError(f"The door cannot be written as the mapping asks: {why}.")
    return project, made.thing


def add_two_object_doors(
    project: Project, convention: DoorConvention, one: DoorEnd, other: DoorEnd
) -> Project:
    """Each leads to the cell beside the other. Raises ValueError as `add_object_door` does."""
    if one.overlaps(other):
        raise ValueError("Both ends are on the same cell. Click another for the far end.")
    before = played(project)
    for here, there in ((one, other), (other, one)):
        cell, way = way_out(before, there, here) or (there.cell, None)
        project, _ = add_object_door(project, convention, here, DoorEnd(there.map_id, cell), way)
    return project


def _layer_for(project: Project, convention: DoorConvention, map_id: str) -> tuple[Project, str]:
    """That of the map's other doors, or one named as the game names it, which is added if need be."""
    row, example, _ = convention
    home = project.maps[map_id]
    for door in object_doors(project).get(map_id, ()):
        if door.row == row and door.thing.layer:
            return project, door.thing.layer
    model = example and project.maps[example.map_id].any_layer(example.thing.layer)
    name = model.name if model else _literal(row.layer) or "Doors"
    if model and not name_fits(row.layer, name):
        name = _literal(row.layer)
    for layer in home.object_layers:
        if layer.name.casefold() == name.casefold():
            return project, layer.id
    layer = ObjectLayer(id=new_id(name), name=name, colour=model.colour if model else None)
    return project.put(with_layers(home, [*home.all_layers, layer])), layer.id


def _object_at(game_map: Map, layer_id: str, cell: OrderedPair, name: str) -> MapObject:
    (x, y), (dx, dy) = in_pixels(game_map.cell_size, cell), game_map.in_effect[layer_id].offset
    place = anchored(x - dx, y - dy, game_map.cell_size)
    return MapObject(id=new_id("object"), name=unused_name(name, game_map.objects), layer=layer_id, **place)


def aimed(
    project: Project,
    door: ObjectDoor,
    goal: DoorGoal,
    example: ObjectDoor | None,
    keeps_arrival: bool = False,
) -> Project:
    """With the door's object leading there, spelled as the example is. It need not be on its map yet.

    With `keeps_arrival`, the object at which it arrives and the way that the party looks stay as they are.
    """
    row, model = door.row, _properties_of(project, example)
    fields = set(place_properties(row))
    if row.means is Meaning.DOOR_BY_TEXT:
        fields = set(re.findall(r"\{(\w+)\}", row.pattern.casefold()))
    stated = _spelled(project, door, goal, example)
    changes: dict[str, PropertyValue] = {}
    if keeps_arrival:
        stated = {field: stated.get(field, old) for field, old in door.stated.items()}
        stated |= {field: old for field, old in door.stated.items() if field == "facing"}
    elif row.means is Meaning.DOOR_BY_REFERENCE or not fields >= {"x", "y"}:
        project, arrival = _arrival(project, door, goal)
        stated["object"] = arrival.name
        if row.means is Meaning.DOOR_BY_REFERENCE:
            name = reference_in(row, model) or _literal(row.found_in, "1") or "target"
            changes[name] = ReferenceValue(goal.map_id, arrival.id)
    if row.means is Meaning.DOOR_BY_TEXT:
        name = door_text_in(row, model) or _literal(row.found_in, "1") or "door"
        changes[name] = filled_in(row.pattern, stated, as_text(model.get(name, "")))
    elif row.means is Meaning.DOOR_BY_PROPERTIES:
        for field, wanted in place_properties(row).items():
            name = next(iter(in_family(wanted, model)), _literal(wanted))
            if field in stated:
                changes[name] = _typed_like(model.get(name, 0 if field in ("x", "y") else ""), stated[field])
            elif name in door.thing.properties:
                changes[name] = ""
    thing = door.thing.evolve(properties=door.thing.properties.merged(changes))
    return project.put(put_part(project.maps[door.map_id], thing))


def _properties_of(project: Project, door: ObjectDoor | None) -> Mapping[str, object]:
    if door is None:
        return {}
    told = describe_object(project, door.thing, layer_names(project.maps[door.map_id], door.thing.layer))
    return {**told.properties, **{n: v for n, v in door.thing.properties.items() if isinstance(v, FileValue)}}


def _typed_like(model: object, text: str) -> PropertyValue:
    if isinstance(model, FileValue):
        return FileValue(text)
    if isinstance(model, int | float) and re.fullmatch(r"-?[0-9]+", text):
        return float(text) if isinstance(model, float) else int(text)
    return text


def _spelled(
    project: Project, door: ObjectDoor, goal: DoorGoal, example: ObjectDoor | None
) -> dict[str, str]:
    target, model = project.maps[goal.map_id], example.stated if example else {}
    (left, top), (x, y) = first_cell(target), goal.cell
    cell = OrderedPair(x + left, y + top)
    x, y = in_pixels(target.cell_size, cell) if door.row.in_pixels else cell
    facing = _word_for(goal.facing or Compass.SOUTH, model.get("facing", ""))
    name = _map_name(project, project.maps[door.map_id], target, model.get("map", ""))
    return {"map": name, "x": str(x), "y": str(y), "facing": facing}


def _file_stem(project: Project, game_map: Map) -> str:
    """A map made here is exported under its id. In a folder that is edited in place, it has its name."""
    if game_map.file_stem:
        return game_map.file_stem
    is_imported = any(path.startswith(KEPT_SOURCES) for path in project.assets)
    return game_map.id if is_imported else file_name(game_map.name)


def _map_name(project: Project, home: Map, target: Map, model: str) -> str:
    """With the folder and the ending that `model` has. Its id serves if its name would not find it."""
    path = PurePosixPath(model.replace("\\", "/"))
    ending = path.suffix if path.suffix.casefold() in MAP_ENDINGS else ""
    folder = model[: len(model) - len(path.name)]
    name, names = _file_stem(project, target), MapNames(project)
    beside = "../" * len(PurePosixPath(home.folder).parts) + f"{target.folder}/" * bool(target.folder)
    for text in (folder + name + ending, name + ending, beside + name + ending):
        if name and not {",", ";"} & set(text) and names.find(text, home) is target:
            return text
    return target.id + ending


def _arrival(project: Project, door: ObjectDoor, goal: DoorGoal) -> tuple[Project, MapObject]:
    """An object for the party to arrive at, where doors name one and not a cell."""
    project, layer = _layer_for(project, DoorConvention(door.row, None, {}), goal.map_id)
    target = project.maps[goal.map_id]
    name = "From " + re.sub("[,;]", "", project.maps[door.map_id].label[:180])
    width, height = target.cell_size
    thing = _object_at(target, layer, goal.cell, name).evolve(width=width, height=height)
    return project.put(put_part(target, thing)), thing
