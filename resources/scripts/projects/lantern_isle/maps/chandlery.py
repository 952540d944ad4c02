"""Wick Harbour's shop: remedies at one end of the counter, and arms at the other."""

from engine.model.maps import Map
from resources.scripts.projects.database import ANTIDOTE, BUCKLER, ETHER, POTION, SALTS, SWORD, TUNIC
from resources.scripts.projects.lantern_isle.maps.room import TIMBER, Room
from resources.scripts.projects.lantern_isle.records import HAT
from resources.scripts.projects.scripting import Talker

NAME = "Chandlery"
_PLAN = """
    #############
    #.H.W.M..W..#
    #...........#
    #PPP.kc.R..A#
    #..1.....2..#
    #===========#
    #...........#
    #a.........J#
    #ak.......cc#
    ######d######
"""


def build() -> Map:
    room = Room(NAME, _PLAN, TIMBER, rug=(4, 6, 5, 3))
    room.stamp("bottles", (1, 5), (5, 5))
    room.stamp("scales", (7, 5))
    room.stamp("ledger", (10, 5))
    boast = "Potions! They taste of pond, but they work."
    room.shopkeeper(
        "Herbalist", "1", Talker("Nan", "Villager woman"), boast, (POTION, ETHER, ANTIDOTE, SALTS)
    )
    advice = "You will want more than a stick. And remember to [yellow]equip[/] it: press Esc."
    room.shopkeeper("Trader", "2", Talker("Bram", "Trader"), advice, (SWORD, BUCKLER, TUNIC, HAT))
    return room.furnished()
