"""The chart of progression, and the step that is chosen in it."""

from enum import StrEnum
from typing import TYPE_CHECKING

from editor.session.navigation import go_to, go_to_command
from editor.session.session import Session
from editor.ui.prover.running import FIRST_SECONDS, BackgroundAnalysis

if TYPE_CHECKING:
    from editor.analysis.progression.chart_data import Chart, ChartStep


class ChartPart(StrEnum):
    ALL = "All steps"
    REQUIRED = "Required steps"
    MISSABLE = "What can be missed"
    AROUND = "Around this step"


class Progression(BackgroundAnalysis):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart: Chart | None = None
        self.number: int | None = None  # of the chosen step
        self.part = ChartPart.ALL
        self._middle: int | None = None  # the step that was chosen when that part was
        self.is_cancelled = False
        self._is_outdated = False  # the chart is from before the one that began last

    @property
    def chosen(self) -> "ChartStep | None":
        return self.chart.steps[self.number] if self.chart and self.number is not None else None

    @property
    def is_current(self) -> bool:
        """If not, its steps may name commands that have since moved."""
        return self.chart is not None and not (self._is_outdated or self.is_stale)

    @property
    def shown(self) -> set[int]:
        """The steps of the `part`."""
        chart, steps = self.chart, list(enumerate(self.chart.steps if self.chart else ()))
        if chart and self.part is ChartPart.REQUIRED:
            return {number for number, step in steps if step.optional is False}
        if chart and self.part is ChartPart.MISSABLE:
            return chart.leading_to(number for number, step in steps if step.missable)
        if chart and self.part is ChartPart.AROUND and self._middle is not None:
            return chart.around(self._middle)
        return {number for number, _ in steps}

    def show_part(self, part: ChartPart) -> None:
        if part is ChartPart.AROUND and self.number is None:
            self.session.notify("Choose a step first.")
        else:
            self.part, self._middle = part, self.number
        self.changed()

    def start(self) -> None:
        """Asked again after time ran out, it takes four times as long."""
        again = self.chart and self.chart.out_of_time and self.is_current
        self.seconds = self.seconds * 4 if again else FIRST_SECONDS
        self._is_outdated, self.is_cancelled = not self.is_current, False
        self.launch("editor.analysis.progression.chart:charts")

    def take(self, result: "Chart") -> None:
        """The chosen step stays so, if the new chart has it."""
        self.number, self._middle = (self._number_in(result, each) for each in (self.number, self._middle))
        self.chart, self._is_outdated = result, False

    def _number_in(self, chart: "Chart", number: int | None) -> int | None:
        """That of the same step, or else of one that reads the same."""
        if self.chart is None or number is None:
            return None
        goal = self.chart.steps[number].goal
        alike = [n for n, step in enumerate(chart.steps) if step.goal.words == goal.words]
        return min(alike, key=lambda n: chart.steps[n].goal != goal, default=None)

    def cancel(self) -> None:
        self.is_cancelled = True
        super().cancel()

    def forget(self) -> None:
        self.chart = self.number = self._middle = None
        self.part = ChartPart.ALL
        super().forget()
        self.is_cancelled = False

    def choose(self, number: int | None) -> None:
        self.number = number
        if number is not None and number not in self.shown:
            self.part = ChartPart.ALL
        self.changed()

    def go_to_chosen(self) -> None:
        if (step := self.chosen) and step.goal.lines:
            go_to_command(self.session, step.goal.lines[0])
        elif step and step.goal.place.map_id in self.session.project.maps:
            go_to(self.session, step.goal.place)
