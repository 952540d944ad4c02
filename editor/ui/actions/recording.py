"""Starting states and recorded playtests."""

from editor.document.edits.map_edits import unused_name
from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import InTable
from editor.ui.actions.action import Action, Context
from editor.ui.actions.playing import playing, start
from editor.ui.actions.records import confirm_and_delete
from editor.ui.common.binding import present
from editor.ui.common.messages import ask_name
from editor.ui.dialogs.keep_playtest import KeepPlaytestDialog
from engine.model.fields import Kind
from engine.model.recordings import Recording
from engine.session.playtesting.openings import captured


def _capture(context: Context) -> None:
    workspace, run = context.workspace, present(context.workspace.live.run)
    project, state = run.project, run.state
    offered = unused_name(
        project.name_of(Kind.MAP, state.party().map_id), workspace.project.starting_states.values()
    )
    was_paused = workspace.live.paused
    workspace.live.set(paused=True)
    name = ask_name(context.window, "Starting state", offered)
    context.bench.playtest.controls.pause(was_paused)
    if name:
        made = captured(project, state, name)
        workspace.document.commit(f"Capture {name}", workspace.project.put(made))
        workspace.live.set(starting_state=made.id)
        workspace.notice.emit(f"Play now starts from “{name}”. The database can change it.")


def _keep(context: Context) -> None:
    workspace, run = context.workspace, present(context.workspace.live.run)
    context.bench.playtest.controls.pause()
    dialog = KeepPlaytestDialog(
        context.window, run, unused_name("Playtest", workspace.project.playtests.values())
    )
    if dialog.run():
        recording = dialog.recording()
        workspace.document.commit(f"Keep {recording.label}", workspace.project.put(recording))
        # At once, since edits made during the run may already have broken it.
        _run(context, recording)


def _run(context: Context, *recordings: Recording) -> None:
    context.bench.show_report("Playtests")
    context.bench.playtests.run(*recordings)


def _chosen(context: Context) -> Recording:
    return present(context.bench.playtests.chosen)


def _any(context: Context) -> bool:
    return bool(context.workspace.project.playtests)


ACTIONS = (
    Action(
        "game.capture",
        "Capture a starting state…",
        "mdi6.camera-outline",
        "",
        _capture,
        playing,
        help="Keeps the party, items and switches as they are now, to play from again.",
    ),
    Action(
        "game.keep",
        "Keep this run as a test…",
        "mdi6.clipboard-plus-outline",
        "Ctrl+Shift+K",
        _keep,
        lambda c: c.workspace.live.run and c.workspace.live.run.opening,
        help="Records the run up to the moment that shows, to replay after later edits.",
    ),
    Action(
        "tests.show",
        "Recorded playtests",
        "mdi6.clipboard-play-outline",
        "",
        lambda c: c.bench.show_report("Playtests"),
        help="Lists the runs that were kept as tests.",
    ),
    Action(
        "tests.run_all",
        "Replay all playtests",
        "mdi6.playlist-play",
        "Shift+F9",
        lambda c: _run(c, *sorted(c.workspace.project.playtests.values(), key=by_name)),
        _any,
        help="Plays every recorded run again, and says which still pass.",
    ),
    Action(
        "tests.run",
        "Replay this one",
        "mdi6.play-outline",
        "",
        lambda c: _run(c, _chosen(c)),
        _any,
        help="Plays the chosen run again, and says whether it passes.",
    ),
    Action(
        "tests.watch",
        "Watch it in the pane",
        "mdi6.television-play",
        "",
        lambda c: start(c, lambda controls: controls.watch(_chosen(c))),
        _any,
        help="Plays the chosen run where you can see it.",
    ),
    Action(
        "tests.open",
        "Open where it went another way",
        "mdi6.ray-start-arrow",
        "",
        lambda c: c.bench.playtests.open(),
        lambda c: c.bench.playtests.failure,
        help="Opens the game at the step where the chosen run failed.",
    ),
    Action(
        "tests.edit",
        "Change its name or expectations",
        "mdi6.pencil-outline",
        "",
        lambda c: c.workspace.looked_up.emit(InTable(Kind.PLAYTEST, _chosen(c).id)),
        _any,
        help="Opens the chosen run's form.",
    ),
    Action(
        "tests.delete",
        "Delete this playtest",
        "mdi6.delete-outline",
        "",
        lambda c: confirm_and_delete(c, Kind.PLAYTEST, _chosen(c).id),
        _any,
        help="Removes the chosen run from the project.",
    ),
)
