"""The editor for a property of any type, and those for the types that hold other values."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PyQt6.QtWidgets import QGraphicsOpacityEffect, QSizePolicy, QWidget

from editor.ui.forms.field import MIXED, Edit, FieldEditor, FieldSpec, agree, raised, replaced
from editor.ui.forms.plain_fields import FlagField
from editor.ui.forms.properties import map_values, plain_values
from editor.ui.forms.properties.name_line import NameLine
from editor.ui.widgets.controls import ElidedLabel, icon_button, label, tooltip
from editor.ui.widgets.layouts import STRETCH, Grow, as_widget, column, discard, row
from engine.model.custom_properties import Values, blank_entry, class_defaults, enum_named, nested_class
from engine.model.custom_types import ClassField, CustomClass
from engine.model.frozen import FrozenMap, same
from engine.model.values import (
    ClassValue,
    ColourValue,
    EnumValue,
    FileValue,
    ListValue,
    PointValue,
    ReferenceValue,
)

_NAME_WIDTH = 92
_DIMMED = 0.6
_MOST_ENTRIES = 100  # of a list, that a form shows


class AnyValueField(FieldEditor):
    """It holds the editor that suits the value, and takes another when the type changes."""

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.field: ClassField | None = None  # that the value is for, if any
        self.inherited: object = None  # what the value stands in place of
        self.editor: FieldEditor | None = None
        self._maker: object = None
        self._mixed = label(MIXED, "muted")
        self._layout = column(self._mixed, spacing=0)
        self.setLayout(self._layout)

    def show_values(self, values: Sequence[Any]) -> None:
        makers = list(map(self._maker_for, values))
        holds_others = isinstance(values[0], ListValue) and not agree(values)
        maker = makers[0] if agree(makers) and not holds_others else None
        if maker is not self._maker:
            self._maker = maker
            if self.editor:
                self._layout.removeWidget(self.editor)
                discard(self.editor)
            self.editor = maker(self.spec) if maker else None
            if self.editor:
                self.editor.edited.connect(self.edited.emit)
                self._layout.addWidget(self.editor)
                self.editor.show()
            self.focus_on(self.editor)
        self._mixed.setVisible(self.editor is None)
        self.wide = isinstance(self.editor, _Holding | map_values.PathValueField)
        if isinstance(self.editor, _Holding):
            self.editor.field, self.editor.inherited = self.field, self.inherited
        elif isinstance(self.editor, plain_values.NumberValueField):
            self.editor.field = self.field
        if self.editor:
            self.editor.show_values(values)

    def _maker_for(self, value: object) -> Callable[[FieldSpec], FieldEditor]:
        if isinstance(value, EnumValue):
            enum = enum_named(self.session.project, value.enum)
            if enum is None:
                return plain_values.UndefinedEnumField
            return plain_values.FlagsValueField if enum.flags else plain_values.EnumValueField
        if isinstance(value, ListValue):
            is_for_points = bool(value.items or (self.field and self.field.holds == "point"))
            if is_for_points and all(isinstance(item, PointValue) for item in value.items):
                return map_values.PathValueField
        if type(value) is int and self.field and self.field.holds == "decimal_number":
            return _BY_TYPE[float]
        return _BY_TYPE[type(value)]


class _Holding(FieldEditor):
    field: ClassField | None = None
    inherited: object = None


class ListValueField(_Holding):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.entries: list[AnyValueField] = []
        self._lines: list[QWidget] = []
        self._rest = label(role="muted")
        self.add = icon_button("mdi6.plus", f"Add to {spec.title}", self._add, small=True)
        self._layout = column(row(self.add, self._rest, STRETCH), spacing=2)
        self.setLayout(self._layout)
        self.focus_on(self.add)

    def show_values(self, values: Sequence[Any]) -> None:
        items = values[0].items[:_MOST_ENTRIES]
        while len(self.entries) > len(items):
            self.entries.pop()
            self._layout.removeWidget(self._lines[-1])
            discard(self._lines.pop())
        for number in range(len(self.entries), len(items)):
            self._add_line(number)
        for entry, item in zip(self.entries, items, strict=True):
            entry.field = self.field and self.field.swap(is_list=False)
            entry.show_values([item])
        more = len(values[0].items) - len(items)
        self._rest.setText(f"and {more:,} more" if more else "" if items else "Empty")

    def _add_line(self, at: int) -> None:
        entry = AnyValueField(self.spec)
        entry.edited.connect(partial(self._entry_edited, at))
        rise = icon_button("mdi6.arrow-up", "Move up", lambda: self._edit(lambda old: raised(old, at)), True)
        rise.setEnabled(at > 0)
        remove = icon_button("mdi6.close", "Remove", lambda: self._edit(lambda old: replaced(old, at)), True)
        self.entries.append(entry)
        self._lines.append(as_widget(row(Grow(entry), rise, remove, spacing=0)))
        self._layout.insertWidget(at, self._lines[-1])
        self._lines[-1].show()

    def _edit(self, change: Edit, gesture: object = None) -> None:
        self.edited.emit(lambda old: ListValue(change(old.items)), gesture)

    def _entry_edited(self, at: int, change: Edit, gesture: object) -> None:
        self._edit(lambda old: replaced(old, at, change(old[at])), gesture)

    def _add(self) -> None:
        """A list with no class says what it holds only by its entries, so the last one is repeated."""
        if self.field:
            fresh = blank_entry(self.session.project, self.field)
            self._edit(lambda old: (*old, fresh))
        else:
            self._edit(lambda old: (*old, old[-1] if old else ""))


class ClassValueField(_Holding):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.category = ""
        self.rows = PropertyRows(spec)
        self.rows.edited.connect(self._rows_edited)
        self.setLayout(column(self.rows))
        self.focus_on(self.rows)

    def show_values(self, values: Sequence[Any]) -> None:
        project, name = self.session.project, values[0].category
        self.category = name
        around = [each.category for each in _ancestors(self) if isinstance(each, ClassValueField)]
        # A class may hold itself, and then has no last field.
        is_endless = name in around and self.inherited is not None
        defined = None if is_endless else nested_class(project, name)
        inherited = class_defaults(project, defined)
        if isinstance(self.inherited, ClassValue) and self.inherited.category == name:
            inherited |= self.inherited.properties
        self.rows.show_rows([value.properties for value in values], [inherited] * len(values), defined)

    def _rows_edited(self, change: Edit, gesture: object) -> None:
        self.edited.emit(lambda old: ClassValue(old.category, change(old.properties)), gesture)


def _ancestors(widget: QWidget) -> list[QWidget]:
    parent = widget.parentWidget()
    return [parent, *_ancestors(parent)] if parent else []


_BY_TYPE: dict[type, Callable[[FieldSpec], FieldEditor]] = {
    str: plain_values.TextValueField,
    bool: FlagField,
    int: partial(plain_values.NumberValueField, kind=int),
    float: partial(plain_values.NumberValueField, kind=float),
    ColourValue: plain_values.ColourValueField,
    FileValue: plain_values.FileValueField,
    PointValue: map_values.PointValueField,
    type(None): map_values.PointValueField,
    ReferenceValue: map_values.ReferenceValueField,
    ListValue: ListValueField,
    ClassValue: ClassValueField,
}


class PropertyRow(QWidget):
    """A name, its value, and a button that resets or removes it. What holds other values goes underneath."""

    def __init__(self, rows: "PropertyRows", name: str, is_loose: bool) -> None:
        super().__init__()
        self.is_loose = is_loose
        self.first: object = None  # of the values that it shows
        self.value = AnyValueField(rows.spec._replace(title=name))
        self.value.edited.connect(partial(rows.change, name))
        self.title: NameLine | ElidedLabel = (
            NameLine(partial(rows.rename, name)) if is_loose else ElidedLabel()
        )
        self.title.setText(name)
        self.title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.title.setFixedWidth(_NAME_WIDTH)
        glyph, tip = ("mdi6.close", f"Remove {name}") if is_loose else ("mdi6.restore", f"Reset {name}")
        self.reset = icon_button(glyph, tip, partial(rows.reset, name), small=True)
        self._gap = QWidget()
        self._top = row(self.title, Grow(self.value), Grow(self._gap), self.reset, spacing=2)
        self._under = row()
        self._under.setContentsMargins(10, 0, 0, 0)
        self._is_under: bool | None = None
        self.setLayout(column(self._top, self._under, spacing=0))

    def show_row(self, values: Sequence[Any], is_own: bool) -> None:
        self.first = values[0]
        self.value.show_values(values)
        self.reset.setEnabled(is_own)
        if self.value.wide != self._is_under:
            self._is_under = self.value.wide
            self._gap.setVisible(self.value.wide)
            if self.value.wide:
                self._top.removeWidget(self.value)
                self._under.addWidget(self.value)
            else:
                self._under.removeWidget(self.value)
                self._top.insertWidget(1, self.value, 1)
        # A nested class's own rows say it, and a dimmed button would seem not to work.
        with_a_button = map_values.PathValueField | map_values.ReferenceValueField
        stays_bright = isinstance(self.value.editor, ClassValueField | with_a_button)
        for widget, dimmed in ((self.title, not is_own), (self.value, not (is_own or stays_bright))):
            if dimmed != (widget.graphicsEffect() is not None):
                effect = QGraphicsOpacityEffect(widget) if dimmed else None
                if effect:
                    effect.setOpacity(_DIMMED)
                widget.setGraphicsEffect(effect)


class PropertyRows(FieldEditor):
    """Named values, among them those that are only inherited. Its edits are to the own ones."""

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.rows: dict[str, PropertyRow] = {}
        self._inherited: Values = {}
        self._linked: Values = {}
        self._layout = column(spacing=2)
        self.setLayout(self._layout)

    def show_rows(
        self,
        owns: Sequence[Values],
        inherited: Sequence[Values],
        defined: CustomClass | None,
        linked: Values | None = None,
    ) -> None:
        """The first two have an entry for each record. `linked` are the values of their template."""
        self._inherited, self._linked = inherited[0], linked or {}
        fields = {field.name: field for field in defined.fields} if defined else {}
        given = {name for each in (*inherited, self._linked) for name in each}
        others = sorted(given.union(*owns) - fields.keys())
        self._arrange({name: name not in given and name not in fields for name in (*fields, *others)})
        for name, line in self.rows.items():
            field = line.value.field = fields.get(name)
            line.value.inherited = self._inherited.get(name)
            line.title.setToolTip(tooltip(f"{name}: {field.help}" if field and field.help else name))
            values = [own.get(name, under.get(name)) for own, under in zip(owns, inherited, strict=True)]
            is_own = any(name in own and not same(own[name], self._linked.get(name)) for own in owns)
            line.show_row([value for value in values if value is not None] or [None], is_own)

    def _arrange(self, wanted: Mapping[str, bool]) -> None:
        """A row that stays is not made anew, so that it keeps the focus."""
        if list(wanted.items()) == [(name, line.is_loose) for name, line in self.rows.items()]:
            return
        old, self.rows = self.rows, {}
        for name, line in old.items():
            self._layout.removeWidget(line)
            if wanted.get(name) != line.is_loose:
                discard(line)
        for name, is_loose in wanted.items():
            is_kept = name in old and old[name].is_loose == is_loose
            self.rows[name] = old[name] if is_kept else PropertyRow(self, name, is_loose)
            self._layout.addWidget(self.rows[name])
            self.rows[name].show()
        self.focus_on(next((line.value for line in self.rows.values()), None))

    def change(self, name: str, change: Edit, gesture: object) -> None:
        inherited = self._inherited.get(name)
        # The other fields of a nested class stay inherited.
        bare = ClassValue(inherited.category) if isinstance(inherited, ClassValue) else None
        start = bare or (self.rows[name].first if inherited is None else inherited)

        def changed(old: FrozenMap[str, Any]) -> FrozenMap[str, Any]:
            value = change(old.get(name, start))
            return old.without(name) if bare and value == bare else old.set(name, value)

        self.edited.emit(changed, gesture)

    def reset(self, name: str) -> None:
        linked = self._linked.get(name)
        self.edited.emit(lambda old: old.without(name) if linked is None else old.set(name, linked), None)

    def rename(self, name: str, wanted: str) -> None:
        def renamed(old: FrozenMap[str, Any]) -> FrozenMap[str, Any]:
            if not wanted or wanted in old:
                raise ValueError("each property needs a name of its own")
            return old.without(name).set(wanted, old[name]) if name in old else old

        self.rows[name].title.setText(name)
        self.edited.emit(renamed, None)
        if line := self.rows.get(wanted):
            line.value.setFocus()
