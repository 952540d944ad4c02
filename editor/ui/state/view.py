"""What the designer is looking at and holding, as one value."""

from dataclasses import dataclass, field, replace

from editor.analysis.debugging.supposing import Fact
from editor.analysis.reach.ways import Way
from editor.document.blocks import whole
from editor.document.edits.doors import End
from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import InTable, Subject, Tiles, home_of
from editor.painting.auto_layers import AutoLayer, LayerChoice
from editor.painting.layer_roles import is_ground, is_objects, takes_paint
from editor.painting.regions import Region
from editor.painting.stamps import Stamp, ground_stamp, region_stamp
from editor.painting.terrain_sets import Terrain, terrains_of
from editor.ui.common.modes import Mode, Tool
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.limits import SOLID
from engine.model.maps import Layer, Map
from engine.model.project import Project


@dataclass(frozen=True)
class View:
    map_id: str | None = None
    open_maps: tuple[str, ...] = ()
    layer_id: str | None = None
    layer_chosen: bool = False  # by the designer; until then it suits what is taken from the palette
    see_through: bool | None = None  # whether that is, or None for a stamp that brings its own layers
    tileset_id: str | None = None
    subject: Subject | None = None  # what the inspector shows
    page: int = 0  # of that, if it has pages
    world: bool = False  # the world view is in front of the map

    mode: Mode = Mode.TILES
    tool: Tool = Tool.BRUSH
    tile_stamp: Stamp | None = None
    ground_stamp: Stamp = field(default_factory=lambda: ground_stamp(SOLID))
    region_stamp: Stamp = field(default_factory=lambda: region_stamp(1))
    terrain: Terrain | None = None
    with_terrain: bool = False  # the terrain is held, and not the tile stamp
    region: Region | None = None  # the selected cells
    door_from: End | None = None  # the first end of a two-way door

    width: int = 1
    filled: bool = True
    random: bool = False
    all_layers: bool = False

    grid: bool = True
    dim: bool = False
    overlay: bool = False
    reach: bool = False  # the reachability overlay
    path_ends: tuple[End, ...] = ()  # of the measured path: none, its first, or both
    path_way: Way | None = None  # None for the ways that the game gives
    animate: bool = True
    switches: bool = False  # things show the page that would be active under `supposed`
    supposed: FrozenMap[Fact, int] = field(default_factory=FrozenMap)

    @property
    def stamp_field(self) -> str:
        """The name of the field that holds what this mode paints with."""
        return {Mode.PASSABILITY: "ground_stamp", Mode.REGIONS: "region_stamp"}.get(self.mode, "tile_stamp")


def _layer_to_suit(game_map: Map, see_through: bool) -> Layer | None:
    """The one that the Layers panel marks. On the ground, a see-through tile would leave a hole."""
    suits = is_objects if see_through else is_ground
    return next((layer for layer in game_map.tiles if suits(layer) and takes_paint(layer)), None)


def layer_choice(view: View, game_map: Map) -> LayerChoice:
    """Where tiles go. For a stamp that brings its own layers, the current one says what the eraser means."""
    if view.layer_chosen:
        return view.layer_id or ""
    layer = game_map.layer(view.layer_id or "")
    return AutoLayer(bool(layer and is_objects(layer)) if view.see_through is None else view.see_through)


def spares_ground(view: View) -> bool:
    """Whether the eraser and selections tell the ground from what stands on it."""
    return view.mode is Mode.TILES and not (view.layer_chosen or view.all_layers)


def _is_paint(subject: Subject | None) -> bool:
    return isinstance(subject, Tiles) or (isinstance(subject, InTable) and subject.kind is Kind.PREFAB)


def settled(view: View, before: View, project: Project) -> View:
    """The view, without whatever the project no longer has."""
    open_maps = tuple(map_id for map_id in view.open_maps if map_id in project.maps)
    game_map = project.maps.get(view.map_id or "") or (project.maps[open_maps[-1]] if open_maps else None)
    game_map = game_map or min(project.maps.values(), key=by_name, default=None)
    if game_map and game_map.id not in open_maps:
        open_maps += (game_map.id,)
    layer = (game_map.layer(view.layer_id or "") or next(iter(game_map.tiles), None)) if game_map else None
    layer_chosen = view.layer_chosen or (view.map_id == before.map_id and view.layer_id != before.layer_id)
    if game_map and view.see_through is not None and not layer_chosen:
        layer = _layer_to_suit(game_map, view.see_through) or layer
    own, chosen = game_map.tilesets if game_map else (), view.tileset_id or ""
    # On another map, the palette turns to a tileset that is in use there.
    turns = (
        own and chosen not in own and view.map_id != before.map_id and view.tileset_id == before.tileset_id
    )
    keys = (*(() if turns else (chosen,)), *own, chosen, *project.tilesets)
    tilesets = [project.tilesets[key] for key in keys if key in project.tilesets]
    subject = view.subject if view.subject and view.subject.read(project) else None
    if game_map and home_of(subject) not in (None, game_map.id):
        subject = None
    if before.mode.paints and not view.mode.paints and subject == before.subject and _is_paint(subject):
        subject = None
    route_ended = view.tool is Tool.ROUTE and (subject is None or subject != before.subject)
    stamp, region, first = view.tile_stamp, view.region, view.door_from
    terrain = view.terrain if view.terrain and view.terrain.find(project) else None
    if terrain is None and view.tool is Tool.TERRAIN:
        terrain = next((found for tileset in tilesets for found in terrains_of(tileset)), None)
    brushing = view.tool is Tool.BRUSH and view.mode is Mode.TILES
    door_stays = first and view.tool is Tool.TWO_WAY and first.map_id in project.maps
    vehicle = project.vehicles.get(way.vehicle.id) if (way := view.path_way) and way.vehicle else None
    return replace(
        view,
        path_ends=tuple(
            end
            for end in view.path_ends
            if end.map_id in project.maps and project.maps[end.map_id].contains(end.cell)
        ),
        path_way=Way(vehicle.travel_power, vehicle) if vehicle else None if way and way.vehicle else way,
        map_id=game_map.id if game_map else None,
        open_maps=open_maps,
        layer_id=layer.id if layer else None,
        layer_chosen=layer_chosen,
        tileset_id=tilesets[0].id if tilesets else None,
        subject=subject or (InTable(Kind.MAP, game_map.id) if game_map else None),
        page=view.page if subject == before.subject or view.page != before.page else 0,
        tool=Tool.SELECT if route_ended else view.tool,
        tile_stamp=stamp if stamp and all(key in project.tilesets for key in stamp.used_tilesets) else None,
        terrain=terrain,
        with_terrain=terrain is not None
        and (view.tool is Tool.TERRAIN or (view.with_terrain and not brushing)),
        region=region.clipped(whole(game_map.overrides))
        if region and game_map and game_map.id == before.map_id
        else None,
        door_from=first if first and door_stays and project.maps[first.map_id].contains(first.cell) else None,
    )
