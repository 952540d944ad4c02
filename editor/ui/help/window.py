"""The Help window: the manual's pages, and a search of them."""

from pathlib import Path

from PyQt6.QtCore import QEvent, QRect, QSize, Qt, QTimer, QUrl, pyqtSlot
from PyQt6.QtGui import QGuiApplication, QIcon, QKeySequence, QShortcut
from PyQt6.QtWidgets import QWidget

from editor.session.asserts import not_none
from editor.ui.help.manual import pages, pages_with
from editor.ui.help.page_view import PageView
from editor.ui.widgets.controls import icon_button, search_line
from editor.ui.widgets.layouts import column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.windows import bring_forward

_PINNED = QSize(330, 290)


class HelpWindow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Tilewright help")
        self.search = search_line("Search the manual")
        self.contents = RowList("Pages", "No page has all of these words. Try fewer.")
        self.contents.setFixedWidth(230)
        self.page, self.file = PageView(), Path()
        back = icon_button("mdi6.arrow-left", "Back (Alt+Left)", self.page.backward)
        onward = icon_button("mdi6.arrow-right", "Forward (Alt+Right)", self.page.forward)
        for button, available in ((back, self.page.backwardAvailable), (onward, self.page.forwardAvailable)):
            button.setEnabled(False)
            available.connect(button.setEnabled)
        self.pin = icon_button("mdi6.pin-outline", "Keep this page in sight, small and on top", self._pin)
        self.pin.setCheckable(True)
        self._unpinned = QRect()
        bar = row(back, onward, self.search, self.pin)
        self.setLayout(column(bar, row(self.contents, self.page, spacing=8), margin=6))
        self.resize(QSize(1100, 860).boundedTo(not_none(self.screen()).availableSize() * 0.9))

        self.search.textChanged.connect(self._list_pages)
        self.search.returnPressed.connect(self._turn_to_best)
        self.contents.chosen.connect(self._turn_to)
        self.page.sourceChanged.connect(self._turned)
        for keys, act in (
            ("Ctrl+F", self.search.setFocus),
            ("Alt+Left", self.page.backward),
            ("Alt+Right", self.page.forward),
            ("Ctrl+W", self.close),
            ("Esc", self.close),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(act)

    def open_at(self, name: str) -> None:
        """Brings the window forward, at the page whose file has this stem."""
        bring_forward(self)
        self.search.clear()
        self._turn_to(pages()[name].file.resolve())
        self.page.setFocus()

    def _pin(self) -> None:
        """It goes to the corner where the editor has least to show, and leaves the keys with the editor."""
        pinned, corner = self.pin.isChecked(), QRect(0, 0, _PINNED.width(), _PINNED.height())
        room = not_none(self.screen()).availableGeometry().adjusted(0, 0, -4, -40)
        corner.moveBottomRight(room.bottomRight())
        if pinned:
            self._unpinned = self.normalGeometry()
        self.contents.setVisible(not pinned)
        self.search.setEnabled(not pinned)
        for flag in (Qt.WindowType.WindowStaysOnTopHint, Qt.WindowType.WindowDoesNotAcceptFocus):
            self.setWindowFlag(flag, pinned)
        self.showNormal()
        self.setGeometry(corner if pinned else self._unpinned)

    def event(self, event: QEvent | None) -> bool:
        if event and event.type() is QEvent.Type.WindowBlocked and self.pin.isChecked():
            QTimer.singleShot(0, self._join_dialog)
        return super().event(event)

    @pyqtSlot()
    def _join_dialog(self) -> None:
        """A dialog blocks all windows but its own, and the page may tell how to fill it in."""
        if (dialog := QGuiApplication.modalWindow()) and (own := self.windowHandle()):
            own.setTransientParent(dialog)
            dialog.visibleChanged.connect(self._leave_dialog)

    @pyqtSlot()
    def _leave_dialog(self) -> None:
        if own := self.windowHandle():
            own.setTransientParent(None)

    def _turn_to_best(self) -> None:
        if found := pages_with(self.search.text()):
            self._turn_to(found[0].file.resolve())

    def _turn_to(self, file: Path) -> None:
        if file != self.file:
            self.page.setSource(QUrl.fromLocalFile(str(file)))

    def _turned(self, source: QUrl) -> None:
        self.file = Path(source.toLocalFile()).resolve()
        self._list_pages()

    def _list_pages(self) -> None:
        rows = [ListRow(page.file.resolve(), page.title, QIcon()) for page in pages_with(self.search.text())]
        self.contents.show_rows(rows, self.file)
        self.page.mark(self.search.text())
