"""What tools work on: a layer, the passability, the encounter regions, or all of a map at once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Protocol

import numpy as np

from editor.document.blocks import Cells, read_block, write_block
from editor.document.edits.copies import shifted, without_overhang
from editor.document.edits.map_edits import Thing, cells_of, put_part, things_on, with_things, write_layer
from editor.painting.ground import GROUND_BITS, GroundReader
from editor.painting.regions import Region
from editor.painting.stamps import Plane, Stamp, block_stamp, source_layer
from engine.model.cells import EDGES_BITS, HAS_EDGES, PASSABILITY_BITS, REGION_BITS
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.layer_tree import with_planes
from engine.model.layers import ObjectLayer
from engine.model.maps import Layer, Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.storage.errors import explain


class RefusedError(ValueError):
    """Says to the designer why something cannot be painted, and what to do about it."""


def refusal(error: ValueError) -> str:
    """What to tell the designer when painting has raised this."""
    if isinstance(error, RefusedError):
        return str(error)
    return f"This cannot be painted here: {explain(error)[1]}."


class Surface(Protocol):
    """Areas lie inside the map. An edit that changes nothing returns the very same map."""

    def values(self, project: Project, game_map: Map, area: Rect) -> Cells:
        """A fill or the wand spreads over cells that are equal in this."""

    def lift(self, project: Project, game_map: Map, region: Region) -> Stamp:
        """What `erase` would take away."""

    def erase(self, game_map: Map, region: Region) -> Map:
        """Raises RefusedError for a layer that is locked or hidden."""


def open_layer(game_map: Map, layer_id: str | None) -> Layer:
    """As it is in effect. Raises RefusedError unless it may be painted on."""
    layer = next((each for each in game_map.tiles_in_effect if each.id == layer_id), None)
    if layer is None:
        raise RefusedError("This map has no layer to paint on. Add one in the Layers panel.")
    if layer.locked:
        raise RefusedError(f"The layer “{layer.name}” is locked. Unlock it to change it.")
    if not (layer.visible or _is_drawn_from(game_map, layer)):
        raise RefusedError(f"The layer “{layer.name}” is hidden. Show it to paint on it.")
    return layer


def _is_drawn_from(game_map: Map, values: Layer) -> bool:
    """Hidden values can be painted as long as what the rules make of them is seen."""
    return any(
        each.visible and each.rules and each.rules.source == values.id for each in game_map.tiles_in_effect
    )


def with_overrides(game_map: Map, overrides: Grid) -> Map:
    return game_map if overrides is game_map.overrides else game_map.swap(overrides=overrides)


def taken(grid: Grid, region: Region) -> Cells:
    """The region's cells over its area, with 0 for the others."""
    return read_block(grid, region.area) * region.mask


def planes_of(layers: Iterable[Layer], region: Region) -> tuple[Plane, ...]:
    """Of the layers that have a tile in the region."""
    planes = (Plane(taken(layer.cells, region), source_layer(layer)) for layer in layers)
    return tuple(plane for plane in planes if plane.cells.any())


def erase_tiles(game_map: Map, layers: Iterable[Layer], region: Region) -> Map:
    nothing = np.broadcast_to(np.uint32(0), region.mask.shape)
    for layer in layers:
        game_map = write_layer(game_map, layer, region.area, nothing, region.mask)
    return game_map


def _erase_bits(game_map: Map, region: Region, bits: int) -> Map:
    kept = read_block(game_map.overrides, region.area) & ~np.uint32(bits)
    return with_overrides(game_map, write_block(game_map.overrides, region.area, kept, region.mask))


@dataclass(frozen=True)
class TileSurface:
    layer_id: str

    def values(self, project: Project, game_map: Map, area: Rect) -> Cells:
        layer = game_map.layer(self.layer_id)
        return read_block(layer.cells if layer else Grid.empty(game_map.width, game_map.height), area)

    def lift(self, project: Project, game_map: Map, region: Region) -> Stamp:
        return block_stamp(self.values(project, game_map, region.area) * region.mask, game_map.tilesets)

    def erase(self, game_map: Map, region: Region) -> Map:
        return erase_tiles(game_map, [open_layer(game_map, self.layer_id)], region)


@dataclass(frozen=True)
class WholeSurface(TileSurface):
    """Every layer that is shown and not locked, the overrides, and all that stands on the cells."""

    _bits: ClassVar[int] = GROUND_BITS | REGION_BITS

    def lift(self, project: Project, game_map: Map, region: Region) -> Stamp:
        x, y, width, height = region.area
        ground = taken(game_map.overrides, region) & np.uint32(self._bits)
        things = [thing for thing in things_on(game_map) if self._takes(game_map, region, thing)]
        used = {thing.layer for thing in things if isinstance(thing, MapObject)}
        layers = (
            layer for layer in game_map.art_layers() if isinstance(layer, ObjectLayer) and layer.id in used
        )
        return Stamp(
            OrderedPair(width, height),
            planes_of(self._layers(game_map), region),
            game_map.tilesets,
            ground if ground.any() else None,
            tuple(shifted(without_overhang(thing, game_map), -x, -y) for thing in things),
            object_layers=tuple(layer.swap(group=None) for layer in layers),
            cell_size=game_map.cell_size,
        )

    def erase(self, game_map: Map, region: Region) -> Map:
        kept = [thing for thing in things_on(game_map) if not self._takes(game_map, region, thing)]
        return with_things(self.without_cells(game_map, region), kept)

    def without_cells(self, game_map: Map, region: Region) -> Map:
        """Things stay."""
        return _erase_bits(self.without_tiles(game_map, region), region, self._bits)

    def without_tiles(self, game_map: Map, region: Region) -> Map:
        return erase_tiles(game_map, self._layers(game_map), region)

    def _takes(self, game_map: Map, region: Region, thing: Thing) -> bool:
        """An event that covers an area is taken whole or not at all."""
        if thing.position not in region:
            return False
        layer = game_map.in_effect.get(thing.layer or "") if isinstance(thing, MapObject) else None
        cells = filter(game_map.contains, cells_of(thing))
        return all(cell in region for cell in cells) and (
            layer is None or (layer.visible and not layer.locked)
        )

    def _layers(self, game_map: Map) -> list[Layer]:
        layers = (layer for layer in game_map.tiles_in_effect if not layer.locked)
        return [
            layer for layer in layers if layer.visible or (layer.values and _is_drawn_from(game_map, layer))
        ]


