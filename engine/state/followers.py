"""The members who walk behind the leader. They are only seen, and neither block nor are blocked."""

from engine.model.characters import Character
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.state.entities import MapEntity, Party, Trail


def following_members(project: Project, party: Party) -> tuple[Character, ...]:
    """Nobody follows a vehicle."""
    setup = project.settings.party
    shown = setup.followers if party.followers_shown is None else party.followers_shown
    return party.members[1 : 1 + setup.most_followers] if shown and not party.ride else ()


def _trail_of(party: Party) -> Trail:
    """One that does not lead to the party was left by a transfer or an edit, which gathers everyone."""
    trail = party.trail
    if trail and trail.map_id == party.map_id and trail.cells[:1] == (party.current_location,):
        return trail
    return Trail(party.map_id, (party.current_location,))


def trail_after_step(party: Party, cell: OrderedPair, count: int, tick: int) -> Trail:
    """For `count` followers, as the party sets out for that cell."""
    trail = _trail_of(party)
    cells = (cell, *trail.cells)[: 2 * count + 2]
    return Trail(party.map_id, cells, max(trail.settles_at, tick) + party.step_ticks)


def gathered_trail(party: Party, count: int, tick: int) -> Trail:
    """Each of `count` followers walks on until they are on the leader's cell."""
    trail, here = _trail_of(party), party.current_location
    steps = sum(_cell_at(trail, n) != here for n in range(1, count + 1))
    cells = (*[here] * steps, *trail.cells)
    if any(_cell_at(Trail(party.map_id, cells), n) != here for n in range(1, count + 1)):
        steps, cells = count, (*[here] * count, *trail.cells)  # the trail crosses the leader's cell
    settles_at = max(trail.settles_at, tick) + steps * party.step_ticks
    return Trail(party.map_id, cells[: 2 * count + 2], settles_at)


def follower_cells(party: Party, count: int) -> tuple[OrderedPair, ...]:
    """Where each of them comes to stand."""
    trail = _trail_of(party)
    return tuple(_cell_at(trail, number) for number in range(1, count + 1))


def _cell_at(trail: Trail, index: int) -> OrderedPair:
    return trail.cells[min(index, len(trail.cells) - 1)]


def followers_of(project: Project, game_map: Map, party: Party, tick: int) -> list[MapEntity]:
    """As entities to draw at that tick, the nearest first. They are in no state."""
    members = following_members(project, party)
    if not members:
        return []
    trail, found = _trail_of(party), []
    steps_behind, ticks_left = divmod(max(0, trail.settles_at - tick), party.step_ticks)
    leap = party.leap if party.is_in_the_air(tick) else None
    for number, member in enumerate(members, 1):
        index = number + steps_behind
        cell, before = _cell_at(trail, index), _cell_at(trail, index + 1)
        arrives_at, facing = tick + ticks_left, party.facing
        if leap:
            before = leap.followers_from[number - 1] if number <= len(leap.followers_from) else cell
            arrives_at = party.arrives_at
        elif before == cell:
            arrives_at = tick
        elif not party.options.direction_fix:
            facing = Compass.between(game_map.nearest_image(before, cell), cell)
        follower = MapEntity(
            id=f"{party.id}/{member.id}",
            map_id=party.map_id,
            current_location=cell,
            last_location=before,
            control=party.control,
            facing=facing,
            sprite=party.given_sprites.get(member.id, member.sprite),
            options=party.options.swap(tile=None) if party.options.tile else party.options,
            step_ticks=party.step_ticks,
            steps_taken=party.steps_taken - steps_behind,
            arrives_at=arrives_at,
            leap=leap,
        )
        found.append(follower)
    return found
