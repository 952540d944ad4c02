"""Status effects that hurt, heal or end as the party walks."""

from engine.model.characters import Character
from engine.model.project import Project
from engine.state.belongings import set_members
from engine.state.entities import Party
from engine.state.members import percent_of, with_ailments
from engine.state.transaction import Transaction


def walk_off_ailments(transaction: Transaction, party: Party) -> None:
    """Counts one step."""
    project, members = transaction.project, list(party.members)
    for place, member in enumerate(members):
        if member.ailments and (walked := _after_a_step(project, member)) is not member:
            members[place] = walked
            set_members(transaction, party.seat, members)
            if walked.current_hp != member.current_hp:
                transaction.change(party, hp_changed_at=transaction.tick)


def _after_a_step(project: Project, member: Character) -> Character:
    """Walking fells nobody, and raises nobody who has fallen."""
    ailments, hp = [], member.current_hp
    for ailment in member.ailments:
        status, steps = project.statuses.get(ailment.status), ailment.steps + 1
        if status is None or not (status.steps or status.acts_on_the_map):
            ailments.append(ailment)
            continue
        if hp and status.acts_on_the_map and steps % status.acts_every == 0:
            hp = max(1, min(member.maximum_hp, hp + percent_of(member.maximum_hp, status.hp_each_turn)))
        if not status.steps or steps < status.steps:
            ailments.append(ailment.swap(steps=steps))
    if tuple(ailments) == member.ailments:
        return member
    return with_ailments(project, member.swap(current_hp=hp), ailments)
