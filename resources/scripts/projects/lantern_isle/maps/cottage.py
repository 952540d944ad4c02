"""Where Mira joins the party."""

from engine.model.maps import Map
from resources.scripts.projects.lantern_isle.maps.room import TIMBER, Room
from resources.scripts.projects.lantern_isle.records import MIRA
from resources.scripts.projects.lantern_isle.story import MIRA_JOINED, joins, mira, rowan
from resources.scripts.projects.scripting import is_off

NAME = "Mira's cottage"
_PLAN = """
    ###########
    #.HW.H.W.F#
    #.....h...#
    #ssP.....D#
    #...U1..E.#
    #........b#
    #>O......p#
    #pb.....kj#
    #####d#####
"""


def build() -> Map:
    room = Room(NAME, _PLAN, TIMBER, rug=(3, 5, 5, 3))
    room.actor(
        "Mira",
        "Mage",
        room.at("1"),
        mira("Rowan! Before you ask: it was not one of my experiments. I checked twice."),
        rowan("I have to fetch a flame from Lantern Isle. There may be monsters."),
        mira("Monsters, lava and a thousand-year-old fire? And you were going to go without me?"),
        *joins(MIRA, MIRA_JOINED),
        condition=is_off(MIRA_JOINED),
    )
    room.notice(
        "Bookshelf",
        room.where("s"),
        "“Tides and Tempers”: a boat may cross the shallows, but the deep sea takes a ship.",
    )
    room.notice("Cauldron", room.where("U"), "It is either a cure for warts or lunch.")
    return room.furnished()
