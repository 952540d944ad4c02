"""The party's map and those in sight that are joined to it, as items of the game's draw list."""

from collections.abc import Callable
from operator import is_

from engine.model.altering import altered
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.worlds import JoinedMaps, MapArea
from engine.rules.entities.crossing import as_on_arrival
from engine.scene.atmosphere import AtmosphereScene
from engine.scene.draw import Box, Glow, Rect
from engine.scene.map_items import MapItems, MapRows
from engine.scene.projection import cells_under, zoomed_cell
from engine.scene.sight import MapSight
from engine.state.copying import changed
from engine.state.entities import MapEntity
from engine.state.game import GameState
from engine.state.transaction import Transaction

_OVERHANG = 4  # cells by which a map's art may reach past its edge, and still be seen
_OFF_THE_MAP = OrderedPair(-1, -1)


class _MapInSight:
    """Holds caches only."""

    def __init__(self) -> None:
        self.items, self.lights = MapItems(), AtmosphereScene()
        self._facts: tuple[object, ...] = ()
        self._waiting = FrozenMap[str, MapEntity]()

    def with_its_entities(self, project: Project, state: GameState, seat: int, map_id: str) -> GameState:
        """Those of a map that no party is on stand still, where the party would find them."""
        if map_id in state.running_maps:
            return state
        party = state.party(seat)
        facts = (
            project,
            state.switches,
            state.variables,
            state.texts,
            state.parked,
            party.items,
            party.members,
        )
        facts_now = (*facts, party.ride, party.gold, party.travel_power)
        if not (self._facts and all(map(is_, facts_now, self._facts))):
            draft = as_on_arrival(Transaction(project, state), seat, map_id, _OFF_THE_MAP)
            placed = (each for each in draft.entities() if each.map_id == map_id and each.placement)
            self._facts, self._waiting = facts_now, FrozenMap({each.id: each for each in placed})
        parties = map(state.party, range(len(state.seats)))
        return changed(state, entities=self._waiting.merged({each.id: each for each in parties}))


class WorldItems:
    """Holds caches only, and only of the maps in sight."""

    def __init__(self) -> None:
        self._in_sight: dict[str, _MapInSight] = {}

    def add(
        self,
        rows: MapRows,
        authored: Project,
        state: GameState,
        sight: MapSight,
        seat: int,
        joined: JoinedMaps,
    ) -> Callable[[], list[Glow]]:
        """Returns what gives the lights of the other maps."""
        project, (own, screen, scale, camera) = altered(authored, state.alterations), sight
        cells = cells_under(own, sight.area_from(sight.corners(0)[0])).widened(_OVERHANG)
        neighbours = joined.within(own.id, MapArea(cells.x, cells.y, cells.right, cells.bottom))
        keys = own.id, *(each.map_id for each in neighbours)
        self._in_sight = {key: self._in_sight.get(key) or _MapInSight() for key in keys}
        (width, height), shown = zoomed_cell(own, scale), []
        for key, corner in neighbours:
            game_map, kept = project.maps[key], self._in_sight[key]
            seen_from = OrderedPair(camera.x - corner.x * width, camera.y - corner.y * height)
            x, y = screen.x - seen_from.x, screen.y - seen_from.y
            paper = Rect(x, y, game_map.width * width, game_map.height * height).clipped(screen)
            if paper and game_map.background and game_map.background != own.background:
                rows.backdrops.append((0, Box(paper, game_map.background)))
            there = kept.with_its_entities(authored, state, seat, key)
            shown.append((kept, there, MapSight(game_map, screen, scale, seen_from)))
        for kept, there, beside in shown:
            kept.items.add(rows, project, there, beside, is_beside=True)
        self._in_sight[own.id].items.add(rows, project, state, sight)
        return lambda: [
            glow for kept, there, beside in shown for glow in kept.lights.glows(project, there, beside)
        ]
