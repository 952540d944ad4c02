"""The words of a screenplay, all taken from the declarations of commands, conditions and their fields."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache
from typing import Any, Literal, get_args, get_origin

from editor.screenplay.quoting import QUOTED, loosely, quoted, unescaped
from editor.screenplay.scanner import NONE, Candidate
from engine.model.fields import Among, Hint
from engine.model.frozen import Record
from engine.model.shapes import Shape, hinted_fields, shapes, title_of
from engine.model.tagged import Tagged

_PLAIN_WORDS = re.compile(r"\w[\w'.-]*(?: [\w'.-]+)*")
_REMARK = re.compile(r"\s*\(.*\)$")  # as in “All of (and)”
_MAY_MENTION = (Hint.DIALOGUE, Hint.WORDS, Hint.FORMULA, Hint.KEY)


class KindTitles:
    """What the members of a family are called: by title, or by kind where the title is taken or odd."""

    def __init__(self, members: tuple[type[Tagged], ...]) -> None:
        self._by_kind = {member.kind: member for member in members}
        self._by_words: dict[str, type[Tagged]] = {}
        self.titles: dict[type[Tagged], str] = {}
        for member in sorted(members, key=lambda each: "." in each.kind):  # a plug-in gives way
            spellings = (_REMARK.sub("", member.title), member.kind)
            title = next(filter(self._is_free, spellings), None)
            self.titles[member] = title or quoted(member.kind)
            if title:
                self._by_words[loosely(title)] = member
        spelled = [title for title in self.titles.values() if not title.startswith('"')]
        for member in members:
            if self._is_free(member.kind):
                self._by_words[loosely(member.kind)] = member
                spelled.append(member.kind)
        longest_first = sorted(spelled, key=len, reverse=True)
        words = "|".join(r"\s+".join(map(re.escape, each.split())) for each in longest_first)
        self._pattern = re.compile(rf"(?:{words})(?![\w'.-])|{QUOTED}", re.IGNORECASE)

    def _is_free(self, words: str) -> bool:
        return bool(_PLAIN_WORDS.fullmatch(words)) and loosely(words) not in (NONE, *self._by_words)

    def find(self, text: str, at: int = 0) -> tuple[type[Tagged], int] | None:
        """The member whose name stands there, and the column after that name."""
        found = self._pattern.match(text, at)
        if found is None:
            return None
        if found[0].startswith('"'):
            member = self._by_kind.get(unescaped(found[0][1:-1]))
        else:
            member = self._by_words.get(loosely(found[0]))
        return (member, found.end()) if member else None

    def candidates(self) -> Iterator[Candidate]:
        for member, title in self.titles.items():
            if getattr(member, "is_offered", True):
                follows = " " if member.model_fields else ""
                yield Candidate(title + follows, getattr(member, "group", ""), getattr(member, "also", ""))


_titles_for = lru_cache(16)(KindTitles)


def titles_in(family: type[Tagged]) -> KindTitles:
    """With the plug-ins that are registered by now."""
    return _titles_for(tuple(family.kinds().values()))


@cache
def labels_of(record: type[Record]) -> dict[str, str]:
    """By field name: what the form calls each field, in small letters."""
    names = {name: name.replace("_", " ").strip() for name in shapes(record)}
    titles = {name: loosely(title_of(record, name)) for name in names}
    labels = {}
    for name, title in titles.items():
        others = {
            words for other in names if other != name for words in (titles[other], loosely(names[other]))
        }
        labels[name] = title if _PLAIN_WORDS.fullmatch(title) and title not in others else name
    return labels


@cache
def fields_by_label(record: type[Record]) -> dict[str, str]:
    """A field is also known by its name in files. The keys are written `loosely`."""
    spaced = {loosely(name.replace("_", " ")): name for name in shapes(record)}
    as_in_files = {loosely(name): name for name in shapes(record)}
    return spaced | as_in_files | {loosely(label): name for name, label in labels_of(record).items()}


@cache
def branches_of(command: type[Record]) -> tuple[str, ...]:
    """The fields whose commands are indented under it."""
    return tuple(hinted_fields(command, Hint.SCRIPT))


def heading_of(command: type[Record], branch: str) -> str:
    return labels_of(command)[branch].capitalize()


@cache
def inline_fields(command: type[Record]) -> tuple[str, ...]:
    """Those that stand on a command's own line."""
    return tuple(name for name in shapes(command) if name not in branches_of(command))


def default_of(record: type[Record], name: str) -> Any:
    """A field that has none gives something that equals no value."""
    return record.model_fields[name].get_default(call_default_factory=True, validated_data={})


@cache
def choices_of(shape: Shape) -> dict[str, Any]:
    """By their words, if the field takes one of a few texts. Otherwise it is empty."""
    values: list[Any] = []
    if among := shape.note(Among):
        values = list(among.values)
    elif get_origin(shape.base) is Literal:
        values = list(get_args(shape.base))
    elif shape.is_a(Enum):
        values = list(shape.base)
    if not all(isinstance(value, str) for value in values):
        return {}
    texts = [getattr(value, "value", value) for value in values]
    spaced = [text.replace("_", " ") for text in texts]
    return dict(zip(spaced if len(set(spaced)) == len(texts) else texts, values, strict=True))


def may_mention(shape: Shape) -> bool:
    """Whether its text can name records."""
    return any(map(shape.hinted, _MAY_MENTION))
