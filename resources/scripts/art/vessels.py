"""The boat, the ship and the airship. Each gives a frame for a view: 0 front, 1 left, 2 behind."""

from resources.scripts.art.areas import ellipse, inked, limb, paint, paired, polygon
from resources.scripts.art.people import LOOKS, figure
from resources.scripts.art.picture import TILE, Picture, side_by_side

_LARGE = 32
_HULLS = side_by_side("""
    ..lllkkkkkkkkkkj..  ..........................  ........lk........
    .lihhhhhhhhhhhhij.  ..........................  ......llhhkk......
    .khhhhhhhhhhhhhhj.  ..........................  ...lllhhhhhhkkj...
    khhhhhhhhhhhhhhhhj  ll........................  .llhhhhhhhhhhhhjj.
    kjjjjjjjjjjjjjjiij  .lkkkkkkkkkkkkkkkkkkkkkkkj  kjjjjjjjjjjjjjjiij
    kiiiiiiiiiiiiiiiij  .khhhhhjihhhhhhhhhhjihhhhj  kiiiiiiiiiiiiiiiij
    khhhhhhhhhhhhhhhhj  .kkhhhhjihhhhhhhhhhjihhhhj  khhhhhhhhhhhhhhhhj
    kkhhhhhhhhhhhhhhjj  .jllllllkkkkkkkkkkkkkkkkkj  khhhhhhhhhhhhhhhhj
    vkkkhiiiiiiiihjjju  ..vvvvvvvvvvvvvvvvvvvvuuuu  kkhhhhhhhhhhhhhhjj
    .vvkkkiiiiiijjjuu.  ..jjjjjjjjjjjjjjjjjjjiiiih  .llllkkkkkkkkkkkj.
    .jjvvvkkllkjuuuih.  ...iiiiiiiiiiiiiiiiiiiihh.  .vvvvvvvvvvvuuuuu.
    ..ijjjvvvuuuiihh..  .....hhhhhhhhhhhhhhhhhhg..  ..jjjjjjjjiiiiih..
    ....iijjjiiihh....  ..........................  ...iiiiiiihhhhh...
    .......iihh.......  ..........................  ..................
""")
_GUNWALE_ROW = 7
_SHIP_HULLS = side_by_side("""
    ....kkkkkkkkkk....  ............................  ......kkhhjj......
    ..kkihhhhhhhhijj..  l...................lkkkkkkj  ...kkkiiiiiijjj...
    .kkiiiiiiiiiiiijj.  .kk.................kjjjjjih  .kkiiiiiiiiiiiijj.
    .kkkiiiilliiiijjj.  ..kkkkhhhhhhhhhhhhhhkjyxjyxh  .llllkkkkkkkkkkkj.
    .vvkkkkilkijjjjuu.  ...jllllkkkkkkkkkkkkkjxwjxwh  .jjyxjjyxxxiiyxih.
    .jvvvvkklkjjuuuuh.  ...vvvvvvvvvvvvvvvvvvvuuuuu.  .jjxwjjxwwwiixwih.
    ..jjjvvvlkuuuiih..  ....jjjgjjjgjjjgjjjgjjiiiih.  .vvvvvvvvvvuuuuuu.
    ..ijjjjjkjiiiihh..  ....ijjjjjjjjjjjjjjjiiiiih..  ..jjjjjjhgiiiiih..
    ...iijjjkjiiihh...  .....iiiiiiiiiiiiiiiiihhh...  ...iiiiihghhhhh...
    .....iiijihhh.....  .......hhhhhhhhhhhhhhhhg....  .....hhhhgggg.....
""")
_SAILS = side_by_side("""
    ..iiiiiiiiiiiiiiii..  .........iiiiiiiiiiiii....
    ..WWWWWWWWWWWWWW55..  .........WWWWWWWWWW55.....
    .WWWWWWWWxxWWWWWW55.  ........WWWWWxxWWW55......
    .WWWWWWWxyyxWWWWW55.  ........WWWWxyyxWW55......
    WWWWWWWxyyyywWWWW555  .....W.WWWWxyyyywW5...W...
    WWWWWWWxyyyywWWWW555  ....WW.WWWWxyyyywW5...WW..
    WWWWWWWWxwwwWWWWW555  ....W5.WWWWWxwwwW55...WW5.
    vvvvvvvvvvvvvvvvvuuu  ...WW5.vvvvvvvvvvuu...WW55
    vvvvvvvvvvvvvvvvuuuu  ...WW5..vvvvvvvvvuuu..iiii
    .WWWWWWWWWWWWWW5555.  ..WW55..WWWWWWWWW555..h...
    .5WW555......555554.  .WW554...5WW5555555544h...
    ..55............44..  ..........55........44h...
""")
_FURLED_SAILS = side_by_side("""
    ..iiiiiiiiiiiiiiii..  .........iiiiiiiiiiiii
    ..WWWiWWWiiWWWiW55..  .........WWWiWWWWiWW55
    ..WW5iWW5iiWW5i554..  .........WW5iWW55iW554
    ...55.555..555.54...  ..........55.5555.554.
""")
_PENNANTS = ("vvv.. uuvvv", "vvvvv uuu..", "vv.vv uuuu.")
_GONDOLAS = side_by_side("""
    .h........h.  ..h.......h......h..  .h........h.
    .h........h.  l.h.......h......h..  .h........h.
    kkkkkllkkjjj  .llkkkkkkkkkkkkkkkkj  lkkkkkkkkkkj
    .vvvvlkuuuu.  ..vvvvvvvvvvvvvuuuu.  .vvvvvvuuuu.
    .jjjjkjiiih.  ..jjjsrjjsrjjsriiih.  .jjjjjjiiih.
    ..ijjkjiih..  ...ijjjjjjjjjjiiih..  ..iiiiiiih..
    ....ijih....  .....iiiiiiihhhh....  ....hhhh....
""")
_PROPELLERS = (".W. .5. .x. .5. .W.", "... .W. .x. .W. ...", "W.. .5. .x. .5. ..W")


