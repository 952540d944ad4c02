"""Works formulas out against a running game, as one seat sees it."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.model.fields import Kind
from engine.model.formulas.evaluation import as_text, evaluate, whole
from engine.model.formulas.parsing import FormulaError
from engine.model.formulas.vocabulary import CHANGING, NUMBER, TEXT, WORDS, Source
from engine.state.formula_words import READINGS, Viewpoint, spot_of
from engine.state.threads import Origin
from engine.state.transaction import Transaction


class FormulaScope:
    """Its methods raise FormulaError for a formula with a mistake, or one that names what is gone.

    `origin` is what “this” and own switches mean. `arguments` stand in for the variables with their ids.
    Without `roll`, which gives a number below another, nothing is changed, and `random` is refused.
    """

    def __init__(
        self,
        transaction: Transaction,
        seat: int,
        origin: Origin | None = None,
        arguments: Mapping[str, int | str] | None = None,
        roll: Callable[[int], int] | None = None,
    ) -> None:
        self._view = Viewpoint(transaction, seat, origin, roll)
        self._transaction, self._arguments = transaction, arguments or {}

    def number(self, formula: int | str) -> int:
        """Of a `NumberOrFormula` or a `NumberFormula`, rounded down."""
        return whole(self.fraction(formula)) if isinstance(formula, str) else formula

    def fraction(self, formula: float | str) -> float:
        """The same, not rounded."""
        return float(evaluate(formula, self, NUMBER)) if isinstance(formula, str) else formula

    def holds(self, formula: str) -> bool:
        """Of a `ConditionFormula`."""
        return bool(evaluate(formula, self, "condition"))

    def text(self, formula: str) -> str:
        """Of a `TextFormula`, in which an item or a member stands for its name."""
        return str(evaluate(formula, self, TEXT))

    def shown(self, formula: str) -> str:
        """Any value, as a player reads it."""
        return as_text(evaluate(formula, self))

    def shown_or_fault(self, formula: str) -> str:
        """For a formula within a text, which never stops a script."""
        try:
            return self.shown(formula)
        except FormulaError as error:
            origin = self._view.origin
            place = origin.place(self._transaction.project) if origin else "A text"
            self._transaction.report(place, f"a formula in its text fails, as {error}")
            return "?"

    def variable(self, variable_id: str) -> int | str:
        """The number or text that it holds here."""
        if variable_id in self._arguments:
            return self._arguments[variable_id]
        record = self._transaction.project.variables.get(variable_id)
        if record and record.role == "text":
            self._transaction.activity.variables_read.add(variable_id)
            return self._transaction.globals.texts.get(variable_id, record.start_text)
        return self._transaction.variable(variable_id)

    def read(self, key: str, *values: Any) -> Any:
        """As a `Reader`."""
        if key == "record":
            return self._record(*values)
        if key not in READINGS:
            raise FormulaError("a and b mean something only in a damage formula")
        if (source := WORDS[key].source) in CHANGING:
            self._note_reading(source)
        return READINGS[key](self._view, *values)

    def _record(self, kind: Kind, target: str) -> Any:
        if not self._transaction.project.has(kind, target):
            raise FormulaError(f"its {kind.noun} no longer exists")
        if kind is Kind.VARIABLE:
            return self.variable(target)
        if kind is Kind.SWITCH:
            return self._transaction.switch(target)
        if kind is Kind.ENTITY:
            self._note_reading(Source.POSITION)
        return spot_of(self._view, kind, target) if kind in (Kind.ENTITY, Kind.MARKER) else target

    def _note_reading(self, source: Source) -> None:
        """A loop that watches such a value is waiting for something, and not stuck."""
        activity, timer = self._transaction.activity, self._transaction.globals.timer
        is_sure_to_change = source is Source.TIMER and timer is not None and timer.is_running
        if source is Source.KEYS or is_sure_to_change:
            activity.waits += 1
        if source is not Source.TIMER or is_sure_to_change:
            activity.polls += 1
