"""Sprites, on a map or alone."""

from collections.abc import Mapping

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QImage, QPainter

from editor.document.caches import by_equality
from editor.render.viewport import Viewport
from engine.model.actors import Placement, Sprite
from engine.model.entity_options import Blend
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.model.maps import Map
from engine.model.media import Picture
from engine.model.project import Project
from engine.model.tiles import Tileset
from engine.player.qt.art import ArtCache
from engine.player.qt.effects import MODES
from engine.scene.draw import Batch, Blit, Rect
from engine.scene.looks import Look, LookPart, has_ladders_or_bushes, look_parts
from engine.scene.placement import bounded, place_sprite, reach
from engine.scene.projection import cell_holding, cell_rect, in_pixels

_RIM = 5  # device pixels by which a mark may stand out of its cell
_art = ArtCache()  # holds the last sheet, since its sprites are asked for in a row


def party_sprite(project: Project) -> str | None:
    members = [project.characters[m] for m in project.settings.party.members if m in project.characters]
    return members[0].sprite if members else None


def figures_on(game_map: Map) -> list[tuple[Look, OrderedPair]]:
    """Each entity's look, as its first page has it, and its cell."""
    return [(Look.of(actor.pages[0]), actor.position) for actor in game_map.actors]


def figure_area(project: Project, game_map: Map, look: Look, cell: OrderedPair) -> Rect:
    """The map pixels of a cell, and of the figure that stands on it."""
    area = cell_rect(game_map, Rect(*cell, 1, 1))
    for blit, _ in look_parts(project, game_map, look):
        return area.united(blit.target.moved(*area[:2]))
    return area


def _overhangs(source: tuple[Mapping[str, Sprite], OrderedPair]) -> tuple[dict[str | None, OrderedPair], int]:
    """How many cells each sprite reaches beyond its own, to either side and upwards; and the most of all."""
    sprites, cell_size = source
    found: dict[str | None, OrderedPair] = {}
    for key, sprite in sprites.items():
        target = place_sprite(sprite, Compass.SOUTH, cell_size).target
        first = cell_holding(cell_size, target.x, target.y)
        found[key] = OrderedPair(max(0, -first.x), max(0, -first.y))
    return found, max(map(max, found.values()), default=0)


def _tile_overhang(source: tuple[Mapping[str, Tileset], OrderedPair]) -> int:
    """How many cells any tile reaches beyond its own."""
    tilesets, size = source
    covered = reach(tuple(tilesets.values()), size)
    pixels = max(-covered.x, -covered.y, covered.right - size.x, covered.bottom - size.y)
    return -(-pixels // min(size))


_known_overhangs = by_equality(_overhangs, most=2)
_known_tile_overhang = by_equality(_tile_overhang, most=2)


class FigureSight:
    """Tells quickly which figures show in the part of a view that needs painting."""

    def __init__(self, project: Project, game_map: Map, viewport: Viewport) -> None:
        self._overhangs, most = _known_overhangs((project.sprites, game_map.cell_size))
        self.cells = Viewport(*viewport[:3], viewport.area.widened(_RIM)).cells(game_map)
        most = max(most, _known_tile_overhang((project.tilesets, game_map.cell_size)))
        self.near = self.cells.widened(most)  # no figure outside it shows

    def shows(self, look: Look, cell: OrderedPair) -> bool:
        """Whether the figure, or a mark on its cell, may reach in."""
        if look.options.tile:
            return self.near.holds(cell)
        across, up = self._overhangs.get(look.sprite, ORIGIN)
        x, y, width, height = self.cells
        return x - across <= cell.x < x + width + across and y <= cell.y < y + height + up


def covers(project: Project, game_map: Map, entity: Placement, cell: OrderedPair) -> bool:
    """Whether the sprite of its first page reaches over the whole cell."""
    area = cell_rect(game_map, Rect(*cell, 1, 1))
    return area.clipped(figure_area(project, game_map, Look.of(entity.pages[0]), entity.position)) == area


def paint_figure(
    painter: QPainter,
    art: ArtCache,
    project: Project,
    game_map: Map,
    viewport: Viewport,
    look: Look,
    cell: OrderedPair,
) -> bool:
    """Returns whether there was anything to see."""
    on_cell = cell if has_ladders_or_bushes(project, game_map) else None
    parts = look_parts(project, game_map, look, on_cell)
    paint_parts(painter, art, viewport, parts, in_pixels(game_map.cell_size, cell), look.options.blend)
    return bool(parts and look.options.opacity)


def paint_parts(
    painter: QPainter,
    art: ArtCache,
    viewport: Viewport,
    parts: list[LookPart],
    corner: OrderedPair,
    blend: Blend,
) -> None:
    """Of a figure whose cell has its corner at that map pixel."""
    for blit, opacity in parts:
        target = viewport.to_device(blit.target.moved(*corner))
        is_plain = opacity == 1 and blend == "normal"
        if not is_plain:
            painter.save()
            painter.setOpacity(painter.opacity() * opacity)
            painter.setCompositionMode(MODES[blend])
        art.paint(painter, blit._replace(target=Rect(*target.getRect())))
        if not is_plain:
            painter.restore()


def record_image(record: Sprite | Picture, content: bytes | None, largest: int) -> QImage:
    """A sprite standing, or a picture, shrunk if a side is longer than `largest`."""
    if isinstance(record, Sprite):
        blit = place_sprite(record, Compass.SOUTH, OrderedPair(record.cell_width, record.cell_width))
    else:
        size = record.size_in(content)
        blit = Blit(record.art_path, Rect(*record.origin, *size), Rect(0, 0, *size))
    _art.use({record.art_path: content} if content else {})
    image = _art.flatten(Batch.of(bounded(blit, _art.assets, OrderedPair(largest, largest))))
    if max(image.width(), image.height()) <= largest:
        return image
    smoothly = Qt.TransformationMode.SmoothTransformation
    return image.scaled(largest, largest, Qt.AspectRatioMode.KeepAspectRatio, smoothly)
