"""Puts one seat's view of the game together."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.model.altering import altered
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.worlds import MapArea, joined_to
from engine.rules.modes import mode_of
from engine.scene.atmosphere import AtmosphereScene
from engine.scene.draw import Box, DrawList, Drawn, Rect
from engine.scene.hud import Hud, hud_scale
from engine.scene.interface import covers_the_map, draw_interface
from engine.scene.map_items import MapItems, MapRows, laps_of
from engine.scene.projection import cell_holding, in_pixels, zoomed_cell
from engine.scene.sight import MapSight
from engine.scene.slots import PICTURE, SavedGamePictures
from engine.scene.stage import draw_stage, shake_of
from engine.scene.world_items import WorldItems
from engine.state.entities import Balloon, Party
from engine.state.game import GameState
from engine.state.hints import USUAL_HINTS, ControlHints
from engine.state.positions import camera_of, position_of
from engine.state.transaction import Transaction
from engine.state.voice import Voice

_VOID = "#14121c"


def screen_size(project: Project, game_map: Map) -> OrderedPair:
    """In the map's pixels."""
    return project.settings.screen_size(game_map.cell_size)


def _fitted(project: Project, game_map: Map, window: OrderedPair) -> tuple[Rect, int]:
    full = screen_size(project, game_map)
    scale = max(1, min(window.x // full.x, window.y // full.y))
    width, height = min(window.x, full.x * scale), min(window.y, full.y * scale)
    return Rect((window.x - width) // 2, (window.y - height) // 2, width, height), scale


class Framing(NamedTuple):
    """How a party's map, or one that is joined to it, lies in a window."""

    map: Map
    screen: Rect
    scale: int
    camera: OrderedPair  # the screen's corner, in scaled pixels from the map's
    beside: OrderedPair = ORIGIN  # the map's corner, in scaled pixels from that of the party's

    @property
    def partys_camera(self) -> OrderedPair:
        """As `Scene.compose` takes it."""
        return OrderedPair(self.camera.x + self.beside.x, self.camera.y + self.beside.y)

    def of_map_under(self, project: Project, pixel: OrderedPair) -> "Framing":
        """That of the joined map which shows there. Itself, if that is its own or there is none."""
        x, y = cell = self.cell_under(pixel)
        joined = None if self.map.contains(cell) else joined_to(project, self.map)
        found = joined.within(self.map.id, MapArea(x, y, x + 1, y + 1)) if joined else []
        if not found:
            return self
        corner = in_pixels(OrderedPair(*zoomed_cell(self.map, self.scale)), found[0].corner)
        camera = OrderedPair(self.camera.x - corner.x, self.camera.y - corner.y)
        return Framing(project.maps[found[0].map_id], self.screen, self.scale, camera, corner)

    def cell_under(self, pixel: OrderedPair) -> OrderedPair:
        """It may lie off the map, also where that wraps."""
        x, y = pixel.x - self.screen.x + self.camera.x, pixel.y - self.screen.y + self.camera.y
        return cell_holding(self.map.cell_size, x // self.scale, y // self.scale)

    def corners(self) -> list[OrderedPair]:
        """The window pixel of the map's corner, for each copy of it that is in view."""
        laps = laps_of(self.map, self.camera, self.screen, self.scale)
        return [OrderedPair(self.screen.x - lap.x, self.screen.y - lap.y) for lap in laps]


def framing_of(project: Project, state: GameState, window: OrderedPair, seat: int = 0) -> Framing:
    party = state.party(seat)
    game_map = project.maps[party.map_id]
    screen, scale = _fitted(project, game_map, window)
    return Framing(game_map, screen, scale, _camera(project, state, game_map, party, screen, scale))


def cell_at(
    project: Project, state: GameState, window: OrderedPair, pixel: OrderedPair, seat: int = 0
) -> OrderedPair | None:
    """Of the party's map, where that shows at a pixel of the window."""
    framing = framing_of(project, state, window, seat)
    game_map = framing.map
    cell = game_map.wrapped(framing.cell_under(pixel))
    shown = framing.screen.holds(pixel) and not covers_the_map(state.seats[seat])
    return cell if shown and game_map.contains(cell) else None


def camera_frame(project: Project, state: GameState, seat: int = 0) -> Rect:
    """What the seat's screen shows of its party's map, in that map's pixels."""
    party = state.party(seat)
    game_map = project.maps[party.map_id]
    screen = Rect(0, 0, *screen_size(project, game_map))
    return screen.moved(*_camera(project, state, game_map, party, screen, 1))


class Scene:
    """Holds caches only: the same arguments always give the same picture."""

    _voice: Voice  # of the seat that is being drawn

    def __init__(self) -> None:
        self._map_items = MapItems()
        self._world_items = WorldItems()
        self._atmosphere = AtmosphereScene()
        self._saved_games = SavedGamePictures()
        self._retiled: tuple[Map, Map] | None = None  # a map, and the same with other tilesets

    def compose(
        self,
        project: Project,
        state: GameState,
        window: OrderedPair,
        seat: int = 0,
        player: int = 0,
        camera: OrderedPair | None = None,
        hints: ControlHints = USUAL_HINTS,
        has_autosaved: bool = False,
    ) -> DrawList:
        """The game at the largest whole scale that fits. A window too small even for 1 shows less of it.

        The `player` who looks at it may be watching another `seat`. A `camera` holds the view there.
        """
        authored, project = project, altered(project, state.alterations)
        party, own = state.party(seat), state.seats[seat]
        game_map = self._as_seen(project, state, party.map_id)
        screen, scale = _fitted(project, game_map, window)
        hud = Hud(Transaction(authored, state), seat, screen)
        hud.hints, hud.has_autosaved = hints, has_autosaved
        self._voice = hud.voice

        ground = Box(screen, game_map.background or _VOID)
        items: list[Drawn] = [ground]
        if saved := self._saved_games.on_show(authored, state, seat):
            items, hud.shows_saved_game = self._picture_of(authored, saved, hud.placed(PICTURE), window), True
        elif not covers_the_map(own):
            camera = camera or _camera(project, state, game_map, party, screen, scale)
            shaken = OrderedPair(camera.x + hud.pixels(shake_of(own.stage, state.tick)), camera.y)
            sight = MapSight(game_map, screen, scale, shaken)
            items = self._surroundings(ground, authored, state, sight, seat)
            x, y = position_of(party, game_map, state.tick, scale)
            size = zoomed_cell(game_map, scale)
            hud.party_shown = Rect(screen.x + x - camera.x, screen.y + y - camera.y, *size)
            draw_stage(hud, own.stage, party, _balloons(state, game_map, shaken, screen, scale), scale)
        draw_interface(hud, own, player, scale)
        return DrawList(screen, items + hud.items, hud.hotspots)

    def _as_seen(self, project: Project, state: GameState, map_id: str) -> Map:
        """With the tilesets that scripts have put in place of its own. It is kept, for the caches' sake."""
        game_map, swaps = project.maps[map_id], state.scenery.tilesets.get(map_id)
        if not swaps:
            return game_map
        slots = tuple(swaps[key] if swaps.get(key) in project.tilesets else key for key in game_map.tilesets)
        if not (self._retiled and self._retiled[0] is game_map and self._retiled[1].tilesets == slots):
            self._retiled = game_map, game_map.swap(tilesets=slots)
        return self._retiled[1]

    def _picture_of(
        self, project: Project, saved: GameState, frame: Rect, window: OrderedPair
    ) -> list[Drawn]:
        """The party's surroundings in a saved game, at half the size if that is possible. They overhang."""
        authored, project, party = project, altered(project, saved.alterations), saved.party()
        game_map = self._as_seen(project, saved, party.map_id)
        scale = -(-_fitted(project, game_map, window)[1] // 2)
        camera = _camera(project, saved, game_map, party, frame, scale)
        ground, sight = Box(frame, game_map.background or _VOID), MapSight(game_map, frame, scale, camera)
        return self._surroundings(ground, authored, saved, sight, 0)

    def _surroundings(
        self, ground: Box, authored: Project, state: GameState, sight: MapSight, seat: int
    ) -> list[Drawn]:
        """The map in its atmosphere, with those in sight that are joined to it."""
        project, rows = altered(authored, state.alterations), MapRows(self._voice)
        joined = joined_to(project, sight.map) if sight.map.world else None
        if joined is None:
            self._map_items.add(rows, project, state, sight)
            return self._atmosphere.around(ground, rows.in_order(), project, state, sight, seat)
        glows = self._world_items.add(rows, authored, state, sight, seat, joined)
        return self._atmosphere.around(ground, rows.in_order(), project, state, sight, seat, glows)


def _balloons(
    state: GameState, game_map: Map, camera: OrderedPair, screen: Rect, scale: int
) -> Iterator[tuple[Balloon, Rect]]:
    """Each balloon, with its cell on screen."""
    for actor in state.entities.values():
        if actor.balloon and actor.balloon.until > state.tick and actor.map_id == game_map.id:
            x, y = position_of(actor, game_map, state.tick, scale)
            for seen_from in laps_of(game_map, camera, screen, scale):
                cell = Rect(x, y, *zoomed_cell(game_map, scale))
                yield actor.balloon, cell.moved(screen.x - seen_from.x, screen.y - seen_from.y)


def _camera(
    project: Project, state: GameState, game_map: Map, party: Party, screen: Rect, scale: int
) -> OrderedPair:
    """Follows the party up to the map's edge, or past it to stay below a panel. A small map is centred."""
    stage = state.seats[party.seat].stage
    camera = camera_of(project, party, stage, game_map, state.tick, (screen.width, screen.height), scale)
    panel = mode_of(state).panel_height * hud_scale(screen)
    if not panel or stage.pan.at(state.tick)[1]:
        return camera
    return OrderedPair(camera.x, min(camera.y, position_of(party, game_map, state.tick, scale).y - panel))
