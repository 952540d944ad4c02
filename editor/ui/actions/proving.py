"""The prover."""

from editor.ui.actions.action import Action, Context
from editor.ui.actions.playing import start
from editor.ui.common.background import run_with_progress
from editor.ui.common.binding import present
from engine.model.recordings import Recording
from engine.session.replay.pilot import replay


def _prove(context: Context) -> None:
    context.bench.show_report("Prover")
    context.bench.prover.start()


def _has_finding(context: Context) -> object:
    return context.bench.prover.chosen


def _recording(context: Context) -> Recording:
    return present(context.bench.prover.chosen).recording


def _go_to_its_end(context: Context) -> None:
    workspace, recording = context.workspace, _recording(context)
    project = workspace.project
    result = run_with_progress(
        context.window, "Replaying", lambda told: replay(project, recording, told, past_faults=True)
    )
    if result and result.run:
        context.bench.playtest.controls.show(result.run)
        workspace.set(map_id=result.run.state.party().map_id, world=False)
    if result and not result.passed:
        workspace.notice.emit(f"It no longer plays as it did. {result.report[0]}")


def _keep(context: Context) -> None:
    workspace, recording = context.workspace, _recording(context)
    workspace.document.commit(f"Keep {recording.label}", workspace.project.put(recording))
    context.bench.playtests.choose(recording.id)
    context.bench.show_report("Playtests")


ACTIONS = (
    Action(
        "prove.run",
        "Prove that it can be finished",
        "mdi6.shield-check-outline",
        "Ctrl+F9",
        _prove,
        help="Looks for every way in which a player could get stuck.",
    ),
    Action(
        "prove.watch",
        "Watch it in the pane",
        "mdi6.television-play",
        "",
        lambda c: start(c, lambda controls: controls.watch(_recording(c))),
        _has_finding,
        help="Plays the chosen finding's steps where you can see them.",
    ),
    Action(
        "prove.end",
        "Play on from its end",
        "mdi6.ray-end-arrow",
        "",
        _go_to_its_end,
        _has_finding,
        help="Hands you the game as it is after the chosen finding's last step.",
    ),
    Action(
        "prove.keep",
        "Keep it as a playtest",
        "mdi6.clipboard-plus-outline",
        "",
        _keep,
        _has_finding,
        help="Adds the chosen finding's steps to the recorded playtests.",
    ),
)
