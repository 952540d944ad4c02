"""Which keys of a tick a recording has to keep, since a script went by them."""

from collections.abc import Sequence

from engine.model.scripts import AUTOMATIC
from engine.state.game import GameState
from engine.state.notes import KeyHeard, Note, Ran, Started


def heard_keys(before: GameState, after: GameState, notes: Sequence[Note]) -> tuple[str, ...]:
    """Those that the script which holds the player found down, or that made one in the background act.

    None while the keys have worked a screen or set an event off, since a replay presses those anyway.
    """
    was, seat = before.seats[0], after.seats[0]
    if was.occupied or not any(isinstance(note, KeyHeard) for note in notes):
        return ()
    sets_off = any(isinstance(note, Started) and note.thread.trigger not in AUTOMATIC for note in notes)
    if not was.busy and (sets_off or seat.first_menu == "party"):
        return ()
    heard = (note for note in notes if isinstance(note, KeyHeard))
    holding = {thread.origin.owner for thread in was.threads}
    heeded = (note for note in heard if note.owner in holding or _has_acted(note.owner, notes, after))
    return tuple(dict.fromkeys(note.key for note in heeded))


def _has_acted(owner: str, notes: Sequence[Note], after: GameState) -> bool:
    has_asked = any(thread.asking and thread.origin.owner == owner for thread in after.seats[0].parallel)
    ran = [note for note in notes if isinstance(note, Ran) and note.thread.origin.owner == owner]
    has_moved_the_party = bool(ran) and after.party().transferred_at == after.tick - 1
    return has_asked or has_moved_the_party or any(note.changed_facts for note in ran)
