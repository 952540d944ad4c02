"""Tells whether a seat is still at the title, where an entry may be running its event."""

from engine.state.game import Seat

UNMOVED = -1  # a cursor, until it is moved: it is wherever the listing wants it, or on no entry
# The owners of such an event's threads. No id begins with "@".
OVER_THE_TITLE, ON_THE_MAP = "@title", "@title-on-the-map"


def is_at_the_title(seat: Seat) -> bool:
    """No game has begun, and nothing that happens will be kept."""
    return shows_the_title(seat) or (bool(seat.threads) and seat.threads[0].origin.owner == ON_THE_MAP)


def shows_the_title(seat: Seat) -> bool:
    """Its picture, in place of the map."""
    return seat.first_menu == "title" or (
        bool(seat.threads) and seat.threads[0].origin.owner == OVER_THE_TITLE
    )
