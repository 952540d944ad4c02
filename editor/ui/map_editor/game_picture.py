"""Makes the running game's widget a second canvas: it reports the pointer, and draws the tools' marks."""

from collections.abc import Callable

from PyQt6.QtCore import QEvent, QObject, QPointF, QRect, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter, QRegion
from PyQt6.QtWidgets import QApplication

from editor.document.edits.thing_edits import thing_of
from editor.render.viewport import Viewport
from editor.session.asserts import not_none
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.map_editor.canvas import Canvas, Outlines
from editor.ui.map_editor.figure_drag import subject_of
from editor.ui.map_editor.game_input import EditedView, GameInput, ToolPreview
from editor.ui.map_editor.game_menu import show_game_menu
from editor.ui.playtest.state import GameLayout, Playback
from editor.ui.viewers.marks import paint_caption, paint_outline
from editor.ui.widgets.pyqt import single_shot, untyped
from engine.model.project import Project
from engine.player.qt.fitting import ScreenFit
from engine.player.qt.widget import GameWidget
from engine.scene.draw import Rect
from engine.scene.pointing import covered_areas, figures_in_sight

_Type, _Button, _Modifier, _Cursor = QEvent.Type, Qt.MouseButton, Qt.KeyboardModifier, Qt.CursorShape
_MODIFIER_KEYS = Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta


