"""Whose uses the Uses panel lists, and going to one of them."""

from editor.analysis.finding.hits import Hit
from editor.analysis.finding.usage import Sought, as_sought
from editor.document.edits.subjects import Tiles
from editor.session.holding import show_tileset
from editor.session.navigation import go_to, go_to_cell, go_to_command
from editor.session.requests import WindowArea
from editor.session.session import FeatureState, Session


class UseSearch(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.wanted: Sought | None = None  # kept while it is deleted, since undo may bring it back
        session.requests.find_uses.connect(self._find)

    @property
    def sought(self) -> Sought | None:
        """What is `wanted`, while it exists."""
        return as_sought(self.session.project, self.wanted)

    def want(self, sought: Sought | None) -> None:
        self.wanted = sought
        self.changed()

    def _find(self, sought: Sought) -> None:
        self.session.requests.show_panel.emit(WindowArea.USES)
        self.want(sought)


def go_to_hit(session: Session, hit: Hit) -> None:
    """To its command, its painted layer, its tiles or else its record."""
    place = hit.place
    if place.subject and not place.subject.read(session.project):
        session.notify("That no longer exists.")
    elif hit.command:
        go_to_command(session, hit.command)
    elif hit.layer_id and place.map_id:
        go_to_cell(session, place.map_id, place.cell)
        session.select_layer(hit.layer_id)
    elif isinstance(place.subject, Tiles):
        session.select(place.subject)
        show_tileset(session, place.subject.tileset_id)
    else:
        go_to(session, place, hit.page)
