"""What happens to a fighter by itself: as a battle opens, and as each of its turns ends."""

from collections.abc import Container, Sequence
from dataclasses import replace

from engine.model.statistics import own_key
from engine.model.traits import share_of, subjects_of
from engine.rules.battle.figures import statistics_of, statuses_of, traits_of
from engine.rules.battle.roster import Roster
from engine.state.members import percent_of


def hand_out_resources(roster: Roster, newcomers: Sequence[int]) -> None:
    """Those that start at random, unless a trait keeps what was left."""
    for key, resource in sorted(roster.project.statistics.items()):
        if resource.starts_with == "a_little":
            for who in newcomers:
                fighter = roster.fighters[who]
                if key in subjects_of(traits_of(roster.project, fighter), "keeps_resource"):
                    continue
                most = fighter.others.get(own_key(key), 0) if key in fighter.resources else 0
                roster.add_resource(who, key, roster.roll(most // 4 + 1) if most else 0)


def reward_acting(roster: Roster, who: int, spent: Container[str] = ()) -> None:
    """With each resource but those whose ids are `spent`."""
    for key in roster.fighters[who].resources:
        if key not in spent and (resource := roster.project.statistics.get(key)):
            roster.earn(who, key, resource.gain_when_acting)


def end_turn(roster: Roster, who: int) -> None:
    """Its status effects and traits do their work, and status effects and buffs run down."""
    project = roster.project
    fighter = roster.change(who, turns=roster.fighters[who].turns + 1)
    if not (fighter.ailments or fighter.traits or fighter.buffs):
        return
    for status in statuses_of(project, fighter):
        _regain_hp(roster, who, status.hp_each_turn)
    _regenerate(roster, who)
    for ailment in roster.fighters[who].ailments:
        if ailment.turns == 1 and ailment.status in project.statuses:
            roster.cure(who, project.statuses[ailment.status])
    if ailments := roster.fighters[who].ailments:
        roster.change(who, ailments=tuple(each.swap(turns=max(0, each.turns - 1)) for each in ailments))
    if buffs := roster.fighters[who].buffs:
        left = tuple(replace(each, turns=each.turns - 1) for each in buffs if each.turns > 1)
        roster.change_conditions(who, buffs=left)


def _regain_hp(roster: Roster, who: int, percent: int) -> None:
    fighter = roster.fighters[who]
    if fighter.hp and percent > 0:
        roster.heal(who, percent_of(fighter.max_hp, percent))
    elif fighter.hp and percent:
        loss = -percent_of(fighter.max_hp, percent)
        if not roster.project.settings.battle_rules.poison_can_kill:
            loss = min(loss, fighter.hp - 1)
        if loss:
            roster.hurt(who, loss)


def _regenerate(roster: Roster, who: int) -> None:
    traits = traits_of(roster.project, roster.fighters[who])
    if not any(trait.sort.endswith("regeneration") for trait in traits):
        return
    _regain_hp(roster, who, share_of(traits, "hp_regeneration"))
    if (fighter := roster.fighters[who]).hp:
        roster.add_mp(who, percent_of(fighter.max_mp, share_of(traits, "mp_regeneration")))
        for key in subjects_of(traits, "resource_regeneration"):
            most = statistics_of(roster.project, fighter).get(own_key(key), 0)
            roster.add_resource(who, key, percent_of(most, share_of(traits, "resource_regeneration", key)))
