"""The lines of a rules file: paths, filters in square brackets, and comments."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from editor.formats.tiled.patching.text_encoding import TextEncoding

_NO_NAME = "/"  # a filter that no file's name fits
_ENDINGS = (".tmx", ".tmj", ".json", ".xml", ".txt")


class RuleLine(NamedTuple):
    path: str
    only: str  # the last filter above it, if any


class _Paragraph(NamedTuple):
    line: RuleLine
    number: int
    above: list[str]  # comments, filters and empty lines
    text: str


def numbered_lines(content: bytes) -> list[tuple[int, RuleLine]]:
    """Those that name a file, each with its number."""
    return [(each.number, each.line) for each in _paragraphs(_decoded(content)[1])[0]]


def names_rule_files(lines: Sequence[RuleLine]) -> bool:
    """False for any other text."""
    return not lines or any(line.path.lower().endswith(_ENDINGS) for line in lines)


def with_lines(content: bytes, wanted: Sequence[RuleLine]) -> bytes:
    """A rules file that names these. A line that moves takes the comments above it along."""
    encoding, text = _decoded(content)
    unused, tail = _paragraphs(text)
    if [each.line for each in unused] == list(wanted):
        return content
    lines: list[str] = []
    if unused:  # what stands at the top, and is set off by an empty line, is about the whole file
        above = unused[0].above
        top = max((n + 1 for n, each in enumerate(above) if not each.strip()), default=0)
        top = min([top, *(n for n, each in enumerate(above) if _filter_in(each))])
        lines, above[:top] = above[:top], []
    else:
        lines, tail = tail, []
    only = ""
    for line in wanted:
        old = next((each for each in unused if each.line.path == line.path), None)
        if old:
            unused.remove(old)
            lines += [each for each in old.above if old.line.only == line.only or not _filter_in(each)]
            if old.line.only == line.only and any(map(_filter_in, old.above)):
                only = line.only
        if only != (needed := line.only or (only and "*")):
            lines.append(f"[{(only := needed)}]")
        lines.append(old.text if old else line.path)
    lines += [each for old in unused for each in old.above if each.strip() and not _filter_in(each)]
    end = "\r\n" if "\r\n" in text else "\n"
    return encoding.encode("".join(each + end for each in (*lines, *tail)))


def _decoded(content: bytes) -> tuple[TextEncoding, str]:
    """Its comments may be in any code page, and Latin-1 keeps their bytes."""
    encoding = TextEncoding.of(content)
    try:
        return encoding, encoding.decode(content)
    except (UnicodeError, LookupError):
        return TextEncoding(b"", "latin-1"), content.decode("latin-1")


def _filter_in(line: str) -> str:
    line = line.strip()
    return line[1:-1] or _NO_NAME if line.startswith("[") and line.endswith("]") else ""


def _paragraphs(text: str) -> tuple[list[_Paragraph], list[str]]:
    """And the lines after the last."""
    paragraphs, above, only = [], list[str](), ""
    lines = re.split(r"\r\n|\r|\n", text)
    for number, line in enumerate(lines if lines[-1] else lines[:-1], 1):
        only = _filter_in(line) or only
        if _filter_in(line) or not line.strip() or line.strip().startswith(("#", "//")):
            above.append(line)
        else:
            paragraphs.append(_Paragraph(RuleLine(line.strip(), only), number, above, line))
            above = []
    return paragraphs, above
