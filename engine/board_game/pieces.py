"""The pieces: keeps their parties as the settings describe them, and knows who plays and watches each."""

from collections.abc import Sequence
from functools import partial

from engine.board_game.shared_turn import SharedTurn
from engine.model.board_game import Piece
from engine.rules.entities.population import parties_alone
from engine.rules.menus.listing import Listing, Screen, menu
from engine.state.belongings import set_members
from engine.state.board_game import Turn
from engine.state.entities import MapEntity, Party
from engine.state.game import Seat
from engine.state.members import joined
from engine.state.screens import Menu, Prompt
from engine.state.transaction import Transaction
from engine.state.voice import Voice

WHO_PLAYS = "who_plays"


def passes_walls(transaction: Transaction, actor: MapEntity) -> bool:
    pieces = transaction.project.settings.board.pieces
    return isinstance(actor, Party) and actor.seat < len(pieces) and pieces[actor.seat].passes_walls


def set_up(transaction: Transaction) -> None:
    """In a new game, and again after an edit. A guest for whom there is no piece only watches."""
    pieces, held = transaction.project.settings.board.pieces, SharedTurn(transaction)
    turn = held.turn
    for number, piece in enumerate(pieces):
        if number >= len(turn.cast):
            _place(transaction, number, piece)
        character = transaction.project.characters.get(piece.character or "")
        if character and turn.cast[number : number + 1] != (piece.character,):
            own = [member for member in transaction.party(number).members if member.id == character.id]
            set_members(transaction, number, own or [joined(transaction.project, character)])
    for party in transaction.parties()[len(pieces) :]:
        if not party.hidden:
            take_off(transaction, party.seat)
    cast, answers = tuple(piece.character for piece in pieces), dict(turn.answers)
    computers = tuple(
        number
        for number, piece in enumerate(pieces)
        if piece.played_by == "the_computer" or (piece.played_by == "ask" and answers.get(number))
    )
    if (cast, computers) != (turn.cast, turn.computers):
        held.change(cast=cast, computers=computers, out=tuple(n for n in turn.out if n < len(pieces)))


def _place(transaction: Transaction, number: int, piece: Piece) -> None:
    """A piece whose marker is gone starts with the first."""
    first = transaction.party(0)
    if number >= len(transaction.seats):
        transaction.seats.add(Seat(absent=True))
        transaction.add(parties_alone(transaction.project, number + 1).party(number))
    map_id, cell, facing = first.map_id, first.current_location, first.facing
    found = transaction.project.find_marker(piece.start or "")
    if found and found[0].contains(found[1].position):
        map_id, cell, facing = found[0].id, found[1].position, found[1].facing or facing
    transaction.population.place(transaction.party(number), cell, map_id=map_id, facing=facing, hidden=False)
    if number:  # what greets the players on arrival does so once
        transaction.seats.change(number, entered=map_id, threads=(), prompt=None)


def take_off(transaction: Transaction, piece: int) -> None:
    """Hides the piece, and ends its scripts and screens."""
    transaction.change(transaction.party(piece), hidden=True, forced_route=None)
    transaction.seats.change(piece, threads=(), prompt=None, menus=(), battle=None)


def clear_the_board(transaction: Transaction) -> None:
    """The game has been given other move rules, so each player has a party as usual."""
    transaction.globals.turn = None
    transaction.activity.invalidate_pages()
    for party in transaction.parties():
        seat = transaction.seats[party.seat]
        if seat.absent:
            take_off(transaction, party.seat)
        else:
            transaction.change(party, hidden=False)
            if seat.first_menu == WHO_PLAYS:
                transaction.seats.change(party.seat, menus=(), prompt=None)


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
