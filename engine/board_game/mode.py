"""What the rest of the engine asks of a board game."""

from dataclasses import replace

from engine.board_game import panel, pieces
from engine.model.ground import ground_at
from engine.model.project import Project
from engine.rules.entities.movement import is_played_in_turns
from engine.rules.modes import register_mode
from engine.scene.hud import Hud, ModeWithPanel
from engine.state.board_game import Turn
from engine.state.entities import Party
from engine.state.game import GameState, Input, Seat
from engine.state.slices import Globals
from engine.state.transaction import Transaction


def _turn(game: GameState | Globals) -> Turn:
    assert game.turn
    return game.turn


class _BoardGameMode(ModeWithPanel):
    takes_turns = True
    panel_height = panel.PANEL.height

    def is_in_play(self, transaction: Transaction, seat: int) -> bool:
        return seat < len(_turn(transaction.globals).cast) or not transaction.seats[seat].absent

    def is_out(self, transaction: Transaction, seat: int) -> bool:
        turn = _turn(transaction.globals)
        return turn.over or seat in turn.out or seat >= len(turn.cast)

    def seat_in_turn(self, transaction: Transaction) -> int | None:
        turn = _turn(transaction.globals)
        return turn.piece if turn.piece < len(turn.cast) else None

    def phase(self, transaction: Transaction) -> str:
        return _turn(transaction.globals).phase

    def seat_shown(self, state: GameState, player: int) -> int:
        return pieces.seat_shown(_turn(state), state.seats, player)

    def takes_diagonals(self, project: Project) -> bool:
        return project.settings.board.diagonal_steps

    def may_stand_in_a_wall(self, transaction: Transaction, party: Party) -> bool:
        project, cell = transaction.project, party.current_location
        game_map = project.maps.get(party.map_id)
        is_painted = game_map and game_map.contains(cell) and ground_at(project, game_map, cell)
        return bool(is_painted) and pieces.passes_walls(transaction, party)

    def keys_between_turns(self, state: GameState) -> Input | None:
        """A recording holds what the first piece does. Dice are rolled, and other people's pieces pass."""
        turn, shown = _turn(state), self.seat_shown(state, 0)
        has_a_say = state.seats[0].busy or (turn.phase == "move" and turn.points)
        if turn.over or (shown == 0 and has_a_say):
            return None
        return Input(action=pieces.player_of(turn, state.seats, shown) == 0)

    def follow_edit(self, transaction: Transaction) -> None:
        if not is_played_in_turns(transaction.project):
            pieces.clear_the_board(transaction)

    def without_caches(self, state: GameState) -> GameState:
        return replace(state, turn=replace(_turn(state), search=None))

    def draw_panel(self, hud: Hud, seat: Seat, player: int) -> None:
        turn = _turn(hud.transaction.globals)
        if (player or turn.phase != "seating") and (turn.phase == "won" or not seat.away):
            panel.draw_turn(hud, turn, player)


register_mode(Turn, _BoardGameMode())
