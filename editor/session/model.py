"""A session's state, and what follows from it. Code that only reads takes this, and not the `Session`."""

from collections.abc import Sequence
from dataclasses import replace

from editor.by_example.example import EXAMPLE_BRUSH_WIDTH, Example
from editor.document.document import Document
from editor.document.edits.subjects import InTable, OnMap, SeveralObjects, Subject, Tiles
from editor.document.edits.thing_edits import PlacedThing, standing_as
from editor.painting.stamps import Stamp
from editor.painting.surfaces import GroundSurface
from editor.painting.terrain_sets import Terrain
from editor.session.asserts import not_none
from editor.session.modes import Mode, Tool
from editor.session.requests import WindowArea
from editor.session.state import (
    Brush,
    Clipboard,
    Drag,
    Overlays,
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
        return self.brush.tile_stamp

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

    def _enter_map(self, game_map: Map, shown: str | None) -> None:
        """The selected cells stay behind, and the palette turns to a tileset that is in use here."""
        self.selection = replace(self.selection, region=None)
        if shown == self.brush.tileset_id and game_map.tilesets and shown not in game_map.tilesets:
            self.brush = replace(self.brush, tileset_id=None)

    def _deselect_paint(self, subject: Subject | None) -> None:
        is_prefab = isinstance(subject, InTable) and subject.kind is Kind.PREFAB
        if subject == self.selection.subject and (is_prefab or isinstance(subject, Tiles)):
            self.selection = self.selection.of(None)
