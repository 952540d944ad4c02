"""A project as it would be for trying one battle. It is played and thrown away, never committed."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.model.characters import Character
from engine.model.enemies import Enemy
from engine.model.project import Project
from engine.model.troops import Squad, Troop

TRIAL_TROOP = "trial"


class TrialMember(NamedTuple):
    character: str
    level: int
    equipment: tuple[str, ...]

    @staticmethod
    def of(character: Character) -> "TrialMember":
        return TrialMember(character.id, character.level, character.equipment)


def starting_party(project: Project) -> tuple[TrialMember, ...]:
    members = (project.characters.get(key) for key in project.settings.party.members)
    return tuple(TrialMember.of(member) for member in members if member)


def trial(project: Project, foes: Troop | Enemy, party: Sequence[TrialMember]) -> Project:
    """Its party is this one, and its troop TRIAL_TROOP is the troop, or the enemy alone.

    With no background of its own it borrows one, as the starting map seldom has any.
    """
    if isinstance(foes, Troop):
        troop = foes.evolve(id=TRIAL_TROOP)
    else:
        troop = Troop(id=TRIAL_TROOP, name=foes.name, enemies=(Squad(enemy=foes.id),))
    usual = (game_map.battle_background for _, game_map in sorted(project.maps.items()))
    troop = troop.evolve(background=troop.background or next(filter(None, usual), None))
    members = [
        project.characters[each.character].evolve(level=each.level, equipment=each.equipment)
        for each in party
        if each.character in project.characters
    ]
    setup = project.settings.party.evolve(members=tuple(member.id for member in members))
    return project.put(troop, *members).with_settings(party=setup)
