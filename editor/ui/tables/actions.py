"""Tables of the database go out to a spreadsheet, and come back with a preview."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from editor.formats.encodings import CODE_PAGES, CodePageError
from editor.formats.tables import WORKBOOK_SUFFIX
from editor.formats.tables.columns import TABULAR, table_name
from editor.formats.tables.write import table_csv
from editor.session.actions import Action
from editor.session.exporting import choose_files, save_file
from editor.session.prompts import REPORT, WHICH, DialogRef
from editor.session.session import Session
from engine.model.fields import Kind
from engine.storage.errors import FileError

if TYPE_CHECKING:
    from editor.formats.tables.changes import Changes
_CHANGES = DialogRef[[Sequence[Path], "Changes"], bool]("tables.changes_dialog:TableChangesDialog.ask")
_FILES = "Spreadsheets (*.xlsx *.xlsm *.csv *.tsv *.txt);;All files (*)"
_KINDS = {WORKBOOK_SUFFIX: "Workbook", ".csv": "CSV"}


def export_table(session: Session, kind: Kind) -> None:
    """The file's suffix decides between a workbook and CSV."""
    name, project = table_name(kind), session.project

    def content(path: Path) -> bytes:
        from editor.formats.tables.write_workbook import workbook  # openpyxl is slow to load

        if path.suffix.lower() == WORKBOOK_SUFFIX:
            return workbook(project, [kind])
        if path.suffix.lower() in _KINDS:
            return table_csv(project, kind)
        raise FileError(path, f"the file's name should end in {' or '.join(_KINDS)}")

    save_file(session, f"Export the {name}", name, _KINDS, content)


@Action("file.export_table", "Export a table…", "mdi6.table-arrow-up")
def choose_and_export(session: Session) -> None:
    """Writes items, enemies or the like as a workbook, or as CSV."""
    kinds = sorted(TABULAR, key=table_name)
    entries = [(table_name(k).capitalize(), f"{len(session.project.all_of(k))} in the game") for k in kinds]
    advice = "For a spreadsheet, as a workbook or as CSV."
    chosen = session.prompts.open(WHICH, "Export a table", advice, entries, "Export…")
    if chosen is not None:
        export_table(session, kinds[chosen])


@Action("file.import_table", "Import tables…", "mdi6.table-arrow-down")
def import_table(session: Session, kind: Kind | None = None) -> None:
    """Reads a workbook or a CSV file, and shows the changes before it makes them."""
    if files := choose_files(session, f"Import {table_name(kind) if kind else 'tables'}", _FILES, "exports"):
        import_table_files(session, files, kind)


def import_table_files(session: Session, files: Sequence[Path], kind: Kind | None = None) -> None:
    """One undo step. With no `kind`, each file's header tells which table it is."""
    changes = _read(session, files, kind)
    if changes is None:
        return
    if changes.report.refused:
        headline = "Nothing was changed. Mend this in the spreadsheet, and import again."
        session.prompts.open(REPORT, headline, changes.report)
    elif session.prompts.open(_CHANGES, files, changes):
        # The project may have moved on meanwhile, as when art changes on disk.
        records = [outcome.record for outcome in (*changes.added, *changes.changed)]
        session.document.commit(f"Import {', '.join(f.name for f in files)}", session.project.put(*records))
        session.notify(f"Imported: {changes.summary()}.")


def _read(session: Session, files: Sequence[Path], kind: Kind | None) -> "Changes | None":
    """Asks for the code page of each file that needs it. None if it was cancelled."""
    from editor.formats.tables.changes import table_changes  # no launch need load it

    project, code_pages = session.project, dict[Path, str]()
    while changes := session.prompts.run(
        "Reading", lambda _: table_changes(project, files, kind, code_pages)
    ):
        doubts = [error for error in changes.report.refused if isinstance(error, CodePageError)]
        if not doubts:
            return changes
        file, samples = Path(doubts[0].file), doubts[0].samples
        advice = f"{file.name} does not say which letters it means. Which of these is right?"
        entries = [(sample, CODE_PAGES[encoding]) for encoding, sample in samples.items()]
        chosen = session.prompts.open(WHICH, "Import tables", advice, entries, "Read it so")
        if chosen is None:
            break
        code_pages[file] = list(samples)[chosen]
    return None
