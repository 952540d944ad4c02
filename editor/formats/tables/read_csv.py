"""The cells of a CSV file."""

import csv
import io
from itertools import islice
from pathlib import Path

from editor.formats.tables.escaping import unguarded
from editor.formats.tables.raw_sheets import Cell, RawSheet, tidy
from engine.storage.errors import FileError

SEPARATORS = ",;\t|"


def csv_grid(file: Path, text: str, separator: str, first_rows: int | None = None) -> RawSheet:
    """Raises FileError for bad quotes, unless only the `first_rows` are wanted, to try the separator."""
    lines = io.StringIO(text, "")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=not first_rows)
    grid, number = RawSheet("", {}, separator), 0
    try:
        for number, cells in enumerate(islice(reader, first_rows), 1):
            texts = [cell and unguarded(tidy(cell)).strip() for cell in cells]
            if any(texts):
                grid.rows[number] = list(map(Cell, texts))
    except csv.Error:
        if not first_rows:
            cause = 'a cell that opens with a quotation mark (") does not close with one'
            raise FileError(file, cause, f"row {number + 1}") from None
    return grid
