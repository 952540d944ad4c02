"""The one renderer that all of a session's widgets share, with its caches."""

from collections.abc import Iterable

from editor.render.figures import covers
from editor.render.font_widths import measure_font
from editor.render.layers import LayerRenderer
from editor.render.overlays.passability import level_colour
from editor.render.thumbnails import is_see_through
from editor.session.art_probe import ArtProbe
from editor.session.session import FeatureState, Session
from engine.model.actors import Placement
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import PassabilityLevel, Project
from engine.player.qt.art import ArtCache


class _Shared(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.renderer = LayerRenderer(ArtCache())


def renderer_of(session: Session) -> LayerRenderer:
    """Its `art` holds the decoded images."""
    return _Shared.of(session).renderer


class QtArtProbe(ArtProbe):
    def __init__(self, art: ArtCache) -> None:
        self._art = art

    def is_see_through(self, project: Project, tiles: Iterable[tuple[str, OrderedPair]]) -> bool:
        return is_see_through(self._art, project, tiles)

    def covers(self, project: Project, game_map: Map, entity: Placement, cell: OrderedPair) -> bool:
        return covers(project, game_map, entity, cell)

    def measure_font(self, content: bytes) -> tuple[int, ...]:
        return measure_font(content)

    def level_colour(self, levels: tuple[PassabilityLevel, ...], value: int) -> str:
        return level_colour(levels, value).name()
