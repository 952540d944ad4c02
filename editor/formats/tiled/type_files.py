"""Reads Tiled's custom types: those of a project file, exported ones, and the object types before 1.9."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from editor.formats.importing.field_types import Name
from editor.formats.importing.files import errors_about, locate, looks_like_xml, plain_path
from editor.formats.importing.origins import TypesOrigin
from editor.formats.importing.staged import StagedImport
from editor.formats.tiled.from_xml import parse_xml
from editor.formats.tiled.property_values import POINT, REFERENCE, stated, typed_value, value_of
from engine.model.custom_properties import class_named, default_of, enum_named
from engine.model.custom_types import ClassField, CustomClass, CustomEnum, EnumChoice, Served
from engine.model.frozen import FrozenMap, same
from engine.model.ids import Named, fixed_id
from engine.model.project import Project
from engine.model.values import (
    ClassValue,
    ColourValue,
    EnumValue,
    FileValue,
    ListValue,
    PointValue,
    PropertyValue,
    ReferenceValue,
    TypedValue,
    is_colour,
)
from engine.storage.canonical import parse_json
from engine.storage.errors import FileError

TypeNumbers = Mapping[str, int]  # Tiled's ids of classes and enums, which outlast a rename, by name
PROJECT_SUFFIX = ".tiled-project"
USUAL_COLOUR = "#ffa0a0a4"  # Tiled gives it to every class that has none
OWN_ID = "tilewright:id"
SERVED: dict[str, tuple[Served, ...]] = {
    "object": ("objects", "entities"),
    "tile": ("tiles",),
    "layer": ("layers",),
    "map": ("maps",),
    "property": ("fields",),
}
_USUAL_NAMES = ("objecttypes.xml", "objecttypes.json", "propertytypes.json")
_FOLDERS_UP = 4  # that a project file is looked for in
_HOLDS: dict[type, str] = {
    str: "text",
    int: "whole_number",
    float: "decimal_number",
    bool: "yes_or_no",
    ColourValue: "colour",
    FileValue: "file",
    EnumValue: "enum",
    PointValue: "point",
    ReferenceValue: "reference",
    ClassValue: "class",
}


class TiledType(BaseModel):
    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)

    name: Name
    own_id: str = Field(default="", validation_alias=OWN_ID)
    type: str = ""
    color: str = ""
    members: list[dict[str, Any]] = []
    properties: list[dict[str, Any]] = []  # what an object type has in their place
    use_as: list[str] = Field(default=["property"], alias="useAs")
    values: list[Name] | None = None
    flags: bool = Field(default=False, alias="valuesAsFlags")
    storage: str = Field(default="string", alias="storageType")

    @property
    def is_enum(self) -> bool:
        return self.type == "enum" or (not self.type and self.values is not None)

    @property
    def serves(self) -> tuple[Served, ...]:
        uses = self.use_as if self.type else ["object", "tile"]
        return tuple(served for use, each in SERVED.items() if use in uses for served in each)


def type_id(name: str, serves: tuple[Served, ...] | None) -> str:
    """The one that reading gives to a class that serves these, or with None to an enum."""
    return fixed_id(name, f"{name} {'enum' if serves is None else sorted(serves)}")


def parse_types(file: Path, content: bytes) -> dict[str, Any]:
    """In the shape of a project file."""
    with errors_about(file):
        document = parse_xml(file, content) if looks_like_xml(content) else parse_json(str(file), content)
    if isinstance(document, list):
        return {"propertyTypes": document}
    return document if isinstance(document, dict) else {}


def type_numbers(contents: Mapping[str, bytes]) -> TypeNumbers:
    """Of these readable files of types, by path. A name that several types have is left out."""
    listed = (
        parse_types(Path(path), content).get("propertyTypes") or () for path, content in contents.items()
    )
    pairs = [(str(each.get("name")), each.get("id")) for entries in listed for each in entries]
    counts = Counter(name for name, _ in pairs)
    return {name: number for name, number in pairs if type(number) is int and number and counts[name] == 1}


def holds_types(file: Path, document: dict[str, Any]) -> bool:
    """Whether a file that `parse_types` has read is a project file or a list of types."""
    listed = document.get("propertyTypes")
    first = listed[0] if listed and isinstance(listed, list) else None
    marks = {"members", "useAs", "storageType"} if file.name.lower() not in _USUAL_NAMES else {"name"}
    is_a_list = isinstance(first, dict) and (
        not marks.isdisjoint(first) or first.keys() == {"name", "color", "properties"}
    )
    return is_a_list or file.suffix.lower() == PROJECT_SUFFIX or document.get("type") == "objecttypes"


class TypeFiles:
    """Each file is read once. What it defines joins the import's records."""

    def __init__(self, staged: StagedImport) -> None:
        self._staged = staged
        self._searched: set[Path] = set()
        self._read: set[Path] = set()
        self.known = Project.empty()  # with the types as the files have them

    def look_near(self, user: Path) -> None:
        """Reads those beside a file, and those of a project file above it that lists its folder."""
        home = plain_path(user).parent
        if home in self._searched:
            return
        self._searched.add(home)
        for folder in (home, *home.parents[:_FOLDERS_UP]):
            is_chosen = folder == home or self._staged.sources.is_chosen(folder)
            for file in _candidates_in(folder):
                if is_chosen or (file.suffix.lower() == PROJECT_SUFFIX and self._lists(file, home)):
                    self._try(file, user)

    def _lists(self, project: Path, home: Path) -> bool:
        with suppress(FileError, OSError):
            folders = parse_types(project, project.read_bytes() if _is_small(project) else b"").get("folders")
            listed = folders if isinstance(folders, list) else []
            return any(home.is_relative_to(plain_path(project.parent / str(each))) for each in listed)
        return False

    def _try(self, file: Path, user: Path) -> None:
        try:
            self.read(file)
        except FileError as error:
            self._staged.report.lose(
                user, f"Its classes have no fields, as their file cannot be read: {error}."
            )

    def read(self, file: Path) -> None:
        """Raises FileError."""
        if (path := plain_path(file)) in self._read:
            return
        self._read.add(path)
        document = self._staged.sources.read(file, parse_types)
        if not holds_types(file, document):
            return
        with errors_about(file):
            given = TypeAdapter(list[TiledType]).validate_python(document.get("propertyTypes") or [])
            records = self._records(given)
        is_for_objects = any(not each.type and not each.is_enum for each in given)
        content = self._staged.sources.contents[path]
        self._staged.type_files[path.as_posix()] = TypesOrigin(tuple(records), content, is_for_objects)
        for record in records:
            self._staged.records[type(record), record.id] = record
        if (older := document.get("objectTypesFile")) and isinstance(older, str):
            self._try(locate(file, older), file)

    def _records(self, given: list[TiledType]) -> list[CustomClass | CustomEnum]:
        """Classes may name each other, so all are known before any has fields, and those before defaults."""
        enums = [self._enum(each) for each in given if each.is_enum]
        bare = [(each, self._bare_class(each)) for each in given if not each.is_enum]
        self.known = self.known.put(*enums, *(made for _, made in bare))
        classes = [made.evolve(fields=tuple(self._fields(each))) for each, made in bare]
        self.known = self.known.put(*classes)
        classes = [made.swap(fields=tuple(map(self._with_typed_default, made.fields))) for made in classes]
        self.known = self.known.put(*classes)
        of_enums, of_classes = iter(enums), iter(classes)
        return [next(of_enums) if each.is_enum else next(of_classes) for each in given]

    def _id_of(self, given: TiledType, namesake: Named | None) -> str:
        if namesake or given.own_id:
            return namesake.id if namesake else given.own_id
        return self._staged.naming.known_as(type_id(given.name, None if given.is_enum else given.serves))

    def _enum(self, given: TiledType) -> CustomEnum:
        names = enumerate(given.values or ())
        return CustomEnum(
            id=self._id_of(given, enum_named(self._staged.project, given.name)),
            name=given.name,
            flags=given.flags,
            numbered=given.storage == "int",
            choices=tuple(EnumChoice(id=fixed_id(name, f"{n} {name}"), name=name) for n, name in names),
        )

    def _bare_class(self, given: TiledType) -> CustomClass:
        """One of the same name for the same things is the same class, in the project or in another file."""
        holders = self.known, self._staged.project
        namesakes = (class_named(each, given.name, served) for each in holders for served in given.serves)
        own = next(filter(None, namesakes), None)
        colour = given.color.lower() if is_colour(given.color) and given.color != USUAL_COLOUR else ""
        return CustomClass(
            id=self._id_of(given, own),
            name=given.name,
            colour=(f"#{colour[3:]}" if len(colour) == 9 and colour[1:3] == "ff" else colour) or None,
            serves=given.serves,
        )

    def _fields(self, given: TiledType) -> Iterator[ClassField]:
        members = {
            str(each.get("name", ""))[:200]: value_of(each) for each in given.members or given.properties
        }
        for name, value in members.items():
            sample = next(iter(value.items), "") if isinstance(value, ListValue) else value
            enum = enum_named(self.known, sample.enum) if isinstance(sample, EnumValue) else None
            nested = (
                class_named(self.known, sample.category, "fields") if isinstance(sample, ClassValue) else None
            )
            yield ClassField.model_validate(
                {"id": fixed_id(name, name), "name": name, "holds": _HOLDS.get(type(sample), "text")}
                | {"enum": enum.id if enum else "", "nested": nested.id if nested else ""}
                | {"is_list": isinstance(value, ListValue), "default": value}
            )

    def _with_typed_default(self, field: ClassField) -> ClassField:
        default = self.typed(field.default) if isinstance(field.default, TypedValue) else field.default
        bare = field.swap(default=None)
        return bare if same(default, default_of(self.known, bare)) else field.swap(default=default)

    def typed(self, value: TypedValue) -> PropertyValue:
        """In JSON a class's members are bare values, and only its definition knows their types."""
        if isinstance(value, ListValue):
            items = (self.typed(each) if isinstance(each, TypedValue) else each for each in value.items)
            return ListValue(tuple(items))
        defined = class_named(self.known, value.category, "fields") if isinstance(value, ClassValue) else None
        if not (defined and isinstance(value, ClassValue)):
            return value
        members = {name: self._as_field(defined.field(name), each) for name, each in value.properties.items()}
        return ClassValue(value.category, FrozenMap(members))

    def _as_field(self, field: ClassField | None, value: PropertyValue) -> PropertyValue:
        usual = default_of(self.known, field) if field else None
        if isinstance(value, ClassValue) and isinstance(usual, ClassValue) and not value.category:
            value = ClassValue(usual.category, value.properties)
        if isinstance(value, TypedValue):
            return self.typed(value)
        if field and field.holds in ("point", "reference") and isinstance(value, str):
            return typed_value("string", POINT if field.holds == "point" else REFERENCE, value)
        return (
            value
            if usual is None or isinstance(usual, ClassValue)
            else typed_value(*stated(usual)[:2], value)
        )


def _candidates_in(folder: Path) -> list[Path]:
    """Object types first, so that a project's own classes take their place."""
    with suppress(OSError):
        names = [
            n
            for n in (each.name for each in folder.iterdir())
            if n.lower() in _USUAL_NAMES or n.lower().endswith(PROJECT_SUFFIX)
        ]
        return [folder / n for n in sorted(names, key=lambda n: (n.lower().endswith(PROJECT_SUFFIX), n))]
    return []


def _is_small(file: Path) -> bool:
    return file.is_file() and file.stat().st_size < 1 << 24
