"""Reads any command or other record from one line, by the types of its fields."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from editor.screenplay.names import RecordNames
from editor.screenplay.quoting import QUOTED, loosely, unescaped
from editor.screenplay.scanner import (
    NONE,
    Candidate,
    LineError,
    Scanner,
    Token,
    as_token,
    cited,
    did_you_mean,
)
from editor.screenplay.stages import read_stage
from editor.screenplay.vocabulary import (
    choices_of,
    fields_by_label,
    labels_of,
    may_mention,
    titles_in,
)
from engine.model.fields import Hint, Kind, Presets, Ref, Unit
from engine.model.formulas.fields import NumberWithin
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_SCRIPT_DEPTH
from engine.model.scripts import Condition
from engine.model.shapes import Shape, shape_of, shapes, title_of
from engine.model.tagged import StandIn, Tagged, plugin_of
from engine.storage.errors import explain

_LABEL = re.compile(r'([^,:()\[\]{}"“]+):')
_NEXT_LABEL = re.compile(r",\s*" + _LABEL.pattern)
_STAND_IN = re.compile(rf"([\w.-]++|{QUOTED})\s*(?=\{{)")
_NONE = re.compile(rf"{NONE}\s*(?=[,)\]]|$)", re.IGNORECASE)
_FLAGS = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_ENDS = ("", ",", ")", "]")
_DEEPEST = 2 * MAX_SCRIPT_DEPTH + 8  # a condition within “All of” takes two levels
_WHOLE_NUMBER = shape_of(int)


@dataclass
class Arguments:
    """The fields of a record as far as they are read, and the columns where each stood."""

    record: type[Record]
    span: tuple[int, int]
    values: dict[str, Any] = field(default_factory=dict)
    spans: dict[str, tuple[int, int]] = field(default_factory=dict)

    def built(self) -> Any:
        """Raises LineError at the field that is refused."""
        try:
            return self.record.model_validate(self.values, by_name=True)
        except ValidationError as error:
            name, cause = str(next(iter(error.errors()[0]["loc"]), "")), explain(error)[1]
            subject = title_of(self.record, name) if name in shapes(self.record) else "This cannot be"
            raise LineError(f"{subject}: {cause}.", *self.spans.get(name, self.span)) from None


def _noun(family: type[Tagged]) -> str:
    return family.__name__.lower().removeprefix("event")


class ValueReader:
    """Each method takes what it reads off the scanner, or raises LineError."""

    def __init__(self, names: RecordNames, scanner: Scanner) -> None:
        self._names, self._scanner = names, scanner
        self._depth = 0

    def member(self, family: type[Tagged]) -> Arguments:
        """Its title, or else the tag of a missing plug-in with all that it holds."""
        scanner, titles = self._scanner, titles_in(family)
        start = scanner.at
        scanner.offer(titles.candidates)
        if stand_in := self._stand_in(family):
            return stand_in
        if found := titles.find(scanner.text, start):
            scanner.move_to(found[1])
            return Arguments(found[0], (start, found[1]))
        typed = scanner.token()
        if not typed.text:
            raise typed.error(f"The name of a {_noun(family)} is missing.")
        known = [each.text.strip() for each in titles.candidates()]
        words = typed.text.split()
        guesses = (did_you_mean(" ".join(words[:count]), known) for count in (3, 2, 1))
        raise typed.error(f"{cited(typed.text)} is no {_noun(family)}.{next(filter(None, guesses), '')}")

    def _stand_in(self, family: type[Tagged]) -> Arguments | None:
        found = _STAND_IN.match(self._scanner.text, self._scanner.at)
        if found is None:
            return None
        tag = unescaped(found[1][1:-1]) if found[1].startswith('"') else found[1]
        keeper = next((each for each in StandIn.__subclasses__() if issubclass(each, family)), None)
        if not keeper or not plugin_of(tag) or tag in family.kinds():
            return None
        self._scanner.move_to(found.end())
        held = self._json()
        if "kind" in held:
            raise LineError("Its kind stands before the braces, and not within them.", *found.span())
        return Arguments(keeper, found.span(), {"tag": tag, "held": held})

    def after_title(self, arguments: Arguments, fields: Sequence[str], whole_line: bool = False) -> None:
        """Without brackets, and within something else, it takes one value and then only its own labels."""
        scanner = self._scanner
        if issubclass(arguments.record, StandIn):
            return
        if scanner.take("("):
            self.arguments(arguments, fields)
            scanner.expect(")")
        elif whole_line:
            if not scanner.take(":"):
                scanner.take(",")
            self.arguments(arguments, fields)
        else:
            self._argument(arguments, fields)
            while arguments.values and self._is_own_label_next(arguments, fields):
                scanner.expect(",")
                self._argument(arguments, fields)

    def _is_own_label_next(self, arguments: Arguments, fields: Sequence[str]) -> bool:
        scanner = self._scanner
        before = scanner.at
        if scanner.take(","):
            scanner.offer(lambda: _labels(arguments, fields))
            scanner.move_to(before)
        found = _NEXT_LABEL.match(scanner.text, before)
        name = fields_by_label(arguments.record).get(loosely(found[1])) if found else None
        return name in fields and name not in arguments.values

    def arguments(self, arguments: Arguments, fields: Sequence[str]) -> None:
        """With commas between them. A value without a label is for the first field that has none yet."""
        self._argument(arguments, fields)
        while self._scanner.take(","):
            self._argument(arguments, fields)

    def _argument(self, arguments: Arguments, fields: Sequence[str]) -> None:
        scanner, record = self._scanner, arguments.record
        start = scanner.at
        name = next((name for name in fields if name not in arguments.values), None)
        scanner.offer(lambda: _labels(arguments, fields))
        if found := _LABEL.match(scanner.text, start):
            label = Token(found[1].strip(), start, found.end(1))
            labelled = fields_by_label(record).get(loosely(label.text))
            if labelled in arguments.values:
                raise label.error(f"{cited(label.text)} is given twice.")
            if labelled and labelled in fields:
                name = labelled
                scanner.move_to(found.end())
            elif not (name and shapes(record)[name].is_a(Tagged)):
                raise label.error(f"There is no setting {cited(label.text)} here. {_listed(record, fields)}")
        elif scanner.ahead in _ENDS:
            if name and not arguments.values:
                self._offer_values(shapes(record)[name])
            return
        elif name and name != fields[0] and _stands_in(shapes(record)[name]):
            name = None  # or “1,5” would be a number and the formula that replaces it
        if name is None:
            raise scanner.error(f"This is one value too many. {_listed(record, fields)}")
        start = scanner.at
        try:
            if shapes(record)[name].hinted(Hint.STAGE):
                quest = self._names.quest(arguments.values.get("quest", ""))
                arguments.values[name] = read_stage(scanner, quest)
            else:
                arguments.values[name] = self.value(shapes(record)[name])
        except LineError as error:
            if error.missing and issubclass(record, Condition):
                error.missing = error.missing._replace(in_condition=True)
            raise
        arguments.spans[name] = start, scanner.at

    def _offer_values(self, shape: Shape) -> None:
        """Trying to read one where none stands makes the offers."""
        at = self._scanner.at
        try:
            self.value(shape)
        except LineError:
            self._scanner.move_to(at)

    def value(self, shape: Shape) -> Any:
        """What pydantic will take for a field of that shape."""
        if self._depth > _DEEPEST:
            raise self._scanner.error("This is nested too deeply.")
        self._depth += 1
        try:
            return self._value(shape)
        finally:
            self._depth -= 1

    def _value(self, shape: Shape) -> Any:
        scanner, ref = self._scanner, shape.note(Ref)
        if ref and ref.kind is not Kind.ASSET:
            return self._names.read(scanner, ref, shape.optional)
        if shape.optional and scanner.match(_NONE):
            return None
        if shape.item:
            return self._entries(shape.item, shape.key)
        if shape.is_a(Tagged):
            arguments = self.member(shape.base)
            self.after_title(arguments, tuple(shapes(arguments.record)))
            return arguments.built()
        if shape.is_a(Record):
            return self._record(shape.base)
        if choices := choices_of(shape):
            return self._choice(choices)
        return self._plain(shape)

    def _entries(self, item: Shape, key: Shape | None) -> Any:
        scanner, entries = self._scanner, []
        if not key and scanner.ahead != "[":
            return (self.value(item),)
        scanner.expect("[")
        while scanner.ahead != "]":
            entries.append(self._pair(key, item) if key else self.value(item))
            if not scanner.take(","):
                break
        scanner.expect("]")
        return dict(entries) if key else tuple(entries)

    def _pair(self, first: Shape, second: Shape) -> tuple[Any, Any]:
        self._scanner.expect("(")
        one = self.value(first)
        self._scanner.expect(",")
        other = self.value(second)
        self._scanner.expect(")")
        return one, other

    def _record(self, record: type[Record]) -> Any:
        scanner, fields = self._scanner, tuple(shapes(record))
        arguments = Arguments(record, (scanner.at, len(scanner.text)))
        if scanner.take("("):
            self.arguments(arguments, fields)
            scanner.expect(")")
        else:
            self._argument(arguments, fields[:1])
        return arguments.built()

    def _choice(self, choices: dict[str, Any]) -> Any:
        self._scanner.offer(lambda: (Candidate(as_token(words)) for words in choices))
        typed = self._scanner.token()
        if typed.value in choices:
            return choices[typed.value]
        for words, value in choices.items():
            if loosely(words) == loosely(typed.value.replace("_", " ")):
                return value
        raise typed.error(f"Write one of these here: {', '.join(choices)}.")

    def _plain(self, shape: Shape) -> Any:
        scanner = self._scanner
        if shape.base is bool:
            scanner.offer(lambda: (Candidate("yes"), Candidate("no")))
            typed = scanner.token()
            if loosely(typed.text) not in _FLAGS:
                raise typed.error("Write yes or no here.")
            return _FLAGS[loosely(typed.text)]
        if shape.note(NumberWithin):
            typed = scanner.token()
            return self._names.read_text(typed) if typed.is_quoted else _number(typed, shape)
        if shape.base in (int, float):
            return _number(scanner.token(), shape)
        if shape.base is OrderedPair:
            return OrderedPair(*self._pair(_WHOLE_NUMBER, _WHOLE_NUMBER))
        if shape.base is not str:
            return self._json()
        named = presets.values if (presets := shape.note(Presets)) else dict[str, str]()
        scanner.offer(lambda: map(Candidate, named))
        typed = scanner.token()
        if not typed.is_quoted and loosely(typed.text) in named:
            return named[loosely(typed.text)]
        return self._names.read_text(typed) if may_mention(shape) else typed.value

    def _json(self) -> Any:
        """For a type that has no words of its own."""
        try:
            value, end = json.JSONDecoder().raw_decode(self._scanner.text, self._scanner.at)
            json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError):
            raise self._scanner.error("This should be written as in the project's files, in JSON.") from None
        self._scanner.move_to(end)
        return value


def _stands_in(shape: Shape) -> bool:
    """Whether it is a formula that may take the place of another field."""
    return shape.optional and shape.hinted(Hint.FORMULA)


def _number(typed: Token, shape: Shape) -> Any:
    unit = shape.note(Unit)
    digits = typed.text.removesuffix(unit.text if unit else "")
    try:
        return (float if shape.base is float else int)(re.sub("^[\u2212\u2013]", "-", digits))
    except ValueError:
        wanted = "a number, such as 1.5," if shape.base is float else "a whole number"
        wanted += ", or a formula in double quotes," if shape.note(NumberWithin) else ""
        raise typed.error(f"Write {wanted} here.") from None


def _labels(arguments: Arguments, fields: Sequence[str]) -> Iterator[Candidate]:
    record = arguments.record
    for name in fields:
        if name not in arguments.spans and (arguments.spans or name != fields[0]):
            yield Candidate(f"{labels_of(record)[name]}: ", record.model_fields[name].description or "")


def _listed(record: type[Record], fields: Sequence[str]) -> str:
    if not fields:
        return "It has no settings."
    return f"Its settings are: {', '.join(labels_of(record)[name] for name in fields)}."
