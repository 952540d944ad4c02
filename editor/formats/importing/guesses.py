"""What the names in the files suggest. The designer may overrule each guess."""

import itertools
import re
from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from editor.formats.importing.staged import DraftMap, GridValue, StagedImport
from engine.model.custom_types import CustomClass
from engine.model.layers import ArtLayer, LayerGroup
from engine.model.limits import SOLID
from engine.model.maps import Depth, Layer
from engine.model.objects import MapObject


class LayerRole(Enum):
    BELOW = "Below the actors"
    AMONG = "Among the actors"
    ABOVE = "Above the actors"
    COLLISION = "Collision, not drawn"
    WALLS = "Collision, and drawn"


class ObjectRole(Enum):
    KEEP = "Keep as objects"
    COLLISION = "Collision"
    START = "The party's start"
    WARP = "Doors to other maps"


class Usage(Enum):
    USE = "Use for passability"
    IGNORE = "Do not use"


class Topic(Enum):
    LAYERS = "Layers"
    OBJECTS = "Objects"
    TILES = "Shapes and properties"
    GRID_VALUES = "IntGrid values"


class ImportQuestion(NamedTuple):
    """Things of one name are asked about once, in however many maps they are."""

    topic: Topic
    about: str


# An IntGrid value's answer is a passability, or None if it is to state none.
Answer = LayerRole | ObjectRole | Usage | int | None
Answers = Mapping[ImportQuestion, Answer]

DEPTHS = {LayerRole.AMONG: Depth.AMONG_ACTORS, LayerRole.ABOVE: Depth.ABOVE_ACTORS}
SHAPES = ImportQuestion(Topic.TILES, "Collision shapes")
STATED_PASSABILITY = ImportQuestion(Topic.OBJECTS, "The property “passability” of objects and classes")
PASSABILITY = "passability"
SOLID_FLAGS = ("collides", "collision", "solid", "blocked")
SIDE_LISTS = ("enter_from", "exit_from")

_COLLISION = re.compile(r"(?<!no)(?<!no[ _-])(?<!non)(?<!non[ _-])collision", re.IGNORECASE)
_BOAT = 1


def about_layer(draft: DraftMap, layer: ArtLayer) -> ImportQuestion:
    names = " in ".join(filter(None, draft.layer_names[layer.id])) or "(unnamed)"
    if _is_misnamed_ground(draft, layer):
        names += " (bottom layer)"
    return ImportQuestion(Topic.LAYERS, names)


def role_of(draft: DraftMap, layer: ArtLayer, answers: Answers) -> LayerRole | None:
    """None for a layer that was not asked about."""
    role = answers.get(about_layer(draft, layer)) if layer.id in draft.layer_names else None
    return role if isinstance(role, LayerRole) else None


def _is_misnamed_ground(draft: DraftMap, layer: ArtLayer) -> bool:
    """Its name puts it above the actors, but nothing lies under it."""
    is_bottom = layer.id == _drawn_layers(draft)[0].id and not draft.open_ground
    return is_bottom and _guess_layer(draft, layer) is LayerRole.ABOVE


def _drawn_layers(draft: DraftMap) -> list[ArtLayer]:
    """Bottom first, without the object layers that have no picture."""
    layers = (layer for layer in draft.map.all_layers if not isinstance(layer, LayerGroup))
    return [layer for layer in layers if isinstance(layer, Layer) or layer.id in draft.layer_names]


def about_object(draft: DraftMap, thing: MapObject) -> ImportQuestion:
    layer = draft.map.in_effect.get(thing.layer or "")
    category = draft.class_of(thing)
    what = f"Class “{category}”" if category else "No class"
    return ImportQuestion(Topic.OBJECTS, f"{what}, in {layer.name}" if layer and layer.name else what)


def about_property(name: str) -> ImportQuestion:
    return ImportQuestion(Topic.TILES, f"The property “{name}”")


def about_value(value: GridValue) -> ImportQuestion:
    return ImportQuestion(Topic.GRID_VALUES, f"{value.layer}: {value.value} {value.name}".strip())


