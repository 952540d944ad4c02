"""Battles in which one side has the first round to itself, and the chance of getting away."""

from typing import NamedTuple

from engine.model.battle_rules import BattleOpening
from engine.model.formulas.evaluation import work_out
from engine.model.traits import rated
from engine.rules.battle.amounts import BattleReader
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.draft import BattleDraft
from engine.state.battle import FOES, PARTY
from engine.state.members import counted_for_a_party

_CAUGHT_OFF_GUARD = {"first_strike": FOES, "ambush": PARTY}


class _Average(NamedTuple):
    fighters: list[Combatant]

    def figure(self, key: str) -> float:
        return sum(each.figure(key) for each in self.fighters) // len(self.fighters)


def roll_opening(draft: BattleDraft) -> BattleOpening:
    """For one that is left to chance. A game without surprises rolls no die."""
    rules = draft.project.settings.battle_rules
    ours, theirs = rules.surprise_by_quicker, rules.surprise_by_slower
    if not (ours or theirs):
        return "even"
    if _average(draft, PARTY).figure("agility") < _average(draft, FOES).figure("agility"):
        ours, theirs = theirs, ours
    held = (trait for each in draft.fighters if each.side == PARTY for trait in each.profile.traits)
    traits = counted_for_a_party(draft.project, held)
    if draft.happens(rated(ours, traits, "first_strikes")):
        return "first_strike"
    return "ambush" if draft.happens(rated(theirs, traits, "ambushes")) else "even"


def surprised_side(draft: BattleDraft) -> int | None:
    """That which does not act in this round."""
    return _CAUGHT_OFF_GUARD.get(draft.battle.opening) if draft.round == 1 else None


def flight_chance(draft: BattleDraft) -> int:
    """In percent. By default 60 between sides that are equally quick. Surprised enemies stop nobody."""
    rules = draft.project.settings.battle_rules
    if surprised_side(draft) == FOES:
        return 100
    if rules.flight_chance:
        party, foes = _average(draft, PARTY), _average(draft, FOES)
        reader = BattleReader(draft, party, foes, draft.roll)
        chance = work_out(rules.flight_chance, reader)
    else:
        ours, theirs = (1 + max(each.profile.agility for each in side) for side in draft.standing)
        chance = max(10, 120 * ours // (ours + theirs))
    return chance + rules.flight_gain * draft.battle.failed_flights


def _average(draft: BattleDraft, side: int) -> _Average:
    """Of those who stand, or with none of all."""
    return _Average(draft.standing[side] or [each for each in draft.fighters if each.side == side])
