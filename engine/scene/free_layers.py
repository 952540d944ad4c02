"""Object layers and image layers, as items of the game's draw list."""

from collections.abc import Iterator
from functools import lru_cache

from engine.model.geometry import OrderedPair
from engine.model.layers import ImageLayer, ObjectLayer
from engine.model.maps import Map
from engine.model.objects import PictureFit
from engine.model.project import Project
from engine.scene.draw import Art, Batch, Blit, Drawn, Rect
from engine.scene.layer_art import Pictures, image_corners, repeated_blits
from engine.scene.object_text import text_items
from engine.scene.objects import place_object
from engine.scene.picture_fit import fitted_blits
from engine.state.voice import Voice

_LEAST_REPEATED = 64  # pixels a side


@lru_cache(4096)
def _picture_batch(blit: Blit, fit: PictureFit) -> Batch:
    return Batch.of(*fitted_blits(blit, fit))


@lru_cache(32)
def _image_batch(layer: ImageLayer) -> Batch:
    return Batch.of(*repeated_blits(layer, _LEAST_REPEATED))


class FreeLayers:
    """Holds caches, and the `voice` of the seat that is being drawn, in whose language texts are shown."""

    voice: Voice

    def __init__(self) -> None:
        self._pictures = Pictures()

    def items(
        self,
        project: Project,
        game_map: Map,
        layer: ObjectLayer | ImageLayer,
        view: Rect,
        corner: OrderedPair,
        scale: int,
        milliseconds: int,
    ) -> Iterator[tuple[int, Drawn]]:
        """Each with the top of the row that it stands in. The map's corner is at that pixel of the window."""
        cell_height = game_map.cell_size.y
        if isinstance(layer, ImageLayer):
            batch = _image_batch(layer) if layer.image else None
            for x, y in image_corners(layer, OrderedPair(*batch.bounds[2:]), view) if batch else ():
                assert batch
                left, top = corner.x + x * scale, corner.y + y * scale
                row = top + (batch.bounds.height - cell_height) * scale
                yield row, Art(batch, left, top, scale, layer.opacity, layer.tint)
            return
        own = OrderedPair(corner.x + layer.offset.x * scale, corner.y + layer.offset.y * scale)
        for art in self._pictures.within(project, game_map, layer, view):
            thing = art.thing
            row = own.y + ((art.blit.target.bottom if art.blit else art.bottom) - cell_height) * scale
            if art.blit is None:
                yield from (
                    (row, item)
                    for item in text_items(self.voice, project, thing, layer, game_map.cell_size, own, scale)
                )
            else:
                batch = _picture_batch(
                    place_object(project, game_map, thing, milliseconds) or art.blit, thing.fit
                )
                yield row, Art(batch, *own, scale, layer.opacity * thing.opacity, layer.tint)
