"""Turns the entities in view into items of the draw list. A crowd makes this the dearest part of a frame."""

from functools import lru_cache
from operator import itemgetter

from engine.model.entity_options import EntityOptions
from engine.model.geometry import OrderedPair
from engine.model.maps import Depth, Map
from engine.model.project import Project
from engine.scene.draw import Art, Batch, Box, Image, Rect
from engine.scene.figures import actors_on, parts_of, pose_of, with_followers
from engine.scene.looks import has_ladders_or_bushes
from engine.state.entities import MapEntity, Party
from engine.state.game import GameState
from engine.state.positions import height_of, position_of
from engine.state.rides import is_flying

_KEPT_POSES = 4096
_SHADOW = "#50000000"
_DEPTHS = {depth.value: depth for depth in Depth}
_single = lru_cache(512)(Batch.of)
_Parts = list[tuple[Batch, float]]  # with their opacities
_Figure = tuple[Depth, int, Art | Image | Box]


class FigureArts:
    """Keeps the batches of each pose, for as long as the project and the map are the same."""

    def __init__(self) -> None:
        self._of: tuple[Project, Map] | None = None
        # A key holds the identity of the options, which the entry keeps alive.
        self._poses: dict[object, tuple[EntityOptions, _Parts]] = {}
        # Most of a crowd stands still. By id: each who did so in the last frame, and what was drawn of them.
        self._standing: dict[str, tuple[MapEntity, _Parts, list[_Figure]]] = {}
        self._view: tuple[Rect, OrderedPair, int] | None = None

    def within(
        self,
        project: Project,
        state: GameState,
        game_map: Map,
        cells: Rect,
        view: Rect,
        corner: OrderedPair,
        scale: int,
    ) -> list[_Figure]:
        """Of those on the `cells` who show in the `view`, which is in map pixels, from north to south.

        Each comes with its depth, and the top of the row that it stands in. The map's corner is at `corner`.
        """
        is_current = self._of and self._of[0] is project and self._of[1] is game_map
        if not is_current or len(self._poses) > _KEPT_POSES:
            self._of, self._poses, self._standing = (project, game_map), {}, {}
        found: list[_Figure] = []
        tick, by_cell = state.tick, has_ladders_or_bushes(project, game_map)
        (corner_x, corner_y), left, top, right, bottom = corner, view.x, view.y, view.right, view.bottom
        is_same_view, self._view = self._view == (view, corner, scale), (view, corner, scale)
        before, self._standing = self._standing, {}
        standing = self._standing
        for actor in with_followers(project, game_map, actors_on(project, state, game_map, cells), tick):
            known, stands = before.get(actor.id), actor.arrives_at <= tick
            if known and known[0] is actor and stands:
                if is_same_view:
                    standing[actor.id] = known
                    found += known[2]
                    continue
                parts = known[1]
            else:
                parts = self._parts(project, game_map, actor, tick, by_cell)
            (x, y), options = position_of(actor, game_map, tick, scale), actor.options
            own: list[_Figure] = []
            lifted = y - height_of(actor, game_map, tick, scale) if actor.leap else y
            depth = _DEPTHS[options.depth]
            if type(actor) is Party and is_flying(project, actor):
                cell = Rect(corner_x + x, corner_y + y, *(side * scale for side in game_map.cell_size))
                depth, lifted = Depth.ABOVE_ACTORS, lifted - game_map.cell_size.y // 2 * scale
                own += [(depth, cell.y, box) for box in _shadow_on(cell) if parts]
            for batch, opacity in parts:
                dx, dy, width, height = batch.bounds
                if left - width < x // scale + dx < right and top - height < lifted // scale + dy < bottom:
                    art = Art(batch, corner_x + x, corner_y + lifted, scale, opacity)
                    drawn = art if options.blend == "normal" else _blended(art, options)
                    own.append((depth, corner_y + y, drawn))
            found += own
            if stands and not (options.stepping_animation or options.tile):
                standing[actor.id] = actor, parts, own
        found.sort(key=itemgetter(1))
        return found

    def _parts(self, project: Project, game_map: Map, actor: MapEntity, tick: int, by_cell: bool) -> _Parts:
        options = actor.options
        key = pose_of(project, game_map, actor, tick, by_cell), actor.facing, id(options)
        if known := self._poses.get(key):
            return known[1]
        parts = [
            (_single(blit), opacity) for blit, opacity in parts_of(project, game_map, actor, tick, by_cell)
        ]
        if not options.tile:  # which may be animated
            self._poses[key] = options, parts
        return parts


def _shadow_on(cell: Rect) -> list[Box]:
    """A rough oval, which shows a flier where it would land."""
    across, down = cell.width // 8, max(1, cell.height // 12)
    rows = ((2, 4, 1), (1, 3, 2), (2, 1, 1))  # how far in from the sides, up from the foot, and how tall
    return [
        Box(
            Rect(
                cell.x + inset * across, cell.bottom - up * down, cell.width - 2 * inset * across, tall * down
            ),
            _SHADOW,
        )
        for inset, up, tall in rows
    ]


def _blended(art: Art, options: EntityOptions) -> Image:
    (blit,) = art.batch.blits
    target = Rect(*(pixels * art.scale for pixels in blit.target)).moved(art.x, art.y)
    return Image(blit.art_path, blit.source, target, art.opacity, blend=options.blend)
