"""The cells of an .xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple

from editor.formats.report import Report
from editor.formats.tables.escaping import unguarded
from editor.formats.tables.raw_sheets import Cell, CellRow, RawSheet, tidy
from engine.storage.errors import FileError, LimitError

_MOST_UNPACKED_BYTES = 256 << 20
_LAST_ROW = 1 << 20  # of any spreadsheet
_EMPTY = Cell("")
_ESCAPE = re.compile("_x(005F|00[01][0-9A-F]|FFF[EF])_", re.IGNORECASE)
# Reading row by row, openpyxl tells neither of these.
_MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s[^<>]*ref=[\"']([A-Z]+\d+):([A-Z]+\d+)")
_FORMULA = re.compile(rb"<(\w+:)?f[\s>]")


def workbook_grids(file: Path, content: bytes, report: Report) -> list[RawSheet]:
    """One for each sheet that is not hidden. Formulas give their results. Raises FileError."""
    try:
        _require_workbook(file, content)
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that openpyxl drops
            return list(_grids(file, content, report))
    except FileError:
        raise
    except Exception:  # openpyxl passes on whatever damage makes its parsers raise
        cause = "this workbook is damaged; open it in the spreadsheet and save it again"
        raise FileError(file, cause) from None


def _require_workbook(file: Path, content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if not any(re.fullmatch(r"xl/workbook\w*\.xml", name) for name in archive.namelist()):
            raise FileError(file, "this is no .xlsx workbook; in the spreadsheet, save it as one")
        if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise LimitError(file, f"it unpacks to more than the limit of {_MOST_UNPACKED_BYTES >> 20} MiB")


def _grids(file: Path, content: bytes, report: Report) -> Iterator[RawSheet]:
    results: Any = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    formulas: Any = None
    for sheet in results.worksheets:
        if sheet.sheet_state != "visible":
            report.note(file, f"The sheet “{sheet.title}” is hidden, and is left out.")
            continue
        with sheet._get_source() as stream:
            source = stream.read()
        rows = {number: [_cell(cell) for cell in cells] for number, cells in _rows(sheet)}
        if _FORMULA.search(source):
            formulas = formulas or load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
            _mark_missing_results(rows, formulas[sheet.title])
        grid = RawSheet(sheet.title, {n: [cell or _EMPTY for cell in row] for n, row in rows.items()})
        for corners in _MERGED.findall(source):
            _merge(grid, *(coordinate_to_tuple(corner.decode()) for corner in corners))
        yield grid._replace(rows={n: row for n, row in grid.rows.items() if any(c and c.text for c in row)})


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs state a smaller size than the sheet has
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > _LAST_ROW:
            raise ValueError
        if cells:
            yield number, cells


def _cell(cell: Any) -> Cell | None:
    """None if it has no value, which is not so of a formula that gives an empty text."""
    value = cell.value
    if value is None:
        return _EMPTY if cell.data_type == "str" else None
    if cell.data_type == "e":
        return Cell(str(value), fault=f"the cell holds the spreadsheet's error {value}")
    if isinstance(value, str):
        text = tidy(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), value))
        return Cell(unguarded(text))  # it may have begun as an exported CSV file
    if isinstance(value, bool):
        return Cell(str(value).upper())
    if not isinstance(value, int | float):
        advice = "format the cell as text or as a number, and type it again"
        return Cell(str(value), fault=f"the spreadsheet has made a date or a time of it; {advice}")
    shown_as = re.sub(r'"[^"]*"|\\.', "", cell.number_format)
    if "%" in shown_as:
        return Cell(f"{value * 100:.15g}%", typed=True)
    zeros = len(shown_as) if re.fullmatch("0+", shown_as) else 0
    return Cell(f"{value:.15g}".zfill(zeros), typed=True)


def _mark_missing_results(rows: dict[int, CellRow], formulas: Any) -> None:
    """A program that only writes workbooks leaves it to the spreadsheet to work them out."""
    fault = "its formula has no result yet; open the workbook in a spreadsheet and save it"
    for number, cells in _rows(formulas):
        for index, cell in enumerate(cells):
            if cell.data_type == "f" and rows[number][index] is None:
                rows[number][index] = Cell("=", fault=fault)


def _merge(grid: RawSheet, first: tuple[int, int], last: tuple[int, int]) -> None:
    """Each row of merged cells has their value in its first column, and lacks the others."""
    (top, left), (bottom, right) = first, last
    value = next(iter(grid.rows.get(top, [])[left - 1 :]), _EMPTY)
    for number in range(top, min(bottom, next(reversed(grid.rows), 0)) + 1):
        row = grid.rows.get(number, [])
        if number == top or any(cell and cell.text for cell in row):
            row += [_EMPTY] * (right - len(row))
            row[left - 1 : right] = [value, *[None] * (right - left)]
