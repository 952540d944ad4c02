"""Status effects that act or wear off as the party walks, whose steps a proof does not count."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.analysis.prover.branch import Branch
from editor.analysis.prover.footprints import Fact
from engine.model.project import Project
from engine.rules.events.walking_off import walk_off_ailments
from engine.state.game import GameState
from engine.state.transaction import Transaction

_MOST_STEPS = 5000


class Pacing(NamedTuple):
    """An answer: the party walks to and fro for so many steps."""

    steps: int


def _condition(game: Transaction, facts: tuple[Fact, ...]) -> list[object]:
    members = game.party(0).members
    health = [member.current_hp for member in members if Fact("hp", member.id) in facts]
    return [
        *health,
        *([a.status for a in each.ailments] for each in members if Fact("status", each.id) in facts),
    ]


def with_ailments_walked_off(project: Project, facts: tuple[Fact, ...], end: Branch) -> Iterator[Branch]:
    """It is sure that the party can walk until nothing changes any more, but not that it need not."""
    state: GameState = end.state
    statuses = (
        project.statuses.get(each.status) for member in state.party().members for each in member.ailments
    )
    acting = [each for each in statuses if each and (each.steps or each.acts_on_the_map)]
    if not acting or state.ending is not None:
        yield end
        return
    game, steps, last_change = Transaction(project, state), 0, 0
    patience, condition = max(max(each.steps, each.acts_every) for each in acting), _condition(game, facts)
    while steps < min(_MOST_STEPS, last_change + patience):
        walk_off_ailments(game, game.party(0))
        steps += 1
        if condition != (condition := _condition(game, facts)):
            last_change = steps
    if not last_change:
        yield end
        return
    doubt = f"it depends on how far the party walks with “{acting[0].label}”"
    yield end._replace(doubt=end.doubt or doubt)
    if not state.seats[0].menus:
        answers = (*end.answers, Pacing(last_change + patience))
        yield end._replace(state=game.commit(), answers=answers)
