"""Actors as characters, and their classes."""

import math
from itertools import pairwise, takewhile
from typing import Any

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.database.documents import ActorData, ClassData
from editor.formats.rpgmaker.database.equipment import MOST_SLOTS, starting_equipment
from editor.formats.rpgmaker.database.rows import RowPlace
from editor.formats.rpgmaker.database.traits import from_no_chance_to_hit, traits
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.parameters import TP, USUAL_FIGURES, figure_fields
from engine.model.characters import Character, CharacterClass, Growth, Lesson, LevelTable
from engine.model.equipment import SLOTS, EquipmentType
from engine.model.items import Statistics
from engine.model.limits import MAX_LEVEL, MAX_NUMBER, MAX_POINTS, MAX_STATISTIC
from engine.model.statistics import STATISTICS


def character(place: RowPlace, row: ActorData) -> Character:
    """Of an actor."""
    art, level = place.conversion.shared(GameArt), place.held("level", row.initial_level, 1, MAX_LEVEL)
    fields = place.named(row)
    if row.character_name or row.face_name:  # one who is seen may have no name on purpose
        fields["name"] = row.name[:200]
    return Character(
        **fields,
        number=place.number if place.number <= 9999 else 0,
        nickname=place.line(row.nickname),
        profile=place.line(row.profile),
        sprite=art.sprite(row.character_name, row.character_index),
        portrait=art.face(row.face_name, row.face_index),
        poses=art.poses(row.battler_name),
        character_class=place.id_of(Table.CLASSES, row.class_id),
        level=level,
        highest_level=max(level, place.held("highest level", row.max_level, 1, MAX_LEVEL)),
        **starting_equipment(place, row),
        traits=traits(place, row.traits),
    )


def character_class(place: RowPlace, row: ClassData) -> CharacterClass:
    """Its curves are drawn ones, with the plain figures as near to them as they can be."""
    curves = {n: curve for n, values in enumerate(row.params[:TP]) if (curve := _curve(place, values))}
    first: dict[str, int] = {}
    gains: dict[str, Any] = {}
    for parameter, name in USUAL_FIGURES.items():
        curve = curves.get(parameter, (0,))
        first[name] = curve[0]
        gains[name.removeprefix("max_")] = max(
            0, min(999, round((curve[-1] - curve[0]) / (MAX_LEVEL - 1), 2))
        )
    drawn: list[dict[str, Any]] = [
        figure_fields(place.conversion, n) | {"values": c} for n, c in curves.items()
    ]
    steps = _experience_steps(row)
    own = traits(place, from_no_chance_to_hit(row.traits))
    return CharacterClass(
        **place.named(row),
        maximum_hp=max(1, first["max_hp"]),
        maximum_mp=first["max_mp"],
        statistics=Statistics(**{name: min(MAX_STATISTIC, first[name]) for name in STATISTICS}),
        growth=Growth(
            **gains,
            experience=min(5000, steps[0]),
            experience_steps=steps,
            tables=tuple(LevelTable(**fields) for fields in drawn),
        ),
        lessons=tuple(
            Lesson(ability=place.id_of(Table.SKILLS, each.skill_id), level=max(1, each.level))
            for each in row.learnings
            if each.level <= MAX_LEVEL and place.has(Table.SKILLS, each.skill_id)
        ),
        wears=_wears(place, [trait.equipment_type for trait in own if trait.sort == "wears_type"]),
        traits=tuple(trait for trait in own if trait.sort != "wears_type"),
    )


def _curve(place: RowPlace, values: tuple[float | None, ...]) -> tuple[int, ...]:
    """RPG Maker's begins at level 0."""
    given = [value or 0 for value in takewhile(lambda value: value is not None, values[1 : MAX_LEVEL + 1])]
    place.held("highest figure", max(given, default=0), 0, MAX_POINTS)
    return tuple(within(value, 0, MAX_POINTS) for value in given)


def _experience_steps(row: ClassData) -> tuple[int, ...]:
    basis, extra, early, late = row.exp_params

    def total(level: int) -> int:
        rise: float = (level - 1) ** (0.9 + max(-200, min(1000, early)) / 250) * basis * level * (level + 1)
        damping = 6 + level**2 / 50 / late if late > 0 else math.inf
        return math.floor(rise / damping + (level - 1) * extra + 0.5)

    totals = map(total, range(1, MAX_LEVEL + 1))
    return tuple(within(high - low, 1, MAX_NUMBER // MAX_LEVEL) for low, high in pairwise(totals))


def _wears(place: RowPlace, types: list[str]) -> tuple[str, ...]:
    """With none listed, one of our classes would wear all, and one of theirs wears nothing."""
    further = range(len(SLOTS) + 1, min(MOST_SLOTS, place.tables.slot_count) + 1)
    types += [place.id_of(Table.EQUIP_TYPES, number) for number in further]
    if not types:
        types = [place.conversion.ids.made("equipment type", name="Nothing")]
        place.conversion.add(EquipmentType(id=types[0], name="Nothing"))
    return tuple(dict.fromkeys(types))
