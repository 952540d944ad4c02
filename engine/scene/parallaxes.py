"""Lays out the pictures behind and over a map. The editor's canvas uses this too."""

from functools import lru_cache

from engine.model.atmosphere import Parallax
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.scene.draw import Art, Batch, Blit, Rect
from engine.scene.placement import bounded
from engine.scene.sight import MapSight
from engine.state.entities import TICKS_PER_SECOND

_LEAST_SIDE = 128  # a smaller picture is repeated within its batch, so that few batches cover a screen


@lru_cache(32)
def _repeated(blit: Blit, across: bool, down: bool) -> Batch:
    _, _, width, height = blit.target
    xs, ys = range(0, _LEAST_SIDE if across else 1, width), range(0, _LEAST_SIDE if down else 1, height)
    return Batch.of(*(blit._replace(target=blit.target.moved(x, y)) for y in ys for x in xs))


def parallax_arts(project: Project, parallax: Parallax, sight: MapSight, tick: int) -> list[Art]:
    """The copies of its picture that are in sight. None, if the project lacks the picture."""
    picture = project.pictures.get(parallax.picture)
    if picture is None or not parallax.opacity:
        return []
    size = picture.size_in(project.assets.get(picture.art_path))
    blit = Blit(picture.art_path, Rect(*picture.origin, *size), Rect(0, 0, *size))
    across, down = (parallax.repeats in (way, "both_ways") for way in ("across", "down"))
    batch = _repeated(bounded(blit, project.assets, OrderedPair(_LEAST_SIDE, _LEAST_SIDE)), across, down)
    screen, scale = sight.screen, sight.scale

    def along(axis: int, repeats: bool) -> range:
        side, drifted = (
            batch.bounds[2 + axis] * scale,
            parallax.drift[axis] * scale * tick // TICKS_PER_SECOND,
        )
        start = drifted - sight.camera[axis] * parallax.follows[axis] // 100
        if not repeats:
            return range(start, start + 1)
        return range(-(-start % side), screen[2 + axis], side)

    return [
        Art(batch, screen.x + x, screen.y + y, scale, parallax.opacity / 100)
        for y in along(1, down)
        for x in along(0, across)
    ]
