"""What every field editor has in common."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QAbstractSpinBox, QComboBox, QLabel, QLineEdit, QWidget

from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.widgets.controls import is_undo_or_redo, label
from editor.ui.widgets.layouts import row
from engine.model.frozen import Record
from engine.model.shapes import Shape, shape_of
from engine.player.qt.signals import Signal

MIXED = "(mixed)"
Edit = Callable[[Any], Any]
BY_KEYBOARD = Qt.FocusReason.TabFocusReason  # focus given so selects a field's text, to be typed over
_WITH_COMMAND_KEY = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class FieldSpec(NamedTuple):
    """The field that an editor is for. `make` gives the editor for any other, such as one within it."""

    session: Session
    title: str
    shape: Shape
    make: Callable[["FieldSpec"], "FieldEditor"]
    listed: bool = False  # it is within an entry of a list, and short of room
    roomy: bool = False  # the form is wide enough for fields side by side
    draft: bool = False  # it is in a dialog, whose records the Database window cannot show
    owner: type[Record] = Record  # the class that has the field
    help: str = ""
    source: str = ""  # the id of the record that the whole form is for
    # In a command's form, gives the maps that the party may be on when it runs; None for any.
    party_maps: Callable[[], frozenset[str] | None] | None = None
    labels: Callable[[], Sequence[str]] | None = None  # in a command's form, gives those of its script

    def nest(self) -> "FieldEditor":
        """The form for a record within it."""
        return self.make(self._replace(title="", shape=shape_of(Record)))


class FieldEditor(QWidget):
    """Shows one field of one or more records, and holds no state of its own.

    An edit is sent as a function from the old value to the new, so that it suits each record.
    """

    edited = Signal(object, object)  # change, gesture
    wide = False  # wants the form's whole width
    titled = False  # shows the field's title itself

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__()
        self.spec = spec
        self.session = spec.session
        self._typing = object()
        self.first_control: QWidget | None = None

    def show_values(self, values: Sequence[Any]) -> None:
        """One for each record. Showing them sends no edit."""
        raise NotImplementedError

    def follow_records(self, records: Sequence[Any]) -> None:
        """Is given the whole records before `show_values`, for an editor that goes by their other fields."""

    def show_records(self, records: Sequence[Any]) -> None:
        """Those whose field it is about to show, for an editor that goes by their other fields too."""

    def has_use_for(self, values: Sequence[Any]) -> bool:
        """If not, its row is hidden."""
        return True

    def is_needed(self) -> bool:
        """If so, a field that is otherwise rare is not kept under More."""
        return False

    def lay_out_row(self, *widgets: QWidget) -> None:
        """Lay out the widgets in a row. The first takes the focus, and it and its like take the room."""
        layout = row(*widgets, spacing=2)
        for index, widget in enumerate(widgets):
            layout.setStretch(index, int(type(widget) is type(widgets[0])))
        self.setLayout(layout)
        self.focus_on(widgets[0])
        widgets[0].setAccessibleName(self.spec.title)
        for widget in widgets:
            self.filter_events_of(widget)

    def focus_on(self, widget: QWidget | None) -> None:
        """Where the focus goes when the editor is given it. A focus proxy would make Tab skip controls."""
        self.first_control = widget

    def setFocus(self, reason: Qt.FocusReason = Qt.FocusReason.OtherFocusReason) -> None:
        if self.first_control is not None:
            self.first_control.setFocus(reason)

    def filter_events_of(self, widget: QWidget) -> None:
        """Keeps the wheel and the undo keys from it, and ends an undo step when it loses the focus."""
        widget.installEventFilter(self)
        if isinstance(widget, QAbstractSpinBox):
            widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set(self, value: object, gesture: object = None) -> None:
        """Sends the edit that gives every record this value."""
        self.edited.emit(lambda _: value, gesture)

    def typed(self, value: object) -> None:
        """All that is typed until the focus leaves is one undo step."""
        self.set(value, self._typing)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        assert event
        if isinstance(watched, QComboBox) and self._types_into(watched, event):
            return True
        if event.type() is QEvent.Type.FocusOut:
            self._typing = object()
        elif event.type() is QEvent.Type.Wheel and isinstance(watched, QAbstractSpinBox):
            # Scrolling the form must not change the values that pass under the pointer.
            event.ignore()
            return not watched.hasFocus()
        elif event.type() is QEvent.Type.ShortcutOverride:
            # There is one history: a text field keeps none of its own.
            return is_undo_or_redo(event)
        return False

    def _types_into(self, box: QComboBox, event: QEvent) -> bool:
        """Letters search a list. It opens first, so that the entries passed on the way are not chosen."""
        if isinstance(event, QKeyEvent) and searches(event):
            if event.type() is QEvent.Type.KeyPress:
                box.showPopup()
                not_none(box.view()).keyboardSearch(event.text())
            event.accept()
            return True
        return False


def searches(event: QKeyEvent) -> bool:
    return event.text().isalnum() and not event.modifiers() & _WITH_COMMAND_KEY


def caption(title: str) -> QLabel:
    """As wide as any usual title, so that the fields of nested forms line up."""
    widget = label(title)
    widget.setMinimumWidth(widget.fontMetrics().horizontalAdvance("Back and forth"))
    return widget


def agree(values: Sequence[Any]) -> bool:
    return all(value == values[0] for value in values)


def shared_text(line: QLineEdit, texts: Sequence[str]) -> str:
    """The text that all records have. If they differ it is empty, and the line says so in its place."""
    if agree(texts):
        line.setPlaceholderText("")
        return texts[0]
    line.setPlaceholderText(MIXED)
    return ""


def show_text(line: QLineEdit, text: str) -> None:
    """While the designer types there the cursor goes to its end, and otherwise its beginning shows."""
    line.setText(text)
    if not line.hasFocus():
        line.setCursorPosition(0)


def replaced(items: tuple[Any, ...], at: int, *new: object) -> tuple[Any, ...]:
    """With these, or nothing, in the place of one item."""
    return (*items[:at], *new, *items[at + 1 :])


def raised(items: tuple[Any, ...], at: int) -> tuple[Any, ...]:
    return (*items[: at - 1], items[at], items[at - 1], *items[at + 1 :])
