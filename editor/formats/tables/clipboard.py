"""Blocks of cells as a spreadsheet's clipboard holds them, and what typing or pasting one does."""

import re
from collections.abc import Iterable, Sequence

from editor.formats.tables.cells import Cells, can_be_empty
from editor.formats.tables.columns import NAME, Column
from editor.formats.tables.escaping import guarded, unguarded
from editor.formats.tables.numbers import decimal_mark
from editor.formats.tables.raw_sheets import tidy
from engine.model.enemy_numbers import with_pages_following
from engine.model.ids import Named
from engine.model.project import Project
from engine.storage.errors import explain

# Spreadsheets put quotes round a cell that holds a tab or a line break, and leave other quotes as they are.
_CELL = re.compile(r'(?:"(?=[^"\t\n]*+(?:""|[\t\n]))((?:[^"]|"")*+)"|([^\t\n]*))(\t|\n|\Z)')


def block_text(columns: Sequence[Column], rows: Iterable[Sequence[str]]) -> str:
    """Text stays text when a spreadsheet pastes this."""
    return "".join("\t".join(map(_written, columns, row)) + "\n" for row in rows)


def _written(column: Column, text: str) -> str:
    text = text if column.is_number else guarded(tidy(text))
    return '"' + text.replace('"', '""') + '"' if re.search(r'\A"|[\t\n]', text) else text


def pasted_rows(text: str) -> list[list[str]]:
    """Empty lines at the end do not count."""
    rows: list[list[str]] = [[]]
    text = re.sub(r"\r\n?", "\n", text).rstrip("\n")
    for quoted, plain, end in _CELL.findall(text):
        rows[-1].append(unguarded(quoted.replace('""', '"') or plain))
        if not end:
            break
        if end == "\n":
            rows.append([])
    return rows if text else []


def with_cells(project: Project, entries: Sequence[tuple[Named, Column, str]]) -> Project:
    """All of them or none: raises ValueError, which names the record, the column and the cause."""
    cells, changed = Cells(project), dict[str, Named]()
    mark = decimal_mark((c.shape, text.strip(), f"{record.label}, {c.title}") for record, c, text in entries)
    # Numbers come last, as a pasted Kind decides which of them apply.
    for original, column, text in sorted(entries, key=lambda entry: entry[1].is_number):
        record, text = changed.get(original.id, original), tidy(text)
        applies = column.applies_to(record)
        if text == tidy(cells.text_in(column, record)) or not (text or applies):
            continue
        try:
            if not applies:
                raise ValueError("it has no use for this column")
            if not text and (column.path == NAME or not can_be_empty(column.shape)):
                raise ValueError("it cannot be empty")
            value = cells.value(column.shape, text, mark)
            if value != column.value_in(record):
                changed[record.id] = with_pages_following(record, column.put(record, value))
        except ValueError as error:
            raise ValueError(f"{original.label}, {column.title}: {explain(error)[1]}") from None
    return project.put(*changed.values())
