"""Moves a script's place on, by what its last command has returned."""

from dataclasses import replace

from engine.commands.base import Enter, Jump, Leave, Next, Pause
from engine.commands.context import CommandError
from engine.commands.exits import Exit, Flow
from engine.commands.graph import graph_of
from engine.model.frozen import FrozenMap
from engine.model.limits import MAX_SCRIPT_DEPTH
from engine.state.threads import Frame

Frames = tuple[Frame, ...]


def frames_after(frames: Frames, following: Next) -> Frames:
    """Raises CommandError for a way out that is not there, or calls that are too deep."""
    if isinstance(following, Leave):
        at = max(n for n, frame in enumerate(frames) if n == 0 or frame.kind in (following.kind, "call"))
        if frames[at].kind != following.kind:
            raise CommandError("it is not inside a loop")
        return frames[:at]
    if isinstance(following, Jump):
        return _frames_at_label(frames, following.label)
    if isinstance(following, Pause) or not following:
        return frames
    block, kind, source, arguments = following if isinstance(following, Enter) else Enter(following)
    if kind == "call" and sum(frame.kind == "call" for frame in frames) > MAX_SCRIPT_DEPTH:
        raise CommandError(f"events have called each other {MAX_SCRIPT_DEPTH} deep, and would never stop")
    return (*frames, Frame(block, 0, kind, source or frames[-1].source, arguments))


def _innermost_call(frames: Frames) -> int:
    return max(n for n, frame in enumerate(frames) if n == 0 or frame.kind == "call")


def with_arguments(frames: Frames, arguments: dict[str, int | str] | None) -> Frames:
    """As a command has left them."""
    if arguments is None or frames[at := _innermost_call(frames)].arguments == arguments:
        return frames
    return (*frames[:at], replace(frames[at], arguments=FrozenMap(arguments)), *frames[at + 1 :])


def goes_back(before: Frames, after: Frames) -> bool:
    """Whether a jump may have come to a label that the script has passed. Another branch's counts as such."""
    for old, new in zip(before, after, strict=False):
        if old.block is not new.block or old.index != new.index:
            return old.block is not new.block or new.index < old.index
    return False


def _frames_at_label(frames: Frames, label: str) -> Frames:
    """As if the script had come there by the blocks that the label stands in."""
    at = _innermost_call(frames)
    node = graph_of(frames[at].block).labels.get(label)
    if node is None:
        raise CommandError(f"its script has no label “{label}”")
    inner, index = list[Frame](), node.number
    while parent := node.parent:
        loops = Exit(Flow.LOOP, node.key) in parent.command.control_flow()
        block = parent.command.blocks()[node.key]
        inner.insert(0, Frame(block, index, "loop" if loops else "block", frames[at].source))
        node, index = parent, parent.number + 1
    return (*frames[:at], replace(frames[at], index=index), *inner)
