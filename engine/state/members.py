"""The members of a running party: copies of the project's characters, grown to their level."""

from collections.abc import Iterable

from engine.model.characters import Ailment, Character, CharacterClass, Growth
from engine.model.items import Affinities, Item, Role, Statistics
from engine.model.limits import MAX_NUMBER, MAX_POINTS, MAX_STATISTIC
from engine.model.project import Project
from engine.model.shapes import only_in_play
from engine.model.statistics import STATISTICS, Statistic, figure_key, own_key
from engine.model.traits import Trait, subjects_of
from engine.state.changed_figures import changed_figures
from engine.state.entities import Party
from engine.state.equipment import equipment_with, fitted, inborn_traits, slots_skipped_with, worn


def _source_of_figures(project: Project, character: Character) -> Character | CharacterClass:
    """Their class, or with none the project's character."""
    authored = project.characters.get(character.id, character)
    keys = (character.given_class, authored.character_class)
    return next((project.classes[key] for key in keys if key and key in project.classes), authored)


def growth_of(project: Project, character: Character) -> Growth:
    """Their class's, or with none their own."""
    return _source_of_figures(project, character).growth


def joined(project: Project, character: Character) -> Character:
    """As it first comes into a party."""
    experience = growth_of(project, character).experience_for(character.level)
    skipped = (Role.WEAPON.value,) if character.starts_off_handed else character.skipped_slots
    return healed(project, regrown(project, character.swap(experience=experience, skipped_slots=skipped)))


def grown_figures(project: Project, source: Character | CharacterClass, level: int) -> dict[str, int]:
    """By their keys, from growth alone. `source` is a record of the project."""
    growth = source.growth
    figures = {name: getattr(source.statistics, name) + growth.gained(name, level) for name in STATISTICS}
    figures["max_hp"] = source.maximum_hp + growth.gained("hp", level)
    figures["max_mp"] = source.maximum_mp + growth.gained("mp", level)
    figures |= {own_key(key): each.usual for key, each in sorted(project.statistics.items())}
    given = {own_key(each.statistic): growth.reached(each, level) for each in growth.others}
    given |= {figure_key(table): table.at(level) for table in growth.tables}
    return {key: given.get(key, value) for key, value in figures.items()}


def _bare_figures(project: Project, member: Character) -> dict[str, int]:
    figures = grown_figures(project, _source_of_figures(project, member), member.level)
    return {key: value + member.gains.get(key, 0) for key, value in figures.items()}


def regrown(project: Project, member: Character) -> Character:
    """The project's character as it is now, with what this member has been through."""
    authored = project.characters.get(member.id)
    if authored is None:
        return member
    source = _source_of_figures(project, member)
    grown = authored.swap(
        **{name: getattr(member, name) for name in only_in_play(Character)},
        character_class=None if source is authored else source.id,
        growth=source.growth,
        level=min(authored.highest_level, source.growth.level_with(member.experience)),
    )
    if grown.level < member.level and project.settings.battle_rules.lessons_stay:
        lost = (each.ability for each in (*source.lessons, *authored.lessons) if each.level <= member.level)
        is_the_same_class = member.character_class == grown.character_class
        grown = (
            grown.swap(taught=tuple(dict.fromkeys((*member.taught, *lost)))) if is_the_same_class else grown
        )
    grown = grown.swap(
        equipment=tuple(i.id for i in fitted(project, grown.swap(equipment=member.equipment)).values())
    )
    figures = _bare_figures(project, grown)
    traits = (member_traits if project.statuses_change_members else lasting_traits)(project, grown)
    return _with_points_and_abilities(project, grown, figures, traits).swap(
        statistics=Statistics(**{n: _within(-MAX_STATISTIC, figures[n], MAX_STATISTIC) for n in STATISTICS}),
        ailments=tuple(ailment for ailment in member.ailments if ailment.status in project.statuses),
        poses=member.given_poses if member.given_poses in project.pictures else authored.poses,
        portrait=member.given_portrait if member.given_portrait in project.pictures else authored.portrait,
    )


