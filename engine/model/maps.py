"""Maps: world, town and dungeon are all this one class."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import product
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from engine.model.actors import Marker, Placement
from engine.model.atmosphere import PLAIN_ATMOSPHERE, Atmosphere
from engine.model.cells import MAX_SLOTS
from engine.model.fields import (
    AmbienceRef,
    BackgroundRef,
    BothWithin,
    Category,
    Chance,
    Colour,
    EncountersRef,
    Hint,
    MusicRef,
    Properties,
    TilesetRef,
    class_field,
    properties_field,
    unless,
)
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import Name, Named
from engine.model.layer_tree import as_walked_on, stacked, with_groups_applied
from engine.model.layers import AnyLayer, ArtLayer, ImageLayer, LayerGroup, ObjectLayer
from engine.model.layers import Depth as Depth
from engine.model.layers import Layer as Layer
from engine.model.limits import MAX_CELL_SIDE, MAX_MAP_SIDE, MAX_OTHER_LAYERS, MAX_REGION, check_map_size
from engine.model.objects import MapObject
from engine.model.reframings import Reframings
from engine.model.scripts import AUTOMATIC, ON_CROSSING, CellEvent, OptionalCondition, Trigger
from engine.model.tiles import PixelOffset

_BLOCK = 8  # the side of the squares of cells by which events are found
_DEPTHS = tuple(Depth)  # going through an enumeration itself is slow


class WorldPlace(Record):
    """Where a map lies among those of one world, in pixels."""

    world: Name
    position: OrderedPair
    joined: bool = False  # whether the party walks over to the joined maps that lie against it


class EncounterZone(Record):
    table: EncountersRef = Field(default="", description="What is met there, and how often.")
    region: int = Field(
        default=0, ge=0, le=MAX_REGION, description="A painted region's number, or 0 for unpainted cells."
    )
    condition: OptionalCondition = Field(
        default=None, title="Active when", description="Of a region's active tables, the last one counts."
    )


class TerrainBackground(Record):
    tags: tuple[str, ...] = Field(
        default=(), title="On tags", description="The tiles under the party have all of these between them."
    )
    aboard: bool = Field(default=False, description="Only while the party rides a vehicle.")
    background: BackgroundRef | None = Field(default=None, description="Shows behind battles there.")


class Map(Named):
    name_is_shown = True

    width: Annotated[int, Hint.HIDDEN]
    height: Annotated[int, Hint.HIDDEN]
    cell_size: Annotated[OrderedPair, BothWithin(1, MAX_CELL_SIDE)] = Field(
        default=OrderedPair(16, 16), description="One cell's size in pixels."
    )
    background: Colour | None = Field(
        default=None, description="Shows in the game wherever no tile is painted."
    )
    atmosphere: Annotated[Atmosphere, Hint.FOLDED] = Field(
        default=PLAIN_ATMOSPHERE, description="Darkness, weather, colour, and pictures behind the map."
    )
    music: MusicRef | None = Field(default=None, description="Plays while the party is here.")
    music_volume: Annotated[Chance, unless("music", None)] = Field(
        default=100, description="Quieter indoors, say. Music that is playing already goes on."
    )
    keeps_music: bool = Field(
        default=False, description="Whatever plays as the party arrives goes on, in place of this map's own."
    )
    ambience: AmbienceRef | None = Field(default=None, description="Loops behind the music, such as rain.")
    ambience_volume: Annotated[Chance, unless("ambience", None)] = Field(
        default=100, description="How loud the ambience is here."
    )
    keeps_ambience: Annotated[bool, Hint.RARE] = Field(
        default=False,
        description="Whatever is heard as the party arrives goes on, in place of this map's own.",
    )
    battle_background: BackgroundRef | None = Field(default=None, description="Shows behind battles here.")
    terrain_backgrounds: Annotated[tuple[TerrainBackground, ...], Hint.RARE] = Field(
        default=(),
        title="Backgrounds by terrain",
        description="Other battle backgrounds for forests, deserts or the sea. The last that fits counts.",
    )
    wraps: Literal["never", "across", "down", "both_ways"] = Field(
        default="never", description="Whoever walks off one edge comes in at the other."
    )
    open_ground: Annotated[bool, Hint.RARE] = Field(
        default=False, description="Cells with no tile can be walked on. Otherwise they are holes."
    )
    allows_running: Annotated[bool, Hint.RARE] = Field(
        default=True, description="Turn it off to keep the party to a walk here."
    )
    encounters: tuple[EncounterZone, ...] = Field(
        default=(), description="Random battles, for the whole map or for regions painted in Regions mode."
    )
    draw_order: Annotated[Literal["right-down", "right-up", "left-down", "left-up"], Hint.RARE] = Field(
        default="right-down",
        description="The way in which rows are drawn. It matters where large tiles overlap.",
    )
    parallax_origin: Annotated[PixelOffset, Hint.RARE] = Field(
        default=ORIGIN,
        description="While this pixel is in the middle of the screen, parallax moves no layer.",
    )
    folder: Annotated[str, Hint.HIDDEN] = Field(default="", max_length=1000)  # such as "Towns/North"
    file_stem: Annotated[Name, Hint.HIDDEN] = ""  # of the file that it was read from, by which doors name it
    infinite: Annotated[bool, Hint.HIDDEN] = False  # it is in Tiled, so automapping knows no edge to it
    order: Annotated[int, Hint.HIDDEN] = Field(default=0, ge=0)  # in the list of maps; with 0, last, by name
    world: Annotated[WorldPlace | None, Hint.HIDDEN] = None
    category: Category = class_field()
    properties: Properties = properties_field()
    reframings: Annotated[Reframings, Hint.HIDDEN] = ()  # the oldest first
    # Cells name their tileset by its slot in this list. `renumbered` counts how often slots have changed.
    renumbered: Annotated[int, Hint.HIDDEN] = Field(default=0, ge=0)
    tilesets: Annotated[tuple[TilesetRef, ...], Hint.HIDDEN] = Field(default=(), max_length=MAX_SLOTS)
    actors: Annotated[tuple[Placement, ...], Hint.HIDDEN] = ()
    markers: Annotated[tuple[Marker, ...], Hint.HIDDEN] = ()
    events: Annotated[tuple[CellEvent, ...], Hint.HIDDEN] = ()
    objects: Annotated[tuple[MapObject, ...], Hint.HIDDEN] = ()
    object_layers: Annotated[tuple[ObjectLayer, ...], Hint.HIDDEN, Field(max_length=MAX_OTHER_LAYERS)] = ()
    image_layers: Annotated[tuple[ImageLayer, ...], Hint.HIDDEN, Field(max_length=MAX_OTHER_LAYERS)] = ()
    groups: Annotated[tuple[LayerGroup, ...], Hint.HIDDEN, Field(max_length=MAX_OTHER_LAYERS)] = ()
    layer_order: Annotated[tuple[str, ...], Hint.HIDDEN] = ()  # see `all_layers`
    tiles: Annotated[tuple[Layer, ...], Hint.HIDDEN] = ()  # bottom layer first
    overrides: Annotated[Grid, Hint.HIDDEN]

    @model_validator(mode="before")
    @classmethod
    def _within_limits(cls, fields: Any) -> Any:
        """Asked before any layer is read, since a short row can stand for many cells."""
        layers = fields.get("tiles") if isinstance(fields, dict) else None
        if isinstance(layers, list):
            for layer in layers:
                match layer:
                    case {"cells": {"width": int() | float() as width, "rows": list() as rows}} if (
                        1 <= width <= MAX_MAP_SIDE and rows
                    ):
                        check_map_size(int(width), len(rows), len(fields["tiles"]))
        return fields

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        check_map_size(self.width, self.height, len(self.tiles))
        grids = [(f"layer “{layer.name}”", layer.cells) for layer in self.tiles]
        grids += [("a drawn plane", each) for layer in self.tiles for p in layer.drawn for each in p.grids]
        for label, grid in [*grids, ("“overrides”", self.overrides)]:
            if (grid.width, grid.height) != (self.width, self.height):
                size = f"{self.width}×{self.height}"
                raise ValueError(f"{label} is {grid.width}×{grid.height} cells, but the map is {size}")
        things = (*self.actors, *self.markers, *self.events, *self.objects)
        ids = [part.id for part in (*self.tiles, *self.other_layers, *things)]
        if len(set(ids)) < len(ids):
            raise ValueError(f"two things on the map have the id “{Counter(ids).most_common(1)[0][0]}”")
        return self

    @property
    def size(self) -> OrderedPair:
        return OrderedPair(self.width, self.height)

    def nearest_cell(self, position: OrderedPair) -> OrderedPair:
        """The position itself, if it is on the map."""
        return OrderedPair(min(max(0, position.x), self.width - 1), min(max(0, position.y), self.height - 1))

    def contains(self, position: OrderedPair) -> bool:
        return 0 <= position.x < self.width and 0 <= position.y < self.height

    @property
    def wraps_across(self) -> bool:
        return self.wraps in ("across", "both_ways")

    @property
    def wraps_down(self) -> bool:
        return self.wraps in ("down", "both_ways")

    def beside(self, position: OrderedPair, direction: Compass) -> OrderedPair:
        """The next cell, round the edge where the map wraps."""
        cell = position.towards(direction)
        return cell if self.wraps == "never" else self.wrapped(cell)

    def wrapped(self, cell: OrderedPair) -> OrderedPair:
        """The cell that a place past an edge stands for, where the map wraps."""
        x, y = cell
        if self.wraps_across:
            x %= self.width
        if self.wraps_down:
            y %= self.height
        return OrderedPair(x, y)

    def nearest_image(self, cell: OrderedPair, seen_from: OrderedPair) -> OrderedPair:
        """Where the cell would lie if a wrapping map were laid out again on every side."""
        if self.wraps == "never":
            return cell
        x, y = cell
        if self.wraps_across:
            x = seen_from.x + (x - seen_from.x + self.width // 2) % self.width - self.width // 2
        if self.wraps_down:
            y = seen_from.y + (y - seen_from.y + self.height // 2) % self.height - self.height // 2
        return OrderedPair(x, y)

    def layer(self, layer_id: str) -> Layer | None:
        return next((layer for layer in self.tiles if layer.id == layer_id), None)

    def grids(self) -> dict[str, Grid]:
        """Each layer's cells by its id, and the overrides under an empty one."""
        return {"": self.overrides} | {layer.id: layer.cells for layer in self.tiles}

    def layers_underfoot(self) -> list[Layer]:
        """The layers that count for passability, edges and specials, bottom first. See `as_walked_on`."""
        return self._underfoot

    @cached_property
    def _underfoot(self) -> list[Layer]:
        return as_walked_on(
            [layer for layer in self.tiles if layer.underfoot and layer.depth is not Depth.ABOVE_ACTORS]
        )

    def layers_as_drawn(self) -> list[Layer]:
        """The tile layers that the editor shows, as they are in effect, in the order of drawing."""
        tiles = self.tiles_in_effect
        return [layer for depth in _DEPTHS for layer in tiles if layer.visible and layer.depth is depth]

    def layers_in_game(self) -> list[Layer]:
        """The tile layers that players see, as they are in effect, in the order of drawing."""
        tiles = self.tiles_in_effect
        return [layer for depth in _DEPTHS for layer in tiles if layer.in_game and layer.depth is depth]

    @property
    def other_layers(self) -> tuple[AnyLayer, ...]:
        """All but the tile layers, in no order."""
        return (*self.groups, *self.image_layers, *self.object_layers)

    @property
    def all_layers(self) -> Sequence[AnyLayer]:
        """Of every kind, bottom first, and each group just before its members."""
        others = self.other_layers
        return stacked(self.tiles, others, self.layer_order) if others else self.tiles

    def any_layer(self, layer_id: str | None) -> AnyLayer | None:
        """Of any kind, as it is stored."""
        return next((layer for layer in (*self.tiles, *self.other_layers) if layer.id == layer_id), None)

    def members(self, group_id: str | None) -> list[AnyLayer]:
        """What lies directly in a group, or with None in no group. Bottom first."""
        return [layer for layer in self.all_layers if self.in_effect[layer.id].group == group_id]

    @cached_property
    def in_effect(self) -> dict[str, AnyLayer]:
        """`all_layers` by id, with the settings of their groups worked in. These are not for storing."""
        return with_groups_applied(self.all_layers)

    @property
    def tiles_in_effect(self) -> Sequence[Layer]:
        """`tiles`, with the settings of their groups worked in."""
        if not self.groups:
            return self.tiles
        return [layer for layer in self.in_effect.values() if isinstance(layer, Layer)]

    def art_layers(self) -> list[ArtLayer]:
        """All but the groups, hidden or not, as they are in effect, in the order of drawing."""
        layers: Sequence[ArtLayer] = self.tiles
        if self.groups or self.object_layers or self.image_layers:
            layers = [layer for layer in self.in_effect.values() if not isinstance(layer, LayerGroup)]
        return [layer for depth in _DEPTHS for layer in layers if layer.depth is depth]

    def art_in_editor(self) -> list[ArtLayer]:
        """The `art_layers` that the editor shows."""
        return [layer for layer in self.art_layers() if layer.visible]

    def art_in_game(self) -> list[ArtLayer]:
        """The `art_layers` that players see."""
        return [layer for layer in self.art_layers() if layer.in_game]

    @property
    def paged(self) -> tuple[Placement | CellEvent, ...]:
        """Whatever on it has pages: its entities, and then its cell events."""
        return (*self.actors, *self.events)

    def events_at(self, position: OrderedPair) -> tuple[CellEvent, ...]:
        """Those that cover the cell, in their order. What hangs over the map's edge covers nothing."""
        near = self._events_by_block.get((position[0] // _BLOCK, position[1] // _BLOCK))
        if not (near and self.contains(OrderedPair(*position))):
            return ()
        return tuple([event for event in near if event.covers(position)])

    @cached_property
    def _events_by_block(self) -> dict[tuple[int, int], list[CellEvent]]:
        found = defaultdict(list)
        for event in self.events:
            (left, top), (right, bottom) = event.position, event.last_cell
            columns, rows = (
                range(left // _BLOCK, right // _BLOCK + 1),
                range(top // _BLOCK, bottom // _BLOCK + 1),
            )
            for block in product(columns, rows):
                found[block].append(event)
        return found

    def firing_cells(self, thing: Placement | CellEvent, triggers: Collection[Trigger]) -> list[OrderedPair]:
        """The cells on which these triggers can fire it. For stepping on and off, that is its rim."""
        is_area = isinstance(thing, CellEvent) and thing.last_cell != thing.position
        if not is_area or all(trigger in AUTOMATIC for trigger in triggers):
            return [thing.position]
        assert isinstance(thing, CellEvent)
        (left, top), (right, bottom) = map(self.nearest_cell, (thing.position, thing.last_cell))
        cells = [OrderedPair(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
        if not thing.direction and all(trigger in ON_CROSSING for trigger in triggers):
            cells = [cell for cell in cells if cell.x in (left, right) or cell.y in (top, bottom)]
        return list(filter(thing.covers, cells)) or [thing.position]

    @cached_property
    def things_by_id(self) -> dict[str, MapObject | Placement | Marker | CellEvent]:
        things: tuple[Any, ...] = (*self.objects, *self.actors, *self.markers, *self.events)
        return {thing.id: thing for thing in things}

    @cached_property
    def placements(self) -> FrozenMap[str, Placement]:
        return FrozenMap({placement.id: placement for placement in self.actors})

    @cached_property
    def automatic(self) -> tuple[CellEvent, ...]:
        """The cell events with a page that starts by itself."""
        return tuple(event for event in self.events if any(page.trigger in AUTOMATIC for page in event.pages))
