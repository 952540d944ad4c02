"""Short messages that show over the map for a moment, one after another, and hold nobody up."""

from dataclasses import dataclass

NOTICE_TICKS = 210
_MOST_WAITING = 8


@dataclass(frozen=True, slots=True)
class Notice:
    about: str  # a later notice about the same thing takes its place
    heading: str
    text: str
    shown_at: int


def with_notice(
    notices: tuple[Notice, ...], tick: int, about: str, heading: str, text: str
) -> tuple[Notice, ...]:
    """The new one shows once those about other things have had their time."""
    kept = [each for each in notices if each.about != about and each.shown_at + NOTICE_TICKS > tick]
    kept = kept[:_MOST_WAITING]
    shown_at = kept[-1].shown_at + NOTICE_TICKS if kept else tick
    return (*kept, Notice(about, heading, text, shown_at))


def notice_at(notices: tuple[Notice, ...], tick: int) -> Notice | None:
    """The one that shows at this tick."""
    return next((each for each in notices if 0 <= tick - each.shown_at < NOTICE_TICKS), None)
