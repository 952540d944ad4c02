"""Paints a map's parallaxes, darkness and lights, as the game does at its first tick."""

from collections.abc import Iterable

from PyQt6.QtCore import QRect
from PyQt6.QtGui import QBrush, QPainter, QTransform

from editor.render.viewport import Viewport
from engine.model.atmosphere import ambient_light
from engine.model.maps import Map
from engine.model.project import Project
from engine.player.qt.art import ArtCache
from engine.player.qt.painting import DrawListPainter
from engine.scene.draw import DrawList, Rect
from engine.scene.lights import Lamp, glows_of, lit
from engine.scene.projection import map_rect, zoomed_cell


def paint_parallaxes(
    painter: QPainter, art: ArtCache, project: Project, game_map: Map, viewport: Viewport, lies: str
) -> None:
    """Those that lie so, from the map's top left corner. They neither scroll nor drift here."""
    for parallax in game_map.atmosphere.parallaxes:
        picture = project.pictures.get(parallax.picture)
        art.use(project.assets)
        if parallax.lies != lies or picture is None or (image := art.image(picture.art_path)) is None:
            continue
        size, whole = picture.size_in(project.assets.get(picture.art_path)), map_rect(game_map)
        width = whole.width if parallax.repeats in ("across", "both_ways") else min(whole.width, size.x)
        height = whole.height if parallax.repeats in ("down", "both_ways") else min(whole.height, size.y)
        brush = QBrush(image.copy(*picture.origin, *size) if picture.size else image)
        brush.setTransform(QTransform.fromScale(viewport.scale, viewport.scale))
        painter.save()
        painter.setBrushOrigin(viewport.left, viewport.top)
        painter.setOpacity(parallax.opacity / 100)
        painter.fillRect(viewport.to_device(Rect(0, 0, width, height)) & QRect(*viewport.area), brush)
        painter.restore()


def paint_darkness(painter: QPainter, game_map: Map, viewport: Viewport, lamps: Iterable[Lamp]) -> None:
    """Only what lies on the map is darkened. The painter is left clipped to that."""
    area = Rect(*viewport.to_device(map_rect(game_map)).getRect()).clipped(viewport.area)
    if area is None:
        return
    own, corner = game_map.atmosphere, (viewport.left, viewport.top)
    glows = glows_of(lamps, game_map, corner, viewport.scale, area.widened(_margin(game_map, viewport)), 0)
    ambient, cell_width = (
        ambient_light(own.darkness, own.darkness_colour),
        zoomed_cell(game_map, viewport.scale)[0],
    )
    DrawListPainter().paint(painter, DrawList(area, lit(ambient, glows, area, corner, cell_width)), {})


def _margin(game_map: Map, viewport: Viewport) -> int:
    """Smoothing carries light a little past its radius."""
    return round(game_map.cell_size.x * viewport.scale / 2) + 4
