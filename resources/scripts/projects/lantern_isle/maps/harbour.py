"""Wick Harbour, where the game begins, turns and ends."""

from engine.commands.conditions import HasItem
from engine.commands.party import Board
from engine.commands.stage import Shake, Tint
from engine.model.actors import EntityPage
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Map
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Flee, Follow, Idle, Patrol, Wander
from resources.scripts.projects.database import BOAT
from resources.scripts.projects.draft import GRASSES, OBJECTS, Draft
from resources.scripts.projects.lantern_isle.maps import chandlery, cottage, inn
from resources.scripts.projects.lantern_isle.records import COLLAR
from resources.scripts.projects.lantern_isle.story import (
    DOG_FOUND,
    FLAME,
    HAS_AIRSHIP,
    HAS_BOAT,
    HAS_SHIP,
    MIRA_JOINED,
    SAIL,
    captain,
    elder,
    in_person,
    king,
    mira,
    pip,
    rowan,
)
from resources.scripts.projects.legends import COUNTRYSIDE, OUTDOORS, STREET
from resources.scripts.projects.scripting import (
    Talker,
    give,
    is_on,
    narrate,
    only_once,
    page,
    sound,
    take,
    transfer_to,
    turn_on,
    when,
)

NAME = "Wick Harbour"
START = OrderedPair(14, 12)

_PLAN = """
    FFFFFFFFFFFFF.==.FFFFFFFFFFFFF
    FFF......FFF.P==P.....FFFFFFFF
    FF.P.........b==b......,,..FFF
    F.P...........==......Y..www.F
    F.b...........==........wwwwwF
    FP,aI....vN..v==SH....a.wwwwwF
    F..xcccccccccccccccccck.wwww.F
    FP..ccccccclcccccclccc...ww,,F
    F.,,......vcccccccc......,..T.
    FP.W......*ccccccccf...Y.....F
    F..........cccccccc....^^^^^^^
    Fb.........cccccccc...^^^^^^^^
    F..B.C....vlcccccclv..^^^^^^^^
    F.h..========cccc.n...^^^^^^^^
    F.hh.========cccc.....^^^^^^^^
    F.......*..xacccc=====^^^^^^^^
    F.......D.aJkcccc=========,,.F
    F.......~~~~~~~~~~~~======.oFF
    FF.....~~~~~~~~~~~~~~.D.*..FFF
    FFY.,..~~~~~~~~~~~~~~~.,,.P.FF
    FFF.o.~~~~~~~~~~~~~~~~.bT..FFF
    FFFFb.~~~~~~~~~~~~~~~~oFFFFFFF
"""
_LEGEND = (
    OUTDOORS
    | STREET
    | {
        "I": "inn",
        "N": "narrow house",
        "H": "shop",
        "C": "thatched cottage",
        "f": "fruit stall",
        "W": "washing line",
        "D": "drying fish",
        "h": "haystack",
    }
)
finn = Talker("Finn", "Sailor")


def _scenery() -> Draft:
    town = Draft(NAME, _PLAN)
    town.cover(GRASSES)
    town.terrain("Cobbles", town.where("cl"))
    town.terrain_plan(COUNTRYSIDE)
    town.stamp_plan(_LEGEND)
    town.stamp("inn sign", (8, 4))
    town.stamp("potion sign", (19, 4))
    town.stretch("fence", 2, 15, 5, rows=(0, 1, 2))
    town.stamp("cabbages", (3, 16), (4, 16), (5, 16))
    town.stamp("well", (14, 8))
    town.stamp("cliff steps", (24, 15))
    town.stamp("lighthouse", (25, 10))
    town.stamp("pine", (28, 11))
    town.stamp("daisies", (23, 12), (27, 14))
    town.stamp("poppies", (24, 11), (28, 13))
    town.stamp("water lilies", (26, 4), (25, 6))
    town.stamp("reeds", (27, 5))
    town.stamp("sea rocks", (8, 20), (20, 20))
    town.stamp("loose cobbles", (14, 5), (15, 5), (12, 13), (12, 14), (17, 15), (17, 16))
    town.paint(OBJECTS, "dock", (0, 0), (14, 17), (14, 18))
    town.paint(OBJECTS, "dock", (0, 1), (14, 19))
    return town


