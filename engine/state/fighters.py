"""Lines up the two sides of a battle, and brings the party's side back."""

import re
from collections import Counter
from string import ascii_uppercase

from engine.model.characters import Character
from engine.model.enemies import Enemy
from engine.model.frozen import FrozenMap
from engine.model.items import Role
from engine.model.limits import MAX_POINTS, MAX_STATISTIC
from engine.model.project import Project
from engine.model.statistics import POINTS, STATISTICS, own_key
from engine.model.traits import Trait, subjects_of
from engine.model.troops import Troop
from engine.state.battle import FOES, PARTY, Battle, Fighter
from engine.state.changed_figures import changed_figures, unrounded_figures
from engine.state.copying import changed
from engine.state.entities import Party
from engine.state.equipment import worn
from engine.state.members import (
    equipped_affinities,
    equipped_statistics,
    figures_before_traits,
    lasting_traits,
    other_statistics,
    resources_of,
    with_ailments,
)
from engine.state.voice import Voice

_LETTER = re.compile(" [A-Z]$")
_FROM_THE_DATABASE = (
    "name", "level", "statistics", "affinities", "element", "abilities", "traits", "others",
    "equipment_types", "unrounded",
)  # fmt: skip


def member_as_fighter(project: Project, voice: Voice, member: Character) -> Fighter:
    elements = (item.element for item in worn(project, member) if item.role is Role.WEAPON)
    others = other_statistics(project, member)
    # A fighter's status effects are counted in anew as they come and go.
    usual = with_ailments(project, member, ()) if member.ailments else member
    fighter = Fighter(
        side=PARTY,
        record=member.id,
        name=voice.name(member),
        level=member.level,
        hp=member.current_hp,
        mp=member.current_mp,
        max_hp=usual.maximum_hp,
        max_mp=usual.maximum_mp,
        statistics=equipped_statistics(project, member),
        affinities=equipped_affinities(project, member),
        element=next(filter(None, elements), None),
        abilities=usual.abilities,
        ailments=member.ailments,
        traits=lasting_traits(project, member) + _of_bare_hands(project, member),
        others=FrozenMap(others),
        resources=FrozenMap(resources_of(project, others, member)),
        equipment_types=tuple(item.equipment_type for item in worn(project, member) if item.equipment_type),
    )
    if project.settings.battle_rules.exact_amounts:
        fighter = _with_unrounded(fighter, figures_before_traits(project, member))
    return rescaled(project, fighter)


def _with_unrounded(fighter: Fighter, bare: dict[str, int]) -> Fighter:
    points = {"max_hp": fighter.max_hp, "max_mp": fighter.max_mp}
    rounded = vars(fighter.statistics) | fighter.others | points
    return changed(fighter, unrounded=unrounded_figures(bare, fighter.traits, rounded))


def _of_bare_hands(project: Project, member: Character) -> tuple[Trait, ...]:
    element = project.settings.battle_rules.bare_hands_element
    if element is None or any(item.role is Role.WEAPON for item in worn(project, member)):
        return ()
    return (Trait(sort="attack_element", element=element),)


def rescaled(project: Project, fighter: Fighter) -> Fighter:
    """With the maximum HP and MP that its status effects and buffs give it, and no more than it can hold."""
    statuses = filter(None, (project.statuses.get(each.status) for each in fighter.ailments))
    traits = [trait for status in statuses for trait in status.traits]
    if fighter.resources:
        most = changed_figures(
            project, dict(fighter.others), traits, fighter.buffs, unrounded=fighter.unrounded
        )
        held = {key: min(amount, most.get(own_key(key), 0)) for key, amount in fighter.resources.items()}
        fighter = changed(fighter, resources=FrozenMap(held))
    if not (traits or fighter.buffs or fighter.usual_points):
        return fighter
    usual = fighter.usual_points or (fighter.max_hp, fighter.max_mp)
    points = dict(zip(POINTS, usual, strict=True))
    points = changed_figures(project, points, traits, fighter.buffs, fighter.side == PARTY, fighter.unrounded)
    max_hp, max_mp = max(1, min(MAX_POINTS, points["max_hp"])), min(MAX_POINTS, points["max_mp"])
    return changed(
        fighter,
        hp=min(fighter.hp, max_hp),
        mp=min(fighter.mp, max_mp),
        max_hp=max_hp,
        max_mp=max_mp,
        usual_points=None if (max_hp, max_mp) == usual else usual,
    )


