"""Lays the pieces out on the one tile sheet."""

from functools import cache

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
    ruins,
    street,
    tower,
    water,
)
from resources.scripts.art.picture import TILE, Picture
from resources.scripts.art.pieces import Cell, Piece
from resources.scripts.art.shapes import FURTHER_COLUMNS, FURTHER_ROWS, PATCH_ROWS
from resources.scripts.art.terrains import EDGED_PIECES

COLUMNS = 16
_MODULES = (
    *(ground, water, plants, props, buildings, overworld, interior, dungeon, forest),
    *(houses, street, furniture, cavern, tower, ruins),
)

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
    books 15 44, cushion 15 45, anvil 9 38, painting 15 19,
    potion shelf 5 20, dresser 6 20, clock 7 20, red bed 8 20, suit of armour 9 20, weapon rack 10 20,
    kegs 12 20, sea chart 14 20, workbench 14 21,
    inn 0 22, domed hall 5 22, thatched cottage 10 22,
    inn sign 15 22, potion sign 15 23, armour sign 15 24, workshop sign 15 25,
    haystack 10 26, flower bed 11 26, sacks 12 26, jars 13 26, bench 14 26,
    shop 0 27, flat-roofed house 5 27, narrow house 10 27, domed house 13 27,
    fruit stall 0 31, spice stall 3 31, fountain 6 31, washing line 9 31, drying fish 11 31, palm 13 31,
    flagstones 0 33, cactus 3 35, dunes 4 35, canal 5 33, anchor 8 35, shells 9 35, blue rug 10 33,
    plaster wall 13 34, plaster window 14 34, tiled floor 15 34, gears 15 35,
    mountains 0 36, small palm 3 38, sea rocks 4 38, woods 5 36, port 10 36, desert town 13 36,
    cave wall 0 39, cave floor 3 41, cracked cave floor 4 41, gravel 5 39, stalagmites 6 39,
    blue crystals 5 40, red crystals 6 40, glowing mushrooms 5 41, embers 6 41, dried herbs 8 38,
    volcano 7 39, ruins 10 39, old column 10 41, broken column 11 41, tower 13 39,
    tower wall 0 42, banner 3 44, tower window 4 44, sky 5 42, marble floor 8 44, tablet 9 44, statue 12 41,
    great bed 10 43, carpet 13 43, sun emblem 13 44, star emblem 14 44, moon emblem 13 45, cloud emblem 14 45,
    mesa 0 45, cloud 5 46, storm cloud 8 46,
    high mountain 11 46, old arch 13 46, terraced house 0 48, moored boat 5 48, broken wall 7 48,
    sunken column 9 48, rubble 10 48, cracks 11 48, moss 12 48, candlestick 5 49, stars 8 49,
    loose cobbles 9 49, bottles 10 49, mugs 11 49, scales 12 49, ledger 13 49, cobweb 14 49,
    sleepless cloud 7 50, stall posts 13 51
"""
# A terrain's further tiles are for the brush, so they are apart from its patch, in blocks from these rows on.
_FURTHER_ROWS = (52, 61, 70, 79, 88)
_BLOCKS = [(left, top) for top in _FURTHER_ROWS for left in range(0, COLUMNS, FURTHER_COLUMNS)]
_FURTHER = dict(zip(EDGED_PIECES.values(), _BLOCKS[: len(EDGED_PIECES)], strict=True))
# Later frames of animations are never painted, so they are packed out of the way, at the end.
_FIRST_FRAME_ROW = max(top for _, top in _FURTHER.values()) + FURTHER_ROWS


@cache
def pieces() -> dict[str, Piece]:
    return {piece.name: piece for module in _MODULES for piece in module.pieces()}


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
            left, top = corners[name]
            if name in _FURTHER and y >= PATCH_ROWS:
                left, top = _FURTHER[name]
                top -= PATCH_ROWS
            later = range(free, free + len(piece.later_frames))
            free = later.stop
            found[name, (x, y)] = [
                OrderedPair(left + x, top + y),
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
