"""How the seats share a game. The rest of the engine asks the mode of play, and knows none by name."""

from types import NoneType

from engine.model.project import Project
from engine.state.entities import Party
from engine.state.game import GameState, Input
from engine.state.slices import Globals
from engine.state.transaction import Transaction


class PlayMode:
    """The usual one: each player has a party, and all play at once. Another keeps its state in `turn`."""

    takes_turns = False  # and then a party stays in the game when its player leaves
    panel_height = 0  # of what it draws along the top of the screen, in pixels of 240

    def is_in_play(self, transaction: Transaction, seat: int) -> bool:
        """Whether anybody plays that seat's party."""
        return not transaction.seats[seat].absent

    def is_out(self, transaction: Transaction, seat: int) -> bool:
        """Whether that seat's party has left the game, so that no defeat can befall it."""
        return False

    def seat_in_turn(self, transaction: Transaction) -> int | None:
        """None if it is nobody's turn in particular."""
        return None

    def phase(self, transaction: Transaction) -> str:
        """Of the turn. A script that changes it has kept the player from moving."""
        return ""

    def seat_shown(self, state: GameState, player: int) -> int:
        """The seat whose party and screens the player sees."""
        return player

    def takes_diagonals(self, project: Project) -> bool:
        """False if it forbids them, though its move rules know them."""
        return True

    def may_stand_in_a_wall(self, transaction: Transaction, party: Party) -> bool:
        """Whether the party is to stay where it is after an edit, though it could not walk there."""
        return False

    def keys_between_turns(self, state: GameState) -> Input | None:
        """What a replay presses for the first seat while its recording has no say."""
        return None

    def follow_edit(self, transaction: Transaction) -> None:
        """Called first when a state is fitted to an edited project, which may have other move rules."""

    def without_caches(self, state: GameState) -> GameState:
        """For saving, and for when cells have moved."""
        return state


_MODES: dict[type, PlayMode] = {NoneType: PlayMode()}


def register_mode(turn_class: type, mode: PlayMode) -> None:
    """A game is in that mode from when its move rules' referee sets a `turn` of that class."""
    _MODES[turn_class] = mode


def mode_of(game: GameState | Globals) -> PlayMode:
    """Of a state, or of a transaction's `globals`."""
    return _MODES[type(game.turn)]
