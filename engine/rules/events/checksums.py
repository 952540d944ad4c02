"""Checksums that tell whether a seat's scripts have been at the same point before."""

import zlib
from collections.abc import Container, Iterable

from engine.commands.graph import graph_of
from engine.state.entities import MapEntity
from engine.state.game import GameState, Seat
from engine.state.threads import Thread


def checksum(*values: object) -> int:
    """Of numbers, texts and sequences of them. It is the same on every machine."""
    return zlib.crc32(ascii(values).encode())


def is_scenery(thread: Thread) -> bool:
    """Whether it cannot bear on any other script, as one that only tints the screen."""
    nodes = graph_of(thread.frames[0].block).nodes
    return not any(node.ends_the_game or node.calls or node.effects for node in nodes)


def threads_that_matter(seat: Seat, holding: Container[str]) -> list[Thread]:
    """All but the parallel ones that are scenery and whose run keys are not among `holding`."""
    parallel = (t for t in seat.parallel if t.run_key in holding or not is_scenery(t))
    return [*seat.threads, *parallel]


def position_of(thread: Thread) -> int:
    """Of the command that it has got to."""
    places = [(frame.source, frame.index) for frame in thread.frames]
    return checksum(thread.origin.owner, thread.page, places)


def route_position_of(walker: MapEntity) -> int:
    """Of how far the entity has got with the steps that a script has set it."""
    forced_route = walker.forced_route
    assert forced_route
    cell = tuple(walker.current_location) if forced_route.goal else ()
    return checksum(walker.id, sum(step.times for step in forced_route.steps), cell)


def facts_of(state: GameState, seat: int, variables: Iterable[str], threads: Iterable[Thread]) -> int:
    """Of all that can decide the course of these threads: what conditions ask about, health and chance."""
    party = state.party(seat)
    return checksum(
        sorted(state.switches),
        [state.variables.get(key) for key in variables],
        [state.random.get(f"script/{thread.origin.owner}") for thread in threads],
        (party.map_id, party.gold, party.travel_power, party.ride.vehicle if party.ride else None),
        sorted(party.items.items()),
        [(member.id, member.current_hp, member.experience, member.equipment) for member in party.members],
    )
