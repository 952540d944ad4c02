"""The choice of mode and tool, and of what the canvas shows."""

from dataclasses import replace

from editor.session.actions import Action, map_open
from editor.session.modes import Mode, Tool
from editor.session.navigation import enter_mode
from editor.session.requests import WindowCommand
from editor.session.session import Session


def _declare_mode(mode: Mode) -> None:
    title, icon, keys, hint = mode.value
    key = f"mode.{mode.name.lower()}"
    action = Action(key, title, icon, keys, map_open, lambda s: s.tools.mode is mode, focuses_map=True)
    action.declare(lambda session: enter_mode(session, mode), hint)


def _declare_tool(tool: Tool) -> None:
    title, icon, keys, hint = tool.info
    action = Action(
        tool.action_id, title, icon, keys, map_open, lambda s: s.tools.tool is tool, focuses_map=True
    )
    action.declare(lambda session: session.set_tool(tool), hint)


for _mode in Mode:
    _declare_mode(_mode)
for _tool in Tool:
    if _tool not in (Tool.ROUTE, Tool.RULE):  # a route's own field takes up the one, and rules the other
        _declare_tool(_tool)


@Action("view.zoom_in", "Zoom in", "mdi6.magnify-plus-outline", "Ctrl++; Ctrl+=", map_open)
def zoom_in(session: Session) -> None:
    """Shows the map larger, as Ctrl and the wheel do."""
    session.requests.window.emit(WindowCommand.ZOOM_IN)


@Action("view.zoom_out", "Zoom out", "mdi6.magnify-minus-outline", "Ctrl+-", map_open)
def zoom_out(session: Session) -> None:
    """Shows the map smaller, as Ctrl and the wheel do."""
    session.requests.window.emit(WindowCommand.ZOOM_OUT)


@Action("view.actual_size", "Actual size", "mdi6.magnify", "Ctrl+0", map_open)
def zoom_to_actual_size(session: Session) -> None:
    """Shows the map at 100%."""
    session.requests.window.emit(WindowCommand.ACTUAL_SIZE)


@Action("view.fit", "Fit the map", "mdi6.fit-to-screen-outline", "Ctrl+/", map_open)
def zoom_to_fit(session: Session) -> None:
    """Zooms until all of the map is in sight."""
    session.requests.window.emit(WindowCommand.FIT)


@Action("view.grid", "Grid", "mdi6.grid", "Ctrl+G", checked=lambda s: s.overlays.grid)
def toggle_grid(session: Session) -> None:
    """Draws lines between the cells, in the editor only."""
    session.update(overlays=replace(session.overlays, grid=not session.overlays.grid))


@Action(
    "view.overlay",
    "Passability in every mode",
    "mdi6.walk",
    "Shift+F6",
    checked=lambda s: s.overlays.passability,
)
def toggle_passability(session: Session) -> None:
    """Keeps passability in sight while you do other work, on the map and in the palette."""
    session.update(overlays=replace(session.overlays, passability=not session.overlays.passability))


@Action(
    "view.animate",
    "Play tile animations",
    "mdi6.animation-play-outline",
    checked=lambda s: s.overlays.animate,
)
def toggle_animations(session: Session) -> None:
    """Moves water and other animated tiles in the editor too."""
    session.update(overlays=replace(session.overlays, animate=not session.overlays.animate))


@Action("view.world", "World view", "mdi6.earth", "Ctrl+M", checked=lambda s: s.view.world)
def toggle_world_view(session: Session) -> None:
    """Shows all maps, and the transfers between them."""
    session.update(view=replace(session.view, world=not session.view.world))
