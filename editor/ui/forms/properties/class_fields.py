"""The editors for a thing's class, and for the parts of a class or an enum."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, get_args

from PyQt6.QtGui import QColor

from editor.document.edits.map_edits import unused_name
from editor.document.edits.property_holders import all_holders
from editor.document.edits.record_edits import by_name, new_record
from editor.document.edits.subjects import InTable
from editor.session.asserts import not_none
from editor.ui.forms.choice_fields import ChoiceField
from editor.ui.forms.field import Edit, FieldEditor, FieldSpec
from editor.ui.forms.list_field import ListField
from editor.ui.forms.properties.any_value import AnyValueField
from editor.ui.forms.properties.name_line import NameLine
from editor.ui.forms.properties.plain_values import TickBoxes
from editor.ui.widgets.combo_box import ListOption
from editor.ui.widgets.controls import icon_button
from editor.ui.widgets.layouts import Grow, row
from editor.ui.widgets.theme import swatch
from engine.model.custom_properties import class_named, class_of, default_of, served_as
from engine.model.custom_types import ClassField, CustomClass, CustomEnum, EnumChoice, TypePart
from engine.model.fields import Kind
from engine.model.ids import new_id
from engine.model.values import ClassValue

_MOST_FROM_ELSEWHERE = 15  # of the names that objects of other maps have for a class


class CategoryField(ChoiceField):
    """It offers the classes that are defined, and the names that are in use without one."""

    def __init__(self, spec: FieldSpec) -> None:
        self._defined: CustomClass | None = None
        self.button = icon_button("mdi6.arrow-right", "Edit the class, or define it", self._look_up)
        super().__init__(spec, self.button)
        self._served = served_as(spec.owner)

    def follow_records(self, records: Sequence[Any]) -> None:
        self._defined = class_of(self.session.project, records[0])

    def show_values(self, values: Sequence[Any]) -> None:
        super().show_values(values)
        self.button.setEnabled(bool(self._defined or values[0]))

    def options(self) -> list[ListOption]:
        project, here = self.session.project, self.session.map
        classes = sorted(
            (c for c in project.custom_classes.values() if self._served in c.serves), key=by_name
        )
        options = [
            ListOption(c.label, c.name, swatch(QColor(c.colour)) if c.colour else None) for c in classes
        ]
        in_use = {self.values[0]}
        if self._served == "objects":
            counts = Counter(each.category for other in project.maps.values() for each in other.objects)
            in_use.update(name for name, _ in counts.most_common(_MOST_FROM_ELSEWHERE))
            in_use.update(each.category for each in (here.objects if here else ()))
        options += [ListOption(name, name) for name in sorted(in_use - {"", *(c.name for c in classes)})]
        unset = f"{self._defined.name} (its tile's)" if self._defined and not self.values[0] else "None"
        more = [ListOption("Another name…", self._ask), ListOption("New class…", self._create)]
        return [ListOption(unset, ""), *options, *more]

    def _ask(self) -> None:
        trails = all_holders(self.session.project)
        names = {getattr(t[-1], "category", "") for t in trails if served_as(type(t[-1])) == self._served}
        name = self.session.prompts.ask_choice("Class", "A name needs no definition.", sorted(names - {""}))
        if name is not None:
            self.set(name)

    def _create(self) -> None:
        if name := self.session.prompts.ask_name("New class"):
            gesture = object()
            defined = self._define(name, gesture)
            self.set(name, gesture)
            self.session.requests.look_up.emit(InTable(Kind.CUSTOM_CLASS, defined.id))

    def _define(self, name: str, gesture: object = None) -> TypePart:
        if known := class_named(self.session.project, name, self._served):
            return known
        made: Any = new_record(Kind.CUSTOM_CLASS, name)
        if name in self.session.project.classes_by_name:
            made = made.evolve(serves=(self._served,))
        self.session.put(f"Add the class {name}", made, gesture)
        return self.session.project.custom_classes[made.id]

    def _look_up(self) -> None:
        defined = self._defined or self._define(self.values[0])
        self.session.requests.look_up.emit(InTable(Kind.CUSTOM_CLASS, defined.id))


class UniqueNameField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._part: Any = None
        self._name: str | None = None
        self.line = NameLine(lambda name: self.edited.emit(lambda _: self._checked(name.strip()), None))
        self.line.setMaxLength(200)
        self.lay_out_row(self.line)

    def follow_records(self, records: Sequence[Any]) -> None:
        self._part = records[0]

    def show_values(self, values: Sequence[Any]) -> None:
        if values[0] != self._name:
            self._name = values[0]
            self.line.setText(values[0])

    def _checked(self, name: str) -> str:
        if not name:
            raise ValueError("it needs a name")
        if any(other.name == name and other.id != self._part.id for other in self._rivals()):
            raise ValueError(f"there is a “{name}” already")
        if isinstance(self._part, EnumChoice) and "," in name:
            raise ValueError("a choice's name cannot hold a comma")
        return name

    def _rivals(self) -> Sequence[TypePart]:
        project, part = self.session.project, self._part
        if isinstance(part, CustomClass):
            return [each for each in project.custom_classes.values() if set(each.serves) & set(part.serves)]
        if isinstance(part, CustomEnum):
            return list(project.custom_enums.values())
        if isinstance(part, ClassField):
            return project.custom_classes[self.spec.source].fields
        return project.custom_enums[self.spec.source].choices


class ServesField(TickBoxes):
    def show_values(self, values: Sequence[Any]) -> None:
        self.show_ticks({name: name.capitalize() for name in self._names()}, values)

    def with_tick(self, old: Any, name: str, on: bool) -> Any:
        return tuple(each for each in self._names() if (on if each == name else each in old))

    def _names(self) -> tuple[str, ...]:
        return get_args(not_none(self.spec.shape.item).base)


class DefaultField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._shown: object = None
        self.value = AnyValueField(spec)
        self.value.edited.connect(self._changed)
        self._reset = icon_button("mdi6.restore", "No default", lambda: self.set(None), small=True)
        self.setLayout(row(Grow(self.value), self._reset, spacing=2))
        self.focus_on(self.value)

    def follow_records(self, records: Sequence[Any]) -> None:
        self.value.field = records[0]
        self._shown = default_of(self.session.project, records[0])

    def show_values(self, values: Sequence[Any]) -> None:
        # A cell or a thing of one map is no default for all.
        self.setEnabled(
            not_none(self.value.field).holds not in ("point", "reference") or values[0] is not None
        )
        self.value.inherited = (
            ClassValue(self._shown.category) if isinstance(self._shown, ClassValue) else None
        )
        self.value.show_values([self._shown])
        self._reset.setEnabled(values[0] is not None)

    def _changed(self, change: Edit, gesture: object) -> None:
        shown = self._shown
        self.edited.emit(lambda _: change(shown), gesture)


class PartListField(ListField):
    """A class's fields, or an enum's choices."""

    def fresh_item(self, items: Sequence[Any]) -> Any:
        kind = not_none(self.spec.shape.item).base
        name = unused_name("field" if kind is ClassField else "Choice", items)
        return kind(id=new_id(name), name=name)
