"""Carries out what an effect does beside its main amount."""

from engine.model.consequences import Consequence
from engine.model.formulas.evaluation import work_out
from engine.model.statistics import figure_key, own_key
from engine.rules.battle.amounts import BattleReader, damage_to, healing_of, status_chance, with_luck
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.roster import Roster
from engine.state.battle import PARTY
from engine.state.belongings import put_member
from engine.state.fighters import member_as_fighter, with_figures_of
from engine.state.members import having_learnt, with_gain

_OF_A_FIGURE = ("strengthen", "weaken", "end_strengthening", "end_weakening", "grow")


def follow_up(
    roster: Roster, consequence: Consequence, user: Combatant, who: Combatant, is_hostile: bool = False
) -> None:
    """If its chance comes up. Nothing happens with a record that is gone, and to the fallen only a cure.

    Resistance and luck count if it `is_hostile`, also when it has come back on its user.
    """
    project, does, chance = roster.project, consequence.does, consequence.chance
    if (
        does in _OF_A_FIGURE
        and consequence.figure == "other"
        and consequence.statistic not in project.statistics
    ):
        return
    if not (who.hp or (does == "cure" and _is_falling(roster, consequence.status))):
        return
    if is_hostile and does == "inflict":
        chance = status_chance(user, who, consequence.status, chance)
    elif does == "weaken" and (is_hostile or user.profile.rules.chances_by_nature):
        chance = with_luck(user, who, who.profile.rated(chance, "weakening_rate", figure_key(consequence)))
    if roster.happens(chance):
        _carry_out(roster, consequence, user, who)


def try_status(
    roster: Roster, key: str, chance: int, user: Combatant, who: Combatant, is_hostile: bool
) -> None:
    """It always rolls a die, unless the status effect is gone."""
    status = roster.project.statuses.get(key)
    if status and roster.rolls_under(status_chance(user, who, key, chance) if is_hostile else chance):
        roster.inflict(who, status)


def try_attack_statuses(roster: Roster, user: Combatant, who: Combatant) -> None:
    """Those that the user's traits give its plain attack."""
    for key, chance in user.profile.attack_statuses.items():
        try_status(roster, key, chance, user, who, is_hostile=True)


def _is_falling(roster: Roster, key: str) -> bool:
    return key in roster.project.statuses and roster.project.statuses[key].fells


def _carry_out(roster: Roster, consequence: Consequence, user: Combatant, who: Combatant) -> None:
    does = consequence.does
    if does in ("strengthen", "weaken"):
        # One's own turn ends just after, and should not count.
        turns = consequence.turns + (who is user and not user.profile.rules.counts_rounds)
        roster.buff(who, figure_key(consequence), 1 if does == "strengthen" else -1, turns)
    elif does in ("end_strengthening", "end_weakening"):
        roster.end_buff(who, figure_key(consequence), 1 if does == "end_strengthening" else -1)
    elif does == "inflict":
        if status := roster.project.statuses.get(consequence.status):
            roster.inflict(who, status)
    elif does == "cure":
        roster.cure_any(who, (consequence.status,))
    elif does == "attack_statuses":
        try_attack_statuses(roster, user, who)
    elif does == "escape":
        roster.escape(who)
    elif does == "teach":
        _change_for_good(roster, consequence, who, 0)
    else:
        reader = BattleReader(roster, user, who, roster.roll)
        _change_by(roster, consequence, who, work_out(consequence.formula, reader))


def _change_by(roster: Roster, consequence: Consequence, who: Combatant, amount: int) -> None:
    match consequence.does:
        case "damage":
            roster.hit(who, damage_to(roster.project, who, amount, None, "plain")[0])
        case "heal_hp":
            roster.heal(who, healing_of(who, amount))
        case "heal_mp":
            roster.add_mp(who, healing_of(who, amount))
        case "damage_mp":
            roster.add_mp(who, -amount)
        case "give_resource":
            _add_resource(roster, who, consequence.resource, amount)
        case "take_resource":
            _add_resource(roster, who, consequence.resource, -amount)
        case "earn_resource":
            roster.earn(who, consequence.resource, amount)
        case "grow" if amount:
            _change_for_good(roster, consequence, who, amount)


def _add_resource(roster: Roster, who: Combatant, key: str, amount: int) -> None:
    if gain := roster.add_resource(who, key, amount):
        roster.tell_of_figure("gains" if gain > 0 else "loses", who, own_key(key), abs(gain))


def _change_for_good(roster: Roster, consequence: Consequence, who: Combatant, amount: int) -> None:
    """The member is changed at once, so that it holds however the battle ends."""
    project, fighter = roster.project, who.as_fighter()
    members = roster.transaction.party(roster.seat).members if fighter.side == PARTY else ()
    if (member := next((each for each in members if each.id == fighter.record), None)) is None:
        return
    ability = project.abilities.get(consequence.ability)
    if consequence.does == "grow":
        member = with_gain(project, member, figure_key(consequence), amount)
    elif ability and ability.id not in member.abilities:
        member = having_learnt(project, member, ability.id)
    else:
        return
    put_member(roster.transaction, roster.seat, member)
    who.become(with_figures_of(project, fighter, member_as_fighter(project, roster.voice, member)))
    if consequence.does == "grow":
        roster.tell_of_figure("gains", who, figure_key(consequence), amount)
    elif ability:
        roster.tell_own("learns", who, ability)
