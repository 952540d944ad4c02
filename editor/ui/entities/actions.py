"""Showing the map as it would be at some point of the story."""

from dataclasses import replace

from editor.session.actions import Action, map_open
from editor.session.session import Session


@Action(
    "view.switches",
    "Show under chosen switches",
    "mdi6.toggle-switch-outline",
    "Shift+F7",
    map_open,
    lambda s: s.overlays.switches,
)
def toggle_switches(session: Session) -> None:
    """Shows the map as it would be at some point of the story."""
    session.update(overlays=replace(session.overlays, switches=not session.overlays.switches))
