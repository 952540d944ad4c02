"""Does what the save and load menus ask for, and keeps their list of slots up to date."""

import zlib
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.model.project import Project
from engine.rules.entities.population import CannotStartError, with_new_party
from engine.rules.modes import mode_of
from engine.rules.reconcile import reconciled
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import EMPTY_SLOT, GameState, Request, with_options_of
from engine.state.screens import Menu
from engine.state.transaction import Transaction
from engine.state.voice import Voice
from engine.storage.errors import FileError
from engine.storage.save_stores import SLOTS, SaveStore
from engine.storage.states import dump_state, load_state

# Never saved, and kept on loading:
_OF_THE_SESSION = ("slots", "slot_checksums", "language_chosen", "playtest", "policy", "loaded_dice")
_SHOWING_SLOTS = ("title", "save", "load", "overwrite")
_LOOK_EVERY = TICKS_PER_SECOND // 2
_UNREADABLE = -1  # in place of a checksum


def served(
    project: Project, before: GameState, state: GameState, saves: SaveStore
) -> tuple[GameState, list[int]]:
    """`state`, which follows `before` by a tick, with every request done and the slots on show up to date.

    It is the same object if there was nothing to do. Also returns the seats that have asked to quit.
    """
    asked = [(number, seat.request) for number, seat in enumerate(state.seats) if seat.request]
    for number, request in asked:
        state = _serve(project, state, number, request, saves)
    if _slots_are_due(before, state):
        state = with_slots(project, state, saves)
    return state, [number for number, request in asked if request.action == "quit"]


def _serve(project: Project, state: GameState, seat: int, request: Request, saves: SaveStore) -> GameState:
    """A failure is told in the menu, and leaves both the game and the slot as they were."""
    transaction = Transaction(project, state)
    transaction.seats.change(seat, request=None)
    if request.action == "quit":
        return transaction.commit()
    if request.action == "restart":
        return with_new_party(project, transaction.commit(), seat)  # a guest's defeat ends no one else's game
    voice, menus, name = Voice(transaction, seat), state.seats[seat].menus, f"slot {request.slot + 1}"
    try:
        if seat:
            raise FileError(name, "only the host can use it")
        if request.action == "save":
            menus = _saved(transaction.commit(), request, saves, voice)
        elif (content := saves.read(request.slot)) is not None:
            return _loaded(project, load_state(content, name), state)
    except (FileError, CannotStartError) as error:
        menus = _noted(menus, voice.term(f"{request.action}_failed", cause=error))
    transaction.seats.change(seat, menus=menus)
    return with_slots(project, transaction.commit(), saves)


def _saved(state: GameState, request: Request, saves: SaveStore, voice: Voice) -> tuple[Menu, ...]:
    """Saves over nothing but what the player has agreed to. Returns the host's menus, which tell or ask."""
    content, menus = dump_state(_as_saved(state)), state.seats[0].menus
    with saves.locked():
        found = _read_slot(saves, request.slot)[1]
        if found not in (request.replaces, EMPTY_SLOT):
            return (*menus, Menu("overwrite", numbers=(request.slot, found)))
        saves.write(request.slot, content)
    return _noted(menus, voice.term("saved"))


def _loaded(project: Project, saved: GameState, running: GameState) -> GameState:
    """In the language that the player has chosen, or else in the one that it was saved in."""
    language = running.language if running.language_chosen else saved.language
    return reconciled(project, _in_the_session(replace(saved, language=language), running))


def _noted(menus: tuple[Menu, ...], note: str) -> tuple[Menu, ...]:
    return (*menus[:-1], replace(menus[-1], note=note)) if menus else ()


def _as_saved(state: GameState) -> GameState:
    """As it will be once the menus have closed, without what is the session's or only a cache."""
    seats = []
    for seat in state.seats:
        menus = () if seat.away and not seat.battle else seat.menus
        stage = replace(seat.stage, cues=())
        seats.append(replace(seat, menus=menus, stage=stage, held=None, held_since=None))
    return _in_the_session(replace(mode_of(state).without_caches(state), seats=tuple(seats)), GameState())


def _in_the_session(game: GameState, running: GameState) -> GameState:
    game = with_options_of(running, game)
    return replace(game, faults=(), **{name: getattr(running, name) for name in _OF_THE_SESSION})


class _Summary(NamedTuple):
    map_id: str
    level: int | None
    minutes: int


def _read_slot(saves: SaveStore, slot: int) -> tuple[bytes | None, int]:
    """Its content, or None if it is empty or cannot be read, and a checksum that changes when it does."""
    try:
        content = saves.read(slot)
    except FileError:
        return None, _UNREADABLE
    return content, EMPTY_SLOT if content is None else zlib.crc32(content) + 1


def with_slots(project: Project, state: GameState, saves: SaveStore) -> GameState:
    """As they are now, since another window or tab may write to one. The same object if none has changed."""
    voice, found = Voice(Transaction(project, state), 0), [_read_slot(saves, slot) for slot in range(SLOTS)]
    lines = tuple(_line(project, voice, *slot) for slot in found)
    checksums = tuple(checksum for _, checksum in found)
    if (lines, checksums) == (state.slots, state.slot_checksums):
        return state
    return replace(state, slots=lines, slot_checksums=checksums)


def _slots_are_due(before: GameState, state: GameState) -> bool:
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
