"""What classes have here beyond Tiled's files. It goes by names, and follows a rename made in Tiled."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence

from editor.formats.importing.origins import Origins
from editor.formats.tiled.patching.type_lists import WrittenTypes
from editor.formats.tiled.property_values import POINT, typed_value
from editor.formats.tiled.type_files import TypeNumbers, type_numbers
from engine.model.custom_types import ClassField, CustomClass, Holds, Served
from engine.model.fields import IconRef
from engine.model.frozen import FrozenMap, Record
from engine.model.project import Project
from engine.model.values import ListValue, PointValue
from engine.storage.canonical import dump_document

CLASSES = "classes"  # the name of their file among the additions


class FieldAdditions(Record):
    name: str
    help: str = ""
    holds: Holds | None = None  # where the file can only say text
    is_list: bool = False
    enum: str = ""
    nested: str = ""
    type_number: int = 0  # Tiled's id of that enum or class
    minimum: float | None = None
    maximum: float | None = None


class ClassAdditions(Record):
    name: str
    serves_in_file: tuple[Served, ...] = ()  # tells namesakes apart
    icon: IconRef | None = None
    also_for: tuple[Served, ...] = ()
    not_for: tuple[Served, ...] = ()
    fields: tuple[FieldAdditions, ...] = ()
    # By these it is known again after a rename:
    number: int = 0  # Tiled's id, which a file of object types lacks
    members: FrozenMap[str, str] = FrozenMap()  # what each of its fields holds in the file
    twins: tuple[str, ...] = ()  # with no number, the other classes that have just these fields


class AllClassAdditions(Record):
    classes: tuple[ClassAdditions, ...] = ()


def classes_file(
    earlier: bytes | None, saved: Project, project: Project, origins: Origins, written: WrittenTypes
) -> bytes | None:
    """None if there are no additions. Those of a class that the files lack just now wait for it to return."""
    as_read = {path: each.content for path, each in origins.types.items()}
    stored = AllClassAdditions(classes=json.loads(earlier or "{}").get(CLASSES, ())).classes
    owners = owners_of(stored, list(saved.custom_classes.values()), type_numbers(as_read))
    names = {each.name for each in (*saved.custom_classes.values(), *project.custom_classes.values())}
    entries = [each for each, owner in zip(stored, owners, strict=True) if not (owner or each.name in names)]
    numbers = type_numbers(as_read | written.files)
    for key, serves in sorted(written.serves.items(), key=lambda pair: pair[1]):
        if added := _class_additions(project, project.custom_classes[key], serves, numbers):
            entries.append(added)
    entries.sort(key=lambda each: each.name)
    listed = [each.model_dump(mode="json", exclude_defaults=True) for each in entries]
    return dump_document({CLASSES: listed}) if listed else None


def _class_additions(
    project: Project, record: CustomClass, serves_in_file: tuple[Served, ...], numbers: TypeNumbers
) -> ClassAdditions | None:
    """None if its file says all of it."""
    of_all = (_of_field(project, field, numbers) for field in record.fields)
    fields = tuple(each for each in of_all if each != FieldAdditions(name=each.name))
    also_for = tuple(each for each in record.serves if each not in serves_in_file)
    not_for = tuple(each for each in serves_in_file if each not in record.serves)
    if not (record.icon or fields or also_for or not_for):
        return None
    number, members = numbers.get(record.name, 0), _members(record)
    others = (each for each in project.custom_classes.values() if each.id != record.id and not number)
    return ClassAdditions(
        number=number,
        members=FrozenMap(members),
        twins=tuple(sorted(each.name for each in others if _members(each) == members)),
        name=record.name,
        serves_in_file=serves_in_file,
        icon=record.icon,
        also_for=also_for,
        not_for=not_for,
        fields=fields,
    )


def _members(record: CustomClass) -> dict[str, str]:
    return {each.name: "text" if _is_text_in_file(each) else each.holds for each in record.fields}


def _is_text_in_file(field: ClassField) -> bool:
    return field.holds == "point" or (field.is_list and field.holds != "text" and not _defaults(field))


def _of_field(project: Project, field: ClassField, numbers: TypeNumbers) -> FieldAdditions:
    additions = FieldAdditions(name=field.name, help=field.help, minimum=field.minimum, maximum=field.maximum)
    if not _is_text_in_file(field):
        return additions
    held = (
        project.custom_enums.get(field.enum)
        if field.holds == "enum"
        else project.custom_classes.get(field.nested)
    )
    return additions.swap(
        holds=field.holds,
        is_list=field.is_list,
        enum=field.enum,
        nested=field.nested,
        type_number=numbers.get(held.name, 0) if held else 0,
    )


def _defaults(field: ClassField) -> list[object]:
    """Its default, or the entries of that."""
    if isinstance(field.default, ListValue):
        return list(field.default.items)
    return [] if field.default in (None, "") else [field.default]


def owners_of(
    stored: Sequence[ClassAdditions], read: Collection[CustomClass], numbers: TypeNumbers
) -> list[CustomClass | None]:
    """For each, the class of its name, or else the one that it has been renamed to."""
    names = {each.name for each in stored}
    owners: list[CustomClass | None] = []
    for additions in stored:
        found = [each for each in read if each.name == additions.name]
        if len(found) > 1:
            found = [each for each in found if set(each.serves) & set(additions.serves_in_file)][:1]
        elif not found:
            found = [
                each for each in read if each.name not in names and _is_renamed(additions, each, numbers)
            ]
        owners.append(found[0] if len(found) == 1 else None)
    return owners


def _is_renamed(was: ClassAdditions, now: CustomClass, numbers: TypeNumbers) -> bool:
    """Tiled may give a deleted class's number to a new one, so the fields must bear it out."""
    members = _members(now)
    if not was.number:
        return members == dict(was.members) and now.name not in was.twins
    has_like_fields = sorted(members.values()) == sorted(was.members.values())
    shares_fields = not members.keys().isdisjoint(was.members)
    return numbers.get(now.name) == was.number and (has_like_fields or shares_fields)


