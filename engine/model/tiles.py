"""Tile definitions, which cells share."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from engine.model import fields
from engine.model.cells import MAX_SHEET_SIDE
from engine.model.free_shapes import FreeShape
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN, EdgeMarks, Edges, OrderedPair
from engine.model.ids import Name, Named
from engine.model.lights import NO_LIGHT, Light
from engine.model.limits import MAX_IMAGE_SIDE

PixelSize = Annotated[OrderedPair, fields.BothWithin(1, MAX_IMAGE_SIDE)]
PixelOffset = Annotated[OrderedPair, fields.BothWithin(-(1 << 22), 1 << 22)]
Place = Annotated[OrderedPair, fields.BothWithin(0, MAX_SHEET_SIDE - 1)]


class TileChoice(Record):
    tileset: fields.TilesetRef
    place: Annotated[Place, fields.Hint.HIDDEN]


class AnimationFrame(Record):
    place: Place
    milliseconds: int = Field(ge=0)


class MapTile(Record):
    """One tile of a tileset. Its place (column, row) is its identity, whatever the sheet's width.

    The art fields are stored only for a tile with an image of its own; `Tileset.tile` fills them in.
    """

    place: Annotated[Place, fields.Hint.HIDDEN]
    description: str = Field(default="", description="What the tile shows, such as “stone wall”.")
    passability: fields.Passability | None = Field(
        default=None, description="The travel power needed to enter. If not set, the tile underneath decides."
    )
    edges: EdgeMarks = Field(
        default=Edges.NONE, description="Click a side to make it a fence or a one-way ledge."
    )
    hides_edges: Annotated[bool, fields.Hint.RARE] = Field(
        default=False, description="The edges of the tiles under it do not count, as under a bridge."
    )
    counter: bool = Field(default=False, description="The action key reaches across it, as over a shop's.")
    ladder: bool = Field(default=False, description="Whoever steps onto it faces up, as if climbing.")
    bush: bool = Field(default=False, description="The feet of whoever stands in it are half hidden.")
    overhead: Annotated[bool, fields.Hint.RARE] = Field(
        default=False, description="Unless you choose a layer, it is painted above the actors, as a treetop."
    )
    no_landing: Annotated[bool, fields.Hint.RARE] = Field(
        default=False, description="A vehicle that flies cannot land on it, as in a forest."
    )
    specials: tuple[fields.EventRef, ...] = Field(
        default=(), description="Shared events that fire wherever it is painted."
    )
    tags: tuple[str, ...] = Field(default=(), description="Words to group tiles by, separated by commas.")
    terrain_tag: Annotated[int, fields.Hint.RARE] = Field(
        default=0, ge=0, le=9999, description="A number for formulas, which ask for party.terrain_tag."
    )
    number: Annotated[int | None, fields.Hint.RARE, fields.NoneMeans("By its place"), fields.StartsAs(0)] = (
        Field(default=None, ge=0, le=99_999, description="What party.tile gives for it in a formula.")
    )
    colour: Annotated[fields.Colour | None, fields.Hint.HIDDEN] = None  # of a value
    art_path: Annotated[fields.AssetRef | None, fields.Hint.HIDDEN] = None
    art_resolution: Annotated[PixelSize | None, fields.Hint.HIDDEN] = None
    art_origin: Annotated[PixelOffset, fields.Hint.HIDDEN] = ORIGIN
    animation: Annotated[tuple[AnimationFrame, ...], fields.Hint.ANIMATION] = Field(
        default=(), description="The tiles that show in its place, one after another."
    )
    shapes: Annotated[tuple[FreeShape, ...], fields.Hint.SHAPES] = Field(
        default=(),
        title="Collision",
        description="Shapes, in its own pixels, that say which parts are in the way.",
    )
    weight: float = Field(
        default=1.0, ge=0, description="How often random painting and terrains choose it among its like."
    )
    light: Annotated[Light, fields.Hint.FOLDED] = Field(
        default=NO_LIGHT, description="It shines wherever the tile is painted."
    )
    category: fields.Category = fields.class_field()
    properties: fields.Properties = fields.properties_field()

    @property
    def hides_tags(self) -> bool:
        """Those of the tiles under it. A value leaves them to the tiles that show it."""
        return self.passability is not None and self.colour is None


# A cell's neighbours, clockwise from the one above. A shape has a bit for each that is of its own terrain.
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
SIDES = 0b01010101


def settled(shape: int) -> int:
    """A corner counts only between two sides that do."""
    sides = shape & SIDES
    return sides | shape & sides << 1 & (sides >> 1 | sides << 7)


def marks_for(shape: int, kind: int) -> tuple[int, ...]:
    """The `around` of a tile with that shape, whose neighbours are of that kind or of none."""
    return tuple(kind * (shape >> bit & 1) for bit in range(len(AROUND)))


BLOB_SHAPES = tuple(shape for shape in range(256) if settled(shape) == shape)
EDGE_SHAPES = tuple(shape for shape in BLOB_SHAPES if shape & SIDES == shape)


class TerrainKind(Record):
    name: Name
    colour: fields.Colour | None = None
    weight: float = Field(default=1.0, ge=0)
    joins: tuple[int, ...] = ()  # other kinds of its set, from 1, towards which it shows no edge
    properties: fields.Properties = fields.properties_field()


class TerrainTile(Record):
    place: Place
    # Its top side, top right corner and so on clockwise: 1 for the set's first kind, 0 for none.
    around: tuple[Annotated[int, Field(ge=0)], ...] = Field(min_length=8, max_length=8)
    centre: int = Field(default=0, ge=0)  # the kind that it is a tile of; with 0, `around` tells


class TerrainSet(Record):
    """Which tiles fit beside which: a Wang set."""

    name: Name
    matches: Literal["corner", "edge", "mixed"]
    kinds: tuple[TerrainKind, ...] = ()
    tiles: tuple[TerrainTile, ...] = ()
    properties: fields.Properties = fields.properties_field()


class Sheet(Record):
    """An image cut into tiles. How many there are is measured from the image, never stored."""

    art_path: Annotated[fields.AssetRef, fields.Hint.HIDDEN]
    art_resolution: PixelSize = Field(title="Tile size", description="One tile's size in pixels.")
    margin: int = Field(default=0, ge=0, le=MAX_IMAGE_SIDE, description="Pixels before the first tile.")
    spacing: int = Field(default=0, ge=0, le=MAX_IMAGE_SIDE, description="Pixels between tiles.")

    def origin_of(self, place: OrderedPair) -> OrderedPair:
        """The pixel at that tile's top left corner."""
        width, height = self.art_resolution
        x, y = place.x * (width + self.spacing), place.y * (height + self.spacing)
        return OrderedPair(self.margin + x, self.margin + y)

    def extent(self, image_size: tuple[int, int]) -> OrderedPair:
        """The columns and rows of whole tiles in an image of this size."""
        sides = zip(image_size, self.art_resolution, strict=True)
        counts = ((pixels - self.margin + self.spacing) // (tile + self.spacing) for pixels, tile in sides)
        return OrderedPair(*(min(MAX_SHEET_SIDE, max(0, count)) for count in counts))


class Autotiles(Record):
    """The RPG Maker sheet that a tileset's own sheet is put together from."""

    art_path: fields.AssetRef
    layout: Literal["A1", "A2", "A3", "A4"]
    tables: tuple[Annotated[int, Field(ge=0, le=31)], ...] = ()  # the blocks of an A2 sheet that have legs
    checksum: int = 0  # CRC-32 of that file when it was last put together


def _one_per_place(tiles: tuple[MapTile, ...]) -> tuple[MapTile, ...]:
    by_place = {tile.place: tile for tile in tiles}
    if len(by_place) < len(tiles):
        twice = next(tile.place for tile in tiles if by_place[tile.place] is not tile)
        raise ValueError(f"two tiles claim column {twice.x}, row {twice.y}")
    return tuple(sorted(tiles, key=lambda tile: (tile.place.y, tile.place.x)))


class Tileset(Named):
    """A sheet, or with no sheet a collection of single images."""

    sheet: Sheet | None = Field(default=None, description="How the image is cut into tiles.")
    offset: PixelOffset = Field(
        default=ORIGIN, description="Moves every tile by so many pixels when it is drawn."
    )
    fit_to_cell: bool = Field(default=False, description="Stretch each tile to the size of the map's cells.")
    # Its tiles are the values of value layers: a description names one, and its tags are its groups.
    holds_values: Annotated[bool, fields.Hint.HIDDEN] = False
    autotiles: Annotated[Autotiles | None, fields.Hint.HIDDEN] = None
    terrains: Annotated[tuple[TerrainSet, ...], fields.Hint.HIDDEN] = ()
    tiles: Annotated[tuple[MapTile, ...], AfterValidator(_one_per_place), fields.Hint.HIDDEN] = ()
    properties: fields.Properties = fields.properties_field()

    @cached_property
    def _stored(self) -> dict[OrderedPair, MapTile]:
        return {tile.place: tile for tile in self.tiles}

    @cached_property
    def has_ladders_or_bushes(self) -> bool:
        return any(tile.ladder or tile.bush for tile in self.tiles)

    @cached_property
    def has_overhead_tiles(self) -> bool:
        return any(tile.overhead for tile in self.tiles)

    @cached_property
    def _complete(self) -> dict[OrderedPair, MapTile]:
        return {}

    def stored(self, place: OrderedPair) -> MapTile:
        """The tile as it is kept in the file."""
        return self._stored.get(place) or MapTile(place=place)

    def tile(self, place: OrderedPair) -> MapTile:
        """The tile with its art filled in from the sheet."""
        if place not in self._complete:
            tile = self.stored(place)
            if self.sheet and tile.art_path is None:
                tile = tile.swap(
                    art_path=self.sheet.art_path,
                    art_resolution=self.sheet.art_resolution,
                    art_origin=self.sheet.origin_of(place),
                )
            self._complete[place] = tile
        return self._complete[place]
