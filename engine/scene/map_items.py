"""One map's layers and figures, as items of the game's draw list."""

from operator import itemgetter

from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.layers import BaseLayer, ImageLayer
from engine.model.maps import Depth, Layer, Map
from engine.model.project import Project
from engine.scene.draw import Art, Drawn, Rect
from engine.scene.figure_arts import FigureArts
from engine.scene.free_layers import FreeLayers
from engine.scene.layer_art import parallax_shift
from engine.scene.loose_tiles import is_loose
from engine.scene.placement import sprite_reach, tilesets_of
from engine.scene.projection import cells_under, zoomed_cell
from engine.scene.sight import MapSight
from engine.scene.strips import Strips
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState
from engine.state.voice import Voice

_DEPTHS = tuple(Depth)


class MapRows:
    """What is drawn of one map or several. Each entry is (where it stands, art)."""

    def __init__(self, voice: Voice) -> None:
        self.voice = voice  # for the texts on the maps
        self.backdrops: list[tuple[int, Drawn]] = []  # under every map's tiles
        self.by_depth: dict[Depth, list[tuple[int, Drawn]]] = {depth: [] for depth in _DEPTHS}

    def in_order(self) -> list[Drawn]:
        """Only what is among the actors is sorted by where it stands."""
        self.by_depth[Depth.AMONG_ACTORS].sort(key=itemgetter(0))
        return [art for group in (self.backdrops, *self.by_depth.values()) for _, art in group]


class MapItems:
    """Holds caches only."""

    def __init__(self) -> None:
        self._strips = Strips((), OrderedPair(1, 1), {})
        self._free_layers = FreeLayers()
        self._figures = FigureArts()
        self._reach: tuple[object, int] = None, 0  # with the sprites that it is of

    def add(
        self, rows: MapRows, project: Project, state: GameState, sight: MapSight, is_beside: bool = False
    ) -> None:
        """Of a map that `is_beside` the party's, images that repeat are left out: they would cover all."""
        game_map, screen, scale, camera = sight
        tilesets = tilesets_of(project, game_map)
        self._strips = self._strips.serving(tilesets, game_map.cell_size, project.assets)
        groups, self._free_layers.voice = rows.by_depth, rows.voice
        if project.sprites is not self._reach[0]:
            self._reach = project.sprites, sprite_reach(project)
        laps, milliseconds = laps_of(game_map, camera, screen, scale), state.tick * 1000 // TICKS_PER_SECOND
        for seen_from in laps:
            left, top = screen.x - seen_from.x, screen.y - seen_from.y
            size = screen.width // scale + 2, screen.height // scale + 2
            view = Rect(seen_from.x // scale, seen_from.y // scale, *size)
            is_lowest = len(laps) == 1
            for layer in game_map.art_in_game():
                is_lowest = is_lowest and isinstance(layer, ImageLayer) and layer.depth is Depth.BELOW_ACTORS
                if is_beside and isinstance(layer, ImageLayer) and (layer.repeat_across or layer.repeat_down):
                    continue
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
                    (rows.backdrops if is_lowest else groups[layer.depth]).extend(free)
            near = cells_under(game_map, view.widened((self._reach[1] + 1) * max(game_map.cell_size)))
            corner = OrderedPair(left, top)
            figures = self._figures.within(project, state, game_map, near, view, corner, scale)
            for depth, row, figure in figures:
                groups[depth].append((row, figure))

    def _tiles(
        self, game_map: Map, layer: Layer, view: Rect, corner: OrderedPair, scale: int, milliseconds: int
    ) -> list[tuple[int, Art]]:
        """Each batch, with the top of the row that it stands in. The map's corner is at that window pixel."""
        width, height = zoomed_cell(game_map, scale)
        left, top = corner.x + layer.offset.x * scale, corner.y + layer.offset.y * scale
        opacity, tint = layer.opacity, layer.tint
        painted = [
            (corner.y + y * height, Art(batch, left + x * width, top + y * height, scale, opacity, tint))
            for batch, x, y in self._strips.visible(game_map, layer, view, milliseconds)
        ]
        if not layer.drawn:
            return painted
        if is_loose(layer):
            batches = self._strips.loose.visible(game_map, layer, view, milliseconds)
            drawn = [(corner.y + y * height, Art(batch, left, top, scale, 1.0, tint)) for batch, y in batches]
        else:
            planes = layer.drawn_as_layers
            drawn = [
                art
                for each in planes
                for art in self._tiles(game_map, each, view, corner, scale, milliseconds)
            ]
        return drawn + painted


def _scrolled(game_map: Map, layer: BaseLayer, camera: OrderedPair, screen: Rect, scale: int) -> OrderedPair:
    """How far its parallax moves a layer, in the window's pixels."""
    middle = (camera.x + screen.width / 2) / scale, (camera.y + screen.height / 2) / scale
    dx, dy = parallax_shift(game_map, layer, middle)
    return OrderedPair(round(dx * scale), round(dy * scale))


def _is_drawn_already(layer: ImageLayer, lap: OrderedPair, first: OrderedPair) -> bool:
    """An image that repeats reaches over all the copies of a wrapping map that lie that way."""
    return (layer.repeat_across and lap.x != first.x) or (layer.repeat_down and lap.y != first.y)


def laps_of(game_map: Map, camera: OrderedPair, screen: Rect, scale: int) -> list[OrderedPair]:
    """The camera as seen from each copy of a wrapping map that is in view, or nearly."""

    def along(start: int, view: int, cells: int, side: int, wraps: bool) -> list[int]:
        whole, margin = cells * side * scale, 2 * side * scale
        laps = range((start - margin) // whole, (start + view + margin) // whole + 1) if wraps else range(1)
        return [start - lap * whole for lap in laps]

    across = along(camera.x, screen.width, game_map.width, game_map.cell_size.x, game_map.wraps_across)
    down = along(camera.y, screen.height, game_map.height, game_map.cell_size.y, game_map.wraps_down)
    return [OrderedPair(x, y) for y in down for x in across]
