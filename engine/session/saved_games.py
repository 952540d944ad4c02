"""From a running game to a saved one, and back."""

from dataclasses import replace

from engine.model.project import Project
from engine.rules.modes import mode_of
from engine.rules.reconcile import reconciled
from engine.state.game import GameState, with_options_of
from engine.storage.save_stores import saves_name
from engine.storage.states import dump_state

# Never saved, and kept on loading:
_OF_THE_SESSION = ("slots", "exchanges_files", "language_chosen", "playtest", "policy", "loaded_dice")
_CLOSED_BY_SAVING = ("party", "save")  # and whatever was opened from them


def as_saved(project: Project, state: GameState, now: int) -> bytes:
    """Without what is the session's or only a cache. `now` is its date."""
    seats = []
    for seat in state.seats:
        menus = () if seat.first_menu in _CLOSED_BY_SAVING else seat.menus
        stage = replace(seat.stage, cues=())
        seats.append(replace(seat, menus=menus, stage=stage, held=None, held_since=None, request=None))
    game = _in_the_session(replace(mode_of(state).without_caches(state), seats=tuple(seats)), GameState())
    return dump_state(replace(game, saved_at=now, saved_from=saves_name(project)))


def resumed(project: Project, saved: GameState, running: GameState) -> GameState:
    """In the language that the player has chosen, or else in the one that it was saved in.

    Raises CannotStartError.
    """
    language = running.language if running.language_chosen else saved.language
    keeps_words = language == saved.language
    saved = replace(saved, language=language, saved_at=0, saved_from="")
    return reconciled(project, _in_the_session(saved, running), keeps_words=keeps_words)


def may_save(project: Project, state: GameState) -> bool:
    """Whether the player could save from the party menu."""
    return project.settings.save_anywhere and "saving" not in state.turned_off


def with_note(state: GameState, note: str) -> GameState:
    """The first seat's topmost menu, if there is one, shows it until the next key."""
    first, *others = state.seats
    if not first.menus:
        return state
    menus = (*first.menus[:-1], replace(first.menus[-1], note=note))
    return replace(state, seats=(replace(first, menus=menus), *others))


def _in_the_session(game: GameState, running: GameState) -> GameState:
    game = with_options_of(running, game)
    return replace(game, faults=(), **{name: getattr(running, name) for name in _OF_THE_SESSION})
