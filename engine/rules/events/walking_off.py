"""Status effects that end as the party walks."""

from engine.state.belongings import set_members
from engine.state.entities import Party
from engine.state.transaction import Transaction


def walk_off_ailments(transaction: Transaction, party: Party) -> None:
    """Counts one step."""
    statuses, members = transaction.project.statuses, list(party.members)
    for place, member in enumerate(members):
        if not member.ailments:
            continue
        lasts = [statuses[each.status].steps if each.status in statuses else 0 for each in member.ailments]
        if any(lasts):
            pairs = zip(member.ailments, lasts, strict=True)
            left = (a.swap(steps=a.steps + 1) if n else a for a, n in pairs if not n or a.steps + 1 < n)
            members[place] = member.swap(ailments=tuple(left))
            set_members(transaction, party.seat, members)