def _add_ways(town: Draft) -> None:
    town.marker("North road", (14, 1), Compass.SOUTH)
    alone = narrate("The hills are no place to go alone. Mira lives in the [yellow]thatched cottage[/].")
    town.event(
        "Leave by road",
        Trigger.ENTER,
        [(14, 0), (15, 0)],
        when(is_on(MIRA_JOINED), transfer_to("Outside the harbour"), otherwise=(alone,)),
    )
    harbour_mouth = [(x, y) for x, y in town.where("~") if y == town.plan.height - 1]
    town.event("Put to sea", Trigger.ENTER, harbour_mouth, transfer_to("Off the harbour"))
    for letter, place in (("I", inn.NAME), ("H", chandlery.NAME), ("C", cottage.NAME)):
        town.way_in(place, town.door_of(letter, _LEGEND))
    town.block(locked := town.door_of("N", _LEGEND))
    town.event("Locked door", Trigger.BUMP, [locked], narrate("Locked. Everyone is out watching the sea."))
    town.notice("Sign", town.where("S"), "Wick Harbour\nNorth, then west: Greenback Wood")


def _add_lighthouse(town: Draft) -> None:
    lit_and_lost = (
        narrate(
            "Two hundred and twelve steps. "
            "You touch the flame to the wick, and the great beam swings out over the sea."
        ),
        Tint(colour="#6870b0"),
        sound("Thunder"),
        Shake(strength=8),
        *in_person(king("NOT. THAT. LIGHT. AGAIN!")),
        take(FLAME),
        narrate("A hand of cloud reaches down, plucks the flame like a cherry, and is gone."),
        Tint(colour="#ffffff"),
        mira("So it wasn't your fault after all. I am almost disappointed."),
        turn_on(HAS_SHIP),
        captain(
            "Ahoy! One minute of light, and I steered home by it. The rest of the fleet was not so quick.\n\n"
            "That was the [yellow]Storm King[/]. His tower stands behind mountains that no one can climb."
        ),
        rowan("Then we'll go over them."),
        captain(
            "Ha! You want Odile, in [yellow]Saffron Quay[/], far to the south-east. Take my [yellow]ship[/]: "
            "she lies just east of town. Bring her back exactly as she is."
        ),
        sound("Fanfare"),
    )
    dark = narrate("The lighthouse is cold and dark.")
    town.event(
        "Lighthouse door",
        Trigger.ACTION,
        [(25, 13), (26, 13)],
        when(HasItem(item=FLAME.id), *lit_and_lost, otherwise=(dark,)),
    )
    town.marker("Below the lighthouse", (25, 14), Compass.NORTH)
    worry = when(
        is_on(HAS_AIRSHIP),
        captain("You have done WHAT to my ship?"),
        otherwise=(captain("South-east, over the dark water. And not a scratch, mind."),),
    )
    town.actor(
        "Captain", "Captain", (23, 14), worry, condition=is_on(HAS_SHIP), facing=Compass.EAST, solid=False
    )


