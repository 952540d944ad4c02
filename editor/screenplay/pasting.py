"""Undoes what a word processor has done to a screenplay."""

import re

from editor.screenplay.lines import LINE_BREAK, LineKind, TextLine, line_of
from editor.screenplay.quoting import STRAIGHT_QUOTES, UNSEEN

_ODD_SPACES = re.compile("[\u00a0\u2007\u202f]")
_OWN_QUOTES = re.compile("[\u201a\u201e\u2e80-\u9fff]")  # German and Chinese need their curly quotes
_BOLD_NAME = re.compile(r"^\*\*([^*:]+)(?::\*\*|\*\*:)")
_TABLE_ROW = re.compile(r"^([^\W\d][\w'.-]*(?: [\w'.-]+){0,2})\t+(?=\S)")  # a name's cell, and the next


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


def tidied(pasted: str, present: str = "", margin: str = "") -> str:
    """With plain spaces, quotes, bullets and line breaks, and all lines but the first indented by `margin`.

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
    return f"\n{margin}".join(result)


def tidied_words(pasted: str) -> str:
    """For a few words that go into the middle of a line."""
    text = _ODD_SPACES.sub(" ", pasted.replace("\t", " "))
    return UNSEEN.sub("", text if _OWN_QUOTES.search(text) else text.translate(STRAIGHT_QUOTES))
