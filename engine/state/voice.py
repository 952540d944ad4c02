"""Turns authored text into what one player reads: translated, filled in, coloured and broken into pages."""

import re
import unicodedata
from functools import lru_cache

from engine.model import font, languages, references, terms
from engine.model.fields import Kind
from engine.model.formulas.fields import FORMULA_IN_TEXT
from engine.model.ids import Named
from engine.state.formula_scope import FormulaScope
from engine.state.naming import language_of, name_in
from engine.state.screens import Menu, Prompt, inked_length
from engine.state.transaction import Transaction

LINE_WIDTH = 288
PORTRAIT_ROOM = 46
PAGE_LINES = 3
COLOURS = {
    "red": "#ff8073",
    "orange": "#ffb060",
    "yellow": "#ffd873",
    "green": "#8fe07d",
    "blue": "#82c4ff",
    "purple": "#d0a0ff",
    "grey": "#a9a9b8",
}
VALUES = ("gold", "leader")  # written as {gold}
INK = re.compile(r"\[(" + "|".join(COLOURS) + r"|#[0-9a-fA-F]{6}|/)\]")
_INSERT = re.compile(
    references.MENTION.pattern + r"|\{(" + "|".join(VALUES) + r")\}|" + FORMULA_IN_TEXT.pattern
)
_wrapped = lru_cache(256)(font.wrap)  # the prover has each line said many times; the lists are only read


class Voice:
    def __init__(self, transaction: Transaction, seat: int, scope: FormulaScope | None = None) -> None:
        """`scope` is that of the script which speaks."""
        self._transaction, self._seat, self._scope = transaction, seat, scope
        self._project = project = transaction.project
        self.language = language_of(transaction, seat)
        own = self.language.font if self.language else None
        self.font = project.fonts.get(own or project.settings.font or "")

    @property
    def scope(self) -> FormulaScope:
        """Works out formulas for this seat."""
        return self._scope or FormulaScope(self._transaction, self._seat)

    def translated(self, context: str, text: str, is_name: bool = False) -> str:
        return self.language.translate(context, text, is_name) if self.language else text

    def line(self, context: str, text: str) -> str:
        """Without colours. `context` is the id of what holds the text."""
        return self._filled(INK.sub("", self.translated(context, text)))

    def name(self, record: Named) -> str:
        """As the player has named it, or else translated."""
        return name_in(self.language, record)

    def term(self, key: str, **blanks: object) -> str:
        """One of `Terms`. What is filled in is never looked at again, so a name stays a name."""
        text = self.line(languages.SETTINGS_CONTEXT, getattr(self._project.settings.terms, key))
        return terms.BLANK.sub(lambda blank: str(blanks.get(blank[1], blank[0])), text) if blanks else text

    def money(self, amount: int) -> str:
        return self.term("gold", amount=amount)

    def prompt(
        self,
        context: str,
        text: str,
        speaker: str = "",
        portrait: str | None = None,
        then: Menu | None = None,
        final: bool = False,
    ) -> Prompt:
        """A `final` text is already translated, as a term is."""
        plain, inks = "", []
        for number, piece in enumerate(INK.split(text if final else self.translated(context, text))):
            if number % 2:
                inks.append((inked_length(plain), "" if piece == "/" else COLOURS.get(piece, piece)))
            else:
                plain += unicodedata.normalize("NFC", self._filled(piece))
        pages = self.pages(plain, LINE_WIDTH - PORTRAIT_ROOM * bool(portrait))
        return Prompt(self.line(context, speaker), pages, 0, portrait, tuple(inks), then)

    def pages(self, text: str, width: int = LINE_WIDTH) -> tuple[tuple[str, ...], ...]:
        """An empty line starts a new page."""
        pages: list[tuple[str, ...]] = []
        for passage in re.split(r"\n\s*\n", text.strip()):
            lines = _wrapped(passage, width, self.font)
            pages += [tuple(lines[first : first + PAGE_LINES]) for first in range(0, len(lines), PAGE_LINES)]
        return tuple(pages)

    def _filled(self, text: str) -> str:
        return _INSERT.sub(self._value, text) if "{" in text else text

    def _value(self, found: re.Match[str]) -> str:
        party = self._transaction.party(self._seat)
        if found[4] is not None:
            return self.scope.shown_or_fault(found[4])
        if found[3] == "gold":
            return str(party.gold)
        if found[3] == "leader":
            return self.name(party.members[0]) if party.members else ""
        kind, target = Kind(found[1]), found[2]
        if kind is Kind.VARIABLE and target in self._project.variables:
            return str(self.scope.variable(target))
        known = {member.id: member for member in (*party.members, *party.reserve) if kind is Kind.CHARACTER}
        record = known.get(target) or self._project.all_of(kind).get(target)
        return self.name(record) if record else self._project.name_of(kind, target)
