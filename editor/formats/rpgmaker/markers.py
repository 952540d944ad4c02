"""Markers for the cells that commands give by their coordinates."""

from collections import defaultdict

from editor.formats.rpgmaker.conversion import Conversion
from engine.model.actors import Marker
from engine.model.geometry import Compass, OrderedPair

DIRECTIONS = {2: Compass.SOUTH, 4: Compass.WEST, 6: Compass.EAST, 8: Compass.NORTH}


class Markers:
    """Get it from `conversion.shared`. They are named, and put on their maps, once all scripts are in."""

    def __init__(self, conversion: Conversion) -> None:
        self._ids = conversion.ids
        self.by_map: defaultdict[int, dict[str, Marker]] = defaultdict(dict)

    def at(self, map_number: int, x: int, y: int, direction: int = 0) -> str:
        """The id of the marker on that cell. With a direction of 2, 4, 6 or 8 it turns whoever arrives."""
        facing = DIRECTIONS.get(direction)
        key = self._ids.made("marker", map_number, x, y, name=facing or "")
        if key not in self.by_map[map_number]:
            position = OrderedPair(x, y)
            marker = Marker.model_construct(id=key, name=f"Cell {x}, {y}", position=position, facing=facing)
            self.by_map[map_number][key] = marker
        return key
