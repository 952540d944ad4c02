"""What classes have here beyond Tiled's files. It goes by names, as those files do."""

from collections.abc import Collection, Iterable, Iterator

from editor.formats.tiled.property_values import POINT, typed_value
from engine.model.custom_types import ClassField, CustomClass, Holds, Served
from engine.model.fields import IconRef
from engine.model.frozen import Record
from engine.model.values import ListValue, PointValue

CLASSES = "classes"  # the name of their file among the additions


class FieldAdditions(Record):
    name: str
    help: str = ""
    holds: Holds | None = None  # where the file can only say text
    is_list: bool = False
    enum: str = ""
    nested: str = ""


class ClassAdditions(Record):
    name: str
    serves_in_file: tuple[Served, ...] = ()  # tells namesakes apart
    icon: IconRef | None = None
    also_for: tuple[Served, ...] = ()
    not_for: tuple[Served, ...] = ()
    fields: tuple[FieldAdditions, ...] = ()


class AllClassAdditions(Record):
    classes: tuple[ClassAdditions, ...] = ()


def class_additions(record: CustomClass, serves_in_file: tuple[Served, ...]) -> ClassAdditions | None:
    """None if its file says all of it."""
    fields = tuple(each for each in map(_of_field, record.fields) if each.help or each.holds)
    also_for = tuple(each for each in record.serves if each not in serves_in_file)
    not_for = tuple(each for each in serves_in_file if each not in record.serves)
    if not (record.icon or fields or also_for or not_for):
        return None
    return ClassAdditions(
        name=record.name,
        serves_in_file=serves_in_file,
        icon=record.icon,
        also_for=also_for,
        not_for=not_for,
        fields=fields,
    )


def _of_field(field: ClassField) -> FieldAdditions:
    additions = FieldAdditions(name=field.name, help=field.help)
    if field.holds == "point" or (field.is_list and field.holds != "text" and not _defaults(field)):
        return additions.swap(holds=field.holds, is_list=field.is_list, enum=field.enum, nested=field.nested)
    return additions


def _defaults(field: ClassField) -> list[object]:
    """Its default, or the entries of that."""
    if isinstance(field.default, ListValue):
        return list(field.default.items)
    return [] if field.default in (None, "") else [field.default]


def with_class_additions(
    read: Collection[CustomClass], stored: Iterable[ClassAdditions]
) -> Iterator[CustomClass]:
    """Those of the classes that have any. What they say of a field that the file lacks is passed over."""
    for additions in stored:
        namesakes = [each for each in read if each.name == additions.name]
        if len(namesakes) > 1:
            namesakes = [each for each in namesakes if set(each.serves) & set(additions.serves_in_file)]
        for record in namesakes[:1]:
            changes = {each.name: each for each in additions.fields}
            serves = dict.fromkeys((*record.serves, *additions.also_for))
            yield record.swap(
                icon=additions.icon,
                serves=tuple(each for each in serves if each not in additions.not_for),
                fields=tuple(_changed(each, changes.get(each.name)) for each in record.fields),
            )


def _changed(field: ClassField, additions: FieldAdditions | None) -> ClassField:
    """A type or a default that it was given in Tiled since has the last word."""
    if additions is None:
        return field
    field = field.swap(help=additions.help)
    if additions.holds is None or field.holds != "text" or (field.is_list and not additions.is_list):
        return field
    points = tuple(typed_value("string", POINT, each) for each in _defaults(field))
    are_points = additions.holds == "point" and all(isinstance(each, PointValue) for each in points)
    if points and not are_points:
        return field
    return field.swap(
        holds=additions.holds,
        is_list=additions.is_list,
        enum=additions.enum,
        nested=additions.nested,
        default=(ListValue(points) if additions.is_list else points[0]) if points else None,
    )
