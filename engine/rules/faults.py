"""Turns a failure inside the game into a located message."""

from engine.commands.base import CommandError
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.state.transaction import Transaction


def report_failure(
    transaction: Transaction, map_id: str, cell: OrderedPair, what: str, error: Exception
) -> None:
    place = f"{transaction.project.name_of(Kind.MAP, map_id)} ({cell.x}, {cell.y}), {what}"
    cause = str(error) if isinstance(error, CommandError) else f"{type(error).__name__}: {error}"
    transaction.report(place, cause)
