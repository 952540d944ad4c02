"""Showing what the party can reach."""

from dataclasses import replace

from editor.session.actions import Action, map_open
from editor.session.session import Session


@Action(
    "view.reach",
    "Reachability",
    "mdi6.map-marker-radius-outline",
    "Shift+F8",
    map_open,
    lambda s: s.overlays.reach,
)
def toggle_reach(session: Session) -> None:
    """Colours each cell by the least that gets there from the start."""
    session.update(overlays=replace(session.overlays, reach=not session.overlays.reach))
