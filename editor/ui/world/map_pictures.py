"""Draws maps for the world view: small ones from kept thumbnails, large ones as the canvas does."""

import math
import time
from collections import OrderedDict

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QColor, QImage, QPainter

from editor.render.layers import LayerRenderer
from editor.render.thumbnails import fitting_scale
from editor.render.viewport import Viewport
from editor.session.asserts import not_none
from editor.ui.widgets.theme import colour
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect
from engine.scene.projection import map_rect

_LARGEST_THUMBNAIL = 512
MOST_BYTES = 32 << 20
SECONDS_A_PAINT = 0.03


class MapPictures:
    def __init__(self, renderer: LayerRenderer) -> None:
        self._renderer = renderer
        self._kept: OrderedDict[str, tuple[object, QImage]] = OrderedDict()
        self._deadline = 0.0
        self.bytes_kept = 0
        self._largest = _LARGEST_THUMBNAIL

    def begin(self, in_sight: int) -> None:
        """Thumbnails are made for so long only, and small enough that all in sight can be kept."""
        self._deadline = time.monotonic() + SECONDS_A_PAINT
        self._largest = 1 << int(math.sqrt(MOST_BYTES / 4 / max(1, in_sight))).bit_length() - 1

    def paint(self, painter: QPainter, project: Project, game_map: Map, rect: QRectF, within: QRectF) -> bool:
        """False if it still has to be painted properly."""
        painter.fillRect(rect.intersected(within), QColor(game_map.background or colour("base")))
        ratio = not_none(painter.device()).devicePixelRatioF()
        side = max(rect.width(), rect.height()) * ratio
        if side <= _LARGEST_THUMBNAIL:
            fresh = self._refresh(project, game_map, min(self._largest, 1 << max(3, int(side).bit_length())))
            if kept := self._kept.get(game_map.id):
                painter.drawImage(rect, kept[1])
            return fresh
        scale = rect.width() * ratio / map_rect(game_map).width
        area = Rect(*(round(n * ratio) for n in rect.intersected(within).toRect().getRect()))
        painter.save()
        painter.scale(1 / ratio, 1 / ratio)
        viewport = Viewport(round(rect.x() * ratio), round(rect.y() * ratio), scale, area)
        self._renderer.paint(painter, project, game_map, viewport, game_map.art_in_editor())
        painter.restore()
        return True

    def _refresh(self, project: Project, game_map: Map, side: int) -> bool:
        art = game_map.all_layers, game_map.objects, game_map.cell_size, game_map.properties, game_map.wraps
        source = side, art, project.tilesets, project.assets, project.rule_sets, project.custom_classes
        kept = self._kept.get(game_map.id)
        if kept and kept[0] == source:
            self._kept.move_to_end(game_map.id)
            return True
        if time.monotonic() > self._deadline:
            return False
        image = self._renderer.picture(project, game_map, fitting_scale(game_map, side, side))
        if kept:
            self.bytes_kept -= self._kept.pop(game_map.id)[1].sizeInBytes()
        self.bytes_kept += image.sizeInBytes()
        self._kept[game_map.id] = source, image
        while self.bytes_kept > MOST_BYTES:
            self.bytes_kept -= self._kept.popitem(last=False)[1][1].sizeInBytes()
        return True
