"""The bar above the canvas that gives the measured path's length, and chooses its way of travel."""

from PyQt6.QtWidgets import QComboBox, QFrame, QSizePolicy

from editor.analysis.reach.paths import Path
from editor.analysis.reach.ways import Way, in_order, levels_of
from editor.document.edits.doors import End
from editor.ui.canvas.scout import Scout
from editor.ui.common.binding import quiet
from editor.ui.common.layouts import row
from editor.ui.common.modes import TOOLS, Tool
from editor.ui.common.widgets import ElidedLabel, icon_button, tooltip, with_help
from editor.ui.state.workspace import Workspace


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def length_in_words(path: Path) -> str:
    steps = path.steps
    words = _counted(steps.total(), "step")
    if len(steps) > 1 or any(way.vehicle for way in steps):
        parts = (f"{n} by {way.vehicle.label}" if way.vehicle else f"{n} on foot" for way, n in steps.items())
        words += f" ({', '.join(parts)})"
    return words + f" and {_counted(path.transfers, 'transfer')}" * bool(path.transfers)


class PathBar(QFrame):
    def __init__(self, workspace: Workspace, scout: Scout) -> None:
        super().__init__()
        self._workspace, self._scout = workspace, scout
        self._ways: list[Way | None] = []
        self.setProperty("role", "banner")
        self.way, self.length = QComboBox(), ElidedLabel("heading")
        with_help(self.way, "How the party travels along the path.", "Way of travel")
        self.way.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.way.setMinimumContentsLength(16)
        self.from_start = icon_button("mdi6.flag-outline", "Measure from the party's start", self._from_start)
        back = icon_button("mdi6.swap-horizontal", "Measure the way back", self._turn_round)
        close = icon_button("mdi6.close", "Put the path away", self._close)
        self.setLayout(layout := row(self.way, self.length, self.from_start, back, close, spacing=6))
        layout.setStretch(1, 1)
        layout.setContentsMargins(8, 2, 2, 2)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.way.activated.connect(lambda number: workspace.set(path_way=self._ways[number]))
        scout.measured.connect(self._refresh)
        workspace.watch(self._source, self._refresh)

    def _source(self) -> object:
        project, view = self._workspace.project, self._workspace.view
        shown = (view.path_ends or view.tool is Tool.PATH) and view.map_id and not view.world
        return bool(shown) and (
            view.path_ends,
            view.path_way,
            project.settings,
            project.vehicles,
            project.tilesets,
        )

    def _refresh(self) -> None:
        self.setVisible(shown := bool(self._source()))
        if not shown:
            return
        project, view = self._workspace.project, self._workspace.view
        vehicles = in_order(Way(vehicle.travel_power, vehicle) for vehicle in project.vehicles.values())
        self._ways = [None, *vehicles, *map(Way, levels_of(project))]
        self._ways += [view.path_way] * (view.path_way not in self._ways)
        with quiet(self.way):
            self.way.clear()
            self.way.addItems(map(self._title, self._ways))
            self.way.setCurrentIndex(self._ways.index(view.path_way))
        self.from_start.setEnabled(self._start() is not None)
        self.length.setText(words := self._words())
        self.length.setToolTip(tooltip(words))

    def _title(self, way: Way | None) -> str:
        if way is None:
            return "Least way there"
        level = self._workspace.project.settings.level_name(way.power)
        return f"By {way.vehicle.label}" if way.vehicle else f"Power {level}"

    def _words(self) -> str:
        ends, measure = self._workspace.view.path_ends, self._scout.measure
        if len(ends) < 2:
            return "Now click where it ends, on any map." if ends else "Click where the path begins."
        if measure is None:
            return "Looking for a path…"
        return length_in_words(measure.path) if measure.path else "There is no path."

    def _start(self) -> End | None:
        start = self._workspace.project.settings.start
        return End(start.map, start.position) if start else None

    def _from_start(self) -> None:
        if start := self._start():
            self._workspace.set(path_ends=(start, *self._workspace.view.path_ends[-1:]))

    def _turn_round(self) -> None:
        self._workspace.set(path_ends=self._workspace.view.path_ends[::-1])

    def _close(self) -> None:
        view = self._workspace.view
        self._workspace.set(path_ends=(), tool=TOOLS[view.mode][0] if view.tool is Tool.PATH else view.tool)
