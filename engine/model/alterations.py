"""What scripts have changed of the maps. A running game sees the project with these laid over it."""

from typing import Literal

from engine.model.fields import MapRef, Passability, Position, TilesetRef
from engine.model.frozen import Record
from engine.model.tiles import TileChoice

TileLevel = Literal["over_the_tiles", "the_top_tile", "the_ground_tile"]


class Alteration(Record):
    """Of one cell, and always against the map as it was drawn, so that doing it twice is doing it once.

    One that names a `tileset` is of all the map's cells instead, which then have the tiles of its `stand_in`.
    """

    map: MapRef
    cell: Position
    level: TileLevel | None = None  # None leaves the tiles alone
    tile: TileChoice | None = None
    passability: Passability | None = None
    by_entity: Passability | None = None  # what an entity's active page makes it, which goes before that
    tileset: TilesetRef | None = None
    stand_in: TilesetRef | None = None

    @property
    def is_empty(self) -> bool:
        return (self.level, self.passability, self.by_entity, self.stand_in) == (None,) * 4
