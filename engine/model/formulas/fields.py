"""Field types that hold formulas. A mistake in one is a problem; only a damage formula is refused for it."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from engine.model.fields import Hint
from engine.model.formulas.parsing import LONGEST, parse
from engine.model.formulas.vocabulary import NUMBER, TEXT, VALUE
from engine.model.limits import MAX_NUMBER

# How a text shows a formula's value: {= gold * 2}
FORMULA_IN_TEXT = re.compile(r"\{=((?:[^{}]|\{[^{}]*\})*+)\}")
_WHOLE_NUMBER = re.compile(r"\s*[-+]?[0-9]{1,30}\s*")


@dataclass(frozen=True)
class Gives:
    """The type of a formula's value, as `parse` takes it."""

    type: str
    in_battle: bool = False  # it can read a and b


@dataclass(frozen=True)
class NumberWithin:
    """Bounds for a `NumberOrFormula` while it is a number, under the names that pydantic gives them."""

    ge: int = -MAX_NUMBER
    le: int = MAX_NUMBER

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self._check, handler(source))

    def _check(self, value: object) -> int | str:
        value = number_or_formula(value) if isinstance(value, str) else value
        if isinstance(value, str):
            if len(value) > LONGEST:
                raise ValueError(f"it is longer than the limit of {LONGEST:,} letters")
            return value
        if not isinstance(value, int | float) or value % 1:
            raise ValueError("it should be a whole number or a formula")
        if not self.ge <= value <= self.le:
            raise ValueError(f"it should be from {self.ge:,} to {self.le:,}, not {int(value):,}")
        return int(value)


def number_or_formula(text: str) -> int | str:
    """The number, if that is all that the text is."""
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else text


def checked(text: str) -> str:
    """For a damage formula. Raises ValueError with the cause."""
    parse(text, NUMBER)
    return text


_Text = Annotated[str, Field(max_length=LONGEST), Hint.FORMULA]
Formula = Annotated[str, Field(max_length=400), AfterValidator(checked), Hint.FORMULA, Gives(NUMBER, True)]
NumberFormula = Annotated[_Text, Gives(NUMBER)]
TextFormula = Annotated[_Text, Gives(TEXT)]
ValueFormula = Annotated[_Text, Gives(VALUE)]
ConditionFormula = Annotated[_Text, Gives("condition")]
BattleCondition = Annotated[_Text, Gives("condition", True)]
# A whole number, or a formula for one. Annotate it with another `NumberWithin` for closer bounds.
NumberOrFormula = Annotated[int | str, NumberWithin(), Hint.FORMULA, Gives(NUMBER)]
