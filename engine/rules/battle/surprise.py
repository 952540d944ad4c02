"""Battles in which one side has the first round to itself, and the chance of getting away."""

from engine.model.formulas.evaluation import work_out
from engine.model.traits import rated
from engine.rules.battle.amounts import reader_for
from engine.rules.battle.figures import figures_of, statistics_of, traits_of
from engine.rules.battle.roster import Roster
from engine.state.battle import FOES, PARTY, Battle
from engine.state.copying import changed

_CAUGHT_OFF_GUARD = {"first_strike": FOES, "ambush": PARTY}


def with_opening_decided(roster: Roster, battle: Battle) -> Battle:
    """For one that is left to chance. A game without surprises rolls no die."""
    rules = roster.project.settings.battle_rules
    ours, theirs = rules.surprise_by_quicker, rules.surprise_by_slower
    if not (ours or theirs):
        return changed(battle, opening="even")
    if _average(roster, PARTY)["agility"] < _average(roster, FOES)["agility"]:
        ours, theirs = theirs, ours
    members = (each for each in roster.fighters if each.side == PARTY)
    traits = [trait for each in members for trait in traits_of(roster.project, each)]
    if roster.happens(rated(ours, traits, "first_strikes")):
        return changed(battle, opening="first_strike")
    return changed(battle, opening="ambush" if roster.happens(rated(theirs, traits, "ambushes")) else "even")


def surprised_side(battle: Battle) -> int | None:
    """That which does not act in this round."""
    return _CAUGHT_OFF_GUARD.get(battle.opening) if battle.round == 1 else None


def flight_chance(roster: Roster, battle: Battle) -> int:
    """In percent. By default 60 between sides that are equally quick. Surprised enemies stop nobody."""
    project, rules = roster.project, roster.project.settings.battle_rules
    if surprised_side(battle) == FOES:
        return 100
    if rules.flight_chance:
        reader = reader_for(roster.transaction, battle.actor, battle.actor, roster.seat, roster.roll)
        reader = reader._replace(a=_average(roster, PARTY), b=_average(roster, FOES))
        chance = work_out(rules.flight_chance, reader)
    else:
        ours, theirs = (
            1 + max(statistics_of(project, battle.fighters[n])["agility"] for n in battle.standing(side))
            for side in (PARTY, FOES)
        )
        chance = max(10, 120 * ours // (ours + theirs))
    return chance + rules.flight_gain * battle.failed_flights


def _average(roster: Roster, side: int) -> dict[str, int]:
    """The figures of those who stand, or with none of all."""
    own = [each for each in roster.fighters if each.side == side]
    figures = [figures_of(roster.project, each) for each in [each for each in own if each.hp] or own]
    return {key: sum(each.get(key, 0) for each in figures) // len(figures) for key in figures[0]}
