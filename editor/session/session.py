"""The one way to change what the editor shows, and to hear of such changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Self, cast

from editor.document.document import Document
from editor.document.edits.subjects import InTable, Subject
from editor.painting.regions import Region
from editor.session.art_probe import ArtProbe
from editor.session.changes import differences, observe
from editor.session.model import SessionModel
from editor.session.modes import TOOLS, Mode, Tool
from editor.session.notices import Change, Notices, Topic, Watcher
from editor.session.preferences import Preferences
from editor.session.prompts import Prompts
from editor.session.removals import confirm_removals
from editor.session.requests import Requests
from editor.session.state import Brush, Clipboard, Drag, Overlays, PathQuery, Selection, ToolState, ViewState
from editor.session.worker import Background
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.ids import Named
from engine.model.project import Project


class Session(SessionModel):
    """Each change is followed by one notice, which says what it changed."""

    def __init__(self, prompts: Prompts, preferences: Preferences) -> None:
        super().__init__()
        self.prompts = prompts
        self.preferences = preferences
        self.notices = Notices()
        self.requests = Requests()
        self.features: dict[type, FeatureState] = {}
        self.background = Background()
        self.art = ArtProbe()  # a window puts its own here
        self._mid_stroke = False

        self._observed = observe(self)

    def open(self, document: Document | None) -> None:
        """Puts another project, or none, in the place of the open one. It asks nothing."""
        self.is_open = document is not None
        self.document = document or Document(Project.empty())
        self.document.listeners.append(self._document_changed)
        start = self.project.settings.start
        self.view = ViewState(start.map if start else None)
        self.selection = Selection()
        self.tools = ToolState()
        self.brush = Brush()
        self.overlays = Overlays(self.overlays.grid, self.overlays.animate, self.overlays.lighting)
        self.path = PathQuery()
        self.update(clipboard=replace(self.clipboard, cells=None))

    def close(self) -> None:
        """Lets each feature end its work, before the editor quits."""
        for feature in tuple(self.features.values()):
            feature.close()

    def update(
        self,
        *,
        view: ViewState | None = None,
        selection: Selection | None = None,
        tools: ToolState | None = None,
        brush: Brush | None = None,
        overlays: Overlays | None = None,
        path: PathQuery | None = None,
        clipboard: Clipboard | None = None,
    ) -> None:
        """Replaces these parts of the state, fits all parts together, and announces what differs."""
        self.view = view or self.view
        self.selection = selection or self.selection
        self.tools = tools or self.tools
        self.brush = brush or self.brush
        self.overlays = overlays or self.overlays
        self.path = path or self.path
        self.clipboard = clipboard or self.clipboard
        self.fit()
        before, self._observed = self._observed, observe(self)
        self.notices.announce(*differences(before, self._observed))

    def watch(self, refresh: Callable[[], object], *topics: Topic) -> Watcher:
        """Calls `refresh` now, and after each change to any of the topics."""
        watcher = self.notices.subscribe(refresh, *topics)
        refresh()
        return watcher

    def notify(self, message: str) -> None:
        self.requests.message.emit(message)

    def commit(self, label: str, project: Project, gesture: object = None, verb: str = "Delete") -> bool:
        """Commits an edit, but asks first if it removes things that are in use. Returns whether it did."""
        agreed = confirm_removals(self.prompts, self.requests, self.project, project, verb)
        if agreed is not None:
            self.document.commit(label, agreed, gesture)
        return agreed is not None

    def put(self, label: str, record: Named, gesture: object = None) -> bool:
        """Commits a new or changed record, such as a map, as `commit` does."""
        return self.commit(label, self.project.put(record), gesture)

    @contextmanager
    def mid_stroke(self) -> Iterator[None]:
        """For commits that only paint more cells. They are announced as STROKE, until the drag ends."""
        self._mid_stroke = True
        try:
            yield
        finally:
            self._mid_stroke = False

    @contextmanager
    def supposing_map(self, map_id: str, pointer: OrderedPair | None) -> Iterator[None]:
        """For code that only reads: all is as if that map were current. Nobody is told, and nothing lasts."""
        before = self.view, self.selection, self.tools, self.brush, self.pointer, self._last_fitted
        self.view, self.pointer = replace(self.view, map_id=map_id), replace(self.pointer, cell=pointer)
        try:
            self.fit()
            yield
        finally:
            self.view, self.selection, self.tools, self.brush, self.pointer, self._last_fitted = before

    def _document_changed(self) -> None:
        if self._mid_stroke:
            self.notices.announce(Change.STROKE)
        else:
            self.update()

    def set_drag(self, drag: Drag | None) -> None:
        self.drag = drag
        self.update()

    def cancel_drag(self) -> bool:
        """Returns whether there was one."""
        if self.drag is None:
            return False
        self.drag.cancel()
        self.set_drag(None)
        return True

    def select(self, subject: Subject | None) -> None:
        """Shows it in the inspector. With None, the map shows there."""
        self.update(selection=self.selection.of(subject))

    def select_page(self, page: int) -> None:
        self.update(selection=replace(self.selection, page=page))

    def select_troop_page(self, page: int) -> None:
        self.update(selection=replace(self.selection, troop_page=page))

    def select_cells(self, region: Region | None) -> None:
        self.update(selection=replace(self.selection, region=region))

    def select_layer(self, layer_id: str) -> None:
        """As the designer's own choice, which ends the choosing of layers to suit the brush."""
        self.update(selection=replace(self.selection, layer_id=layer_id, layer_chosen=True))

    def show_map(self, map_id: str) -> None:
        """Brings it to the front, and shows its settings in the inspector."""
        view = replace(self.view, map_id=map_id, world=False)
        self.update(view=view, selection=self.selection.of(InTable(Kind.MAP, map_id)))

    def turn_to_map(self, map_id: str | None, world: bool = False) -> None:
        """Makes it current, and keeps any subject that is not on another map."""
        self.update(view=replace(self.view, map_id=map_id, world=world))

    def set_mode(self, mode: Mode) -> None:
        """The tool stays in hand if that mode has it."""
        tool = self.tools.tool
        if tool not in TOOLS[mode]:
            tool = TOOLS[mode][0]
        if tool is Tool.BRUSH and mode is Mode.TILES and self.brush.with_terrain:
            tool = Tool.TERRAIN
        self.update(tools=replace(self.tools, mode=mode, tool=tool), view=replace(self.view, world=False))

    def set_tool(self, tool: Tool, mode: Mode | None = None) -> None:
        """By default it stays in the mode, if that has the tool, or else goes to the first that does."""
        mode = mode or next(each for each in (self.tools.mode, *Mode) if tool in TOOLS[each])
        world = self.view.world and tool in (Tool.TWO_WAY, Tool.SELECT)
        self.update(tools=replace(self.tools, mode=mode, tool=tool), view=replace(self.view, world=world))


class FeatureState:
    """What a feature keeps for itself, so that the session need know no feature. Its class is its topic."""

    def __init__(self, session: Session) -> None:
        self.session = session
        session.features[type(self)] = self

    @classmethod
    def of(cls, session: Session) -> Self:
        """The session's only one, which is made when it is first asked for."""
        return cast(Self, session.features.get(cls) or cls(session))

    def changed(self) -> None:
        """Wakes those who watch this class, and those who watch `FeatureState`, as the menus do."""
        self.session.notices.announce(type(self), FeatureState)

    def close(self) -> None:
        """The editor is about to quit."""
