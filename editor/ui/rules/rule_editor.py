"""Edits one rule, in the inspector's place: where it fits, what it draws, and its settings."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import QSize
from PyQt6.QtWidgets import QDoubleSpinBox, QToolButton, QWidget

from editor.document.edits.map_edits import with_changes
from editor.document.edits.rule_layers import with_cell_size_for
from editor.document.edits.rule_set_edits import InRuleSet, with_condition
from editor.document.edits.subjects import edit
from editor.document.edits.value_edits import PaintValue, values_of
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.forms.inspector import Inspector
from editor.ui.rules.conditions import condition_rows
from editor.ui.rules.pattern_grid import SIDE, PatternGrid
from editor.ui.rules.pictures import reach_of
from editor.ui.rules.rule_tiles import Outputs, RuleTiles
from editor.ui.rules.state import listed_rule_set
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, index_of
from editor.ui.widgets.controls import icon_button, label, page_tabs, stacked, with_help
from editor.ui.widgets.layouts import STRETCH, Grow, as_widget, column, order_tabs, row, scrolling
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.watching import watch_while_shown
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.rule_sets import MAX_PATTERN_REACH, PatternCell, Rule
from engine.storage.errors import explain


class RuleEditor(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: InRuleSet | None = None
        self._values: list[PaintValue] | None = None
        self._rows: list[ListRow] = []
        self.grid = PatternGrid()
        self.conditions = with_help(RowList("Ask for"), "What a click on the grid asks that cell to be.")
        self.conditions.setProperty("role", "compact")
        self.conditions.setFixedHeight(SIDE)
        self.size_box = choice_box("Grid size", "How far around its cell the rule looks.")
        self.size_box.addItems(
            f"{2 * reach + 1}×{2 * reach + 1}" for reach in range(1, MAX_PATTERN_REACH + 1)
        )
        self.mirrors = {
            "flip_x": self._mirror("flip_x", "mdi6.flip-horizontal"),
            "flip_y": self._mirror("flip_y", "mdi6.flip-vertical"),
        }
        self.chance = with_help(
            QDoubleSpinBox(), "In how many of the cells where it fits it draws.", "Chance"
        )
        self.chance.setRange(0, 100)
        self.chance.setDecimals(1)
        self.chance.setSingleStep(5)
        self.chance.setPrefix("Chance ")
        self.chance.setSuffix("%")
        self.chance.setKeyboardTracking(False)
        self.tiles = RuleTiles(session)
        self.settings = Inspector(session, lambda: self._subject() if self._rule() else None)
        self.settings.heading.hide()
        self.settings.setMinimumWidth(0)
        self.outside = choice_box("Value past the edge", "What its pattern finds beyond the map.")
        self._outside_row = as_widget(row(label("Value past the edge"), Grow(self.outside), spacing=6))
        self.settings.put_above_the_form(self._outside_row)
        self.tabs = page_tabs("Rule pages", ("Draws", "Noise, spacing and more"))
        self.tabs.setUsesScrollButtons(False)
        pages = stacked(self.tiles, self.settings)
        options = row(self.size_box, *self.mirrors.values(), STRETCH, self.chance)
        parts = column(row(self.grid, Grow(self.conditions)), options, self.tabs, Grow(pages), margin=2)
        self.setLayout(column(Grow(scrolling(parts))))
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        self.grid.asked.connect(self._ask)
        self.grid.number_typed.connect(self._choose_number)
        self.grid.grown.connect(self._show_size)
        self.conditions.chosen.connect(self._choose_condition)
        self.size_box.activated.connect(self._resize)
        self.chance.valueChanged.connect(self._set_chance)
        self.outside.activated.connect(self._set_outside)
        self.tiles.changed.connect(self._change_outputs)
        watch_while_shown(self, session, self._refresh, Change.PROJECT, Change.SUBJECT, Change.MAP)
        order_tabs(self)

    def minimumSizeHint(self) -> QSize:
        """In a low panel it scrolls, and does not push the window off the screen."""
        return QSize(280, 120)

    def _mirror(self, field: str, picture: str) -> QToolButton:
        about = Rule.model_fields[field]

        def toggle() -> None:
            self._change(about.title or "", lambda rule: rule.evolve(**{field: not getattr(rule, field)}))

        button = with_help(
            icon_button(picture, "", toggle), f"{about.title}. {about.description}", about.title or ""
        )
        button.setCheckable(True)
        return button

    def _subject(self) -> InRuleSet | None:
        subject = self._session.selection.subject
        return subject if isinstance(subject, InRuleSet) else None

    def _rule(self) -> Rule | None:
        subject = self._subject()
        found = subject.read(self._session.project) if subject else ()
        return found[0] if found and isinstance(found[0], Rule) else None

    def _refresh(self) -> None:
        subject, rule, project = self._subject(), self._rule(), self._session.project
        if subject is None or rule is None:
            return
        value_set = project.tilesets.get(project.rule_sets[subject.rule_set_id].values)
        values = values_of(value_set) if value_set else []
        if values != self._values:
            self._values, self._rows = values, condition_rows(values)
        offered = [each.key for each in self._rows]
        if subject != self._shown:  # clicks ask for what the rule is about
            self._shown, self.grid.wanted_reach = subject, 1
            named = sorted(rule.pattern, key=lambda cell: cell.at != ORIGIN)
            own = (cell.swap(at=ORIGIN, negated=False) for cell in named)
            self.grid.condition = next((cell for cell in own if cell in offered), offered[0])
        if self.grid.condition not in offered:
            self.grid.condition = offered[0]
        self.grid.show_pattern(rule.pattern, values)
        self.conditions.show_rows(self._rows, self.grid.condition)
        self._show_size()
        for field, button in self.mirrors.items():
            button.setChecked(getattr(rule, field))
        with signals_blocked(self.chance):
            self.chance.setValue(rule.chance)
        self.tiles.show_rule(rule)
        self._outside_row.setVisible(rule.outside == "value")
        if rule.outside == "value":
            options = [ListOption("Empty", 0), *(ListOption(value.name, value.number) for value in values)]
            fill_box(self.outside, options, index_of(options, rule.outside_value))

    def _set_outside(self, index: int) -> None:
        number = not_none(self._values)[index - 1].number if index else 0
        self._change("Change the value past the edge", lambda rule: with_changes(rule, outside_value=number))

    def _show_size(self) -> None:
        self.size_box.setCurrentIndex(self.grid.reach - 1)

    def _change(self, label: str, change: Callable[[Rule], Rule], gesture: object = None) -> None:
        session, subject = self._session, self._subject()
        if subject is None or self._rule() is None:
            return
        try:
            project = edit(session.project, subject, change)
        except ValueError as error:
            session.notify(f"The rule was not changed: {explain(error)[1]}.")
            self._refresh()
            return
        listed = listed_rule_set(session)
        if listed and listed.id == subject.rule_set_id and not listed.tilesets:
            project = project.put(
                with_cell_size_for(project, session.current_map, project.rule_sets[listed.id])
            )
        session.commit(label, project, gesture)

    def _ask(self, at: OrderedPair, wanted: PatternCell | None, adding: bool, gesture: object) -> None:
        self._change(
            "Change a pattern", partial(with_condition, at=at, wanted=wanted, adding=adding), gesture
        )

    def _choose_condition(self, condition: PatternCell) -> None:
        self.grid.condition = condition

    def _choose_number(self, number: int) -> None:
        if number <= len(self._rows):
            self.conditions.setCurrentRow(number - 1)

    def _resize(self, index: int) -> None:
        """A smaller grid drops the conditions outside it."""
        reach = index + 1

        def cut(rule: Rule) -> Rule:
            return with_changes(
                rule, pattern=tuple(cell for cell in rule.pattern if reach_of([cell]) <= reach)
            )

        self._change("Make a pattern smaller", cut)
        self.grid.wanted_reach = reach
        self._refresh()

    def _set_chance(self, chance: float) -> None:
        self._change("Change a chance", lambda rule: rule.evolve(chance=chance), ("chance", self._shown))

    def _change_outputs(self, label: str, change: Callable[[Outputs], Outputs], gesture: object) -> None:
        self._change(label, lambda rule: with_changes(rule, outputs=change(rule.outputs)), gesture)
