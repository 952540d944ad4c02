"""Whole trees, and other things that are taller than a cell, for rules to plant."""

from resources.scripts.art.areas import paint, polygon
from resources.scripts.art.picture import Picture, tone
from resources.scripts.art.plants import OAK, TRUNK, foliage


def broadleaf(ramp: str, outline: str, size: int = 32) -> Picture:
    """`size` is the width of its crown."""
    scale, height = size / 32, size + 5
    clumps = tuple((x * scale, y * scale, radius * scale) for x, y, radius in OAK)
    trunk = Picture(size, height).put("hhhg " * 8, size // 2 - 2, height - 14)
    trunk.put(TRUNK, size // 2 - 5, height - 10)
    tree = trunk.outlined("g").shadowed(3, height - 8, size - 4, 8)
    return tree.put(foliage(size, clumps, ramp).outlined(outline))


def fir(ramp: str, tiers: int) -> Picture:
    width, height = 26, 7 * tiers + 14
    tree = Picture(width, height).put("hhhg " + "ihhg " * 6, 11, height - 10)
    for tier in reversed(range(tiers)):
        reach = 4.5 + 1.8 * tier
        for x, down in Picture(width, 12).points():
            across = (x - 12.5) / (0.6 + (reach - 0.6) * (down + 1) / 12)
            if abs(across) <= 1 and (down < 11 or x % 3):
                tree.dot(x, 1 + 7 * tier + down, tone(ramp, 0.05 - 0.33 * across + 0.7 * down / 12))
    return tree.outlined("K").shadowed(3, height - 7, 22, 7)


def stalagmite(height: int) -> Picture:
    spires = Picture(20, height + 4)
    foot = height + 1
    for outline in (f"9,1 10,1 15,{foot} 4,{foot}", f"15,{foot - 9} 16,{foot - 9} 19,{foot} 11,{foot}"):
        paint(spires, polygon(outline), "ghijk", "K", depth=3)
    return spires.shadowed(1, height - 2, 19, 6)
