"""Ways of moving that a proof cannot follow. Each is given in words that can follow “since”."""

from collections.abc import Iterator

from editor.analysis.prover.footprints import SELF, TIMER, Fact, effects_in
from editor.analysis.prover.relevance import Relevance
from engine.commands.effects import Relocates, ReplacesTiles, Walks
from engine.model.actors import EntityPage, Placement
from engine.model.fields import THE_PARTY
from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import can_stand, ground_allows
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.routes import BY_THE_PARTY, COMPASS_STEPS, Gait, RouteStep
from engine.rules.entities.intelligences import OwnRoute
from engine.rules.entities.movement import RunningMap, climbs
from engine.rules.events.lookahead import by_action
from engine.rules.events.pages import placement_of
from engine.state.entities import TICKS_PER_SECOND, MapEntity
from engine.state.game import GameState
from engine.state.transaction import Transaction

_AIMLESS = (Gait.AT_RANDOM, *BY_THE_PARTY)


def moving_doubts(relevance: Relevance) -> Iterator[str]:
    """In a proof nobody moves of their own accord, which is fair only to those who just roam."""
    project = relevance.project
    for holder in relevance.every.values():
        if isinstance(holder.thing, Placement) and holder.home:
            for page in holder.thing.pages:
                if page.options.passability is not None:
                    yield f"“{holder.thing.label}” decides the passability of its cell"
                if isinstance(route := page.control, OwnRoute):
                    roams = route.repeat and (
                        _wanders(route.steps) or _is_a_round_trip(project, holder.home, holder.thing, page)
                    )
                    yield from _of_a_route(relevance, holder.id, route.steps, roams)
        for walk in effects_in(holder.prints, Walks):
            if walk.goes_on:
                roams = walk.repeats and _wanders(walk.steps)
                yield from _of_a_route(relevance, holder.named(walk.who or SELF), walk.steps, roams)
        if any(each.has(ReplacesTiles) for each in holder.prints):
            yield f"“{holder.thing.label}” changes a tileset, and with it who can pass"
        for placing in effects_in(holder.prints, Relocates):
            if (moved := relevance.holders.get(placing.who or "")) and moved.automatic:
                yield f"“{moved.thing.label}” starts by itself, and is put on another map"


def _of_a_route(relevance: Relevance, who: str, steps: tuple[RouteStep, ...], roams: bool) -> Iterator[str]:
    if who == THE_PARTY:
        yield "the party is given a route that repeats"
    if not (holder := relevance.every.get(who)):
        return
    name = f"“{holder.thing.label}”"
    if any(step.go is Gait.SWITCH and relevance.has(Fact("switch", step.switch)) for step in steps):
        yield f"the route of {name} turns a switch that matters"
    is_solid = isinstance(holder.thing, Placement) and any(page.solid for page in holder.thing.pages)
    if any(step.moves for step in steps):
        changes_the_way = not roams
    else:
        changes_the_way = any(step.go is Gait.THROUGH for step in steps) or who in relevance.go_by_facing
    if changes_the_way and (is_solid or who in relevance.holders):
        yield f"{name} has a route of its own that may open or bar a way"


def _wanders(steps: tuple[RouteStep, ...]) -> bool:
    return all(step.go in _AIMLESS for step in steps if step.moves)


def _is_a_round_trip(project: Project, game_map: Map, entity: Placement, page: EntityPage) -> bool:
    """Whether its steps are all fixed, open to it, and lead back to its place."""
    assert isinstance(page.control, OwnRoute)
    cell: OrderedPair = entity.position
    for step in (step for step in page.control.steps if step.moves):
        if step.go not in COMPASS_STEPS:
            return False
        for way in COMPASS_STEPS[step.go].parts * step.times:
            if not page.options.through and ground_allows(project, game_map, cell, way, page.travel_power):
                return False
            cell = game_map.beside(cell, way)
            if not game_map.contains(cell):
                return False
    return cell == entity.position


def routes_against_the_player(relevance: Relevance, state: GameState) -> Iterator[str]:
    """The places of the routes that have yet to change something that matters, while the player can move."""
    if state.seats[0].busy or state.party().forced_route:
        return
    for entity in state.entities.values():
        if entity.forced_route and entity.solid and _is_to_move_after_a_pause(entity, state.tick):
            yield entity.forced_route.place
        for step in entity.forced_route.steps if entity.forced_route else ():
            opens = step.go is Gait.THROUGH and entity.placement in relevance.holders
            if entity.forced_route and (
                opens or (step.go is Gait.SWITCH and relevance.has(Fact("switch", step.switch)))
            ):
                yield entity.forced_route.place


def _is_to_move_after_a_pause(entity: MapEntity, tick: int) -> bool:
    """One that is long enough for the player to get past."""
    steps = entity.forced_route.steps if entity.forced_route else ()
    is_pausing = entity.ready_at - max(tick, entity.arrives_at) > TICKS_PER_SECOND // 2
    return is_pausing and any(step.moves for step in steps)


def lasting_changes(relevance: Relevance, state: GameState) -> Iterator[str]:
    """What routes have left behind in a state where the party is free, and that a situation does not keep."""
    options = state.party().options
    if options.through or options.direction_fix:
        yield "a route leaves the party with Through or Direction fix on"
    if not relevance.project.maps[state.party().map_id].contains(state.party().current_location):
        yield "a jump leaves the party outside the map"
    is_slower = 0 < (state.party().speed or 0) < relevance.project.settings.party.speed
    if is_slower and TIMER in relevance.facts:
        yield "a route leaves the party slower while the timer matters"
    if relevance.party_strays and (name := _used_as_never_else(relevance, state)):
        yield f"a script leaves the party facing “{name}” as no walk could"
    for entity in state.entities.values() if relevance.routed else ():
        placement = entity.placement in relevance.routed and placement_of(relevance.project, entity)
        if placement and (page := placement.page(entity.page)) and placement.id in relevance.holders:
            # A page that turns resets it, which a situation would not notice.
            has_pages = len(placement.pages) > 1 or page.condition is not None
            differs = entity.options.through != page.options.through
            if placement.id in relevance.go_by_facing:
                differs |= (entity.facing, entity.options.direction_fix) != (
                    page.facing,
                    page.options.direction_fix,
                )
            if has_pages and differs and not entity.removed:
                yield f"a route changes how “{placement.label}” moves until its page turns"


def _used_as_never_else(relevance: Relevance, state: GameState) -> str | None:
    """What the action key would set off now, if a proof, which always pushes first, cannot try just that."""
    game, party = Transaction(relevance.project, state), state.party()
    world, here, way = RunningMap(game, party.map_id), party.current_location, party.facing
    behind = world.map.beside(here, way.opposite)
    can_come_so = can_stand(game.project, world.map, behind, party.travel_power) and not world.check(
        party, way, behind
    )
    if climbs(game.project, world.map, party, here) and way is not Compass.NORTH:
        can_come_so = False
    if can_come_so or world.check(party, way):
        return None
    ahead = world.map.beside(here, way)
    pages = by_action(game, party, here, way)
    return next(
        (p.origin.name for p in pages if p.source in relevance.holders and p.origin.position == ahead), None
    )
