"""Tiled's files as typed documents, in the shape of its current JSON format.

Older JSON is brought to that shape here, and XML in `from_xml`.
"""

from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from editor.formats.importing.field_types import Count, Name, Side
from editor.formats.importing.files import errors_about, looks_like_xml
from editor.formats.tiled.from_xml import parse_xml
from editor.formats.tiled.property_values import typed_value, value_of
from engine.model.fields import CheckedValue, PropertyValue
from engine.model.frozen import FrozenMap
from engine.model.values import TypedValue
from engine.storage.canonical import parse_json


def _properties(given: Any) -> Any:
    """A list of named entries, or before Tiled 1.2 an object."""
    if isinstance(given, dict):
        return {name: typed_value("", "", value) for name, value in given.items()}
    if not isinstance(given, list):
        return given or {}
    values = list(map(value_of, given))
    return {str(entry.get("name", "")): value for entry, value in zip(given, values, strict=True)}


def _colour(text: Any) -> Any:
    return f"#{text.lstrip('#')}".lower() if isinstance(text, str) and text else None


Properties = Annotated[dict[str, CheckedValue], BeforeValidator(_properties)]
_HexColour = Annotated[str, Field(pattern=r"^#([0-9a-f]{2})?[0-9a-f]{6}$")]
Colour = Annotated[_HexColour | None, BeforeValidator(_colour)]


class TiledElement(BaseModel):
    model_config = ConfigDict(
        extra="allow", allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )
    # Fields that are Tiled's own bookkeeping or view settings, and no loss.
    ignored: ClassVar[set[str]] = set()

    properties: Properties = {}
    # Tiled 1.9 wrote an object's or tile's `type` as `class`.
    category: Name = Field(default="", alias="class")

    def model_post_init(self, context: Any, /) -> None:
        """Before Tiled 1.2, the properties' types were an object of their own."""
        types = (self.model_extra or {}).get("propertytypes")
        if isinstance(types, dict):
            self.properties = {
                name: value if isinstance(value, TypedValue) else typed_value(str(types.get(name)), "", value)
                for name, value in self.properties.items()
            }

    def kept(self) -> FrozenMap[str, PropertyValue]:
        """Its properties, with its class as one of them."""
        return FrozenMap(({"class": self.category} if self.category else {}) | self.properties)

    def unknown(self) -> list[str]:
        """The names of the fields that have a value and that nothing here reads."""
        known = {"id", "type", "version", "tiledversion", "propertytypes", "editorsettings"} | self.ignored
        return [name for name, value in (self.model_extra or {}).items() if name not in known and value]


