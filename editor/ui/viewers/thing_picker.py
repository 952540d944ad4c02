"""Lets a designer choose an object, an entity, a marker or an event, by clicking it on any map."""

from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen, QPolygonF
from PyQt6.QtWidgets import QWidget

from editor.document.edits.map_edits import Thing, area_of, things_on
from editor.render.viewport import Viewport
from editor.session.asserts import not_none
from editor.session.navigation import PlacePurpose
from editor.ui.viewers.map_painter import Overlay
from editor.ui.viewers.marks import paint_outline
from editor.ui.viewers.place_picker import PlacePicker
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.values import ReferenceValue
from engine.scene.draw import Rect
from engine.scene.objects import as_placed, box_around, outline
from engine.scene.projection import cell_rect


def _pixels_of(game_map: Map, thing: Thing) -> Rect:
    if not isinstance(thing, MapObject):
        return cell_rect(game_map, area_of(thing))
    box = box_around(outline(as_placed(game_map, thing), game_map.cell_size))
    return box._replace(width=max(1, box.width), height=max(1, box.height))


def _paint_shape(painter: QPainter, game_map: Map, viewport: Viewport, thing: MapObject) -> None:
    left, top, scale, _ = viewport
    spots = outline(as_placed(game_map, thing), game_map.cell_size)
    corners = QPolygonF([QPointF(left + x * scale, top + y * scale) for x, y in spots])
    if thing.shape == "polyline":
        painter.drawPolyline(corners)
    elif thing.points or thing.width or thing.height:
        painter.drawPolygon(corners)
    else:
        painter.drawEllipse(corners[0], 4, 4)


class _Objects(Overlay):
    chosen: Thing | None = None

    def paint(self, painter: QPainter, project: Project, game_map: Map, viewport: Viewport) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for pen in (QPen(QColor("#16141f"), 3), QPen(QColor("#ffffff"), 1)):
            painter.setPen(pen)
            for thing in game_map.objects:
                _paint_shape(painter, game_map, viewport, thing)
        if self.chosen and self.chosen.id in game_map.things_by_id:
            paint_outline(painter, viewport.to_device(_pixels_of(game_map, self.chosen)))


class ThingPicker(PlacePicker):
    def __init__(self, parent: QWidget, project: Project, first: Map, field: str) -> None:
        advice = "Click it. Where several overlap, click again for the next."
        super().__init__(parent, project, first, PlacePurpose(f"What is “{field}”?", advice, "Refer to it"))
        self._objects = _Objects()
        self.view.painter.overlays.append(self._objects)

    def choose(self, cell: OrderedPair) -> None:
        under = cell_rect(self.map, Rect(*cell, 1, 1))
        boxes = ((_pixels_of(self.map, thing), thing) for thing in reversed(things_on(self.map)))
        touching = [(box.width * box.height, thing) for box, thing in boxes if box.clipped(under)]
        here = [thing for _, thing in sorted(touching, key=lambda entry: entry[0])]
        last = self._objects.chosen
        at = here.index(last) + 1 if cell == self.cell and last in here else 0
        self._objects.chosen = chosen = here[at % len(here)] if here else None
        super().choose(cell)
        self.verdict.setText(f"{self.map.label} › {chosen.label}" if chosen else "Nothing stands there.")
        self.ok.setEnabled(chosen is not None)

    def answer(self) -> ReferenceValue:  # type: ignore[override]
        return ReferenceValue(self.map.id, not_none(self._objects.chosen).id)
