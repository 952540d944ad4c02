"""Gives a seat its player's options."""

from engine.state.options import Options
from engine.state.transaction import Transaction


def set_options(transaction: Transaction, seat: int, options: Options) -> None:
    """The first seat's language is also the game's own, which a saved game remembers."""
    old = transaction.seats[seat].options
    transaction.seats.change(seat, options=options)
    if seat == 0 and (options.language, options.language_chosen) != (old.language, old.language_chosen):
        known = options.language in transaction.project.languages
        transaction.globals.language = options.language if known else None
        transaction.globals.language_chosen = options.language_chosen


def take_sent_options(transaction: Transaction) -> None:
    """Those that came with this tick's inputs, and the names of the players' keys."""
    for keys in transaction.inputs.rows.values():
        if keys.options:
            set_options(transaction, keys.seat, keys.options)
        if keys.hints:
            transaction.seats.change(keys.seat, hints=keys.hints)
