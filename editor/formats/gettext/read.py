"""Reads a translator's PO file."""

import re
from pathlib import Path
from typing import NamedTuple

import polib

from editor.formats.encodings import decoded
from editor.formats.importing.files import read_bytes
from engine.storage.errors import FileError

_UNCLOSED = re.compile(r'\s*(msg\S+\s+(?![\s"]|$)|(msg\S+\s+)?"(?!(?:[^\\]|\\.)*"\s*$))')
_COMPILED = (b"\xde\x12\x04\x95", b"\x95\x04\x12\xde")
_CODE = re.compile(r"([a-z]{2,3})(?:[_-]([a-z]{2}))?", re.IGNORECASE)


class Catalogue(NamedTuple):
    file: Path
    header: dict[str, str]
    entries: list[polib.POEntry]  # but for obsolete ones

    @property
    def code(self) -> str:
        """From the header, or from a name such as pt_BR.po. It is spelt as gettext spells it."""
        from_name = self.file.stem if re.fullmatch(r"[a-z]{2,3}([_-][A-Za-z]{2,4})?", self.file.stem) else ""
        code = (self.header.get("Language") or from_name)[:20]
        if found := _CODE.fullmatch(code):
            return f"{found[1].lower()}_{found[2].upper()}" if found[2] else found[1].lower()
        return code


def read_catalogue(file: Path) -> Catalogue:
    """Raises FileError."""
    content = read_bytes(file)
    if content.startswith(_COMPILED):
        raise FileError(file, "this is a compiled .mo file; import the .po file that it was made from")
    encoding, text = decoded(file, content, polib.detect_encoding(str(file)))
    # polib would drop such a line's last letter and carry on.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if _UNCLOSED.match(line):
            raise FileError(file, 'its text does not stand between two quotation marks (")', f"line {number}")
    try:
        parsed = polib.pofile(str(file), encoding=encoding)
    except OSError as error:
        found = re.search(r"\(line (\d+)\)(: .*)?$", str(error))
        if not found:
            raise FileError.from_os(file, error) from None
        cause = f"this is not how a PO file is written{found[2] or ''}"
        raise FileError(file, cause, f"line {found[1]}") from None
    entries = [entry for entry in parsed if not entry.obsolete]
    if not any(text.strip() for entry in entries for text in (entry.msgstr, *entry.msgstr_plural.values())):
        raise FileError(file, "no line in it is translated")
    return Catalogue(file, parsed.metadata, entries)
