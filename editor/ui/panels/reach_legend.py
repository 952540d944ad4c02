"""The bar above the canvas that says what the overlay's looks mean, and how the pointed cell is reached."""

import numpy as np
from PyQt6.QtGui import QColor, QPainter, QPixmap
from PyQt6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from editor.analysis.reach.grading import POCKET, UNOBTAINABLE
from editor.render.overlays.reach import Key, grade_image
from editor.ui.canvas.canvas import Canvas
from editor.ui.canvas.scout import Chart
from editor.ui.common.layouts import STRETCH, column, discard, holding, row
from editor.ui.common.widgets import ElidedLabel, icon_button, label, tooltip
from editor.ui.state.workspace import Workspace
from engine.model.geometry import OrderedPair
from engine.model.project import Project

_SIDE = 18


def explanation(project: Project, key: Key, grade: int) -> str:
    if not (way := key.way(grade)):
        return "Nothing gets here from the start."
    if grade & UNOBTAINABLE:
        power = project.settings.level_name(way.power)
        return f"It would take the travel power {power}, and nothing that the party can obtain gets here."
    reached = f"The least that gets here from the start: {way.title(project.settings)}."
    return "A pocket: no way leads back to the start, or on to an ending. " * bool(grade & POCKET) + reached


def _entries(chart: Chart) -> list[tuple[int, str, str]]:
    """A grade, its title and what it means."""
    key, project = chart.key, chart.project
    titles = {key.ways.index(way) + 1: way.title(project.settings) for way in key.obtainable}
    entries = [(grade, title, explanation(project, key, grade)) for grade, title in titles.items()]
    entries.append(
        (POCKET, "Pocket", "It can be entered, but no way leads back to the start or on to an ending.")
    )
    lacking = min((grade for grade in chart.graded.present if grade & UNOBTAINABLE), default=0)
    return [*entries, (lacking, "Out of reach", "A number is the travel power that it would take.")]


class Legend(QFrame):
    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__()
        self._workspace, self._canvas, self._scout = workspace, canvas, canvas.scout
        self._shown: object = None
        self._parts: list[QWidget] = []
        self.titles: list[str] = []
        self.setProperty("role", "banner")
        self._entries, self.remark = row(spacing=12), ElidedLabel()
        self.next_pocket = icon_button(
            "mdi6.map-marker-alert-outline", "Go to the next pocket", self._show_pocket
        )
        self._pockets_seen = 0
        # However many ways there are, they must not widen the window.
        entries = holding(row(self._entries, STRETCH))
        entries.setProperty("role", "clear")
        entries.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        close = icon_button("mdi6.close", "Hide reachability", lambda: workspace.set(reach=False))
        top = row(entries, self.next_pocket, close, spacing=0)
        top.setStretch(0, 1)
        self.setLayout(layout := column(top, self.remark, spacing=0))
        layout.setContentsMargins(8, 2, 2, 4)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._scout.charted.connect(self._refresh)
        canvas.pointed.connect(self._remark)
        workspace.watch(
            lambda: (workspace.view.reach, workspace.view.world, workspace.view.map_id), self._refresh
        )

    def _chart(self) -> Chart | None:
        chart = self._scout.chart
        return chart if chart and chart.map_id == self._workspace.view.map_id else None

    def _refresh(self) -> None:
        view, chart = self._workspace.view, self._chart()
        self.setVisible(view.reach and not view.world and view.map_id is not None)
        self.next_pocket.setEnabled(bool(chart and any(grade & POCKET for grade in chart.graded.present)))
        self._remark()
        if chart and (shown := (chart.key, entries := _entries(chart))) != self._shown:
            for part in self._parts:
                self._entries.removeWidget(part)
                discard(part)
            self._shown, self.titles = shown, [title for _, title, _ in entries]
            self._parts = [self._entry(chart.key, *entry) for entry in entries]
            for part in self._parts:
                self._entries.addWidget(part)

    def _entry(self, key: Key, grade: int, title: str, meaning: str) -> QWidget:
        ratio, picture = self.devicePixelRatioF(), QLabel()
        sample = QPixmap(side := round(_SIDE * ratio), side)
        sample.fill(QColor("#9aa39a"))
        with QPainter(sample) as painter:
            painter.drawImage(0, 0, grade_image(grade, key, OrderedPair(side, side)))
        sample.setDevicePixelRatio(ratio)
        picture.setPixmap(sample)
        entry = holding(row(picture, label(title)))
        entry.setProperty("role", "clear")
        entry.setToolTip(tooltip(meaning))
        return entry

    def _remark(self) -> None:
        if not self._workspace.view.reach:
            return
        chart, cell = self._chart(), self._canvas.pointer
        if chart is None:
            text = "Working out what can be reached…"
        elif not chart.started:
            text = "The game has no start. Put one on a map with Place › Start."
        elif cell and chart.project.maps[chart.map_id].contains(cell):
            text = explanation(chart.project, chart.key, int(chart.graded.cells[cell.y, cell.x]))
        elif all(not grade or grade & UNOBTAINABLE for grade in chart.graded.present):
            text = "The party cannot get to this map."
        else:
            text = "Each cell shows the least that gets there from the start."
        self.remark.setText(text)

    def _show_pocket(self) -> None:
        from scipy.ndimage import find_objects, label

        if chart := self._chart():
            numbers, count = label(chart.graded.cells & POCKET)
            number = self._pockets_seen % count
            self._pockets_seen = number + 1
            rows, columns = find_objects(numbers)[number]
            y, x = np.argwhere(numbers[rows, columns] == number + 1)[0].tolist()
            self._workspace.reveal.emit(cell := OrderedPair(columns.start + x, rows.start + y))
            self._workspace.notice.emit(f"Pocket {number + 1} of {count} on this map, at {cell.x}, {cell.y}.")
