"""Cut, copy, paste and delete: of cells in the painting modes, and of things in the others."""

from dataclasses import replace

from editor.painting.stamps import Stamp
from editor.painting.surfaces import TileSurface, left_behind, pick
from editor.ui.actions.action import Action, Context
from editor.ui.actions.selection import cells_selected, change_cells, near_map, painting
from editor.ui.common.background import run_with_progress
from editor.ui.common.binding import present
from editor.ui.common.modes import Mode, Tool
from editor.ui.uses.questions import CUT


def _copyable(context: Context) -> bool:
    return cells_selected(context) or bool((selection := context.workspace.selection) and selection.thing)


def _lifted(context: Context, as_seen: bool) -> Stamp | None:
    workspace = context.workspace
    given = workspace.project, present(workspace.map)
    region, surface = present(workspace.view.region), workspace.selected_surface
    seen = as_seen and workspace.view.mode is Mode.PASSABILITY
    stamp = run_with_progress(
        context.window,
        "Copying",
        lambda _: pick(*given, surface, region) if seen else surface.lift(*given, region),
    )
    if stamp and stamp.is_empty:
        advice = " Choose another layer, or turn on All layers (A)." * (type(surface) is TileSurface)
        workspace.notice.emit(f"There is nothing in the selection.{advice}")
    return replace(stamp, label="Paste") if stamp and not stamp.is_empty else None


def _erase(context: Context, label: str, verb: str = "Delete") -> bool:
    workspace, surface = context.workspace, context.workspace.selected_surface
    if warning := left_behind(present(workspace.map), surface, present(workspace.view.region)):
        workspace.notice.emit(warning)
    return change_cells(
        context, label, lambda project, game_map, cells: project.put(surface.erase(game_map, cells)), verb
    )


def _copy(context: Context) -> None:
    if not painting(context):
        context.bench.canvas.placing.copy()
    elif stamp := _lifted(context, as_seen=True):
        context.workspace.copied_cells = stamp
        context.workspace.notice.emit(f"Copied {stamp.size.x} × {stamp.size.y} cells. Paste them on any map.")


def _cut(context: Context) -> None:
    if not painting(context):
        context.bench.canvas.placing.cut()
    elif (stamp := _lifted(context, as_seen=False)) and _erase(context, "Cut the selection", CUT):
        context.workspace.copied_cells = replace(stamp, was_cut=True)


def _paste(context: Context) -> None:
    """Cells go to the brush, which shows where they will land."""
    if not painting(context):
        context.bench.canvas.placing.paste()
    elif stamp := context.workspace.copied_cells:
        context.workspace.hold(stamp, tool=Tool.BRUSH, random=False, region=None)
        context.workspace.notice.emit("Click where it should go. X and Y flip it, Z turns it.")


def _duplicate(context: Context) -> None:
    if not painting(context):
        context.bench.canvas.placing.copy()
        context.bench.canvas.placing.paste(beside=True)
    elif stamp := _lifted(context, as_seen=True):
        context.workspace.hold(stamp, tool=Tool.BRUSH, random=False, region=None)


def _delete(context: Context) -> None:
    if not painting(context):
        context.bench.canvas.placing.delete()
    elif _lifted(context, as_seen=False):
        _erase(context, "Erase the selection")


ACTIONS = (
    near_map(
        "cut",
        "Cut",
        "content-cut",
        "Ctrl+X",
        _cut,
        _copyable,
        "Takes what is selected off the map, to paste.",
    ),
    near_map(
        "copy",
        "Copy",
        "content-copy",
        "Ctrl+C",
        _copy,
        _copyable,
        "Keeps what is selected, to paste on any map.",
    ),
    Action(
        "edit.paste",
        "Paste",
        "mdi6.content-paste",
        "Ctrl+V",
        _paste,
        lambda c: (
            c.workspace.copied_cells if painting(c) else c.workspace.map and c.bench.canvas.placing.clipboard
        ),
        help="Takes up what was copied, to put it on this map.",
        focuses_map=True,
    ),
    near_map(
        "duplicate",
        "Duplicate",
        "content-duplicate",
        "Ctrl+D",
        _duplicate,
        _copyable,
        "Makes a copy of what is selected.",
    ),
    near_map(
        "delete",
        "Delete",
        "delete-outline",
        "Del; Backspace",
        _delete,
        lambda c: cells_selected(c) or c.workspace.selection,
        "Erases the selected cells, or removes the selected entity or event.",
    ),
)
