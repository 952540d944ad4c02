"""The table for balancing: sorted by a click, edited in place, copied and pasted by the block."""

from PyQt6.QtCore import QModelIndex, Qt
from PyQt6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QPaintEvent, QShowEvent
from PyQt6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget

from editor.document.edits.record_edits import kind_of
from editor.document.edits.subjects import InTable
from editor.formats.tables.clipboard import block_text, pasted_rows
from editor.ui.common.binding import present
from editor.ui.common.layouts import column
from editor.ui.common.widgets import label, paint_advice
from editor.ui.database.focus import Focus
from editor.ui.database.lists import advice_for
from editor.ui.database.table_model import TableModel
from engine.model.ids import Named

_WIDEST_COLUMN = 260
_ADVICE = (
    "Type over a cell. Click a heading to sort. Ctrl+C and Ctrl+V take blocks to and from a spreadsheet."
)


class _Table(QTableView):
    def __init__(self, rows: TableModel) -> None:
        super().__init__()
        self.rows = rows
        self.when_empty = ""
        self.setModel(rows)
        self.setAccessibleName("Table")
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        present(self.verticalHeader()).setMaximumWidth(_WIDEST_COLUMN)
        self._refused = False
        rows.refused.connect(self._note_refusal)
        self.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        rows.modelReset.connect(self._fit_columns)

    def _fit_columns(self) -> None:
        self.resizeColumnsToContents()
        for number in range(len(self.rows.columns)):
            self.setColumnWidth(number, min(_WIDEST_COLUMN, self.columnWidth(number)))

    def _note_refusal(self, cause: str) -> None:
        self._refused = bool(cause)

    def closeEditor(self, editor: QWidget | None, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """After a refusal the cursor stays, so that the next try goes into the same cell."""
        hints = QAbstractItemDelegate.EndEditHint
        super().closeEditor(editor, hints.NoHint if self._refused else hint)
        if hint is hints.SubmitModelCache and not self._refused:
            self._step_down()

    def _step_down(self) -> None:
        if (below := self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)).isValid():
            self.setCurrentIndex(below)

    def _selected(self) -> tuple[list[int], list[int]]:
        cells = self.selectedIndexes()
        return sorted({cell.row() for cell in cells}), sorted({cell.column() for cell in cells})

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        clipboard, (rows, columns) = present(QGuiApplication.clipboard()), self._selected()
        if rows and event.matches(QKeySequence.StandardKey.Copy):
            texts = ([self.rows.index(r, c).data() for c in columns] for r in rows)
            clipboard.setText(block_text([self.rows.columns[c] for c in columns], texts))
        elif rows and event.matches(QKeySequence.StandardKey.Paste):
            try:
                self._paste(pasted_rows(clipboard.text()), rows, columns)
            except ValueError as error:
                self.rows.refused.emit(str(error))
        elif rows and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.state() is not QTableView.State.EditingState:
                self._step_down()
        else:
            super().keyPressEvent(event)

    def _paste(self, block: list[list[str]], rows: list[int], columns: list[int]) -> None:
        """A single value fills the selection."""
        if not block:
            raise ValueError("the clipboard holds no text")
        if [len(line) for line in block] == [1]:
            block = [block[0] * len(columns)] * len(rows)
        height, width = len(block), max(map(len, block))
        below, beside = self.rows.rowCount() - rows[0], self.rows.columnCount() - columns[0]
        if height > below or width > beside:
            raise ValueError(
                f"the block is {width} cells wide and {height} high, "
                f"and from here there is room for {beside} by {below}"
            )
        texts = [
            (r, c, text) for r, line in enumerate(block, rows[0]) for c, text in enumerate(line, columns[0])
        ]
        self.rows.enter("Paste into the table", texts)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        if not self.rows.records:
            paint_advice(present(self.viewport()), self.when_empty)


class TablePage(QWidget):
    def __init__(self, focus: Focus) -> None:
        super().__init__()
        self._focus = focus
        self.rows = TableModel(focus.workspace)
        self.table = _Table(self.rows)
        self.refusal = label(role="error", wrap=True)
        self.setLayout(column(self.table, self.refusal, label(_ADVICE, "muted", wrap=True)))
        self.rows.refused.connect(self._refuse)
        present(self.table.selectionModel()).currentRowChanged.connect(self._choose)
        present(self.table.horizontalHeader()).sortIndicatorChanged.connect(self._refresh)
        focus.workspace.watch(lambda: focus.category, self._start_afresh)
        focus.workspace.watch(
            lambda: (focus.category, focus.query, focus.subject, id(focus.project)), self._refresh
        )

    def showEvent(self, event: QShowEvent | None) -> None:
        self._refresh()

    def edit_name(self) -> None:
        name = self.rows.index(self.table.currentIndex().row(), self.rows.columnCount() - 1)
        self.table.setCurrentIndex(name)
        if name.isValid():
            self.table.edit(name)

    def _start_afresh(self) -> None:
        self.table.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
        self._refuse("")

    def _refresh(self) -> None:
        focus = self._focus
        if not (self.isVisible() and focus.project):
            return
        records = [r for _, each in focus.listed for r in each.read(focus.project) if isinstance(r, Named)]
        self.table.when_empty = advice_for(focus.category, focus.query)
        self.rows.show_records(focus.category.kind, records)
        current = self.table.currentIndex()
        row = next((n for n, record in enumerate(self.rows.records) if record is focus.record), current.row())
        if row != current.row():
            self.table.setCurrentIndex(self.rows.index(row, max(0, current.column())))

    def _choose(self, current: QModelIndex) -> None:
        if current.isValid() and (record := self.rows.records[current.row()]) is not self._focus.record:
            self._focus.show(InTable(kind_of(record), record.id))

    def _refuse(self, cause: str) -> None:
        self.refusal.setText(
            f"Nothing was changed. {cause[:1].upper()}{cause[1:]}" + "." * (cause[-1:] != "?")
        )
        self.refusal.setVisible(bool(cause))
