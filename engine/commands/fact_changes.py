"""Which effects can turn which conditions."""

from engine.commands import conditions as asks
from engine.commands import effects
from engine.commands.formulas import FormulaHolds
from engine.commands.quests import QuestIs
from engine.model.fields import Kind
from engine.model.formulas.parsing import own_switches_of, sources_of
from engine.model.formulas.vocabulary import Source
from engine.model.references import uses
from engine.model.scripts import Condition

# A fact, and for a switch the value that it is given or that is wanted of it.
FactChange = tuple[str, str, bool | None]
_GOLD: FactChange = ("gold", "", None)
_WHEREABOUTS: FactChange = ("whereabouts", "", None)
_BELONGINGS: FactChange = ("belongings", "", None)
ANY_FACT: FactChange = ("anything", "", None)


def to_make(condition: Condition | None, hold: bool) -> set[FactChange]:
    """The changes that could make it hold, or cease to."""
    match condition:
        case None:
            return set()
        case asks.AllOf() | asks.AnyOf():
            return {change for each in condition.conditions for change in to_make(each, hold)}
        case asks.Not():
            return to_make(condition.condition, not hold)
        case asks.SwitchIs():
            return {("switch", condition.switch, condition.on == hold)}
        case asks.OwnSwitchIs():
            return {("own", condition.letter, condition.on == hold)}
        case QuestIs():
            return {(Kind.VARIABLE, condition.quest, None)}
        case asks.HasGold():
            return {_GOLD}
        case asks.HasTravelPower() | asks.Rides() | asks.IsOnMap():
            return {_WHEREABOUTS}
        case asks.HasItem():
            return {_BELONGINGS, (Kind.ITEM, condition.item, None)}
        case asks.VariableIs() | asks.HasMember():
            return {(use.kind, use.target, None) for use in uses(condition)}
        case FormulaHolds() if sources_of(condition.formula) <= {Source.OWN_SWITCH}:
            return _read_by_formula(condition)
    return {ANY_FACT}


def _read_by_formula(condition: FormulaHolds) -> set[FactChange]:
    """Any change of what it names."""
    letters, both = own_switches_of(condition.formula), (True, False)
    changes: set[FactChange] = {("own", letter, on) for letter in letters for on in both}
    for use in uses(condition):
        if use.kind is Kind.SWITCH:
            changes.update(("switch", use.target, on) for on in both)
        else:
            changes.add((use.kind, use.target, None))
        if use.kind is Kind.ITEM:
            changes.add(_BELONGINGS)
    return changes


def changes_by(effect: effects.CommandEffect) -> list[FactChange]:
    """Those that a condition may ask about."""
    match effect:
        case effects.SetsSwitch():
            return [("switch", effect.switch, on) for on in (True, False) if effect.on in (on, None)]
        case effects.SetsOwnSwitch():
            return [("own", effect.letter, on) for on in (True, False) if effect.on in (on, None)]
        case effects.Anything():
            return [ANY_FACT]
        case effects.Travels():
            return [_WHEREABOUTS]
        case effects.Fights() | effects.Trades():
            return [_GOLD, _BELONGINGS]
        case effects.ChangesLineUp():
            return [_GOLD, _BELONGINGS, (Kind.CHARACTER, effect.who, None)]
        case effects.ChangesGold():
            return [_GOLD]
        case effects.ChangesItem():
            return [(Kind.ITEM, effect.item, None)]
        case effects.SetsVariable():
            return [(Kind.VARIABLE, effect.variable, None)]
    return []
