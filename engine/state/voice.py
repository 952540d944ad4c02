"""Turns authored text into what one player reads: translated, filled in, coloured and broken into pages."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.model import font, languages, markup, references, terms, typesetting
from engine.model.dialogue_style import USUAL_BOX, BoxBackground, BoxStyle
from engine.model.fields import Kind
from engine.model.formulas.fields import FORMULA_IN_TEXT
from engine.model.ids import Named
from engine.model.markup import TextCode
from engine.state.formula_scope import FormulaScope
from engine.state.naming import language_of, name_in
from engine.state.screens import Menu, Prompt, Scroll, inked_length
from engine.state.transaction import Transaction

LINE_WIDTH = 288
_SCREEN_HEIGHT = 240
VALUES = ("gold", "leader")  # written as {gold}
_ESCAPED_FORMULA = r"\{\\(\\*=)"  # a backslash has made it into plain words
_INSERT = re.compile(
    "|".join(
        (
            references.MENTION.pattern,
            rf"\{{({'|'.join(VALUES)})\}}",
            FORMULA_IN_TEXT.pattern,
            _ESCAPED_FORMULA,
        )
    )
)
_wrapped = lru_cache(256)(font.wrap)  # the prover has each line said many times; the lists are only read
_typeset = lru_cache(64)(typesetting.typeset)


class Passage(NamedTuple):
    """Lines that show all at once, with the marks and inks that a `Prompt` has for a page."""

    lines: typesetting.Lines
    marks: typesetting.Marks
    inks: tuple[tuple[int, str], ...]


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
        """Its words alone, without colours, icons or pauses. `context` is the id of what holds the text."""
        text = self.translated(context, text)
        if "[" not in text:
            return self._filled(text)
        return "".join(piece for piece in self._pieces(text) if isinstance(piece, str))

    def icon_in(self, context: str, text: str) -> str:
        """The first that the text has, or ""."""
        codes = (
            each for each in markup.pieces_of(self.translated(context, text)) if isinstance(each, TextCode)
        )
        return next((self._icon(code.value) for code in codes if code.name == "icon"), "")

    def inks_in(self, context: str, text: str) -> tuple[tuple[int, str], ...]:
        """The places in its `line` at which the colour changes, each with the new one or ""."""
        text = self.translated(context, text)
        inks, length = [], 0
        for piece in self._pieces(text) if markup.INK.search(text) else ():
            if isinstance(piece, str):
                length += len(piece)
            elif piece.name == "colour":
                inks.append((length, piece.value))
        return tuple(inks)

    def name(self, record: Named) -> str:
        """As the player has named it, or else translated."""
        return name_in(self.language, record)

    def term(self, key: str, **blanks: object) -> str:
        """One of `Terms`. What is filled in is never looked at again, so a name stays a name."""
        return self.with_blanks(
            languages.SETTINGS_CONTEXT, getattr(self._project.settings.terms, key), blanks
        )

    def with_blanks(self, context: str, text: str, blanks: dict[str, object]) -> str:
        """A `line`, filled in as a term is."""
        text = self.line(context, text)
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
        box: BoxStyle = USUAL_BOX,
    ) -> Prompt:
        """A `final` text is already translated and filled in, as a term is, and shows just as it is."""
        pieces = [text] if final else self._pieces(self.translated(context, text))
        dialogue = self._project.settings.dialogue
        width = LINE_WIDTH - dialogue.portrait_room if portrait else LINE_WIDTH
        pages, marks, inks = self._set(pieces, width, dialogue.lines)
        return Prompt(
            self.line(context, speaker),
            pages,
            portrait=portrait,
            inks=inks,
            then=then,
            marks=marks,
            place=box.place,
            background=box.background,
            bust=box.bust,
            bust_side=box.bust_side,
            sound=self._letter_sound(speaker),
        )

    def notice(self, text: str, thing: str, icon: str | None) -> Prompt:
        """For a term that is filled in. The icon goes before the `thing` that it names."""
        before, named, after = text.partition(thing) if thing else (text, "", "")
        icons = [TextCode("icon", icon)] if named and icon and icon in self._project.pictures else []
        lines = self._project.settings.dialogue.lines
        pages, marks, _ = self._set([before, *icons, named + after], LINE_WIDTH, lines)
        return Prompt("", pages, marks=marks)

    def scrolling(
        self, context: str, text: str, speed: int, can_hurry: bool, centred: bool, background: BoxBackground
    ) -> Prompt:
        """All its lines are one page, which rolls at `speed` pixels a second."""
        usual = TextCode("centre" if centred else "/centre")
        pieces = self._pieces(self.translated(context, text))
        ends = TextCode("/centre"), TextCode("/right")
        pages, marks, inks = self._set(
            [usual, *(usual if p in ends else p for p in pieces)], LINE_WIDTH, None
        )
        scroll = Scroll(speed, _SCREEN_HEIGHT + typesetting.page_height(pages[0], marks[0]), can_hurry)
        return replace(
            Prompt("", pages, inks=inks, marks=marks).typed_out(), scroll=scroll, background=background
        )

    def passage(self, context: str, text: str, width: int) -> Passage:
        """Wrapped to that width, with its colours, sizes and icons."""
        pieces = self._pieces(self.translated(context, text))
        pages, marks, inks = self._set([TextCode("/centre"), *pieces], width, None)
        return Passage(pages[0], marks[0], inks)

    def pages(self, text: str, width: int = LINE_WIDTH) -> tuple[tuple[str, ...], ...]:
        """For a text without codes. An empty line starts a new page."""
        pages: list[tuple[str, ...]] = []
        most = self._project.settings.dialogue.lines
        for passage in typesetting.PAGE_BREAK.split(text.strip()):
            lines = _wrapped(passage, width, self.font)
            pages += [tuple(lines[first : first + most]) for first in range(0, len(lines), most)]
        return tuple(pages)

    def _set(
        self, pieces: Iterable[str | TextCode], width: int, lines: int | None
    ) -> tuple[tuple[typesetting.Lines, ...], tuple[typesetting.Marks, ...], tuple[tuple[int, str], ...]]:
        """Its pages, marks and inks."""
        kept: list[str | TextCode] = []
        inks, inked = [], 0
        for piece in pieces:
            if isinstance(piece, str):
                kept.append(words := unicodedata.normalize("NFC", piece))
                inked += inked_length(words)
            elif piece.name == "colour":
                inks.append((inked, piece.value))
            else:
                kept.append(piece)
        plain = [piece for piece in kept if isinstance(piece, str)]
        if len(plain) == len(kept):
            return self.pages("".join(plain), width), (), tuple(inks)
        return *_typeset(tuple(kept), width, lines, self.font), tuple(inks)

    def _pieces(self, text: str) -> Iterator[str | TextCode]:
        """Filled in. What is filled in is never looked at again, so a name stays a name."""
        for piece in markup.pieces_of(text):
            if isinstance(piece, str):
                yield self._filled(piece)
            elif piece.name == "member":
                members = self._transaction.party(self._seat).members
                yield self.name(members[int(piece.value) - 1]) if 0 < int(piece.value) <= len(members) else ""
            elif piece.name != "icon":
                yield piece
            elif icon := self._icon(piece.value):
                yield piece._replace(value=icon)

    def _icon(self, mention: str) -> str:
        """The id of the picture that it names, or of the icon of the record that it names, or ""."""
        kind, _, target = mention[1:-1].partition(":")
        record = self._project.all_of(Kind(kind)).get(target)
        icon = target if kind == Kind.PICTURE else getattr(record, "icon", None)
        return icon if icon and icon in self._project.pictures else ""

    def _letter_sound(self, speaker: str) -> str | None:
        """A speaker is known by the name that the designer gave, in any language."""
        settings = self._project.settings.dialogue
        if not (settings.speakers and speaker):
            return settings.letter_sound
        words = markup.without_markup(speaker)
        name = references.MENTION.sub(lambda found: self._project.name_of(Kind(found[1]), found[2]), words)
        own = (
            each for each in settings.speakers if each.speaker.strip().casefold() == name.strip().casefold()
        )
        return next((each.sound for each in own), settings.letter_sound)

    def _filled(self, text: str) -> str:
        return _INSERT.sub(self._value, text) if "{" in text else text

    def _value(self, found: re.Match[str]) -> str:
        if found[5]:
            return f"{{{found[5]}"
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
