"""Tells what kind of line a line of a screenplay is, and where its parts stand."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from editor.screenplay.cast import is_in_capitals
from editor.screenplay.quoting import DIRECTION_MARKS, QUOTED
from editor.screenplay.scanner import Token
from engine.model.markup import INK

INDENT = "    "
LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_NO_WIDTH = re.compile(f"[\ufeff{DIRECTION_MARKS}]")
_MARGIN = re.compile(rf"[\s\ufeff{DIRECTION_MARKS}]*")
_BULLET = re.compile(
    r"[•◦▪▫●○■□‣\u2043·\uf0a7\uf0b7]\s*"
    r"|(?:[-*+\u2013]|\d{1,2}[.)]|[a-z]\))(?:\s+|$)"
    r"|(?:o|[a-z]\.|[ivx]+\.)\t\s*"  # as word processors give the inner levels of a list
)
_CUE = re.compile(
    rf'(?P<speaker>{QUOTED}|(?:\{{[^{{}}]*\}}|[^:\uff1a(){{}}"“”!,;\u3002\uff0c])*+)\s*'
    rf'(?:\((?P<portrait>(?:{QUOTED}|[^()"])*+)\))?\s*'
    r"(?:(?<!\d)[:\uff1a](?!//|\\\w|-?\))|(?<=\d)[:\uff1a](?![\d/)]))\s*"  # not in 10:30, a path or a smiley
)
_SMILEY = re.compile(r"(?<=\s):-?[(DP](?!\w)")
_WITHIN_A_SENTENCE = re.compile(
    r"\w\?\s|\s/|^['\u2018\u2014]|\s[\u2013\u2014]\s"
    r"|\w(?:[\u2026\uff01\uff1f\uff1b\u3001\u060c\u061b\u061f]|\.\.\.)\s*\w"
    r"|(?:\b[a-z]{2,}|\w{6})\.\s"  # a full stop, unlike that of “Capt. Bo”
)
_BRACKETS = ("[]", "<>", "«»", "「」", "『』", "【】", "\uff08\uff09")
_QUOTED_WORDS = re.compile(rf"({QUOTED})\s*(?:$|(?=/[^\W\d]))")
_SETTINGS = re.compile(r"(?<=\s)/(?=[^\W\d])")
_LONE_NAME = re.compile(r"[^\W\d][\w'\u2019.-]*(?:\s[\w'\u2019.-]+){0,2}(?<!\.)")
_MOST_WORDS_IN_A_NAME = 5


class LineKind(Enum):
    BLANK = auto()
    SPEECH = auto()  # Elder: Take this.
    NARRATION = auto()  # The door opens.
    MORE = auto()  # | and a second line
    OPTION = auto()  # - Yes
    COMMAND = auto()  # /Wait 2
    NOTE = auto()  # // for myself


class TextLine(NamedTuple):
    text: str
    kind: LineKind
    indent: int  # in spaces
    start: int  # the column of its first character
    body: int  # the column after its sign, or after the speaker's colon
    speaker: Token | None = None
    portrait: int | None = None  # the column after the bracket
    is_bulleted: bool = False

    def words(self) -> tuple[Token, int | None]:
        """What is said, and the column after the “/” that begins its settings, if it has any."""
        may_have_settings = self.kind not in (LineKind.MORE, LineKind.NOTE)
        found = _QUOTED_WORDS.match(self.text, self.body)
        if found and found.end() == len(self.text):
            return Token(found[1][1:-1], *found.span(1), True), None
        if found and may_have_settings:
            return Token(found[1][1:-1], *found.span(1), True), found.end() + 1
        slash = _SETTINGS.search(self.text, self.body) if may_have_settings else None
        text = self.text[self.body : slash.start() if slash else None].rstrip()
        return Token(text, self.body, self.body + len(text)), slash.end() if slash else None

    @property
    def is_lone_name(self) -> bool:
        """Whether it could be a speaker's name above their words, as in a film script."""
        name = self.text[self.body :].rstrip()
        return self.kind is LineKind.NARRATION and is_in_capitals(name) and bool(_LONE_NAME.fullmatch(name))


def _past_spaces(text: str, column: int) -> int:
    margin = _MARGIN.match(text, column)
    return margin.end() if margin else column


@lru_cache(1 << 14)
def line_of(text: str) -> TextLine:
    """`text` holds no line break."""
    start = _past_spaces(text, 0)
    indent = len(_NO_WIDTH.sub("", text[:start]).expandtabs(len(INDENT)))
    if start == len(text):
        return TextLine(text, LineKind.BLANK, indent, start, start)
    bullet = _BULLET.match(text, start)
    first = bullet.end() if bullet else start
    line = TextLine(text, LineKind.OPTION, indent, start, first, is_bulleted=bool(bullet))
    for sign, kind in (("//", LineKind.NOTE), ("/", LineKind.COMMAND), ("|", LineKind.MORE)):
        if text.startswith(sign, first):
            return line._replace(kind=kind, body=_past_spaces(text, first + len(sign)))
    cue = _CUE.match(text, first)
    if cue and (speaker := _speaker(cue)):
        portrait = None if cue["portrait"] is None else cue.start("portrait")
        return line._replace(kind=LineKind.SPEECH, body=cue.end(), speaker=speaker, portrait=portrait)
    return line if bullet else line._replace(kind=LineKind.NARRATION)


def _speaker(cue: re.Match[str]) -> Token | None:
    """None where the words before the colon are rather a sentence than a name."""
    name, start = cue["speaker"].rstrip(), cue.start()
    if name.startswith('"'):
        return Token(name[1:-1], start, start + len(name), True)
    colon = start + len(cue[0].rstrip()) - 1
    if _is_prose(re.sub(r"\{[^{}]*\}", "x", name)) or _SMILEY.match(cue.string, colon):
        return None
    return Token(name, start, start + len(name)) if name or cue["portrait"] is not None else None


def _is_prose(words: str) -> bool:
    """Whether they are too many for a name, are punctuated, or open something that the colon lies within."""
    is_open = any(words.count(pair[0]) != words.count(pair[1]) for pair in _BRACKETS)
    is_open |= words.count("*") % 2 == 1 or len(INK.findall(words)) % 2 == 1
    return is_open or len(words.split()) > _MOST_WORDS_IN_A_NAME or bool(_WITHIN_A_SENTENCE.search(words))
