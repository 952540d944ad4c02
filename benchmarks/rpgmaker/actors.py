"""Compares an imported game's characters, at several levels, with what RPG Maker computes."""

import json
from pathlib import Path
from typing import Any

from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.importing import ImportedGame
from editor.formats.rpgmaker.parameters import LUCK, MAGIC_DEFENCE, OWN_NAMES
from engine.model.characters import Character
from engine.model.equipment import Role
from engine.model.statistics import own_key
from engine.model.traits import rated, share_of
from engine.rules.battle.figures import statistics_of
from engine.rules.entities.population import parties_alone
from engine.state.equipment import fitted, slots_of
from engine.state.fighters import member_as_fighter
from engine.state.members import joined
from engine.state.transaction import Transaction
from engine.state.voice import Voice


def reference_rows(reference_folder: Path, key: str) -> list[Any]:
    """Of battle.json."""
    rows: list[Any] = json.loads((reference_folder / "battle.json").read_text(encoding="utf-8"))[key]
    return rows


def compare_actors(imported: ImportedGame, reference_folder: Path) -> tuple[int, int]:
    """Prints each difference. Returns how many rows are right in every field, and how many there are."""
    project, rows, right = imported.project, reference_rows(reference_folder, "actors"), 0
    voice = Voice(Transaction(project, parties_alone(project)), 0)
    for row in rows:
        character = project.characters.get(imported.ids.of(Table.ACTORS, row["actor"]))
        if character is None:
            print(f"actor {row['actor']}: it did not come in")
            continue
        member = joined(project, character.swap(level=row["level"]))
        ours, theirs = _facts(imported, voice, member), _in_our_terms(imported, row, member)
        wrong = [key for key, value in theirs.items() if ours.get(key) != value]
        for key in wrong:
            print(
                f"actor {row['actor']} at level {row['level']}: {key} is {ours.get(key)}, not {theirs[key]}"
            )
        right += not wrong
    return right, len(rows)


def _facts(imported: ImportedGame, voice: Voice, member: Character) -> dict[str, Any]:
    project = imported.project
    fighter = member_as_fighter(project, voice, member)
    figures, traits = statistics_of(project, fighter), fighter.traits
    magic_defence, luck = (
        figures[own_key(imported.ids.made("statistic", n, name=OWN_NAMES[n]))] for n in (MAGIC_DEFENCE, LUCK)
    )
    attack, defence, magic, agility = (figures[name] for name in ("attack", "defence", "magic", "agility"))
    worn = fitted(project, member)
    return {
        "level": member.level,
        "class": member.character_class,
        "equips": {
            n: worn[slot.key].id for n, slot in enumerate(slots_of(project, member)) if slot.key in worn
        },
        "params": [fighter.max_hp, fighter.max_mp, attack, defence, magic, magic_defence, agility, luck],
        "hit": rated(100 + share_of(traits, "hit_chance"), traits, "hit_rate") / 100,
        "eva": share_of(traits, "evasion") / 100,
        "cri": share_of(traits, "critical") / 100,
        "exp": member.experience,
        "skills": sorted(member.abilities),
    }


def _in_our_terms(imported: ImportedGame, row: dict[str, Any], member: Character) -> dict[str, Any]:
    ids = imported.ids
    weapon_slots = [
        n for n, slot in enumerate(slots_of(imported.project, member)) if slot.takes is Role.WEAPON
    ]
    return {key: value for key, value in row.items() if key != "actor"} | {
        "class": ids.of(Table.CLASSES, row["class"]),
        "equips": {
            slot: ids.of(Table.WEAPONS if slot in weapon_slots else Table.ARMORS, number)
            for slot, number in enumerate(row["equips"])
            if number
        },
        "skills": sorted(ids.of(Table.SKILLS, number) for number in row["skills"]),
    }
