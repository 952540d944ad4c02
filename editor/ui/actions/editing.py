"""History, and the choice of mode and tool."""

from functools import partial

from editor.document.history import Step
from editor.ui.actions.action import Action, Context, map_open
from editor.ui.common.modes import Mode, Tool


def _next_label(steps: list[Step]) -> str:
    return steps[-1].label[0].lower() + steps[-1].label[1:] if steps else ""


def _undo(context: Context) -> None:
    """During a drag it takes back that drag, and nothing before it."""
    canvas = context.bench.canvas
    committed, dragging = canvas.painting.has_painted, canvas.drop_drag()
    if committed or not dragging:
        context.workspace.travel(context.workspace.document.undo)


def _redo(context: Context) -> None:
    if not context.bench.canvas.drop_drag():
        context.workspace.travel(context.workspace.document.redo)


def enter_mode(mode: Mode, context: Context) -> None:
    """Also brings its palette to the front."""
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
        focuses_map=True,
    )


def _tool(tool: Tool) -> Action:
    title, icon, shortcut, hint = tool.entry
    return Action(
        tool.action_id,
        title,
        icon,
        shortcut,
        lambda context: context.workspace.set_tool(tool),
        map_open,
        checked=lambda context: context.workspace.view.tool is tool,
        help=hint,
        focuses_map=True,
    )


ACTIONS = (
    Action(
        "edit.undo",
        "Undo",
        "mdi6.undo",
        "Ctrl+Z",
        _undo,
        lambda context: context.workspace.document.history.done or context.bench.canvas.dragging,
        detail=lambda context: _next_label(context.workspace.document.history.done),
        help="Takes back the latest change, wherever in the project it was made.",
    ),
    Action(
        "edit.redo",
        "Redo",
        "mdi6.redo",
        "Ctrl+Y; Ctrl+Shift+Z",
        _redo,
        lambda context: context.workspace.document.history.undone,
        detail=lambda context: _next_label(context.workspace.document.history.undone),
        help="Makes again the change that was last undone.",
    ),
    *map(_mode, Mode),
    *(_tool(tool) for tool in Tool if tool is not Tool.ROUTE),
)
