"""A short walk for new players: over a stream, up to a den, and home by a ledge."""

from engine.commands.scenes import Fight
from engine.model.maps import EncounterZone, Map
from resources.scripts.projects.database import ETHER, FIELDS
from resources.scripts.projects.draft import Draft
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lantern_isle.records import SLEEPERS
from resources.scripts.projects.lantern_isle.story import SAIL, SAIL_FOUND, mira, rowan
from resources.scripts.projects.legends import OUTDOORS
from resources.scripts.projects.scenery.library import drawn_by
from resources.scripts.projects.scripting import give, is_off, narrate, turn_on

NAME = "Greenback Wood"
_VALUES = {"F": "Wood", "w": "Water", "=": "Path", "H": "Bridge"}
_PLAN = """
    FFFFFFFFFFFFFFFFFwwFFFFFFF
    FFFF..F..FFFFFFF.wwFFFFFFF
    FF.F.m.....FFF.F.ww.FF.FFF
    F.........m......ww...2.FF
    FFF.u...1....FF..ww.m...FF
    F..m....=========HH====.FF
    FF.B.....F.......ww...=.FF
    FFFF.....FFFFFFbwww...=.FF
    FFFFF...FFFFFFFwww....=..F
    FFFF.....FFFF.wwww.FF.=B.F
    FF........FF..wwwww...=.FF
    F.FF.......m..wwwww...=.FF
    F........3.....ww.....=.FF
    FF.b.....======HH======..F
    FFFF.....=.....ww.u....FFF
    FFF..m..S=.....ww..m.FFFFF
    FFFFF.F.===.FFFww.F.FFFFFF
    FFFFFFFF===FFFFwwFFFFFFFFF
"""


def build() -> Map:
    wood = Draft(NAME, _PLAN)
    wood.stamp_plan({letter: OUTDOORS[letter] for letter in "bBuSm"})
    wood.stretch("one-way ledge", 5, 8, 3)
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
    game_map = wood.finish(
        music="Field",
        battle_background=fixed_id("background", "Meadow"),
        encounters=(EncounterZone(table=FIELDS.id),),
    )
    values = {cell: _VALUES.get(wood.plan.at(*cell), "Grass") for cell in wood.plan.points()}
    return drawn_by("Countryside", game_map, values)
