"""Finds the record that each row of a sheet is about: by id, else by name, else a new one."""

import re
from functools import cached_property

from editor.formats.report import Report
from editor.formats.tables.captions import Captions
from editor.formats.tables.cells import Cells, name_key, refuse_error
from editor.formats.tables.columns import ID, NAME
from editor.formats.tables.raw_sheets import tidy
from editor.formats.tables.sheets import SheetRow, TableSheet
from engine.model.ids import Named, new_id
from engine.model.project import TABLES, Project
from engine.storage.errors import explain

_MADE_HERE = re.compile(r"[a-z0-9][a-z0-9-]{0,31}-[a-z0-9]{6}")
_SAME_ID = "has the Id of row {}; empty its Id to add a copy"
_SAME_NAME = "has the name of row {}"


def matched_rows(project: Project, sheet: TableSheet, report: Report) -> list[tuple[SheetRow, Named]]:
    """Each record has its row's name already. Faults, and rows that are no records, go into the report."""
    matcher, found = _Matcher(project, sheet, report), []
    for row in sheet.rows:
        try:
            if record := matcher.record_for(row):
                found.append((row, record))
        except ValueError as error:
            part, cause = explain(error)
            if part not in ("", "name"):
                cause = f"a row cannot add a {sheet.kind.noun}; add it in the editor"
            report.refused.append(sheet.fault(cause, row))
    return found


def refuse_lost_letters(sheet: TableSheet, text: str, current: str) -> None:
    """Saving in a code page leaves “?” for each letter that it lacks. Raises ValueError."""
    if sheet.unicode or "?" not in text:
        return
    for word in current.split():
        if word.isascii() or word in text:
            continue
        damaged = "".join(re.escape(char) if char.isascii() else f"(?:{char}|\\?\\??)" for char in word[:30])
        if found := re.search(rf"(?<!\S){damaged}", text):
            advice = "export the table again, and save it as .xlsx or “CSV UTF-8”"
            cause = f"“{word[:30]}” has become “{found[0]}”, as the file could not hold it"
            raise ValueError(f"{cause}; {advice}")


def _in_ascii(name: str) -> str:
    return re.sub(r"[^\0-\x7f]", "?", name_key(name))


class _Matcher:
    def __init__(self, project: Project, sheet: TableSheet, report: Report) -> None:
        self._sheet, self._report = sheet, report
        self._records, self._cells = project.all_of(sheet.kind), Cells(project)
        self._captions = Captions(sheet)
        self._with_own_row = {row.get(ID).lower() for row in sheet.rows} & self._records.keys()
        self._first_rows: dict[str, int] = {}

    def record_for(self, row: SheetRow) -> Named | None:
        """None for a heading or the like. Raises ValueError."""
        key, name, noun = row.get(ID).lower(), row.get(NAME), self._sheet.kind.noun
        for column, cell in row.cells.items():
            if column.path in (ID, NAME) and cell.fault:
                raise ValueError(cell.fault)
        if key in self._records:
            self._claim(key, row, _SAME_ID)
            return self._renamed(self._records[key], name)
        if not name:
            raise ValueError(f"there is no {noun} with the Id “{key[:60]}”" if key else "it has no name")
        # A record that has a row by its id is spoken for, so a copy of that row adds another.
        named = self._cells.named(self._sheet.kind, name)
        namesakes = [each for each in named if each not in self._with_own_row]
        if len(namesakes) > 1:
            raise ValueError(f"more than one {noun} is named “{name}”; give its Id, {' or '.join(namesakes)}")
        if namesakes:
            self._claim(namesakes[0], row, _SAME_NAME)
            return self._records[namesakes[0]]
        return self._new(row, key, name)

    def _renamed(self, record: Named, name: str) -> Named:
        if name in ("", tidy(record.name)):
            return record
        refuse_error(name)
        refuse_lost_letters(self._sheet, name, record.name)
        return record.evolve(name=name)

    def _new(self, row: SheetRow, key: str, name: str) -> Named | None:
        refuse_error(name)
        refuse_error(row.get(ID))
        if "?" in name:
            refuse_lost_letters(self._sheet, name, self._names_in_ascii.get(_in_ascii(name), ""))
        if not key and (why := self._captions.why_left_out(row)):
            place = self._sheet.place(row.number)
            self._report.note(self._sheet.file, f"{place[0].upper()}{place[1:]}: “{name[:60]}” {why}.")
            return None
        if _MADE_HERE.fullmatch(key):  # from another project, whose other tables may name it by this
            self._claim(key, row, _SAME_ID)
        else:
            self._claim(f"new {name_key(name)}", row, _SAME_NAME)
            key = new_id(name)
        return TABLES[self._sheet.kind][1](id=key, name=name)

    @cached_property
    def _names_in_ascii(self) -> dict[str, str]:
        return {_in_ascii(record.name): record.name for record in self._records.values()}

    def _claim(self, key: str, row: SheetRow, otherwise: str) -> None:
        if self._first_rows.setdefault(key, row.number) != row.number:
            raise ValueError(f"it {otherwise.format(self._first_rows[key])}")
