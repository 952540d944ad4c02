"""Looks for real orders and real dice with which a battle ends as wanted."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from editor.analysis.battles.free_dice import every_way
from editor.analysis.battles.ingredients import BattleIngredients
from editor.analysis.battles.orders import (
    DEFEND,
    FLEE,
    is_the_players_turn,
    orders_with,
    player_orders,
    usable_moves,
)
from editor.analysis.battles.positions import PositionKeys
from editor.analysis.battles.running import (
    BattleEnd,
    BattlePlay,
    BattlePosition,
    BattleRun,
    Chooser,
    opening_of,
)
from engine.rules.battle.draft import BattleDraft
from engine.rules.battle.judging import best_order
from engine.rules.battle.tactics import PLAYER, order_for
from engine.state.battle import FOES, PARTY, Battle, Order
from engine.state.game import GameState

_MOST_TURNS = 4000
_TURNS_TO_BEGIN = 2  # setting up a battle takes as long
_SAME_IN_A_BEAM = 3  # positions that differ only in their dice


class PlayStyle(NamedTuple):
    """How the party fights. By default each member does the most that they can."""

    aim: str = "won"  # or "fled", or "lost", for which they only defend, or "anyhow"
    spares: frozenset[str] = frozenset()  # items that are not used
    spares_mp: bool = False
    wastes: frozenset[str] = frozenset()  # items that are used first, all of them
    wastes_mp: bool = False

    def order(self, draft: BattleDraft, choose: Chooser) -> Order:
        """For the member whose turn it is."""
        actor = draft.fighters[draft.queue[0]]
        moves = [move for move in usable_moves(draft, actor) if draft.targets_for(move, actor)]
        for move in moves if self.wastes or self.wastes_mp else ():
            if (move.action == "item" and move.what in self.wastes) or (self.wastes_mp and move.mp_cost):
                return orders_with(draft, actor, move)[0]
        if self.aim == "fled" and draft.battle.can_flee:
            return FLEE
        if self.aim in ("lost", "fled") and actor.can_defend():
            return DEFEND
        moves = [m for m in moves if m.what not in self.spares and not (self.spares_mp and m.mp_cost)]
        if self.aim == "anyhow" or not moves:
            orders = player_orders(draft)
            orders = [each for each in orders if each is not FLEE] if self.aim == "anyhow" else orders[::-1]
            return orders[choose(len(orders))] if orders else FLEE
        order = best_order(draft, actor, ((move, draft.targets_for(move, actor)) for move in moves))
        move = next(each for each in moves if (each.action, each.what) == (order.action, order.what))
        return order if len(orders := orders_with(draft, actor, move)) > 1 else orders[0]


def share_left(battle: Battle, side: int) -> float:
    """Of that side's HP, from 0 to 1."""
    fighters = [each for each in battle.fighters if each.side == side]
    return sum(each.hp for each in fighters) / (sum(each.max_hp for each in fighters) or 1)


def lead_of(battle: Battle) -> float:
    """How far the party is ahead."""
    return share_left(battle, PARTY) - share_left(battle, FOES)


