"""The four kinds of layer. Each holds its own settings; `layer_tree` works in those of its groups."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from engine.model.fields import (
    Category,
    Colour,
    Hint,
    NoneMeans,
    Properties,
    StartsAs,
    class_field,
    properties_field,
    unless,
)
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import Named
from engine.model.objects import ImagePart
from engine.model.tiles import PixelOffset, PixelSize

MAX_SCROLL_FACTOR = 1000
_Factor = Annotated[float, Field(ge=-MAX_SCROLL_FACTOR, le=MAX_SCROLL_FACTOR)]


class Depth(StrEnum):
    BELOW_ACTORS = "below_actors"
    AMONG_ACTORS = "among_actors"
    ABOVE_ACTORS = "above_actors"


class ScrollFactor(Record):
    x: _Factor = Field(default=1.0, title="Across", description="1 moves with the map, and 0 stands still.")
    y: _Factor = Field(default=1.0, title="Down", description="1 moves with the map, and 0 stands still.")


WITH_THE_MAP = ScrollFactor.model_construct()


class BaseLayer(Named):
    group: Annotated[str | None, Hint.HIDDEN] = None  # the id of the group that it is in
    visible: bool = Field(
        default=True, title="Shown here", description="Hide it to paint under it. The game is not affected."
    )
    in_game: bool = Field(
        default=True,
        title="Drawn in the game",
        description="Turn this off for notes and invisible walls. Its tiles block the way even then.",
    )
    locked: bool = Field(default=False, description="No tool changes a locked layer.")
    opacity: float = Field(default=1.0, ge=0, le=1, description="How much of what is underneath it covers.")
    tint: Colour | None = Field(default=None, description="A colour that the layer's art is multiplied by.")
    offset: PixelOffset = Field(default=ORIGIN, description="Moves the layer's art by so many pixels.")
    parallax: Annotated[ScrollFactor, Hint.FOLDED] = Field(
        default=WITH_THE_MAP, description="How fast it scrolls. Under 1 it seems far away, and over 1 near."
    )
    colour: Colour | None = Field(
        default=None, description="Marks it in the Layers panel. The shapes on it are outlined in this."
    )
    category: Category = class_field()
    properties: Properties = properties_field()

    @property
    def has_parallax(self) -> bool:
        return self.parallax is not WITH_THE_MAP and (self.parallax.x != 1 or self.parallax.y != 1)


class _AtADepth(Named):
    depth: Depth = Field(
        default=Depth.BELOW_ACTORS,
        description="Among actors: tall tiles cover whoever stands behind them. "
        "Above actors: roofs and treetops, which never block the way.",
    )


class DrawnLayer(BaseLayer, _AtADepth):
    """Any layer but a group. Its depth comes first in its form."""


class Layer(DrawnLayer):
    """A layer of tiles."""

    underfoot: Annotated[bool, unless("depth", Depth.ABOVE_ACTORS)] = Field(
        default=True,
        title="Counts as ground",
        description="Off for shadows: its tiles are only seen. Walking and Change a tile ignore them.",
    )
    cells: Annotated[Grid, Hint.HIDDEN]


class ObjectLayer(DrawnLayer):
    """It holds those of the map's objects that name it."""

    draw_order: Literal["top_down", "as_listed"] = Field(
        default="top_down", description="Top down: what stands lower on the map covers what stands behind it."
    )


class ImageLayer(DrawnLayer):
    """One image, with its top left corner at the layer's offset."""

    image: Annotated[ImagePart | None, Hint.HIDDEN] = None
    size: Annotated[
        Annotated[PixelSize, StartsAs(OrderedPair(256, 256))] | None, Hint.RARE, NoneMeans("Its own size")
    ] = Field(default=None, title="Stretch to", description="A size in pixels, in place of the image's own.")
    repeat_across: bool = Field(default=False, description="Copies of it go on to the left and the right.")
    repeat_down: bool = Field(default=False, description="Copies of it go on upwards and downwards.")


class LayerGroup(BaseLayer):
    """Its settings reach all that is in it."""


ArtLayer = Layer | ObjectLayer | ImageLayer
AnyLayer = Layer | ObjectLayer | ImageLayer | LayerGroup
