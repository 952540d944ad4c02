"""A table as CSV."""

import csv
import io

from editor.document.edits.record_edits import by_name
from editor.formats.tables.cells import Cells
from editor.formats.tables.columns import Column, columns_of
from editor.formats.tables.guard import guarded
from editor.formats.tables.sheets import tidy
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.model.project import Project


def table_csv(project: Project, kind: Kind) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles accents."""
    columns, cells, text = columns_of(kind), Cells(project), io.StringIO()

    def cell(record: Named, column: Column) -> str:
        shown = cells.text(column.shape, column.value_in(record)) if column.applies_to(record) else ""
        return shown if column.shape.base in (int, float) else guarded(tidy(shown))

    writer = csv.writer(text)
    writer.writerow(column.title for column in columns)
    for record in sorted(project.all_of(kind).values(), key=by_name):
        writer.writerow(cell(record, column) for column in columns)
    return text.getvalue().encode("utf-8-sig")
