"""A proof starts each script in the background from its top. This tells whether one does come back there."""

from editor.analysis.prover.relevance import Holder, Relevance
from engine.commands.base import Block
from engine.commands.exits import Flow
from engine.commands.flow import Call, Loop, WaitUntil
from engine.model.limits import MAX_SCRIPT_DEPTH
from engine.model.scripts import Command
from engine.state.threads import Thread

_Indices = tuple[int, ...]  # of a thread's frames, from the outermost


class Tops:
    """A script's top is its first command that matters. What only shows or sounds may come before it."""

    def __init__(self, relevance: Relevance) -> None:
        self._relevance = relevance
        self._known: dict[tuple[str, int], _Indices | None] = {}

    def matters(self, thread: Thread) -> bool:
        """Whether its script can change anything that matters."""
        return self._top_of(thread) is not None

    def is_at_its_top(self, thread: Thread) -> bool:
        """Whether the command that it is about to run is that one."""
        return self._top_of(thread) == tuple(frame.index for frame in thread.frames)

    def _top_of(self, thread: Thread) -> _Indices | None:
        script, relevance = thread.frames[0], self._relevance
        if (key := (script.source, id(script.block))) not in self._known:
            holder = relevance.holders.get(script.source)
            counts = holder and any(
                relevance.counts(holder, each) for each in relevance.prints.of(script.block)
            )
            self._known[key] = self._top_in(holder, script.block, 0) if holder and counts else None
        return self._known[key]

    def _top_in(self, holder: Holder, block: Block, depth: int) -> _Indices | None:
        events = self._relevance.project.events
        for number, command in enumerate(block):
            if self._is_passed_over(holder, command):
                continue
            inner = command.body if isinstance(command, Loop) else ()
            if isinstance(command, Call) and command.event in events and not command.arguments:
                inner = events[command.event].script
            top = self._top_in(holder, inner, depth + 1) if depth < MAX_SCRIPT_DEPTH else None
            return (number + 1, *top) if top else (number,)
        return None

    def _is_passed_over(self, holder: Holder, command: Command) -> bool:
        for each in self._relevance.prints.under(command):
            goes_on = all(way.flow in (Flow.ON, Flow.BLOCK, Flow.CALL) for way in each.command.control_flow())
            if not goes_on or isinstance(each.command, WaitUntil) or self._relevance.counts(holder, each):
                return False
        return True
