"""Which part of a map is in sight, for all that is drawn behind and over its tiles."""

from typing import NamedTuple

from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.scene.draw import Rect


class MapSight(NamedTuple):
    map: Map
    screen: Rect
    scale: int
    camera: OrderedPair  # the screen's corner, in scaled pixels from the map's

    def corners(self, margin: int) -> list[OrderedPair]:
        """The window pixel of the map's corner, for each copy of it within so many cells of the screen."""
        game_map, screen = self.map, self.screen

        def along(start: int, view: int, cells: int, side: int, wraps: bool) -> list[int]:
            whole, beyond = cells * side * self.scale, margin * side * self.scale
            if not wraps:
                return [-start]
            laps = range((start - beyond) // whole, (start + view + beyond) // whole + 1)
            return [lap * whole - start for lap in laps]

        across = along(
            self.camera.x, screen.width, game_map.width, game_map.cell_size.x, game_map.wraps_across
        )
        down = along(self.camera.y, screen.height, game_map.height, game_map.cell_size.y, game_map.wraps_down)
        return [OrderedPair(screen.x + x, screen.y + y) for y in down for x in across]

    def area_from(self, corner: OrderedPair) -> Rect:
        """The map pixels that show of the copy whose corner is there."""
        x, y = (self.screen.x - corner.x) // self.scale, (self.screen.y - corner.y) // self.scale
        return Rect(x, y, self.screen.width // self.scale + 2, self.screen.height // self.scale + 2)
