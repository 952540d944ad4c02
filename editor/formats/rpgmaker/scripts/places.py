"""Where a list of commands was written, and where each message came from."""

from pathlib import Path
from typing import NamedTuple

from editor.formats.rpgmaker.conversion import Conversion
from engine.model.scripts import Command


class ScriptPlace(NamedTuple):
    """The numbers that do not apply are 0."""

    file: Path
    where: str  # in the report's words, such as “event 3 (Guard), page 1”
    map: int = 0
    event: int = 0
    common_event: int = 0
    troop: int = 0
    parallel: bool = False


class MessageOrigins:
    """Each Show Text becomes one command: a Say, or the question that follows it."""

    def __init__(self, conversion: Conversion) -> None:
        self._origins: dict[int, tuple[Command, ScriptPlace, int]] = {}

    def add(self, command: Command, place: ScriptPlace, index: int) -> None:
        self._origins[id(command)] = command, place, index

    def of(self, command: Command) -> tuple[ScriptPlace, int] | None:
        """The list, and the index of the Show Text in it. It goes by identity, so a copy has none."""
        found = self._origins.get(id(command))
        return None if found is None else found[1:]
