"""What some sheets would change in a project. With anything wrong in them, nothing changes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from editor.formats.report import Report
from editor.formats.tables.cells import Cells, can_be_empty, name_key
from editor.formats.tables.columns import ID, NAME, Column, columns_of
from editor.formats.tables.matching import matched_rows, refuse_lost_letters
from editor.formats.tables.numbers import POINT, decimal_mark
from editor.formats.tables.raw_sheets import Cell, tidy
from editor.formats.tables.sheets import SheetRow, TableSheet, read_sheets
from engine.model.enemy_numbers import with_pages_following
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.model.project import Project
from engine.storage.errors import FileError, explain


class Difference(NamedTuple):
    column: str
    old: str
    new: str


class RowOutcome(NamedTuple):
    """Of one row. The differences of an added record are from a new one's usual values."""

    kind: Kind
    record: Named
    added: bool
    differences: tuple[Difference, ...]


@dataclass
class Changes:
    project: Project
    report: Report = field(default_factory=Report)
    added: list[RowOutcome] = field(default_factory=list)
    changed: list[RowOutcome] = field(default_factory=list)
    unchanged: list[RowOutcome] = field(default_factory=list)

    def summary(self) -> str:
        return f"{len(self.added)} added, {len(self.changed)} changed, {len(self.unchanged)} unchanged"


class _Match(NamedTuple):
    sheet: TableSheet
    row: SheetRow
    record: Named


def table_changes(
    project: Project,
    files: Sequence[Path],
    kind: Kind | None = None,
    code_pages: Mapping[Path, str] | None = None,
) -> Changes:
    """The files count as one, so a row may name what a row of another adds."""
    report, grown = Report(), project
    matches: list[_Match] = []
    marks: dict[Path, str | None] = {}
    for file in dict.fromkeys(files):
        try:
            found = []
            for sheet in read_sheets(file, report, kind, (code_pages or {}).get(file)):
                rows = matched_rows(grown, sheet, report)
                grown = grown.put(*(record for _, record in rows))
                found += [_Match(sheet, *pair) for pair in rows]
            marks[file] = _decimal_mark(file, found)
            matches += found
        except FileError as error:
            report.refused.append(error)
    report.refused += _contradictions(matches)
    records: dict[tuple[Kind, str], Named] = {}
    # Items come first, as their kind decides who may wear them.
    for of_items in (True, False):
        cells = Cells(grown.put(*records.values()))
        for match in matches:
            if (match.sheet.kind is Kind.ITEM) is of_items:
                key = match.sheet.kind, match.record.id
                record = records.get(key, grown.all_of(key[0])[key[1]])
                records[key] = _filled(cells, match._replace(record=record), marks[match.sheet.file], report)
    changes = Changes(project, report)
    if report.refused:
        return changes
    outcomes = []
    for (table, record_id), record in records.items():
        old = project.all_of(table).get(record_id)
        differences = _differences(cells, table, old or grown.all_of(table)[record_id], record)
        outcomes.append(RowOutcome(table, with_pages_following(old, record), old is None, tuple(differences)))
    changes.added = [row for row in outcomes if row.added]
    changes.changed = [row for row in outcomes if not row.added and row.differences]
    changes.unchanged = [row for row in outcomes if not row.added and not row.differences]
    changes.project = project.put(*(outcome.record for outcome in (*changes.added, *changes.changed)))
    return changes


def _decimal_mark(file: Path, matches: Sequence[_Match]) -> str | None:
    written = (
        (column.shape, cell.text, sheet.place(row.number, column))
        for sheet, row, _ in matches
        for column, cell in row.cells.items()
        if cell.text and not cell.typed
    )
    try:
        return decimal_mark(written)
    except ValueError as error:
        raise FileError(file, str(error)) from None


def _contradictions(matches: Sequence[_Match]) -> Iterator[FileError]:
    """Of sheets that have a row for one record. Otherwise the order of the files would decide."""
    seen: dict[tuple[Kind, str], list[_Match]] = {}
    for match in matches:
        earlier = seen.setdefault((match.sheet.kind, match.record.id), [])
        for other in earlier:
            yield from _contradictions_between(other, match)
        earlier.append(match)


def _contradictions_between(first: _Match, second: _Match) -> Iterator[FileError]:
    for column, cell in second.row.cells.items():
        other = first.row.cells.get(column, cell)
        empty_counts = can_be_empty(column.shape) and column.path not in (ID, NAME)
        if (empty_counts or (cell.text and other.text)) and name_key(cell.text) != name_key(other.text):
            where = f"{first.sheet.file.name}, {first.sheet.place(first.row.number)}"
            cause = f"it is “{cell.text[:40]}” here, and “{other.text[:40]}” in {where}; keep one of the rows"
            yield second.sheet.fault(cause, second.row, column)


def _filled(cells: Cells, match: _Match, mark: str | None, report: Report) -> Named:
    sheet, row, record = match
    # Empty cells come last, as the others decide which columns apply.
    for column, cell in sorted(row.cells.items(), key=lambda pair: not pair[1].text):
        try:
            if _changes(cells, sheet, column, cell, record):
                value = cells.value(column.shape, cell.text, POINT if cell.typed else mark)
                record = column.put(record, value)
        except ValueError as error:
            report.refused.append(sheet.fault(explain(error)[1], row, column))
    return record


def _changes(cells: Cells, sheet: TableSheet, column: Column, cell: Cell, record: Named) -> bool:
    """A cell that is as it went out is not read, so a round trip never damages what it cannot hold exactly.

    Raises ValueError for one that the spreadsheet has damaged.
    """
    if column.path in (ID, NAME):
        return False
    if cell.fault:
        raise ValueError(cell.fault)
    if not cell.text and not (can_be_empty(column.shape) and column.applies_to(record)):
        return False
    current = tidy(cells.text_in(column, record))
    refuse_lost_letters(sheet, cell.text, current)
    return cell.text != current


def _differences(cells: Cells, kind: Kind, old: Named, new: Named) -> Iterator[Difference]:
    for column in columns_of(kind):
        if column.value_in(old) != column.value_in(new):
            title = column.title if column.applies_to(new) else f"{column.title} (unused)"
            yield Difference(title, cells.text_in(column, old), cells.text_in(column, new))
