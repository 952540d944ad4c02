"""Follows a script's graph with a few facts in hand, to tell what they can be at each command."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Generic, TypeVar

from engine.commands.base import Block, holds
from engine.commands.context import CommandError, ScriptContext
from engine.commands.exits import Exit, Flow
from engine.commands.fact_changes import ANY_FACT, FactChange, changes_by, to_make
from engine.commands.flow import Call
from engine.commands.graph import Edge, End, Events, Node, graph_of

S = TypeVar("S", bound=Hashable)


class Dataflow(Generic[S]):
    """Every state that each node can be reached in, through loops, jumps and calls.

    `after` gives the states that a node's command can leave. There must be finitely many in all. `takes` can
    rule out an exit. A shared event that is not among `events` is passed over.
    """

    def __init__(
        self,
        script: Block,
        events: Events,
        starts: Iterable[S],
        after: Callable[[Node, S], Iterable[S]],
        takes: Callable[[Node, Exit, S], bool] = lambda node, by, state: True,
        parallel: bool = False,
    ) -> None:
        self.graph = graph_of(script)
        self.before: dict[Node, set[S]] = defaultdict(set)
        self.at_end: dict[End, set[S]] = defaultdict(set)
        self._events, self._after, self._takes, self._parallel = events, after, takes, parallel
        # A call is a shared event and the state that it is entered in. None stands for the script itself.
        self._callers: dict[Hashable, list[tuple[Hashable, Node | End]]] = {}
        self._stacks: dict[Hashable, tuple[Hashable, ...]] = {None: ()}  # the calls that first led to each
        self._returns: dict[Hashable, set[S]] = defaultdict(set)
        self._recursive: set[tuple[str, S]] = set()
        self._waiting: list[tuple[Hashable, Node | End, S]] = [(None, self.graph.entry, s) for s in starts]
        seen = set()
        while self._waiting:
            if (visit := self._waiting.pop()) not in seen:
                seen.add(visit)
                self._visit(*visit)
        # Events that call each other and never return are stopped.
        self.at_end[End.FAULT].update(call[1] for call in self._recursive if not self._returns[call])

    @property
    def outcomes(self) -> set[S]:
        """The states in which the game goes on without the script, or beside it for ever."""
        return self.at_end[End.RETURN] | self.at_end[End.FAULT] | self.at_end[End.NEVER]

    def _visit(self, call: Hashable, place: Node | End, state: S) -> None:
        if place is End.RETURN and call is not None:
            self._returns[call].add(state)
            self._waiting += [(caller, then, state) for caller, then in self._callers[call]]
        elif isinstance(place, End):
            self.at_end[place].add(state)
        else:
            self.before[place].add(state)
            for new in self._after(place, state):
                for edge in place.edges:
                    if edge.by.flow is Flow.WIND_UP and not self._parallel:
                        if place.command.may_raise():  # a loop with no way out
                            self.at_end[End.FAULT].add(new)
                    elif self._takes(place, edge.by, new):
                        self._follow(call, edge, new)

    def _follow(self, call: Hashable, edge: Edge, state: S) -> None:
        if edge.by.flow is not Flow.CALL or edge.by.target not in self._events:
            self._waiting.append((call, edge.to, state))
            return
        inner = edge.by.target, state
        self._stacks.setdefault(inner, (*self._stacks[call], inner))
        if inner in self._stacks[call]:
            self._recursive.add(inner)
        self._callers.setdefault(inner, []).append((call, edge.to))
        self._waiting.append((inner, graph_of(self._events[edge.by.target].script).entry, state))
        self._waiting += [(call, edge.to, returned) for returned in self._returns[inner]]


def forecast(
    context: ScriptContext, script: Block, as_it_stands: bool = False
) -> Dataflow[FactChange | None]:
    """What the script may run if it starts now. A condition that it may have turned goes either way.

    With `as_it_stands`, that is so only within a loop, and the player takes the first option that is offered.
    """
    turned: set[tuple[Node, Exit]] = set()
    arguments = dict(context.arguments or {})
    context = replace(context, source="", arguments=arguments)  # with no source it rolls no dice

    def is_open(node: Node, by: Exit) -> bool:
        if by.condition and by.condition.changes_by_itself():
            return True
        with suppress(CommandError):  # the script would end there
            return (node, by) in turned or holds(by.condition, context) == by.holds
        return False

    def takes(node: Node, by: Exit, _: object) -> bool:
        if as_it_stands and node.command.offers_options:
            return by is next((edge.by for edge in node.edges if is_open(node, edge.by)), None)
        return is_open(node, by)

    def after(node: Node, made: FactChange | None) -> list[FactChange | None]:
        """A state is one change that was made on the way, as all their combinations would be too many."""
        for each in node.command.arguments if as_it_stands and isinstance(node.command, Call) else ():
            with suppress(CommandError):  # the called event is followed next
                arguments[each.variable] = context.value_for(each.variable, each.value)
        return [made, *(change for effect in node.effects for change in changes_by(effect))]

    while True:
        flow = Dataflow(script, context.project.events, [None], after, takes)
        known = len(turned)
        for node, made in flow.before.items():
            if node.is_in_a_loop or not as_it_stands:
                turned.update((node, by) for by, _ in node.edges if _may_turn(by, made - {None}))
        if len(turned) == known:
            return flow


def _may_turn(by: Exit, made: set[FactChange | None]) -> bool:
    wanted = to_make(by.condition, by.holds)
    return bool(wanted and made) and (ANY_FACT in wanted | made or not wanted.isdisjoint(made))
