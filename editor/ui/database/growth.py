"""A character's figures from the first level to the last."""

from PyQt6.QtWidgets import QWidget

from editor.ui.database.plots import BLUE, GREEN, ORANGE, PURPLE, RED, Curve, LinePlot
from editor.ui.widgets.controls import label, number_box
from editor.ui.widgets.layouts import STRETCH, column, row
from engine.model.characters import Character
from engine.model.items import STATISTICS
from engine.model.limits import MAX_LEVEL
from engine.model.project import Project
from engine.state.members import joined


class GrowthPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._grown: list[Character] = []
        self.level = number_box(
            "Level shown", 1, MAX_LEVEL, 1, "The level at which the plots give their figures."
        )
        self.experience = label(role="muted")
        self.points, self.statistics = LinePlot("HP and MP by level"), LinePlot("Statistics by level")
        self.level.valueChanged.connect(self._plot)
        for plot in (self.points, self.statistics):
            plot.pointed.connect(self.level.setValue)
            plot.setMinimumHeight(170)
        heading = row(label("At level"), self.level, STRETCH, self.experience)
        self.setLayout(column(heading, self.points, self.statistics, spacing=6))

    def show_character(self, project: Project, character: Character) -> None:
        """Grown by the game's own rules, without equipment."""
        other = not self._grown or self._grown[0].id != character.id
        self._grown = [joined(project, character.swap(level=n)) for n in range(1, MAX_LEVEL + 1)]
        if other:
            self.level.setValue(character.level)
        self._plot()

    def _plot(self) -> None:
        grown, level = self._grown, self.level.value()
        self.experience.setText(f"{grown[level - 1].experience:,} experience")
        hp, mp = [each.maximum_hp for each in grown], [each.maximum_mp for each in grown]
        self.points.show_curves([Curve("HP", GREEN, hp), Curve("MP", BLUE, mp)], level)
        curves = [
            Curve(name.capitalize(), ink, [getattr(each.statistics, name) for each in grown])
            for name, ink in zip(STATISTICS, (RED, BLUE, PURPLE, ORANGE), strict=True)
        ]
        self.statistics.show_curves(curves, level)
