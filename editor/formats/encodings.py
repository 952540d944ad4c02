"""Turns a text file's bytes into text, or refuses them.

Nothing in a file says which code page it is in, and on a word or two any detector errs: the bytes of “Meč”
are also those of “Meè”. So only Unicode, and Western text that is clearly that, are taken without asking.
"""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from engine.storage.errors import FileError

WESTERN = "cp1252"
CODE_PAGES = {
    WESTERN: "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Western, Macintosh",
    "cp850": "Western, MS-DOS",
    "utf-8": "Unicode",
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OTHER_LATIN = ("cp1250", "cp1254", "cp1257")
# A short word in a Chinese or Korean code page may pass for UTF-8, of letters that no language is written in.
_EVERYDAY_LETTER = re.compile(r"[^\0-\x7f\u0220-\u0258\u025a-\u02ff\u0460-\u052f\u0700-\u07ff]")
_LEAD = 1.15  # how much likelier than any of those the Western reading must be
_NOT_WESTERN = re.compile(
    r"""
    # a rare sign, which is a letter in other code pages
    [^\0-\x7fÀ-ÏÑ-ÖØ-ÜßŒà-ïñ-öø-üœ‘’“”„«»–—…¿¡°×€£\xa0]
    # a capital inside a word, or a run of accents
    | [a-zß-ü][À-ÜŒ] | [à-ü][A-Z] | [À-ü]{3} | \b[À-ü]{2}\b
    # a sign that is part of a word
    | [£°€][^\W\d] | [^\W\d][£¿¡„—] | \w[‘“«»–…][a-z] | ”\w | „[^“”\n]*\n | [Â-Å]\xa0
    # in a text without accents, an apostrophe that is not English
    | \A(?=[^À-ü]*+\Z)[^À-ü]*[^s]’(?!(s|t|d|m|ve|ll|re)\b)
    # an accent where these languages have none
    | (?i: õ(?!e) | ã(?![oes]) | œ(?![ui]) | ç(?![aouãõàâé]) | â(?![bcfglmnpt]) | î(?![clmnt])
         | (?<![aeiou])[ëï] | \bê[^t] | \b[èò]\w | (ei|ie|ro)á )
    """,
    re.VERBOSE,
)


class DecodedText(NamedTuple):
    encoding: str
    text: str

    @property
    def is_unicode(self) -> bool:
        """Whether the file could have held any letter."""
        return self.encoding.startswith("utf")

    @property
    def words(self) -> list[str]:
        """The first of those that are not plain ASCII."""
        found = (word[0][:30] for word in re.finditer(r'[^ \t\r\n,;|"]+', self.text) if not word[0].isascii())
        return list(dict.fromkeys(islice(found, 2000)))


class CodePageError(FileError):
    """The file is in some code page. `samples` show it in each that fits, the likeliest first."""

    def __init__(self, file: Path, readings: list[DecodedText]) -> None:
        words = {reading.encoding: reading.words for reading in readings}
        shared = Counter(word for each in words.values() for word in each)
        # The words that tell a reading from the others.
        self.samples = {name: " ".join(sorted(w, key=shared.__getitem__)[:3]) for name, w in words.items()}
        offered = [name for place, name in enumerate(self.samples) if place < 3 or name == WESTERN]
        choices = [f"--encoding {name} for “{self.samples[name]}”" for name in offered]
        cause = "it is not in UTF-8, and its letters can be read in more than one way"
        super().__init__(file, f"{cause}. Save it as .xlsx or “CSV UTF-8”, or add {' or '.join(choices)}")


def decoded(file: Path, content: bytes, code_page: str | None = None) -> DecodedText:
    """`code_page` is for a file that is not Unicode. Raises FileError, or CodePageError if it is needed."""
    import chardet

    found = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        compat_names=False,
        include_encodings=(*_UNICODE, *CODE_PAGES),
    )
    scores = {each["encoding"] or "": each["confidence"] for each in found}
    best = next(iter(scores))
    if not best or (b"\0" in content and not best.startswith(("utf-16", "utf-32"))):
        raise FileError(file, "this is not text")
    if best in _UNICODE:
        reading = _read(file, content, best)
        if best != "utf-8" or reading.text.isascii() or _EVERYDAY_LETTER.search(reading.text):
            return reading
    if code_page:
        return _read(file, content, code_page)
    _refuse_damaged_utf8(file, content)
    return _western(file, content, scores)


def _read(file: Path, content: bytes, encoding: str) -> DecodedText:
    try:
        return DecodedText(encoding, content.decode(encoding))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"a character in it is not {encoding.removesuffix('-sig').upper()}"
        advice = "check that line, and save the file as UTF-8"
        raise FileError(file, f"{cause}; {advice}", f"line {line}") from None


def _refuse_damaged_utf8(file: Path, content: bytes) -> None:
    """A code page would take the stray byte, and garble all the other letters."""
    text = content.decode("utf-8", "replace")
    stray = text.count("\ufffd")
    if 0 < stray <= len(re.findall(r"[^\0-\x7f\ufffd]", text)):
        _read(file, content, "utf-8")


def _western(file: Path, content: bytes, scores: dict[str, float]) -> DecodedText:
    """Raises CodePageError unless it is clearly that."""
    texts = {}
    for encoding in CODE_PAGES:
        with suppress(UnicodeError):
            texts[encoding] = content.decode(encoding)
    western = texts.get(WESTERN)
    rival = max((scores.get(other, 0) for other in _OTHER_LATIN if texts.get(other) != western), default=0)
    is_sound = western and not _NOT_WESTERN.search(western)
    if western and is_sound and scores.get(WESTERN, 0) > rival * _LEAD:
        return DecodedText(WESTERN, western)
    unlikely = {"mac-roman", "cp850"} if is_sound else {"mac-roman", "cp850", WESTERN}
    readings: dict[str, DecodedText] = {}
    for encoding, text in texts.items():
        readings.setdefault(text, DecodedText(encoding, text))
    odds = {name: scores.get(name, 0) / (1.5 if name in unlikely else 1) for name in texts}
    raise CodePageError(file, sorted(readings.values(), key=lambda reading: -odds[reading.encoding]))
