"""Fits pasted text into a screenplay, and undoes what a word processor has done to it."""

import re
from typing import NamedTuple

from editor.screenplay.completion import margin_after
from editor.screenplay.lines import LINE_BREAK, LineKind, TextLine, line_of
from editor.screenplay.quoting import STRAIGHT_QUOTES, UNSEEN

_ODD_SPACES = re.compile("[\u00a0\u2007\u202f]")
_OWN_QUOTES = re.compile("[\u201a\u201e\u2e80-\u9fff]")  # German and Chinese need their curly quotes
_BOLD_NAME = re.compile(r"^\*\*([^*:]+)(?::\*\*|\*\*:)")
_TABLE_ROW = re.compile(r"^([^\W\d][\w'.-]*(?: [\w'.-]+){0,2})\t+(?=\S)")  # a name's cell, and the next
_COULD_GO_ON = (LineKind.BLANK, LineKind.NARRATION)


class CopiedText(NamedTuple):
    text: str
    before: str | None  # what stood before it on its first line; None if it comes from another program

    def whole_lines(self) -> str:
        """With the first line's indentation."""
        return " " * line_of(self.before or "").indent + self.text


def _plain(line: TextLine) -> str:
    """Without its indentation."""
    text = _ODD_SPACES.sub(" ", line.text[line.start :]).strip("\u200b")
    if not _OWN_QUOTES.search(text):
        text = text.translate(STRAIGHT_QUOTES)
    text = _BOLD_NAME.sub(r"\1:", text)
    again = line_of(text)
    if again.kind is LineKind.OPTION:
        text = "- " + text[again.body :]
    elif again.kind is LineKind.NARRATION:
        text = _TABLE_ROW.sub(r"\1: ", text)
    elif again.is_bulleted:
        text = re.sub(r"^\S+\t\s*", "- ", text)
    between_tabs = (piece.strip() for piece in text.split("\t"))
    return UNSEEN.sub("", " ".join(filter(None, between_tabs)))


def tidied(pasted: str, present: str = "") -> str:
    """With plain spaces, quotes, bullets and line breaks, and without the indentation that all lines share.

    A line that the `present` screenplay has, but for such things, is put as it stands there. So a trip
    through a word processor changes no line, and costs none its translation.
    """
    known_lines = [line_of(each) for each in LINE_BREAK.split(present)]
    exact = {line.text[line.start :] for line in known_lines}
    known = {_plain(line): line.text[line.start :] for line in known_lines}
    lines = [line_of(each) for each in LINE_BREAK.split(pasted)]
    shared = min((line.indent for line in lines if line.kind is not LineKind.BLANK), default=0)
    result = []
    for line in lines:
        text = line.text[line.start :]
        if text not in exact:
            plain = _plain(line)
            text = known.get(plain, plain)
        result.append(text and " " * (line.indent - shared) + text)
    return "\n".join(result)


def _tidied_words(pasted: str) -> str:
    text = _ODD_SPACES.sub(" ", pasted.replace("\t", " "))
    return UNSEEN.sub("", text if _OWN_QUOTES.search(text) else text.translate(STRAIGHT_QUOTES))


def _shifted(text: str, by: int) -> str:
    line = line_of(text)
    return " " * (line.indent + by) + text[line.start :] if by else text


def to_insert(copied: CopiedText, present: str, before: str, after: str) -> str:
    """What to put between these two parts of a line of the `present` screenplay.

    The pasted lines keep their indentation against each other, and take up that of the place.
    """
    is_in_a_line, margin = bool(before.strip()), line_of(before).indent
    if copied.before == before:
        return copied.text
    if not LINE_BREAK.search(copied.text) and (is_in_a_line or after.strip()):
        return _tidied_words(copied.text) if copied.before is None else copied.text
    if copied.before is None:
        first, *rest = tidied(copied.text, present).split("\n")
        shift = margin if before else line_of(after).indent
        first = first if before else _shifted(first, shift)
    elif copied.before:
        first, *rest = copied.text.split("\n")
        shift = margin - line_of(copied.before).indent
    else:
        first, *rest = copied.text.split("\n")
        first, shift = first.lstrip(), margin - line_of(first).indent
    begins_a_line = not (copied.before or "").strip() and line_of(first).kind not in _COULD_GO_ON
    if is_in_a_line and not after and begins_a_line:  # a page is not more of the line that it is pasted after
        next_margin = " " * margin_after(before)
        return f"\n{next_margin}{to_insert(copied, present, next_margin, '')}"
    empty_line = "" if is_in_a_line else before  # what follows the paste keeps its indentation
    return "\n".join((first, *(_shifted(each, shift) if each else empty_line for each in rest)))