def _with_points_and_abilities(
    project: Project, member: Character, figures: dict[str, int], traits: tuple[Trait, ...]
) -> Character:
    """As their bare `figures`, their lessons and these traits give them."""
    points = changed_figures(project, figures, traits, is_member=True)
    maximum_hp = _within(1, points["max_hp"], MAX_POINTS)
    maximum_mp = _within(0, points["max_mp"], MAX_POINTS)
    source, authored = _source_of_figures(project, member), project.characters[member.id]
    lessons = (each.ability for each in (*source.lessons, *authored.lessons) if each.level <= member.level)
    learnt = (key for key in (*authored.abilities, *lessons, *member.taught) if key not in member.forgotten)
    known = dict.fromkeys((*learnt, *subjects_of(traits, "grants_ability")))
    return member.swap(
        maximum_hp=maximum_hp,
        maximum_mp=maximum_mp,
        abilities=tuple(key for key in known if key in project.abilities),
        current_hp=min(member.current_hp, maximum_hp),
        current_mp=min(member.current_mp, maximum_mp),
    )


def with_ailments(project: Project, member: Character, ailments: Iterable[Ailment]) -> Character:
    """With the abilities and the maximum HP and MP that follow, where those count outside a battle."""
    after = member.swap(ailments=tuple(ailments))
    if not project.statuses_change_members or member.id not in project.characters:
        return after
    if [each.status for each in member.ailments] == [each.status for each in after.ailments]:
        return after
    figures, traits = _bare_figures(project, after), member_traits(project, after)
    return _with_points_and_abilities(project, after, figures, traits)


