"""Conditional Branch."""

from collections.abc import Callable, Iterator

from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.harmless import only_asks
from editor.formats.rpgmaker.markers import DIRECTIONS
from editor.formats.rpgmaker.parameters import DEATH_STATE
from editor.formats.rpgmaker.scripts.battles import enemies
from editor.formats.rpgmaker.scripts.characters import characters
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.outline import FAILED, HELD, Statement
from editor.formats.rpgmaker.scripts.source import (
    ALWAYS,
    ITEM_TABLES,
    NEVER,
    Branches,
    ListSource,
    NoEffectError,
)
from editor.formats.rpgmaker.scripts.vehicles import vehicle_id
from engine.commands import conditions as asks
from engine.commands.battle_conditions import FighterIs
from engine.commands.conditions import Comparison
from engine.commands.flow import If
from engine.commands.formulas import FormulaHolds
from engine.commands.placeholders import PlaceholderCondition
from engine.model.fields import Kind
from engine.model.limits import MAX_NUMBER
from engine.model.references import mention
from engine.model.scripts import Command, Condition

_COMPARISONS = dict(
    enumerate(map(Comparison, ("exactly", "at_least", "at_most", "more_than", "less_than", "not")))
)
_KEYS = {"ok": "action", "cancel": "cancel", "escape": "cancel", "menu": "cancel", "shift": "run"}
_KEYS |= {key: key for key in ("up", "down", "left", "right", "pageup", "pagedown")}
_ABOUT_AN_ACTOR = {
    2: ("is_a", Table.CLASSES, Kind.CLASS),
    3: ("knows", Table.SKILLS, Kind.ABILITY),
    4: ("wears", Table.WEAPONS, Kind.ITEM),
    5: ("wears", Table.ARMORS, Kind.ITEM),
    6: ("suffers", Table.STATES, Kind.STATUS),
}


def conditional_branch(source: ListSource, statement: Statement, branches: Branches) -> Iterator[Command]:
    line = statement.line
    try:
        condition = _CONDITIONS[line.number(0)](source, line)
    except NoEffectError as reason:
        source.note(f"A condition never holds, since {reason}.")
        condition = NEVER
    except (ValueError, LookupError):
        condition = PlaceholderCondition(source=line.source)
    yield If(condition=condition, then=branches.get(HELD, ()), otherwise=branches.get(FAILED, ()))


def _switch(source: ListSource, line: ListLine) -> Condition:
    return asks.SwitchIs(switch=source.ids.of(Table.SWITCHES, line.number(1)), on=line.number(2) == 0)


def _variable(source: ListSource, line: ListLine) -> Condition:
    variable, comparison = source.variable(line.number(1)), _COMPARISONS[line.number(4)]
    if line.number(2):
        return asks.VariableIs(
            variable=variable, comparison=comparison, other=source.variable(line.number(3))
        )
    return asks.VariableIs(variable=variable, comparison=comparison, number=line.number(3))


def _self_switch(source: ListSource, line: ListLine) -> Condition:
    source.require_the_map()
    return asks.OwnSwitchIs(letter=line.raw(1), on=line.number(2) == 0)


def _timer(source: ListSource, line: ListLine) -> Condition:
    """Theirs goes on working at 0."""
    if line.number(2) == 0 and line.number(1) > 0:
        return FormulaHolds(formula=f"timer >= {line.number(1)}")
    compared = f" and timer <= {line.number(1)}" if line.number(2) else ""
    return FormulaHolds(formula=f"(timer_running or timer_ran_out){compared}")


def _actor(source: ListSource, line: ListLine) -> Condition:
    who, about = source.id_of(Table.ACTORS, line.number(1)), line.number(2)
    actor = mention(Kind.CHARACTER, who)
    if about == 0:
        return asks.HasMember(who=who)
    if about == 1:
        quote = "'" if '"' in line.text(3) else '"'
        if {quote, "{", "}"} & set(line.text(3)):
            raise ValueError("no formula can hold that name")
        return FormulaHolds(formula=f"{actor}.name = {quote}{line.text(3)}{quote}")
    word, table, kind = _ABOUT_AN_ACTOR[about]
    if (table, line.number(3)) == (Table.STATES, DEATH_STATE):
        return FormulaHolds(formula=f"{actor}.hp = 0")
    return FormulaHolds(formula=f"{actor}.{word}({mention(kind, source.id_of(table, line.number(3)))})")


def _enemy(source: ListSource, line: ListLine) -> Condition:
    fighter = enemies(line.number(1))
    if line.number(2) == 0:
        return FighterIs(fighter=fighter, state="standing")
    if line.number(3) == DEATH_STATE:
        return FighterIs(fighter=fighter, state="fallen")
    return FighterIs(fighter=fighter, state="has_status", status=source.id_of(Table.STATES, line.number(3)))


def _facing(source: ListSource, line: ListLine) -> Condition:
    ways: list[Condition] = []
    for character in characters(source, line.number(1)):
        faces = FormulaHolds(formula=f"{character.formula}.facing = {DIRECTIONS[line.number(2)]}")
        ways.append(asks.AllOf(conditions=(character.only_if, faces)) if character.only_if else faces)
    return ways[0] if len(ways) == 1 else asks.AnyOf(conditions=tuple(ways))


def _gold(source: ListSource, line: ListLine) -> Condition:
    least = line.number(1) + {0: 0, 1: 1, 2: 0}[line.number(2)]
    enough = asks.HasGold(at_least=min(least, MAX_NUMBER)) if least >= 0 else ALWAYS
    return asks.Not(condition=enough) if line.number(2) else enough


def _item(source: ListSource, line: ListLine) -> Condition:
    table = ITEM_TABLES[line.number(0) - 8]
    item = source.id_of(table, line.number(1))
    if table is Table.ITEMS or line.flag(2):
        return asks.HasItem(item=item)
    return FormulaHolds(formula=f"{mention(Kind.ITEM, item)}.in_bag > 0")


def _button(source: ListSource, line: ListLine) -> Condition:
    if line.text(1) not in _KEYS:
        return PlaceholderCondition(source=f"The button “{line.text(1)}” is pressed", does="only_asks")
    return FormulaHolds(formula=f'{"pressed" if line.number(2) else "held"}("{_KEYS[line.text(1)]}")')


def _script(source: ListSource, line: ListLine) -> Condition:
    return PlaceholderCondition(
        source=line.text(1), does="only_asks" if only_asks(line.text(1)) else "not_known"
    )


_CONDITIONS: dict[int, Callable[[ListSource, ListLine], Condition]] = {
    0: _switch,
    1: _variable,
    2: _self_switch,
    3: _timer,
    4: _actor,
    5: _enemy,
    6: _facing,
    7: _gold,
    8: _item,
    9: _item,
    10: _item,
    11: _button,
    12: _script,
    13: lambda source, line: asks.Rides(vehicle=vehicle_id(source, line.number(1))),
}