class GamePicture(QObject):
    """The marks show only while the pointer is there. Otherwise the game looks as it will to a player."""

    def __init__(
        self, session: Session, game: GameWidget, canvas: Canvas, focused: Callable[[], WindowArea | None]
    ) -> None:
        super().__init__(untyped(game))
        self._session, self._playback = session, Playback.of(session)
        self._game, self._canvas, self._focused = game, canvas, focused
        self._input, self._outlines = GameInput(session), Outlines()
        self._previewed: tuple[Project, ToolPreview, Project] | None = None  # the last is made of the others
        self._reading_on = single_shot(self, self._read_on)
        game.takes_mouse = self._is_played_by_mouse
        game.installEventFilter(untyped(self))
        game.paint_instead = self._paint
        self._input.changed.connect(self._refresh)
        session.notices.subscribe(self._refresh, Playback)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        kind = not_none(event).type()
        if isinstance(event, QMouseEvent) and self._playback.run:
            return self._mouse(event)
        if isinstance(event, QKeyEvent):
            return self._key(event)
        if kind in (_Type.Leave, _Type.Hide) and not self._input.is_pressed:
            self._point_at(None)
        return False

    def _is_played_by_mouse(self) -> bool:
        """Also while the tools are on, wherever they have nothing to work on."""
        run, playback = self._playback.run, self._playback
        if run is None or playback.paused or playback.asking or playback.replayer or self._input.is_pressed:
            return False
        seat = run.state.seats[self._game.session.index if self._game.session else 0]
        return not GameLayout.of(self._session).editing or bool(seat.menus or seat.battle)

    def _read_on(self) -> None:
        """A click on a dialogue turns its page, once it is clear that it was no double click."""
        run = None if self._playback.paused else self._playback.run
        if run and run.state.seats[0].prompt and not run.state.seats[0].menus:
            self._game.controls.keypad.press("action")

    def _is_typing(self) -> bool:
        focus = QApplication.focusWidget()
        if focus is None or focus is self._game:
            return False
        takes_text = focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        return takes_text or self._focused() is WindowArea.INSPECTOR

    def _key(self, event: QKeyEvent) -> bool:
        """Esc ends a drag. While the designer plays, no preview slides along under the resting pointer."""
        if event.type() is not _Type.KeyPress or event.key() in _MODIFIER_KEYS:
            return False
        if not self._input.is_pressed:
            self._point_at(None)
        elif event.key() == Qt.Key.Key_Escape:
            self._input.abandon()
            return True
        return False

    def _mouse(self, event: QMouseEvent) -> bool:
        """Returns whether the game is to know nothing of it."""
        kind, left, pointer = event.type(), event.button() is _Button.LeftButton, self._session.pointer
        pointer.shift = _Modifier.ShiftModifier in event.modifiers()
        pointer.control = _Modifier.ControlModifier in event.modifiers()
        pointer.alt = _Modifier.AltModifier in event.modifiers()
        if kind is _Type.MouseMove:
            if _Button.LeftButton not in event.buttons():
                self._input.release()  # a dialog has swallowed that
            self._input.may_paint = not self._is_typing()
            if self._input.may_paint:
                self._game.setFocus()  # so that nobody need click, and paint, only to walk
            self._point_at(event.position())
        elif kind is _Type.MouseButtonRelease and left:
            self._input.may_paint = True
            self._input.release()
        elif kind in (_Type.MouseButtonPress, _Type.MouseButtonDblClick):
            return self._press(event, left)
        return False

    def _press(self, event: QMouseEvent, left: bool) -> bool:
        """Returns whether it was the editor's."""
        state, plays = not_none(self._playback.run).state, self._is_played_by_mouse()
        map_id, cell = state.party().map_id, self._game.cell_at(event.pos())
        self._reading_on.stop()
        pointer = self._game.controls.pointer
        is_beside_the_choices = state.seats[0].prompt and not pointer.hotspot_at(pointer.pixel)
        if is_beside_the_choices and left and GameLayout.of(self._session).editing:
            plays = False  # so that a double click on the question opens its command
        if plays and (state.seats[0].away or (left and not self._session.pointer.control)):
            return False
        if self._input.is_pressed and not left:
            self._input.abandon()
        elif self._playback.take_click(map_id, cell if left else None):
            return True
        elif cell and event.button() is _Button.RightButton:
            show_game_menu(self._game, self._session, cell, event.globalPosition().toPoint())
        elif cell and left and self._session.pointer.control:
            self._playback.teleport(map_id, cell)
        elif left:
            self._point_at(event.position())
            self._input.press()
            if event.type() is _Type.MouseButtonDblClick:
                self._input.double_click()
            elif state.seats[0].prompt and self._input.view is None:
                self._reading_on.start(QApplication.doubleClickInterval())
        return True

    def _point_at(self, point: QPointF | None) -> None:
        """After None nothing is painted until the pointer has moved, and so has shown the preview."""
        if point is None:
            self._input.may_paint = False
        fit = self._game.fit()
        pixel = None if point is None else fit.in_window(point * self._game.devicePixelRatioF())
        self._input.move(fit.window, pixel)

    def _refresh(self) -> None:
        cursor = _Cursor.ArrowCursor
        if self._playback.asking:
            cursor = _Cursor.CrossCursor
        elif self._input.figure:
            cursor = _Cursor.PointingHandCursor
        if cursor is not self._game.cursor().shape():
            self._game.setCursor(cursor)
        self._game.update()

    def _paint(self, painter: QPainter, fit: ScreenFit) -> bool:
        view, preview = self._input.view, self._input.preview
        if view is None or preview is None:
            self._previewed = None
            return False
        project = self._with_preview(view.project, preview)
        drawn = self._game.scene.compose(project, view.state, fit.window, camera=view.framing.partys_camera)
        self._game.paint_fitted(painter, fit, drawn, project.assets)
        screen = _in_widget(fit, view.framing.screen)
        open_ground = QRegion(screen)
        for area in covered_areas(*view):
            open_ground -= QRegion(_in_widget(fit, area))
        painter.setClipRegion(open_ground)
        self._outlines.marks = preview.marks
        self._canvas.renderer.art.use(preview.project.assets)
        overlays = *self._canvas.tool_overlays(preview.map.id != self._session.view.map_id), self._outlines
        with self._input.on_its_map():
            for corner in view.framing.corners():
                at = fit.in_widget(*corner)
                viewport = Viewport(at.x(), at.y(), view.framing.scale * fit.shrink, Rect(*screen.getRect()))
                for overlay in overlays:
                    painter.save()
                    overlay.paint(painter, preview.project, preview.map, viewport)
                    painter.restore()
                self._paint_figures(painter, view, viewport)
        return True

    def _with_preview(self, project: Project, preview: ToolPreview) -> Project:
        if preview.map is self._session.project.maps.get(preview.map.id):
            return project
        if not (self._previewed and self._previewed[0] is project and self._previewed[1] is preview):
            self._previewed = project, preview, project.put(preview.map)
        return self._previewed[2]

    def _paint_figures(self, painter: QPainter, view: EditedView, viewport: Viewport) -> None:
        """An outline around the one who is selected, and a name over the one under the pointer."""
        pointed, selected = self._input.figure, self._session.selected_thing
        if not (pointed or selected):
            return
        for entity, area, _ in figures_in_sight(*view):
            subject, is_pointed = subject_of(entity), pointed is not None and entity.id == pointed.id
            if is_pointed or (selected and subject == selected.subject):
                paint_outline(painter, viewport.to_device(area))
            if is_pointed and not self._input.is_pressed:
                placement = thing_of(view.project, subject)
                paint_caption(
                    painter, placement.label if placement else "The party", viewport.to_device(area)
                )


def _in_widget(fit: ScreenFit, area: Rect) -> QRect:
    corner, end = fit.in_widget(area.x, area.y), fit.in_widget(area.right, area.bottom)
    return QRect(corner.x(), corner.y(), end.x() - corner.x(), end.y() - corner.y())
