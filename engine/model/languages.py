"""Translations, kept as gettext keeps them: by a context and the original text."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from pydantic import Field

from engine.model.fields import Hint, Kind, Ref
from engine.model.frozen import Record
from engine.model.ids import Named, slug

SETTINGS_CONTEXT = "settings"
# Where a language's own country has another code than the language.
_HOME_REGIONS = {"cs": "cz", "da": "dk", "el": "gr", "ja": "jp", "ko": "kr", "sv": "se", "uk": "ua"}


class Translation(Record):
    context: str  # the id of the record, entity or cell event that holds the text, or SETTINGS_CONTEXT
    source: str
    text: str
    fuzzy: bool = False  # a translator has yet to confirm it, so the game does not show it


class Language(Named):
    """Its name is what the language menu shows, so write it in that language."""

    code: str = Field(
        default="", max_length=20, description="Such as “fr” or “pt_BR”, for translation tools."
    )
    font: Annotated[str, Ref(Kind.FONT, none_means="The game's")] | None = Field(
        default=None, description="For a script that the game's font lacks."
    )
    lines: Annotated[tuple[Translation, ...], Hint.HIDDEN] = ()

    def translate(self, context: str, source: str, is_name: bool = False) -> str:
        """What players see."""
        return self.find(context, source, is_name) or source

    def find(self, context: str, source: str, is_name: bool = False) -> str | None:
        """A text that has no line of its own takes the translation of the same words elsewhere, if all agree.

        So a copied event needs no new one. A record's name never does: a weapon “Bat” is not the animal.
        """
        if own := self._own.get((context, source)):
            return None if own.fuzzy else own.text
        return None if is_name else self._agreed.get(source)

    def knows(self, source: str) -> bool:
        """Whether these words have a confirmed translation anywhere."""
        return source in self._agreed

    def cut_to(self, texts: Iterable[tuple[str, str]]) -> "Language":
        """One that shows these contexts and originals as this does, and holds no other words."""
        lines = {}
        for context, source in sorted(texts):
            if own := self.find(context, source, is_name=True):
                lines[context, source] = Translation(context=context, source=source, text=own)
            elif lent := self.find(context, source):
                lines["", source] = Translation(context="", source=source, text=lent)
            elif self.knows(source):  # it must not come to borrow from those that are left
                lines[context, source] = Translation(context=context, source=source, text=source, fuzzy=True)
        return self.swap(lines=tuple(lines.values()))

    @cached_property
    def _own(self) -> dict[tuple[str, str], Translation]:
        lines = sorted(self.lines, key=lambda line: line.fuzzy)  # of two, the first confirmed one counts
        return {(line.context, line.source): line for line in reversed(lines) if line.text}

    @cached_property
    def _agreed(self) -> dict[str, str | None]:
        agreed: dict[str, str | None] = {}
        for line in self._own.values():
            if not line.fuzzy and agreed.setdefault(line.source, line.text) != line.text:
                agreed[line.source] = None
        return agreed


def code_key(code: str) -> str:
    """The same for all ways to write one language's code: “pt_BR” and “pt-br”, “fr” and “fr_FR.UTF-8”."""
    key = slug(re.sub(r"\.[\w-]*", "", code))
    language, _, region = key.partition("-")
    return language if region == _HOME_REGIONS.get(language, language) else key
