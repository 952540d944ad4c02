"""Who plays which piece, and whose screens each player sees."""

from collections.abc import Sequence
from functools import partial

from engine.board_game.shared_turn import SharedTurn
from engine.rules.menus.listing import Listing, Screen, menu
from engine.state.board_game import Turn
from engine.state.game import Seat
from engine.state.screens import Menu, Prompt
from engine.state.transaction import Transaction
from engine.state.voice import Voice

WHO_PLAYS = "who_plays"


def player_of(turn: Turn, seats: Sequence[Seat], piece: int) -> int | None:
    """The seat whose keys move it: its own guest's or the host's. None is the computer."""
    if piece and not seats[piece].absent:
        return piece
    return None if piece in turn.computers else 0


def in_own_menu(seat: Seat) -> bool:
    """One that is the player's, whoever plays the piece."""
    return seat.first_menu in ("title", "party", WHO_PLAYS)


def seat_shown(turn: Turn, seats: Sequence[Seat], player: int) -> int:
    """A screen that waits for the player comes first. Otherwise all watch the piece whose turn it is."""
    if turn.over:
        return 0
    if in_own_menu(seats[player]):
        return player
    for piece in range(len(turn.cast)):
        if seats[piece].occupied and player_of(turn, seats, piece) == player:
            return piece
    return player if in_own_menu(seats[turn.piece]) or turn.phase in ("seating", "toss") else turn.piece


def piece_name(transaction: Transaction, piece: int) -> str:
    """That of its leader, or else its number."""
    members = transaction.party(piece).members
    return Voice(transaction, piece).name(members[0]) if members else str(piece + 1)


def ask_who_plays(transaction: Transaction, turn: Turn) -> bool:
    """Returns whether an answer is owed. A guest who takes the piece makes the question go away."""
    unsettled = (
        number
        for number, piece in enumerate(transaction.project.settings.board.pieces)
        if piece.played_by == "ask"
        and number not in dict(turn.answers)
        and (number == 0 or transaction.seats[number].absent)
    )
    piece, host = next(unsettled, None), transaction.seats[0]
    if host.first_menu == WHO_PLAYS and host.menus[0].numbers != (piece,):
        transaction.seats.change(0, menus=(), prompt=None)
    elif piece is not None and not host.busy:
        voice, options = Voice(transaction, 0), Menu(WHO_PLAYS, numbers=(piece,))
        question = voice.term(WHO_PLAYS, name=piece_name(transaction, piece))
        prompt = Prompt("", voice.pages(question)[:1], len(question), then=options)
        transaction.seats.change(0, prompt=prompt, menus=(options,))
    return piece is not None


@menu
def who_plays(screen: Screen) -> Listing:
    (piece,) = screen.menu.numbers

    def answer(computer: bool) -> None:
        held = SharedTurn(screen.transaction)
        held.change(answers=(*held.turn.answers, (piece, computer)))
        screen.close()

    computer = screen.entry("by_computer", partial(answer, True))
    person = screen.entry("by_person", partial(answer, False))
    return Listing("choices", [computer, person], cancel=None)
