"""Getting back unsaved edits after a crash, and earlier saved states."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from editor.document.document import Document
from editor.document.recovery.journal import Unsaved, read_journal
from editor.ui.actions.action import Action, Context, always
from editor.ui.actions.files import may_drop_project, read_document
from editor.ui.common.background import run_with_progress
from editor.ui.common.binding import present
from editor.ui.common.messages import ask, show_error, some_of
from editor.ui.dialogs.backups import BackupsDialog
from engine.model.fields import Kind
from engine.model.frozen import same
from engine.model.project import Project, Settings
from engine.storage.errors import FileError
from engine.storage.layout import SETTINGS_FILE, changes_between, parts_of, path_of, with_parts
from engine.storage.progress import Progress


def _brought_back(file: Path, progress: Progress) -> tuple[Unsaved, Document, Project]:
    unsaved = read_journal(file)
    if unsaved.folder and (unsaved.folder / SETTINGS_FILE).exists():
        document = read_document(unsaved.folder, progress)
        return unsaved, document, unsaved.applied_to(document.project)
    return unsaved, Document(Project.empty(Settings(name=unsaved.name))), unsaved.applied_to(None)


def offer_recovery(context: Context) -> bool:
    """Returns whether there was anything to offer. A journal is deleted only once it is of no more use."""
    offered = False
    for file in context.safekeeping.orphans():
        try:
            found = run_with_progress(
                context.window, "Looking for unsaved edits", partial(_brought_back, file)
            )
            when = datetime.fromtimestamp(file.stat().st_mtime)
        except (FileError, OSError) as error:
            headline, offered = "Unsaved edits were found, but cannot be brought back yet.", True
            if ask(context.window, headline, str(error), "Keep them", "Discard them") == "Discard them":
                _discard(file)
            continue
        if found is None:
            return True
        unsaved, document, project = found
        answer: str | None = "Discard them"
        if unsaved.edited and project is not document.project:
            offered, answer = True, _ask(context, unsaved, document, when)
        if answer == "Recover them":
            if not may_drop_project(context):
                return True
            context.workspace.open(document)
            document.commit("Recover unsaved edits", project)
            context.workspace.set(map_id=_map_worked_on(unsaved, project))
            context.workspace.notice.emit("Recovered. Save to keep it.")
            if context.safekeeping.is_journal_written():
                _discard(file)
            break
        if answer:
            _discard(file)
    return offered


def _discard(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _ask(context: Context, unsaved: Unsaved, document: Document, when: datetime) -> str | None:
    text = f"Tilewright was not closed properly. The last edit was on {when:%A %d %B, %H:%M}."
    if unsaved.folder and not document.folder:
        text += f" The folder {unsaved.folder} is not there now, so only what was edited would come back."
    elif unsaved.folder:
        text += f" The files in {unsaved.folder} stay as they are until you save."
    text += " The very last edits could not be read." * unsaved.torn
    text += "\n\nCancel keeps them for later, under File › Recover unsaved edits."
    return ask(context.window, f"“{unsaved.name}” has unsaved edits.", text, "Recover them", "Discard them")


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
