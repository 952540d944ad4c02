"""Does what the save and load menus ask for."""

from dataclasses import replace

from engine.model.project import Project
from engine.rules.entities.population import CannotStartError
from engine.rules.entities.seating import with_new_party
from engine.rules.modes import mode_of
from engine.rules.reconcile import reconciled
from engine.session.slots import read_slot, slots_are_due, with_slots
from engine.state.game import EMPTY_SLOT, GameState, Request
from engine.state.screens import Menu
from engine.state.transaction import Transaction
from engine.state.voice import Voice
from engine.storage.errors import FileError
from engine.storage.save_stores import SaveStore
from engine.storage.states import dump_state, load_state

# Never saved, and kept on loading:
_OF_THE_SESSION = ("slots", "slot_checksums", "language_chosen", "playtest", "policy", "loaded_dice")


def served(
    project: Project, before: GameState, state: GameState, saves: SaveStore
) -> tuple[GameState, list[int]]:
    """`state`, which follows `before` by a tick, with every request done and the slots on show up to date.

    It is the same object if there was nothing to do. Also returns the seats that have asked to quit.
    """
    asked = [(number, seat.request) for number, seat in enumerate(state.seats) if seat.request]
    for number, request in asked:
        state = _serve(project, state, number, request, saves)
    if slots_are_due(before, state):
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
        found = read_slot(saves, request.slot)[1]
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
    return replace(game, faults=(), **{name: getattr(running, name) for name in _OF_THE_SESSION})
