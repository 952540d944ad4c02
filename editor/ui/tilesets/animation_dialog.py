"""Asks for the frames of a tile's animation, and plays them."""

from PyQt6.QtCore import QElapsedTimer, QSize, Qt, QTimer
from PyQt6.QtGui import QKeySequence, QPainter, QPaintEvent, QShortcut
from PyQt6.QtWidgets import QCheckBox, QWidget

from editor.document.edits.subjects import Tiles
from editor.document.edits.tileset_edits import animate
from editor.painting.stamps import tile_stamp
from editor.render.layers import LayerRenderer
from editor.render.thumbnails import fitting_scale, stamp_map, tile_image
from editor.render.viewport import Viewport
from editor.session.session import Session
from editor.ui.viewers.renderer import renderer_of
from editor.ui.viewers.sheet_view import SheetView
from editor.ui.widgets.controls import icon_button, label, number_box, with_help
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import STRETCH, as_widget, column, row
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import colour, picture_icon
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tiles import AnimationFrame, Tileset
from engine.scene.draw import Rect
from engine.scene.projection import map_rect

_USUAL_MILLISECONDS = 200


class _Playing(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: tuple[Project, Map] | None = None
        self._renderer = LayerRenderer()
        self._clock = QElapsedTimer()
        self._clock.start()
        timer = QTimer(self)
        timer.timeout.connect(self.update)
        timer.start(30)
        self.setFixedHeight(128)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("base"))
            if self.shown:
                project, sample = self.shown
                scale = fitting_scale(sample, self.width() - 16, self.height() - 16)
                left = round(self.width() - map_rect(sample).width * scale) // 2
                viewport = Viewport(left, 8, scale, Rect(*self.rect().getRect()))
                self._renderer.paint(painter, project, sample, viewport, sample.tiles, self._clock.elapsed())


class AnimationDialog(Dialog):
    """The frames are the first tile's. Any other selected tiles take those that lie likewise beside them."""

    def __init__(self, parent: QWidget, session: Session, tiles: Tiles) -> None:
        super().__init__(parent, "Animation", "Apply")
        self._project, self._art = session.project, renderer_of(session).art
        self._tileset = session.project.tilesets[tiles.tileset_id]
        self._places = sorted(tiles.places, key=lambda place: place[::-1])
        self.frames = list(self._tileset.stored(self._places[0]).animation)
        self._current = len(self.frames) - 1
        self.sheet = SheetView(renderer_of(session).art, smallest=28)
        self.sheet.show_tileset(self._project, self._tileset, self._places)
        self.list = RowList("Frames", "Click the frames in the sheet, in the order in which they show.")
        self.list.setIconSize(QSize(28, 28))
        self.duration = number_box(
            "Duration", 10, 600_000, _USUAL_MILLISECONDS, "How long the chosen frame shows."
        )
        self.duration.setSingleStep(20)
        self.duration.setSuffix(" ms")

        self.alike = with_help(QCheckBox("All frames"), "A change of the duration goes to every frame.")
        self.alike.setChecked(len({frame.milliseconds for frame in self.frames}) <= 1)
        self._playing = _Playing()
        buttons = [
            icon_button("mdi6.arrow-up", "Earlier", lambda: self._move(-1)),
            icon_button("mdi6.arrow-down", "Later", lambda: self._move(1)),
            icon_button("mdi6.delete-outline", "Remove the frame (Del)", self._remove),
        ]
        heading = row(label("Frames", "heading"), STRETCH, *buttons, spacing=0)
        timing = row(self.duration, self.alike, spacing=8)
        side = as_widget(column(self._playing, heading, self.list, timing, spacing=6))
        side.setFixedWidth(240)
        advice = "Click a tile to add it as a frame, or drag over several."
        if len(self._places) > 1:
            advice = f"{len(self._places)} tiles move as one block. Click the top left tile of each frame."
        self.lay_out(
            row(side, column(label(advice, "muted"), self.sheet, self.sheet.keys_note()), spacing=14)
        )
        self.resize(820, 580)
        self.sheet.selected.connect(self._add)
        self.list.chosen.connect(self._show)
        self.duration.valueChanged.connect(self._time)
        delete = QShortcut(QKeySequence("Del"), self.list, context=Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._remove)
        self.sheet.setFocus()
        self._show(self._current)

    def answer(self) -> Tileset:
        """Raises ValueError if a frame of the block would lie off the sheet."""
        return animate(self._project, self._tileset, self._places, self.frames)

    def _add(self, places: tuple[OrderedPair, ...]) -> None:
        chosen = sorted(places, key=lambda place: place[::-1])
        if len(self._places) > 1:  # a block's frame is given by its first tile
            chosen = chosen[:1]
        self.frames += [AnimationFrame(place=place, milliseconds=self.duration.value()) for place in chosen]
        self._show(len(self.frames) - 1)

    def _remove(self) -> None:
        del self.frames[self._current : self._current + 1]
        self._show(min(self._current, len(self.frames) - 1))

    def _move(self, by: int) -> None:
        if self.frames and 0 <= self._current + by < len(self.frames):
            self.frames.insert(self._current + by, self.frames.pop(self._current))
            self._show(self._current + by)

    def _time(self, milliseconds: int) -> None:
        for number, frame in enumerate(self.frames):
            if self.alike.isChecked() or number == self._current:
                self.frames[number] = frame.evolve(milliseconds=milliseconds)
        self._show(self._current)

    def _show(self, current: int) -> None:
        self._current, rows = current, []
        for number, frame in enumerate(self.frames):
            picture = picture_icon(tile_image(self._art, self._tileset, frame.place))
            rows.append(ListRow(number, f"{number + 1}.  {frame.milliseconds} ms", picture))
        self.list.show_rows(rows, current)
        if self.frames and self.frames[current].milliseconds != self.duration.value():
            with signals_blocked(self.duration):
                self.duration.setValue(self.frames[current].milliseconds)
        with self.checking():
            project = self._project.put(self.answer())
            self._playing.shown = project, stamp_map(project, tile_stamp(self._tileset.id, self._places))
