"""A short walk for new players: over a stream, up to a den, and home by a ledge."""

from engine.commands.scenes import Fight
from engine.model.maps import EncounterZone, Map
from resources.scripts.projects.database import ETHER, FIELDS
from resources.scripts.projects.draft import GRASSES, Draft
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lantern_isle.records import SLEEPERS
from resources.scripts.projects.lantern_isle.story import SAIL, SAIL_FOUND, mira, rowan
from resources.scripts.projects.legends import COUNTRYSIDE, OUTDOORS
from resources.scripts.projects.scripting import give, is_off, narrate, turn_on

NAME = "Greenback Wood"
_PLAN = """
    FFFFFFFFFFFFFFFFFwwFFFFFFF
    FFFF..P..FFFFFFF.wwFFFFFFF
    FF.P.m..,,.PFF.P.ww.T..FFF
    F.,,.*....m.....,ww..*2.FF
    FT..u...1.,,.Y...ww.m..,FF
    F..m....=========ww====.FF
    FF.B.....o.,,...,ww.*.=.PF
    FFFF.....FFFFFFbwww...=.FF
    FFFFF...FFFFFFFwww..,.=..F
    FFFP.,..,FFFF.wwww.T..=B.F
    FF.*......PF..wwwww...=.FF
    F.Y..,,....m..wwwww.,.=.FF
    F.....'..3..'..ww.....=.PF
    FF.b.....======ww======,.F
    FFT.,,...=..*..ww.u.,,.FFF
    FFF..m..S=.,,..ww..m.FFFFF
    FFFFF.P.===.T.Fww.P.FFFFFF
    FFFFFFFF===FFFFwwFFFFFFFFF
"""


def build() -> Map:
    wood = Draft(NAME, _PLAN)
    wood.cover(GRASSES)
    wood.terrain_plan(COUNTRYSIDE)
    wood.stamp_plan(OUTDOORS)
    wood.stretch("east-west bridge", 16, 5, 4)
    wood.stretch("east-west bridge", 14, 13, 4)
    wood.stretch("one-way ledge", 5, 8, 3)
    wood.stamp("water lilies", (16, 9), (17, 11))
    wood.stamp("reeds", (15, 10))
    wood.way_out((8, 17), (9, 17), (10, 17))
    wood.notice("Warning", wood.where("S"), "Greenback Wood\nPlease do not feed yourself to the wolves.")
    wood.chest(wood.at("2"), ETHER)
    wood.save_point(wood.at("3"))
    wood.actor(
        "Sleepers",
        "Sleepers",
        wood.at("1"),
        narrate("Two slimes and a wolf are tucked up together under Finn's sail."),
        mira("That is the sweetest thing I have ever seen. Pull it off them."),
        Fight(troop=SLEEPERS.id, can_flee=False),
        give(SAIL),
        turn_on(SAIL_FOUND),
        rowan("Back to Finn. We can hop down that ledge."),
        condition=is_off(SAIL_FOUND),
    )
    return wood.finish(
        music="Field",
        battle_background=fixed_id("background", "Meadow"),
        encounters=(EncounterZone(table=FIELDS.id),),
    )
