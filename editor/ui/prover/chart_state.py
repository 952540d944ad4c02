"""The chart of progression, and the step that is chosen in it."""

from typing import TYPE_CHECKING

from editor.session.navigation import go_to, go_to_command
from editor.session.session import Session
from editor.ui.prover.running import FIRST_SECONDS, BackgroundAnalysis

if TYPE_CHECKING:
    from editor.analysis.progression.chart_data import Chart, ChartStep


class Progression(BackgroundAnalysis):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart: Chart | None = None
        self.number: int | None = None  # of the chosen step
        self.is_cancelled = False
        self._is_outdated = False  # the chart is from before the one that began last

    @property
    def chosen(self) -> "ChartStep | None":
        return self.chart.steps[self.number] if self.chart and self.number is not None else None

    @property
    def is_current(self) -> bool:
        """If not, its steps may name commands that have since moved."""
        return self.chart is not None and not (self._is_outdated or self.is_stale)

    def start(self) -> None:
        """Asked again after time ran out, it takes four times as long."""
        again = self.chart and self.chart.out_of_time and self.is_current
        self.seconds = self.seconds * 4 if again else FIRST_SECONDS
        self._is_outdated, self.is_cancelled = not self.is_current, False
        self.launch("editor.analysis.progression.chart:charts")

    def take(self, result: "Chart") -> None:
        """The chosen step stays so, if the new chart has it."""
        chosen, words = self.chosen, [step.goal.words for step in result.steps]
        if chosen and chosen.goal not in (step.goal for step in result.steps[self.number :][:1]):
            self.number = words.index(chosen.goal.words) if chosen.goal.words in words else None
        self.chart, self._is_outdated = result, False

    def cancel(self) -> None:
        self.is_cancelled = True
        super().cancel()

    def forget(self) -> None:
        self.chart = self.number = None
        super().forget()
        self.is_cancelled = False

    def choose(self, number: int | None) -> None:
        self.number = number
        self.changed()

    def go_to_chosen(self) -> None:
        if (step := self.chosen) and step.goal.lines:
            go_to_command(self.session, step.goal.lines[0])
        elif step and step.goal.place.map_id in self.session.project.maps:
            go_to(self.session, step.goal.place)
