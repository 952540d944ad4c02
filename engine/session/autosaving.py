"""Saves a game unasked: at moments that suit, and when the player leaves. It never uses a player's slot."""

from contextlib import suppress

from engine.model.project import Project
from engine.session.saved_games import as_saved, may_save
from engine.session.slot_list import parsed, read_slot
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState
from engine.state.notices import with_notice
from engine.state.screens import END_SCREENS
from engine.state.slots import AUTOSAVES, EMPTY_SLOT, LEFT_OFF
from engine.state.title import is_at_the_title
from engine.state.transaction import Transaction
from engine.state.voice import Voice
from engine.storage.errors import FileError
from engine.storage.save_stores import SaveStore

_EVERY = 5 * 60 * TICKS_PER_SECOND
_SIGN_TICKS = 3 * TICKS_PER_SECOND // 2
_REST = TICKS_PER_SECOND  # between two autosaves, whatever scripts ask for


class Autosaver:
    """What it keeps is no part of the game, which plays the same without it."""

    def __init__(self, saves: SaveStore) -> None:
        self._saves = saves
        self._next_tick = -1
        self._began_at = self._saved_at = self._rests_until = 0  # ticks
        self._sign_until = 0  # a tick
        self._written: dict[int, bytes] = {}  # by slot, since this game was loaded or begun
        self._is_due = self._is_ordered = self._has_failed = False
        self._left: GameState | None = None  # a hidden tab that is closed later must not become the newest
        self._to_take_back: int | None = None  # the slot that `leave` wrote, where saving is not allowed

    @property
    def has_just_saved(self) -> bool:
        """For as long as the screen should say so."""
        return 0 <= self._next_tick < self._sign_until

    def follow(self, project: Project, before: GameState, state: GameState) -> GameState:
        """Call it after each step. Returns `state`, with a notice if saving has begun to fail."""
        self._left = None
        if self._to_take_back is not None:  # the player is back, so the game was not left after all
            self._take_back(self._to_take_back)
            self._to_take_back = None
        if before.tick != self._next_tick or state.seed != before.seed or state.began != before.began:
            # Another game has been loaded or begun.
            self._began_at, self._saved_at, self._rests_until = before.tick, state.tick, 0
            self._written, self._sign_until = {}, 0
            self._is_due = self._is_ordered = False
        self._next_tick = state.tick
        for seat in state.seats:
            if seat.request and seat.request.action == "autosave":
                self._is_ordered = True
        if project.settings.autosave and not self._is_due:
            self._is_due = state.tick - self._saved_at >= _EVERY or _has_progressed(project, before, state)
        wanted = self._is_ordered or (self._is_due and _is_at_rest(state) and may_save(project, state))
        if wanted and state.tick >= self._rests_until and _is_in_play(state):
            return self._autosave(project, state)
        return state

    def leave(self, project: Project, state: GameState) -> None:
        """Keeps the game just as it stands, be it in a battle or a dialogue. Raises FileError."""
        if _is_in_play(state) and state is not self._left:
            slot = self._write(project, state, LEFT_OFF)
            self._to_take_back = None if may_save(project, state) else slot
            self._left = state

    def _take_back(self, slot: int) -> None:
        """Unless another window has since been left in that slot."""
        with suppress(FileError), self._saves.locked():
            if self._saves.read(slot) == self._written.get(slot):
                self._saves.remove(slot)

    def _autosave(self, project: Project, state: GameState) -> GameState:
        self._is_due = self._is_ordered = False
        self._saved_at, self._rests_until = state.tick, state.tick + _REST
        try:
            self._write(project, state, AUTOSAVES)
        except FileError as error:
            told, self._has_failed = self._has_failed, True
            return state if told else _with_failure(project, state, error)
        self._has_failed, self._sign_until = False, state.tick + _SIGN_TICKS
        return state

    def _write(self, project: Project, state: GameState, slots: tuple[int, ...]) -> int:
        content = as_saved(project, state, self._saves.now())
        with self._saves.locked():
            furthest = max(slots, key=self._ticks_played)
            slot = min(slots, key=lambda number: self._worth(number, state, number == furthest))
            self._saves.write(slot, content)
        self._written[slot] = content
        return slot

    def _ticks_played(self, slot: int) -> int:
        """0 for a game that has hardly begun."""
        saved = parsed(read_slot(self._saves, slot)[0])
        return saved.tick - saved.began if saved and saved.tick - saved.began >= _EVERY else 0

    def _worth(self, slot: int, state: GameState, is_furthest: bool) -> tuple[int, int]:
        """Least for an earlier moment of this very game, then for an empty slot, and then for the oldest.

        A later moment of the same playthrough, such as another window has saved, counts as another game.
        The game that has come furthest is worth most, so that a few short new ones do not push it out.
        """
        content, checksum = read_slot(self._saves, slot)
        if content and content == self._written.get(slot):
            return 0, 0
        saved = parsed(content)
        if saved and saved.seed == state.seed and saved.tick <= self._began_at:
            return 1, 0
        if is_furthest and self._ticks_played(slot):
            return 4, 0
        return (2, 0) if checksum == EMPTY_SLOT else (3, saved.saved_at if saved else 0)


def _has_progressed(project: Project, before: GameState, state: GameState) -> bool:
    """Whether the party has come to another map, a battle has ended, or a quest has moved on."""
    if state.party().map_id != before.party().map_id or (
        before.seats[0].battle and not state.seats[0].battle
    ):
        return True
    if state.variables is before.variables:
        return False
    return any(state.variables.get(key) != before.variables.get(key) for key in project.quests)


def _is_in_play(state: GameState) -> bool:
    return state.seats[0].first_menu not in END_SCREENS and not is_at_the_title(state.seats[0])


def _is_at_rest(state: GameState) -> bool:
    """The player is free to move, has not lost, and is in no race that may already be lost."""
    seat, party = state.seats[0], state.party()
    standing = not party.members or any(member.current_hp for member in party.members)
    racing = state.timer is not None and state.timer.is_running
    return standing and not (seat.busy or seat.hold or party.forced_route or racing)


def _with_failure(project: Project, state: GameState, error: FileError) -> GameState:
    transaction = Transaction(project, state)
    voice = Voice(transaction, 0)
    heading, text = voice.term("autosave"), voice.term("save_failed", cause=error.cause)
    transaction.seats.change(0, notices=with_notice(state.seats[0].notices, state.tick, "", heading, text))
    return transaction.commit()
