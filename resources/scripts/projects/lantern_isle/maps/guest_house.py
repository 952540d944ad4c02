"""The inn at Saffron Quay."""

from engine.commands.scenes import Inn
from engine.model.geometry import Compass
from engine.model.maps import Map
from resources.scripts.projects.lantern_isle.maps.room import PLASTER, Room
from resources.scripts.projects.scripting import Talker

NAME = "The Dozing Camel"
_PLAN = """
    ##############
    #.W.H.W..W.W.#
    #............#
    #P.Djp.......#
    #.1....E.E.E.#
    #====........#
    #............#
    #p.....uOu..2#
    #jj.........j#
    #####d########
"""


def build() -> Map:
    room = Room(NAME, _PLAN, PLASTER, rug=(6, 6, 5, 3))
    room.stamp("ledger", (1, 5))
    room.stamp("mugs", (4, 5))
    host = Talker("Idris", "Merchant")
    room.actor(
        "Host",
        "Merchant",
        room.at("1"),
        host("Our beds are so soft that one guest has been here since spring."),
        Inn(price=20, speaker=host.name, portrait=host.portrait),
    )
    room.actor(
        "Guest",
        "Elder",
        room.at("2"),
        Talker("Guest", "Elder")(
            "From a balloon I once saw a valley in the peaks north of Wick. "
            "Something golden was shining in it.\n\nThen I fell out."
        ),
        facing=Compass.WEST,
    )
    return room.furnished()
