"""How the painting tools work: flips, size, chance, and the slots."""

from dataclasses import replace
from functools import partial

from editor.painting.moving import kept_inside
from editor.painting.surfaces import refusal
from editor.session.actions import Action, Predicate, can_paint, cells_selected
from editor.session.asserts import not_none
from editor.session.modes import SELECTING, Mode
from editor.session.selection_moves import SelectionMoves
from editor.session.session import Session
from editor.ui.painting.slots import SLOTS, Slots
from engine.model.geometry import Flip

MAX_WIDTH = 32


def _turns_selection(session: Session) -> bool:
    return cells_selected(session) and session.tools.tool in SELECTING


def _can_turn(session: Session) -> object:
    return _turns_selection(session) or (
        can_paint(session) and session.stamp and not (session.terrain or session.example)
    )


def _turn(flip: Flip, session: Session) -> None:
    if _turns_selection(session):
        _turn_selection(flip, session)
        return
    stamp = not_none(session.stamp)
    turned = session.prompts.run("Turning", lambda _: stamp.turned(flip))
    if turned:
        session.update(brush=session.brush.with_stamp(session.tools.mode, turned))


def _turn_selection(flip: Flip, session: Session) -> None:
    moves = SelectionMoves.of(session)
    lifted = moves.lifted().turned(flip)
    label = "Rotate the selection" if flip & Flip.DIAGONAL else "Flip the selection"
    try:
        target = kept_inside(not_none(session.selection.region).turned(flip), session.current_map)
        project = session.prompts.run(label, lambda _: lifted.put_down(target))
    except ValueError as error:
        session.notify(refusal(error))
        return
    if project:
        moves.commit(label, lifted, project, target)


def _brush_action(
    key: str,
    title: str,
    icon: str,
    keys: str,
    enabled: Predicate = can_paint,
    checked: Predicate | None = None,
) -> Action:
    return Action(key, title, icon, keys, enabled, checked, focuses_map=True)


for _name, _title, _icon, _keys, _flip in (
    ("flip_across", "Flip left to right", "mdi6.flip-horizontal", "X", Flip.HORIZONTAL),
    ("flip_down", "Flip top to bottom", "mdi6.flip-vertical", "Y", Flip.VERTICAL),
    ("rotate", "Rotate right", "mdi6.rotate-right", "Z", Flip.DIAGONAL | Flip.HORIZONTAL),
    ("rotate_back", "Rotate left", "mdi6.rotate-left", "Shift+Z", Flip.DIAGONAL | Flip.VERTICAL),
):
    _brush_action(f"brush.{_name}", _title, _icon, _keys, _can_turn).declare(
        partial(_turn, _flip), "Turns the brush's stamp or, with a selection tool, what is selected."
    )


def set_width(session: Session, width: int) -> None:
    session.update(tools=replace(session.tools, width=min(max(1, width), MAX_WIDTH)))


@_brush_action("brush.wider", "Larger brush", "mdi6.plus-circle-outline", "]")
def widen_brush(session: Session) -> None:
    """Makes the brush, the eraser, lines and outlines one cell wider."""
    set_width(session, session.tools.width + 1)


@_brush_action("brush.narrower", "Smaller brush", "mdi6.minus-circle-outline", "[")
def narrow_brush(session: Session) -> None:
    """Makes the brush, the eraser, lines and outlines one cell narrower."""
    set_width(session, session.tools.width - 1)


@_brush_action("brush.random", "Random", "mdi6.dice-5-outline", "D", checked=lambda s: s.tools.random)
def toggle_random(session: Session) -> None:
    """Each cell gets one of the stamp's tiles, by their weights."""
    session.update(tools=replace(session.tools, random=not session.tools.random))


@_brush_action("brush.filled", "Filled shapes", "mdi6.square", "Shift+P", checked=lambda s: s.tools.filled)
def toggle_filled(session: Session) -> None:
    """Fills rectangles and ellipses, which are otherwise outlines."""
    session.update(tools=replace(session.tools, filled=not session.tools.filled))


def _paints_tiles(session: Session) -> bool:
    return can_paint(session) and session.tools.mode is Mode.TILES


@_brush_action(
    "brush.all_layers",
    "All layers",
    "mdi6.layers-triple-outline",
    "A",
    _paints_tiles,
    lambda s: s.tools.all_layers,
)
def toggle_all_layers(session: Session) -> None:
    """Pick, erase, copy and move all shown, unlocked layers, with passability, regions and things."""
    session.update(tools=replace(session.tools, all_layers=not session.tools.all_layers))


def _declare_slot(number: int) -> None:
    _brush_action(f"slot.recall{number}", f"Take up slot {number}", "", str(number)).declare(
        lambda session: Slots.of(session).recall(number), "Paints with what was kept in this slot."
    )
    _brush_action(f"slot.store{number}", f"Keep in slot {number}", "", f"Ctrl+{number}").declare(
        lambda session: Slots.of(session).store(number),
        "Keeps what you are painting with, to take up again by one key.",
    )


for _number in SLOTS:
    _declare_slot(_number)
