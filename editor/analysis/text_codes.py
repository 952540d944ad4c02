"""The codes of a text in a designer's words, for the menus that insert them and for translators."""

from typing import NamedTuple


class OfferedCode(NamedTuple):
    title: str
    opening: str
    closing: str = ""  # for one that goes around words


TIMING = (
    (
        OfferedCode("Short pause", "[wait 0.25]"),
        OfferedCode("Pause for a second", "[wait 1]"),
        OfferedCode("Wait for a key", "[wait]"),
    ),
    (
        OfferedCode("Slowly", "[speed 25]", "[/speed]"),
        OfferedCode("Very slowly", "[speed 8]", "[/speed]"),
        OfferedCode("Quickly", "[speed 200]", "[/speed]"),
        OfferedCode("All at once", "[instant]", "[/instant]"),
    ),
    (
        OfferedCode("Close by itself after two seconds", "[wait 2][close]"),
        OfferedCode("Close by itself at once", "[close]"),
    ),
)
LAYOUT = (
    (
        OfferedCode("Small", "[size 75]", "[/size]"),
        OfferedCode("Large", "[size 150]", "[/size]"),
        OfferedCode("Twice as large", "[size 200]", "[/size]"),
        OfferedCode("Three times as large", "[size 300]", "[/size]"),
    ),
    (
        OfferedCode("Centred", "[centre]", "[/centre]"),
        OfferedCode("At the right", "[right]", "[/right]"),
        OfferedCode("Go on in a second column", "[column 140]"),
        OfferedCode("Go on at another height", "[row 20]"),
        OfferedCode("An empty line that starts no page", "[blank]"),
    ),
)
SHOW_GOLD = OfferedCode("Show the gold window", "[show gold]")
MEMBERS = tuple(OfferedCode(f"Member {number}", f"[member {number}]") for number in range(1, 9))
ALL_CODES = (*(code for group in (*TIMING, *LAYOUT) for code in group), SHOW_GOLD, *MEMBERS[:4])

_MEANINGS = {
    "wait": "it makes a pause",
    "speed": "it changes how fast the letters appear",
    "instant": "the words within it appear at once",
    "size": "it changes the size of the letters",
    "icon": "it shows an icon",
    "member": "it becomes the name of that member of the party",
    "show": "it shows the party's gold",
    "close": "the page then closes by itself",
    "blank": "it keeps an empty line",
    "centre": "the line within it is centred",
    "right": "the line within it is set at the right",
    "column": "what follows begins that many pixels from the left",
    "row": "what follows begins a line, that many pixels from the top",
}


def name_of_code(code: str) -> str:
    """Such as "size", for both [size 200] and [/size]."""
    return code.strip("[/]").partition(" ")[0]


def meaning_of_code(code: str) -> str:
    """Words that can follow a colon."""
    return _MEANINGS[name_of_code(code)]
