"""Rows of cells as a file holds them, before anything is known of their columns."""

import unicodedata
from typing import NamedTuple


class Cell(NamedTuple):
    text: str
    typed: bool = False  # a workbook holds it as a number, so the text has a decimal point
    fault: str = ""  # why it cannot be used


# A cell that a row lacks, as under a merged one, is None. It says nothing, unlike an empty one.
CellRow = list[Cell | None]


class RawSheet(NamedTuple):
    title: str  # of a workbook's sheet
    rows: dict[int, CellRow]  # by number, as the spreadsheet counts; empty ones are left out
    separator: str = ""  # of a CSV file


def tidy(text: str) -> str:
    """With one spelling of accents and line ends, and without spaces around it."""
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").strip()


def texts_of(row: CellRow) -> list[str]:
    return [cell.text if cell else "" for cell in row]
