"""Ways of moving that a proof cannot follow. Each is given in words that can follow “since”."""

from collections.abc import Iterator

from editor.analysis.prover.footprints import effects_in
from editor.analysis.prover.relevance import Relevance
from engine.commands.effects import Relocates, ReplacesTiles
from engine.model.geometry import Compass
from engine.model.ground import can_stand
from engine.rules.entities.movement import RunningMap, climbs
from engine.rules.events.lookahead import by_action
from engine.state.game import GameState
from engine.state.transaction import Transaction


def moving_doubts(relevance: Relevance) -> Iterator[str]:
    """Of the project as it is written."""
    for holder in relevance.every.values():
        if any(each.has(ReplacesTiles) for each in holder.prints):
            yield f"“{holder.thing.label}” changes a tileset, and with it who can pass"
        for placing in effects_in(holder.prints, Relocates):
            if (moved := relevance.holders.get(placing.who or "")) and moved.automatic:
                yield f"“{moved.thing.label}” starts by itself, and is put on another map"


def lasting_changes(relevance: Relevance, state: GameState) -> Iterator[str]:
    """What routes have left behind in a state where the party is free, and that a situation does not keep."""
    options = state.party().options
    if options.through or options.direction_fix:
        yield "a route leaves the party with Through or Direction fix on"
    if not relevance.project.maps[state.party().map_id].contains(state.party().current_location):
        yield "a jump leaves the party outside the map"
    if relevance.party_strays and (name := _used_as_never_else(relevance, state)):
        yield f"a script leaves the party facing “{name}” as no walk could"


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
