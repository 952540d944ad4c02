"""Editors that go by the fighter or the troop whose form they are in."""

from collections.abc import Mapping, Sequence
from typing import Any

from editor.document.edits.record_edits import by_name
from editor.ui.forms.choice_fields import ChoiceField
from editor.ui.forms.field import Edit, FieldEditor
from editor.ui.forms.list_field import ListField
from editor.ui.widgets.combo_box import ListOption
from engine.model.characters import Character, CharacterClass, LevelTable
from engine.model.fields import Kind
from engine.model.limits import MAX_FOES, MAX_LEVEL, MAX_POINTS
from engine.model.statistics import POINTS, STATISTICS, GrowingValue, StatisticValue, figure_key
from engine.state.members import grown_figures


class EnemyNumberField(ChoiceField):
    """In a troop's page it offers the enemies by name. Elsewhere any troop may be fought."""

    def options(self) -> list[ListOption]:
        troop = self.session.project.troops.get(self.spec.source)
        numbers = range(1, (len(troop.line_up) if troop else MAX_FOES) + 1)
        return self._unset("All") + [ListOption(self.describe(number), number) for number in numbers]

    def describe(self, value: Any) -> str:
        project = self.session.project
        if (troop := project.troops.get(self.spec.source)) is None:
            return f"Enemy {value}"
        if value > len(troop.line_up):
            return f"{value} (the troop has no such enemy)"
        name = project.name_of(Kind.ENEMY, troop.line_up[value - 1].enemy)
        return f"{value}: {name} (hidden)" if troop.hides(value - 1) else f"{value}: {name}"


class OtherStatisticsField(ListField):
    """It is in sight once the game has statistics of its own, and a new entry takes the next of them."""

    def is_needed(self) -> bool:
        return bool(self.session.project.statistics)

    def fresh_item(self, items: Sequence[Any]) -> Any:
        fresh, listed = super().fresh_item(items), {each.statistic for each in items}
        left = (each for each in self.session.project.statistics.values() if each.id not in listed)
        if (statistic := min(left, key=by_name, default=None)) is None:
            return fresh
        if isinstance(fresh, GrowingValue):
            return GrowingValue(statistic=statistic.id, first=statistic.usual, last=statistic.usual)
        return StatisticValue(statistic=statistic.id, value=statistic.usual)


def disable_what_curves_replace(editors: Mapping[str, FieldEditor], records: Sequence[Any]) -> None:
    """In the form of a class or a character: the first value and the growth of each figure that is drawn."""
    if not (records and isinstance(records[0], Character | CharacterClass)):
        return
    drawn = {figure_key(table) for record in records for table in record.growth.tables}
    statistics, growth = (_editors_within(editors[name]) for name in ("statistics", "growth"))
    for figure in (*STATISTICS, *POINTS):
        name = figure.removeprefix("max_")
        first = editors[f"maximum_{name}"] if figure in POINTS else statistics.get(name)
        for editor in filter(None, (first, growth.get(name))):
            editor.setEnabled(figure not in drawn)


def _editors_within(group: FieldEditor) -> Mapping[str, FieldEditor]:
    editors: Mapping[str, FieldEditor] = getattr(getattr(group, "form", None), "editors", {})
    return editors


class DrawnCurvesField(ListField):
    """A curve starts as its figure grows without it, so that adding one changes nothing yet."""

    def fresh_item(self, items: Sequence[Any]) -> Any:
        drawn = {each.figure for each in items}
        figure = next((name for name in (*STATISTICS, *POINTS) if name not in drawn), "other")
        return self._as_grown(LevelTable.model_validate({"figure": figure}))

    def _as_grown(self, table: LevelTable) -> LevelTable:
        project, key = self.session.project, figure_key(table)
        owner = project.classes.get(self.spec.source) or project.characters.get(self.spec.source)
        if owner is None:
            return table
        bare = owner.swap(growth=owner.growth.swap(tables=()))
        values = (grown_figures(project, bare, level).get(key, 0) for level in range(1, MAX_LEVEL + 1))
        return table.evolve(values=tuple(max(0, min(MAX_POINTS, value)) for value in values))

    def _entry_edited(self, at: int, change: Edit, gesture: object) -> None:
        def following_its_figure(old: LevelTable) -> LevelTable:
            new: LevelTable = change(old)
            if figure_key(new) != figure_key(old) and old == self._as_grown(old):  # nothing is drawn yet
                return self._as_grown(new)
            return new

        super()._entry_edited(at, following_its_figure, gesture)
