"""Getting back unsaved edits after a crash, and earlier saved states."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from editor.document.document import Document
from editor.document.folder_tracking import find_moved, game_in, holds_project
from editor.document.recovery.journal import Unsaved, read_journal
from editor.ui.actions.action import Action, Context, always
from editor.ui.actions.files import choose_project_folder, may_drop_project, read_document
from editor.ui.common.background import run_with_progress
from editor.ui.common.binding import present
from editor.ui.common.messages import ask, show_error, some_of
from editor.ui.dialogs.backups import BackupsDialog
from engine.model.fields import Kind
from engine.model.frozen import same
from engine.model.project import Project, Settings
from engine.storage.errors import FileError
from engine.storage.layout import changes_between, parts_of, path_of, with_parts
from engine.storage.progress import Progress

_RECOVER, _FIND, _DISCARD = "Recover them", "Find its folder…", "Discard them"


def _brought_back(
    context: Context, file: Path, opened: list[Path], chosen: Path | None, progress: Progress
) -> tuple[Unsaved, Document, Project]:
    """Onto the project's folder, wherever that now is, or else onto its last backup."""
    unsaved = read_journal(file)
    folder = chosen or unsaved.folder
    if folder and not chosen and not _is_home(unsaved, folder):
        folder = find_moved(folder, unsaved.game, unsaved.folder_number, opened)
    if folder:
        document = read_document(folder, progress)
        return unsaved, document, unsaved.applied_to(document.project)
    backups = context.safekeeping.backups_of(unsaved.folder) if unsaved.folder else None
    last = next((backups.load(each, {}) for each in backups.listed()), None) if backups else None
    document = Document(last or Project.empty(Settings(name=unsaved.name)))
    document.is_rescued = unsaved.folder is not None
    return unsaved, document, unsaved.applied_to(last)


def _is_home(unsaved: Unsaved, folder: Path) -> bool:
    """Another game may have taken the folder's name."""
    return holds_project(folder) and (not unsaved.game or game_in(folder) in (unsaved.game, None))


def offer_recovery(context: Context) -> bool:
    """Returns whether there was anything to offer. A journal is deleted only once it is of no more use."""
    document, offered = context.workspace.document, False
    for file in context.safekeeping.orphans():
        offered |= _offer(context, file)
        if context.workspace.document is not document:
            break
    return offered


def _offer(context: Context, file: Path, chosen: Path | None = None) -> bool:
    opened = context.preferences.recent_projects()
    try:
        work = partial(_brought_back, context, file, opened, chosen)
        found = run_with_progress(context.window, "Looking for unsaved edits", work)
        when = datetime.fromtimestamp(file.stat().st_mtime)
    except (FileError, OSError) as error:
        headline = "Unsaved edits were found, but cannot be brought back yet."
        if ask(context.window, headline, str(error), "Keep them", _DISCARD) == _DISCARD:
            _discard(file)
        return True
    if found is None:
        return True
    unsaved, document, project = found
    # A folder that was only taken for the project's may be a copy, which proves nothing about the journal.
    if not unsaved.edited or (project is document.project and document.folder == unsaved.folder):
        _discard(file)
        return False
    answer = _ask(context, unsaved, document, when)
    if answer == _FIND:
        return _offer(context, file, choose_project_folder(context, unsaved.game) or chosen)
    if answer == _DISCARD:
        _discard(file)
    elif answer == _RECOVER and may_drop_project(context):
        context.workspace.open(document)
        document.commit("Recover unsaved edits", project)
        context.workspace.set(map_id=_map_worked_on(unsaved, project))
        context.workspace.notice.emit("Recovered. Save to keep it.")
        if context.safekeeping.is_journal_written():
            _discard(file)
    return True


def _discard(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _ask(context: Context, unsaved: Unsaved, document: Document, when: datetime) -> str | None:
    text = f"Tilewright was not closed properly. The last edit was on {when:%A %d %B, %H:%M}."
    answers = [_RECOVER, _DISCARD]
    if document.folder and document.folder != unsaved.folder:
        text += f" The project is no longer in {unsaved.folder}."
        text += (
            f" The edits go into the one in {document.folder}, whose files stay as they are until you save."
        )
        answers = [_RECOVER, _FIND, _DISCARD]
    elif document.folder:
        text += f" The files in {document.folder} stay as they are until you save."
    elif unsaved.folder:
        rest = "the rest comes from its last backup" if document.project.maps else "only the edits come back"
        text += f" The project is no longer in {unsaved.folder}. Unless you find its folder, {rest}."
        answers = [_FIND, _RECOVER, _DISCARD]
    text += " The very last edits could not be read." * unsaved.torn
    text += "\n\nCancel keeps them for later, under File › Recover unsaved edits."
    return ask(context.window, f"“{unsaved.name}” has unsaved edits.", text, *answers)


def _map_worked_on(unsaved: Unsaved, project: Project) -> str | None:
    start = project.settings.start
    edited = (key for key in project.maps if unsaved.folder and path_of(Kind.MAP, key) in unsaved.edited)
    return next(edited, start.map if start else None)


def _recover(context: Context) -> None:
    if not offer_recovery(context):
        context.workspace.notice.emit("No unsaved edits were left behind.")


def _restore(context: Context) -> None:
    workspace, backups, damaged = (
        context.workspace,
        present(context.safekeeping.backups),
        dict[str, FileError](),
    )
    context.safekeeping.finish_backup()
    if not (listed := backups.listed()):
        workspace.notice.emit("There is no backup yet. One is made at every save.")
        return
    dialog = BackupsDialog(context.window, workspace.project, listed)
    if not dialog.run():
        return
    backup = dialog.chosen
    try:
        old = run_with_progress(context.window, "Restoring", lambda _: backups.load(backup, damaged))
    except FileError as error:
        show_error(context.window, "The backup cannot be restored.", error)
        return
    if old is None:
        return
    now = parts_of(workspace.project)
    changes = changes_between(now, parts_of(old))
    differing = {p: part for p, part in changes.items() if p not in damaged and not same(part, now.get(p))}
    workspace.document.commit(
        f"Restore the backup of {backup.when:%d %b, %H:%M}", with_parts(workspace.project, differing)
    )
    left = f" {some_of(sorted(damaged), 3)} could not be read from it." * bool(damaged)
    workspace.notice.emit(
        ("Restored. Save to keep it." if differing else "It is the same as what is open.") + left
    )


ACTIONS = (
    Action(
        "file.backups",
        "Restore a backup…",
        "mdi6.backup-restore",
        "",
        _restore,
        lambda context: context.workspace.document.folder,
        help="Goes back to the project as it was at an earlier save, as one undo step.",
    ),
    Action(
        "file.recover",
        "Recover unsaved edits…",
        "mdi6.lifebuoy",
        "",
        _recover,
        always,
        help="Brings back edits that were not saved when the editor last ended.",
    ),
)
