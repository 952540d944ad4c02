"""Tables of the database go out to a spreadsheet, and come back with a preview."""

from collections.abc import Sequence
from pathlib import Path

from editor.document.edits.record_edits import kind_of
from editor.formats.encodings import CODE_PAGES, CodePageError
from editor.formats.tables import WORKBOOK_SUFFIX
from editor.formats.tables.changes import Changes, table_changes
from editor.formats.tables.columns import TABULAR, table_name
from editor.formats.tables.write import table_csv
from editor.ui.actions.action import Action, Context
from editor.ui.actions.single_files import in_front, pick_files, save_file
from editor.ui.common.background import run_with_progress
from editor.ui.dialogs.report import show_report
from editor.ui.dialogs.table_changes import TableChangesDialog
from editor.ui.dialogs.which import ask_which
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.storage.errors import FileError

_FILES = "Spreadsheets (*.xlsx *.xlsm *.csv *.tsv *.txt);;All files (*)"
_KINDS = {WORKBOOK_SUFFIX: "Workbook", ".csv": "CSV"}


def export_table(context: Context, record_type: type[Named]) -> None:
    _export(in_front(context), kind_of(record_type))


def _export(context: Context, kind: Kind) -> None:
    name, project = table_name(kind), context.workspace.project

    def content(path: Path) -> bytes:
        from editor.formats.tables.write_workbook import workbook  # openpyxl is slow to load

        if path.suffix.lower() not in _KINDS:
            raise FileError(path, f"the file's name should end in {' or '.join(_KINDS)}")
        return (
            workbook(project, [kind]) if path.suffix.lower() == WORKBOOK_SUFFIX else table_csv(project, kind)
        )

    save_file(context, f"Export the {name}", name, _KINDS, content)


def import_table(context: Context, record_type: type[Named] | None = None) -> None:
    """With no type, each file's header tells which table it is."""
    context = in_front(context)
    kind = kind_of(record_type) if record_type else None
    if files := pick_files(context, f"Import {table_name(kind) if kind else 'tables'}", _FILES):
        import_table_files(context, files, kind)


def import_table_files(context: Context, files: Sequence[Path], kind: Kind | None = None) -> None:
    """One undo step."""
    window, workspace = context.window, context.workspace
    changes = _read(context, files, kind)
    if changes is None:
        return
    if changes.report.refused:
        show_report(
            window, "Nothing was changed. Mend this in the spreadsheet, and import again.", changes.report
        )
    elif TableChangesDialog(window, files, changes).run():
        # The project may have moved on meanwhile, as when art changes on disk.
        records = [outcome.record for outcome in (*changes.added, *changes.changed)]
        workspace.document.commit(
            f"Import {', '.join(f.name for f in files)}", workspace.project.put(*records)
        )
        workspace.notice.emit(f"Imported: {changes.summary()}.")


def _read(context: Context, files: Sequence[Path], kind: Kind | None) -> Changes | None:
    """Asks for the code page of each file that needs it. None if it was cancelled."""
    window, project, code_pages = context.window, context.workspace.project, dict[Path, str]()
    while changes := run_with_progress(
        window, "Reading", lambda _: table_changes(project, files, kind, code_pages)
    ):
        doubt = next((error for error in changes.report.refused if isinstance(error, CodePageError)), None)
        if doubt is None:
            return changes
        file = Path(doubt.file)
        advice = f"{file.name} does not say which letters it means. Which of these is right?"
        entries = [(sample, CODE_PAGES[encoding]) for encoding, sample in doubt.samples.items()]
        chosen = ask_which(window, "Import tables", advice, entries, "Read it so")
        if chosen is None:
            break
        code_pages[file] = list(doubt.samples)[chosen]
    return None


def _choose_and_export(context: Context) -> None:
    project = context.workspace.project
    kinds = sorted(TABULAR, key=table_name)
    entries = [(table_name(kind).capitalize(), f"{len(project.all_of(kind))} in the game") for kind in kinds]
    chosen = ask_which(
        context.window, "Export a table", "For a spreadsheet, as a workbook or as CSV.", entries
    )
    if chosen is not None:
        _export(context, kinds[chosen])


ACTIONS = (
    Action(
        "file.export_table",
        "Export a table…",
        "mdi6.table-arrow-up",
        "",
        _choose_and_export,
        help="Writes items, enemies or the like as a workbook, or as CSV.",
    ),
    Action(
        "file.import_table",
        "Import tables…",
        "mdi6.table-arrow-down",
        "",
        import_table,
        help="Reads a workbook or a CSV file, and shows the changes before it makes them.",
    ),
)
