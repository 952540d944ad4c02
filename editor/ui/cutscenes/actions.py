"""What can be done with the staged script, apart from drawing on the map."""

from collections.abc import Callable

from editor.analysis.cutscenes.opening import open_cutscene
from editor.session.actions import Action
from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.cutscenes.editing import StageEdit, can_join_previous, clips_of_group
from editor.ui.cutscenes.state import IN_A_CALLED_EVENT, Staging
from editor.ui.playtest.actions import starting
from engine.commands.dialogue import Say
from engine.commands.flow import Wait


def _is_staged(session: Session) -> bool:
    return Staging.of(session).timeline is not None


def has_selected_command(session: Session) -> bool:
    return _is_staged(session) and Staging.of(session).selected is not None


def _runs_with_others(session: Session) -> bool:
    staging = Staging.of(session)
    if not (staging.timeline and staging.selected):
        return False
    return len(clips_of_group(staging.timeline, staging.script, staging.selected)) > 1


def _can_join(session: Session) -> bool:
    staging = Staging.of(session)
    if not (staging.timeline and staging.selected):
        return False
    return can_join_previous(staging.timeline, staging.script, staging.selected)


def _edit(session: Session, change: Callable[[StageEdit], object]) -> None:
    staging = Staging.of(session)
    if timeline := staging.ready_timeline():
        change(StageEdit(staging, timeline))


@Action("cutscene.preview", "Preview", "mdi6.play-pause", "", _is_staged, lambda s: Staging.of(s).previewing)
def toggle_preview(session: Session) -> None:
    """Runs the cutscene on the map, or holds it still."""
    staging = Staging.of(session)
    staging.preview(not staging.previewing)


@Action("cutscene.rewind", "To the beginning", "mdi6.skip-backward", enabled=_is_staged)
def rewind(session: Session) -> None:
    """Puts the playhead before the first command."""
    Staging.of(session).scrub(0)


@Action("cutscene.play", "Play the cutscene", "mdi6.movie-play-outline", "", _is_staged)
def play_cutscene(session: Session) -> None:
    """Starts a playtest at the moment that the staged script is set off."""
    staged = not_none(Staging.of(session).staged)
    with starting(session) as playback:
        playback.play_variation(lambda project: project, lambda project: open_cutscene(project, staged).state)


@Action(
    "cutscene.together",
    "Together",
    "mdi6.format-align-left",
    "",
    _is_staged,
    lambda s: Staging.of(s).together,
)
def toggle_together(session: Session) -> None:
    """A new route or pan runs along with those at the playhead. Turn it off, and it runs after them."""
    staging = Staging.of(session)
    staging.together = not staging.together
    staging.changed()


@Action("cutscene.say", "Add a line of dialogue", Say.icon, enabled=_is_staged)
def add_say(session: Session) -> None:
    """Adds a Say after what is at the playhead."""
    _edit(session, lambda edit: edit.add_command(Say()))


@Action("cutscene.wait", "Add a wait", Wait.icon, enabled=_is_staged)
def add_wait(session: Session) -> None:
    """Adds a Wait after what is at the playhead."""
    _edit(session, lambda edit: edit.add_command(Wait()))


@Action("cutscene.join", "Run with the one before", "mdi6.arrow-collapse-left", enabled=_can_join)
def run_with_previous(session: Session) -> None:
    """The selected route or pan begins together with the one before it."""
    if Staging.of(session).ready_timeline() and _can_join(session):
        _edit(session, lambda edit: edit.run_with_previous(not_none(Staging.of(session).selected)))


@Action("cutscene.part", "Run after the others", "mdi6.arrow-expand-right", enabled=_runs_with_others)
def run_alone(session: Session) -> None:
    """The selected route or pan begins once those that ran with it have ended."""
    if Staging.of(session).ready_timeline() and _runs_with_others(session):
        _edit(session, lambda edit: edit.run_alone(not_none(Staging.of(session).selected)))


@Action("cutscene.remove", "Remove the command", "mdi6.delete-outline", enabled=has_selected_command)
def remove_command(session: Session) -> None:
    """Takes the selected route, pan or other command out of the script."""
    staging = Staging.of(session)
    if staging.picked and not staging.picked.is_own:
        session.notify(IN_A_CALLED_EVENT)
    elif line := staging.selected:
        _edit(session, lambda edit: edit.remove(line))
