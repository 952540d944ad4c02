"""Blocks of cells as a spreadsheet's clipboard holds them, and what typing or pasting one does."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from editor.formats.tables.cells import Cells, can_be_empty
from editor.formats.tables.columns import NAME, Column
from editor.formats.tables.guard import guarded, unguarded
from engine.model.ids import Named
from engine.model.project import Project
from engine.storage.errors import explain


def _as_data(cell: str) -> str:
    return cell if re.fullmatch(r"-[\d.]+", cell) else guarded(cell)


def block_text(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(_as_data, row) for row in rows)
    return text.getvalue()


def pasted_rows(text: str) -> list[list[str]]:
    """Raises ValueError."""
    try:
        rows = list(csv.reader(io.StringIO(text.rstrip("\r\n"), newline=""), "excel-tab"))
    except csv.Error:
        raise ValueError("the clipboard holds no table") from None
    return [[unguarded(cell) for cell in row] for row in rows]


def with_cells(project: Project, entries: Iterable[tuple[Named, Column, str]]) -> Project:
    """All of them or none: raises ValueError, which names the record, the column and the cause."""
    cells, changed = Cells(project), dict[str, Named]()
    for original, column, text in entries:
        record, text = changed.get(original.id, original), text.strip()
        applies = column.applies_to(record)
        if text == cells.text(column.shape, column.value_in(record)).strip() or not (text or applies):
            continue
        try:
            if not applies:
                raise ValueError("it has no use for this column")
            if not text and (column.path == NAME or not can_be_empty(column.shape)):
                raise ValueError("it cannot be empty")
            value = cells.value(column.shape, text)
            if value != column.value_in(record):
                changed[record.id] = column.put(record, value)
        except ValueError as error:
            raise ValueError(f"{original.label}, {column.title}: {explain(error)[1]}") from None
    return project.put(*changed.values())
