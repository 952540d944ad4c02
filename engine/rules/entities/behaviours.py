"""The behaviours that entities are put together from."""

from dataclasses import replace

from engine.model.geometry import Compass, OrderedPair
from engine.model.scripts import Trigger
from engine.rules.entities.crossing import running_map_of
from engine.rules.entities.dispatch import Phase, dispatch, dispatch_pair, register_behaviour
from engine.rules.entities.forced_routes import follow_route
from engine.rules.entities.intelligences import IDLE_TICKS, WAIT, Human, Idle, Mind, Networked
from engine.rules.entities.movement import RunningMap
from engine.rules.entities.own_routes import follow_own_route
from engine.rules.events.encounters import risk_encounter
from engine.rules.events.lookahead import answer_of, by_action, by_leaving, by_stepping, is_fired_underfoot
from engine.rules.events.pages import FIRES_EVENTS, RESPONDS, THINKS
from engine.rules.events.triggers import ActivePage, page_of, start_script
from engine.rules.events.walking_off import walk_off_ailments
from engine.state.entities import TICKS_PER_SECOND, MapEntity, Party, ticks_in
from engine.state.positions import is_near_the_screen
from engine.state.rides import is_flying, land, pace, ridden
from engine.state.transaction import Transaction

# After it has caught the party, an entity gives it this long to get away.
_HEAD_START = 2 * TICKS_PER_SECOND


def _follow_intent(transaction: Transaction, me: MapEntity) -> None:
    if not me.forced_route and (me.partners or not transaction.globals.policy.lets_decide(me)):
        return
    world = RunningMap(transaction, me.map_id)
    if me.forced_route:
        follow_route(world, _at_pace(transaction, me, running=False), me.forced_route)
        return
    if me.page is None and me.placement and not getattr(me.control, "from_a_script", False):
        transaction.change(me, ready_at=transaction.tick + IDLE_TICKS)  # it is away, and only takes routes
        return
    if transaction.project.settings.event_rules.distant_entities_rest and _is_too_distant(transaction, me):
        transaction.change(me, ready_at=transaction.tick + WAIT.rest)
        return
    assert isinstance(me.control, Mind)
    intent = me.control.decide(world, me)
    if intent.memory is not None and intent.memory != me.memory:
        transaction.change(me, memory=intent.memory)
    has_stepped = bool(intent.direction)
    if intent.act:
        dispatch(transaction, Phase.ACT, me.id)
    elif intent.direction:
        running = intent.run and world.map.allows_running and "running" not in transaction.globals.turned_off
        if world.map.world:
            world = running_map_of(transaction, me)
        world.move(_at_pace(transaction, me, running), intent.direction)
    elif intent.route:
        has_stepped = follow_own_route(world, me, intent.route) and not intent.route.from_a_script
    rest = intent.rest
    if me.options.rest and has_stepped and me.placement:
        rest += ticks_in(me.options.rest)
    if rest and (now := transaction.entity(me.id)):
        transaction.change(now, ready_at=max(now.ready_at, transaction.tick) + rest)


def _is_too_distant(transaction: Transaction, me: MapEntity) -> bool:
    """To move of its own accord."""
    if not me.placement or isinstance(me.control, Idle | Human | Networked):
        return False
    if getattr(me.control, "from_a_script", False):
        return False
    return not any(
        is_near_the_screen(
            transaction.project, me, party, transaction.seats[party.seat].stage, transaction.tick
        )
        for party in transaction.parties()
        if party.map_id == me.map_id
    )


def _at_pace(transaction: Transaction, me: MapEntity, running: bool) -> MapEntity:
    ticks = pace(transaction.project, me, running) if isinstance(me, Party) else me.step_ticks
    return me if ticks == me.step_ticks else transaction.change(me, step_ticks=ticks)


register_behaviour(THINKS, {Phase.READY: _follow_intent})


def _meet(transaction: Transaction, entity_id: str, party: Party) -> None:
    dispatch_pair(transaction, Phase.BEGIN_INTERACTION, entity_id, party.id)
    dispatch_pair(transaction, Phase.INTERACT_WITH, entity_id, party.id)


def _set_off(transaction: Transaction, party: Party, pages: list[ActivePage]) -> bool:
    for ready in pages:
        if ready.origin.entity:
            _meet(transaction, ready.origin.entity, party)
        else:
            start_script(transaction, party.seat, ready)
    return bool(pages)


