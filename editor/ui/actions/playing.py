"""Playing, rewinding and debugging."""

from collections.abc import Callable
from functools import partial

from editor.ui.actions.action import Action, Context, map_open
from editor.ui.common.binding import present
from editor.ui.common.messages import show_error
from editor.ui.common.modes import Tool
from editor.ui.playtest.controls import Controls
from editor.ui.state.live import CellWanted
from engine.model.actors import Start
from engine.model.geometry import OrderedPair
from engine.player.system import SystemLacksError
from engine.rules.entities.population import CannotStartError, NoStartError


def start(context: Context, begin: Callable[[Controls], object]) -> None:
    try:
        begin(context.bench.playtest.controls)
    except CannotStartError as error:
        show_error(context.window, "The game cannot start yet.", error)
        if isinstance(error, NoStartError):
            context.workspace.set_tool(Tool.START)


def playing(context: Context) -> bool:
    return context.workspace.live.run is not None


def _steer(act: Callable[[Controls], object]) -> Callable[[Context], object]:
    return lambda context: act(context.bench.playtest.controls)


def _ask_for_cell(context: Context, prompt: str, wanted: CellWanted) -> None:
    live = context.workspace.live
    live.set(asking=None if live.asking and live.asking[0] == prompt else (prompt, wanted))


def _play_at(context: Context, map_id: str, cell: OrderedPair) -> None:
    start(context, lambda controls: controls.play(Start(map=map_id, position=cell)))


def _play_from_here(context: Context) -> None:
    game_map, cell = present(context.workspace.map), context.bench.canvas.pointer
    if cell and game_map.contains(cell):
        _play_at(context, game_map.id, cell)
    else:
        _ask_for_cell(context, "Click the cell to play from.", partial(_play_at, context))


def _picking(key: str, title: str, icon: str, prompt: str, wanted: Callable[[Context], CellWanted]) -> Action:
    return Action(
        key,
        title,
        icon,
        "",
        lambda c: _ask_for_cell(c, prompt, wanted(c)),
        playing,
        lambda c: bool(c.workspace.live.asking and c.workspace.live.asking[0] == prompt),
        help=prompt,
    )


def _swap_keys(context: Context) -> None:
    game = context.bench.playtest.game
    target = context.bench.canvas if game.hasFocus() else game
    target.activateWindow()
    target.setFocus()


def _add_player(context: Context) -> None:
    try:
        context.bench.playtest.controls.add_player()
    except SystemLacksError as error:
        show_error(context.window, "No player can be added.", error)
    else:
        context.workspace.notice.emit("The new player's window is opening. Your edits reach it too.")


def _show_debugger(context: Context) -> None:
    debugger = context.bench.playtest.debugger
    debugger.setVisible(debugger.isHidden())
    context.bench.play_room.fit()


