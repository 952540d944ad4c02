"""A board game's panel: whose turn it is, the coin, the dice and the steps that are left."""

from engine.rules.board_game.players import piece_name, player_of
from engine.scene.board import GREY, SHADOW, WIDTH, Board
from engine.scene.draw import Rect
from engine.state.turns import TOSS_TICKS, Turn

PANEL = Rect(0, 0, WIDTH, 32)
_DIE, _IVORY, _GOLD = 20, "#f4f0e0", "#f0c020"
# For each face, which of a die's nine places have a pip.
_PIPS = ("4", "26", "246", "0268", "02468", "023568")


def draw_turn(board: Board, turn: Turn, viewer: int) -> None:
    term, name = board.voice.term, piece_name(board.transaction, turn.piece)
    board.pin("top")
    board.window(PANEL)
    if turn.phase == "won":
        board.text(term("wins", name=name), WIDTH // 2, 9, board.skin.accent, align="middle", room=WIDTH - 16)
    elif turn.phase == "seating":
        board.text(term("waiting_for_host"), WIDTH // 2, 9, align="middle", room=WIDTH - 16)
    elif turn.phase == "toss":
        spins = board.tick < turn.since + TOSS_TICKS
        _draw_coin(board, (18, 12, 4, 12)[board.tick // 4 % 4] if spins else 18)
        board.text(term("coin_toss") if spins else term("goes_first", name=name), 40, 9, room=WIDTH - 48)
    else:
        _draw_play(board, turn, name, viewer)


def _draw_play(board: Board, turn: Turn, name: str, viewer: int) -> None:
    transaction, term, settings = board.transaction, board.voice.term, board.project.settings.board
    seats = [transaction.seat(number) for number in transaction.seat_numbers()]
    player = player_of(turn, seats, turn.piece)
    who = ""
    if player is None:
        who = term("by_computer")
    elif any(not seat.absent for seat in seats[1:]):
        other = term("by_guest", amount=player + 1) if player else term("by_host")
        who = term("by_you") if player == viewer else other
    board.text(term("whose_turn", name=name), 8, 3 if who else 9, board.skin.accent, room=112)
    board.text(who, 8, 15, GREY, room=112)
    faces = turn.dice or (0,) * settings.dice
    sides = max(piece.sides for piece in settings.pieces[turn.piece : turn.piece + 1] or settings.pieces)
    for number, face in enumerate(faces):
        tumbling = (board.tick // 3 + number) % sides + 1
        left = WIDTH // 2 - len(faces) * (_DIE + 2) // 2 + number * (_DIE + 2)
        _draw_die(board, left, tumbling if turn.phase == "rolling" else face)
    if turn.phase == "move":
        board.text(term("points_left", amount=turn.points), WIDTH - 8, 3, align="right", room=116)
    if player == viewer and turn.phase == "roll":
        board.text(term("roll_help"), WIDTH - 8, 9, align="right", room=116)
    elif player == viewer and turn.phase == "move":
        board.text(term("move_help"), WIDTH - 8, 15, GREY, align="right", room=116)


def _draw_die(board: Board, left: int, face: int) -> None:
    """0 is one that has not been rolled."""
    board.box(Rect(left + 1, 6, _DIE - 2, _DIE), _IVORY)
    board.box(Rect(left, 7, _DIE, _DIE - 2), _IVORY)
    if 1 <= face <= len(_PIPS):
        for place in map(int, _PIPS[face - 1]):
            board.box(Rect(left + 3 + place % 3 * 5, 9 + place // 3 * 5, 4, 4), SHADOW)
    else:
        board.text(str(face or "?"), left + _DIE // 2, 9, SHADOW, align="middle", shadow=False)


def _draw_coin(board: Board, width: int) -> None:
    for part, height in ((9, 8), (7, 14), (4, 18)):
        half = max(1, width * part // 18)
        board.box(Rect(20 - half, 16 - height // 2, 2 * half, height), _GOLD)
