"""Commands for a board game's traps and boons."""

from typing import Annotated

from pydantic import Field

from engine.board_game.shared_turn import SharedTurn
from engine.commands.base import EventCommand
from engine.commands.context import ScriptContext
from engine.commands.effects import CostsMoves, Effects
from engine.commands.fields import amount_words, give_or_take
from engine.model.formulas.fields import NumberOrFormula, NumberWithin
from engine.model.project import Project
from engine.model.tagged import register
from engine.model.wording import counted


@register
class ChangeSteps(EventCommand):
    """In a board game, gives the piece whose turn it is more steps, or takes some. Other games skip it."""

    kind, title, group = "change_steps", "Change steps left", "Movement"
    icon = "mdi6.dice-5-outline"
    also = "board game movement points dice"

    amount: Annotated[NumberOrFormula, NumberWithin(-99, 99)] = Field(
        default=2, description="Above 0 gives; below 0 takes."
    )

    def summary(self, project: Project) -> str:
        if isinstance(self.amount, str):
            return f"Give {amount_words(project, self.amount, None)} steps"
        return f"{give_or_take(self.amount)} {counted(abs(self.amount), 'step')}"

    def declared_effects(self) -> Effects:
        return (CostsMoves(steps=0 if isinstance(self.amount, str) else -self.amount),)

    def run(self, context: ScriptContext) -> None:
        if context.transaction.globals.turn:
            SharedTurn(context.transaction).add_points(max(-99, min(99, context.number(self.amount))))


@register
class EndTurn(EventCommand):
    """In a board game, ends the turn once this script is done. Other games skip it."""

    kind, title, group = "end_turn", "End the turn", "Movement"
    icon = "mdi6.timer-sand"
    also = "board game trap miss skip"

    misses: int = Field(default=0, ge=0, le=9, title="Turns to miss", description="After this one.")

    def summary(self, project: Project) -> str:
        return f"{self.title}, and miss {self.misses} more" if self.misses else self.title

    def declared_effects(self) -> Effects:
        return (CostsMoves(turns=0.5 + self.misses),)

    def run(self, context: ScriptContext) -> None:
        held = SharedTurn(context.transaction)
        if held.turn.phase in ("roll", "rolling", "move"):
            held.change(phase="move", points=0, missing=held.turn.missing + (held.index,) * self.misses)
