"""What must hold on every screen. Each audit is given a widget, and yields what is wrong with it."""

import re

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QKeySequence, QTextDocumentFragment
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDialogButtonBox,
    QHeaderView,
    QKeySequenceEdit,
    QLabel,
    QLineEdit,
    QMainWindow,
    QPlainTextEdit,
    QScrollArea,
    QTabBar,
    QTableView,
    QTextEdit,
    QTreeView,
    QWidget,
)

AWKWARD = "<b>zq</b> & y"
_MANGLED = re.compile(r"zq & y|zq</b> +(y|&&|&amp;)|zq&lt;")
_FIELDS = (QLineEdit, QAbstractSpinBox, QComboBox, QPlainTextEdit, QKeySequenceEdit)
_SAY_IT_ALL = ("Cancel", "Close", "Done")
_MOST_ROWS = 40


def _ancestors(widget):
    while not widget.isWindow() and (widget := widget.parentWidget()) is not None:
        yield widget


def is_control(widget):
    """And not a part of one, such as the line of a spin box or the arrows of a tab bar."""
    if (
        isinstance(widget, QHeaderView | QScrollArea)
        or widget.objectName().startswith("qt_")
        or (widget.focusProxy() and not isinstance(widget, _FIELDS))
    ):
        return False
    if isinstance(widget.parentWidget(), (*_FIELDS, QTabBar, QTableView)) or (
        isinstance(widget, QTabBar) and isinstance(widget.parentWidget(), QMainWindow)
    ):
        return False
    tabbed = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
    return bool(tabbed) or isinstance(widget, (*_FIELDS, QAbstractButton, QAbstractItemView))


def unnamed(widget):
    if is_control(widget) and not widget.accessibleName():
        captioned = any(each.buddy() is widget for each in widget.parentWidget().findChildren(QLabel))
        if not captioned and not (isinstance(widget, QAbstractButton) and widget.text().strip()):
            yield "has no name for a screen reader"


def unexplained(widget):
    """A widget without a tooltip shows that of the nearest one around it."""
    is_button = isinstance(widget, QAbstractButton)
    if is_control(widget) and (is_button or isinstance(widget, _FIELDS)):
        plain = isinstance(widget.parentWidget(), QDialogButtonBox) or (
            is_button and widget.text() in _SAY_IT_ALL
        )
        prompted = isinstance(widget, QLineEdit | QPlainTextEdit) and widget.placeholderText()
        if not (plain or prompted or any(each.toolTip() for each in (widget, *_ancestors(widget)))):
            yield "has no help"
    for action in widget.actions():
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        if action.text() and keys not in _as_rich(action.toolTip()):
            yield f"leaves {keys} out of the tooltip of {action.text()}"


def silent_when_empty(widget):
    if isinstance(widget, QAbstractItemView) and is_control(widget):
        rows = range(widget.model().rowCount(widget.rootIndex()))
        hidden = isinstance(widget, QTreeView) and all(
            widget.isRowHidden(n, widget.rootIndex()) for n in rows
        )
        if (hidden or not rows) and is_blank(widget.viewport()):
            yield "is empty, and does not say what to do"


def is_blank(widget):
    image = widget.grab(widget.rect().adjusted(4, 4, -4, -4)).toImage()
    plain = image.copy()
    plain.fill(image.pixel(0, 0))
    return image == plain


def _as_rich(text):
    return QTextDocumentFragment.fromHtml(text).toPlainText() if Qt.mightBeRichText(text) else text


def _as_mnemonic(text):
    return re.sub("&(.)", r"\1", text)


def texts_shown(widget):
    """As Qt would draw them."""
    yield _as_rich(widget.toolTip())
    for action in widget.actions():
        yield from (
            _as_mnemonic(action.text()),
            _as_rich(action.toolTip()) if "<qt>" in action.toolTip() else "",
        )
    if isinstance(widget, QLabel):
        text = widget.text() if widget.textFormat() is Qt.TextFormat.PlainText else _as_rich(widget.text())
        yield _as_mnemonic(text) if widget.buddy() else text
    elif isinstance(widget, QAbstractButton):
        yield _as_mnemonic(widget.text())
    elif isinstance(widget, QTabBar):
        for tab in range(widget.count()):
            yield from (_as_mnemonic(widget.tabText(tab)), _as_rich(widget.tabToolTip(tab)))
    elif isinstance(widget, QComboBox):
        for row in range(widget.count()):
            yield from (
                widget.itemText(row),
                _as_rich(widget.itemData(row, Qt.ItemDataRole.ToolTipRole) or ""),
            )
    elif isinstance(widget, QTextEdit):
        yield widget.toPlainText()
    elif isinstance(widget, QAbstractItemView) and is_control(widget):
        for index in _indexes(widget, widget.rootIndex()):
            yield from (str(index.data()), _as_rich(index.data(Qt.ItemDataRole.ToolTipRole) or ""))
    if widget.isWindow():
        yield widget.windowTitle()


def _indexes(view, parent):
    model, is_tree = view.model(), isinstance(view, QTreeView)
    for row in range(min(_MOST_ROWS, model.rowCount(parent))):
        columns = model.columnCount(parent) if is_tree or isinstance(view, QTableView) else 1
        yield from (model.index(row, column, parent) for column in range(columns))
        if is_tree:
            yield from _indexes(view, model.index(row, 0, parent))


def mangled(widget):
    for text in filter(_MANGLED.search, texts_shown(widget)):
        yield f"shows {AWKWARD} as {text}"


def faults_in(root):
    return {
        f"{_path(widget)} {fault}"
        for widget in (root, *root.findChildren(QWidget))
        if widget is root or widget.isVisibleTo(root)
        for audit in (unnamed, unexplained, silent_when_empty, mangled)
        for fault in audit(widget)
    }


def _path(widget):
    own = [type(each).__name__ for each in _ancestors(widget) if not type(each).__name__.startswith("Q")]
    return f"{'/'.join(own[1::-1])}: {describe(widget)}"


def describe(widget):
    words = widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")
    return f"{type(widget).__name__} “{words}”"
