"""Does what the save and load menus ask for."""

from contextlib import suppress
from dataclasses import replace

from engine.model.project import Project
from engine.rules.entities.population import CannotStartError, with_new_party
from engine.session.saved_games import as_saved, may_save, resumed
from engine.session.slot_list import read_slot, slots_are_due, with_slots
from engine.state.game import GameState, Request
from engine.state.screens import Menu
from engine.state.slots import EMPTY_SLOT, LEFT_OFF
from engine.state.transaction import Transaction
from engine.state.voice import Voice
from engine.storage.errors import FileError
from engine.storage.save_stores import SaveStore, slot_name
from engine.storage.states import load_state


def served(
    project: Project, before: GameState, state: GameState, saves: SaveStore
) -> tuple[GameState, list[int]]:
    """`state`, which follows `before` by a tick, with every request done and the slots on show up to date.

    It is the same object if there was nothing to do. Also returns the seats that have asked to quit.
    Requests to autosave, export and import are only taken off: a `PlainRun` sees to those, a playtest never.
    """
    asked = [(number, seat.request) for number, seat in enumerate(state.seats) if seat.request]
    for number, request in asked:
        state = _serve(project, state, number, request, saves)
    if slots_are_due(before, state):
        state = with_slots(state, saves)
    return state, [number for number, request in asked if request.action == "quit"]


def _serve(project: Project, state: GameState, seat: int, request: Request, saves: SaveStore) -> GameState:
    """A failure is told in the menu, and leaves both the game and the slot as they were."""
    transaction = Transaction(project, state)
    transaction.seats.change(seat, request=None)
    if request.action == "restart":
        return with_new_party(project, transaction.commit(), seat)  # a guest's defeat ends no one else's game
    if request.action not in ("save", "load", "delete"):
        return transaction.commit()
    voice, menus = Voice(transaction, seat), state.seats[seat].menus
    name = slot_name(request.slot).replace("-", " ")
    try:
        if seat:
            raise FileError(name, "only the host can use it")
        if request.action == "save":
            menus = _saved(transaction, request, saves, voice)
        elif request.action == "delete":
            menus = _deleted(menus, request, saves, voice)
        elif (content := saves.read(request.slot)) is not None:
            loaded = resumed(project, load_state(content, name), state)
            if request.slot in LEFT_OFF and not may_save(project, loaded):
                with suppress(FileError):
                    saves.remove(request.slot)  # or it would be a save point that the designer has not given
            return with_slots(loaded, saves)
    except (FileError, CannotStartError) as error:
        menus = _noted(menus, voice.term(f"{request.action}_failed", cause=error))
    transaction.seats.change(seat, menus=menus)
    return with_slots(transaction.commit(), saves)


def _saved(transaction: Transaction, request: Request, saves: SaveStore, voice: Voice) -> tuple[Menu, ...]:
    """Saves over nothing but what the player has agreed to. Returns the host's menus, which tell or ask."""
    state = replace(transaction.commit(), times_saved=transaction.globals.times_saved + 1)
    content, menus = as_saved(transaction.authored, state, saves.now()), state.seats[0].menus
    with saves.locked():
        found = read_slot(saves, request.slot)[1]
        if found not in (request.replaces, EMPTY_SLOT):
            return (*menus, Menu("overwrite", numbers=(request.slot, found)))
        saves.write(request.slot, content)
    transaction.globals.times_saved = state.times_saved
    return _noted(menus, voice.term("saved"))


def _deleted(menus: tuple[Menu, ...], request: Request, saves: SaveStore, voice: Voice) -> tuple[Menu, ...]:
    """If another window has saved there since the player was asked, they are asked again."""
    with saves.locked():
        found = read_slot(saves, request.slot)[1]
        if found not in (request.replaces, EMPTY_SLOT):
            return (*menus, Menu("confirm_delete", numbers=(request.slot, found)))
        saves.remove(request.slot)
    return _noted(menus, voice.term("deleted"))


def _noted(menus: tuple[Menu, ...], note: str) -> tuple[Menu, ...]:
    return (*menus[:-1], replace(menus[-1], note=note)) if menus else ()
