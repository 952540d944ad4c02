"""What the designer is looking at and holding. None of this is in the project or its history."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from PyQt6.QtCore import QObject

from editor.analysis.finding.places import Place, place_at
from editor.document.document import Document
from editor.document.edits.subjects import InTable, Tiles, in_database
from editor.document.edits.thing_edits import Standing, standing_as, thing_of
from editor.painting.auto_layers import LayerChoice, settle
from editor.painting.auto_surface import surface_for
from editor.painting.moving import Lifted
from editor.painting.regions import Region
from editor.painting.stamps import Stamp, as_stamp
from editor.painting.surfaces import (
    EncounterSurface,
    GroundSurface,
    Surface,
    WholeSurface,
    left_behind,
)
from editor.painting.terrain_sets import Terrain, fittings_of
from editor.render.layers import LayerRenderer
from editor.render.thumbnails import is_see_through
from editor.ui.common.binding import present
from editor.ui.common.modes import SHAPING, TOOLS, Mode, Tool
from editor.ui.state.live import Live
from editor.ui.state.moves import Move, Moves
from editor.ui.state.scenery import raised_in, remark_on_move
from editor.ui.state.view import View, layer_choice, settled
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.scripts import CellEvent, Command
from engine.player.qt.art import ArtCache
from engine.player.qt.signals import Signal
from engine.scene.draw import Rect
from engine.state.threads import Address


class Workspace(QObject):
    changed = Signal()
    painted = Signal()  # in place of `changed`, for each move of a stroke
    notice = Signal(str)  # a passing line for the status bar
    reveal = Signal(object)  # a cell of the current map that should come into sight
    opened = Signal()  # the subject was double-clicked, and wants room
    looked_up = Signal(object)  # a subject that the Database window should show, or None
    sought = Signal(object)  # a subject whose uses should be listed
    art_added = Signal(str, object)  # an asset's path, and the file that it was copied from
    stop_clicked = Signal(object)  # a cell for the route that is being drawn

    def __init__(self) -> None:
        super().__init__()
        self.art = ArtCache()
        self.renderer = LayerRenderer(self.art)
        self.view = View()
        self.live = Live()
        self.copied_cells: Stamp | None = None
        self._ground = GroundSurface()
        self._mid_stroke = False
        self._moves = Moves()
        self.copied_commands: tuple[Command, ...] = ()
        self.route: tuple[OrderedPair, ...] = ()  # the one that is being drawn
        # The window puts its question here. It is given the edited project and the verb to ask with.
        self.confirm_removals: Callable[[Project, str], Project | None] = lambda project, verb: project
        self.is_open = False
        self.document = Document(Project.empty())

    @property
    def project(self) -> Project:
        return self.document.project

    @property
    def map(self) -> Map | None:
        return self.project.maps.get(self.view.map_id or "")

    @property
    def layer(self) -> Layer | None:
        return self.map.layer(self.view.layer_id or "") if self.map else None

    @property
    def selection(self) -> Standing | None:
        """The selected thing on the current map."""
        return (
            standing_as(self.project, self.map, self.view.subject)
            if self.map and not self.view.mode.paints
            else None
        )

    @property
    def layer_choice(self) -> LayerChoice:
        return layer_choice(self.view, self.map) if self.map else ""

    @property
    def surface(self) -> Surface:
        return self.surface_at(None)

    def surface_at(self, cell: OrderedPair | None) -> Surface:
        """What a tool works on that spreads from this cell, or picks there."""
        view = self.view
        if view.mode is Mode.PASSABILITY:
            return self._ground
        if view.mode is Mode.REGIONS:
            return EncounterSurface()
        if view.all_layers:
            return WholeSurface(view.layer_id or "")
        return surface_for(self.layer_choice_at(cell))

    def layer_choice_at(self, cell: OrderedPair | None) -> LayerChoice:
        """For a stroke that this cell decides about."""
        game_map = self.map
        if game_map is None:
            return ""
        region = Region.of(Rect(*cell, 1, 1)) if cell and game_map.contains(cell) else None
        return settle(self.project, game_map, self.layer_choice, region)

    @property
    def selected_surface(self) -> Surface:
        """What floats stays what it was, whatever it has come to lie on."""
        view, game_map = self.view, self.map
        raised = raised_in(self.project, view, game_map, view.region) if game_map and view.region else None
        floating = self._moves.floating(self.project, view.region) if view.region else []
        return raised if raised and (not floating or floating[0].surface == raised) else self.surface

    @property
    def stamp(self) -> Stamp | None:
        held: Stamp | None = getattr(self.view, self.view.stamp_field)
        return held

    @property
    def terrain(self) -> Terrain | None:
        """While it is painted in place of the stamp."""
        return self.view.terrain if self.view.with_terrain and self.view.mode is Mode.TILES else None

    def open(self, document: Document | None) -> None:
        self.is_open = document is not None
        self.document = document or Document(Project.empty())
        self.document.listeners.append(lambda: self.painted.emit() if self._mid_stroke else self.set())
        self.copied_cells = None
        self._moves = Moves()
        start = self.project.settings.start
        self.view = View(map_id=start.map if start else None, grid=self.view.grid, animate=self.view.animate)
        self.set()

    def set(self, **changes: Any) -> None:
        self.view = settled(replace(self.view, **changes), self.view, self.project)
        self.changed.emit()

    def watch(self, select: Callable[[], object], refresh: Callable[[], object]) -> None:
        """Call `refresh` now, and whenever what `select` gives is no longer what it gave."""
        seen = select()

        def check() -> None:
            nonlocal seen
            before, seen = seen, select()
            if seen is not before and seen != before:
                refresh()

        self.changed.connect(check)
        refresh()

    @contextmanager
    def mid_stroke(self) -> Iterator[None]:
        """For commits that only paint more cells. Panels hear of them once the stroke has ended."""
        self._mid_stroke = True
        try:
            yield
        finally:
            self._mid_stroke = False

    def commit(self, label: str, project: Project, gesture: object = None, verb: str = "Delete") -> bool:
        """Commits an edit, but asks first if it removes things that are in use. Returns whether it did."""
        agreed = self.confirm_removals(project, verb)
        if agreed is not None:
            self.document.commit(label, agreed, gesture)
        return agreed is not None

    def commit_map(self, label: str, game_map: Map, gesture: object = None) -> bool:
        return self.commit(label, self.project.put(game_map), gesture)

    def lifted(self) -> Lifted:
        """The selected cells, ready to move. If they have only just been moved, as they were first lifted."""
        view, region = self.view, present(self.view.region)
        fresh = Lifted(
            self.project, view.map_id or "", self.selected_surface, self.layer_choice_at(None), region
        )
        return self._moves.first_lifted(fresh)

    def move_selection(self, label: str, lifted: Lifted, project: Project, region: Region) -> None:
        """`project` is the result of putting `lifted` down on `region`. Undo takes the selection back too."""
        self._moves.add(Move(lifted, self.project, present(self.view.region), project, region))
        self.document.commit(label, project)
        self.set(region=region)
        closed = left_behind(lifted.project.maps[lifted.map_id], lifted.surface, lifted.source)
        if remark := closed or remark_on_move(self.view, lifted):
            self.notice.emit(remark)

    def adopt_assets(self, on_disk: Mapping[str, bytes | None]) -> None:
        """A floating selection floats on."""
        self._moves.follow(self.document.adopt_assets(on_disk))

    def hold_prefab(self, prefab_id: str) -> None:
        prefab, subject = self.project.prefabs[prefab_id], InTable(Kind.PREFAB, prefab_id)
        stamp = replace(as_stamp(prefab.content), label=f"Stamp {prefab.label}")
        self.hold(stamp, subject=subject, tool=Tool.BRUSH, random=False, region=None)

    def show_map(self, map_id: str) -> None:
        self.set(map_id=map_id, subject=InTable(Kind.MAP, map_id), world=False)

    def set_mode(self, mode: Mode) -> None:
        tool = self.view.tool if self.view.tool in TOOLS[mode] else TOOLS[mode][0]
        terrain = tool is Tool.BRUSH and mode is Mode.TILES and self.view.with_terrain
        self.set(mode=mode, tool=Tool.TERRAIN if terrain else tool, world=False)

    def set_tool(self, tool: Tool) -> None:
        """Also goes to a mode that has the tool."""
        mode = next(mode for mode in (self.view.mode, *Mode) if tool in TOOLS[mode])
        self.set(tool=tool, mode=mode, world=self.view.world and tool in (Tool.TWO_WAY, Tool.SELECT))

    def hold(self, stamp: Stamp, **changes: Any) -> None:
        """Take up a stamp, and a mode and tool that paint it."""
        if key := next(iter(stamp.used_tilesets), None):
            changes = {"tileset_id": key, "subject": Tiles(key, stamp.places_in(key)), **changes}
        if stamp.planes or stamp.things:
            changes = {
                "mode": Mode.TILES,
                "tile_stamp": stamp,
                "with_terrain": False,
                "see_through": self._is_see_through(stamp),
                **changes,
            }
        elif stamp.is_regions_alone:
            changes = {"mode": Mode.REGIONS, "region_stamp": stamp, **changes}
        else:
            changes = {"mode": Mode.PASSABILITY, "ground_stamp": stamp, **changes}
        self.set(
            **{"tool": self.view.tool if self.view.tool in SHAPING else Tool.BRUSH, "world": False, **changes}
        )

    def _is_see_through(self, stamp: Stamp) -> bool | None:
        """None if it brings its own layers, or is too large to look through."""
        if any(plane.home for plane in stamp.planes):
            return None
        tiles = [(key, place) for key in stamp.used_tilesets for place in stamp.places_in(key)]
        known = [(key, place) for key, place in tiles if key in self.project.tilesets]
        return is_see_through(self.art, self.project, known) if known else None

    def hold_from_palette(self, stamp: Stamp, **changes: Any) -> None:
        """A see-through block is a thing, such as a house, and is not meant to fill an area."""
        see_through, layer_id = self._is_see_through(stamp), self.view.layer_id
        if see_through and len(stamp.tiles) > 1 and self.view.tool is Tool.FILL and not self.view.random:
            changes["tool"] = Tool.BRUSH
        self.hold(stamp, **changes)
        if see_through and self.layer and self.layer.id != layer_id:
            self.notice.emit(f"This is see-through, so it goes on the {self.layer.label} layer.")

    def hold_terrain(self, terrain: Terrain) -> None:
        """The inspector shows all its tiles, so that one edit gives them their passability."""
        places = fittings_of(self.project.tilesets[terrain.tileset_id])[terrain.set_index].places_of(
            terrain.kind
        )
        self.set(
            terrain=terrain,
            tileset_id=terrain.tileset_id,
            with_terrain=True,
            see_through=is_see_through(self.art, self.project, [(terrain.tileset_id, p) for p in places]),
            mode=Mode.TILES,
            tool=self.view.tool if self.view.tool in SHAPING else Tool.TERRAIN,
            subject=Tiles(terrain.tileset_id, tuple(places)),
            world=False,
        )

    def go_to(self, place: Place) -> None:
        """Show something in the inspector and, if it stands on a map, on the canvas.

        What the database holds shows in that window.
        """
        if in_database(place.subject) and not place.map_id:
            self.looked_up.emit(place.subject)
            return
        if place.cell:  # first, since leaving a mode that paints lets go of a chosen tile
            on_cell = isinstance(thing_of(self.project, place.subject), CellEvent)
            self.set(tool=Tool.SELECT, mode=Mode.EVENTS if on_cell else Mode.ENTITIES)
        self.set(map_id=place.map_id or self.view.map_id, subject=place.subject, world=False)
        if place.cell:
            self.reveal.emit(place.cell)

    def go_to_command(self, address: Address, to_edit: bool = False) -> None:
        if place := place_at(self.project, address.source):
            self.go_to(place)
            self.set(page=address.page)
            self.live.pointed_out.emit(address, to_edit)
        else:
            self.notice.emit("That event no longer exists.")

    def travel(self, through_history: Callable[[], None]) -> None:
        """Undo or redo, and turn to the map that it changed, so that nothing happens out of sight."""
        left, before, done = self.project, self.project.maps, len(self.document.history.done)
        through_history()
        changed = [key for key, game_map in self.project.maps.items() if before.get(key) is not game_map]
        if changed and self.view.map_id not in changed:
            self.set(map_id=changed[0])
        if region := self._moves.selection_after(left, self.project):
            self.set(region=region)
        if words := self.document.history.told_since(done):
            self.notice.emit(words)
