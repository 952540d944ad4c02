"""The pages beside the game: its state, its log, the breakpoints, and answers to “why”."""

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPaintEvent
from PyQt6.QtWidgets import QListWidget, QListWidgetItem, QScrollArea, QWidget

from editor.analysis.debugging.why import Answer, why_not_walk
from editor.analysis.finding.places import Place, place_at
from editor.document.edits.script_edits import ScriptLine, command_at
from editor.session.asserts import not_none
from editor.session.navigation import go_to, go_to_command
from editor.session.requests import WindowArea
from editor.ui.playtest.state import GameChange, Playback
from editor.ui.playtest.state_table import StateTable
from editor.ui.playtest.timeline_bar import MARKS, clock
from editor.ui.widgets.controls import label, page_tabs, paint_placeholder, push_button, stacked, tooltip
from editor.ui.widgets.layouts import STRETCH, as_widget, column
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import watch_while_shown
from engine.commands.base import EventCommand
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.rules.events.addresses import scripts_of
from engine.session.playtesting.log import LogLine
from engine.state.threads import Address

_MOST_SHOWN = 500
_ICONS = {"command": "mdi6.circle-small", "choice": "mdi6.check", "debugger": "mdi6.bug-outline"}


class LogList(QListWidget):
    """A click shows a line's source; a double-click goes back to its moment."""

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self.lines: list[LogLine] = []
        self.setAccessibleName("Log")
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._show_source)
        self.itemActivated.connect(self._show_source)
        self.itemDoubleClicked.connect(lambda item: playback.seek(self.lines[self.row(item)].frame))
        watch_while_shown(self, playback.session, self._refresh, GameChange.READOUT)

    def _refresh(self) -> None:
        run, scroll = self._playback.run, not_none(self.verticalScrollBar())
        lines = run.log.lines[-_MOST_SHOWN:] if run else []
        if lines == self.lines:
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
            paint_placeholder(not_none(self.viewport()), "Play on. What the game does is listed here.")

    def _show_source(self, item: QListWidgetItem) -> None:
        line = self.lines[self.row(item)]
        if line.address:
            go_to_command(self._playback.session, line.address)
        else:
            go_to(self._playback.session, Place(line.text, line.map_id, line.cell))


class BreakpointList(RowList):
    def __init__(self, playback: Playback) -> None:
        super().__init__(
            "Breakpoints", "Click a command's icon in a script, or the sign beside a switch under State."
        )
        self._playback = playback
        self.chosen.connect(self._go_to)
        self.toggled.connect(lambda point: playback.toggle_breakpoint(point))
        watch_while_shown(self, playback.session, self._refresh, Playback)

    def _refresh(self) -> None:
        project, points = self._playback.session.project, self._playback.breakpoints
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
            [ListRow(p, text, stop, True) for p, text in sorted(words.items(), key=lambda e: e[1])], None
        )

    def _go_to(self, point: Address | str) -> None:
        if isinstance(point, Address):
            go_to_command(self._playback.session, point)


class WhyPage(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self._cause = Place("")
        self.text = label("Right-click a cell in the game to ask why the party cannot walk there.", wrap=True)
        tip = "Goes to what is in the way, in the editor."
        self.show_cause = push_button("Show the cause", self._show_cause, "mdi6.crosshairs", tip)
        self.show_cause.hide()
        scroller = QScrollArea()
        scroller.setWidgetResizable(True)
        scroller.setWidget(as_widget(column(self.text, STRETCH, margin=6)))
        self.setLayout(column(scroller, self.show_cause))

    def ask(self, map_id: str, cell: OrderedPair) -> None:
        run = not_none(self._playback.run)
        answer = Answer(("That is off the map.",))
        if map_id in run.project.maps and run.project.maps[map_id].contains(cell):
            answer = why_not_walk(run.project, run.state, map_id, cell, self._playback.session.project)
        self._cause = Place("", map_id, answer.cell, answer.culprit)
        self.text.setText(" ".join(answer.lines))
        self.show_cause.setVisible(answer.cell is not None)

    def _show_cause(self) -> None:
        go_to(self._playback.session, self._cause)


class DebuggerPages(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._session = playback.session
        self.state, self.log = StateTable(playback), LogList(playback)
        self.breakpoints, self.why = BreakpointList(playback), WhyPage(playback)
        self.tabs = page_tabs("Debugger pages", ("State", "Log", "Breakpoints", "Why"))
        self._pages = stacked(self.state, self.log, self.breakpoints, self.why)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self.setLayout(column(self._pages))
        playback.why_asked.connect(self._ask_why)

    def _ask_why(self, map_id: str, cell: OrderedPair) -> None:
        self.why.ask(map_id, cell)
        self._session.requests.show_panel.emit(WindowArea.DEBUGGER)
        self.tabs.setCurrentIndex(self._pages.indexOf(self.why))
