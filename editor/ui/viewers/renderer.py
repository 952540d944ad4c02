"""The one renderer that all of a session's widgets share, with its caches."""

from functools import partial

from editor.render.figures import covers
from editor.render.font_widths import measure_font
from editor.render.layers import LayerRenderer
from editor.render.overlays.passability import level_colour
from editor.render.thumbnails import is_see_through
from editor.session.art_probe import ArtProbe
from editor.session.session import FeatureState, Session
from engine.player.qt.art import ArtCache


class _Shared(FeatureState):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.renderer = LayerRenderer(ArtCache())


def renderer_of(session: Session) -> LayerRenderer:
    return _Shared.of(session).renderer


def art_probe(session: Session) -> ArtProbe:
    see_through = partial(is_see_through, renderer_of(session).art)
    return ArtProbe(see_through, covers, measure_font, lambda levels, n: level_colour(levels, n).name())
