"""Carries a change of a custom class or enum to all that uses it: a new name, order or type."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from editor.document.edits.map_edits import with_changes
from editor.document.edits.property_holders import with_holders
from editor.document.edits.value_conversion import converted, suits
from engine.model.custom_properties import class_of, enum_named, nested_class
from engine.model.custom_types import ClassField, CustomClass, CustomEnum, TypePart
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap, Record, same
from engine.model.mapping import MappingRow
from engine.model.project import Project
from engine.model.values import (
    ClassValue,
    EnumValue,
    PropertyValue,
    TypedValue,
    changed_properties,
    changed_value,
)

P = TypeVar("P", bound=TypePart)
Values = FrozenMap[str, PropertyValue]
_MOST_FORMER_NAMES, _LONGEST_NAME = 8, 200
_PROPERTY_NAMES = ("has_property", "found_in", "map_in", "x_in", "y_in", "object_in", "facing_in")


def following_types(before: Project, after: Project) -> Project:
    """`after`, in which things use its classes and enums as they used those of `before`."""
    if before.custom_classes is after.custom_classes and before.custom_enums is after.custom_enums:
        return after
    pairs = [(old, after.custom_classes.get(key)) for key, old in before.custom_classes.items()]
    classes = [_remembering(old, new, "fields") for old, new in pairs if new and _matters(old, new)]
    lists = [(old, after.custom_enums.get(key)) for key, old in before.custom_enums.items()]
    enums = [_remembering(old, new, "choices") for old, new in lists if new and new != old]
    return _TypeChange(before, after.put(*classes, *enums)).applied() if classes or enums else after


def with_type_replaced(project: Project, kind: Kind, old_id: str, new_id: str) -> Project:
    """Whatever has the one class or enum has the other. Its values keep their names."""
    old, new = (project.all_of(kind)[key] for key in (old_id, new_id))
    changes: dict[str, object] = {"name": new.name}
    if isinstance(old, CustomEnum) and isinstance(new, CustomEnum):
        ids = {choice.name: choice.id for choice in old.choices}
        choices = tuple(choice.swap(id=ids.get(choice.name, f"new-{choice.id}")) for choice in new.choices)
        changes |= {"choices": choices, "flags": new.flags, "numbered": new.numbered}
    return _TypeChange(project, project.put(old.swap(**changes))).applied().put(old)


def with_present_names(project: Project) -> Project:
    """What still goes by a former name, as after a merge, gets the present one."""
    for age in range(1, _MOST_FORMER_NAMES + 1):
        classes = _as_formerly(list(project.custom_classes.values()), age, "fields")
        enums = _as_formerly(list(project.custom_enums.values()), age, "choices")
        then = project.put(*classes, *enums)
        # A field may have its former name under the present name of its class, and the reverse.
        kept = [each.swap(name=project.custom_classes[each.id].name) for each in classes]
        listed = [each.swap(name=project.custom_enums[each.id].name) for each in enums]
        for old in (then, project.put(*kept, *listed)) if then is not project else ():
            project = _TypeChange(old, project).applied()
    return project


def _as_formerly(parts: Sequence[P], age: int, inner: str = "") -> list[P]:
    """A name that is in use again means what it means now."""
    taken, result = {part.name for part in parts}, []
    for part in parts:
        name = next((each for each in part.former_names[-age:][:1] if each not in taken), part.name)
        if len(part.former_names) < age:
            name = part.name
        members = {inner: tuple(_as_formerly(getattr(part, inner), age))} if inner else {}
        result.append(with_changes(part, name=name, **members))
    return result


def _type_of(field: ClassField) -> object:
    return field.holds, field.is_list, field.enum, field.nested


def _paired(old: Sequence[P], new: Sequence[P]) -> Iterator[tuple[P, P]]:
    now = {part.id: part for part in new}
    return ((part, now[part.id]) for part in old if part.id in now)


def _matters(old: CustomClass, new: CustomClass) -> bool:
    fields = _paired(old.fields, new.fields)
    return old.name != new.name or any((a.name, _type_of(a)) != (b.name, _type_of(b)) for a, b in fields)


def _remembering(old: P, new: P, inner: str = "") -> P:
    if inner:
        parts = {b.id: _remembering(a, b) for a, b in _paired(getattr(old, inner), getattr(new, inner))}
        new = with_changes(new, **{inner: tuple(parts.get(each.id, each) for each in getattr(new, inner))})
    if old.name == new.name:
        return new
    former = [name for name in new.former_names if name not in (old.name, new.name)]
    return new.swap(former_names=(*former, old.name)[-_MOST_FORMER_NAMES:])


class _TypeChange:
    def __init__(self, before: Project, after: Project) -> None:
        self._before, self._after = before, after
        self._as_named = after.swap(custom_classes=before.custom_classes)

    def applied(self) -> Project:
        project = with_holders(self._after, self._holder)
        if (rows := tuple(map(self._row, project.settings.mapping))) != project.settings.mapping:
            project = project.swap(settings=project.settings.swap(mapping=rows))
        return project.put(*map(self._with_defaults, project.custom_classes.values()))

    def _row(self, row: MappingRow) -> MappingRow:
        """A row that is about more than that class may still need the old name, and keeps both."""
        for old, new in _paired(
            [*self._before.custom_classes.values()], [*self._after.custom_classes.values()]
        ):
            is_its_own = row.category.strip().casefold() == old.name.casefold()
            for was, now in _paired(old.fields, new.fields):
                row = _renamed_in(row, _PROPERTY_NAMES, was.name, now.name, keeps=not is_its_own)
            row = _renamed_in(row, ("category",), old.name, new.name, keeps=False)
        for first, last in _paired(
            [*self._before.custom_enums.values()], [*self._after.custom_enums.values()]
        ):
            for choice, renamed in _paired(first.choices, last.choices):
                row = _renamed_in(row, ("value",), choice.name, renamed.name, keeps=True)
        return row

    def _with_defaults(self, defined: CustomClass) -> CustomClass:
        fields = []
        for field in defined.fields:
            default = None if field.default is None else changed_value(field.default, self._value)
            if default is not None and self._is_retyped(defined, field):
                default = converted(self._after, field, default)
            fields.append(field if same(default, field.default) else field.swap(default=default))
        return defined if same(tuple(fields), defined.fields) else defined.swap(fields=tuple(fields))

    def _is_retyped(self, defined: CustomClass, field: ClassField) -> bool:
        old = self._before.custom_classes.get(defined.id, defined)
        return any(_type_of(a) != _type_of(b) for a, b in _paired(old.fields, [field]))

    def _holder(self, holder: Any) -> Record:
        properties = changed_properties(holder.properties, self._value)
        changes: dict[str, object] = {}
        old = class_of(self._as_named, holder)
        if old and (new := self._after.custom_classes.get(old.id)) and new is not old:
            properties = self._members(properties, old, new)
            if holder.category == old.name != new.name:
                changes["category"] = new.name
            paths = {
                f"properties.{a.name}": f"properties.{b.name}" for a, b in _paired(old.fields, new.fields)
            }
            if any(paths.get(path, path) != path for path in getattr(holder, "overridden", ())):
                changes["overridden"] = tuple(sorted({paths.get(path, path) for path in holder.overridden}))
        if not same(properties, holder.properties):
            changes["properties"] = properties
        result: Record = holder.swap(**changes) if changes else holder
        return result

    def _members(self, values: Values, old: CustomClass, new: CustomClass) -> Values:
        """A value is never lost: one that the new type cannot hold, or whose new name is taken, stays."""
        fields = {a.name: b for a, b in _paired(old.fields, new.fields)}
        result = {}
        for name, value in values.items():
            field = fields.get(name)
            if field is None or (field.name in values and field.name not in fields):
                result[name] = value
                continue
            must_convert = field.is_list or not suits(self._after, field, value)
            fitting = converted(self._after, field, value) if must_convert else None
            is_due = fitting is not None and self._is_retyped(new, field)
            result[field.name] = fitting if fitting is not None and is_due else value
        return FrozenMap(result) if len(result) == len(values) else values

    def _value(self, value: TypedValue) -> PropertyValue:
        if isinstance(value, EnumValue) and (enum := enum_named(self._before, value.enum)):
            now = self._after.custom_enums.get(enum.id, enum)
            return value if now is enum else _rechosen(value, enum, now)
        if isinstance(value, ClassValue) and (old := nested_class(self._before, value.category)):
            new = self._after.custom_classes.get(old.id, old)
            if new is not old:
                return ClassValue(new.name, self._members(value.properties, old, new))
        return value


def _renamed_in(row: MappingRow, fields: Sequence[str], old: str, new: str, keeps: bool) -> MappingRow:
    """Each of these fields lists names between commas."""
    for field in fields if old != new else ():
        names = [name.strip() for name in getattr(row, field).split(",")]
        others = [name for name in names if name.casefold() != old.casefold()]
        text = ", ".join(dict.fromkeys([*(names if keeps else others), new]))
        if others != names and len(text) <= _LONGEST_NAME:
            row = row.swap(**{field: text})
    return row


def _rechosen(value: EnumValue, old: CustomEnum, new: CustomEnum) -> EnumValue:
    names = {a.name: b.name for a, b in _paired(old.choices, new.choices)}
    chosen = [names.get(name, name) for name in old.chosen(value.value)]
    if new.chosen(value.value) == chosen and old.numbered == new.numbered:
        return EnumValue(new.name, value.value)
    if len(chosen) != 1 and not new.flags:
        return EnumValue(new.name, ",".join(chosen))  # a number could name only one
    return EnumValue(new.name, new.value_of(chosen))
