"""Free shapes and pictures on a map, as other editors have them. The rules take no notice of them."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model.fields import AssetRef, Hint, Position, Properties, properties_field
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN
from engine.model.ids import Name, Named
from engine.model.tiles import PixelOffset, PixelSize, TileChoice

Pixels = Annotated[float, Field(ge=-(1 << 22), le=1 << 22)]
_Shape = Literal["rectangle", "ellipse", "point", "polygon", "polyline", "text"]


class ImagePart(Record):
    art_path: AssetRef
    origin: PixelOffset = ORIGIN
    size: PixelSize


class Point(Record):
    x: Pixels = 0
    y: Pixels = 0


class MapObject(Named):
    """Its corner is `shift` pixels from its cell's. Its box, points and rotation all start there."""

    category: Name = Field(default="", title="Class", description="What kind of thing it stands for.")
    group: Name = Field(default="", description="The object layer that it came from.")
    position: Annotated[Position, Hint.HIDDEN]
    shift: Annotated[Point, Hint.HIDDEN] = Point()
    shape: Annotated[_Shape, Hint.HIDDEN] = "rectangle"
    width: Pixels = Field(default=0, description="In pixels.")
    height: Pixels = Field(default=0, description="In pixels.")
    rotation: float = Field(default=0, ge=-360, le=360, description="In degrees, clockwise.")
    points: Annotated[tuple[Point, ...], Hint.HIDDEN] = ()
    visible: bool = Field(default=True, description="Whether its picture, if it has one, is drawn.")
    # A picture fills the box, and is drawn with the layer that has this id.
    layer: Annotated[str | None, Hint.HIDDEN] = None
    tile: Annotated[TileChoice | None, Hint.HIDDEN] = None
    image: Annotated[ImagePart | None, Hint.HIDDEN] = None
    flip: Annotated[int, Hint.HIDDEN] = Field(default=0, ge=0, le=7)
    properties: Properties = properties_field()
