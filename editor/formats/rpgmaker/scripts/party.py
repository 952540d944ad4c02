"""The party's gold, items and members, and shops."""

from collections.abc import Iterator
from typing import Any

from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.outline import Statement
from editor.formats.rpgmaker.scripts.source import ITEM_TABLES, Branches, Handler, ListSource
from editor.formats.rpgmaker.scripts.survey import dictionaries_in
from engine.commands.members import ChangeMembers
from engine.commands.party import ChangeGold, ChangeItems
from engine.commands.scenes import OwnPrice, Shop
from engine.model.limits import MAX_OF_AN_ITEM
from engine.model.scripts import Command

_RATES_OF_POINTS = (21, 0), (21, 1)
_CHANGED_TABLES = dict(enumerate(ITEM_TABLES, 126))


def _items(source: ListSource, line: ListLine) -> Iterator[Command]:
    table, fields = _CHANGED_TABLES[line.code], source.scaled(line, 1)
    fields["amount"] = within(fields["amount"], -MAX_OF_AN_ITEM, MAX_OF_AN_ITEM)
    spares_worn = table is not Table.ITEMS and fields["amount"] < 0 and not line.flag(4)
    if table is not Table.ITEMS and line.flag(4) and (fields["amount"] < 0 or "times" in fields):
        fields["leaves_points"] = _changes_points(source.row(table, line.number(0)))
    yield ChangeItems(item=source.id_of(table, line.number(0)), spares_worn=spares_worn, **fields)


def _changes_points(gear: dict[str, Any]) -> bool:
    """Whether it bears on its wearer's maximum HP or MP."""
    bonuses = gear["params"][:2] if isinstance(gear.get("params"), list) else ()
    rates = ((each.get("code"), each.get("dataId")) for each in dictionaries_in(gear.get("traits")))
    return any(bonuses) or any(each in _RATES_OF_POINTS for each in rates)


def _members(source: ListSource, line: ListLine) -> Iterator[Command]:
    who = source.id_of(Table.ACTORS, line.number(0))
    if line.number(1):
        yield ChangeMembers(who=who, change="leaves")
    else:
        yield ChangeMembers(who=who, afresh=line.flag(2))


def shop(source: ListSource, statement: Statement, branches: Branches) -> Iterator[Command]:
    """Goods that do not exist are not offered."""
    source.require_the_map()
    goods, prices = [], []
    for line in (statement.line, *statement.more):
        table = dict(enumerate(ITEM_TABLES)).get(line.number(0))
        if table and source.has(table, line.number(1)):
            item = source.id_of(table, line.number(1))
            if item not in goods:
                goods.append(item)
                prices += [OwnPrice(item=item, price=max(0, line.number(3)))] if line.number(2) else []
    yield Shop(goods=tuple(goods), buys=not statement.line.flag(4), prices=tuple(prices))


HANDLERS: dict[int, Handler] = {
    125: lambda source, line: [ChangeGold(**source.scaled(line, 0))],
    **dict.fromkeys(_CHANGED_TABLES, _items),
    129: _members,
}
