"""The menu from which a designer puts a formula together without knowing its words."""

from collections.abc import Callable, Iterable
from functools import partial

from PyQt6.QtWidgets import QMenu

from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.forms.reference_fields import choices, create
from editor.ui.widgets.controls import without_mnemonics
from editor.ui.widgets.popup_menus import add_entry
from engine.model.fields import Kind, Ref
from engine.model.formulas.vocabulary import (
    COMBATANT,
    FIGHTER,
    FUNCTIONS,
    MEMBER,
    PLACE,
    WORDS,
    Word,
    words_of,
)
from engine.model.references import mention

_OF_THE_PARTY = ("gold", "party_size", "travel_power", "steps", "battles", "victories", "escapes", "saves")
_OF_TIME = ("timer", "timer_running", "timer_ran_out", "play_time", "random")
_SIGNS = {
    "and": "Both hold", "or": "Either holds", "not": "It does not hold", "=": "Is the same as",
    "!=": "Is not", ">=": "Is at least", "<=": "Is at most", ">": "Is more than", "<": "Is less than",
    "+": "Plus, or joined to", "-": "Minus", "*": "Times", "/": "Divided by", "%": "The remainder by",
}  # fmt: skip


class FormulaMenu:
    """`insert` is given each piece as it is stored. A submenu is filled when it is opened."""

    def __init__(self, session: Session, insert: Callable[[str], object]) -> None:
        self._session, self._insert = session, insert

    def fill(self, menu: QMenu, in_battle: bool) -> None:
        """With all values, signs and functions."""
        if in_battle:
            self._words(_submenu(menu, "Of the user (a)"), words_of(FIGHTER), "a.")
            self._words(_submenu(menu, "Of the target (b)"), words_of(FIGHTER), "b.")
        self.fill_with_values(menu)
        _later(menu, "Keys and own switches", self._keys)
        menu.addSeparator()
        signs = _submenu(menu, "Signs")
        for sign, words in _SIGNS.items():
            add_entry(signs, f"{words}\t{sign}", partial(self._insert, f" {sign} "))
        self._words(_submenu(menu, "Rounding, texts and more"), FUNCTIONS)

    def fill_with_values(self, menu: QMenu) -> None:
        """Only with what a text might show."""
        self._records(menu, "Variable", Kind.VARIABLE)
        self._records(menu, "Switch", Kind.SWITCH)
        self._records(menu, "How many of an item", Kind.ITEM)
        _later(menu, "The party", self._party)
        _later(menu, "A member", self._members)
        _later(menu, "In battle", self._combatants)
        _later(menu, "A place", self._places)
        _later(menu, "A quest", partial(self._owners, Kind.QUEST, Kind.QUEST))
        self._words(_submenu(menu, "Time and chance"), map(WORDS.__getitem__, _OF_TIME))

    def _words(self, menu: QMenu, words: Iterable[Word], before: str = "") -> None:
        for word in words:
            if word.takes and not word.example:
                self._records(menu, word.help, Kind(word.takes[0]), f"{before}{word.name}(", ")")
            else:
                add_entry(menu, f"{word.help}\t{word.written}", partial(self._insert, before + word.written))

    def _records(self, menu: QMenu, title: str, kind: Kind, before: str = "", after: str = "") -> None:
        def put(target: str | None) -> None:
            if target:
                self._insert(before + mention(kind, target) + after)

        def fill(names: QMenu) -> None:
            for option in choices(self._session.project, Ref(kind)):
                add_entry(names, option.text, partial(put, option.value))
            if kind in (Kind.VARIABLE, Kind.SWITCH):
                add_entry(
                    names, f"New {kind}…", lambda: put(create(self._session, Ref(kind), None)), "mdi6.plus"
                )
            elif names.isEmpty():
                not_none(names.addAction("There is none")).setEnabled(False)

        _later(menu, title, fill)

    def _owner(self, menu: QMenu, title: str, owner: str, value_type: str) -> None:
        _later(menu, title, lambda words: self._words(words, words_of(value_type), f"{owner}."))

    def _owners(self, kind: Kind, value_type: str, menu: QMenu) -> None:
        here = frozenset([self._session.map.id]) if self._session.map and value_type == PLACE else None
        for option in choices(self._session.project, Ref(kind), here):
            self._owner(menu, option.text, mention(kind, option.value), value_type)

    def _party(self, menu: QMenu) -> None:
        self._words(menu, map(WORDS.__getitem__, _OF_THE_PARTY))
        self._records(menu, "Whether it is on a map", Kind.MAP, "map = ")
        self._records(menu, "Whether it rides a vehicle", Kind.VEHICLE, after=".is_ridden")
        self._owner(menu, "Its map", "map", Kind.MAP)

    def _members(self, menu: QMenu) -> None:
        self._owner(menu, "The leader", "leader", MEMBER)
        self._owner(menu, "By their place in the party", "member(2)", MEMBER)
        menu.addSeparator()
        self._owners(Kind.CHARACTER, MEMBER, menu)

    def _combatants(self, menu: QMenu) -> None:
        self._owner(menu, "An enemy, by its number", "enemy(1)", COMBATANT)
        self._owner(menu, "The last user", "last_user", COMBATANT)
        self._owner(menu, "The last target", "last_target", COMBATANT)
        self._records(menu, "Whether an ability was just used", Kind.ABILITY, after=".was_just_used")
        self._records(menu, "Whether an item was just used", Kind.ITEM, after=".was_just_used")

    def _places(self, menu: QMenu) -> None:
        self._owner(menu, "The party", "party", PLACE)
        self._owner(menu, "In front of the party", "party.ahead", PLACE)
        self._owner(menu, "This entity or cell", "this", PLACE)
        self._owner(menu, "A cell", "cell(0, 0)", PLACE)
        _later(menu, "An entity", partial(self._owners, Kind.ENTITY, PLACE))
        _later(menu, "A marker", partial(self._owners, Kind.MARKER, PLACE))
        self._words(menu, [WORDS["distance"]])

    def _keys(self, menu: QMenu) -> None:
        for word in map(WORDS.__getitem__, ("pressed", "held", "own_switch")):
            options = _submenu(menu, word.help)
            for option in word.among:
                add_entry(options, option.capitalize(), partial(self._insert, f'{word.name}("{option}")'))


def _submenu(menu: QMenu, title: str) -> QMenu:
    return not_none(menu.addMenu(without_mnemonics(title)))


def _later(menu: QMenu, title: str, fill: Callable[[QMenu], object]) -> None:
    inner = _submenu(menu, title)
    inner.aboutToShow.connect(lambda: fill(inner) if inner.isEmpty() else None)
