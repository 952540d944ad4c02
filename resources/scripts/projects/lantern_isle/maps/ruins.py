"""A sunken temple, whose gate only an archer can open."""

from engine.commands.conditions import OwnSwitchIs
from engine.commands.scenes import Fight
from engine.commands.stage import Shake
from engine.commands.switches import SetOwnSwitch
from engine.model.actors import EntityPage
from engine.model.maps import EncounterZone, Map
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Idle
from resources.scripts.projects.draft import GRASSES, Draft
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lantern_isle.records import SOUTH, TEA, THE_GOLEM
from resources.scripts.projects.lantern_isle.story import CLOUDSTONE, SLUICE_OPEN, WREN_JOINED, mira, wren
from resources.scripts.projects.legends import DESERT
from resources.scripts.projects.scripting import (
    Talker,
    give,
    is_off,
    is_on,
    narrate,
    page,
    sound,
    turn_on,
    when,
)

NAME = "Drowned Ruins"
_PLAN = """
    ~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~w=I=A=I=i~~~~~~~~
    ~~.d.~~~=========~~~.*.~~
    ~~P...~~=i=====I=~~.I.2~~
    ~~~.*i~~~=======~~~.===~~
    ~~~~~~~~~~~~=~~~~~~.==i~~
    ~~~~~~~~~~~~1~~~~~~~=~~~~
    ~~I=w==I~~=====~~~~~=~~~~
    ~~==3===~~I===T==w=====I~
    ~~~~~~~~~~==============~
    ~~~~~~~~~~=i===I~~~=i==~~
    ~~I=5==i~~======~~~===~~~
    ~~==============~~~~~~~~~
    ~~.*=w==~~~~=~~~~~~~~~~~~
    ~~~.d.y~~~~~=~~~~~~.d.*~~
    ~~~~~~~~~~.a==.~~~P...i~~
    ~~~~~~~~.d.===.*~~~~~~~~~
    ~~~~~~~y.*.===.w.~~~~~~~~
"""
_LEGEND = DESERT | {"A": "altar", "T": "tablet", "a": "old arch", "w": "broken wall"}


def build() -> Map:
    ruins = Draft(NAME, _PLAN)
    ruins.cover(GRASSES)
    ruins.terrain("Sand", ruins.plan.points())
    ruins.terrain("Flagstones", [*ruins.under("=", "IiATaw"), ruins.at("1")])
    ruins.terrain("Canal", ruins.where("~"))
    ruins.stamp_plan(_LEGEND)
    ruins.stamp("water lilies", (7, 6), (17, 12), (0, 10), (16, 15), (9, 15), (22, 1), (6, 1), (1, 17))
    ruins.stamp("sea rocks", (4, 17), (23, 13), (2, 1))
    ruins.stamp("sunken column", (17, 7), (18, 1), (20, 18), (0, 6), (11, 0))
    ruins.way_out((11, 18), (12, 18), (13, 18))
    ruins.actor(
        "Sluice gate",
        "Gate",
        ruins.at("1"),
        narrate("The gate is shut. Its chain runs west, under the water."),
        condition=is_off(SLUICE_OPEN),
        trigger=Trigger.BUMP,
    )
    ruins.actor(
        "Far lever", "Lever", ruins.at("3"), later=(page("Pulled lever", condition=is_on(SLUICE_OPEN)),)
    )
    ruins.stamp("sun emblem", ruins.at("5"))
    ruins.strew("=", 0.22, "rubble", "moss", "cracks", "moss")
    shot = (
        wren("That lever? From here? Pick something hard next time."),
        sound("Switch"),
        turn_on(SLUICE_OPEN),
        sound("Gate"),
        Shake(),
    )
    too_far = mira(
        "There's a lever across the water. We need somebody with a bow. Wasn't there one in Saffron Quay?"
    )
    ruins.event(
        "Archer's mark",
        Trigger.ENTER,
        ruins.where("5"),
        when(is_on(WREN_JOINED), *shot, otherwise=(too_far,)),
        condition=is_off(SLUICE_OPEN),
    )
    ruins.notice("Inscription", ruins.where("T"), "“Stand on the sun, and strike what you cannot touch.”")
    ruins.chest(ruins.at("2"), TEA, 2)
    ruins.save_point((13, 12))
    guarded = (
        narrate("A stone is tied to the altar, bobbing like a balloon. The floor stands up."),
        sound("Push"),
        Shake(strength=8),
        Talker("Golem")("PLEASE. DO NOT TOUCH. THE EXHIBITS."),
        Fight(troop=THE_GOLEM.id, can_flee=False),
        give(CLOUDSTONE),
        wren("Back to [yellow]Odile[/]. And somebody hold on to Mira, she's lifting."),
    )
    bare = EntityPage(
        control=Idle(), condition=OwnSwitchIs(), script=(narrate("Only a piece of string is left."),)
    )
    ruins.actor("Altar", "Cloudstone", ruins.at("A"), *guarded, SetOwnSwitch(), later=(bare,))
    return ruins.finish(
        music="Dungeon",
        battle_background=fixed_id("background", "Ruins"),
        encounters=(EncounterZone(table=SOUTH.id),),
    )