def _new_names(was: Mapping[str, str], now: Mapping[str, str]) -> dict[str, str]:
    """A field was renamed if it is the only one of its type that has gone, and just one such has come."""
    names = {}
    for holds in set(was.values()):
        gone = [name for name, each in was.items() if each == holds and name not in now]
        come = [name for name, each in now.items() if each == holds and name not in was]
        if len(gone) == len(come) == 1:
            names[gone[0]] = come[0]
    return names


def with_class_additions(
    project: Project, stored: Sequence[ClassAdditions], numbers: TypeNumbers
) -> Iterator[CustomClass]:
    """Those of the classes that have any. What they say of a field that the file lacks is passed over."""
    owners = owners_of(stored, list(project.custom_classes.values()), numbers)
    for additions, record in zip(stored, owners, strict=True):
        if record:
            names = _new_names(additions.members, _members(record))
            changes = {
                names.get(each.name, each.name): _aimed(project, each, numbers) for each in additions.fields
            }
            serves = dict.fromkeys((*record.serves, *additions.also_for))
            yield record.swap(
                icon=additions.icon,
                serves=tuple(each for each in serves if each not in additions.not_for),
                fields=tuple(_changed(each, changes.get(each.name)) for each in record.fields),
            )


def _aimed(project: Project, field: FieldAdditions, numbers: TypeNumbers) -> FieldAdditions:
    """At the enum or class that it holds, by whatever name that has now."""
    name, table = (
        ("enum", project.custom_enums) if field.holds == "enum" else ("nested", project.custom_classes)
    )
    if getattr(field, name) in table:
        return field
    found = (key for key in table if numbers.get(table[key].name) == field.type_number)
    return field.swap(**{name: next(found, getattr(field, name))})


def _changed(field: ClassField, additions: FieldAdditions | None) -> ClassField:
    """A type or a default that it was given in Tiled since has the last word."""
    if additions is None:
        return field
    field = field.swap(help=additions.help, minimum=additions.minimum, maximum=additions.maximum)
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
