"""Icons for items, abilities and status effects. Each is drawn in 10 by 10 pixels, and then outlined."""

from functools import cache

from resources.scripts.art.picture import Picture, side_by_side

SIDE, COLUMNS = 12, 12

# Each group is a line of names, and under it their pictures.
_DRAWINGS = """
    Red potion, Vial, Tea, Herb, Apple, Bread, Meat, Fish
    ....kj.... ...kkjj... ...5..5... ......eff. .....h.ed. .......... ....jkkj.. ..........
    ...5WW4... ...5WW4... ..5..5.... ..fe.edfe. ...u.hdc.. ...kllk... ...jklkji. ....pp....
    ....54.... ....W4.... ...5..5... .fede.dce. .vvvvuvvu. .kllmlklj. ..ijkkjiih ..qqrqp..q
    ...5ss4... ....W4.... WWWWWWW5.. .edcd.cb.. vyxvvvvvut klmjlmjlkj ..ijjjiiih .qrrrrqpqp
    ..Wssss4.. ...Wfe4... Wxxwwww5W5 ..dccc.de. vxvvvvvvut kljlljlkji ..iiiiiihh rKrrqqqqp.
    .Wvyvvvu4. ...Wed4... WWWWW554.4 ....cbdfed vvvvvvvuut jkkkkkkjji ..hiiiihh. srsrrqqpop
    .5vxvvvu4. ...5ed4... WWpWp55454 .ed.bcddc. uvvvvvuuut ijjjjjjiih ..5hhhhh.. .5sss5p..o
    .5vvvvuu4. ...5dc4... .WWW554... edcdb.cc.. .uvvuuuut. .hiiiiihh. WW54...... ...55p....
    ..4uuut3.. ...5cb3... ..5544.... .cc.b..... ..uut.tt.. .......... W55....... ....o.....
    ...4433... ....43.... 5WWW5544.. ....b..... .......... .......... .54....... ..........

    Sword, Dagger, Scimitar, Axe, Spear, Hammer, Bow, Staff
    ........WW .......... ........W. ...5W..j.. .......5WW ...5W..... .kkjj..... ......ED..
    .......WW4 .......WW. ........W5 ..5WW5ji.. ......5WW4 ..5WW5.... .5..jji... .....EWDC.
    ......WW4. ......WW4. .......WW5 .5WW5534.. ......WW43 .5WW554... ..5...ii.. .....DDCB.
    .....WW4.. .....WW4.. .......W54 .WW55434.. .....vj43. .4W55443.. ...5...ih. .....xCBx.
    .x..WW4... ..x.WW4... ......WW4. .W554ih... ....vjiu.. ..45j4433. ....5..ih. ....jwx...
    .xwWW4.... ..xwW4.... .x..WW54.. .W54ih.... ....ji.u.. ...ji4332. .....5..h. ...ji.....
    ..xw4..... ...xw..... ..xWW44... ..Wih..... ...ji..... ..ji.332.. ......5.h. ..ji......
    ..ixw..... ..ihww.... ..iw4..... ..ih...... ..ji...... .ji...2... .......5h. .ji.......
    xih.ww.... .xh....... xih.w..... .ih....... .ji....... ji........ ........h. ji........
    ww........ .......... ww........ ih........ ih........ ih........ .......... ih........

    Stick, Arrows, Shield, Buckler, Helmet, Hat, Mail, Tunic
    .......jk. ..WW...WW. WWWW555544 ...5WW5... ....vv.... .......... .5W....54. .jk....ji.
    ......jkji ..W4...W4. Wqqqxwppo4 .5Wkkjj54. ....vu.... ...xxxw... 5WW5..5543 jkkj..jjih
    ..d..jkjih ..j.WW.j.. Wqqqxwppo3 .Wkkjjji4. ..5WW554.. ..xyxxxw.. WW5WW55443 kkjkhhjiih
    ..cijkjih. ..j.W4.j.. Wxxxyxwww3 Wkkj5Wiih4 .5WWW5543. ..xyxxww.. 54WWW55432 jikkjhjihh
    ...ijjih.. ..j..j.j.. 5wwwxwwww3 Wkj5W54ih3 .WWW55443. ..iiiihh.. ..WW5544.. ..kkhjji..
    ...jjih... ..j..j.j.. 5pppxwooo3 5jj4543ih3 xxxxxwwwww .xxxxxwww. ..5W5443.. ..kjjjii..
    ..jih..... .vvv.jvvv. .5ppxwoo3. 4jji43ihh3 .W1154113. xyxxxxwwww ..xxywww.. ..hhxwhg..
    .jih...... .u.uvvv.u. .4ppxwoo3. .4iiiihh3. .51154113. xxw....www ..5W5443.. ..kjjjii..
    jih....... ....u.u... ..44ww33.. .44hhhh33. .55.43.33. .......... .5W554433. .kkjjjiih.
    ih........ .......... ....43.... ...4333... .54....32. .......... .44.43.32. .jji.iihh.

    Robe, Boots, Glove, Ring, Amulet, Bell, Crown, Key
    ..CD..CB.. .lllk..... ...k.k.... ....sr.... ..xxxxww.. ....xw.... .......... .5WW5.....
    .CDDxwCBA. .kkjj..... .k.k.j.j.. ...sWrq... .x......w. ...x..w... y...yx...x 5W..54....
    CDCDxwCBBA ..jji..... .k.k.j.i.. ...xrqw... .x......w. ...xyxw... x...xx...w W....4....
    CCBDxwBABA ..kji..... .kkkkjji.. ..xyxwww.. ..x....w.. ..xyyxww.. xx.xyxw.ww 5...43....
    CB.CxwB.BA ..kji..... .kkkjjji.j .xy....xw. ...xyxw... ..xyxxww.. xyxyxxxwww .54453....
    ...uuut... ..kjih.... .kkjjjjiji .yx....xw. ..xywvxw.. ..xyxxww.. xyxxxxxwww .....54...
    ..CDxwBA.. ..kjjjkk.. .jkjjjiii. .xx....ww. ..xwyvuw.. .xyxxxwww. xvxxrqxwuw ......54..
    ..DCxwBA.. .jkjjjjkji ..jjiiih.. .xw....wj. ..xvvutw.. xyxxxxwwww xuxxqpwwtw .....4.54.
    .CDCxwBBA. .ijiiiiiih ..WWW554.. ..wwxwwj.. ...wuuw... .jjjiijjj. wwwwwwwjjj ....43.443
    .CCBxwBAA. .gg.gggggg ..555443.. ...wjjj... ....ww.... ....xw.... .......... ......43..

    Coin, Purse, Gem, Chest, Scroll, Book, Letter, Map
    ...xyyx... ..kl.lkj.. .......... .......... .lmmmmmlk. .uvvvvvvu. .......... lmmkllkmml
    .xyyxxxxw. ...kkjj... ..sWsrrq.. .jkkkkjji. lmkkkkkkjj .tvvvvvvu. WWWWWWWWW5 lddkllkmml
    .yxwwwwxw. ...uvut... .sWWsrrqp. xkjjjjjiiw .klmmmmlk. .tvxxxxvu. 5WWWWWWW54 ldckllkvmv
    xyxwyxxyww ..kkkjji.. srssrqqppo xjiiiiiihw ..liiiilk. .tvxvvwvu. W5WWWWW554 lmckllkmvl
    yxxwyxxyww .klkxxjji. qqrrqqppoo xxxxyxwwww ..lmmmmlk. .tvxwwwvu. WW5WWW5554 lmmkhlhvmv
    yxxwyxxyww kllxjjjjii .qrsrqppo. xhhhxghhgw ..liiimlk. .tvvvvvvu. WWW5vv5554 lmhkllkmml
    xxxwxxxyww klkjxxjjii ..qsrqpo.. xjjjxwiiiw ..lmmmmlk. .tuuuuuuu. WWW5vu4554 lmmkllkqql
    .xxxyyyww. kkkjjjxiih ...rqpo... xjjiiiiihw ..liiiilk. .tWWWWWW5. WW5WW55454 lhmkllpqrl
    .wxxxxwwj. jkjjxxiihh ....qp.... wwwwwwwjjj .lmmmmmllk .t555x554. 5555554444 lmmkloppql
    ...wwjj... .iiiiihhh. .......... .......... .kkkkkjjj. ..tttwttt. .......... kkkjkkjkkk

    Lantern, Bomb, Feather, Bone, Mushroom, Pickaxe, Hourglass, Tent
    ...5543... .......y.x .......WW5 ......WW.. ...vvvv... ..5WW5.... .kkkjjjii. ....h.....
    ...5..3... ......kxy. .....WWW55 ......WW5. .vvWWvvvu. ....5W54i. ..Wsssr4.. ....lk....
    ..455433.. ....44k.w. ....WWW554 ......WWW5 vvvWWvvWuu ......543. ..Wxxxw4.. ...lmkj...
    .44433322. ..334432.. ...WWW5s4. .....WW554 vWvvvvvuuu .....ji443 ...Wxw4... ...mlkj...
    ..3yyxx2.. .34543322. ..WWW5sr.. ....WW5... uvvvWuuuWt ....ji..43 ....x4.... ..lmlkjj..
    ..3yWyx2.. .35W33221. ..WW5srq.. ...WW5.... .ttuuuttt. ...ji...43 ....54.... ..mlghkj..
    ..3xyxw2.. .34332221. ..W5srq... WWWW5..... ...lmlk... ..ji.....3 ...Wsx4... .lmlggkjj.
    ..3xwww2.. .33322211. ..5rq..... W5W5...... ...mmlk... .ji....... ..Wsxxr4.. .mlgggghj.
    .44433322. ..222111.. .5........ .554...... ..lmmlkj.. ji........ ..xxxwww.. lmlggggkjj
    ..333222.. ...1111... 4......... ..44...... ..kllkjj.. ih........ .jjjiiihh. ddcddccdcc

    Flame, Snowflake, Lightning, Droplet, Wind, Rock, Sun, Moon
    .....v.... ....W..... .....yyyx. ....r..... .....ff... .......... ....x..... ...yyx....
    ....vv.... .s.sWs.s.. ....yWyx.. ....rq.... ....f..e.. ...kkkj... .x..w..x.. .yyyx.....
    ...vwv..v. ..W.s.W... ...yWyx... ...rsqp... .......e.. ..kllkji.. ...xyx.... .yyx....W.
    .v.vwwv.v. .s.sWs.s.. ..yyyx.... ...srqp... Wffffee... .kllkkjii. ..xyWyw... yWyx...WsW
    .vvwxwvvu. WWsWWWsWr. .yyyyyyxw. ..rWrqqp.. .......... .klkjhjiih xwyWyxwwx. yyyx....W.
    uvwxxxwvu. .s.sWr.r.. .xxxyyxw.. .rWsqqqpo. .Wffffeed. kkkjjjhiih ..xyxxw... yyyx......
    uvwxyyxwu. ..W.s.r... ....yxw... .rsqqqppo. .........d kjjjjihihh ...www.... xyyyx....x
    uvwyWyxwu. .s.rWr.q.. ...yxw.... .qqqqppoo. ffeed..d.d jjihiiihhg .x..w..x.. .xyyyxxxw.
    .uvxyyxu.. ....r..... ...xw..... ..ppppoo.. .....d..d. iiiihhhhgg ....x..... .wxxxxxww.
    ..uvwwu... .......... ..xw...... ...oooo... ...cd..... .hhhgggg.. .......... ...wwww...

    Heart, Healing, Sparkles, Star, Slash, Fist, Target, Fang
    .......... ...ffed... ...W...... ....yx.... ...W...... .......... ...vvvv... .uvvvvvvu.
    .vvv..vvu. ...fWed... ...s....E. ....yx.... .....WW... .zzZzzZzZ. .vvWWWWvu. uvDDvvDvuu
    vEEvvvvvuu ...feed... ..sWs..EWD ...yyxw... ..W...WW.. .zzZzzZzZZ .vWWvv5Wu. uWWWuuWW5t
    vEvvvvvvut ffffeeeeed WsWWWsr.D. yyyyWxxxxw ....s..WW. .zzZzzZzZj vWWvWWv55u .WW5..WW5.
    vvvvvvvuut fWeeeeeedc ..sWr..... .xyyyxxxw. .....s.WWs .ZZjZZjZj. vWvWxxWu5u .WW5..WW4.
    .vvvvvuut. eeeeeedddc ...s...y.. ..xyxxxw.. .....s.WWs zzzzzZzzZ. vWvWxw5u5u .W54..W54.
    ..vvvuut.. dddeeddccc ...r...y.. ..xxxxww.. ....r.WWsr zZZZjzzZj. vW5v55u55t .W5....54.
    ...vuut... ...eddc... .....yyWxx .xxxwwwww. ....sWWsr. .zzzzzZj.. .u55uu55t. ..5....4..
    ....ut.... ...eddc... .D.....x.. .xww..wwj. .sWWWssr.. ..qqqpo... .uu5555tt. ..........
    .......... ...dccb... .......x.. .w......j. rssrrq.... ..pppon... ...uttt... ..v....u..

    Poison, Sleep, Skull, Dizzy, Silence, Eye, Note, Raise
    ......DC.. .....WWWWs ..WWWW55.. ..yyyxx... .WWWWWW55. .......... ....EDDDDC ....ff....
    .DC..DECB. ........s. .WWWWWW54. .y.....x.. WWWWWWWW54 ...WWW5... ....DCCCCB ...fWed...
    .CB..CCBB. .......s.. WWWWWW5554 y..yxx..x. WWvWWWv554 .WWWrqW55. ....D....B ..fWeedd..
    ......BB.. ......r... W11WW51154 y.y...x.w. WWWvWvW554 WWWrsqpW54 ....D....B .fWeeeeddc
    ..CDDC.... .....rrrrq W11W551144 x.y.w.x.w. WWWWvW5554 WWWq11p554 ....C....B feeeeeddcc
    .CEEDCB... ssssr..... 5WW5115543 x.x..w..w. WWWvWu5554 5WWq11o543 ....C..DCB ...eedc...
    .DEDCCB.DC ...r...... .5W555543. x..x...w.. 5WvW55u544 .55Wpo543. .EDDC.DCBB ...eedc...
    .DDCCBA.CB ..r....... ..W5W544.. .x..www... .55544443. ...5443... EDDCB..BB. ...eddc...
    .CCCBBA... .q........ ..5.5.43.. ..w......w .554...... .......... DCCBB..... ...eddc...
    ..BBAA.... qqqqp..... .......... ...wwwwww. .4........ .......... .CBB...... ...dccb...

    Exclamation, Question, Tick, Flag
    ...yyxw... ..ssrrrq.. .......... x.........
    ...yWxw... .sWrqqrqp. ........fe kvvv...vu.
    ...yyxw... .sr....qp. .......fed jvwvvvvvu.
    ...yxxw... ......rqp. ......fed. jvwvvuvvu.
    ...xxww... ....rrqp.. fe...fed.. jvvvvuvuu.
    ....xw.... ....rqp... efe.fed... juuvvuuut.
    ....ww.... ....qp.... .defed.... j...uutt..
    .......... .......... ..ded..... i.........
    ....yx.... ....sr.... ...c...... i.........
    ....xw.... ....qp.... .......... h.........
"""
# By name: the drawing that each is made from, and which of its colours become which.
_RECOLOURED = {
    "Blue potion": ("Red potion", "tuvxy", "nopsW"),
    "Green potion": ("Red potion", "tuvxy", "bcdfW"),
    "Gold potion": ("Red potion", "tuvxy", "jwxyW"),
    "Bronze sword": ("Sword", "W4xw", "ki54"),
    "Gold sword": ("Sword", "W4xw", "ywvu"),
    "Gold key": ("Key", "345W", "jwxy"),
    "Ruby": ("Gem", "opqrs", "tuvDE"),
}


@cache
def menu_icons() -> dict[str, Picture]:
    """By name, in the order of their sheet."""
    drawn: dict[str, Picture] = {}
    for group in _DRAWINGS.strip().split("\n\n"):
        names, _, pictures = group.strip().partition("\n")
        drawn |= zip(names.split(", "), side_by_side(pictures), strict=True)
    drawn |= {name: drawn[source].recoloured(old, new) for name, (source, old, new) in _RECOLOURED.items()}
    drawn["Lower"] = drawn["Raise"].transposed().mirrored().transposed().recoloured("bcdefW", "ttuvwx")
    return {name: Picture(SIDE, SIDE).put(art, 1, 1).outlined() for name, art in drawn.items()}


def origin_of(number: int) -> tuple[int, int]:
    """Of an icon on the sheet."""
    return number % COLUMNS * SIDE, number // COLUMNS * SIDE


def icon_sheet() -> Picture:
    icons = menu_icons()
    sheet = Picture(COLUMNS * SIDE, -(-len(icons) // COLUMNS) * SIDE)
    for number, icon in enumerate(icons.values()):
        sheet.put(icon, *origin_of(number))
    return sheet
