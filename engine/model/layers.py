"""The four kinds of layer. Each holds its own settings; `layer_tree` works in those of its groups."""

from collections.abc import Callable
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field

from engine.model.fields import (
    Category,
    Colour,
    Hint,
    Kind,
    NoneMeans,
    Properties,
    Ref,
    StartsAs,
    TilesetRef,
    class_field,
    properties_field,
    unless,
)
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import Named
from engine.model.objects import ImagePart
from engine.model.rule_margins import RuleMargin
from engine.model.rule_sets import Seed
from engine.model.tile_planes import MAX_PLANES, TilePlane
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


class LayerRules(Record):
    """Which rules draw on a layer, and from which values."""

    rule_set: Annotated[str, Ref(Kind.RULE_SET)] = Field(default="", description="The rules that draw here.")
    source: Annotated[str, Hint.HIDDEN] = ""  # the id of the value layer that they read
    seed: Seed = Field(default=0, description="Another number gives other luck to all that goes by chance.")
    groups_on: Annotated[tuple[str, ...], Hint.HIDDEN] = ()  # the ids of optional groups
    blocked_by: Annotated[str | None, Hint.HIDDEN] = None  # no rule fits where this layer has a tile
    span: Annotated[int, Hint.RARE] = Field(
        default=1, ge=1, le=32, description="With 2, the rules take each block of 2 by 2 cells for one."
    )
    margin: Annotated[RuleMargin | None, Hint.HIDDEN] = None


class Layer(DrawnLayer):
    """A layer of tiles. A value layer has `values`, and a rule layer has `rules`."""

    underfoot: Annotated[bool, unless("depth", Depth.ABOVE_ACTORS)] = Field(
        default=True,
        title="Counts as ground",
        description="Off for shadows: its tiles are only seen. Walking and Change a tile ignore them.",
    )
    values: Annotated[TilesetRef | None, Hint.HIDDEN] = None  # its cells are tiles of this set of values
    rules: Annotated[LayerRules | None, Hint.HIDDEN] = None  # they draw under its cells
    # What rules have drawn, bottom first. `with_drawn_tiles` fills it in, and only a shipped game stores it.
    drawn: Annotated[tuple[TilePlane, ...], Hint.HIDDEN] = Field(default=(), max_length=MAX_PLANES)
    drawn_from: Annotated[str, Hint.HIDDEN] = ""  # the id of the value layer that the tiles under it show
    cells: Annotated[Grid, Hint.HIDDEN]

    @cached_property
    def drawn_as_layers(self) -> tuple["Layer", ...]:
        """A plain layer with these settings for each plane of `drawn`. Each tile is in its nearest cell."""
        planes = enumerate(self.drawn)
        return tuple(self.swap(id=f"{self.id}~{n}", cells=each.cells, drawn=()) for n, each in planes)

    def with_grids(self, tiles: Callable[[Grid], Grid], others: Callable[[Grid], Grid] | None = None) -> Self:
        """With each grid of tiles changed, and by `others` each that says how a drawn tile lies."""
        drawn = tuple(plane.with_grids(tiles, others) for plane in self.drawn)
        return self.swap(cells=tiles(self.cells), drawn=drawn)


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
