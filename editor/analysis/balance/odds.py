"""The chance of losing a battle, from fighting it again and again, and how sure that figure is."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean, variance
from typing import NamedTuple

from engine.commands.context import CommandError, ScriptContext
from engine.commands.scenes import Fight
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.session.simulation import Simulation
from engine.state import random
from engine.state.copying import changed
from engine.state.game import GameState, Seat
from engine.state.threads import NOWHERE
from engine.state.transaction import Transaction

# Student's t for 95%, from 1 degree of freedom on.
_T = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.20, 2.18, 2.16, 2.14, 2.13, 2.12, 2.11)
_NORMAL = 1.96
# A few runs can all miss a rare bad arrival. So the fights of one run are taken to be at least this alike.
_LEAST_CORRELATION = 0.1


class Arrival(NamedTuple):
    """A party as it has come to a battle."""

    state: GameState
    fight: Fight

    @property
    def strength(self) -> object:
        """Equal for those that have the same chance."""
        party = self.state.party()
        return party.members, party.items, self.state.switches, self.state.variables


class Estimate(NamedTuple):
    """The true chance lies between `low` and `high`, 19 times in 20."""

    chance: float
    low: float
    high: float
    fights: int

    @property
    def opposite(self) -> "Estimate":
        return Estimate(1 - self.chance, 1 - self.high, 1 - self.low, self.fights)

    def __str__(self) -> str:
        return f"{self.chance:.0%} ({math.floor(100 * self.low + 1e-9)}–{math.ceil(100 * self.high - 1e-9)}%)"


def arrival_at(state: GameState, fight: Fight) -> Arrival:
    """Without the scripts and screens that are under way."""
    bare = changed(state, seats=(Seat(),), random=FrozenMap(), loaded_dice=FrozenMap(), faults=())
    return Arrival(bare, fight.swap(won=(), fled=(), lost=()))


def defeats(
    project: Project, arrival: Arrival, fights: int, seed: int, stream: str, spend: Callable[[], None]
) -> int:
    """The party goes all out. A battle that cannot begin or end counts as a defeat."""
    position, lost = random.first_position(seed, stream), 0
    simulation = Simulation(project, arrival.state)
    try:
        battle = arrival.fight.line_up(ScriptContext(Transaction(project, arrival.state), 0, NOWHERE))
    except CommandError:
        return fights
    for _ in range(fights):
        spend()
        dice, position = random.draw(position, 1 << 62)
        try:
            end = simulation.fight(changed(battle, dice=dice))
        except CommandError:
            lost += 1
        else:
            lost += end.is_futile or end.outcome in ("lost", None)
    return lost


def estimate(counts: Sequence[int], fights: int, are_alike: bool) -> Estimate:
    """From the defeats of several arrivals, in so many fights each.

    It is Wilson's interval with a correction for continuity. Unless the arrivals `are_alike`, the fights
    count for only as many as the differences between the arrivals allow, as Korn and Graubard have it.
    """
    runs, total = len(counts), len(counts) * fights
    chance = fmean(counts) / fights
    worth, z = float(total), _NORMAL
    if not are_alike:
        worth /= 1 + (fights - 1) * _LEAST_CORRELATION
        if spread := variance(count / fights for count in counts):
            worth = max(runs, min(worth, chance * (1 - chance) * runs / spread))
        z = _T[min(runs - 2, len(_T) - 1)]

    def bound(side: int) -> float:
        share = chance + side / (2 * total)
        if not 0 < share < 1:
            return max(0, side)
        half = z * math.sqrt(share * (1 - share) / worth + z * z / (4 * worth * worth))
        return (share + z * z / (2 * worth) + side * half) / (1 + z * z / worth)

    return Estimate(chance, bound(-1), bound(1), total)


def chance_of_defeat(
    project: Project,
    arrivals: Sequence[Arrival],
    fights: int,
    seed: int,
    stream: str,
    spend: Callable[[], None],
) -> Estimate:
    """In about so many fights in all. The same `seed` and `stream` give the same dice."""
    each = math.ceil(fights / len(arrivals))
    counts = [defeats(project, one, each, seed, f"{stream}/{n}", spend) for n, one in enumerate(arrivals)]
    return estimate(counts, each, all(one.strength == arrivals[0].strength for one in arrivals))
