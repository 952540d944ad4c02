"""Animals and monsters. Each gives a frame for a view: 0 front, 1 left, 2 behind."""

from resources.scripts.art.areas import inked, paint, polygon
from resources.scripts.art.palette import CLEAR
from resources.scripts.art.people import FRAME_HEIGHT
from resources.scripts.art.picture import TILE, Picture, drawn, side_by_side

_CATS = side_by_side("""
    .w.....w..  .w...w......W.  ....WW....
    .wD...Dw..  .wD.Dw......xw  ....xw....
    .xxwvwxw..  xxwvwww......w  .w..xw..w.
    xxxxwxxww.  xxxxxww......w  .xw.xw.ww.
    xKxxxxKww.  xKxxxwwxvxvxw.  .xxwxwwww.
    xxWWDWWww.  DWWxwwxxvxvww.  .xxxxwwwv.
    .wWWWWWv.W  .WWWwxxxxxwww.  ..xvvvvw..
    ..xWWWww.w  ...WWxxwwwwwv.  ..xxxwww..
    ..xxWxwwww  ...wwwvvvvwwv.  ..xvvvvw..
""")
_CAT_PAWS = (
    ("..WW", "..WW.WW", ".....WW"),
    ("..W..W...W..W", "...WW.....WW", "....WW...WW"),
    ("..WW", "..WW..WW", "......WW"),
)
_DOGS = side_by_side("""
    ..jjjjji..  ..jjjj........  ....WW....
    hhjjWWjihg  .jjjjhh......W  ..jjWjji..
    hhjjWWjihg  .jKjjhhg.....j  hhjjjjjihg
    hhKjWWjKhg  KWWjjhhg....ji  hhjjjjiihg
    hgjWKKWigg  WWWWjjhvjjjjji  hgjjjjiigg
    ..WWWWW5..  .DWWjvvjjhhjji  ..vvvvuu..
    ..vvDDuu..  .D..xvjjjhhjii  ..jjhhji..
    ..jWWxWi..  ....WWjjjjjiii  ..jhhhji..
    ..jWWWWi..  ....WWiiiiiiih  ..jjjjii..
""")
_DOG_PAWS = (
    ("..WW", "..WW..WW", "......WW"),
    ("...W..W...W..W", "....WW.....WW", ".....WW...WW"),
    ("..WW", "..WW..WW", "......WW"),
)
_GULLS = side_by_side("""
    ...WWWW...  ..WWW.......  ...WWWW...
    ..WWWWW5..  .WWWWW......  ..WWWWW5..
    ..WKWWK5..  xxKWW5......  ..WWWW55..
    ..WWxxW5..  .wWWW5544..1  ..5WW555..
    .4WWWwW53.  ..WWW5444411  .45554443.
    44WWWWW533  ..WWW4444331  4455444433
    34WWWW5532  ..WWWW4333W.  3444433332
    ..5W5554..  ...5WW5555..  ..11WW11..
""")
# Bodies from the front, from the left and from behind, each without its hem.
_WRAITHS = side_by_side("""
    .....CB.....  .......CB...  .....CB.....
    ...CCBBBA...  ...CCCBBA...  ...CCBBBA...
    ..CCBBBBBA..  ..CCBBBBBA..  ..CCBBBBBA..
    .CCBKKKKBBA.  .CKKBBBBBAA.  .CCBBBBBBBA.
    .CBKKKKKKBA.  .KKKKBBBBAA.  .CBBBBBBBAA.
    .CKsrKKrsKA.  .srKKBBBBAA.  .CBBBBBBBAA.
    .CKKrKKrKKA.  .KrKKBBBAAA.  .CBBBBBBAAA.
    ..BKKKKKKA..  .BKKBBBAAA..  ..BABBBAAA..
    .CCBBKKBBAA.  ..BBxBBBBA..  .CCBAAAABAA.
    CCBBBxwBBBAA  W5CCCBBBBAA.  CCBBBBBBBBAA
    CBABBBBBBABA  5.BBBABBBAA.  CBABBBBBBABA
    W5ABBABBBA54  ...BAABBBAAA  .BABBABBBAA.
    5.BBBABBAA.4  ...BBBBBAAAA  ..BBBABBAA..
""")
_WRAITH_HEMS = (
    "..BBAABBAA ..BA.BA.A ..A..A",
    "..BBAABBAA ...BA.BA.A ...A..A",
    "..BBAABBAA ..B.BA.BAA ....A...A",
)
_WINGS = side_by_side("""
    C....  .....  .....
    CB...  .....  .....
    CBB..  .CCB.  .....
    CBABB  CBBBB  ..CBB
    .BABA  CBABA  .CBBA
    ...A.  B.A.A  CBAA.
    .....  .....  CB...
    .....  .....  B....
""")


