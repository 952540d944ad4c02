"""What the designer is looking at, has selected and holds. None of it is in the project or its history.

Each part is an immutable value, whose `fitted` gives it without whatever the project no longer has.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import chain
from typing import Protocol

from editor.analysis.debugging.supposing import StateValue
from editor.analysis.reach.ways import Way
from editor.by_example.example import Example
from editor.document.blocks import whole
from editor.document.edits.doors import DoorEnd
from editor.document.edits.map_edits import Thing
from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import InTable, Subject, home_of
from editor.painting.layer_roles import is_ground, is_objects, takes_paint
from editor.painting.object_handles import Snap
from editor.painting.regions import Region
from editor.painting.stamps import Stamp, ground_stamp, region_stamp, tile_stamp
from editor.painting.terrain_sets import Terrain, terrains_of
from editor.session.modes import Mode, Tool
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.scripts import Command
from engine.model.tiles import Tileset
from engine.scene.projection import Spot


def _exists(project: Project, end: DoorEnd) -> bool:
    return end.map_id in project.maps and project.maps[end.map_id].contains(end.cell)


@dataclass(frozen=True)
class ViewState:
    map_id: str | None = None  # the current map
    open_maps: tuple[str, ...] = ()  # the tabs
    world: bool = False  # the world view is in front of the map

    def fitted(self, project: Project) -> "ViewState":
        """If the current map is gone, the last tab takes its place, or else the first map by name."""
        tabs = tuple(key for key in self.open_maps if key in project.maps)
        if not project.maps:
            return ViewState(world=self.world)
        if self.map_id and self.map_id in project.maps:
            current = self.map_id
        elif tabs:
            current = tabs[-1]
        else:
            current = min(project.maps.values(), key=by_name).id
        if current not in tabs:
            tabs += (current,)
        return ViewState(current, tabs, self.world)


@dataclass(frozen=True)
class Selection:
    subject: Subject | None = None  # what the inspector shows
    page: int = 0  # of that, if it has pages
    region: Region | None = None  # the selected cells
    layer_id: str | None = None
    layer_chosen: bool = False  # by the designer; until then the layer suits what the brush holds
    object_layer_id: str | None = None  # that new objects go on
    troop_page: int = 0  # that the database shows

    def of(self, subject: Subject | None) -> "Selection":
        """With this subject. Another one than before shows its first page."""
        if subject == self.subject:
            return self
        return replace(self, subject=subject, page=0)

    def fitted(self, project: Project, game_map: Map | None) -> "Selection":
        """With nothing else to show, the subject is the map itself."""
        exists = self.subject and self.subject.read(project)
        if game_map is None:
            return Selection(self.subject if exists else None, self.page, layer_chosen=self.layer_chosen)
        kept = self
        if not exists or home_of(self.subject) not in (None, game_map.id):
            kept = self.of(InTable(Kind.MAP, game_map.id))
        return replace(kept, region=self.region and self.region.clipped(whole(game_map.overrides)))

    def with_layer_in(self, game_map: Map, see_through: bool | None) -> "Selection":
        """Unless the designer has chosen one, a see-through tile goes above the ground, to leave no hole."""
        plain_first = sorted(game_map.tiles, key=lambda layer: (bool(layer.values), bool(layer.rules)))
        layers = [game_map.layer(self.layer_id or ""), *plain_first]
        if see_through is not None and not self.layer_chosen:
            suits = is_objects if see_through else is_ground
            layers[:0] = [layer for layer in plain_first if suits(layer) and takes_paint(layer)]
        return replace(self, layer_id=next((layer.id for layer in layers if layer), None))


@dataclass(frozen=True)
class ToolState:
    mode: Mode = Mode.TILES
    tool: Tool = Tool.BRUSH
    width: int = 1
    filled: bool = True
    random: bool = False
    all_layers: bool = False
    snap: Snap = Snap.FINE  # of objects
    door_from: DoorEnd | None = None  # the first end of a two-way door

    def fitted(self, project: Project) -> "ToolState":
        if self.door_from and not (self.tool is Tool.TWO_WAY and _exists(project, self.door_from)):
            return replace(self, door_from=None)
        return self


class PalettePage(StrEnum):
    TILES = "Tiles"
    TERRAINS = "Terrains"
    PREFABS = "Prefabs"
    VALUES = "Values"
    RULES = "Rules"


VALUE_PAGES = PalettePage.VALUES, PalettePage.RULES  # shown while a value layer or a rule layer is current


@dataclass(frozen=True)
class Brush:
    """What each painting mode paints with, and where the palette stands."""

    tile_stamp: Stamp | None = None
    ground_stamp: Stamp = field(default_factory=lambda: ground_stamp(SOLID))
    region_stamp: Stamp = field(default_factory=lambda: region_stamp(1))
    value_stamp: Stamp | None = None
    terrain: Terrain | None = None
    with_terrain: bool = False  # the terrain is held, and not the tile stamp
    example: Example | None = None  # it is held, and neither of those
    example_seed: int = 0
    width_before_example: int | None = None  # if the brush was widened for it
    see_through: bool | None = None  # whether what is held is; None for a stamp that brings its own layers
    tileset_id: str | None = None
    page: PalettePage = PalettePage.TILES

    def with_stamp(self, mode: Mode, stamp: Stamp) -> "Brush":
        if mode is Mode.PASSABILITY:
            return replace(self, ground_stamp=stamp)
        if mode is Mode.REGIONS:
            return replace(self, region_stamp=stamp)
        if self.page in VALUE_PAGES:
            return replace(self, value_stamp=stamp)
        return replace(self, tile_stamp=stamp)

    def for_values(self, value_set: Tileset | None) -> "Brush":
        """With the palette on its values, and one of them in hand."""
        stamp, places = self.value_stamp, [tile.place for tile in value_set.tiles] if value_set else []
        if value_set is None or not places:
            stamp = None
        elif (
            not stamp
            or stamp.used_tilesets != [value_set.id]
            or not {*stamp.places_in(value_set.id)} <= {*places}
        ):
            stamp = tile_stamp(value_set.id, places[:1])
        page = self.page if self.page in VALUE_PAGES else PalettePage.VALUES
        return replace(self, value_stamp=stamp, with_terrain=False, page=page)

    def fitted(self, project: Project, game_map: Map | None, tools: ToolState) -> "Brush":
        """The Terrain tool takes up some terrain, and the Brush tool puts it down."""
        for_rules = {key for each in project.rule_sets.values() for key in each.tilesets}
        others = sorted(project.tilesets, key=for_rules.__contains__)  # those are seldom painted by hand
        keys = (self.tileset_id or "", *(game_map.tilesets if game_map else ()), *others)
        tilesets = [project.tilesets[key] for key in keys if key in project.tilesets]
        tilesets = [each for each in tilesets if not each.holds_values]
        stamp = self.tile_stamp
        if stamp and not project.tilesets.keys() >= set(stamp.used_tilesets):
            stamp = None
        brush = replace(self, tile_stamp=stamp, tileset_id=next((each.id for each in tilesets), None))
        if self.example and (
            tools.tool is Tool.TERRAIN or not project.tilesets.keys() >= set(self.example.tilesets)
        ):
            brush = replace(brush, example=None)
        return brush._with_terrain_for(tools, project, tilesets)

    def _with_terrain_for(self, tools: ToolState, project: Project, tilesets: list[Tileset]) -> "Brush":
        terrain, held = self.terrain, self.with_terrain
        if terrain and not terrain.find(project):
            terrain = None
        if tools.tool is Tool.TERRAIN:
            terrain = terrain or next(chain.from_iterable(map(terrains_of, tilesets)), None)
            held = True
        elif tools.tool is Tool.BRUSH and tools.mode is Mode.TILES:
            held = False
        return replace(self, terrain=terrain, with_terrain=held and terrain is not None)

    def turned_from(self, before: "Brush") -> "Brush":
        """The palette turns to a terrain that was taken up, and back to the tiles when it is put down."""
        if self.with_terrain and not (before.with_terrain and before.terrain == self.terrain):
            return replace(self, page=PalettePage.TERRAINS)
        if before.with_terrain and not self.with_terrain and self.page is PalettePage.TERRAINS:
            return replace(self, page=PalettePage.TILES)
        return self


@dataclass(frozen=True)
class Overlays:
    """How the canvas draws the map, and what it draws over it."""

    grid: bool = True
    animate: bool = True
    lighting: bool = True  # a map's darkness, lights, tint and fog
    parallax: bool = True
    dim: bool = False  # all layers but the current one
    passability: bool = False  # in every mode
    values: bool = False  # over what rules draw from them, while they are painted
    reach: bool = False
    switches: bool = False  # things show the page that would be active under `supposed`
    supposed: FrozenMap[StateValue, int] = field(default_factory=FrozenMap)


@dataclass(frozen=True)
class PathQuery:
    """The path that the designer is measuring."""

    ends: tuple[DoorEnd, ...] = ()  # none, its first, or both
    way: Way | None = None  # None for the ways that the game gives

    def fitted(self, project: Project) -> "PathQuery":
        way = self.way
        if way and way.vehicle:
            vehicle = project.vehicles.get(way.vehicle.id)
            way = Way(vehicle.travel_power, vehicle) if vehicle else None
        return PathQuery(tuple(end for end in self.ends if _exists(project, end)), way)


@dataclass(frozen=True, eq=False)
class CopiedObjects:
    things: tuple[MapObject, ...]
    cell_size: OrderedPair  # of the map that they are from
    was_cut: bool = False  # they keep their ids, as long as no map has them


@dataclass(frozen=True)
class Clipboard:
    objects: CopiedObjects | None = field(default=None, kw_only=True)
    cells: Stamp | None = None
    thing: Thing | None = None
    commands: tuple[Command, ...] = ()


@dataclass
class Pointer:
    cell: OrderedPair | None = None
    shift: bool = False
    control: bool = False
    alt: bool = False
    spot: Spot | None = None  # in map pixels, from a view that knows it
    zoom: float = 1
    view_middle: Spot | None = None  # while parallax is previewed


class Drag(Protocol):
    """What is being drawn or moved with the button down."""

    def cancel(self) -> None:
        """Ends it with nothing more done. What it has committed stays."""

    def has_committed(self) -> bool:
        """Whether it is the latest undo step already."""
