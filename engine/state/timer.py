"""The game's one countdown."""

from dataclasses import dataclass

from engine.state.entities import TICKS_PER_SECOND


@dataclass(frozen=True, slots=True)
class Timer:
    """It is kept as the tick at which it ends, so a running timer changes no state."""

    ends_at: int
    paused_at: int | None = None
    shown: bool = True
    event: str | None = None  # the shared event that runs when it has run out
    seat: int = 0  # whose script started it, and who runs that event
    in_battle: bool = True  # it goes on counting there

    def ticks_left(self, tick: int) -> int:
        return max(0, self.ends_at - (tick if self.paused_at is None else self.paused_at))

    def seconds_left(self, tick: int) -> int:
        """Rounded up, so that it is 0 only once the time is over."""
        return -(-self.ticks_left(tick) // TICKS_PER_SECOND)
