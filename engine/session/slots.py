"""Keeps a game's list of saved games up to date. Another window or tab may write to a slot at any time."""

import zlib
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.model.project import Project
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import EMPTY_SLOT, GameState
from engine.state.transaction import Transaction
from engine.state.voice import Voice
from engine.storage.errors import FileError
from engine.storage.save_stores import SLOTS, SaveStore
from engine.storage.states import load_state

_SHOWING_SLOTS = ("title", "save", "load", "overwrite")
_LOOK_EVERY = TICKS_PER_SECOND // 2
_UNREADABLE = -1  # in place of a checksum


class _Summary(NamedTuple):
    map_id: str
    level: int | None
    minutes: int


def read_slot(saves: SaveStore, slot: int) -> tuple[bytes | None, int]:
    """Its content, or None if it is empty or cannot be read, and a checksum that changes when it does."""
    try:
        content = saves.read(slot)
    except FileError:
        return None, _UNREADABLE
    return content, EMPTY_SLOT if content is None else zlib.crc32(content) + 1


def with_slots(project: Project, state: GameState, saves: SaveStore) -> GameState:
    """With the slots as they are now. It is the same object if none has changed."""
    voice, found = Voice(Transaction(project, state), 0), [read_slot(saves, slot) for slot in range(SLOTS)]
    lines = tuple(_line(project, voice, *slot) for slot in found)
    checksums = tuple(checksum for _, checksum in found)
    if (lines, checksums) == (state.slots, state.slot_checksums):
        return state
    return replace(state, slots=lines, slot_checksums=checksums)


def slots_are_due(before: GameState, state: GameState) -> bool:
    """Whether a menu that shows them has opened between these two states, or has been open for a while."""
    for was, seat in zip(before.seats, state.seats, strict=False):
        name = seat.top_menu
        if name in _SHOWING_SLOTS and (name != was.top_menu or state.tick % _LOOK_EVERY == 0):
            return True
    return False


def _line(project: Project, voice: Voice, content: bytes | None, checksum: int) -> str | None:
    if checksum == EMPTY_SLOT:
        return ""
    if not content or (summary := _summary(content)) is None:
        return None
    words = [voice.name(project.maps[summary.map_id])] if summary.map_id in project.maps else []
    if summary.level is not None:
        words.append(f"{voice.term('level')} {summary.level}")
    return f"{', '.join(words)}\t{summary.minutes // 60}:{summary.minutes % 60:02}"


@lru_cache(2 * SLOTS)
def _summary(content: bytes) -> _Summary | None:
    try:
        saved = load_state(content)
    except FileError:
        return None
    party, minutes = saved.party(), (saved.tick - saved.began) // TICKS_PER_SECOND // 60
    return _Summary(party.map_id, party.members[0].level if party.members else None, minutes)
