"""A fighter's abilities, by their types."""

from engine.model.items import Ability
from engine.model.project import Project
from engine.model.traits import subjects_of
from engine.rules.battle.figures import abilities_of, is_open_to, traits_of
from engine.state.battle import Fighter

NO_TYPE = ""


def type_key(project: Project, ability: Ability) -> str:
    """The id of its type, or NO_TYPE if it has none or that is gone."""
    key = ability.ability_type or NO_TYPE
    return key if key in project.ability_types else NO_TYPE


def ability_groups(project: Project, fighter: Fighter) -> dict[str, list[Ability]]:
    """By `type_key`, in the order of menus. A type that is granted is there even if it is empty."""
    granted = subjects_of(traits_of(project, fighter), "grants_ability_type")
    groups: dict[str, list[Ability]] = {key: [] for key in granted if key in project.ability_types}
    for ability in filter(None, map(project.abilities.get, abilities_of(project, fighter))):
        if is_open_to(project, fighter, ability):
            groups.setdefault(type_key(project, ability), []).append(ability)

    def place(key: str) -> tuple[int, str, str]:
        its_type = project.ability_types.get(key)
        return (its_type.place, its_type.name, key) if its_type else (-1, "", "")

    return {key: groups[key] for key in sorted(groups, key=place)}
