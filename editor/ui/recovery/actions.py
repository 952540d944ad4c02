"""Getting back unsaved edits after a crash, and earlier saved states."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from editor.document.document import Document
from editor.document.folder_tracking import can_be_opened, find_moved, game_in
from editor.recovery.backups import Backup, Backups
from editor.recovery.journal import Unsaved, read_journal
from editor.session.actions import Action, always
from editor.session.asserts import not_none
from editor.session.prompts import DialogRef
from editor.session.session import Session
from editor.session.wording import some_of
from editor.ui.project.actions import choose_project_folder, may_drop_project, read_document
from editor.ui.recovery.state import Recovery
from engine.model.fields import Kind
from engine.model.frozen import same
from engine.model.project import Project
from engine.model.settings import Settings
from engine.storage.errors import FileError
from engine.storage.layout import changes_between, parts_of, path_of, with_parts
from engine.storage.progress import Progress

_BACKUPS = DialogRef[[Project, Sequence[Backup]], Backup]("recovery.backups_dialog:BackupsDialog.ask")
_RECOVER, _FIND, _DISCARD = "Recover them", "Find its folder…", "Discard them"


def _brought_back(
    session: Session, file: Path, opened: list[Path], chosen: Path | None, progress: Progress
) -> tuple[Unsaved, Document, Project]:
    """Onto the project's folder, wherever that now is, or else onto its last backup."""
    unsaved = read_journal(file)
    folder = chosen or unsaved.folder
    if folder and not chosen and not _is_home(unsaved, folder):
        folder = find_moved(folder, unsaved.game, unsaved.folder_number, opened)
    if folder:
        document = read_document(folder, progress, unsaved.aliases)
        return unsaved, document, unsaved.applied_to(document.project)
    last = None
    if unsaved.folder:
        backups = Recovery.of(session).backups_of(unsaved.folder)
        if listed := backups.listed():
            last = backups.load(listed[0], {}, partial(_as_in_lost_folder, unsaved.folder, unsaved.aliases))
    document = Document(last or Project.empty(Settings(name=unsaved.name)))
    document.is_rescued = unsaved.folder is not None
    return unsaved, document, unsaved.applied_to(last)


def _as_in_lost_folder(
    folder: Path, aliases: Mapping[str, str], contents: Mapping[str, bytes], damaged: dict[str, FileError]
) -> Project:
    from editor.formats.tiled.in_place.reading import project_for, read_folder

    return read_folder(folder, project_for(folder), aliases, instead=contents).project


def _is_home(unsaved: Unsaved, folder: Path) -> bool:
    """Another game may have taken the folder's name."""
    return can_be_opened(folder) and (not unsaved.game or game_in(folder) in (unsaved.game, None))


def offer_recovery(session: Session) -> bool:
    """Returns whether there was anything to offer. A journal is deleted only once it is of no more use."""
    document, offered = session.document, False
    for file in Recovery.of(session).orphans():
        offered |= _offer(session, file)
        if session.document is not document:
            break
    return offered


def _offer(session: Session, file: Path, chosen: Path | None = None) -> bool:
    opened = session.preferences.recent_projects()
    try:
        work = partial(_brought_back, session, file, opened, chosen)
        found = session.prompts.run("Looking for unsaved edits", work)
        when = datetime.fromtimestamp(file.stat().st_mtime)
    except (FileError, OSError) as error:
        headline = "Unsaved edits were found, but cannot be brought back yet."
        if session.prompts.ask(headline, str(error), "Keep them", _DISCARD) == _DISCARD:
            _discard(file)
        return True
    if found is None:
        return True
    unsaved, document, project = found
    # A folder that was only taken for the project's may be a copy, which proves nothing about the journal.
    if not unsaved.edited or (project is document.project and document.folder == unsaved.folder):
        _discard(file)
        return False
    answer = _ask(session, unsaved, document, when)
    if answer == _FIND:
        return _offer(session, file, choose_project_folder(session, unsaved.game) or chosen)
    if answer == _DISCARD:
        _discard(file)
    elif answer == _RECOVER and may_drop_project(session):
        session.open(document)
        document.commit("Recover unsaved edits", project)
        session.turn_to_map(_map_worked_on(unsaved, project))
        session.notify("Recovered. Save to keep it.")
        if Recovery.of(session).is_journal_written():
            _discard(file)
    return True


def _discard(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _ask(session: Session, unsaved: Unsaved, document: Document, when: datetime) -> str | None:
    text = f"Tilewright was not closed properly. The last edit was on {when:%A %d %B, %H:%M}."
    answers = [_RECOVER, _DISCARD]
    if document.folder and document.folder != unsaved.folder:
        text += f" The project is no longer in {unsaved.folder}. The edits go into the one in"
        text += f" {document.folder}, whose files stay as they are until you save."
        answers = [_RECOVER, _FIND, _DISCARD]
    elif document.folder:
        text += f" The files in {document.folder} stay as they are until you save."
    elif unsaved.folder:
        rest = "the rest comes from its last backup" if document.project.maps else "only the edits come back"
        text += f" The project is no longer in {unsaved.folder}. Unless you find its folder, {rest}."
        answers = [_FIND, _RECOVER, _DISCARD]
    if unsaved.torn:
        text += " The very last edits could not be read."
    text += "\n\nCancel keeps them for later, under File › Recover unsaved edits."
    return session.prompts.ask(f"“{unsaved.name}” has unsaved edits.", text, *answers)


def _map_worked_on(unsaved: Unsaved, project: Project) -> str | None:
    start = project.settings.start
    edited = (key for key in project.maps if unsaved.folder and path_of(Kind.MAP, key) in unsaved.edited)
    return next(edited, start.map if start else None)


@Action("file.recover", "Recover unsaved edits…", "mdi6.lifebuoy", enabled=always)
def recover(session: Session) -> None:
    """Brings back edits that were not saved when the editor last ended."""
    if not offer_recovery(session):
        session.notify("No unsaved edits were left behind.")


@Action("file.backups", "Restore a backup…", "mdi6.backup-restore", enabled=lambda s: s.document.folder)
def restore_backup(session: Session) -> None:
    """Goes back to the project as it was at an earlier save, as one undo step."""
    recovery = Recovery.of(session)
    recovery.finish_backup()
    backups = not_none(recovery.backups)
    if not (listed := backups.listed()):
        session.notify("There is no backup yet. One is made at every save.")
    elif backup := session.prompts.open(_BACKUPS, session.project, listed):
        _restore(session, backups, backup)


def _restore(session: Session, backups: Backups, backup: Backup) -> None:
    damaged: dict[str, FileError] = {}
    try:
        old = session.prompts.run(
            "Restoring", lambda _: backups.load(backup, damaged, session.document.project_in)
        )
    except FileError as error:
        session.prompts.show_error("The backup cannot be restored.", error)
        return
    if old is None:
        return
    now = parts_of(session.project)
    changes = changes_between(now, parts_of(old))
    differing = {p: part for p, part in changes.items() if p not in damaged and not same(part, now.get(p))}
    label = f"Restore the backup of {backup.when:%d %b, %H:%M}"
    session.document.commit(label, with_parts(session.project, differing))
    message = "Restored. Save to keep it." if differing else "It is the same as what is open."
    if damaged:
        message += f" {some_of(sorted(damaged), 3)} could not be read from it."
    session.notify(message)
