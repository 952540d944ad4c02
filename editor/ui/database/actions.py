"""Opening the Database window, and what its buttons do to the category that it shows."""

from collections.abc import Container, Sequence
from pathlib import Path

from editor.document.edits.map_edits import unused_name
from editor.document.edits.media_edits import wearing
from editor.document.edits.record_edits import CREATABLE, duplicate_of, kind_of, new_record
from editor.document.edits.subjects import InTable, Level, TheSettings
from editor.formats.tables.columns import TABULAR
from editor.session.actions import Action, Predicate, project_open
from editor.session.asserts import not_none
from editor.session.deleting import confirm_and_delete
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.database.categories import LEVELS
from editor.ui.database.state import DatabaseState
from editor.ui.media.adding import FROM_FILES, add_files, choose_media
from editor.ui.tables.actions import export_table, import_table
from editor.ui.translations.actions import export_texts, import_translations
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.model.languages import Language
from engine.model.limits import SOLID
from engine.model.project import TABLES
from engine.model.settings import PassabilityLevel


@Action("database.show", "Database", "mdi6.database-outline", "F9")
def show_database(session: Session) -> None:
    """Opens the characters, items, enemies, art, sounds and the game's settings."""
    session.requests.look_up.emit(None)


@Action("database.settings", "Game settings", "mdi6.cog-outline")
def show_settings(session: Session) -> None:
    """Opens the game's own settings in the Database window."""
    session.requests.look_up.emit(TheSettings())


def _has_record(session: Session) -> bool:
    return isinstance(DatabaseState.of(session).subject, InTable | Level)


def _button(
    key: str, title: str, icon: str, keys: str, where: Container[object], enabled: Predicate = project_open
) -> Action:
    """`where` holds the categories in which it is offered, or their kinds."""

    def offered(session: Session) -> bool:
        category = DatabaseState.of(session).category
        return category.kind in where or category in where

    return Action(f"record.{key}", title, icon, keys, enabled, offered=offered, area=WindowArea.DATABASE)


def _kind(session: Session) -> Kind:
    return not_none(DatabaseState.of(session).category.kind)


def _add(session: Session, label: str, record: Named) -> None:
    session.put(label, record)
    DatabaseState.of(session).show(InTable(kind_of(record), record.id))
    rename(session)


def _add_level(session: Session) -> None:
    settings = session.project.settings
    unused = [value for value in range(SOLID + 1) if settings.level(value) is None]
    if not unused:
        session.notify("Every number has a level already.")
        return
    colour = session.art.level_colour(settings.levels, unused[0])
    level = PassabilityLevel(value=unused[0], name="New level", colour=colour)
    levels = tuple(sorted((*settings.levels, level), key=lambda each: each.value))
    session.document.commit("Add a level", session.project.with_settings(levels=levels))
    session.requests.look_up.emit(Level(levels.index(level)))
    rename(session)


def _delete_level(session: Session, level: Level) -> None:
    levels = list(session.project.settings.levels)
    gone = levels.pop(level.index)
    kept = f"Tiles and cells keep the number {gone.value}. It loses its name, colour and sprite."
    if session.prompts.ask(f"Delete the level “{gone.name}”?", kept, "Delete"):
        session.document.commit(f"Delete {gone.name}", session.project.with_settings(levels=levels))


def take_files(session: Session, paths: Sequence[Path], on_form: bool = False) -> None:
    """A single sprite or picture that is dropped on a record's form becomes that record's."""
    state, gesture = DatabaseState.of(session), object()
    added = add_files(session, paths, state.category.art, gesture=gesture)
    if (
        on_form
        and len(added) == 1
        and isinstance(worn := wearing(session.project, state.record, added[0]), Named)
    ):
        session.put(f"Add {added[0].name}", worn, gesture)
        session.notify(f"Added {added[0].name}, and gave it to {worn.label}.")
    elif added:
        state.show(InTable(kind_of(added[0]), added[0].id))


@_button("new", "New", "mdi6.plus", "Ctrl+N", (*CREATABLE, LEVELS))
def add_record(session: Session) -> None:
    """Adds one to this list."""
    category = DatabaseState.of(session).category
    if category.kind is None:
        _add_level(session)
        return
    name = unused_name(f"New {category.one}", session.project.all_of(category.kind).values())
    record = new_record(category.kind, name)
    _add(session, f"Add {name}", record.evolve(role=category.roles[0]) if category.roles else record)


@_button("add_file", "Add from file…", "mdi6.file-plus-outline", "Ctrl+N", FROM_FILES)
def add_from_files(session: Session) -> None:
    """Copies files into the project."""
    if paths := choose_media(session, _kind(session)):
        take_files(session, paths)


@_button("duplicate", "Duplicate", "mdi6.content-duplicate", "Ctrl+D", TABLES, _has_record)
def duplicate(session: Session) -> None:
    """Adds a copy of the chosen one."""
    if isinstance(record := DatabaseState.of(session).record, Named):
        copy = duplicate_of(session.project, record)
        if isinstance(copy, Language):  # a code tells which language a file is for, so only one may have it
            copy = copy.evolve(code="")
        _add(session, f"Duplicate {record.name}", copy)


@_button("rename", "Rename", "mdi6.form-textbox", "F2", (*TABLES, LEVELS), _has_record)
def rename(session: Session) -> None:
    """Whatever uses it goes on doing so."""
    DatabaseState.of(session).name_wanted.emit()


@_button("delete", "Delete", "mdi6.delete-outline", "Del", (*TABLES, LEVELS), _has_record)
def delete(session: Session) -> None:
    """Removes the chosen one from the game."""
    subject = DatabaseState.of(session).subject
    if isinstance(subject, InTable):
        confirm_and_delete(session, subject.kind, subject.id)
    elif isinstance(subject, Level):
        _delete_level(session, subject)


@_button("export", "Export…", "mdi6.table-arrow-up", "", TABULAR)
def export_records(session: Session) -> None:
    """Writes this table for a spreadsheet."""
    export_table(session, _kind(session))


@_button("import", "Import…", "mdi6.table-arrow-down", "", TABULAR)
def import_records(session: Session) -> None:
    """Reads a workbook or a CSV file, and shows the changes first."""
    import_table(session, _kind(session))


@_button("template", "Template…", "mdi6.file-export-outline", "", [Kind.LANGUAGE])
def export_template(session: Session) -> None:
    """Writes all that players read as a PO file, to begin a language from."""
    export_texts(session, None)


@_button("export_po", "Export PO…", "mdi6.translate", "", [Kind.LANGUAGE], _has_record)
def export_language(session: Session) -> None:
    """Writes the chosen language as a PO file, for a translator to finish."""
    if isinstance(language := DatabaseState.of(session).record, Language):
        export_texts(session, language)


@_button("import_po", "Import PO…", "mdi6.translate-variant", "", [Kind.LANGUAGE])
def import_language(session: Session) -> None:
    """A PO file adds a language, or brings one up to date."""
    import_translations(session)
