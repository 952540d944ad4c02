"""What happens to a fighter by itself: as a battle opens, and as each of its turns ends."""

from collections.abc import Container, Sequence

from engine.model.statistics import own_key
from engine.model.traits import subjects_of
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.roster import Roster, ailment_of, buff_of
from engine.state.members import percent_of


def hand_out_resources(roster: Roster, newcomers: Sequence[Combatant]) -> None:
    """Those that start at random, unless a trait keeps what was left."""
    for key, resource in sorted(roster.project.statistics.items()):
        for who in newcomers if resource.starts_with == "a_little" else ():
            if key in who.resources and key not in subjects_of(who.profile.traits, "keeps_resource"):
                most = who.as_fighter().others.get(own_key(key), 0)
                roster.add_resource(who, key, roster.roll(most // 4 + 1) if most else 0)


def reward_acting(roster: Roster, who: Combatant, spent: Container[str] = ()) -> None:
    """With each resource but those whose ids are `spent`."""
    for key, gain in who.profile.gains_when_acting.items():
        if key not in spent:
            roster.add_resource(who, key, gain)


def end_turn(roster: Roster, who: Combatant) -> None:
    """Its status effects and traits do their work, and status effects and buffs run down."""
    who.turns += 1
    if who.profile.rules.counts_rounds:
        _end_those_in_their_last_round(roster, who)
        return
    for percent in who.profile.hp_each_turn:
        _regain_hp(roster, who, percent)
    if who.profile.regenerates:
        _regenerate(roster, who)
    if who.ailments:
        _run_down_statuses(roster, who)
    if who.buffs:
        _run_down_buffs(who)


def end_round(roster: Roster) -> None:
    """In a game whose status effects count rounds, they do their work and run down now."""
    for who in roster.fighters:
        profile = who.profile
        percent = sum(profile.hp_each_turn) + profile.shares["hp_regeneration"]
        if who.hp and percent:
            _change_hp(roster, who, who.max_hp * percent // 100)
        if who.hp and profile.regenerates:
            roster.add_mp(who, who.max_mp * profile.shares["mp_regeneration"] // 100)
            for key, share in profile.resource_regeneration.items():
                roster.add_resource(who, key, profile.most.get(key, 0) * share // 100)
        for status in who.profile.statuses:
            ailment = who.ailments[status.id]
            if ailment.turns > 1:
                who.ailments[status.id] = ailment_of(status.id, ailment.turns - 1, ailment.steps)
            elif ailment.turns and status.lasts_out_the_round:
                roster.cure(who, status)
        for figure, buff in who.buffs.items():
            who.buffs[figure] = buff_of(figure, buff.steps, max(1, buff.turns - 1))


def _end_those_in_their_last_round(roster: Roster, who: Combatant) -> None:
    for status in who.profile.statuses:
        if who.ailments[status.id].turns == 1 and not status.lasts_out_the_round:
            roster.cure(who, status)
    for buff in list(who.buffs.values()):
        if buff.turns == 1:
            roster.end_buff(who, buff.figure, buff.steps)


def _run_down_statuses(roster: Roster, who: Combatant) -> None:
    for status in who.profile.statuses:
        if who.ailments[status.id].turns == 1:
            roster.cure(who, status)
    for key, ailment in who.ailments.items():
        if turns := ailment.turns:
            who.ailments[key] = ailment_of(key, turns - 1, ailment.steps)


def _run_down_buffs(who: Combatant) -> None:
    before, who.buffs = who.buffs, {}
    for figure, buff in before.items():
        if buff.turns > 1:
            who.buffs[figure] = buff_of(figure, buff.steps, buff.turns - 1)
    if len(who.buffs) < len(before):
        who.follow_conditions()


def _regain_hp(roster: Roster, who: Combatant, percent: int) -> None:
    if who.hp and percent:
        _change_hp(roster, who, percent_of(who.max_hp, percent))


def _change_hp(roster: Roster, who: Combatant, amount: int) -> None:
    if amount > 0:
        roster.heal(who, amount)
    else:
        loss = -amount
        if loss >= who.hp and not roster.project.settings.battle_rules.poison_can_kill:
            loss = who.hp - 1
        if loss:
            roster.hurt(who, loss)


def _regenerate(roster: Roster, who: Combatant) -> None:
    profile = who.profile
    _regain_hp(roster, who, profile.shares["hp_regeneration"])
    if who.hp:
        roster.add_mp(who, percent_of(who.max_mp, profile.shares["mp_regeneration"]))
        for key, share in profile.resource_regeneration.items():
            roster.add_resource(who, key, percent_of(profile.most.get(key, 0), share))
