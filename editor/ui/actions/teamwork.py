"""Working with others through git."""

from editor.document.merging.git_setup import set_up_git
from editor.ui.actions.action import Action, Context
from editor.ui.common.binding import present
from editor.ui.common.messages import show_error, some_of
from editor.ui.panels.conflicts import is_unmerged
from engine.storage.errors import FileError

_MARKERS_KEPT = (
    "git was told that the conflict is resolved while its markers were still in the file. "
    "In git, abort that merge or go back to the commit before it, and then pull again."
)


def _set_up(context: Context) -> None:
    try:
        merged = set_up_git(present(context.workspace.document.folder))
    except FileError as error:
        show_error(context.window, "Merging was not set up.", error)
        return
    context.disk.catch_up()
    damaged = context.workspace.document.damaged
    if unmerged := sorted(path for path, error in damaged.items() if is_unmerged(error)):
        headline = f"Merging is set up, but {some_of(unmerged, 3)} could not be merged."
        show_error(context.window, headline, _MARKERS_KEPT)
        return
    context.workspace.notice.emit(
        f"Merged {some_of(merged, 3)} again. Settle any conflicts, and then finish the merge in git."
        if merged
        else "git now merges this project cell by cell. Commit .gitattributes; each teammate does this once."
    )


ACTIONS = (
    Action(
        "team.git",
        "Set up merging in git",
        "mdi6.git",
        "",
        _set_up,
        lambda context: context.workspace.document.folder,
        help="Lets git merge maps cell by cell and records field by field, in this clone.",
    ),
    Action(
        "team.conflicts",
        "Conflicts and damaged files",
        "mdi6.source-merge",
        "",
        lambda context: context.bench.show_report("Conflicts"),
        help="Lists what a merge left undecided, and files that could not be read.",
    ),
)
