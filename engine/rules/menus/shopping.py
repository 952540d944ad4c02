"""A shop. Its words are the goods; the number of a list is how many change hands at once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.model.geometry import Compass
from engine.model.items import Item
from engine.model.limits import MAX_OF_AN_ITEM
from engine.rules.menus.item_categories import in_tabs
from engine.rules.menus.listing import Entry, ListedFact, Listing, Screen, menu
from engine.rules.menus.members import carried, compared, entry_for
from engine.state.belongings import add_gold, add_items
from engine.state.equipment import slot_for
from engine.state.game import Input
from engine.state.members import wearing


@menu
def shop(screen: Screen) -> Listing:
    """Its first number is 1 if the player can sell too. Any others are its own prices, or -1 for none."""
    entries = [screen.entry("buy", partial(screen.push, "buy", *screen.menu.words, numbers=(1,)))]
    if screen.menu.numbers[0]:
        first_item = 1 if in_tabs(screen, carried(screen)).titles else 0
        entries.append(screen.entry("sell", partial(screen.push, "sell", numbers=(1,), cursor=first_item)))
    return Listing("choices", [*entries, screen.entry("leave", screen.close)], shows_gold=True)


@menu
def buy(screen: Screen) -> Listing:
    counter = screen.transaction.seats[screen.seat].menus[0]
    own = dict(zip(counter.words, counter.numbers[1:], strict=False))

    def price(item: Item) -> int:
        return item.price if own.get(item.id, -1) < 0 else own[item.id]

    def most(item: Item) -> int:
        room = MAX_OF_AN_ITEM - screen.party.items.get(item.id, 0)
        return min(room, screen.party.gold // price(item)) if price(item) else room

    goods = [screen.project.items[key] for key in screen.menu.words if key in screen.project.items]
    return _counter(screen, goods, price, most)


@menu
def sell(screen: Screen) -> Listing:
    """Left and right choose how many, so the categories are turned in a row of their own, above the goods."""

    def most(item: Item) -> int:
        return 0 if item.sells_for is None else screen.party.items[item.id]

    tabs = in_tabs(screen, carried(screen))
    listing = _counter(screen, tabs.items, lambda item: item.sells_for, most, bool(tabs.titles))
    if not tabs.titles:
        return listing
    place, to_the_goods = f"{tabs.current + 1}/{len(tabs.titles)}", partial(screen.update, cursor=1)
    category = Entry(f"< {tabs.titles[tabs.current]} >", to_the_goods, place, key="category", adjustable=True)
    takes = listing.takes if screen.menu.cursor else tabs.takes
    return replace(listing, entries=[category, *listing.entries], takes=takes)


def _counter(
    screen: Screen,
    goods: Sequence[Item],
    price: Callable[[Item], int | None],
    most: Callable[[Item], int],
    rows_above: int = 0,
) -> Listing:
    way = {"buy": 1, "sell": -1}[screen.menu.name]  # goods come to the party, or go
    at = min(max(0, screen.menu.cursor - rows_above), len(goods) - 1)
    wanted = max(1, min(screen.menu.numbers[0], most(goods[at]))) if goods else 1

    def trade(item: Item) -> None:
        add_items(screen.transaction, screen.seat, item.id, way * wanted)
        add_gold(screen.transaction, screen.seat, -way * wanted * (price(item) or 0))
        screen.update(numbers=(1,))
        screen.sound("coins")

    def takes(keys: Input) -> bool:
        more = keys.direction.offset.x if keys.direction in (Compass.WEST, Compass.EAST) else 0
        if keys.direction or keys.entry:
            screen.update(numbers=(max(1, wanted + more) if more else 1,))
        return bool(more)

    def entry(number: int, item: Item) -> Entry:
        count, each = wanted if number == at else 1, price(item)
        detail = "–" if each is None else screen.voice.money(each * count)
        if each is not None and count > 1:
            detail = f"×{count}  {detail}"
        listed = entry_for(screen, item, partial(trade, item) if most(item) else None, detail)
        facts = _facts(screen, item) if number == at else ()
        return listed._replace(facts=facts, quantity=count, adjustable=True)

    entries = [entry(number, item) for number, item in enumerate(goods)]
    return Listing("list", entries, screen.term(screen.menu.name), shows_gold=True, takes=takes)


def _facts(screen: Screen, item: Item) -> list[ListedFact]:
    """For what can be worn, each member who can wear it, with the figures that it would change."""
    facts = [ListedFact(screen.term("owned"), str(screen.party.items.get(item.id, 0)))]
    for member in screen.party.members:
        if slot := slot_for(screen.project, member, item):
            wearer = wearing(screen.project, member, slot, item)
            changes = [figure for figure in compared(screen, member, wearer) if figure.change]
            remark = screen.term("worn") if item.id in member.equipment else "=" * (not changes)
            facts += [ListedFact(screen.voice.name(member), remark, is_heading=True), *changes]
    return facts
