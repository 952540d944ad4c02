"""Tables as an .xlsx workbook, in which numbers are numbers and all else is text."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from editor.formats.report import Report
from editor.formats.shipping.archives import unzipped, zipped
from editor.formats.tables import WORKBOOK_SUFFIX
from editor.formats.tables.columns import TABULAR, columns_of, table_name
from editor.formats.tables.escaping import guarded, unguarded
from editor.formats.tables.write import table_rows
from engine.model.fields import Kind
from engine.model.project import Project
from engine.storage.errors import FileError

_AS_TEXT = "@"
_LONGEST_CELL, _WIDEST_COLUMN = 32_767, 50  # characters
_NEEDS_ESCAPE = re.compile(r"[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def workbook_files(project: Project, report: Report) -> Iterator[tuple[str, bytes]]:
    yield f"tables{WORKBOOK_SUFFIX}", workbook(project, sorted(TABULAR, key=table_name))


def workbook(project: Project, kinds: Iterable[Kind]) -> bytes:
    """A sheet for each. The same tables always give the same bytes. Raises FileError."""
    tables = {kind: list(table_rows(project, kind)) for kind in kinds}
    for kind, rows in tables.items():
        for row in rows:
            if long := next((column for column, text in row if len(_escaped(text)) > _LONGEST_CELL), None):
                cause = f"a workbook's cell holds {_LONGEST_CELL:,} characters at most"
                record = f"The {kind.noun} “{row[0][1]}”"
                raise FileError(record, f"{cause}; shorten it, or use CSV", long.title)
    book = Workbook(write_only=True)
    book.properties.creator = "Tilewright"
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    for kind, rows in tables.items():
        sheet = book.create_sheet(table_name(kind).replace("_", " ").capitalize())
        _lay_out(sheet, kind, [[text for _, text in row] for row in rows])
        for row in rows:
            sheet.append([_number(text) if column.is_number else _text(sheet, text) for column, text in row])
    content = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(content, "w")).save()  # Workbook.save would put in the time
    return zipped(unzipped(content.getvalue()))


def _lay_out(sheet: Any, kind: Kind, rows: list[list[str]]) -> None:
    """The header and the names stay in view. What is typed into a new row of a text column stays text."""
    sheet.freeze_panes = "B2"
    header = []
    for index, column in enumerate(columns_of(kind)):
        layout = sheet.column_dimensions[get_column_letter(index + 1)]
        layout.width = min(_WIDEST_COLUMN, max([len(column.title), *(len(row[index]) for row in rows)])) + 3
        if not column.is_number:
            layout.number_format = _AS_TEXT
        header.append(cell := _text(sheet, column.title))
        cell.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(header)


def _number(text: str) -> float | None:
    return float(text) if text else None


def _text(sheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(sheet, _escaped(text) or None)
    cell.number_format = _AS_TEXT
    if text:
        cell.data_type = "s"  # openpyxl takes “=1” for a formula and “#N/A” for an error
    return cell


def _escaped(text: str) -> str:
    if unguarded(text) != text:  # an apostrophe of its own, which the import must not take off
        text = guarded(text)
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
