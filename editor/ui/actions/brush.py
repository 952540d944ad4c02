"""How the painting tools work: flips, size, chance, and the slots."""

from dataclasses import replace
from functools import partial

from editor.painting.moving import kept_inside
from editor.painting.surfaces import refusal
from editor.ui.actions.action import Action, Context, view_flag
from editor.ui.actions.selection import cells_selected, painting
from editor.ui.common.background import run_with_progress
from editor.ui.common.binding import present
from editor.ui.common.modes import SELECTING, Mode
from editor.ui.panels.tool_options import MAX_WIDTH
from editor.ui.state.slots import SLOTS
from engine.model.geometry import Flip


def _turns_selection(context: Context) -> bool:
    return cells_selected(context) and context.workspace.view.tool in SELECTING


def _turn(flip: Flip, context: Context) -> None:
    workspace, view = context.workspace, context.workspace.view
    if not _turns_selection(context):
        field, stamp = view.stamp_field, present(workspace.stamp)
        workspace.set(
            **{field: run_with_progress(context.window, "Turning", lambda _: stamp.turned(flip)) or stamp}
        )
        return
    lifted, label = (
        workspace.lifted().turned(flip),
        f"{'Rotate' if flip & Flip.DIAGONAL else 'Flip'} the selection",
    )
    try:
        target = kept_inside(present(view.region).turned(flip), present(workspace.map))
        project = run_with_progress(context.window, label, lambda _: lifted.put_down(target))
    except ValueError as error:
        workspace.notice.emit(refusal(error))
        return
    if project:
        workspace.move_selection(label, lifted, project, target)


def _turning(key: str, title: str, icon: str, keys: str, flip: Flip) -> Action:
    return Action(
        f"brush.{key}",
        title,
        f"mdi6.{icon}",
        keys,
        partial(_turn, flip),
        lambda c: _turns_selection(c) or (painting(c) and c.workspace.stamp and not c.workspace.terrain),
        help="Turns the brush's stamp or, with a selection tool, what is selected.",
    )


def _widen(by: int, context: Context) -> None:
    context.workspace.set(width=min(max(1, context.workspace.view.width + by), MAX_WIDTH))


def _slot(number: int) -> tuple[Action, Action]:
    return (
        Action(
            f"slot.recall{number}",
            f"Take up slot {number}",
            "",
            str(number),
            lambda c: c.bench.slots.recall(number),
            painting,
            help="Paints with what was kept in this slot.",
        ),
        Action(
            f"slot.store{number}",
            f"Keep in slot {number}",
            "",
            f"Ctrl+{number}",
            lambda c: c.bench.slots.store(number),
            painting,
            help="Keeps what you are painting with, to take up again by one key.",
        ),
    )


_ACTIONS = (
    _turning("flip_across", "Flip left to right", "flip-horizontal", "X", Flip.HORIZONTAL),
    _turning("flip_down", "Flip top to bottom", "flip-vertical", "Y", Flip.VERTICAL),
    _turning("rotate", "Rotate right", "rotate-right", "Z", Flip.DIAGONAL | Flip.HORIZONTAL),
    _turning("rotate_back", "Rotate left", "rotate-left", "Shift+Z", Flip.DIAGONAL | Flip.VERTICAL),
    Action(
        "brush.wider",
        "Larger brush",
        "mdi6.plus-circle-outline",
        "]",
        partial(_widen, 1),
        painting,
        help="Makes the brush, the eraser, lines and outlines one cell wider.",
    ),
    Action(
        "brush.narrower",
        "Smaller brush",
        "mdi6.minus-circle-outline",
        "[",
        partial(_widen, -1),
        painting,
        help="Makes the brush, the eraser, lines and outlines one cell narrower.",
    ),
    view_flag(
        "brush.random",
        "Random",
        "mdi6.dice-5-outline",
        "D",
        "Each cell gets one of the stamp's tiles, by their weights.",
        painting,
    ),
    view_flag(
        "brush.filled",
        "Filled shapes",
        "mdi6.square",
        "Shift+P",
        "Fills rectangles and ellipses, which are otherwise outlines.",
        painting,
    ),
    view_flag(
        "brush.all_layers",
        "All layers",
        "mdi6.layers-triple-outline",
        "A",
        "Pick, erase, copy and move all shown, unlocked layers, with passability, regions and things.",
        lambda context: painting(context) and context.workspace.view.mode is Mode.TILES,
    ),
    *(action for number in SLOTS for action in _slot(number)),
)
ACTIONS = tuple(replace(action, focuses_map=True) for action in _ACTIONS)
