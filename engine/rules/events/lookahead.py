"""What the party would set off, asked without setting anything off."""

from collections.abc import Iterator

from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import is_counter
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.rules.events.triggers import Ready, page_of, specials_ready
from engine.state.entities import MapEntity, Party
from engine.state.transaction import Transaction

TOUCHES = (Trigger.BUMP, Trigger.TOUCH)


def within_reach(project: Project, game_map: Map, cell: OrderedPair, facing: Compass) -> list[OrderedPair]:
    """The cells that the action key tries, in their order."""
    ahead = game_map.beside(cell, facing)
    return [ahead, *([game_map.beside(ahead, facing)] if is_counter(project, game_map, ahead) else []), cell]


def answer_of(transaction: Transaction, entity: MapEntity) -> Ready | None:
    ready = None if entity.hidden else page_of(transaction, entity)
    return ready if ready and ready.script else None


def _first_entity(
    transaction: Transaction, party: Party, cell: OrderedPair, *triggers: Trigger
) -> list[Ready]:
    others = (e for e in transaction.entities_at(party.map_id, cell) if e.trigger in triggers)
    return next(([ready] for other in others if (ready := answer_of(transaction, other))), [])


def by_action(transaction: Transaction, party: Party, cell: OrderedPair, facing: Compass) -> list[Ready]:
    def answers() -> Iterator[list[Ready]]:
        for tried in within_reach(transaction.project, transaction.project.maps[party.map_id], cell, facing):
            yield _first_entity(transaction, party, tried, Trigger.ACTION)
            yield specials_ready(transaction, party, tried, Trigger.ACTION)

    return next(filter(None, answers()), [])


def by_bumping(transaction: Transaction, party: Party, cell: OrderedPair) -> list[Ready]:
    return _first_entity(transaction, party, cell, *TOUCHES) or specials_ready(
        transaction, party, cell, Trigger.BUMP
    )


def by_entering(transaction: Transaction, party: Party, cell: OrderedPair) -> list[Ready]:
    return specials_ready(transaction, party, cell, Trigger.ENTER) + _first_entity(
        transaction, party, cell, *TOUCHES
    )
