"""What each of the party's gestures sets off. The game, and whatever plans ahead in it, both ask here."""

from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import can_stand, is_counter
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.rules.events.triggers import ActivePage, page_of, specials_ready
from engine.state.entities import MapEntity, Party
from engine.state.rides import is_flying
from engine.state.transaction import Transaction

TOUCHES = (Trigger.BUMP, Trigger.TOUCH)
FROM_BESIDE = (Trigger.ACTION, *TOUCHES)  # these work on a cell that the party cannot enter


def within_reach(project: Project, game_map: Map, cell: OrderedPair, facing: Compass) -> list[OrderedPair]:
    """The cells that the action key tries, in their order."""
    ahead = game_map.beside(cell, facing)
    return [ahead, *([game_map.beside(ahead, facing)] if is_counter(project, game_map, ahead) else []), cell]


def answer_of(transaction: Transaction, entity: MapEntity) -> ActivePage | None:
    """Its active page, if it can be met and has a script."""
    ready = None if entity.hidden else page_of(transaction, entity)
    return ready if ready and ready.script else None


def is_fired_underfoot(entity: MapEntity) -> bool:
    """In a game whose events fire by depth. Any other is fired from beside it."""
    return entity.options.depth != "among_actors"


def _entities_fired(
    transaction: Transaction, party: Party, cell: OrderedPair, triggers: tuple[Trigger, ...], underfoot: bool
) -> list[ActivePage]:
    by_depth, found = transaction.project.settings.event_rules.fire_by_depth, []
    for other in transaction.entities_at(party.map_id, cell):
        if by_depth and is_fired_underfoot(other) != underfoot:
            continue
        if other.trigger in triggers and (ready := answer_of(transaction, other)):
            found.append(ready)
    if not found or is_flying(transaction.project, party):
        return []
    return found if by_depth else found[:1]


def by_action(transaction: Transaction, party: Party, cell: OrderedPair, facing: Compass) -> list[ActivePage]:
    """For a party that stands on the cell: an entity, or else the events, of the first cell that answers."""
    cells = within_reach(transaction.project, transaction.project.maps[party.map_id], cell, facing)
    if transaction.project.settings.event_rules.fire_by_depth:
        return _by_action_and_depth(transaction, party, cell, facing, cells[:-1])
    for tried in cells:
        entity = _entities_fired(transaction, party, tried, (Trigger.ACTION,), tried == cell)
        if found := entity or specials_ready(transaction, party, tried, Trigger.ACTION, going=facing):
            return found
    return []


def _by_action_and_depth(
    transaction: Transaction, party: Party, cell: OrderedPair, facing: Compass, ahead: list[OrderedPair]
) -> list[ActivePage]:
    """What is underfoot comes first. A cell's events are fired from beside only if it cannot be stood on."""
    project = transaction.project
    entity = _entities_fired(transaction, party, cell, (Trigger.ACTION,), underfoot=True)
    if found := entity or specials_ready(transaction, party, cell, Trigger.ACTION, going=facing):
        return found
    for tried in ahead:
        found = _entities_fired(transaction, party, tried, FROM_BESIDE, underfoot=False)
        if not (found or can_stand(project, project.maps[party.map_id], tried, party.travel_power)):
            found = specials_ready(transaction, party, tried, Trigger.ACTION, going=facing)
            found = found or specials_ready(transaction, party, tried, Trigger.BUMP, going=facing)
        if found:
            return found
    return []


def _way_of(transaction: Transaction, party: Party, source: OrderedPair, cell: OrderedPair) -> Compass:
    return Compass.between(source, transaction.project.maps[party.map_id].nearest_image(cell, source))


def by_pressing_on(
    transaction: Transaction, party: Party, cell: OrderedPair, way: Compass
) -> list[ActivePage]:
    """For a party that stands on the cell and presses that way: its events which have that direction."""
    events = transaction.project.maps[party.map_id].events_at(cell)
    directed = [event.id for event in events if event.direction is way]
    ready = specials_ready(transaction, party, cell, Trigger.ENTER) if directed else []
    return [each for each in ready if each.source in directed]


def by_leaving(
    transaction: Transaction, party: Party, source: OrderedPair, cell: OrderedPair
) -> list[ActivePage]:
    """The events of `source` that a step from there to the cell sets off."""
    way = _way_of(transaction, party, source, cell)
    return specials_ready(transaction, party, source, Trigger.LEAVE, unless_on=cell, going=way)


def by_stepping(
    transaction: Transaction, party: Party, source: OrderedPair, cell: OrderedPair, refused: bool = False
) -> list[ActivePage]:
    """For a step onto the cell. One that is `refused` is a bump, which is how a door in a wall opens.

    An entity that is not solid is bumped by walking onto it.
    """
    way = _way_of(transaction, party, source, cell)
    if pressed := by_pressing_on(transaction, party, source, way):
        return pressed  # or a door on the next cell would lead on from where this one has led
    entity = _entities_fired(transaction, party, cell, TOUCHES, underfoot=not refused)
    if refused:
        return entity or specials_ready(transaction, party, cell, Trigger.BUMP, going=way)
    return specials_ready(transaction, party, cell, Trigger.ENTER, unless_on=source, going=way) + entity
