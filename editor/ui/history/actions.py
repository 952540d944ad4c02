"""Undo and redo."""

from editor.document.history import Step
from editor.session.actions import Action
from editor.session.requests import WindowArea
from editor.session.selection_moves import SelectionMoves
from editor.session.session import Session


def go_to_step(session: Session, steps_done: int) -> None:
    """Undoes or redoes, and turns to the map that this changed, so that nothing happens out of sight."""
    left, done_before = session.project, len(session.document.history.done)
    session.document.go_to(steps_done)
    changed = [key for key, game_map in session.project.maps.items() if left.maps.get(key) is not game_map]
    if changed and session.view.map_id not in changed:
        session.turn_to_map(changed[0], session.view.world)
    SelectionMoves.of(session).follow_history(left)
    if words := session.document.history.told_since(done_before):
        session.notify(words)


def _latest(steps: list[Step]) -> str:
    return steps[-1].label[0].lower() + steps[-1].label[1:] if steps else ""


def _done(session: Session) -> str:
    return _latest(session.document.history.done)


def _undone(session: Session) -> str:
    return _latest(session.document.history.undone)


@Action("edit.undo", "Undo", "mdi6.undo", "Ctrl+Z", lambda s: _done(s) or s.drag, detail=_done)
def undo(session: Session) -> None:
    """Takes back the latest change, wherever in the project it was made."""
    only_cancels = session.drag and not session.drag.has_committed()  # and takes back nothing before it
    session.cancel_drag()
    if _done(session) and not only_cancels:
        go_to_step(session, len(session.document.history.done) - 1)


@Action("edit.redo", "Redo", "mdi6.redo", "Ctrl+Y; Ctrl+Shift+Z", _undone, detail=_undone)
def redo(session: Session) -> None:
    """Makes again the change that was last undone."""
    if not session.cancel_drag() and _undone(session):
        go_to_step(session, len(session.document.history.done) + 1)


@Action("view.history", "History", "mdi6.history")
def show_history(session: Session) -> None:
    """Lists the undo steps; click one to go back to it."""
    session.requests.show_panel.emit(WindowArea.HISTORY)
