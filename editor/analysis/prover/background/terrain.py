"""Questions about the room that walkers have on a map."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, cached_property
from itertools import islice

from editor.analysis.prover.relevance import Relevance, blocks
from editor.analysis.walking import Steps, Traveller, ahead, steps_on
from engine.model.actors import Placement
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.scripts import AUTOMATIC, Trigger
from engine.model.search import reachable

Cells = frozenset[OrderedPair]
_SMALL = 48  # cells
_AROUND = 400  # cells that are looked at for a way round


class WalkingRoom:
    """The ground as it was drawn, with the entities that always stand in the way."""

    def __init__(self, relevance: Relevance, game_map: Map) -> None:
        self.map, self._relevance = game_map, relevance
        self._on_foot = relevance.project.settings.party.travel_power
        self._steps = cache(self._steps_for)
        standing = (actor for actor in game_map.actors if blocks(actor))
        self._walls = {actor.position for actor in standing if actor.id not in relevance.acted_on}
        self.is_a_narrows = cache(self._is_a_narrows)

    def _steps_for(self, power: int) -> Steps:
        return steps_on(self._relevance.project, self.map, Traveller(power))

    @cached_property
    def doors(self) -> set[OrderedPair]:
        """The cells that are not always open, and those where a step sets off something that matters."""
        found = set()
        for thing in self.map.paged:
            holder = self._relevance.holders.get(thing.id)
            if holder and isinstance(thing, Placement):
                stands = [page for page in thing.pages if not page.control.roams]
                if any(
                    page.is_obstacle or page.trigger not in (Trigger.ACTION, *AUTOMATIC) for page in stands
                ):
                    found.add(thing.position)
            elif holder and not holder.triggers <= {Trigger.ACTION, *AUTOMATIC}:
                found.update(cell for _, cell in holder.places)
        return found - self._walls

    @cached_property
    def gates(self) -> set[OrderedPair]:
        """Those of the doors where an entity stands."""
        return self.doors.intersection(actor.position for actor in self.map.actors)

    def beside(self, cell: OrderedPair, power: int | None = None) -> Iterator[OrderedPair]:
        """Where one step can lead. Without a travel power, it is the party's."""
        if self.map.contains(cell):
            for way, mask in self._steps(self._on_foot if power is None else power).onward.items():
                if mask[cell.y, cell.x] and (there := self.map.beside(cell, way)) not in self._walls:
                    yield there

    def flood(
        self, start: OrderedPair, power: int | None, allowed: Callable[[OrderedPair], bool], most: int | None
    ) -> list[OrderedPair]:
        """The nearest cells that can be walked to."""
        return list(islice(reachable([start], lambda cell: filter(allowed, self.beside(cell, power))), most))

    def distances(self, start: OrderedPair, goal: OrderedPair, power: int) -> dict[OrderedPair, int]:
        """In steps, of the cells that are no further than the goal."""
        found = {start: 0}
        for cell in (waiting := [start]):
            if found[cell] >= found.get(goal, len(found)) or len(found) > 10 * _AROUND:
                break
            for there in self.beside(cell, power):
                if there not in found:
                    found[there] = found[cell] + 1
                    waiting.append(there)
        return found

    def is_small_around(self, cell: OrderedPair) -> bool:
        """Whether so few cells can be walked to from it that each can be tried."""
        return len(self.flood(cell, None, lambda _: True, _SMALL + 1)) <= _SMALL

    def is_bypassed(self, cells: Cells) -> bool:
        """Whether the party can get from each side of these cells to each other without them."""
        sides = {there for cell in cells for there in self.beside(cell)} - cells
        if len(sides) < 2:
            return True
        left = set(sides)
        start = next((cell for cell in sorted(sides) if cell not in self.doors), min(sides))

        def onward(cell: OrderedPair) -> Iterable[OrderedPair]:
            return () if cell in self.doors else (there for there in self.beside(cell) if there not in cells)

        for cell in islice(reachable([start], onward), _AROUND + 4 * len(cells)):
            left.discard(cell)
            if not left:
                return True
        return False

    def _is_a_narrows(self, cell: OrderedPair) -> bool:
        return cell in self.doors or not self.is_bypassed(frozenset([cell]))

    def is_a_passing_place(self, cell: OrderedPair) -> bool:
        """Whether the party can walk round someone who stands there."""
        return len(list(self.beside(cell))) > 1 and not self.is_a_narrows(cell)

    def is_a_fork(self, cell: OrderedPair, among: Container[OrderedPair]) -> bool:
        """Whether two can change places there, by one of them stepping aside."""
        return sum(there in among for there in self.beside(cell)) > 2

    def has_ledges(self, power: int) -> bool:
        """Whether a step between two cells that can be walked on cannot be taken back."""
        onward = self._steps(power).onward
        entered = sum(ahead(self.map, mask, way.opposite) for way, mask in onward.items()) > 0
        returns = {way: ahead(self.map, onward[way.opposite], way) for way in onward}
        return any((mask & entered & ~returns[way]).any() for way, mask in onward.items())

    def is_needed(self, cells: Cells, but: str) -> bool:
        """Whether the party may arrive on one of them, or need one to get at something other than `but`."""
        start = self._relevance.project.settings.start
        arrivals = [marker.position for marker in self.map.markers]
        arrivals += [start.position] if start and start.map == self.map.id else []
        if not cells.isdisjoint(arrivals):
            return True
        for thing in self.map.paged:
            holder = self._relevance.holders.get(thing.id)
            is_sought = holder and holder.id != but and not holder.triggers <= set(AUTOMATIC)
            places = (place for _, place in holder.places) if holder and is_sought else ()
            if any(cell.distance(place) <= 2 for place in places for cell in cells):
                return True
        edges = (0, self.map.width - 1), (0, self.map.height - 1)
        return bool(self.map.world) and any(cell.x in edges[0] or cell.y in edges[1] for cell in cells)
