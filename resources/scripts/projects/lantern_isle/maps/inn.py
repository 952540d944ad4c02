"""The inn at Wick Harbour, where a letter waits to be carried."""

from engine.commands.scenes import Inn
from engine.model.geometry import Compass
from engine.model.maps import Map
from resources.scripts.projects.lantern_isle.maps.room import TIMBER, Room
from resources.scripts.projects.lantern_isle.story import LETTER, LETTER_DELIVERED
from resources.scripts.projects.scripting import Talker, give, is_on, only_once, when

NAME = "The Wick and Whistle"
_PLAN = """
    ################
    #.H.W..F.W#.WF.#
    #.......h.#....#
    #DK..C...p#...D#
    #..1......#e.E.#
    #====.>O<.#....#
    #o.o...........#
    #.........#b..p#
    #>t.<....2######
    #p.......aac####
    ######d#########
"""
hattie = Talker("Hattie", "Innkeeper")


def build() -> Map:
    room = Room(NAME, _PLAN, TIMBER, rug=(5, 4, 5, 4))
    room.stamp("mugs", (1, 5))
    room.stamp("ledger", (4, 5))
    favour = only_once(
        hattie(
            "If you ever get as far as Saffron Quay, take this to my sister Sela. "
            "We have not spoken since the business with the soup."
        ),
        give(LETTER),
    )
    room.actor(
        "Innkeeper",
        "Innkeeper",
        room.at("1"),
        when(
            is_on(LETTER_DELIVERED),
            hattie("She said that? About my soup? Oh, I have something in my eye."),
            otherwise=(favour,),
        ),
        Inn(price=8, speaker=hattie.name, portrait=hattie.portrait),
    )
    regular = Talker("Old Tam", "Old sailor")
    room.actor(
        "Regular",
        "Old sailor",
        room.at("2"),
        regular(
            "Three hundred years that light has turned, and three hundred years the thunder has grumbled "
            "back. Makes you think.\n\nNot me, mind. But it would make somebody think."
        ),
        facing=Compass.WEST,
    )
    room.notice("Clock", room.where("C"), "The clock says it is time for soup. It always does.")
    return room.furnished()
