"""An overlay that shows by itself whenever the session calls for it."""

from editor.session.notices import Topic
from editor.session.session import Session
from editor.ui.viewers.map_painter import Overlay
from editor.ui.viewers.map_view import MapView


class SessionOverlay(Overlay):
    topics: tuple[Topic, ...] = ()  # that `is_wanted` and the overlay's look depend on

    def __init__(self, session: Session, view: MapView) -> None:
        """It goes on top of the view's other overlays."""
        self.session, self.view = session, view
        self.shown = False
        view.painter.overlays.append(self)
        session.watch(self.refresh, *self.topics)

    def is_wanted(self) -> bool:
        """Whether there is anything to draw just now."""
        return True

    def refresh(self) -> None:
        """Has the view drawn again, unless the overlay was hidden and stays so."""
        was_shown, self.shown = self.shown, self.is_wanted()
        if was_shown or self.shown:
            self.view.surface.update()
