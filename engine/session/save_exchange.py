"""Exports saved games as files, and imports them. An import takes an empty slot, and so loses nothing."""

from dataclasses import replace
from typing import Literal, NamedTuple, Protocol

from engine.model.ids import slug
from engine.model.project import Project
from engine.session.saved_games import resumed, with_note
from engine.session.slot_list import with_slots
from engine.state.game import GameState
from engine.state.slots import MAX_PLAYER_SLOTS, SLOT_LISTS, listed_numbers
from engine.state.transaction import Transaction
from engine.state.voice import Voice
from engine.storage.errors import FileError, TooNewError
from engine.storage.save_stores import SaveStore, saves_name, slot_name
from engine.storage.states import load_state

SAVE_SUFFIX = ".twsave"
MAX_SAVE_BYTES = 16 << 20


class FileAnswer(NamedTuple):
    """What came of a question to the player."""

    action: Literal["export", "import"]
    name: str
    content: bytes = b""  # of a file to import; of one that is too large, a byte more than the limit
    failure: str = ""


class FileChooser(Protocol):
    """A front end's way to the player's files. It never waits, so that a hosted game goes on."""

    answers: list[FileAnswer]  # which it adds to, and the session takes

    def offer(self, name: str, content: bytes) -> None:
        """Lets the player keep this file."""

    def ask(self) -> None:
        """Lets the player choose a file."""


def exchanged(project: Project, state: GameState, saves: SaveStore, chooser: FileChooser) -> GameState:
    """With the first seat's request passed on to the chooser, and the chooser's answers acted on."""
    request = state.seats[0].request
    if request and request.action == "import":
        chooser.ask()
    elif request and request.action == "export":
        name = f"{slug(project.settings.name) or 'game'}-{slot_name(request.slot)}{SAVE_SUFFIX}"
        try:
            if content := saves.read(request.slot):
                chooser.offer(name, content)
        except FileError as error:
            chooser.answers.append(FileAnswer("export", name, failure=error.cause))
    while chooser.answers:
        state = _answered(project, state, saves, chooser.answers.pop(0))
    return state


def _answered(project: Project, state: GameState, saves: SaveStore, answer: FileAnswer) -> GameState:
    voice = Voice(Transaction(project, state), 0)
    try:
        if answer.failure:
            raise FileError(answer.name, answer.failure)
        if answer.action == "export":
            return with_note(state, voice.term("exported", name=answer.name))
        _require_playable(project, state, answer)
        slot = _put_in_a_slot(saves, answer)
    except FileError as error:
        return with_note(state, voice.term(f"{answer.action}_failed", cause=f"{error.cause}."))
    state = _with_cursor_on(with_slots(state, saves), slot)
    return with_note(with_slots(state, saves), voice.term("imported", amount=slot + 1))


def _require_playable(project: Project, running: GameState, file: FileAnswer) -> None:
    """Raises FileError, with a cause in a player's words."""
    if len(file.content) > MAX_SAVE_BYTES:
        raise FileError(file.name, "the file is too large to be a saved game")
    try:
        saved = load_state(file.content, file.name)
    except TooNewError:
        raise FileError(file.name, "it is from a newer version of the game") from None
    except FileError:
        raise FileError(file.name, "the file is damaged, or is no saved game") from None
    # One of format 1 does not name its game, so its map has to tell.
    is_ours = (
        saved.saved_from == saves_name(project) if saved.saved_from else saved.party().map_id in project.maps
    )
    if not is_ours:
        raise FileError(file.name, "it was saved in another game")
    try:
        resumed(project, saved, running)
    except Exception:  # a stranger's file may hold anything, and must not end the game that is running
        raise FileError(file.name, "it does not fit this game") from None


def _put_in_a_slot(saves: SaveStore, file: FileAnswer) -> int:
    with saves.locked():
        taken = set(saves.taken())
        slot = next((number for number in range(MAX_PLAYER_SLOTS) if number not in taken), None)
        if slot is None:
            raise FileError(file.name, f"all {MAX_PLAYER_SLOTS} slots are taken")
        saves.write(slot, file.content)
    return slot


def _with_cursor_on(state: GameState, slot: int) -> GameState:
    first, *others = state.seats
    if first.top_menu not in SLOT_LISTS:
        return state
    top = first.menus[-1]
    top = replace(top, cursor=listed_numbers(state.slots, top.name).index(slot))
    return replace(state, seats=(replace(first, menus=(*first.menus[:-1], top)), *others))
