"""Whether conditions can hold together, whatever has happened in the game."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from engine.commands import conditions as asks
from engine.commands.quests import QuestIs
from engine.model.quests import DONE, FAILED, NOT_STARTED, UNDER_WAY, number_of
from engine.model.scripts import Condition
from engine.rules.events.pages import AnyPage

_MOST_TRIES = 2000  # beyond them, the answer is the one that raises no warning


class _Test(NamedTuple):
    """A plain condition, as a comparison of one fact with a number."""

    fact: Hashable
    comparison: asks.Comparison
    number: int
    least: int | None = 0
    most: int | None = None


class _Join(NamedTuple):
    every: bool  # or else any
    parts: Sequence["_Claim"]


class _Claim(NamedTuple):
    about: _Test | _Join
    holds: bool = True


def _claim(condition: Condition | None, holds: bool = True) -> _Claim:
    at_least = asks.Comparison.AT_LEAST

    def yes_or_no(fact: Hashable, on: bool = True) -> _Claim:
        return _Claim(_Test(fact, asks.Comparison.EXACTLY, int(on), most=1), holds)

    match condition:
        case None:
            return _Claim(_Join(True, ()), holds)
        case asks.AllOf() | asks.AnyOf():
            parts = [_claim(each) for each in condition.conditions]
            return _Claim(_Join(isinstance(condition, asks.AllOf), parts), holds)
        case asks.Not():
            return _claim(condition.condition, not holds)
        case asks.SwitchIs() if condition.switch:
            return yes_or_no(("switch", condition.switch), condition.on)
        case asks.OwnSwitchIs():
            return yes_or_no(("own", condition.letter), condition.on)
        case asks.VariableIs(other=None) if condition.variable:
            fact = "variable", condition.variable
            return _Claim(_Test(fact, condition.comparison, condition.number, None), holds)
        case QuestIs(switch_asked=None) if condition.quest:
            fact, exactly = ("quest", condition.quest), asks.Comparison.EXACTLY
            if condition.stage != UNDER_WAY:
                return _Claim(_Test(fact, exactly, number_of(condition.stage)), holds)
            others = [_Claim(_Test(fact, exactly, number_of(each))) for each in (NOT_STARTED, DONE, FAILED)]
            return _Claim(_Join(False, others), not holds)
        case asks.HasItem() if condition.item:
            return _Claim(_Test(("item", condition.item), at_least, condition.at_least), holds)
        case asks.HasGold() | asks.HasTravelPower():
            return _Claim(_Test(condition.kind, at_least, condition.at_least), holds)
    # One with nothing chosen yet is a broken reference, and says nothing about its like.
    unfinished = "" in vars(condition).copy().values()
    return yes_or_no(object() if unfinished else condition)


def _tests(claim: _Claim) -> list[_Test]:
    about = claim.about
    return [about] if isinstance(about, _Test) else [test for part in about.parts for test in _tests(part)]


def _truth(claim: _Claim, values: Mapping[Any, int]) -> bool | None:
    """None while it rests on a fact that has no value yet."""
    about = claim.about
    if isinstance(about, _Test):
        if about.fact not in values:
            return None
        return bool(asks.COMPARE[about.comparison](values[about.fact], about.number)) == claim.holds
    truths = {_truth(part, values) for part in about.parts}
    if (not about.every) in truths:
        return about.every != claim.holds
    return None if None in truths else about.every == claim.holds


def can_be_active(page: AnyPage, later: Sequence[AnyPage], constants: Mapping[str, int]) -> bool:
    """`constants` are the variables whose values never change."""
    if page.condition is None and not later:
        return True
    whole = _Claim(_Join(True, [_claim(page.condition), *(_claim(each.condition, False) for each in later)]))
    worth_trying: dict[Any, set[int]] = {}
    for fact, _, number, least, most in _tests(whole):
        near = (number - 1, number, number + 1)
        possible = (n for n in near if (least is None or n >= least) and (most is None or n <= most))
        worth_trying.setdefault(fact, set()).update(possible)
    for fact in worth_trying:
        if isinstance(fact, tuple) and fact[0] == "variable" and fact[1] in constants:
            worth_trying[fact] = {constants[fact[1]]}
    facts = list(worth_trying)
    waiting: list[dict[Any, int]] = [{}]
    for _ in range(_MOST_TRIES):
        values = waiting.pop()
        truth = _truth(whole, values)
        if truth is None:
            fact = facts[len(values)]
            waiting += [values | {fact: value} for value in worth_trying[fact]]
        elif truth or not waiting:
            return truth
    return True
