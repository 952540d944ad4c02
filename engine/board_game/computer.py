"""The computer player. It presses keys as a person would, and finds its way by the pipeline's checks."""

from dataclasses import replace

from engine.board_game import evaluation, planning
from engine.board_game.shared_turn import SharedTurn
from engine.rules.entities.movement import RunningMap
from engine.rules.events.awaited_keys import awaited_keys
from engine.rules.events.lookahead import by_action
from engine.rules.menus.asking import TYPED_INTO
from engine.state.game import Input, Seat
from engine.state.pointer import PointedEntry
from engine.state.transaction import Transaction

_BEFORE_ROLLING, _TO_READ, _TO_FIGHT = 40, 100, 20  # ticks, so that people can follow
_MOST_TRIES = 6  # or an event that never gives what it promises would hold up the game for good
_ANSWERED = ("choices", "forced_choices", "pick_item", *TYPED_INTO)


def computer_keys(transaction: Transaction, piece: int) -> Input:
    """What it presses in this tick. It keeps its plan in the turn."""
    seat, party, held = transaction.seats[piece], transaction.party(piece), SharedTurn(transaction, piece)
    turn = held.turn
    if seat.occupied:
        return _work_the_screen(transaction, piece, seat)
    if (awaited := awaited_keys(seat)) and transaction.tick % _TO_FIGHT == 0:
        return replace(awaited, seat=piece)
    if seat.busy or not held.has_token or party.forced_route or party.ready_at > transaction.tick:
        return Input(piece)
    if turn.phase != "move" or not turn.points:
        return Input(piece, action=turn.phase == "roll" and transaction.tick >= turn.since + _BEFORE_ROLLING)
    if turn.tries >= _MOST_TRIES:
        held.change(points=0)
        return Input(piece)
    usable = by_action(transaction, party, party.current_location, party.facing)
    if evaluation.evaluate(transaction, piece, usable).worth:
        held.change(search=None, way=(), tries=turn.tries + 1)
        return Input(piece, action=True)
    world = RunningMap(transaction, party.map_id)
    if not (way := turn.way):
        search = planning.searched_on(world, party, turn.points, turn.search)
        if search.leads:
            held.change(search=search)
            return Input(piece)
        if not (way := search.best[2]):
            held.change(search=None, points=0)
            return Input(piece)
    refused = world.check(party, way[0]) is not None
    held.change(search=None, way=() if refused else way[1:], tries=turn.tries + refused)
    return Input(piece, direction=way[0])


def _work_the_screen(transaction: Transaction, piece: int, seat: Seat) -> Input:
    """It reads on, takes the first option, attacks, and leaves shops."""
    waited = transaction.tick - (seat.threads[0].heard_at if seat.threads else 0)
    if (waited + 1) % (_TO_FIGHT if seat.battle else _TO_READ):
        return Input(piece)
    leaves = bool(seat.menus) and not seat.battle and seat.menus[-1].name not in _ANSWERED
    first = PointedEntry(0) if (seat.top_menu or "").endswith("choices") else None
    return Input(piece, action=not leaves, cancel=leaves, entry=first)
