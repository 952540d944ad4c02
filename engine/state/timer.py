"""The game's one countdown."""

from dataclasses import dataclass
from typing import Literal

from engine.state.entities import TICKS_PER_SECOND
from engine.state.threads import Origin

InBattle = Literal["goes_on", "stands_still", "ends_the_battle"]


@dataclass(frozen=True, slots=True)
class Timer:
    """It is kept as the tick at which it ends, so a running timer changes no state."""

    ends_at: int
    origin: Origin  # of the script that started it, which its event has too
    seat: int = 0  # the same
    event: str | None = None  # the shared event that is yet to run when the time is up
    shown: bool = True
    in_battle: InBattle = "goes_on"
    paused_at: int | None = None
    ran_out: bool = False

    @property
    def is_running(self) -> bool:
        return self.paused_at is None and not self.ran_out

    def ticks_left(self, tick: int) -> int:
        return max(0, self.ends_at - (tick if self.paused_at is None else self.paused_at))

    def seconds_left(self, tick: int) -> int:
        """Rounded up, so that it is 0 only once the time is over."""
        return -(-self.ticks_left(tick) // TICKS_PER_SECOND)