def with_figures_of(project: Project, old: Fighter, new: Fighter) -> Fighter:
    """The old one with what the database gives the new, and all that it has been through."""
    max_hp, max_mp = new.usual_points or (new.max_hp, new.max_mp)
    resources = {key: old.resources.get(key, fresh) for key, fresh in new.resources.items()}
    given = {name: getattr(new, name) for name in _FROM_THE_DATABASE}
    fighter = changed(old, **given, max_hp=max_hp, max_mp=max_mp, usual_points=(max_hp, max_mp))
    return rescaled(project, changed(fighter, resources=FrozenMap(resources)))


def member_after(project: Project, member: Character, fighter: Fighter) -> Character:
    """With the HP, MP, resources and status effects that they have as that fighter."""
    member = with_ailments(project, member, fighter.ailments)
    hp, mp = min(fighter.hp or fighter.escaped_with, member.maximum_hp), min(fighter.mp, member.maximum_mp)
    return member.swap(current_hp=hp, current_mp=mp, resources=fighter.resources)


def enemies_of(project: Project, troop: Troop) -> list[Enemy]:
    """One entry for each that appears. Deleted ones are left out."""
    squads = (squad for squad in troop.enemies if squad.enemy in project.enemies)
    return [project.enemies[squad.enemy] for squad in squads for _ in range(squad.count)]


def troop_as_fighters(project: Project, voice: Voice, troop: Troop) -> tuple[Fighter, ...]:
    """Those of a kind are told apart by a letter."""
    enemies = enemies_of(project, troop)
    alike = Counter(enemy.id for enemy in enemies)
    letters = {key: iter(ascii_uppercase) for key in alike}
    fighters = []
    for enemy in enemies:
        letter = f" {next(letters[enemy.id])}" if alike[enemy.id] > 1 else ""
        fighters.append(enemy_as_fighter(project, enemy, voice.name(enemy) + letter))
    return tuple(fighters)


def enemy_as_fighter(project: Project, enemy: Enemy, name: str) -> Fighter:
    """In full health."""
    given = {each.statistic: each.value for each in enemy.other_statistics}
    others = {own_key(key): given.get(key, each.usual) for key, each in sorted(project.statistics.items())}
    points = {"max_hp": enemy.maximum_hp, "max_mp": enemy.maximum_mp}
    bare = vars(enemy.statistics) | others | points
    figures = changed_figures(project, bare, enemy.traits)
    others = {key: min(MAX_STATISTIC, figures[key]) for key in others}
    max_hp, max_mp = max(1, min(MAX_POINTS, figures["max_hp"])), min(MAX_POINTS, figures["max_mp"])
    moves = (move.ability for move in enemy.moves if move.ability)
    fighter = Fighter(
        side=FOES,
        record=enemy.id,
        name=name,
        level=enemy.level,
        hp=max_hp,
        mp=max_mp,
        max_hp=max_hp,
        max_mp=max_mp,
        statistics=enemy.statistics.swap(**{name: min(MAX_STATISTIC, figures[name]) for name in STATISTICS}),
        affinities=enemy.affinities,
        abilities=(*moves, *subjects_of(enemy.traits, "grants_ability")),
        traits=enemy.traits,
        others=FrozenMap(others),
        resources=FrozenMap(resources_of(project, others)),
    )
    return _with_unrounded(fighter, bare) if project.settings.battle_rules.exact_amounts else fighter


def refitted(project: Project, voice: Voice, battle: Battle, party: Party) -> tuple[Fighter, ...]:
    """With the database's figures as they are now, and the wounds taken so far. The deleted fight on."""
    own = {member.id: member for member in party.members}

    def refit(old: Fighter) -> Fighter:
        if old.side == PARTY and old.record in own:
            new = member_as_fighter(project, voice, own[old.record])
        elif old.side == FOES and (enemy := project.enemies.get(old.record)):
            name = voice.name(enemy)
            has_letter = _LETTER.search(old.name) and not name.endswith(old.name[-2:])
            new = enemy_as_fighter(project, enemy, name + old.name[-2:] if has_letter else name)
        else:
            return old
        new = with_figures_of(project, old, new)
        hp, mp = max(1, new.max_hp - old.max_hp + old.hp), max(0, new.max_mp - old.max_mp + old.mp)
        return changed(new, hp=hp if old.hp else 0, mp=mp)

    return tuple(map(refit, battle.fighters))
