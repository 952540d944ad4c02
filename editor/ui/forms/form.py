"""Builds the form for any record from the types of its fields."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache, partial
from typing import Any, Literal, get_origin

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFormLayout, QWidget

from editor.ui.common.widgets import column, discard, tooltip
from editor.ui.forms.animation_field import AnimationField
from editor.ui.forms.choice_fields import ChoiceField, LevelField
from editor.ui.forms.dialogue_field import DialogueField
from editor.ui.forms.edges_field import EdgesField
from editor.ui.forms.field import Change, FieldEditor, Spec, caption
from editor.ui.forms.nested_fields import KindField
from editor.ui.forms.plain_fields import ColourField, FlagField, NumberField, PairField, TextField, WordsField
from editor.ui.forms.properties_field import PropertiesField
from editor.ui.forms.reference_fields import ReferenceField, ReferenceListField
from editor.ui.forms.route_field import RouteField
from editor.ui.forms.script_field import ScriptField
from editor.ui.workspace import Workspace
from engine.model.fields import Hint, Ref, Shape, shape_of, shapes
from engine.model.frozen import Record
from engine.model.geometry import Edges, OrderedPair
from engine.model.scripts import Command
from engine.model.tagged import Tagged

_BY_HINT: dict[Hint, type[FieldEditor]] = {
    Hint.DIALOGUE: DialogueField,
    Hint.COLOUR: ColourField,
    Hint.PASSABILITY: LevelField,
    Hint.TRAVEL_POWER: LevelField,
    Hint.ROUTE: RouteField,
    Hint.SCRIPT: ScriptField,
    Hint.PROPERTIES: PropertiesField,
    Hint.ANIMATION: AnimationField,
}
_BY_TYPE: dict[type, type[FieldEditor]] = {
    Edges: EdgesField,
    Enum: ChoiceField,
    bool: FlagField,
    int: NumberField,
    float: NumberField,
    str: TextField,
    OrderedPair: PairField,
    Tagged: KindField,
}


def editor_for(shape: Shape) -> Callable[[Spec], FieldEditor]:
    for hint, editor in _BY_HINT.items():
        if shape.hinted(hint):
            return editor
    if shape.note(Ref):
        return ReferenceField
    if shape.item and shape.item.base is str:
        return ReferenceListField if shape.item.note(Ref) else WordsField
    if get_origin(shape.base) is Literal:
        return ChoiceField
    for base, editor in _BY_TYPE.items():
        if shape.is_a(base):
            return editor
    if shape.is_a(Record):
        return RecordForm
    raise TypeError(f"no form can show a field of type {shape.base}")


@cache
def shown_fields(record_class: type[Record]) -> dict[str, Shape]:
    """A command's own blocks are left to the script editor, which shows them as branches."""
    left_out = (Hint.HIDDEN, Hint.SCRIPT) if issubclass(record_class, Command) else (Hint.HIDDEN,)
    return {
        name: shape for name, shape in shapes(record_class).items() if not any(map(shape.hinted, left_out))
    }


def new_form(workspace: Workspace) -> "RecordForm":
    return RecordForm(Spec(workspace, "", shape_of(Record), partial(new_form, workspace)))


class RecordForm(FieldEditor):
    """Its values are whole records, all of one class. It is rebuilt when that class changes."""

    wide = True
    titled = True

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self.editors: dict[str, FieldEditor] = {}
        self.last_edited = ""
        self._class: type | None = None
        self._body = QWidget()
        self._layout = column(self._body)
        self.setLayout(self._layout)

    def show_values(self, values: Sequence[Any]) -> None:
        record_class = type(values[0]) if values and values[0] is not None else Record
        if record_class is not self._class:
            self._class = record_class
            self._build(record_class)
        for name, editor in self.editors.items():
            editor.show_values([getattr(record, name) for record in values])

    def _build(self, record_class: type[Record]) -> None:
        body = QWidget()
        rows = QFormLayout(body)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(6)
        rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        rows.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.editors = {}
        for name, shape in shown_fields(record_class).items():
            info = record_class.model_fields[name]
            title = info.title or name.replace("_", " ").capitalize()
            editor = self.editors[name] = editor_for(shape)(self.spec._replace(title=title, shape=shape))
            editor.edited.connect(partial(self._field_edited, name, title))
            _add_row(rows, title, info.description or "", editor)
        self.focus_on(next(iter(self.editors.values()), None))
        self._layout.replaceWidget(self._body, body)
        discard(self._body)
        self._body = body
        body.show()

    def _field_edited(self, name: str, title: str, change: Change, gesture: object) -> None:
        self.last_edited = title
        self.edited.emit(lambda record: record.evolve(**{name: change(getattr(record, name))}), gesture)


def _add_row(rows: QFormLayout, title: str, help_text: str, editor: FieldEditor) -> None:
    editor.setToolTip(tooltip(help_text))
    if not editor.titled:
        heading = caption(title)
        heading.setToolTip(tooltip(help_text))
        if not editor.wide:
            rows.addRow(heading, editor)
            return
        rows.addRow(heading)
    rows.addRow(editor)
