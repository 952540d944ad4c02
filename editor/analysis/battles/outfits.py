"""The ways in which a party can wear what it has."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from engine.model.items import SLOTS, Item
from engine.model.project import Project
from engine.model.search import reachable
from engine.state.belongings import equip
from engine.state.equipment import fitted, slots_for, slots_named, slots_of
from engine.state.game import GameState
from engine.state.members import equipped_statistics, member_traits
from engine.state.transaction import Transaction

_MOST_CHANGES = 60


class EquipmentChange(NamedTuple):
    """One that the equipment menu allows."""

    member: str
    slot: str  # its key
    item: str | None


Outfit = tuple[EquipmentChange, ...]  # made one after another


def dressed(project: Project, state: GameState, outfit: Outfit) -> GameState:
    """With the first seat's party changed so."""
    game = Transaction(project, state)
    for change in outfit:
        member = next(each for each in game.party(0).members if each.id == change.member)
        equip(game, 0, member, change.slot, project.items.get(change.item or ""))
    return game.commit()


def possible_changes(project: Project, state: GameState) -> Iterator[EquipmentChange]:
    """Each single one."""
    party = state.party()
    carried = [project.items[key] for key in sorted(party.items) if key in project.items]
    gear = [item for item in carried if item.role in SLOTS]
    for member in party.members:
        slots, filled = slots_of(project, member), fitted(project, member)
        locked = slots_named(slots, member_traits(project, member), "locks_equipment")
        for item in gear:
            for slot in slots_for(project, member, item):
                if slot not in locked and filled.get(slot.key) is not item:
                    yield EquipmentChange(member.id, slot.key, item.id)
        for slot in slots:
            if slot.key in filled and slot not in locked:
                yield EquipmentChange(member.id, slot.key, None)


def _worn(state: GameState) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(sorted(each.equipment)) for each in state.party().members)


def every_outfit(project: Project, state: GameState, most: int) -> list[Outfit] | None:
    """The shortest way to each, beginning with no change. None if there are more."""
    ways: dict[object, tuple[Outfit, GameState]] = {_worn(state): ((), state)}

    def following(worn: object) -> Iterator[object]:
        outfit, now = ways[worn]
        for change in possible_changes(project, now):
            after = dressed(project, now, (change,))
            ways.setdefault(_worn(after), ((*outfit, change), after))
            yield _worn(after)

    found = [ways[each][0] for each in islice(reachable(list(ways), following), most + 1)]
    return found if len(found) <= most else None


def is_more_than_figures(item: Item) -> bool:
    """Whether wearing it does anything but add to statistics."""
    affinities = vars(item.affinities).values()
    return bool(item.traits or item.element or item.equipment_type or any(affinities))


def strongest_outfit(project: Project, state: GameState, favoured: Iterable[str] = ()) -> Outfit:
    """That with the highest figures that single changes lead to. The `favoured` items count above all."""
    favoured = set(favoured)

    def strength(now: GameState) -> tuple[int, float, int]:
        members = now.party().members
        figures = sum(sum(vars(equipped_statistics(project, each)).values()) for each in members)
        points = sum(each.maximum_hp + each.maximum_mp for each in members)
        worn = [key for each in members for key in each.equipment]
        return len(favoured.intersection(worn)), figures + points / 4, len(worn)

    outfit: Outfit = ()
    for _ in range(_MOST_CHANGES):
        changes = [each for each in possible_changes(project, state) if each.item]
        tried = ((dressed(project, state, (change,)), change) for change in changes)
        best = max(tried, key=lambda each: strength(each[0]), default=None)
        if best is None or strength(best[0]) <= strength(state):
            break
        state, outfit = best[0], (*outfit, best[1])
    return outfit
