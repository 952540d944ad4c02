"""What guests are given of a host's game: all that they need to step it alike, and no more."""

import operator
import re
from dataclasses import fields, is_dataclass, replace
from typing import Any

from engine.model.fields import Kind
from engine.model.frozen import FrozenMap, Record
from engine.model.project import Project
from engine.session.snapshots import Snapshot
from engine.state.game import GameState
from engine.state.threads import Frame
from engine.storage.stripping.needs import Needs, needs_of
from engine.storage.stripping.notes import without_notes
from engine.storage.stripping.stripper import IN_GAMES, Stripper

_ID = re.compile(r"[a-z0-9][a-z0-9_-]*")


class GuestGame:
    """A playtest or a saved game can be where no new game leads, so all that the state names is given too."""

    def __init__(self) -> None:
        self._stripper = Stripper()
        self._source: Project | None = None
        self._given: Project | None = None

    def whole(self, project: Project, state: GameState) -> Snapshot:
        """For a guest who joins. Any others must just have been given `changes`, or be in step."""
        if self._given is None:
            return self.changes(project, state)
        return Snapshot.of(self._given, _StateStripper(project).stripped(state))

    def changes(self, project: Project, state: GameState) -> Snapshot:
        """Since the last snapshot."""
        walk, known = _StateStripper(project), self._given
        state = walk.stripped(state)
        if self._given is None or project is not self._source or not self._stripper.needs.covers(walk.needs):
            self._source, self._given = project, self._stripper.game(project, walk.needs)
        return Snapshot.of(self._given, state, known)

    def forget(self) -> None:
        """No guest is left, so none has anything."""
        self._source = self._given = None


class _StateStripper:
    """Takes the comments out of running scripts, and gathers what the state needs."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._words: set[str] = set()
        self.needs = Needs()

    def stripped(self, state: GameState) -> GameState:
        # The note of a save that failed names a folder of the host's.
        host = replace(state.seats[0], menus=tuple(replace(menu, note="") for menu in state.seats[0].menus))
        # A slot's picture is a whole saved game, with the comments in its running scripts.
        slots = tuple(replace(slot, picture="") for slot in state.slots)
        bare: GameState = self._walk(replace(state, seats=(host, *state.seats[1:]), slots=slots), "")
        # The state names records by plain strings, some of them joined, as in "town/guard#A".
        ids = {found for word in self._words if " " not in word for found in _ID.findall(word)}
        for kind in (*IN_GAMES, Kind.MARKER, Kind.ENTITY):
            self.needs.records |= {(kind, key) for key in self._project.all_of(kind).keys() & ids}
        return bare

    def _walk(self, value: Any, context: str) -> Any:
        if isinstance(value, str):
            self._words.add(value)
        elif isinstance(value, Record):
            value = without_notes(value, for_plugins=True)
            self.needs.add(needs_of(value, context))
        elif type(value) is tuple:
            items = tuple(self._walk(item, context) for item in value)
            return value if all(map(operator.is_, items, value)) else items
        elif isinstance(value, FrozenMap):
            self._words.update(value)
            return FrozenMap({key: self._walk(item, context) for key, item in value.items()})
        elif is_dataclass(value) and not isinstance(value, type):
            return self._walk_fields(value, value.source if isinstance(value, Frame) else context)
        return value

    def _walk_fields(self, holder: Any, context: str) -> Any:
        olds = {field.name: getattr(holder, field.name) for field in fields(holder)}
        changes = {name: new for name, old in olds.items() if (new := self._walk(old, context)) is not old}
        return replace(holder, **changes) if changes else holder
