"""Plays one tick with every fall of the dice."""

from contextlib import contextmanager
from itertools import combinations
from unittest import mock

from engine import step
from engine.rules.battle.roster import Roster
from engine.state import random

_MOST_SIDES = 30
_PERCENT = 100  # such a die is only ever compared with a chance, so its ends give both results
_SEED = 1 << 62  # of a battle's own dice, which are tried one by one


class TooLargeError(Exception):
    """Brute force cannot decide the game exactly within its budget."""


class Dice:
    """While it is `in_charge`, it stands in for the engine's random numbers."""

    def __init__(self):
        self._planned, self._rolled, self._are_moot = [], [], False

    @contextmanager
    def in_charge(self):
        ranked = Roster.ranked

        def ranked_once_if_sure(roster, throws):
            spans = sorted((least, least + by * max(0, sides - 1)) for least, by, sides in throws.values())
            self._are_moot = all(a[1] < b[0] for a, b in combinations(spans, 2))
            try:
                return ranked(roster, throws)
            finally:
                self._are_moot = False

        draws = mock.patch.object(random, "draw", self._draw)
        with draws, mock.patch.object(Roster, "ranked", ranked_once_if_sure):
            yield

    def _draw(self, position, below):
        if below <= 1 or below == _SEED or self._are_moot:
            return 0, position + 1
        if below > _MOST_SIDES and below != _PERCENT:
            raise _DieTooLarge
        faces = (0, below - 1) if below == _PERCENT else range(below)
        turn = len(self._rolled)
        which = self._planned[turn] if turn < len(self._planned) else 0
        self._rolled.append((which, len(faces)))
        return faces[which], position + 1

    def every_tick(self, project, state, keys):
        """Yields the next state for each way in which the dice of this tick can fall."""
        self._planned = []
        while True:
            rolled = self._rolled = []
            try:
                following = step(project, state, (keys,))
            except _DieTooLarge:
                raise TooLargeError("a die with many sides") from None
            yield following
            while rolled and rolled[-1][0] + 1 == rolled[-1][1]:
                rolled.pop()
            if not rolled:
                return
            self._planned = [which for which, _ in rolled]
            self._planned[-1] += 1


class _DieTooLarge(BaseException):
    """The engine would turn any ordinary exception into a fault, and play on."""