def _route_fires(transaction: Transaction, party: Party) -> bool:
    return (
        transaction.project.settings.event_rules.routes_fire_events and not transaction.seats[party.seat].busy
    )


def _moved_by_a_route(transaction: Transaction, party: Party) -> None:
    if _set_off(
        transaction, party, by_stepping(transaction, party, party.last_location, party.current_location)
    ):
        first, *others = transaction.seats[party.seat].threads
        transaction.seats.change(party.seat, threads=(replace(first, waits_until=party.arrives_at), *others))


def _moved(transaction: Transaction, party: Party) -> None:
    """Steps that a script has the party take set nothing off, unless the game's rules say so."""
    if party.forced_route:
        if _route_fires(transaction, party):
            _moved_by_a_route(transaction, party)
        return
    walk_off_ailments(transaction, party)
    party = transaction.party(party.seat)
    source, cell = party.last_location, party.current_location
    _set_off(transaction, party, by_leaving(transaction, party, source, cell))
    _set_off(transaction, party, by_stepping(transaction, party, source, cell))
    if not transaction.seats[party.seat].busy:
        risk_encounter(transaction, party)


def _bumped(transaction: Transaction, party: Party, cell: OrderedPair) -> None:
    if party.forced_route and not _route_fires(transaction, party):
        return
    if _set_off(
        transaction, party, by_stepping(transaction, party, party.current_location, cell, refused=True)
    ):
        # A held key bumps at a walking pace, not at every tick.
        transaction.change(party, ready_at=transaction.tick + party.step_ticks)


def _acted(transaction: Transaction, party: Party) -> None:
    pages = by_action(transaction, party, party.current_location, party.facing)
    _set_off(transaction, party, pages)
    vehicle = ridden(transaction.project, party)
    if not pages and vehicle and vehicle.leave_by == "action_key":
        land(transaction, party)


register_behaviour(FIRES_EVENTS, {Phase.MOVED: _moved, Phase.BUMPED: _bumped, Phase.ACT: _acted})


def _turn_to(transaction: Transaction, me: MapEntity, other: MapEntity) -> None:
    seen_at = transaction.project.maps[me.map_id].nearest_image(other.current_location, me.current_location)
    transaction.change(me, partners=(*me.partners, other.id), resume_facing=me.resume_facing or me.facing)
    is_underfoot = seen_at == me.current_location and transaction.project.settings.event_rules.fire_by_depth
    if not (me.options.direction_fix or is_underfoot):
        transaction.change(me, facing=Compass.between(me.current_location, seen_at))


def _run_script(transaction: Transaction, me: MapEntity, other: MapEntity) -> None:
    if isinstance(other, Party) and (ready := page_of(transaction, me)):
        start_script(transaction, other.seat, ready)


def _turn_back(transaction: Transaction, me: MapEntity, other: MapEntity) -> None:
    if other.id not in me.partners:
        return
    partners = tuple(partner for partner in me.partners if partner != other.id)
    transaction.change(me, partners=partners)
    if not partners:
        transaction.change(me, facing=me.resume_facing or me.facing, resume_facing=None)
    if me.trigger is Trigger.TOUCH and not me.forced_route:
        is_generous = transaction.project.settings.event_rules.gives_a_head_start
        # Even with no rest, the player has a tick in which to step away.
        pause = _HEAD_START if is_generous else 1 + ticks_in(me.options.rest)
        transaction.change(me, ready_at=transaction.tick + pause)


def _touches(transaction: Transaction, me: MapEntity, cell: OrderedPair | None = None) -> None:
    if me.trigger is not Trigger.TOUCH:
        return
    rules = transaction.project.settings.event_rules
    if rules.fire_by_depth and (cell is None or is_fired_underfoot(me)):
        return
    if (rules.routes_fire_events or not me.forced_route) and answer_of(transaction, me):
        for other in transaction.entities_at(me.map_id, cell or me.current_location):
            if is_flying(transaction.project, other):
                continue
            if isinstance(other, Party) and not transaction.seats[other.seat].busy:
                _meet(transaction, me.id, other)


register_behaviour(
    RESPONDS,
    {
        Phase.BEGIN_INTERACTION: _turn_to,
        Phase.INTERACT_WITH: _run_script,
        Phase.END_INTERACTION: _turn_back,
        Phase.MOVED: _touches,
        Phase.BUMPED: _touches,
    },
)
