"""The Problems panel."""

from collections.abc import Sequence

from editor.analysis.checks.dismissing import dismiss, dismissal_of, restore
from editor.analysis.checks.problem import Problem
from editor.ui.actions.action import Action, Context
from editor.ui.problems.panel import Entry


def _step(context: Context, by: int) -> None:
    context.bench.show_report("Problems")
    context.bench.problems.step(by)


def _chosen(context: Context) -> list[Entry]:
    return [chosen] if (chosen := context.bench.problems.chosen) else []


def _warnings(context: Context, entries: Sequence[Entry]) -> list[Problem]:
    if context.bench.problems.dismissed.isChecked():
        return []
    return [each for each in entries if isinstance(each, Problem) and not each.is_error]


def _dismiss(context: Context, entries: Sequence[Entry]) -> None:
    workspace, warnings = context.workspace, _warnings(context, entries)
    label = f"Dismiss {len(warnings)} warnings" if warnings[1:] else "Dismiss a warning"
    workspace.document.commit(label, dismiss(workspace.project, warnings))


def _restore(context: Context) -> None:
    workspace = context.workspace
    dismissals = [dismissal_of(each) if isinstance(each, Problem) else each for each in _chosen(context)]
    workspace.document.commit("Show a warning again", restore(workspace.project, dismissals))


ACTIONS = (
    Action(
        "problems.show",
        "Problems",
        "mdi6.alert-circle-outline",
        "Ctrl+Shift+M",
        lambda c: c.bench.show_report("Problems"),
        help="Lists the errors and warnings, which are checked after each edit.",
    ),
    Action(
        "problems.next",
        "Next problem",
        "mdi6.arrow-down",
        "Ctrl+J",
        lambda c: _step(c, 1),
        help="Goes to the place of the next problem.",
    ),
    Action(
        "problems.previous",
        "Previous problem",
        "mdi6.arrow-up",
        "Ctrl+Shift+J",
        lambda c: _step(c, -1),
        help="Goes to the place of the problem before.",
    ),
    Action(
        "problems.dismiss",
        "Dismiss this warning",
        "mdi6.bell-off-outline",
        "",
        lambda c: _dismiss(c, _chosen(c)),
        lambda c: _warnings(c, _chosen(c)),
        help="Hides the chosen warning, for this place only; an error cannot be dismissed.",
    ),
    Action(
        "problems.dismiss_listed",
        "Dismiss all listed warnings",
        "mdi6.notification-clear-all",
        "",
        lambda c: _dismiss(c, c.bench.problems.listed),
        lambda c: _warnings(c, c.bench.problems.listed[-1:]),  # errors come first
        help="Hides every warning that the filter shows.",
    ),
    Action(
        "problems.restore",
        "Show this warning again",
        "mdi6.bell-ring-outline",
        "",
        _restore,
        lambda c: c.bench.problems.dismissed.isChecked() and _chosen(c),
        help="Brings back a dismissed warning; tick Dismissed to choose one.",
    ),
)
