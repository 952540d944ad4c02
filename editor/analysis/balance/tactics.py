"""How a player fights when not going all out, which is what the engine's computer does."""

from pydantic import Field

from engine.model.enemies import Outcome
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.draft import BattleDraft
from engine.rules.battle.judging import best_order
from engine.rules.battle.tactics import COMPUTER, Tactics
from engine.state.battle import PARTY, Battle, Order
from engine.state.transaction import Transaction

_IN_DANGER = 0.4  # of a member's HP
_MOST_FLIGHTS = 3
_PATIENT_ROUNDS = 8


class _OnTheDraft(Tactics):
    def decide(self, transaction: Transaction, battle: Battle) -> Order | None:
        draft = BattleDraft(transaction, 0, battle)
        return self.choose(draft, draft.fighters[draft.queue[0]])


class Thrifty(_OnTheDraft):
    """For random battles. It keeps its items and half its MP until someone is in danger."""

    flees_below: float = Field(default=0, description="It flees with less than this share of the party's HP.")

    def choose(self, draft: BattleDraft, actor: Combatant) -> Order | None:
        party = [each for each in draft.fighters if each.side == PARTY]
        is_weak = sum(each.hp for each in party) < self.flees_below * sum(each.max_hp for each in party)
        if is_weak and draft.battle.can_flee and draft.battle.failed_flights < _MOST_FLIGHTS:
            return Order("flee")
        in_danger = any(each.hp < _IN_DANGER * each.max_hp for each in draft.standing[PARTY])
        if in_danger or draft.round > _PATIENT_ROUNDS or not actor.can_attack():
            return COMPUTER.choose(draft, actor)
        moves = [actor.profile.attack]
        for move in actor.profile.abilities.values():
            if actor.can_pay(move) and (not move.mp_cost or 2 * (actor.mp - move.mp_cost) >= actor.max_mp):
                moves.append(move)
        return best_order(draft, actor, [(move, draft.targets_for(move, actor)) for move in moves])


class Yielding(_OnTheDraft):
    """For a battle that the story has the party lose or run from."""

    outcome: Outcome = Field(default="lost", description="How the battle is to end.")

    def choose(self, draft: BattleDraft, actor: Combatant) -> Order | None:
        return Order("flee" if self.outcome == "fled" and draft.battle.can_flee else "defend")
