"""Lines up the two sides of a battle, and brings the party's side back."""

from collections import Counter
from string import ascii_uppercase

from engine.model.characters import Character
from engine.model.enemies import Enemy
from engine.model.items import Role
from engine.model.project import Project
from engine.model.troops import Troop
from engine.state.battle import FOES, PARTY, Battle, Fighter
from engine.state.copying import changed
from engine.state.entities import Party
from engine.state.members import equipped_affinities, equipped_statistics, worn_in
from engine.state.voice import Voice


def member_as_fighter(project: Project, voice: Voice, member: Character) -> Fighter:
    weapon = worn_in(project, member, Role.WEAPON)
    return Fighter(
        side=PARTY,
        record=member.id,
        name=voice.name(member),
        level=member.level,
        hp=member.current_hp,
        mp=member.current_mp,
        max_hp=member.maximum_hp,
        max_mp=member.maximum_mp,
        statistics=equipped_statistics(project, member),
        affinities=equipped_affinities(project, member),
        element=weapon.element if weapon else None,
        abilities=member.abilities,
        ailments=member.ailments,
    )


def member_after(member: Character, fighter: Fighter) -> Character:
    """With the HP, MP and status effects that they have as that fighter."""
    hp, mp = min(fighter.hp, member.maximum_hp), min(fighter.mp, member.maximum_mp)
    return member.swap(current_hp=hp, current_mp=mp, ailments=fighter.ailments)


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
        fighters.append(_enemy_as_fighter(enemy, voice.name(enemy) + letter))
    return tuple(fighters)


def _enemy_as_fighter(enemy: Enemy, name: str) -> Fighter:
    return Fighter(
        side=FOES,
        record=enemy.id,
        name=name,
        level=enemy.level,
        hp=enemy.maximum_hp,
        mp=enemy.maximum_mp,
        max_hp=enemy.maximum_hp,
        max_mp=enemy.maximum_mp,
        statistics=enemy.statistics,
        affinities=enemy.affinities,
        abilities=tuple(move.ability for move in enemy.moves if move.ability),
    )


def refitted(project: Project, voice: Voice, battle: Battle, party: Party) -> tuple[Fighter, ...]:
    """With the database's figures as they are now, and the wounds taken so far. The deleted fight on."""
    alike = Counter(fighter.record for fighter in battle.fighters)
    own = {member.id: member for member in party.members}

    def refit(old: Fighter) -> Fighter:
        if old.side == PARTY and old.record in own:
            new = member_as_fighter(project, voice, own[old.record])
        elif old.side == FOES and (enemy := project.enemies.get(old.record)):
            letter = old.name[-2:] if alike[old.record] > 1 else ""
            new = _enemy_as_fighter(enemy, voice.name(enemy) + letter)
        else:
            return old
        hp, mp = max(1, new.max_hp - old.max_hp + old.hp), max(0, new.max_mp - old.max_mp + old.mp)
        return changed(new, hp=hp if old.hp else 0, mp=mp, ailments=old.ailments, defending=old.defending)

    return tuple(map(refit, battle.fighters))
