"""History, the clipboard, and the choice of mode and tool."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from editor.document.history import Step
from editor.ui.actions.action import Action, Context, map_open
from editor.ui.common.modes import Mode, Tool
from editor.ui.workbench import Workbench


def _around_the_map(bench: Workbench) -> tuple[QWidget, ...]:
    return bench.canvas, bench.things


def _next_label(steps: list[Step]) -> str:
    return steps[-1].label[0].lower() + steps[-1].label[1:] if steps else ""


def _cut(context: Context) -> None:
    context.bench.canvas.placing.copy()
    context.bench.canvas.placing.delete()


def _duplicate(context: Context) -> None:
    context.bench.canvas.placing.copy()
    context.bench.canvas.placing.paste(beside=True)


def _deselect(context: Context) -> None:
    workspace = context.workspace
    if workspace.view.tool is Tool.SELECT:
        workspace.set(subject=None)
    else:
        workspace.set(tool=Tool.SELECT)


def _thing_selected(context: Context) -> bool:
    return bool((selection := context.workspace.selection) and selection.thing)


def enter_mode(mode: Mode, context: Context) -> None:
    """Also brings its palette to the front, if the database was there."""
    context.workspace.set_mode(mode)
    context.bench.panels["Palette"].bring_up()


def _mode(mode: Mode) -> Action:
    title, icon, shortcut, hint = mode.value
    return Action(
        f"mode.{mode.name.lower()}",
        title,
        icon,
        shortcut,
        partial(enter_mode, mode),
        map_open,
        checked=lambda context: context.workspace.view.mode is mode,
        help=hint,
    )


def _tool(tool: Tool) -> Action:
    title, icon, shortcut, hint = tool.value
    return Action(
        f"tool.{tool.name.lower()}",
        title,
        icon,
        shortcut,
        lambda context: context.workspace.set_tool(tool),
        map_open,
        checked=lambda context: context.workspace.view.tool is tool,
        help=hint,
    )


ACTIONS = (
    Action(
        "edit.undo",
        "Undo",
        "mdi6.undo",
        "Ctrl+Z",
        lambda context: context.workspace.travel(context.workspace.document.undo),
        lambda context: context.workspace.document.history.done,
        detail=lambda context: _next_label(context.workspace.document.history.done),
    ),
    Action(
        "edit.redo",
        "Redo",
        "mdi6.redo",
        "Ctrl+Y; Ctrl+Shift+Z",
        lambda context: context.workspace.travel(context.workspace.document.redo),
        lambda context: context.workspace.document.history.undone,
        detail=lambda context: _next_label(context.workspace.document.history.undone),
    ),
    Action("edit.cut", "Cut", "mdi6.content-cut", "Ctrl+X", _cut, _thing_selected, keys_in=_around_the_map),
    Action(
        "edit.copy",
        "Copy",
        "mdi6.content-copy",
        "Ctrl+C",
        lambda context: context.bench.canvas.placing.copy(),
        _thing_selected,
        keys_in=_around_the_map,
    ),
    Action(
        "edit.paste",
        "Paste",
        "mdi6.content-paste",
        "Ctrl+V",
        lambda context: context.bench.canvas.placing.paste(),
        lambda context: context.workspace.map and context.bench.canvas.placing.clipboard,
        keys_in=_around_the_map,
    ),
    Action(
        "edit.duplicate",
        "Duplicate",
        "mdi6.content-duplicate",
        "Ctrl+D",
        _duplicate,
        _thing_selected,
        keys_in=_around_the_map,
    ),
    Action(
        "edit.delete",
        "Delete",
        "mdi6.delete-outline",
        "Del; Backspace",
        lambda context: context.bench.canvas.placing.delete(),
        lambda context: context.workspace.selection,
        keys_in=_around_the_map,
    ),
    Action(
        "edit.deselect",
        "Deselect",
        "mdi6.select-off",
        "Esc",
        _deselect,
        lambda context: not context.workspace.view.mode.paints,
    ),
    *map(_mode, Mode),
    *(_tool(tool) for tool in Tool if tool is not Tool.ROUTE),
)
