"""The second town: white walls, blue domes and a market, between the desert and a canal."""

from engine.commands.conditions import HasItem
from engine.model.maps import Map
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Wander
from resources.scripts.projects.database import ETHER, POTION, SALTS
from resources.scripts.projects.draft import GRASSES, Draft
from resources.scripts.projects.lantern_isle.maps import armoury, guest_house, workshop
from resources.scripts.projects.lantern_isle.records import CHARM, TEA, WREN
from resources.scripts.projects.lantern_isle.story import (
    LETTER,
    LETTER_DELIVERED,
    WREN_JOINED,
    joins,
    mira,
    wren,
)
from resources.scripts.projects.legends import DESERT, STREET
from resources.scripts.projects.scripting import Talker, give, is_off, narrate, shop_of, take, turn_on, when

NAME = "Saffron Quay"
_PLAN = """
    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    ^^^^^^^^^^^^.....^^^^^^^^^^^^^
    ^^......^^........^^......^^^^
    ^^.......y........d........y^^
    ^^...........................^
    ^.jG....P...T....P..W....xa..^
    ^.=========v=====v=========k.^
    ^.==========================.^
    ^......====l=====l====......d^
    ^......===============.......^
    ^d.....======F========.......^
    ^A....a===============B..E..j^
    ^========f=======s==========.^
    ^.==========================y^
    .P...n.j====l===l====xkn.P....
    ~~~~~~~~~~~~~===~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~===~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~===~~~~~~~~~~~~~~
    ~~~~~~~.Jxa..===......o.d.~~~~
    ^^^.*.d....S.===.P...y.*.^^^^^
    ^^^^^^.y.d...===....^^^^^^^^^^
"""
_LEGEND = (
    DESERT
    | STREET
    | {
        "G": "flat-roofed house",
        "A": "terraced house",
        "W": "flat-roofed house",
        "T": "domed hall",
        "B": "domed house",
        "E": "domed house",
        "F": "fountain",
        "f": "fruit stall",
        "s": "spice stall",
        "S": "sign",
    }
)


def _scenery() -> Draft:
    town = Draft(NAME, _PLAN)
    town.cover(GRASSES)
    town.terrain("Sand", town.plan.points())
    town.terrain("Flagstones", town.under("=", "lvFfs"))
    town.terrain_plan({"~": "Canal", "^": "Mesa"})
    return town


def _add_people(town: Draft) -> None:
    town.actor(
        "Wren",
        "Archer",
        (13, 13),
        wren(
            "You came through that storm? My brother is out in it, with the Wick fleet. "
            "I have been shooting at the clouds for two days."
        ),
        mira("Does it help?"),
        wren("It helps me. If you are going after whoever did this, I'm coming."),
        *joins(WREN, WREN_JOINED),
        condition=is_off(WREN_JOINED),
    )
    sela = Talker("Sela", "Priestess")
    reply = (
        take(LETTER),
        turn_on(LETTER_DELIVERED),
        sela(
            "From Hattie? “You were right, it needed salt.” Nineteen years I have waited for that.\n\n"
            "Tell her it was a wonderful soup. And wear this, against the thunder."
        ),
        give(CHARM),
    )
    town.actor(
        "Priestess",
        "Priestess",
        (15, 7),
        when(HasItem(item=LETTER.id), *reply),
        sela(
            "The Storm King was gentle once. We used to sing him to sleep, and he sent us rain.\n\n"
            "The song is carved in his tower. I wonder when he last had a good night."
        ),
    )
    town.actor(
        "Spice seller",
        "Desert woman",
        (20, 13),
        Talker("Zahra", "Desert woman")(
            "Tea for wounds, salts for the fallen, and advice for nothing: buy the tea."
        ),
        shop_of(TEA, POTION, ETHER, SALTS),
    )
    town.actor(
        "Porter",
        "Old sailor",
        (7, 14),
        Talker("Porter", "Old sailor")(
            "Odile? The door with the cog, north-east corner. Knock, then stand well to one side."
        ),
        control=Wander(radius=2),
    )
    town.actor(
        "Girl",
        "Desert child",
        (9, 10),
        Talker("Lulu", "Desert child")(
            "I saw a goat fly over the temple. Nobody believes me except the goat."
        ),
        control=Wander(radius=2),
    )
    town.actor("Quay cat", "Cat", (24, 8), Talker("Cat")("Mrrp."), control=Wander(), solid=False)
    town.save_point((18, 10))


def build() -> Map:
    town = _scenery()
    town.stamp_plan(_LEGEND)
    town.stamp("moored boat", (2, 18), (8, 17), (22, 17))
    town.stamp("cactus", (2, 1), (9, 1), (20, 0), (27, 2), (1, 21), (27, 21))
    town.stamp("dunes", (5, 0), (6, 1), (11, 0), (16, 0), (23, 1), (24, 0), (28, 0), (0, 0), (24, 21))
    town.stamp("rock", (8, 0), (19, 1), (26, 1))
    town.strew("=", 0.03, "cracks")
    for letter, place, sign in (
        ("G", guest_house.NAME, "inn"),
        ("A", armoury.NAME, "armour"),
        ("W", workshop.NAME, "workshop"),
    ):
        town.way_in(place, (door := town.door_of(letter, _LEGEND)))
        town.stamp(f"{sign} sign", (door[0] - 2, door[1] - 1))
    town.block(*(shut := [town.door_of(letter, _LEGEND) for letter in "TBE"]))
    town.event("Shut door", Trigger.BUMP, shut, narrate("Closed for the afternoon nap."))
    town.notice("Welcome", town.where("S"), "Saffron Quay\nBeware of falling inventions.")
    town.way_out((13, 21), (14, 21), (15, 21))
    _add_people(town)
    return town.finish(music="Village")
