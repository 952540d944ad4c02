"""The editor for a tile's animation."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtCore import QElapsedTimer, QSize, Qt, QTimer
from PyQt6.QtGui import QKeySequence, QPainter, QPaintEvent, QShortcut
from PyQt6.QtWidgets import QCheckBox, QSpinBox, QWidget

from editor.document.edits.subjects import Tiles
from editor.document.edits.tileset_edits import animate
from editor.painting.stamps import tile_stamp
from editor.render.layers import LayerRenderer
from editor.render.thumbnails import fitting_scale, stamp_map, tile_image
from editor.render.viewport import Viewport
from editor.ui.canvas.sheet_view import SheetView
from editor.ui.common.binding import quiet
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import STRETCH, column, holding, row
from editor.ui.common.pictures import picture_icon
from editor.ui.common.rows import Row, RowList
from editor.ui.common.theme import colour
from editor.ui.common.widgets import icon_button, label, push_button, with_help
from editor.ui.forms.field import MIXED, FieldEditor, Spec, agree
from editor.ui.state.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.tiles import AnimationFrame, Tileset
from engine.scene.draw import Rect

_USUAL_MILLISECONDS = 200


class _Playing(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: tuple[Project, Map] | None = None
        self._renderer = LayerRenderer()
        self._clock, timer = QElapsedTimer(), QTimer(self)
        self._clock.start()
        timer.timeout.connect(self.update)
        timer.start(30)
        self.setFixedHeight(128)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("base"))
            if self.shown:
                project, sample = self.shown
                scale = fitting_scale(sample, self.width() - 16, self.height() - 16)
                left = round(self.width() - sample.width * sample.cell_size.x * scale) // 2
                viewport = Viewport(left, 8, scale, Rect(*self.rect().getRect()))
                self._renderer.paint(painter, project, sample, viewport, sample.tiles, self._clock.elapsed())


class AnimationDialog(Dialog):
    """The frames are the first tile's. Any other selected tiles take those that lie likewise beside them."""

    def __init__(self, parent: QWidget, workspace: Workspace, tiles: Tiles) -> None:
        super().__init__(parent, "Animation", "Apply")
        self._project, self._art = workspace.project, workspace.art
        self._tileset = workspace.project.tilesets[tiles.tileset_id]
        self._places = sorted(tiles.places, key=lambda place: place[::-1])
        self.frames = list(self._tileset.stored(self._places[0]).animation)
        self._current = len(self.frames) - 1
        self.sheet = SheetView(workspace.art, smallest=28)
        self.sheet.show_tileset(self._project, self._tileset, self._places)
        self.list = RowList("Frames", "Click the frames in the sheet, in the order in which they show.")
        self.list.setIconSize(QSize(28, 28))
        self.duration = QSpinBox()
        with_help(self.duration, "How long the chosen frame shows.", "Duration")
        self.duration.setRange(10, 600_000)
        self.duration.setSingleStep(20)
        self.duration.setSuffix(" ms")
        self.duration.setValue(_USUAL_MILLISECONDS)
        self.alike = with_help(QCheckBox("All frames"), "A change of the duration goes to every frame.")
        self.alike.setChecked(len({frame.milliseconds for frame in self.frames}) <= 1)
        self._playing = _Playing()
        buttons = [
            icon_button("mdi6.arrow-up", "Earlier", lambda: self._move(-1)),
            icon_button("mdi6.arrow-down", "Later", lambda: self._move(1)),
            icon_button("mdi6.delete-outline", "Remove the frame (Del)", self._remove),
        ]
        heading = row(label("Frames", "heading"), STRETCH, *buttons, spacing=0)
        side = holding(
            column(self._playing, heading, self.list, row(self.duration, self.alike, spacing=8), spacing=6)
        )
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
        QShortcut(
            QKeySequence("Del"), self.list, context=Qt.ShortcutContext.WidgetShortcut
        ).activated.connect(self._remove)
        self.sheet.setFocus()
        self._show(self._current)

    @property
    def tileset(self) -> Tileset:
        """Raises ValueError if a frame of the block would lie off the sheet."""
        return animate(self._project, self._tileset, self._places, self.frames)

    def _add(self, places: tuple[OrderedPair, ...]) -> None:
        chosen = sorted(places, key=lambda place: place[::-1])[: None if len(self._places) == 1 else 1]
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
        self.frames = [
            frame.evolve(milliseconds=milliseconds)
            if self.alike.isChecked() or number == self._current
            else frame
            for number, frame in enumerate(self.frames)
        ]
        self._show(self._current)

    def _show(self, current: int) -> None:
        self._current = current
        pictures = (picture_icon(tile_image(self._art, self._tileset, frame.place)) for frame in self.frames)
        rows = enumerate(zip(self.frames, pictures, strict=True))
        self.list.show_rows(
            [Row(n, f"{n + 1}.  {frame.milliseconds} ms", picture) for n, (frame, picture) in rows], current
        )
        if self.frames and self.frames[current].milliseconds != self.duration.value():
            with quiet(self.duration):
                self.duration.setValue(self.frames[current].milliseconds)
        try:
            project = self._project.put(self.tileset)
        except ValueError as error:
            self.show_problem(error)
        else:
            self.show_problem(None)
            self._playing.shown = project, stamp_map(project, tile_stamp(self._tileset.id, self._places))


def edit_animation(parent: QWidget, workspace: Workspace) -> None:
    if isinstance(tiles := workspace.view.subject, Tiles):
        dialog = AnimationDialog(parent, workspace, tiles)
        if dialog.run() and dialog.tileset != workspace.project.tilesets[tiles.tileset_id]:
            workspace.document.commit("Change animation", workspace.project.put(dialog.tileset))


class AnimationField(FieldEditor):
    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self.button = push_button(
            "", lambda: edit_animation(self, self.workspace), "mdi6.animation-play-outline"
        )
        self._clear = icon_button("mdi6.close", "No animation", lambda: self.set(()))
        self.hold(self.button, self._clear)

    def show_values(self, values: Sequence[Any]) -> None:
        counts = [len(frames) for frames in values]
        frames = f"{counts[0]} frame{'s' * (counts[0] > 1)}…" if counts[0] else "Animate…"
        self.button.setText(frames if agree(counts) else MIXED)
        self._clear.setVisible(any(counts))
