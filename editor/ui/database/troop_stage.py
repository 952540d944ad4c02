"""A troop as its battle begins, on which its enemies are dragged into place."""

from functools import partial

from PyQt6.QtCore import QPoint, QRect, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.database.scenes import battle_scene, troop_rects
from editor.ui.database.viewers import SceneViewer
from editor.ui.widgets.controls import label, push_button, with_help
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.theme import colour
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.troops import Troop
from engine.player.qt.signals import Signal
from engine.scene.battle_places import FIELD, feet_of
from engine.scene.draw import Rect
from engine.scene.hud import WIDTH

_HELP = "Drag an enemy to place it. Space chooses the next, and the arrow keys move it."
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class TroopView(SceneViewer):
    moved = Signal(object, object)  # the troop, and the gesture

    def __init__(self) -> None:
        super().__init__()
        self._troop: Troop | None = None
        self.rects: dict[int, Rect] = {}  # by place in the troop, the foremost last
        self._chosen: int | None = None
        self._grip: QPoint | None = None  # from the pointer to the feet
        self._gesture = object()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        with_help(self, _HELP, "Places of the enemies")

    def show_troop(self, project: Project, troop: Troop) -> None:
        self._troop, self.rects = troop, troop_rects(project, troop)
        self.show_scene(partial(battle_scene, project, troop), project.assets)

    def captions(self) -> dict[int, str]:
        """By place, the numbers by which scripts know the enemies. A troop that needs none has none."""
        troop = self._troop
        if not (troop and (troop.pages or troop.hidden)):
            return {}
        return {place: f"{place + 1}{', hidden' * troop.hides(place)}" for place in self.rects}

    @property
    def _scale(self) -> int:
        return self.scene.screen.width // WIDTH if self.scene else 1

    def _put(self, x: int, y: int) -> None:
        if self._troop and self._chosen is not None and self._chosen in self.rects:
            feet = OrderedPair(max(FIELD.x, min(FIELD.right, x)), max(FIELD.y, min(FIELD.bottom, y)))
            if feet != feet_of(self.rects[self._chosen]):
                self.moved.emit(self._troop.with_feet_at(self._chosen, feet), self._gesture)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event is None or event.button() is not Qt.MouseButton.LeftButton:
            return
        point = event.pos() / self._scale
        under = [place for place, rect in self.rects.items() if rect.holds((point.x(), point.y()))]
        self._chosen, self._gesture = under[-1] if under else None, object()
        self._grip = QPoint(*feet_of(self.rects[under[-1]])) - point if under else None
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if self._grip is not None:
            feet = not_none(event).pos() / self._scale + self._grip
            self._put(feet.x(), feet.y())

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self._grip = None

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        key, places = not_none(event).key(), sorted(self.rects)
        if key == Qt.Key.Key_Space and places:
            later = (place for place in places if self._chosen is None or place > self._chosen)
            self._chosen, self._gesture = next(later, places[0]), object()
            self.update()
        elif key in _ARROWS and self._chosen is not None and self._chosen in self.rects:
            self._put(*feet_of(self.rects[self._chosen].moved(*_ARROWS[key])))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            for place, text in self.captions().items():
                box = painter.fontMetrics().boundingRect(text).adjusted(-3, 0, 3, 0)
                x, y = feet_of(self.rects[place])
                box.moveCenter(QPoint(x, y) * self._scale - QPoint(0, box.height() // 2))
                box.moveLeft(max(0, box.left()))
                painter.fillRect(box, colour("void"))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        if self.hasFocus() and self._chosen is not None and (rect := self.rects.get(self._chosen)):
            with QPainter(self) as painter:
                painter.setPen(colour("accent"))
                painter.drawRect(QRect(*(number * self._scale for number in rect)))


class TroopStage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._troop: Troop | None = None
        self.view = TroopView()
        self.view.moved.connect(lambda troop, gesture: session.put("Place an enemy", troop, gesture))
        self.line_up = push_button("Line up", self._line_up, tip="Puts all its enemies back in a row.")
        advice = label("Drag an enemy to place it.", "muted")
        self.setLayout(column(self.view, row(Grow(advice), self.line_up), spacing=6))

    def show_troop(self, project: Project, troop: Troop) -> None:
        self._troop = troop
        self.view.show_troop(project, troop)
        self.line_up.setEnabled(any(troop.feet))

    def _line_up(self) -> None:
        if troop := self._troop:
            self._session.put(f"Line up {troop.label}", troop.in_a_row())
