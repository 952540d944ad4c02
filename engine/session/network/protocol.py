"""What a host and a guest say to each other. Each message is one JSON object."""

import json
import re
import secrets
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from engine.model.actors import Intelligence
from engine.model.scripts import Command, Condition
from engine.rules.entities import dispatch, movement
from engine.session.links import MemoryHub, MemoryLink
from engine.state.shared import Message
from engine.storage.migrations import current_format

# It changes whenever the same inputs would step to another state, or a message changes.
PROTOCOL = 1
LOOPBACK, PORT = "127.0.0.1", 47474
LARGEST_FROM_A_GUEST = 2048
HEARTBEAT, SILENCE = 1.0, 10.0  # seconds
TRIES_FOR = 30.0  # how long a guest tries again after it has lost the connection
TIME_TO_LOAD = 60.0  # of silence, while a guest takes in the project
_INVITATION = re.compile(r"([\w -]+?)(?:@(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+))(?::(\d{1,5}))?)?")
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


class Connection(Protocol):
    """One end of a connection. Neither method raises."""

    def send(self, text: str) -> None: ...

    def close(self) -> None:
        """What was sent still goes out, if the other end is reading."""


class Invitation(NamedTuple):
    """All that a guest needs."""

    host: str
    port: int
    code: str

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.code}@{host}:{self.port}"

    @staticmethod
    def read(text: str) -> "Invitation":
        """CODE@HOST:PORT, of which the code alone means this computer. Raises ValueError."""
        found = _INVITATION.fullmatch(text.strip())
        if not found or not 0 < int(found[4] or PORT) < 1 << 16:
            form = "it should read CODE@HOST:PORT, as the host shows it"
            raise ValueError(f"“{text[:60]}” is no invitation; {form}")
        return Invitation(found[2] or found[3] or LOOPBACK, int(found[4] or PORT), found[1])


def new_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(2))


def is_code(given: object, code: str) -> bool:
    """However it is spaced or capitalised."""
    plain = (re.sub(r"[\s-]", "", each).upper().encode(errors="replace") for each in (str(given), code))
    return secrets.compare_digest(*plain)


def version() -> str:
    """Both ends step the game, so they need the same rules, those of plug-ins too."""
    kinds = [sorted(family.kinds()) for family in (Command, Condition, Intelligence)]
    kinds.append(sorted(movement.MOVE_RULES) + dispatch.behaviours_on_offer())
    return f"{PROTOCOL}.{current_format()}.{zlib.crc32(json.dumps(kinds).encode()):08x}"


def parsed(text: str) -> dict[str, Any]:
    """Raises ValueError."""
    try:
        message = json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(message, dict):
        raise ValueError("it is no JSON object")
    return message


class RelayLink(MemoryLink):
    """A link whose messages are handled here, one at a time, and also passed to `outward`."""

    def __init__(self, index: int, seats: int, outward: Callable[[str, Message], None]) -> None:
        super().__init__(MemoryHub(), index, seats)
        self._outward = outward

    def send(self, channel: str, message: Message) -> None:
        self._outward(channel, message)
        super().send(channel, message)

    def arrived(self, sender: int, channel: str, message: Message) -> None:
        """For a message from outside, which is not passed outward again."""
        self.hub.post(sender, channel, message)
