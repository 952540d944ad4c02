"""Finds the tables in a file as a spreadsheet saved it: their headers, their columns and their rows."""

import difflib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from editor.formats.encodings import WESTERN, decoded
from editor.formats.importing.files import read_bytes
from editor.formats.report import Report
from editor.formats.tables.columns import ID, NAME, TABULAR, Column, columns_by_heading, table_name, word_key
from editor.formats.tables.raw_sheets import Cell, CellRow, RawSheet, texts_of
from editor.formats.tables.read_csv import SEPARATORS, csv_grid
from engine.model.fields import Kind
from engine.storage.errors import FileError

_HEADER_WITHIN = 50  # rows
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NO_HEADER = "no row is a header with a column “Name” or “Id”; export a table to see one"


class SheetRow(NamedTuple):
    number: int  # as the spreadsheet counts
    cells: dict[Column, Cell]

    def get(self, path: tuple[str, ...]) -> str:
        return next((cell.text for column, cell in self.cells.items() if column.path == path), "")


class TableSheet(NamedTuple):
    file: Path
    title: str  # in a workbook
    kind: Kind
    columns: list[Column]
    rows: list[SheetRow]
    unicode: bool  # otherwise it may have been saved with “?” for letters that its code page lacks

    def place(self, number: int, column: Column | None = None) -> str:
        return _place(self.title, number) + (f", column “{column.title}”" if column else "")

    def fault(self, cause: str, row: SheetRow, column: Column | None = None) -> FileError:
        return FileError(self.file, cause, self.place(row.number, column))


class _Header(NamedTuple):
    known: int  # columns
    named_so: bool  # the sheet or file is named after the table
    kind: Kind
    separator: str
    number: int


def read_sheets(
    file: Path, report: Report, kind: Kind | None = None, code_page: str | None = None
) -> list[TableSheet]:
    """A header tells which table it is of; failing that `kind`, or the name of the sheet or file.

    What is left out is noted in the report. Raises FileError.
    """
    content = read_bytes(file)
    if content.startswith(_OLD_OFFICE):
        cause = "this workbook is of an old kind or has a password; save it as .xlsx, without one"
        raise FileError(file, cause)
    if content.startswith(_ZIP):
        return _workbook_sheets(file, content, report, kind)
    reading = decoded(file, content, code_page)
    if reading.encoding == WESTERN and not code_page:
        sample = " ".join(reading.words[:3])
        report.note(file, f"It is not in UTF-8, and was read as Western European: “{sample}”.")
    grids = [csv_grid(file, reading.text, separator, _HEADER_WITHIN) for separator in SEPARATORS]
    headers = [header for grid in grids for header in _headers(grid, file.stem, kind)]
    if not headers:
        raise FileError(file, _NO_HEADER)
    header = _best(file, "", headers, kind)
    return [_sheet(file, csv_grid(file, reading.text, header.separator), header, report, reading.is_unicode)]


def _workbook_sheets(file: Path, content: bytes, report: Report, kind: Kind | None) -> list[TableSheet]:
    from editor.formats.tables.read_workbook import workbook_grids  # openpyxl is slow to load

    grids, sheets = [grid for grid in workbook_grids(file, content, report) if grid.rows], []
    for grid in grids:
        named = any(table_name(each) in _name_key(grid.title) for each in TABULAR)
        wanted = kind if len(grids) == 1 else None
        name = grid.title if named or len(grids) > 1 else file.stem
        if headers := list(_headers(grid, name, wanted)):
            sheets.append(_sheet(file, grid, _best(file, grid.title, headers, wanted), report, True))
        elif _name_key(grid.title) in map(table_name, TABULAR):
            raise FileError(file, _NO_HEADER, f"sheet “{grid.title}”")
        else:
            report.note(file, f"The sheet “{grid.title}” has no column “Name” or “Id”, and is left out.")
    if not sheets:
        raise FileError(file, _NO_HEADER)
    return sheets


def _name_key(name: str) -> str:
    return "_".join(map(word_key, name.replace("_", " ").split()))


