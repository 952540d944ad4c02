"""Making, opening and saving projects."""

import gc
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from editor.analysis.finding.map_uses import all_uses
from editor.document.disk import Stamps
from editor.document.document import ChangedMeanwhileError, Document
from editor.document.folder_tracking import can_be_opened, game_in, game_of, holds_project
from editor.document.tiled_folders import OWN_FOLDER, tiled_root
from editor.session.actions import Action, always
from editor.session.preferences import project_key
from editor.session.prompts import DialogRef
from editor.session.requests import WindowCommand
from editor.session.session import Session
from editor.session.state import ViewState
from editor.session.wording import some_of
from editor.shipped_projects import is_shipped
from editor.ui.teamwork.actions import is_unmerged, take_in_changes
from engine.model.fields import Kind
from engine.model.ids import new_id
from engine.model.project import Project
from engine.storage.bundle import BUNDLE_SUFFIX
from engine.storage.collector import collector_paused
from engine.storage.errors import FileError
from engine.storage.folder import project_root
from engine.storage.layout import SETTINGS_FILE, path_of
from engine.storage.loading import load
from engine.storage.progress import Progress

_NEW = DialogRef[[Path], tuple[Project, Path]]("project.folder_dialogs:NewProjectDialog.ask")
_SAVE_AS = DialogRef[[str, Path, bool], tuple[str, Path, bool]]("project.folder_dialogs:SaveAsDialog.ask")
_TILEDS_FILES = "*.tmx *.tmj *.json *.world *.tiled-project"
_TRIES = 5


def may_drop_project(session: Session) -> bool:
    """Whether the open project is saved, or the designer says that it need not be."""
    remember_open_maps(session)
    if not session.document.modified:
        return True
    question = f"Save the changes to “{session.project.settings.name}”?"
    answer = session.prompts.ask(question, "They will be lost otherwise.", "Save", "Don't save")
    if answer == "Save":
        return save(session)
    return answer is not None


@Action("file.new", "New project…", "mdi6.file-plus-outline", "Ctrl+Shift+N", always)
def new_project(session: Session) -> None:
    """Makes a project in a folder of its own, with the starter art."""
    location = session.preferences.folder("projects")
    if may_drop_project(session) and (answer := session.prompts.open(_NEW, location)):
        project, folder = answer
        document = Document(project)
        if _save_into(session, document, folder):
            session.open(document)


def read_document(root: Path, progress: Progress, aliases: Mapping[str, str] | None = None) -> Document:
    """A sample or a bundle opens as a copy that has no folder yet. A sample's copy is a game of its own.

    A folder of Tiled's maps is edited in place. `aliases` are those of the document that last had it open.
    """
    with collector_paused():
        document: Document
        if folder := tiled_root(root):
            from editor.formats.tiled.in_place.document import TiledFolderDocument

            document = TiledFolderDocument(folder, progress, aliases)
        elif is_shipped(root):
            sample = load(root)
            document = Document(sample.with_settings(id=new_id(sample.settings.name)))
        elif root.is_file():
            document = Document(load(root))
        else:
            document = Document.open(root, progress)
        if document.is_large:
            list(all_uses(document.project))  # it remembers, so that the window need not walk them all
            gc.freeze()  # a project has no cycles, and walking a large one for them would stall the window
    return document


def open_path(session: Session, path: Path) -> None:
    """A folder, a file in it, or a bundle. It asks about unsaved edits, and reports any failure."""
    root = project_root(path)
    try:
        document = session.prompts.run("Opening", partial(read_document, root))
    except FileError as error:
        session.prompts.show_error("The project cannot be opened.", error)
        return
    was_modified = session.document.modified
    if document is None or not may_drop_project(session):
        return
    if was_modified and not session.document.modified:
        open_path(session, path)  # the save may have been into the very folder that was just read
        return
    session.open(document)
    restore_open_maps(session)
    if document.folder:
        session.preferences.remember_project(document.folder)
    elif is_shipped(root):
        session.notify("This is a copy of a sample. Help › Tutorial starts a game of your own.")
    if document.is_in_place:
        _show_opened_in_place(session, path)


def _show_opened_in_place(session: Session, chosen: Path) -> None:
    document = session.document
    for key in document.project.maps:
        if document.file_of(path_of(Kind.MAP, key)) == chosen.name:
            session.show_map(key)
    text = f"Saving changes the files in {document.folder}."
    if document.damaged:
        text = f"{some_of(sorted(document.damaged), 3)} cannot be read, and will be left untouched. {text}"
    session.notify(text)


@Action("file.open", "Open…", "mdi6.folder-open-outline", "Ctrl+O", always)
def open_project(session: Session) -> None:
    """Opens a project that was saved before, or the folder of a Tiled map to edit it in place."""
    title, start = (
        f"Open a project's {SETTINGS_FILE}, or a map of Tiled",
        session.preferences.folder("projects"),
    )
    kinds = f"Projects and Tiled's maps ({SETTINGS_FILE} *{BUNDLE_SUFFIX} {_TILEDS_FILES})"
    for path in session.prompts.choose_files(title, start, kinds, several=False):
        open_path(session, path)


@Action("file.open_folder", "Open a folder…", "mdi6.folder-edit-outline", enabled=always)
def open_folder(session: Session) -> None:
    """Opens a folder of Tiled's maps, with all under it, to edit those very files. A project's opens too."""
    if folder := session.prompts.choose_folder("Open a folder", session.preferences.folder("projects")):
        open_path(session, folder)


