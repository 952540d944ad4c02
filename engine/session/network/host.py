"""The primary's end: lets guests in, passes on their keys, and drops whoever misbehaves."""

import json
import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass

from engine.model.limits import MAX_SEATS
from engine.session.game_session import GameSession, Move, keys_channel
from engine.session.network import protocol
from engine.session.network.guest_game import GuestGame
from engine.session.runs import Run
from engine.session.snapshots import Snapshot
from engine.state.shared import Link, Message

_MESSAGES_A_SECOND, _BURST = 120, 600
_TIME_TO_GREET = 5.0
_MOST_JOINING = 16


@dataclass
class _Client:
    gone_by: float  # unless it is heard from
    counted_at: float
    address: str
    allowance: float = _BURST
    seat: int | None = None


class _HostSession(GameSession):
    """Its guests get a stripped game in place of the project."""

    def __init__(self, run: Run, link: Link) -> None:
        super().__init__(run, link)
        self.present = {0}
        self._guest_game = GuestGame()

    def share(self) -> None:
        project, state = self._shared
        if project is not self.project or state is not self.state:
            self._send(self._guest_game.changes(self.project, self.state) if len(self.present) > 1 else None)

    def welcome(self, seat: int) -> Snapshot:
        """Seats a guest, and returns all that it needs."""
        self.share()  # the others first, since what follows builds on what this one is given
        if len(self.present) == 1:
            self._guest_game.forget()
        self.present.add(seat)
        return self._guest_game.whole(self.project, self.state)

    def _send(self, move: Move | None) -> None:
        if isinstance(move, tuple) and any(keys.marks.meet for keys in move):
            self.share()  # a playtest has called up a troop, which the guests may lack
        else:
            super()._send(move)


class Host:
    """Each method takes the time in seconds, and none raises over anything that a guest does."""

    def __init__(self, run: Run, tell: Callable[[str], object] = lambda _: None) -> None:
        self.code, self._tell = protocol.new_code(), tell
        self._clients: dict[protocol.Connection, _Client] = {}
        self._tickets: dict[int, str] = {}
        self._last_in_seat: dict[int, _Client] = {}
        self._beat_at = 0.0
        self._link = protocol.RelayLink(0, MAX_SEATS, self._broadcast)
        self.session = _HostSession(run, self._link)

    def opened(self, line: protocol.Connection, now: float, address: str = "") -> None:
        """`address` tells the caller's computer from others."""
        waiting = [each for each, client in self._clients.items() if client.seat is None]
        if len(waiting) >= _MOST_JOINING:
            self._drop(waiting[0], "too many are joining at once")
        self._clients[line] = _Client(now + _TIME_TO_GREET, now, address)

    def received(self, line: protocol.Connection, text: str, now: float) -> None:
        """Whoever sends too much, or anything but their own keys, is dropped."""
        if (client := self._clients.get(line)) is None:
            return
        client.allowance = min(_BURST, client.allowance + (now - client.counted_at) * _MESSAGES_A_SECOND) - 1
        client.counted_at = now
        if client.allowance < 0 or len(text) > protocol.LARGEST_FROM_A_GUEST:
            self._drop(line, "it sent too much")
            return
        try:
            message = protocol.parsed(text)
            if client.seat is None:
                self._admit(line, client, message, now)
            else:
                client.gone_by = now + protocol.SILENCE
                self._take(client.seat, message)
        except (ValueError, LookupError, TypeError, AttributeError):
            self._drop(line, "it sent something that is not its own keys")

    def closed(self, line: protocol.Connection) -> None:
        client = self._clients.pop(line, None)
        if client and client.seat:
            self.session.let_go(client.seat)
            self._tell(f"Player {client.seat + 1} has left, and can join again.")

    def look_after(self, now: float) -> None:
        """Call it a few times a second, also while the game stands still."""
        for line, client in list(self._clients.items()):
            if now > client.gone_by:
                self._drop(line, "it stopped answering", for_good=False)
        if now >= self._beat_at:
            self._beat_at = now + protocol.HEARTBEAT
            self._to_guests("{}")

    def end(self) -> None:
        self._tell = lambda _: None
        for line in list(self._clients):
            self._drop(line, "the host has ended the game")

    def _drop(self, line: protocol.Connection, cause: str, for_good: bool = True) -> None:
        self.closed(line)
        line.send(json.dumps({"dropped": cause, "for_good": for_good}))
        line.close()

    def _admit(self, line: protocol.Connection, client: _Client, hello: Message, now: float) -> None:
        if not protocol.is_code(hello.get("code"), self.code):
            self._drop(line, "the join code is wrong")
            return
        if hello.get("version") != protocol.version():
            self._drop(line, "the host has another version of Tilewright, or other plug-ins")
            return
        # Its last connection may not yet be known to be dead.
        own = next((seat for seat, ticket in self._tickets.items() if ticket == hello.get("ticket")), None)
        for other, each in list(self._clients.items()):
            if own and each.seat == own:
                self._drop(other, "it has joined again")
        seat = own or self._empty_seat(client.address, now)
        if seat is None:
            self._drop(line, f"the game is full, with {MAX_SEATS} players")
            return
        game = asdict(self.session.welcome(seat))
        client.seat, client.gone_by = seat, now + protocol.TIME_TO_LOAD
        self._tickets[seat], self._last_in_seat[seat] = secrets.token_hex(8), client
        line.send(json.dumps({"seat": seat, "ticket": self._tickets[seat], "game": game}))
        self._tell(f"Player {seat + 1} has joined.")

    def _empty_seat(self, address: str, now: float) -> int | None:
        """One that this computer had before, or else one whose player is not still trying to come back."""

        def rank(seat: int) -> int:
            last = self._last_in_seat.get(seat)
            if last and last.address == address:
                return 0
            return 2 if last and now < last.counted_at + protocol.SILENCE + protocol.TRIES_FOR else 1

        return min((n for n in range(MAX_SEATS) if n not in self.session.present), key=rank, default=None)

    def _take(self, seat: int, message: Message) -> None:
        if message:
            if message["channel"] != keys_channel(seat) or message["message"]["token"] != seat:
                raise ValueError("it is not its own")
            keys = {"token": seat, "fields": message["message"]["fields"]}
            self._link.arrived(seat, keys_channel(seat), keys)

    def _broadcast(self, channel: str, message: Message) -> None:
        if channel != keys_channel(0):
            self._to_guests(json.dumps({"channel": channel, "message": message}))

    def _to_guests(self, text: str) -> None:
        for line, client in list(self._clients.items()):
            if client.seat:
                line.send(text)
