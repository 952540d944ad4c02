"""Puts the maps, the party and the switches together."""

from engine.model.actors import Character, PartySetup, Start
from engine.model.geometry import Compass
from engine.model.project import Project
from resources.scripts.projects.common import fixed_id, project_with_art
from resources.scripts.projects.lantern_isle.cave import cave
from resources.scripts.projects.lantern_isle.inn import inn
from resources.scripts.projects.lantern_isle.story import SWITCHES
from resources.scripts.projects.lantern_isle.town import START, town
from resources.scripts.projects.lantern_isle.world import world
from resources.scripts.projects.prefabs import prefabs


def _member(name: str, sprite: str, hp: int) -> Character:
    look = fixed_id("sprite", sprite)
    return Character(id=fixed_id("character", name), name=name, sprite=look, maximum_hp=hp, current_hp=hp)


def lantern_isle() -> Project:
    members = (_member("Rowan", "Hero", 36), _member("Mira", "Mage", 24))
    harbour = town()
    return (
        project_with_art("Lantern Isle")
        .put(harbour, inn(), world(), cave(), *members, *SWITCHES, *prefabs())
        .with_settings(
            start=Start(map=harbour.id, position=START),
            party=PartySetup(members=tuple(member.id for member in members), facing=Compass.NORTH),
        )
    )
