"""What the pointer does on a map. A tool is told of cells, so any picture of the map can drive it."""

from collections.abc import Sequence

from editor.painting.regions import Region
from editor.session.callbacks import Callbacks
from editor.session.session import FeatureState, Session
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect


class PointerTool(FeatureState):
    """Where the pointer is, and which keys are held, is in `session.pointer`."""

    def press(self, cell: OrderedPair, secondary: bool) -> None:
        """A button went down. The `secondary` one is the right one."""

    def move(self) -> None:
        """The pointer is over another cell, or has left."""

    def release(self) -> None:
        """Goes to the tool that got the press, even if another is in hand by now."""

    def double_click(self, cell: OrderedPair) -> None:
        """Follows the second press."""

    def preview(self, project: Project, game_map: Map) -> tuple[Project, Map]:
        """What to show in their place: the result that a click, or letting go, would have."""
        return project, game_map

    def marked(self) -> Sequence[Rect | Region] | None:
        """The cells that are outlined since the last `preview`. None if its marks can reach anywhere."""
        return ()


class RouteDrawing(FeatureState):
    """Joins a route's field in a form to the tool that takes its stops from the map."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.stops: tuple[OrderedPair, ...] = ()
        self.stop_clicked = Callbacks[OrderedPair]()
