"""Shapes that keep to no grid: those of a map's objects, and of a tile's collision."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model.fields import Category, Hint, Position, Properties, class_field, properties_field, unless
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.ids import Named

MAX_PIXELS = 1 << 22
PIXEL = OrderedPair(1, 1)  # the “cell size” of a tile's shapes, which are in its own pixels
Pixels = Annotated[float, Field(ge=-MAX_PIXELS, le=MAX_PIXELS)]
ShapeKind = Literal["rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text"]
_Side = Annotated[Pixels, unless("shape", "point", "polygon", "polyline")]


class Point(Record):
    x: Pixels = 0
    y: Pixels = 0


class FreeShape(Named):
    """Its corner is `shift` pixels from its cell's. Its box, points and rotation all start there."""

    category: Category = class_field()
    position: Annotated[Position, Hint.HIDDEN]
    shift: Annotated[Point, Hint.HIDDEN] = Point()
    shape: Annotated[ShapeKind, Hint.HIDDEN] = "rectangle"
    width: _Side = Field(default=0, description="In pixels.")
    height: _Side = Field(default=0, description="In pixels.")
    rotation: Annotated[float, unless("shape", "point")] = Field(
        default=0, ge=-360, le=360, description="In degrees, clockwise."
    )
    points: Annotated[tuple[Point, ...], Hint.HIDDEN] = ()
    visible: bool = Field(default=True, description="A hidden one is neither drawn nor clicked on.")
    opacity: Annotated[float, Hint.RARE] = Field(
        default=1.0, ge=0, le=1, description="How much of what is underneath it covers."
    )
    properties: Properties = properties_field()
