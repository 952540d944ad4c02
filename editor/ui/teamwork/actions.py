"""Working with others through git."""

from editor.analysis.disputes import disputes
from editor.merging.git_setup import set_up_git
from editor.merging.reloading import merge_disk_changes
from editor.session.actions import Action
from editor.session.asserts import not_none
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.session.wording import some_of
from engine.storage.errors import FileError

_MARKERS_KEPT = (
    "git was told that the conflict is resolved while its markers were still in the file. "
    "In git, abort that merge or go back to the commit before it, and then pull again."
)


def is_unmerged(damage: FileError) -> bool:
    """Whether what is wrong with a file is that git has left its conflict markers in it."""
    return "git merge conflict" in damage.cause


def take_in_changes(session: Session) -> None:
    """Merges what has changed in the project's folder into what is open, and says what came of it."""
    document = session.document
    document.follow_folder()
    try:
        news = session.prompts.run("Reading what has changed", lambda _: document.read_disk_changes())
    except FileError as error:
        session.notify(str(error))
        return
    if news is None or document is not session.document:
        return
    conflicts_before, edited = len(disputes(document.project)), document.modified
    paths = [document.file_of(path) for path in merge_disk_changes(document, news)]
    if damaged := sorted(news.damaged):
        session.notify(f"{some_of(damaged, 3)} cannot be read. The Conflicts panel says what to do.")
    elif len(disputes(document.project)) > conflicts_before:
        session.notify("Files have changed on disk. Where versions clash, both are kept for you to choose.")
    elif paths and edited:
        session.notify(f"Reloaded {some_of(paths, 3)}, and kept your unsaved edits.")
    elif paths:
        session.notify(f"Reloaded {some_of(paths, 3)}.")


def _is_in_a_project_folder(session: Session) -> bool:
    return session.document.folder is not None and not session.document.is_in_place


@Action("team.git", "Set up merging in git", "mdi6.git", enabled=_is_in_a_project_folder)
def set_up_merging(session: Session) -> None:
    """Lets git merge maps cell by cell and records field by field, in this clone."""
    try:
        merged = set_up_git(not_none(session.document.folder))
    except FileError as error:
        session.prompts.show_error("Merging was not set up.", error)
        return
    take_in_changes(session)
    if unmerged := sorted(path for path, error in session.document.damaged.items() if is_unmerged(error)):
        headline = f"Merging is set up, but {some_of(unmerged, 3)} could not be merged."
        session.prompts.show_error(headline, _MARKERS_KEPT)
    elif merged:
        advice = "Settle any conflicts, and then finish the merge in git."
        session.notify(f"Merged {some_of(merged, 3)} again. {advice}")
    else:
        advice = "Commit .gitattributes; each teammate does this once."
        session.notify(f"git now merges this project cell by cell. {advice}")


@Action("team.conflicts", "Conflicts and damaged files", "mdi6.source-merge")
def show_conflicts(session: Session) -> None:
    """Lists what a merge left undecided, and files that could not be read."""
    session.requests.show_panel.emit(WindowArea.CONFLICTS)
