"""Cut, copy, paste and delete: of cells in the painting modes, and of things in the others."""

from dataclasses import replace

from editor.painting.stamps import Stamp
from editor.painting.surfaces import TileSurface, left_behind, pick
from editor.session.actions import Action, can_paint, cells_selected
from editor.session.asserts import not_none
from editor.session.holding import hold_copy
from editor.session.modes import Mode, Tool
from editor.session.removals import CUT
from editor.session.requests import WindowArea
from editor.session.selection_moves import SelectionMoves
from editor.session.session import Session
from editor.ui.cutscenes.actions import has_selected_command, remove_command
from editor.ui.entities.editing import copy_thing, cut_thing, duplicate_thing, paste_thing, remove_thing
from editor.ui.objects import editing as objects
from editor.ui.objects.editing import in_objects_mode
from editor.ui.objects.tool import ObjectTool
from editor.ui.selection.actions import change_cells


def _can_copy(session: Session) -> object:
    if in_objects_mode(session):
        return session.selected_objects
    return cells_selected(session) or (session.selected_thing and session.selected_thing.thing)


def _can_paste(session: Session) -> object:
    if in_objects_mode(session):
        return session.clipboard.objects
    if can_paint(session):
        return session.clipboard.cells
    return session.map and session.clipboard.thing


def _can_delete(session: Session) -> object:
    if session.tools.tool is Tool.STAGE:
        return has_selected_command(session)
    if in_objects_mode(session):
        return ObjectTool.of(session).can_delete()
    return cells_selected(session) or session.selected_thing


def _selected_cells(session: Session, as_seen: bool) -> Stamp | None:
    """`as_seen`, passability is copied whether it was painted or comes from the tiles."""
    project, game_map, region = session.project, session.current_map, not_none(session.selection.region)
    surface = SelectionMoves.of(session).surface()
    if as_seen and session.tools.mode is Mode.PASSABILITY:
        stamp = session.prompts.run("Copying", lambda _: pick(project, game_map, surface, region))
    else:
        stamp = session.prompts.run("Copying", lambda _: surface.lift(project, game_map, region))
    if stamp and stamp.is_empty:
        message = "There is nothing in the selection."
        if type(surface) is TileSurface:
            message += " Choose another layer, or turn on All layers (A)."
        session.notify(message)
        return None
    return stamp and replace(stamp, label="Paste")


def _erase_cells(session: Session, label: str, verb: str = "Delete") -> bool:
    surface = SelectionMoves.of(session).surface()
    if warning := left_behind(session.current_map, surface, not_none(session.selection.region)):
        session.notify(warning)
    return change_cells(session, label, lambda _, game_map, cells: surface.erase(game_map, cells), verb)


@Action("edit.cut", "Cut", "mdi6.content-cut", "Ctrl+X", _can_copy, area=WindowArea.MAP)
def cut(session: Session) -> None:
    """Takes what is selected off the map, to paste."""
    if in_objects_mode(session):
        objects.cut_objects(session)
        return
    if not can_paint(session):
        cut_thing(session)
        return
    stamp = _selected_cells(session, as_seen=False)
    if stamp and _erase_cells(session, "Cut the selection", CUT):
        session.update(clipboard=replace(session.clipboard, cells=replace(stamp, was_cut=True)))


@Action("edit.copy", "Copy", "mdi6.content-copy", "Ctrl+C", _can_copy, area=WindowArea.MAP)
def copy(session: Session) -> None:
    """Keeps what is selected, to paste on any map."""
    if in_objects_mode(session):
        objects.copy_objects(session)
    elif not can_paint(session):
        copy_thing(session)
    elif stamp := _selected_cells(session, as_seen=True):
        session.update(clipboard=replace(session.clipboard, cells=stamp))
        session.notify(f"Copied {stamp.size.x} × {stamp.size.y} cells. Paste them on any map.")


@Action("edit.paste", "Paste", "mdi6.content-paste", "Ctrl+V", _can_paste, focuses_map=True)
def paste(session: Session) -> None:
    """Takes up what was copied, to put it on this map."""
    if in_objects_mode(session):
        objects.paste_objects(session, ObjectTool.of(session).spot)
    elif not can_paint(session):
        paste_thing(session, session.pointer.cell)
    elif stamp := session.clipboard.cells:
        hold_copy(session, stamp)
        session.notify("Click where it should go. X and Y flip it, Z turns it.")


@Action("edit.duplicate", "Duplicate", "mdi6.content-duplicate", "Ctrl+D", _can_copy, area=WindowArea.MAP)
def duplicate(session: Session) -> None:
    """Makes a copy of what is selected."""
    if in_objects_mode(session):
        objects.duplicate_objects(session)
    elif not can_paint(session):
        duplicate_thing(session)
    elif stamp := _selected_cells(session, as_seen=True):
        hold_copy(session, stamp)


@Action("edit.delete", "Delete", "mdi6.delete-outline", "Del; Backspace", _can_delete, area=WindowArea.MAP)
def delete(session: Session) -> None:
    """Erases the selected cells, or removes the selected entity or event."""
    if session.tools.tool is Tool.STAGE:
        remove_command(session)
    elif in_objects_mode(session):
        ObjectTool.of(session).delete()
    elif not can_paint(session):
        remove_thing(session, "Delete")
    elif _selected_cells(session, as_seen=False):
        _erase_cells(session, "Erase the selection")
