"""Making, opening and saving projects."""

import gc
from contextlib import suppress
from functools import partial
from pathlib import Path

from PyQt6.QtWidgets import QFileDialog

from editor.analysis.finding.map_uses import all_uses
from editor.document.disk import Stamps
from editor.document.document import ChangedMeanwhileError, Document
from editor.document.folder_tracking import game_in, game_of, holds_project
from editor.document.shipped import blank_project, is_shipped, starter_project
from editor.ui.actions.action import Action, Context, always
from editor.ui.common.background import run_with_progress
from editor.ui.common.messages import ask, show_error
from editor.ui.dialogs.project_folder import NewProjectDialog, SaveAsDialog
from editor.ui.panels.conflicts import is_unmerged
from editor.ui.state.open_maps import remember_open_maps, restore_open_maps
from engine.model.ids import new_id
from engine.model.project import Project
from engine.storage.bundle import BUNDLE_SUFFIX
from engine.storage.collector import collector_paused
from engine.storage.errors import FileError
from engine.storage.folder import project_root
from engine.storage.layout import SETTINGS_FILE
from engine.storage.loading import load
from engine.storage.progress import Progress

_TRIES = 5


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
    """A sample or a bundle opens as a copy that has no folder yet. A sample's copy is a game of its own."""
    with collector_paused():
        if is_shipped(root):
            sample = load(root)
            document = Document(sample.with_settings(id=new_id(sample.settings.name)))
        else:
            document = Document(load(root)) if root.is_file() else Document.open(root, progress)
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


def choose_project_folder(context: Context, game: str) -> Path | None:
    """Asks where a game's folder has gone. With "" for the game, any project will do."""
    start = str(context.preferences.folder("projects"))
    while chosen := QFileDialog.getExistingDirectory(context.window, "Find the project's folder", start):
        if holds_project(Path(chosen)) and game in ("", game_in(Path(chosen))):
            return Path(chosen)
        show_error(context.window, "That is not this project's folder.", f"{chosen} holds something else.")
    return None


def save(context: Context) -> bool:
    document = context.workspace.document
    if document.folder is None:
        return _save_as(context, rescue=document.is_rescued)
    if not document.follow_folder():
        return _save_without_folder(context, document.folder)
    return _save_into(context, document, None)


def _save_without_folder(context: Context, lost: Path) -> bool:
    document, find, again = context.workspace.document, "Find its folder…", "Save there again"
    text = "Its folder was deleted, or moved to another disk. Your edits are still here."
    answer = ask(context.window, f"The project is no longer in {lost}.", text, find, again, "Save as…")
    if answer == find and (found := choose_project_folder(context, game_of(document.saved.settings))):
        document.move_to(found)
        return save(context)
    if answer == again:
        return _save_into(context, document, None)
    return answer == "Save as…" and _save_as(context, rescue=True)


def _save_as(context: Context, rescue: bool = False) -> bool:
    """A `rescue` takes the place of a save that could not be made, so it is the same game."""
    document = context.workspace.document
    name, location = document.project.settings.name, context.preferences.folder("projects")
    dialog = SaveAsDialog(context.window, name, location, new_game=not rescue)
    if not dialog.run():
        return False
    title, new_game = dialog.name.text().strip(), dialog.new_game.isChecked()
    retitled = document.project.with_settings(name=title)
    if title != name and (new_game or (document.folder is None and not rescue)):
        document.commit("Change title", retitled)
    saved = _save_into(context, document, dialog.folder, new_game)
    if not saved and title != name and document.project is retitled:
        document.undo()  # the title was meant for the copy
    return saved


def _written(
    context: Context, document: Document, folder: Path | None, new_game: bool
) -> tuple[Path, Project, Stamps] | None:
    """In place, it first takes in what others have saved, again if they save just then. Raises FileError."""
    write = partial(document.write, folder, new_game=new_game)
    for _ in range(_TRIES if folder is None else 0):
        context.disk.catch_up()
        with suppress(ChangedMeanwhileError):
            return run_with_progress(context.window, "Saving", write, writes=True)
    return run_with_progress(context.window, "Saving", write, writes=True)


def _why_not_saved(document: Document, error: FileError) -> str:
    for path, damage in document.damaged.items():
        if document.folder and Path(error.file) == document.folder / path and is_unmerged(damage):
            return (
                f"git could not merge {path}, and saving would overwrite your teammate's work in it. "
                "Choose File › Set up merging in git, and then save again."
            )
    return f"{error}."


def _save_into(context: Context, document: Document, folder: Path | None, new_game: bool = False) -> bool:
    """With no folder, in place."""
    try:
        saved = _written(context, document, folder, new_game)
    except FileError as error:
        advice = "\n\nNothing is lost: your edits are still here, and the files are as they were."
        if document is not context.workspace.document:
            show_error(context.window, "The project was not saved.", error)
            return False
        cause = _why_not_saved(document, error)
        answer = ask(context.window, "The project was not saved.", cause + advice, "Try again", "Save as…")
        if answer == "Save as…":
            return _save_as(context, rescue=not new_game)
        return answer is not None and _save_into(context, document, folder, new_game)
    if saved is None:
        context.workspace.notice.emit("Not saved. The files are as they were.")
        return False
    document.note_saved(*saved)
    context.preferences.remember_project(saved[0])
    context.workspace.notice.emit(f"Saved in {saved[0]}")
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
