"""The first dungeon. Two levers swing three gates at once, and only a ledge gets the party between them."""

from itertools import product

from engine.commands.entities import RemoveEntity
from engine.commands.scenes import Fight
from engine.commands.stage import Shake
from engine.commands.switches import SetSwitch
from engine.model.maps import EncounterZone, Map
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Chase
from resources.scripts.projects.database import POTION, SALTS, SLIMES
from resources.scripts.projects.draft import DARK, Draft
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lantern_isle.records import CAVES, THE_DRAKE
from resources.scripts.projects.lantern_isle.story import (
    BOULDER_MOVED,
    DRAKE_BEATEN,
    FLAME,
    LEVER_PULLED,
    mira,
    rowan,
)
from resources.scripts.projects.legends import UNDERGROUND
from resources.scripts.projects.scripting import (
    Talker,
    give,
    is_off,
    is_on,
    narrate,
    only_once,
    page,
    sound,
    turn_on,
)

NAME = "Lantern Cave"
_PLAN = """
    ################################
    ###t#t######t#####t#############
    ##y.1..###LLr.IAI.rLL####t##t###
    #y......##LLL..2..LLL##y..3..yy#
    #n..,...##LLLe...eLL###....,...#
    #s....ss##........e####.s......#
    ###..#####.......4.####..###..5#
    ###..#####.####6#######__###..##
    ##t..t####_####.##t#t##..###..##
    #...e...##.##y...........####7##
    #LLL..e.##.###..,...n..s####t.t#
    #LLLLLLL##.####8###########y...#
    #LLLLLLL##.#t#...#t######t....,#
    #r.e.LLL#..........T.###...9...#
    #n...,......I.....I..#t#.e....s#
    #....e.......,.............LLL.#
    #.LL....#s.......n.......LLLLL.#
    #.LLL..###,.I.....I..#0##LLLLr##
    ##LLLr####yy.......ss#.###LLL###
    #############.....####+#########
    ##############...###############
    ###############U################
    ################################
"""
_FLOORS = ("cave floor",) * 7 + ("cracked cave floor", "gravel")
_LEGEND = UNDERGROUND | {
    "A": "altar with lantern",
    "y": "blue crystals",
    "r": "red crystals",
    "s": "stalagmites",
    ",": "glowing mushrooms",
    "e": "embers",
    "T": "tablet",
}


def _add_puzzle(cave: Draft) -> None:
    pull = (
        sound("Switch"),
        SetSwitch(switch=LEVER_PULLED.id, to="opposite"),
        sound("Gate"),
        Shake(),
        narrate("Clank! Some gates rise, and others fall."),
    )
    pulled = page("Pulled lever", *pull, condition=is_on(LEVER_PULLED))
    for name, letter in (("West lever", "1"), ("East lever", "3")):
        cave.actor(name, "Lever", cave.at(letter), *pull, later=(pulled,))
    shut = narrate("The gate is shut. A chain runs from it into the rock.")
    for name, letter, closed in (
        ("Outer gate", "8", is_off),
        ("East gate", "7", is_off),
        ("Inner gate", "6", is_on),
    ):
        cave.actor(name, "Gate", cave.at(letter), shut, condition=closed(LEVER_PULLED), trigger=Trigger.BUMP)
    cave.notice(
        "Tablet",
        cave.where("T"),
        "“Two gates guard the Lantern, and never stand open together. The way between them is a leap.”",
    )


def _add_shrine(cave: Draft) -> None:
    cave.save_point(cave.at("4"))
    cave.actor(
        "Drake",
        "Ember drake",
        cave.at("2"),
        Shake(strength=8),
        Talker("Ember drake")(
            "A thousand years I have kept this flame warm, and not one visitor has wiped their feet."
        ),
        mira("Sorry about this. Rowan, stand back: [blue]Frost[/] should hurt it."),
        Fight(troop=THE_DRAKE.id, can_flee=False),
        Talker("Ember drake")("Oh, take some, then. It is a fire. It grows back."),
        turn_on(DRAKE_BEATEN),
        condition=is_off(DRAKE_BEATEN),
    )
    lit = (
        narrate("You light a taper from the Lantern."),
        give(FLAME),
        mira("It doesn't even flicker! Quick, home to the [yellow]lighthouse[/]."),
    )
    cave.event(
        "Lantern",
        Trigger.ACTION,
        cave.where("A"),
        only_once(*lit, afterwards=(narrate("The Lantern burns on."),)),
    )
    cave.region(1, product(range(10, 21), range(2, 8)))  # it has no table, and so is safe


def build() -> Map:
    cave = Draft(NAME, _PLAN)
    cave.cover(_FLOORS)
    cave.terrain_plan({"#t": "Cave wall", "L": "Lava"})
    cave.stamp_plan(_LEGEND)
    cave.stamp("cobweb", (1, 9), (10, 5))
    cave.way_out(cave.at("U"))
    _add_puzzle(cave)
    _add_shrine(cave)
    warning = mira("Feel that heat? If we must cross lava, let's cross where it is narrow.")
    cave.event("Mira's warning", Trigger.LEAVE, [(15, 20)], only_once(warning))
    cave.chest(cave.at("5"), SALTS)
    cave.chest(cave.at("+"), POTION, 3)
    crumbles = (
        rowan("Two hundred and twelve steps a day have to be good for something."),
        sound("Push"),
        Shake(),
        turn_on(BOULDER_MOVED),
    )
    cave.actor("Boulder", "Boulder", cave.at("0"), *crumbles, condition=is_off(BOULDER_MOVED))
    fight = Fight(troop=SLIMES.id, won=(RemoveEntity(),))
    cave.actor(
        "Slime",
        "Slime",
        cave.at("9"),
        fight,
        control=Chase(sight=5),
        speed=2,
        solid=False,
        trigger=Trigger.TOUCH,
    )
    return cave.finish(
        background=DARK,
        music="Dungeon",
        battle_background=fixed_id("background", "Cave"),
        encounters=(EncounterZone(table=CAVES.id),),
    )
