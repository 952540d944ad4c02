"""Draws a tileset's tiles as a grid, for palettes."""

from PyQt6.QtCore import QLine, QRect
from PyQt6.QtGui import QColor, QPainter

from engine.model.geometry import OrderedPair
from engine.model.tiles import Tileset
from engine.player.qt.art import ArtCache
from engine.scene.draw import Blit, Rect

_LINES = QColor(70, 70, 90, 70)


def paint_tiles(painter: QPainter, art: ArtCache, tileset: Tileset, places: Rect, first: QRect) -> None:
    """Each with a line above and on its left. `first` is the room of the tile in column 0 and row 0."""
    sheet = tileset.sheet
    image = art.image(sheet.art_path) if sheet else None
    left, top, width, height = first.getRect()
    lines = []
    if sheet and image and not any(tile.art_path for tile in tileset.tiles):
        # All are cut from the sheet, so no record need be made for any, which is most of the work.
        size = sheet.art_resolution
        x, y, *fitted = _fit(painter, size, first)
        origins = [sheet.origin_of(OrderedPair(n, n)) for n in range(max(places.right, places.bottom))]
        for row in range(places.y, places.bottom):
            for column in range(places.x, places.right):
                source = QRect(origins[column].x, origins[row].y, *size)
                painter.drawImage(QRect(x + column * width, y + row * height, *fitted), image, source)
        area = QRect(
            left + places.x * width, top + places.y * height, places.width * width, places.height * height
        )
        lines += [QLine(area.left(), y, area.right(), y) for y in range(area.top(), area.bottom(), height)]
        lines += [QLine(x, area.top(), x, area.bottom()) for x in range(area.left(), area.right(), width)]
    else:
        for tile in map(tileset.tile, places.cells()):
            if tile.art_path:
                room = first.translated(tile.place.x * width, tile.place.y * height)
                size = tile.art_resolution or OrderedPair(1, 1)
                art.paint(
                    painter, Blit(tile.art_path, Rect(*tile.art_origin, *size), _fit(painter, size, room))
                )
                lines += [QLine(room.topLeft(), room.topRight()), QLine(room.topLeft(), room.bottomLeft())]
    painter.setPen(_LINES)
    for line in lines:
        painter.drawLine(line)


def _fit(painter: QPainter, size: OrderedPair, room: QRect) -> Rect:
    """Where art of this size stands in its room. The painter is set to smooth it if it is shrunk."""
    scale = min(room.width() / size.x, room.height() / size.y)
    width, height = round(size.x * scale), round(size.y * scale)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scale < 1)
    return Rect(room.x() + (room.width() - width) // 2, room.bottom() + 1 - height, width, height)
