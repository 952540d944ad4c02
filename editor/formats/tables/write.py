"""A table's cells for a spreadsheet, and those as CSV."""

import csv
import io
from collections.abc import Iterator

from editor.document.edits.record_edits import by_name
from editor.formats.tables.cells import Cells
from editor.formats.tables.columns import Column, columns_of
from editor.formats.tables.escaping import guarded
from editor.formats.tables.raw_sheets import tidy
from engine.model.fields import Kind
from engine.model.project import Project


def table_rows(project: Project, kind: Kind) -> Iterator[list[tuple[Column, str]]]:
    """By name, without the header. A cell that does not apply is empty."""
    columns, cells = columns_of(kind), Cells(project)
    for record in sorted(project.all_of(kind).values(), key=by_name):
        yield [(column, tidy(cells.shown(column, record))) for column in columns]


def table_csv(project: Project, kind: Kind) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles accents."""
    content = io.StringIO()
    writer = csv.writer(content)
    writer.writerow(column.title for column in columns_of(kind))
    for row in table_rows(project, kind):
        writer.writerow(text if column.is_number else guarded(text) for column, text in row)
    return content.getvalue().encode("utf-8-sig")
