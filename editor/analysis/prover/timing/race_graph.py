"""What has led to what in a race, which tells the ways out of it, and where the party is trapped."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from editor.analysis.prover.background.cues import TimedMove
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.trials import lasting
from engine.model.geometry import Compass
from engine.model.search import reachable


class RaceLeg(NamedTuple):
    """The last move of a way through a race."""

    before: "RaceLeg | None"
    move: TimedMove
    path: Callable[[], tuple[Compass, ...]] = tuple  # worked out only for the ways that are kept


def _moves(leg: RaceLeg | None) -> tuple[TimedMove, ...]:
    moves = []
    while leg:
        moves.append(leg.move._replace(path=leg.path()))
        leg = leg.before
    return tuple(reversed(moves))


@dataclass(eq=False, slots=True)
class RaceNode:
    best: int | None = None  # the most time to spare with which it was come to
    before: "list[RaceNode]" = field(default_factory=list)
    doubt: str = ""  # of all the ways to it
    place: tuple[Branch, RaceLeg] | None = None  # if the party is free there

    def improves(self, spare: int) -> bool:
        """If so, that is noted."""
        if self.best is not None and self.best >= spare:
            return False
        self.best = spare
        return True

    def note(self, branch: Branch, leg: RaceLeg | None, time: int) -> None:
        """The party is free there, after that leg and at that time."""
        self.place = branch, RaceLeg(leg, TimedMove(time))


class RaceGraph:
    def __init__(self) -> None:
        self._nodes: dict[Hashable, RaceNode] = {}
        self._idly_before: dict[Hashable, list[Hashable]] = {}
        self._passed_over: list[RaceNode] = []
        self._exits: dict[Hashable, tuple[RaceNode, Branch, RaceLeg | None]] = {}

    def node(self, key: Hashable) -> RaceNode:
        """It is made if it is new."""
        return self._nodes.get(key) or self._nodes.setdefault(key, RaceNode())

    def link(self, source: RaceNode, node: RaceNode, doubt: str, idly: bool = False) -> RaceNode:
        """`idly` if it comes of standing still. Returns the node."""
        node.before.append(source)
        node.doubt = doubt
        if idly:
            self._idly_before.setdefault(node, []).append(source)
        return node

    def add_exit(self, source: RaceNode, key: Hashable, branch: Branch, leg: RaceLeg | None) -> None:
        """The first way to each is kept."""
        if key not in self._exits:
            self._exits[key] = RaceNode(), branch, leg
        self.link(source, self._exits[key][0], branch.doubt)

    def pass_over(self, node: RaceNode) -> None:
        """A way on from it is not followed, and so it is not taken for a trap."""
        self._passed_over.append(node)

    def exits(self) -> list[Branch]:
        """Each with the moves to it as its answers."""
        return [end._replace(answers=(*_moves(leg), *end.answers)) for _, end, leg in self._exits.values()]

    def traps(self) -> Iterator[Branch]:
        """A place from which there is no way out, though the party can stay alive, and one in doubt."""
        nodes = [node for node, _, _ in self._exits.values()]
        doubt = next((node.doubt for node in nodes if node.doubt), "")
        for doubted, ways_out in {"": nodes, doubt: [node for node in nodes if not node.doubt]}.items():
            lost: set[Hashable] = set(self._nodes.values())
            lost.difference_update(reachable([*ways_out, *self._passed_over], lambda node: node.before))
            endless = lasting(lost, self._idly_before)
            trapped = [node for node in self._nodes.values() if node.place and node in endless]
            if node := min(trapped, key=lambda each: bool(each.doubt), default=None):
                assert node.place
                branch, leg = node.place
                yield branch._replace(answers=_moves(leg), held=True, doubt=node.doubt or doubted)
                return
