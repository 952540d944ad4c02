"""The editing modes and the tools of each."""

from enum import Enum
from importlib import import_module
from typing import NamedTuple

from editor.painting.strokes import CellTool


class Info(NamedTuple):
    title: str
    icon: str
    shortcut: str
    hint: str


class Mode(Enum):
    TILES = Info("Tiles", "mdi6.view-grid-outline", "F5", "Paint the map.")
    PASSABILITY = Info("Passability", "mdi6.walk", "F6", "Paint who can go where.")
    EVENTS = Info("Events", "mdi6.lightning-bolt-outline", "F7", "Put doors and other events on cells.")
    ENTITIES = Info("Entities", "mdi6.account-multiple-outline", "F8", "Place NPCs, markers and the start.")
    REGIONS = Info("Regions", "mdi6.sword-cross", "F10", "Paint where which random battles happen.")
    OBJECTS = Info("Objects", "mdi6.shape-outline", "Shift+F5", "Draw shapes, texts and free tiles.")

    @property
    def paints(self) -> bool:
        """Whether its tools work on cells, and not on the things that stand there."""
        return self in (Mode.TILES, Mode.PASSABILITY, Mode.REGIONS)


def _declared_in(module: str) -> CellTool:
    tool: CellTool = import_module(f"editor.painting.tools.{module}").TOOL
    return tool


class Tool(Enum):
    """Those that paint and select have their buttons in this order."""

    BRUSH = _declared_in("brush")
    TERRAIN = _declared_in("terrain")
    ERASER = _declared_in("eraser")
    FILL = _declared_in("fill")
    LINE = _declared_in("line")
    RECTANGLE = _declared_in("rectangle")
    ELLIPSE = _declared_in("ellipse")
    MARQUEE = _declared_in("marquee")
    WAND = _declared_in("wand")
    SAME = _declared_in("same")
    PICK = Info("Pick", "mdi6.eyedropper", "I", "Click or drag to pick from the map what to paint with.")
    RULE = Info(
        "Which rule",
        "mdi6.crosshairs-question",
        "",
        "Point at a cell to see which rule drew it. A click goes to that rule, and another to the next.",
    )
    SELECT = Info(
        "Select",
        "mdi6.cursor-default-outline",
        "V",
        "Click selects, drag moves, Ctrl+drag copies, Shift+drag resizes, double-click adds.",
    )
    EVENT = Info(
        "Event", "mdi6.lightning-bolt", "", "Click a cell to put an event on it, or drag over an area."
    )
    DOOR = Info(
        "Door", "mdi6.door-open", "", "Click a cell or drag over several, then choose where it leads."
    )
    TWO_WAY = Info(
        "Two-way door",
        "mdi6.swap-horizontal",
        "",
        "Click one end, then the other, on any map. Drag to make it wide.",
    )
    NPC = Info("NPC", "mdi6.account-plus-outline", "N", "Click a cell to place an NPC.")
    MARKER = Info("Marker", "mdi6.map-marker-outline", "M", "Click a cell to mark it as a place to arrive.")
    START = Info("Start", "mdi6.flag-outline", "", "Click the cell where the party begins.")
    CHEST = Info("Chest", "mdi6.treasure-chest", "", "Click a cell, then choose what the chest holds.")
    SIGN = Info("Sign", "mdi6.sign-text", "", "Click a cell, then write what the sign says.")
    LOCKED_DOOR = Info("Locked door", "mdi6.key-variant", "", "Click a cell, then choose the door's key.")
    INTERIOR = Info("Interior", "mdi6.home-outline", "", "Click the door of a house, to make its inside.")
    QUEST = Info("Quest", "mdi6.account-question-outline", "", "Click a cell for someone who wants an item.")
    ENEMY = Info("Enemy", "mdi6.skull-outline", "", "Click a cell, then choose who is fought there.")
    ENDING = Info("Ending", "mdi6.flag-checkered", "", "Click the cell where the game is won.")
    SHOP = Info(
        "Shop", "mdi6.storefront-outline", "", "Click a cell for the shopkeeper, then choose the goods."
    )
    INN = Info("Inn", "mdi6.bed-outline", "", "Click a cell for the innkeeper, then set the price.")
    SAVE_POINT = Info("Save point", "mdi6.diamond-stone", "", "Click a cell to place a save point.")
    VEHICLE = Info("Vehicle", "mdi6.sail-boat", "", "Click the cell where a boat or other vehicle waits.")
    CAPSULE = Info("Capsule", "mdi6.pill", "", "Drag from corner to corner. Shift makes it round.")
    POINT = Info("Point", "mdi6.map-marker-plus-outline", "", "Click to mark a point.")
    POLYGON = Info(
        "Polygon",
        "mdi6.vector-polygon",
        "G",
        "Click each corner. Enter, a right-click or the first corner ends it.",
    )
    TEXT = Info("Text", "mdi6.format-text", "", "Click or drag a box, then type. Esc ends the typing.")
    TILE_OBJECT = Info(
        "Tile object", "mdi6.image-move", "J", "Choose a tile in the palette, and click to place it."
    )
    PATH = Info(
        "Measure a path", "mdi6.map-marker-distance", "Q", "Click two cells, on any maps. Right-click clears."
    )
    STAGE = Info(
        "Stage a cutscene",
        "mdi6.movie-open-outline",
        "C",
        "Drag someone to draw a route, or the camera's frame to pan. Esc ends staging.",
    )
    ROUTE = Info(
        "Route", "mdi6.vector-polyline", "", "Click each stop in turn. Enter, Esc or a right-click ends it."
    )

    @property
    def info(self) -> Info:
        return Info(*self.value[:4])

    @property
    def action_id(self) -> str:
        return f"tool.{self.name.lower()}"


