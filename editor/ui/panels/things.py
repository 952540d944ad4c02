"""Lists the current map's events, or its entities and markers."""

from editor.document.edits.subjects import Subject
from editor.document.edits.thing_edits import Standing, standing_on
from editor.ui.canvas.marks import emblem
from editor.ui.common.modes import Mode
from editor.ui.common.rows import Row, RowList
from editor.ui.common.theme import icon
from editor.ui.state.workspace import Workspace
from engine.model.objects import MapObject
from engine.model.scripts import CellEvent


def _objects_last(standing: Standing) -> tuple[bool, str]:
    return isinstance(standing.thing, MapObject), standing.name.casefold()


class ThingList(RowList):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("On this map")
        self._workspace = workspace
        self.chosen.connect(self._select)
        workspace.watch(lambda: (self._things(), workspace.view.subject, workspace.view.mode), self._refresh)

    def _things(self) -> list[Row]:
        workspace = self._workspace
        if workspace.map is None or workspace.view.mode.paints:
            return []
        return [
            Row(
                each.subject,
                f"{each.name}  ({each.position.x}, {each.position.y})",
                icon(emblem(each.thing)[0]),
            )
            for each in sorted(standing_on(workspace.project, workspace.map), key=_objects_last)
            if isinstance(each.thing, CellEvent) == (workspace.view.mode is Mode.EVENTS)
        ]

    def _refresh(self) -> None:
        events = self._workspace.view.mode is Mode.EVENTS
        self.when_empty = (
            "No events on this map. Double-click a cell to add one, or use the Door tool."
            if events
            else "Nobody is on this map. Double-click a cell to add an NPC."
        )
        self.show_rows(self._things(), self._workspace.view.subject)

    def _select(self, subject: Subject) -> None:
        self._workspace.set(subject=subject)
        if selection := self._workspace.selection:
            self._workspace.reveal.emit(selection.position)
