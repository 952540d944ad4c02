"""Which of a game's Return to Title Screen and Game Over commands stand where it is won."""

import re
from collections.abc import Iterator, Sequence

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.places import ScriptPlace

GAME_OVER, TO_TITLE = 353, 354
_TEXT, _EXIT, _SCROLLING_TEXT, _MOVIE = 101, 115, 105, 261
_WORDS = (401, 405)
_CHOSEN, _BATTLE_NOT_WON = (402, 403), (602, 603)
_FEWEST_MESSAGES = 3  # between a choice and the title, for that to be more than a way to quit
_LAST_LINES = 6
_FAREWELL = re.compile(
    r"\bthe end\b\W*$|\bthanks? (you )?for playing|\bto be continued|\bend of (the )?(demo|game|chapter)"
    r"|^\W*(fin|fim|ende|fine|credits|おわり|完)\W*$|gracias por jugar|obrigad. por jogar|merci d.avoir jou",
    re.IGNORECASE,
)
_DEFEAT = re.compile(r"\bgame over\b|\byou (have )?(died|lost|lose|failed|are dead)\b|\btry again\b", re.I)


class FoundEndings:
    """For the report. Get it from `conversion.shared`."""

    def __init__(self, conversion: Conversion) -> None:
        self.places: dict[ScriptPlace, None] = {}


def _way_back(lines: Sequence[ListLine], last: ListLine) -> Iterator[tuple[ListLine, bool]]:
    """The lines that surely run before it, last first, each with whether it opens a branch around it."""
    indent = last.indent
    for line in (each for each in reversed(lines) if each.at < last.at):
        if line.indent <= indent:
            yield line, line.indent < indent
            indent = line.indent


def is_an_ending(lines: Sequence[ListLine], last: ListLine) -> bool:
    """Either command is one after credits, a movie or a farewell.

    So is a return to the title, unless it follows a defeat or is the answer to a question such as “Quit?”.
    """
    told: list[ListLine] = []  # since the last choice
    is_chosen = False
    for line, opens in _way_back(lines, last):
        is_defeated = opens and line.code in _BATTLE_NOT_WON and not is_chosen
        if line.code == _EXIT or (is_defeated and not _has_a_farewell(told)):
            return False
        is_chosen |= opens and line.code in _CHOSEN
        if not is_chosen:
            told.append(line)
    if _has_a_farewell(told):
        return True
    if any(map(_DEFEAT.search, _last_words(told))):
        return False
    codes = [line.code for line in told]
    if _SCROLLING_TEXT in codes or _MOVIE in codes:
        return True
    is_a_scene = codes.count(_TEXT) >= _FEWEST_MESSAGES
    return last.code == TO_TITLE and (is_a_scene or not is_chosen)


def _last_words(told: list[ListLine]) -> list[str]:
    texts = (str(line.raw(0) or "").strip() for line in told if line.code in _WORDS)
    return [re.sub(r"\\\w+\[\w*\]|\\\W", "", text) for text in texts if text][:_LAST_LINES]


def _has_a_farewell(told: list[ListLine]) -> bool:
    return any(map(_FAREWELL.search, _last_words(told)))
