"""Which maps may lead to which, as the scripts are written."""

from collections import defaultdict
from functools import cache

from editor.analysis.prover.footprints import effects_in
from editor.analysis.prover.relevance import Relevance
from engine.commands.effects import Anything, MovesPartyAnywhere
from engine.model.search import reachable


class MapConnections:
    def __init__(self, relevance: Relevance) -> None:
        project = relevance.project
        self._onward: dict[str | None, set[str]] = defaultdict(set)  # with None for what works anywhere
        in_worlds = {key for key, each in project.maps.items() if each.world}
        for key in in_worlds:
            self._onward[key] |= in_worlds
        for holder in relevance.holders.values():
            onward = self._onward[holder.home.id if holder.home else None]
            markers = (project.find_marker(key) for each in holder.prints for key in each.markers)
            onward.update(game_map.id for game_map, _ in filter(None, markers))
            computed = effects_in(holder.prints, MovesPartyAnywhere)
            onward.update(filter(None, (each.map for each in computed)))
            if any(each.any_map for each in computed) or effects_in(holder.prints, Anything):
                onward.update(project.maps)
        self.after = cache(self._after)

    def _after(self, map_id: str) -> frozenset[str]:
        """All that the party may come to from there."""
        return frozenset(reachable([map_id, *self._onward[None]], self._onward.__getitem__))