def _afloat(vessel: Picture, beam: int, frame: int) -> Picture:
    """Bobbing in a ring of foam."""
    wake = Picture(_LARGE, _LARGE).oval((_LARGE - beam) // 2 - 2, 25, beam + 4, 7, "srs"[frame])
    return wake.put(vessel, 0, frame != 1)


def boat(view: int, frame: int, manned: bool = True) -> Picture:
    hull = _HULLS[view]
    left, top = (_LARGE - hull.width) // 2, 16 + view % 2
    vessel = Picture(_LARGE, _LARGE).put(hull, left, top).outlined()
    if manned:
        vessel.put(figure(LOOKS["Hero"], view, 1).cropped(0, 0, TILE, 19).outlined(), 8, 5)
        vessel.put(hull.cropped(0, _GUNWALE_ROW, hull.width, hull.height), left, top + _GUNWALE_ROW)
        if view == 1:
            oars = limb(f"15,23,1 {11 + 4 * frame},27,1 {9 + 6 * frame},29,2")
        else:
            oars = paired(limb(f"10,23,1 5,{22 + 2 * frame},1 3,{22 + 3 * frame},2"), _LARGE)
        paint(vessel, oars, "l", "g")
    return _afloat(vessel, hull.width, frame)


def ship(view: int, frame: int, manned: bool = True) -> Picture:
    hull, sail = _SHIP_HULLS[view], (_SAILS if manned else _FURLED_SAILS)[view % 2]
    vessel = Picture(_LARGE, _LARGE).put(hull, (_LARGE - hull.width) // 2, 19)
    vessel.box(15, 2, 1, 20 - view // 2, "i").box(16, 2, 1, 20 - view // 2, "h").put(_PENNANTS[frame], 17, 2)
    if view == 2:
        vessel.put(sail.recoloured("W54xyw", "mlkmmm"), 6, 7).box(15, 7, 2, 13, "h")
    else:
        vessel.put(sail, (6, 1)[view], 7 + view)
    vessel = vessel.outlined()
    if not manned:
        for x, y in limb(("14,11,1 8,19,1", "14,12,1 3,20,1")[view % 2]):
            vessel.dot(x, y, "k").dot(_LARGE - 1 - x, y, "k")
    return _afloat(vessel, hull.width, frame)


def _balloon(view: int) -> Picture:
    balloon = Picture(_LARGE, 19)
    if view == 1:
        paint(balloon, polygon("22,4 27,1 31,1 29,9 31,16 27,16 22,13"), "wxy", depth=1)
        envelope = ellipse(1, 1, 28, 16)
        stripes = envelope - ellipse(1, 3, 28, 12) | ellipse(1, 7, 28, 4)
    else:
        paint(balloon, paired(polygon("3,7 9,6 9,12 3,10"), _LARGE), "wxy", depth=1)
        envelope = ellipse(6, 1, 20, 17)
        stripes = envelope - ellipse(9, 1, 14, 17) | ellipse(13, 1, 6, 17)
    paint(balloon, envelope, "klmW", "K", 4)
    for x, y in stripes:
        balloon.dot(x, y, balloon.at(x, y).translate(str.maketrans("klmW", "tuvw")))
    if view == 2:
        paint(balloon, ellipse(15, 1, 2, 15), "wx", "t", 1)
    return balloon


def airship(view: int, frame: int, manned: bool = True) -> Picture:
    """With a crew it flies above its shadow; without, it rests on it."""
    gondola = _GONDOLAS[view]
    vessel = Picture(_LARGE, 27).put(gondola, (_LARGE - gondola.width) // 2 - view % 2, 18)
    for x in (25,) if view == 1 else (7, 22):
        vessel.put(_PROPELLERS[frame * manned], x, 19)
    vessel = inked(vessel.put(_balloon(view)))
    top = (frame != 1) if manned else 12
    return Picture(_LARGE, 40).put(vessel, 0, top).shadowed(6, 33, 20, 7)
