"""Changes to what a party has and who is in it, for commands and menus alike."""

from collections import Counter
from collections.abc import Iterable

from engine.model.characters import Character
from engine.model.items import Item
from engine.model.limits import MAX_OF_AN_ITEM
from engine.state.equipment import equipment_with, fitted, worn, worn_in
from engine.state.members import joined, regrown, wearing
from engine.state.transaction import Transaction


def add_gold(transaction: Transaction, seat: int, amount: int) -> None:
    """Below 0 takes some. The purse stays within its limits."""
    party = transaction.party(seat)
    transaction.change(party, gold=max(0, min(transaction.project.settings.most_gold, party.gold + amount)))


def add_items(transaction: Transaction, seat: int, item_id: str, count: int) -> None:
    """Below 0 takes some out of the bag. The count stays within its limits."""
    party = transaction.party(seat)
    total = min(MAX_OF_AN_ITEM, party.items.get(item_id, 0) + count)
    items = party.items.set(item_id, total) if total > 0 else party.items.without(item_id)
    transaction.change(party, items=items)


def set_members(transaction: Transaction, seat: int, members: Iterable[Character]) -> None:
    """The first one is seen on the map."""
    listed, party = tuple(members), transaction.party(seat)
    had_members = party.had_members or bool(party.members or listed)
    sprite = listed[0].sprite if listed else None
    transaction.change(party, members=listed, sprite=sprite, had_members=had_members)
    take_off_what_no_longer_fits(transaction, seat)


def take_off_what_no_longer_fits(transaction: Transaction, seat: int) -> None:
    """After status effects have come or gone. It goes in the bag."""
    project = transaction.project
    if not project.statuses_change_slots:
        return

    def refit(member: Character) -> Character:
        if len(fitted(project, member)) == len(worn(project, member)):
            return member
        after = regrown(project, member)
        for key, count in (Counter(member.equipment) - Counter(after.equipment)).items():
            add_items(transaction, seat, key, count)
        return after

    party = transaction.party(seat)
    members, reserve = tuple(map(refit, party.members)), tuple(map(refit, party.reserve))
    transaction.change(transaction.party(seat), members=members, reserve=reserve)


def put_member(transaction: Transaction, seat: int, member: Character) -> None:
    """In place of the one with the same id. One who is not in the party is kept so until they join."""
    party = transaction.party(seat)
    if party.has_member(member.id):
        set_members(
            transaction, seat, (member if other.id == member.id else other for other in party.members)
        )
    else:
        transaction.change(party, reserve=(*(each for each in party.reserve if each.id != member.id), member))
        take_off_what_no_longer_fits(transaction, seat)


def equip(transaction: Transaction, seat: int, member: Character, slot: str, item: Item | None) -> None:
    """In the slot with that key. It comes out of the bag if it is there, and what was worn goes in."""
    if item:
        add_items(transaction, seat, item.id, -1)
    if old := worn_in(transaction.project, member, slot):
        add_items(transaction, seat, old.id, 1)
    meant = equipment_with(transaction.project, member, slot, item)
    dressed = wearing(transaction.project, member, slot, item)
    for key, count in (Counter(meant) - Counter(dressed.equipment)).items():  # their slots have gone
        add_items(transaction, seat, key, count)
    put_member(transaction, seat, dressed)


def set_item_count(transaction: Transaction, seat: int, item_id: str, count: int) -> None:
    """They are all in the bag afterwards, and none is worn."""
    party = transaction.party(seat)
    for member in party.members:
        if item_id in member.equipment:
            bare = member.swap(equipment=tuple(key for key in member.equipment if key != item_id))
            put_member(transaction, seat, regrown(transaction.project, bare))
    add_items(transaction, seat, item_id, count - party.items.get(item_id, 0))


def set_membership(transaction: Transaction, seat: int, character_id: str, present: bool) -> None:
    """One who is to be present joins afresh, in the last place."""
    members = [member for member in transaction.party(seat).members if member.id != character_id]
    if present:
        members.append(joined(transaction.project, transaction.project.characters[character_id]))
    set_members(transaction, seat, members)
