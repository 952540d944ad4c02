"""The bar above the canvas that says what the overlay's looks mean, and how the pointed cell is reached."""

from functools import partial

import numpy as np
from PyQt6.QtCore import QMetaObject
from PyQt6.QtGui import QColor, QPainter, QPixmap
from PyQt6.QtWidgets import QLabel, QSizePolicy, QWidget

from editor.analysis.reach.grading import POCKET, UNOBTAINABLE
from editor.render.overlays.reach import Key, grade_image
from editor.session.notices import Change
from editor.ui.reach.actions import toggle_reach
from editor.ui.reach.analysis import ReachAnalysis, ReachMap
from editor.ui.viewers.map_view import MapView
from editor.ui.widgets.controls import Banner, ElidedLabel, icon_button, label, tooltip
from editor.ui.widgets.layouts import STRETCH, Grow, as_widget, column, discard, row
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
    if grade & POCKET:
        return f"A pocket: no way leads back to the start, or on to an ending. {reached}"
    return reached


def _entries(grades: ReachMap) -> list[tuple[int, str, str]]:
    """A grade, its title and what it means."""
    key, project = grades.key, grades.project
    titles = {key.ways.index(way) + 1: way.title(project.settings) for way in key.obtainable}
    entries = [(grade, title, explanation(project, key, grade)) for grade, title in titles.items()]
    pocket = POCKET, "Pocket", "It can be entered, but no way leads back to the start or on to an ending."
    lacking = min((grade for grade in grades.graded.present if grade & UNOBTAINABLE), default=0)
    return [*entries, pocket, (lacking, "Out of reach", "A number is the travel power that it would take.")]


class ReachLegend(Banner):
    def __init__(self, analysis: ReachAnalysis, canvas: MapView) -> None:
        super().__init__()
        self._analysis, self._canvas = analysis, canvas
        self._session = session = analysis.session
        self._shown: object = None
        self._parts: list[QWidget] = []
        self.titles: list[str] = []

        self._entries, self.remark = row(spacing=12), ElidedLabel()
        tip = "Go to the next pocket"
        self.next_pocket = icon_button("mdi6.map-marker-alert-outline", tip, self._show_pocket)
        self._pockets_seen = 0
        self._following: QMetaObject.Connection | None = None  # the pointer, while this shows
        # However many ways there are, they must not widen the window.
        entries = as_widget(row(self._entries, STRETCH))
        entries.setProperty("role", "clear")
        entries.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        close = icon_button("mdi6.close", "Hide reachability", partial(toggle_reach, session))
        self.lay_out(column(row(Grow(entries), self.next_pocket, close, spacing=0), self.remark, spacing=0))
        session.watch(self._refresh, Change.OVERLAYS, Change.VIEW, ReachMap)

    def _grades(self) -> ReachMap | None:
        grades = self._analysis.grades
        return grades if grades and grades.map_id == self._session.view.map_id else None

    def _refresh(self) -> None:
        view, grades = self._session.view, self._grades()
        wanted = self._session.overlays.reach and not view.world and view.map_id is not None
        if wanted and not self._following:
            self._following = self._canvas.pointed.connect(self._remark)
        elif self._following and not wanted:
            self._canvas.pointed.disconnect(self._following)
            self._following = None
        self.setVisible(wanted)
        self.next_pocket.setEnabled(bool(grades and any(grade & POCKET for grade in grades.graded.present)))
        self._remark()
        if grades is None:
            return
        entries = _entries(grades)
        if (grades.key, entries) != self._shown:
            for part in self._parts:
                self._entries.removeWidget(part)
                discard(part)
            self._shown = grades.key, entries
            self.titles = [title for _, title, _ in entries]
            self._parts = [self._entry(grades.key, *entry) for entry in entries]
            for part in self._parts:
                self._entries.addWidget(part)

    def _entry(self, key: Key, grade: int, title: str, meaning: str) -> QWidget:
        ratio, picture = self.devicePixelRatioF(), QLabel()
        side = round(_SIDE * ratio)
        sample = QPixmap(side, side)
        sample.fill(QColor("#9aa39a"))
        with QPainter(sample) as painter:
            painter.drawImage(0, 0, grade_image(grade, key, OrderedPair(side, side)))
        sample.setDevicePixelRatio(ratio)
        picture.setPixmap(sample)
        entry = as_widget(row(picture, label(title)))
        entry.setProperty("role", "clear")
        entry.setToolTip(tooltip(meaning))
        return entry

    def _remark(self) -> None:
        grades, cell = self._grades(), self._canvas.pointer
        if grades is None:
            text = "Working out what can be reached…"
        elif not grades.started:
            text = "The game has no start. Put one on a map with Place › Start."
        elif cell and grades.project.maps[grades.map_id].contains(cell):
            text = explanation(grades.project, grades.key, int(grades.graded.cells[cell.y, cell.x]))
        elif all(not grade or grade & UNOBTAINABLE for grade in grades.graded.present):
            text = "The party cannot get to this map."
        else:
            text = "Each cell shows the least that gets there from the start."
        if grades and grades.in_doubt:
            text = f"Not followed: a jump, Through or a computed place may lead further. {text}"
        self.remark.setText(text)

    def _show_pocket(self) -> None:
        from scipy.ndimage import find_objects, label

        if grades := self._grades():
            numbers, count = label(grades.graded.cells & POCKET)
            number = self._pockets_seen % count
            self._pockets_seen = number + 1
            rows, columns = find_objects(numbers)[number]
            y, x = np.argwhere(numbers[rows, columns] == number + 1)[0].tolist()
            cell = OrderedPair(columns.start + x, rows.start + y)
            self._session.requests.reveal.emit(cell)
            self._session.notify(f"Pocket {number + 1} of {count} on this map, at {cell.x}, {cell.y}.")
