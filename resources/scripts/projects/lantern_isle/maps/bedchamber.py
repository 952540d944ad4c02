"""The top of the tower: the last battle, and the ending."""

from engine.commands.endings import Ending
from engine.commands.flow import Call
from engine.commands.pictures import ShowPicture
from engine.commands.scenes import Fight
from engine.commands.stage import Fade, Tint
from engine.model.maps import Map
from engine.model.scripts import SpecialEvent, Trigger
from resources.scripts.projects.database import record
from resources.scripts.projects.draft import DARK, Draft
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lantern_isle.records import THE_KING
from resources.scripts.projects.lantern_isle.story import (
    CANVAS,
    DOG_FOUND,
    LETTER_DELIVERED,
    captain,
    in_person,
    king,
    pip,
    rowan,
    wren,
)
from resources.scripts.projects.legends import FURNITURE
from resources.scripts.projects.scripting import Talker, is_on, narrate, sound, take, transfer_to, when

NAME = "Royal Bedchamber"
_PLAN = """
    ~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~.........~~~~~~
    ~~~~~I.C.....s.I~~~~~
    ~~~~.............~~~~
    ~~~~S...cB..cb..S~~~~
    ~~~~..u..........~~~~
    ~~~~~I.u......OI~~~~~
    ~~~~~~.........~~~~~~
    ~~~~~~~~~...~~~~~~~~~
    ~~~~~~~~~...~~~~~~~~~
    ~~~~~~~S.....S~~~~~~~
    ~~~~~~~.......~~~~~~~
    ~~~~~~~1..D..c~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~
"""
_LEGEND = FURNITURE | {"I": "pillar", "S": "statue", "B": "great bed", "D": "stairs down", "c": "candlestick"}
_DAWN = fixed_id("background", "Ending")
_SCRIPT = (
    sound("Thunder"),
    *in_person(
        king("Every ten seconds. FLASH. Straight across my pillow. FLASH. For THREE HUNDRED YEARS."),
        rowan("There are forty boats out there. We need that flame."),
        king("AND I NEED A NAP!"),
    ),
    Fight(troop=THE_KING.id, can_flee=False),
    *in_person(
        king("Take it, then. I am too tired. I only wanted it to be dark for a bit."),
        wren("Your bedroom has no walls. Has it never crossed your mind to get curtains?"),
        king("...What are curtains?"),
    ),
    take(CANVAS),
    Tint(colour="#6870b0"),
    narrate(
        "You hang Odile's spare canvas round the bed. Mira hums the lullaby. He is asleep before the moon."
    ),
    Fade(seconds=1),
    transfer_to("Below the lighthouse"),
    Tint(colour="#ffe0b0", seconds=0),
    Fade(way="in", seconds=1),
    narrate(
        "Two hundred and twelve steps. "
        "The wick catches, and one by one, forty small lights answer from the sea."
    ),
    wren("Third from the left. That's my brother. He steers like a cow."),
    when(is_on(DOG_FOUND), pip("Biscuit, look, it's Dad's boat! Biscuit, no! Not again!")),
    when(
        is_on(LETTER_DELIVERED),
        Talker("Hattie", "Innkeeper")("Soup for everyone! Sela is coming, and she is bringing the salt."),
    ),
    captain("Well done, keeper. Now, why is my ship tied to the chimney?"),
    ShowPicture(picture=_DAWN, seconds=1),
    narrate(
        "It rains on Tuesdays now, gently. And sometimes, far to the north, you can hear the thunder snore."
    ),
    Ending(
        text="The lighthouse burns again,\nand the fleet comes home.",
        picture=_DAWN,
        music=fixed_id("music", "Ending"),
    ),
)
FINALE = record(SpecialEvent, "The finale", trigger=Trigger.CALLED, script=_SCRIPT)


def build() -> Map:
    roof = Draft(NAME, _PLAN)
    roof.cover(("marble floor",))
    roof.terrain("Sky", roof.where("~"))
    roof.stretch("carpet", 9, 6, 3, rows=[0] * 7)
    roof.stamp_plan(_LEGEND)
    roof.stamp("sleepless cloud", (9, 3))
    roof.stamp("storm cloud", (0, 0), (17, 1), (1, 9), (15, 13), (12, -1))
    roof.stamp("cloud", (3, 0), (18, 6), (0, 5), (3, 12), (16, 9), (0, 14), (18, 14))
    roof.stamp(
        "stars", (1, 3), (7, 0), (10, 1), (16, 2), (19, 4), (2, 8), (6, 11), (15, 11), (20, 12), (9, 15)
    )
    roof.way_out(roof.at("D"))
    roof.save_point(roof.at("1"))
    roof.event("Storm King", Trigger.ENTER, [(x, 8) for x in range(9, 12)], Call(event=FINALE.id))
    return roof.finish(background=DARK, music="Tower", battle_background=fixed_id("background", "Sky"))
