"""The mapping: what the layers, classes and properties of a game's maps mean in play."""

from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field

from engine.model.door_patterns import checked_pattern
from engine.model.fields import Hint, NoneMeans, Passability, only_if
from engine.model.frozen import Record
from engine.model.geometry import EdgeMarks, Edges
from engine.model.ids import Name
from engine.model.limits import SOLID
from engine.model.tiles import TileChoice

MAX_MAPPING_ROWS = 1000
BLANK = "(none)"  # in a row, it matches only an empty name
FROM_OBJECT = "@object"  # a property of an event that the mapping has made: the id of its object


class RowSubject(StrEnum):
    """What a row looks for."""

    OBJECTS = "objects"
    TILES = "tiles"
    TILES_AND_OBJECTS = "tiles_and_objects"
    TILE_LAYERS = "tile_layers"
    TILE_SHAPES = "tile_shapes"
    IMAGE_LAYERS = "image_layers"

    @property
    def label(self) -> str:
        return _LABELS[self]


class Meaning(StrEnum):
    PASSABILITY = "passability"
    EDGES = "edges"
    ENTER_FROM = "enter_from"
    LEAVE_TO = "leave_to"
    FENCES = "fences"
    ONE_WAY = "one_way"
    GROUND = "ground"
    START = "start"
    DOOR_BY_TEXT = "door_by_text"
    DOOR_BY_PROPERTIES = "door_by_properties"
    DOOR_BY_REFERENCE = "door_by_reference"
    NOTHING = "nothing"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS: dict[StrEnum, str] = {
    RowSubject.OBJECTS: "Objects",
    RowSubject.TILES: "Tiles",
    RowSubject.TILES_AND_OBJECTS: "Tiles and objects",
    RowSubject.TILE_LAYERS: "Whatever is painted on a layer",
    RowSubject.TILE_SHAPES: "Tiles' collision shapes",
    RowSubject.IMAGE_LAYERS: "Image layers",
    Meaning.PASSABILITY: "A passability",
    Meaning.EDGES: "Edge marks",
    Meaning.ENTER_FROM: "Entered only from the sides listed",
    Meaning.LEAVE_TO: "Left only by the sides listed",
    Meaning.FENCES: "Fences on the sides listed",
    Meaning.ONE_WAY: "One way, in the direction named",
    Meaning.GROUND: "Ground, even with no tile",
    Meaning.START: "The party's start",
    Meaning.DOOR_BY_TEXT: "A door: its place is in a text",
    Meaning.DOOR_BY_PROPERTIES: "A door: its place is in properties",
    Meaning.DOOR_BY_REFERENCE: "A door to the object it refers to",
    Meaning.NOTHING: "Nothing, whatever rows above say",
}
DOORS = (Meaning.DOOR_BY_TEXT, Meaning.DOOR_BY_PROPERTIES, Meaning.DOOR_BY_REFERENCE)
LISTED_SIDES = (Meaning.ENTER_FROM, Meaning.LEAVE_TO, Meaning.FENCES, Meaning.ONE_WAY)
_ON_LAYERS = only_if("looks_for", RowSubject.OBJECTS, RowSubject.TILE_LAYERS, RowSubject.IMAGE_LAYERS)
_InProperties = Annotated[Name, only_if("means", Meaning.DOOR_BY_PROPERTIES)]
_ANY = "Leave it empty for any. * stands for any letters, and commas part several."


class MappingRow(Record):
    """Whatever fits all that the row asks for has its meaning. Letter case never matters."""

    looks_for: RowSubject = Field(
        default=RowSubject.OBJECTS, description="What kind of thing the row is about."
    )
    layer: Annotated[Name, _ON_LAYERS] = Field(
        default="", description=f"The name or class of the layer, or of a group around it. {_ANY}"
    )
    category: Name = Field(default="", title="Class", description=f"{_ANY} {BLANK} means no class.")
    has_property: Name = Field(
        default="", title="With property", description=f"Such as “surfable”, or “cond*”. {_ANY}"
    )
    value: Name = Field(default="", title="Whose value is", description=f"Such as “true”. {_ANY}")
    tile: Annotated[
        TileChoice | None,
        Hint.TILE,
        NoneMeans("Any"),
        only_if("looks_for", RowSubject.TILES, RowSubject.TILE_LAYERS, RowSubject.OBJECTS),
    ] = Field(default=None, title="Only the tile", description="With none, any tile will do.")
    means: Meaning = Field(
        default=Meaning.PASSABILITY,
        description="Sides and directions are read from the property above: up, down, left, right, or "
        "north, south, west, east.",
    )
    level: Annotated[
        Passability | None, NoneMeans("The property's number"), only_if("means", Meaning.PASSABILITY)
    ] = Field(default=SOLID, title="Passability", description="The travel power needed to enter.")
    edges: Annotated[EdgeMarks, only_if("means", Meaning.EDGES)] = Field(
        default=Edges.NONE, description="Click a side to make it a fence or a one-way ledge."
    )
    found_in: Annotated[Name, only_if("means", Meaning.DOOR_BY_TEXT, Meaning.DOOR_BY_REFERENCE)] = Field(
        default="", title="In property", description=f"“act*” looks in act1, act2 and so on. {_ANY}"
    )
    pattern: Annotated[Name, AfterValidator(checked_pattern), only_if("means", Meaning.DOOR_BY_TEXT)] = Field(
        default="",
        description="The text, with {map}, {x} and {y} where these stand, as in “teleport {map},{x},{y}”. "
        "{object} names an object to arrive at, {facing} is a direction, and * is anything.",
    )
    map_in: _InProperties = Field(
        default="", title="Map in", description="The property with the map's name. With none, the same map."
    )
    x_in: _InProperties = Field(default="", title="X in", description="The property with the column.")
    y_in: _InProperties = Field(default="", title="Y in", description="The property with the row.")
    object_in: _InProperties = Field(
        default="",
        title="Or object in",
        description="The property that names an object on that map, at which the party arrives.",
    )
    facing_in: _InProperties = Field(
        default="", title="Facing in", description="The property with the way that the party then looks."
    )
    in_pixels: Annotated[bool, only_if("means", Meaning.DOOR_BY_TEXT, Meaning.DOOR_BY_PROPERTIES)] = Field(
        default=False, title="X and Y in pixels", description="Otherwise they count cells, from 0."
    )
    direction_in: Annotated[Name, only_if("means", *DOORS)] = Field(
        default="",
        title="Only going, in",
        description="The property with the way that the party must go to use the door, such as “cond*”. "
        "A door that names none works from every side.",
    )
    direction_pattern: Annotated[Name, AfterValidator(checked_pattern), only_if("means", *DOORS)] = Field(
        default="",
        title="Written as",
        description="That property's text, with {facing} where the way stands, as in “is facing {facing}”. "
        "Leave it empty if the text is only the way.",
    )
    by_action_key: Annotated[bool, only_if("means", *DOORS)] = Field(
        default=False,
        title="By the action key",
        description="Otherwise the party steps on it or, in a wall, walks into it.",
    )


MappingRows = Annotated[tuple[MappingRow, ...], Field(max_length=MAX_MAPPING_ROWS), Hint.HIDDEN]
