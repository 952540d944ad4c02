"""What the designer is looking at and holding. None of this is in the project or its history."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from PyQt6.QtCore import QObject

from editor.document.document import Document
from editor.document.subjects import InTable, Subject, home_of
from editor.document.thing_edits import Standing, standing_as
from editor.painting.stamps import Stamp, ground_stamp
from editor.ui.common.modes import TOOLS, Mode, Tool
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.model.limits import SOLID
from engine.model.maps import Layer, Map
from engine.model.project import Project, Settings
from engine.model.scripts import Command
from engine.player.qt.art import ArtCache
from engine.player.qt.signals import Signal


@dataclass(frozen=True)
class View:
    map_id: str | None = None
    open_maps: tuple[str, ...] = ()
    layer_id: str | None = None
    tileset_id: str | None = None
    mode: Mode = Mode.TILES
    tool: Tool = Tool.BRUSH
    tile_stamp: Stamp | None = None
    ground_stamp: Stamp = field(default_factory=lambda: ground_stamp(SOLID))
    subject: Subject | None = None  # what the inspector shows
    grid: bool = True


def by_name(record: Named) -> tuple[str, str]:
    return record.name.casefold(), record.id


class Workspace(QObject):
    changed = Signal()
    notice = Signal(str)  # a passing line for the status bar
    reveal = Signal(object)  # a cell of the current map that should come into sight

    def __init__(self) -> None:
        super().__init__()
        self.art = ArtCache()
        self.view = View()
        self.copied_command: Command | None = None
        self.is_open = False
        self.document = Document(Project(settings=Settings(name="")))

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

    def open(self, document: Document | None) -> None:
        self.is_open = document is not None
        self.document = document or Document(Project(settings=Settings(name="")))
        self.document.listeners.append(self.set)
        start = self.project.settings.start
        self.view = View(map_id=start.map if start else None, grid=self.view.grid)
        self.set()

    def set(self, **changes: Any) -> None:
        self.view = self._settled(replace(self.view, **changes))
        self.changed.emit()

    def watch(self, select: Callable[[], object], refresh: Callable[[], None]) -> None:
        """Call `refresh` now, and whenever what `select` gives is no longer what it gave."""
        seen = select()

        def check() -> None:
            nonlocal seen
            before, seen = seen, select()
            if seen is not before and seen != before:
                refresh()

        self.changed.connect(check)
        refresh()

    def commit_map(self, label: str, game_map: Map, gesture: object = None) -> None:
        self.document.commit(label, self.project.put(game_map), gesture)

    def show_map(self, map_id: str) -> None:
        self.set(map_id=map_id, subject=InTable(Kind.MAP, map_id))

    def set_mode(self, mode: Mode) -> None:
        self.set(mode=mode, tool=self.view.tool if self.view.tool in TOOLS[mode] else TOOLS[mode][0])

    def set_tool(self, tool: Tool) -> None:
        """Also goes to a mode that has the tool."""
        self.set(tool=tool, mode=next(mode for mode in (self.view.mode, *Mode) if tool in TOOLS[mode]))

    def hold(self, **changes: Any) -> None:
        """Take up something to paint with, and a tool that paints it."""
        self.set(tool=Tool.FILL if self.view.tool is Tool.FILL else Tool.BRUSH, **changes)

    def travel(self, through_history: Callable[[], None]) -> None:
        """Undo or redo, and turn to the map that it changed, so that nothing happens out of sight."""
        before = self.project.maps
        through_history()
        changed = [key for key, game_map in self.project.maps.items() if before.get(key) is not game_map]
        if changed and self.view.map_id not in changed:
            self.set(map_id=changed[0])

    def _settled(self, view: View) -> View:
        """The view, without whatever the project no longer has."""
        project = self.project
        open_maps = tuple(map_id for map_id in view.open_maps if map_id in project.maps)
        game_map = project.maps.get(view.map_id or "") or (project.maps[open_maps[-1]] if open_maps else None)
        game_map = game_map or min(project.maps.values(), key=by_name, default=None)
        if game_map and game_map.id not in open_maps:
            open_maps += (game_map.id,)
        layer = (
            (game_map.layer(view.layer_id or "") or next(iter(game_map.tiles), None)) if game_map else None
        )
        tilesets = (view.tileset_id or "", *(game_map.tilesets if game_map else ()), *project.tilesets)
        stamp = view.tile_stamp
        subject = view.subject if view.subject and view.subject.read(project) else None
        if game_map and home_of(subject) not in (None, game_map.id):
            subject = None
        route_ended = view.tool is Tool.ROUTE and (subject is None or subject != self.view.subject)
        return replace(
            view,
            map_id=game_map.id if game_map else None,
            open_maps=open_maps,
            layer_id=layer.id if layer else None,
            tileset_id=next((key for key in tilesets if key in project.tilesets), None),
            tile_stamp=stamp
            if stamp and all(key in project.tilesets for key in stamp.used_tilesets)
            else None,
            subject=subject or (InTable(Kind.MAP, game_map.id) if game_map else None),
            tool=Tool.SELECT if route_ended else view.tool,
        )
