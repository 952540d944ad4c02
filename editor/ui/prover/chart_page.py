"""The chart of progression, with the questions that can be asked about a step."""

from functools import partial

from PyQt6.QtCore import QPoint
from PyQt6.QtWidgets import QWidget

from editor.analysis.progression.chart_data import Chart
from editor.session.actions import ACTIONS
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.prompts import FINDER, FinderEntry
from editor.ui.prover.chart_state import ChartPart, Progression
from editor.ui.prover.chart_view import STEP_ICONS, ChartView
from editor.ui.prover.progress_strip import ProgressStrip
from editor.ui.widgets.combo_box import ChoiceBox
from editor.ui.widgets.controls import ElidedLabel, icon_button, label, push_button, show_or_hide, with_help
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from editor.ui.widgets.watching import watch_while_shown

_QUESTIONS = ("chart.play", "chart.skip", "chart.miss", "chart.before")
_ADVICE = (
    "Click a step to go there. An arrow leads to what a step opens; a dashed one, to what it helps with."
)
_EMPTY = "Nothing marks progress yet. Keys, doors, switches, quests and endings will show here."


class ChartPage(QWidget):
    def __init__(self, progression: Progression) -> None:
        super().__init__()
        self._progression, self._session = progression, progression.session
        self.view, self.progress = ChartView(), ProgressStrip(progression)
        self.view.chosen.connect(progression.choose)
        self.view.opened.connect(progression.go_to_chosen)
        self.view.customContextMenuRequested.connect(lambda at: self._offer(self.view.mapToGlobal(at)))
        self.words, self.notes = ElidedLabel(), label(role="muted", wrap=True)
        tip = "Play from the chosen step, or ask whether it can be skipped, missed or come before another."
        self.ask = push_button("Ask…", lambda: self._offer(below(self.ask)), "mdi6.help-circle-outline", tip)
        buttons = (
            icon_button("mdi6.magnify", "Find a step", self._find),
            icon_button("mdi6.minus", "Zoom out (-)", partial(self.view.zoom_by, 0.8)),
            icon_button("mdi6.plus", "Zoom in (+)", partial(self.view.zoom_by, 1.25)),
            icon_button("mdi6.fit-to-screen-outline", "Show all of it (0)", self.view.fit),
        )
        self.part = with_help(ChoiceBox(), "Which steps the chart shows.", "Steps shown")
        self.part.addItems(ChartPart)
        self.part.setMinimumContentsLength(12)
        self.part.activated.connect(lambda number: progression.show_part(list(ChartPart)[number]))
        top = row(Grow(self.words), self.ask, self.part, *buttons, spacing=2)
        self.setLayout(column(top, self.notes, Grow(self.view), self.progress))
        self.setFocusProxy(self.view)
        watch_while_shown(self, self._session, self._refresh, Change.PROJECT, Progression)

    def _offer(self, point: QPoint) -> None:
        menu = popup_menu(self)
        for action in (ACTIONS[key] for key in _QUESTIONS):
            entry = add_entry(
                menu, action.title, partial(action.run, self._session), action.icon, action.help
            )
            entry.setEnabled(bool(action.enabled(self._session)))
        menu.popup(point)

    def _find(self) -> None:
        steps = self._progression.chart.steps if self._progression.chart else ()
        choose = self._progression.choose
        entries = [
            FinderEntry(step.title, step.deed, STEP_ICONS[step.kind], partial(choose, n), step.goal.words)
            for n, step in enumerate(steps)
        ]
        self._session.prompts.open(FINDER, "Find a step", "Type an event, an item or a map", entries)

    def _refresh(self) -> None:
        progression, chart, step = self._progression, self._progression.chart, self._progression.chosen
        self.view.placeholder = "Choose Game › Progression › Chart of progression to draw it."
        if chart or progression.process:
            self.view.placeholder = "" if progression.process or not_none(chart).notes else _EMPTY
        if chart and chart.steps:
            self.view.placeholder = "No step is known to be such."
        self.view.show_chart(chart or Chart(), progression.shown, progression.number)
        self.part.setCurrentIndex(list(ChartPart).index(progression.part))
        self.words.setText(": ".join(filter(None, (step.goal.words, step.standing))) if step else _ADVICE)
        self.ask.setEnabled(bool(step) and progression.is_current)
        notes = list(chart.notes if chart else ())
        if chart and chart.has_easy_battles and step and (step.optional or step.missable):
            self.words.setText(f"{self.words.text()}, if the battles on the way can be won")
        if chart and not progression.is_current:
            notes.insert(0, "This is the chart from before the latest edits.")
        show_or_hide(self.notes, "\n".join(notes))
