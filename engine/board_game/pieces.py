"""Keeps the parties on the board as the settings describe the pieces."""

from engine.board_game.players import WHO_PLAYS
from engine.board_game.shared_turn import SharedTurn
from engine.model.board_game import Piece
from engine.rules.entities.population import parties_alone
from engine.state.belongings import set_members
from engine.state.entities import MapEntity, Party
from engine.state.game import Seat
from engine.state.members import joined
from engine.state.transaction import Transaction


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
