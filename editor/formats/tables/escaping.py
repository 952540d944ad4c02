"""Keeps a spreadsheet from taking text for a formula, number or date, by an apostrophe before it.

The import takes that off again, also from a CSV file that was saved as a workbook.
"""

import re

# A spreadsheet that splits at semicolons or tabs starts a cell there too, whatever the quotes say.
_CELL_START = r"(?<![^;\t\r\n])"
_FORMULA = r"""(?=['"\s\0]*[=+\-@＝＋－＠])"""
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_SIGN = r"[\d .,:/()%$€£¥+\-]"
# A short whole number comes back as it went.
_VALUE = re.compile(
    rf"'*(?!(0|[1-9]\d{{0,10}})\Z)(true|false|(?=\D*\d){_SIGN}*+(({_MONTH}|e|am|pm){_SIGN}*+)?)",
    re.IGNORECASE,
)


def guarded(text: str) -> str:
    return f"'{text}" if _VALUE.fullmatch(text) else re.sub(_CELL_START + _FORMULA, "'", text)


def unguarded(text: str) -> str:
    if text.startswith("'") and _VALUE.fullmatch(text[1:]):
        return text[1:]
    return re.sub(f"{_CELL_START}'{_FORMULA}", "", text)
