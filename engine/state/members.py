"""The members of a running party: copies of the project's characters, grown to their level."""

from collections.abc import Iterable

from engine.model.characters import Ailment, Character
from engine.model.items import STATISTICS, Affinities, Item, Role, Statistics
from engine.model.limits import MAX_LEVEL, MAX_POINTS, MAX_STATISTIC
from engine.model.project import Project
from engine.state.entities import Party


def joined(project: Project, character: Character) -> Character:
    """As it first comes into a party."""
    experience = character.growth.experience_for(character.level)
    return healed(regrown(project, character.swap(experience=experience)))


def regrown(project: Project, member: Character) -> Character:
    """The project's character as it is now, with what this member has been through."""
    authored = project.characters.get(member.id)
    if authored is None:
        return member
    growth = authored.growth
    level = growth.level_with(member.experience)
    maximum_hp = min(MAX_POINTS, authored.maximum_hp + growth.gained("hp", level))
    maximum_mp = min(MAX_POINTS, authored.maximum_mp + growth.gained("mp", level))
    figures = {name: getattr(authored.statistics, name) + growth.gained(name, level) for name in STATISTICS}
    lessons = (lesson.ability for lesson in authored.lessons if lesson.level <= level)
    known = dict.fromkeys((*authored.abilities, *lessons, *member.taught))
    by_slot = {item.role: item.id for item in reversed(worn(project, member)) if item.suits(member.id)}
    return authored.swap(
        level=level,
        maximum_hp=maximum_hp,
        maximum_mp=maximum_mp,
        statistics=Statistics(**{name: min(MAX_STATISTIC, value) for name, value in figures.items()}),
        equipment=tuple(item for item in member.equipment if item in by_slot.values()),
        abilities=tuple(key for key in known if key in project.abilities and key not in member.forgotten),
        current_hp=min(member.current_hp, maximum_hp),
        current_mp=min(member.current_mp, maximum_mp),
        experience=member.experience,
        ailments=tuple(ailment for ailment in member.ailments if ailment.status in project.statuses),
        taught=member.taught,
        forgotten=member.forgotten,
        given_name=member.given_name,
        given_nickname=member.given_nickname,
        given_profile=member.given_profile,
        given_portrait=member.given_portrait,
        portrait=member.given_portrait if member.given_portrait in project.pictures else authored.portrait,
    )


def healed(member: Character) -> Character:
    return member.swap(current_hp=member.maximum_hp, current_mp=member.maximum_mp, ailments=())


def _is_crippling(project: Project, ailment: Ailment) -> bool:
    """Whether its bearer can never act again unless cured, as when turned to stone. They count as fallen."""
    status = project.statuses.get(ailment.status)
    return bool(status and not ailment.turns and status.prevents == "acting" and not status.ends_when_hit)


def stands(project: Project, hp: int, ailments: Iterable[Ailment]) -> bool:
    """Whether a member or fighter with these is still in the game."""
    return hp > 0 and not any(_is_crippling(project, ailment) for ailment in ailments)


def is_defeated(project: Project, party: Party) -> bool:
    """Whether all its members have fallen or left. A party that has never had any is not defeated."""
    for member in party.members:
        if stands(project, member.current_hp, member.ailments):
            return False
    return bool(party.members) or party.had_members


def revived(project: Project, member: Character) -> Character:
    """Only just standing, as after a defeat that the story allows."""
    ailments = tuple(ailment for ailment in member.ailments if not _is_crippling(project, ailment))
    return member.swap(current_hp=max(1, member.current_hp), ailments=ailments)


def with_experience(project: Project, member: Character, gained: int) -> Character:
    """The HP and MP that new levels add can be used at once."""
    most = member.growth.experience_for(MAX_LEVEL)
    grown = regrown(project, member.swap(experience=max(0, min(most, member.experience + gained))))
    if not member.current_hp or grown.level <= member.level:
        return grown
    hp, mp = grown.maximum_hp - member.maximum_hp, grown.maximum_mp - member.maximum_mp
    return grown.swap(current_hp=member.current_hp + hp, current_mp=member.current_mp + mp)


def worn(project: Project, member: Character) -> list[Item]:
    return [project.items[key] for key in member.equipment if key in project.items]


def worn_in(project: Project, member: Character, slot: Role) -> Item | None:
    return next((item for item in worn(project, member) if item.role is slot), None)


def wearing(project: Project, member: Character, slot: Role, item: Item | None) -> Character:
    """With that in the slot, or with None nothing. The bag is not touched."""
    kept = tuple(other.id for other in worn(project, member) if other.role is not slot)
    return member.swap(equipment=(*kept, item.id) if item else kept)


def equipped_statistics(project: Project, member: Character) -> Statistics:
    parts = [member.statistics, *(item.bonus for item in worn(project, member))]
    sums = {name: sum(getattr(part, name) for part in parts) for name in STATISTICS}
    return member.statistics.swap(**{name: max(0, min(MAX_STATISTIC, n)) for name, n in sums.items()})


def equipped_affinities(project: Project, member: Character) -> Affinities:
    parts = [member.affinities, *(item.affinities for item in worn(project, member))]
    lists = {name: [key for part in parts for key in getattr(part, name)] for name in Affinities.model_fields}
    return member.affinities.swap(**{name: tuple(dict.fromkeys(keys)) for name, keys in lists.items()})
