"""The bar above the canvas that gives the measured path's length, and chooses its way of travel."""

from dataclasses import replace

from editor.analysis.reach.paths import Path
from editor.analysis.reach.ways import Way, in_order, levels_of
from editor.document.edits.doors import DoorEnd
from editor.session.asserts import not_none
from editor.session.modes import TOOLS, Tool
from editor.session.notices import Change
from editor.ui.reach.actions import set_path_ends
from editor.ui.reach.analysis import MeasuredPath, ReachAnalysis
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box
from editor.ui.widgets.controls import Banner, ElidedLabel, icon_button, tooltip
from editor.ui.widgets.layouts import Grow, row
from editor.ui.widgets.watching import watch_while_shown
from engine.model.wording import counted


def length_in_words(path: Path) -> str:
    """As in "12 steps (9 on foot, 3 by Boat) and 1 transfer"."""
    steps = path.steps
    words = counted(steps.total(), "step")
    if len(steps) > 1 or any(way.vehicle for way in steps):
        parts = (f"{n} by {way.vehicle.label}" if way.vehicle else f"{n} on foot" for way, n in steps.items())
        words += f" ({', '.join(parts)})"
    if path.transfers:
        words += f" and {counted(path.transfers, 'transfer')}"
    return words


class PathBar(Banner):
    def __init__(self, analysis: ReachAnalysis) -> None:
        super().__init__()
        self._analysis = analysis
        self._session = session = analysis.session
        self._ways: list[Way | None] = []
        self.way = choice_box("Way of travel", "How the party travels along the path.")
        self.way.setMinimumContentsLength(16)
        self.length = ElidedLabel("heading")
        self.from_start = icon_button("mdi6.flag-outline", "Measure from the party's start", self._from_start)
        back = icon_button("mdi6.swap-horizontal", "Measure the way back", self._turn_round)
        close = icon_button("mdi6.close", "Put the path away", self._close)
        self.lay_out(row(self.way, Grow(self.length), self.from_start, back, close, spacing=6), bottom=2)
        self.way.activated.connect(lambda n: session.update(path=replace(session.path, way=self._ways[n])))
        session.watch(self._show_or_hide, Change.PATH, Change.TOOL, Change.VIEW)
        ways = Change.SETTINGS, Change.RECORDS, Change.ART
        watch_while_shown(self, session, self._refresh, Change.PATH, MeasuredPath, *ways)

    def _show_or_hide(self) -> None:
        session = self._session
        measuring = bool(session.path.ends) or session.tools.tool is Tool.PATH
        self.setVisible(measuring and session.map is not None and not session.view.world)

    def _refresh(self) -> None:
        project, chosen = self._session.project, self._session.path.way
        vehicles = in_order(Way(vehicle.travel_power, vehicle) for vehicle in project.vehicles.values())
        self._ways = [None, *vehicles, *map(Way, levels_of(project))]
        if chosen not in self._ways:
            self._ways.append(chosen)
        options = [ListOption(self._title(way), way) for way in self._ways]
        fill_box(self.way, options, self._ways.index(chosen))
        self.from_start.setEnabled(self._start() is not None)
        self.length.setText(self._words())
        self.length.setToolTip(tooltip(self.length.text()))

    def _title(self, way: Way | None) -> str:
        if way is None:
            return "Least way there"
        level = self._session.project.settings.level_name(way.power)
        return f"By {way.vehicle.label}" if way.vehicle else f"Power {level}"

    def _words(self) -> str:
        ends, measure = self._session.path.ends, self._analysis.measure
        if not ends:
            return "Click where the path begins."
        if len(ends) == 1:
            return "Now click where it ends, on any map."
        if measure is None:
            return "Looking for a path…"
        return length_in_words(measure.path) if measure.path else "There is no path."

    def _start(self) -> DoorEnd | None:
        start = self._session.project.settings.start
        return DoorEnd(start.map, start.position) if start else None

    def _from_start(self) -> None:
        set_path_ends(self._session, not_none(self._start()), *self._session.path.ends[-1:])

    def _turn_round(self) -> None:
        set_path_ends(self._session, *reversed(self._session.path.ends))

    def _close(self) -> None:
        set_path_ends(self._session)
        if self._session.tools.tool is Tool.PATH:
            self._session.set_tool(TOOLS[self._session.tools.mode][0])
