"""The cells to which scripts may bring an entity."""

from collections import defaultdict
from collections.abc import Callable

from editor.analysis.prover.background.terrain import Cells, WalkingRoom
from editor.analysis.prover.footprints import SELF, effects_in
from editor.analysis.prover.relevance import Relevance
from engine.commands.effects import ActsOnEntity, MovesEntity, Spawns, Walks
from engine.model.actors import Placement
from engine.model.geometry import OrderedPair
from engine.model.routes import COMPASS_STEPS, Gait

_MOST_CELLS = 150


class Reaches:
    def __init__(self, relevance: Relevance, terrain: Callable[[str], WalkingRoom]) -> None:
        self._relevance, self._terrain = relevance, terrain
        self._moves: dict[str, list[ActsOnEntity]] = defaultdict(list)
        for holder in relevance.every.values():
            for move in (*effects_in(holder.prints, MovesEntity), *effects_in(holder.prints, Spawns)):
                if not (isinstance(move, Walks) and move.steps) or any(step.moves for step in move.steps):
                    self._moves[holder.named(move.who or SELF)].append(move)
        self._known: dict[str, Cells | None] = {}

    @property
    def moved(self) -> list[str]:
        """The entities that any script has walk or puts elsewhere."""
        every = self._relevance.every
        return [key for key in self._moves if key in every and isinstance(every[key].thing, Placement)]

    def of(self, key: str) -> Cells | None:
        """For one of the `moved`. None if that may be nearly anywhere."""
        if key not in self._known:
            self._known[key] = self._found(key)
        return self._known[key]

    def _found(self, key: str) -> Cells | None:
        holder, moves = self._relevance.every[key], self._moves[key]
        assert holder.home and isinstance(holder.thing, Placement)
        terrain, pages = self._terrain(holder.home.id), holder.thing.pages
        walks = [each for each in moves if isinstance(each, Walks)]
        steps = [step for walk in walks for step in walk.steps if step.moves]
        passes = holder.may_go_through or any(page.options.through or not page.solid for page in pages)
        power = max(page.travel_power for page in pages)

        def is_open(cell: OrderedPair, there: OrderedPair) -> bool:
            return terrain.map.contains(there) and (passes or there in terrain.beside(cell, power))

        is_fixed = all(walk.steps for walk in walks) and all(step.go in COMPASS_STEPS for step in steps)
        if not is_fixed or len(walks) < len(moves) or any(page.control.roams for page in pages):
            is_walked = not passes and len(walks) == len(moves) and all(s.go is not Gait.JUMP for s in steps)
            if is_walked:
                cells = terrain.flood(holder.thing.position, power, lambda _: True, _MOST_CELLS + 1)
            else:
                width, count = terrain.map.width, min(terrain.map.width * terrain.map.height, _MOST_CELLS + 1)
                cells = [OrderedPair(number % width, number // width) for number in range(count)]
            return frozenset(cells) if len(cells) <= _MOST_CELLS else None
        routes = {
            tuple(
                way for step in walk.steps if step.moves for way in COMPASS_STEPS[step.go].parts * step.count
            )
            for walk in walks
        }
        # A route may stop anywhere, or pass over a step that someone is in the way of.
        found = {holder.thing.position: None}
        for start in (waiting := list(found)):
            for ways in routes:
                cells = [start]
                for way in ways:
                    ahead = ((cell, terrain.map.beside(cell, way)) for cell in cells)
                    cells += [there for cell, there in ahead if there not in cells and is_open(cell, there)]
                waiting += (cell for cell in cells if cell not in found)
                found |= dict.fromkeys(cells)
                if len(found) > _MOST_CELLS:
                    return None
        return frozenset(found)
