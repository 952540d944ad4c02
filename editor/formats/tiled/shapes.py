"""A Tiled object's shape and properties."""

import math

from editor.formats.importing.properties import flat_properties
from editor.formats.importing.staged import anchored
from editor.formats.tiled.documents import TiledObject
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.objects import MapObject


def read_shape(given: TiledObject, x: float, y: float, cell_size: OrderedPair) -> MapObject:
    """With its corner at (x, y). A text's words and style are kept as properties."""
    shapes = {
        "polygon": given.polygon,
        "polyline": given.polyline,
        "ellipse": given.ellipse,
        "point": given.point,
        "text": given.text is not None,
    }
    category = given.type or given.category
    fields = {
        "id": new_id(given.name or category or "object"),
        "name": given.name or category or "Object",
        "category": category,
        "shape": next((name for name, present in shapes.items() if present), "rectangle"),
        "width": given.width,
        "height": given.height,
        "rotation": math.fmod(given.rotation, 360),
        "points": [spot.model_dump() for spot in given.polygon or given.polyline],
        "visible": given.visible,
        "properties": flat_properties(given.text or {}, "text.") | given.properties,
    }
    return MapObject.model_validate(fields | anchored(x, y, cell_size))
