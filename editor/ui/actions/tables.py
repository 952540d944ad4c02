"""Tables of the database go out to a spreadsheet, and come back with a preview."""

from collections.abc import Sequence
from pathlib import Path

from editor.document.edits.record_edits import kind_of
from editor.formats.tables.changes import table_changes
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

_FILES = "Spreadsheets (*.csv *.tsv *.txt);;All files (*)"


def export_table(context: Context, record_type: type[Named]) -> None:
    _export(in_front(context), kind_of(record_type))


def _export(context: Context, kind: Kind) -> None:
    name, project = table_name(kind), context.workspace.project
    save_file(context, f"Export the {name}", name, {".csv": "CSV"}, lambda _: table_csv(project, kind))


def import_table(context: Context, record_type: type[Named] | None = None) -> None:
    """With no type, each file's header tells which table it is."""
    context = in_front(context)
    kind = kind_of(record_type) if record_type else None
    if files := pick_files(context, f"Import {table_name(kind) if kind else 'tables'}", _FILES):
        import_table_files(context, files, kind)


def import_table_files(context: Context, files: Sequence[Path], kind: Kind | None = None) -> None:
    """One undo step."""
    window, workspace = context.window, context.workspace
    project = workspace.project
    changes = run_with_progress(window, "Reading", lambda _: table_changes(project, files, kind))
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


def _choose_and_export(context: Context) -> None:
    project = context.workspace.project
    kinds = sorted(TABULAR, key=table_name)
    entries = [(table_name(kind).capitalize(), f"{len(project.all_of(kind))} in the game") for kind in kinds]
    chosen = ask_which(context.window, "Export a table", "For a spreadsheet, as CSV.", entries)
    if chosen is not None:
        _export(context, kinds[chosen])


ACTIONS = (
    Action(
        "file.export_table",
        "Export a table…",
        "mdi6.table-arrow-up",
        "",
        _choose_and_export,
        help="Writes items, enemies or the like as CSV for a spreadsheet.",
    ),
    Action(
        "file.import_table",
        "Import tables…",
        "mdi6.table-arrow-down",
        "",
        import_table,
        help="Reads a spreadsheet's CSV, and shows the changes before it makes them.",
    ),
)
