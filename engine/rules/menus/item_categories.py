"""The tabs that the bag, or a list of abilities, is divided into."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.model.geometry import Compass
from engine.model.items import Item, Role
from engine.rules.menus.listing import Screen
from engine.state.game import Input

_TERMS = {Role.CONSUMABLE: "supplies", Role.KEY_ITEM: "key_items", Role.WEAPON: "weapons"}
_Listed = TypeVar("_Listed")


@dataclass(frozen=True)
class ItemTabs(Generic[_Listed]):
    titles: Sequence[str]  # none, if all that is carried is of one category
    current: int
    items: Sequence[_Listed]  # those under the current tab
    takes: Callable[[Input], bool] | None = None


def tab_keys(tab: int) -> Input:
    """What a click on a tab sends."""
    return Input(text=str(tab + 1))


def _category_of(screen: Screen, item: Item) -> str:
    return screen.voice.line(item.id, item.category).strip() or screen.term(_TERMS.get(item.role, "armours"))


def in_tabs(screen: Screen, items: Sequence[Item]) -> ItemTabs[Item]:
    """By their categories."""
    by_category: dict[str, list[Item]] = {}
    for item in items:
        by_category.setdefault(_category_of(screen, item), []).append(item)
    return tabs_of(screen, by_category, items)


def tabs_of(
    screen: Screen, by_category: dict[str, list[_Listed]], items: Sequence[_Listed]
) -> ItemTabs[_Listed]:
    """The menu's word is the current category. The first tab has all, so a recording needs no other."""
    if len(by_category) < 2:
        return ItemTabs((), 0, items)
    categories = list(by_category)
    current = next((n for n, each in enumerate(categories, 1) if each in screen.menu.words), 0)
    titles = screen.term("all_items"), *categories

    def takes(keys: Input) -> bool:
        wanted = next((n for n in range(len(titles)) if keys.text == tab_keys(n).text), None)
        if keys.direction in (Compass.WEST, Compass.EAST) and not (keys.action or keys.cancel):
            wanted = (current + keys.direction.offset.x) % len(titles)
        if wanted is not None:
            screen.update(words=(titles[wanted],) if wanted else (), cursor=0, first_shown=None)
        return wanted is not None

    return ItemTabs(titles, current, by_category[titles[current]] if current else items, takes)
