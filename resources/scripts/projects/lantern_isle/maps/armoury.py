"""Saffron Quay's shop for arms."""

from engine.model.maps import Map
from resources.scripts.projects.lantern_isle.maps.room import PLASTER, Room
from resources.scripts.projects.lantern_isle.records import HAT, LONGBOW, SCIMITAR, SILK, STAFF
from resources.scripts.projects.scripting import Talker

NAME = "Armoury"
_PLAN = """
    ###########
    #..W...W..#
    #....h....#
    #R..n..R.a#
    #....1....#
    #=========#
    #.........#
    #A.......A#
    #c.......j#
    #####d#####
"""


def build() -> Map:
    room = Room(NAME, _PLAN, PLASTER, rug=(3, 6, 5, 3))
    room.stamp("scales", (2, 5))
    room.stamp("ledger", (7, 5))
    promise = "Everything is guaranteed for life. Nobody has come back to complain."
    room.shopkeeper(
        "Armourer", "1", Talker("Armourer", "Guard"), promise, (SCIMITAR, STAFF, LONGBOW, SILK, HAT)
    )
    return room.furnished()