class PlayFinder:
    """For a game whose battle has not yet begun. Every end that it gives comes with its play."""

    def __init__(
        self, ingredients: BattleIngredients, state: GameState, spend: Callable[[], None] = lambda: None
    ) -> None:
        """`spend` is called now and then, and may raise."""
        self._ingredients, self._project = ingredients, ingredients.project
        self._state, self._spend = state, spend
        self._turns = 0

    def sampled(self, style: PlayStyle, most_turns: int) -> Iterator[BattleEnd]:
        """With one seed after another, until the party has had about so many turns."""
        most_turns += self._turns
        for seed in count():
            yield from filter(None, [self.played(style, seed)])
            if (turns := self._turns + _TURNS_TO_BEGIN) > most_turns:
                return
            self._turns = turns

    def played(self, style: PlayStyle, seed: int) -> BattleEnd | None:
        """None if it takes too long."""
        return self._finished(opening_of(self._state, seed), style)

    def followed(self, play: BattlePlay, seed: int) -> BattleEnd | None:
        """With the orders of that play, for as long as they can be given, but with other dice."""
        run = self._run_from(opening_of(self._state, seed))
        for order in play.orders:
            if not self._to_the_players_turn(run) or order not in player_orders(run.draft):
                break
            run.obey(order, is_the_players=True)
        return self._finish(run, PlayStyle("fled" if FLEE in play.orders else "won"))

    def dragged_out(self, waiting: PlayStyle, style: PlayStyle, seed: int) -> BattleEnd | None:
        """The party waits for as long as it can and still reach the aim of `style`."""
        run, positions = self._run_from(opening_of(self._state, seed)), []
        while self._to_the_players_turn(run) and run.draft.turn < _MOST_TURNS // 4:
            positions.append(run.position())
            run.obey(waiting.order(run.draft, run.choose), is_the_players=True)
        back = 1
        while positions:
            end = self._finished(positions[-1], style)
            if end and end.outcome == style.aim:
                return end
            del positions[-min(1 + back // 8, max(1, len(positions) - 1)) :]
            back += 1
        return None

    def searched(
        self, width: int, most_turns: int, worth: Callable[[Battle], float] = lead_of
    ) -> Iterator[BattleEnd]:
        """Tries all orders with many dice, and after each goes on with the positions that are worth most.

        Those in which scripts have done different things do not compete.
        """
        width = max(2, width)
        beam = [opening_of(self._state, seed) for seed in range(width)]
        keys, seen = PositionKeys(self._ingredients, beam[0].battle, compares=False), Counter[Hashable]()
        most_turns += self._turns
        while beam and self._turns < most_turns:
            kinds: dict[Hashable, list[BattlePosition]] = defaultdict(list)
            for run in self._next_runs(beam):
                if not run.is_over:
                    kinds[keys.of_the_game(position := run.position())].append(position)
                elif not run.is_endless:
                    yield run.end(self._state)
            beam = []
            for positions in list(kinds.values())[:width]:
                room = max(2, width // len(kinds))
                for position in sorted(positions, key=lambda each: -worth(each.battle)):
                    if room and seen[key := keys.of(position)] < _SAME_IN_A_BEAM + width // 8:
                        seen[key] += 1
                        room -= 1
                        beam.append(position)

    def _next_runs(self, positions: Iterable[BattlePosition]) -> Iterator[BattleRun]:
        def turn(choose: Chooser) -> BattleRun:
            self._spend()
            run = BattleRun(self._project, position, choose)
            if run.draft.round:
                orders = player_orders(run.draft)
                run.obey(orders[choose(len(orders))], is_the_players=True)
            self._to_the_players_turn(run)
            return run

        for position in positions:  # noqa: B007, since `turn` reads it
            yield from (run for run, _ in zip(every_way(turn), range(200), strict=False))

    def _run_from(self, position: BattlePosition) -> BattleRun:
        self._spend()
        return BattleRun(self._project, position, Random(position.play.seed).randrange)

    def _finished(self, position: BattlePosition, style: PlayStyle) -> BattleEnd | None:
        return self._finish(self._run_from(position), style)

    def _finish(self, run: BattleRun, style: PlayStyle) -> BattleEnd | None:
        while self._to_the_players_turn(run) and run.draft.turn < _MOST_TURNS:
            run.obey(style.order(run.draft, run.choose), is_the_players=True)
        return run.end(self._state) if run.is_over and not run.is_endless else None

    def _to_the_players_turn(self, run: BattleRun) -> bool:
        """False if it is over first."""
        self._turns += 1
        run.go_on()
        while not (run.is_over or is_the_players_turn(run.draft)):
            order = order_for(run.draft, PLAYER)
            assert order
            run.obey(order, is_the_players=False)
            run.is_endless |= run.draft.turn > 2 * _MOST_TURNS
        return not run.is_over
