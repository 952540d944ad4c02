"""Turns a failure inside the game into a located message."""

from engine.commands.context import CommandError
from engine.state.threads import Address
from engine.state.transaction import Transaction


def report_failure(
    transaction: Transaction, place: str, error: Exception, address: Address | None = None
) -> None:
    """An error that is not meant for designers is named by its class."""
    cause = str(error) if isinstance(error, CommandError) else f"{type(error).__name__}: {error}"
    transaction.report(place, cause, address)
