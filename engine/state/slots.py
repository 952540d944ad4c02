"""What a game knows of its saved games. The session keeps this up to date, since a step touches no file."""

from dataclasses import dataclass

MAX_PLAYER_SLOTS = 999  # they are numbered from 0
# The game's own slots. There are several of each kind, so that a new game spares an older one's.
AUTOSAVES = (-1, -2, -3)
LEFT_OFF = (-4, -5, -6)  # as the game stood when its window was closed
SLOT_LISTS = ("save", "load", "export_save", "delete_save")  # the menus that list slots
EMPTY_SLOT = 0  # the checksum of a slot with no saved game
_LEAST_LISTED = 8


@dataclass(frozen=True, slots=True)
class Slot:
    """One that is not empty."""

    number: int
    checksum: int
    map_id: str | None = None  # None if it cannot be read
    level: int | None = None
    minutes: int = 0
    saved_at: int = 0  # milliseconds since 1970, or 0 if that is not known
    date: str = ""  # the same, by the player's clock
    picture: str = ""  # the saved game itself, while a menu's cursor is on it


def listed_numbers(slots: tuple[Slot, ...], menu: str) -> list[int]:
    """Row by row, for one of `SLOT_LISTS`. After the last of the player's slots comes an empty one."""
    after_the_last = max((slot.number + 2 for slot in slots), default=0)
    own = range(min(MAX_PLAYER_SLOTS, max(_LEAST_LISTED, after_the_last)))
    if menu == "save":
        return list(own)
    automatic = sorted((slot for slot in slots if slot.number < 0), key=lambda slot: -slot.saved_at)
    return [*(slot.number for slot in automatic), *own]


def newest_row(slots: tuple[Slot, ...], menu: str) -> int:
    """Where that menu's cursor starts."""
    rows = {number: row for row, number in enumerate(listed_numbers(slots, menu))}
    readable = [slot for slot in slots if slot.number in rows and slot.map_id is not None]
    return rows[max(readable, key=lambda slot: slot.saved_at).number] if readable else 0
