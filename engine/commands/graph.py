"""A script's control-flow graph, from the exits that its commands declare."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from engine.commands.base import Block, EventCommand
from engine.commands.effects import Effects
from engine.commands.exits import ON, Exit, Flow
from engine.model.scripts import SpecialEvent
from engine.model.search import reachable

Events = Mapping[str, SpecialEvent]
_KEPT_GRAPHS = 50_000  # more than a large project has scripts, as the checks go over all several times


class End(IntEnum):
    RETURN = auto()
    WIN = auto()
    LOSE = auto()
    FAULT = auto()  # a Break outside any loop, or a jump to no label
    NEVER = auto()  # it goes round for ever, as a parallel script may


@dataclass(eq=False, slots=True)
class Node:
    """A command in its place. Any command may also fail, which ends the script; no edge says so."""

    command: EventCommand
    number: int  # in its block
    parent: "Node | None" = None
    key: str = ""  # of that block of the parent
    effects: Effects = ()
    edges: tuple["Edge", ...] = ()
    calls: tuple[str, ...] = ()  # the ids of the shared events that it runs

    @property
    def path(self) -> tuple[tuple[int, str], ...]:
        """As in an `Address`."""
        return (*self.parent.path, (self.parent.number, self.key)) if self.parent else ()

    @property
    def trail(self) -> tuple[EventCommand, ...]:
        """The commands that it stands in, and its own."""
        return (*self.parent.trail, self.command) if self.parent else (self.command,)

    @property
    def is_in_a_loop(self) -> bool:
        """One of its own script."""
        return any(by.flow is Flow.LOOP for command in self.trail[:-1] for by in command.control_flow())

    @property
    def ends_the_game(self) -> bool:
        """Whether it may do so itself, well or badly."""
        return any(edge.to in (End.WIN, End.LOSE) for edge in self.edges)


class Edge(NamedTuple):
    by: Exit
    to: Node | End  # for a call, where it goes on once that returns


class Graph:
    """`nodes` are those that can be reached from `entry`, in the order in which they are written."""

    def __init__(self, script: Block) -> None:
        self._written: list[Node] = []
        self.labels: dict[str, Node] = {}
        self._is_straight = True  # as most scripts are, which then need no search
        self.entry = self._block(script, None, "", End.RETURN, End.FAULT)
        self.nodes = self._written
        if self._is_straight:
            return
        if self.labels:
            for node in self._written:
                node.edges = tuple(map(self._with_label_found, node.edges))
        reached = set(reachable([self.entry], _next_from))
        self.nodes = [node for node in self._written if node in reached]
        if self.labels:
            self._mark_endless_rounds()

    def sure_to_run(self) -> Iterator[Node]:
        """The outermost commands, as far as nothing before them can cut the script short or jump."""
        for node in self.nodes:
            if any(edge.by.flow in (Flow.RETURN, Flow.JUMP) for edge in node.edges):
                return
            if node.parent is None:
                yield node

    def _block(
        self, block: Block, parent: Node | None, key: str, then: Node | End, out: Node | End
    ) -> Node | End:
        """Returns the block's entry. `then` follows its last command, and `out` a Break in it."""
        nodes = []
        for number, command in enumerate(block):
            assert isinstance(command, EventCommand)
            nodes.append(Node(command, number, parent, key, command.declared_effects()))
        for node, following in zip(nodes, [*nodes[1:], then], strict=False):
            self._written.append(node)
            if node.command.jump_label is not None:
                self.labels.setdefault(node.command.jump_label, node)
            exits = node.command.control_flow()
            if exits == (ON,):
                node.edges = (Edge(ON, following),)
                continue
            self._is_straight = False
            node.edges = tuple(Edge(by, self._target(node, by, following, out)) for by in exits)
            node.calls = tuple(by.target for by in exits if by.flow is Flow.CALL)
        return nodes[0] if nodes else then

    def _target(self, node: Node, by: Exit, following: Node | End, out: Node | End) -> Node | End:
        match by.flow:
            case Flow.BLOCK:
                return self._block(node.command.blocks()[by.target], node, by.target, following, out)
            case Flow.LOOP:
                return self._block(node.command.blocks()[by.target], node, by.target, node, following)
            case Flow.BREAK:
                return out
            case Flow.JUMP:
                return End.FAULT  # until its label is found
            case Flow.RETURN | Flow.WIN | Flow.LOSE:
                return End[by.flow.name]
        return following

    def _with_label_found(self, edge: Edge) -> Edge:
        if edge.by.flow is Flow.JUMP:
            return Edge(edge.by, self.labels.get(edge.by.target, edge.to))
        return edge

    def _mark_endless_rounds(self) -> None:
        """What an endless round of jumps has done by the time that it starts over is an outcome too."""
        sources: dict[Node | End, list[Node | End]] = defaultdict(list)
        for node in self.nodes:
            for edge in node.edges:
                sources[edge.to].append(node)
        ending = set(reachable([*End], sources.__getitem__))
        for node in self.nodes:
            if node not in ending and any(edge.by.flow is Flow.JUMP for edge in node.edges):
                node.edges += (Edge(ON, End.NEVER),)


def _next_from(place: Node | End) -> list[Node | End]:
    return [edge.to for edge in place.edges] if isinstance(place, Node) else []


_graphs: dict[int, tuple[Block, Graph]] = {}  # by identity, which each entry keeps alive


def graph_of(script: Block) -> Graph:
    """The graphs of the latest scripts are kept."""
    if (known := _graphs.get(id(script))) is None:
        if len(_graphs) >= _KEPT_GRAPHS:
            _graphs.clear()
        known = _graphs[id(script)] = script, Graph(script)
    return known[1]


def nodes_run(script: Block, events: Events) -> Iterator[tuple[Node, Node]]:
    """Each node that the script may run, in written order, with each shared event after its first call.

    It comes after the script's own node that leads to it, which for its own nodes is itself.
    """
    called: set[str] = set()
    for own in graph_of(script).nodes:
        waiting = [own]
        while waiting:
            yield own, (node := waiting.pop())
            for key in node.calls:
                if key in events and key not in called:
                    called.add(key)
                    waiting += reversed(graph_of(events[key].script).nodes)
