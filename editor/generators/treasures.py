"""Tells the items of a quest from ordinary supplies."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from editor.generators.recipes import BuildContext
from engine.commands.conditions import HasItem
from engine.commands.fields import may_give
from engine.commands.flow import If
from engine.commands.formulas import FormulaHolds
from engine.commands.party import ChangeItems, Transfer
from engine.commands.questions import ChooseItem
from engine.model.actors import Stock
from engine.model.enemies import Drop
from engine.model.fields import Kind, Ref
from engine.model.items import Item, Role
from engine.model.limits import MAX_OF_AN_ITEM
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.references import Use

# Any item. A picker gives a new one the first role, so that it cannot be used up or sold by mistake.
Treasure = Annotated[str, Ref(Kind.ITEM, roles=tuple(dict.fromkeys((Role.KEY_ITEM, *Role))))]


def treasures(uses: Iterable[Use]) -> dict[str, list[Use]]:
    """The items that one command gives and that nothing sells or drops, with the conditions on each."""
    sources: dict[str, list[Use]] = {}
    asked: dict[str, list[Use]] = {}
    for use in uses:
        if gives(use):
            sources.setdefault(use.target, []).append(use)
        elif isinstance(use.trail[-1], HasItem | ChooseItem | FormulaHolds):
            asked.setdefault(use.target, []).append(use)
    return {
        item: asked.get(item, [])
        for item, (first, *others) in sources.items()
        if not others and isinstance(first.trail[-1], ChangeItems)
    }


def spare(project: Project, uses: Iterable[Use]) -> list[Item]:
    """The key items that are given somewhere and that nothing asks for yet."""
    unasked = (project.items.get(key) for key, askers in treasures(uses).items() if not askers)
    return [item for item in unasked if item and item.role is Role.KEY_ITEM]


def lacking(site: BuildContext, uses: Iterable[Use]) -> list[str]:
    """The key items of which more are asked for than are given yet, but for the key to the site's map."""
    asked: Counter[str] = Counter()
    given: Counter[str] = Counter()
    for use in uses:
        record = use.trail[-1]
        if isinstance(record, HasItem):
            asked[use.target] = max(asked[use.target], record.at_least)
        if gives(use) and isinstance(record, ChangeItems) and isinstance(record.amount, int):
            given[use.target] += record.amount
        elif gives(use) or _lets_onto(site.map, use):
            given[use.target] += MAX_OF_AN_ITEM
    return [key for key in items_with(site.project, Role.KEY_ITEM) if asked[key] > given[key]]


def _lets_onto(game_map: Map, use: Use) -> bool:
    """Whether it is the question of a locked door that leads there from another map."""
    if not isinstance(use.trail[-1], HasItem) or not isinstance(lock := use.trail[-2], If):
        return False
    from_here = any(isinstance(each, Map) and each.id == game_map.id for each in use.trail)
    arrivals = {each.marker for each in lock.then if isinstance(each, Transfer)}
    return not from_here and any(marker.id in arrivals for marker in game_map.markers)


def items_with(project: Project, role: Role) -> list[str]:
    """The cheapest first."""
    items = sorted(project.items.values(), key=lambda item: (item.price, item.name))
    return [item.id for item in items if item.role is role]


def gives(use: Use) -> bool:
    """Whether the party can come by an item there."""
    holder = use.trail[-1]
    if isinstance(holder, ChangeItems):
        return use.kind is Kind.ITEM and may_give(holder.amount)
    return use.kind is Kind.ITEM and (use.writes or isinstance(holder, Drop | Stock))
