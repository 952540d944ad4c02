"""The pages beside the game: its state, its log, the breakpoints, and answers to “why”."""

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPaintEvent, QShowEvent
from PyQt6.QtWidgets import QListWidget, QListWidgetItem, QScrollArea, QStackedWidget, QTabBar, QWidget

from editor.analysis.debugging.why import Answer, why_not_walk
from editor.analysis.finding.places import Place, place_at
from editor.document.edits.script_edits import Line as ScriptLine
from editor.document.edits.script_edits import command_at
from editor.ui.common.binding import present
from editor.ui.common.layouts import STRETCH, column, holding
from editor.ui.common.rows import Row, RowList
from editor.ui.common.theme import icon
from editor.ui.common.widgets import label, paint_advice, push_button, tooltip
from editor.ui.playtest.controls import Controls
from editor.ui.playtest.state_table import StateTable
from editor.ui.playtest.timeline_bar import MARKS, clock
from editor.ui.state.workspace import Workspace
from engine.commands.base import EventCommand
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.rules.events.addresses import scripts_of
from engine.session.playtesting.log import Line
from engine.state.threads import Address

_MOST_SHOWN = 500
_ICONS = {"command": "mdi6.circle-small", "choice": "mdi6.check", "debugger": "mdi6.bug-outline"}


class LogList(QListWidget):
    """A click shows a line's source; a double-click goes back to its moment."""

    def __init__(self, workspace: Workspace, controls: Controls) -> None:
        super().__init__()
        self._workspace = workspace
        self.lines: list[Line] = []
        self.setAccessibleName("Log")
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._show_source)
        self.itemActivated.connect(self._show_source)
        self.itemDoubleClicked.connect(lambda item: controls.seek(self.lines[self.row(item)].frame))
        workspace.live.glanced.connect(self._refresh)

    def showEvent(self, event: QShowEvent | None) -> None:
        self._refresh()

    def _refresh(self) -> None:
        run, scroll = self._workspace.live.run, present(self.verticalScrollBar())
        lines = run.log.lines[-_MOST_SHOWN:] if run else []
        if not self.isVisible() or lines == self.lines:
            return
        at_the_end, kept = scroll.value() == scroll.maximum(), set(map(id, lines))
        for number in reversed(range(len(self.lines))):
            if id(self.lines[number]) not in kept:
                self.takeItem(number)
        if self.count() and not any(line is lines[0] for line in self.lines):
            self.clear()
        for line in lines[self.count() :]:
            name = _ICONS.get(line.kind) or MARKS[line.kind][2]
            item = QListWidgetItem(icon(name, "danger" if line.kind == "fault" else "muted"), line.text, self)
            item.setToolTip(tooltip(f"{clock(line.frame)}  {line.text}. Double-click to go back to it."))
        self.lines = lines
        if at_the_end:
            self.scrollToBottom()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self.lines:
            paint_advice(present(self.viewport()), "Play on. What the game does is listed here.")

    def _show_source(self, item: QListWidgetItem) -> None:
        line = self.lines[self.row(item)]
        if line.address:
            self._workspace.go_to_command(line.address)
        else:
            self._workspace.go_to(Place(line.text, line.map_id, line.cell))


class BreakpointList(RowList):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            "Breakpoints", "Click a command's icon in a script, or the sign beside a switch under State."
        )
        self._workspace, self._points = workspace, list[Address | str]()
        self.chosen.connect(
            lambda point: workspace.go_to_command(point) if isinstance(point, Address) else None
        )
        self.toggled.connect(lambda point: workspace.live.toggle_breakpoint(point))
        workspace.live.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent | None) -> None:
        self._refresh()

    def _refresh(self) -> None:
        project, points = self._workspace.project, self._workspace.live.breakpoints
        words: dict[Address | str, str] = {
            key: f"{project.name_of(Kind.SWITCH, key)} changes" for key in points.switches
        }
        for at in points.commands:
            script = next(iter(scripts_of(project, at.source)[at.page :]), ())
            command, place = command_at(script, ScriptLine(at.path, at.number)), place_at(project, at.source)
            if place and isinstance(command, EventCommand):
                words[at] = f"{place.words.rpartition(' › ')[2]}: {command.summary(project)}"
        stop = icon("mdi6.octagon", "danger")
        self.show_rows(
            [Row(p, text, stop, True) for p, text in sorted(words.items(), key=lambda e: e[1])], None
        )


class WhyPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._cause = workspace, Place("")
        self.text = label("Right-click a cell in the game to ask why the party cannot walk there.", wrap=True)
        self.show_cause = push_button(
            "Show the cause",
            self._show_cause,
            "mdi6.crosshairs",
            tip="Goes to what is in the way, in the editor.",
        )
        self.show_cause.hide()
        scroller = QScrollArea()
        scroller.setWidgetResizable(True)
        scroller.setWidget(holding(column(self.text, STRETCH, margin=6)))
        self.setLayout(column(scroller, self.show_cause))

    def ask(self, map_id: str, cell: OrderedPair) -> None:
        run = present(self._workspace.live.run)
        on_a_map = map_id in run.project.maps and run.project.maps[map_id].contains(cell)
        answer = (
            why_not_walk(run.project, run.state, map_id, cell)
            if on_a_map
            else Answer(("That is off the map.",))
        )
        self._cause = Place("", map_id, answer.cell, answer.culprit)
        self.text.setText(" ".join(answer.lines))
        self.show_cause.setVisible(answer.cell is not None)

    def _show_cause(self) -> None:
        self._workspace.go_to(self._cause)


class DebuggerPages(QWidget):
    def __init__(self, workspace: Workspace, controls: Controls) -> None:
        super().__init__()
        self.state, self.log = StateTable(workspace.live, controls), LogList(workspace, controls)
        self.breakpoints, self.why = BreakpointList(workspace), WhyPage(workspace)
        self.tabs, self._pages = QTabBar(), QStackedWidget()
        self.tabs.setAccessibleName("Debugger pages")
        self.tabs.setProperty("role", "pages")
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        pages = {"State": self.state, "Log": self.log, "Breakpoints": self.breakpoints, "Why": self.why}
        for title, page in pages.items():
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self.setLayout(column(self.tabs, self._pages))

    def ask_why(self, map_id: str, cell: OrderedPair) -> None:
        self.why.ask(map_id, cell)
        self.show()
        self.tabs.setCurrentIndex(self._pages.indexOf(self.why))
