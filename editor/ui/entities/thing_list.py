"""Lists the current map's events, or its entities and markers."""

from editor.document.edits.subjects import Subject
from editor.document.edits.thing_edits import PlacedThing, standing_on
from editor.session.icon_names import emblem
from editor.session.modes import Mode
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import watch_while_shown
from engine.model.objects import MapObject
from engine.model.scripts import CellEvent


def _objects_last(standing: PlacedThing) -> tuple[bool, str]:
    return isinstance(standing.thing, MapObject), standing.name.casefold()


class ThingList(RowList):
    def __init__(self, session: Session) -> None:
        super().__init__("On this map")
        self._session = session
        self.chosen.connect(self._select)
        watch_while_shown(
            self, session, self._refresh, Change.THINGS, Change.SETTINGS, Change.SUBJECT, Change.MODE
        )

    def _refresh(self) -> None:
        session, rows = self._session, []
        events = session.tools.mode is Mode.EVENTS
        self.placeholder = "Nobody is on this map. Double-click a cell to add an NPC."
        if events:
            self.placeholder = "No events on this map. Double-click a cell to add one, or use the Door tool."
        if session.map:
            for each in sorted(standing_on(session.project, session.map), key=_objects_last):
                if isinstance(each.thing, CellEvent) == events:
                    text = f"{each.name}  ({each.position.x}, {each.position.y})"
                    rows.append(ListRow(each.subject, text, icon(emblem(each.thing)[0])))
        self.show_rows(rows, session.selection.subject)

    def _select(self, subject: Subject) -> None:
        self._session.select(subject)
        if selection := self._session.selected_thing:
            self._session.requests.reveal.emit(selection.position)
