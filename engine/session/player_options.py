"""Keeps one player's options, and their seat's copy of them, alike."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

from engine.model.languages import code_key
from engine.model.project import Project
from engine.state.game import GameState, Input
from engine.state.options import DEFAULT_OPTIONS, Options


class PlayerOptions:
    """What the player changes in a menu is taken over from the seat. Any other difference is put right by
    sending `value` with the keys, as after a rewind or on joining a game.
    """

    def __init__(
        self, value: Options = DEFAULT_OPTIONS, keep: Callable[[Options], object] = lambda _: None
    ) -> None:
        """`keep` is called with each change."""
        self.value, self._keep = value, keep
        self._seen: Options | None = None  # the seat's, when it was last looked at
        self._seen_at = 0

    def change(self, **changes: Any) -> None:
        """From outside the game's menus, as by the key for full screen."""
        if (changed := replace(self.value, **changes)) != self.value:
            self.value = changed
            self._keep(changed)

    def added_to(self, keys: Input, state: GameState, seat: int) -> Input:
        """This tick's keys, as they are to be sent."""
        self.follow(state, seat)
        if self.value.always_run and keys.direction:
            keys = replace(keys, run=not keys.run)
        is_alike = self._seen is self.value or self._seen == self.value
        return keys if is_alike else replace(keys, options=self.value)

    def follow(self, state: GameState, seat: int) -> None:
        """Call it with every state that the game comes to."""
        before, is_next = self._seen, state.tick == self._seen_at + 1
        now = state.seats[seat].options if seat < len(state.seats) else None
        self._seen, self._seen_at = now, state.tick
        if now is not before and now and before and is_next:
            # One by one, since a menu may change one in the very tick in which another arrives.
            pairs = ((field.name, getattr(now, field.name)) for field in fields(Options))
            self.change(**{name: value for name, value in pairs if value != getattr(before, name)})


def in_system_language(options: Options, project: Project, code: str) -> Options:
    """Unless the player has chosen one, in the system's language if the game has been translated into it.

    `code` is such as “pt-BR”. A translation for another country will do.
    """
    if options.language_chosen and (options.language is None or options.language in project.languages):
        return options
    wanted, akin = code_key(code), []
    for key, language in project.languages.items():
        own = code_key(language.code or key)
        if own.partition("-")[0] == wanted.partition("-")[0]:
            akin.append((own != wanted, len(own), key))
    return replace(options, language=min(akin)[2] if akin else None, language_chosen=False)
