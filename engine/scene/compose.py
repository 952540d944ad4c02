"""Puts one seat's view of the game together."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from engine.model.altering import altered
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.layers import BaseLayer, ImageLayer
from engine.model.maps import Depth, Layer, Map
from engine.model.project import Project
from engine.rules.modes import mode_of
from engine.scene.atmosphere import AtmosphereScene
from engine.scene.draw import Art, Box, DrawList, Drawn, Rect
from engine.scene.figure_arts import FigureArts
from engine.scene.free_layers import FreeLayers
from engine.scene.hud import Hud, hud_scale
from engine.scene.interface import covers_the_map, draw_interface
from engine.scene.layer_art import parallax_shift
from engine.scene.placement import sprite_reach, tilesets_of
from engine.scene.projection import cell_holding, cells_under, zoomed_cell
from engine.scene.sight import MapSight
from engine.scene.slots import PICTURE, SavedGamePictures
from engine.scene.stage import draw_stage, shake_of
from engine.scene.strips import Strips
from engine.state.entities import TICKS_PER_SECOND, Balloon, Party
from engine.state.game import GameState
from engine.state.hints import USUAL_HINTS, ControlHints
from engine.state.positions import camera_of, position_of
from engine.state.transaction import Transaction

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
    """How a party's map lies in a window."""

    map: Map
    screen: Rect
    scale: int
    camera: OrderedPair  # the screen's corner, in scaled pixels from the map's

    def cell_under(self, pixel: OrderedPair) -> OrderedPair:
        """It may lie off the map, also where that wraps."""
        x, y = pixel.x - self.screen.x + self.camera.x, pixel.y - self.screen.y + self.camera.y
        return cell_holding(self.map.cell_size, x // self.scale, y // self.scale)

    def corners(self) -> list[OrderedPair]:
        """The window pixel of the map's corner, for each copy of it that is in view."""
        laps = _laps(self.map, self.camera, self.screen, self.scale)
        return [OrderedPair(self.screen.x - lap.x, self.screen.y - lap.y) for lap in laps]


def framing_of(project: Project, state: GameState, window: OrderedPair, seat: int = 0) -> Framing:
    party = state.party(seat)
    game_map = project.maps[party.map_id]
    screen, scale = _fitted(project, game_map, window)
    return Framing(game_map, screen, scale, _camera(state, game_map, party, screen, scale))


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
    return screen.moved(*_camera(state, game_map, party, screen, 1))


class Scene:
    """Holds caches only: the same arguments always give the same picture."""

    def __init__(self) -> None:
        self._strips = Strips((), OrderedPair(1, 1), {})
        self._free_layers = FreeLayers()
        self._figures = FigureArts()
        self._atmosphere = AtmosphereScene()
        self._saved_games = SavedGamePictures()
        self._reach: tuple[object, int] = None, 0  # with the sprites that it is of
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
        self._free_layers.voice = hud.voice

        ground = Box(screen, game_map.background or _VOID)
        items: list[Drawn] = [ground]
        if saved := self._saved_games.on_show(authored, state, seat):
            items, hud.shows_saved_game = self._picture_of(authored, saved, hud.placed(PICTURE), window), True
        elif not covers_the_map(own):
            camera = camera or _camera(state, game_map, party, screen, scale)
            shaken = OrderedPair(camera.x + hud.pixels(shake_of(own.stage, state.tick)), camera.y)
            sight = MapSight(game_map, screen, scale, shaken)
            items = self._atmosphere.around(
                ground, self._world(project, state, sight), project, state, sight, seat
            )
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
        project, party = altered(project, saved.alterations), saved.party()
        game_map = self._as_seen(project, saved, party.map_id)
        scale = -(-_fitted(project, game_map, window)[1] // 2)
        camera = _camera(saved, game_map, party, frame, scale)
        ground, sight = Box(frame, game_map.background or _VOID), MapSight(game_map, frame, scale, camera)
        return self._atmosphere.around(ground, self._world(project, saved, sight), project, saved, sight, 0)

    def _world(self, project: Project, state: GameState, sight: MapSight) -> list[Drawn]:
        game_map, screen, scale, camera = sight
        tilesets = tilesets_of(project, game_map)
        self._strips = self._strips.serving(tilesets, game_map.cell_size, project.assets)
        # Each entry is (where it stands, art); only what is among the actors is sorted by that.
        groups: dict[Depth, list[tuple[int, Drawn]]] = {depth: [] for depth in Depth}
        if project.sprites is not self._reach[0]:
            self._reach = project.sprites, sprite_reach(project)
        laps, milliseconds = _laps(game_map, camera, screen, scale), state.tick * 1000 // TICKS_PER_SECOND
        for seen_from in laps:
            left, top = screen.x - seen_from.x, screen.y - seen_from.y
            size = screen.width // scale + 2, screen.height // scale + 2
            view = Rect(seen_from.x // scale, seen_from.y // scale, *size)
            for layer in game_map.art_in_game():
                dx, dy = (
                    _scrolled(game_map, layer, seen_from, screen, scale) if layer.has_parallax else ORIGIN
                )
                seen = view.moved(-dx // scale, -dy // scale).widened(1) if dx or dy else view
                corner = OrderedPair(left + dx, top + dy)
                if isinstance(layer, Layer):
                    groups[layer.depth] += self._tiles(game_map, layer, seen, corner, scale, milliseconds)
                elif not (isinstance(layer, ImageLayer) and _is_drawn_already(layer, seen_from, laps[0])):
                    free = self._free_layers.items(
                        project, game_map, layer, seen, corner, scale, milliseconds
                    )
                    groups[layer.depth] += free
            near = cells_under(game_map, view.widened((self._reach[1] + 1) * max(game_map.cell_size)))
            corner = OrderedPair(left, top)
            figures = self._figures.within(project, state, game_map, near, view, corner, scale)
            for depth, row, figure in figures:
                groups[depth].append((row, figure))
        groups[Depth.AMONG_ACTORS].sort(key=itemgetter(0))
        return [art for group in groups.values() for _, art in group]

    def _tiles(
        self, game_map: Map, layer: Layer, view: Rect, corner: OrderedPair, scale: int, milliseconds: int
    ) -> list[tuple[int, Art]]:
        """Each batch, with the top of the row that it stands in. The map's corner is at that window pixel."""
        width, height = zoomed_cell(game_map, scale)
        left, top = corner.x + layer.offset.x * scale, corner.y + layer.offset.y * scale
        opacity, tint = layer.opacity, layer.tint
        return [
            (corner.y + y * height, Art(batch, left + x * width, top + y * height, scale, opacity, tint))
            for batch, x, y in self._strips.visible(game_map, layer, view, milliseconds)
        ]


def _scrolled(game_map: Map, layer: BaseLayer, camera: OrderedPair, screen: Rect, scale: int) -> OrderedPair:
    """How far its parallax moves a layer, in the window's pixels."""
    middle = (camera.x + screen.width / 2) / scale, (camera.y + screen.height / 2) / scale
    dx, dy = parallax_shift(game_map, layer, middle)
    return OrderedPair(round(dx * scale), round(dy * scale))


def _is_drawn_already(layer: ImageLayer, lap: OrderedPair, first: OrderedPair) -> bool:
    """An image that repeats reaches over all the copies of a wrapping map that lie that way."""
    return (layer.repeat_across and lap.x != first.x) or (layer.repeat_down and lap.y != first.y)


def _laps(game_map: Map, camera: OrderedPair, screen: Rect, scale: int) -> list[OrderedPair]:
    """The camera as seen from each copy of a wrapping map that is in view, or nearly."""

    def along(start: int, view: int, cells: int, side: int, wraps: bool) -> list[int]:
        whole, margin = cells * side * scale, 2 * side * scale
        laps = range((start - margin) // whole, (start + view + margin) // whole + 1) if wraps else range(1)
        return [start - lap * whole for lap in laps]

    across = along(camera.x, screen.width, game_map.width, game_map.cell_size.x, game_map.wraps_across)
    down = along(camera.y, screen.height, game_map.height, game_map.cell_size.y, game_map.wraps_down)
    return [OrderedPair(x, y) for y in down for x in across]


def _balloons(
    state: GameState, game_map: Map, camera: OrderedPair, screen: Rect, scale: int
) -> Iterator[tuple[Balloon, Rect]]:
    """Each balloon, with its cell on screen."""
    for actor in state.entities.values():
        if actor.balloon and actor.balloon.until > state.tick and actor.map_id == game_map.id:
            x, y = position_of(actor, game_map, state.tick, scale)
            for seen_from in _laps(game_map, camera, screen, scale):
                cell = Rect(x, y, *zoomed_cell(game_map, scale))
                yield actor.balloon, cell.moved(screen.x - seen_from.x, screen.y - seen_from.y)


def _camera(state: GameState, game_map: Map, party: Party, screen: Rect, scale: int) -> OrderedPair:
    """Follows the party up to the map's edge, or past it to stay below a panel. A small map is centred."""
    stage = state.seats[party.seat].stage
    camera = camera_of(party, stage, game_map, state.tick, (screen.width, screen.height), scale)
    panel = mode_of(state).panel_height * hud_scale(screen)
    if not panel or stage.pan.at(state.tick)[1]:
        return camera
    return OrderedPair(camera.x, min(camera.y, position_of(party, game_map, state.tick, scale).y - panel))
