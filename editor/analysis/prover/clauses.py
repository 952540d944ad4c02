"""The parts of a long “all of” condition. How each comes to hold makes no difference to the others."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from editor.analysis.prover.dependence import FactUse, PlacedHolder
from editor.analysis.prover.footprints import Fact, read_by
from editor.analysis.prover.slicing import Slicer, ValueOf
from engine.commands.conditions import AllOf
from engine.commands.flow import If
from engine.model.scripts import Condition

_FEWEST_PARTS = 6


class Clause(NamedTuple):
    facts: tuple[Fact, ...]  # which the action neither reads elsewhere nor changes
    holds: Callable[[ValueOf], bool | None]


def _conditions(site: PlacedHolder) -> Iterator[Condition]:
    yield from filter(None, (page.condition for page in getattr(site.holder.thing, "pages", ())))
    yield from (each.command.condition for each in site.holder.prints if isinstance(each.command, If))


def clauses_of(slicer: Slicer, needs: FactUse) -> dict[Fact, Clause]:
    """By each of their facts."""
    project, in_a_game = slicer.relevance.project, slicer.dependence.in_a_game
    conditions = [(site, each) for site in needs.sites for each in _conditions(site)]
    if not any(isinstance(each, AllOf) and len(each.conditions) >= _FEWEST_PARTS for _, each in conditions):
        return {}
    readings, clauses = Counter[Fact](), []
    for site in needs.sites:
        for each in (each for each in site.holder.prints if not isinstance(each.command, If)):
            readings.update(in_a_game(site, each.reads))
    for site, condition in conditions:
        parts = condition.conditions if isinstance(condition, AllOf) else (condition,)
        for part in parts:
            readings.update(facts := sorted(in_a_game(site, read_by(part, project))))
            if len(parts) >= _FEWEST_PARTS:
                clauses.append(Clause(tuple(facts), partial(slicer.holds, site, part, frozenset(facts))))
    own = {fact for fact in needs.lazy - needs.writes - needs.exact if readings[fact] == 1}
    return {fact: clause for clause in clauses if own.issuperset(clause.facts) for fact in clause.facts}