ACTIONS = (
    Action(
        "game.play",
        "Play",
        "mdi6.play",
        "Ctrl+R",
        lambda c: start(c, Controls.play),
        help="Plays from the start; edits show at once, and need no saving.",
    ),
    Action(
        "game.here",
        "Play from here",
        "mdi6.map-marker-right-outline",
        "Shift+R; Ctrl+Alt+R",  # the game keeps plain letters to itself
        _play_from_here,
        map_open,
        help="Plays from the cell under the pointer, or the next one that you click.",
    ),
    Action(
        "game.title",
        "Play from the title screen",
        "mdi6.play-box-outline",
        "",
        lambda c: start(c, lambda controls: controls.play(title=True)),
        help="Begins as a player would, with the title and its menu.",
    ),
    Action(
        "game.stop",
        "Stop",
        "mdi6.stop",
        "Ctrl+Shift+R",
        _steer(Controls.stop),
        playing,
        help="Ends the playtest.",
    ),
    Action(
        "game.pause",
        "Pause",
        "mdi6.pause",
        "Ctrl+Space; Pause",
        lambda c: c.bench.playtest.controls.pause(not c.workspace.live.paused),
        playing,
        lambda c: c.workspace.live.paused,
        help="Holds the game still, or plays on.",
    ),
    Action(
        "game.back",
        "One tick back",
        "mdi6.step-backward",
        "Ctrl+,",
        lambda c: c.bench.playtest.controls.seek(present(c.workspace.live.run).frame - 1),
        playing,
        help="Rewinds the game by a sixtieth of a second.",
    ),
    Action(
        "game.tick",
        "One tick on",
        "mdi6.step-forward",
        "Ctrl+.",
        _steer(Controls.step_tick),
        playing,
        help="Moves the game on by a sixtieth of a second.",
    ),
    Action(
        "game.command",
        "On to the next command",
        "mdi6.debug-step-over",
        "F12",
        _steer(Controls.step_command),
        playing,
        help="Plays on, and halts before a script's next command.",
    ),
    Action(
        "game.replay",
        "Replay this event",
        "mdi6.replay",
        "Ctrl+Shift+E",
        _steer(Controls.replay_event),
        playing,
        help="Goes back to where the latest event began, and plays it as it now is.",
    ),
    Action(
        "game.edit",
        "Edit the running command",
        "mdi6.message-draw",
        "Ctrl+Shift+L",
        _steer(Controls.edit_command),
        playing,
        help="Opens the command that is running, such as the dialogue that shows.",
    ),
    Action(
        "game.slower",
        "Slower",
        "mdi6.tortoise",
        "Ctrl+[",
        _steer(lambda c: c.change_speed(-1)),
        playing,
        help="Lowers the speed of the playtest.",
    ),
    Action(
        "game.faster",
        "Faster",
        "mdi6.rabbit",
        "Ctrl+]",
        _steer(lambda c: c.change_speed(1)),
        playing,
        help="Raises the speed of the playtest.",
    ),
    _picking(
        "game.teleport",
        "Teleport",
        "mdi6.account-arrow-right-outline",
        "Click where the party should be, in the game or on any map.",
        lambda c: c.bench.playtest.controls.teleport,
    ),
    _picking(
        "game.why",
        "Why can't I walk here?",
        "mdi6.help-circle-outline",
        "Click a cell, in the game or on the map.",
        lambda c: c.bench.playtest.debugger.ask_why,
    ),
    Action(
        "game.follow",
        "Follow the party",
        "mdi6.crosshairs-gps",
        "",
        lambda c: c.workspace.live.set(follow=not c.workspace.live.follow),
        checked=lambda c: c.workspace.live.follow,
        help="The map keeps the party in sight.",
    ),
    Action(
        "game.keys",
        "Keys to the game, or the editor",
        "mdi6.keyboard-outline",
        "F3",
        _swap_keys,
        playing,
        help="Moves the keyboard between the running game and the map.",
    ),
    Action(
        "game.guest",
        "Add a second player",
        "mdi6.account-multiple-plus-outline",
        "",
        _add_player,
        playing,
        help="Opens another window on the same game, with a party of its own.",
    ),
    Action(
        "game.debugger",
        "Debugger",
        "mdi6.bug-outline",
        "",
        _show_debugger,
        playing,
        lambda c: not c.bench.playtest.debugger.isHidden(),
        help="Shows the running game's switches, log and breakpoints.",
    ),
    Action(
        "game.float",
        "Float the game",
        "mdi6.open-in-new",
        "",
        lambda c: c.bench.play_room.float(not c.bench.panels["Playtest"].isFloating()),
        playing,
        lambda c: c.bench.panels["Playtest"].isFloating(),
        help="Gives the game a window of its own, or docks it again.",
    ),
    Action(
        "game.fill",
        "Fill the window",
        "mdi6.fullscreen",
        "F11",
        lambda c: c.bench.play_room.fill(c.bench.play_room.before_filling is None),
        playing,
        lambda c: c.bench.play_room.before_filling is not None,
        help="Gives the game the whole window, or brings the editor back.",
    ),
)
