"""Reads one line from left to right, and says where it goes wrong."""

import difflib
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from editor.screenplay.quoting import QUOTED, fits_bare, loosely, quoted, unescaped
from engine.model.fields import Ref

_SPACES = re.compile(r"\s*")
_QUOTED = re.compile(QUOTED + "|“[^”]*”")
_BARE = re.compile(r'[^,()\[\]"]*')
_BARE_NAME = re.compile(r'[^,()\[\]"#]*')
_NEEDS_QUOTES = re.compile(r'[,:()\[\]{}"“]')
_LONGEST_CITED = 40
NONE = "none"


class MissingRecord(NamedTuple):
    """What a line names, and the project lacks."""

    ref: Ref
    name: str
    in_condition: bool = False


class LineError(ValueError):
    """`start` and `end` are columns of the line."""

    def __init__(self, message: str, start: int, end: int, missing: MissingRecord | None = None) -> None:
        super().__init__(message)
        self.start, self.end, self.missing = start, end, missing


class Token(NamedTuple):
    """A stretch of a line. `text` is without its quotes, and still has its escapes."""

    text: str
    start: int
    end: int
    is_quoted: bool = False

    @property
    def value(self) -> str:
        return unescaped(self.text) if self.is_quoted else self.text

    def error(self, message: str, missing: MissingRecord | None = None) -> LineError:
        return LineError(message, self.start, self.end, missing)


class Candidate(NamedTuple):
    """Something that could be typed."""

    text: str
    detail: str = ""
    also: str = ""  # other words that find it


def as_token(text: str, force_quotes: bool = False) -> str:
    """How to write a text so that `Scanner.token` reads it."""
    if force_quotes or not fits_bare(text) or _NEEDS_QUOTES.search(text) or loosely(text) == NONE:
        return quoted(text)
    return text


def cited(text: str) -> str:
    """For a message."""
    return f"“{text[:_LONGEST_CITED]}…”" if len(text) > _LONGEST_CITED else f"“{text}”"


def did_you_mean(typed: str, spellings: Iterable[str]) -> str:
    """A sentence to add to a message, or "" if nothing is close."""
    by_key = {loosely(each): each for each in spellings}
    close = difflib.get_close_matches(loosely(typed[:_LONGEST_CITED]), by_key, 1, 0.7)
    return f" Did you mean {cited(by_key[close[0]])}?" if close else ""


class Scanner:
    """Spaces between the parts of a line mean nothing, so it always stands past them."""

    def __init__(self, text: str, at: int = 0) -> None:
        self.text = text
        self.offers: list[tuple[int, Callable[[], Iterable[Candidate]]]] = []
        self.at = 0
        self.move_to(at)

    def move_to(self, column: int) -> None:
        spaces = _SPACES.match(self.text, column)
        self.at = spaces.end() if spaces else column

    @property
    def ahead(self) -> str:
        """The next character, or "" at the end."""
        return self.text[self.at : self.at + 1]

    def offer(self, candidates: Callable[[], Iterable[Candidate]]) -> None:
        """Notes what could stand here, for completion."""
        self.offers.append((self.at, candidates))

    def take(self, sign: str) -> bool:
        """Passes over that character, if it is next."""
        if self.ahead != sign:
            return False
        self.move_to(self.at + 1)
        return True

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            raise self.error(f"A “{sign}” is missing here.")

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Passes over it, if it is next."""
        if found := pattern.match(self.text, self.at):
            self.move_to(found.end())
        return found

    def token(self, is_name: bool = False) -> Token:
        """Text in quotes, or else all up to the next comma or bracket. A name also ends at a “#”."""
        start = self.at
        if found := self.match(_QUOTED):
            return Token(found[0][1:-1], start, found.end(), True)
        if self.ahead == '"':
            raise self.error("These quotes are never closed.")
        found = self.match(_BARE_NAME if is_name else _BARE)
        text = found[0].rstrip() if found else ""
        return Token(text, start, start + len(text))

    def finish(self) -> None:
        if self.ahead:
            rest = cited(self.text[self.at :].rstrip())
            raise self.error(f"{rest} is left over. Put text with commas or brackets in double quotes.")

    def error(self, message: str) -> LineError:
        """About the rest of the line."""
        return LineError(message, self.at, len(self.text))
