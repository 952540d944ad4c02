"""Lays the pieces out on the one tile sheet."""

from functools import cache
from types import ModuleType

from engine.model.geometry import OrderedPair
from resources.scripts.art import (
    buildings,
    cavern,
    dungeon,
    forest,
    furniture,
    ground,
    houses,
    interior,
    overworld,
    plants,
    props,
    street,
    tower,
    water,
)
from resources.scripts.art.picture import TILE, Picture
from resources.scripts.art.pieces import Cell, Piece
from resources.scripts.art.shapes import FURTHER_COLUMNS, FURTHER_ROWS, PATCH_ROWS
from resources.scripts.art.terrains import EDGED_PIECES

COLUMNS = 16

# Each piece's top left tile. Maps refer to these places, so a piece that has shipped stays where it is.
_LAYOUT = """
    grass 0 0, grass with tufts 1 0, grass with clover 2 0, daisies 3 0, poppies 4 0, buttercups 5 0,
    tall grass 6 0, bush 7 0, berry bush 8 0, rock 9 0, stump 10 0, sign 11 0, barrel 12 0, crate 13 0,
    stone wall 14 0, door 15 0,
    dirt path 0 1, pebbles 3 3, toadstools 4 3, water 5 1, water lilies 8 3, reeds 9 3,
    cobbles 10 1, cabbages 13 3, north-south bridge 15 1,
    oak 0 4, cherry tree 2 4, pine 4 4, street lamp 5 4, well 6 4, east-west bridge 8 4, one-way ledge 8 5,
    dock 11 4, fence 13 4, lighthouse 10 6, red house 0 6, blue house 5 6,
    snowy mountain 12 8, town 14 8, forest 12 4, hills 12 5, mountain 12 6, cave 12 7,
    sand 0 10, shallow sea 5 10, deep sea 10 10,
    cliff 0 13, cliff steps 3 15, cave mouth 4 15,
    room wall top 5 13, wooden floor 8 15, doormat 9 15, room wall 10 13, room window 11 13, table 10 15,
    hearth 12 13, stool 12 15, rug 13 13, bookshelf 15 10, potted plant 15 12, bed 15 16,
    dungeon wall top 0 16, dungeon wall 3 18, torch 4 18, lava 5 16, spikes 8 18, bones 9 18,
    dungeon floor 10 16, cracked floor 11 16, mossy floor 12 16, stairs up 13 16, stairs down 14 16,
    gate 10 17, open gate 11 17, stone ledge 12 17, lever 13 17, pulled lever 14 17,
    chest 10 18, open chest 11 18, pillar 12 18, altar 13 18, altar with lantern 14 18,
    dense forest 0 19,
    counter 5 19, chair facing east 8 19, round table 9 19, chair facing west 10 19, cauldron 11 19,
    books 15 71, cushion 15 72, anvil 9 65, painting 15 19,
    potion shelf 5 20, dresser 6 20, clock 7 20, red bed 8 20, suit of armour 9 20, weapon rack 10 20,
    kegs 12 20, sea chart 14 20, workbench 14 21,
    inn 0 49, domed hall 5 49, thatched cottage 10 49,
    inn sign 15 49, potion sign 15 50, armour sign 15 51, workshop sign 15 52,
    haystack 10 53, flower bed 11 53, sacks 12 53, jars 13 53, bench 14 53,
    shop 0 54, flat-roofed house 5 54, narrow house 10 54, domed house 13 54,
    fruit stall 0 58, spice stall 3 58, fountain 6 58, washing line 9 58, drying fish 11 58, palm 13 58,
    flagstones 0 60, cactus 3 62, dunes 4 62, canal 5 60, anchor 8 62, shells 9 62, blue rug 10 60,
    plaster wall 13 61, plaster window 14 61, tiled floor 15 61, gears 15 62,
    mountains 0 63, small palm 3 65, sea rocks 4 65, woods 5 63, port 10 63, desert town 13 63,
    cave wall 0 66, cave floor 3 68, cracked cave floor 4 68, gravel 5 66, stalagmites 6 66,
    blue crystals 5 67, red crystals 6 67, glowing mushrooms 5 68, embers 6 68, dried herbs 8 65,
    volcano 7 66, ruins 10 66, old column 10 68, broken column 11 68, tower 13 66,
    tower wall 0 69, banner 3 71, tower window 4 71, sky 5 69, marble floor 8 71, tablet 9 71, statue 12 68,
    great bed 10 70, carpet 13 70, sun emblem 13 71, star emblem 14 71, moon emblem 13 72, cloud emblem 14 72,
    mesa 0 72, cloud 5 73, storm cloud 8 73
"""
# A terrain's further tiles are for the brush, so they are apart from its patch, in blocks from these rows on.
_FURTHER_ROWS = (22, 31, 40, 75, 84)
_BLOCKS = [(left, top) for top in _FURTHER_ROWS for left in range(0, COLUMNS, FURTHER_COLUMNS)]
_FURTHER = dict(zip(EDGED_PIECES.values(), _BLOCKS[: len(EDGED_PIECES)], strict=True))
# Later frames of animations are never painted, so they are packed out of the way, at the end.
_FIRST_FRAME_ROW = max(top for _, top in _FURTHER.values()) + FURTHER_ROWS


@cache
def pieces() -> dict[str, Piece]:
    modules: tuple[ModuleType, ...] = (
        ground,
        water,
        plants,
        props,
        buildings,
        overworld,
        interior,
        dungeon,
        forest,
    )
    modules += (houses, street, furniture, cavern, tower)
    return {piece.name: piece for module in modules for piece in module.pieces()}


@cache
def places() -> dict[tuple[str, Cell], list[OrderedPair]]:
    """Where each tile of each piece is on the sheet, followed by its later frames."""
    corners = {
        name: (int(x), int(y)) for name, x, y in (e.strip().rsplit(" ", 2) for e in _LAYOUT.split(","))
    }
    found: dict[tuple[str, Cell], list[OrderedPair]] = {}
    free = _FIRST_FRAME_ROW * COLUMNS
    for name, piece in pieces().items():
        for x, y in piece.cells():
            further = name in _FURTHER and y >= PATCH_ROWS
            left, top = _FURTHER[name] if further else corners[name]
            later = range(free, free := free + len(piece.later_frames))
            found[name, (x, y)] = [
                OrderedPair(left + x, top + y - (PATCH_ROWS if further else 0)),
                *(OrderedPair(index % COLUMNS, index // COLUMNS) for index in later),
            ]
    return found


def sheet() -> Picture:
    rows = 1 + max(place.y for frames in places().values() for place in frames)
    picture = Picture(COLUMNS * TILE, rows * TILE)
    for (name, (x, y)), frames in places().items():
        piece = pieces()[name]
        for art, place in zip((piece.art, *piece.later_frames), frames, strict=True):
            picture.put(art.cropped(x * TILE, y * TILE), place.x * TILE, place.y * TILE)
    return picture