@dataclass(frozen=True)
class RaisedSurface(WholeSurface):
    """What stands on the ground, such as a house. Its layer stays, with those under it and the regions."""

    _bits = GROUND_BITS

    def tiled_part(
        self, game_map: Map, region: Region, counts: Callable[[Layer], bool] | None = None
    ) -> Region | None:
        """The cells that have a tile above the ground, on any layer or on one that `counts`."""
        tiled = np.zeros(region.mask.shape, bool)
        for layer in filter(counts, self._layers(game_map)):
            tiled |= taken(layer.cells, region) != 0
        return Region.around(region.area, tiled)

    def _layers(self, game_map: Map) -> list[Layer]:
        drawn = game_map.art_in_editor()
        first = next((number for number, layer in enumerate(drawn, 1) if layer.id == self.layer_id), 0)
        return [
            layer
            for layer in drawn[first:]
            if isinstance(layer, Layer) and not (layer.locked or layer.values)
        ]


@dataclass(frozen=True)
class OverrideSurface:
    """Some bits of the overrides. The others are left alone."""

    _bits: ClassVar[int]

    def values(self, project: Project, game_map: Map, area: Rect) -> Cells:
        return read_block(game_map.overrides, area) & np.uint32(self._bits)

    def lift(self, project: Project, game_map: Map, region: Region) -> Stamp:
        ground = taken(game_map.overrides, region) & np.uint32(self._bits)
        return Stamp(OrderedPair(*region.area[2:]), ground=ground)

    def erase(self, game_map: Map, region: Region) -> Map:
        return _erase_bits(game_map, region, self._bits)


class EncounterSurface(OverrideSurface):
    _bits = REGION_BITS


@dataclass(frozen=True)
class GroundSurface(OverrideSurface):
    """Passability and edges. Erasing hands a cell back to its tiles."""

    _bits = GROUND_BITS
    _reader: GroundReader = field(default_factory=GroundReader)

    def values(self, project: Project, game_map: Map, area: Rect) -> Cells:
        return self._reader.read(project, game_map, area) & np.uint32(PASSABILITY_BITS)

    def as_seen(self, project: Project, game_map: Map, region: Region) -> Stamp:
        """Whether it was painted or comes from the tiles."""
        ground = self._reader.read(project, game_map, region.area)
        ground = np.where(ground & EDGES_BITS == HAS_EDGES, ground & PASSABILITY_BITS, ground)
        return Stamp(OrderedPair(*region.area[2:]), ground=ground * region.mask)


def without_stacks(game_map: Map, surface: Surface, region: Region) -> Map:
    """Erases the tiles that a layer keeps together with no rules to draw them. No stamp can hold those."""
    layer = game_map.layer(surface.layer_id) if type(surface) is TileSurface else None
    if layer is None or layer.rules or not layer.drawn:
        return game_map

    def erased(grid: Grid) -> Grid:
        return write_block(grid, region.area, np.zeros(region.mask.shape, np.uint32), region.mask)

    left = layer.with_grids(erased, erased)
    return game_map if left == layer else put_part(game_map, left)


def left_behind(game_map: Map, surface: Surface, region: Region) -> str:
    """A warning, if all layers are meant and some cannot be changed."""
    if not isinstance(surface, WholeSurface):
        return ""
    closed = (
        layer
        for layer in game_map.tiles_in_effect
        if layer.locked or not (layer.visible or _is_drawn_from(game_map, layer))
    )
    names = [layer.label for layer in closed if taken(layer.cells, region).any()]
    return f"Locked or hidden, and so left as they were: {', '.join(names)}." if names else ""


def pick(project: Project, game_map: Map, surface: Surface, region: Region) -> Stamp:
    """What a designer means by pointing there: where a layer has nothing, the topmost one that has."""
    if isinstance(surface, GroundSurface):
        return surface.as_seen(project, game_map, region)
    if isinstance(surface, EncounterSurface):
        return surface.lift(project, game_map, region)
    own = surface.lift(project, game_map, region)
    layer = game_map.layer(surface.layer_id) if isinstance(surface, TileSurface) else None
    if not own.is_empty or (layer and layer.values):
        return own
    drawn = with_drawn_tiles(project, game_map, region.area)
    others = (each for each in reversed(with_planes(drawn.layers_as_drawn())) if not each.values)
    stamps = (block_stamp(taken(each.cells, region), drawn.tilesets) for each in others)
    return next((stamp for stamp in stamps if not stamp.is_empty), Stamp(OrderedPair(1, 1)))
