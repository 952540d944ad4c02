"""Tells positions of a battle apart, and which of two is the better for the party."""

from collections.abc import Hashable

from editor.analysis.battles.ingredients import BattleIngredients
from editor.analysis.battles.running import BattlePosition
from engine.state.battle import PARTY, Battle, Fighter
from engine.state.game import GameState

Advantage = tuple[int, ...]  # more of each is better for the party
_MOST_FLIGHTS = 100  # past these, the chance of fleeing has grown all that it can


def is_as_good(one: Advantage, other: Advantage) -> bool:
    """In every respect."""
    return all(map(int.__ge__, one, other))


def _game_key(state: GameState, battle: Battle) -> Hashable:
    party, fighting = state.party(), {each.record for each in battle.fighters}
    members = tuple(
        (
            *(each.id, each.experience, each.equipment, each.gains, each.taught, each.forgotten),
            *(each.given_class, each.id in fighting or (each.current_hp, each.current_mp, each.ailments)),
        )
        for each in (*party.members, *party.reserve)
    )
    place = party.map_id, party.current_location, party.travel_power, party.ride, state.alterations
    facts = state.switches, state.variables, state.texts, state.timer, state.turned_off
    return members, party.gold, place, facts


class PositionKeys:
    """With `compares`, what can only help the party is left out of the key, and is its `Advantage`."""

    def __init__(self, ingredients: BattleIngredients, battle: Battle, compares: bool) -> None:
        self._ingredients, self._items = ingredients, sorted(battle.items)
        self.of_party_hp = compares and ingredients.more_hp_never_harms
        self.of_foe_hp = compares and ingredients.hurting_foes_never_harms
        self._of_supplies = compares and ingredients.more_supplies_never_harm
        self._changes_the_game = ingredients.changes_the_game
        self._counts_turns = ingredients.counts_turns
        self._most_flights = _MOST_FLIGHTS if ingredients.project.settings.battle_rules.flight_gain else 1

    def of(self, position: BattlePosition) -> tuple[Hashable, Advantage]:
        """Positions with the same key and advantage have the same future, whatever their dice."""
        battle, advantage = position.battle, list[int]()
        fighters = tuple(self._of_fighter(each, advantage) for each in battle.fighters)
        if self._of_supplies:
            advantage += (battle.items.get(key, 0) for key in self._items)
        key = (
            fighters,
            None if self._of_supplies else battle.items,
            *(battle.queue, battle.plans, battle.choosing, battle.actions_left, battle.outcome),
            *(battle.gauges, battle.round_gauge, battle.opening, battle.places),
            *(battle.least_hp, battle.futile_turns, min(battle.failed_flights, self._most_flights)),
            *(self._ingredients.round_as_it_matters(battle.round), battle.rounds_ended == battle.round),
            self._of_scripts(position) if self._changes_the_game else None,
        )
        return key, tuple(advantage)

    def of_the_game(self, position: BattlePosition) -> Hashable:
        """What scripts have changed so far, beside the fighters' wounds."""
        battle = position.battle
        foes = tuple((each.record, each.escaped_with > 0) for each in battle.fighters)
        return foes, self._changes_the_game and _game_key(position.state, battle)

    def _of_fighter(self, fighter: Fighter, advantage: list[int]) -> Hashable:
        hp, mp, is_ours = fighter.hp, fighter.mp, fighter.side == PARTY
        if self.of_party_hp if is_ours else self.of_foe_hp:
            advantage.append(hp if is_ours else -hp)
            hp = min(1, hp)
        if is_ours and self._of_supplies:
            advantage.append(mp)
            mp = 0
        ailments = tuple((each.status, each.turns) for each in fighter.ailments) if fighter.ailments else ()
        states = ailments, fighter.buffs, fighter.resources, fighter.defending, fighter.escaped_with
        return fighter.record, hp, mp, states, self._counts_turns and fighter.turns

    def _of_scripts(self, position: BattlePosition) -> Hashable:
        battle = position.battle
        runs = frozenset(
            (run.page, run.round == battle.round, run.turn == battle.turn, run.failed)
            for run in battle.pages_run
        )
        last = battle.last_user, battle.last_target, battle.last_used
        return runs, self._ingredients.asks_what_was_last and last, _game_key(position.state, battle)
