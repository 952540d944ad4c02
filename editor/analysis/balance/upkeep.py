"""What a player does in the menus: healing, equipping and shopping. Each gives the game afterwards."""

from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from editor.analysis.balance.styles import PlayerStyle
from engine.model.characters import Character
from engine.model.items import SLOTS, Ability, Aim, Item, Role
from engine.model.limits import MAX_OF_AN_ITEM
from engine.model.project import Project
from engine.rules.menus.listing import Screen
from engine.rules.menus.members import use_on
from engine.state.belongings import add_gold, add_items, equip
from engine.state.equipment import fitted, slots_for, slots_named, slots_of
from engine.state.game import GameState
from engine.state.members import equipped_statistics, fighting_members, member_traits, wearing
from engine.state.screens import Menu
from engine.state.transaction import Transaction

_MOST_USES = 12  # on one member
_LOW_MP = 0.3
_REVIVING = (Aim.FALLEN_ALLY, Aim.ALL_FALLEN)


class Store(NamedTuple):
    prices: tuple[tuple[str, int], ...]  # by item
    buys: bool


class MenuWork(NamedTuple):
    state: GameState
    choices: int = 0  # that the player has made for them


def store_of(project: Project, counter: Menu) -> Store:
    """Of a shop's first menu."""
    own = dict(zip(counter.words, counter.numbers[1:], strict=False))
    goods = (project.items[key] for key in counter.words if key in project.items)
    prices = tuple((item.id, item.price if own.get(item.id, -1) < 0 else own[item.id]) for item in goods)
    return Store(prices, bool(counter.numbers[0]))


def hp_share(project: Project, state: GameState) -> float:
    """Of those who fight, together."""
    members = fighting_members(project, state.party())
    return (
        sum(each.current_hp for each in members) / sum(each.maximum_hp for each in members) if members else 1
    )


def needs_rest(project: Project, state: GameState, below: float) -> bool:
    """Whether someone has fallen, or the party has less than that share of its HP or its MP."""
    members = fighting_members(project, state.party())
    is_drained = sum(each.current_mp for each in members) < below * sum(each.maximum_mp for each in members)
    return is_drained or hp_share(project, state) < below or not all(each.current_hp for each in members)


def patched_up(
    project: Project, state: GameState, below: float, kept: Container[str], restores_mp: bool = False
) -> MenuWork:
    """Revives, cures and heals by the party menu: with abilities first, and then with the cheapest items."""
    lacks: list[Callable[[Character], float]] = [
        lambda member: below * member.maximum_hp - member.current_hp,
        lambda member: sum(project.statuses[each.status].outlasts_battle for each in member.ailments),
        lambda member: restores_mp * (_LOW_MP * member.maximum_mp - member.current_mp),
    ]
    uses = 0
    for lack in () if "menu" in state.turned_off else lacks:
        for place in range(len(fighting_members(project, state.party()))):
            for _ in range(_MOST_USES):
                if (before := lack(state.party().members[place])) <= 0:
                    break
                tried = _after_each_remedy(project, state, place, kept)
                better = next((each for each in tried if lack(each.party().members[place]) < before), None)
                if better is None:
                    break
                state, uses = better, uses + 1
    return MenuWork(state, uses)


def _after_each_remedy(
    project: Project, state: GameState, place: int, kept: Container[str]
) -> Iterator[GameState]:
    party, remedies = state.party(), list[tuple[Item | Ability, tuple[int, ...]]]()
    for user, member in enumerate(party.members):
        known = sorted((project.abilities[key] for key in member.abilities), key=lambda each: each.cost)
        remedies += ((each, (user,)) for each in known if each.effect.aim is not Aim.SELF or user == place)
    bag = (project.items[key] for key in sorted(party.items) if key in project.items and key not in kept)
    remedies += ((each, ()) for each in sorted(bag, key=lambda i: i.price) if each.role is Role.CONSUMABLE)
    for thing, users in remedies:
        if thing.effect.works(in_battle=False) and not thing.effect.event:
            draft = Transaction(project, state)
            if choose := use_on(Screen(draft, 0, Menu("use_on", (thing.id,), users))).entries[place].choose:
                choose()
                yield draft.commit()


def _strength(project: Project, member: Character) -> float:
    figures = equipped_statistics(project, member)
    points = member.maximum_hp + member.maximum_mp
    return 2 * (figures.attack + figures.defence) + figures.magic + figures.agility + points / 3


def _best_use(project: Project, state: GameState, item: Item, kept: Container[str]) -> tuple[float, int, str]:
    """How much stronger it would make whom, by their place, and in which slot."""
    best = 0.0, 0, ""
    members = fighting_members(project, state.party()) if item.role in SLOTS else ()
    for place, member in enumerate(members):
        for slot in slots_for(project, member, item):
            worn, traits = fitted(project, member).get(slot.key), member_traits(project, member)
            locked = slots_named(slots_of(project, member), traits, "locks_equipment")
            if worn is item or slot in locked or (worn and worn.id in kept):
                continue
            gain = _strength(project, wearing(project, member, slot.key, item)) - _strength(project, member)
            gain += 0.5 * (worn is None and not item.traits)  # it may have an element or a resistance
            if gain > best[0]:
                best = gain, place, slot.key
    return best


