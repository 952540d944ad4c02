"""The second town: white walls, blue domes and a market, between the desert and a canal."""

from engine.commands.conditions import HasItem
from engine.commands.members import ChangeMembers
from engine.model.maps import Map
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Wander
from resources.scripts.projects.database import ETHER, POTION, SALTS
from resources.scripts.projects.draft import GRASSES, Draft
from resources.scripts.projects.lantern_isle.maps import armoury, guest_house, workshop
from resources.scripts.projects.lantern_isle.records import CHARM, TEA, WREN
from resources.scripts.projects.lantern_isle.story import LETTER, LETTER_DELIVERED, WREN_JOINED, mira, wren
from resources.scripts.projects.legends import DESERT, STREET
from resources.scripts.projects.scripting import (
    Voice,
    give,
    is_off,
    narrate,
    shop_of,
    sound,
    take,
    turn_on,
    when,
)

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
    ^k==========================y^
    P..n...j====l===l====xkn.P...^
    ~~~~~~~~~~~~~===~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~===~~~~~~~~~~~~~~
    ^^.d.*..Jxa..===..d..*..o..d^^
    ^^^y.P..d..S.===.P..y..d.^^^^^
    ^^^^^^^..y...===...^^^^^^^^^^^
"""
_LEGEND = (
    DESERT
    | STREET
    | {
        "G": "flat-roofed house",
        "A": "flat-roofed house",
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
    town.terrain("Canal", town.where("~"))
    town.terrain("Mesa", town.where("^"))
    return town


def _add_people(town: Draft) -> None:
    town.actor(
        "Wren",
        "Archer",
        (16, 14),
        wren(
            "You came through that storm? My brother is out in it, with the Wick fleet. "
            "I have been shooting at the clouds for two days."
        ),
        mira("Does it help?"),
        wren("It helps me. If you are going after whoever did this, I'm coming."),
        ChangeMembers(who=WREN.id),
        turn_on(WREN_JOINED),
        sound("Fanfare"),
        narrate("[yellow]Wren[/] joins the party!"),
        condition=is_off(WREN_JOINED),
    )
    sela = Voice("Sela", "Priestess")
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
        "Merchant",
        (20, 13),
        Voice("Zahra", "Merchant")(
            "Tea for wounds, salts for the fallen, and advice for nothing: buy the tea."
        ),
        shop_of(TEA, POTION, ETHER, SALTS),
    )
    town.actor(
        "Porter",
        "Sailor",
        (6, 14),
        Voice("Porter", "Sailor")(
            "Odile? The door with the cog, north-east corner. Knock, then stand well to one side."
        ),
        control=Wander(radius=2),
    )
    town.actor(
        "Girl",
        "Child",
        (11, 10),
        Voice("Lulu", "Child")("I saw a goat fly over the temple. Nobody believes me except the goat."),
        control=Wander(radius=2),
    )
    town.actor("Quay cat", "Cat", (24, 8), Voice("Cat")("Mrrp."), control=Wander(), solid=False)
    town.save_point((18, 10))


def build() -> Map:
    town = _scenery()
    town.stamp_plan(_LEGEND)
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
    town.way_out((13, 20), (14, 20), (15, 20))
    _add_people(town)
    return town.finish(music="Village")
