"""Making, opening and saving projects."""

import gc
from functools import partial
from pathlib import Path

from PyQt6.QtWidgets import QFileDialog

from editor.analysis.finding.map_uses import all_uses
from editor.document.document import Document
from editor.document.shipped import blank_project, is_shipped, starter_project
from editor.ui.actions.action import Action, Context, always
from editor.ui.common.background import run_with_progress
from editor.ui.common.messages import ask, show_error
from editor.ui.dialogs.project_folder import NewProjectDialog, ProjectFolderDialog
from editor.ui.state.open_maps import remember_open_maps, restore_open_maps
from engine.storage.bundle import BUNDLE_SUFFIX
from engine.storage.collector import collector_paused
from engine.storage.errors import FileError
from engine.storage.folder import project_root
from engine.storage.layout import SETTINGS_FILE
from engine.storage.loading import load
from engine.storage.progress import Progress


def may_drop_project(context: Context) -> bool:
    """Whether the open project is saved, or the designer says that it need not be."""
    document = context.workspace.document
    remember_open_maps(context.workspace, context.preferences)
    if not document.modified:
        return True
    question = f"Save the changes to “{document.project.settings.name}”?"
    answer = ask(context.window, question, "They will be lost otherwise.", "Save", "Don't save")
    return save(context) if answer == "Save" else answer is not None


def new_project(context: Context) -> None:
    if not may_drop_project(context):
        return
    dialog = NewProjectDialog(context.window, context.preferences.folder("projects"))
    if dialog.run():
        make = starter_project if dialog.starter.isChecked() else blank_project
        document = Document(make(dialog.name.text().strip()))
        if _save_into(context, document, dialog.folder):
            context.workspace.open(document)


def read_document(root: Path, progress: Progress) -> Document:
    """A sample or a bundle opens as a copy that has no folder yet."""
    with collector_paused():
        document = (
            Document(load(root)) if root.is_file() or is_shipped(root) else Document.open(root, progress)
        )
        if document.is_large:
            list(all_uses(document.project))  # it remembers, so that the window need not walk them all
            gc.freeze()  # a project has no cycles, and walking a large one for them would stall the window
    return document


def open_path(context: Context, path: Path) -> None:
    root = project_root(path)
    try:
        document = run_with_progress(context.window, "Opening", partial(read_document, root))
    except FileError as error:
        show_error(context.window, "The project cannot be opened.", error)
        return
    if document is None:
        return
    was_modified = context.workspace.document.modified
    if not may_drop_project(context):
        return
    if was_modified and not context.workspace.document.modified:
        open_path(context, path)  # the save may have been into the very folder that was just read
        return
    context.workspace.open(document)
    restore_open_maps(context.workspace, context.preferences)
    if document.folder:
        context.preferences.remember_project(document.folder)
    elif is_shipped(root):
        context.workspace.notice.emit(
            "This is a copy of a sample. Help › Tutorial starts a game of your own."
        )


def tell_of_other_editor(context: Context, where: str) -> None:
    advice = "You can work in both: what one saves is merged into the other."
    name = context.workspace.project.settings.name
    show_error(context.window, f"“{name}” is also open in another Tilewright, {where}.", advice)


def _choose_and_open(context: Context) -> None:
    kinds = f"Tilewright projects ({SETTINGS_FILE} *{BUNDLE_SUFFIX})"
    start = str(context.preferences.folder("projects"))
    if path := QFileDialog.getOpenFileName(context.window, f"Open a project's {SETTINGS_FILE}", start, kinds)[
        0
    ]:
        open_path(context, Path(path))


def save(context: Context) -> bool:
    document = context.workspace.document
    context.disk.catch_up()
    return _save_into(context, document, document.folder) if document.folder else _save_as(context)


def _save_as(context: Context) -> bool:
    document = context.workspace.document
    name, location = document.project.settings.name, context.preferences.folder("projects")
    dialog = ProjectFolderDialog(context.window, "Save the project as", "Save", name, location)
    if not dialog.run():
        return False
    if document.folder is None and dialog.name.text().strip() != name:
        document.commit("Change title", document.project.with_settings(name=dialog.name.text().strip()))
    return _save_into(context, document, dialog.folder)


def _save_into(context: Context, document: Document, folder: Path) -> bool:
    try:
        saved = run_with_progress(context.window, "Saving", partial(document.write, folder), writes=True)
    except FileError as error:
        advice = "\n\nNothing is lost: your edits are still here, and the files are as they were."
        if document is not context.workspace.document:
            show_error(context.window, "The project was not saved.", error)
            return False
        answer = ask(
            context.window, "The project was not saved.", f"{error}.{advice}", "Try again", "Save as…"
        )
        if answer == "Save as…":
            return _save_as(context)
        return answer is not None and (
            save(context) if folder == document.folder else _save_into(context, document, folder)
        )
    if saved is None:
        context.workspace.notice.emit("Not saved. The files are as they were.")
        return False
    document.note_saved(*saved)
    context.preferences.remember_project(folder)
    context.workspace.notice.emit(f"Saved in {folder}")
    return True


def _close(context: Context) -> None:
    if may_drop_project(context):
        context.workspace.open(None)


ACTIONS = (
    Action(
        "file.new",
        "New project…",
        "mdi6.file-plus-outline",
        "Ctrl+Shift+N",
        new_project,
        always,
        help="Makes a project in a folder of its own, with the starter art.",
    ),
    Action(
        "file.open",
        "Open…",
        "mdi6.folder-open-outline",
        "Ctrl+O",
        _choose_and_open,
        always,
        help="Opens a project that was saved before.",
    ),
    Action(
        "file.save",
        "Save",
        "mdi6.content-save-outline",
        "Ctrl+S",
        save,
        help="Writes what has changed to the project's folder, and keeps a backup.",
    ),
    Action(
        "file.save_as",
        "Save as…",
        "mdi6.content-save-edit-outline",
        "Ctrl+Shift+S",
        _save_as,
        help="Writes the whole project to a new folder, and goes on working there.",
    ),
    Action(
        "file.close",
        "Close project",
        "mdi6.close",
        "",
        _close,
        help="Goes back to the welcome page, after asking about unsaved edits.",
    ),
    Action(
        "file.quit",
        "Quit",
        "mdi6.exit-to-app",
        "Ctrl+Q",
        lambda context: context.window.close(),
        always,
        help="Closes the editor, after asking about unsaved edits.",
    ),
)
