"""The tool that measures a path."""

from dataclasses import replace

from editor.document.edits.doors import End
from editor.session.session import Session
from editor.session.tool import PointerTool
from engine.model.geometry import OrderedPair


def set_path_ends(session: Session, *ends: End) -> None:
    """With none, no path shows."""
    session.update(path=replace(session.path, ends=ends))


class MeasureTool(PointerTool):
    def press(self, cell: OrderedPair, secondary: bool) -> None:
        """Two clicks choose the ends. A third begins another path, and a right-click takes it away."""
        game_map, ends = self.session.current_map, self.session.path.ends
        if secondary:
            set_path_ends(self.session)
        elif game_map.contains(cell):
            first = ends if len(ends) == 1 else ()
            set_path_ends(self.session, *first, End(game_map.id, cell))
