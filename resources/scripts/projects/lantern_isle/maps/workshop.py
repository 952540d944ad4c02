"""Where the ship becomes an airship."""

from engine.commands.conditions import HasItem
from engine.commands.flow import Wait
from engine.commands.stage import Fade
from engine.model.maps import Map
from resources.scripts.projects.lantern_isle.maps.room import PLASTER, Room
from resources.scripts.projects.lantern_isle.story import CANVAS, CLOUDSTONE, HAS_AIRSHIP, rowan
from resources.scripts.projects.scripting import (
    Talker,
    give,
    is_on,
    narrate,
    only_once,
    page,
    sound,
    take,
    turn_on,
    when,
)

NAME = "Odile's workshop"
_PLAN = """
    #############
    #GG.W.M..WGG#
    #.......h...#
    #ssC.B.n..Pc#
    #.....1...bc#
    #..........k#
    #B.......U..#
    #o.........b#
    #cca.....Jkk#
    ######d######
"""
odile = Talker("Odile", "Inventor")


def build() -> Map:
    room = Room(NAME, _PLAN, PLASTER, rug=(4, 5, 5, 3))
    plan = only_once(
        rowan("We need to get over the mountains, to the Storm King's tower."),
        odile(
            "Over! At last, somebody who wants to go over! I can make any ship fly. In theory. "
            "The goat was fine."
        ),
    )
    launch = (
        take(CLOUDSTONE),
        odile("You found it! Hold this. No, that. No, duck."),
        Fade(),
        sound("Push"),
        Wait(seconds=0.6),
        sound("Switch"),
        Wait(seconds=0.6),
        Fade(way="in"),
        turn_on(HAS_AIRSHIP),
        sound("Fanfare"),
        odile(
            "Your ship is now an [yellow]airship[/], and waits outside town. "
            "Do not tell the captain until you have landed.\n\n"
            "Here, some canvas was left over. Somebody always needs canvas."
        ),
        give(CANVAS),
        narrate(
            "Walk into the airship to take off, and press Space to land. "
            "The tower is far to the [yellow]north[/]."
        ),
    )
    forced_route = odile(
        "All I lack is a [yellow]cloudstone[/]. "
        "There is one in the Drowned Ruins, due [yellow]west[/] across the sea. Take Wren: "
        "the gate there needs a good shot."
    )
    done = page(
        "Inventor",
        odile("If she starts to whistle, that is normal. If she stops, land."),
        condition=is_on(HAS_AIRSHIP),
    )
    room.actor(
        "Inventor",
        "Inventor",
        room.at("1"),
        when(HasItem(item=CLOUDSTONE.id), *launch, otherwise=(plan, forced_route)),
        later=(done,),
    )
    room.notice("Plans", room.where("s"), "“Flight, Volume 9: What Went Wrong This Time”")
    return room.furnished()
