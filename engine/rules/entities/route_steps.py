"""Takes one step of a route, be that a script's or an entity's own."""

import math
from dataclasses import replace
from functools import cache

from engine.model.fields import Kind
from engine.model.geometry import STRAIGHT, Compass, OrderedPair
from engine.model.ground import can_stand
from engine.model.routes import BY_THE_PARTY, CHANGES, COMPASS_STEPS, ON_THE_SPOT, TOGGLES, Gait, RouteStep
from engine.rules.entities import movement
from engine.rules.entities.dispatch import describe
from engine.rules.entities.movement import Move, MoveRules, RunningMap
from engine.rules.entities.paths import straight_way
from engine.state.entities import Leap, MapEntity, Party, step_ticks, ticks_in
from engine.state.followers import follower_cells, following_members
from engine.state.rides import get_off, keeps_to_its_tiles, leaves_it_for, pace, ridden

_FACED = dict(zip((Gait.FACE_NORTH, Gait.FACE_EAST, Gait.FACE_SOUTH, Gait.FACE_WEST), STRAIGHT, strict=True))
_QUARTERS = {Gait.TURN_LEFT: -1, Gait.TURN_RIGHT: 1, Gait.TURN_AROUND: 2}


def take_step(world: RunningMap, me: MapEntity, step: RouteStep, place: str) -> str | None:
    """Once, whatever its `times`. Returns why it is blocked, or None. A fault names the `place`."""
    if step.go in CHANGES:
        _change(world, me, step, place)
    elif step.go in ON_THE_SPOT:
        ticks = max(1, ticks_in(step.seconds)) if step.seconds else me.step_ticks
        facing = me.facing if me.options.direction_fix else _facing_after(world, me, step.go)
        world.transaction.change(me, facing=facing, ready_at=world.transaction.tick + ticks)
    elif refusal := _move(world, me, step):
        return refusal.reason
    return None


def _nearest_party(world: RunningMap, me: MapEntity) -> OrderedPair:
    here = me.current_location
    parties = (p for p in world.transaction.parties() if p.map_id == me.map_id)
    cells = (world.map.nearest_image(p.current_location, here) for p in parties)
    return min(cells, key=here.distance, default=here)


def _facing_after(world: RunningMap, me: MapEntity, gait: Gait) -> Compass:
    if gait in _FACED:
        return _FACED[gait]
    if gait is Gait.FACE_AT_RANDOM:
        return STRAIGHT[world.transaction.chance(0, "route", 4)]
    if gait in (Gait.FACE_THE_PARTY, Gait.FACE_AWAY_FROM_THE_PARTY):
        if (party := _nearest_party(world, me)) == me.current_location:
            return me.facing
        towards = Compass.between(me.current_location, party)
        return towards if gait is Gait.FACE_THE_PARTY else towards.opposite
    quarters = _QUARTERS.get(gait, 0)
    if gait is Gait.TURN_LEFT_OR_RIGHT:
        quarters = 2 * world.transaction.chance(0, "route", 2) - 1
    return STRAIGHT[(STRAIGHT.index(me.facing.parts[0]) + quarters) % 4]


def _move(world: RunningMap, me: MapEntity, step: RouteStep) -> movement.Refusal | None:
    if step.go is Gait.JUMP:
        return _jump(world, me, step)
    if step.go is Gait.BACKWARD:
        return world.under(_without_turning(world.rules)).move(me, me.facing.opposite)
    if step.go in COMPASS_STEPS:
        direction = COMPASS_STEPS[step.go]
        if not direction.diagonal:
            return world.move(me, direction)
        _turn_if_going_backwards(world, me, direction)
        return world.under(_with_diagonals(world.rules)).move(me, direction)
    if step.go in BY_THE_PARTY:
        return _move_by_the_party(world, me, step)
    return world.move(
        me, me.facing if step.go is Gait.FORWARD else STRAIGHT[world.transaction.chance(0, "route", 4)]
    )


def _move_by_the_party(world: RunningMap, me: MapEntity, step: RouteStep) -> movement.Refusal | None:
    start, goal = me.current_location, _nearest_party(world, me)
    if start == goal and step.sidesteps:  # no way is better than another
        return None
    if step.go is Gait.AWAY_FROM_THE_PARTY:
        start, goal = goal, start
    return world.move(
        me, straight_way(world, me, start, goal) if step.sidesteps else Compass.between(start, goal)
    )


def _bump_without_turning(move: Move, refusal: movement.Refusal) -> None:
    movement.tell_of_bump(move)


@cache
def _without_turning(rules: MoveRules) -> MoveRules:
    bump = _bump_without_turning
    return replace(rules, pre_move=movement.nothing, on_target_missing=bump, on_entry_refused=bump)


def _turn_if_going_backwards(world: RunningMap, me: MapEntity, direction: Compass) -> None:
    """A diagonal step keeps to the four ways that sprites can face. One that is blocked turns too."""
    if me.facing.opposite in direction.parts and not me.options.direction_fix:
        world.transaction.change(me, facing=me.facing.opposite)