def cat(view: int, frame: int) -> Picture:
    left = (TILE - _CATS[view].width) // 2
    animal = Picture().put(_CATS[view], left, 5).put(_CAT_PAWS[view][frame], left, 14)
    return animal.outlined("g").shadowed(2, 12, 12, 4)


def dog(view: int, frame: int) -> Picture:
    left = (TILE - _DOGS[view].width) // 2
    animal = Picture().put(_DOGS[view], left, 5).put(_DOG_PAWS[view][frame], left, 14)
    return animal.outlined().shadowed(2, 12, 12, 4)


def gull(view: int, frame: int) -> Picture:
    bird = Picture().put(_GULLS[view], (TILE - _GULLS[view].width) // 2, 5 + (frame != 1))
    return bird.put(("w ww", "w..w w..w", "...w ..ww")[frame], 6, 13).outlined().shadowed(3, 13, 10, 3)


def wraith(view: int, frame: int) -> Picture:
    top = 2 + (frame != 1)
    robe = Picture(TILE, FRAME_HEIGHT).put(_WRAITHS[view], 2, top).put(_WRAITH_HEMS[frame], 2, top + 13)
    return inked(robe).shadowed(3, 21, 10, 3)


def slime(view: int, frame: int) -> Picture:
    width, height = ((14, 8), (12, 10), (10, 12))[frame]
    left, top = (TILE - width) // 2, 15 - height
    blob = Picture(TILE, 15).oval(left, top, width, height + 2, "bcdef").cropped(0, 0)
    blob.put("WW W.", left + 3, top + 2)
    for x in ((5, 10), (left + 1, left + 5), ())[view]:
        blob.put("K K", x, top + height // 2)
    return blob.outlined("a").shadowed(1, 12, 14, 4)


def sleepers(view: int, frame: int) -> Picture:
    """Two slimes and a wolf under a sail, alike from every side."""
    heap = Picture(48, 32)
    for left in (5, 31):
        heap.oval(left, 12, 12, 11, "bcdef").put("KK..KK", left + 3, 17)
    heap.oval(17, 10, 14, 12, "2345").put("3........3 43......32 443....332", 19, 8)
    heap.put("KK....KK ........ ..5555.. ..5KK5..", 20, 14)
    breath = frame % 2
    paint(heap, polygon(f"3,21 14,{20 - breath} 24,21 35,{20 - breath} 45,21 47,30 1,30"), "45WW", "K", 2)
    heap.box(3, 24, 42, 2, "v").put("kkkk kjjk kkkk", 34, 26)
    snore = "WWWW ..W. .W.. WWWW"
    return heap.outlined().shadowed(0, 26, 48, 6).put(snore, 36, 5).put(snore, 42, 1 - breath)


def bat(view: int, frame: int) -> Picture:
    body = drawn("C..B CCBB CBBB BBBA BBBA .BA.")
    body.put(("y..y .... .WW.", "y.y. .... W...", "....")[view], 0, 2)
    flier = Picture().put(_WINGS[frame], 1, 2).put(_WINGS[frame].mirrored(), 10, 2)
    return flier.put(body, 6, 4 - frame // 2).outlined().shadowed(4, 13, 8, 3)


def ghost(view: int, frame: int) -> Picture:
    sheet = Picture(12, 12).oval(0, 0, 12, 20, "qrsWW").cropped(0, 0, 12, 12)
    for x in range(frame, 12, 3):
        sheet.dot(x, 11, CLEAR)
    for x in ((3, 7), (1, 5), ())[view]:
        sheet.put("nn nn nn", x, 4)
    return Picture().put(sheet, 2, 1 + (frame == 1)).outlined("n").shadowed(4, 13, 8, 3)
