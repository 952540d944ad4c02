"""A guest's end. It needs no copy of the project, since the host sends that."""

import json
from collections.abc import Callable

from engine.model.limits import MAX_SEATS
from engine.session.game_session import GameSession
from engine.session.network import protocol
from engine.session.runs import PlainRun
from engine.session.snapshots import Snapshot
from engine.state.shared import Message, TokenError
from engine.storage.errors import FileError
from engine.storage.save_stores import MemorySaveStore


class Guest:
    """Each method takes the time in seconds. `joined` is called with a new session at every joining."""

    def __init__(self, code: str, joined: Callable[[GameSession], object]) -> None:
        self._code, self._joined = code, joined
        self._line: protocol.Connection | None = None
        self._link: protocol.RelayLink | None = None
        self._ticket: object = None
        self._gone_by = self._beat_at = 0.0
        self.refusal: str | None = None  # why there is no use in trying again

    def opened(self, line: protocol.Connection, now: float) -> None:
        """Greets the host, with the ticket of its last seat if it had one."""
        self._line, self._link, self._gone_by = line, None, now + protocol.TIME_TO_LOAD
        line.send(json.dumps({"code": self._code, "version": protocol.version(), "ticket": self._ticket}))

    def closed(self) -> None:
        self._line = self._link = None

    def received(self, text: str, now: float) -> None:
        """What makes no sense ends the connection, with a `refusal`."""
        self._gone_by = now + protocol.SILENCE
        try:
            message = protocol.parsed(text)
            if "dropped" in message:
                self._leave(str(message["dropped"])[:200] if message["for_good"] else None)
            elif "seat" in message:
                self._sit_down(message)
            elif message and self._link:
                self._link.arrived(0, message["channel"], message["message"])
        except FileError as error:
            self._leave(str(error))
        except (ValueError, LookupError, TypeError, AttributeError, TokenError):
            self._leave("the host sent something that makes no sense")

    def look_after(self, now: float) -> None:
        """Call it a few times a second."""
        if self._line and now > self._gone_by:
            self._leave(None)
        elif self._line and self._link and now >= self._beat_at:
            self._beat_at = now + protocol.HEARTBEAT
            self._line.send("{}")

    def _leave(self, refusal: str | None) -> None:
        self.refusal, line = refusal, self._line
        self.closed()
        if line:
            line.close()

    def _sit_down(self, welcome: Message) -> None:
        project, state = Snapshot(**welcome["game"]).applied_to(None)
        parties = map(state.party, range(len(state.seats)))
        if welcome["seat"] not in range(1, MAX_SEATS) or any(p.map_id not in project.maps for p in parties):
            raise ValueError("there is nowhere to sit")
        run = PlainRun(project, state, MemorySaveStore())
        run.state = state  # with the host's saved games, since the two must be just alike
        self._ticket = welcome["ticket"]
        self._link = protocol.RelayLink(welcome["seat"], MAX_SEATS, self._to_host)
        self._joined(GameSession(run, self._link))

    def _to_host(self, channel: str, message: Message) -> None:
        if self._line and self._link:
            self._line.send(json.dumps({"channel": channel, "message": message}))
