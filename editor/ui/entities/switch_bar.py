"""The banner over the canvas while it shows the map under chosen switches."""

from dataclasses import replace
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QSizePolicy, QSpinBox, QWidget

from editor.analysis.debugging.supposing import PageQuestion, StateValue, answered, questions
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.entities.actions import toggle_switches
from editor.ui.entities.overlay import PAGE_INPUTS
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box
from editor.ui.widgets.controls import Banner, ElidedLabel, icon_button, tooltip, without_mnemonics
from editor.ui.widgets.layouts import Grow, as_widget, column, discard, row, scrolling
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.watching import watch_while_shown
from engine.model.frozen import FrozenMap

_COLUMN_WIDTH, _ROW_HEIGHT, _MOST_ROWS = 190, 26, 3


class SwitchBar(Banner):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._questions: list[PageQuestion] = []
        self._cells: list[QWidget] = []
        self.answers: dict[StateValue, QCheckBox | QComboBox | QSpinBox] = {}

        self.heading = ElidedLabel("heading")
        self._reset = icon_button("mdi6.restore", "As in a new game", lambda: self._suppose(FrozenMap()))
        close = icon_button("mdi6.close", "Show every entity again", partial(toggle_switches, session))
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 4, 0)
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(0)
        self._scroller = scrolling(self._grid)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

        for clear in (self._scroller.widget(), self._scroller.viewport()):
            not_none(clear).setProperty("role", "clear")
        top = row(Grow(self.heading), self._reset, close, spacing=0)
        self.lay_out(column(top, self._scroller, spacing=0))
        session.watch(self._show_or_hide, Change.OVERLAYS, Change.VIEW)
        watch_while_shown(self, session, self._list, *PAGE_INPUTS)

    def _list(self) -> None:
        session = self._session
        asked = questions(session.project, session.map) if session.map else []
        if asked != self._questions:
            for cell in self._cells:
                self._grid.removeWidget(cell)
                discard(cell)
            self._questions = asked
            self.answers = {}
            self._cells = [self._cell(question) for question in asked]
            self._arrange()
        self._show_answers()
        self.heading.setText("No page on this map has a condition.")
        if asked:
            self.heading.setText("Shown under these switches. What players would not see is faint.")
        self._scroller.setVisible(bool(asked))

    def _show_or_hide(self) -> None:
        session = self._session
        self.setVisible(session.overlays.switches and not session.view.world and session.map is not None)

    def _cell(self, question: PageQuestion) -> QWidget:
        answer = partial(self._answer, question.fact)
        cell: QWidget
        if question.choices:
            cell = self.answers[question.fact] = box = choice_box(question.title)
            options = [ListOption(f"{question.title}: {words}", number) for words, number in question.choices]
            fill_box(box, options, 0)
            box.activated.connect(lambda index: answer(options[index].value))
        elif question.most == 1:
            cell = self.answers[question.fact] = tick = QCheckBox(without_mnemonics(question.title))
            tick.toggled.connect(answer)
        else:
            number = self.answers[question.fact] = QSpinBox()
            number.setRange(question.least, question.most)
            number.setAccessibleName(question.title)
            number.setFixedWidth(76)
            number.valueChanged.connect(answer)
            name = ElidedLabel()
            name.setText(question.title)
            cell = as_widget(row(number, Grow(name), spacing=6))
        cell.setToolTip(tooltip(question.title))
        cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        cell.setFixedHeight(_ROW_HEIGHT)
        return cell

    def _answer(self, fact: StateValue, answer: int) -> None:
        self._suppose(answered(self._session.overlays.supposed, fact, int(answer)))

    def _suppose(self, supposed: FrozenMap[StateValue, int]) -> None:
        self._session.update(overlays=replace(self._session.overlays, supposed=supposed))

    def _show_answers(self) -> None:
        supposed = self._session.overlays.supposed
        self._reset.setEnabled(bool(supposed))
        for question in self._questions:
            widget, answer = self.answers[question.fact], supposed.get(question.fact, question.at_start)
            with signals_blocked(widget):
                if isinstance(widget, QCheckBox):
                    widget.setChecked(bool(answer))
                elif isinstance(widget, QComboBox):
                    numbers = [number for _, number in question.choices]
                    widget.setCurrentIndex(numbers.index(answer) if answer in numbers else -1)
                elif widget.value() != answer:
                    widget.setValue(answer)

    def _arrange(self) -> None:
        columns = max(1, self.width() // _COLUMN_WIDTH)
        for number, cell in enumerate(self._cells):
            self._grid.removeWidget(cell)
            self._grid.addWidget(cell, *divmod(number, columns))
        for number in range(max(columns, self._grid.columnCount())):
            self._grid.setColumnStretch(number, int(number < columns))
        self._scroller.setFixedHeight(_ROW_HEIGHT * min(_MOST_ROWS, -(-len(self._cells) // columns)))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._arrange()
