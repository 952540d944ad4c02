"""Going through the problems, and dismissing warnings."""

from collections.abc import Sequence

from editor.analysis.checks.dismissing import dismiss, dismissal_of, restore
from editor.analysis.checks.problem import Problem
from editor.session.actions import Action
from editor.session.asserts import not_none
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.problems.state import ProblemEntry, Problems


@Action("problems.show", "Problems", "mdi6.alert-circle-outline", "Ctrl+Shift+M")
def show_problems(session: Session) -> None:
    """Lists the errors and warnings, which are checked after each edit."""
    session.requests.show_panel.emit(WindowArea.PROBLEMS)


@Action("problems.next", "Next problem", "mdi6.arrow-down", "Ctrl+J")
def go_to_next(session: Session) -> None:
    """Goes to the place of the next problem."""
    show_problems(session)
    Problems.of(session).step(1)


@Action("problems.previous", "Previous problem", "mdi6.arrow-up", "Ctrl+Shift+J")
def go_to_previous(session: Session) -> None:
    """Goes to the place of the problem before."""
    show_problems(session)
    Problems.of(session).step(-1)


def _warnings(session: Session, entries: Sequence[ProblemEntry | None]) -> list[Problem]:
    if Problems.of(session).filter.dismissed:
        return []
    return [each for each in entries if isinstance(each, Problem) and not each.is_error]


def _chosen_warning(session: Session) -> list[Problem]:
    return _warnings(session, [Problems.of(session).chosen])


def _any_warning(session: Session) -> object:
    return _warnings(session, Problems.of(session).listed[-1:])  # errors come first


def _chosen_dismissal(session: Session) -> ProblemEntry | None:
    return Problems.of(session).chosen if Problems.of(session).filter.dismissed else None


@Action("problems.dismiss", "Dismiss this warning", "mdi6.bell-off-outline", enabled=_chosen_warning)
def dismiss_chosen(session: Session) -> None:
    """Hides the chosen warning, for this place only; an error cannot be dismissed."""
    session.document.commit("Dismiss a warning", dismiss(session.project, _chosen_warning(session)))


@Action(
    "problems.dismiss_listed", "Dismiss all listed warnings", "mdi6.notification-clear-all", "", _any_warning
)
def dismiss_listed(session: Session) -> None:
    """Hides every warning that the filter shows."""
    warnings = _warnings(session, Problems.of(session).listed)
    label = f"Dismiss {len(warnings)} warnings" if warnings[1:] else "Dismiss a warning"
    session.document.commit(label, dismiss(session.project, warnings))


@Action("problems.restore", "Show this warning again", "mdi6.bell-ring-outline", enabled=_chosen_dismissal)
def restore_chosen(session: Session) -> None:
    """Brings back a dismissed warning; tick Dismissed to choose one."""
    chosen = not_none(_chosen_dismissal(session))
    dismissal = dismissal_of(chosen) if isinstance(chosen, Problem) else chosen
    session.document.commit("Show a warning again", restore(session.project, [dismissal]))
