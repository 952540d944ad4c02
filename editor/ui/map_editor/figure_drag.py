"""Selects and drags someone of the running game, who may have wandered from where they were placed."""

from editor.document.edits.subjects import OnMap
from editor.document.edits.thing_edits import move_to, thing_of
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.entities.editing import add_copy
from editor.ui.playtest.state import Playback
from engine.model.geometry import OrderedPair
from engine.state.entities import MapEntity, Party, entity_id


def subject_of(entity: MapEntity) -> OnMap | None:
    """Its placement, which for one that a script has spawned is the original. None for a party."""
    return OnMap(entity.home, entity.placement) if entity.home and entity.placement else None


class FigureDrag:
    """An entity's placement goes to where it is dropped, in one undo step. The party is teleported.

    The game stands still from the first move, so that nobody walks out of the designer's hand.
    """

    def __init__(self, session: Session, entity: MapEntity, copying: bool) -> None:
        """Selects its placement, at the page that it is on just now."""
        self._session, self._playback = session, Playback.of(session)
        self._entity, self._subject, self._copying = entity, subject_of(entity), copying
        self._moved = False
        self.cell = entity.current_location  # where it would be dropped
        if self._subject:
            session.turn_to_map(self._subject.map_id)
            session.select(self._subject)
            session.select_page(entity.page or 0)

    def move(self, cell: OrderedPair) -> None:
        session, entity = self._session, self._entity
        if cell == self.cell or not session.project.maps[entity.map_id].contains(cell):
            return
        thing = thing_of(session.project, self._subject)
        if thing and entity.id != entity_id(entity.map_id, entity.placement or ""):
            session.cancel_drag()
            session.notify(f"This {thing.label} came here during the game, so it has no place here to move.")
            return
        self.cell, self._moved = cell, True
        self._playback.hold(True)
        if not (thing and self._subject):
            return
        if self._copying:
            self._copying = False
            add_copy(session, "Copy", thing, cell, self)
            copy = session.selection.subject
            self._subject = copy if isinstance(copy, OnMap) else None
        elif thing.position == cell:
            self._playback.return_to_placement(self._subject)
        else:
            moved = move_to(session.project, session.project.maps[entity.map_id], self._subject, cell)
            session.document.commit(f"Move {thing.label}", moved, self)

    def release(self) -> None:
        """A click that has moved nothing shows the script."""
        session = self._session
        session.cancel_drag()
        if self._moved and isinstance(self._entity, Party):
            self._playback.teleport(self._entity.map_id, self.cell)
        elif not self._moved and (thing := thing_of(session.project, self._subject)):
            session.requests.reveal.emit(thing.position)
            session.requests.show_panel.emit(WindowArea.INSPECTOR)
            session.requests.show_script.emit()

    def cancel(self) -> None:
        self._playback.hold(False)

    def has_committed(self) -> bool:
        return self._session.document.history.is_at(self)