class TiledPoint(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    x: float = 0
    y: float = 0


class TiledObject(TiledElement):
    id: int = 0
    name: Name = ""
    type: Name = ""
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    rotation: float = 0
    gid: Annotated[int, Field(ge=0, lt=1 << 32)] = 0
    visible: bool = True
    template: str = ""
    opacity: float = 1
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    polygon: list[TiledPoint] = []
    polyline: list[TiledPoint] = []
    text: dict[str, Any] | None = None


class Chunk(TiledElement):
    x: int
    y: int
    width: Side
    height: Side
    data: Any


class WithImage(TiledElement):
    image: str = ""
    imagedata: str = ""  # embedded, as base64
    imagewidth: Count = 0
    imageheight: Count = 0
    transparentcolor: Colour = None


class TiledLayer(WithImage):
    ignored = {"startx", "starty"}

    id: int = 0
    type: str
    name: Name = ""
    x: float = 0
    y: float = 0
    width: Count = 0
    height: Count = 0
    offsetx: float = 0
    offsety: float = 0
    opacity: float = 1
    visible: bool = True
    locked: bool = False
    tintcolor: Colour = None
    color: Colour = None
    parallaxx: float = 1
    parallaxy: float = 1
    repeatx: bool = False
    repeaty: bool = False
    mode: str = "normal"
    draworder: str = "topdown"
    encoding: str = "csv"
    compression: str | None = None
    data: Any = None
    chunks: list[Chunk] = []
    objects: list[TiledObject] = []
    layers: list["TiledLayer"] = []


class TiledFrame(BaseModel):
    tileid: Count
    duration: Count


class TiledTile(WithImage):
    id: Count
    type: Name = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    probability: float = 1
    terrain: list[int] = []
    animation: list[TiledFrame] = []
    objectgroup: TiledLayer | None = None


class WangColour(TiledElement):
    ignored = {"tile"}

    name: Name = ""
    color: Colour = None
    probability: float = 1


class WangTile(TiledElement):
    tileid: Count
    wangid: Annotated[list[Count], Field(min_length=8, max_length=8)]
    hflip: bool = False
    vflip: bool = False
    dflip: bool = False


class WangSet(TiledElement):
    ignored = {"tile"}

    name: Name = ""
    type: str = ""
    colors: list[WangColour] = []
    # Before Tiled 1.5, corners and edges had a list of colours each.
    cornercolors: list[WangColour] = []
    edgecolors: list[WangColour] = []
    wangtiles: list[WangTile] = []


class TiledTileset(WithImage):
    ignored = {"firstgid", "backgroundcolor", "grid"}

    name: Name = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    margin: Count = 0
    spacing: Count = 0
    columns: Count = 0
    tilecount: Count = 0
    tileoffset: TiledPoint = TiledPoint()
    objectalignment: str = "bottomleft"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[TiledTile] = []
    terrains: list[WangColour] = []
    wangsets: list[WangSet] = []

    @model_validator(mode="before")
    @classmethod
    def _tiles_as_a_list(cls, given: Any) -> Any:
        """Before Tiled 1.2, tiles and their properties were two objects keyed by id."""
        if not isinstance(given, dict) or isinstance(given.get("tiles"), list):
            return given
        given = dict(given)
        types = given.pop("tilepropertytypes", None)
        tiles, properties = given.pop("tiles", None) or {}, given.pop("tileproperties", None) or {}
        are_objects = isinstance(tiles, dict) and isinstance(properties, dict)
        if not are_objects or not all(isinstance(tile, dict) for tile in tiles.values()):
            raise ValueError("its tiles should be a list")
        keys = {**tiles, **properties}
        merged = [{"id": key, "properties": properties.get(key), **tiles.get(key, {})} for key in keys]
        for tile in merged if isinstance(types, dict) else ():
            tile["propertytypes"] = types.get(tile["id"])
        return {**given, "tiles": merged}


class TilesetUse(BaseModel):
    """A tileset's file, or with no `source` the tileset itself."""

    model_config = ConfigDict(extra="allow")

    firstgid: Annotated[int, Field(ge=1, lt=1 << 28)] = 1
    source: str = ""


class TiledMap(TiledElement):
    ignored = {"nextlayerid", "nextobjectid", "compressionlevel"}
    ignored |= {"hexsidelength", "staggeraxis", "staggerindex"}  # of other orientations

    orientation: str = "orthogonal"
    renderorder: str = "right-down"
    width: int = 0
    height: int = 0
    tilewidth: Side
    tileheight: Side
    infinite: bool = False
    parallaxoriginx: float = 0
    parallaxoriginy: float = 0
    backgroundcolor: Colour = None
    tilesets: list[TilesetUse] = []
    layers: list[TiledLayer] = []


class Template(BaseModel):
    tileset: TilesetUse | None = None
    object: TiledObject


APART = "tilewright:apart"  # for a map that only lies there, and is not joined to the others


class WorldMap(BaseModel):
    file: str = Field(alias="fileName")
    x: int = 0
    y: int = 0
    apart: bool = Field(default=False, validation_alias=APART)


class WorldPattern(BaseModel):
    regexp: str
    multiplier_x: int = Field(default=1, alias="multiplierX")
    multiplier_y: int = Field(default=1, alias="multiplierY")
    offset_x: int = Field(default=0, alias="offsetX")
    offset_y: int = Field(default=0, alias="offsetY")


WORLD_NAME = "tilewright:name"  # for a name that its file cannot have


class TiledWorld(TiledElement):
    ignored = {"onlyShowAdjacentMaps"}

    name: Name | None = Field(default=None, validation_alias=WORLD_NAME)
    maps: list[WorldMap] = []
    patterns: list[WorldPattern] = []


def parse_document(path: Path, content: bytes) -> dict[str, Any]:
    """XML or JSON, told apart by what the file holds rather than by its ending."""
    with errors_about(path):
        document = parse_xml(path, content) if looks_like_xml(content) else parse_json(str(path), content)
    return document if isinstance(document, dict) else {}


def kind_of(document: dict[str, Any]) -> str | None:
    """Old JSON files do not say what they are."""
    if document.get("type") in ("map", "tileset", "template", "world"):
        return str(document["type"])
    if "tilewidth" in document:
        return "map" if "layers" in document else "tileset"
    listed = document.get("maps") or document.get("patterns")
    first = listed[0] if listed and isinstance(listed, list) else None
    return "world" if isinstance(first, dict) and ("fileName" in first or "regexp" in first) else None
