"""What differs between two states of an imported game, as the reference runs write it."""

from collections.abc import Mapping
from typing import Any

from benchmarks.rpgmaker.numbering import OriginalNumbers
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.markers import DIRECTIONS
from editor.formats.rpgmaker.parameters import DEATH_STATE
from engine.model.characters import Character
from engine.model.project import Project
from engine.state.entities import entity_id
from engine.state.equipment import fitted, slots_of
from engine.state.game import GameState
from engine.state.members import joined

_DIRECTION_NUMBERS = {way: number for number, way in DIRECTIONS.items()}
_BAGS = {"items": Table.ITEMS, "weapons": Table.WEAPONS, "armors": Table.ARMORS}


def differences(
    project: Project, numbers: OriginalNumbers, before: GameState, after: GameState
) -> dict[str, Any]:
    """With the final values. What is the same has no key."""
    first, party = before.party(), after.party()
    map_number = numbers.of(Table.MAP_INFOS)[party.map_id]
    vehicles = [None, *(numbers.ids.made("vehicle", number) for number in range(3))]
    vehicle = vehicles.index(party.ride.vehicle if party.ride else None)
    found: dict[str, Any] = {
        "player": [map_number, *party.current_location, _DIRECTION_NUMBERS[party.facing], vehicle],
        "switches": _changed(numbers.of(Table.SWITCHES), before.switches, after.switches),
        "variables": _changed(
            numbers.of(Table.VARIABLES),
            {**before.variables, **before.texts},
            {**after.variables, **after.texts},
        ),
        "self": _own_switches(numbers, before, after),
        "actors": _actors(project, numbers, before, after),
        **{key: _changed(numbers.of(table), first.items, party.items) for key, table in _BAGS.items()},
    }
    if party.map_id == first.map_id:
        found |= _events(numbers, map_number, after)
    found = {key: value for key, value in found.items() if value}
    if party.gold != first.gold:
        found["gold"] = party.gold
    if [each.id for each in party.members] != [each.id for each in first.members]:
        found["party"] = [numbers.of(Table.ACTORS)[each.id] for each in party.members]
    return found


def _changed(
    numbers: Mapping[str, int], before: Mapping[str, Any], after: Mapping[str, Any]
) -> list[list[Any]]:
    keys = (key for key in {*before, *after} if key in numbers and before.get(key, 0) != after.get(key, 0))
    return sorted([numbers[key], after.get(key, 0)] for key in keys)


def _own_switches(numbers: OriginalNumbers, before: GameState, after: GameState) -> list[list[Any]]:
    found = []
    for key in {*before.switches, *after.switches}:
        if "#" in key and before.switches.get(key, False) != after.switches.get(key, False):
            map_id, _, rest = key.partition("/")
            thing, _, letter = rest.partition("#")
            map_number = numbers.of(Table.MAP_INFOS)[map_id]
            event = next(n for n in numbers.cells(map_number) if numbers.ids.event(map_number, n) == thing)
            found.append([map_number, event, "ABCD".index(letter), int(after.switches.get(key, False))])
    return sorted(found)


def _events(numbers: OriginalNumbers, map_number: int, state: GameState) -> dict[str, list[Any]]:
    moved, erased = [], []
    for number, cell in numbers.cells(map_number).items():
        if entity := state.entities.get(
            entity_id(state.party().map_id, numbers.ids.event(map_number, number))
        ):
            if entity.current_location != cell:
                moved.append([number, *entity.current_location])
            if entity.removed:
                erased.append(number)
    return {"moved": moved, "erased": erased}


def _actors(project: Project, numbers: OriginalNumbers, before: GameState, after: GameState) -> list[Any]:
    old, new = ({each.id: each for each in (*s.party().reserve, *s.party().members)} for s in (before, after))
    found = []
    for key in sorted(old | new, key=numbers.of(Table.ACTORS).__getitem__):
        if old.get(key) is not new.get(key):
            members = (each.get(key) or joined(project, project.characters[key]) for each in (old, new))
            first, last = (_figures(project, numbers, member) for member in members)
            if changed := {name: value for name, value in last.items() if value != first[name]}:
                found.append({"id": numbers.of(Table.ACTORS)[key], **changed})
    return found


def _figures(project: Project, numbers: OriginalNumbers, member: Character) -> dict[str, Any]:
    gear, worn = numbers.of(Table.WEAPONS) | numbers.of(Table.ARMORS), fitted(project, member)
    states = [numbers.of(Table.STATES)[each.status] for each in member.ailments]
    return {
        "class": numbers.of(Table.CLASSES).get(member.character_class or ""),
        "level": member.level,
        "exp": member.experience,
        "hp": member.current_hp,
        "mp": member.current_mp,
        "states": sorted(states if member.current_hp else [DEATH_STATE, *states]),
        "skills": sorted(numbers.of(Table.SKILLS)[key] for key in member.abilities),
        "equips": [gear[worn[slot.key].id] if slot.key in worn else 0 for slot in slots_of(project, member)],
    }