def _add_quest(town: Draft) -> None:
    plea = only_once(
        elder(
            "Rowan! Your first night as keeper, and the lighthouse goes out. "
            "With the whole fishing fleet at sea!"
        ),
        rowan("I only blinked. There was a gust, and I think it said “finally”."),
        elder(
            "No match will light that wick. "
            "It needs a [orange]flame[/] from the old Lantern, on the isle to the east."
        ),
    )
    advice = (
        (HasItem(item=FLAME.id), "The flame! Quick, up the steps to the [yellow]lighthouse[/]!"),
        (is_on(HAS_SHIP), "The Storm King! My gran always said he got out of the wrong side of the sky."),
    )
    town.actor(
        "Elder",
        "Elder",
        (14, 10),
        plea,
        elder(
            "Fetch [yellow]Mira[/] from the thatched cottage, and ask [yellow]Finn[/] at the dock for his "
            "boat."
        ),
        later=tuple(page("Elder", elder(text), condition=condition) for condition, text in advice),
    )
    rigged = (
        take(SAIL),
        turn_on(HAS_BOAT),
        finn("My sail! Why is it sticky? No, don't tell me. The boat is yours."),
        sound("Fanfare"),
        narrate("Walk into the [yellow]boat[/] to sail, and onto land to get off."),
    )
    course = finn(
        "South out of the bay, then [yellow]east[/] to the smoking mountain. Keep to the pale water."
    )
    no_sail = finn(
        "You can have the boat and welcome, but that gust took her sail. "
        "I last saw it heading for [yellow]Greenback Wood[/], north-west of here, looking happy."
    )
    town.actor(
        "Sailor",
        "Sailor",
        (15, 16),
        when(HasItem(item=SAIL.id), *rigged, course, otherwise=(no_sail,)),
        later=(
            page("Sailor", course, condition=is_on(HAS_BOAT)),
            page(
                "Sailor",
                finn(
                    "I have hauled the boat out to scrub the sail. You have a whole ship now, you show-off."
                ),
                condition=is_on(HAS_SHIP),
            ),
        ),
    )
    lent = page(
        "Empty boat",
        Board(vehicle=BOAT.id),
        condition=is_on(HAS_BOAT),
        trigger=Trigger.BUMP,
        facing=Compass.EAST,
    )
    gone = EntityPage(control=Idle(), condition=is_on(HAS_SHIP), solid=False)
    town.actor(
        "Boat",
        "Empty boat",
        (15, 19),
        narrate("Finn's boat is going nowhere without a sail."),
        trigger=Trigger.BUMP,
        facing=Compass.EAST,
        later=(lent, gone),
    )


def _add_people(town: Draft) -> None:
    beat = Patrol(route=(OrderedPair(12, 7), OrderedPair(17, 7)), back_and_forth=True)  # clear of the doors
    town.actor(
        "Guard",
        "Guard",
        (12, 7),
        Talker("Guard", "Guard")("Eleven years on this beat, and I have only ever arrested the cat."),
        control=beat,
        speed=2,
    )
    town.actor(
        "Farmer",
        "Villager man",
        (8, 14),
        Talker("Farmer", "Villager man")(
            "Slimes and crabs hate fire. Things that live in lava hate frost. Cabbages hate everything."
        ),
        control=Wander(radius=2),
    )
    thanks = only_once(
        pip("Biscuit! You smell awful! I love you!\n\nHere, you can have his second best bell."),
        give(COLLAR),
        afterwards=(pip("He says the gulls started it."),),
    )
    lost = pip(
        "My dog Biscuit chased a gull into the sea, and he's a really good swimmer. "
        "Can you look on [yellow]Gull Rock[/]? It's south of the bay."
    )
    town.actor(
        "Child",
        "Child",
        (20, 11),
        when(is_on(DOG_FOUND), thanks, otherwise=(lost,)),
        control=Wander(radius=1),
    )
    town.actor(
        "Biscuit at home",
        "Dog",
        (20, 14),
        Talker("Biscuit")("Woof!"),
        control=Wander(radius=2),
        condition=is_on(DOG_FOUND),
        solid=False,
    )
    town.actor("Cat", "Cat", (17, 12), Talker("Cat")("Mrrp."), control=Follow(gap=2), speed=4, solid=False)
    town.actor("Gull", "Gull", (21, 17), control=Flee(sight=3), solid=False)
    town.save_point((12, 9))


def build() -> Map:
    draft = _scenery()
    for add in (_add_ways, _add_lighthouse, _add_quest, _add_people):
        add(draft)
    return draft.finish(music="Town")
