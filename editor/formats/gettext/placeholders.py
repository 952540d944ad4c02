"""Inserted values and colours, as a translator sees them.

A mention loses its id's random suffix: {item:potion}. It is made from the id and not from the name, so a
rename changes no line of a file that is out with a translator.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from editor.analysis.text_codes import meaning_of_code, name_of_code
from engine.model.fields import Kind
from engine.model.markup import INK, codes_in, without_markup
from engine.model.project import Project
from engine.model.references import MENTION

_BRACED = re.compile(r"\{=(?:[^{}]|\{[^{}]*\})*+\}|\{[^{}\n]*\}")
_QUOTED = re.compile('"[^"]*"')  # the words in a formula, which are translated
_MUST_BE_KEPT = ("icon", "member", "show", "close")
_MEANINGS = {
    "{gold}": "the party's gold",
    "{leader}": "the name of the party's leader",
    "{name}": "someone's name",
    "{thing}": "an item, ability, status effect or sum of money",
    "{amount}": "a number",
    "{price}": "a sum of money",
    "{cause}": "what went wrong",
}


def _short(mention: str) -> str:
    return re.sub(r"(?<=[a-z0-9])-[a-z0-9]{6}\}$", "}", mention)


class Placeholders:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._meant: dict[str, list[str]] = defaultdict(list)
        for kind in Kind:
            for mention in (f"{{{kind}:{key}}}" for key in project.all_of(kind)):
                self._meant[_short(mention)].append(mention)

    def shown(self, stored: str) -> str:
        """Also without what gettext refuses: control characters, and a line break at only one text's end."""
        text = re.sub(r"[\x00-\x08\x0e-\x1f]", "", "\n".join(stored.splitlines())).strip()
        return MENTION.sub(lambda m: _short(m[0]) if self._meant.get(_short(m[0])) == [m[0]] else m[0], text)

    def stored(self, shown: str, beside: Iterable[str]) -> str:
        """Where a short form has come to fit several, the one that the texts `beside` it mention is meant."""

        def in_full(found: re.Match[str]) -> str:
            meant = self._meant.get(found[0], [])
            if len(meant) > 1:
                meant = [mention for mention in meant if any(mention in text for text in beside)]
            return meant[0] if len(meant) == 1 else found[0]

        return MENTION.sub(in_full, shown.strip())

    def explained(self, stored: str) -> list[str]:
        """A line for the translator about each mark in the text."""
        lines = []
        for mark in dict.fromkeys(_BRACED.findall(without_markup(stored))):
            if found := MENTION.fullmatch(mark):
                kind = Kind(found[1])
                what = "value" if kind is Kind.VARIABLE else "name"
                name = self._project.name_of(kind, found[2])
                lines.append(f"Keep {self.shown(mark)}: it becomes the {what} of the {kind.noun} “{name}”.")
            elif mark.startswith("{="):
                lines.append(
                    f"Keep {self.shown(mark)}: it becomes a value. Translate only what is in quotes."
                )
            elif mark in _MEANINGS:
                lines.append(f"Keep {mark}: it becomes {_MEANINGS[mark]}.")
        if inks := dict.fromkeys(found[0] for found in INK.finditer(stored)):
            lines.append(f"Keep {' and '.join(inks)}: they colour the words between them.")
        for code in dict.fromkeys(code for code in codes_in(stored) if not code.startswith("[/")):
            lines.append(f"Keep {self.shown(code)}: {meaning_of_code(code)}.")
        return lines

    def mistake(self, source: str, translation: str) -> str | None:
        """What a translation lacks of its source's marks, or has that the source has not. Both as stored."""
        wanted, given = _marks(source), _marks(translation)
        # Braces that the game does not fill in are only words, and may be translated.
        if any(mark[0] == "{" and not _is_filled(mark) for mark in wanted):
            wanted, given = ({m for m in marks if m[0] != "{" or _is_filled(m)} for marks in (wanted, given))
        faults = {"lacks": wanted - given, "should not have": given - wanted}
        parts = [f"{verb} {', '.join(sorted(map(self.shown, m)))}" for verb, m in faults.items() if m]
        return " and ".join(parts) or None


def _marks(text: str) -> set[str]:
    """Pauses, speeds and sizes are left to the translator, whose words may need others."""
    codes = (code for code in codes_in(text) if name_of_code(code) in _MUST_BE_KEPT)
    braced = (_QUOTED.sub('"…"', mark) for mark in _BRACED.findall(without_markup(text)))
    return {*braced, *(found[0] for found in INK.finditer(text)), *codes}


def _is_filled(mark: str) -> bool:
    return mark in _MEANINGS or mark.startswith("{=") or bool(MENTION.fullmatch(mark))
