"""The application's icon: a tree on a block of four tiles."""

from resources.scripts.art.picture import Picture, drawn
from resources.scripts.art.plants import foliage

SCALE = 8
_CROWN = ((12.5, 10, 4), (5.5, 10, 4), (9, 10.5, 4), (12, 6, 4), (6, 6, 4), (9, 4.8, 3.8))


def icon() -> Picture:
    block = Picture(32, 32).box(1, 8, 30, 18, "c").put(drawn("b j i i h").tiled(30, 5), 1, 26)
    for left, top, (shade, fill, light) in ((1, 8, "cde"), (16, 8, "jkl"), (1, 17, "cde"), (16, 17, "pqr")):
        block.box(left, top, 15, 9, shade).box(left, top, 14, 8, light).box(left + 1, top + 1, 13, 7, fill)
    block.put(drawn("s p p o n").tiled(15, 5), 16, 26).put(".sss. s...s", 19, 20).put("ss", 26, 23)
    block.put(".W. WxW .W.", 4, 21).put("jj", 24, 12).put("jj", 21, 14)
    for x, y in ((1, 8), (30, 8), (1, 30), (30, 30)):
        block.dot(x, y, ".")
    trunk = Picture(18, 22).put(".hhg. .ihg. .jig. .jih. jiihh", 7, 14).outlined("g")
    return block.outlined().put(trunk, 2).put(foliage(18, _CROWN, "bbcdef").outlined(), 2)
