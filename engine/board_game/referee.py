"""Opens each tick of a board game: hands the keys to the pieces, and moves the turn on.

A person at the host's keyboard, a guest and the computer differ only in where a piece's keys come from.
"""

from dataclasses import replace

from engine.board_game import computer, pieces
from engine.board_game.shared_turn import SharedTurn
from engine.rules.events.lookahead import by_action
from engine.state.board_game import ROLL_TICKS, TOSS_TICKS, Turn
from engine.state.entities import TICKS_PER_SECOND, Balloon
from engine.state.game import Input
from engine.state.screens import END_SCREENS, Menu
from engine.state.transaction import Transaction

_TOSS_SHOWN = TOSS_TICKS + TICKS_PER_SECOND


def referee(transaction: Transaction) -> None:
    pieces.set_up(transaction)
    _share_text_speed(transaction)
    _judge(transaction)
    turn = SharedTurn(transaction).turn
    waiting = not turn.over and pieces.ask_who_plays(transaction, turn)
    _hand_out_keys(transaction, turn)
    held = SharedTurn(transaction)
    if not (turn.over or waiting or transaction.seats[turn.piece].busy):
        _move_on(transaction, held)


def _share_text_speed(transaction: Transaction) -> None:
    """The host reads what is said to a piece that has no guest."""
    speed = transaction.seats[0].options.text_speed
    for number, seat in enumerate(transaction.seats):
        if seat.absent and seat.options.text_speed != speed:
            transaction.seats.change(number, options=replace(seat.options, text_speed=speed))


def _judge(transaction: Transaction) -> None:
    """The piece that reaches an Ending wins. Game over puts it out, and ends the game when none is left."""
    for piece in range(len(transaction.seats)):
        menus = transaction.seats[piece].menus
        if not menus or menus[0].name not in END_SCREENS:
            continue
        held = SharedTurn(transaction)
        if held.turn.over:
            return
        if menus[0].name == "ending":
            held.change(phase="won", piece=piece)
            transaction.seats.change(0, menus=menus, prompt=None, battle=None)
            transaction.seats.change_stage(0, music=transaction.seats[piece].stage.music)
        else:
            held.change(out=(*held.turn.out, piece))
            pieces.take_off(transaction, piece)
            transaction.seats.change_stage(piece, music=None)


def _hand_out_keys(transaction: Transaction, turn: Turn) -> None:
    numbers = range(len(transaction.seats))
    seats, pressed = [transaction.seats[n] for n in numbers], [transaction.inputs[n] for n in numbers]
    for number in numbers:
        transaction.inputs.consume(number)
    for player, keys in enumerate(pressed):
        if seats[player].absent or (turn.over and player):
            continue
        piece = pieces.seat_shown(turn, seats, player)
        plays = pieces.player_of(turn, seats, piece) == player
        if turn.over or pieces.in_own_menu(seats[player]) or (plays and seats[piece].occupied):
            transaction.inputs.put(piece, replace(keys, seat=piece))
        elif keys.cancel and not seats[player].busy:
            transaction.inputs.put(player, Input(player, cancel=True))
        elif plays and piece == turn.piece and turn.phase in ("roll", "move"):
            transaction.inputs.put(piece, replace(keys, seat=piece))
    if not (turn.over or pieces.in_own_menu(seats[0])):
        for piece in turn.computers:
            if pieces.player_of(turn, seats, piece) is None and not transaction.inputs[piece].cancel:
                transaction.inputs.put(piece, computer.computer_keys(transaction, piece))


def _move_on(transaction: Transaction, held: SharedTurn) -> None:
    turn, settings = held.turn, transaction.project.settings
    party, lasted = transaction.party(turn.piece), transaction.tick - turn.since
    pressed = transaction.inputs[turn.piece].action
    if turn.phase == "seating":
        held.toss()
        transaction.seats.play_sound(0, settings.sounds.cursor)
    elif turn.piece in turn.out or turn.piece >= len(turn.cast):
        _pass_on(transaction, held)
    elif turn.phase == "toss" and lasted >= _TOSS_SHOWN:
        held.change(phase="roll")
    elif turn.phase == "roll" and pressed:
        held.roll(settings.board.dice, settings.board.pieces[turn.piece].sides)
        transaction.seats.play_sound(turn.piece, settings.sounds.confirm)
        transaction.inputs.consume(turn.piece)
    elif turn.phase == "rolling" and lasted >= ROLL_TICKS:
        held.change(phase="move")
    elif turn.phase == "move" and party.ready_at <= transaction.tick and not party.forced_route:
        gives_up = pressed and not by_action(transaction, party, party.current_location, party.facing)
        if gives_up or not turn.points:
            _pass_on(transaction, held)


def _pass_on(transaction: Transaction, held: SharedTurn) -> None:
    transaction.inputs.consume(held.index)
    held.pass_on()
    if held.turn.over:
        transaction.seats.change(0, menus=(Menu("game_over", numbers=(transaction.tick,)),))
    else:
        balloon = Balloon("surprise", transaction.tick + TICKS_PER_SECOND)
        transaction.change(transaction.party(held.turn.piece), balloon=balloon)
