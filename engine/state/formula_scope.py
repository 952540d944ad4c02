"""Works formulas out against a running game, as one seat sees it."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.model.fields import Kind
from engine.model.formulas.evaluation import as_text, evaluate, whole
from engine.model.formulas.parsing import FormulaError
from engine.model.formulas.vocabulary import CHANGING, KEYS, NUMBER, TEXT, WORDS, Source
from engine.state.formula_words import READINGS, FormulaPlace, Viewpoint, spot_of
from engine.state.notes import KeyHeard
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
        found = READINGS[key](self._view, *values)
        if (source := WORDS[key].source) in CHANGING:
            self._note_reading(source, key == "place.entity" or (key == "this" and _may_move(found)))
        if source is Source.KEYS and found is True and self._transaction.watcher and self._view.origin:
            self._tell_of(values[0], self._view.origin)
        return found

    def _tell_of(self, asked: str, origin: Origin) -> None:
        down = (key for key in KEYS if key != "run" and READINGS["held"](self._view, key))
        self._transaction.tell(
            self._view.seat, KeyHeard(next(down) if asked == "any" else asked, origin.owner)
        )

    def _record(self, kind: Kind, target: str) -> Any:
        if not self._transaction.project.has(kind, target):
            raise FormulaError(f"its {kind.noun} no longer exists")
        if kind is Kind.VARIABLE:
            return self.variable(target)
        if kind is Kind.SWITCH:
            return self._transaction.switch(target)
        if kind is Kind.ENTITY:
            place = spot_of(self._view, kind, target)
            self._note_reading(Source.POSITION, _may_move(place))
            return place
        return spot_of(self._view, kind, target) if kind is Kind.MARKER else target

    def _note_reading(self, source: Source, is_of_a_mover: bool) -> None:
        """A loop that watches such a value is waiting for something, and not stuck."""
        activity, timer = self._transaction.activity, self._transaction.globals.timer
        is_sure_to_change = source is Source.TIMER and timer is not None and timer.is_running
        if is_sure_to_change and timer and timer.in_battle == "stands_still":
            is_sure_to_change = not all(seat.absent or seat.battle for seat in self._transaction.seats)
        if source is Source.KEYS or is_sure_to_change:
            activity.waits += 1
        if source is not Source.TIMER or is_sure_to_change:
            activity.polls += 1
        if is_of_a_mover or is_sure_to_change or source in (Source.KEYS, Source.TIME):
            activity.live_polls += 1


def _may_move(place: FormulaPlace) -> bool:
    entity = place.entity
    # Beyond the two behaviours that every entity has come those of plug-ins.
    return bool(
        entity and (entity.forced_route or entity.control.kind != "idle" or len(entity.behaviours) > 2)
    )
