"""What a member wears, in which slots, and what they can wear."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import NamedTuple

from engine.model.characters import Character
from engine.model.equipment import SLOTS, EquipmentSlot, Role
from engine.model.items import Item
from engine.model.project import Project
from engine.model.traits import Trait, TraitSort, subjects_of


class MemberSlot(NamedTuple):
    key: str  # its role, with a number if an earlier slot has the same
    takes: Role
    only: str | None = None
    label: str = ""
    owner: str | None = None  # the class that lists it, for translating its label


_USUAL_SLOTS = tuple(MemberSlot(role, role) for role in SLOTS)


def slots_of(project: Project, member: Character) -> tuple[MemberSlot, ...]:
    """Those of their class, or else of the game, or else the usual five."""
    own = project.classes.get(member.character_class or "")
    listed, owner = (own.slots, own.id) if own and own.slots else (project.settings.slots, None)
    slots: list[MemberSlot] = []
    if subjects_of(_traits_of(project, member), "two_weapons"):
        usual = listed or [EquipmentSlot(takes=role) for role in SLOTS]
        listed = tuple(EquipmentSlot(takes=Role.WEAPON) if s.takes is Role.SHIELD else s for s in usual)
    for slot in listed:
        earlier = sum(each.takes is slot.takes for each in slots)
        key = f"{slot.takes}/{earlier}" if earlier else slot.takes
        slots.append(MemberSlot(key, slot.takes, slot.only, slot.label, owner))
    return tuple(slots) or _USUAL_SLOTS


def inborn_traits(project: Project, member: Character) -> tuple[Trait, ...]:
    """Their own and their class's."""
    own = project.classes.get(member.character_class or "")
    return member.traits + own.traits if own else member.traits


def _traits_of(project: Project, member: Character, but: Item | None = None) -> tuple[Trait, ...]:
    """Those that have a say in what they wear."""
    others = (item for item in worn(project, member) if but is None or not _is_rival(item, but))
    traits = inborn_traits(project, member) + tuple(trait for item in others for trait in item.traits)
    for ailment in member.ailments:
        if status := project.statuses.get(ailment.status):
            traits += status.traits
    return traits


def _is_rival(worn_item: Item, item: Item) -> bool:
    """Whether it may give way to the item. One that seals a slot kept for the item's type does not."""
    seals_it = any(each.slot_type and each.slot_type == item.equipment_type for each in worn_item.traits)
    return worn_item.role is item.role and (worn_item is item or not seals_it)


def slots_named(slots: Sequence[MemberSlot], traits: Iterable[Trait], sort: TraitSort) -> list[MemberSlot]:
    """By the traits of that sort. One with no type spares slots kept for one, if there are others."""
    named = []
    for trait in traits:
        if trait.sort == sort:
            alike = [slot for slot in slots if slot.takes is trait.slot]
            exact = [slot for slot in alike if slot.only == trait.slot_type]
            named += exact if exact or trait.slot_type else alike
    return named


def slots_for(project: Project, member: Character, item: Item) -> list[MemberSlot]:
    """Those that they can wear it in. There are none if they cannot wear it."""
    own, its_type = project.classes.get(member.character_class or ""), item.equipment_type
    if not item.suits(member.id):
        return []
    traits = _traits_of(project, member, but=item)
    is_barred = its_type and own and own.wears and its_type not in own.wears
    if is_barred and its_type not in subjects_of(traits, "wears_type"):
        return []
    alike = [slot for slot in slots_of(project, member) if slot.takes is item.role]
    kept_for_it = [slot for slot in alike if slot.only == its_type]
    sealed = slots_named(alike, traits, "seals_slot")
    return [
        slot for slot in kept_for_it or (each for each in alike if each.only is None) if slot not in sealed
    ]


def worn(project: Project, member: Character) -> list[Item]:
    return [project.items[key] for key in member.equipment if key in project.items]


def fitted(project: Project, member: Character, items: Iterable[Item] | None = None) -> dict[str, Item]:
    """What they wear, or those items, by slot. Each takes the first that is free; the rest are left out."""
    filled: dict[str, Item] = {}
    for item in worn(project, member) if items is None else items:
        if free := [slot.key for slot in slots_for(project, member, item) if slot.key not in filled]:
            filled[min(free, key=member.skipped_slots.__contains__)] = item
    return filled


def slot_for(project: Project, member: Character, item: Item) -> str | None:
    """The key of a free slot for it, or else of the first that it fits. None if they cannot wear it."""
    filled = fitted(project, member)
    keys = (slot.key for slot in slots_for(project, member, item))
    return min(keys, key=filled.__contains__, default=None)


def worn_in(project: Project, member: Character, slot: str) -> Item | None:
    """By the slot's key."""
    return fitted(project, member).get(slot)


def equipment_with(project: Project, member: Character, slot: str, item: Item | None) -> tuple[str, ...]:
    """The ids of what they would wear with that in the slot, or with None nothing."""
    filled = fitted(project, member)
    old = filled.get(slot)
    has_fellows = old and sum(each.role is old.role for each in filled.values()) > 1
    if item and has_fellows:  # it stays in its place among them
        return tuple(item.id if key == slot else each.id for key, each in filled.items())
    kept = {key: each.id for key, each in filled.items() if key != slot}
    if item is None:
        return tuple(kept.values())
    later = _later_fellows(slots_of(project, member), slot)
    behind = [kept.pop(key) for key in later if key in kept]
    return (*kept.values(), item.id, *behind)


def slots_skipped_with(project: Project, member: Character, slot: str, item: Item | None) -> tuple[str, ...]:
    """Their `skipped_slots` to go with `equipment_with`, so that nothing slides into another slot."""
    slots, filled = slots_of(project, member), set(fitted(project, member)) - {slot}
    filled |= {slot} if item else set()
    empty = (each.key for each in slots if each.key not in filled)
    return tuple(key for key in empty if filled.intersection(_later_fellows(slots, key)))


def _later_fellows(slots: Sequence[MemberSlot], key: str) -> list[str]:
    """The keys of the slots below it that take the same."""
    below = list(dropwhile(lambda each: each.key != key, slots))
    return [each.key for each in below[1:] if (each.takes, each.only) == (below[0].takes, below[0].only)]
