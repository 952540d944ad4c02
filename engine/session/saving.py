"""Does what the save and load menus ask for."""

from dataclasses import replace

from engine.model.project import Project
from engine.rules.entities.population import CannotStartError
from engine.rules.entities.seating import with_new_party
from engine.rules.reconcile import reconciled
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState, Request
from engine.state.transaction import Transaction
from engine.state.voice import Voice
from engine.storage.errors import FileError
from engine.storage.shelves import SLOTS, Shelf
from engine.storage.states import dump_state, load_state

_OF_THE_SITTING = ("slots", "playtest", "favoured", "loaded_dice")  # never saved, and kept on loading


def with_slots(project: Project, state: GameState, shelf: Shelf) -> GameState:
    return replace(state, slots=tuple(_line_for(project, state, shelf, slot) for slot in range(SLOTS)))


def _read(shelf: Shelf, slot: int) -> GameState | None:
    content = shelf.read(slot)
    return None if content is None else load_state(content, f"slot {slot + 1}")


def _line_for(project: Project, now: GameState, shelf: Shelf, slot: int) -> str | None:
    try:
        saved = _read(shelf, slot)
    except FileError:
        return None
    if saved is None:
        return ""
    voice, party = Voice(Transaction(project, now), 0), saved.party()
    place = [voice.name(project.maps[party.map_id])] if party.map_id in project.maps else []
    leader = [f"{voice.term('level')} {member.level}" for member in party.members[:1]]
    minutes = saved.tick // TICKS_PER_SECOND // 60
    return f"{', '.join(place + leader)}\t{minutes // 60}:{minutes % 60:02}"


def served(project: Project, state: GameState, shelf: Shelf) -> tuple[GameState, list[int]]:
    """With every request done. Also returns the seats that have asked to quit."""
    asked = [(number, seat.request) for number, seat in enumerate(state.seats) if seat.request]
    for number, request in asked:
        state = _serve(project, state, number, request, shelf)
    return state, [number for number, request in asked if request.action == "quit"]


def _serve(project: Project, state: GameState, seat: int, request: Request, shelf: Shelf) -> GameState:
    """A failure is told in the menu, and leaves both the game and the slot as they were."""
    transaction = Transaction(project, state)
    transaction.change_seat(seat, request=None)
    if request.action == "quit":
        return transaction.commit()
    if request.action == "restart":
        return with_new_party(project, transaction.commit(), seat)  # a guest's defeat ends no one else's game
    voice, menus = Voice(transaction, seat), state.seats[seat].menus
    try:
        if seat:
            raise FileError(f"slot {request.slot + 1}", "only the host can use it")
        if request.action == "save":
            shelf.write(request.slot, dump_state(_as_saved(transaction.commit())))
        elif saved := _read(shelf, request.slot):
            saved = replace(saved, language=state.language or saved.language)
            return reconciled(project, _in_the_sitting(saved, state))
        note = voice.term("saved") if request.action == "save" else ""
    except (FileError, CannotStartError) as error:
        note = voice.term(f"{request.action}_failed", cause=error)
    transaction.change_seat(seat, menus=(*menus[:-1], replace(menus[-1], note=note)) if menus else ())
    return with_slots(project, transaction.commit(), shelf)


def _as_saved(state: GameState) -> GameState:
    """As it will be once the menus have closed, without what is the sitting's or only a cache."""
    seats = tuple(
        replace(
            seat,
            menus=() if seat.away and not seat.battle else seat.menus,
            stage=replace(seat.stage, cues=()),
            held=None,
            held_since=None,
        )
        for seat in state.seats
    )
    turn = state.turn and replace(state.turn, search=None)
    return _in_the_sitting(replace(state, seats=seats, turn=turn), GameState())


def _in_the_sitting(game: GameState, sitting: GameState) -> GameState:
    return replace(game, faults=(), **{name: getattr(sitting, name) for name in _OF_THE_SITTING})
