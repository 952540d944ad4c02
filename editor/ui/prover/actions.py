"""Starting the prover, and playing what it has found."""

from functools import partial

from editor.session.actions import Action
from editor.session.asserts import not_none
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.playtest.actions import starting
from editor.ui.playtest.state import Playback
from editor.ui.prover.state import Prover
from editor.ui.recordings.state import Recordings
from engine.model.recordings import Recording
from engine.session.replay.replayer import replay


def _has_finding(session: Session) -> object:
    return Prover.of(session).chosen


def _recording(session: Session) -> Recording:
    return not_none(Prover.of(session).chosen).recording


@Action("prove.run", "Prove that it can be finished", "mdi6.shield-check-outline", "Ctrl+F9")
def prove(session: Session) -> None:
    """Looks for every way in which a player could get stuck."""
    session.requests.show_panel.emit(WindowArea.PROVER)
    Prover.of(session).start()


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
        Playback.of(session).show(result.run)
        session.turn_to_map(result.run.state.party().map_id)
    if result and not result.passed:
        session.notify(f"It no longer plays as it did. {result.report[0]}")


@Action("prove.keep", "Keep it as a playtest", "mdi6.clipboard-plus-outline", enabled=_has_finding)
def keep_finding(session: Session) -> None:
    """Adds the chosen finding's steps to the recorded playtests."""
    recording = _recording(session)
    session.put(f"Keep {recording.label}", recording)
    Recordings.of(session).choose(recording.id)
    session.requests.show_panel.emit(WindowArea.PLAYTESTS)
