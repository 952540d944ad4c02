"""Moves a script's place on, by what its last command has returned."""

from dataclasses import replace

from engine.commands.base import Enter, Jump, Leave, Next, Pause
from engine.commands.context import CommandError
from engine.commands.effects import AltersMembers, Anything, ChangesLineUp, Fights
from engine.commands.exits import Exit, Flow
from engine.commands.graph import End, Node, graph_of
from engine.model.frozen import FrozenMap
from engine.model.limits import MAX_SCRIPT_DEPTH
from engine.model.search import reachable
from engine.state.threads import Frame, FrameKind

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
    block, kind, source, arguments, ownerless = (
        following if isinstance(following, Enter) else Enter(following)
    )
    if kind == "call" and sum(frame.kind == "call" for frame in frames) > MAX_SCRIPT_DEPTH:
        raise CommandError(f"events have called each other {MAX_SCRIPT_DEPTH} deep, and would never stop")
    outer = frames[-1]
    return (*frames, Frame(block, 0, kind, source or outer.source, arguments, ownerless or outer.ownerless))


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
        kind: FrameKind = "loop" if loops else "block"
        inner.insert(0, Frame(block, index, kind, frames[at].source, ownerless=frames[at].ownerless))
        node, index = parent, parent.number + 1
    return (*frames[:at], replace(frames[at], index=index), *inner)


def round_at(frames: Frames) -> list[Node]:
    """All that the innermost script may run from here, if a jump may bring it back. Otherwise nothing."""
    graph, frame = graph_of(frames[_innermost_call(frames)].block), frames[-1]
    if not graph.labels:
        return []
    near = frame.block[max(0, frame.index - 1) : frame.index + 1]
    here = next((node for node in reversed(graph.nodes) if any(node.command is each for each in near)), None)
    ahead = list(reachable(_next_nodes(here), _next_nodes)) if here else []
    return ahead if here in ahead else []


def is_in_an_endless_round(frames: Frames) -> bool:
    """Whether jumps keep it going round, and nothing that it may run or call can end that."""
    nodes = round_at(frames)
    ends = (edge.to for node in nodes for edge in node.edges if isinstance(edge.to, End))
    changes = (effect for node in nodes for effect in node.effects)
    may_lose = any(
        isinstance(effect, Anything | Fights | AltersMembers | ChangesLineUp) for effect in changes
    )
    goes_round = bool(nodes) and all(end is End.NEVER for end in ends)
    return goes_round and not may_lose and not any(node.calls for node in nodes)


def _next_nodes(node: Node) -> list[Node]:
    return [edge.to for edge in node.edges if isinstance(edge.to, Node)]
