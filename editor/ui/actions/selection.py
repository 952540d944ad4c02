"""Selecting all, nothing or the rest, and what actions on selected cells share."""

from collections.abc import Callable

from PyQt6.QtWidgets import QApplication, QWidget

from editor.document.blocks import whole
from editor.painting.regions import Region
from editor.painting.surfaces import RefusedError, refusal
from editor.ui.actions.action import Action, Context, Question
from editor.ui.common.background import run_with_progress
from editor.ui.common.binding import present
from editor.ui.common.modes import Tool
from editor.ui.workbench import Workbench
from engine.model.maps import Map
from engine.model.project import Project


def around_the_map(bench: Workbench) -> tuple[QWidget, ...]:
    return bench.canvas, bench.palettes.things


def painting(context: Context) -> bool:
    view = context.workspace.view
    return view.map_id is not None and view.mode.paints and not view.world


def cells_selected(context: Context) -> bool:
    return painting(context) and context.workspace.view.region is not None


def change_cells(
    context: Context, label: str, change: Callable[[Project, Map, Region], Project], verb: str = "Delete"
) -> bool:
    """Says why if it cannot be done. Returns whether it was."""
    workspace = context.workspace
    given = workspace.project, present(workspace.map), present(workspace.view.region)
    try:
        project = run_with_progress(context.window, label, lambda _: change(*given))
    except ValueError as error:
        workspace.notice.emit(refusal(error))
        return False
    return project is not None and workspace.commit(label, project, verb=verb)


def _fill(context: Context) -> None:
    try:
        ink = context.bench.canvas.painting.kit().ink
    except RefusedError as error:
        context.workspace.notice.emit(str(error))
        return
    change_cells(
        context,
        "Fill the selection",
        lambda p, game_map, region: p.put(ink.lay(p, game_map, region, region.corner)),
    )


def _everything(context: Context) -> Region:
    return Region.of(whole(present(context.workspace.map).overrides))


def _escape(context: Context) -> None:
    """Backs out of one thing at a time. From a form it goes back to the map, and keeps what is selected."""
    workspace, bench, focus = context.workspace, context.bench, QApplication.focusWidget()
    from_a_form = focus is not None and bench.inspector.isAncestorOf(focus)
    bench.keys.focus_map()
    if focus is bench.palettes.tiles.search:
        bench.palettes.tiles.search.clear()
    elif bench.in_front.drop_drag() or (from_a_form and workspace.view.tool is not Tool.ROUTE):
        return
    elif workspace.view.path_ends:
        workspace.set(path_ends=())
    elif workspace.view.mode.paints:
        workspace.set(region=None)
    elif workspace.view.tool is Tool.SELECT:
        workspace.set(subject=None)
    else:
        workspace.set(tool=Tool.SELECT)


def near_map(
    key: str, title: str, icon: str, keys: str, run: Callable[[Context], object], enabled: Question, help: str
) -> Action:
    return Action(f"edit.{key}", title, f"mdi6.{icon}", keys, run, enabled, help=help, keys_in=around_the_map)


ACTIONS = (
    near_map(
        "select_all",
        "Select all",
        "select-all",
        "Ctrl+A",
        lambda c: c.workspace.set(region=_everything(c)),
        painting,
        "Selects every cell of the map.",
    ),
    Action(
        "edit.invert",
        "Invert the selection",
        "mdi6.select-inverse",
        "Ctrl+Shift+I",
        lambda c: c.workspace.set(region=_everything(c).minus(present(c.workspace.view.region))),
        cells_selected,
        help="Selects the cells that are not selected now.",
    ),
    Action(
        "edit.deselect",
        "Deselect",
        "mdi6.select-off",
        "Esc",
        _escape,
        help="Drops the selection, or cancels what is under way.",
    ),
    Action(
        "edit.fill",
        "Fill the selection",
        "mdi6.format-color-fill",
        "Shift+F",
        _fill,
        cells_selected,
        help="Paints every selected cell with what the brush holds.",
    ),
)
