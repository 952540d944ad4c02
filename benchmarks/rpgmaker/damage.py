"""Compares the damage that an imported game's abilities do with what RPG Maker computes."""

from pathlib import Path

from benchmarks.rpgmaker.actors import reference_rows
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.importing import ImportedGame
from engine.rules.battle.amounts import expected
from engine.rules.battle.roster import Roster
from engine.rules.entities.population import parties_alone
from engine.state.fighters import enemy_as_fighter, member_as_fighter
from engine.state.members import joined
from engine.state.transaction import Transaction
from engine.state.voice import Voice


def compare_damage(imported: ImportedGame, reference_folder: Path) -> tuple[int, int]:
    """Prints each difference. Returns how many rows are right, and how many there are."""
    rows, right = reference_rows(reference_folder, "damage"), 0
    world = Transaction(imported.project, parties_alone(imported.project))
    for side, user, skill, target, value in rows:
        actor, enemy = (target, user) if side else (user, target)
        ours = damage_of(imported, world, actor, enemy, skill, by_the_enemy=bool(side))
        if ours != value:
            who = f"enemy {enemy} on actor {actor}" if side else f"actor {actor} on enemy {enemy}"
            print(f"skill {skill} by {who}: it does {ours}, not {value}")
        right += ours == value
    return right, len(rows)


def damage_of(
    imported: ImportedGame, world: Transaction, actor: int, enemy: int, skill: int, by_the_enemy: bool
) -> int | None:
    """With no spread or critical hit, and below 0 for healing. None if one of the three did not come in."""
    project, ids = imported.project, imported.ids
    character = project.characters.get(ids.of(Table.ACTORS, actor))
    foe = project.enemies.get(ids.of(Table.ENEMIES, enemy))
    ability = project.abilities.get(ids.of(Table.SKILLS, skill))
    if not (character and foe and ability):
        return None
    member = member_as_fighter(project, Voice(world, 0), joined(project, character))
    roster = Roster(world, 0, (member, enemy_as_fighter(project, foe, foe.name)), dice=0)
    user, target = roster.fighters[::-1] if by_the_enemy else roster.fighters
    amount, _ = expected(roster, user.profile.move_of(ability), user, target)
    return -amount if ability.effect.does in ("heal_hp", "heal_mp") else amount