def percent_of(most: int, percent: int) -> int:
    """Of a maximum of points: with the sign of the percentage, and at least 1 unless that is 0."""
    return max(1, most * abs(percent) // 100) * ((percent > 0) - (percent < 0))


def _within(least: int, value: int, most: int) -> int:
    return max(least, min(most, value))


def with_gain(project: Project, member: Character, figure: str, amount: int) -> Character:
    """With a figure, by its key, changed for good."""
    total = _within(-MAX_POINTS, member.gains.get(figure, 0) + amount, MAX_POINTS)
    gains = member.gains.set(figure, total) if total else member.gains.without(figure)
    return regrown(project, member.swap(gains=gains))


def having_learnt(project: Project, member: Character, ability: str) -> Character:
    """Also if they had been made to forget it."""
    taught = (*(key for key in member.taught if key != ability), ability)
    forgotten = tuple(key for key in member.forgotten if key != ability)
    return regrown(project, member.swap(taught=taught, forgotten=forgotten))


def healed(project: Project, member: Character) -> Character:
    cured = with_ailments(project, member, ())
    return cured.swap(current_hp=cured.maximum_hp, current_mp=cured.maximum_mp)


def _is_crippling(project: Project, ailment: Ailment) -> bool:
    """Whether its bearer can never act again unless cured, as when turned to stone. They count as fallen."""
    status = (
        project.statuses.get(ailment.status) if project.settings.battle_rules.helpless_have_fallen else None
    )
    return bool(status and not ailment.turns and status.prevents == "acting" and not status.ends_when_hit)


def stands(project: Project, hp: int, ailments: Iterable[Ailment]) -> bool:
    """Whether a member or fighter with these is still in the game."""
    return hp > 0 and not any(_is_crippling(project, ailment) for ailment in ailments)


def suffers(project: Project, hp: int, ailments: Iterable[Ailment], key: str) -> bool:
    """Whether a member or fighter with these has that status effect. The fallen have each that is falling."""
    if not hp and key in project.statuses and project.statuses[key].fells:
        return True
    return any(ailment.status == key for ailment in ailments)


def is_defeated(project: Project, party: Party) -> bool:
    """Whether all its members have fallen or left. A party that has never had any is not defeated."""
    for member in party.members:
        if stands(project, member.current_hp, member.ailments):
            return False
    return bool(party.members) or (party.had_members and not project.settings.party_may_be_empty)


def revived(project: Project, member: Character) -> Character:
    """Only just standing, as after a defeat that the story allows."""
    ailments = tuple(ailment for ailment in member.ailments if not _is_crippling(project, ailment))
    return with_ailments(project, member.swap(current_hp=max(1, member.current_hp)), ailments)


def with_experience(project: Project, member: Character, gained: int) -> Character:
    """The HP and MP that new levels add can be used at once, if the settings say so."""
    keeps_all = project.settings.keeps_what_was_earned
    most = MAX_NUMBER if keeps_all else member.growth.experience_for(member.highest_level)
    grown = regrown(project, member.swap(experience=max(0, min(most, member.experience + gained))))
    if keeps_all and grown.level < member.level:
        lost = (key for key in member.abilities if key not in grown.abilities)
        grown = regrown(project, grown.swap(taught=(*grown.taught, *lost)))
    if not member.current_hp or grown.level <= member.level or not project.settings.levels_heal:
        return grown
    hp, mp = grown.maximum_hp - member.maximum_hp, grown.maximum_mp - member.maximum_mp
    return grown.swap(current_hp=member.current_hp + hp, current_mp=member.current_mp + mp)


def wearing(project: Project, member: Character, slot: str, item: Item | None) -> Character:
    """With that in the slot with this key, or with None nothing. The bag is not touched."""
    dressed = member.swap(
        equipment=equipment_with(project, member, slot, item),
        skipped_slots=slots_skipped_with(project, member, slot, item),
    )
    has_traits = any(each.traits for one in (member, dressed) for each in worn(project, one))
    return regrown(project, dressed) if has_traits else dressed


def lasting_traits(project: Project, member: Character) -> tuple[Trait, ...]:
    """Their own, their class's and their equipment's."""
    of_equipment = (trait for item in worn(project, member) for trait in item.traits)
    return (*inborn_traits(project, member), *of_equipment)


def party_traits(project: Project, party: Party) -> list[Trait]:
    """Those of all its members who fight, with their status effects'."""
    held = (trait for member in fighting_members(project, party) for trait in member_traits(project, member))
    return counted_for_a_party(project, held)


def counted_for_a_party(project: Project, traits: Iterable[Trait]) -> list[Trait]:
    """For the rates that hold for the whole party. Equal ones count once, if the game's rules say so."""
    if project.settings.battle_rules.party_traits_count_once:
        return list({(trait.sort, trait.rate): trait for trait in traits}.values())
    return list(traits)


def member_traits(project: Project, member: Character) -> tuple[Trait, ...]:
    """With those of their status effects too."""
    traits = lasting_traits(project, member)
    for ailment in member.ailments:
        if status := project.statuses.get(ailment.status):
            traits += status.traits
    return traits


def equipped_statistics(project: Project, member: Character) -> Statistics:
    """With equipment and traits, and without status effects."""
    parts = [member.statistics, *(item.bonus for item in worn(project, member))]
    sums = {name: sum(getattr(part, name) for part in parts) for name in STATISTICS}
    sums = changed_figures(project, sums, lasting_traits(project, member))
    return member.statistics.swap(**{name: _within(0, n, MAX_STATISTIC) for name, n in sums.items()})


def figures_before_traits(project: Project, member: Character) -> dict[str, int]:
    """By their keys, with the bonuses of equipment."""
    parts = [member.statistics, *(item.bonus for item in worn(project, member))]
    sums = {name: sum(getattr(part, name) for part in parts) for name in STATISTICS}
    return _bare_figures(project, member) | sums


def other_statistics(project: Project, member: Character) -> dict[str, int]:
    """The same of the designer's own, by their keys. Of a resource, the most that they can hold."""
    if not project.statistics:
        return {}
    figures = changed_figures(project, _bare_figures(project, member), lasting_traits(project, member))
    return {key: _within(0, figures[key], MAX_STATISTIC) for key in map(own_key, sorted(project.statistics))}


def resources_of(project: Project, others: dict[str, int], member: Character | None = None) -> dict[str, int]:
    """By id, outside a battle, for a member or else an enemy with these `other_statistics`.

    One with no usual value is only for those who have a value of their own.
    """
    amounts = {}
    for key, each in sorted(project.statistics.items()):
        if each.role == "resource":
            most = others[own_key(key)]
            if not (most or each.usual):
                continue
            if member and keeps(project, member, each):
                amounts[key] = min(most, member.resources.get(key, 0))
            else:
                amounts[key] = most if each.starts_with == "all" else 0
    return amounts


def keeps(project: Project, member: Character, resource: Statistic) -> bool:
    """Whether they begin a battle with what was left of it."""
    kept = subjects_of(member_traits(project, member), "keeps_resource")
    return resource.starts_with == "what_was_left" or resource.id in kept


def fighting_members(project: Project, party: Party) -> tuple[Character, ...]:
    """Those who go into battle."""
    return party.members[: project.settings.battle_rules.most_fighters]


def equipped_affinities(project: Project, member: Character) -> Affinities:
    parts = [member.affinities, *(item.affinities for item in worn(project, member))]
    lists = {name: [key for part in parts for key in getattr(part, name)] for name in Affinities.model_fields}
    return member.affinities.swap(**{name: tuple(dict.fromkeys(keys)) for name, keys in lists.items()})