def guess(staged: StagedImport) -> dict[ImportQuestion, Answer]:
    answers: dict[ImportQuestion, Answer] = {}
    starts = any(d.class_of(thing).casefold() == "start" for d in staged.maps for thing in d.map.objects)
    for draft in staged.maps:
        for layer in (layer for layer in _drawn_layers(draft) if layer.id in draft.layer_names):
            ground = _is_misnamed_ground(draft, layer)
            answers[about_layer(draft, layer)] = LayerRole.BELOW if ground else _guess_layer(draft, layer)
        for thing in {(draft.class_of(each), each.layer): each for each in draft.map.objects}.values():
            groups = draft.group_names.get(thing.layer or "", ())
            answers[about_object(draft, thing)] = _guess_object(draft.class_of(thing), groups, starts)
    for source in staged.tilesets.values():
        if source.shapes:
            answers[SHAPES] = Usage.USE
        stated = {name.casefold() for tile in source.tileset.tiles for name in tile.properties}
        known = (PASSABILITY, *SOLID_FLAGS, *SIDE_LISTS)
        answers |= {about_property(name): Usage.USE for name in known if name in stated}
        answers |= {about_value(value): _guess_value(value) for value in source.grid_values.values()}
    stated = _properties_of_objects(staged)
    answers |= {about_property(name): Usage.USE for name in (*SOLID_FLAGS, *SIDE_LISTS) if name in stated}
    if PASSABILITY in stated:
        answers[STATED_PASSABILITY] = Usage.USE
    return answers


def _properties_of_objects(staged: StagedImport) -> set[str]:
    """Their names, and those of the fields of classes, in small letters."""
    names = {name for draft in staged.maps for thing in draft.map.objects for name in thing.properties}
    for record in (*staged.records.values(), *staged.project.custom_classes.values()):
        if isinstance(record, CustomClass):
            names.update(field.name for field in record.fields)
    return set(map(str.casefold, names))


def objects_as(role: ObjectRole, maps: list[DraftMap], answers: Answers) -> list[tuple[DraftMap, MapObject]]:
    placed = ((draft, thing) for draft in maps for thing in draft.map.objects)
    return [(draft, thing) for draft, thing in placed if answers.get(about_object(draft, thing)) is role]


def names_collision(name: str) -> bool:
    return bool(_COLLISION.search(name))


def _guess_layer(draft: DraftMap, layer: ArtLayer) -> LayerRole:
    for name in (name.strip().casefold() for name in draft.layer_names[layer.id]):
        if names_collision(name) and layer.id not in draft.art_layers:
            return LayerRole.COLLISION
        if name.startswith(("over", "above")) and not name.startswith("overworld"):
            return LayerRole.ABOVE
        if name.startswith("fringe"):
            return LayerRole.AMONG
    # Tile objects that lie over a fringe are the same kind of thing: trees, signs and people.
    beneath = itertools.takewhile(lambda other: other.id != layer.id, _drawn_layers(draft))
    on_fringe = any(other.name.casefold().startswith("fringe") for other in beneath)
    has_tile_objects = any(thing.tile and thing.layer == layer.id for thing in draft.map.objects)
    return LayerRole.AMONG if on_fringe and has_tile_objects else LayerRole.BELOW


def _guess_object(category: str, groups: tuple[str, ...], start_is_given: bool) -> ObjectRole:
    category = category.strip().casefold()
    if category == "start" or (not start_is_given and category.replace("_", "") in ("player", "playerstart")):
        return ObjectRole.START
    if category == "warp":
        return ObjectRole.WARP
    if any(map(names_collision, (category, *groups))):
        return ObjectRole.COLLISION
    return ObjectRole.KEEP


def _words(name: str) -> set[str]:
    """Of “outdoor_wall” and “OutdoorWalls” alike, in the singular."""
    return {re.sub("(?<!s)s$", "", word.casefold()) for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)}


_BLOCKING = _words("wall solid block blocked collision obstacle rock cliff unwalkable impassable")
_WATER = _words("water river lake sea ocean")
_OPEN = _words("floor grass path road bridge ladder stair door walk walkable passable")


def _guess_value(value: GridValue) -> int | None:
    words = _words(value.name)
    denied = bool(words & {"no", "not", "non"})
    if words & _BLOCKING:
        return 0 if denied else SOLID
    if words & _WATER:
        return _BOAT
    if words & _OPEN:
        return SOLID if denied else 0
    return SOLID if _words(value.layer) & _BLOCKING or (not words and value.value == 1) else None
