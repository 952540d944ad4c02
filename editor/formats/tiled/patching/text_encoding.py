"""A file's text, and the way back to bytes in the encoding that it had."""

import codecs
import json
import re
from typing import NamedTuple

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_DECLARED = re.compile(rb"""<\?xml[^>]*encoding=["']([\w-]+)""")


class TextEncoding(NamedTuple):
    mark: bytes
    name: str

    @staticmethod
    def of(content: bytes) -> "TextEncoding":
        """Of XML or JSON that has been read before."""
        mark = next(filter(content.startswith, _MARKS), b"")
        declared = _DECLARED.match(content, len(mark))
        if declared and not declared[1].lower().startswith(b"utf"):
            return TextEncoding(mark, declared[1].decode())
        return TextEncoding(mark, _MARKS.get(mark) or json.detect_encoding(content))

    def decode(self, content: bytes) -> str:
        return content[len(self.mark) :].decode(self.name, "surrogatepass")

    def encode(self, text: str) -> bytes:
        """Only XML can be in an encoding that lacks some letters, and it has numbers for those."""
        errors = "surrogatepass" if self.name.startswith("utf") else "xmlcharrefreplace"
        return self.mark + text.encode(self.name, errors)