def choose_project_folder(session: Session, game: str) -> Path | None:
    """Asks where a game's folder has gone. With "" for the game, any project will do."""
    start = session.preferences.folder("projects")
    while chosen := session.prompts.choose_folder("Find the project's folder", start):
        if game in ("", game_in(chosen)) if holds_project(chosen) else can_be_opened(chosen):
            return chosen
        session.prompts.show_error("That is not this project's folder.", f"{chosen} holds something else.")
    return None


@Action("file.save", "Save", "mdi6.content-save-outline", "Ctrl+S")
def save(session: Session) -> bool:
    """Writes what has changed to the project's folder, and keeps a backup."""
    document = session.document
    if document.folder is None:
        return save_as(session, rescue=document.is_rescued)
    if not document.follow_folder():
        return _save_without_folder(session, document.folder)
    return _save_into(session, document, None)


def _save_without_folder(session: Session, lost: Path) -> bool:
    document, find, again = session.document, "Find its folder…", "Save there again"
    text = "Its folder was deleted, or moved to another disk. Your edits are still here."
    answer = session.prompts.ask(f"The project is no longer in {lost}.", text, find, again, "Save as…")
    if answer == find and (found := choose_project_folder(session, game_of(document.saved.settings))):
        document.move_to(found)
        return save(session)
    if answer == again:
        return _save_into(session, document, None)
    return answer == "Save as…" and save_as(session, rescue=True)


# A `rescue` takes the place of a save that could not be made, so it is the same game.
@Action("file.save_as", "Save as…", "mdi6.content-save-edit-outline", "Ctrl+Shift+S")
def save_as(session: Session, rescue: bool = False) -> bool:
    """Writes the whole project to a new folder, and goes on working there."""
    document, name = session.document, session.project.settings.name
    answer = session.prompts.open(_SAVE_AS, name, session.preferences.folder("projects"), not rescue)
    if answer is None:
        return False
    title, folder, new_game = answer
    retitled = document.project.with_settings(name=title)
    if title != name and (new_game or (document.folder is None and not rescue)):
        document.commit("Change title", retitled)
    saved = _save_into(session, document, folder, new_game)
    if not saved and title != name and document.project is retitled:
        document.undo()  # the title was meant for the copy
    return saved


def _write(
    session: Session, document: Document, folder: Path | None, new_game: bool
) -> tuple[Path, Project, Stamps] | None:
    """In place, it first takes in what others have saved, again if they save just then. Raises FileError."""
    write = partial(document.write, folder, new_game=new_game)
    if folder is None:
        for _ in range(_TRIES):
            take_in_changes(session)
            with suppress(ChangedMeanwhileError):
                return session.prompts.run("Saving", write, writes=True)
    return session.prompts.run("Saving", write, writes=True)


def _why_not_saved(document: Document, error: FileError) -> str:
    for path, damage in () if document.is_in_place else document.damaged.items():
        if document.folder and Path(error.file) == document.folder / path and is_unmerged(damage):
            return (
                f"git could not merge {path}, and saving would overwrite your teammate's work in it. "
                "Choose File › Set up merging in git, and then save again."
            )
    return f"{error}."


def _save_into(session: Session, document: Document, folder: Path | None, new_game: bool = False) -> bool:
    """With no folder, in place."""
    try:
        saved = _write(session, document, folder, new_game)
    except FileError as error:
        if document is not session.document:
            session.prompts.show_error("The project was not saved.", error)
            return False
        advice = "\n\nNothing is lost: your edits are still here, and the files are as they were."
        text = _why_not_saved(document, error) + advice
        answer = session.prompts.ask("The project was not saved.", text, "Try again", "Save as…")
        if answer == "Save as…":
            return save_as(session, rescue=not new_game)
        return answer is not None and _save_into(session, document, folder, new_game)
    if saved is None:
        session.notify("Not saved. The files are as they were.")
        return False
    document.note_saved(*saved)
    session.preferences.remember_project(saved[0])
    session.notify(f"Saved in {saved[0]}")
    if document.kept_apart:
        where = f"are kept in “{OWN_FOLDER}”, where Tiled does not see them"
        session.notify(
            f"Saved. {some_of(document.kept_apart, 3)} lies outside the folder, so your edits of it {where}."
        )
    return True


@Action("file.close", "Close project", "mdi6.close")
def close_project(session: Session) -> None:
    """Goes back to the welcome page, after asking about unsaved edits."""
    if may_drop_project(session):
        session.open(None)


@Action("file.quit", "Quit", "mdi6.exit-to-app", "Ctrl+Q", always)
def quit_editor(session: Session) -> None:
    """Closes the editor, after asking about unsaved edits."""
    session.requests.window.emit(WindowCommand.QUIT)


def remember_open_maps(session: Session) -> None:
    """In the preferences, since they are personal. The current one is stored first."""
    view, folder = session.view, session.document.folder
    if folder and view.map_id:
        session.preferences.store(project_key(folder, "open_maps"), " ".join((view.map_id, *view.open_maps)))


def restore_open_maps(session: Session) -> None:
    if folder := session.document.folder:
        kept = session.preferences.text(project_key(folder, "open_maps")).split()
        if known := [key for key in kept if key in session.project.maps]:
            session.update(view=ViewState(known[0], tuple(dict.fromkeys(known[1:]))))
