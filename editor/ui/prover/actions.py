"""Starting the prover, asking it about the chart's steps, and playing what it has found."""

from functools import partial

from editor.analysis.progression.goals import Goal
from editor.session.actions import Action
from editor.session.asserts import not_none
from editor.session.prompts import FINDER, FinderEntry
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.playtest.actions import starting
from editor.ui.playtest.state import Playback
from editor.ui.prover.asking import Asking
from editor.ui.prover.chart_state import Progression
from editor.ui.prover.state import Prover, ProverPage
from editor.ui.recordings.state import Recordings
from engine.model.recordings import Recording
from engine.session.replay.replayer import replay


def _has_finding(session: Session) -> object:
    prover = Prover.of(session)
    return prover.page is ProverPage.VERDICT and prover.chosen


def _recording(session: Session) -> Recording:
    return not_none(Prover.of(session).chosen).recording


@Action("prove.run", "Prove that it can be finished", "mdi6.shield-check-outline", "Ctrl+F9")
def prove(session: Session) -> None:
    """Looks for every way in which a player could get stuck."""
    session.requests.show_panel.emit(WindowArea.PROVER)
    Prover.of(session).turn_to(ProverPage.VERDICT)
    Prover.of(session).start()


@Action(
    "prove.again", "Prove again after edits", "mdi6.autorenew", checked=lambda s: Prover.of(s).proves_again
)
def toggle_proving_again(session: Session) -> None:
    """Once you have asked for a proof or a chart, it follows each edit that could change it."""
    prover = Prover.of(session)
    prover.proves_again = not prover.proves_again
    prover.changed()


@Action("prove.watch", "Watch it in the pane", "mdi6.television-play", enabled=_has_finding)
def watch_finding(session: Session) -> None:
    """Plays the chosen finding's steps where you can see them."""
    with starting(session) as playback:
        playback.watch(_recording(session))


@Action("prove.end", "Play on from its end", "mdi6.ray-end-arrow", enabled=_has_finding)
def play_from_its_end(session: Session) -> None:
    """Hands you the game as it is after the chosen finding's last step."""
    work = partial(replay, session.project, _recording(session), past_faults=True)
    result = session.prompts.run("Replaying", work)
    if result and result.run:
        result.run.drop_assumptions()
        Playback.of(session).show(result.run)
        session.turn_to_map(result.run.state.party().map_id)
    if result and not result.passed:
        session.notify(f"It no longer plays as it did. {result.report[0]}")


@Action("prove.keep", "Keep it as a playtest", "mdi6.clipboard-plus-outline", enabled=_has_finding)
def keep_finding(session: Session) -> None:
    """Adds the chosen finding's steps to the recorded playtests."""
    keep_recording(session, _recording(session))


def keep_recording(session: Session, recording: Recording) -> None:
    """As a recorded playtest, which is then shown."""
    session.put(f"Keep {recording.label}", recording)
    Recordings.of(session).choose(recording.id)
    session.requests.show_panel.emit(WindowArea.PLAYTESTS)


@Action("chart.show", "Chart of progression", "mdi6.sitemap-outline", "Ctrl+Shift+F9")
def show_chart(session: Session) -> None:
    """Shows what opens what, what is optional, and what can be missed."""
    progression = Progression.of(session)
    is_whole = progression.chart and not (
        progression.chart.out_of_time or progression.is_cancelled or progression.was_interrupted
    )
    if not (progression.process or (is_whole and progression.is_current)):
        progression.start()
    session.requests.show_panel.emit(WindowArea.PROVER)
    Prover.of(session).turn_to(ProverPage.CHART)
    session.requests.focus.emit(WindowArea.PROVER)


def _has_step(session: Session) -> object:
    progression = Progression.of(session)
    return progression.chosen and progression.is_current


def _goal(session: Session) -> Goal:
    return not_none(Progression.of(session).chosen).goal


@Action("chart.play", "Play from this step", "mdi6.play-speed", enabled=_has_step)
def play_from_step(session: Session) -> None:
    """Opens the game just before the chart's chosen step, as a player could have come there."""
    Asking.of(session).play_from(_goal(session))


@Action("chart.skip", "Can it be skipped?", "mdi6.debug-step-over", enabled=_has_step)
def ask_if_skipped(session: Session) -> None:
    """Looks for a way to an ending without the chart's chosen step, and plays it."""
    Asking.of(session).ask_if_skipped(_goal(session))


@Action("chart.miss", "Can it be missed?", "mdi6.timer-sand-complete", enabled=_has_step)
def ask_if_missed(session: Session) -> None:
    """Looks for a point after which the chart's chosen step can no longer happen, and plays up to there."""
    Asking.of(session).ask_if_missed(_goal(session))


@Action("chart.before", "Can it come before…", "mdi6.swap-horizontal", enabled=_has_step)
def ask_if_before(session: Session) -> None:
    """Looks for a play in which the chart's chosen step comes before another, and plays it."""
    first, ask = _goal(session), Asking.of(session).ask_if_before
    entries = [
        FinderEntry(
            step.title, step.deed, "mdi6.chevron-right", partial(ask, first, step.goal), step.goal.words
        )
        for step in not_none(Progression.of(session).chart).steps
        if step.goal != first
    ]
    session.prompts.open(FINDER, "Can it come before…", "Type to find the other step", entries)
