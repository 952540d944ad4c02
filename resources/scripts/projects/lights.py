"""Which of the shipped tiles and sprites give light on a dark map."""

from engine.model.geometry import OrderedPair
from engine.model.lights import NO_LIGHT, Light
from resources.scripts.art.pieces import Cell

_FLAME = "#ffb868"


def _light(
    radius: float, colour: str, flicker: int = 0, brightness: int = 100, x: int = 0, y: int = 0
) -> Light:
    return Light(
        radius=radius, colour=colour, flicker=flicker, brightness=brightness, offset=OrderedPair(x, y)
    )


# By a piece's name and the column and row of its tile that shines.
_TILES = {
    ("street lamp", (0, 0)): _light(4, "#ffc878", 6, y=30),
    ("torch", (0, 0)): _light(4, _FLAME, 35, y=-10),
    ("hearth", (0, 1)): _light(5, _FLAME, 30, y=20),
    ("altar with lantern", (0, 0)): _light(4.5, "#ffe0a0", 10, y=45),
    ("candlestick", (0, 0)): _light(3.5, "#ffd490", 15, y=10),
    ("lighthouse", (0, 1)): _light(8, "#fff0c0", x=50, y=-25),
    ("volcano", (1, 0)): _light(3.5, "#ff8040", 20),
    ("cauldron", (0, 0)): _light(2, _FLAME, 35, 70, y=30),
    ("embers", (0, 0)): _light(1.5, "#ff7038", 40, 70),
    ("blue crystals", (0, 0)): _light(2.5, "#70b8ff", 0, 85),
    ("red crystals", (0, 0)): _light(2.5, "#ff7868", 0, 85),
    ("glowing mushrooms", (0, 0)): _light(2, "#80f0d8", 0, 75),
}
_LAVA = _light(1.6, "#ff8848", 15, 45)
_SPRITES = {"Lit brazier": _light(4, _FLAME, 35, y=-20), "Save crystal": _light(2.5, "#90d0ff", 8, 85)}


def light_of_tile(piece: str, cell: Cell) -> Light:
    return _LAVA if piece == "lava" else _TILES.get((piece, cell), NO_LIGHT)


def light_of_sprite(name: str) -> Light:
    return _SPRITES.get(name, NO_LIGHT)
