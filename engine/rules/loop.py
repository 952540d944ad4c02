"""The game loop. It knows no kind of entity, and reads no clock."""

from collections.abc import Iterable

from engine.model.geometry import Compass
from engine.model.project import Project
from engine.rules.dispatch import Phase, describe, dispatch
from engine.rules.faults import report_failure
from engine.rules.interpreter import advance_seat
from engine.rules.movement import MoveRules, Refusal, RunningMap
from engine.rules.population import populate
from engine.state.entities import MapEntity
from engine.state.game import GameState, Input
from engine.state.transaction import Transaction


def step(project: Project, state: GameState, inputs: Iterable[Input] = ()) -> GameState:
    """The state one tick later: each seat's dialogue and scripts, then each entity by id."""
    transaction = Transaction(project, state, inputs)
    for seat in transaction.seat_numbers():
        advance_seat(transaction, seat)
    populate(transaction)
    for entity in transaction.entities():
        if error := transaction.attempt(dispatch, transaction, Phase.UPDATE, entity.id):
            report_failure(
                transaction, entity.map_id, entity.current_location, describe(transaction, entity), error
            )
    return transaction.commit(ticks=1)


def move(
    project: Project, state: GameState, actor: MapEntity, direction: Compass, rules: MoveRules | None = None
) -> tuple[GameState, Refusal | None]:
    """Put one move through the pipeline, with no tick passing. The refusal is None if the actor moved."""
    transaction = Transaction(project, state)
    refusal = RunningMap(transaction, actor.map_id, rules).move(actor, direction)
    return transaction.commit(), refusal
