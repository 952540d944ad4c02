"""A formula as a designer reads and types it: with {Names} for ids, and with what could come next."""

import re
from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from engine.model.fields import Kind
from engine.model.formulas.parsing import FormulaError, type_of
from engine.model.formulas.vocabulary import DIRECTIONS, Source, Word, words_of
from engine.model.project import Project
from engine.model.references import MENTION, mention

NAMEABLE = (
    Kind.VARIABLE, Kind.SWITCH, Kind.ITEM, Kind.CHARACTER, Kind.ENTITY, Kind.MARKER, Kind.MAP, Kind.VEHICLE,
    Kind.ABILITY, Kind.STATUS, Kind.QUEST, Kind.STATISTIC, Kind.CLASS,
)  # fmt: skip
_BRACED = re.compile(r"\{([^{}]*)\}")
_OPEN_NAME = re.compile(r"\{[^{}]*$")
_OWNER = r"(?:\{[^{}]*\}|\w+(?:\([^()]*\))?)(?:\.\w+)*"
_OPEN_WORD = re.compile(rf"(?:(?<![\w.])(?P<owner>{_OWNER})\.)?(?P<word>(?<!\w)[^\W\d]\w*|)$")
_MOST_OFFERED = 50
_LOOKED_BACK = 200  # letters before the cursor


class Suggestion(NamedTuple):
    text: str
    help: str
    start: int  # it replaces what stands from here to the cursor


class FormulaNames:
    """For one version of a project. A name that several records share gets their map, kind or id added."""

    def __init__(self, project: Project) -> None:
        self.project = project

    @cached_property
    def _names(self) -> dict[str, str]:
        """As shown, by mention."""
        ways = {}
        for kind in NAMEABLE:
            for key, record in self.project.all_of(kind).items():
                name, full = _plain(record.label), _plain(self.project.name_of(kind, key))
                ways[mention(kind, key)] = name, full, f"{full} ({kind.noun})", f"{name} ({kind} {key})"
        counts = Counter(way.casefold() for each in ways.values() for way in set(each))
        unique = {key: [way for way in each if counts[way.casefold()] == 1] for key, each in ways.items()}
        return {key: f"{{{each[0]}}}" if each else key for key, each in unique.items()}

    @cached_property
    def _mentions(self) -> dict[str, str]:
        return {name.casefold(): key for key, name in self._names.items()}

    def shown(self, stored: str) -> str:
        """A record that is gone keeps its id."""
        return MENTION.sub(lambda found: self._names.get(found[0], found[0]), stored)

    def stored(self, shown: str) -> str:
        """The reverse, in any letter case. A name that nothing has stays as it is typed."""
        return _BRACED.sub(
            lambda found: self._mentions.get(f"{{{_plain(found[1])}}}".casefold(), found[0]), shown
        )

    def suggestions(self, before: str, in_battle: bool) -> list[Suggestion]:
        """What could complete the text before the cursor."""
        if before.count('"') % 2:
            return []
        if found := _OPEN_NAME.search(before):
            return self._records(found[0][1:], found.start())
        found = _OPEN_WORD.search(before, max(0, len(before) - _LOOKED_BACK))
        if not (found and (found["word"] or found["owner"])):
            return []
        typed, start = found["word"].casefold(), found.start("word")
        words = [
            word
            for word in self._words_after(found["owner"])
            if in_battle or word.source is not Source.BATTLE
        ]
        offers = [Suggestion(word.written, word.help, start) for word in words if word.name.startswith(typed)]
        if found["owner"]:
            return offers
        offers += [Suggestion(way, "A facing", start) for way in DIRECTIONS if way.startswith(typed)]
        is_grammar = any(word.startswith(typed) for word in ("and", "or", "not"))
        return offers if is_grammar or len(typed) < 2 else offers + self._records(typed, start)

    def _words_after(self, owner: str | None) -> list[Word]:
        if owner is None:
            return words_of("")
        with suppress(FormulaError):
            return words_of(type_of(self.stored(owner)))
        return []

    def _records(self, typed: str, start: int) -> list[Suggestion]:
        typed = typed.casefold()
        found = [(name, key) for key, name in self._names.items() if typed in name.casefold()]
        found.sort(key=lambda pair: (not pair[0][1:].casefold().startswith(typed), pair[0].casefold()))
        kinds = ((name, Kind(key[1:].partition(":")[0])) for name, key in found[:_MOST_OFFERED])
        return [Suggestion(name, kind.noun.capitalize(), start) for name, kind in kinds]


def _plain(name: str) -> str:
    """Without what would end it, or make it read as an id."""
    return " ".join(name.translate(str.maketrans("{}:", "()∶")).split())
