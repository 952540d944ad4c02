"""Walking people: shared heads and bodies, told apart by colours and headgear.

Templates use letters outside the palette: I, H, J for hair and U, T, V for clothes, light to dark.
Each is drawn from the front, from the left and from behind.
"""

from typing import NamedTuple

from resources.scripts.art import headgear
from resources.scripts.art.picture import TILE, Picture, side_by_side

FRAME_HEIGHT = 24
_HEAD_TOP = 6

_SHORT_HAIR = side_by_side("""
    ...HHHHHH...  ...HHHHHH...  ...HHHHHH...
    .HHIIIHHHHH.  .HHIIIHHHHH.  .HHIIIHHHHH.
    .HIIHHHHHHJ.  HHIIHHHHHHJ.  .HIIHHHHHHJ.
    HHIHHHHHHHHJ  HHHHHHHHHHHJ  HHIHHHHHHHHJ
    HHHHJHHHJHJJ  HJHHJHHHHHJJ  HHHHHHHHHHJJ
    HHJZzJJzZJJJ  .ZJZzJHHHHJJ  HHHHHHHHHJJJ
    HJzKzzzzKzJJ  .zzKzzJZHJJJ  JHHHHHHHJJJJ
    .ZzKzzzzKzZ.  .zzKzzzZJJJ.  .JHJHHJHJJJ.
    ..zzzzzzzZ..  .zzzzzzZJJ..  ..JJJJJJJJ..
    ...ZzzzzZ...  ..ZzzzZZ....  ...ZZZZZZ...
""")
_LONG_HAIR = side_by_side("""
    ...HHHHHH...  ...HHHHHH...  ...HHHHHH...
    .HHIIIHHHHH.  .HHIIIHHHHH.  .HHIIIHHHHH.
    .HIIHHHHHHJ.  HHIIHHHHHHJ.  .HIIHHHHHHJ.
    HHIHHHJHHHHJ  HHHHHHHHHHHJ  HHIHHHHHHHHJ
    HHHHJZzJHHJJ  HHJJHHHHHHJJ  HHHHHHHHHHJJ
    HHJzzzzzzJJJ  .JzzzJHHHHJJ  HHHHHHHHHHJJ
    HJzKzzzzKzJJ  .zzKzzJHHHJJ  HHHHHHHHHJJJ
    HJzKzzzzKzJJ  .zzKzzJHHJJJ  HHJHHHJHHJJJ
    HJDzzzzzzDJJ  .zzzDzJHHJJJ  HHJHHHJHHJJJ
    HHJZzzzzZJJJ  ..ZzzZJHHJJJ  JHJHHHJHJJJJ
    .HJ......JJ.  .......HJJJ.  .JJJHJJJJJJ.
    ............  ........JJ..  ...JJJJJJ...
""")
_BEARD = side_by_side("""
    ...zzzzzz...  ...zzzzzz...  ...zzzzzz...
    ..zmmzzzzZ..  ..zmmzzzzZ..  ..zmmzzzzZ..
    .zzmzzzzzzZ.  .zzmzzzzzzZ.  .zzmzzzzzzZ.
    IzzzzzzzzzZH  .zzzzzzzIIHH  IzzzzzzzzzZH
    IHIIIzzIIIHJ  .IIIIzzIIHHJ  IIIzzzzzZHHJ
    IHzKzzzzKzHJ  .zzKzzzZHHHJ  IIIIIIHHHHHJ
    .HzKzZZzKzH.  zzzKzzzZHHJJ  HIIIHHHHHHJJ
    .IIIIIIIIIH.  .IIIIIIHHJJ.  .HHHHHHHJJJ.
    ..IIIZZIIH..  .IIIIIHHJJ..  ..JJJJJJJJ..
    ..HIIIIIHH..  .IIIIHHJ....  ...ZZZZZZ...
    ...HIIIHH...  .HIIHJ......  ............
    ....HIHJ....  ..HHJ.......  ............
""")
# Standing in each of the three views; then striding in each; then the side view's other stride.
_TUNIC = side_by_side("""
    ..UUTVVTTV..  ...UTTTV....  ..UUTTTTTV..  ............  ............  ............  ............
    .UUTTTTTTVV.  ...TUUVTV...  .UUTTTTTTVV.  .UUTTVVTTVV.  ...UTTTVV...  .UUTTTTTTVV.  ...UTTTVV...
    .UVTTTTTVVV.  ...TUTVTV...  .UVTTTTTVVV.  .zVTTTTTVVV.  ..zUUVTTV...  .zVTTTTTVVV.  ...TTVUUV...
    .zghhxxhhgZ.  ...hzzhhg...  .zghhhhhhgZ.  ..ghhxxhhVV.  ..zzhhhhg...  ..ghhhhhhVV.  ...hhhhzzZ..
    ...TTTTTV...  ...TTTTVV...  ...TTTTTV...  ...TTTTTVzZ.  ...TTTTVV...  ...TTTTTVzZ.  ...TTTTVV...
    ...22..21...  ....221.....  ...22..21...  ...22..hg...  ..i22..11h..  ...22..hg...  ..h11..22i..
    ...ih..ih...  ...iihh.....  ...ih..ih...  ...ih.......  ..ih....hg..  ...ih.......  ..hg....ih..
""")
_ROBE = side_by_side("""
    ..UUTmmTTV..  ...UTTTV....  ..UUTTTTTV..  ............  ............  ............  ............
    .UUTTTTTTVV.  ...TUUVTV...  .UUTTTTTTVV.  .UUTTmmTTVV.  ...UTTTVV...  .UUTTTTTTVV.  ...UTTTVV...
    .UVTTmmTVVV.  ...TUTVTV...  .UVTTTTTVVV.  .zVTTTTTVVV.  ..zUUVTTV...  .zVTTTTTVVV.  ...TTVUUV...
    .zVUTmmTTVZ.  ...mzzTTV...  .zVUTTTTTVZ.  ..VUTmmTTVV.  ..zzTTTTV...  ..VUTTTTTVV.  ...mTTTzzZ..
    ..UTTmmTTV..  ..UTTTTTVV..  ..UTTTTTTV..  ..UTTmmTTzZ.  ..UTTTTTVV..  ..UTTTTTTzZ.  ..UTTTTTVV..
    .UTTTllTTVV.  ..UTTTTVVV..  .UTTTTTTVVV.  .UTTTllTVV..  ..UTTTTVVVV.  .UTTTTTTVV..  .UTTTTTVVV..
    ...hg..hg...  ...hhg......  ...hg..hg...  ...hg.......  ..hg....hg..  ...hg.......  ...hg..hg...
""")
_APRON = side_by_side("""
    ..UUWTTWTV..  ...UTTTV....  ..UUWTTWTV..  ............  ............  ............  ............
    .UUTWWW5TVV.  ...WUUVTV...  .UUTTWWTTVV.  .UUTWTTWTVV.  ...UTTTVV...  .UUTWTTWTVV.  ...UTTTVV...
    .zVTWWW5TVZ.  ..WWUTVTV...  .zVTTTTTVVZ.  .zVTWWW5TVV.  ..zUUVTTV...  .zVTTWWTVVV.  ..WWTVUUV...
    .zWWWWWW55Z.  ..WWzz555W..  .z555WW555Z.  ..WWWWWW55Z.  ..zz55555W..  ..555WW555Z.  ..WW55zzZW..
    ..UWWWWW5V..  ..WWTTTTV5..  ..UTWTT5TV..  ..UWWWWW5zZ.  ..WWTTTTV5..  ..UTWTT5TzZ.  ..WWTTTTV5..
    .UTT5555TVV.  ..5TTTTVVV..  .UTTTTTTVVV.  .UTT5555VV..  ..5TTTTVVVV.  .UTTTTTTVV..  .5TTTTTVVV..
    ...hg..hg...  ...hhg......  ...hg..hg...  ...hg.......  ..hg....hg..  ...hg.......  ...hg..hg...
""")


