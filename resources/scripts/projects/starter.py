"""The project that `tilewright new` copies: one meadow, with room to paint."""

from engine.model.actors import PartySetup, Start, Stock
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.rules.entities.intelligences import Wander
from resources.scripts.projects.common import project_with_art
from resources.scripts.projects.database import POTION, fighter
from resources.scripts.projects.draft import GRASSES, Draft
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.legends import COUNTRYSIDE, OUTDOORS
from resources.scripts.projects.prefabs import prefabs
from resources.scripts.projects.scripting import Talker

_PLAN = """
    FFFFFFF.b.....^^^^^^
    FFFFF.,,......^^^^^^
    FFF..Y....*...^^^^^^
    FF.m..*.........^^^^
    F.,..........o:.^^^^
    b,,...............,P
    ..................,b
    .*.....S............
    ======......+.......
    ========......wwww..
    ..'...==.....wwwwww.
    b.....==.....wwwwww.
    .P.u..==..*..wwwww..
    T.,,..==...,,.www.T.
    .T.B..==....b....P.b
"""


def starter() -> Project:
    meadow = Draft("Meadow", _PLAN)
    meadow.cover(GRASSES)
    meadow.terrain_plan(COUNTRYSIDE)
    meadow.stamp_plan(OUTDOORS)
    meadow.stamp("pine", (16, 0), (19, 0))
    meadow.stamp("poppies", (18, 2))
    meadow.stamp("water lilies", (16, 10), (15, 12))
    meadow.stamp("reeds", (14, 11))
    meadow.notice("Sign", meadow.where("S"), "Welcome to the meadow. Your story starts here.")
    meadow.actor(
        "Villager",
        "Villager woman",
        (12, 5),
        Talker("Villager", "Villager woman")("Lovely day, isn't it? All this meadow needs is a village."),
        control=Wander(radius=2),
    )
    hero = fighter("Hero")
    return (
        project_with_art("My Game")
        .put(
            meadow.finish(music="Field", battle_background=fixed_id("background", "Meadow")), hero, *prefabs()
        )
        .with_settings(
            start=Start(map=meadow.id, position=OrderedPair(9, 7)),
            party=PartySetup(members=(hero.id,), gold=30, items=(Stock(item=POTION.id, count=2),)),
        )
    )