@cache
def _with_diagonals(rules: MoveRules) -> MoveRules:
    """A route may go diagonally in any game, wherever two straight steps lead."""

    def has_a_way_round(move: Move) -> str | None:
        for first, second in (move.direction.parts, move.direction.parts[::-1]):
            out = move._replace(direction=first)
            legs = out, move._replace(source=out.target, direction=second)
            if not any(rules.target_exists(leg) or rules.check_entry(leg) for leg in legs):
                return None
        return "there is no way round the corner"

    return replace(_without_turning(rules), diagonal_allowed=has_a_way_round, can_enter=movement.nothing)


def _can_land(move: Move) -> str | None:
    """Whatever lies between is jumped over, edges too."""
    project, actor, cell = move.transaction.project, move.actor, move.target
    if cell == actor.current_location:
        return None
    vehicle = ridden(project, actor)
    strays = vehicle and not keeps_to_its_tiles(project, move.map, vehicle, cell)
    if strays or not can_stand(project, move.map, cell, actor.travel_power):
        return f"it cannot stand at ({cell.x}, {cell.y})"
    return movement.someone_in_the_way(move)


def _leap(move: Move) -> None:
    """A longer jump and a slower jumper take longer."""
    transaction, actor, cell = move.transaction, move.actor, move.target
    distance = round(math.dist(actor.current_location, move.map.nearest_image(cell, actor.current_location)))
    ticks = 2 * (1 + distance + actor.step_ticks.bit_length())
    leap = Leap(transaction.tick + ticks, ticks)
    if isinstance(actor, Party):
        count = len(following_members(transaction.project, actor))
        leap = replace(leap, followers_from=follower_cells(actor, count))
        if cell != actor.current_location and leaves_it_for(transaction.project, move.map, actor, cell):
            get_off(transaction, actor)
        transaction.change(actor, trail=None)
    transaction.population.slide(actor, cell)
    transaction.change(actor, leap=leap, arrives_at=leap.lands_at, ready_at=leap.lands_at)


@cache
def _for_jumping(rules: MoveRules, lands_anywhere: bool, may_leave: bool) -> MoveRules:
    jumping = replace(rules, can_enter=_can_land, move=_leap)
    if lands_anywhere:
        exists = movement.nothing if may_leave else movement.within_the_map
        return replace(jumping, target_exists=exists, can_enter=movement.nothing)
    return jumping


def _jump(world: RunningMap, me: MapEntity, step: RouteStep) -> movement.Refusal | None:
    """To the pipeline it is a step that comes from the cell before its landing."""
    here = me.current_location
    landing = OrderedPair(here.x + step.by.x, here.y + step.by.y)
    may_leave = world.transaction.project.settings.event_rules.entities_leave_the_map
    if step.lands_anywhere and not may_leave and not world.map.contains(world.map.wrapped(landing)):
        landing = world.map.nearest_cell(landing)
    way = me.facing.parts[0] if landing == here else Compass.between(here, landing)
    jumping = world.under(_for_jumping(world.rules, step.lands_anywhere or landing == here, may_leave))
    return jumping.move(me, way, source=landing.towards(way.opposite))


def _change(world: RunningMap, me: MapEntity, step: RouteStep, place: str) -> None:
    transaction = world.transaction
    if step.go is Gait.PLACEHOLDER:
        return
    if step.go in (Gait.SOUND, Gait.SWITCH):
        _reach_out(world, me, step, place)
    elif step.go is Gait.SPEED and isinstance(me, Party):
        party = transaction.change(me, speed=step.speed)
        transaction.change(party, step_ticks=pace(transaction.project, party))
    elif step.go is Gait.SPEED:
        transaction.change(me, step_ticks=step_ticks(step.speed))
    elif step.go is Gait.LOOK:
        transaction.change(me, options=me.options.swap(tile=step.tile))
        if isinstance(me, Party):
            transaction.change(me, given_sprites=me.given_sprites.set(me.leader_id, step.sprite or ""))
        else:
            transaction.change(me, sprite=step.sprite)
    else:
        option = step.go.value
        value = (
            step.on if step.go in TOGGLES else getattr(step, "seconds" if step.go is Gait.REST else option)
        )
        transaction.change(me, options=me.options.swap(**{option: value}))


def _reach_out(world: RunningMap, me: MapEntity, step: RouteStep, place: str) -> None:
    """One whose switch or sound is gone is a fault, and the route goes on."""
    transaction = world.transaction
    kind, target = (Kind.SOUND, step.sound) if step.go is Gait.SOUND else (Kind.SWITCH, step.switch)
    if not transaction.project.has(kind, target):
        lack = "no longer exists" if target else "is not chosen"
        transaction.report(place, f"a {kind.noun} in the route of {describe(transaction, me)} {lack}")
    elif kind is Kind.SWITCH:
        transaction.set_switch(target, step.on)
    else:
        for party in transaction.parties():
            if party.map_id == me.map_id:
                transaction.seats.play_sound(party.seat, target)
