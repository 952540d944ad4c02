"""What the names in the files suggest. The designer may overrule each guess."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from editor.formats.importing.haul import DraftMap, GridValue, Haul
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
    TILES = "Tiles"
    GRID_VALUES = "IntGrid values"


class Question(NamedTuple):
    """Things of one name are asked about once, in however many maps they are."""

    topic: Topic
    about: str


# An IntGrid value's answer is a passability, or None if it is to state none.
Answer = LayerRole | ObjectRole | Usage | int | None
Answers = Mapping[Question, Answer]

DEPTHS = {LayerRole.AMONG: Depth.AMONG_ACTORS, LayerRole.ABOVE: Depth.ABOVE_ACTORS}
SHAPES = Question(Topic.TILES, "Collision shapes")
SOLID_FLAGS = ("collides", "collision", "solid", "blocked")
SIDE_LISTS = ("enter_from", "exit_from")

_COLLISION = re.compile(r"(?<!no)(?<!no[ _-])(?<!non)(?<!non[ _-])collision", re.IGNORECASE)
_BOAT = 1


def about_layer(draft: DraftMap, layer: Layer) -> Question:
    names = draft.layer_names[layer.id]
    return Question(Topic.LAYERS, " in ".join(filter(None, names)) or "(unnamed)")


def about_object(thing: MapObject) -> Question:
    what = f"Class “{thing.category}”" if thing.category else "No class"
    return Question(Topic.OBJECTS, f"{what}, in {thing.group}" if thing.group else what)


def about_property(name: str) -> Question:
    return Question(Topic.TILES, f"The property “{name}”")


def about_value(value: GridValue) -> Question:
    return Question(Topic.GRID_VALUES, f"{value.layer}: {value.value} {value.name}".strip())


def guess(haul: Haul) -> dict[Question, Answer]:
    answers: dict[Question, Answer] = {}
    starts = any(thing.category.casefold() == "start" for draft in haul.maps for thing in draft.map.objects)
    for draft in haul.maps:
        answers |= dict(_guess_layers(draft))
        answers |= {
            about_object(thing): _guess_object(thing, starts) for thing in draft.map.objects if _asked(thing)
        }
    for source in haul.tilesets.values():
        if source.shapes:
            answers[SHAPES] = Usage.USE
        stated = {name.casefold() for tile in source.tileset.tiles for name in tile.properties}
        answers |= {
            about_property(n): Usage.USE for n in ("passability", *SOLID_FLAGS, *SIDE_LISTS) if n in stated
        }
        answers |= {about_value(value): _guess_value(value) for value in source.grid_values.values()}
    return answers


def _asked(thing: MapObject) -> bool:
    """An image layer's picture is asked about as that layer."""
    return bool(thing.category) or not thing.image


def _guess_layers(draft: DraftMap) -> Iterator[tuple[Question, LayerRole]]:
    layers = [layer for layer in draft.map.tiles if layer.id in draft.layer_names]
    roles = [_guess_layer(draft.layer_names[layer.id], draft.open_ground) for layer in layers]
    # A bottom layer called “Overworld” is no roof: there would be nothing to stand on.
    if roles[:1] == [LayerRole.ABOVE] and layers[0] is draft.map.tiles[0] and not draft.open_ground:
        roles[0] = LayerRole.BELOW
    return zip((about_layer(draft, layer) for layer in layers), roles, strict=True)


def _guess_layer(names: tuple[str, ...], from_ldtk: bool) -> LayerRole:
    for name in (name.strip().casefold() for name in names):
        # In LDtk such a layer's tiles are the walls' art, and its IntGrid says what blocks.
        if _COLLISION.search(name) and not from_ldtk:
            return LayerRole.COLLISION
        if name.startswith(("over", "above")):
            return LayerRole.ABOVE
        if name.startswith("fringe"):
            return LayerRole.AMONG
    return LayerRole.BELOW


def _guess_object(thing: MapObject, start_is_given: bool) -> ObjectRole:
    category = thing.category.strip().casefold()
    if category == "start" or (not start_is_given and category.replace("_", "") in ("player", "playerstart")):
        return ObjectRole.START
    if category == "warp":
        return ObjectRole.WARP
    return (
        ObjectRole.COLLISION
        if _COLLISION.search(category) or _COLLISION.search(thing.group)
        else ObjectRole.KEEP
    )


def _guess_value(value: GridValue) -> int | None:
    name = value.name.casefold()
    if re.search(r"water|river|lake|\bsea\b", name):
        return _BOAT
    if re.search(r"floor|grass|path|road|bridge|ladder|stair|walk|door", name):
        return 0
    solid_words = r"wall|solid|block|collision|obstacle|rock|cliff"
    unnamed_first = not name and value.value == 1
    return SOLID if unnamed_first or re.search(solid_words, f"{name} {value.layer.casefold()}") else None
