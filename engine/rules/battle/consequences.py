"""Carries out what an effect does beside its main amount."""

from engine.model.consequences import Consequence
from engine.model.formulas.evaluation import work_out
from engine.model.statistics import figure_key
from engine.model.traits import rated, share_of, subjects_of
from engine.rules.battle.amounts import damage_to, healing_of, reader_for, status_chance, with_luck
from engine.rules.battle.figures import traits_of
from engine.rules.battle.roster import Roster
from engine.state.battle import PARTY
from engine.state.belongings import put_member
from engine.state.fighters import member_as_fighter, with_figures_of
from engine.state.members import having_learnt, with_gain

_OF_A_FIGURE = ("strengthen", "weaken", "end_strengthening", "end_weakening", "grow")


def follow_up(
    roster: Roster, consequence: Consequence, user: int, who: int, is_hostile: bool = False
) -> None:
    """If its chance comes up. Nothing happens with a record that is gone, and to the fallen only a cure.

    Resistance and luck count if it `is_hostile`, also when it has come back on its user.
    """
    project, does, target = roster.project, consequence.does, roster.fighters[who]
    if (
        does in _OF_A_FIGURE
        and consequence.figure == "other"
        and consequence.statistic not in project.statistics
    ):
        return
    status = project.statuses.get(consequence.status)
    if not (target.hp or (does == "cure" and status and status.fells)):
        return
    if not roster.happens(_chance(roster, consequence, user, who) if is_hostile else consequence.chance):
        return
    if does == "inflict":
        if status:
            roster.inflict(who, status)
    elif does == "cure":
        roster.cure_any(who, (consequence.status,))
    elif does in ("strengthen", "weaken"):
        # One's own turn ends just after, and should not count.
        turns = consequence.turns + (who == user)
        roster.buff(who, figure_key(consequence), 1 if does == "strengthen" else -1, turns)
    elif does in ("end_strengthening", "end_weakening"):
        roster.end_buff(who, figure_key(consequence), 1 if does == "end_strengthening" else -1)
    elif does == "attack_statuses":
        try_attack_statuses(roster, user, who)
    elif does == "escape":
        roster.escape(who)
    elif does == "teach":
        _change_for_good(roster, consequence, who, 0)
    else:
        reader = reader_for(roster.transaction, roster.fighters[user], target, roster.seat, roster.roll)
        _change_by(roster, consequence, who, work_out(consequence.formula, reader))


def try_status(roster: Roster, key: str, chance: int, user: int, who: int, is_hostile: bool) -> None:
    """It always rolls a die, unless the status effect is gone."""
    if status := roster.project.statuses.get(key):
        if is_hostile:
            chance = status_chance(roster.project, roster.fighters[user], roster.fighters[who], key, chance)
        if roster.roll(100) < chance:
            roster.inflict(who, status)


def try_attack_statuses(roster: Roster, user: int, who: int) -> None:
    """Those that the user's traits give its plain attack."""
    traits = traits_of(roster.project, roster.fighters[user])
    for key in subjects_of(traits, "attack_status") if traits else ():
        try_status(roster, key, share_of(traits, "attack_status", key), user, who, is_hostile=True)


def _chance(roster: Roster, consequence: Consequence, user: int, who: int) -> int:
    project, actor, target = roster.project, roster.fighters[user], roster.fighters[who]
    if consequence.does == "inflict":
        return status_chance(project, actor, target, consequence.status, consequence.chance)
    if consequence.does == "weaken":
        chance = rated(
            consequence.chance, traits_of(project, target), "weakening_rate", figure_key(consequence)
        )
        return with_luck(project, actor, target, chance)
    return consequence.chance


def _change_by(roster: Roster, consequence: Consequence, who: int, amount: int) -> None:
    project, target = roster.project, roster.fighters[who]
    match consequence.does:
        case "damage":
            roster.hit(who, damage_to(project, target, amount, None, "plain")[0])
        case "heal_hp":
            roster.heal(who, healing_of(project, target, amount))
        case "heal_mp":
            roster.add_mp(who, healing_of(project, target, amount))
        case "damage_mp":
            roster.add_mp(who, -amount)
        case "give_resource":
            roster.add_resource(who, consequence.resource, amount, is_told=True)
        case "take_resource":
            roster.add_resource(who, consequence.resource, -amount, is_told=True)
        case "earn_resource":
            roster.earn(who, consequence.resource, amount)
        case "grow" if amount:
            _change_for_good(roster, consequence, who, amount)


def _change_for_good(roster: Roster, consequence: Consequence, who: int, amount: int) -> None:
    """The member is changed at once, so that it holds however the battle ends."""
    project, fighter = roster.project, roster.fighters[who]
    members = roster.transaction.party(roster.seat).members if fighter.side == PARTY else ()
    if (member := next((each for each in members if each.id == fighter.record), None)) is None:
        return
    ability = project.abilities.get(consequence.ability)
    if consequence.does == "grow":
        member = with_gain(project, member, figure_key(consequence), amount)
        term, thing = "gains", roster.figure_name(figure_key(consequence))
    elif ability and ability.id not in member.abilities:
        member = having_learnt(project, member, ability.id)
        term, thing = "learns", roster.voice.name(ability)
    else:
        return
    put_member(roster.transaction, roster.seat, member)
    roster.fighters[who] = with_figures_of(project, fighter, member_as_fighter(project, roster.voice, member))
    roster.tell(term, who, amount=amount, thing=thing)
