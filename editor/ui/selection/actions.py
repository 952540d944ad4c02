"""Selecting all, nothing or the rest, and filling the selection."""

import math
from collections.abc import Callable
from dataclasses import replace

from editor.document.blocks import whole
from editor.painting.regions import Region
from editor.painting.surfaces import RefusedError, refusal
from editor.session.actions import Action, can_paint, cells_selected
from editor.session.asserts import not_none
from editor.session.modes import Tool
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.automapping.state import Automapping
from editor.ui.by_example.tool import ExampleTool
from editor.ui.objects.editing import in_objects_mode, select_objects
from editor.ui.objects.tool import ObjectTool
from editor.ui.painting.tool import PaintTool
from editor.ui.rules.tool import RuleTool
from engine.model.maps import Map
from engine.model.project import Project


def change_cells(
    session: Session, label: str, change: Callable[[Project, Map, Region], Map], verb: str = "Delete"
) -> bool:
    """Commits a change to the selected cells, or says why it cannot be made. Returns whether it was."""
    project, game_map, region = session.project, session.current_map, not_none(session.selection.region)
    follow = Automapping.of(session).follower()
    try:
        edited = session.prompts.run(
            label, lambda _: project.put(follow(project, game_map, change(project, game_map, region)))
        )
    except ValueError as error:
        session.notify(refusal(error))
        return False
    return edited is not None and session.commit(label, edited, verb=verb)


def _all_cells(session: Session) -> Region:
    return Region.of(whole(session.current_map.overrides))


def _can_select_all(session: Session) -> bool:
    return can_paint(session) or in_objects_mode(session)


@Action("edit.select_all", "Select all", "mdi6.select-all", "Ctrl+A", _can_select_all, area=WindowArea.MAP)
def select_all(session: Session) -> None:
    """Selects every cell of the map, or in Objects mode every object that can be changed."""
    if in_objects_mode(session):
        everywhere = -math.inf, -math.inf, math.inf, math.inf
        select_objects(session, ObjectTool.of(session).index.touching(session.current_map, everywhere))
    else:
        session.select_cells(_all_cells(session))


@Action("edit.invert", "Invert the selection", "mdi6.select-inverse", "Ctrl+Shift+I", cells_selected)
def invert_selection(session: Session) -> None:
    """Selects the cells that are not selected now."""
    session.select_cells(_all_cells(session).minus(not_none(session.selection.region)))


@Action("edit.deselect", "Deselect", "mdi6.select-off", "Esc", focuses_map=True)
def deselect(session: Session) -> None:
    """Drops the selection, or cancels what is under way."""
    leaves_a_form = session.focus is WindowArea.INSPECTOR and session.tools.tool is not Tool.ROUTE
    if session.cancel_drag() or RuleTool.of(session).stop_asking() or leaves_a_form:
        return
    if session.path.ends:
        session.update(path=replace(session.path, ends=()))
    elif session.tools.mode.paints:
        session.select_cells(None)
    elif session.tools.tool is Tool.SELECT:
        session.select(None)
    else:
        session.set_tool(Tool.SELECT)


@Action("edit.fill", "Fill the selection", "mdi6.format-color-fill", "Shift+F", cells_selected)
def fill_selection(session: Session) -> None:
    """Paints every selected cell with what the brush holds."""
    if session.example:
        ExampleTool.of(session).fill(not_none(session.selection.region))
        return
    try:
        ink = PaintTool.of(session).context().ink
    except RefusedError as error:
        session.notify(str(error))
        return
    change_cells(session, "Fill the selection", lambda p, m, region: ink.lay(p, m, region, region.corner))
