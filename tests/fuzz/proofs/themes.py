"""The facts that a random game turns on, and the conditions and commands that go with each."""

from collections.abc import Callable
from typing import NamedTuple

from engine.commands.conditions import HasGold, HasItem, HasMember, Not, SwitchIs, VariableIs
from engine.commands.dialogue import AskNumber
from engine.commands.flow import If
from engine.commands.formulas import FormulaHolds
from engine.commands.growth import ChangeLevel
from engine.commands.members import ChangeEquipment, ChangeHp, ChangeMembers, ChangeMp, ChangeStatus, FullHeal
from engine.commands.party import ChangeGold, ChangeItems
from engine.commands.scenes import Inn, Shop
from engine.commands.switches import SetSwitch, SetVariable

MOST_OF_A_COUNT = 3


class Theme(NamedTuple):
    """Each is picked from. However often a command runs, the states stay few."""

    conditions: list
    gains: list
    losses: list
    first_gains: list = []  # for what happens only once, where there is no need for a limit  # noqa: RUF012


def holds(formula):
    return FormulaHolds(formula=formula)


def _of_ada(formula):
    return holds(f"{{character:ada}}.{formula}")


def give(item, amount=1):
    return ChangeItems(item=item, amount=amount)


def _up_to(most, item):
    return If(condition=Not(condition=HasItem(item=item, at_least=most)), then=(give(item),))


def _item(item, *losses):
    conditions = [*[HasItem(item=item)] * 7, HasItem(item=item, at_least=2), holds(f"{{item:{item}}} = 1")]
    return Theme(
        conditions, [*[_up_to(1, item)] * 3, _up_to(2, item)], [give(item, -1), *losses], [give(item)] * 6
    )


def _switch(name):
    flip = SetSwitch(switch=name, to="opposite")
    conditions = [*[SwitchIs(switch=name)] * 5, SwitchIs(switch=name, on=False), holds(f"{{switch:{name}}}")]
    return Theme(conditions, [*[SetSwitch(switch=name)] * 3, flip], [SetSwitch(switch=name, to="off")])


def _count():
    add = SetVariable(variable="count", operation="add")
    limited = If(condition=VariableIs(variable="count", comparison="less_than", number=3), then=(add,))
    round_and_round = SetVariable(variable="count", value="formula", formula="({variable:count} + 1) % 3")
    rolled = SetVariable(variable="count", value="random_number", number=0, up_to=2)
    conditions = [
        VariableIs(variable="count"),
        VariableIs(variable="count", number=2),
        VariableIs(variable="count", comparison="exactly"),
        VariableIs(variable="count", number=2, comparison="exactly"),
        holds("{variable:count} % 2 = 1"),
    ]
    less = If(condition=VariableIs(variable="count"), then=(add.evolve(operation="subtract"),))
    gains = [*[limited] * 6, *[round_and_round] * 2, *[rolled] * 2]
    firsts = [*[add] * 8, AskNumber(variable="count", digits=1)]
    return Theme(conditions, gains, [less, SetVariable(variable="count", number=0)], firsts)


def _tally():
    """It only grows, and all values from `MOST_OF_A_COUNT` up are alike."""
    conditions = [VariableIs(variable="tally", number=number) for number in (1, 2, 3)]
    conditions += [VariableIs(variable="tally", number=number, comparison="exactly") for number in (1, 2)]
    add = SetVariable(variable="tally", operation="add")
    return Theme(conditions, [add, add, add.evolve(number=2)], [add])


def _gold():
    conditions = [HasGold(at_least=1), *[HasGold(at_least=2)] * 2, HasGold(at_least=3), holds("gold = 2")]
    losses = [ChangeGold(amount=-1), ChangeGold(amount=-2), Inn(price=1)]
    return Theme(conditions, [ChangeGold(amount=1), ChangeGold(amount=2)], losses)


def _hp():
    conditions = [_of_ada("hp >= 3"), _of_ada("hp >= 2"), holds("leader.hp < 3")]
    losses = [ChangeHp(amount=-1), ChangeHp(amount=-2), ChangeHp(amount=-2, can_kill=True)]
    return Theme(conditions, [FullHeal(), ChangeHp(amount=1), _up_to(1, "potion"), Inn(price=0)], losses)


def _mp():
    conditions = [_of_ada("mp >= 1"), _of_ada("mp >= 2"), _of_ada("mp = 0")]
    return Theme(conditions, [FullHeal(), ChangeMp(amount=1)], [ChangeMp(amount=-1), ChangeMp(amount=-2)])


def _ring():
    plain = _item("ring", Shop(), ChangeItems(item="ring", amount=-1, spares_worn=True))
    conditions = [*plain.conditions, *[_of_ada("wears({item:ring})")] * 4, holds("{item:ring}.in_bag > 0")]
    put_on = ChangeEquipment(who="ada", item="ring", if_able=True)
    return plain._replace(conditions=conditions, first_gains=[*plain.first_gains, put_on])


def _member():
    joins, leaves = ChangeMembers(who="bo"), ChangeMembers(who="bo", change="leaves")
    return Theme([*[HasMember(who="bo")] * 3, holds("party_size = 1")], [joins], [leaves])


def _poison():
    suffers = _of_ada("suffers({status:poison})")
    cures = [ChangeStatus(status="poison", change="cure"), FullHeal()]
    return Theme([Not(condition=suffers), suffers], cures, [ChangeStatus(status="poison")])


def _level():
    up, down = ChangeLevel(amount=1), ChangeLevel(amount=-1)
    return Theme([_of_ada("level >= 2"), holds("leader.attack >= 2")], [up], [down])


THEMES: dict[str, Callable[[], Theme]] = {
    "switch": lambda: _switch("lever"),
    "second switch": lambda: _switch("bell"),
    "key": lambda: _item("key"),
    "potion": lambda: _item("potion", Shop(), ChangeHp(amount=-1)),
    "sword": lambda: _item("sword", Shop()),
    "ring": _ring,
    "count": _count,
    "tally": _tally,
    "gold": _gold,
    "hp": _hp,
    "mp": _mp,
    "member": _member,
    "poison": _poison,
    "level": _level,
}
