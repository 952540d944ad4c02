"""A session's state, and what follows from it. Code that only reads takes this, and not the `Session`."""

from collections.abc import Sequence
from dataclasses import replace

from editor.by_example.example import EXAMPLE_BRUSH_WIDTH, Example
from editor.document.document import Document
from editor.document.edits.rule_layers import rule_layers_of, value_layer_of
from editor.document.edits.subjects import InTable, OnMap, SeveralObjects, Subject, Tiles
from editor.document.edits.thing_edits import PlacedThing, standing_as
from editor.painting.stamps import Stamp
from editor.painting.surfaces import GroundSurface
from editor.painting.terrain_sets import Terrain
from editor.session.asserts import not_none
from editor.session.modes import Mode, Tool
from editor.session.requests import WindowArea
from editor.session.state import (
    VALUE_PAGES,
    Brush,
    Clipboard,
    Drag,
    Overlays,
    PalettePage,
    PathQuery,
    Pointer,
    Selection,
    ToolState,
    ViewState,
)
from engine.model.fields import Kind
from engine.model.layers import AnyLayer, ObjectLayer
from engine.model.maps import Layer, Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.tiles import Tileset


class SessionModel:
    def __init__(self) -> None:
        self.document = Document(Project.empty())
        self.is_open = False  # while no project is, an empty document stands in
        self.view = ViewState()
        self.selection = Selection()
        self.tools = ToolState()
        self.brush = Brush()
        self.overlays = Overlays()
        self.path = PathQuery()
        self.clipboard = Clipboard()
        self.drag: Drag | None = None
        self._last_fitted = self.view, self.selection, self.tools, self.brush
        self.ground_surface = GroundSurface()  # kept for its cache
        self._selected_objects: tuple[object, object, Sequence[MapObject]] = None, None, ()
        # These two change without a notice.
        self.pointer = Pointer()
        self.focus: WindowArea | None = None  # what had the keyboard when the running action began

    @property
    def project(self) -> Project:
        return self.document.project

    @property
    def map(self) -> Map | None:
        """The current one. None only if the project has no maps."""
        return self.project.maps.get(self.view.map_id or "")

    @property
    def current_map(self) -> Map:
        """For code that runs only while there is one."""
        return not_none(self.map)

    @property
    def layer(self) -> Layer | None:
        """The tile layer that is painted on."""
        return self.map.layer(self.selection.layer_id or "") if self.map else None

    @property
    def value_layer(self) -> Layer | None:
        """What the tools work on, while the designer has chosen a value layer or a rule layer."""
        if self.tools.mode is not Mode.TILES or self.brush.page not in VALUE_PAGES or self.map is None:
            return None
        return value_layer_of(self.map, self.layer)

    @property
    def value_set(self) -> Tileset | None:
        """That of the `value_layer`."""
        layer = self.value_layer
        return self.project.tilesets.get(layer.values or "") if layer else None

    @property
    def rule_layer(self) -> Layer | None:
        """The current layer if it has rules, or else the topmost that reads the `value_layer`."""
        values, layer = self.value_layer, self.layer
        if values is None or (layer and layer.rules):
            return layer if values else None
        return next(reversed(rule_layers_of(self.current_map, values)), None)

    def layer_for_values(self, value_set_id: str | None = None) -> Layer | None:
        """The one to choose for painting values, these if it can. Rule layers come first, from the top."""
        game_map = self.map
        if game_map is None:
            return None
        stamp = self.brush.value_stamp
        wanted = [value_set_id] if value_set_id else stamp.used_tilesets if stamp else []
        sources = [(layer, value_layer_of(game_map, layer)) for layer in reversed(game_map.tiles)]
        ranked = [
            ((source.values not in wanted, not layer.rules), layer)
            for layer, source in sources
            if source and value_set_id in (None, source.values)
        ]
        return min(ranked, key=lambda each: each[0])[1] if ranked else None

    @property
    def object_layer(self) -> ObjectLayer | None:
        """The one that is drawn on: the last that was chosen, or else the topmost, open ones first."""
        game_map = self.map
        if game_map is None or not game_map.object_layers:
            return None
        layers = [layer for layer in reversed(game_map.all_layers) if isinstance(layer, ObjectLayer)]
        chosen = self.selection.object_layer_id
        return min(layers, key=lambda layer: (layer.id != chosen, layer.locked or not layer.visible))

    @property
    def marked_layer(self) -> AnyLayer | None:
        """The one that the Layers panel marks, and that its buttons work on."""
        game_map, subject = self.map, self.selection.subject
        if game_map and isinstance(subject, OnMap):
            for layer in game_map.other_layers:
                if layer.id == subject.id:
                    return layer
        return (self.tools.mode is Mode.OBJECTS and self.object_layer) or self.layer

    @property
    def selected_objects(self) -> Sequence[MapObject]:
        """On the current map, in Objects mode. It is the same sequence until they change."""
        game_map, subject = self.map, self.selection.subject
        if (
            game_map is None
            or self.tools.mode is not Mode.OBJECTS
            or not isinstance(subject, OnMap | SeveralObjects)
        ):
            return ()
        objects, known, found = self._selected_objects
        if objects is not game_map.objects or known is not subject:
            ids = subject.ids if isinstance(subject, SeveralObjects) else {subject.id}
            found = tuple([thing for thing in game_map.objects if thing.id in ids])
            self._selected_objects = game_map.objects, subject, found
        return found

    @property
    def tileset(self) -> Tileset | None:
        return self.project.tilesets.get(self.brush.tileset_id or "")

    @property
    def selected_thing(self) -> PlacedThing | None:
        """On the current map, in the modes that place things."""
        if self.map is None or self.tools.mode.paints or self.tools.mode is Mode.OBJECTS:
            return None
        return standing_as(self.project, self.map, self.selection.subject)

    @property
    def stamp(self) -> Stamp | None:
        """What this mode paints with."""
        if self.tools.mode is Mode.PASSABILITY:
            return self.brush.ground_stamp
        if self.tools.mode is Mode.REGIONS:
            return self.brush.region_stamp
        return self.brush.value_stamp if self.value_layer else self.brush.tile_stamp

    @property
    def terrain(self) -> Terrain | None:
        """While it is painted in place of the stamp."""
        if self.brush.with_terrain and self.tools.mode is Mode.TILES:
            return self.brush.terrain
        return None

    @property
    def example(self) -> Example | None:
        """While it is painted in place of the stamp."""
        return self.brush.example if self.tools.mode is Mode.TILES else None

    def fit(self) -> None:
        """Makes the parts agree with the project and with each other, after some have changed."""
        view, selection, tools, brush = self._last_fitted
        self.view = self.view.fitted(self.project)
        if self.map and self.view.map_id != view.map_id:
            self._enter_map(self.map, brush.tileset_id)
        if tools.mode.paints and not self.tools.mode.paints:
            self._deselect_paint(selection.subject)
        self.selection = self.selection.fitted(self.project, self.map)
        self._follow_values(brush.page in VALUE_PAGES, tools.tool)
        if self.map:
            self.selection = self.selection.with_layer_in(self.map, self.brush.see_through)
        if self.tools.tool is Tool.ROUTE and self.selection.subject != selection.subject:
            self.tools = replace(self.tools, tool=Tool.SELECT)
        self.tools = self.tools.fitted(self.project)
        self.brush = self.brush.fitted(self.project, self.map, self.tools).turned_from(brush)
        if self.brush.width_before_example and not self.brush.example:
            if self.tools.width == EXAMPLE_BRUSH_WIDTH:
                self.tools = replace(self.tools, width=self.brush.width_before_example)
            self.brush = replace(self.brush, width_before_example=None)
        self.path = self.path.fitted(self.project)
        self._last_fitted = self.view, self.selection, self.tools, self.brush

    def _follow_values(self, were_painted: bool, former_tool: Tool) -> None:
        """The palette shows values while their layer is chosen. They stay in hand from map to map."""
        selection, is_on_terrain = self.selection, self.tools.tool is Tool.TERRAIN
        if were_painted and is_on_terrain and former_tool is not Tool.TERRAIN:
            self.selection = replace(selection, layer_id=None, layer_chosen=False)
        elif were_painted and selection.layer_chosen and self.layer is None:
            layer = self.layer_for_values()
            self.selection = replace(
                selection, layer_id=layer.id if layer else None, layer_chosen=bool(layer)
            )
        values = value_layer_of(self.map, self.layer) if self.map and self.selection.layer_chosen else None
        if values:
            self.brush = self.brush.for_values(self.project.tilesets.get(values.values or ""))
        elif self.brush.page in VALUE_PAGES:
            self.brush = replace(self.brush, page=PalettePage.TILES)
        if (values and is_on_terrain) or (
            self.tools.tool is Tool.RULE and self.brush.page is not PalettePage.RULES
        ):
            self.tools = replace(self.tools, tool=Tool.BRUSH)

    def _enter_map(self, game_map: Map, shown: str | None) -> None:
        """The selected cells stay behind, and the palette turns to a tileset that is in use here."""
        self.selection = replace(self.selection, region=None)
        value_sets = {layer.values for layer in game_map.tiles}
        in_use = [key for key in game_map.tilesets if key not in value_sets]
        if shown == self.brush.tileset_id and in_use and shown not in in_use:
            self.brush = replace(self.brush, tileset_id=None)

    def _deselect_paint(self, subject: Subject | None) -> None:
        is_prefab = isinstance(subject, InTable) and subject.kind is Kind.PREFAB
        if subject == self.selection.subject and (is_prefab or isinstance(subject, Tiles)):
            self.selection = self.selection.of(None)
