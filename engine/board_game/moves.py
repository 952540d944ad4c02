"""The move rules of a board game: the same pipeline, with other stages."""

from engine.board_game.pieces import passes_walls
from engine.board_game.referee import referee
from engine.board_game.shared_turn import SharedTurn
from engine.model.board_game import BOARD_GAME
from engine.model.ground import ground_allows
from engine.model.project import Project
from engine.rules.entities import dispatch, movement
from engine.state.copying import changed
from engine.state.entities import Party


def _paying(move: movement.Move) -> SharedTurn | None:
    """Other entities move at will, and the steps that a script orders are free."""
    actor = move.actor
    if move.transaction.globals.turn and isinstance(actor, Party) and not actor.forced_route:
        return SharedTurn(move.transaction, actor.seat)
    return None


def _has_turn_and_points(move: movement.Move) -> str | None:
    if held := _paying(move):
        if not held.has_token:
            return "it is not its turn"
        if held.turn.phase != "move":
            return "the dice have not been rolled"
        if not held.turn.points:
            return "it has no steps left"
    return movement.stands_ready(move)


def _cuts_no_corner(move: movement.Move) -> str | None:
    project, power = move.transaction.project, move.actor.travel_power
    if not project.settings.board.diagonal_steps:
        return movement.no_diagonals(move)
    walled = any(ground_allows(project, move.map, move.source, side, power) for side in move.direction.parts)
    return "it would cut a corner" if walled and not passes_walls(move.transaction, move.actor) else None


def _obstacle(move: movement.Move) -> str | None:
    others = move.transaction.entities_at(move.map.id, move.target)
    solid = next((e for e in others if e.is_obstacle and not isinstance(e, Party)), None)
    return f"{dispatch.describe(move.transaction, solid)} stands there" if solid else None


def _open_to_a_piece(move: movement.Move) -> str | None:
    """Pieces may share a cell, or one could shut a corridor for good."""
    if not isinstance(move.actor, Party):
        return movement.open_and_free(move)
    by_the_ground = movement.open_and_free(move._replace(actor=changed(move.actor, solid=False)))
    return by_the_ground or (_obstacle(move) and movement.open_and_free(move))


def _drifts_through(move: movement.Move) -> bool:
    return passes_walls(move.transaction, move.actor) and not _obstacle(move)


def _spend_a_point(move: movement.Move) -> None:
    if held := _paying(move):
        held.add_points(-1)


def _entrants(project: Project) -> tuple[movement.Entrant, ...]:
    return tuple(movement.Entrant(piece.start, piece.passes_walls) for piece in project.settings.board.pieces)


BOARD_RULES = movement.MoveRules(
    prerequisites_met=_has_turn_and_points,
    diagonal_allowed=_cuts_no_corner,
    can_enter=_open_to_a_piece,
    ignores_boundaries=_drifts_through,
    post_move=_spend_a_point,
    referee=referee,
    entrants=_entrants,
)
movement.register_move_rules(BOARD_GAME, BOARD_RULES)
