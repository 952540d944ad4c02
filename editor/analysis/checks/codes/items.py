"""`item-unobtainable` and `losable-item`."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, warning
from editor.analysis.checks.survey import Survey
from editor.analysis.finding.places import place_in
from editor.analysis.memo import Memo
from editor.generators.treasures import gives, treasures
from editor.shipped_projects import is_from_starter
from engine.commands import conditions as asks
from engine.model.enemies import Drop
from engine.model.fields import Kind
from engine.model.items import Role
from engine.model.references import Use

_last: Memo[list[Problem]] = Memo()


def check(survey: Survey) -> list[Problem]:
    uses = survey.every(Kind.ITEM)
    source = survey.project.items, uses, survey.played(Kind.ITEM)
    return _last.get(None, source, lambda: [*_unobtainable(survey), *_losable(survey)])


def _losable(survey: Survey) -> Iterator[Problem]:
    for item_id, asked in treasures(survey.every(Kind.ITEM)).items():
        if asked and (item := survey.project.items.get(item_id)) and item.role is Role.CONSUMABLE:
            cause = f"{place_in(asked[0].trail).words} needs it, but it can be used up; make it a key item"
            yield warning("losable-item", (item,), cause)


def _yields(use: Use) -> bool:
    holder = use.trail[-1]
    if type(holder) is Drop:
        return holder.chance > 0
    return gives(use)


def _unobtainable(survey: Survey) -> Iterator[Problem]:
    """The starter's items are a library to pick from, so they count only once the game asks for them."""
    items, played = survey.project.items, survey.played(Kind.ITEM)
    lacking = items.keys() - {use.target for use in played if _yields(use)}
    idle = {use.target: use for use in survey.authored(Kind.ITEM) if use.target in lacking and _yields(use)}

    def why(key: str) -> str:
        if key in idle:
            return f"it comes only from {place_in(idle[key].trail).words}, which the game never uses"
        return "nothing gives, sells or drops it"

    asking = [use for use in played if use.target in lacking and isinstance(use.trail[-1], asks.HasItem)]
    for use in asking:
        cause = f"it asks for {items[use.target].label}, but {why(use.target)}"
        yield warning("item-unobtainable", use.trail, cause, use.target)
    for key in sorted(lacking - {use.target for use in asking}):
        if not is_from_starter(Kind.ITEM, key):
            yield warning("item-unobtainable", (items[key],), why(key))