_ON_CELLS: dict[Tool, CellTool] = {tool: tool.value for tool in Tool if isinstance(tool.value, CellTool)}
PAINTING = {tool: declared for tool, declared in _ON_CELLS.items() if not declared.selects}
SELECTING = {tool: declared for tool, declared in _ON_CELLS.items() if declared.selects}
# These paint with tiles and terrains alike, so they stay in hand when another is taken up.
SHAPING = PAINTING.keys() - {Tool.BRUSH, Tool.TERRAIN, Tool.ERASER}
_OF_ANY_SURFACE = (*(tool for tool in _ON_CELLS if tool is not Tool.TERRAIN), Tool.PICK, Tool.PATH)
READY_MADE = (
    Tool.INTERIOR,
    Tool.LOCKED_DOOR,
    Tool.CHEST,
    Tool.QUEST,
    Tool.ENEMY,
    Tool.ENDING,
    Tool.SIGN,
    Tool.SHOP,
    Tool.INN,
    Tool.SAVE_POINT,
    Tool.VEHICLE,
)
DRAWING = (Tool.CAPSULE, Tool.POINT, Tool.POLYGON, Tool.TEXT, Tool.TILE_OBJECT)  # only in Objects mode
# The first tool of a mode is the one that it starts with.
TOOLS = {
    Mode.TILES: (*_OF_ANY_SURFACE, Tool.TERRAIN, Tool.RULE),
    Mode.PASSABILITY: _OF_ANY_SURFACE,
    Mode.EVENTS: (Tool.SELECT, Tool.EVENT, Tool.DOOR, Tool.TWO_WAY, *READY_MADE, Tool.PATH, Tool.STAGE),
    Mode.ENTITIES: (Tool.SELECT, Tool.NPC, Tool.MARKER, Tool.START, *READY_MADE, Tool.PATH, Tool.STAGE),
    Mode.REGIONS: _OF_ANY_SURFACE,
    Mode.OBJECTS: (Tool.SELECT, Tool.RECTANGLE, Tool.ELLIPSE, Tool.LINE, *DRAWING),
}
# For the tools that work otherwise in Objects mode than in the others.
OBJECT_HINTS = {
    Tool.SELECT: "Click selects, and again what lies under. Drag moves, Alt+drag copies, Shift adds.",
    Tool.RECTANGLE: "Drag from corner to corner. Shift makes a square, and Ctrl changes the snapping.",
    Tool.ELLIPSE: "Drag from corner to corner. Shift makes a circle, and Ctrl changes the snapping.",
    Tool.LINE: "Drag a line, or click each of its points. Enter or a right-click ends it.",
}
