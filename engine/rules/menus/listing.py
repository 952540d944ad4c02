"""What a menu is: a function from the state to a listing. The rules work it, and the scene draws it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from engine.model.characters import Character
from engine.model.fields import Kind
from engine.model.items import Ability, Item
from engine.model.references import mention
from engine.state.game import Input, Request
from engine.state.screens import Menu, Prompt
from engine.state.transaction import Transaction
from engine.state.voice import Voice

Choose = Callable[[], object]  # what an entry does
_InBattle = Literal["orders", "battle_list", "targets"]
_Logs = Literal["quest_log", "slots"]
Layout = Literal[
    "title", "end_screen", "choices", "entry", "party", "members", "list", "sheet", _InBattle, _Logs
]


class ListedFact(NamedTuple):
    """One of an entry's facts that needs more than a label and a value."""

    label: str
    value: str
    change: int = 0  # above 0 it is shown as a gain, and below 0 as a loss
    icon: str | None = None  # before the value
    is_heading: bool = False


Facts = Sequence[tuple[str, str] | ListedFact]


class Entry(NamedTuple):
    label: str
    choose: Choose | None = None  # None greys it out
    detail: str = ""  # at the right of its row
    help: str = ""
    facts: Facts = ()  # in a window beside the list
    fighter: int | None = None
    key: str = ""  # what recordings know it by, whatever it is called; by default its place in the list
    quantity: int = 1
    adjustable: bool = False  # left and right change it, so a pointer gets two buttons for those keys
    icon: str | None = None  # before its label
    detail_icon: str | None = None
    marked_help: Prompt | None = None  # its help with the icons in it, for a layout that can show those
    inks: tuple[tuple[int, str], ...] = ()  # where its label changes colour, and to which


@dataclass(frozen=True)
class Listing:
    layout: Layout
    entries: Sequence[Entry]
    heading: str = ""
    text: str = ""
    picture: str | None = None
    member: Character | None = None  # whom it is about
    shows_gold: bool = False
    tabs: Sequence[str] = ()  # in place of the heading
    tab: int = 0
    cancel: Choose | Literal["back"] | None = "back"
    takes: Callable[[Input], bool] | None = None  # sees the keys first, and says whether it used them
    opens_on: int | None = 0  # where the cursor is while the menu's own is `UNMOVED`; None is on no entry


class Screen:
    """What a menu's function is given. It must only read; what its entries call may write."""

    def __init__(self, transaction: Transaction, seat: int, menu: Menu) -> None:
        self.transaction, self.seat, self.menu = transaction, seat, menu
        self.project, self.party = transaction.project, transaction.party(seat)
        self.voice = Voice(transaction, seat)
        self.term = self.voice.term

    def entry(self, term: str, choose: Choose | None, enabled: bool = True) -> Entry:
        """One that is named by one of `Terms`."""
        return Entry(self.term(term), choose if enabled else None, key=term)

    def push(self, name: str, *words: str, numbers: tuple[int, ...] = (), cursor: int = 0) -> None:
        """Opens another menu on top of this one."""
        self._set(*self._menus(), Menu(name, words, numbers, cursor))

    def back(self) -> None:
        self._set(*self._menus()[:-1])

    def update(self, **changes: Any) -> None:
        """Of the menu that is on top now."""
        if menus := self._menus():
            self._set(*menus[:-1], replace(menus[-1], **changes))

    def close(self, answer: int | str | None = None) -> None:
        """Closes all menus and any dialogue. The script that asked is given the answer."""
        self.transaction.seats.change(self.seat, menus=(), prompt=None, answer=answer)

    def request(self, request: Request) -> None:
        """The session serves it after this tick."""
        self.transaction.seats.change(self.seat, request=request)

    def sound(self, name: str) -> None:
        """One of `SystemSounds`."""
        self.transaction.seats.play_sound(self.seat, getattr(self.project.settings.sounds, name))

    def _menus(self) -> tuple[Menu, ...]:
        return self.transaction.seats[self.seat].menus

    def _set(self, *menus: Menu) -> None:
        self.transaction.seats.change(self.seat, menus=menus)


def key_for(record: Item | Ability | Character) -> str:
    """The `key` of its entry."""
    kind = {Item: Kind.ITEM, Ability: Kind.ABILITY, Character: Kind.CHARACTER}[type(record)]
    return mention(kind, record.id)


MenuFunction = Callable[[Screen], Listing]
MENUS: dict[str, MenuFunction] = {}


def menu(function: MenuFunction) -> MenuFunction:
    """Registers it under its own name. Saved games hold that name."""
    MENUS[function.__name__] = function
    return function
