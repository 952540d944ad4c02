"""The inn at Wick Harbour, where the party can rest."""

from engine.commands.dialogue import Say
from engine.commands.scenes import Inn, Shop
from engine.model.geometry import Compass
from engine.model.maps import Map
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Idle, Wander
from resources.scripts.projects.database import ANTIDOTE, BUCKLER, ETHER, POTION, SALTS, SWORD, TUNIC
from resources.scripts.projects.draft import GROUND, Draft, says, transfer_to
from resources.scripts.projects.ids import fixed_id

_PLAN = """
    ##############
    #............#
    #wWwwwhwwwWwW#
    #p.ss........#
    #.........e.e#
    #............#
    #ot.o........#
    #....r......c#
    #p.........ac#
    ######d#######
"""


def inn() -> Map:
    room = Draft("Inn", _PLAN)
    room.cover(("wooden floor",))
    room.terrain("Room wall", room.where("#"))
    room.stamp("room wall", *((x, 1) for x, _ in room.where("wh")), layer=GROUND)
    room.stamp("room window", *((x, 1) for x, _ in room.where("W")), layer=GROUND)
    room.stamp_plan(
        {
            "s": "bookshelf",
            "h": "hearth",
            "e": "bed",
            "t": "table",
            "o": "stool",
            "p": "potted plant",
            "r": "rug",
            "a": "barrel",
            "c": "crate",
            "d": "doormat",
        }
    )
    room.marker("Inside the inn", (6, 8), Compass.NORTH)
    room.event("Leave the inn", Trigger.ENTER, room.where("d"), transfer_to("Inn door"))
    room.event(
        "Bookshelf",
        Trigger.ACTION,
        room.where("s"),
        Say(text="“Tides and Tempers”: a boat may cross the shallows, but the deep sea takes a ship."),
    )
    room.actor(
        "Innkeeper",
        "Villager woman",
        (8, 5),
        Wander(radius=1, pause=2),
        says("Innkeeper", "Villager woman", "Sit down, have some soup."),
        Inn(price=8, speaker="Innkeeper", portrait=fixed_id("portrait", "Villager woman")),
    )
    room.actor(
        "Trader",
        "Villager man",
        (2, 5),
        Idle(),
        says("Trader", "Villager man", "Bound for the isle? You will want more than a stick."),
        Shop(goods=tuple(item.id for item in (POTION, ETHER, ANTIDOTE, SALTS, SWORD, BUCKLER, TUNIC))),
    )
    return room.finish(background="#241c34", music="Town")
