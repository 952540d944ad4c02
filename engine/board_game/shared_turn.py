"""A board game's turn as a state machine on `Shared`: only the piece with the token can change it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.state.board_game import Turn
from engine.state.shared import Message, Shared, Wire
from engine.state.transaction import Transaction


class _WithinTheTick:
    """Every seat steps the same tick, so an update has reached them all once it is in the state."""

    def __init__(self, index: int, seats: int) -> None:
        self.index, self.seats = index, seats

    def listen(self, channel: str, receive: Callable[[int, Message], None]) -> None:
        self._receive = receive

    def send(self, channel: str, message: Message) -> None:
        self._receive(self.index, message)


class SharedTurn(Shared):
    """One piece's hold on the turn, by default that of the piece whose turn it is. A write out of turn raises
    TokenError. The token lies in the game's state, so it is saved, rewound and sent to guests with the rest.
    """

    def __init__(self, transaction: Transaction, piece: int | None = None) -> None:
        self._transaction, self.turn = transaction, transaction.globals.turn or Turn()
        link = _WithinTheTick(self.turn.piece if piece is None else piece, len(transaction.seats))
        super().__init__(link, "turn", token=self.turn.piece)

    def exchange(self, wire: Wire) -> None:
        self.turn = wire("turn", self.turn, Turn)

    def was_updated(self) -> None:
        old, self._transaction.globals.turn = self._transaction.globals.turn, self.turn
        if old is None or old.piece != self.turn.piece:
            self._transaction.activity.invalidate_pages()  # they ask about the piece whose turn it is

    def change(self, **changes: Any) -> None:
        """Naming another `piece` passes it the token."""
        since = self._transaction.tick if "phase" in changes else self.turn.since
        self.turn = replace(self.turn, since=since, **changes)
        self.update(pass_token_to=self.turn.piece)

    def toss(self) -> None:
        """Picks the piece that goes first."""
        self.change(phase="toss", piece=self._transaction.roll("coin", len(self.turn.cast)))

    def roll(self, dice: int, sides: int) -> None:
        """Each piece has dice of its own, so that one's luck does not depend on the others' play."""
        shown = tuple(self._transaction.roll(f"dice/{self.index}", sides) + 1 for _ in range(dice))
        self.change(phase="rolling", dice=shown, points=sum(shown))

    def add_points(self, points: int) -> None:
        """Below 0 takes some, down to none."""
        self.change(points=max(0, self.turn.points + points))

    def pass_on(self) -> None:
        """To the next piece that is in the game and need not miss its turn."""
        turn = self.turn
        playing = [piece for piece in range(len(turn.cast)) if piece not in turn.out]
        if not playing:
            self.change(phase="lost")
            return
        piece, missing = turn.piece, list(turn.missing)
        while (piece := next((later for later in playing if later > piece), playing[0])) in missing:
            missing.remove(piece)
        self.change(
            phase="roll", piece=piece, dice=(), points=0, search=None, way=(), tries=0, missing=tuple(missing)
        )
