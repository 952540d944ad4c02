"""Playing, rewinding and debugging."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from editor.session.actions import Action, map_open
from editor.session.asserts import not_none
from editor.session.modes import Tool
from editor.session.navigation import go_to_command
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.playtest.state import CellWanted, GameLayout, Playback
from engine.model.actors import Start
from engine.model.geometry import OrderedPair
from engine.rules.entities.population import CannotStartError, NoStartError
from engine.session.playtesting.playtest import Playtest

_TELEPORT = "Click where the party should be, in the game or on any map."
_WHY = "Click a cell, in the game or on the map."


@contextmanager
def starting(session: Session) -> Iterator[Playback]:
    """Tells the designer if the block cannot start the game, and offers the Start tool if that is why."""
    try:
        yield Playback.of(session)
    except CannotStartError as error:
        session.prompts.show_error("The game cannot start yet.", error)
        if isinstance(error, NoStartError):
            session.set_tool(Tool.START)


def playing(session: Session) -> bool:
    return Playback.of(session).run is not None


def running_game(session: Session) -> Playtest:
    """For actions that are enabled only while `playing`."""
    return not_none(Playback.of(session).run)


@Action("game.play", "Play", "mdi6.play", "Ctrl+R")
def play(session: Session) -> None:
    """Plays from the start; edits show at once, and need no saving."""
    with starting(session) as playback:
        playback.play()


def _play_at(session: Session, map_id: str, cell: OrderedPair) -> None:
    with starting(session) as playback:
        playback.play(Start(map=map_id, position=cell))


# The game keeps plain letters to itself, so it needs the second keys.
@Action("game.here", "Play from here", "mdi6.map-marker-right-outline", "Shift+R; Ctrl+Alt+R", map_open)
def play_from_here(session: Session) -> None:
    """Plays from the cell under the pointer, or the next one that you click."""
    game_map, cell = session.current_map, session.pointer.cell
    if cell and game_map.contains(cell):
        _play_at(session, game_map.id, cell)
    else:
        Playback.of(session).ask_for_cell("Click the cell to play from.", partial(_play_at, session))


@Action("game.title", "Play from the title screen", "mdi6.play-box-outline")
def play_from_title(session: Session) -> None:
    """Begins as a player would, with the title and its menu."""
    with starting(session) as playback:
        playback.play(title=True)


@Action("game.stop", "Stop", "mdi6.stop", "Ctrl+Shift+R", playing)
def stop(session: Session) -> None:
    """Ends the playtest."""
    Playback.of(session).stop()


@Action("game.pause", "Pause", "mdi6.pause", "Ctrl+Space; Pause", playing, lambda s: Playback.of(s).paused)
def toggle_pause(session: Session) -> None:
    """Holds the game still, or plays on."""
    Playback.of(session).pause(not Playback.of(session).paused)


@Action("game.back", "One tick back", "mdi6.step-backward", "Ctrl+,", playing)
def step_back(session: Session) -> None:
    """Rewinds the game by a sixtieth of a second."""
    Playback.of(session).seek(running_game(session).frame - 1)


@Action("game.tick", "One tick on", "mdi6.step-forward", "Ctrl+.", playing)
def step_tick(session: Session) -> None:
    """Moves the game on by a sixtieth of a second."""
    playback, run = Playback.of(session), running_game(session)
    if run.frame < run.timeline.last:  # in the past it follows what happened, and cuts nothing off
        playback.seek(run.frame + 1)
    else:
        playback.pause()
        playback.tick_wanted.emit()


@Action("game.command", "On to the next command", "mdi6.debug-step-over", "F12", playing)
def step_command(session: Session) -> None:
    """Plays on, and halts before a script's next command."""
    running_game(session).debugger.step_command()
    Playback.of(session).pause(False)


