"""How far a board game has got. Each piece is the party of the seat with its number."""

from dataclasses import dataclass
from typing import Literal

from engine.model.geometry import Compass, OrderedPair

TOSS_TICKS, ROLL_TICKS = 60, 24  # for which the coin spins, and the dice tumble

Way = tuple[Compass, ...]
# Cost, order of finding, x, y, this turn's steps towards it, and whether those are complete.
Lead = tuple[int, int, int, int, Way, bool]


@dataclass(frozen=True, slots=True)
class WaySearch:
    """The computer's thinking so far. It takes several ticks, so it is saved and rewound like all else."""

    start: OrderedPair
    leads: tuple[Lead, ...]  # a heap, and empty at the end
    seen: tuple[int, ...] = ()  # cells, counted row by row
    found: int = 0  # how many leads there have been
    best: tuple[int, int, Way] = (0, 0, ())  # worth, cost and way


@dataclass(frozen=True, slots=True)
class Turn:
    piece: int = 0  # it holds the token; at the end it is the winner
    phase: Literal["seating", "toss", "roll", "rolling", "move", "won", "lost"] = "seating"
    since: int = 0  # the tick at which the phase began
    dice: tuple[int, ...] = ()
    points: int = 0
    cast: tuple[str | None, ...] = ()  # the character that each piece was set up with
    computers: tuple[int, ...] = ()  # the pieces that the computer plays while no guest does
    answers: tuple[tuple[int, bool], ...] = ()  # pieces that were asked about, and whether it is to play them
    missing: tuple[int, ...] = ()  # a piece is listed once for each turn that it is to miss
    out: tuple[int, ...] = ()
    search: WaySearch | None = None
    way: Way = ()  # the steps that the computer has planned
    tries: int = 0  # how often it has bumped or used something in this turn

    @property
    def over(self) -> bool:
        return self.phase in ("won", "lost")
