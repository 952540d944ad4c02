"""Changes who fights in a battle under way, and keeps the party and its fighters alike for scripts."""

from collections.abc import Sequence
from dataclasses import replace

from engine.model.characters import Character
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.model.troops import Troop
from engine.state.battle import FOES, PARTY, Battle, Fighter
from engine.state.belongings import take_off_what_no_longer_fits
from engine.state.copying import changed
from engine.state.fighters import (
    member_after,
    member_as_fighter,
    rescaled,
    troop_as_fighters,
    with_figures_of,
)
from engine.state.members import fighting_members, with_ailments
from engine.state.transaction import Transaction
from engine.state.voice import Voice


def foes_by_place(project: Project, voice: Voice, troop: Troop) -> dict[int, Fighter]:
    """By their index in `Troop.line_up`, the hidden ones too. Deleted ones are left out."""
    places = (place for place, squad in enumerate(troop.line_up) if squad.enemy in project.enemies)
    whole = troop.swap(enemies=(*troop.enemies, *troop.hidden), hidden=())
    return dict(zip(places, troop_as_fighters(project, voice, whole), strict=True))


def with_fighter(battle: Battle, who: int, fighter: Fighter) -> Battle:
    """In place of the one with that number."""
    return changed(battle, fighters=(*battle.fighters[:who], fighter, *battle.fighters[who + 1 :]))


def with_new_foe(battle: Battle, place: int, foe: Fighter) -> Battle:
    """It has its first turn in the next round, or once its gauge has filled."""
    places = (*map(battle.place_of, battle.side(FOES)), place)
    gauges = battle.gauges and (*battle.gauges, 0)
    return changed(battle, fighters=(*battle.fighters, foe), places=places, gauges=gauges)


def lend_to_the_party(transaction: Transaction, seat: int, battle: Battle) -> Battle:
    """Gives the members their fighters' wounds and the bag what is left, for ordinary commands to work on."""
    party, project = transaction.party(seat), transaction.project
    fighters = {fighter.record: fighter for fighter in battle.fighters if fighter.side == PARTY}
    members = tuple(
        member_after(project, m, fighters[m.id]) if m.id in fighters else m for m in party.members
    )
    items = FrozenMap({key: count for key, count in battle.items.items() if key in project.items})
    transaction.change(party, members=members, items=items)
    return changed(battle, lent=members, items=items)


def follow_the_party(transaction: Transaction, seat: int) -> None:
    """Whatever has been done to the party since `lend_to_the_party` is done to its fighters."""
    battle, party = transaction.seats[seat].battle, transaction.party(seat)
    if battle is None or (party.members == battle.lent and party.items == battle.items):
        return
    project, voice = transaction.project, Voice(transaction, seat)
    before = {member.id: member for member in battle.lent}
    numbers = {battle.fighters[n].record: n for n in battle.side(PARTY)}
    line_up: list[tuple[int | None, Fighter]] = []
    for member in fighting_members(project, party):
        fighter, number = member_as_fighter(project, voice, member), numbers.get(member.id)
        if number is not None and member.id in before:
            was = vars(member_as_fighter(project, voice, before[member.id]))
            changes = {name: value for name, value in vars(fighter).items() if value != was[name]}
            if member.resources != before[member.id].resources:
                changes["resources"] = fighter.resources.merged(member.resources)
            old = battle.fighters[number]
            # A member holds no more than the usual maximum, which a fighter may be above.
            if old.escaped_with and "hp" in changes:
                changes["escaped_with"] = changes.pop("hp")
            for points in changes.keys() & {"hp", "mp"}:
                changes[points] += getattr(old, points) - was[points] if changes[points] else 0
            if old.hp and not fighter.hp:
                changes |= {"ailments": (), "buffs": (), "defending": False}
            fighter = with_figures_of(project, changed(old, **changes), fighter)
        line_up.append((number, fighter))
    line_up += [(n, battle.fighters[n]) for n in battle.side(FOES)]
    left = numbers.keys() - {member.id for member in fighting_members(project, party)}
    members, reserve = (
        tuple(_out_of_battle(project, each) if each.id in left else each for each in group)
        for group in (party.members, party.reserve)
    )
    transaction.change(party, members=members, reserve=reserve)
    take_off_what_no_longer_fits(transaction, seat)
    party = transaction.party(seat)
    battle = changed(_renumbered(battle, line_up), lent=party.members, items=party.items)
    transaction.seats.change(seat, battle=battle)


def _out_of_battle(project: Project, member: Character) -> Character:
    statuses = ((each, project.statuses.get(each.status)) for each in member.ailments)
    return with_ailments(
        project, member, (each for each, status in statuses if status and status.outlasts_battle)
    )


def _renumbered(battle: Battle, line_up: Sequence[tuple[int | None, Fighter]]) -> Battle:
    """Each fighter comes with the number that it had, or None if it is new. No beat may be left to show."""
    new: dict[int | None, int] = {old: n for n, (old, _) in enumerate(line_up) if old is not None}
    plans = (
        (new[who], replace(plan, target=new.get(plan.target))) for who, plan in battle.plans if who in new
    )
    return changed(
        battle,
        fighters=tuple(fighter for _, fighter in line_up),
        queue=tuple(new[who] for who in battle.queue if who in new),
        plans=tuple(plans),
        actions_left=battle.actions_left if battle.queue and battle.queue[0] in new else 0,
        gauges=battle.gauges and tuple(0 if old is None else battle.gauges[old] for old, _ in line_up),
        last_user=new.get(battle.last_user),
        last_target=new.get(battle.last_target),
    )


def fighter_of(transaction: Transaction, seat: int, member: Character) -> Fighter | None:
    """While a script of a battle runs, and they have not left it."""
    battle = transaction.seats[seat].battle
    if battle is None or not transaction.seats[seat].in_battle_script:
        return None
    fighters = (battle.fighters[n] for n in battle.side(PARTY))
    return next((each for each in fighters if each.record == member.id and not each.escaped_with), None)


def put_fighter(transaction: Transaction, seat: int, fighter: Fighter) -> None:
    """In place of `fighter_of` that member, who follows. One who has fallen loses their conditions."""
    battle = transaction.seats[seat].battle
    assert battle
    who = next(n for n in battle.side(PARTY) if battle.fighters[n].record == fighter.record)
    if not fighter.hp:
        fighter = rescaled(transaction.project, changed(fighter, ailments=(), buffs=(), defending=False))
    battle = lend_to_the_party(transaction, seat, with_fighter(battle, who, fighter))
    transaction.seats.change(seat, battle=battle)
    take_off_what_no_longer_fits(transaction, seat)
