"""Where a record has formulas, and what is wrong with one as far as that shows before it is worked out."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from engine.commands.conditions import VariableIs
from engine.commands.flow import Argument
from engine.commands.switches import SetVariable
from engine.model.fields import Hint
from engine.model.formulas.fields import FORMULA_IN_TEXT, Gives
from engine.model.formulas.parsing import FormulaError, parse, sources_in
from engine.model.formulas.vocabulary import NUMBER, VALUE, Source
from engine.model.frozen import Record, as_tuple
from engine.model.project import Project
from engine.model.references import MENTION, Use
from engine.model.scripts import Command
from engine.model.shapes import Shape, shapes

_IN_A_TEXT = Gives(VALUE)


class PlacedFormula(NamedTuple):
    text: str
    gives: Gives
    trail: tuple[Record, ...]  # down to the record that has it
    is_in_a_text: bool


@cache
def _fields_to_search(record: type[Record]) -> list[tuple[str, Shape]]:
    def may_hold_one(shape: Shape) -> bool:
        is_text = any(map(shape.hinted, (Hint.FORMULA, Hint.DIALOGUE, Hint.WORDS)))
        return is_text or (shape.key is None and (shape.item or shape).is_a(Record))

    return [(name, shape) for name, shape in shapes(record).items() if may_hold_one(shape)]


def formulas_in(root: Record, in_blocks: bool = True) -> Iterator[PlacedFormula]:
    """In its formula fields and its texts, and unless told otherwise in the commands that it holds."""
    waiting: list[tuple[Record, ...]] = [(root,)]
    for trail in waiting:
        record = trail[-1]
        for name, shape in _fields_to_search(type(record)):
            value = record.__dict__[name]
            if type(value) is str:
                if (gives := shape.note(Gives)) and shape.applies_to(record):
                    yield PlacedFormula(value, gives, trail, False)
                elif "{=" in value and shape.applies_to(record):
                    yield from (
                        PlacedFormula(f, _IN_A_TEXT, trail, True) for f in FORMULA_IN_TEXT.findall(value)
                    )
            elif value and type(value) is not int and shape.applies_to(record):
                parts = (part for part in as_tuple(value) if isinstance(part, Record))
                waiting += [(*trail, part) for part in parts if in_blocks or not isinstance(part, Command)]


def is_in_a_formula(use: Use) -> bool:
    """Whether a formula reads the record there, where a text would only show its name."""
    holder = use.trail[-1]
    if shapes(type(holder))[use.field].hinted(Hint.FORMULA):
        return True
    return use.ref is None and use.target in "".join(FORMULA_IN_TEXT.findall(str(getattr(holder, use.field))))


def text_variables_of(project: Project) -> frozenset[str]:
    """The ids of those that hold a text."""
    return frozenset(key for key, variable in project.variables.items() if variable.role == "text")


def mistake_in(formula: str, gives: Gives, texts: frozenset[str], may_roll: bool = True) -> str | None:
    """In words that can follow a colon, or None. That a record is gone is left to the check of references."""
    try:
        sources = sources_in(parse(formula, gives.type, texts & {key for _, key in MENTION.findall(formula)}))
    except FormulaError as error:
        return str(error)
    if Source.BATTLE in sources and not gives.in_battle:
        return "a and b mean something only in a damage formula"
    if Source.CHANCE in sources and not may_roll:
        return "only a command can draw a random number; keep one in a variable"
    return None


def holds_the_wrong_thing(use: Use, texts: frozenset[str]) -> bool:
    """Whether the variable that is used holds a text where a number is needed, or the reverse."""
    return _needs(use, texts) == ("number" if use.target in texts else "text")


def _needs(use: Use, texts: frozenset[str]) -> str | None:
    """What the variable must hold there, if that matters."""
    holder, ref = use.trail[-1], use.ref
    if ref is None:
        return None
    if isinstance(holder, Argument):
        return "text" if _gives_a_text(holder.value, texts) else None
    if isinstance(holder, SetVariable):
        if use.field == "other":
            return None if holder.variable in texts else "number"
        if holder.operation not in ("set_to", "add"):
            return "number"
        is_a_text = holder.value == "text" or (
            holder.value == "formula" and _gives_a_text(holder.formula, texts)
        )
        return "text" if is_a_text else None
    if isinstance(holder, VariableIs) or use.field == "times":
        return "number"
    return ref.roles[0] if ref.roles else None


def _gives_a_text(formula: str, texts: frozenset[str]) -> bool:
    """Or anything else that no number can be made of."""
    return mistake_in(formula, Gives(NUMBER), texts) is not None and not mistake_in(
        formula, _IN_A_TEXT, texts
    )
