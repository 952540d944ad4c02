"""Links between seats in one process."""

import json
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from engine.state.shared import Message

Receiver = Callable[[int, Message], None]


class MemoryHub:
    """Joins seats as a network would: through JSON text and one queue.

    With `delayed`, messages wait for `deliver`; otherwise they arrive as soon as no other is being handled.
    """

    def __init__(self, seats: int = 1, delayed: bool = False) -> None:
        self.links = tuple(MemoryLink(self, index, seats) for index in range(seats))
        self._delayed = delayed
        self._receivers: dict[str, list[Receiver]] = {}
        self._queue: deque[tuple[Receiver, int, str]] = deque()
        self._delivering = False

    def listen(self, channel: str, receive: Receiver) -> None:
        self._receivers.setdefault(channel, []).append(receive)

    def post(self, sender: int, channel: str, message: Message) -> None:
        text = json.dumps(message)
        self._queue.extend((receive, sender, text) for receive in self._receivers.get(channel, ()))
        if not self._delayed:
            self.deliver()

    def deliver(self) -> None:
        """Hands over all that waits, and whatever is sent meanwhile."""
        if self._delivering:
            return
        self._delivering = True
        try:
            while self._queue:
                receive, sender, text = self._queue.popleft()
                receive(sender, json.loads(text))
        finally:
            self._delivering = False


@dataclass(eq=False)
class MemoryLink:
    hub: MemoryHub
    index: int
    seats: int

    def listen(self, channel: str, receive: Receiver) -> None:
        self.hub.listen(channel, receive)

    def send(self, channel: str, message: Message) -> None:
        self.hub.post(self.index, channel, message)
