"""Ways of moving that a proof cannot follow. Each is given in words that can follow “since”."""

from collections.abc import Iterator

from editor.analysis.prover.footprints import effects_in
from editor.analysis.prover.relevance import Relevance
from engine.commands.effects import Relocates, ReplacesTiles
from engine.state.game import GameState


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
