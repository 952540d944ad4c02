"""Keeps a game's list of slots up to date, since another window or tab may write to one."""

import time
import zlib
from dataclasses import replace
from functools import lru_cache

from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState
from engine.state.slots import EMPTY_SLOT, SLOT_LISTS, Slot, listed_numbers
from engine.storage.errors import FileError
from engine.storage.save_stores import SaveStore
from engine.storage.states import dump_state, load_state

_SHOWING_SLOTS = ("title", "overwrite", "confirm_delete", *SLOT_LISTS)
_LOOK_EVERY = TICKS_PER_SECOND // 2
_A_DAY = 24 * 60 * 60 * 1000
_UNREADABLE = -1  # in place of a checksum


def read_slot(saves: SaveStore, number: int) -> tuple[bytes | None, int]:
    """Its content, or None if it is empty or cannot be read, and a checksum that changes when it does."""
    try:
        content = saves.read(number)
    except FileError:
        return None, _UNREADABLE
    return content, EMPTY_SLOT if content is None else zlib.crc32(content) + 1


def slots_are_due(before: GameState, state: GameState) -> bool:
    """Whether a menu that shows them has opened, has had its cursor moved, or has been open for a while."""
    for was, seat in zip(before.seats, state.seats, strict=False):
        name = seat.top_menu
        if name in SLOT_LISTS and seat.menus != was.menus:
            return True
        if name in _SHOWING_SLOTS and (name != was.top_menu or state.tick % _LOOK_EVERY == 0):
            return True
    return False


def with_slots(state: GameState, saves: SaveStore) -> GameState:
    """As they are now. It is the same object if none has changed. Only those that have are parsed."""
    known, slots = {(slot.number, slot.checksum): slot for slot in state.slots}, []
    for number in saves.taken():
        content, checksum = read_slot(saves, number)
        if checksum != EMPTY_SLOT:
            slots.append(known.get((number, checksum)) or _described(saves, number, content, checksum))
    chosen = _under_the_cursor(state, tuple(slots))
    for at, slot in enumerate(slots):
        if slot.number == chosen and slot.map_id is not None and not slot.picture:
            slots[at] = replace(slot, picture=_picture_of(read_slot(saves, slot.number)[0]))
        elif slot.number != chosen and slot.picture:
            slots[at] = replace(slot, picture="")
    return state if tuple(slots) == state.slots else replace(state, slots=tuple(slots))


def _under_the_cursor(state: GameState, slots: tuple[Slot, ...]) -> int | None:
    seat = state.seats[0]
    if seat.top_menu not in SLOT_LISTS:
        return None
    rows, cursor = listed_numbers(slots, seat.menus[-1].name), seat.menus[-1].cursor
    return rows[cursor] if 0 <= cursor < len(rows) else None


@lru_cache(8)
def parsed(content: bytes | None) -> GameState | None:
    """None unless it is a saved game."""
    try:
        return load_state(content) if content else None
    except FileError:
        return None


def _picture_of(content: bytes | None) -> str:
    saved = parsed(content)
    return dump_state(saved).decode() if saved else ""


def _described(saves: SaveStore, number: int, content: bytes | None, checksum: int) -> Slot:
    saved = parsed(content)
    if saved is None:
        return Slot(number, checksum)
    party, minutes = saved.party(), (saved.tick - saved.began) // TICKS_PER_SECOND // 60
    level = party.members[0].level if party.members else None
    saved_at = saved.saved_at or saves.written_at(number)
    if saved_at > saves.now() + _A_DAY:  # by a wrong clock; it would be the newest for ever
        saved_at = 0
    return Slot(number, checksum, party.map_id, level, minutes, saved_at, _date(saved_at))


def _date(milliseconds: int) -> str:
    """In figures, which read the same in any language."""
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(milliseconds // 1000)) if milliseconds else ""
    except (OverflowError, OSError, ValueError):
        return ""
