"""What a battle's beats carry for the screen alone."""

from dataclasses import dataclass

from engine.model.characters import Character
from engine.model.enemies import BattleAction


@dataclass(frozen=True, slots=True)
class ActionCue:
    """The fighter whom the beat is about strikes, or uses something, on these fighters."""

    action: BattleAction
    what: str | None
    targets: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Spoils:
    """What a victory has brought."""

    experience: int
    gold: int
    items: tuple[str, ...]
    members: tuple[Character, ...]  # as they were before
    since: int  # the tick
