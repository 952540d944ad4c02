"""Random battles that no luck avoids, and that the party may not get away from unharmed."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from editor.analysis.prover.actions import PlayerAction
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.model import Model
from engine.rules.events import encounters, lookahead
from engine.state.game import GameState, Input
from engine.state.policy import PlaytestMarks
from engine.state.transaction import Transaction


class Met(NamedTuple):
    """Among an outcome's answers: the step has brought a battle with that troop."""

    troop: str


def _risks_a_battle(model: Model, action: PlayerAction, start: GameState, end: GameState) -> bool:
    """Whether it was a step onto such a cell that set nothing off."""
    before, party = start.party(), end.party()
    if not action.way or end.ending is not None or party.steps_taken == before.steps_taken:
        return False
    if party.current_location not in model.relevance.hazards.get(party.map_id, ()):
        return False
    if party.map_id != before.map_id:
        return party.transferred_at == before.transferred_at
    game, step = Transaction(model.project, start), (before.current_location, party.current_location)
    pages = (*lookahead.by_leaving(game, before, *step), *lookahead.by_stepping(game, before, *step))
    is_one_step = model.project.maps[party.map_id].beside(step[0], action.way) == step[1]
    return is_one_step and not any(page.script for page in pages)


def after_the_step(model: Model, action: PlayerAction, start: GameState, end: Branch) -> Iterator[Branch]:
    """That end with the calm going on, if it can, and with each battle that the step may bring."""
    game = Transaction(model.project, end.state)
    party = game.party(0)
    if end.held or not (
        _risks_a_battle(model, action, start, end.state) and encounters.troops_at(game, party)
    ):
        yield end
        return

    def essence(state: GameState) -> Hashable:
        return tuple(model.stated(state, action.facts).values()), model.situations.whereabouts(state)

    calm_steps, may_meet = encounters.chances_of_a_step(game, party)
    for troop in dict.fromkeys(encounters.troops_at(game, party)) if may_meet else ():
        keys = (Input(marks=PlaytestMarks(meet=troop)),)
        yield from model.trials.play(
            end._replace(keys=keys, answers=(*end.answers, Met(troop)), ticks=0), essence
        )
    if calm_steps is not None:
        game.change(party, calm_steps=calm_steps)
        yield end._replace(state=game.commit())
