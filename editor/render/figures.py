"""Sprites, on a map or alone."""

from collections.abc import Mapping

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QImage, QPainter

from editor.document.caches import by_equality
from editor.render.viewport import Viewport
from engine.model.actors import Placement, Sprite
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.model.maps import Map
from engine.model.media import Picture
from engine.model.project import Project
from engine.player.qt.art import ArtCache
from engine.scene.draw import Batch, Blit, Rect
from engine.scene.placement import bounded, place_sprite
from engine.scene.projection import cell_holding, cell_rect, in_pixels

_RIM = 5  # device pixels by which a mark may stand out of its cell
_art = ArtCache()  # holds the last sheet, since its sprites are asked for in a row


def party_sprite(project: Project) -> str | None:
    members = [project.characters[m] for m in project.settings.party.members if m in project.characters]
    return members[0].sprite if members else None


def figures_on(game_map: Map) -> list[tuple[str | None, OrderedPair, Compass]]:
    """Each entity's sprite, cell and facing, as its first page has them."""
    return [(actor.pages[0].sprite, actor.position, actor.pages[0].facing) for actor in game_map.actors]


def figure_area(project: Project, game_map: Map, sprite_id: str | None, cell: OrderedPair) -> Rect:
    """The map pixels of a cell, and of the sprite that stands on it."""
    area = cell_rect(game_map, Rect(*cell, 1, 1))
    if sprite := project.sprites.get(sprite_id or ""):
        return area.united(place_sprite(sprite, Compass.SOUTH, game_map.cell_size).target.moved(*area[:2]))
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


_known_overhangs = by_equality(_overhangs, most=2)


class FigureSight:
    """Tells quickly which figures show in the part of a view that needs painting."""

    def __init__(self, project: Project, game_map: Map, viewport: Viewport) -> None:
        self._overhangs, most = _known_overhangs((project.sprites, game_map.cell_size))
        self.cells = Viewport(*viewport[:3], viewport.area.widened(_RIM)).cells(game_map)
        self.near = self.cells.widened(most)  # no figure outside it shows

    def shows(self, sprite_id: str | None, cell: OrderedPair) -> bool:
        """Whether the sprite, or a mark on its cell, may reach in."""
        across, up = self._overhangs.get(sprite_id, ORIGIN)
        x, y, width, height = self.cells
        return x - across <= cell.x < x + width + across and y <= cell.y < y + height + up


def covers(project: Project, game_map: Map, entity: Placement, cell: OrderedPair) -> bool:
    """Whether the sprite of its first page reaches over the whole cell."""
    area = cell_rect(game_map, Rect(*cell, 1, 1))
    return area.clipped(figure_area(project, game_map, entity.pages[0].sprite, entity.position)) == area


def paint_figure(
    painter: QPainter,
    art: ArtCache,
    project: Project,
    game_map: Map,
    viewport: Viewport,
    sprite_id: str | None,
    cell: OrderedPair,
    facing: Compass,
) -> bool:
    """Returns whether there was a sprite to paint."""
    sprite = project.sprites.get(sprite_id or "")
    if sprite:
        blit = place_sprite(sprite, facing, game_map.cell_size)
        target = viewport.to_device(blit.target.moved(*in_pixels(game_map.cell_size, cell)))
        art.paint(painter, blit._replace(target=Rect(*target.getRect())))
    return sprite is not None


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
