"""What is done to the cells that a tool covers. Any ink goes with any tool."""

from dataclasses import dataclass
from functools import partial
from typing import Protocol

from editor.painting.regions import Region
from editor.painting.stamping import put_stamp, repeat, scatter
from editor.painting.stamps import Stamp
from editor.painting.surfaces import Surface
from editor.painting.terrain import paint_terrain
from editor.painting.terrain_sets import Terrain
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project


class Ink(Protocol):
    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        """A pattern starts at `origin`. The very same map if nothing changes. May raise ValueError."""


@dataclass(frozen=True)
class Pattern:
    layer_id: str
    stamp: Stamp

    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        return put_stamp(
            project, game_map, self.layer_id, region, self.stamp, partial(repeat, region.area, origin)
        )


@dataclass(frozen=True)
class Scatter:
    layer_id: str
    stamp: Stamp
    seed: int

    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        spread = scatter(project, self.stamp, region.area, self.seed)
        return put_stamp(project, game_map, self.layer_id, region, self.stamp, spread)


@dataclass(frozen=True)
class Landscape:
    layer_id: str
    terrain: Terrain
    erase: bool = False

    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        return paint_terrain(project, game_map, self.layer_id, region, self.terrain, self.erase)


@dataclass(frozen=True)
class Rubber:
    surface: Surface

    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        return self.surface.erase(game_map, region)
