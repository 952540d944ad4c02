"""The objects that the drawing tools make of the spots that were clicked or dragged over."""

from collections import Counter
from collections.abc import Sequence

from editor.document.edits.object_edits import with_points
from editor.session.modes import Tool
from editor.session.session import Session
from engine.model.cells import FLIP_SHIFT, in_slot, unpack_tile
from engine.model.free_shapes import ShapeKind
from engine.model.geometry import OrderedPair
from engine.model.objects import MapObject, ObjectText
from engine.model.project import Project
from engine.model.tiles import TileChoice
from engine.scene.objects import anchored
from engine.scene.projection import Spot

SHAPES: dict[Tool, ShapeKind] = {
    Tool.RECTANGLE: "rectangle",
    Tool.ELLIPSE: "ellipse",
    Tool.CAPSULE: "capsule",
    Tool.POINT: "point",
    Tool.POLYGON: "polygon",
    Tool.LINE: "polyline",
    Tool.TEXT: "text",
    Tool.TILE_OBJECT: "rectangle",
}
DRAFT = "+"  # the id of an object until it is added
BY_VERTICES = (Tool.POLYGON, Tool.LINE)
BY_CORNERS = (Tool.RECTANGLE, Tool.ELLIPSE, Tool.CAPSULE, Tool.TEXT)
_FEWEST_ALIKE, _SHARE_ALIKE = 10, 0.9  # before a class counts as the usual one


def _blank(tool: Tool, corner: Spot, cell_size: OrderedPair) -> MapObject:
    return MapObject.model_construct(id=DRAFT, name="", shape=SHAPES[tool], **anchored(*corner, cell_size))


def through(tool: Tool, spots: Sequence[Spot], cell_size: OrderedPair) -> MapObject:
    """A polygon, a line, or with one spot a point."""
    left, top = spots[0]
    thing = _blank(tool, spots[0], cell_size)
    return with_points(thing, [(x - left, y - top) for x, y in spots]) if tool in BY_VERTICES else thing


def between(tool: Tool, start: Spot, end: Spot, cell_size: OrderedPair, square: bool) -> MapObject:
    """With these opposite corners. A click makes one of a usual size."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    if not (dx or dy):
        dx, dy = cell_size.x * (4 if tool is Tool.TEXT else 1), cell_size.y
    if square:
        side = max(abs(dx), abs(dy))
        dx, dy = side if dx >= 0 else -side, side if dy >= 0 else -side
    thing = _blank(tool, (min(start[0], start[0] + dx), min(start[1], start[1] + dy)), cell_size)
    thing = thing.swap(width=round(abs(dx), 6) or cell_size.x, height=round(abs(dy), 6) or cell_size.y)
    if tool is Tool.TEXT:
        size = max(6, cell_size.y * 3 // 4)
        return thing.swap(text=ObjectText(words="Text", size=size, colour="#ffffff", wrap=True))
    return thing


def usual_class(project: Project, layer_name: str, thing: MapObject) -> str:
    """That which nearly all such shapes have on layers of this name, since a game may go by it. Or none."""
    counts = Counter[str]()
    for game_map in project.maps.values() if not thing.has_art else ():
        layers = {each.id for each in game_map.object_layers if each.name.casefold() == layer_name.casefold()}
        alike = (each for each in game_map.objects if each.layer in layers and each.shape == thing.shape)
        counts.update(each.category for each in alike if not each.has_art)
    for name, count in counts.most_common(1):
        if count >= max(_FEWEST_ALIKE, _SHARE_ALIKE * counts.total()):
            return name
    return ""


def held_tile(session: Session) -> MapObject | None:
    """The first tile that the brush holds, at its own size, with its corner at (0, 0)."""
    stamp, cell_size = session.brush.tile_stamp, session.current_map.cell_size
    if not (stamp and stamp.tiles):
        return None
    slot, place, _ = unpack_tile(stamp.tiles[0])
    tileset = session.project.tilesets.get(in_slot(stamp.tilesets, slot) or "")
    if tileset is None:
        return None
    width, height = cell_size if tileset.fit_to_cell else tileset.tile(place).art_resolution or cell_size
    tile, flip = TileChoice(tileset=tileset.id, place=place), stamp.tiles[0] >> FLIP_SHIFT
    return _blank(Tool.TILE_OBJECT, (0, 0), cell_size).swap(tile=tile, flip=flip, width=width, height=height)
