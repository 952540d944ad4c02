"""A field's value as the text of a cell, and back. References go by name."""

import difflib
import re
from enum import StrEnum
from typing import Any, Literal, get_args, get_origin

from editor.formats.tables.columns import Column, cell_fields, word_key
from editor.formats.tables.labelled_entries import fields_that_apply, is_labelled, parts_of, split, written
from editor.formats.tables.numbers import holds_number, read_number
from engine.model.fields import Hint, Kind, Ref
from engine.model.frozen import Record
from engine.model.project import Project
from engine.model.references import MENTION
from engine.model.shapes import Shape, shapes, title_of
from engine.state.voice import VALUES

_BETWEEN = " | "
# Spreadsheets write TRUE and FALSE in their user's language.
_YES = {"yes", "y", "true", "1", "x", "on", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"}
_NO = {"no", "n", "false", "0", "off", "falsch", "faux", "falso", "onwaar"}
# So they do errors: #VALUE!, #WERT!, #¡VALOR!, #N/A, #NV. #### is a number in too narrow a column.
_SPREADSHEET_ERROR = re.compile(
    r"#[¡¿]?[^\W\d][\w/. ]{1,24}[!?]|#\w/\w|#{3,}|#(NV|YOK|HIÁNYZIK|NEDOSTUPNÝ|NENÍ_K_DISPOZICI)"
    r"|(Err|Error|Erro|Errore|Erreur|Fehler|Fout|Fel|Chyba|Błąd|Hiba|Ошибка) ?: ?[5-7]\d\d"
)
_MOST_SUGGESTIONS = 20  # each compares a name with all others
_BRACED = re.compile(r"\{([^{}]+)\}")
_MENTIONED = (Kind.VARIABLE, Kind.CHARACTER, Kind.ITEM, Kind.MAP, Kind.STATISTIC)


def name_key(name: str) -> str:
    """Equal for names that differ only in case or spaces."""
    return " ".join(name.casefold().split())


def refuse_error(text: str) -> None:
    """Raises ValueError for a spreadsheet's error, such as #VALUE!."""
    if _SPREADSHEET_ERROR.fullmatch(text) and (text[0] != "#" or text == text.upper()):
        raise ValueError(f"the cell holds the spreadsheet's error {text}")


def can_be_empty(shape: Shape) -> bool:
    """An empty cell clears a text, a list or a reference. It says nothing about a number or a choice."""
    is_text = shape.base is str and not (shape.hinted(Hint.FORMULA) or shape.hinted(Hint.COLOUR))
    return shape.optional or shape.base is tuple or is_text


class Cells:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._ids: dict[Kind, dict[str, list[str]]] = {}
        self._suggestions = 0

    def named(self, kind: Kind, name: str) -> list[str]:
        """The ids of those with this very name, or failing that with one that differs in case or spaces."""
        records = self._project.all_of(kind)
        if kind not in self._ids:
            self._ids[kind] = {}
            for record in records.values():
                self._ids[kind].setdefault(name_key(record.name), []).append(record.id)
        alike = self._ids[kind].get(name_key(name), [])
        return [key for key in alike if records[key].name == name] or alike

    def shown(self, column: Column, record: Record) -> str:
        """Empty where the column does not apply."""
        return self.text_in(column, record) if column.applies_to(record) else ""

    def text_in(self, column: Column, record: Record) -> str:
        """Whether the column applies or not."""
        return self.text(column.shape, column.value_in(record))

    def text(self, shape: Shape, value: Any) -> str:
        """As a cell shows it. `value` reads it back."""
        if value is None:
            return ""
        if shape.item:
            return _BETWEEN.join(self.text(shape.item, entry) for entry in value)
        if isinstance(value, Record) and is_labelled(shape):
            return self._labelled_text(value)
        if isinstance(value, Record):
            first, *numbers = (
                self.text(s, getattr(value, name)) for name, s in cell_fields(type(value)).items()
            )
            return f"{first or _reference_of(shape).none_means} ({', '.join(numbers)})"
        if ref := shape.note(Ref):
            return self._name(ref.kind, value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int | float):
            return str(value).removesuffix(".0")
        if _choices(shape):
            return str(value).replace("_", " ")
        return MENTION.sub(self._shown_mention, value) if _mentions(shape) else str(value)

    def value(self, shape: Shape, text: str, decimal_mark: str | None = None) -> Any:
        """Raises ValueError with the cause."""
        refuse_error(text)
        if shape.item and (text or not shape.optional):
            return tuple(self.value(shape.item, entry) for entry in self._entries(shape.item, text))
        if not text:
            return None if shape.optional else ""
        if shape.is_a(Record):
            return self._labelled(shape, text) if is_labelled(shape) else self._counted(shape, text)
        if ref := shape.note(Ref):
            return self._target(ref, text, shape.optional)
        if shape.base is bool:
            if word_key(text) not in _YES | _NO:
                raise ValueError(f"it should be yes or no, not “{text[:40]}”")
            return word_key(text) in _YES
        if holds_number(shape, text):
            number = read_number(shape, text, decimal_mark)
            return str(number).removesuffix(".0") if shape.base is str else number
        if choices := _choices(shape):
            if chosen := next((choice for choice in choices if word_key(choice) == word_key(text)), None):
                return chosen
            raise ValueError(f"“{text[:40]}” is none of: {', '.join(choices).replace('_', ' ')}")
        return _BRACED.sub(self._stored_mention, text) if _mentions(shape) else text

    def _name(self, kind: Kind, target: str) -> str:
        """The id stands in where the name would not lead back to the record."""
        record = self._project.all_of(kind).get(target)
        name = record.name.strip() if record else ""
        return name if name and "|" not in name and self.named(kind, name) == [target] else target

    def _target(self, ref: Ref, text: str, optional: bool) -> str | None:
        records = self._project.all_of(ref.kind)
        found = self.named(ref.kind, text) or [key for key in (text.lower(),) if key in records]
        if not found and optional and name_key(text) in (name_key(ref.none_means), "none", "-"):
            return None
        if not found:
            self._suggestions += 1
            others = records.values() if self._suggestions <= _MOST_SUGGESTIONS else ()
            likely = difflib.get_close_matches(text, [record.name for record in others], 1)
            advice = f"; did you mean “{likely[0]}”?" if likely else ""
            raise ValueError(f"there is no {ref.kind.noun} named “{text[:60]}”{advice}")
        if len(found) > 1:
            raise ValueError(f"more than one {ref.kind.noun} is named “{text}”; write {' or '.join(found)}")
        role = getattr(records[found[0]], "role", None)
        if ref.roles and role not in ref.roles:
            wanted, has = (words.replace("_", " ") for words in (" or ".join(ref.roles), str(role)))
            raise ValueError(f"“{text}” is of the kind {has}, and this takes {wanted}")
        return found[0]

    def _entries(self, item: Shape, text: str) -> list[str]:
        """Commas and semicolons part entries too, unless they are in a name or in brackets."""
        if is_labelled(item):
            return split(text, "|\n")
        ref = _reference_of(item) if item.is_a(Record) else item.note(Ref)
        entries: list[str] = []
        for part in map(str.strip, text.split("|")):
            is_one = ref and (self.named(ref.kind, part) or self.named(ref.kind, part.rpartition("(")[0]))
            entries += [part] if is_one else re.split(r"[,;\n](?![^()]*\))", part)
        return [entry.strip() for entry in entries if entry.strip()]

    def _counted(self, shape: Shape, text: str) -> Any:
        """Numbers that are left out are the usual ones."""
        fields, parts = cell_fields(shape.base), [text]
        found = re.fullmatch(r"(.*)\(([-\d\s,;%]*)\)", text, re.DOTALL)
        if found:
            parts = [part.strip() for part in (found[1], *re.split("[,;]", found[2]))]
        if len(parts) > len(fields):
            raise ValueError(f"“{text[:60]}” has too many numbers in its brackets")
        given = zip(fields.items(), parts, strict=False)
        return shape.base(**{name: self.value(field, part) for (name, field), part in given if part})

    def _labelled_text(self, entry: Record) -> str:
        kind = type(entry)
        (_, sort), *labelled = (
            (title_of(kind, name).lower(), self.text(shapes(kind)[name], value))
            for name, value in fields_that_apply(entry).items()
        )
        return written(sort, labelled)

    def _labelled(self, shape: Shape, text: str) -> Any:
        """Fields that are left out have their usual values. One that its sort has no use for is refused."""
        fields, (sort, labelled) = shapes(shape.base), parts_of(text)
        first, *others = fields
        names = {word_key(each): name for name in others for each in (name, title_of(shape.base, name))}
        given = {first: self.value(fields[first], sort)}
        for label, part in labelled:
            if (name := names.get(word_key(label))) is None:
                raise ValueError(f"“{sort}” has no “{label[:40]}”")
            if part or can_be_empty(fields[name]):
                given[name] = self.value(fields[name], part)
        entry = shape.base(**given)
        if idle := [name for name in given if not fields[name].applies_to(entry)]:
            raise ValueError(f"“{sort}” has no “{title_of(shape.base, idle[0]).lower()}”")
        return entry

    def _shown_mention(self, found: re.Match[str]) -> str:
        shown = f"{{{self._name(Kind(found[1]), found[2])}}}"
        return shown if _BRACED.sub(self._stored_mention, shown) == found[0] else found[0]

    def _stored_mention(self, found: re.Match[str]) -> str:
        known = [f"{{{kind}:{key}}}" for kind in _MENTIONED for key in self.named(kind, found[1])]
        return known[0] if len(known) == 1 and found[1] not in VALUES else found[0]


def _choices(shape: Shape) -> list[str]:
    if shape.is_a(StrEnum):
        return list(shape.base)
    return list(get_args(shape.base)) if get_origin(shape.base) is Literal else []


def _mentions(shape: Shape) -> bool:
    return any(map(shape.hinted, (Hint.DIALOGUE, Hint.WORDS, Hint.FORMULA)))


def _reference_of(counted: Shape) -> Ref:
    return next(ref for field in shapes(counted.base).values() if (ref := field.note(Ref)))