def equipped(project: Project, state: GameState, kept: Container[str]) -> MenuWork:
    """With the best that is in the bag. What is `kept` is not taken off."""
    changes = 0
    while "menu" not in state.turned_off and changes < _MOST_USES * len(state.party().members):
        bag = (project.items[key] for key in sorted(state.party().items) if key in project.items)
        uses = [(_best_use(project, state, item, kept), item) for item in bag if item.role in SLOTS]
        if not (uses := [each for each in uses if each[0][0]]):
            break
        (_, place, slot), item = max(uses, key=lambda each: each[0][0])
        equip(draft := Transaction(project, state), 0, state.party().members[place], slot, item)
        state, changes = draft.commit(), changes + 1
    return MenuWork(state, changes)


class _Purchases:
    def __init__(self, project: Project, state: GameState, store: Store, reserve: int) -> None:
        self.project, self.state, self.choices = project, state, 0
        self.goods = [(project.items[key], price) for key, price in store.prices]
        self._reserve = reserve

    @property
    def spare_gold(self) -> int:
        return self.state.party().gold - self._reserve

    def trade(self, item: Item, count: int, price: int) -> None:
        """Below 0 sells."""
        draft = Transaction(self.project, self.state)
        add_items(draft, 0, item.id, count)
        add_gold(draft, 0, -count * price)
        self.state, self.choices = draft.commit(), self.choices + 1

    def sell_spare_gear(self, kept: Container[str]) -> None:
        for key, count in sorted(self.state.party().items.items()):
            item = self.project.items.get(key)
            if item and item.role in SLOTS and item.sells_for and key not in kept:
                self.trade(item, -count, item.sells_for)

    def stock_up(self, is_wanted: Callable[[Item], bool], count: int) -> None:
        """So many of one sort in all. It buys the dearest of which it could afford them twice over."""
        offers = sorted(((price, item.id) for item, price in self.goods if is_wanted(item)))
        bag = self.state.party().items
        owned = sum(
            n for key, n in bag.items() if key in self.project.items and is_wanted(self.project.items[key])
        )
        lacking = min(count, MAX_OF_AN_ITEM) - owned
        if offers and lacking > 0:
            price, key = max(
                (each for each in offers if 2 * each[0] * count <= self.spare_gold), default=offers[0]
            )
            if (bought := min(lacking, self.spare_gold // price) if price else lacking) > 0:
                self.trade(self.project.items[key], bought, price)

    def buy_gear(self, budget: float, kept: Container[str]) -> None:
        """What adds the most strength first."""
        for _ in range(_MOST_USES * len(self.state.party().members)):
            offers = [(item, price) for item, price in self.goods if price <= min(budget, self.spare_gold)]
            gains = [_best_use(self.project, self.state, item, kept)[0] for item, _ in offers]
            if not any(gains) or "menu" in self.state.turned_off:
                return
            item, price = offers[gains.index(max(gains))]
            self.trade(item, 1, price)
            self.state, budget = equipped(self.project, self.state, kept).state, budget - price


def _is_remedy(item: Item) -> bool:
    return item.role is Role.CONSUMABLE and not item.effect.aim.hostile and item.effect.usable != "never"


def _heals(item: Item) -> bool:
    return _is_remedy(item) and item.effect.does == "heal_hp" and item.effect.aim not in _REVIVING


def _revives(item: Item) -> bool:
    return _is_remedy(item) and item.effect.aim in _REVIVING


def _cures(item: Item) -> bool:
    is_a_cure = bool(item.effect.cures) or any(each.does == "cure" for each in item.effect.also)
    return _is_remedy(item) and is_a_cure and not (_heals(item) or _revives(item))


def shopped(
    project: Project, state: GameState, store: Store, style: PlayerStyle, reserve: int, kept: Container[str]
) -> MenuWork:
    """Half its potions, then gear, then the rest. It leaves `reserve` gold and what is `kept`."""
    purchases = _Purchases(project, state, store, reserve)
    sells = style.sells and store.buys and "menu" not in state.turned_off
    if sells:
        purchases.sell_spare_gear(kept)
    purchases.stock_up(_heals, style.potions // 2)
    purchases.buy_gear(purchases.spare_gold * style.gear_share, kept)
    if sells:
        purchases.sell_spare_gear(kept)
    purchases.stock_up(_heals, style.potions)
    purchases.stock_up(_revives, style.remedies)
    purchases.stock_up(_cures, style.remedies)
    purchases.stock_up(lambda item: _is_remedy(item) and item.effect.does == "heal_mp", style.remedies)
    return MenuWork(purchases.state, purchases.choices)
