"""What the window's buttons do to the records of the category that is shown."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from editor.document.edits.map_edits import unused_name
from editor.document.edits.media_edits import wearing
from editor.document.edits.record_edits import CREATABLE, duplicate_of, kind_of, new_record
from editor.document.edits.subjects import InTable, Level
from editor.formats.tables.columns import TABULAR
from editor.ui.actions import records, tables, translations
from editor.ui.actions.action import Context
from editor.ui.common.binding import present
from editor.ui.database.categories import LEVELS
from editor.ui.database.focus import Focus
from editor.ui.media.adding import FROM_FILES, add_files, choose_files
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.model.languages import Language
from engine.model.project import TABLES


class Command(NamedTuple):
    title: str
    icon: str
    run: Callable[[], object]
    offered: Callable[[], object]  # in this category
    needs_a_record: bool = False
    keys: str = ""
    help: str = ""


class Commands:
    def __init__(self, context: Context, focus: Focus, name_it: Callable[[], object]) -> None:
        """`name_it` puts the keyboard in the name of the record that is shown."""
        self._context, self._focus, self._name_it = context, focus, name_it
        self._workspace = context.workspace

        def of(*kinds: Kind) -> Callable[[], bool]:
            return lambda: focus.category.kind in kinds

        def listed() -> object:
            return focus.category.kind or focus.category is LEVELS

        self.on_records = (
            Command(
                "New",
                "mdi6.plus",
                self._new,
                lambda: of(*CREATABLE)() or focus.category is LEVELS,
                keys="Ctrl+N",
                help="Adds one to this list.",
            ),
            Command(
                "Add from file…",
                "mdi6.file-plus-outline",
                self._from_files,
                of(*FROM_FILES),
                keys="Ctrl+N",
                help="Copies files into the project.",
            ),
            Command(
                "Duplicate",
                "mdi6.content-duplicate",
                self._duplicate,
                of(*TABLES),
                True,
                "Ctrl+D",
                help="Adds a copy of the chosen one.",
            ),
            Command(
                "Rename",
                "mdi6.form-textbox",
                name_it,
                listed,
                True,
                "F2",
                help="Whatever uses it goes on doing so.",
            ),
            Command(
                "Delete",
                "mdi6.delete-outline",
                self._delete,
                listed,
                True,
                "Del",
                help="Removes the chosen one from the game.",
            ),
        )
        self.exchanges = (
            Command(
                "Export…",
                "mdi6.table-arrow-up",
                lambda: tables.export_table(context, self._held()),
                of(*TABULAR),
                help="Writes this table for a spreadsheet.",
            ),
            Command(
                "Import…",
                "mdi6.table-arrow-down",
                lambda: tables.import_table(context, self._held()),
                of(*TABULAR),
                help="Reads a workbook or a CSV file, and shows the changes first.",
            ),
            Command(
                "Template…",
                "mdi6.file-export-outline",
                lambda: translations.export_texts(context, None),
                of(Kind.LANGUAGE),
                help="Writes all that players read as a PO file, to begin a language from.",
            ),
            Command(
                "Export PO…",
                "mdi6.translate",
                self._export_language,
                of(Kind.LANGUAGE),
                True,
                help="Writes the chosen language as a PO file, for a translator to finish.",
            ),
            Command(
                "Import PO…",
                "mdi6.translate-variant",
                lambda: translations.import_translations(context),
                of(Kind.LANGUAGE),
                help="A PO file adds a language, or brings one up to date.",
            ),
        )

    def possible(self, command: Command) -> bool:
        has_one = isinstance(self._focus.subject, InTable | Level)
        return bool(command.offered()) and (has_one or not command.needs_a_record)

    def take_files(self, paths: Sequence[Path], on_form: bool = False) -> None:
        """A single sprite or picture that is dropped on a record's form becomes that record's."""
        workspace, gesture, art = self._workspace, object(), self._focus.category.art
        added = add_files(self._context.window, workspace, paths, art, gesture=gesture)
        if on_form and len(added) == 1 and isinstance(worn := wearing(self._focus.record, added[0]), Named):
            workspace.document.commit(f"Add {added[0].name}", workspace.project.put(worn), gesture)
            workspace.notice.emit(f"Added {added[0].name}, and gave it to {worn.label}.")
        elif added:
            self._show(added[0])

    def _held(self) -> type[Named]:
        return TABLES[present(self._focus.category.kind)][1]

    def _show(self, record: Named) -> None:
        self._focus.show(InTable(kind_of(record), record.id))

    def _new(self) -> None:
        category, project = self._focus.category, self._workspace.project
        if category.kind is None:
            records.add_level(self._context)
            self._name_it()
            return
        record = new_record(
            category.kind, unused_name(f"New {category.one}", project.all_of(category.kind).values())
        )
        self._add(f"Add {record.name}", record.evolve(role=category.roles[0]) if category.roles else record)

    def _duplicate(self) -> None:
        if isinstance(record := self._focus.record, Named):
            copy = duplicate_of(self._workspace.project, record)
            # A code tells which language a translator's file is for, so only one may have it.
            self._add(
                f"Duplicate {record.name}", copy.evolve(code="") if isinstance(copy, Language) else copy
            )

    def _add(self, label: str, record: Named) -> None:
        self._workspace.document.commit(label, self._workspace.project.put(record))
        self._show(record)
        self._name_it()

    def _from_files(self) -> None:
        if paths := choose_files(self._context.window, present(self._focus.category.kind)):
            self.take_files(paths)

    def _delete(self) -> None:
        if isinstance(subject := self._focus.subject, InTable):
            records.confirm_and_delete(self._context, subject.kind, subject.id)
        elif isinstance(subject, Level):
            records.delete_level(self._context, subject)

    def _export_language(self) -> None:
        if isinstance(subject := self._focus.subject, InTable):
            translations.export_texts(self._context, subject.id)
