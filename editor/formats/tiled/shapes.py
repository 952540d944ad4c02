"""A Tiled object's shape and properties."""

import math
from collections.abc import Sequence

from editor.formats.tiled.documents import TiledObject
from engine.model.free_shapes import PIXEL, FreeShape
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.objects import MapObject
from engine.scene.objects import anchored
from engine.storage.object_migration import text_from_tiled


def read_shape(given: TiledObject, x: float, y: float, cell_size: OrderedPair) -> MapObject:
    """With its corner at (x, y)."""
    shapes = {
        "polygon": given.polygon,
        "polyline": given.polyline,
        "ellipse": given.ellipse,
        "capsule": given.capsule,
        "point": given.point,
        "text": given.text is not None,
    }
    category = given.type or given.category
    fields = {
        "id": new_id(given.name or category or "object"),
        "name": given.name,
        "category": category,
        "shape": next((name for name, present in shapes.items() if present), "rectangle"),
        "width": given.width,
        "height": given.height,
        "rotation": math.fmod(given.rotation, 360),
        "points": [spot.model_dump() for spot in given.polygon or given.polyline],
        "visible": given.visible,
        "properties": given.properties,
        "opacity": min(1, max(0, given.opacity)),
    }
    if given.text is not None:
        fields["text"] = text_from_tiled(given.text)
    return MapObject.model_validate(fields | anchored(x, y, cell_size))


def read_tile_shapes(given: Sequence[TiledObject]) -> tuple[FreeShape, ...]:
    """Their ids follow Tiled's, so that two readings of one tileset are equal."""
    numbers = [each.id for each in given]
    if len(set(numbers)) < len(numbers):
        numbers = list(range(1, len(given) + 1))
    things = (read_shape(each, each.x, each.y, PIXEL) for each in given)
    fields = ({name: getattr(thing, name) for name in FreeShape.model_fields} for thing in things)
    return tuple(
        FreeShape.model_validate(own | {"id": f"shape-{n}"}) for n, own in zip(numbers, fields, strict=True)
    )
