"""Tells the line breaks that were only there to fit RPG Maker's box from those that mean something."""

import re
import unicodedata
from itertools import pairwise

_CODE = re.compile(r"\\(?:[A-Za-z]+(?:\[[^\]]*\])?|.)")
_INSERTED = re.compile(r"\\(?:[NnPp]\[\d+\]|(?P<short>[VvIi]\[\d+\]))")
_PLACED = re.compile(r"\\(?:P[XY]|>)", re.IGNORECASE)
_LISTED = re.compile(r"\s*(?:[•·・●○◆◇■□★☆※>＞→]|\d{1,2}[.):．]\s|\\[Ii]\[)|\s\s|\u3000")
_DASHED = re.compile(r"\s*[-*]\s")
_COLOUR = r"(?:\\[Cc]\[\d+\])?"
_NAME = r"(?P<name>(?:\\[NnPp]\[\d+\]|[^\\:：【】<>\[\].!?]|\?){1,24})"
_HEADINGS = (
    re.compile(rf"\s*{_COLOUR}{_NAME}{_COLOUR}[:：]{_COLOUR}\s*"),
    re.compile(rf"\s*{_COLOUR}【{_NAME}】{_COLOUR}\s*"),
)
_COLOURED_NAME = re.compile(rf"\s*\\[Cc]\[\d+\]{_NAME}(?:[:：]\s*\\[Cc]\[0\]|\\[Cc]\[0\][:：])\s*(?=\S)")
_NAME_BOX = re.compile(r"\\[Nn][CcRr1-5]?<(?P<name>[^>]*)>")  # as the common message plug-ins write it
_SENTENCE_ENDS, _CLOSERS = ".!?…:。！？：♪」』", "\"'”’)）*"
_FULL, _NEARLY_FULL, _HALF_FULL = 0.9, 0.7, 0.45  # of the box, with the next word


def speaker_and_lines(lines: list[str], has_face: bool) -> tuple[str, list[str]]:
    """Beside a face, a first line such as “Ada:” is the speaker, and so is such a name in a colour."""
    found = _NAME_BOX.search(lines[0]) or (_COLOURED_NAME.match(lines[0]) if has_face else None)
    if found:
        return found["name"], [lines[0].replace(found[0], "", 1), *lines[1:]]
    for pattern in _HEADINGS[not has_face :] if "".join(lines[1:]).strip() else ():
        if (found := pattern.fullmatch(lines[0])) and len(found["name"].split()) <= 3:
            colours = re.findall(r"\\[Cc]\[\d+\]", lines[0])
            goes_on = "".join(each for each in colours[-1:] if not each.endswith("[0]"))
            return found["name"].strip(), [goes_on + lines[1], *lines[2:]]
    return "", lines


def _seen(line: str) -> str:
    """With letters in place of its names and values."""
    return _CODE.sub("", _INSERTED.sub(lambda found: "00" if found["short"] else "Xxxxxx", line))


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in "WF"


def _takes_no_spaces(letter: str) -> bool:
    return _is_wide(letter) and not unicodedata.name(letter, "").startswith("HANGUL")


def width_of(line: str) -> int:
    """In narrow letters."""
    return sum(1 + _is_wide(letter) for letter in _seen(line))


def _joint(line: str, following: str, so_far: str, box: int) -> str:
    """What goes between two lines: a break, a space or nothing."""
    before, after = _seen(line).rstrip(), _seen(following).strip()
    is_in_quotes = so_far.count("「") > so_far.count("」")  # whose lines are indented by one letter
    if not (before and after) or _PLACED.search(line + following):
        return "\n"
    if _LISTED.match(following.removeprefix("\u3000") if is_in_quotes else following):
        return "\n"
    if _DASHED.match(following) and (_DASHED.match(line) or not before[-1].isalpha()):
        return "\n"
    has_spaces = not (_takes_no_spaces(before[-1]) or _takes_no_spaces(after[0]))
    fullness = (width_of(before) + (1 + width_of(after.split()[0]) if has_spaces else 2)) / box
    last = (before.rstrip(_CLOSERS) or before)[-1]
    if last in _SENTENCE_ENDS:
        goes_on = fullness > _FULL or (after[0].islower() and fullness > _NEARLY_FULL)
    elif last in ",;、，" or after[0].islower():
        goes_on = fullness > _HALF_FULL or has_spaces
    else:
        goes_on = fullness > (_NEARLY_FULL if has_spaces else _HALF_FULL)
    if not goes_on:
        return "\n"
    return " " if has_spaces and not re.search(r"\w-$", before) else ""


def joined(lines: list[str], box: int) -> list[str]:
    """The lines that are left. The box was so many narrow letters wide."""
    text = lines[0] if lines else ""
    for line, following in pairwise(lines):
        joint = _joint(line, following, text[-1000:], box)
        text = text.rstrip(" ") + joint + (following if joint == "\n" else following.lstrip())
    return text.split("\n")
