"""A battle in which each die may fall any way, whatever the others have done."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from editor.analysis.battles.running import BattlePosition, BattleRun, Chooser
from engine.model.project import Project
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.draft import BattleDraft
from engine.rules.battle.effects import likely_targets
from engine.rules.battle.moves import BattleMove
from engine.rules.battle.tactics import possible_orders
from engine.state.battle import PARTY, Battle
from engine.state.copying import changed

T = TypeVar("T")
_MOST_SIDES = 2000


def every_way(play: Callable[[Chooser], T]) -> Iterator[T]:
    """Plays again and again, until each choice has gone each way."""
    made: list[list[int]] = []  # each choice, and how many there were
    depth = 0

    def choose(among: int) -> int:
        nonlocal depth
        if among <= 1:
            return 0
        if depth == len(made):
            made.append([0, among])
        depth += 1
        return made[depth - 1][0]

    while True:
        depth = 0
        yield play(choose)
        while made and made[-1][0] + 1 == made[-1][1]:
            made.pop()
        if not made:
            return
        made[-1][0] += 1


class _FreeDraft(BattleDraft):
    def __init__(self, run: "FreeRun", battle: Battle) -> None:
        super().__init__(run.world, 0, battle, is_watched=False)
        self._run, self._struck = run, PARTY

    def roll(self, below: int) -> int:
        if below <= _MOST_SIDES:
            return self._run.choose(below)
        self._run.has_left_out_ways = True
        return self._run.choose(2) * (below - 1)

    def roll_spread(self, below: int) -> int:
        if below > 1 and self._run.takes_extremes[self._struck]:
            return self._run.choose(2) * (below - 1)
        return self.roll(below)

    def _amount(self, move: BattleMove, user: Combatant, who: Combatant) -> tuple[int, bool]:
        self._struck = who.side
        return super()._amount(move, user, who)

    def rolls_under(self, percent: int) -> bool:
        return self.happens(percent)

    def happens(self, percent: int) -> bool:
        return percent >= 100 or (percent > 0 and not self._run.choose(2))

    def someone_of(self, able: Sequence[Combatant]) -> Combatant:
        able = likely_targets(able)
        return able[self._run.choose(len(able))]

    def ranked(self, throws: dict[int, tuple[int, int, int]]) -> list[int]:
        """Each takes the highest value that leaves it behind the last. On a tie the lower key leads."""
        left, ranking, ceiling = dict(throws), list[int](), None
        while left:
            able = []
            for key, (least, step, sides) in left.items():
                value = least + step * max(0, sides - 1)
                if ceiling is not None and value > (most := ceiling - (key < ranking[-1])):
                    value = least + (most - least) // step * step
                if all((value, -key) > (other[0], -rival) for rival, other in left.items() if rival != key):
                    able.append((key, value))
            key, ceiling = able[self._run.choose(len(able))]
            ranking.append(key)
            del left[key]
        return ranking


class FreeRun(BattleRun):
    """For a side that `takes_extremes`, an amount that is spread comes out only at its least and its most."""

    def __init__(
        self, project: Project, position: BattlePosition, choose: Chooser, takes_extremes: tuple[bool, bool]
    ) -> None:
        self.takes_extremes = takes_extremes
        super().__init__(project, position, choose)

    def draft_of(self, battle: Battle) -> BattleDraft:
        return _FreeDraft(self, battle)

    def carry_out(self, battle: Battle) -> Battle:
        anew = {each.who for each in battle.pending if each.action == "choose_anew"}
        if anew:
            draft, plans = self.draft_of(battle), list(battle.plans)
            for number, (who, _) in enumerate(plans):
                if who in anew and (orders := possible_orders(draft, draft.fighters[who])):
                    plans[number] = who, orders[self.choose(len(orders))]
            others = tuple(each for each in battle.pending if each.action != "choose_anew")
            battle = changed(battle, plans=tuple(plans), pending=others)
        return super().carry_out(battle)
