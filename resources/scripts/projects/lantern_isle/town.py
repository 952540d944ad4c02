"""Wick Harbour, where the game begins and ends."""

from engine.commands.conditions import HasItem, SwitchIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending
from engine.commands.party import Board
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Map
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Flee, Follow, Idle, Patrol, Wander
from resources.scripts.projects.database import BOAT
from resources.scripts.projects.draft import GRASSES, OBJECTS, OUTDOORS, Draft, page, says, transfer_to
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lantern_isle.story import FLAME, HAS_BOAT, once, when

START = OrderedPair(14, 12)

_PLAN = """
    T.T.T.T.T.T.P.==P.T.T.T.T.T.T.
    .T.P.T.P.T.P.b==.T.P.T.P.T.P.P
    T.P..........P==b......,,...T.
    .P............==......Y..www.P
    T.b...........==........wwwwwb
    .P,*..........==S.....*.wwwwwP
    T...cccccccccccccccccc..wwww.b
    .P..cccccccccccccccccc...ww,,P
    T.,,......'cccccccc+.....,..T.
    .P........*cccccccc*.Y.......P
    P..........cccccccc....^^^^^^^
    b..........cccccccc...^^^^^^^^
    P..B......+cccccccc'..^^^^^^^^
    b....========cccc.....^^^^^^^^
    T....========cccc.....^^^^^^^^
    .P.*.........cccc=====^^^^^^^^
    T.,,.Y.......cccc=========,,.P
    .P..u...~~~~~~~~~~~~======.oT.
    T.m....~~~~~~~~~~~~~~...*..T.P
    .P.,,..~~~~~~~~~~~~~~~.,,.P.T.
    T.T.o.~~~~~~~~~~~~~~~~.b.T.P.P
    .T.Pb.~~~~~~~~~~~~~~~~o.P.T.T.
"""


def _scenery() -> Draft:
    town = Draft("Wick Harbour", _PLAN)
    town.cover(GRASSES)
    town.terrain("Path", town.where("="))
    town.terrain("Cobbles", town.where("c"))
    town.terrain("Water", town.where("w"))
    town.terrain("Shore", town.where("~"))
    town.terrain("Cliff", town.where("^"))
    town.stamp_plan(OUTDOORS)
    town.stamp("red house", (4, 2))
    town.stamp("blue house", (17, 2), (5, 9))
    town.stretch("fence", 9, 3, 4, rows=(0, 1, 2))
    town.stamp("cabbages", (10, 4), (11, 4))
    town.stamp("well", (14, 8))
    town.stamp("street lamp", (11, 7), (18, 7), (11, 11), (18, 11))
    town.stamp("cliff steps", (24, 15))
    town.stamp("lighthouse", (25, 10))
    town.stamp("pine", (28, 11))
    town.stamp("daisies", (23, 12), (27, 14))
    town.stamp("water lilies", (26, 4), (25, 6))
    town.stamp("reeds", (27, 5))
    town.paint(OBJECTS, "dock", (0, 0), (14, 17), (14, 18))
    town.paint(OBJECTS, "dock", (0, 1), (14, 19))
    town.stamp("barrel", (12, 16), (4, 12), (11, 16))
    town.stamp("crate", (12, 15), (19, 14), (20, 14))
    return town


def _add_ways(town: Draft) -> None:
    town.marker("North road", (14, 1), Compass.SOUTH)
    town.event("Leave by road", Trigger.ENTER, [(14, 0), (15, 0)], transfer_to("Outside the harbour"))
    harbour_mouth = [(x, y) for x, y in town.where("~") if y == town.plan.height - 1]
    town.event("Put to sea", Trigger.ENTER, harbour_mouth, transfer_to("Off the harbour"))
    town.marker("Inn door", (6, 6), Compass.SOUTH)
    town.event("Enter the inn", Trigger.ENTER, [(6, 5)], transfer_to("Inside the inn"))
    locked = [(19, 5), (7, 12)]
    town.block(*locked)
    town.event("Locked door", Trigger.BUMP, locked, Say(text="Locked. Everyone is out watching the sea."))
    town.stamp("sign", (3, 5))
    town.event(
        "Inn sign", Trigger.ACTION, [(3, 5)], Say(text="The Wick and Whistle\nSoup and a bed, always open")
    )
    town.event("Sign", Trigger.ACTION, town.where("S"), Say(text="Wick Harbour\nNorth: the Greenback Hills"))
    town.event(
        "Lighthouse door",
        Trigger.ACTION,
        [(25, 13), (26, 13)],
        when(
            HasItem(item=FLAME.id),
            Say(text="You hold up the flame. High above, the old wick catches, and begins to glow."),
            otherwise=(Say(text="The lighthouse is cold and dark."),),
        ),
    )


def _add_people(town: Draft) -> None:
    plea = (
        "Our lighthouse has gone out, and the fishing fleet is still at sea.\n\n"
        "Only the Lantern on the isle to the east can light it again. Bring us its [orange]flame[/]!\n\n"
        "Ask Finn, down by the dock, for a boat."
    )
    thanks = "The flame! The fleet will find its way home tonight. Wick Harbour will not forget you two."
    town.actor(
        "Elder",
        "Elder",
        (14, 10),
        Idle(),
        when(
            HasItem(item=FLAME.id),
            says("Elder", "Elder", thanks),
            Ending(
                text="The lighthouse burns again,\nand the fleet comes home.",
                picture=fixed_id("background", "Title"),
            ),
            otherwise=(says("Elder", "Elder", plea),),
        ),
    )
    town.actor(
        "Sailor",
        "Sailor",
        (15, 16),
        Idle(),
        once(
            HAS_BOAT,
            says("Finn", "Sailor", "Bound for Lantern Isle? Take my boat. She is small, but she is dry."),
            Say(text="Walk into the [yellow]boat[/] to sail, and onto land to get off."),
            afterwards=(
                says("Finn", "Sailor", "Sail south out of the bay, then east. Keep to the shallows."),
            ),
        ),
    )
    lent = page("Boat", Board(vehicle=BOAT.id), condition=SwitchIs(switch=HAS_BOAT.id), trigger=Trigger.BUMP)
    town.actor(
        "Boat",
        "Boat",
        (15, 19),
        Idle(),
        Say(text="This is Finn's boat."),
        trigger=Trigger.BUMP,
        later=(lent,),
    )
    town.actor(
        "Guard",
        "Guard",
        (8, 7),
        Patrol(route=(OrderedPair(20, 7), OrderedPair(15, 6), OrderedPair(15, 3)), back_and_forth=True),
        says("Guard", "Guard", "Eleven years on this beat, and I have only ever arrested the cat."),
        speed=2,
    )
    town.actor(
        "Farmer",
        "Villager man",
        (8, 14),
        Wander(radius=2),
        says("Farmer", "Villager man", "They say the isle's cave has a gate, and a lever beyond the lava."),
    )
    town.actor(
        "Child", "Child", (20, 11), Flee(sight=3), says("Pip", "Child", "No fair! Now I'm it."), speed=4
    )
    town.actor("Cat", "Cat", (17, 12), Follow(gap=2), Say(speaker="Cat", text="Mrrp."), speed=4, solid=False)


def town() -> Map:
    draft = _scenery()
    _add_ways(draft)
    _add_people(draft)
    return draft.finish(music="Town")
