"""What is done to the cells that a tool covers. Any ink goes with any tool."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from typing import Protocol

from editor.document.edits.houses import doorsteps, stamped_door_at
from editor.document.edits.map_edits import Thing, remove_part
from editor.painting.auto_layers import LayerChoice, settle
from editor.painting.layer_roles import is_objects, usual_layers
from editor.painting.regions import Region
from editor.painting.stamping import put_stamp, repeat, scatter
from editor.painting.stamps import Stamp
from editor.painting.surfaces import RaisedSurface, Surface, without_stacks
from editor.painting.terrain import paint_seen_terrain, paint_terrain
from editor.painting.terrain_sets import Terrain
from editor.painting.wall_shadows import with_wall_shadows
from engine.model.actors import Marker
from engine.model.geometry import OrderedPair
from engine.model.maps import Depth, Layer, Map
from engine.model.project import Project


class Ink(Protocol):
    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        """A pattern starts at `origin`. The very same map if nothing changes. May raise ValueError."""


@dataclass(frozen=True)
class PatternInk:
    layer: LayerChoice
    stamp: Stamp

    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        spread = partial(repeat, region.area, origin)
        return put_stamp(project, game_map, self.layer, region, self.stamp, spread)


@dataclass(frozen=True)
class ScatterInk:
    layer: LayerChoice
    stamp: Stamp
    seed: int

    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        spread = scatter(project, self.stamp, region.area, self.seed)
        return put_stamp(project, game_map, self.layer, region, self.stamp, spread)


@dataclass(frozen=True)
class TerrainInk:
    layer: LayerChoice
    terrain: Terrain
    erase: bool = False

    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        choice = settle(project, game_map, self.layer, region)
        if isinstance(choice, str):
            painted = paint_terrain(project, game_map, choice, region, self.terrain, self.erase)
        else:
            painted = paint_seen_terrain(project, game_map, choice, region, self.terrain, self.erase)
        return with_wall_shadows(project, game_map, painted, region)


@dataclass(frozen=True)
class EraserInk:
    surface: Surface

    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        return without_stacks(self.surface.erase(game_map, region), self.surface, region)


@dataclass(frozen=True)
class SceneryEraserInk:
    """Takes what stands on the ground. A stroke may stray, so it takes no script of the designer's own."""

    surface: RaisedSurface
    is_named: Callable[[Project, Marker], bool]  # by any script

    def lay(self, project: Project, game_map: Map, region: Region, origin: OrderedPair) -> Map:
        if (tiled := self.surface.tiled_part(game_map, region)) is None:
            return game_map
        cells = (event.position for event in game_map.events if event.position in tiled)
        doors = (stamped_door_at(project, game_map, cell) for cell in cells)
        shut = {door.position: door for door in doors if door}
        steps = [step for step in doorsteps(project, game_map, set(shut)) if not self.is_named(project, step)]
        gone: list[Thing] = [*shut.values(), *steps]
        # Passability goes with what blocked the way. On a map from elsewhere, a torch or a roof did not.
        blocking = tiled if usual_layers(game_map) else self.surface.tiled_part(game_map, region, _may_block)
        erased = self.surface.without_cells(game_map, blocking) if blocking else game_map
        return reduce(remove_part, gone, self.surface.without_tiles(erased, tiled))


def _may_block(layer: Layer) -> bool:
    return is_objects(layer) or layer.depth is Depth.AMONG_ACTORS
