"""Showing what the party can reach, and the tool that measures a path."""

from dataclasses import replace

from editor.document.edits.doors import DoorEnd
from editor.session.actions import Action, map_open
from editor.session.session import Session
from editor.session.tool import PointerTool
from engine.model.geometry import OrderedPair


def _is_shown(session: Session) -> bool:
    return session.overlays.reach


@Action("view.reach", "Reachability", "mdi6.map-marker-radius-outline", "Shift+F8", map_open, _is_shown)
def toggle_reach(session: Session) -> None:
    """Colours each cell by the least that gets there from the start."""
    session.update(overlays=replace(session.overlays, reach=not session.overlays.reach))


def set_path_ends(session: Session, *ends: DoorEnd) -> None:
    session.update(path=replace(session.path, ends=ends))


class MeasureTool(PointerTool):
    def press(self, cell: OrderedPair, secondary: bool) -> None:
        """Two clicks choose the ends. A third begins another path, and a right-click takes it away."""
        game_map, ends = self.session.current_map, self.session.path.ends
        if secondary:
            set_path_ends(self.session)
        elif game_map.contains(cell):
            first = ends if len(ends) == 1 else ()
            set_path_ends(self.session, *first, DoorEnd(game_map.id, cell))