class Look(NamedTuple):
    hair: str
    clothes: str
    head: list[Picture]
    body: list[Picture]
    headgear: list[Picture] | None = None
    shorter_by: int = 0
    skin: str = "zZ"

    def coloured(self, template: Picture) -> Picture:
        return template.recoloured("IHJUTVzZ", self.hair + self.clothes + self.skin)


LOOKS = {
    "Hero": Look("jih", "qpo", _SHORT_HAIR, _TUNIC, headgear.HEADBAND_AND_CAPE),
    "Mage": Look("EDC", "CBA", _LONG_HAIR, _ROBE, headgear.POINTED_HAT),
    "Villager man": Look("ihg", "ecb", _SHORT_HAIR, _TUNIC, headgear.STRAW_HAT),
    "Villager woman": Look("yxj", "vut", _LONG_HAIR, _ROBE),
    "Elder": Look("W54", "cba", _BEARD, _ROBE, shorter_by=1),
    "Child": Look("xwv", "srq", _SHORT_HAIR, _TUNIC, shorter_by=2),
    "Guard": Look("ihg", "543", _SHORT_HAIR, _TUNIC, headgear.HELMET),
    "Sailor": Look("321", "WW4", _SHORT_HAIR, _TUNIC, headgear.SAILOR_CAP),
    "Archer": Look("wvu", "dcb", _SHORT_HAIR, _TUNIC, headgear.CAP_AND_QUIVER),
    "Merchant": Look("321", "xwv", _SHORT_HAIR, _ROBE, headgear.TURBAN, skin="ji"),
    "Captain": Look("vut", "pon", _BEARD, _ROBE, headgear.TRICORN),
    "Inventor": Look("W54", "jih", _SHORT_HAIR, _TUNIC, headgear.GOGGLES, shorter_by=1),
    "Innkeeper": Look("jih", "DCB", _SHORT_HAIR, _APRON, headgear.BUN),
    "Priestess": Look("321", "WW5", _LONG_HAIR, _ROBE, headgear.VEIL, skin="ji"),
    "Old sailor": Look("W54", "pon", _SHORT_HAIR, _TUNIC, headgear.SAILOR_CAP, shorter_by=1),
    "Desert woman": Look("321", "xwv", _LONG_HAIR, _ROBE, skin="ji"),
    "Desert child": Look("321", "DCB", _SHORT_HAIR, _TUNIC, shorter_by=2, skin="ji"),
    "Trader": Look("wvu", "CBA", _SHORT_HAIR, _APRON, headgear.STRAW_HAT),
}


def figure(look: Look, view: int, frame: int) -> Picture:
    """Without outline. Views are 0 for the front, 1 for the left and 2 for behind; frame 1 stands."""
    if frame == 1:
        body = look.body[view]
    elif view == 1:
        body = look.body[4 if frame == 0 else 6]
    else:
        body = look.body[3 + view] if frame == 0 else look.body[3 + view].mirrored()
    top = _HEAD_TOP + look.shorter_by + (frame != 1)
    person = Picture(TILE, FRAME_HEIGHT).put(body, 2, 16).put(look.head[view], 2, top)
    if look.headgear:
        person.put(look.headgear[view], 1, top - 5)
    return look.coloured(person)