@Action("game.replay", "Replay this event", "mdi6.replay", "Ctrl+Shift+E", playing)
def replay_event(session: Session) -> None:
    """Goes back to where the latest event began, and plays it as it now is."""
    playback = Playback.of(session)
    if began := running_game(session).event_to_replay():
        playback.seek(began.frame)
        playback.paused = False  # the keyboard stays where it is, for the next change to the script
        playback.changed()
    else:
        session.notify("No event has run yet.")


@Action("game.edit", "Edit the running command", "mdi6.message-draw", "Ctrl+Shift+L", playing)
def edit_running_command(session: Session) -> None:
    """Opens the command that is running, such as the dialogue that shows."""
    run = Playback.of(session).run
    if address := run and run.current_command():
        go_to_command(session, address, to_edit=True)
    else:
        session.notify("No script is running just now.")


@Action("game.slower", "Slower", "mdi6.tortoise", "Ctrl+[", playing)
def slow_down(session: Session) -> None:
    """Lowers the speed of the playtest."""
    Playback.of(session).change_speed(-1)


@Action("game.faster", "Faster", "mdi6.rabbit", "Ctrl+]", playing)
def speed_up(session: Session) -> None:
    """Raises the speed of the playtest."""
    Playback.of(session).change_speed(1)


def _declare_asking(
    key: str, title: str, icon: str, prompt: str, wanted: Callable[[Playback], CellWanted]
) -> None:
    action = Action(key, title, icon, "", playing, lambda s: Playback.of(s).is_asking(prompt))
    action.declare(lambda s: Playback.of(s).ask_for_cell(prompt, wanted(Playback.of(s))), prompt)


_declare_asking(
    "game.teleport", "Teleport", "mdi6.account-arrow-right-outline", _TELEPORT, lambda p: p.teleport
)
_declare_asking(
    "game.why", "Why can't I walk here?", "mdi6.help-circle-outline", _WHY, lambda p: p.why_asked.emit
)


@Action("game.follow", "Follow the party", "mdi6.crosshairs-gps", checked=lambda s: Playback.of(s).follow)
def toggle_following(session: Session) -> None:
    """The map keeps the party in sight."""
    playback = Playback.of(session)
    playback.follow = not playback.follow
    playback.changed()


@Action("game.keys", "Keys to the game, or the editor", "mdi6.keyboard-outline", "F3", playing)
def swap_keyboard(session: Session) -> None:
    """Moves the keyboard between the running game and the map."""
    session.requests.focus.emit(WindowArea.MAP if session.focus is WindowArea.GAME else WindowArea.GAME)


@Action("game.guest", "Add a second player", "mdi6.account-multiple-plus-outline", enabled=playing)
def add_player(session: Session) -> None:
    """Opens another window on the same game, with a party of its own."""
    Playback.of(session).player_wanted.emit()


@Action("game.debugger", "Debugger", "mdi6.bug-outline", enabled=playing)
def show_debugger(session: Session) -> None:
    """Shows the running game's switches, log and breakpoints."""
    session.requests.show_panel.emit(WindowArea.DEBUGGER)


@Action("game.tools", "Edit in the game", "mdi6.brush", checked=lambda s: GameLayout.of(s).editing)
def toggle_editing(session: Session) -> None:
    """The tool in hand also works in the game's picture. If not, the mouse plays, as a player's does."""
    layout = GameLayout.of(session)
    layout.editing = not layout.editing
    layout.changed()


@Action("game.float", "Float the game", "mdi6.open-in-new", "", playing, lambda s: GameLayout.of(s).floating)
def toggle_floating(session: Session) -> None:
    """Gives the game a window of its own, or docks it again."""
    layout = GameLayout.of(session)
    layout.floating = not layout.floating
    layout.filling = False
    layout.changed()


@Action("game.fill", "Fill the window", "mdi6.fullscreen", "F11", playing, lambda s: GameLayout.of(s).filling)
def toggle_filling(session: Session) -> None:
    """Gives the game the whole window, or brings the editor back."""
    layout = GameLayout.of(session)
    layout.filling = not layout.filling
    layout.changed()