def _place(title: str, number: int) -> str:
    return f"sheet “{title}”, row {number}" if title else f"row {number}"


def _headers(grid: RawSheet, name: str, wanted: Kind | None) -> Iterator[_Header]:
    """Each way to take one of the first rows for the header of a table."""
    for number, row in islice(grid.rows.items(), _HEADER_WITHIN):
        keys = set(map(word_key, texts_of(row)))
        for kind in filter(None, (wanted, *TABULAR)):
            known = {column.path for key, column in columns_by_heading(kind).items() if key in keys}
            if known & {ID, NAME}:
                named_so = kind is wanted if wanted else word_key(table_name(kind)) in word_key(name)
                yield _Header(len(known), named_so, kind, grid.separator, number)


def _best(file: Path, title: str, headers: list[_Header], wanted: Kind | None) -> _Header:
    """The one with the most columns."""
    best = max(headers, key=lambda header: header[:2])
    if wanted and best.kind is not wanted:
        cause = f"its columns are those of {table_name(best.kind)}, not of {table_name(wanted)}"
        raise FileError(file, cause, _place(title, best.number))
    rivals = sorted({table_name(header.kind) for header in headers if header[:2] == best[:2]})
    if len(rivals) > 1:
        what, example = ("sheet", rivals[0]) if title else ("file", f"{rivals[0]}.csv")
        cause = f"its columns fit {', '.join(rivals)}; name the {what} after its table, such as {example}"
        raise FileError(file, cause, _place(title, best.number))
    return best


def _sheet(file: Path, grid: RawSheet, header: _Header, report: Report, unicode: bool) -> TableSheet:
    headings = texts_of(grid.rows[header.number])
    columns = _columns(file, _place(grid.title, header.number), headings, header.kind, report)
    sheet = TableSheet(file, grid.title, header.kind, list(filter(None, columns)), [], unicode)
    unheaded = []
    for number, cells in grid.rows.items():
        texts = texts_of(cells)
        if number <= header.number or list(filter(None, texts)) == list(filter(None, headings)):
            continue
        if grid.separator and any(texts[len(columns) :]):
            cause = f"it has more cells than the header; put quotes round any that holds “{grid.separator}”"
            raise FileError(file, cause, sheet.place(number))
        if any(text and not "".join(headings[index : index + 1]) for index, text in enumerate(texts)):
            unheaded.append(number)
        if row := _row(number, columns, cells, whole=not grid.separator):
            sheet.rows.append(row)
    if unheaded:
        report.note(file, f"Cells under no heading are left out, the first in {sheet.place(unheaded[0])}.")
    return sheet


def _row(number: int, columns: list[Column | None], cells: CellRow, whole: bool) -> SheetRow | None:
    """A workbook's row is `whole`: its last cells are empty, where a short row of a CSV file lacks them."""
    if whole:
        cells = [*cells, *[Cell("")] * (len(columns) - len(cells))]
    given = {column: cell for column, cell in zip(columns, cells, strict=False) if column and cell}
    return SheetRow(number, given) if any(cell.text for cell in given.values()) else None


def _columns(file: Path, place: str, headings: list[str], kind: Kind, report: Report) -> list[Column | None]:
    """None for a heading that is not known. One that looks like a slip of the keyboard is refused."""
    by_heading = columns_by_heading(kind)
    columns = [by_heading.get(word_key(heading)) for heading in headings]
    if twice := next((column for column in columns if column and columns.count(column) > 1), None):
        raise FileError(file, f"the column “{twice.title}” is there twice", place)
    absent = [key for key, column in by_heading.items() if column not in columns]
    for heading, column in zip(headings, columns, strict=True):
        if column or not heading:
            continue
        as_long = [key for key in absent if abs(len(key) - len(word_key(heading))) <= 1]
        if likely := difflib.get_close_matches(word_key(heading), as_long, 1, cutoff=0.8):
            advice = f"did you mean “{by_heading[likely[0]].title}”? If not, give it a heading less like that"
            raise FileError(file, f"the column “{heading}” is not known; {advice}", place)
        report.note(file, f"The column “{heading}” is not known, and is left out.")
    return columns
