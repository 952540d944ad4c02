"""Tries every order and every fall of the dice, to show how a battle cannot end."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable
from functools import partial
from typing import NamedTuple

from editor.analysis.battles.free_dice import FreeRun, every_way
from editor.analysis.battles.ingredients import BattleIngredients
from editor.analysis.battles.orders import is_the_players_turn, player_orders
from editor.analysis.battles.positions import Advantage, PositionKeys, is_as_good
from editor.analysis.battles.running import BattleEnd, BattlePosition, Chooser, opening_of, with_battle
from engine.model.enemies import Outcome
from engine.rules.battle.tactics import possible_orders
from engine.state.battle import PARTY
from engine.state.copying import changed
from engine.state.game import GameState


class PossibleEnds(NamedTuple):
    """Their plays have the orders that led there, but no seed is known to give their dice."""

    ends: list[BattleEnd]
    is_complete: bool  # no other end is possible


def possible_ends(
    ingredients: BattleIngredients,
    state: GameState,
    most_turns: int,
    only_the_best: bool = True,
    spend: Callable[[], None] = lambda: None,
    wanted: Collection[Outcome] = (),
) -> PossibleEnds:
    """For a game whose battle has not yet begun. It gives up after so many turns, or once it has each
    outcome that is `wanted`.

    With `only_the_best`, it may leave out an end that differs from another only by a party that is worse
    off, and may give a defeat that cannot happen.
    """
    return _Search(ingredients, state, only_the_best).run(most_turns, spend, wanted)


class _Search:
    def __init__(self, ingredients: BattleIngredients, state: GameState, only_the_best: bool) -> None:
        self._project, self._state, self._opening = ingredients.project, state, opening_of(state)
        self._keys = PositionKeys(ingredients, self._opening.battle, only_the_best)
        self._best: dict[Hashable, set[Advantage]] = defaultdict(set)
        self._ends: list[BattleEnd] = []
        self._games_seen: set[Hashable] = set()

    def run(self, most_turns: int, spend: Callable[[], None], wanted: Collection[Outcome]) -> PossibleEnds:
        lacking = set(wanted)
        waiting: deque[tuple[BattlePosition, Hashable, Advantage]] = deque([(self._opening, None, ())])
        self._best[None].add(())
        is_complete = self._project.settings.gauges_wait or self._opening.battle.order != "gauges"
        while waiting:
            position, key, advantage = waiting.popleft()
            if advantage not in self._best[key]:
                continue
            for run in every_way(partial(self._turn_from, position)):
                spend()
                if (most_turns := most_turns - 1) < 0:
                    return PossibleEnds(self._ends, False)
                is_complete &= not run.has_left_out_ways
                following = run.position()
                key, advantage = self._keys.of(following)
                if run.is_endless or not self._is_new((key, run.has_ended_the_game), advantage):
                    continue
                if run.is_over:
                    self._ends.append(end := run.end(self._state))
                    lacking -= {end.outcome}
                    if wanted and not lacking:
                        return PossibleEnds(self._ends, False)
                else:
                    waiting.append((following, (key, False), advantage))
                    self._allow_for_defeat(following)
        return PossibleEnds(self._ends, is_complete)

    def _turn_from(self, position: BattlePosition, choose: Chooser) -> FreeRun:
        run = FreeRun(self._project, position, choose, (self._keys.of_party_hp, self._keys.of_foe_hp))
        draft = run.draft
        if not draft.round:
            run.go_on()
        elif is_the_players_turn(draft):
            orders = player_orders(draft)
            run.obey(orders[choose(len(orders))], is_the_players=True)
        else:
            orders = possible_orders(draft, draft.fighters[draft.queue[0]])
            run.obey(orders[choose(len(orders))], is_the_players=False)
        return run

    def _is_new(self, key: Hashable, advantage: Advantage) -> bool:
        known = self._best[key]
        if any(is_as_good(other, advantage) for other in known):
            return False
        known -= {other for other in known if is_as_good(advantage, other)}
        known.add(advantage)
        return True

    def _allow_for_defeat(self, position: BattlePosition) -> None:
        """The parties that were left out may have fallen here."""
        if not (self._keys.of_party_hp or self._keys.of_foe_hp):
            return
        game = self._keys.of_the_game(position)
        if game not in self._games_seen:
            self._games_seen.add(game)
            fighters = tuple(changed(f, hp=0) if f.side == PARTY else f for f in position.battle.fighters)
            battle = changed(position.battle, fighters=fighters, outcome="lost", queue=(), choosing=False)
            self._ends.append(
                BattleEnd("lost", battle, with_battle(position.state, battle, self._state), None)
            )
