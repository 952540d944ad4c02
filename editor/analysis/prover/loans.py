"""Loans: tokens, such as gems to collect, that are lent in place of each choice of where they come from.

A party in debt can collect no more of them. So it is no better off than one that came by as many honestly,
whichever those were, and if it cannot get stuck, neither can that one.
"""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

from editor.analysis.prover.actions import Transition, after
from editor.analysis.prover.footprints import Fact
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Facts
from engine.model.frozen import FrozenMap
from engine.model.limits import MAX_NUMBER, MAX_OF_AN_ITEM

_DEBTS = Fact("debt")  # its value is the set of tokens


class Loan(NamedTuple):
    token: Fact
    number: int  # within one set of gains


def debts(facts: Facts) -> frozenset[Fact]:
    """The tokens that have been lent."""
    found = facts.get(_DEBTS)
    return found if isinstance(found, frozenset) else frozenset()


def forgiven(facts: Facts) -> Facts:
    return FrozenMap({fact: value for fact, value in facts.items() if fact != _DEBTS})


def _ceiling(model: Model, token: Fact) -> int:
    return MAX_OF_AN_ITEM if token.about == "item" else model.bounds.clamped(token.key, MAX_NUMBER)


def most_to_lend(model: Model, history: Sequence[Facts], token: Fact) -> int | None:
    """How many are collected in the course of `history`, however many of them are spent again.

    None if that cannot be told, since some were spent and some may have come when no more could be held.
    """
    counts = [model.count(facts, token) for facts in history]
    rises = [later - earlier for earlier, later in pairwise(counts)]
    if min(rises, default=0) < 0 and max(counts) >= _ceiling(model, token):
        return None
    return sum(rise for rise in rises if rise > 0)


def lent(model: Model, facts: Facts, token: Fact) -> Facts:
    """With one more of the token, and in debt for it."""
    count = min(model.count(facts, token) + 1, _ceiling(model, token))
    stated: dict[Fact, Hashable] = {**facts, token: count, _DEBTS: debts(facts) | {token}}
    if count == model.at_first(token):
        del stated[token]
    return FrozenMap(stated)


def collects(model: Model, facts: Facts, step: Transition, token: Fact) -> bool:
    """A source that changes nothing else, such as a shop, is not used up, and so was never lent."""
    changes = step.outcome.changes
    if len(changes) < 2 or token not in changes:
        return False
    return model.count(after(facts, step.outcome), token) > model.count(facts, token)
