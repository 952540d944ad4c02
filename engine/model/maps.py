"""Maps: world, town and dungeon are all this one class."""

from collections import Counter
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.model.actors import Marker, Placement
from engine.model.cells import MAX_SLOTS
from engine.model.fields import BothWithin, Colour, Hint, Properties, TilesetRef, properties_field
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import Name, Named
from engine.model.limits import MAX_CELL_SIDE, check_map_size
from engine.model.objects import MapObject
from engine.model.scripts import CellEvent
from engine.model.tiles import PixelOffset


class Depth(StrEnum):
    BELOW_ACTORS = "below_actors"
    AMONG_ACTORS = "among_actors"
    ABOVE_ACTORS = "above_actors"


class Layer(Named):
    depth: Depth = Field(
        default=Depth.BELOW_ACTORS,
        description="Among actors: tall tiles cover whoever stands behind them. "
        "Above actors: roofs and treetops, which never block the way.",
    )
    visible: bool = Field(
        default=True, description="A hidden layer is not drawn, but its tiles still block the way."
    )
    locked: bool = Field(default=False, description="No tool changes a locked layer.")
    opacity: float = Field(default=1.0, ge=0, le=1, description="How much of what is underneath it covers.")
    tint: Colour | None = Field(default=None, description="A colour that the layer's art is multiplied by.")
    offset: PixelOffset = Field(default=ORIGIN, description="Moves the layer's art by so many pixels.")
    properties: Properties = properties_field()
    cells: Annotated[Grid, Hint.HIDDEN]


class WorldPlace(Record):
    """Where a map lies among those of one world, in pixels."""

    world: Name
    position: OrderedPair


class Map(Named):
    width: Annotated[int, Hint.HIDDEN]
    height: Annotated[int, Hint.HIDDEN]
    cell_size: Annotated[OrderedPair, BothWithin(1, MAX_CELL_SIDE)] = Field(
        default=OrderedPair(16, 16), description="One cell's size in pixels."
    )
    background: Colour | None = Field(
        default=None, description="Shows in the game wherever no tile is painted."
    )
    draw_order: Literal["right-down", "right-up", "left-down", "left-up"] = Field(
        default="right-down",
        description="The way in which rows are drawn. It matters where large tiles overlap.",
    )
    folder: Annotated[str, Hint.HIDDEN] = Field(default="", max_length=1000)  # such as "Towns/North"
    world: Annotated[WorldPlace | None, Hint.HIDDEN] = None
    properties: Properties = properties_field()
    # Cells name their tileset by its slot here, so entries are only ever added at the end.
    tilesets: Annotated[tuple[TilesetRef, ...], Hint.HIDDEN] = Field(default=(), max_length=MAX_SLOTS)
    actors: Annotated[tuple[Placement, ...], Hint.HIDDEN] = ()
    markers: Annotated[tuple[Marker, ...], Hint.HIDDEN] = ()
    events: Annotated[tuple[CellEvent, ...], Hint.HIDDEN] = ()
    objects: Annotated[tuple[MapObject, ...], Hint.HIDDEN] = ()
    tiles: Annotated[tuple[Layer, ...], Hint.HIDDEN] = ()  # bottom layer first
    overrides: Annotated[Grid, Hint.HIDDEN]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        check_map_size(self.width, self.height, len(self.tiles))
        grids = [(f"layer “{layer.name}”", layer.cells) for layer in self.tiles]
        for label, grid in [*grids, ("“overrides”", self.overrides)]:
            if (grid.width, grid.height) != (self.width, self.height):
                raise ValueError(
                    f"{label} is {grid.width}×{grid.height} cells, but the map is {self.width}×{self.height}"
                )
        ids = [part.id for part in (*self.tiles, *self.actors, *self.markers, *self.events, *self.objects)]
        if len(set(ids)) < len(ids):
            raise ValueError(f"two things on the map have the id “{Counter(ids).most_common(1)[0][0]}”")
        return self

    def contains(self, position: OrderedPair) -> bool:
        return 0 <= position.x < self.width and 0 <= position.y < self.height

    def layer(self, layer_id: str) -> Layer | None:
        return next((layer for layer in self.tiles if layer.id == layer_id), None)

    def layers_underfoot(self) -> list[Layer]:
        """The layers that count for passability, edges and specials, bottom first."""
        return [layer for layer in self.tiles if layer.depth is not Depth.ABOVE_ACTORS]

    def layers_as_drawn(self) -> list[Layer]:
        """The visible layers, in the order in which they are drawn."""
        return [layer for depth in Depth for layer in self.tiles if layer.visible and layer.depth is depth]

    def events_at(self, position: OrderedPair) -> tuple[CellEvent, ...]:
        return self._events_by_cell.get(position, ())

    @cached_property
    def _events_by_cell(self) -> dict[OrderedPair, tuple[CellEvent, ...]]:
        found: dict[OrderedPair, tuple[CellEvent, ...]] = {}
        for event in self.events:
            found[event.position] = (*found.get(event.position, ()), event)
        return found

    @cached_property
    def placements(self) -> FrozenMap[str, Placement]:
        return FrozenMap({placement.id: placement for placement in self.actors})
