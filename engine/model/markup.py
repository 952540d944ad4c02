"""The codes in square brackets that colour, pace and lay out what players read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

COLOURS = {
    "red": "#ff8073",
    "orange": "#ffb060",
    "yellow": "#ffd873",
    "green": "#8fe07d",
    "blue": "#82c4ff",
    "purple": "#d0a0ff",
    "grey": "#a9a9b8",
}
INK = re.compile(r"\[(" + "|".join(COLOURS) + r"|#[0-9a-fA-F]{6}|/)\]")
_FORMS = (
    r"wait(?: [0-9]{1,3}(?:\.[0-9]{1,3})?)?",
    r"(?:speed|size|column|row) [0-9]{1,4}",
    r"/(?:speed|size)",
    r"/?(?:instant|centre|right)",
    r"icon \{(?:picture|item|ability|status):[a-z0-9_-]+\}",
    r"member [0-9]{1,2}",
    r"show gold|close|blank",
)
# After a backslash, as in [\wait], it is no code but reads as one: with one backslash fewer.
CODE = re.compile(r"\[(?P<escape>\\*)(?P<code>" + "|".join(_FORMS) + r")\]")
MAY_NEED_ESCAPING = re.compile(CODE.pattern + r"|\{\\*=")  # also {= opens a formula
MARKUP = re.compile(f"{INK.pattern}|{CODE.pattern}")


class TextCode(NamedTuple):
    """[size 200] has the name "size" and the value "200". A colour's is "colour", with "" for the usual."""

    name: str
    value: str = ""


def pieces_of(text: str, markup: re.Pattern[str] = MARKUP) -> Iterator[str | TextCode]:
    """Its words and its codes, in their order. With `INK` only colours count as codes."""
    end = 0
    for found in markup.finditer(text):
        yield text[end : found.start()]
        end = found.end()
        if found[1]:
            yield TextCode("colour", "" if found[1] == "/" else COLOURS.get(found[1], found[1]))
        elif found["escape"]:
            yield f"[{found[0][2:]}"
        else:
            name, _, value = found["code"].partition(" ")
            yield TextCode(name, value)
    yield text[end:]


def codes_in(text: str) -> list[str]:
    """As they are written, without the colours."""
    return [found[0] for found in CODE.finditer(text) if not found["escape"]]


def without_markup(text: str) -> str:
    """Its words alone. What is in braces stays, unless it is part of a code."""
    if "[" not in text:
        return text
    return "".join(piece for piece in pieces_of(text) if isinstance(piece, str))


def with_codes_escaped(text: str) -> str:
    """So that whatever looks like a code or a formula reads as it is written. Colours stay colours."""
    return MAY_NEED_ESCAPING.sub(lambda found: f"{found[0][0]}\\{found[0][1:]}", text)


def with_codes_unescaped(text: str) -> str:
    """The reverse of `with_codes_escaped`."""
    return MAY_NEED_ESCAPING.sub(lambda found: found[0].replace("\\", "", 1), text)
