"""The project that `tilewright new` copies: one meadow, with room to paint."""

from engine.commands.dialogue import Say
from engine.model.actors import Character, PartySetup, Start
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.rules.intelligences import Wander
from resources.scripts.projects.common import fixed_id, project_with_art
from resources.scripts.projects.draft import GRASSES, OUTDOORS, Draft
from resources.scripts.projects.prefabs import prefabs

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
    ========......~~~~..
    ..'...==.....~~~~~~.
    b.....==.....~~~~~~.
    .P.u..==..*..~~~~~..
    T.,,..==...,,.~~~.T.
    .T.B..==....b....P.b
"""


def starter() -> Project:
    meadow = Draft("Meadow", _PLAN)
    meadow.cover(GRASSES)
    meadow.terrain("Path", meadow.where("="))
    meadow.terrain("Water", meadow.where("~"))
    meadow.terrain("Forest", meadow.where("F"))
    meadow.terrain("Cliff", meadow.where("^"))
    meadow.stamp_plan(OUTDOORS)
    meadow.stamp("pine", (16, 0), (19, 0))
    meadow.stamp("poppies", (18, 2))
    meadow.stamp("water lilies", (16, 10), (15, 12))
    meadow.stamp("reeds", (14, 11))
    meadow.event(
        "Sign", Trigger.ACTION, meadow.where("S"), Say(text="Welcome to the meadow. Your story starts here.")
    )
    meadow.actor(
        "Villager",
        "Villager woman",
        (12, 5),
        Wander(radius=2),
        Say(speaker="Villager", text="Lovely day, isn't it? All this meadow needs is a village."),
    )
    hero = Character(id=fixed_id("character", "Hero"), name="Hero", sprite=fixed_id("sprite", "Hero"))
    return (
        project_with_art("My Game")
        .put(meadow.finish(), hero, *prefabs())
        .with_settings(
            start=Start(map=meadow.id, position=OrderedPair(9, 7)), party=PartySetup(members=(hero.id,))
        )
    )
