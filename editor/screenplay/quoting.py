"""Straight double quotes hold any text exactly. Only within them does a backslash mean anything."""

import re
import unicodedata
from functools import lru_cache

QUOTED = r'"(?:[^"\\]|\\.)*+"'
ESCAPE = r"\\(?P<escaped>u[0-9a-fA-F]{4}|.)"
# What would end a line, or what a text view would drop or hide.
UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufdd0\ufdd1\ufeff\ufffc]")
DIRECTION_MARKS = "\u061c\u200e\u200f"  # which word processors strew over right-to-left text
STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")

_SHORT_ESCAPES = {"\n": "\\n", "\t": "\\t"}
_MEANINGS = {"n": "\n", "t": "\t", '"': '"', "\\": "\\", "{": "{"}
_SURROGATES = range(0xD800, 0xE000)


def visible(text: str) -> str:
    """With an escape for each character that is `UNSEEN`."""
    return UNSEEN.sub(lambda found: _SHORT_ESCAPES.get(found[0], f"\\u{ord(found[0]):04x}"), text)


def escaped(text: str) -> str:
    """As it stands between quotes."""
    return visible(text.replace("\\", "\\\\").replace('"', '\\"'))


def quoted(text: str) -> str:
    return f'"{escaped(text)}"'


def meaning_of(escape: re.Match[str]) -> str:
    """Of a match of `ESCAPE`. One that means nothing stays as it was typed."""
    letters = escape["escaped"]
    if len(letters) > 1 and int(letters[1:], 16) not in _SURROGATES:
        return chr(int(letters[1:], 16))
    return _MEANINGS.get(letters, escape[0])


def unescaped(text: str) -> str:
    """The reverse of `escaped`."""
    return re.sub(ESCAPE, meaning_of, text)


def fits_bare(text: str) -> bool:
    """Whether it survives on a line without quotes, as far as its spaces and control characters go."""
    return bool(text) and text == text.strip() and not UNSEEN.search(text)


@lru_cache(1 << 15)
def loosely(text: str) -> str:
    """The same for spellings that differ only in capitals, spaces or the shape of their quotes."""
    plain = unicodedata.normalize("NFKC", text).translate(STRAIGHT_QUOTES).casefold()
    plain = re.sub(f"[{DIRECTION_MARKS}]", "", plain)
    return " ".join(re.sub("[>›]", " > ", plain).split())
