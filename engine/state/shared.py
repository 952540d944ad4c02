"""State that several holders keep alike: logic and screen, or the players of a networked game."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache
from typing import Any, Protocol, TypeVar

from pydantic import TypeAdapter

from engine.model.deep_dumps import dumped_whole

T = TypeVar("T")

Message = dict[str, Any]


class Link(Protocol):
    """One seat's connection to all seats, itself included.

    Messages are JSON values. Every seat receives a channel's messages in the same order, and never while
    it is still handling an earlier one.
    """

    @property
    def index(self) -> int: ...

    @property
    def seats(self) -> int: ...

    def listen(self, channel: str, receive: Callable[[int, Message], None]) -> None: ...

    def send(self, channel: str, message: Message) -> None: ...


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


class Wire:
    """What `Shared.exchange` passes its fields through, in either direction."""

    def __init__(self, received: Message | None = None) -> None:
        self._packing = received is None
        self.fields: Message = received or {}

    def __call__(self, name: str, value: T, kind: Any) -> T:
        if self._packing:
            self.fields[name] = dumped_whole(_adapter(kind).dump_python, value, mode="json")
            return value
        unpacked: T = _adapter(kind).validate_python(self.fields[name])
        return unpacked


class TokenError(RuntimeError):
    """A holder wrote while another had the token."""


class Shared(ABC):
    """One holder's copy. Change its fields and call `update`; every holder then gets `was_updated`."""

    def __init__(self, link: Link, channel: str, token: int = 0) -> None:
        self._link = link
        self._channel = channel
        self._token = token  # as of the last message received
        self._given_away = False  # sent on, and not yet seen to arrive
        link.listen(channel, self._receive)

    @abstractmethod
    def exchange(self, wire: Wire) -> None:
        """Declare each field once, as `self.turn = wire("turn", self.turn, int)`."""

    @abstractmethod
    def was_updated(self) -> None:
        """Called on every holder, the writer too, once for each update and never from within itself."""

    @property
    def index(self) -> int:
        return self._link.index

    @property
    def networked(self) -> bool:
        return self._link.seats > 1

    @property
    def primary(self) -> bool:
        return self.index == 0

    @property
    def has_token(self) -> bool:
        return self._token == self.index and not self._given_away

    def update(self, pass_token_to: int | None = None) -> None:
        """Sends the fields to every holder. Raises TokenError without the token."""
        if not self.has_token:
            raise TokenError(f"seat {self.index} wrote “{self._channel}” without holding the token")
        token = self.index if pass_token_to is None else pass_token_to
        if not 0 <= token < self._link.seats:
            raise TokenError(f"there is no seat {token} to pass the token to")
        wire = Wire()
        self.exchange(wire)
        self._given_away = token != self.index
        self._link.send(self._channel, {"token": token, "fields": wire.fields})

    def _receive(self, sender: int, message: Message) -> None:
        if sender != self._token:
            raise TokenError(f"seat {sender} wrote “{self._channel}” while seat {self._token} held the token")
        self._token = message["token"]
        if self._token != self.index:
            self._given_away = False
        # The writer's own copy may already be newer than its echo.
        if sender != self.index:
            self.exchange(Wire(message["fields"]))
        self.was_updated()
