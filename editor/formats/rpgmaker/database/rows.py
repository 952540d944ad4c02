"""What every part of the database reads, and how it tells of a loss."""

import re
from functools import cached_property
from typing import Any, NamedTuple

from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.database import documents
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.notes import properties_of

_TEXT_CODE = re.compile(r"\\(?:[A-Za-z]+\[\d*\]|[{}$.|!><^])")
_LONGEST_LINE = 300
_ADD_SKILL = 43


class Tables:
    """The rows that other rows look into, by their numbers."""

    def __init__(self, conversion: Conversion) -> None:
        game = conversion.game
        self.system = game.system_as(documents.BattleSystemData)
        self.actors = game.rows(Table.ACTORS, documents.ActorData)
        self.classes = game.rows(Table.CLASSES, documents.ClassData)
        self.skills = game.rows(Table.SKILLS, documents.SkillData)
        self.items = game.rows(Table.ITEMS, documents.ItemData)
        self.weapons = game.rows(Table.WEAPONS, documents.GearData)
        self.armors = game.rows(Table.ARMORS, documents.GearData)
        self.enemies = game.rows(Table.ENEMIES, documents.EnemyData)
        self.troops = game.rows(Table.TROOPS, documents.TroopData)
        self.states = game.rows(Table.STATES, documents.StateData)
        self.counts_rounds = not (game.is_mz and self.system.battle_system)  # otherwise gauges fill
        self.slot_count = max(0, len(game.raw_rows(Table.EQUIP_TYPES)) - 1)

    @cached_property
    def learnable(self) -> set[int]:
        """The skills that levels or traits give to actors."""
        holders = (self.actors, self.classes, self.weapons, self.armors)
        given = (trait for rows in holders for row in rows.values() for trait in row.traits)
        learnt = {each.skill_id for row in self.classes.values() for each in row.learnings}
        return learnt | {trait.data_id for trait in given if trait.code == _ADD_SKILL}

    @cached_property
    def has_tp(self) -> bool:
        """Otherwise it is gained but never seen or spent, and so it stays behind."""
        usables = (*self.skills.values(), *self.items.values())
        is_read = any(re.search(r"\.tp", each.damage.formula) for each in usables)
        return self.system.opt_display_tp or is_read or any(each.tp_cost for each in self.skills.values())


class RowPlace(NamedTuple):
    """The row that is being brought in."""

    conversion: Conversion
    table: Table
    number: int

    @property
    def tables(self) -> Tables:
        return self.conversion.shared(Tables)

    @property
    def where(self) -> str:
        """Such as “skill 8 (Heal)”."""
        name = self.conversion.game.name_of(self.table, self.number)
        return f"{self.table} {self.number}" + (f" ({name[:40]})" if name else "")

    def id_of(self, table: Table, number: int) -> str:
        return self.conversion.ids.of(table, number)

    def has(self, table: Table, number: int) -> bool:
        """Whether there is such a row."""
        rows = self.conversion.game.raw_rows(table)
        return 0 < number < len(rows) and rows[number] is not None

    def named(self, row: documents.RowData) -> dict[str, Any]:
        """The fields that every record has."""
        name = self.conversion.ids.name(self.table, self.number)
        fields = {"id": self.id_of(self.table, self.number), "name": name}
        return fields | {"properties": properties_of(row.note)} if row.note else fields

    def note(self, text: str) -> None:
        """For the report."""
        file = self.conversion.game.data_file(self.table.file_name)
        self.conversion.report.note(file, f"{self.where[0].upper()}{self.where[1:]}: {text}")

    def held(self, what: str, value: float, least: int, most: int) -> int:
        """The nearest whole number that we can hold. The report tells if it is out of range."""
        kept = within(value, least, most)
        if abs(kept - value) >= 1:
            self.note(f"its {what} of {value:,.0f} became {kept:,}.")
        return kept

    def line(self, text: str) -> str:
        """As a line of a menu, which has no colours or icons."""
        plain = " ".join(_TEXT_CODE.sub("", text).replace("\\\\", "\\").split())
        if len(plain) > _LONGEST_LINE:
            self.note(f"a text was cut to {_LONGEST_LINE} letters.")
        return plain[:_LONGEST_LINE]

    def message(self, text: str) -> str:
        """A line of the battle's log, with our blanks. MV writes the fighter's name before it."""
        if not text.strip():
            return ""
        if self.conversion.game.is_mz:
            return self.line(text.replace("%1", "{name}").replace("%2", "{thing}"))
        return self.line("{name}" + text.replace("%1", "{thing}"))
