"""A whole map as one picture. Needs no display."""

from PyQt6.QtGui import QColor, QImage, QPainter

from editor.render.atmosphere import paint_parallaxes
from editor.render.figures import figures_on, paint_figure, party_sprite
from editor.render.layers import LayerRenderer, pixel_bounds
from editor.render.viewport import Viewport
from engine.model.limits import MAX_IMAGE_SIDE
from engine.model.maps import Depth, Map
from engine.model.project import Project
from engine.player.qt.art import blank_image
from engine.scene.draw import Rect
from engine.scene.looks import Look


def render_map(project: Project, game_map: Map, scale: float = 1, tiles_only: bool = False) -> QImage:
    """Raises ValueError if the picture would be past the limit for images."""
    if tiles_only:
        game_map = game_map.swap(objects=(), object_layers=(), image_layers=())
    bounds = pixel_bounds(game_map)
    width, height = max(1, round(bounds.width * scale)), max(1, round(bounds.height * scale))
    if max(width, height) > MAX_IMAGE_SIDE:
        cause = f"the picture would be {width}×{height} pixels"
        raise ValueError(f"{cause}; the limit is {MAX_IMAGE_SIDE} a side")
    viewport = Viewport(-round(bounds.x * scale), -round(bounds.y * scale), scale, Rect(0, 0, width, height))
    renderer, layers = LayerRenderer(), game_map.art_in_game()
    image = blank_image(width, height)
    with QPainter(image) as painter:
        if tiles_only:
            renderer.paint(painter, project, game_map, viewport, layers)
            return image
        if game_map.background:
            painter.fillRect(image.rect(), QColor(game_map.background))
        paint_parallaxes(painter, renderer.art, project, game_map, viewport, "behind_the_map")
        above = [layer for layer in layers if layer.depth is Depth.ABOVE_ACTORS]
        renderer.paint(painter, project, game_map, viewport, layers[: len(layers) - len(above)])
        figures = figures_on(game_map)
        if (start := project.settings.start) and start.map == game_map.id:
            figures.append((Look(party_sprite(project), project.settings.party.facing), start.position))
        for figure in sorted(
            figures,
            key=lambda figure: (Depth(figure[0].options.depth) is not Depth.BELOW_ACTORS, figure[1].y),
        ):
            paint_figure(painter, renderer.art, project, game_map, viewport, *figure)
        renderer.paint(painter, project, game_map, viewport, above)
    return image
