"""Shows on the canvas the values, the cells of a rule, and the rule of a cell."""

from functools import cached_property

import numpy as np
from PyQt6.QtGui import QColor, QImage, QPainter

from editor.document.blocks import Cells, whole
from editor.document.edits.rule_layers import rule_layers_of
from editor.document.edits.value_edits import values_of
from editor.painting.regions import Region
from editor.render.overlays.highlight import paint_region
from editor.render.overlays.swatches import Swatches, paint_number
from editor.render.raster import DraftCells
from editor.render.viewport import Viewport
from editor.session.notices import Change
from editor.session.session import Session
from editor.session.state import PalettePage
from editor.ui.rules.state import PointedRules
from editor.ui.rules.tool import RuleTool
from editor.ui.viewers.map_view import MapView, SessionOverlay
from editor.ui.viewers.marks import paint_caption
from engine.model.cells import unpack_tile
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.rule_sets import value_number
from engine.player.qt.art import blank_image
from engine.scene.draw import Rect

_Looks = dict[int, tuple[str, str]]  # by a value's number, its colour and its name
_WASH, _SMALLEST_LETTERED = 150, 20
_RULES_CELLS = np.array([0, 0x60605018, 0xFF16141F, 0xFFFFD84A], np.uint32)
_MOST_CELLS_MARKED = 1 << 17


def _value_image(cell: int, looks: _Looks, size: OrderedPair) -> QImage:
    image, look = blank_image(*size), looks.get(value_number(unpack_tile(cell)[1])) if cell else None
    if look:
        wash, side = QColor(look[0]), min(size)
        wash.setAlpha(_WASH)
        image.fill(wash)
        if side >= _SMALLEST_LETTERED:
            with QPainter(image) as painter:
                painter.translate((size.x - side) // 2, (size.y - side) // 2)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setOpacity(0.7)
                paint_number(painter, look[1][:1], side, max(9, side // 3))
    return image


class ValueOverlay(SessionOverlay):
    """Values that no rule asks for are always shown, since nothing else would tell where they are."""

    topics = Change.MODE, Change.LAYER, Change.LAYERS, Change.OVERLAYS, Change.ART, Change.RECORDS, Change.MAP
    _swatches = cached_property(lambda self: Swatches[_Looks](_value_image))
    _looks: _Looks

    def is_wanted(self) -> bool:
        session, value_set, layer = self.session, self.session.value_set, self.session.value_layer
        if value_set is None or layer is None:
            return False
        values = values_of(value_set)
        if not session.overlays.values:
            uses = (each.rules for each in rule_layers_of(session.current_map, layer) if each.rules)
            rule_sets = filter(None, (session.project.rule_sets.get(use.rule_set) for use in uses))
            asked = {
                cell.value or cell.group for each in rule_sets for rule in each.rules for cell in rule.pattern
            }
            values = [value for value in values if asked.isdisjoint((value.number, *value.groups, ""))]
        self._looks = {value.number: (value.colour, value.name) for value in values}
        return bool(values)

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        current = self.session.value_layer
        if layer := current and game_map.layer(current.id):

            def read(patch: DraftCells) -> Cells:
                return np.asarray(patch.read([layer.cells])[0])

            self._swatches.paint(painter, game_map, viewport, read, self._looks)


class RuleOverlay(SessionOverlay):
    """Marks the cells of the rules that are pointed at, and names the rule under the pointer."""

    topics = PointedRules, Change.BRUSH

    def __init__(self, session: Session, view: MapView) -> None:
        self._pointed, self._tool = PointedRules.of(session), RuleTool.of(session)
        self._known: tuple[object, Region | None] = None, None
        super().__init__(session, view)
        view.pointed.connect(self._follow_pointer)

    def is_wanted(self) -> bool:
        return self.session.brush.page is PalettePage.RULES and bool(
            self._pointed.in_list or self._pointed.on_map
        )

    def _follow_pointer(self) -> None:
        if self.shown:
            self.view.surface.update()

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        if self._pointed.in_list and (region := self._cells_in_sight()):
            paint_region(painter, game_map, viewport, region, _RULES_CELLS)
        if self._tool.caption and (cell := self.session.pointer.cell):
            paint_caption(painter, self._tool.caption, viewport.cells_to_device(game_map, Rect(*cell, 1, 1)))

    def _cells_in_sight(self) -> Region | None:
        """From far away, only those about the middle of the view."""
        from editor.document.autotiling.explaining import cells_drawn_by  # no launch need load it

        session, layer, sight = self.session, self.session.rule_layer, self.view.sight()
        side = int(_MOST_CELLS_MARKED**0.5)
        near = Rect(int(sight.center().x()) - side // 2, int(sight.center().y()) - side // 2, side, side)
        seen = Rect(*sight.toAlignedRect().getRect()).clipped(near)
        area = seen.clipped(whole(layer.cells)) if seen and layer else None
        if not (layer and area):
            return None
        asked = id(session.project), layer.id, self._pointed.in_list, area, session.project
        if asked != self._known[0]:
            mask = cells_drawn_by(session.project, session.current_map, layer, self._pointed.in_list, area)
            self._known = asked, Region.around(area, mask)
        return self._known[1]
