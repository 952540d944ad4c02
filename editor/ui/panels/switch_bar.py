"""The banner over the canvas while it shows the map under chosen switches."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QCheckBox, QFrame, QGridLayout, QScrollArea, QSizePolicy, QSpinBox, QWidget

from editor.analysis.debugging.supposing import Fact, Question, answered, pages_rest_on, questions
from editor.ui.common.binding import present, quiet
from editor.ui.common.layouts import column, discard, holding, row
from editor.ui.common.widgets import ElidedLabel, icon_button, tooltip, without_mnemonics
from editor.ui.state.workspace import Workspace
from engine.model.frozen import FrozenMap

_COLUMN_WIDTH, _ROW_HEIGHT, _MOST_ROWS = 190, 26, 3


class SwitchBar(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._questions: list[Question] = []
        self._cells: list[QWidget] = []
        self.answers: dict[Fact, QCheckBox | QSpinBox] = {}
        self.setProperty("role", "banner")
        self.heading = ElidedLabel("heading")
        self._reset = icon_button(
            "mdi6.restore", "As in a new game", lambda: workspace.set(supposed=FrozenMap())
        )
        close = icon_button("mdi6.close", "Show every entity again", lambda: workspace.set(switches=False))
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 4, 0)
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(0)
        self._scroller = QScrollArea()
        self._scroller.setWidgetResizable(True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(holding(self._grid))
        for clear in (self._scroller.widget(), self._scroller.viewport()):
            present(clear).setProperty("role", "clear")
        top = row(self.heading, self._reset, close, spacing=0)
        top.setStretch(0, 1)
        self.setLayout(layout := column(top, self._scroller, spacing=0))
        layout.setContentsMargins(8, 2, 2, 4)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        workspace.watch(lambda: self._wanted and pages_rest_on(workspace.project, workspace.map), self._list)
        workspace.watch(lambda: workspace.view.supposed, self._show_answers)

    @property
    def _wanted(self) -> bool:
        view = self._workspace.view
        return view.switches and not view.world and self._workspace.map is not None

    def _list(self) -> None:
        workspace = self._workspace
        asked = questions(workspace.project, present(workspace.map)) if self._wanted else []
        if asked != self._questions:
            for cell in self._cells:
                self._grid.removeWidget(cell)
                discard(cell)
            self._questions, self.answers = asked, {}
            self._cells = [self._cell(question) for question in asked]
            self._arrange()
            self._show_answers()
        self.heading.setText(
            "Shown under these switches. What players would not see is faint."
            if asked
            else "No page on this map has a condition."
        )
        self._scroller.setVisible(bool(asked))
        self.setVisible(self._wanted)

    def _cell(self, question: Question) -> QWidget:
        answer = partial(self._answer, question.fact)
        if question.most == 1:
            cell: QWidget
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
            cell = holding(layout := row(number, name, spacing=6))
            layout.setStretch(1, 1)
        cell.setToolTip(tooltip(question.title))
        cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        cell.setFixedHeight(_ROW_HEIGHT)
        return cell

    def _answer(self, fact: Fact, answer: int) -> None:
        self._workspace.set(supposed=answered(self._workspace.view.supposed, fact, int(answer)))

    def _show_answers(self) -> None:
        supposed = self._workspace.view.supposed
        self._reset.setEnabled(bool(supposed))
        for question in self._questions:
            widget, answer = self.answers[question.fact], supposed.get(question.fact, question.at_start)
            with quiet(widget):
                if isinstance(widget, QCheckBox):
                    widget.setChecked(bool(answer))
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
