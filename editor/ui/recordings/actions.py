"""Starting states and recorded playtests."""

from editor.document.edits.map_edits import unused_name
from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import InTable
from editor.session.actions import Action
from editor.session.asserts import not_none
from editor.session.deleting import confirm_and_delete
from editor.session.prompts import DialogRef
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.playtest.actions import playing, running_game, starting
from editor.ui.playtest.state import Playback
from editor.ui.recordings.state import Recordings
from engine.model.fields import Kind
from engine.model.recordings import Recording
from engine.session.playtesting.openings import captured
from engine.session.playtesting.playtest import Playtest

_KEEP = DialogRef[[Playtest, str], Recording]("recordings.keep_dialog:KeepPlaytestDialog.ask")


def _has_recordings(session: Session) -> bool:
    return bool(session.project.playtests)


def _chosen(session: Session) -> Recording:
    return not_none(Recordings.of(session).chosen)


def _has_failed(session: Session) -> object:
    return Recordings.of(session).failure


def _can_keep(session: Session) -> object:
    return playing(session) and running_game(session).opening


@Action("game.capture", "Capture a starting state…", "mdi6.camera-outline", enabled=playing)
def capture(session: Session) -> None:
    """Keeps the party, items and switches as they are now, to play from again."""
    playback, run = Playback.of(session), running_game(session)
    project, state, was_paused = run.project, run.state, playback.paused
    place = project.name_of(Kind.MAP, state.party().map_id)
    offered = unused_name(place, session.project.starting_states.values())
    playback.pause()
    name = session.prompts.ask_name("Starting state", offered)
    playback.pause(was_paused)
    if name:
        made = captured(project, state, name)
        session.put(f"Capture {name}", made)
        playback.starting_state = made.id
        playback.changed()
        session.notify(f"Play now starts from “{name}”. The database can change it.")


@Action("game.keep", "Keep this run as a test…", "mdi6.clipboard-plus-outline", "Ctrl+Shift+K", _can_keep)
def keep_run(session: Session) -> None:
    """Records the run up to the moment that shows, to replay after later edits."""
    Playback.of(session).pause()
    offered = unused_name("Playtest", session.project.playtests.values())
    if recording := session.prompts.open(_KEEP, running_game(session), offered):
        session.put(f"Keep {recording.label}", recording)
        Recordings.of(session).run(recording)  # at once, since edits made during the run may have broken it


@Action("tests.show", "Recorded playtests", "mdi6.clipboard-play-outline")
def show_recordings(session: Session) -> None:
    """Lists the runs that were kept as tests."""
    session.requests.show_panel.emit(WindowArea.PLAYTESTS)


@Action("tests.run_all", "Replay all playtests", "mdi6.playlist-play", "Shift+F9", _has_recordings)
def replay_all(session: Session) -> None:
    """Plays every recorded run again, and says which still pass."""
    Recordings.of(session).run(*sorted(session.project.playtests.values(), key=by_name))


@Action("tests.run", "Replay this one", "mdi6.play-outline", enabled=_has_recordings)
def replay_chosen(session: Session) -> None:
    """Plays the chosen run again, and says whether it passes."""
    Recordings.of(session).run(_chosen(session))


@Action("tests.watch", "Watch it in the pane", "mdi6.television-play", enabled=_has_recordings)
def watch_chosen(session: Session) -> None:
    """Plays the chosen run where you can see it."""
    with starting(session) as playback:
        playback.watch(_chosen(session))


@Action("tests.open", "Open where it went another way", "mdi6.ray-start-arrow", enabled=_has_failed)
def open_failure(session: Session) -> None:
    """Opens the game at the step where the chosen run failed."""
    Recordings.of(session).open()


@Action("tests.edit", "Change its name or expectations", "mdi6.pencil-outline", enabled=_has_recordings)
def edit_chosen(session: Session) -> None:
    """Opens the chosen run's form."""
    session.requests.look_up.emit(InTable(Kind.PLAYTEST, _chosen(session).id))


@Action("tests.delete", "Delete this playtest", "mdi6.delete-outline", enabled=_has_recordings)
def delete_chosen(session: Session) -> None:
    """Removes the chosen run from the project."""
    confirm_and_delete(session, Kind.PLAYTEST, _chosen(session).id)
