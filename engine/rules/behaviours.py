"""The behaviours that entities are put together from."""

from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import specials_at
from engine.model.scripts import Trigger
from engine.rules.dispatch import Phase, dispatch, dispatch_pair, register_behaviour
from engine.rules.intelligences import Mind
from engine.rules.interpreter import start_script
from engine.rules.movement import RunningMap
from engine.state.entities import MapEntity, Party
from engine.state.game import Frame, Thread
from engine.state.transaction import Transaction


def _follow_intent(transaction: Transaction, me: MapEntity) -> None:
    if me.ready_at > transaction.tick or me.partners:
        return
    assert isinstance(me.control, Mind)
    world = RunningMap(transaction, me.map_id)
    intent = me.control.decide(world, me)
    if intent.memory is not None and intent.memory != me.memory:
        transaction.change(me, memory=intent.memory)
    if intent.act:
        dispatch(transaction, Phase.ACT, me.id)
    elif intent.direction:
        world.move(me, intent.direction)
    if intent.rest and (now := transaction.entity(me.id)):
        transaction.change(now, ready_at=max(now.ready_at, transaction.tick) + intent.rest)


THINKS = register_behaviour("thinks", {Phase.UPDATE: _follow_intent})


def _fire_specials(transaction: Transaction, party: Party, cell: OrderedPair, trigger: Trigger) -> bool:
    specials = specials_at(transaction.project, transaction.project.maps[party.map_id], cell)
    fired = [event for event in specials if event.trigger is trigger and event.script]
    for event in fired:
        start_script(transaction, party.seat, Thread((Frame(event.script),), event.name, party.map_id, cell))
    return bool(fired)


def _interact(transaction: Transaction, party: Party, cell: OrderedPair, trigger: Trigger) -> bool:
    placements = transaction.project.maps[party.map_id].placements
    for other in transaction.entities_at(party.map_id, cell):
        placement = placements.get(other.placement or "")
        if placement and placement.trigger == trigger and placement.script:
            dispatch_pair(transaction, Phase.BEGIN_INTERACTION, other.id, party.id)
            dispatch_pair(transaction, Phase.INTERACT_WITH, other.id, party.id)
            return True
    return False


def _moved(transaction: Transaction, party: Party) -> None:
    _fire_specials(transaction, party, party.last_location, Trigger.LEAVE)
    _fire_specials(transaction, party, party.current_location, Trigger.ENTER)
    # An entity that is not solid is bumped by walking onto it.
    _interact(transaction, party, party.current_location, Trigger.BUMP)


def _bumped(transaction: Transaction, party: Party, cell: OrderedPair) -> None:
    if _interact(transaction, party, cell, Trigger.BUMP) or _fire_specials(
        transaction, party, cell, Trigger.BUMP
    ):
        # A held key bumps at a walking pace, not at every tick.
        transaction.change(party, ready_at=transaction.tick + party.step_ticks)


def _acted(transaction: Transaction, party: Party) -> None:
    for cell in (party.current_location.towards(party.facing), party.current_location):
        for fire in (_interact, _fire_specials):
            if fire(transaction, party, cell, Trigger.ACTION):
                return


FIRES_EVENTS = register_behaviour(
    "fires_events", {Phase.MOVED: _moved, Phase.BUMPED: _bumped, Phase.ACT: _acted}
)


def _turn_to(transaction: Transaction, me: MapEntity, other: MapEntity) -> None:
    transaction.change(
        me,
        partners=(*me.partners, other.id),
        resume_facing=me.resume_facing or me.facing,
        facing=Compass.between(me.current_location, other.current_location),
    )


def _run_script(transaction: Transaction, me: MapEntity, other: MapEntity) -> None:
    if isinstance(other, Party) and me.placement:
        placement = transaction.project.maps[me.map_id].placements[me.placement]
        thread = Thread((Frame(placement.script),), placement.name, me.map_id, me.current_location, me.id)
        start_script(transaction, other.seat, thread)


def _turn_back(transaction: Transaction, me: MapEntity, other: MapEntity) -> None:
    partners = tuple(partner for partner in me.partners if partner != other.id)
    transaction.change(me, partners=partners)
    if not partners:
        transaction.change(me, facing=me.resume_facing or me.facing, resume_facing=None)


RESPONDS = register_behaviour(
    "responds",
    {Phase.BEGIN_INTERACTION: _turn_to, Phase.INTERACT_WITH: _run_script, Phase.END_INTERACTION: _turn_back},
)
